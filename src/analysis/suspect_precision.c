/* The right algorithm in coarser arithmetic than is allowed. */
#include "src/analysis/diagnosis.h"

enum { jurors = 8, longest_accumulator_step = 32 };

static bool all_fit(gc_witness *const *witnesses, int count, gc_type type) {
    int fitting = 0;
    for (int i = 0; i < count; i++)
        fitting += gc_same_bits(gc_round(witnesses[i]->d, type), witnesses[i]->d);
    return 10 * fitting >= 9 * count;
}

/* Truncation misrounds toward zero only. A few wrong elements can all lie on that side by chance. */
static bool misrounds_both_ways(const gc_diagnosis *dx) {
    int inward = 0, outward = 0;
    for (int i = 0; i < dx->sample_count; i++) {
        const gc_witness *w = dx->sample[i];
        double right = fabs(gc_round(w->exact, dx->trial->out_type));
        inward += fabs(w->d) < right;
        outward += fabs(w->d) > right;
    }
    return outward >= 2 && 4 * outward >= inward;
}

static void suspect_narrow_store(gc_diagnosis *dx, gc_type type) {
    gc_format format = gc_format_of(type);
    bool is_output = type == dx->trial->out_type;
    if (is_output && dx->count < 2 * jurors && misrounds_both_ways(dx))
        return;
    for (gc_rounding rounding = is_output ? GC_TOWARD_ZERO : GC_NEAREST_EVEN; rounding <= GC_TOWARD_ZERO;
         rounding += 2) {
        gc_prediction p = {0};
        for (int i = 0; i < dx->count; i++) {
            const gc_witness *w = dx->wrong[i];
            /* The sum's own noise can carry it across to the next number. */
            double noise = 2 * (is_output ? w->noise : gc_envelope(w));
            double low = gc_round_as(w->exact - noise, format, rounding),
                   high = gc_round_as(w->exact + noise, format, rounding);
            if (low <= w->d && w->d <= high) {
                p.shift[i] = gc_round_as(w->exact, format, rounding) - w->exact;
                p.slack[i] = low != high ? gc_ulp(w->d, format) : 0;
            }
        }
        if (all_fit(dx->wrong, dx->count, type))
            gc_weigh(dx,
                     (gc_finding){.cause = is_output ? GC_TRUNCATED_OUTPUT : GC_NARROW_OUTPUT,
                                  .type = type,
                                  .rounding = rounding},
                     &p, 1);
    }
}

typedef struct narrow_sum {
    gc_type type;
    int64_t length;
    bool rounds_slices, rounds_total;
} narrow_sum;

/* One rounding that falls the other way sends the rest of the sum on another walk, and the slack covers that.
 */
static void predict_narrow_sum(const gc_diagnosis *dx, int i, narrow_sum how, gc_prediction *p) {
    const double *prefix = dx->prefix[i];
    int64_t terms = dx->trial->terms;
    gc_format format = gc_format_of(how.type);
    double total = 0, variance = 0, drift = 0, scale = gc_scale_for(dx->wrong[i]->size);
    for (int64_t first = 0; first < terms; first += how.length) {
        int64_t end = gc_min(first + how.length, terms);
        double slice = prefix[end] - prefix[first];
        total += how.rounds_slices ? gc_round(slice, how.type) : slice;
        total = how.rounds_total ? gc_round(total, how.type) : total;
        double ulp = gc_ulp(how.rounds_total ? gc_larger(fabs(total), fabs(slice)) : slice, format) * scale;
        variance += ulp * ulp / 6;
        drift = gc_larger(fabs(total - prefix[end]), drift);
    }
    p->shift[i] = dx->trial->alpha * (total - prefix[terms]);
    p->slack[i] = fabs(dx->trial->alpha) * (dx->trial->multiplier * sqrt(variance) / scale + drift);
}

static void consider_narrow_sum(gc_diagnosis *dx, narrow_sum how, double cost) {
    gc_prediction p = {0};
    int asked = (int)gc_min(jurors, dx->count), close = 0;
    for (int n = 0; n < asked && 2 * (n - close) <= asked; n++) {
        int i = n * dx->count / asked;
        predict_narrow_sum(dx, i, how, &p);
        const gc_witness *w = dx->wrong[i];
        double predicted = gc_round(w->exact + p.shift[i], dx->trial->out_type);
        close += isfinite(w->d) ? fabs(w->d - predicted) <= fabs(w->error) / 2 : !isfinite(predicted);
    }
    if (2 * close < asked)
        return;
    for (int i = 0; i < dx->count; i++)
        predict_narrow_sum(dx, i, how, &p);
    gc_finding finding = {.cause = GC_NARROW_REDUCTION, .type = how.type, .count = how.length};
    if (how.length >= dx->trial->terms)
        finding = (gc_finding){.cause = GC_NARROW_OUTPUT, .symptom = GC_ROUNDED_BEFORE_C, .type = how.type};
    else if (how.rounds_total && how.length <= longest_accumulator_step)
        finding.cause = GC_NARROW_ACCUMULATOR;
    gc_weigh(dx, finding, &p, cost);
}

