#include "src/judge/diagnose/normwise.h"
#include "src/judge/hypotheses/evidence.h"

static double exposure_of(const gc_dot *dot) {
    return gc_ratio(gc_own_norms_noise(dot), gc_envelope(dot));
}

/* Strassen's method spoils stretches of lines, and fixed point the elements that are smallest for their
 * norms. Neither takes lone elements far out, and spares others like them. */
static bool are_strays(const gc_symptoms *s) {
    double excess[GC_MAX_DOTS], exposure[GC_MAX_DOTS];
    int lone = 0, spared = 0;
    for (int i = 0; i < s->count; i++) {
        const gc_dot *dot = &s->dots[i];
        excess[i] = gc_ratio(fabs(dot->error), gc_envelope(dot));
        exposure[i] = exposure_of(dot);
        lone += !gc_has_wrong_neighbour_in_row(s, dot->row, dot->col) &&
                !gc_has_wrong_neighbour_in_column(s, dot->row, dot->col);
    }
    double usual = gc_median(exposure, s->count);
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        spared += gc_is_numeric(dot) && dot->noise > 0 && fabs(dot->error) <= gc_envelope(dot) &&
                  exposure_of(dot) >= gc_margins.like_exposure * usual;
    return gc_is_most(lone, s->count) && gc_median(excess, s->count) > gc_margins.far_out &&
           gc_is_most(spared, s->sample_count);
}

/* A normwise method errs as much where a sum cancels as where it does not. */
static bool follow_the_results(const gc_symptoms *s) {
    double of_cancelled[GC_MAX_DOTS], of_large[GC_MAX_DOTS];
    int cancelled = 0, large = 0;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++) {
        if (!gc_is_numeric(dot) || !dot->nonzero)
            continue;
        double share = fabs(dot->error) / gc_own_norms_noise(dot);
        if (fabs(dot->sum) < gc_margins.left_by_cancelling * dot->norm)
            of_cancelled[cancelled++] = share;
        else if (fabs(dot->sum) > dot->norm)
            of_large[large++] = fabs(dot->error) > gc_envelope(dot) ? share : 0;
    }
    return gc_makes_a_pattern(gc_min(cancelled, large)) &&
           gc_median(of_large, large) > gc_margins.near_the_envelope * gc_median(of_cancelled, cancelled);
}

/* Operands that are cut make sums smaller. Nothing normwise makes sums of both signs larger, as a factor
 * does. */
static bool grow_sums_of_both_signs(const gc_symptoms *s) {
    int outward[2] = {0};
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++)
        outward[dot->exact < 0] += (dot->error < 0) == (dot->exact < 0);
    return outward[0] && outward[1] && outward[0] + outward[1] == s->count;
}

/* The spacing that a method must have left in a result, if it gave that error. Zero if there is no telling.
 */
typedef double spacing_left(const gc_symptoms *s, const gc_dot *dot);

/* Strassen's method reaches a small result as the difference of larger pieces. They are as large as its own
 * terms, and large enough to err as much as it does. */
static double left_by_strassen(const gc_symptoms *s, const gc_dot *dot) {
    const gc_case *what = &dot->given->what;
    int64_t terms = 1;
    for (const gc_dot *other = s->sample; other < s->sample + s->sample_count; other++)
        terms = gc_max(terms, other->nonzero);
    return fmax(fabs(what->alpha) * gc_ulp(dot->norm, gc_format_of(gc_sum_type(dot->given))),
                fabs(dot->error) / (gc_margins.normwise_reach * sqrt((double)terms)));
}

/* Where a sum only selects an entry, fixed point returns that entry as it was cut. */
static double left_by_fixed_point(const gc_symptoms *s, const gc_dot *dot) {
    bool selects = dot->nonzero == 1 && dot->step >= gc_ulp(dot->sum, gc_format_of(gc_sum_type(s->given)));
    return selects ? fabs(dot->error) : 0;
}

