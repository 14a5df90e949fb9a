/* Faults that stay inside the envelope. Errors are measured in envelopes, and their part along the exact
 * result is set aside, since truncation explains that as well. A hypothesis is accepted only if, at its own
 * size, it leaves almost nothing of the rest, and only if it is too large for rounding to have swallowed its
 * terms. */
#include "src/analysis/diagnosis.h"

enum { least_witnesses = 12, longest_end = 1024, longest_tile = 256 };
static const double most_left = 0.2, least_bits = 40;

/* Inner products of a hypothesis h, with itself, the errors and the exact values. */
typedef struct moments {
    double hh, he, hx;
} moments;

typedef struct fit {
    gc_witness *w[GC_MAX_WITNESSES];
    double weight[GC_MAX_WITNESSES];
    int count;
    double ee, ex, xx; /* e: the errors; x: the exact values */
    double swallowed;  /* the squared size of what one rounding can take */
    double best_left;
    gc_finding best;
} fit;

static inline void add_moments(moments *m, const fit *f, int i, double shift) {
    double h = shift * f->weight[i];
    m->hh += h * h;
    m->he += h * f->w[i]->error * f->weight[i];
    m->hx += h * f->w[i]->exact * f->weight[i];
}

static double across_exact(const fit *f, double vv, double vx) {
    return vv - (f->xx > 0 ? vx * vx / f->xx : 0);
}

static void consider(fit *f, moments m, double sign, double terms, gc_finding finding) {
    double left = across_exact(f, f->ee - 2 * sign * m.he + m.hh, f->ex - sign * m.hx);
    if (left < f->best_left && across_exact(f, m.hh, m.hx) > 4 * terms * f->swallowed) {
        f->best_left = left;
        f->best = finding;
    }
}

static void consider_range(fit *f, moments m, int64_t first, int64_t count) {
    gc_finding finding = {
        .cause = GC_K_TERMS_DROPPED, .symptom = GC_TERM_RANGE, .first = first, .count = count};
    consider(f, m, -1, (double)count, finding);
    finding.cause = GC_K_TERMS_REPEATED;
    consider(f, m, 1, (double)count, finding);
}

static void consider_ends(fit *f) {
    const gc_trial *trial = f->w[0]->trial;
    double heads[GC_MAX_WITNESSES] = {0}, tails[GC_MAX_WITNESSES] = {0};
    for (int64_t count = 1; count <= gc_min(longest_end, trial->terms / 2); count++) {
        moments head = {0}, tail = {0};
        for (int i = 0; i < f->count; i++) {
            const gc_witness *w = f->w[i];
            add_moments(&head, f, i, heads[i] += trial->alpha * w->a[count - 1] * w->b[count - 1]);
            add_moments(&tail, f, i,
                        tails[i] += trial->alpha * w->a[trial->terms - count] * w->b[trial->terms - count]);
        }
        consider_range(f, tail, trial->terms - count, count);
        consider_range(f, head, 0, count);
    }
}

/* Single terms and aligned tiles of every power of two, from a tree of sums over one stretch of K. */
GC_VECTORIZED static void consider_tiles(fit *f, int64_t first) {
    const gc_trial *trial = f->w[0]->trial;
    moments of_node[2 * longest_tile] = {0};
    for (int i = 0; i < f->count; i++) {
        double sums[2 * longest_tile] = {0};
        for (int64_t k = 0; k < gc_min(longest_tile, trial->terms - first); k++)
            sums[longest_tile + k] = trial->alpha * f->w[i]->a[first + k] * f->w[i]->b[first + k];
        for (int node = longest_tile - 1; node >= 1; node--)
            sums[node] = sums[2 * node] + sums[2 * node + 1];
        for (int node = 1; node < 2 * longest_tile; node++)
            add_moments(&of_node[node], f, i, sums[node]);
    }
    for (int tiles = 1; tiles <= longest_tile; tiles *= 2)
        for (int tile = 0, length = longest_tile / tiles; tile < tiles; tile++)
            consider_range(f, of_node[tiles + tile], first + tile * length, length);
}

static void consider_c(fit *f) {
    const gc_trial *trial = f->w[0]->trial;
    moments m = {0};
    for (int i = 0; i < f->count; i++)
        add_moments(&m, f, i, (trial->beta != 0 ? -trial->beta : 1) * f->w[i]->c);
    consider(f, m, 1, 1,
             trial->beta != 0
                 ? (gc_finding){.cause = GC_WRONG_SCALE, .factor = trial->alpha}
                 : (gc_finding){.cause = GC_BETA_ZERO_READS_C, .symptom = GC_ADDS_C, .factor = 1});
}

