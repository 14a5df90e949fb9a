/* One hypothesis that passed the gate, or two that act together, and the findings that are made of it. */
#ifndef GC_JUDGE_DIAGNOSE_EXPLANATION_H
#define GC_JUDGE_DIAGNOSE_EXPLANATION_H

#include "src/judge/diagnose/gate.h"

typedef struct gc_explanation {
    gc_hypothesis parts[2]; /* in the order in which they act */
    int count;              /* zero if nothing passed the gate */
    gc_test test;
    gc_cause_set look_alikes;
    bool allowed_model_fits; /* it gives every wrong value, though that may be too little to name it */
} gc_explanation;

bool gc_names_a_bug(const gc_explanation *e);
bool gc_has_bug(const gc_findings *found);

/* The extent of a finding about exactly the wrong elements. */
gc_extent gc_extent_of(const gc_symptoms *s);

/* Fills in extent->whole, if the product is complex. */
void gc_count_whole_elements(gc_extent *extent, const gc_symptoms *s, const gc_marks *showing);

/* Makes the finding speak of every wrong element of the symptoms. */
gc_finding gc_about_all(gc_finding f, const gc_symptoms *s);

/* Arithmetic that `allowed` allows is no finding. */
void gc_add_explanation(gc_findings *found, const gc_symptoms *s, const gc_explanation *e, gc_extent extent,
                        const gc_assumptions *allowed);

gc_findings gc_gravest_first(gc_findings list);

#endif
