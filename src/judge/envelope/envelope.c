#include "src/judge/envelope/envelope.h"
#include "src/arithmetic/two_chains.h"
#include "src/judge/envelope/activated.h"
#include "src/judge/envelope/complex_noise.h"
#include "src/judge/envelope/strides.h"
#include "src/judge/envelope/three_passes.h"
#include "src/judge/envelope/unreplayed.h"

/* A replay errs by an ulp at most for each term and for a few more roundings, and gc_margins.drift multiplies
 * that. The few are fitted. */
static const double spare_roundings = 8;

enum { steep_strides = 4 };

/* An element's own partial sums may stay unusually small. This is how much larger they could be in an order
 * that we did not try. A random order makes them a line to their sum S plus a Brownian bridge, so for n terms
 * of norm N,
 *
 *     Σ s² ≤ n·(S²/3 + bridge_tail·(N² − S²/n)). */
static double bad_luck(const gc_dot *dot, gc_trace trace) {
    if (trace.path == 0 || dot->norm == 0)
        return 1;
    double count = (double)dot->nonzero, sum = dot->sum / dot->norm;
    double expected =
        dot->norm * sqrt(count * (sum * sum / 3 + gc_margins.bridge_tail * fmax(1 - sum * sum / count, 0)));
    return fmin(fmax(expected / trace.path, 1), gc_margins.most_luck);
}

/* The noise and the peak of the sum, before alpha. */
typedef struct tally {
    double noise, peak;
} tally;

static void include(tally *t, double noise, double peak) {
    t->noise = isnan(noise) ? INFINITY : fmax(t->noise, noise);
    t->peak = fmax(t->peak, peak);
}

static gc_trace replay(const gc_dot *dot, const gc_model *model) {
    return gc_trace_dot(dot, model, gc_start_of(model, &dot->given->what, gc_addend(dot)));
}

static void include_model(tally *t, const gc_dot *dot, gc_model model, double luck) {
    gc_trace trace = replay(dot, &model);
    double alpha = fabs(gc_early_alpha(&model, &dot->given->what)), factor = alpha != 0 ? alpha : 1;
    double noise =
        model.unit ? gc_truncation_noise(dot, model.unit, trace, luck) : gc_nearest_noise(dot, trace, luck);
    include(t, noise / factor, trace.peak / factor);
}

static gc_trace replay_chain(const gc_dot *dot, gc_model model) {
    model.accumulate = dot->given->what.allowed.accumulate;
    return replay(dot, &model);
}

static void include_chain(tally *t, const gc_dot *dot, gc_model model) {
    model.accumulate = dot->given->what.allowed.accumulate;
    include_model(t, dot, model, 1);
}

static void include_every_unit(tally *t, const gc_dot *dot, gc_model model, double luck) {
    GC_FOR_EACH_UNIT (unit, gc_width_of_units(dot->given)) {
        model.unit = unit;
        include_model(t, dot, model, luck);
    }
}

/* Whether a start from beta·C/alpha is free of a rounding of its own. */
static bool divides_exactly(const gc_dot *dot) {
    return gc_size_of_addends(dot) == 0 || dot->given->what.alpha == 0 ||
           gc_is_power_of_two(dot->given->what.alpha);
}

/* Terms that cancel within a replayed slice may fall into two slices of another length. */
static double highest_prefix(const gc_dot *dot) {
    double sum = 0, peak = 0;
    for (int64_t k = 0; k < dot->given->what.shape.k; k++)
        peak = gc_larger(fabs(sum += dot->a[k] * dot->b[k]), peak);
    return peak;
}

/* |alpha|·(the most noise of any slicing) + lucky_ulps·ulp(|alpha|·peak + |beta·c|), in the reduction's type.
 * The numbers of slices grow by half each time. It is zero where every slice and total is exact, and never
 * more than the worst case, which on equal terms is less than the margin for a drift. */