static void suspect_narrow_sums(gc_diagnosis *dx, gc_type type) {
    int64_t lengths[GC_MAX_SLICINGS], terms = dx->trial->terms;
    if (dx->trial->beta != 0 || dx->trial->alpha != 1)
        consider_narrow_sum(dx, (narrow_sum){type, gc_max(terms, 1), true, false}, 3);
    for (int64_t length = 1; length <= longest_accumulator_step && length < terms; length *= 2)
        for (int rounds_slices = 0; rounds_slices < 2; rounds_slices++)
            consider_narrow_sum(dx, (narrow_sum){type, length, rounds_slices, true}, 4);
    for (int i = 0, count = gc_slice_lengths(terms, lengths); i < count && !gc_is_settled(dx); i++)
        for (int way = 1; way <= 3; way++)
            consider_narrow_sum(dx, (narrow_sum){type, lengths[i], way & 1, way & 2}, 6 + log2(i + 1));
}

/* Names a cause from the size of the errors alone, below any hypothesis that predicts them. */
static void offer_by_size(gc_diagnosis *dx, gc_finding finding, const double *allowance, double weight) {
    gc_candidate candidate = {finding, weight, {0}};
    int explained = 0;
    for (int i = 0; i < dx->count; i++)
        explained += candidate.explains[i] =
            fabs(dx->wrong[i]->error) <= allowance[i] + gc_envelope(dx->wrong[i]);
    candidate.weight += dx->count - explained;
    if (10 * explained >= 9 * dx->count)
        gc_offer(dx, &candidate);
}

/* Whether the sums are numbers of the type, once alpha and beta·C are undone. */
static bool sums_fit(gc_witness *const *witnesses, int count, gc_type type) {
    int fitting = 0;
    for (int i = 0; i < count; i++) {
        const gc_witness *w = witnesses[i];
        double alpha = w->trial->alpha, sum = (w->d - gc_addend(w)) / alpha;
        double blur = 2 * gc_ulp(fabs(w->d) + fabs(gc_addend(w)), gc_format_of(w->trial->out_type));
        fitting += fabs(alpha * (gc_round(sum, type) - sum)) <= blur;
    }
    return 10 * fitting >= 9 * count || all_fit(witnesses, count, type);
}

/* Rounding errors differ from element to element, and leave most results their leading bits. */
static bool errors_look_like_rounding(const gc_diagnosis *dx) {
    int irregular = 0, gross = 0;
    for (int i = 0; i < dx->sample_count; i++)
        gross += !(fabs(dx->sample[i]->error) <= fabs(dx->sample[i]->exact) / 8);
    for (int i = 1; i < dx->count; i++) {
        const gc_witness *w = dx->wrong[i], *before = dx->wrong[i - 1];
        irregular += fabs(w->error - before->error) > fabs(w->error) / 8 &&
                     fabs(w->error - before->error / before->exact * w->exact) > fabs(w->error) / 8;
    }
    return irregular >= gc_max(8, dx->count / 3) && 3 * gross < dx->sample_count;
}

/* A narrow sum in an order that we did not try, as with atomics. */
static void suspect_narrow_sum_by_size(gc_diagnosis *dx, gc_cause cause, gc_type type) {
    int64_t length = cause == GC_NARROW_REDUCTION ? gc_max(gc_ceil_div(dx->trial->terms, 32), 64) : 1;
    double seen = 0, modelled = 0, allowance[GC_MAX_WITNESSES] = {0};
    /* In a type that the output has anyway, errors that are not everywhere are too weak a sign. */
    bool everywhere = gc_is_widespread(dx->region);
    gc_witness *const *sample = everywhere ? dx->sample : dx->wrong;
    int count = everywhere ? dx->sample_count : dx->count;
    if (!sums_fit(sample, count, type) || !errors_look_like_rounding(dx) ||
        type == dx->trial->allowed.reduction || !(everywhere || gc_is_narrower(type, dx->trial->out_type)))
        return;
    for (int i = 0; i < count; i++) {
        const gc_witness *w = sample[i];
        gc_trace trace = gc_trace_slices(w, type, length, 0);
        double unit = gc_ulp(fabs(dx->trial->alpha) * w->size + fabs(gc_addend(w)), gc_format_of(type));
        seen += gc_is_numeric(w) ? fabs(w->error) / unit : 0;
        modelled += gc_is_numeric(w) ? fabs(dx->trial->alpha) * trace.drift / unit +
                                           gc_ulp(w->exact, gc_format_of(type)) / 4 / unit
                                     : 0;
    }
    if (seen > 1.5 * modelled || seen < modelled / 16)
        return;
    gc_trial coarser = *dx->trial;
    coarser.allowed.reduction = type;
    coarser.allowed.accumulate = cause == GC_NARROW_ACCUMULATOR ? type : coarser.allowed.accumulate;
#pragma omp parallel for if (gc_worth_replay_threads(dx->trial))
    for (int i = 0; i < dx->count; i++) {
        gc_witness again = *dx->wrong[i];
        again.trial = &coarser;
        gc_first_envelope(&again);
        allowance[i] = 2 * gc_envelope(&again);
    }
    offer_by_size(dx, (gc_finding){.cause = cause, .symptom = GC_BY_SIZE_ONLY, .type = type}, allowance,
                  cause == GC_NARROW_REDUCTION ? 5 : 4);
}

