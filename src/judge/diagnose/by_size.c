#include "src/judge/diagnose/by_size.h"
#include "src/judge/diagnose/common_bias.h"
#include "src/judge/diagnose/leaning_lines.h"
#include "src/judge/diagnose/normwise.h"
#include "src/judge/diagnose/offset_sums.h"
#include "src/judge/envelope/activated.h"
#include "src/judge/envelope/fetch.h"
#include "src/judge/envelope/offset_codes.h"
#include "src/judge/envelope/output.h"
#include "src/judge/hypotheses/evidence.h"
#include <stdlib.h>

static bool excuses_nearly_all(const gc_symptoms *s, const gc_finding *f) {
    gc_assumptions coarser = *s->given;
    gc_allow_finding(&coarser, f);
    int excused = 0;
#pragma omp parallel for reduction(+ : excused) if (gc_worth_replay_threads(s->given))
    for (int i = 0; i < s->count; i++) {
        gc_dot again = gc_dot_under(&s->dots[i], &coarser);
        excused += gc_is_legitimate(&again);
    }
    return gc_is_nearly_all(excused, s->count);
}

static bool lean_too_far_for(const gc_symptoms *s, const gc_finding *f) {
    gc_assumptions coarser = *s->given;
    gc_allow_finding(&coarser, f);
    return gc_has_common_bias(s, &coarser);
}

static bool values_fit(const gc_symptoms *s, gc_type type) {
    int fitting = 0;
    for (int i = 0; i < s->count; i++)
        fitting += gc_sum_fits(&s->dots[i], type);
    return gc_is_nearly_all(fitting, s->count);
}

/* On short operands, such as small integers, right results fit a narrow type too. Copies of a value add
 * nothing. */
static bool fit_is_telling(const gc_symptoms *s, gc_type type) {
    /* A smooth activation leaves nothing of the last bits that went into it. */
    if (gc_is_smooth(s->given->activation))
        return false;
    int telling = 0;
    double bits = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++) {
        double ulp = fabs(dot->given->what.alpha) *
                     gc_ulp((dot->d - gc_addend(dot)) / dot->given->what.alpha, gc_format_of(type));
        double blur = gc_margins.telling_ulp * fmax(gc_ulp(fabs(dot->d) + fabs(gc_addend(dot)),
                                                           gc_format_of(dot->given->what.types.d)),
                                                    fabs(dot->given->what.alpha) * dot->step);
        telling += dot->d != 0 && ulp > blur;
        bool is_new = true;
        for (const gc_dot *earlier = s->dots; earlier < dot; earlier++)
            is_new &= earlier->d != dot->d;
        bits += is_new && dot->d != 0 && ulp > blur ? log2(ulp / blur) : 0;
    }
    return 2 * telling >= s->count && bits >= gc_margins.telling_bits;
}

/* The deviation of a narrow running total, with slices from `shortest` terms up:
 *
 *   sum   = max(√(roundings/12)·ulp(max(|Σt|, ‖t‖)/2), the walk and half the drift of each replay)
 *   error = √(alpha²·(sum² + (u·‖t‖)²) + (ulp of the output/3)²) + the deviation of the allowed arithmetic
 *
 * A rounding has a deviation of ulp/√12. The term u·‖t‖ is there if the inputs may be converted too. */
static double modelled_error(const gc_dot *dot, gc_type type, int64_t shortest) {
    /* Whatever the order of k does, another may round partial sums of the usual height: half the sum, or the
     * norm. */
    double roundings = (double)gc_min(gc_min(dot->nonzero, gc_ceil_div(dot->given->what.shape.k, shortest)),
                                      GC_MOST_NARROW_SLICES);
    double size = sqrt(roundings / 12) * gc_ulp(fmax(fabs(dot->sum), dot->norm) / 2, gc_format_of(type)),
           alpha = fabs(dot->given->what.alpha);
    for (int64_t length = shortest; length <= 4 * shortest; length += gc_max(shortest / 2, 1)) {
        gc_trace trace = gc_trace_slices(dot, type, length, gc_addend(dot) / dot->given->what.alpha);
        size = fmax(size, fmax(trace.walk, trace.drift / 2));
    }
    size = gc_is_narrower(type, dot->given->what.types.a) ? hypot(size, gc_unit_roundoff(type) * dot->norm)
                                                          : size;
    return hypot(alpha * size, gc_ulp(dot->exact, gc_format_of(dot->given->what.types.d)) / 3) +
           dot->noise / dot->given->multiplier;
}