static double narrow_reduction_noise(const gc_dot *dot, double luck) {
    const gc_assumptions *given = dot->given;
    tally t = {0};
    if (!gc_reduces_narrowly(given))
        return 0;
    for (int slices = given->known_slice ? 0 : 1; slices <= GC_MOST_NARROW_SLICES;
         slices += slices < 4 ? 1 : slices / 2 + 1) {
        int64_t length = slices ? gc_max(gc_ceil_div(given->what.shape.k, slices),
                                         gc_shortest_slice(given->habits, given->what.shape.k))
                                : given->known_slice;
        for (int with_c = 0; with_c <= gc_has_addend(given); with_c++) {
            gc_model model = gc_exact_slices(given->what.allowed.reduction, length);
            model.from_c = with_c;
            include_model(&t, dot, model, fmin(luck, gc_margins.most_luck_of_slices));
            /* Slices that are added into D take alpha first, and then have other last digits. */
            model.scaling = GC_SCALES_SLICES;
            if (!gc_is_power_of_two(given->what.alpha))
                include_model(&t, dot, model, fmin(luck, gc_margins.most_luck_of_slices));
        }
    }
    bool is_one_slice = given->what.shape.k <= 8;
    if (!is_one_slice)
        include(&t, 0, highest_prefix(dot));
    double top = fabs(given->what.alpha) * t.peak + gc_size_of_addends(dot);
    gc_format format = gc_format_of(given->what.allowed.reduction);
    double at_risk = gc_noise_of_climbing_higher(dot, format);
    if (top < ldexp(dot->granule, format.precision - 2) && at_risk == 0 && divides_exactly(dot))
        return 0;
    double ulp = gc_ulp(top, format),
           noise = fmax(fabs(given->what.alpha) * t.noise, at_risk) + gc_margins.lucky_ulps * ulp;
    double worst = gc_margins.one_slice_ulps * fmax(ulp, fabs(given->what.alpha) * gc_ulp(t.peak, format));
    if (is_one_slice && !given->known_slice)
        return fmin(noise, worst);
    /* Scales move the sum of codes to other binades. */
    return given->quantisation ? noise : fmin(noise, gc_worst_of_slices(dot, format));
}

/* A sum that holds beta·C or the bias lies between that plus the negative terms, and that plus the positive
 * ones. A sum that does not may be higher, since it needs none of their last bits. */
static bool is_exact_beside_its_addend(const gc_dot *dot, gc_format format) {
    const gc_assumptions *given = dot->given;
    if (!gc_is_power_of_two(given->what.alpha) || gc_has_two_addends(dot) || given->quantisation ||
        given->of_complex)
        return false;
    double middle = gc_addend(dot) + given->what.alpha * dot->sum / 2;
    return gc_addend(dot) != 0 && dot->size < ldexp(dot->step, format.precision) &&
           fabs(middle) + fabs(given->what.alpha) * dot->size / 2 < ldexp(dot->granule, format.precision);
}

/* The roundings that do not grow with K: a lucky sum's, alpha's and beta's own, and the epilogue's:
 *
 *     lucky_ulps·|alpha|·ulp(peak) + scaling_ulps·(ulp(alpha·sum) + ulp(beta·c)) + |alpha|·ulp(0).
 *
 * There are none where every partial sum is a small enough multiple of the granule. */
