#include "src/judge/envelope/unreplayed.h"

/* Sums of short numbers are exact while they are low, and may stay low in every replay. In another order
 * some of the slices may arrive above that, each with an error of deviation ulp/√12. */
double gc_noise_of_climbing_higher(const gc_dot *dot, gc_format format) {
    const gc_assumptions *given = dot->given;
    double alpha = fabs(given->what.alpha), height = fabs(dot->sum) + gc_margins.climbing_norms * dot->norm,
           ulp = 0;
    double slices =
        fmin((double)gc_min(given->what.shape.k / gc_shortest_slice(given->habits, given->what.shape.k),
                            dot->nonzero),
             GC_MOST_NARROW_SLICES);
    double after_alpha = gc_ulp(alpha * height + gc_size_of_addends(dot), format),
           before = gc_ulp(height, format);
    if (after_alpha > dot->granule && after_alpha <= gc_margins.climbing_granules * dot->granule)
        ulp = after_alpha;
    if (before > dot->step && before <= gc_margins.climbing_granules * dot->step)
        ulp = fmax(ulp, alpha * before);
    return given->multiplier * sqrt(slices * gc_margins.climbing_share / 12) * ulp;
}

/* The same for an accumulator. Only the terms with bits below the last place of a sum can make it round, and
 * their number grows with its height, so a replay that stays low says little about another order. */
double gc_noise_of_short_terms(const gc_dot *dot) {
    const gc_case *what = &dot->given->what;
    double start = fabs(gc_addend_first(dot)),
           height = start + fmin((dot->size + fabs(dot->sum)) / 2,
                                 fabs(dot->sum) + gc_margins.climbing_norms * dot->norm);
    double ulp = gc_ulp(height, gc_format_of(what->allowed.accumulate));
    if (!(ulp > dot->step) || !isfinite(ulp))
        return 0;
    int64_t fine = 0;
    for (int64_t k = 0; k < what->shape.k; k++)
        fine += dot->a[k] != 0 && dot->b[k] != 0 &&
                gc_low_bit(gc_split(dot->a[k])) + gc_low_bit(gc_split(dot->b[k])) < gc_exponent(ulp);
    return gc_is_nearly_all(fine, dot->nonzero)
               ? 0
               : dot->given->multiplier * sqrt((double)fine * gc_margins.climbing_share / 12) * ulp;
}

/* No slicing errs by more, in any order. Each slice and each total is rounded by half an ulp at most. Every
 * total but the last two lacks one more whole slice than the next, and the least term bounds that. */
double gc_worst_of_slices(const gc_dot *dot, gc_format format) {
    const gc_assumptions *given = dot->given;
    int64_t terms = given->what.shape.k, length = gc_shortest_slice(given->habits, terms);
    length = given->known_slice ? gc_min(length, given->known_slice) : length;
    int64_t slices = gc_min(gc_ceil_div(terms, length) + 1, GC_MOST_SLICES);
    double alpha = fabs(given->what.alpha), least = INFINITY;
    for (int64_t k = 0; k < terms; k++)
        least = fmin(least, fabs(dot->a[k] * dot->b[k]));
    double top = alpha * dot->size + gc_size_of_addends(dot), worst[2] = {0};
    for (int before_alpha = 0; before_alpha <= 1; before_alpha++) {
        double scale = before_alpha ? alpha : 1, *so_far = &worst[before_alpha];
        /* A slice may be rounded before alpha and after it. */
        *so_far = 2 * gc_pow2(-format.precision) * top + (double)slices * scale * gc_ulp(0, format) / 2;
        for (int64_t later = slices - 1; later >= 0; later--) {
            double total = fmax(top - alpha * least * (double)(length * gc_max(later - 1, 0)), 0) + *so_far;
            *so_far += scale * gc_ulp(total / scale, format) / 2;
        }
    }
    return fmax(worst[0], worst[1]);
}
