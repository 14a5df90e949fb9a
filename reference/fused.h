/* The definition of a product with a bias and an activation, in MPFR:
 *
 *     relu(x)      = max(x, 0)
 *     gelu(x)      = x·erfc(−x/√2)/2
 *     gelu-tanh(x) = x·(1 + tanh(√(2/π)·(x + 0.044715·x³)))/2
 *     silu(x)      = x/(1 + exp(−x)) */
#ifndef GC_REFERENCE_FUSED_H
#define GC_REFERENCE_FUSED_H

#include "reference/activation.h"
#include "reference/pair.h"

/* activation(alpha·A·B + beta·C + bias)/scale at one element of a problem in host memory, rounded once to the
 * type. `product` is gc_exact's pair of doubles for it, which nearly always spares a pass over the terms. The
 * scale must be positive. */
double gc_fused_element(const gc_problem *problem, gc_fusion fusion, int64_t row, int64_t col,
                        gc_pair product, double scale, gc_type type);

#endif