static double fixed_noise(const gc_dot *dot) {
    const gc_assumptions *given = dot->given;
    gc_format format = gc_format_of(given->what.allowed.accumulate);
    double alpha = fabs(given->what.alpha), c = gc_size_of_addends(dot),
           reach = alpha * fmin(dot->size, fmax(gc_margins.slice_peaks * dot->peak,
                                                fabs(dot->sum) + gc_margins.bridge_height * dot->norm)) +
                   c;
    bool is_exact = ((divides_exactly(dot) && reach < ldexp(dot->granule, format.precision)) ||
                     is_exact_beside_its_addend(dot, format)) &&
                    !gc_operands_lack_digits(&given->text);
    if (reach == 0 ? dot->nonzero == 0 || alpha == 0 : is_exact && dot->granule >= gc_ulp(0, format))
        return 0;
    double noise = gc_margins.lucky_ulps * alpha * gc_ulp(fmax(dot->peak, dot->largest), format);
    if (given->what.alpha != 1 || gc_has_addend(given))
        noise += gc_margins.scaling_ulps * (gc_ulp(alpha * fabs(dot->sum), format) + gc_ulp(c, format)) +
                 alpha * gc_ulp(0, format);
    /* A second addend takes one more addition. */
    if (gc_has_two_addends(dot))
        noise += gc_ulp(alpha * fabs(dot->sum) + c, format) / 2;
    return noise;
}

/* Where beta·C, or else the largest term, enters exactly, terms that are far below its last bit can do no
 * more than get lost. */
static double noise_of_losing_all(const gc_dot *dot) {
    const gc_assumptions *given = dot->given;
    gc_type type = gc_sum_type(given);
    double c = gc_addend(dot), alpha = fabs(given->what.alpha);
    if (gc_has_two_addends(dot))
        return INFINITY;
    bool enters_exactly =
        gc_is_power_of_two(alpha) && (dot->bias != 0 || gc_is_power_of_two(given->what.beta)) &&
        gc_round(c, type) == c && gc_round(gc_addend_first(dot), type) == gc_addend_first(dot);
    double underflow = 2 * ((double)dot->nonzero + 1) * fmax(alpha, 1) * gc_ulp(0, gc_format_of(type));
    if (c == 0 && gc_is_power_of_two(alpha) && given->what.types.a != GC_F64 &&
        gc_round(dot->largest, type) == dot->largest)
        return gc_margins.losing_all * alpha *
                   (dot->size - dot->largest + (double)dot->nonzero * 0x1p-52 * dot->size) +
               underflow;
    return enters_exactly ? gc_margins.losing_all * alpha * dot->size + underflow : INFINITY;
}

/* A value's own rounding to the output type, given the noise that it has before. */
static double noise_of_storing(const gc_dot *dot, double value, double noise) {
    gc_format format = gc_unbounded(dot->given->what.types.d);
    return fmin(gc_ulp(fmin(fabs(value) + noise, 0x1p1023), format) / 2,
                fabs(gc_round_as(value, format, GC_NEAREST_EVEN) - value) + noise);
}

/* The product and beta·C may be stored before they are added, and so may the first sum of two parts. A wider
 * bias may be cast to the output type first, as autocast does. */
static double adding_in_output_noise(const gc_dot *dot, double noise) {
    double product = dot->given->what.alpha * dot->sum, added = noise_of_storing(dot, product, noise);
    if (dot->bias != 0)
        added += noise_of_storing(dot, dot->bias, 0);
    if (dot->given->what.beta != 1)
        added += noise_of_storing(dot, gc_beta_c(dot), 0);
    if (gc_has_two_addends(dot))
        added += fmax(fmax(noise_of_storing(dot, product + gc_beta_c(dot), noise + added),
                           noise_of_storing(dot, product + dot->bias, noise + added)),
                      noise_of_storing(dot, gc_addend(dot), added));
    return added;
}

static bool has_finite_envelope(const gc_dot *dot) {
    return dot->finite_operands || (dot->given->what.alpha == 0 && isfinite(dot->exact));
}

static void work_out_envelope(gc_dot *dot, bool thorough) {
    gc_first_envelope(dot);
    if (thorough && has_finite_envelope(dot))
        gc_thorough_envelope(dot);
}

