/* Gathers what a diagnosis needs to know about some wrong elements of a result. */
#ifndef GC_JUDGE_DIAGNOSE_WRONG_ELEMENTS_H
#define GC_JUDGE_DIAGNOSE_WRONG_ELEMENTS_H

#include "src/judge/hypotheses/hypothesis.h"
#include "src/judge/settle/settle.h"

typedef struct gc_settled_result {
    gc_product *product;
    const gc_assumptions *given;
    gc_settlement *settlement;
    gc_dot *dots; /* an even sample, then the worst elements */
    int sampled, count;
    const gc_findings *correlated; /* null unless gc_find_correlated_faults has been asked already */
    const gc_text_digits *text;    /* of the files, whether or not `given` has needed them */
} gc_settled_result;

/* Tighter assumptions than the result passed under, which still excuse the digits that its files lack. */
static inline gc_assumptions gc_excusing_digits(const gc_settled_result *q, gc_assumptions tighter) {
    tighter.text = *q->text;
    tighter.text.may_be_cut = q->given->what.allowed.math == GC_MATH_TF32;
    return tighter;
}

/* The elements that are wrong under some assumptions, and not yet explained. The symptoms point to the rest.
 */
typedef struct gc_wrong_elements {
    gc_arena arena;
    gc_assumptions given;
    gc_marks wrong;
    gc_region region;
    gc_symptoms symptoms;
    double share_with_terms; /* of all elements; 1 unless most have none */
} gc_wrong_elements;

/* False if all the dots that it fetches involve NaN or Inf. Either way the caller frees the arena. */
bool gc_gather_wrong_elements(gc_wrong_elements *r, const gc_settled_result *q, const gc_assumptions *given,
                              const gc_marks *wrong);

/* Returns how many are kept. Sums that overflow a double, and saturated codes, are kept only if there are no
 * others. */
int gc_keep_numeric(gc_dot *dots, int count);

#endif
