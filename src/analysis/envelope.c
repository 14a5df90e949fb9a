#include "src/analysis/envelope.h"

/* The three margins below, and GC_DRIFT_MARGIN, are fitted. tests/test_envelope.c pins each. */

/* Truncation always errs the same way, so it needs less room than other errors that line up. */
static const double truncation_margin = 2;

/* Older tensor cores drift several times as far as Hopper's, so more room would hide real faults. */
static const double coarse_core_margin = 1.25;

/* Sums of a few terms can be lucky in every replay. */
static const double lucky_ulps = 2;

enum { steep_strides = 4 };

/* An element's own partial sums may stay unusually small. This is how much larger they could be in an order
 * that we did not try: a random order makes them a Brownian bridge, and 1.3 covers its tail. */
static double bad_luck(const gc_witness *w, gc_trace trace) {
    if (trace.path == 0 || w->norm == 0)
        return 1;
    double count = (double)w->nonzero, sum = w->sum / w->norm;
    double expected = w->norm * sqrt(count * (sum * sum / 3 + 1.3 * fmax(1 - sum * sum / count, 0)));
    return fmin(fmax(expected / trace.path, 1), 4);
}

static double nearest_noise(const gc_witness *w, gc_trace trace, double luck) {
    return fmax(w->trial->multiplier * trace.walk * luck, GC_DRIFT_MARGIN * trace.drift);
}

static double truncation_noise(const gc_witness *w, const gc_tensor_core *core, gc_trace trace, double luck) {
    /* Part of the walk is the steady bias, which the drift counts already. */
    /* Where the terms change sign, what they lost on the way up comes back on the way down. */
    double bias = fmax(truncation_margin * fabs(trace.error),
                       (core == gc_tensor_cores ? truncation_margin : coarse_core_margin) * trace.drift);
    return luck * (bias + w->trial->multiplier / 2 * trace.walk);
}

/* The noise and the peak of the sum, before alpha. */
typedef struct tally {
    double noise, peak;
} tally;

static void include(tally *t, double noise, double peak) {
    t->noise = isnan(noise) ? INFINITY : fmax(t->noise, noise);
    t->peak = fmax(t->peak, peak);
}

static void include_chain(tally *t, const gc_witness *w, gc_order order) {
    gc_trace trace = gc_trace_chain(w, w->trial->allowed.accumulate, order);
    double factor = order.a_scale + order.b_scale != 0 ? fabs(order.a_scale + order.b_scale) : 1;
    include(t, nearest_noise(w, trace, 1) / factor, trace.peak / factor);
}

static void include_tensor_cores(tally *t, const gc_witness *w, int cores, gc_order order, double luck) {
    bool tf32 = gc_type_size(w->trial->type) > 2;
    for (const gc_tensor_core *core = gc_tensor_cores; core < gc_tensor_cores + cores; core++)
        if (!tf32 || core->tf32_block) {
            gc_trace trace = gc_trace_tensor(w, core, tf32, order);
            include(t, truncation_noise(w, core, trace, luck), trace.peak);
        }
}

/* beta·C on the scale of the sum, for orders that begin with it. */
static double addend_first(const gc_witness *w) {
    return w->trial->alpha != 0 ? gc_addend(w) / w->trial->alpha : 0;
}

/* Sums of short numbers are exact while they are low, and may stay low in every replay. In another order
 * about a quarter of the slices may arrive above that, each with an error of deviation ulp/√12. */
static double noise_of_climbing_higher(const gc_witness *w, gc_format format) {
    const gc_trial *trial = w->trial;
    double alpha = fabs(trial->alpha), height = fabs(w->sum) + 2 * w->norm, ulp = 0;
    double slices = fmin((double)gc_min(trial->terms / gc_shortest_slice(trial->habits), w->nonzero),
                         GC_MOST_NARROW_SLICES);
    double after_alpha = gc_ulp(alpha * height + fabs(gc_addend(w)), format), before = gc_ulp(height, format);
    if (after_alpha > w->granule && after_alpha <= 4 * w->granule)
        ulp = after_alpha;
    if (before > w->step && before <= 4 * w->step)
        ulp = fmax(ulp, alpha * before);
    return trial->multiplier * sqrt(slices / 4 / 12) * ulp;
}

static bool is_power_of_two(double x) {
    return x != 0 && gc_low_bit(gc_split(x)) + 1 == gc_top_bit(gc_split(x));
}

/* Whether a start from beta·C/alpha is free of a rounding of its own. */
static bool divides_exactly(const gc_witness *w) {
    return gc_addend(w) == 0 || w->trial->alpha == 0 || is_power_of_two(w->trial->alpha);
}

