/* Small integer helpers for host and device code. */
#ifndef GC_CORE_COMMON_H
#define GC_CORE_COMMON_H

#include <gemmcheck/number.h>

#define GC_COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))

/* The largest M, N or K. It keeps every count of terms within the exact accumulator's carries. */
#define GC_MAX_SIZE INT32_MAX

/* Compiles a hot loop a second time for CPUs with AVX2 and FMA. Both versions give the same bits. */
#if defined(__x86_64__) && !defined(__clang__)
#define GC_VECTORIZED __attribute__((target_clones("arch=x86-64-v3", "default"), flatten))
#else
#define GC_VECTORIZED
#endif

#ifdef __CUDACC__
#define GC_UNROLLED
#else
#define GC_UNROLLED _Pragma("GCC unroll 16")
#endif

GC_INLINE int64_t gc_min(int64_t x, int64_t y) {
    return x < y ? x : y;
}

GC_INLINE int64_t gc_max(int64_t x, int64_t y) {
    return x > y ? x : y;
}

GC_INLINE int64_t gc_clamp(int64_t x, int64_t least, int64_t most) {
    return gc_max(least, gc_min(x, most));
}

GC_INLINE int64_t gc_ceil_div(int64_t x, int64_t y) {
    return (x + y - 1) / y;
}

GC_INLINE int64_t gc_round_up(int64_t x, int64_t step) {
    return gc_ceil_div(x, step) * step;
}

/* fmax without its call into libm. A NaN in x is ignored. */
GC_INLINE double gc_larger(double x, double y) {
    return x > y ? x : y;
}

GC_INLINE bool gc_is_finite(double x) {
    return gc_exponent(x) != 1024;
}

/* x must not be zero. */
GC_INLINE int gc_leading_zeros(uint64_t x) {
#ifdef __CUDA_ARCH__
    return __clzll((long long)x);
#else
    return __builtin_clzll(x);
#endif
}

/* A well-mixed function of x, for weights and sampling (the SplitMix64 finaliser). */
GC_INLINE uint64_t gc_mix(uint64_t x) {
    x += 0x9e3779b97f4a7c15ULL;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9ULL;
    x = (x ^ x >> 27) * 0x94d049bb133111ebULL;
    return x ^ x >> 31;
}

/* Whether neighbouring entries of a row are nearer to each other than those of a column. */
GC_INLINE bool gc_lies_by_rows(gc_matrix m) {
    int64_t along = m.col_stride < 0 ? -m.col_stride : m.col_stride,
            down = m.row_stride < 0 ? -m.row_stride : m.row_stride;
    return m.rows == 1 || (m.cols > 1 && along <= down);
}

/* A finite double as ±significand · 2^exponent. */
typedef struct gc_dyadic {
    uint64_t significand;
    int exponent;
    bool negative;
} gc_dyadic;

GC_INLINE gc_dyadic gc_split(double x) {
    uint64_t bits = gc_bits(x), fraction = bits & ((1ULL << 52) - 1);
    int field = (int)(bits >> 52 & 0x7ff);
    gc_dyadic parts = {field ? fraction | 1ULL << 52 : fraction, (field ? field : 1) - 1075, bits >> 63 != 0};
    return parts;
}

/* A nonzero x is a multiple of 2^gc_low_bit and is smaller than 2^gc_top_bit. */
GC_INLINE int gc_top_bit(gc_dyadic x) {
    return x.exponent + 64 - gc_leading_zeros(x.significand);
}

GC_INLINE int gc_low_bit(gc_dyadic x) {
#ifdef __CUDA_ARCH__
    return x.exponent + 63 - gc_leading_zeros(x.significand & (0 - x.significand));
#else
    return x.exponent + __builtin_ctzll(x.significand);
#endif
}

/* Of either sign. */
GC_INLINE bool gc_is_power_of_two(double x) {
    return x != 0 && gc_low_bit(gc_split(x)) + 1 == gc_top_bit(gc_split(x));
}

#endif