/* noise = min(fixed + |alpha|·replayed + narrow reduction, losing all) + operands + adding in the output */
static void widen(gc_dot *dot, tally t, double luck) {
    const gc_assumptions *given = dot->given;
    dot->peak = fmax(dot->peak, t.peak);
    double noise = fixed_noise(dot);
    if (given->what.alpha != 0)
        noise += fabs(given->what.alpha) * t.noise + narrow_reduction_noise(dot, luck);
    noise = fmin(noise, noise_of_losing_all(dot)) + dot->operand_noise;
    noise += given->narrow_bias ? fabs(gc_round_off_bias(dot, given->narrow_bias)) : 0;
    noise += gc_may_add_in_output(given) ? adding_in_output_noise(dot, noise) : 0;
    noise = given->of_complex ? gc_complex_noise(dot, noise, work_out_envelope) : noise;
    dot->noise = isnan(noise) ? INFINITY : fmax(dot->noise, noise);
}

void gc_first_envelope(gc_dot *dot) {
    const gc_assumptions *given = dot->given;
    dot->noise = dot->peak = 0;
    dot->thorough = dot->every_model_of_codes = false;
    if (!has_finite_envelope(dot))
        return;
    dot->operand_noise = gc_operand_noise(dot);
    tally t = {0};
    gc_two_traces chains =
        gc_trace_two_chains(given->what.allowed.accumulate, &given->what, dot->a, dot->b, dot->largest);
    double luck = bad_luck(dot, chains.forward);
    include(&t, gc_nearest_noise(dot, chains.forward, luck), chains.forward.peak);
    include(&t, gc_nearest_noise(dot, chains.reversed, bad_luck(dot, chains.reversed)), chains.reversed.peak);
    if (gc_has_addend(given))
        include_chain(&t, dot, (gc_model){.from_c = true});
    if (gc_may_use_tensor_cores(given))
        include_model(&t, dot, (gc_model){.unit = gc_usual_unit(gc_width_of_units(given))}, luck);
    widen(dot, t, luck);
}

static void include_other_chains(tally *t, const gc_dot *dot) {
    const gc_case *what = &dot->given->what;
    include_chain(t, dot, (gc_model){.unfused = true});
    include_chain(t, dot, (gc_model){.order.reversed = true, .from_c = true});
    int strides[] = {[steep_strides] = 2, 3, 4, 5, 8, 32, 256};
    gc_steepest_strides(dot, strides, steep_strides);
    for (int i = 0; i < GC_COUNT(strides); i++)
        include_chain(t, dot, (gc_model){.order.stride = strides[i], .unfused = i % 2});
    if (gc_has_addend(dot->given))
        include_chain(t, dot, (gc_model){.order.stride = strides[0], .from_c = true});
    for (int64_t length = 2; length <= 128; length *= 2) {
        gc_model blocked = gc_exact_slices(what->allowed.accumulate, length);
        blocked.from_c = true;
        include_model(t, dot, blocked, 1);
    }
    for (int with_c = 0; what->alpha != 1 && what->alpha != 0 && with_c <= gc_has_addend(dot->given);
         with_c++) {
        include_chain(t, dot, (gc_model){.scaling = GC_SCALES_A, .from_c = with_c});
        include_chain(t, dot, (gc_model){.scaling = GC_SCALES_B, .from_c = with_c, .unfused = true});
        include_chain(t, dot, (gc_model){.scaling = GC_SCALES_B, .from_c = with_c, .order.reversed = true});
    }
}

static void include_other_units(tally *t, const gc_dot *dot, double luck) {
    const gc_case *what = &dot->given->what;
    include_every_unit(t, dot, (gc_model){0}, luck);
    include_every_unit(t, dot, (gc_model){.order.reversed = true}, 1);
    if (gc_has_addend(dot->given))
        include_every_unit(t, dot, (gc_model){.from_c = true}, 1);
    /* On constants, the drift depends on the last bits that the units really get. */
    for (gc_rounding how = GC_NEAREST_AWAY; what->allowed.math == GC_MATH_TF32 && how <= GC_TOWARD_ZERO;
         how++)
        include_every_unit(t, dot, (gc_model){.tf32 = true, .input_rounding = how, .from_c = true}, 1);
    /* An early alpha takes the sums nearer to underflow, and does not shrink what they lose there. */
    if (what->types.a == GC_F32 && fabs(what->alpha) < 1 && what->alpha != 0)
        include_every_unit(t, dot, (gc_model){.scaling = GC_SCALES_A}, 1);
}