static bool has_size_of(const gc_symptoms *s, gc_type type, int64_t shortest) {
    bool is_everywhere = !gc_is_block(s->region) || !gc_is_in_one_place(s->region);
    double squares = 0, largest = 0;
    int count = 0;
#pragma omp parallel for reduction(+ : squares, count) reduction(max : largest) if (gc_worth_replay_threads(s->given))
    for (int i = 0; i < s->count + (is_everywhere ? s->sample_count : 0); i++) {
        const gc_dot *dot = i < s->count ? &s->dots[i] : &s->sample[i - s->count];
        double z = gc_is_numeric(dot) ? gc_ratio(fabs(dot->error), modelled_error(dot, type, shortest)) : 0;
        bool counts = dot->nonzero && gc_is_numeric(dot) && is_everywhere == (i >= s->count);
        largest = fmax(largest, z);
        squares += counts ? z * z : 0;
        count += counts;
    }
    return largest <= gc_margins.most_of_one && squares <= gc_margins.most_rms * gc_margins.most_rms * count;
}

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

/* Rounding to the output's own type along the way misrounds a good part of all results. Slices that are small
 * against their total misround only a few, and those just barely. */
static bool is_misrounded_all_over(const gc_symptoms *s) {
    int misrounded = 0, count = 0;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++) {
        misrounded += gc_is_numeric(dot) && gc_stored(dot) != gc_round(gc_activated(dot->given, dot->exact),
                                                                       dot->given->what.types.d);
        count += gc_is_numeric(dot) && dot->nonzero > 1;
    }
    bool is_confined = gc_makes_a_pattern(s->region->wrong) && gc_is_solid(s->region) &&
                       !gc_is_widespread(s->region) && gc_is_in_one_place(s->region);
    return (misrounded >=
                fmax(floor(gc_margins.small_part * count), fmin(count, gc_margins.fewest_misrounded)) ||
            (gc_errors_are_slight(s) && s->count + misrounded >= gc_margins.fewest_misrounded)) &&
           !is_confined;
}

static bool is_nearly_all_of_both_signs(const int counts[2], int all) {
    return gc_is_nearly_all(counts[0] + counts[1], all) && gc_makes_a_pattern(gc_min(counts[0], counts[1]));
}

/* Where the sums have both signs, rounding to nearest favours neither zero nor one sign. */
static bool errors_have_a_direction(const gc_symptoms *s) {
    int inward[2] = {0}, up[2] = {0}, down[2] = {0};
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++) {
        inward[dot->exact < 0] += fabs(dot->d) < fabs(dot->exact) && (dot->d < 0) == (dot->exact < 0);
        (dot->error > 0 ? up : down)[dot->sum < 0]++;
    }
    return is_nearly_all_of_both_signs(inward, s->count) || is_nearly_all_of_both_signs(up, s->count) ||
           is_nearly_all_of_both_signs(down, s->count);
}

/* Equal sums in one order give equal errors. */
static bool alike_sums_err_differently(const gc_symptoms *s) {
    double errors[GC_MAX_DOTS];
    for (int i = 0; i < s->count; i++)
        errors[i] = s->dots[i].error;
    double usual = gc_median(errors, s->count);
    int agreeing = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++)
        agreeing += fabs(dot->error - usual) <= gc_margins.agreeing_envelopes * gc_envelope(dot);
    return gc_sums_are_alike(s) && 2 * agreeing < s->count;
}

/* A narrow sum that takes most wrong elements far out would not spare elements that are as exposed to it. */
static bool spares_exposed_elements(const gc_symptoms *s, gc_type type, int64_t slice) {
    enum { most_asked = 16 };
    double excess[most_asked], exposure[most_asked];
    int asked = (int)gc_min(s->count, most_asked), spared = 0;
    for (int i = 0; i < asked; i++) {
        const gc_dot *dot = &s->dots[i * s->count / asked];
        excess[i] = gc_ratio(fabs(dot->error), gc_envelope(dot));
        exposure[i] = gc_ratio(modelled_error(dot, type, slice), gc_envelope(dot));
    }
    if (gc_median(excess, asked) <= gc_margins.far_out)
        return false;
    double usual = gc_median(exposure, asked);
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        spared += gc_is_numeric(dot) && dot->nonzero && fabs(dot->error) <= gc_envelope(dot) &&
                  modelled_error(dot, type, slice) / gc_margins.like_exposure >= usual * gc_envelope(dot);
    return spared > gc_margins.good_part * s->sample_count;
}

static bool is_off_the_grid(double x, double term, gc_type type, double blur) {
    return fabs(remainder(x, gc_ulp(term, gc_format_of(type)) / 2)) > blur;
}

/* A narrow sum that cancels to far less than one term has lost its last bits on the way. It may hold alpha,
 * and C too. */
