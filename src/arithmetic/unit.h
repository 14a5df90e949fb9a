/* Matrix units (tensor cores), bit for bit. Each is a row of the table in unit.c. */
#ifndef GC_ARITHMETIC_UNIT_H
#define GC_ARITHMETIC_UNIT_H

#include "src/arithmetic/rounding.h"

/* How a step adds. The judge's units are all of the first design, which gc_unit_step has. See steps.c for the
 * others. */
typedef enum gc_unit_design {
    GC_CUTS_SUM,
    GC_ROUNDS_TO_F16,
    GC_WIDENS_TO_F16,
    GC_WIDENS_AND_ROUNDS_TO_F16,
    GC_ADDS_PAIRS,
    GC_JOINS_LATE,
    GC_JOINS_HALVES_LATE
} gc_unit_design;

typedef struct gc_unit {
    const char *card;
    int width;       /* the bits that an operand is stored in */
    int depth;       /* products in a step */
    int short_depth; /* the same for a second, shallower instruction; 0 if there is none */
    int kept_bits;   /* of each addend, below the largest exponent */
    int sum_bits;    /* the precision of a step's result */
    int least_top;   /* addends are aligned to no lower exponent than this */
    gc_unit_design design;
} gc_unit;

enum { GC_TF32_WIDTH = 32, GC_DEEPEST_STEP = 64, GC_MOST_UNITS = 32, GC_NO_LEAST_TOP = -900 };

/* Ends with a row that has no card. */
extern const gc_unit gc_units[];

/* The next unit of a width, or null. The first, which comes after null, is the usual one of that width. */
const gc_unit *gc_next_unit(const gc_unit *after, int width);

#define GC_FOR_EACH_UNIT(unit, width)                                                                        \
    for (const gc_unit *(unit) = gc_next_unit(NULL, width); (unit); (unit) = gc_next_unit(unit, width))

static inline const gc_unit *gc_usual_unit(int width) {
    return gc_next_unit(NULL, width);
}

/* The width of the units that multiply a type: the narrowest that holds it, or else TF32's. */
int gc_unit_width(gc_type input);

static inline int gc_width_for_cut(gc_type type) {
    return type ? gc_unit_width(type) : GC_TF32_WIDTH;
}

static inline bool gc_allows_tensor_cores(gc_type input, gc_arithmetic allowed) {
    return (gc_type_serves(input, GC_ON_MATRIX_UNITS) || allowed.math == GC_MATH_TF32 ||
            allowed.math == GC_MATH_TF32X3) &&
           allowed.accumulate != GC_F64;
}

/* Without fast accumulation, an fp8 unit that keeps fewer bits than f32 starts anew after this many terms,
 * and its sums are added in f32. */
enum { GC_PROMOTED_TERMS = 128 };

static inline bool gc_is_promoted(const gc_unit *unit, bool fast_accumulation) {
    return unit && unit->width == 8 && unit->kept_bits < gc_precision(GC_F32) && !fast_accumulation;
}

/* 2^floor(log2 |x|), and 0 for a zero. */
static inline double gc_binade(double x) {
    return gc_from_bits(gc_bits(x) & 0x7ffULL << 52);
}

/* 2^e for the largest e(a) + e(b) of a nonzero product, or `top` if that is more. */
static inline double gc_top_of_products(double top, const double *a, const double *b, int count,
                                        double least_a, double least_b) {
#pragma omp simd reduction(max : top)
    for (int k = 0; k < count; k++) {
        double x = gc_binade(a[k]), y = gc_binade(b[k]);
        top = gc_larger(x * y != 0 ? gc_larger(x, least_a) * gc_larger(y, least_b) : 0, top);
    }
    return top;
}

/* q·(trunc(s/q) + Σ trunc(a·b/q)), for a power of two q. The addends are short integers, so any order is
 * exact. */
static inline double gc_sum_of_cut(double q, double s, const double *a, const double *b, int count) {
    double per_q = 1 / q, sum = trunc(s * per_q);
#pragma omp simd reduction(+ : sum)
    for (int k = 0; k < count; k++)
        sum += trunc(a[k] * b[k] * per_q);
    return sum * q;
}

/* A step before its result is rounded, for an accumulator whose least normal number is least_s. */
static inline double gc_aligned_sum(const gc_unit *unit, double s, const double *a, const double *b,
                                    int count, double least_s, double least_a, double least_b) {
    double top = s != 0 ? gc_larger(gc_binade(s), least_s) : gc_pow2(unit->least_top);
    top = gc_top_of_products(top, a, b, count, least_a, least_b);
    return gc_sum_of_cut(top * gc_pow2(-unit->kept_bits), s, a, b, count);
}

/* One step: the addends are the accumulator s and `count` exact products. With
 *
 *     e(s) = floor(log2 |s|),  e(a·b) = e(a) + e(b),
 *     q = 2^(max(the largest e of a nonzero addend, least_top) − kept_bits),
 *
 * it returns q·(trunc(s/q) + Σ trunc(a·b/q)), cut toward zero to sum_bits. A subnormal number counts as the
 * least normal one of its type: least_a, least_b, or f32's. The result underflows as f32 does, and does not
 * overflow. */
static inline double gc_unit_step(const gc_unit *unit, double s, const double *a, const double *b, int count,
                                  double least_a, double least_b) {
    gc_format result = gc_unbounded(GC_F32);
    result.precision = unit->sum_bits;
    return gc_round_as(gc_aligned_sum(unit, s, a, b, count, gc_least_normal(GC_F32), least_a, least_b),
                       result, GC_TOWARD_ZERO);
}

#endif
