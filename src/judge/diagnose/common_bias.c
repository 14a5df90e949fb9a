#include "src/judge/diagnose/common_bias.h"
#include "src/arithmetic/slices.h"
#include "src/arithmetic/sum.h"
#include "src/judge/envelope/fetch.h"

/* Errors may lean upward, or away from zero. */
enum { directions = 2, longest_step = 32 };

/* The ways to run a sum are all combinations of these. */
enum { REVERSED = 1, FROM_C = 2, ALPHA_FIRST = 4, ways = 8 };

/* K may also be split in 2, 4, 8 or 16 parts, each with a narrow accumulator of its own. */
enum { most_splits = 4 };

typedef struct moments {
    double sum[directions], squares;
} moments;

/* Errors are measured in units of the last place of the narrow sum. */
typedef struct scaled_sample {
    const gc_dot *dots[GC_MAX_DOTS];
    double units[GC_MAX_DOTS];
    int count;
    gc_type type;
    int splits; /* that are tried */
} scaled_sample;

static void add_error(moments *m, const scaled_sample *sample, int i, double error) {
    double z = error / sample->units[i];
    bool is_negative = (sample->dots[i]->sum < 0) != (sample->dots[i]->given->what.alpha < 0);
    m->sum[0] += z / sample->count;
    m->sum[1] += (is_negative ? -z : z) / sample->count;
    m->squares += z * z / sample->count;
}

static double scatter_of(const moments *m, int direction) {
    return sqrt(fmax(m->squares - m->sum[direction] * m->sum[direction], 0));
}

static scaled_sample scale_sample(const gc_symptoms *s, gc_type type) {
    scaled_sample sample = {.type = type};
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++) {
        double height = fabs(dot->given->what.alpha) * fmax(fabs(dot->sum), dot->norm) + fabs(gc_addend(dot));
        if (!gc_is_numeric(dot) || !dot->nonzero || !(height < gc_largest(gc_format_of(type))))
            continue;
        sample.units[sample.count] = gc_ulp(height, gc_format_of(type));
        sample.dots[sample.count++] = dot;
    }
    return sample;
}

/* What `allowing` lets an element err by, were its sum wide. */
static double mean_envelope_of_wide_sums(const scaled_sample *sample, const gc_assumptions *allowing) {
    gc_assumptions wide = *allowing;
    gc_arithmetic strict = gc_strict_assumptions(allowing).what.allowed;
    wide.what.allowed.accumulate = strict.accumulate;
    wide.what.allowed.reduction = strict.reduction;
    double mean = 0;
    for (int i = 0; i < sample->count; i++) {
        gc_dot dot = gc_dot_under(sample->dots[i], &wide);
        mean += gc_envelope(&dot) / sample->units[i] / sample->count;
    }
    return mean;
}

/* A narrow accumulator is a narrow total of very short slices. Tensor cores have one in f16, so its bias is
 * no sign of a bug even where it is not allowed. */
static int list_lengths(const gc_assumptions *allowing, int64_t *lengths) {
    bool in_slices_only = gc_reduces_narrowly(allowing) && gc_sum_type(allowing) != GC_F16;
    int64_t shortest = in_slices_only ? gc_shortest_slice(allowing->habits, allowing->what.shape.k) : 1;
    int count = 0;
    for (int i = 0, all = gc_slice_lengths(allowing->what.shape.k, lengths); i < all; i++)
        if (lengths[i] >= shortest)
            lengths[count++] = lengths[i];
    for (int64_t step = shortest; step <= longest_step; step *= 2)
        lengths[count++] = step;
    lengths[count++] = allowing->what.shape.k;
    return count;
}

static double sum_in_parts(gc_type type, gc_case what, const double *prefixes, double start, int parts) {
    gc_model chain = gc_exact_slices(type, 1);
    int64_t terms = what.shape.k, length = gc_ceil_div(terms, parts);
    for (int64_t first = 0; first < terms; first += length) {
        what.shape.k = gc_min(length, terms - first);
        start = gc_round(start + gc_sum_of_prefixes(&chain, &what, prefixes + first, 0), type);
    }
    return start;
}

