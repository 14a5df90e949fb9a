/* An even sample needs no truth. So the host replays and searches it while a GPU works out a large exact
 * product. */
#ifndef GC_JUDGE_HEAD_START_H
#define GC_JUDGE_HEAD_START_H

#include "src/judge/diagnose/wrong_elements.h"

typedef struct gc_head_start {
    gc_product *product;
    const gc_assumptions *given;
    int64_t indices[GC_MAX_DOTS];
    int count;
    const void *gathered;
    bool has_searched;
    gc_findings correlated; /* as gc_find_correlated_faults gives them */
} gc_head_start;

/* The indices of the even sample. Returns their number. */
int gc_even_sample(const gc_product *product, int64_t indices[GC_MAX_DOTS]);

/* Call before the truth is asked for. The dots go to those that the product keeps. */
void gc_take_head_start(gc_head_start *start, gc_product *product, const gc_assumptions *given);

/* Whether or not the work was done. */
void gc_end_head_start(const gc_head_start *start);

#endif