/* The sum may start from either addend alone. */
static void include_each_addend_first(tally *t, const gc_dot *dot) {
    for (int keeps_bias = 0; keeps_bias <= 1; keeps_bias++) {
        gc_dot one = *dot;
        *(keeps_bias ? &one.c : &one.bias) = 0;
        include_chain(t, &one, (gc_model){.from_c = true});
        if (gc_may_use_tensor_cores(dot->given))
            include_every_unit(t, &one, (gc_model){.from_c = true}, 1);
    }
}

void gc_try_every_model_of_codes(gc_dot *dot) {
    if (!dot->given->quantisation || dot->every_model_of_codes || !has_finite_envelope(dot))
        return;
    double before = dot->operand_noise;
    dot->every_model_of_codes = true;
    dot->operand_noise = gc_operand_noise(dot);
    dot->noise += fmax(dot->operand_noise - before, 0);
}

void gc_thorough_envelope(gc_dot *dot) {
    dot->thorough = true;
    gc_try_every_model_of_codes(dot);
    tally t = {0};
    include_other_chains(&t, dot);
    include(&t, gc_noise_of_short_terms(dot), 0);
    if (gc_has_two_addends(dot))
        include_each_addend_first(&t, dot);
    double luck = bad_luck(dot, replay_chain(dot, (gc_model){0}));
    if (gc_may_use_tensor_cores(dot->given))
        include_other_units(&t, dot, luck);
    include(&t, gc_noise_of_three_passes(dot, luck), 0);
    widen(dot, t, luck);
}

/* Matrix units align a subnormal factor as the least normal number, so they may cut by far more than an ulp
 * of the terms. */
static double height_of_addends(const gc_dot *dot) {
    const gc_case *what = &dot->given->what;
    double height = dot->size;
    for (int64_t k = 0; gc_may_use_tensor_cores(dot->given) && k < what->shape.k; k += GC_DEEPEST_STEP)
        height = gc_top_of_products(height, dot->a + k, dot->b + k,
                                    (int)gc_min(GC_DEEPEST_STEP, what->shape.k - k),
                                    gc_least_normal(what->types.a), gc_least_normal(what->types.b));
    return height;
}

/* No order of any allowed arithmetic errs by more, so replaying them all would be wasted on such an error. */
static double beyond_any_order(const gc_dot *dot) {
    const gc_assumptions *given = dot->given;
    gc_format format = gc_format_of(gc_sum_type(given));
    double alpha = fabs(given->what.alpha),
           step = fmax(alpha * gc_ulp(height_of_addends(dot), format),
                       gc_ulp(alpha * dot->size + gc_size_of_addends(dot), format));
    bool operand_may_underflow = given->what.alpha != 1 && alpha * dot->largest < 1;
    /* The separate sums of a complex product may be larger than the dot's, and a drift √K times a walk. */
    double so_far = dot->noise * (given->of_complex ? 2 * sqrt((double)given->what.shape.k) : 1);
    return operand_may_underflow
               ? INFINITY
               : so_far + gc_margins.drift * ((double)dot->nonzero + spare_roundings) * step;
}

static bool noise_covers(gc_dot *dot, double excess) {
    if (excess > dot->noise)
        gc_try_every_model_of_codes(dot);
    if (!dot->thorough && has_finite_envelope(dot) && excess > dot->noise && excess <= beyond_any_order(dot))
        gc_thorough_envelope(dot);
    return excess <= dot->noise;
}

