/* Rounding the leading bits of an exact value. */
#ifndef GC_REFERENCE_PAIR_H
#define GC_REFERENCE_PAIR_H

#include "core/common.h"

/* rounded = RN(x) and rest = RN(x − rounded). */
typedef struct gc_pair {
    double rounded, rest;
} gc_pair;

/* RN(bits · 2^exponent), where the top bit is set and `sticky` says that nonzero bits follow. */
GC_INLINE double gc_round_leading(uint64_t bits, bool sticky, int exponent, gc_format format) {
    int leading = exponent + 63;
    int kept = format.precision - (leading < format.min_exponent ? format.min_exponent - leading : 0);
    if (leading > format.max_exponent)
        return (double)INFINITY;
    if (kept < 0)
        return 0;
    const uint64_t half = 1ULL << 63;
    uint64_t steps = kept ? bits >> (64 - kept) : 0, dropped = bits << kept;
    steps += dropped > half || (dropped == half && (sticky || (steps & 1)));
    double value = (double)(int64_t)steps * gc_pow2(leading + 1 - kept);
    return value > gc_largest(format) ? (double)INFINITY : value;
}

/* One NaN for every device. */
GC_INLINE gc_pair gc_not_a_number(void) {
    gc_pair nan = {gc_from_bits(0x7ff8ULL << 48), 0};
    return nan;
}

GC_INLINE bool gc_same_bits(double x, double y) {
    return gc_bits(x) == gc_bits(y) || (x != x && y != y);
}

#endif
