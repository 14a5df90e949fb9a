/* Puts the families' hypotheses before the gate, and keeps the best. */
#ifndef GC_JUDGE_DIAGNOSE_SELECTION_H
#define GC_JUDGE_DIAGNOSE_SELECTION_H

#include "src/judge/diagnose/explanation.h"
#include "src/judge/hypotheses/families.h"

/* When a family is searched, besides in the full search for one fault. */
enum {
    GC_BRIEF = 1,       /* in the brief search that every right result gets */
    GC_ARITHMETIC = 2,  /* in the search for coarser arithmetic alone */
    GC_IN_PAIRS = 4,    /* as one of two faults */
    GC_LAST_RESORT = 8, /* not if another family has nearly settled the matter */
    GC_COSTLY = 16,     /* not if the errors hold few bits, or follow coarser arithmetic */
    GC_OF_THE_STORE =
        32 /* it is about what follows the sum, so it needs the dots that an activation flattens */
};

/* A set of families has a bit for each. */
enum { GC_MOST_FAMILIES = 32 };

/* A hypothesis that takes much off the errors, and may be one of two. */
typedef struct gc_lead {
    gc_hypothesis hypothesis;
    double score;
    int family;
} gc_lead;

typedef struct gc_selection {
    const gc_symptoms *symptoms;
    bool is_brief, takes_leads, is_fitted[GC_MAX_DOTS];
    bool any_factor; /* a common factor is not held against a fit, since alpha will be fitted again */
    gc_explanation best;
    double weights[GC_CAUSE_END]; /* the best of each cause that holds everywhere */
    gc_lead leads[GC_MOST_FAMILIES];
    int lead_count, best_family;
    bool allowed_model_fits;
} gc_selection;

/* A third of the dots or more are kept from the search. */
gc_selection gc_open_selection(const gc_symptoms *s, bool is_brief);

/* Sets of families, for `wanted`: one family, or those that have all of these uses. */
unsigned gc_family_bit(gc_family *search);
unsigned gc_families_for(unsigned uses);

/* The hypotheses may be fitted to other symptoms than those that the gate tests. */
void gc_search_families(gc_selection *q, const gc_symptoms *to_fit, const bool *is_fitted, unsigned wanted);

/* True if this is the new best. */
bool gc_weigh(gc_selection *q, const gc_hypothesis *parts, int count);

/* About the best so far. */
bool gc_holds_everywhere(const gc_selection *q);
bool gc_is_concluded(const gc_selection *q);
bool gc_follows_arithmetic(const gc_selection *q);

#endif
