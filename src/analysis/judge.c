#include "src/analysis/diagnosis.h"
#include "src/analysis/inquiry.h"

static double envelope_share(const gc_witness *w, bool wrong) {
    return gc_is_numeric(w) ? gc_ratio(fabs(w->error), gc_envelope(w)) : wrong ? INFINITY : 0;
}

static void note_worst(gc_judgement *j, const gc_hearing *h) {
    bool shown[GC_MAX_WITNESSES] = {0};
    for (; j->worst_count < gc_min(GC_WORST_SHOWN, h->count); j->worst_count++) {
        int worst = 0;
        double most = -1;
        for (int i = 0; i < h->count; i++)
            if (!shown[i] && !(envelope_share(&h->witnesses[i], h->wrong[i]) <= most)) {
                most = envelope_share(&h->witnesses[i], h->wrong[i]);
                worst = i;
            }
        const gc_witness *w = &h->witnesses[worst];
        shown[worst] = true;
        j->worst[j->worst_count] = (gc_element){w->row, w->col, w->d, w->exact, w->error, gc_envelope(w)};
        j->envelope_share = fmax(j->envelope_share, most);
    }
}

static bool is_constant(const double *line, int64_t length) {
    return length > 1 && !memcmp(line, line + 1, (size_t)(length - 1) * sizeof *line);
}

static bool fits_tf32(const double *line, int64_t length) {
    for (int64_t k = 0; k < length; k++)
        if (gc_round_as(line[k], gc_tf32_format(), GC_TOWARD_ZERO) != line[k])
            return false;
    return true;
}

/* What an even sample says about the sizes of things, and about what these operands cannot show. */
static void note_sample(gc_judgement *j, gc_witness *const *sample, int count) {
    bool constant_a = true, constant_b = true, one_term = j->k > 1, short_inputs = gc_type_size(j->type) > 2;
    int numeric = 0, drowned = 0;
    for (int i = 0; i < count; i++) {
        const gc_witness *w = sample[i];
        constant_a = constant_a && is_constant(w->a, j->k);
        constant_b = constant_b && is_constant(w->b, j->k);
        one_term &= w->nonzero <= 1;
        short_inputs = short_inputs && fits_tf32(w->a, j->k) && fits_tf32(w->b, j->k);
        if (!gc_is_numeric(w))
            continue;
        numeric++;
        drowned += w->noise > 0 && gc_envelope(w) >= fabs(w->exact);
        j->typical_envelope = hypot(j->typical_envelope, gc_envelope(w));
        j->typical_exact = hypot(j->typical_exact, w->exact);
        j->typical_term = hypot(j->typical_term, j->alpha * gc_ratio(w->norm, sqrt((double)w->nonzero)));
    }
    j->typical_envelope /= sqrt(fmax(numeric, 1));
    j->typical_exact /= sqrt(fmax(numeric, 1));
    j->typical_term /= sqrt(fmax(numeric, 1));
    j->blind_spots = (constant_a || constant_b ? GC_BLIND_CONSTANT : 0) | (one_term ? GC_BLIND_ONE_TERM : 0) |
                     (j->m == j->n && j->n == j->k && j->k > 1 ? GC_BLIND_SQUARE : 0) |
                     (short_inputs && j->k ? GC_BLIND_SHORT_INPUTS : 0) |
                     (2 * numeric < count ? GC_BLIND_NON_FINITE : 0);
    if (numeric && 10 * drowned >= 9 * numeric)
        j->doubt = GC_NOISE_AS_LARGE_AS_ANSWER;
}

/* The models of the allowed arithmetic, or of the coarser one that was found. */
static void find_match(gc_judgement *j, const gc_hearing *h) {
    gc_arithmetic arithmetic = j->allowed;
    gc_finding *f = &j->findings[0];
    gc_type inputs = f->cause == GC_TF32 ? GC_F16 : f->cause == GC_NARROW_INPUTS ? f->type : GC_DEFAULT_TYPE;
    if (f->cause == GC_TF32)
        arithmetic.math = GC_MATH_TF32;
    if (f->cause == GC_NARROW_REDUCTION || f->cause == GC_NARROW_ACCUMULATOR)
        arithmetic.reduction = f->type;
    if (f->cause == GC_NARROW_ACCUMULATOR)
        arithmetic.accumulate = f->type;
    if (gc_causes[f->cause].verdict != GC_BUG)
        j->match = gc_find_match(h->witnesses, h->count, arithmetic, inputs);
    /* Only the bits tell f16 inputs from TF32 ones. */
    if (f->cause == GC_TF32 && j->match.model.inputs) {
        f->cause = GC_NARROW_INPUTS;
        f->type = j->match.model.inputs;
    }
}