static bool cancelled_sums_keep_their_bits(const gc_symptoms *s, gc_type type) {
    int keeping = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++) {
        double alpha = fabs(dot->given->what.alpha), term = dot->norm / sqrt((double)dot->nonzero + 1);
        double product = dot->d - gc_addend(dot),
               blur = gc_ulp(dot->d, gc_format_of(dot->given->what.types.d));
        keeping += fabs(product) < alpha * term * gc_margins.share_of_a_term &&
                   is_off_the_grid(product / alpha, term, type, blur / alpha) &&
                   is_off_the_grid(product, alpha * term, type, blur) &&
                   is_off_the_grid(dot->d, alpha * term, type, blur);
    }
    return gc_makes_a_pattern(keeping) && keeping >= floor(gc_margins.good_part * s->count);
}

/* Equal sums in one order give equal results, so a narrow sum would not leave most of them exact. */
static bool spares_equal_sums(const gc_symptoms *s) {
    int spared = 0;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        spared += dot->sum == s->dots->sum && dot->exact == s->dots->exact && dot->error == 0;
    return gc_sums_are_alike(s) && gc_is_most(spared, s->sample_count);
}

/* Where sums cancel, a narrow sum errs by many units of their last place, and so does almost any bug. Then
 * only the zeros that end its results speak for it: random bits end in one on average. */
static bool size_proves_nothing(const gc_symptoms *s, gc_type type) {
    double left[GC_MAX_DOTS], ulps[GC_MAX_DOTS], zeros = 0;
    int count = 0;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++) {
        if (!gc_is_numeric(dot) || !dot->nonzero)
            continue;
        left[count++] = gc_ratio(fabs(dot->sum), dot->norm);
        zeros += dot->d == 0 ? gc_precision(type)
                             : gc_low_bit(gc_split(dot->d)) - log2(gc_ulp(dot->d, gc_format_of(type)));
    }
    for (int i = 0; i < s->count; i++)
        ulps[i] = fabs(s->dots[i].error) / gc_ulp(s->dots[i].exact, gc_format_of(type));
    /* A narrow reduction that is allowed already explains the zeros. */
    bool zeros_tell = zeros >= gc_margins.telling_zeros * count && !gc_is_smooth(s->given->activation) &&
                      gc_is_narrower(type, s->given->what.allowed.reduction);
    return count && gc_median(left, count) < gc_margins.left_by_cancelling &&
           gc_median(ulps, s->count) > gc_margins.ulps_of_any_bug && !zeros_tell;
}

static gc_finding guess_narrow_sum(const gc_symptoms *s, gc_type type) {
    const gc_assumptions *given = s->given;
    bool is_telling = fit_is_telling(s, type);
    if (!values_fit(s, type) || errors_have_a_direction(s) || spares_equal_sums(s) ||
        alike_sums_err_differently(s) || cancelled_sums_keep_their_bits(s, type) ||
        !(is_telling || (type == given->what.types.d && is_misrounded_all_over(s))))
        return (gc_finding){0};
    gc_finding f = {GC_NARROW_REDUCTION, GC_BY_SIZE_ONLY, .type = type};
    if (gc_is_far_fetched(s, &f))
        return (gc_finding){0};
    int64_t slice = gc_max(gc_ceil_div(given->what.shape.k, GC_MOST_NARROW_SLICES),
                           gc_shortest_slice((gc_habits){0}, given->what.shape.k));
    if ((!is_telling || !gc_makes_a_pattern(s->region->wrong)) && spares_exposed_elements(s, type, slice))
        return (gc_finding){0};
    if (!is_telling &&
        ((given->quantisation && gc_lines_lean(s, type)) ||
         lean_too_far_for(s, &(gc_finding){GC_NARROW_ACCUMULATOR, GC_BY_SIZE_ONLY, .type = type})))
        return (gc_finding){0};
    /* Integers are summed in f32 by kernels that dequantise them, in any order. */
    bool dequantises = type == GC_F32 && gc_has_integer_codes(given->quantisation);
    if (!dequantises && gc_is_narrower(type, given->what.allowed.reduction) && has_size_of(s, type, slice) &&
        excuses_nearly_all(s, &f))
        return f;
    /* A rounding after every term is so coarse that it would excuse many bugs, so the values must prove it.
     * Tensor cores round to f16 after each block. */
    f.cause = GC_NARROW_ACCUMULATOR;
    /* No matrix unit accumulates in bf16, and one value that many elements share could be anything. */
    if (type == GC_BF16 && !is_telling && gc_sums_are_alike(s) && s->given->what.beta == 0)
        return (gc_finding){0};
    int64_t step = gc_ceil_div(given->what.shape.k, GC_MOST_NARROW_SLICES);
    bool fits = has_size_of(s, type,
                            is_telling || dequantises ? 1
                            : type == GC_F16          ? gc_min(step, gc_usual_unit(16)->depth / 2)
                                                      : step);
    return fits && excuses_nearly_all(s, &f) ? f : (gc_finding){0};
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

/* Tensor cores cut their sums toward zero. */
static bool errors_point(direction way, const gc_symptoms *s) {
    int following = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++)
        following += (fabs(dot->d) < fabs(dot->exact) ? INWARD : OUTWARD) == way;
    return gc_is_nearly_all(following, s->count) && gc_makes_a_pattern(s->count);
}

