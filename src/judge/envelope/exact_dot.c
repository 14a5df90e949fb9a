#include "src/judge/envelope/exact_dot.h"

/* Products of one exponent are added as integers first. Each is below 2^106, so a bin has room for 2^21. */
enum { bin_count = 128, most_in_a_bin = 1 << 21 };

static void empty_bins(gc_accumulator *sum, __int128 *bins, int lowest) {
    for (int bin = 0; bin < bin_count; bin++) {
        if (!bins[bin])
            continue;
        unsigned __int128 size = bins[bin] < 0 ? -(unsigned __int128)bins[bin] : (unsigned __int128)bins[bin];
        gc_accumulate(sum, (uint64_t)size, 1, lowest + bin, bins[bin] < 0);
        gc_accumulate(sum, (uint64_t)(size >> 64), 1, lowest + bin + 64, bins[bin] < 0);
        bins[bin] = 0;
    }
}

static inline int64_t signed_significand(gc_dyadic x) {
    return ((int64_t)x.significand ^ -(int64_t)x.negative) + x.negative;
}

GC_VECTORIZED double gc_accumulate_dot(gc_accumulator *sum, const double *a, const double *b, int64_t terms,
                                       double largest) {
    enum { fewest_binned = 32 };
    __int128 bins[bin_count];
    bool has_bins = terms >= fewest_binned;
    if (has_bins)
        memset(bins, 0, sizeof bins);
    /* The last bit of a product of two normal doubles lies at least 104 below its first. */
    int lowest = gc_exponent(largest) - 104 - (bin_count - 1);
    double others = 0;
    for (int64_t first = 0; first < terms; first += most_in_a_bin) {
        for (int64_t k = first; k < gc_min(first + most_in_a_bin, terms); k++) {
            gc_dyadic x = gc_split(a[k]), y = gc_split(b[k]);
            unsigned bin = (unsigned)(x.exponent + y.exponent - lowest);
            if (!gc_is_finite(a[k]) || !gc_is_finite(b[k]))
                others += a[k] * b[k];
            else if (has_bins && bin < bin_count)
                bins[bin] += (__int128)signed_significand(x) * signed_significand(y);
            else
                gc_accumulate_product(sum, a[k], b[k]);
        }
        if (has_bins)
            empty_bins(sum, bins, lowest);
    }
    return others;
}