/* Terms that cancel within a replayed slice may fall into two slices of another length. */
static double highest_prefix(const gc_witness *w) {
    double sum = 0, peak = 0;
    for (int64_t k = 0; k < w->trial->terms; k++)
        peak = gc_larger(fabs(sum += w->a[k] * w->b[k]), peak);
    return peak;
}

static double narrow_reduction_noise(const gc_witness *w, double luck) {
    const gc_trial *trial = w->trial;
    tally t = {0};
    if (!gc_reduces_narrowly(trial))
        return 0;
    for (int slices = trial->known_slice ? 0 : 1; slices <= GC_MOST_NARROW_SLICES;
         slices += slices < 4 ? 1 : slices / 2 + 1) {
        int64_t length = slices ? gc_max(gc_ceil_div(trial->terms, slices), gc_shortest_slice(trial->habits))
                                : trial->known_slice;
        for (int with_c = 0; with_c <= (trial->beta != 0); with_c++) {
            gc_trace trace =
                gc_trace_slices(w, trial->allowed.reduction, length, with_c ? addend_first(w) : 0);
            include(&t, nearest_noise(w, trace, fmin(luck, 2)), trace.peak);
            if (is_power_of_two(trial->alpha))
                continue;
            /* Slices that are added into D take alpha first, and then have other last digits. */
            trace = gc_trace_scaled_slices(w, trial->allowed.reduction, length, with_c ? gc_addend(w) : 0,
                                           trial->alpha);
            include(&t, nearest_noise(w, trace, fmin(luck, 2)) / fabs(trial->alpha),
                    trace.peak / fabs(trial->alpha));
        }
    }
    if (trial->terms > gc_shortest_slice(trial->habits) / 2)
        include(&t, 0, highest_prefix(w));
    double top = fabs(trial->alpha) * t.peak + fabs(gc_addend(w));
    gc_format format = gc_format_of(trial->allowed.reduction);
    double at_risk = noise_of_climbing_higher(w, format);
    if (top < ldexp(w->granule, format.precision - 2) && at_risk == 0 && divides_exactly(w))
        return 0;
    double ulp = gc_ulp(top, format), noise = fmax(fabs(trial->alpha) * t.noise, at_risk) + lucky_ulps * ulp;
    /* A single slice is rounded twice at most, and beta·C once. */
    double worst = 1.5 * fmax(ulp, fabs(trial->alpha) * gc_ulp(t.peak, format));
    return trial->terms <= gc_shortest_slice(trial->habits) / 2 && !trial->known_slice ? fmin(noise, worst)
                                                                                       : noise;
}

/* The roundings that do not grow with K: a lucky sum's, alpha's and beta's own, and the epilogue's. There are
 * none where every partial sum is a small enough multiple of the granule. */
static double fixed_noise(const gc_witness *w) {
    const gc_trial *trial = w->trial;
    gc_format format = gc_format_of(trial->allowed.accumulate);
    double alpha = fabs(trial->alpha), c = fabs(gc_addend(w)),
           reach = alpha * fmin(w->size, fmax(2 * w->peak, fabs(w->sum) + GC_BRIDGE_HEIGHT * w->norm)) + c;
    if (reach == 0 ? w->nonzero == 0 || alpha == 0
                   : divides_exactly(w) && reach < ldexp(w->granule, format.precision) &&
                         w->granule >= gc_ulp(0, format))
        return 0;
    double noise = lucky_ulps * alpha * gc_ulp(fmax(w->peak, w->largest), format);
    if (trial->alpha != 1 || trial->beta != 0)
        noise += 2 * (gc_ulp(alpha * fabs(w->sum), format) + gc_ulp(c, format)) + alpha * gc_ulp(0, format);
    return noise;
}

/* Where beta·C, or else the largest term, enters exactly, terms that are far below its last bit can do no
 * more than get lost. */
static double noise_of_losing_all(const gc_witness *w) {
    const gc_trial *trial = w->trial;
    gc_type type = gc_sum_type(trial);
    double c = gc_addend(w), alpha = fabs(trial->alpha);
    bool enters_exactly = is_power_of_two(alpha) && is_power_of_two(trial->beta) && gc_round(c, type) == c &&
                          gc_round(addend_first(w), type) == addend_first(w);
    double underflow = 2 * ((double)w->nonzero + 1) * fmax(alpha, 1) * gc_ulp(0, gc_format_of(type));
    if (c == 0 && is_power_of_two(alpha) && trial->type != GC_F64 && gc_round(w->largest, type) == w->largest)
        return 8 * alpha * (w->size - w->largest + (double)w->nonzero * 0x1p-52 * w->size) + underflow;
    return enters_exactly ? 8 * alpha * w->size + underflow : INFINITY;
}