/* What is done to the operands, or cut from their products, is the same for equal sums. */
static bool equal_sums_err_both_ways(const gc_symptoms *s) {
    int counts[2] = {0};
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++)
        counts[dot->error > 0] += gc_have_the_same_terms(dot, s->dots);
    return gc_makes_a_pattern(gc_min(counts[0], counts[1]));
}

gc_finding gc_guess_offset_sums(const gc_symptoms *s) {
    gc_finding f = {GC_NARROW_ACCUMULATOR, GC_OFFSET_CODES,
                    .factor = gc_offset_beside(s->given->what.types.a),
                    .operands = gc_operand_for_an_offset(s->given->quantisation), .type = GC_F32};
    return gc_scatter_like_offset_sums(s) && excuses_nearly_all(s, &f) ? f : (gc_finding){0};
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
    /* Four deviations of a fair coin. */
    return abs(counts[1] - counts[0]) > 4 * sqrt(counts[0] + counts[1]);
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
                                                is_misrounded_all_over(s) && !positive_results_lean(s);
    return has_its_pattern && excuses_nearly_all(s, &f) ? f : (gc_finding){0};
}

static gc_finding guess_truncation(const gc_symptoms *s) {
    const gc_assumptions *given = s->given;
    gc_finding f = {GC_TRUNCATED_OUTPUT, GC_PLAIN, .type = given->what.types.d, .rounding = GC_TOWARD_ZERO};
    return gc_is_narrower(given->what.types.d, given->what.allowed.accumulate) && !given->truncates &&
                   misrounds_inward_only(s) && excuses_nearly_all(s, &f) && !lean_too_far_for(s, &f)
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
    if (has_size_of_flushing(s) && excuses_nearly_all(s, &f))
        return f;
    if ((f = guess_truncation(s)).cause)
        return f;
    /* Rounding twice on the way to a code moves too few results for the gate, and each just past a tie. */
    GC_FOR_EACH_TYPE (type, GC_AS_OUTPUT) {
        f = (gc_finding){GC_NARROW_OUTPUT, GC_BY_SIZE_ONLY, .type = type};
        if (gc_stores_codes(given) && gc_is_narrow(type) && !gc_is_narrower(type, given->what.types.d) &&
            !given->narrow_output && excuses_nearly_all(s, &f))
            return f;
    }
    if ((f = guess_narrow_activation(s, given->what.types.d)).cause)
        return f;
    if ((f = gc_guess_offset_sums(s)).cause)
        return f;
    GC_FOR_EACH_TYPE (type, GC_AS_ACCUMULATOR)
        if (gc_is_narrower(type, given->what.allowed.accumulate) && (f = guess_narrow_sum(s, type)).cause)
            return fit_is_telling(s, type) || !size_proves_nothing(s, type)
                       ? f
                       : (gc_finding){GC_UNEXPLAINED, GC_SIZE_PROVES_NOTHING, .type = type};
    if ((f = guess_narrow_activation(s, GC_F32)).cause)
        return f;
    if (gc_is_smooth(given->activation) && positive_results_lean(s))
        return (gc_finding){0};
    if (given->what.allowed.math != GC_MATH_IEEE || given->what.allowed.reduction != given->what.types.a ||
        gc_is_narrow(given->what.types.a) || gc_has_only_codes(given->quantisation))
        return (gc_finding){0};
    f = (gc_finding){GC_TF32, .symptom = GC_BY_SIZE_ONLY};
    if (given->what.types.a == GC_F32 && are_a_tail(s) && !errors_point(OUTWARD, s) &&
        !equal_sums_err_both_ways(s) && excuses_nearly_all(s, &f))
        return f;
    f = (gc_finding){GC_TF32, GC_IN_TWO_PARTS, .rounding = GC_TOWARD_ZERO};
    if (given->what.types.a == GC_F32 && errors_point(INWARD, s) && !gc_is_block(s->region) &&
        excuses_nearly_all(s, &f))
        return f;
    return gc_is_accurate_normwise(s) ? (gc_finding){GC_NORMWISE_ONLY, .symptom = GC_BY_SIZE_ONLY}
                                      : (gc_finding){0};
}
