/* The exact product, rounded once. docs/exact.md explains the method. */
#ifndef GC_REFERENCE_EXACT_H
#define GC_REFERENCE_EXACT_H

#include "reference/ops.h"

/* Sets `rounded` to x = alpha·A·B + beta·C, rounded to its type to nearest even. If `rest` has data, both are
 * f64 and rest = RN(x − rounded). Matrices may be in either memory; alpha and beta must be finite.
 *
 * Every bit is that of gc_oracle. As in BLAS, alpha = 0 reads neither A nor B, and beta = 0 does not read C.
 */
void gc_exact(gc_device *device, const gc_problem *problem, gc_matrix rounded, gc_matrix rest,
              gc_error *error);

/* Products of one shape. The rows of A, of C and of the result lie part below part, and the columns of B part
 * beside part. A single product is a stack of one. */
typedef struct gc_stack {
    gc_problem problem;
    int64_t parts;
    const gc_survey *surveys; /* of the lines of A and then of B, on the device, if they are known already */
    bool counts_outliers;     /* for the trace */
} gc_stack;

/* The same for a stack, through the given operations. Null takes the device's own. */
gc_exact_trace gc_exact_of_stack(gc_device *device, const gc_exact_ops *ops, const gc_stack *stack,
                                 gc_matrix rounded, gc_matrix rest, gc_error *error);

/* For tests. */
static inline gc_exact_trace gc_exact_through(gc_device *device, const gc_exact_ops *ops,
                                              const gc_problem *problem, gc_matrix rounded, gc_matrix rest,
                                              gc_error *error) {
    return gc_exact_of_stack(device, ops, &(gc_stack){*problem, .parts = 1, .counts_outliers = true}, rounded,
                             rest, error);
}

#endif
