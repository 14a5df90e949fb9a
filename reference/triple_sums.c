#include "reference/triple_sums.h"

#define INLINED static inline __attribute__((always_inline))

/* Added to each product before it is rounded, so that no result is subnormal, which some processors take a
 * hundred times as long over. A product of 2^-600 or more is a multiple of 2^-706, so this can only break a
 * tie, and the remainder is still a double. A smaller product leaves a remainder below 2^-650. */
static const double lift = 0x1p-800;

/* Where adders and multipliers are separate units, half of the subtractions go to the multipliers. */
INLINED double minus(double x, double y, bool by_fma) {
    return by_fma ? fma(y, -1, x) : x - y;
}

INLINED double two_sum(double x, double y, double *error, bool by_fma) {
    double sum = x + y, of_y = sum - x;
    *error = minus(x, sum - of_y, by_fma) + minus(y, of_y, by_fma);
    return sum;
}

INLINED void add_terms(gc_triple_sums *sums, const double *a, const double *b, int64_t count, bool are_short,
                       bool by_fma) {
    gc_triple_sums s = *sums;
    /* Carrying upwards keeps the lower parts small however long the sum is. */
    for (int lane = 0; lane < GC_LANES; lane++) {
        s.high[lane] = gc_two_sum(s.high[lane], s.middle[lane], &s.middle[lane]);
        s.middle[lane] = gc_two_sum(s.middle[lane], s.low[lane], &s.low[lane]);
        s.mass[lane] += fabs(s.low[lane]);
    }
    for (int64_t k = 0; k < count; k++, b += GC_LANES)
#pragma omp simd
        for (int lane = 0; lane < GC_LANES; lane++) {
            double product = are_short ? a[k] * b[lane] : fma(a[k], b[lane], lift);
            double middle = s.middle[lane], of_high, of_middle, of_remainder = 0;
            s.high[lane] = two_sum(s.high[lane], product, &of_high, by_fma);
            if (!are_short)
                middle = two_sum(middle, fma(a[k], b[lane], -product), &of_remainder, by_fma);
            s.middle[lane] = two_sum(middle, of_high, &of_middle, by_fma);
            s.low[lane] += are_short ? of_middle : of_middle + of_remainder;
            s.mass[lane] += fabs(s.low[lane]);
        }
    *sums = s;
}

#define VERSION(name, by_fma)                                                                                \
    static void name(gc_triple_sums *sums, const double *a, const double *b, int64_t count,                  \
                     bool are_short) {                                                                       \
        if (are_short)                                                                                       \
            add_terms(sums, a, b, count, true, by_fma);                                                      \
        else                                                                                                 \
            add_terms(sums, a, b, count, false, by_fma);                                                     \
    }

VERSION(add_anywhere, false)
#ifdef __x86_64__
__attribute__((target("avx2,fma"))) VERSION(add_with_avx2, true) __attribute__((target("avx512f,fma")))
VERSION(add_with_avx512, false)
#endif

    gc_add_terms *gc_term_adder(int rank) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f") && rank-- == 0)
        return add_with_avx512;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && rank-- == 0)
        return add_with_avx2;
#endif
    return rank == 0 ? add_anywhere : NULL;
}
