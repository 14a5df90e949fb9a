/* 256-bit integers that stay in registers: the Chinese remainder theorem, and rounding its result. */
#ifndef GC_REFERENCE_WIDE_H
#define GC_REFERENCE_WIDE_H

#include "reference/pair.h"

enum { GC_MAX_MODULI = 40, GC_MAX_LIMBS = 8 };

/* With P the product of the moduli, and w_i ≡ 1 modulo the i-th and ≡ 0 modulo the others, the integer with
 * residues r_i is Σ r_i·w_i − q·P, for q the integer nearest to Σ r_i·w_i/P. The integer is well inside ±P/2,
 * so 32 bits of each w_i/P settle q; and it fits its limbs, so the sum may wrap around. */
typedef struct gc_modulus {
    uint32_t value;
    uint32_t reciprocal; /* floor(2^32 / value) */
    uint32_t fraction;   /* floor(2^32 · w / P) */
    uint32_t weight[GC_MAX_LIMBS];
} gc_modulus;

typedef struct gc_crt {
    int count, limbs;
    uint32_t minus_product[GC_MAX_LIMBS];
    gc_modulus moduli[GC_MAX_MODULI];
} gc_crt;

/* The same theorem for moduli of 8 bits that are joined in threes, which takes a third of the long products.
 * The sums s_i of a trio are congruent to Σ s_i·factors[i] modulo its value. */
typedef struct gc_trio {
    gc_modulus joint;
    int32_t factors[3];  /* at most half the value in size; 0 past the last modulus */
    uint32_t reciprocal; /* floor(2^(31 + bits) / value) */
    int bits;            /* 2^(bits − 1) < value ≤ 2^bits */
} gc_trio;

typedef struct gc_trios {
    int count;
    gc_trio at[(GC_MAX_MODULI + 2) / 3];
} gc_trios;

GC_INLINE uint32_t gc_lesser(uint32_t x, uint32_t y) {
#ifdef __CUDA_ARCH__
    return min(x, y);
#else
    return x < y ? x : y;
#endif
}

/* For sums of at most 2^30 + 2^28 in size. With M the value, 0 < y < 2^32·M, so y/2^bits fits 32 bits. The
 * quotient loses less than 2 to each of three truncations, which leaves less than 6·M. The result is below
 * 2·M, and the values of all trios add up to less than 2^32/45, so their fractions still settle q. */
GC_INLINE uint32_t gc_joint_residue(const gc_trio *t, int32_t first, int32_t second, int32_t third) {
    uint32_t value = t->joint.value;
    uint64_t y = (uint64_t)(((int64_t)value << 31) + (int64_t)first * t->factors[0] +
                            (int64_t)second * t->factors[1] + (int64_t)third * t->factors[2]);
    uint32_t half_quotient = (uint32_t)((uint64_t)(uint32_t)(y >> t->bits) * t->reciprocal >> 32);
    uint32_t left = (uint32_t)y - half_quotient * (2 * value);
    left = gc_lesser(left, left - 4 * value);
    return gc_lesser(left, left - 2 * value);
}

typedef struct gc_crt_sum {
    uint64_t fraction, limb[GC_MAX_LIMBS];
} gc_crt_sum;

typedef struct gc_wide {
    uint64_t word[4]; /* the magnitude, least significant first */
    bool negative;
} gc_wide;

/* `limbs` is at least crt->limbs and even. Callers pass a constant, so that the loops unroll. */
GC_INLINE void gc_crt_add(gc_crt_sum *sum, const gc_modulus *modulus, uint32_t residue, int limbs) {
    sum->fraction += (uint64_t)residue * modulus->fraction;
    for (int i = 0; i < limbs; i++)
        sum->limb[i] += (uint64_t)residue * modulus->weight[i];
}

GC_INLINE gc_wide gc_crt_finish(const gc_crt_sum *sum, const gc_crt *crt, int limbs) {
    uint32_t quotient = (uint32_t)((sum->fraction + (1U << 31)) >> 32), limb[GC_MAX_LIMBS];
    uint64_t carry = 0;
    for (int i = 0; i < limbs; i++) {
        carry += sum->limb[i] + (uint64_t)quotient * crt->minus_product[i];
        limb[i] = (uint32_t)carry;
        carry >>= 32;
    }
    gc_wide x = {{0, 0, 0, 0}, limb[limbs - 1] >> 31 != 0};
    uint64_t flip = 0 - (uint64_t)x.negative;
    carry = x.negative;
    for (int i = 0; i < limbs; i += 2) {
        x.word[i / 2] = (((uint64_t)limb[i + 1] << 32 | limb[i]) ^ flip) + carry;
        carry = x.word[i / 2] < carry;
    }
    return x;
}

