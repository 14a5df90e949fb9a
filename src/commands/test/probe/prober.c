#include "src/commands/test/probe/prober.h"
#include "core/types.h"
#include "src/commands/test/probe/coded.h"
#include "src/commands/test/probe/distinct_scales.h"
#include "src/judge/envelope/quantised.h"
#include "src/problem/exact_sums.h"
#include "src/problem/quantise.h"

/* Consecutive seeds put the matrices at different addresses, and a probe always meets the same ones. */
enum { places = 61, place_step = 1024, pass_step = 13, dirty_byte = 0x7f };

static const double worth_a_gpu = 2e9, time_limit_after_a_hang = 2;

/* For the judge, where no sum is exact. */
static const gc_integer_plan dense_integers = {.largest = 3, .passes = 1};

static double distance(gc_shape x, gc_shape y) {
    return fabs(log((double)(x.m + 1) / (double)(y.m + 1))) +
           fabs(log((double)(x.n + 1) / (double)(y.n + 1))) +
           fabs(log((double)(x.k + 1) / (double)(y.k + 1)));
}

static gc_shape nearest_listed(const gc_scope *scope, gc_shape shape) {
    gc_shape nearest = scope->shapes[0];
    for (int i = 1; i < scope->shape_count; i++)
        if (distance(scope->shapes[i], shape) < distance(nearest, shape))
            nearest = scope->shapes[i];
    return nearest;
}

gc_probe gc_with_stated_scalars(const gc_prober *b, gc_probe p) {
    p.alpha = b->scope.alpha_is_stated ? b->what.alpha : p.alpha;
    p.beta = b->scope.beta_is_stated ? b->what.beta : p.beta;
    return p;
}

gc_probe gc_plain_probe(const gc_prober *b, gc_shape shape) {
    return (gc_probe){.shape = b->scope.shape_count ? nearest_listed(&b->scope, shape)
                                                    : gc_conform_shape(b->runner, shape, b->what.types),
                      .alpha = 1,
                      .placement.column_major = b->runner->kernel.column_major};
}

int gc_exact_bits(const gc_prober *b, const gc_probe *p) {
    int allowed = gc_sum_bits(b->what.allowed);
    /* Without fast accumulation, no sum of small integers stays in an fp8 unit for long enough to fill it. */
    if (b->judging.habits.fast_accumulation && gc_type_bits(b->what.types.a) <= GC_FP8_WIDTH &&
        !gc_is_integer(b->what.types.a))
        allowed = (int)gc_min(allowed, gc_usual_unit(GC_FP8_WIDTH)->sum_bits);
    return p->bits ? (int)gc_min(p->bits, allowed) : allowed;
}

gc_widths gc_allowed_widths(const gc_prober *b, const gc_probe *p) {
    int tf32 = gc_tf32_format().precision, sums = gc_exact_bits(b, p);
    /* Two TF32 parts hold 22 bits. One is left for the way in which they are cut. */
    int inputs = b->what.allowed.math == GC_MATH_TF32     ? tf32
                 : b->what.allowed.math == GC_MATH_TF32X3 ? 2 * tf32 - 1
                                                          : sums;
    return (gc_widths){(int)gc_min(gc_min(inputs, sums), gc_input_bits(b->what.types)), sums};
}

gc_case gc_probe_case(const gc_prober *b, const gc_probe *p) {
    gc_case what = b->what;
    what.shape = p->shape;
    what.alpha = p->alpha;
    what.beta = p->beta;
    return what;
}

bool gc_prober_stage(gc_prober *b, const gc_probe *p) {
    gc_job job = {.what = gc_probe_case(b, p),
                  .place = p->seed % places * place_step,
                  .workspace_byte = p->traps & GC_DIRTY_WORKSPACE ? dirty_byte : 0,
                  .late_inputs = p->traps & GC_LATE_INPUTS,
                  .fence = p->fence,
                  .variant = p->variant};
    gc_placement placement = gc_probe_placement(p);
    b->stage = gc_runner_stage(b->runner, &job, &placement, b->error);
    if (b->stage.base && b->stage.job.bytes > b->before_bytes) {
        gc_arena_free(&b->arena);
        b->before_bytes = b->stage.job.bytes;
        b->before = gc_allocate(&b->arena, GC_HOST, 1, b->before_bytes, b->error);
    }
    gc_stage_fill_surroundings(&b->stage, p->traps & GC_NAN_GUARDS);
    return !gc_failed(b->error);
}

