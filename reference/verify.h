/* The library under test also computes the reference, so every fast result is checked in two ways. */
#ifndef GC_REFERENCE_VERIFY_H
#define GC_REFERENCE_VERIFY_H

#include "reference/ops.h"

/* Queues *total += (uᵀA)·(Bv) modulo GC_PRIME, from the original operands. The tiles add up uᵀ(AB)v from
 * their unrounded integers, so the two agree unless some element is wrong. */
void gc_project_operands(gc_arena *arena, const gc_exact_ops *ops, const gc_exact_plan *plan,
                         unsigned long long *total, gc_error *error);

/* A small grid of elements for MPFR, which also covers alpha, beta·C and the rounding. Of a stack, they are
 * in the last part. */
typedef struct gc_oracle_sample {
    int64_t rows, cols, row_step, col_step;
    gc_problem problem; /* on the host */
} gc_oracle_sample;

gc_oracle_sample gc_take_sample(gc_arena *arena, const gc_exact_ops *ops, const gc_exact_plan *plan,
                                gc_error *error);
bool gc_sample_agrees(gc_arena *arena, const gc_oracle_sample *sample, const gc_exact_plan *plan,
                      gc_error *error);

#endif