static gc_hearing hold_hearing(gc_arena *arena, const gc_measurement *m, gc_trial *trial,
                               const gc_selection *selection, const gc_judge_settings *settings,
                               gc_judgement *j, gc_error *error) {
    gc_hearing hearing = gc_hear(arena, &m->screen, trial, selection, error);
    const gc_text_digits *text = &settings->text;
    if (!hearing.wrong_count ||
        !(text->a.significant || text->b.significant || text->c.significant || text->d.significant))
        return hearing;
    /* Text is first taken at its word, and only then excused for the digits that it lacks. */
    trial->text = *text;
    hearing = gc_hear(arena, &m->screen, trial, selection, error);
    j->doubt = hearing.wrong_count ? GC_NO_DOUBT : GC_TOO_FEW_DIGITS;
    return hearing;
}

static void reach_verdict(gc_judgement *j, gc_cause_set allowed_causes) {
    /* A result whose every bit is accounted for is right, however little it says about the exact one. */
    if (j->finding_count || j->match.kind)
        j->doubt = GC_NO_DOUBT;
    j->verdict = j->doubt ? GC_INCONCLUSIVE : GC_OK;
    for (int i = 0; i < j->finding_count; i++)
        j->verdict = gc_worse(j->verdict, gc_verdict_for(j->findings[i].cause, allowed_causes));
}

void gc_judge_against(gc_device *device, const gc_truth *truth, gc_matrix d,
                      const gc_judge_settings *settings, gc_judgement *j, gc_error *error) {
    const gc_problem *p = &truth->problem;
    *j = (gc_judgement){.verdict = GC_INCONCLUSIVE,
                        .doubt = GC_NOTHING_TESTED,
                        .m = d.rows,
                        .n = d.cols,
                        .k = p->a.cols,
                        .type = p->a.type,
                        .out_type = d.type,
                        .alpha = p->alpha,
                        .beta = p->beta,
                        .allowed = gc_resolve_arithmetic(settings->allowed, p->a.type)};
    if (gc_failed(error) || !d.rows || !d.cols)
        return;
    gc_arena arena = {.device = device};
    gc_trial trial = {.terms = j->k,
                      .alpha = j->alpha,
                      .beta = j->beta,
                      .type = j->type,
                      .out_type = d.type,
                      .allowed = j->allowed,
                      .multiplier =
                          gc_multiplier_for(fmax(settings->elements, (double)d.rows * (double)d.cols))};
    gc_measurement m = gc_screen_result(&arena, truth, d, j->allowed, trial.multiplier, error);
    trial.largest_expected = m.total.max_expected;
    gc_selection selection = m.cells ? gc_select_elements(&m, gc_witness_budget(j->k)) : (gc_selection){0};
    j->doubt = GC_NO_DOUBT;
    gc_hearing hearing = hold_hearing(&arena, &m, &trial, &selection, settings, j, error);
    if (hearing.witnesses) {
        gc_witness *sample[GC_MAX_WITNESSES];
        for (int i = 0; i < selection.sampled; i++)
            sample[i] = &hearing.witnesses[i];
        j->metrics = m.metrics;
        j->suspects = m.total.suspects;
        j->replayed = hearing.count;
        note_worst(j, &hearing);
        note_sample(j, sample, selection.sampled);
        if (hearing.wrong_count)
            gc_inquire(&arena, &m.screen, &hearing, j, error);
        else if (j->doubt != GC_TOO_FEW_DIGITS)
            j->finding_count =
                gc_find_hidden_fault(sample, selection.sampled, p->c.data != NULL, &j->findings[0]);
        if (!m.metrics.misrounded)
            j->match = (gc_match){.kind = GC_CORRECTLY_ROUNDED};
        else if (settings->find_match || j->doubt == GC_NOISE_AS_LARGE_AS_ANSWER ||
                 j->findings[0].cause == GC_TF32)
            find_match(j, &hearing);
        reach_verdict(j, settings->allowed_causes);
    }
    gc_arena_free(&arena);
}