static void count_lost_bits(const gc_dot *dot, double left, int *telling, int *lost) {
    const gc_case *what = &dot->given->what;
    bool is_stored_as_it_is = gc_is_power_of_two(what->alpha) && gc_addend(dot) == 0;
    double spacing = gc_ulp(fabs(dot->d) + fabs(gc_addend(dot)), gc_format_of(what->types.d)),
           blur = is_stored_as_it_is ? 0 : spacing, alpha = fabs(what->alpha);
    double least = gc_margins.telling_ulp * fmax(spacing, 2 * blur);
    if (!gc_is_numeric(dot) || dot->error == 0 || left < gc_margins.telling_ulp * least)
        return;
    /* A few bits tell enough, and the smallest piece may have more than the others. */
    double lost_up_to = fmin(left / 2, 2 * gc_margins.telling_ulp * least);
    double grid = gc_pow2(gc_exponent(lost_up_to)), of_sum = gc_pow2(gc_exponent(lost_up_to / alpha));
    ++*telling;
    *lost += remainder(dot->d, grid) == 0 ||
             fabs(remainder((dot->d - gc_addend(dot)) / alpha, of_sum)) <= blur / alpha;
}

static bool keep_too_many_bits(const gc_symptoms *s, spacing_left *left) {
    int telling = 0, lost = 0;
    for (int i = 0; i < s->count + s->sample_count; i++) {
        const gc_dot *dot = i < s->count ? &s->dots[i] : &s->sample[i - s->count];
        count_lost_bits(dot, left(s, dot), &telling, &lost);
    }
    return gc_makes_a_pattern(telling) && lost <= gc_margins.good_part * telling &&
           !gc_is_smooth(s->given->activation);
}

/* Whatever alpha and beta·C then add. */
static bool is_short(const gc_dot *dot) {
    return dot->size < ldexp(dot->step, gc_precision(gc_sum_type(dot->given)) / 2);
}

/* Fixed point errs by less than a unit roundoff of an element's own norms. Strassen's method errs everywhere
 * about as the largest elements do. Both keep sums of short numbers exact. */
bool gc_is_accurate_normwise(const gc_symptoms *s) {
    double of_others = 0, own_squares = 0, other_squares = 0;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        of_others = fmax(of_others, dot->finite_operands ? gc_own_norms_noise(dot) : 0);
    of_others = fmin(gc_margins.normwise_reach * of_others, s->given->largest_expected);
    /* A lone long term is exact in any order, but not in fixed point. It counts only beside ordinary sums. */
    int inexact = 0, ordinary = 0, empty = 0;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        ordinary += dot->nonzero > 1;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++) {
        double own = gc_own_norms_noise(dot);
        if (fabs(dot->error) > own + gc_margins.normwise_reach * of_others)
            return false;
        inexact += (dot->nonzero > 1 && dot->noise > dot->operand_noise && !is_short(dot)) || !dot->nonzero ||
                   (gc_is_most(ordinary, s->sample_count) &&
                    fabs(dot->given->what.alpha) * dot->step < own * gc_margins.most_of_own_norms);
        empty += !dot->nonzero;
        own_squares += pow(dot->error / own, 2) / s->count;
        other_squares += pow(dot->error / of_others, 2) / s->count;
    }
    bool by_own =
        sqrt(own_squares) > gc_margins.least_of_own_norms && sqrt(own_squares) < gc_margins.most_of_own_norms;
    bool by_others = (gc_is_widespread(s->region) || !gc_is_solid(s->region)) &&
                     sqrt(other_squares) > gc_margins.least_of_largest_norms &&
                     sqrt(other_squares) < (own_squares < 1 ? 1 : gc_margins.most_of_largest_norms);
    /* Fixed point leaves a sum without terms at zero. */
    bool may_be_fixed_point = by_own && !empty && !keep_too_many_bits(s, left_by_fixed_point);
    bool fits =
        may_be_fixed_point || ((by_others || (by_own && empty)) && !keep_too_many_bits(s, left_by_strassen));
    return gc_makes_a_pattern(s->region->wrong) && gc_is_most(inexact, s->count) && fits && !are_strays(s) &&
           !follow_the_results(s) && !grow_sums_of_both_signs(s);
}
