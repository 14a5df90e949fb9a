#include "src/battery/answer.h"
#include "core/types.h"

/* The two have the same strides. */
static bool same_bits(gc_matrix x, gc_matrix y, int64_t i, int64_t j) {
    size_t size = gc_type_size(x.type), offset = (size_t)(i * x.row_stride + j * x.col_stride) * size;
    return !memcmp((char *)x.data + offset, (char *)y.data + offset, size);
}

/* The norms are left squared. */
static inline void measure(gc_metrics *metrics, double d, double exact, gc_type type) {
    double error = d - exact;
    metrics->elements++;
    metrics->exact_norm += exact * exact;
    metrics->exact_size += fabs(exact);
    if (error == 0)
        return;
    metrics->error_norm += error * error;
    metrics->outward_error += exact < 0 ? -error : error;
    metrics->max_error = gc_larger(fabs(error), metrics->max_error);
    metrics->max_ulp = gc_larger(fabs(error) / gc_ulp(exact, gc_format_of(type)), metrics->max_ulp);
}

/* For an element that differs from its exact value rounded once. */
static bool is_excused(double got, double product, double addend, double leeway, gc_type type) {
    double exact = product + addend, size = fabs(product) + fabs(addend);
    gc_format format = gc_format_of(type);
    /* A compensated sum turns Inf into NaN. */
    if (!gc_is_finite(exact))
        return isnan(got);
    /* A tie may go either way. */
    if (leeway == 0)
        return fabs(got - exact) <= fabs(gc_round(exact, type) - exact);
    return size > gc_largest(format) / 2 || fabs(got - exact) <= leeway * size + gc_pow2(format.min_exponent);
}

gc_mismatch gc_compare_answer(const gc_job *job, gc_matrix c, gc_matrix old_d, const gc_answer *answer) {
    gc_mismatch found = {0};
    gc_metrics metrics = {0};
    const gc_matrix d = job->d;
    const double alpha = job->alpha, beta = job->beta, *sums = answer->sums;
    for (int64_t i = 0; i < d.rows; i++)
        for (int64_t j = 0; j < d.cols; j++) {
            double product = alpha * (sums ? sums[i * d.cols + j] : answer->products[i * d.cols + j]);
            double addend = beta == 0 ? 0 : beta * gc_get(&c, i, j);
            double exact = product + addend, got = gc_get(&d, i, j);
            bool finite = gc_is_finite(got) && gc_is_finite(exact);
            metrics.digest = (metrics.digest << 7 | metrics.digest >> 57) + gc_mix(gc_bits(got));
            if (finite)
                measure(&metrics, got, exact, d.type);
            found.no_product += got == addend;
            if (got == exact)
                continue;
            double rounded = gc_round(exact, d.type);
            bool right = got == rounded || (sums && is_excused(got, product, addend, answer->leeway, d.type));
            metrics.non_finite += !finite && !right;
            if (right)
                continue;
            if (!found.wrong++)
                found.first = (gc_element){i, j, got, exact, got - exact, 0, INFINITY};
            found.untouched += same_bits(d, old_d, i, j);
            found.representable += rounded == exact;
        }
    metrics.misrounded = found.wrong;
    metrics.error_norm = sqrt(metrics.error_norm);
    metrics.exact_norm = sqrt(metrics.exact_norm);
    found.metrics = metrics;
    return found;
}
