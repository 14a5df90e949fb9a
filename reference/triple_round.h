/* Rounding the exact sum of three doubles, times a power of two. */
#ifndef GC_REFERENCE_TRIPLE_ROUND_H
#define GC_REFERENCE_TRIPLE_ROUND_H

#include "reference/accumulator.h"
#include "reference/triple_sums.h"

typedef struct gc_triple {
    double high, middle, low;
} gc_triple;

/* Keeps the sum x, and makes high = RN(x) and middle = RN(x − high). False after deep cancellation.
 *
 * Once the middle is far below the high part, both what their sum leaves out and half a gap between doubles
 * near that sum are multiples of the middle's ulp. The low part is at most half that ulp, so it changes the
 * rounding only by breaking a tie. */
static inline bool gc_triple_normalize(gc_triple *x) {
    x->middle = gc_two_sum(x->middle, x->low, &x->low);
    x->high = gc_two_sum(x->high, x->middle, &x->middle);
    x->middle = gc_two_sum(x->middle, x->low, &x->low);
    if (fabs(x->middle) * 16 > fabs(x->high))
        return false;
    x->high = gc_two_sum(x->high, x->middle, &x->middle);
    double gap = 2 * x->middle;
    if (x->high + gap - x->high == gap && x->low != 0 && (x->low < 0) == (gap < 0)) {
        x->high += gap;
        x->middle = -x->middle;
    }
    x->middle = gc_two_sum(x->middle, x->low, &x->low);
    return true;
}

/* RN((head + tail)·2^exponent), where head = RN(head + tail). Only the tail's sign can matter. */
static inline double gc_round_head(double head, double tail, int exponent, gc_format format) {
    if (head == 0)
        return 0;
    gc_dyadic parts = gc_split(head);
    int shift = gc_leading_zeros(parts.significand);
    uint64_t bits = (parts.significand << shift) - ((tail != 0) & ((tail < 0) != parts.negative));
    if (!(bits >> 63)) {
        bits = ~0ULL;
        shift++;
    }
    return copysign(gc_round_leading(bits, tail != 0, parts.exponent - shift + exponent, format), head);
}

/* Rounds a normalised x times 2^exponent. */
static inline gc_pair gc_triple_round(gc_triple x, int exponent, gc_format format, bool with_rest) {
    gc_pair result = {gc_round_head(x.high, x.middle, exponent, format), 0};
    /* Below the normal range the middle is under half the least subnormal, and so is the true rest. */
    if (with_rest && gc_is_finite(result.rounded))
        result.rest = gc_round_head(x.middle, x.low, exponent, format) + 0.0;
    return result;
}

/* Rounds alpha·x·2^exponent + beta·c, for any x. The exponent is at least -1400. */
static inline gc_pair gc_triple_round_scaled(gc_triple x, int exponent, double alpha, double beta, double c,
                                             gc_type type, bool with_rest) {
    gc_accumulator total;
    gc_accumulator_clear(&total);
    gc_dyadic factor = gc_split(alpha), parts[] = {gc_split(x.high), gc_split(x.middle), gc_split(x.low)};
    for (int n = 0; n < GC_COUNT(parts); n++)
        gc_accumulate(&total, parts[n].significand, factor.significand,
                      parts[n].exponent + factor.exponent + exponent, parts[n].negative != factor.negative);
    gc_accumulate_product(&total, beta, c);
    gc_accumulator_normalize(&total);
    return gc_accumulator_round(&total, type, with_rest);
}

#endif
