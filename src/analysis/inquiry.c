#include "src/analysis/inquiry.h"
#include "src/analysis/diagnosis.h"

enum { precedents = 4, long_sum = 4096 };

static double in_envelopes(const gc_witness *w) {
    return gc_is_numeric(w) && w->finite_operands ? gc_ratio(fabs(w->error), gc_envelope(w)) : 0;
}

/* On long sums, trying every order is the main cost. If the worst elements are wrong in every order, the
 * verdict stands, and if the other orders hardly widened their envelopes, the rest are spared those replays.
 */
static void follow_precedents(gc_hearing *h) {
    bool heard[GC_MAX_WITNESSES] = {0};
    gc_witness *worst[precedents] = {0};
    for (int n = 0; n < precedents; n++) {
        for (int i = 0; i < h->count; i++)
            if (!heard[i] && in_envelopes(&h->witnesses[i]) > (worst[n] ? in_envelopes(worst[n]) : 1))
                worst[n] = &h->witnesses[i];
        if (!worst[n])
            return;
        heard[worst[n] - h->witnesses] = true;
    }
    double growth = 1.3;
#pragma omp parallel for reduction(max : growth)
    for (int n = 0; n < precedents; n++) {
        double before = worst[n]->noise;
        growth = gc_is_legitimate(worst[n]) ? INFINITY : fmax(growth, gc_ratio(worst[n]->noise, before));
    }
    for (gc_witness *w = h->witnesses; growth < 3 && w < h->witnesses + h->count; w++)
        if (!w->thorough && in_envelopes(w) > 1) {
            w->noise *= heard[w - h->witnesses] ? 1 : growth;
            w->thorough = true;
        }
}

static const double slight_excess = 3;

gc_hearing gc_hear(gc_arena *arena, const gc_screen *screen, const gc_trial *trial,
                   const gc_selection *selection, gc_error *error) {
    gc_hearing h = {.witnesses =
                        gc_call_witnesses(arena, screen, trial, selection->indices, selection->count, error)};
    h.count = h.witnesses ? selection->count : 0;
    if (trial->terms >= long_sum)
        follow_precedents(&h);
#pragma omp parallel for schedule(dynamic) if (gc_worth_replay_threads(trial))
    for (int i = 0; i < h.count; i++) {
        h.witnesses[i].sampled = i < selection->sampled;
        h.wrong[i] = !gc_is_legitimate(&h.witnesses[i]);
    }
    for (int i = 0; i < h.count; i++) {
        h.wrong_count += h.wrong[i];
        h.largest_share = fmax(h.largest_share, h.witnesses[i].screen_share);
    }
    return h;
}

/* The screen's shares mark the wrong elements, once the replays have shown where on that scale wrong begins.
 */
static uint8_t *mark_wrong(gc_arena *arena, const gc_screen *screen, const gc_hearing *h, gc_error *error) {
    double least_wrong = 1, most_right = 0;
    for (int i = 0; i < h->count; i++)
        if (h->wrong[i])
            least_wrong = fmin(least_wrong, 0.99 * h->witnesses[i].screen_share);
        else if (gc_is_numeric(&h->witnesses[i]))
            most_right = fmax(most_right, h->witnesses[i].screen_share);
    bool overflow_is_right = false, overflow_is_wrong = false;
    for (int i = 0; i < h->count; i++)
        if (!gc_is_numeric(&h->witnesses[i]) && h->witnesses[i].screen_share > 0)
            *(h->wrong[i] ? &overflow_is_wrong : &overflow_is_right) = true;
    double ceiling = overflow_is_right && !overflow_is_wrong ? GC_NON_FINITE_SHARE : INFINITY;
    int64_t cols = screen->d.cols, elements = screen->d.rows * cols;
    uint8_t *mask = gc_new(arena, elements, 1, error);
    gc_arena scratch = {.device = arena->device};
    float *shares = gc_allocate(&scratch, arena->device->memory, elements, sizeof *shares, error);
    gc_analysis_ops_of(arena->device)->shares(screen, shares, error);
    shares = gc_download(&scratch, shares, elements, sizeof *shares, error);
    double threshold = fmax(least_wrong, most_right);
    for (int64_t index = 0; mask && shares && index < elements; index++)
        mask[index] = shares[index] > threshold && shares[index] <= ceiling;
    for (int i = 0; mask && i < h->count; i++)
        mask[h->witnesses[i].row * cols + h->witnesses[i].col] = h->wrong[i];
    gc_arena_free(&scratch);
    return gc_failed(error) ? NULL : mask;
}

static gc_selection spread_over_wrong(const uint8_t *mask, int64_t elements, int64_t wrong, int budget) {
    gc_selection selection = {0};
    int wanted = (int)gc_min(budget, wrong);
    for (int64_t index = 0, seen = 0, next = 0; index < elements && selection.count < wanted; index++)
        if (mask[index] && seen++ == next) {
            gc_select(&selection, index);
            int64_t first = gc_part_start(wrong, selection.count, wanted),
                    end = gc_part_start(wrong, selection.count + 1, wanted);
            next = first + (int64_t)(gc_mix((uint64_t)first) % (uint64_t)(end - first));
        }
    return selection;
}

static void add_wrong(gc_diagnosis *dx, gc_witness *w) {
    for (int i = 0; i < dx->count; i++)
        if (dx->wrong[i]->row == w->row && dx->wrong[i]->col == w->col)
            return;
    if (dx->count < GC_MAX_WITNESSES)
        dx->wrong[dx->count++] = w;
}

