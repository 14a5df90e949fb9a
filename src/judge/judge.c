#include "src/judge/judge.h"
#include "src/judge/complex_terms.h"
#include "src/judge/diagnose/excused_faults.h"
#include "src/judge/diagnose/find_causes.h"
#include "src/judge/diagnose/narrow_steps.h"
#include "src/judge/diagnose/requantised.h"
#include "src/judge/envelope/fetch.h"
#include "src/judge/head_start.h"
#include "src/judge/hypotheses/allowance.h"
#include "src/judge/opened.h"

static bool is_constant(const double *line, int64_t length, int parts) {
    return length > parts && !memcmp(line, line + parts, (size_t)(length - parts) * sizeof *line);
}

static bool fits_tf32(const double *line, int64_t length) {
    for (int64_t k = 0; k < length; k++)
        if (gc_round_as(line[k], gc_tf32_format(), GC_TOWARD_ZERO) != line[k])
            return false;
    return true;
}

/* What an even sample says about the sizes of things, and about what these operands cannot show. */
static void note_sample(gc_judgement *j, const gc_dot *sample, int count) {
    bool constant_a = true, constant_b = true, one_term = j->what.shape.k > 1,
         short_inputs = !gc_is_narrow(j->what.types.a) && !j->encodings[0].type;
    int numeric = 0, drowned = 0, flat = 0, idle = 0, parts = gc_is_complex(j->what.types.a) ? 2 : 1;
    int64_t length = parts * j->what.shape.k;
    for (int i = 0; i < count; i++) {
        const gc_dot *dot = &sample[i];
        constant_a = constant_a && is_constant(dot->a, length, parts);
        constant_b = constant_b && is_constant(dot->b, length, parts);
        one_term &= dot->nonzero <= parts;
        short_inputs = short_inputs && fits_tf32(dot->a, length) && fits_tf32(dot->b, length);
        flat += isinf(dot->preimage.width) != 0;
        if (!gc_is_numeric(dot) || isinf(dot->preimage.width))
            continue;
        numeric++;
        /* As the imaginary parts of real data are. */
        idle += parts > 1 && dot->noise == 0 && dot->exact == 0;
        drowned += dot->noise > 0 && gc_envelope(dot) >= fabs(dot->exact);
        j->typical_envelope = hypot(j->typical_envelope, gc_envelope(dot));
        j->typical_exact = hypot(j->typical_exact, dot->exact);
        j->typical_term =
            hypot(j->typical_term, dot->given->what.alpha * gc_ratio(dot->norm, sqrt((double)dot->nonzero)));
    }
    j->typical_envelope /= sqrt(fmax(numeric, 1));
    j->typical_exact /= sqrt(fmax(numeric, 1));
    j->typical_term /= sqrt(fmax(numeric, 1));
    j->blind_spots =
        (constant_a || constant_b ? GC_BLIND_CONSTANT : 0) | (one_term ? GC_BLIND_ONE_TERM : 0) |
        (j->what.shape.m == j->what.shape.n && j->what.shape.n == j->what.shape.k && j->what.shape.k > 1
             ? GC_BLIND_SQUARE
             : 0) |
        (short_inputs && j->what.shape.k ? GC_BLIND_SHORT_INPUTS : 0) |
        (2 * (numeric + flat) < count ? GC_BLIND_NON_FINITE : 0) |
        (gc_is_nearly_all(flat, count) ? GC_BLIND_FLATTENED : 0);
    /* A few large elements, such as the diagonal of Q·Qᵀ, are a test although the others cancel. */
    double rms_exact = j->metrics.exact_norm / sqrt((double)j->metrics.elements);
    if (numeric > idle && gc_is_nearly_all(drowned, numeric - idle) &&
        !(rms_exact > gc_margins.telling_envelopes * j->typical_envelope))
        j->doubt = GC_NOISE_AS_LARGE_AS_ANSWER;
}

/* A suspect is tried under every model of codes before it is wrong, so a fault can hide in as much. A few
 * elements show how much more that is. */
static double widening_by_models_of_codes(const gc_dot *sample, int count) {
    enum { most_asked = 8 };
    double envelopes[most_asked][2] = {0}, before = 0, after = 0;
    int step = (int)gc_max(gc_ceil_div(count, most_asked), 1);
#pragma omp parallel for if (count && sample->given->quantisation && gc_worth_replay_threads(sample->given))
    for (int i = 0; i < count; i += step) {
        gc_dot dot = sample[i];
        if (!gc_is_numeric(&dot) || isinf(dot.preimage.width))
            continue;
        envelopes[i / step][0] = gc_envelope(&dot);
        gc_try_every_model_of_codes(&dot);
        envelopes[i / step][1] = gc_envelope(&dot);
    }
    for (int i = 0; i < most_asked; i++)
        before = hypot(before, envelopes[i][0]), after = hypot(after, envelopes[i][1]);
    return before > 0 && isfinite(after) ? after / before : 1;
}

