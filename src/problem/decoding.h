/* The value of one code, with the same bits on CPU and GPU. */
#ifndef GC_PROBLEM_DECODING_H
#define GC_PROBLEM_DECODING_H

#include "core/common.h"

/* Knuth's two-sum. */
GC_INLINE double gc_subtract_noting(double x, double y, bool *exact) {
    double difference = x - y, y_part = x - difference, x_part = difference + y_part;
    *exact &= (x - x_part) + (y_part - y) == 0;
    return difference;
}

/* Below 2^-968, the error of a product may underflow, and look like none. */
GC_INLINE double gc_multiply_noting(double x, double y, bool *exact) {
    double product = x * y;
    *exact &= y == 1 || x == 0 || y == 0 || (fabs(product) >= 0x1p-968 && fma(x, y, -product) == 0);
    return product;
}

/* Stores (code − zero)·scale·tensor_scale in values of f32 or f64. False if that rounds it. */
GC_INLINE bool gc_store_decoded(const gc_matrix *values, int64_t line, int64_t k, double code, double zero,
                                double scale, double tensor_scale) {
    bool exact = true;
    double value = gc_multiply_noting(
        gc_multiply_noting(gc_subtract_noting(code, zero, &exact), scale, &exact), tensor_scale, &exact);
    int64_t index = line * values->row_stride + k * values->col_stride;
    if (values->type == GC_F64) {
        ((double *)values->data)[index] = value;
    } else {
        ((float *)values->data)[index] = (float)value;
        exact &= gc_round_to_f32(value) == value;
    }
    return exact || !gc_is_finite(code) || !gc_is_finite(zero) || !gc_is_finite(scale);
}

/* Tables as in gc_scales, in the memory of the codes, without groups. Data is null where there is none. */
typedef struct gc_decoding {
    gc_matrix scales, zeros;
    int64_t block_lines, block_terms;
    double tensor_scale;
} gc_decoding;

#endif
