#include "src/analysis/diagnosis.h"

static const double least_weight = 2, bits_of_a_nan = 8;

/* A faulty computation has rounding errors of its own, which are near the right one's but not the same. */
static const double noise_margin = 2;

static double own_rounding(const gc_witness *w, double shift) {
    return gc_ulp(w->d, gc_format_of(w->trial->out_type)) / 2 +
           8 * gc_unit_roundoff(w->trial->allowed.accumulate) * fabs(shift);
}

double gc_search_tolerance(const gc_witness *w) {
    return fmin(2 * noise_margin * w->noise + own_rounding(w, w->error), fabs(w->error));
}

double gc_noise_of_start(const gc_witness *w, double start) {
    return (double)w->nonzero * gc_unit_roundoff(w->trial->allowed.accumulate) * fabs(start);
}

double gc_bits_predicted(const gc_witness *w, double left) {
    /* Agreement finer than the grid on which results lie is no further evidence. */
    double ulp = gc_ulp(fmax(fabs(w->d), fabs(w->exact)), gc_format_of(w->trial->out_type));
    double grid = fmax(ulp / 8, fmod(w->error, w->granule) == 0 ? w->granule / 4 : 0);
    return log2(fabs(w->error)) - log2(fmax(fmax(fabs(left), grid), 0x1p-1074)) - 1;
}

/* What a shift leaves of the error. A narrow output rounds the prediction as it rounded the result. */
static double left_after(const gc_witness *w, double shift) {
    return gc_type_size(w->trial->out_type) == 2 ? w->d - gc_round(w->exact + shift, w->trial->out_type)
                                                 : w->error - shift;
}

static bool repeats_earlier(const gc_diagnosis *dx, int index) {
    const gc_witness *w = dx->wrong[index];
    for (int i = 0; i < index; i++)
        if (dx->wrong[i]->exact == w->exact && dx->wrong[i]->d == w->d)
            return true;
    return false;
}

static bool is_precision(gc_cause cause) {
    return gc_causes[cause].verdict == GC_REDUCED_PRECISION;
}

/* Any narrow type makes zero or Inf of what is out of its range, and so do many bugs. */
static bool bears_witness(const gc_witness *w, gc_cause cause, double shift) {
    if (!isfinite(w->d) && isfinite(shift))
        return false;
    return !is_precision(cause) || cause == GC_FLUSHED_SUBNORMALS || (isfinite(w->d) && w->d != 0);
}

void gc_weigh(gc_diagnosis *dx, gc_finding finding, const gc_prediction *prediction, double cost_in_bits) {
    gc_candidate candidate = {finding, -cost_in_bits, {0}};
    /* Coarse arithmetic seldom spares all but a few elements, and those few could fit it by chance. */
    if (is_precision(finding.cause) && 2 * dx->region->wrong <= dx->d.rows * dx->d.cols)
        candidate.weight -= 14.0 / dx->count;
    int close = 0;
    for (int i = 0; i < dx->count; i++) {
        gc_witness *w = dx->wrong[i];
        double shift = prediction->shift[i], bits = bits_of_a_nan;
        if (!gc_is_numeric(w)) {
            double predicted = gc_round(w->exact + shift, w->trial->out_type);
            candidate.explains[i] = isfinite(w->exact) && (isnan(predicted) || predicted == w->d);
        } else if (isfinite(shift)) {
            bits = gc_bits_predicted(w, left_after(w, shift));
            /* Coarser arithmetic accounts for an error of its size even where it fails to predict it. */
            candidate.explains[i] = (bits > 0 || is_precision(finding.cause)) &&
                                    gc_noise_covers(w, w->error - shift, noise_margin,
                                                    own_rounding(w, shift) + prediction->slack[i]);
        }
        close += candidate.explains[i] && bits > 0;
        if (candidate.explains[i] && bears_witness(w, finding.cause, shift) && !repeats_earlier(dx, i))
            candidate.weight += bits;
    }
    if (!is_precision(finding.cause) || 5 * close >= 3 * dx->count)
        gc_offer(dx, &candidate);
}