/* Adds ±term·2^shift to the words, modulo 2^256. */
GC_INLINE void gc_wide_add(gc_wide *x, unsigned __int128 term, int shift, bool subtracts) {
    uint64_t low = (uint64_t)term, high = (uint64_t)(term >> 64), flip = 0 - (uint64_t)subtracts,
             carry = subtracts;
    int bits = shift % 64;
    uint64_t first = low << bits, second = high << bits | low >> 1 >> (63 - bits),
             third = high >> 1 >> (63 - bits);
    for (int i = 0; i < 4; i++) {
        int place = i - shift / 64;
        unsigned __int128 sum = (unsigned __int128)x->word[i] +
                                ((place == 0   ? first
                                  : place == 1 ? second
                                  : place == 2 ? third
                                               : 0) ^
                                 flip) +
                                carry;
        x->word[i] = (uint64_t)sum;
        carry = (uint64_t)(sum >> 64);
    }
}

/* Words that have gone below zero become a magnitude again. */
GC_INLINE gc_wide gc_wide_settled(gc_wide x) {
    uint64_t carry = x.word[3] >> 63, flip = 0 - carry;
    x.negative = x.negative != (carry != 0);
    for (int i = 0; i < 4; i++) {
        x.word[i] = (x.word[i] ^ flip) + carry;
        carry = x.word[i] < carry;
    }
    return x;
}

/* Shifts left until the top bit is set, lowering the exponent to match. False for zero. */
GC_INLINE bool gc_wide_normalize(gc_wide *x, int *exponent) {
    for (int pass = 0; pass < 3; pass++)
        if (!x->word[3]) {
            for (int i = 3; i > 0; i--)
                x->word[i] = x->word[i - 1];
            x->word[0] = 0;
            *exponent -= 64;
        }
    if (!x->word[3])
        return false;
    int shift = gc_leading_zeros(x->word[3]);
    for (int i = 3; i > 0; i--)
        x->word[i] = x->word[i] << shift | x->word[i - 1] >> 1 >> (63 - shift);
    x->word[0] <<= shift;
    *exponent -= shift;
    return true;
}

GC_INLINE double gc_wide_leading(const gc_wide *x, int exponent, gc_type type) {
    bool sticky = (x->word[0] | x->word[1] | x->word[2]) != 0;
    /* Well inside the normal range, the conversion of 63 bits rounds, and the scaling is exact. */
    double size = type == GC_F64 && exponent > -1200 && exponent < 700
                      ? (double)(int64_t)(x->word[3] >> 1 | (x->word[3] & 1) | sticky) *
                            gc_from_bits((uint64_t)(exponent + 193 + 1023) << 52)
                      : gc_round_leading(x->word[3], sticky, exponent + 192, gc_format_of(type));
    return x->negative ? -size : size;
}

/* Rounds x · 2^exponent. */
GC_INLINE gc_pair gc_wide_round(gc_wide x, int exponent, gc_type type, bool with_rest) {
    gc_pair result = {0, 0};
    if (!gc_wide_normalize(&x, &exponent))
        return result;
    result.rounded = gc_wide_leading(&x, exponent, type);
    /* Below the normal range, what is left is at most half the least subnormal, and rounds to zero. */
    if (!with_rest || !gc_is_finite(result.rounded) || exponent + 255 < -1022)
        return result;
    const uint64_t below_53_bits = 0x7ff;
    bool rounded_up = (gc_bits(result.rounded) ^ x.word[3] >> 11) & 1;
    if (rounded_up) {
        uint64_t carry = 1;
        for (int i = 0; i < 4; i++) {
            x.word[i] = ~x.word[i] + carry;
            carry = x.word[i] < carry;
        }
        x.negative = !x.negative;
    }
    x.word[3] &= below_53_bits;
    if (gc_wide_normalize(&x, &exponent))
        result.rest = gc_wide_leading(&x, exponent, GC_F64) + 0.0;
    return result;
}

#endif