static void replay(const scaled_sample *sample, int i, const int64_t *lengths, int count, double *prefixes,
                   moments *of_models) {
    const gc_dot *dot = sample->dots[i];
    const gc_case *what = &dot->given->what;
    for (int way = 0; way < ways; way++) {
        if ((way & FROM_C && !gc_has_addend(dot->given)) ||
            (way & ALPHA_FIRST && gc_is_power_of_two(what->alpha)))
            continue;
        double early = way & ALPHA_FIRST ? what->alpha : 1, late = what->alpha / early;
        for (int64_t step = 0; step < what->shape.k; step++) {
            int64_t k = way & REVERSED ? what->shape.k - 1 - step : step;
            prefixes[step + 1] = prefixes[step] + early * dot->a[k] * dot->b[k];
        }
        double start = way & FROM_C ? gc_addend(dot) / late : 0;
        for (int n = 0; n < count + sample->splits; n++) {
            gc_model model = gc_exact_slices(sample->type, n < count ? lengths[n] : 1);
            double sum = n < count ? gc_sum_of_prefixes(&model, what, prefixes, start)
                                   : sum_in_parts(sample->type, *what, prefixes, start, 2 << (n - count));
            add_error(&of_models[n * ways + way], sample, i, late * (sum - start - early * dot->sum));
        }
    }
}

/* In each direction, the largest mean error of the narrow sums that do not scatter far more than `seen`. */
static void find_most_bias(const scaled_sample *sample, const gc_assumptions *allowing, const moments *seen,
                           double most[directions], gc_error *error) {
    gc_arena arena = {0};
    int64_t lengths[GC_MAX_SLICINGS + longest_step];
    int count = list_lengths(allowing, lengths), models = (count + sample->splits) * ways;
    double *prefixes = gc_new(&arena, allowing->what.shape.k + 1, sizeof *prefixes, error);
    moments *of_models = gc_new(&arena, (int64_t)models, sizeof *of_models, error);
    for (int i = 0; prefixes && of_models && i < sample->count; i++)
        replay(sample, i, lengths, count, prefixes, of_models);
    for (int n = 0; of_models && n < models; n++)
        for (int d = 0; d < directions; d++)
            if (scatter_of(&of_models[n], d) <=
                gc_margins.like_scatter * hypot(scatter_of(seen, d), sqrt(1.0 / 12)))
                most[d] = fmax(most[d], fabs(of_models[n].sum[d]));
    gc_arena_free(&arena);
}

/* The mean of n errors that scatter by σ may reach
 *
 *     the envelope of a wide sum + z·σ/√n + drift·(the most bias of a narrow sum).
 *
 * Where elements are alike, their errors are too, and then so are those of the replays. */
bool gc_has_common_bias(const gc_symptoms *s, const gc_assumptions *allowing) {
    gc_type type = gc_sum_type(allowing);
    if (!gc_is_narrow(type) || allowing->what.alpha == 0)
        return false;
    scaled_sample sample = scale_sample(s, type);
    /* Only a narrow accumulator that the user has declared gets that much. */
    sample.splits = allowing == s->excused_by && allowing->what.allowed.accumulate == type ? most_splits : 0;
    if (sample.count < gc_margins.fewest_if_excused)
        return false;
    moments seen = {0};
    for (int i = 0; i < sample.count; i++)
        add_error(&seen, &sample, i, sample.dots[i]->error);
    double excess[directions], most[directions] = {0}, wide = mean_envelope_of_wide_sums(&sample, allowing);
    for (int d = 0; d < directions; d++)
        excess[d] =
            fabs(seen.sum[d]) - wide - allowing->multiplier * scatter_of(&seen, d) / sqrt(sample.count);
    if (!(excess[0] > 0 || excess[1] > 0))
        return false;
    find_most_bias(&sample, allowing, &seen, most, s->product->error);
    return excess[0] > gc_margins.drift * most[0] || excess[1] > gc_margins.drift * most[1];
}
