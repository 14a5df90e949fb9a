/* Dot products to three doubles each, with a bound on what they miss. */
#ifndef GC_REFERENCE_TRIPLE_SUMS_H
#define GC_REFERENCE_TRIPLE_SUMS_H

#include "core/common.h"

enum {
    GC_LANES = 16,
    GC_TRIPLE_TOP = 490 /* factors are below 2^this, so that 2^31 products cannot overflow */
};

/* Sums side by side, which start as zeros. Each is near high + middle + low. */
typedef struct gc_triple_sums {
    double high[GC_LANES], middle[GC_LANES], low[GC_LANES];
    double mass[GC_LANES]; /* the sum of every size that `low` has had */
} gc_triple_sums;

/* Adds a[k]·b[k][lane] to each lane, for k below `count`. Short factors have at most 26 bits each, and
 * products of no less than 2^-900, or zero. */
typedef void gc_add_terms(gc_triple_sums *sums, const double *a, const double *b, int64_t count,
                          bool are_short);

/* The version of that rank among those that this processor runs, fastest first, or null past the last. All
 * give the same bits. */
gc_add_terms *gc_term_adder(int rank);

/* The true sum lies between high + middle + RN(low ± this).
 *
 * Only two additions for each term round: t = RN(x + y) and low' = RN(low + t). With u = 2^-53, they err by
 * at most u·|t| and u·|low'|, and |t| <= |low| + (1 + u)·|low'|. That makes (3 + u)·u times the true mass,
 * which is within a factor 1 + 2^-20 of the computed one. Forming low ± bound costs u·mass more, and 8·u
 * covers it all. Short factors leave a mass of zero or at least 2^-952, so the bound does not underflow.
 *
 * Other terms may each be off by 2^-582 besides: by 2^-1075·2^490 for each factor that underflowed when it
 * was scaled, and by 2^-650 for a product that is too small to be split exactly. */
static inline double gc_triple_bound(const gc_triple_sums *sums, int lane, int64_t terms, bool are_short) {
    return 0x1p-50 * sums->mass[lane] + (are_short ? 0 : 0x1p-580 * (double)terms);
}

/* Knuth's two-sum: returns RN(x + y), and sets *error to what that leaves out. */
static inline double gc_two_sum(double x, double y, double *error) {
    double sum = x + y, of_y = sum - x;
    *error = (x - (sum - of_y)) + (y - of_y);
    return sum;
}

#endif