/* The models of the allowed arithmetic, or of the coarser one that was found. */
static void find_match(gc_judgement *j, const gc_settled_result *q) {
    gc_arithmetic arithmetic = q->given->what.allowed;
    gc_finding *f = &j->findings[0];
    if (q->given->quantisation && (!j->finding_count || f->symptom == GC_IN_THE_UNIT))
        j->match = gc_find_scaled_match(q->dots, q->count, j->finding_count || gc_accumulates_fast(q->given));
    if (q->given->quantisation || gc_is_arithmetic_of_codes(f))
        return;
    gc_type inputs = f->cause == GC_TF32 ? GC_F16 : f->cause == GC_NARROW_INPUTS ? f->type : GC_DEFAULT_TYPE;
    if (f->cause == GC_TF32)
        arithmetic.math = GC_MATH_TF32;
    if (gc_is_a_narrow_sum(f->cause))
        arithmetic.reduction = f->type;
    if (f->cause == GC_NARROW_ACCUMULATOR)
        arithmetic.accumulate = f->type;
    if (gc_causes[f->cause].verdict != GC_BUG)
        j->match = gc_find_match(q->dots, q->count, arithmetic, inputs);
    /* Only the bits tell f16 inputs from TF32 ones. */
    if (f->cause == GC_TF32 && f->symptom == GC_PLAIN && j->match.model.inputs) {
        f->cause = GC_NARROW_INPUTS;
        f->type = j->match.model.inputs;
    }
}

/* Text is first taken at its word, and only then excused for the digits that it lacks. */
static gc_settlement settle(gc_product *p, gc_assumptions *given, const gc_text_digits *text,
                            gc_judgement *j) {
    gc_settlement s = gc_settle(p, given);
    j->doubt = GC_NO_DOUBT;
    if (!s.wrong.count || !(gc_operands_lack_digits(text) || text->d.significant))
        return s;
    p->kept = NULL;
    given->text = *text;
    s = gc_settle(p, given);
    j->doubt = s.wrong.count ? GC_NO_DOUBT : GC_TOO_FEW_DIGITS;
    return s;
}

static gc_settled_result fetch_dots(gc_product *p, const gc_assumptions *given, gc_settlement *s) {
    int64_t indices[GC_MAX_DOTS];
    int budget = gc_dot_budget(given->what.shape.k);
    gc_settled_result q = {p, given, s, .sampled = gc_even_sample(p, indices)};
    q.count = q.sampled;
    for (const gc_element *e = s->worst; e < s->worst + s->worst_count && q.count < budget; e++) {
        int64_t index = e->row * p->d.cols + e->col;
        bool is_new = true;
        for (int i = 0; i < q.sampled; i++)
            is_new &= indices[i] != index;
        if (is_new)
            indices[q.count++] = index;
    }
    q.dots = gc_fetch_dots(&p->arena, p, given, indices, q.count);
    return q;
}

static void note_settlement(gc_judgement *j, const gc_settlement *s, gc_error *error) {
    j->metrics = s->metrics;
    j->coverage = s->coverage;
    j->worst_count = (int)gc_min(s->worst_count, GC_WORST_SHOWN);
    memcpy(j->worst, s->worst, sizeof j->worst);
    j->envelope_share = s->worst[0].share;
    if (!s->wrong.count)
        return;
    gc_arena arena = {0};
    unsigned parts = 0;
    gc_marks wrong =
        gc_is_complex(j->what.types.a) ? gc_whole_elements(&arena, &s->wrong, &parts, error) : s->wrong;
    gc_map_region(&j->region, &wrong, error);
    gc_arena_free(&arena);
}

static void reach_verdict(gc_judgement *j, gc_cause_set allowed_causes) {
    /* A result whose every bit is accounted for is right, however little it says about the exact one. */
    if (j->finding_count || j->match.kind)
        j->doubt = GC_NO_DOUBT;
    j->verdict = j->doubt ? GC_INCONCLUSIVE : GC_OK;
    for (int i = 0; i < j->finding_count; i++)
        j->verdict = gc_worse(j->verdict, gc_verdict_for(j->findings[i].cause, allowed_causes));
}

/* Over a short K, or under a narrow output, fast accumulation shows in little but the bits. */
static bool bits_show_fast_accumulation(const gc_settled_result *q, gc_finding *f) {
    if (!gc_can_stay_in_the_unit(q->given) || q->given->habits.fast_accumulation)
        return false;
    gc_match match = gc_match_sums_of_codes(q->dots, q->count, true);
    const gc_model *sum = &match.model;
    *f = (gc_finding){GC_NARROW_ACCUMULATOR, GC_IN_THE_UNIT, .sum = *sum, .explained = match.elements,
                      .examined = match.elements};
    return sum->unit && sum->unit->width == GC_FP8_WIDTH && gc_makes_a_pattern(match.telling) &&
           (!sum->order.slice || sum->order.slice > GC_PROMOTED_TERMS);
}