static void consider_cut(fit *f, gc_input_cut cut) {
    double shifts[GC_MAX_WITNESSES];
    /* A cut that would have left the envelope did not happen. */
    for (int i = 0; i < 4; i++)
        if (!(fabs(gc_cut_shift(f->w[i], cut)) <= 2 * gc_envelope(f->w[i])))
            return;
#pragma omp parallel for if (gc_worth_replay_threads(f->w[0]->trial))
    for (int i = 0; i < f->count; i++)
        shifts[i] = gc_cut_shift(f->w[i], cut);
    moments m = {0};
    for (int i = 0; i < f->count; i++)
        add_moments(&m, f, i, shifts[i]);
    /* Cuts that keep the same bits fit alike, and the earlier, likelier one stands. */
    if (!f->best.cause)
        consider(f, m, 1, 1, gc_cut_finding(cut));
}

static void enrol(fit *f, gc_witness *w) {
    double weight = 1 / gc_envelope(w), e = w->error * weight, x = w->exact * weight;
    bool usable = gc_is_numeric(w) && w->finite_operands && isfinite(weight) && isfinite(x * x) && weight > 0;
    for (int i = 0; i < f->count && usable; i++)
        usable = fabs(f->w[i]->error * f->weight[i]) != fabs(e);
    if (!usable)
        return;
    const gc_trial *trial = w->trial;
    double reach = fabs(trial->alpha) * w->size + (trial->beta != 0 ? fabs(trial->beta * w->c) : 0);
    double step = fmax(gc_ulp(reach, gc_format_of(trial->allowed.reduction)),
                       gc_ulp(reach, gc_format_of(trial->allowed.accumulate)));
    step = fmax(step, gc_ulp(w->exact, gc_format_of(trial->out_type))) * weight;
    f->swallowed += step * step;
    f->ee += e * e, f->ex += e * x, f->xx += x * x;
    f->weight[f->count] = weight;
    f->w[f->count++] = w;
}

/* How many witnesses really share in the errors: a few large ones could be fitted by chance. */
static double degrees_of_freedom(const fit *f) {
    double squares = 0, fourths = 0;
    for (int i = 0; i < f->count; i++) {
        double e = (f->w[i]->error - (f->xx > 0 ? f->ex / f->xx : 0) * f->w[i]->exact) * f->weight[i];
        squares += e * e;
        fourths += e * e * e * e;
    }
    return fmin(f->count, 3 * squares * squares / fourths) - 2;
}

bool gc_find_hidden_fault(gc_witness *const *sample, int count, bool has_c, gc_finding *finding) {
    fit f = {0};
    double terms_in_envelopes = 0;
    for (int i = 0; i < count; i++)
        enrol(&f, sample[i]);
    double spread = across_exact(&f, f.ee, f.ex);
    /* No hypothesis that rounding could not mimic is smaller than this. */
    if (f.count < least_witnesses || !(spread > 2 * f.swallowed))
        return false;
    const gc_trial *trial = f.w[0]->trial;
    double choices = log2(8 * ((double)trial->terms + 1)), freedom = degrees_of_freedom(&f);
    if (!(freedom >= least_witnesses - 2))
        return false;
    f.best_left = spread * pow(fmin(most_left, exp2(-(least_bits + choices) / freedom)), 2);
    /* Where TF32 is allowed, so is everything that f16 inputs could do inside the envelope. */
    for (int i = 0; i < GC_INPUT_CUT_COUNT && trial->allowed.math != GC_MATH_TF32; i++)
        if (gc_cut_is_forbidden(trial, gc_input_cuts[i]))
            consider_cut(&f, gc_input_cuts[i]);
    if (has_c)
        consider_c(&f);
    consider_ends(&f);
    for (int i = 0; i < f.count; i++)
        terms_in_envelopes +=
            fabs(trial->alpha) * f.w[i]->size / (double)trial->terms * f.weight[i] / f.count;
    for (int64_t first = 0; terms_in_envelopes < 2 && first < trial->terms; first += longest_tile)
        consider_tiles(&f, first);
    *finding = f.best;
    finding->within_envelope = true;
    finding->explained = finding->examined = f.count;
    return f.best.cause != GC_NO_CAUSE;
}
