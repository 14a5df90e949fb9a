#include "src/judge/diagnose/by_size.h"
#include "src/judge/diagnose/narrow_sum_size.h"
#include "src/judge/diagnose/normwise.h"
#include "src/judge/diagnose/offset_sums.h"
#include "src/judge/diagnose/once_allowed.h"
#include "src/judge/envelope/activated.h"
#include "src/judge/envelope/fetch.h"
#include "src/judge/envelope/offset_codes.h"
#include "src/judge/envelope/output.h"

/* Whether the wrong elements are the tail of errors that are all near their envelopes. */
static bool are_a_tail(const gc_symptoms *s) {
    int near = 0;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        near += gc_is_numeric(dot) && gc_margins.near_the_envelope * fabs(dot->error) > gc_envelope(dot);
    return gc_is_most(near, s->sample_count) && gc_makes_a_pattern(s->sample_count) &&
           gc_errors_are_slight(s);
}

/* Whether no cut of the result gives it. Behind an activation, the sum's noise passes through that. */
static bool is_no_cut(const gc_dot *dot) {
    const gc_assumptions *given = dot->given;
    if (!given->activation)
        return fabs(dot->d) > fabs(dot->exact) + dot->noise ||
               (dot->noise == 0 && dot->error != 0 &&
                gc_round(dot->exact, given->what.types.d) == dot->exact);
    double value = gc_activated(given, dot->exact), stored = fabs(dot->stored);
    double own =
        gc_error_after_activation(given, dot->exact, dot->stored) - gc_rounding_of_output(given, stored);
    double most = fabs(value) + gc_reach_of_activation(given, dot->exact, dot->noise, value >= 0) + own,
           least = fabs(value) - gc_reach_of_activation(given, dot->exact, dot->noise, value < 0) - own;
    return stored > most || stored + gc_ulp(stored, gc_output_format(given)) < least;
}

/* Truncation never rounds outward, and leaves an exact result as it is. */
static bool misrounds_inward_only(const gc_symptoms *s) {
    int inward = 0;
    for (int i = 0; i < s->count + s->sample_count; i++) {
        const gc_dot *dot = i < s->count ? &s->dots[i] : &s->sample[i - s->count];
        if (gc_is_numeric(dot) && is_no_cut(dot))
            return false;
        inward += gc_is_numeric(dot) && i < s->count;
    }
    return inward >= gc_margins.fewest_misrounded;
}

/* Slices of K that are flushed lose no more than their tiny terms, and matter only to results near underflow.
 */
static bool has_size_of_flushing(const gc_symptoms *s) {
    const gc_assumptions *given = s->given;
    double least = gc_pow2(gc_format_of(gc_compute_type(given->what.types.a)).min_exponent),
           alpha = fabs(given->what.alpha);
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        if (gc_flushed(dot->d, given->what.types.d) != dot->d)
            return false;
    int by_tiny_terms = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++) {
        if (fabs(dot->error) > gc_envelope(dot) + 2 * ((double)dot->nonzero + 1) * least * fmax(alpha, 1))
            return false;
        by_tiny_terms += dot->largest < gc_margins.tiny_term * least &&
                         fabs(dot->error) >
                             alpha * dot->norm / sqrt((double)dot->nonzero + 1) * gc_margins.share_of_a_term;
    }
    return gc_is_widespread(s->region) && !given->habits.flushes && gc_is_most(by_tiny_terms, s->count);
}

typedef enum direction { INWARD, OUTWARD } direction;

static direction direction_of(const gc_dot *dot) {
    return fabs(dot->d) < fabs(dot->exact) ? INWARD : OUTWARD;
}

/* Tensor cores cut their sums toward zero. */
static bool errors_point(direction way, const gc_symptoms *s) {
    int following = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++)
        following += direction_of(dot) == way;
    return gc_is_nearly_all(following, s->count) && gc_makes_a_pattern(s->count);
}

/* By four deviations of a fair coin. */
static bool outnumber(int some, int others) {
    return some - others > 4 * sqrt(some + others);
}

/* A drift or a factor may take too few elements out to show in those alone. */
static bool sample_leans(direction way, const gc_symptoms *s) {
    int counts[2] = {0};
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        if (gc_is_numeric(dot) && dot->error != 0 &&
            !gc_has_a_copy(dot, s->sample, dot, gc_have_the_same_result))
            counts[direction_of(dot) == way]++;
    return outnumber(counts[true], counts[false]);
}

static bool drift_inward(const gc_symptoms *s) {
    return gc_makes_a_pattern(s->count) ? errors_point(INWARD, s) && !gc_is_block(s->region)
                                        : direction_of(s->dots) == INWARD && sample_leans(INWARD, s);
}

bool gc_equal_sums_err_both_ways(const gc_symptoms *s) {
    int counts[2] = {0};
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++)
        counts[dot->error > 0] += gc_have_the_same_terms(dot, s->dots);
    return gc_makes_a_pattern(gc_min(counts[0], counts[1]));
}

gc_finding gc_guess_offset_sums(const gc_symptoms *s) {
    gc_finding f = {GC_NARROW_ACCUMULATOR, GC_OFFSET_CODES,
                    .factor = gc_offset_beside(s->given->what.types.a),
                    .operands = gc_operand_for_an_offset(s->given->quantisation), .type = GC_F32};
    return gc_scatter_like_offset_sums(s) && gc_excuses_nearly_all(s, &f) ? f : (gc_finding){0};
}