/* And a short f32 sum of dequantised integers errs no more than split-K may. */
static bool bits_show_integers_as_floats(const gc_settled_result *q, gc_finding *f) {
    if (!gc_has_integer_codes(q->given->quantisation) || q->given->what.allowed.accumulate != GC_F64)
        return false;
    gc_match match = gc_match_dequantised_chain(q->dots, q->count, false);
    match = match.kind ? match : gc_match_dequantised_chain(q->dots, q->count, true);
    *f = (gc_finding){GC_NARROW_ACCUMULATOR, .type = GC_F32, .sum = match.model, .explained = match.elements,
                      .examined = match.elements};
    f->sum.depth = 1;
    return gc_makes_a_pattern(match.telling);
}

static void judge_product(gc_product *p, gc_assumptions given, const gc_judge_settings *settings,
                          gc_judgement *j) {
    gc_head_start early;
    gc_keep_dots(p, &given);
    gc_take_head_start(&early, p, &given);
    gc_settlement settlement = settle(p, &given, &settings->text, j);
    gc_end_head_start(&early);
    gc_settled_result q = fetch_dots(p, &given, &settlement);
    if (gc_failed(p->error))
        return;
    j->metrics = settlement.metrics;
    note_sample(j, q.dots, q.sampled);
    j->typical_envelope *= widening_by_models_of_codes(q.dots, q.sampled);
    gc_finding by_bits;
    /* No bit-exact model has a bias, an activation or complex numbers. */
    bool has_models = !gc_is_fused(settings->fusion) && !p->of_complex;
    bool bits_tell = has_models && (bits_show_fast_accumulation(&q, &by_bits) ||
                                    bits_show_integers_as_floats(&q, &by_bits));
    if (bits_tell) {
        p->kept = NULL;
        gc_allow_finding(&given, &by_bits);
        settlement = settle(p, &given, &settings->text, j);
        q = fetch_dots(p, &given, &settlement);
    }
    if (gc_failed(p->error))
        return;
    q.text = &settings->text;
    q.correlated = early.has_searched && p->kept ? &early.correlated : NULL;
    gc_findings found = settlement.wrong.count          ? gc_name_more_strictly(&q, gc_find_causes(&q))
                        : j->doubt != GC_TOO_FEW_DIGITS ? gc_find_excused_faults(&q)
                                                        : (gc_findings){0};
    if (j->doubt != GC_TOO_FEW_DIGITS)
        found = gc_add_faults_beside_narrow_steps(&q, found);
    if (bits_tell)
        gc_add_finding(&found, &by_bits);
    if (!found.count && !j->doubt && gc_requantising_is_unproven(&q))
        j->doubt = GC_UNPROVEN_REQUANTISING;
    note_settlement(j, &settlement, p->error);
    for (int i = 0; i < q.count && !j->metrics.past_range; i++)
        j->has_sums_past_range |= q.dots[i].is_past_range;
    j->finding_count = found.count;
    memcpy(j->findings, found.at, sizeof j->findings);
    /* The screen has a smooth activation only to about the last bit of a double. */
    if (!j->metrics.misrounded && !(gc_is_smooth(given.activation) && given.what.types.d == GC_F64))
        j->match = (gc_match){.kind = GC_CORRECTLY_ROUNDED};
    else if (has_models && (settings->find_match || j->doubt == GC_NOISE_AS_LARGE_AS_ANSWER ||
                            j->findings[0].cause == GC_TF32))
        find_match(j, &q);
    if (!gc_failed(p->error))
        reach_verdict(j, settings->allowed_causes);
}

/* The judgement speaks of the codes, and of the user's alpha and beta. */
static void note_quantisation(gc_judgement *j, const gc_quantisation *q, const gc_case *working) {
    j->what.types.a = q->a.encoding.type;
    j->what.types.b = q->b.encoding.type;
    j->what.allowed = working->allowed;
    if (gc_has_integer_codes(q) && working->allowed.accumulate == GC_F64)
        j->what.allowed.accumulate = j->what.allowed.reduction = GC_I32;
    j->encodings[0] = q->a.encoding;
    j->encodings[1] = q->b.encoding;
    j->d_scale = q->d_scale;
}

static void count_rows_from(gc_judgement *j, int64_t first_row) {
    for (int i = 0; i < j->worst_count; i++)
        j->worst[i].row += first_row;
    for (gc_finding *f = j->findings; f < j->findings + j->finding_count; f++) {
        f->example.row += first_row;
        f->example.from_row += first_row;
        f->extent.rows.end += first_row;
        for (int run = 0; run < GC_RUNS_KEPT; run++)
            f->extent.rows.first[run] += first_row, f->extent.rows.last[run] += first_row;
    }
}

