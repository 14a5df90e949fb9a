/* What kernels do to single numbers, beyond rounding them to a type. */
#ifndef GC_ARITHMETIC_ROUNDING_H
#define GC_ARITHMETIC_ROUNDING_H

#include "core/types.h"

/* A type's format, with room above so that overflow can be judged apart from rounding. */
static inline gc_format gc_unbounded(gc_type type) {
    gc_format format = gc_format_of(type);
    format.max_exponent = 1023;
    return format;
}

/* Integers have no subnormal numbers. */
static inline double gc_least_normal(gc_type type) {
    return gc_is_integer(type) ? 0 : gc_pow2(gc_format_of(type).min_exponent);
}

static inline double gc_flushed(double x, gc_type type) {
    return gc_exponent(x) < gc_format_of(type).min_exponent && !gc_is_integer(type) ? 0 : x;
}

/* Operands are cut to a type, or by default to TF32. */
static inline gc_format gc_format_of_cut(gc_type type) {
    return type ? gc_format_of(type) : gc_tf32_format();
}

/* How operands become a high part and a low one, and whether the two low parts are multiplied too. */
typedef struct gc_split_way {
    gc_rounding of_high, of_low;
    bool multiplies_lows;
} gc_split_way;

typedef struct gc_two_parts {
    double high, low;
} gc_two_parts;

static inline gc_two_parts gc_in_two_parts(double x, gc_format format, gc_split_way how) {
    double high = gc_round_as(x, format, how.of_high);
    return (gc_two_parts){high, gc_round_as(x - high, format, how.of_low)};
}

/* A power of two that brings x near 1, so that squares neither overflow nor vanish. */
static inline double gc_scale_for(double x) {
    return gc_pow2((int)gc_clamp(-gc_exponent(x), -1000, 1000));
}

#endif