/* Kernels often have a bug and coarse arithmetic together: Triton's dot is TF32 unless told otherwise. */
static bool loosen(gc_trial *trial) {
    if (trial->type == GC_F32 && trial->allowed.math == GC_MATH_IEEE)
        trial->allowed.math = GC_MATH_TF32;
    else if (gc_precision(trial->out_type) < gc_precision(trial->allowed.reduction))
        trial->allowed.reduction = trial->out_type;
    else
        return false;
    return true;
}

static void diagnose_under_coarser_arithmetic(gc_diagnosis dx, gc_judgement *judgement) {
    gc_trial coarser = *dx.trial;
    gc_witness *again = loosen(&coarser) ? gc_new(dx.arena, dx.count, sizeof *again, dx.error) : NULL;
    if (!again)
        return;
    bool wrong[GC_MAX_WITNESSES];
#pragma omp parallel for schedule(dynamic) if (gc_worth_replay_threads(dx.trial))
    for (int i = 0; i < dx.count; i++) {
        again[i] = *dx.wrong[i];
        again[i].trial = &coarser;
        gc_first_envelope(&again[i]);
        wrong[i] = fabs(again[i].error) > 2 * gc_envelope(&again[i]);
        again[i].thorough = true; /* only a cause is at stake */
    }
    int count = dx.count;
    dx.trial = &coarser;
    dx.count = 0;
    for (int i = 0; i < count; i++)
        if (wrong[i])
            add_wrong(&dx, &again[i]);
    /* A few elements just outside the envelope, in a result that is misrounded all over, are the tail of a
     * narrow reduction. They are too few and too slight to be predicted convincingly. */
    bool misrounded_all_over = judgement->metrics.misrounded >= gc_max(judgement->metrics.elements / 32, 3);
    if (!dx.count && coarser.allowed.reduction == coarser.out_type && gc_type_size(coarser.out_type) == 2 &&
        misrounded_all_over && judgement->envelope_share <= slight_excess)
        judgement->findings[0] = (gc_finding){.cause = GC_NARROW_REDUCTION,
                                              .symptom = GC_BY_SIZE_ONLY,
                                              .type = coarser.out_type,
                                              .explained = count,
                                              .examined = count};
    gc_finding findings[GC_MAX_FINDINGS];
    if (dx.count && gc_diagnose(&dx, findings) && findings[0].cause != GC_UNEXPLAINED &&
        gc_causes[findings[0].cause].verdict == GC_BUG) {
        judgement->findings[0] = findings[0];
        judgement->findings[0].under_coarser_arithmetic = true;
    }
}

void gc_inquire(gc_arena *arena, const gc_screen *screen, gc_hearing *hearing, gc_judgement *judgement,
                gc_error *error) {
    const gc_trial *trial = hearing->witnesses->trial;
    uint8_t *mask = mark_wrong(arena, screen, hearing, error);
    if (!mask)
        return;
    gc_map_region(&judgement->region, mask, screen->d.rows, screen->d.cols, error);
    gc_selection selection = spread_over_wrong(mask, screen->d.rows * screen->d.cols, judgement->region.wrong,
                                               (int)gc_clamp(gc_witness_budget(trial->terms) / 2, 4, 56));
    gc_hearing second = gc_hear(arena, screen, trial, &selection, error);
    gc_diagnosis dx = {.arena = arena,
                       .error = error,
                       .trial = trial,
                       .problem = gc_problem_in(arena, GC_HOST, &screen->truth.problem, error),
                       .d = gc_matrix_in(arena, GC_HOST, screen->d, error),
                       .exact = gc_matrix_in(arena, GC_HOST, screen->truth.exact, error),
                       .wrong_mask = mask,
                       .region = &judgement->region};
    if (gc_failed(error))
        return;
    /* The worst come first, so that a lone bad element is not lost among many slightly wrong ones. */
    for (int i = 0; i < hearing->count; i++)
        if (hearing->witnesses[i].sampled)
            dx.sample[dx.sample_count++] = &hearing->witnesses[i];
        else if (hearing->wrong[i] && dx.count < 16)
            add_wrong(&dx, &hearing->witnesses[i]);
    for (int i = 0; i < second.count; i++)
        if (second.wrong[i])
            add_wrong(&dx, &second.witnesses[i]);
    for (int i = 0; i < hearing->count; i++)
        if (hearing->wrong[i] &&
            (dx.count < 16 || hearing->witnesses[i].screen_share >= hearing->largest_share ||
             fabs(hearing->witnesses[i].error) >= judgement->metrics.max_error))
            add_wrong(&dx, &hearing->witnesses[i]);
    gc_diagnosis untouched = dx;
    judgement->finding_count = gc_diagnose(&dx, judgement->findings);
    if (judgement->findings[0].cause == GC_UNEXPLAINED)
        diagnose_under_coarser_arithmetic(untouched, judgement);
    /* A fault that only just shows in a few elements may be plain in the correlation of them all. */
    gc_finding hidden;
    if (judgement->findings[0].cause == GC_UNEXPLAINED &&
        gc_find_hidden_fault(dx.sample, dx.sample_count, dx.problem.c.data != NULL, &hidden) &&
        gc_causes[hidden.cause].verdict == GC_BUG) {
        judgement->findings[0] = hidden;
        judgement->findings[0].within_envelope = false;
    }
}