gc_outcome gc_prober_call(gc_prober *b) {
    gc_runner *runner = b->runner;
    bool restarting = runner->isolated && !runner->worker.process;
    double start = gc_now();
    runner->worker.printed[0] = 0;
    gc_outcome outcome = runner->run(runner, &b->stage.job, b->error);
    b->calls++;
    b->last.data = GC_DATA_END;
    b->unfenced |= outcome.unfenced;
    if (b->stage.job.fence.side && outcome.slack > b->slack)
        b->slack = outcome.slack;
    if (outcome.ending == GC_HUNG) {
        b->hangs++;
        runner->time_limit = fmin(runner->time_limit, time_limit_after_a_hang);
    } else if (restarting || outcome.ending == GC_CRASHED) {
        b->seconds_lost += gc_now() - start;
    }
    return outcome;
}

static gc_matrix as_before(const gc_prober *b, gc_matrix m) {
    m.data = b->before + ((char *)m.data - b->stage.base);
    return m;
}

gc_gemm gc_last_gemm(const gc_prober *b) {
    gc_gemm gemm = b->stage.gemm;
    for (int role = 0; role < GC_ROLES; role++)
        if (gemm.matrices[role].data)
            gemm.matrices[role] = as_before(b, gemm.matrices[role]);
    return gemm;
}

gc_problem gc_last_problem(const gc_prober *b, gc_arena *arena, gc_quantisation *quantisation) {
    gc_gemm gemm = gc_last_gemm(b);
    gc_dequantised x = {.a = gemm.matrices[GC_A], .b = gemm.matrices[GC_B]};
    if (gc_comes_with_tables(gemm.what.types))
        x = gc_dequantise(arena, &gemm, b->error);
    if (quantisation)
        *quantisation = x.quantisation;
    return (gc_problem){x.a, x.b, gemm.matrices[gemm.what.beta == 0 ? GC_D : GC_C], gemm.what.alpha,
                        gemm.what.beta};
}

static void judge_anew(gc_prober *b, gc_judgement *judgement) {
    gc_arena arena = {0};
    gc_quantisation quantisation;
    gc_problem problem = gc_last_problem(b, &arena, &quantisation);
    gc_judge_settings settings = b->judging;
    settings.quantisation = gc_comes_with_tables(b->what.types) ? &quantisation : NULL;
    bool large = gc_shape_terms(b->stage.job.what.shape) > worth_a_gpu;
    gc_judge(large ? b->runner->device : &b->cpu, &problem, b->stage.gemm.matrices[GC_D], &settings,
             judgement, b->error);
    gc_arena_free(&arena);
}

/* Of all that the judge sees. */
static uint64_t fingerprint_of_last(const gc_prober *b) {
    const gc_gemm *gemm = &b->stage.gemm;
    uint64_t print = gc_mix(gc_mix(gc_bits(gemm->what.alpha)) + gc_bits(gemm->what.beta));
    for (const gc_matrix *m = gemm->matrices; m <= &gemm->matrices[GC_D]; m++) {
        const int64_t view[] = {(char *)m->data - b->stage.base, m->rows, m->cols, m->row_stride,
                                m->col_stride};
        for (int i = 0; i < GC_COUNT(view); i++)
            print = gc_mix(print + (uint64_t)view[i]);
    }
    for (size_t at = 0; at + sizeof print <= b->stage.job.bytes; at += sizeof print) {
        uint64_t before, after;
        memcpy(&before, b->before + at, sizeof before);
        memcpy(&after, b->stage.base + at, sizeof after);
        print = gc_mix(print + gc_mix(before) + after);
    }
    return print;
}