/* The two GELUs differ by less than a narrow sum would, so size cannot speak against a mix-up of them. */
static bool other_gelu_fits(const gc_symptoms *s) {
    gc_assumptions other = *s->given;
    if (other.activation != GC_GELU && other.activation != GC_GELU_TANH)
        return false;
    other.activation = other.activation == GC_GELU ? GC_GELU_TANH : GC_GELU;
    for (int i = 0; i < s->count; i++) {
        gc_dot again = gc_dot_under(&s->dots[i], &other);
        if (!gc_is_legitimate(&again))
            return false;
    }
    return true;
}

/* The steps of an activation round a positive value up as often as down. A wrong factor does not. */
static bool positive_results_lean(const gc_symptoms *s) {
    int counts[2] = {0};
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        if (gc_is_numeric(dot) && dot->exact > 0 && dot->error != 0)
            counts[dot->error > 0]++;
    return outnumber(counts[0], counts[1]) || outnumber(counts[1], counts[0]);
}

/* In a 16-bit output's own type, or in f32 for an f64 result. */
static gc_finding guess_narrow_activation(const gc_symptoms *s, gc_type type) {
    const gc_assumptions *given = s->given;
    gc_finding f = {GC_NARROW_OUTPUT, GC_NARROW_ACTIVATION, .type = type};
    if (!gc_is_smooth(given->activation) || given->narrow_activation)
        return (gc_finding){0};
    /* An f32 constant has too few digits for f64. It errs one way, and only where the gate is neither 0
     * nor 1. */
    bool has_its_pattern = type == GC_F32 ? given->what.types.d == GC_F64
                                          : gc_is_narrow(type) && !gc_stores_codes(given) &&
                                                gc_is_misrounded_all_over(s) && !positive_results_lean(s);
    return has_its_pattern && gc_excuses_nearly_all(s, &f) ? f : (gc_finding){0};
}

static gc_finding guess_truncation(const gc_symptoms *s) {
    const gc_assumptions *given = s->given;
    gc_finding f = {GC_TRUNCATED_OUTPUT, GC_PLAIN, .type = given->what.types.d, .rounding = GC_TOWARD_ZERO};
    return gc_is_narrower(given->what.types.d, given->what.allowed.accumulate) && !given->truncates &&
                   misrounds_inward_only(s) && gc_excuses_nearly_all(s, &f) && !gc_lean_too_far_for(s, &f)
               ? f
               : (gc_finding){0};
}

gc_finding gc_guess_truncated_activation(const gc_symptoms *s) {
    int positive = 0;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        positive += gc_is_numeric(dot) && dot->exact > 0;
    return gc_is_smooth(s->given->activation) && gc_makes_a_pattern(positive) ? guess_truncation(s)
                                                                              : (gc_finding){0};
}

gc_finding gc_guess_by_size(const gc_symptoms *s) {
    const gc_assumptions *given = s->given;
    if (other_gelu_fits(s))
        return (gc_finding){0};
    /* With no product, only the activation is left to be coarse. */
    if (given->what.alpha == 0 || !given->what.shape.k)
        return guess_narrow_activation(s, given->what.types.d == GC_F64 ? GC_F32 : given->what.types.d);
    gc_finding f = {GC_FLUSHED_SUBNORMALS, .symptom = GC_BY_SIZE_ONLY};
    if (has_size_of_flushing(s) && gc_excuses_nearly_all(s, &f))
        return f;
    if ((f = guess_truncation(s)).cause)
        return f;
    /* Rounding twice on the way to a code moves too few results for the gate, and each just past a tie. */
    GC_FOR_EACH_TYPE (type, GC_AS_OUTPUT) {
        f = (gc_finding){GC_NARROW_OUTPUT, GC_BY_SIZE_ONLY, .type = type};
        if (gc_stores_codes(given) && gc_is_narrow(type) && !gc_is_narrower(type, given->what.types.d) &&
            !given->narrow_output && gc_excuses_nearly_all(s, &f))
            return f;
    }
    if ((f = guess_narrow_activation(s, given->what.types.d)).cause)
        return f;
    if ((f = gc_guess_offset_sums(s)).cause)
        return f;
    GC_FOR_EACH_TYPE (type, GC_AS_ACCUMULATOR)
        if (gc_is_narrower(type, given->what.allowed.accumulate) && (f = gc_guess_narrow_sum(s, type)).cause)
            return f;
    if ((f = guess_narrow_activation(s, GC_F32)).cause)
        return f;
    if (gc_is_smooth(given->activation) && positive_results_lean(s))
        return (gc_finding){0};
    if (given->what.allowed.math != GC_MATH_IEEE || given->what.allowed.reduction != given->what.types.a ||
        gc_is_narrow(given->what.types.a) || gc_has_only_codes(given->quantisation))
        return (gc_finding){0};
    f = (gc_finding){GC_TF32, .symptom = GC_BY_SIZE_ONLY};
    if (given->what.types.a == GC_F32 && are_a_tail(s) && !errors_point(OUTWARD, s) &&
        !sample_leans(OUTWARD, s) && !gc_equal_sums_err_both_ways(s) && gc_excuses_nearly_all(s, &f))
        return f;
    f = (gc_finding){GC_TF32, GC_IN_TWO_PARTS, .rounding = GC_TOWARD_ZERO};
    if (given->what.types.a == GC_F32 && drift_inward(s) && gc_excuses_nearly_all(s, &f))
        return f;
    return gc_is_accurate_normwise(s) ? (gc_finding){GC_NORMWISE_ONLY, .symptom = GC_BY_SIZE_ONLY}
                                      : (gc_finding){0};
}
