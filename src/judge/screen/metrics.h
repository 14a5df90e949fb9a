/* The errors of a result, summed up. */
#ifndef GC_JUDGE_SCREEN_METRICS_H
#define GC_JUDGE_SCREEN_METRICS_H

#include "core/common.h"

/* Over the elements where both the result and the exact value are finite. */
typedef struct gc_metrics {
    double error_norm, exact_norm;    /* L2 */
    double outward_error, exact_size; /* the sums of error·sign(exact) and of |exact| */
    double max_error, max_ulp, bound_share;
    int64_t elements, misrounded;
    int64_t non_finite; /* mismatches that involve NaN or Inf */
    int64_t past_range; /* codes that saturated or wrapped, as they may; they count as exact */
    uint64_t digest;    /* equal for equal bits */
} gc_metrics;

/* Of two parts of one result. */
static inline gc_metrics gc_add_metrics(const gc_metrics *x, const gc_metrics *y) {
    return (gc_metrics){hypot(x->error_norm, y->error_norm),  hypot(x->exact_norm, y->exact_norm),
                        x->outward_error + y->outward_error,  x->exact_size + y->exact_size,
                        fmax(x->max_error, y->max_error),     fmax(x->max_ulp, y->max_ulp),
                        fmax(x->bound_share, y->bound_share), x->elements + y->elements,
                        x->misrounded + y->misrounded,        x->non_finite + y->non_finite,
                        x->past_range + y->past_range,        x->digest + y->digest};
}

/* Of a batch or group, and those before it. */
static inline gc_metrics gc_append_metrics(const gc_metrics *earlier, const gc_metrics *next) {
    gc_metrics sum = gc_add_metrics(earlier, next);
    sum.digest = gc_mix(earlier->digest) + next->digest;
    return sum;
}

static inline double gc_ratio(double x, double y) {
    return x == 0 ? 0 : x / y;
}

static inline double gc_rel_l2(const gc_metrics *metrics) {
    return metrics->non_finite ? NAN : gc_ratio(metrics->error_norm, metrics->exact_norm);
}

#endif