void gc_judge_last(gc_prober *b, gc_judgement *judgement) {
    gc_known_bugs *known = &b->known_bugs;
    uint64_t print = known->count ? fingerprint_of_last(b) : 0;
    for (int i = 0; i < gc_min(known->count, GC_COUNT(known->at)); i++)
        if (known->at[i].fingerprint == print) {
            *judgement = known->at[i].judgement;
            return;
        }
    judge_anew(b, judgement);
    if (judgement->verdict != GC_BUG)
        return;
    int place = known->count % GC_COUNT(known->at);
    known->at[place].fingerprint = known->count++ ? print : fingerprint_of_last(b);
    known->at[place].judgement = *judgement;
}

static void prefill(gc_matrix m, const gc_probe *p) {
    if (p->traps & GC_NAN_C)
        gc_fill_with_nan(m);
    else if (p->traps & GC_FINITE_C)
        gc_fill_fractions(m, p->seed);
    else
        gc_fill_zeros(m);
}

static void scale(gc_matrix m, int exponent) {
    for (int64_t i = 0; i < m.rows; i++)
        for (int64_t j = 0; j < m.cols; j++)
            gc_set(&m, i, j, ldexp(gc_get(&m, i, j), exponent));
}

/* Random blocks would all have nearly the same scale, so each is made up to 8 times smaller. */
static void fill_quantised(gc_prober *b, gc_operand_stream source) {
    const gc_gemm *gemm = &b->stage.gemm;
    gc_role operand = source.operand == GC_OPERAND_A ? GC_A : GC_B;
    gc_arena arena = {0};
    gc_matrix values = gc_draw_lines(&arena, gemm, source, b->error);
    gc_encoding e = gc_scales_in(gemm, operand).encoding;
    for (int64_t i = 0; values.data && e.scale_type && i < values.rows; i++) {
        uint64_t word = gc_mix(gc_mix(source.seed) + 2 * (uint64_t)(i / e.block_lines) + operand);
        for (int64_t k = 0; k < values.cols; k++)
            gc_set(&values, i, k,
                   gc_get(&values, i, k) * gc_pow2(-(int)(gc_mix(word + (uint64_t)(k / e.block_terms)) % 4)));
    }
    if (values.data)
        gc_quantise(gemm, operand, values);
    gc_arena_free(&arena);
}

static void fill_random(gc_prober *b, const gc_probe *p) {
    static const gc_distribution distributions[GC_DATA_END] = {
        GC_SMALL_INTEGERS, GC_NORMAL, GC_UNIT, GC_WIDE, GC_NORMAL, GC_SIGNED, GC_SIGNED, GC_TINY};
    const gc_gemm *gemm = &b->stage.gemm;
    const gc_matrix *operands = gemm->matrices;
    for (int i = GC_A; i <= (p->beta == 0 ? GC_B : GC_C); i++) {
        gc_operand_stream source = {distributions[p->data], (gc_operand)i, p->seed};
        if (i != GC_C && gc_comes_with_tables(b->what.types))
            fill_quantised(b, source);
        else
            gc_generate(&b->cpu, operands[i], source, b->error);
    }
    if (p->data == GC_DATA_SMALL_A && !gc_has_short_range(b->what.types.a))
        scale(gemm->matrices[GC_A], -20);
    if (p->data == GC_DATA_SUBNORMAL_A || p->data == GC_DATA_SUBNORMAL_B) {
        /* The other operand is large, so that the products are normal numbers. */
        bool of_a = p->data == GC_DATA_SUBNORMAL_A;
        gc_matrix small = operands[of_a ? GC_A : GC_B];
        int least = gc_format_of(small.type).min_exponent;
        scale(small, least - 1);
        scale(operands[of_a ? GC_B : GC_A], -least - 2);
    }
}

void gc_assess_call(gc_prober *b, const gc_known_answer *answer, gc_probe_result *seen) {
    const gc_gemm *gemm = &b->stage.gemm;
    size_t change = gc_stage_first_change(&b->stage, b->before);
    seen->strayed = change != SIZE_MAX;
    if (seen->strayed)
        seen->spot = gc_stage_locate(&b->stage, change);
    seen->judged = !answer->products && !answer->sums;
    if (!seen->judged) {
        seen->mismatch = gc_compare_answer(gemm, as_before(b, gemm->matrices[GC_C]),
                                           as_before(b, gemm->matrices[GC_D]), answer);
        seen->judgement.metrics = seen->mismatch.metrics;
        seen->wrong = seen->mismatch.wrong;
    } else {
        gc_judge_last(b, &seen->judgement);
        seen->wrong = seen->judgement.verdict == GC_BUG;
    }
}