/* As the real problem that embeds it. */
static void judge_complex(gc_device *device, const gc_problem *problem, gc_matrix d,
                          gc_judge_settings settings, gc_judgement *j, gc_error *error) {
    assert(gc_is_complex(problem->b.type) && gc_is_complex(d.type) && !settings.quantisation &&
           !gc_is_fused(settings.fusion));
    j->what.alpha_imag = settings.alpha_imag;
    j->what.beta_imag = settings.beta_imag;
    j->what.conjugates = settings.conjugates;
    if (gc_failed(error) || !d.rows || !d.cols)
        return;
    gc_product product = gc_open_complex_product(device, problem, d, settings.alpha_imag, settings.beta_imag,
                                                 settings.conjugates, error);
    gc_case what = gc_case_of(&product.problem, product.d, j->what.allowed);
    what.allowed = j->what.allowed;
    what.types.b = gc_part_type(j->what.types.b);
    what.types.c = gc_part_type(j->what.types.c);
    int64_t first_row = settings.siblings ? settings.siblings->first_row : 0;
    settings.elements *= 2;
    if (!gc_failed(error))
        judge_product(&product, gc_assume(&product, &what, &settings), &settings, j);
    for (int i = 0; i < j->finding_count; i++)
        gc_restate_finding(&j->findings[i], product.of_complex);
    for (int i = 0; i < j->worst_count; i++)
        j->worst_parts[i] = gc_restate_element(&j->worst[i]);
    j->metrics.elements /= 2;
    count_rows_from(j, first_row);
    gc_close_product(&product);
}

void gc_judge_with_truth(gc_device *device, const gc_problem *problem, const gc_truth *truth, gc_matrix d,
                         const gc_judge_settings *settings, gc_judgement *j, gc_error *error) {
    *j = (gc_judgement){.verdict = GC_INCONCLUSIVE,
                        .doubt = GC_NOTHING_TESTED,
                        .what = gc_case_of(problem, d, settings->allowed),
                        .has_bias = settings->fusion.bias,
                        .activation = settings->fusion.activation,
                        .d_scale = 1};
    if (gc_is_complex(problem->a.type)) {
        assert(!truth);
        judge_complex(device, problem, d, *settings, j, error);
        return;
    }
    gc_opened_result s;
    gc_open_result(&s, device, problem, truth, d, settings, error);
    if (s.given.quantisation)
        note_quantisation(j, s.given.quantisation, &s.given.what);
    if (!gc_failed(error) && d.rows && d.cols) {
        judge_product(&s.product, s.given, settings, j);
        count_rows_from(j, s.product.first_row);
    }
    gc_close_result(&s);
}

void gc_judge_against(gc_device *device, const gc_truth *truth, gc_matrix d,
                      const gc_judge_settings *settings, gc_judgement *judgement, gc_error *error) {
    gc_judge_with_truth(device, &truth->problem, truth, d, settings, judgement, error);
}

void gc_judge(gc_device *device, const gc_problem *problem, gc_matrix d, const gc_judge_settings *settings,
              gc_judgement *judgement, gc_error *error) {
    gc_judge_with_truth(device, problem, NULL, d, settings, judgement, error);
}

static bool same_match(const gc_match *x, const gc_match *y) {
    const gc_model *p = &x->model, *q = &y->model;
    bool same_card = p->unit && q->unit ? !strcmp(p->unit->card, q->unit->card) : p->unit == q->unit;
    gc_order order = p->order;
    order.ragged_tile = q->order.ragged_tile;
    bool same_scaling = x->is_scaled == y->is_scaled && x->scale_order == y->scale_order &&
                        x->in_two_halves == y->in_two_halves && x->split.parts == y->split.parts &&
                        x->split.run == y->split.run && x->in_any_order == y->in_any_order;
    return x->kind == y->kind && same_scaling && same_card && p->unfused == q->unfused &&
           p->depth == q->depth && gc_same_order(&order, &q->order);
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
    whole->metrics = gc_append_metrics(&before.metrics, &part->metrics);
    whole->has_sums_past_range = before.has_sums_past_range || part->has_sums_past_range;
    whole->envelope_share = fmax(before.envelope_share, part->envelope_share);
    const gc_coverage *x = &before.coverage, *y = &part->coverage;
    whole->coverage =
        (gc_coverage){x->suspects + y->suspects, x->replayed + y->replayed, x->unsettled + y->unsettled,
                      fmax(x->largest_unsettled, y->largest_unsettled)};
    whole->match = before.match;
    whole->match.elements += part->match.elements;
    if (!same_match(&before.match, &part->match))
        whole->match = (gc_match){0};
    return is_worse;
}
