/* What a kernel may do with quantised operands, and how far that can move an element. */
#ifndef GC_JUDGE_ENVELOPE_QUANTISED_H
#define GC_JUDGE_ENVELOPE_QUANTISED_H

#include "src/arithmetic/scaled.h"
#include "src/judge/envelope/dot.h"

enum { GC_FP8_WIDTH = 8 };

/* Exact sums of integers may be scaled and added in f32 after every step of a tensor core, which has 32
 * terms. The bound on the variance of a rounding is about twice its mean, so it is taken for half as many
 * slices. */
enum { GC_SCALED_SLICE = 2 * 32 };

/* The case that the judge works in. Its operands are values, of the type that a kernel which dequantises them
 * would multiply: the 16-bit type beside quantised weights, f64 where sums must be exact, and otherwise f32.
 */
gc_case gc_working_case(gc_case what, const gc_quantisation *quantisation, gc_arithmetic stated);

bool gc_fits_fp8_units(const gc_quantisation *quantisation);

/* The type that one operand may be dequantised to, or none. Side 0 is A, and 1 is B. */
gc_type gc_dequantised_type(const gc_assumptions *given, int side);

/* What rounding to a type changes, as a share of x. */
static inline double gc_share_rounded_off(double x, gc_type type) {
    return x != 0 ? gc_round_as(x, gc_unbounded(type), GC_NEAREST_EVEN) / x - 1 : 0;
}

/* A dot's codes, in room for two lines. */
gc_coded_element gc_codes_of(const gc_dot *dot, double *room);

/* What adding each two neighbouring products with 16-bit saturation does to the sum. */
double gc_shift_by_saturated_pairs(const gc_coded_element *element);

/* Σ (code − zero) of the operand that is not `side`, which that side's zero point multiplies. */
double gc_sum_of_other_codes(const gc_coded_element *element, const gc_stretch *stretch, int side);

double gc_noise_of_fp8_units(const gc_dot *dot, const gc_coded_element *element);

/* A kernel may sum the codes as they are and take the zero points off afterwards, with a second sum as
 * large. Both are then far larger than what is left. */
double gc_noise_of_raw_sums(const gc_dot *dot, const gc_coded_element *element);

/* From the scales, the fp8 units and dequantising. The dot says whether every model is tried. */
double gc_quantised_noise(const gc_dot *dot);

/* What quantising a plain dot's lines does to its sum, before alpha. The peaks must be known. */
static inline gc_quantising gc_quantise_dot(const gc_dot *dot, const gc_quantiser quantisers[2]) {
    return gc_quantise_lines(quantisers, dot->given->peaks->of, (const double *const[]){dot->a, dot->b},
                             (const int64_t[]){dot->row, dot->col}, dot->given->what.shape.k);
}

#endif