void gc_offer(gc_diagnosis *dx, gc_candidate *candidate) {
    candidate->finding.examined = dx->count;
    candidate->finding.explained = 0;
    for (int i = 0; i < dx->count; i++)
        candidate->finding.explained += candidate->explains[i];
    /* Among many witnesses, any hypothesis is right about a few by chance. */
    double chance = dx->count - candidate->finding.explained;
    candidate->weight -= chance;
    if (5 * candidate->finding.explained >= dx->count && candidate->weight > dx->best.weight)
        dx->best = *candidate;
}

bool gc_is_settled(const gc_diagnosis *dx) {
    return dx->best.finding.explained == dx->count && dx->best.weight >= fmax(2.0 * dx->count, 12);
}

static void find_prefix_sums(gc_diagnosis *dx) {
    int64_t terms = dx->trial->terms;
    double *table = gc_allocate(dx->arena, GC_HOST, dx->count * (terms + 1), sizeof *table, dx->error);
#pragma omp parallel for if (gc_worth_replay_threads(dx->trial))
    for (int i = 0; i < (table ? dx->count : 0); i++) {
        double *prefix = dx->prefix[i] = table + i * (terms + 1);
        long double sum = prefix[0] = 0;
        for (int64_t k = 0; k < terms; k++)
            prefix[k + 1] = (double)(sum += (long double)dx->wrong[i]->a[k] * dx->wrong[i]->b[k]);
    }
}

static void set_explained_aside(gc_diagnosis *dx) {
    int kept = 0;
    for (int i = 0; i < dx->count; i++)
        if (!dx->best.explains[i]) {
            dx->prefix[kept] = dx->prefix[i];
            dx->wrong[kept++] = dx->wrong[i];
        }
    dx->count = kept;
}

static gc_finding leftover_finding(const gc_diagnosis *dx) {
    int gained = 0, lost = 0;
    for (int i = 0; i < dx->count; i++) {
        gained += !isfinite(dx->wrong[i]->d);
        lost += isfinite(dx->wrong[i]->d) && !isfinite(dx->wrong[i]->exact);
    }
    if (2 * (gained + lost) < dx->count)
        return (gc_finding){.cause = GC_UNEXPLAINED, .examined = dx->count};
    return (gc_finding){.cause = GC_NON_FINITE,
                        .symptom = lost > gained ? GC_NON_FINITE_LOST : GC_PLAIN,
                        .explained = gained + lost,
                        .examined = dx->count};
}

int gc_diagnose(gc_diagnosis *dx, gc_finding findings[GC_MAX_FINDINGS]) {
    static void (*const families[])(gc_diagnosis *) = {
        gc_suspect_output, gc_suspect_scalars, gc_suspect_precision, gc_suspect_terms,
        gc_suspect_carry,  gc_suspect_layout,  gc_suspect_placement};
    find_prefix_sums(dx);
    int found = 0, at_first = dx->count;
    bool bug_named = false;
    /* Once a bug is named, a few stragglers add nothing. After coarse arithmetic, even one is a bug. */
    while (dx->count > (bug_named ? at_first / 5 : 0) && !gc_failed(dx->error)) {
        dx->best = (gc_candidate){.weight = least_weight};
        for (int i = 0; i < GC_COUNT(families) && found < GC_MAX_FINDINGS - 1; i++)
            families[i](dx);
        gc_cause cause = dx->best.finding.cause;
        if (!cause || (bug_named && is_precision(cause))) {
            findings[found++] = leftover_finding(dx);
            break;
        }
        bool known = false;
        for (int i = 0; i < found; i++)
            known |= findings[i].cause == cause;
        if (!known)
            findings[found++] = dx->best.finding;
        bug_named |= !is_precision(cause);
        set_explained_aside(dx);
    }
    return found;
}
