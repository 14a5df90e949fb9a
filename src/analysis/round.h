/* One round of an inquiry: from wrong elements to symptoms, and from their explanation to findings. */
#ifndef GC_ANALYSIS_ROUND_H
#define GC_ANALYSIS_ROUND_H

#include "src/analysis/diagnosis.h"
#include "src/analysis/inquiry.h"

/* Fewer distinct bits than this do not single a cause out. */
static const double gc_decisive = 12;

/* The elements that are wrong under one trial, and not yet explained. */
typedef struct gc_round_of_inquiry {
    gc_arena arena;
    gc_trial trial;
    gc_marks wrong;
    gc_region region;
    gc_symptoms symptoms;
} gc_round_of_inquiry;

/* False if all its witnesses involve NaN or Inf. */
bool gc_open_round(gc_round_of_inquiry *r, const gc_inquiry *q, const gc_trial *trial, const gc_marks *wrong);

/* Returns how many are kept. Sums that overflow a double are kept only if there are no others. */
int gc_keep_numeric(gc_witness *witnesses, int count);

/* Makes the finding speak of every wrong element of the round. */
gc_finding gc_about_all(gc_finding f, const gc_symptoms *s);

/* Arithmetic that `allowed` allows is no finding. */
void gc_add_explanation(gc_findings *found, const gc_symptoms *s, const gc_explanation *e, gc_extent extent,
                        const gc_trial *allowed);

bool gc_names_a_bug(const gc_explanation *e);
gc_findings gc_gravest_first(gc_findings list);

#endif