static void shift_rows(gc_judgement *j, int64_t by) {
    j->region.first_row += by;
    for (int i = 0; i < j->worst_count; i++)
        j->worst[i].row += by;
    for (int i = 0; i < j->finding_count; i++) {
        j->findings[i].from_row += by;
        j->findings[i].to_row += by;
    }
}

void gc_judge(gc_device *device, const gc_problem *problem, gc_matrix d, const gc_judge_settings *settings,
              gc_judgement *judgement, gc_error *error) {
    /* Half the limit holds the truth, and the exact product works in the other half. */
    size_t limit = device->memory_limit;
    int64_t band = gc_max((int64_t)(limit / 2 / GC_TRUTH_BYTES) / gc_max(d.cols, 1), 1);
    gc_judge_settings together = *settings;
    together.elements = fmax(settings->elements, (double)d.rows * (double)d.cols);
    gc_arena shared = {.device = device};
    gc_matrix b = gc_matrix_in(&shared, device->memory, problem->b, error);
    device->memory_limit = limit / 2;
    *judgement = (gc_judgement){0};
    for (int64_t row = 0; row == 0 || (row < d.rows && !gc_failed(error)); row += band) {
        int64_t rows = gc_min(band, d.rows - row);
        gc_problem part = {gc_block(problem->a, row, 0, rows, problem->a.cols), b,
                           gc_block(problem->c, row, 0, rows, d.cols), problem->alpha, problem->beta};
        gc_arena arena = {.device = device};
        gc_truth truth = gc_find_truth(&arena, &part, d.type, false, error);
        gc_judgement of_band;
        gc_judge_against(device, &truth, gc_block(d, row, 0, rows, d.cols), &together, &of_band, error);
        shift_rows(&of_band, row);
        gc_merge_judgement(judgement, &of_band, row == 0);
        gc_arena_free(&arena);
    }
    judgement->m = d.rows;
    device->memory_limit = limit;
    gc_arena_free(&shared);
}

static bool same_match(const gc_match *x, const gc_match *y) {
    return x->kind == y->kind && x->model.core == y->model.core && x->model.unfused == y->model.unfused &&
           x->model.schedule == y->model.schedule && x->model.length == y->model.length &&
           x->model.lanes == y->model.lanes && x->model.half_blocks == y->model.half_blocks;
}

bool gc_merge_judgement(gc_judgement *whole, const gc_judgement *part, bool first) {
    if (first) {
        *whole = *part;
        return true;
    }
    const gc_judgement before = *whole;
    bool is_worse = part->verdict > whole->verdict ||
                    (part->verdict == whole->verdict && part->finding_count && !whole->finding_count);
    if (is_worse)
        *whole = *part;
    const gc_metrics *x = &before.metrics, *y = &part->metrics;
    whole->metrics = (gc_metrics){hypot(x->error_norm, y->error_norm),  hypot(x->exact_norm, y->exact_norm),
                                  x->outward_error + y->outward_error,  x->exact_size + y->exact_size,
                                  fmax(x->max_error, y->max_error),     fmax(x->max_ulp, y->max_ulp),
                                  fmax(x->bound_share, y->bound_share), x->elements + y->elements,
                                  x->misrounded + y->misrounded,        x->non_finite + y->non_finite,
                                  gc_mix(x->digest) + y->digest};
    whole->envelope_share = fmax(before.envelope_share, part->envelope_share);
    whole->suspects = before.suspects + part->suspects;
    whole->replayed = before.replayed + part->replayed;
    whole->match = before.match;
    whole->match.elements += part->match.elements;
    if (!same_match(&before.match, &part->match))
        whole->match = (gc_match){0};
    return is_worse;
}
