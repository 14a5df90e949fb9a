/* A fixed-point accumulator wide enough for any sum of products of doubles, times a double. It takes what the
 * integer product leaves out: outliers, alpha and beta·C. */
#ifndef GC_REFERENCE_ACCUMULATOR_H
#define GC_REFERENCE_ACCUMULATOR_H

#include "reference/modp.h"

enum { GC_ACCUMULATOR_LOW = -3584, GC_ACCUMULATOR_DIGITS = 224 };

/* Σ digit[i] · 2^(32·i + GC_ACCUMULATOR_LOW) over first <= i < end, negated if `negative`. Other digits are
 * not initialised. Carries wait in the upper halves, which have room for 2^31 terms. */
typedef struct gc_accumulator {
    int first, end;
    bool negative;
    int64_t digit[GC_ACCUMULATOR_DIGITS];
} gc_accumulator;

GC_INLINE void gc_accumulator_clear(gc_accumulator *sum) {
    sum->first = sum->end = 0;
    sum->negative = false;
}

/* Adds ±x·y·2^exponent. */
GC_INLINE void gc_accumulate(gc_accumulator *sum, uint64_t x, uint64_t y, int exponent, bool negative) {
    if (!x || !y)
        return;
    int at = (exponent - GC_ACCUMULATOR_LOW) / 32, shift = (exponent - GC_ACCUMULATOR_LOW) % 32;
    if (sum->first == sum->end)
        sum->first = sum->end = at;
    while (sum->first > at)
        sum->digit[--sum->first] = 0;
    while (sum->end < at + 5)
        sum->digit[sum->end++] = 0;
    unsigned __int128 product = (unsigned __int128)x * y;
    int64_t sign = negative != sum->negative ? -1 : 1;
    uint64_t moved = 0;
    for (int i = 0; i < 5; i++) {
        moved = (i < 4 ? (uint64_t)(uint32_t)(product >> 32 * i) << shift : 0) | moved >> 32;
        sum->digit[at + i] += sign * (int64_t)(uint32_t)moved;
    }
}

GC_INLINE void gc_accumulate_product(gc_accumulator *sum, double x, double y) {
    gc_dyadic p = gc_split(x), q = gc_split(y);
    gc_accumulate(sum, p.significand, q.significand, p.exponent + q.exponent, p.negative != q.negative);
}

/* Leaves every digit in [0, 2^32), and the top one nonzero. */
GC_INLINE void gc_accumulator_normalize(gc_accumulator *sum) {
    int64_t carry = 0;
    for (int i = sum->first; i < sum->end; i++) {
        carry += sum->digit[i];
        sum->digit[i] = carry & 0xffffffff;
        carry >>= 32;
    }
    if (carry < 0) {
        int64_t borrow = 0;
        for (int i = sum->first; i < sum->end; i++) {
            borrow -= sum->digit[i];
            sum->digit[i] = borrow & 0xffffffff;
            borrow >>= 32;
        }
        carry = borrow - carry;
        sum->negative = !sum->negative;
    }
    if (carry)
        sum->digit[sum->end++] = carry;
    while (sum->end > sum->first && !sum->digit[sum->end - 1])
        sum->end--;
}

/* The rest of this file needs a normalised accumulator. */

GC_INLINE uint32_t gc_accumulator_modp(const gc_accumulator *sum) {
    uint64_t total = 0;
    for (int i = sum->end - 1; i >= sum->first; i--) /* 2^32 ≡ 2 */
        total = 2 * ((total & GC_PRIME) + (total >> 31)) + (uint64_t)sum->digit[i];
    return gc_modp_scaled(gc_modp(total), 32 * sum->first + GC_ACCUMULATOR_LOW, sum->negative);
}

GC_INLINE void gc_accumulate_multiple(gc_accumulator *sum, const gc_accumulator *of, double factor) {
    gc_dyadic f = gc_split(factor);
    for (int i = of->first; i < of->end; i++)
        gc_accumulate(sum, (uint64_t)of->digit[i], f.significand, 32 * i + GC_ACCUMULATOR_LOW + f.exponent,
                      of->negative != f.negative);
}

GC_INLINE double gc_accumulator_leading(const gc_accumulator *sum, gc_format format) {
    if (sum->first == sum->end)
        return 0;
    unsigned __int128 head = 0;
    for (int i = sum->end - 1; i >= sum->end - 3; i--)
        head = head << 32 | (uint64_t)(i >= sum->first ? sum->digit[i] : 0);
    int shift = gc_leading_zeros((uint64_t)(head >> 64));
    head <<= shift;
    bool sticky = (uint64_t)head != 0;
    for (int i = sum->first; i < sum->end - 3; i++)
        sticky |= sum->digit[i] != 0;
    int exponent = 32 * (sum->end - 3) + GC_ACCUMULATOR_LOW - shift + 64;
    double size = gc_round_leading((uint64_t)(head >> 64), sticky, exponent, format);
    return sum->negative ? -size : size;
}

GC_INLINE gc_pair gc_accumulator_round(gc_accumulator *sum, gc_type type, bool with_rest) {
    gc_pair result = {gc_accumulator_leading(sum, gc_format_of(type)), 0};
    if (with_rest && gc_is_finite(result.rounded)) {
        gc_accumulate_product(sum, result.rounded, -1);
        gc_accumulator_normalize(sum);
        result.rest = gc_accumulator_leading(sum, gc_format_of(GC_F64)) + 0.0;
    }
    return result;
}

#endif