static double output_rounding(const gc_dot *dot) {
    double size = fabs(dot->exact) + dot->noise, stored = fabs(dot->d);
    /* A result just below a power of two was rounded to the finer spacing that it has there. */
    if (stored < size &&
        stored >= fabs(dot->exact) - dot->noise - gc_ulp(size, gc_output_format(dot->given)) &&
        !dot->given->activation)
        size = stored;
    return dot->given->activation ? dot->preimage.reach + gc_rounding_before_activation(dot->given, size)
                                  : gc_rounding_of_output(dot->given, size);
}

double gc_envelope(const gc_dot *dot) {
    return dot->noise + output_rounding(dot);
}

/* The terms of one sign add up to more than half their norm, and many orders come near that. */
static bool sums_may_reach(const gc_dot *dot, double limit) {
    double c = fmax(gc_size_of_addends(dot), fabs(gc_addend_first(dot)));
    return !(gc_margins.slice_peaks * fmax(fabs(dot->given->what.alpha), 1) * fmax(dot->peak, dot->norm) + c <
             limit);
}

/* Whether the partial sums of some allowed order, or an operand, leave the range of their type. */
static bool may_overflow(gc_dot *dot) {
    const gc_assumptions *given = dot->given;
    double limit = fmin(gc_largest(gc_format_of(given->what.allowed.accumulate)),
                        gc_largest(gc_format_of(given->what.allowed.reduction)));
    double alpha = fabs(given->what.alpha), c = fmax(gc_size_of_addends(dot), fabs(gc_addend_first(dot))),
           largest_entry = 0;
    for (int64_t k = 0; k < given->what.shape.k; k++)
        largest_entry = fmax(largest_entry, fmax(fabs(dot->a[k]), fabs(dot->b[k])));
    if (alpha * largest_entry > gc_largest(gc_format_of(gc_compute_type(given->what.types.a))) ||
        (given->narrow_inputs && isinf(gc_round(largest_entry, given->narrow_inputs))))
        return true;
    if (gc_may_add_in_output(given) &&
        alpha * fabs(dot->sum) + dot->noise > gc_largest(gc_format_of(given->what.types.d)))
        return true;
    if (fmax(alpha, 1) * dot->size + c + dot->noise < limit)
        return false;
    if (!dot->thorough && !sums_may_reach(dot, limit))
        gc_thorough_envelope(dot);
    return sums_may_reach(dot, limit);
}

bool gc_is_legitimate(gc_dot *dot) {
    if (dot->preimage.is_empty)
        return false;
    if (dot->given->of_complex && !isfinite(dot->d) && gc_complex_may_overflow(dot))
        return true;
    /* Inf − Inf, in a compensated sum say, makes NaN of an Inf. An infinite scale makes Inf of a sum, and NaN
     * of its terms. */
    if (!dot->finite_operands && !isfinite(dot->exact))
        return isnan(dot->d) || dot->d == dot->exact || gc_is_integer(dot->given->what.types.d) ||
               (dot->given->quantisation && isinf(dot->d));
    /* With alpha = 0, BLAS libraries differ on reading A and B. */
    if (!dot->finite_operands && !isfinite(dot->d))
        return true;
    const gc_type_info *stored = gc_info_of(dot->given->what.types.d);
    double largest = fmin(stored->largest, gc_largest(gc_output_format(dot->given)));
    bool same_sign = (dot->d > 0) == (dot->exact > 0);
    if (!isfinite(dot->d))
        return may_overflow(dot) || ((stored->has_inf ? isinf(dot->d) && same_sign : isnan(dot->d)) &&
                                     noise_covers(dot, largest - fabs(dot->exact)));
    if (!isfinite(dot->exact))
        return same_sign && noise_covers(dot, largest - fabs(dot->d));
    if (dot->given->truncates && same_sign && fabs(dot->d) == largest && fabs(dot->exact) > largest)
        return true;
    /* The second try takes the output's rounding from the wider envelope that the first has worked out. */
    return noise_covers(dot, fabs(dot->error) - output_rounding(dot)) || fabs(dot->error) <= gc_envelope(dot);
}
