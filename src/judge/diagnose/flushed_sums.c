#include "src/judge/diagnose/flushed_sums.h"
#include "src/arithmetic/slices.h"
#include "src/judge/envelope/operand_noise.h"

/* How many partial sums of a dot may be expected below `least`. Short slices have the most. */
static double expected_flushes(const gc_dot *dot, double least) {
    enum { shortest = 4 };
    double expected = 0;
    for (int64_t first = 0; first < dot->given->what.shape.k; first += shortest) {
        double size = 0;
        for (int64_t k = first; k < gc_min(first + shortest, dot->given->what.shape.k); k++)
            size += fabs(dot->a[k] / least * dot->b[k]);
        expected += size > 0 ? fmin(shortest / size, shortest) : 0;
    }
    return expected;
}

static bool keeps_subnormal_inputs(const gc_dot *dot) {
    return fabs(dot->given->what.alpha * gc_terms_with_a_subnormal_factor(dot).sum) >
           gc_margins.stray_envelopes * fabs(dot->error);
}

static bool is_the_loss(const gc_dot *dot, double sum) {
    double left = dot->error + dot->given->what.alpha * sum;
    return fmin(fabs(left), fabs(left + gc_addend(dot))) <= gc_envelope(dot);
}

/* Any of a few slices may arrive first. Of many, a single one is far likelier to be so small than a total. */
static bool loses_slices_of(const gc_dot *dot, int64_t length) {
    enum { most_combined = 10 };
    int64_t terms = dot->given->what.shape.k;
    double totals[1 << most_combined] = {0};
    for (int64_t first = 0, known = 1; first < terms; first += length) {
        double slice = gc_sum_of_products(dot->a + first, dot->b + first, gc_min(length, terms - first));
        for (int64_t i = 0; i < known; i++)
            if (is_the_loss(dot, totals[known + i] = totals[i] + slice))
                return true;
        known *= terms <= most_combined * length ? 2 : 1;
    }
    return false;
}

/* A kernel that keeps subnormal inputs flushes in its atomic additions only, and so loses whole slices. */
static bool no_atomic_addition_gives(const gc_dot *dot) {
    if (!keeps_subnormal_inputs(dot) || dot->d == 0 || is_the_loss(dot, 0))
        return false;
    int64_t lengths[GC_MAX_SLICINGS];
    for (int i = 0, count = gc_slice_lengths(dot->given->what.shape.k, lengths); i < count; i++)
        if (loses_slices_of(dot, lengths[i]))
            return false;
    return true;
}

/* Where more are struck, some are struck twice. */
static bool are_few_and_no_atomic_additions(const gc_symptoms *s) {
    int64_t wrong = s->region->wrong;
    bool are =
        wrong == 1 || (!gc_makes_a_pattern(wrong) && gc_is_negligible(wrong, gc_element_count(s->product)));
    for (const gc_dot *dot = s->dots; are && dot < s->dots + s->count; dot++)
        are = no_atomic_addition_gives(dot);
    return are;
}

bool gc_keeps_subnormal_sums(const gc_symptoms *s) {
    const gc_case *what = &s->given->what;
    double least = fmin(fabs(what->alpha), 1) * gc_least_normal(gc_compute_type(what->types.a));
    int kept = 0;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        kept += dot->d != 0 && fabs(dot->d) < least && fabs(dot->d - gc_addend(dot)) > gc_envelope(dot);
    return gc_makes_a_pattern(kept);
}

bool gc_may_be_flushed_partial_sums(const gc_symptoms *s) {
    if (are_few_and_no_atomic_additions(s))
        return false;
    const gc_case *what = &s->given->what;
    double least = gc_least_normal(gc_compute_type(what->types.a)), alpha = fabs(what->alpha);
    int fitting = 0, beyond = 0;
    double chance = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++) {
        double expected = expected_flushes(dot, least), flushes = fmin((double)dot->nonzero, 1 + expected);
        chance += fmin(expected, 1) / s->count;
        bool is_beyond = fabs(dot->error) > gc_envelope(dot) + 2 * fmax(alpha, 1) * flushes * least;
        beyond += is_beyond;
        fitting +=
            !is_beyond && fabs(dot->error) >= exp2(-gc_margins.bits_if_excused) * fmin(alpha, 1) * least;
    }
    bool are_crowded =
        gc_is_one_tile(s->region) ||
        (gc_makes_a_pattern(s->region->wrong) && gc_is_solid(s->region) && chance < gc_margins.small_part);
    return !are_crowded && gc_is_negligible(beyond, s->count) && fitting >= gc_margins.good_part * s->count &&
           !gc_makes_a_pattern(beyond) && !gc_keeps_subnormal_sums(s);
}