/* A repeat that leaves the same bytes needs no second look. */
static void repeat(gc_prober *b, const gc_probe *p, const gc_known_answer *answer, gc_probe_result *seen) {
    size_t bytes = b->stage.job.bytes;
    gc_arena arena = {0};
    char *first = gc_allocate(&arena, GC_HOST, 1, bytes, b->error);
    if (first)
        memcpy(first, b->stage.base, bytes);
    for (int i = 0; first && i < p->repeats && gc_is_clean(seen) && !gc_prober_stopped(b); i++) {
        memcpy(b->stage.base, b->before, bytes);
        seen->outcome = gc_prober_call(b);
        if (seen->outcome.ending == GC_RAN && memcmp(first, b->stage.base, bytes) != 0) {
            gc_assess_call(b, answer, seen);
            b->bits_vary |= gc_is_clean(seen);
            b->varying_shape = gc_is_clean(seen) ? p->shape : b->varying_shape;
        }
    }
    gc_arena_free(&arena);
}

static gc_integer_plan integer_plan(const gc_prober *b, const gc_probe *p) {
    /* Non-finite values bring a few more terms to sparse operands. */
    int bits = gc_exact_bits(b, p) - (p->data == GC_DATA_NON_FINITE);
    return gc_plan_integers(p, bits - gc_bits_for_scales(b->what.types, bits), b->what.types.d);
}

int64_t gc_count_passes(const gc_prober *b, const gc_probe *p) {
    if (p->data == GC_DATA_DISTINCT_SCALES) {
        const gc_case what = gc_probe_case(b, p);
        return gc_distinct_scale_passes(&what, gc_exact_bits(b, p));
    }
    return p->data == GC_DATA_INTEGERS     ? gc_max(integer_plan(b, p).passes, 1)
           : p->data == GC_DATA_FULL_WIDTH ? gc_full_width_passes(p->shape)
           : gc_is_special(p->data)        ? gc_special_passes(p->data, p->shape)
                                           : 1;
}

/* Where sums are too narrow for the product of any two codes, full-width cases get small integers too. */
static gc_known_answer fill_coded(gc_prober *b, gc_arena *arena, const gc_probe *p, int64_t pass) {
    enum { bits_of_a_term = 16 };
    const gc_gemm *gemm = &b->stage.gemm;
    uint64_t seed = gc_mix(p->seed) + (uint64_t)pass;
    bool is_narrow = gc_sum_bits(b->what.allowed) < bits_of_a_term || (p->bits && p->bits < bits_of_a_term);
    if (p->data == GC_DATA_FULL_WIDTH && !is_narrow)
        return gc_fill_any_codes(arena, gemm, seed, b->error);
    gc_integer_plan plan = integer_plan(b, p);
    if (gc_is_random(p->data) || (!plan.passes && !gc_is_special(p->data))) {
        fill_random(b, p);
        return (gc_known_answer){0};
    }
    gc_integer_lines lines =
        gc_draw_integers(arena, gemm, p, plan.passes ? plan : dense_integers, pass, b->error);
    gc_known_answer answer = gc_store_coded_integers(arena, gemm, lines, gc_exact_bits(b, p), seed, b->error);
    return plan.passes ? answer : (gc_known_answer){0};
}

static gc_known_answer fill_operands(gc_prober *b, gc_arena *arena, const gc_probe *p, int64_t pass) {
    const gc_gemm *gemm = &b->stage.gemm;
    if (p->data == GC_DATA_DISTINCT_SCALES)
        return gc_fill_distinct_scales(arena, gemm, p, gc_exact_bits(b, p), pass, b->error);
    if (gc_is_coded(b->what.types))
        return fill_coded(b, arena, p, pass);
    if (p->data == GC_DATA_FULL_WIDTH)
        return gc_fill_full_width(arena, gemm, gc_allowed_widths(b, p), pass, p->seed, b->error);
    gc_integer_plan plan = gc_is_random(p->data) ? (gc_integer_plan){0} : integer_plan(b, p);
    if (plan.passes)
        return gc_fill_integers(arena, gemm, p, plan, pass, b->error);
    if (gc_is_special(p->data))
        gc_fill_integers(arena, gemm, p, dense_integers, pass, b->error);
    else
        fill_random(b, p);
    return (gc_known_answer){0};
}

