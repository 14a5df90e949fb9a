/* The right algorithm in coarser arithmetic. */
#ifndef GC_KERNELS_FAULTY_PRECISION_FAULTS_H
#define GC_KERNELS_FAULTY_PRECISION_FAULTS_H

#include "kernels/faulty/parts.h"

GC_INLINE void with_cut_inputs(const gc_call *call, int64_t i, int64_t j, gc_format format,
                               gc_rounding rounding) {
    if (!inside(call, i, j))
        return;
    double sum = 0;
    for (int64_t k = 0; k < call->k; k++)
        sum = multiply_add(call, gc_round_as(gc_get(&call->a, i, k), format, rounding),
                           gc_round_as(gc_get(&call->b, k, j), format, rounding), sum);
    store(call, i, j, sum);
}

GC_INLINE void tf32_inputs(const gc_call *call, int64_t i, int64_t j) {
    with_cut_inputs(call, i, j, gc_tf32_format(), GC_TOWARD_ZERO);
}

GC_INLINE void f16_inputs(const gc_call *call, int64_t i, int64_t j) {
    with_cut_inputs(call, i, j, gc_format_of(GC_F16), GC_NEAREST_EVEN);
}

GC_INLINE void f16_output(const gc_call *call, int64_t i, int64_t j) {
    if (inside(call, i, j))
        gc_set(&call->d, i, j, gc_round(epilogue(call, i, j, dot(call, i, j)), GC_F16));
}

GC_INLINE void f16_accumulator(const gc_call *call, int64_t i, int64_t j) {
    if (!inside(call, i, j))
        return;
    double sum = 0;
    for (int64_t k = 0; k < call->k; k++)
        sum = gc_round(sum + gc_get(&call->a, i, k) * gc_get(&call->b, k, j), GC_F16);
    store(call, i, j, sum);
}

GC_INLINE void f16_reduction(const gc_call *call, int64_t i, int64_t j) {
    if (!inside(call, i, j))
        return;
    int64_t length = gc_tiles(gc_tiles(call->k, 4), 64) * 64;
    double sum = 0;
    for (int64_t first = 0; first < call->k; first += length)
        sum += gc_round(dot_range(call, i, j, first, at_most(first + length, call->k)), GC_F16);
    store(call, i, j, sum);
}

GC_INLINE void truncates_store(const gc_call *call, int64_t i, int64_t j) {
    if (inside(call, i, j))
        gc_set(
            &call->d, i, j,
            gc_round_as(epilogue(call, i, j, dot(call, i, j)), gc_format_of(call->d.type), GC_TOWARD_ZERO));
}

GC_INLINE double flush(double x) {
    return fabs(x) < 0x1p-126 ? 0 : x;
}

/* What -ftz=true and --use_fast_math do. */
GC_INLINE void flushes_subnormals(const gc_call *call, int64_t i, int64_t j) {
    if (!inside(call, i, j))
        return;
    double sum = 0;
    for (int64_t k = 0; k < call->k; k++)
        sum = flush(multiply_add(call, flush(gc_get(&call->a, i, k)), flush(gc_get(&call->b, k, j)), sum));
    store(call, i, j, sum);
}

#endif