/* The product's own rounding to the output type, given the noise that it has before. */
static double adding_in_output_noise(const gc_witness *w, double noise) {
    gc_format format = gc_unbounded(w->trial->out_type);
    double product = w->trial->alpha * w->sum;
    return fmin(gc_ulp(fmin(fabs(product) + noise, 0x1p1023), format) / 2,
                fabs(gc_round_as(product, format, GC_NEAREST_EVEN) - product) + noise);
}

static bool has_finite_envelope(const gc_witness *w) {
    return w->finite_operands || (w->trial->alpha == 0 && isfinite(w->exact));
}

static void settle(gc_witness *w, tally t, double luck) {
    const gc_trial *trial = w->trial;
    w->peak = fmax(w->peak, t.peak);
    double noise = fixed_noise(w);
    if (trial->alpha != 0)
        noise += fabs(trial->alpha) * t.noise + narrow_reduction_noise(w, luck);
    noise = fmin(noise, noise_of_losing_all(w)) + w->operand_noise;
    noise += gc_may_add_in_output(trial) ? adding_in_output_noise(w, noise) : 0;
    w->noise = isnan(noise) ? INFINITY : fmax(w->noise, noise);
}

void gc_first_envelope(gc_witness *w) {
    const gc_trial *trial = w->trial;
    w->noise = w->peak = 0;
    w->thorough = false;
    if (!has_finite_envelope(w))
        return;
    w->operand_noise = gc_operand_noise(w);
    tally t = {0};
    gc_trace forward = gc_trace_chain(w, trial->allowed.accumulate, (gc_order){0});
    double luck = bad_luck(w, forward);
    include(&t, nearest_noise(w, forward, luck), forward.peak);
    gc_trace reversed =
        gc_trace_chain(w, trial->allowed.accumulate, (gc_order){.reversed = true, .unfused = true});
    include(&t, nearest_noise(w, reversed, bad_luck(w, reversed)), reversed.peak);
    if (trial->beta != 0)
        include_chain(&t, w, (gc_order){.start = addend_first(w)});
    if (gc_may_use_tensor_cores(trial))
        include_tensor_cores(&t, w, 1, (gc_order){0}, luck);
    settle(w, t, luck);
}

void gc_thorough_envelope(gc_witness *w) {
    const gc_trial *trial = w->trial;
    w->thorough = true;
    tally t = {0};
    include_chain(&t, w, (gc_order){.unfused = true});
    include_chain(&t, w, (gc_order){.reversed = true, .start = addend_first(w)});
    int64_t strides[] = {[steep_strides] = 2, 3, 4, 5, 8, 32, 256};
    gc_steepest_strides(w, strides, steep_strides);
    for (int i = 0; i < GC_COUNT(strides); i++)
        include_chain(&t, w, (gc_order){.stride = strides[i], .unfused = i % 2});
    if (trial->beta != 0)
        include_chain(&t, w, (gc_order){.stride = strides[0], .start = addend_first(w)});
    for (int64_t length = 2; length <= 128; length *= 2) {
        gc_trace trace = gc_trace_slices(w, trial->allowed.accumulate, length, addend_first(w));
        include(&t, nearest_noise(w, trace, 1), trace.peak);
    }
    for (int with_c = 0; trial->alpha != 1 && trial->alpha != 0 && with_c <= (trial->beta != 0); with_c++) {
        double alpha = gc_round(trial->alpha, gc_compute_type(trial->type)),
               start = with_c ? gc_addend(w) : 0;
        include_chain(&t, w, (gc_order){.a_scale = alpha, .start = start});
        include_chain(&t, w, (gc_order){.b_scale = alpha, .start = start, .unfused = true});
        include_chain(&t, w, (gc_order){.b_scale = alpha, .start = start, .reversed = true});
    }
    double luck = bad_luck(w, gc_trace_chain(w, trial->allowed.accumulate, (gc_order){0}));
    if (gc_may_use_tensor_cores(trial)) {
        include_tensor_cores(&t, w, GC_TENSOR_CORE_COUNT, (gc_order){0}, luck);
        include_tensor_cores(&t, w, GC_TENSOR_CORE_COUNT, (gc_order){.reversed = true}, 1);
        if (trial->beta != 0)
            include_tensor_cores(&t, w, GC_TENSOR_CORE_COUNT, (gc_order){.start = addend_first(w)}, 1);
    }
    /* On constants, the drift depends on the last bits that the cores really get. */
    for (gc_rounding how = GC_NEAREST_AWAY;
         trial->allowed.math == GC_MATH_TF32 && gc_may_use_tensor_cores(trial) && how <= GC_TOWARD_ZERO;
         how++)
        include_tensor_cores(&t, w, GC_TENSOR_CORE_COUNT,
                             (gc_order){.start = addend_first(w), .cuts_to_tf32 = true, .rounding = how}, 1);
    settle(w, t, luck);
}

