/* Products of small integers, which every allowed order of summation gets exactly. */
#ifndef GC_BATTERY_INTEGERS_H
#define GC_BATTERY_INTEGERS_H

#include "src/analysis/judge.h"
#include "src/battery/probe.h"

/* Where dense sums would not be exact, each k is nonzero in one row of A, in one of several passes. */
typedef struct gc_integer_plan {
    int largest;             /* entry of A and B */
    int64_t passes;          /* 0 if these scalars leave no room for exact sums */
    bool sparse_a, sparse_b; /* with both, each k counts in one element only */
} gc_integer_plan;

/* `bits` is the precision that every partial sum must fit. */
gc_integer_plan gc_plan_integers(const gc_probe *probe, int bits, gc_type out_type);

/* Fills A, B and, unless beta is 0, C. Returns A·B row by row. */
int32_t *gc_fill_integers(gc_arena *arena, const gc_job *job, gc_integer_plan plan, int64_t pass,
                          uint64_t seed, gc_error *error);

/* Fills a matrix with values that no integer probe has as its answer. */
void gc_fill_fractions(gc_matrix matrix, uint64_t seed);

typedef struct gc_mismatch {
    int64_t wrong;
    int64_t untouched;     /* of those: they hold the bits that they held before */
    int64_t representable; /* of those: the right answer needs no rounding */
    int64_t no_product;    /* of all elements: they equal beta·C */
    gc_element first;
    gc_metrics metrics;
} gc_mismatch;

/* `c` and `old_d` are as they were before the call. */
gc_mismatch gc_compare_integers(const gc_job *job, gc_matrix c, gc_matrix old_d, const int32_t *products);

#endif