bool gc_stage_pass(gc_prober *b, const gc_probe *p, int64_t pass, gc_arena *arena, gc_known_answer *answer) {
    /* Only `reused` is to show a cache. The last pass has the probe's own addresses. */
    gc_probe moved = *p;
    moved.seed += gc_is_special(p->data) ? (uint64_t)(gc_count_passes(b, p) - 1 - pass) * pass_step : 0;
    if (!gc_prober_stage(b, &moved))
        return false;
    const gc_gemm *gemm = &b->stage.gemm;
    *answer = fill_operands(b, arena, p, pass);
    if (p->beta == 0)
        prefill(gemm->matrices[GC_C], p);
    if (gemm->matrices[GC_C].data != gemm->matrices[GC_D].data)
        prefill(gemm->matrices[GC_D], p);
    memcpy(b->before, b->stage.base, b->stage.job.bytes);
    return true;
}

/* With `seen` null, the result is not looked at. */
static void run_pass(gc_prober *b, const gc_probe *p, int64_t pass, gc_probe_result *seen) {
    gc_arena arena = {0};
    gc_known_answer answer;
    if (!gc_stage_pass(b, p, pass, &arena, &answer))
        return;
    gc_outcome outcome = gc_prober_call(b);
    if (seen) {
        seen->outcome = outcome;
        if (outcome.ending == GC_RAN && !gc_failed(b->error))
            gc_assess_call(b, &answer, seen);
        if (p->repeats && gc_is_clean(seen))
            repeat(b, p, &answer, seen);
    }
    gc_arena_free(&arena);
}

static void run_passes(gc_prober *b, const gc_probe *p, gc_probe_result *seen) {
    *seen = (gc_probe_result){.outcome.ending = GC_NO_RESOURCES, .judgement.what = gc_probe_case(b, p)};
    int64_t pass = 0, passes = gc_count_passes(b, p);
    do
        run_pass(b, p, pass, seen);
    while (++pass < passes && gc_is_clean(seen) && !gc_failed(b->error));
    if (pass == passes && seen->outcome.ending == GC_RAN)
        b->last = *p;
}

gc_probe gc_with_other_values(const gc_probe *p) {
    gc_probe other = *p;
    other.data = p->data == GC_DATA_FULL_WIDTH ? GC_DATA_ZEROS : GC_DATA_FULL_WIDTH;
    other.reused = other.second = false;
    return other;
}

gc_probe gc_other_problem(const gc_prober *b, const gc_probe *p) {
    gc_probe other =
        gc_plain_probe(b, (gc_shape){p->shape.m / 2 + 1, p->shape.n / 2 + 1, p->shape.k / 2 + 1});
    other.seed = p->seed + 1;
    other.variant = p->variant;
    return other;
}

/* The battery has mostly just made this call, as a case of its own. */
static void call_with_other_values(gc_prober *b, const gc_probe *p) {
    gc_probe other = gc_with_other_values(p);
    bool is_running = !b->runner->isolated || b->runner->worker.process;
    if (!is_running || b->last.data != other.data || !gc_same_probe(&b->last, &other))
        run_pass(b, &other, gc_count_passes(b, &other) - 1, NULL);
}

void gc_run_probe(gc_prober *b, const gc_probe *p, gc_probe_result *seen) {
    if (p->second) {
        gc_probe other = gc_other_problem(b, p);
        run_passes(b, &other, seen);
    }
    if (p->reused)
        call_with_other_values(b, p);
    run_passes(b, p, seen);
}

bool gc_passes(gc_prober *b, const gc_probe *p) {
    gc_probe_result seen;
    gc_run_probe(b, p, &seen);
    return seen.outcome.ending == GC_RAN && !seen.wrong;
}