/* No order of any allowed arithmetic errs by more, so replaying them all would be wasted on such an error. */
static double beyond_any_order(const gc_witness *w) {
    const gc_trial *trial = w->trial;
    gc_format format = gc_format_of(gc_sum_type(trial));
    double alpha = fabs(trial->alpha),
           step = fmax(alpha * gc_ulp(w->size, format), gc_ulp(alpha * w->size + fabs(gc_addend(w)), format));
    bool operand_may_underflow = trial->alpha != 1 && alpha * w->largest < 1;
    return operand_may_underflow ? INFINITY : w->noise + 4 * ((double)w->nonzero + 8) * step;
}

static bool noise_covers(gc_witness *w, double excess) {
    if (!w->thorough && has_finite_envelope(w) && excess > w->noise && excess <= beyond_any_order(w))
        gc_thorough_envelope(w);
    return excess <= w->noise;
}

static double output_rounding(const gc_witness *w) {
    const gc_trial *trial = w->trial;
    double reach = fmin(fabs(w->exact) + w->noise, 0x1p1023),
           last = gc_ulp(reach, gc_format_of(trial->out_type));
    double ulp = fmax(gc_ulp(reach, gc_output_format(trial)), last);
    return (trial->truncates ? ulp : ulp / 2) + (trial->narrow_output ? last / 2 : 0);
}

double gc_envelope(const gc_witness *w) {
    return w->noise + output_rounding(w);
}

/* Twice the peak, for a slice that runs from the lowest partial sum to the highest. The terms of one sign add
 * up to more than half their norm, and many orders come near that. */
static bool sums_may_reach(const gc_witness *w, double limit) {
    double c = fmax(fabs(gc_addend(w)), fabs(addend_first(w)));
    return !(2 * fmax(fabs(w->trial->alpha), 1) * fmax(w->peak, w->norm) + c < limit);
}

/* Whether the partial sums of some allowed order, or an operand, leave the range of their type. */
static bool may_overflow(gc_witness *w) {
    const gc_trial *trial = w->trial;
    double limit = fmin(gc_largest(gc_format_of(trial->allowed.accumulate)),
                        gc_largest(gc_format_of(trial->allowed.reduction)));
    double alpha = fabs(trial->alpha), c = fmax(fabs(gc_addend(w)), fabs(addend_first(w))), largest_entry = 0;
    for (int64_t k = 0; k < trial->terms; k++)
        largest_entry = fmax(largest_entry, fmax(fabs(w->a[k]), fabs(w->b[k])));
    if (alpha * largest_entry > gc_largest(gc_format_of(gc_compute_type(trial->type))) ||
        (trial->narrow_inputs && isinf(gc_round(largest_entry, trial->narrow_inputs))))
        return true;
    if (gc_may_add_in_output(trial) &&
        alpha * fabs(w->sum) + w->noise > gc_largest(gc_format_of(trial->out_type)))
        return true;
    if (fmax(alpha, 1) * w->size + c + w->noise < limit)
        return false;
    if (!w->thorough && !sums_may_reach(w, limit))
        gc_thorough_envelope(w);
    return sums_may_reach(w, limit);
}

bool gc_is_legitimate(gc_witness *w) {
    /* Inf − Inf, in a compensated sum say, makes NaN of an Inf. */
    if (!w->finite_operands && !isfinite(w->exact))
        return isnan(w->d) || w->d == w->exact;
    /* With alpha = 0, BLAS libraries differ on reading A and B. */
    if (!w->finite_operands && !isfinite(w->d))
        return true;
    double largest =
        fmin(gc_largest(gc_format_of(w->trial->out_type)), gc_largest(gc_output_format(w->trial)));
    bool same_sign = (w->d > 0) == (w->exact > 0);
    if (!isfinite(w->d))
        return may_overflow(w) || (isinf(w->d) && same_sign && noise_covers(w, largest - fabs(w->exact)));
    if (!isfinite(w->exact))
        return same_sign && noise_covers(w, largest - fabs(w->d));
    if (w->trial->truncates && same_sign && fabs(w->d) == largest && fabs(w->exact) > largest)
        return true;
    /* The second try takes the output's rounding from the wider envelope that the first has worked out. */
    return noise_covers(w, fabs(w->error) - output_rounding(w)) || fabs(w->error) <= gc_envelope(w);
}
