/* Arithmetic modulo the prime 2^31 − 1, for the projection that verifies a product. Every finite float has a
 * residue, because 2 is invertible, and a power of two is a rotation. */
#ifndef GC_REFERENCE_MODP_H
#define GC_REFERENCE_MODP_H

#include "reference/wide.h"

#define GC_PRIME 0x7fffffffU

/* At most GC_PRIME, which stands for zero too. */
GC_INLINE uint32_t gc_modp(uint64_t x) {
    x = (x & GC_PRIME) + (x >> 31);
    uint32_t folded = (uint32_t)(x & GC_PRIME) + (uint32_t)(x >> 31);
    return folded > GC_PRIME ? folded - GC_PRIME : folded;
}

GC_INLINE uint32_t gc_modp_times(uint32_t x, uint32_t y) {
    return gc_modp((uint64_t)x * y);
}

/* ±x · 2^exponent, for exponents above -31000. */
GC_INLINE uint32_t gc_modp_scaled(uint32_t x, int exponent, bool negative) {
    unsigned turn = (unsigned)(exponent + 31000) % 31;
    x = (x << turn | x >> (31 - turn)) & GC_PRIME;
    return negative ? GC_PRIME - x : x;
}

/* NaN and Inf count as zero, as they do in the integer product. */
GC_INLINE uint32_t gc_modp_of_float(double x) {
    gc_dyadic parts = gc_split(gc_is_finite(x) ? x : 0);
    return gc_modp_scaled(gc_modp(parts.significand), parts.exponent, parts.negative);
}

GC_INLINE uint32_t gc_modp_of_wide(const gc_wide *x, int exponent) {
    uint64_t sum = 0;
    for (int i = 0; i < 4; i++) /* 2^32 ≡ 2 */
        sum += ((x->word[i] & 0xffffffff) + 2 * (x->word[i] >> 32)) << 2 * i;
    return gc_modp_scaled(gc_modp(sum), exponent, x->negative);
}

#endif
