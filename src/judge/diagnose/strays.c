#include "src/judge/diagnose/strays.h"
#include "src/judge/diagnose/flushed_sums.h"
#include "src/judge/diagnose/requantised.h"
#include "src/judge/envelope/envelope.h"
#include "src/judge/envelope/fetch.h"

/* A kernel may have a path of its own for the last lines, but not for one in their midst. */
static bool is_one_inner_line(const gc_symptoms *s) {
    const gc_region *r = s->region;
    int64_t row = s->dots->row, col = s->dots->col;
    return (r->in_rows.covered == 1 && gc_makes_a_pattern(r->rows) && row < r->rows - 1) ||
           (r->in_cols.covered == 1 && gc_makes_a_pattern(r->cols) && col < r->cols - 1);
}

/* One or two terms that outweigh the rest may come through a rounding unharmed. */
static bool has_many_large_terms(const gc_dot *dot) {
    return dot->norm > 2 * dot->largest;
}

/* What an allowance does to one sum, it does about alike to another of the very same terms. */
static bool would_show_in_a_twin(const gc_dot *wrong, const gc_dot *twin) {
    return gc_have_the_same_terms(twin, wrong) &&
           fabs(wrong->error) > gc_margins.stray_envelopes * gc_envelope(twin) &&
           gc_size_of_addends(twin) + fabs(twin->exact) >=
               gc_margins.like_exposure * (gc_size_of_addends(wrong) + fabs(wrong->exact));
}

static double height_of(const gc_dot *dot, double peak) {
    return fabs(dot->given->what.alpha) * fmax(peak, fabs(dot->sum) + dot->norm) + gc_size_of_addends(dot);
}

/* In any order, sums that climb as high and must round on the way err about alike. So an error of many ulps
 * of that height would have company. Sums of short numbers do not count: they are exact up to some height. */
static bool would_show_in_its_like(const gc_dot *wrong, const gc_dot *other, gc_type type) {
    double ulp = gc_ulp(height_of(wrong, wrong->peak), gc_format_of(type)), height = height_of(other, 0);
    return fabs(wrong->error) > gc_margins.stray_envelopes * fmax(ulp, gc_envelope(other)) &&
           height >= gc_margins.like_exposure * height_of(wrong, 0) &&
           (double)other->nonzero >= gc_margins.like_exposure * (double)wrong->nonzero &&
           gc_margins.telling_ulp * fabs(other->given->what.alpha) * other->step <
               gc_ulp(height, gc_format_of(type));
}

static bool only_flushes(const gc_symptoms *s) {
    return s->excused_by->habits.flushes && !s->excused_by->quantisation &&
           gc_sum_type(s->excused_by) == gc_sum_type(s->given);
}

static bool would_show(const gc_symptoms *s, const gc_dot *dot) {
    const gc_assumptions *excusing = s->excused_by;
    bool only_sums_narrowly = gc_sum_type(excusing) != gc_sum_type(s->given) &&
                              excusing->what.allowed.math == GC_MATH_IEEE && !excusing->quantisation &&
                              !excusing->of_complex;
    return gc_allowance_would_show(dot, excusing) ||
           (only_flushes(s) && gc_operand_noise_would_show(dot, excusing)) ||
           would_show_in_a_twin(s->dots, dot) ||
           (only_sums_narrowly && would_show_in_its_like(s->dots, dot, gc_sum_type(excusing)));
}

/* A kernel may split K for some tiles only, as stream-K does, or for its last row and column. There a narrow
 * sum takes some elements out of their strict envelopes, and not all. */
static bool may_be_a_part_with_a_narrow_sum(const gc_symptoms *s) {
    int at_the_end = 0, in_company = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++) {
        at_the_end += (s->region->rows > 1 && dot->row == s->region->rows - 1) ||
                      (s->region->cols > 1 && dot->col == s->region->cols - 1);
        in_company += gc_has_wrong_neighbour_in_row(s, dot->row, dot->col) ||
                      gc_has_wrong_neighbour_in_column(s, dot->row, dot->col);
    }
    return gc_sum_type(s->excused_by) != gc_sum_type(s->given) && s->count >= gc_margins.fewest_misrounded &&
           (at_the_end == s->count ||
            (gc_makes_a_pattern(s->count) && in_company >= gc_margins.good_part * s->count &&
             !is_one_inner_line(s)));
}