static double flushed(double x, gc_type type) {
    return gc_exponent(x) < gc_format_of(type).min_exponent ? 0 : x;
}

static void suspect_flushing(gc_diagnosis *dx) {
    const gc_trial *trial = dx->trial;
    gc_prediction inputs = {0}, results = {0}, products = {0}, sums = {0};
    double allowance[GC_MAX_WITNESSES] = {0},
           least_normal = gc_pow2(gc_format_of(trial->allowed.accumulate).min_exponent);
    for (int i = 0; i < dx->count; i++) {
        const gc_witness *w = dx->wrong[i];
        double of_inputs = 0, of_products = 0, sum = 0;
        for (int64_t k = 0; k < trial->terms; k++) {
            double term = w->a[k] * w->b[k],
                   kept = flushed(w->a[k], trial->type) * flushed(w->b[k], trial->type);
            of_inputs += kept - term;
            of_products += flushed(kept, trial->allowed.accumulate) - term;
            sum = flushed(sum + kept, trial->allowed.accumulate);
        }
        inputs.shift[i] = trial->alpha * of_inputs;
        results.shift[i] = flushed(w->exact, trial->out_type) - w->exact;
        products.shift[i] = flushed(w->exact + trial->alpha * of_products, trial->out_type) - w->exact;
        sums.shift[i] = flushed(trial->alpha * sum + gc_addend(w), trial->out_type) - w->exact;
        allowance[i] = products.slack[i] = sums.slack[i] =
            fmax(fabs(trial->alpha), 1) * ((double)w->nonzero + 1) * least_normal;
    }
    gc_finding finding = {.cause = GC_FLUSHED_SUBNORMALS, .symptom = GC_FLUSHED_RESULTS};
    gc_weigh(dx, (gc_finding){.cause = GC_FLUSHED_SUBNORMALS, .symptom = GC_FLUSHED_INPUTS}, &inputs, 1);
    gc_weigh(dx, finding, &results, 1.2);
    gc_weigh(dx, finding, &products, 1.4);
    gc_weigh(dx, finding, &sums, 1.6);
    bool subnormals_survive = false;
    for (int i = 0; i < dx->sample_count; i++)
        subnormals_survive |= flushed(dx->sample[i]->d, trial->out_type) != dx->sample[i]->d;
    /* An f16 accumulator's least normal number is so large that it would excuse almost any error. */
    if (gc_is_widespread(dx->region) && !subnormals_survive && trial->allowed.accumulate != GC_F16)
        offer_by_size(dx, finding, allowance, 6);
}

/* Errors that are small against the norms, in elements that are small against the norms. */
static void suspect_normwise(gc_diagnosis *dx) {
    double allowance[GC_MAX_WITNESSES] = {0}, fullest = 0;
    for (int i = 0; i < dx->count; i++) {
        /* Errors that come from other lines' norms cannot be told from a bug unless they are everywhere. */
        allowance[i] =
            gc_is_widespread(dx->region) ? gc_normwise_noise(dx->wrong[i]) : gc_own_norms_noise(dx->wrong[i]);
        fullest = fmax(fullest, fabs(dx->wrong[i]->error) / allowance[i]);
    }
    if (dx->region->wrong >= 8 && fullest > 0x1p-16)
        offer_by_size(dx, (gc_finding){.cause = GC_NORMWISE_ONLY}, allowance, 3);
}

void gc_suspect_precision(gc_diagnosis *dx) {
    const gc_trial *trial = dx->trial;
    suspect_flushing(dx);
    for (gc_type type = GC_F32; type <= GC_BF16; type++)
        if (type == trial->out_type ? gc_is_narrower(type, trial->allowed.accumulate)
                                    : gc_is_narrower(type, trial->out_type))
            suspect_narrow_store(dx, type);
    for (int c_first = 0; c_first <= (trial->beta != 0 && trial->alpha != 0); c_first++)
        if (!gc_is_settled(dx) || gc_causes[dx->best.finding.cause].verdict == GC_BUG)
            gc_suspect_cut_inputs(dx, c_first);
    for (gc_type type = GC_F32; type <= GC_BF16 && trial->alpha != 0; type++) {
        if (!gc_is_narrower(type, trial->allowed.accumulate))
            continue;
        suspect_narrow_sums(dx, type);
        if (!dx->best.finding.cause) {
            suspect_narrow_sum_by_size(dx, GC_NARROW_REDUCTION, type);
            suspect_narrow_sum_by_size(dx, GC_NARROW_ACCUMULATOR, type);
        }
    }
    if (trial->allowed.math == GC_MATH_IEEE && trial->allowed.reduction == trial->type &&
        gc_type_size(trial->type) > 2)
        suspect_normwise(dx);
}