static bool is_enough(int spared, int of) {
    return gc_makes_a_pattern(spared) && spared >= floor(gc_margins.good_part * of);
}

static gc_dot in_every_order(const gc_dot *dot, const gc_assumptions *given) {
    gc_dot again = gc_dot_under(dot, given);
    gc_thorough_envelope(&again);
    return again;
}

/* Where TF32 is allowed, so is tf32x3, which takes only some sums of few terms out of their strict envelopes.
 * A term loses less than 2^-20 of itself with the product of the low parts, and as much by cutting them. It
 * loses nothing if TF32 holds its factors whole. The losses of many terms cancel as the terms do. Subnormal
 * factors lose more, which would show all over. */
static bool is_beyond_tf32x3(const gc_symptoms *s, const gc_dot *wrong) {
    gc_assumptions in_two_parts = *s->given;
    in_two_parts.what.allowed.math = GC_MATH_TF32X3;
    /* The drift of three passes spares no element. */
    in_two_parts.sums_passes_apart = true;
    gc_dot dot = in_every_order(wrong, &in_two_parts);
    bool is_short = gc_cut_input_noise(wrong, gc_tf32_format(), true) == 0;
    double exposed = fmin(dot.size, fabs(dot.sum) + s->given->multiplier * dot.norm / 2);
    double lost = is_short ? 0 : 0x1p-19 * fabs(s->given->what.alpha) * exposed;
    return fabs(dot.error) > gc_envelope(&dot) - dot.operand_noise + gc_unprinted_noise(&dot) + lost;
}

static bool is_far_out(const gc_symptoms *s, const gc_dot *wrong) {
    gc_dot dot = in_every_order(wrong, s->given);
    return fabs(dot.error) > (only_flushes(s) ? 1 : gc_margins.stray_envelopes) * gc_envelope(&dot);
}

/* Where the allowance is not in use, it excuses no stray element. Rounded or flushed operands show in every
 * sum that they can move, but some orders of a narrow sum misround only a few results. So under that, the
 * strays must be fewer, and further out. Elements that have no terms, or are not finite, show nothing either
 * way. */
bool gc_are_strays(const gc_wrong_elements *r) {
    const gc_symptoms *s = &r->symptoms;
    bool is_tf32 = s->excused_by->what.allowed.math == GC_MATH_TF32 && !gc_reduces_narrowly(s->excused_by);
    bool only_requantises = gc_may_requantise(s->excused_by) && !gc_accumulates_fast(s->excused_by) &&
                            !gc_reduces_narrowly(s->excused_by);
    if (only_requantises && gc_requantising_predicts(s->dots, s->count, s->excused_by, s->product->error))
        return false;
    if ((s->excused_by->habits.flushes && gc_may_be_flushed_partial_sums(s)) ||
        may_be_a_part_with_a_narrow_sum(s))
        return false;
    int numeric = 0, spared = 0, alike = 0;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        numeric += gc_is_numeric(dot);
    double elements =
        (double)gc_element_count(s->product) * r->share_with_terms * gc_ratio(numeric, s->sample_count);
    double at_the_rate = elements / gc_margins.strays_one_in;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++) {
        if (!gc_shows_a_right_sum(s, dot))
            continue;
        spared += (!only_requantises || has_many_large_terms(dot)) && would_show(s, dot);
        alike += is_tf32 && would_show_in_its_like(s->dots, dot, GC_F32);
    }
    /* Tensor cores drift even where TF32 does not show, but they would take like sums along. */
    int glaring = is_enough(alike, numeric);
    for (int i = 0; i < s->count && !glaring; i++)
        glaring += is_tf32 ? gc_is_off_the_grid(&s->dots[i]) || is_beyond_tf32x3(s, &s->dots[i])
                           : is_far_out(s, &s->dots[i]);
    bool are_few = (double)s->region->wrong <=
                   (is_tf32 || only_requantises || only_flushes(s)
                        ? elements / 2
                        : fmax(at_the_rate, fmin(gc_margins.always_few_strays, 2 * at_the_rate)));
    return (are_few || is_one_inner_line(s)) && glaring && is_enough(spared, numeric);
}
