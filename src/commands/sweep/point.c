/* One kernel on one problem: poison, run, judge, and apply the rules. */
#include "src/commands/sweep/row_rules.h"
#include "src/commands/sweep/sweep.h"
#include "src/problem/quantise.h"
#include "src/report/case_keys.h"
#include "src/report/describe.h"

/* The usual reference for a quantised product dequantises to f32 first. */
static void run_loop(gc_point *p, gc_problem problem, gc_error *error) {
    gc_arena arena = {.device = p->arena.device};
    gc_matrix *operands[] = {&problem.a, &problem.b};
    for (int i = 0; i < GC_COUNT(operands) && gc_comes_with_tables(p->recipe.what.types); i++) {
        gc_matrix values = *operands[i];
        *operands[i] = gc_new_matrix(&arena, values.memory, GC_F32, values.rows, values.cols, error);
        gc_copy_matrix(arena.device, *operands[i], values, error);
    }
    gc_screen_ops_of(arena.device)->cpu_loop(&problem, p->d, error);
    gc_arena_free(&arena);
}

void gc_point_open(gc_point *p, gc_run *run, const gc_recipe *recipe) {
    gc_device *device = &run->device;
    gc_error *error = run->error;
    *p = (gc_point){.arena.device = device, .recipe = *recipe};
    gc_coded_problem made = gc_make_coded_problem(&p->arena, device->memory, recipe, error);
    gc_problem problem = made.values;
    p->coded = made.codes;
    p->quantisation = made.quantisation;
    p->d = gc_new_matrix(&p->arena, device->memory, recipe->what.types.d, recipe->what.shape.m,
                         recipe->what.shape.n, error);
    p->truth = gc_find_truth(&p->arena, &problem, recipe->what.types.d, true, error);
    p->exact = gc_matrix_in(&p->arena, GC_HOST, p->truth.exact, error);
    p->magnitudes = gc_magnitudes_on_host(&p->arena, &p->truth, error);
    run_loop(p, problem, error);
    gc_metrics of_loop = gc_measure(device, &p->truth, p->d, error);
    p->loop_rel_l2 = gc_rel_l2(&of_loop);
    p->loop = gc_new_matrix(&p->arena, GC_HOST, p->d.type, p->d.rows, p->d.cols, error);
    gc_copy_matrix(device, p->loop, p->d, error);
}

typedef enum prefill { NANS, FINITE_VALUES, ZEROS } prefill;

static void fill(gc_point *p, gc_matrix m, prefill with, gc_error *error) {
    gc_device *device = p->arena.device;
    if (p->recipe.what.beta != 0)
        gc_copy_matrix(device, m, p->truth.problem.c, error);
    else if (with == FINITE_VALUES)
        gc_generate(device, m, (gc_operand_stream){GC_LOGNORMAL, GC_OPERAND_C, p->recipe.seed}, error);
    else
        device->ops->fill(m.data, with == NANS ? 0xff : 0, gc_bytes(m.type, m.rows * m.cols), error);
}

typedef struct measurement {
    gc_point *point;
    gc_run *run;
    gc_runner *runner;
    gc_judge_settings settings;
    double seconds; /* the fastest call after the first, which is the warm-up */
    int calls;
    bool left_running;
} measurement;

static gc_outcome multiply(gc_point *p, gc_runner *runner, gc_error *error) {
    if (!gc_comes_with_tables(p->recipe.what.types))
        return gc_runner_multiply(runner, &p->truth.problem, p->d, p->recipe.what.allowed, error);
    p->coded.matrices[GC_C] = p->coded.matrices[GC_D] = p->d;
    return gc_runner_compute(runner, &p->coded, error);
}

static gc_outcome call(measurement *t, prefill with) {
    fill(t->point, t->point->d, with, t->run->error);
    gc_outcome outcome = multiply(t->point, t->runner, t->run->error);
    t->left_running |= outcome.left_running;
    if (t->calls++)
        t->seconds = fmin(t->seconds, outcome.seconds);
    return outcome;
}

static void judge(measurement *t, prefill with, gc_judgement *judgement) {
    gc_arena arena = {.device = &t->run->device};
    gc_truth truth = t->point->truth;
    if (with != ZEROS && truth.problem.beta == 0) {
        gc_matrix d = t->point->d;
        truth.problem.c = gc_new_matrix(&arena, d.memory, d.type, d.rows, d.cols, t->run->error);
        fill(t->point, truth.problem.c, with, t->run->error);
    }
    gc_judge_against(arena.device, &truth, t->point->d, &t->settings, judgement, t->run->error);
    gc_arena_free(&arena);
}

static void add_rule_results(json_t *row, gc_point *p, gc_run *run) {
    gc_arena arena = {.device = &run->device};
    gc_comparison comparison = {gc_matrix_in(&arena, GC_HOST, p->d, run->error),
                                p->exact,
                                p->magnitudes,
                                p->recipe.what.shape.k,
                                p->recipe.what.types.a,
                                p->recipe.what.types.b};
    gc_threshold threshold = run->options.threshold;
    int leading = gc_leading_rule_for(comparison.a, p->d.type, threshold).rule;
    for (int side = 0; side < 2 && !gc_failed(run->error); side++, comparison.reference = p->loop) {
        gc_rule_results rule_results = gc_no_rule_results();
        gc_apply_rules(&rule_results, &comparison, threshold);
        const char *against = side ? "cpu_loop" : "exact";
        for (int i = 0; i < GC_RULE_END; i++)
            if (rule_results.applies[i])
                gc_put_text(row, gc_result_key(i, against).text, rule_results.of[i].passes ? "pass" : "fail");
        gc_put_number(row, gc_figure_key(GC_RULE_L2FE, against).text, rule_results.of[GC_RULE_L2FE].figure);
        gc_put_number(row, gc_figure_key(leading, against).text, rule_results.of[leading].figure);
    }
    gc_arena_free(&arena);
}

/* What the buffer held changed the result. Finite values tell an unwritten element from one that was read. */
static json_t *poison_finding(const gc_judgement *with_finite, const gc_judgement *with_zeros, int64_t nans,
                              gc_cause_set allowed) {
    gc_cause cause = with_finite->finding_count ? with_finite->findings[0].cause : GC_NO_CAUSE;
    if (cause == GC_UNWRITTEN || cause == GC_BETA_ZERO_READS_C)
        return gc_describe_finding(with_finite, 0, allowed);
    gc_sentence s = {""};
    gc_append(&s,
              "With NaN in C before the call, %ld of %ld elements came out NaN although beta = 0: the kernel "
              "computes 0·C.",
              nans, with_zeros->metrics.elements);
    return gc_make_finding(GC_BETA_ZERO_READS_C, allowed, s.text);
}

static void settle_verdict(json_t *row, json_t *findings, gc_verdict verdict, gc_cause_set allowed) {
    for (size_t i = 0; i < json_array_size(findings); i++)
        verdict =
            gc_worse(verdict, gc_verdict_for(gc_cause_named(gc_text_at(json_array_get(findings, i), "cause")),
                                             allowed));
    gc_put_text(row, "verdict", gc_verdict_name(verdict));
    gc_put_text(row, "cause", gc_text_at(json_array_get(findings, 0), "cause"));
    json_object_set_new(row, "findings", findings);
}

static json_t *failed_row(const measurement *t, const gc_outcome *outcome) {
    gc_judgement blank = {.what = t->point->recipe.what, .metrics.non_finite = 1, .envelope_share = NAN};
    json_t *row = json_object();
    gc_describe_row(row, &blank);
    gc_cause cause = gc_cause_of_ending(outcome->ending);
    settle_verdict(
        row,
        json_pack("[o]", gc_make_finding(cause, t->settings.allowed_causes,
                                         gc_path_of("The call ended with: %s.", outcome->message).text)),
        GC_INCONCLUSIVE, t->settings.allowed_causes);
    return row;
}

static bool has_cause(const json_t *findings, gc_cause cause) {
    for (size_t i = 0; i < json_array_size(findings); i++)
        if (gc_cause_named(gc_text_at(json_array_get(findings, i), "cause")) == cause)
            return true;
    return false;
}

/* The figures are those of the run on a zeroed C, so that a kernel which reads C still gets its curve. */
static json_t *measured_row(measurement *t, const gc_judgement judged[3]) {
    const gc_judgement *j = &judged[ZEROS];
    gc_cause_set allowed = t->settings.allowed_causes;
    json_t *row = json_object(), *findings = json_array();
    int64_t nans = judged[NANS].metrics.non_finite - j->metrics.non_finite;
    if (t->point->recipe.what.beta == 0 && nans > 0 && judged[NANS].finding_count)
        json_array_append_new(findings, poison_finding(&judged[FINITE_VALUES], j, nans, allowed));
    for (int with = ZEROS; with >= (json_array_size(findings) ? ZEROS : NANS); with--)
        for (int i = 0; i < judged[with].finding_count; i++)
            if (!has_cause(findings, judged[with].findings[i].cause))
                json_array_append_new(findings, gc_describe_finding(&judged[with], i, allowed));
    if (t->left_running)
        json_array_append_new(findings, gc_make_finding(GC_INTERMITTENT, allowed, GC_LEFT_RUNNING));
    gc_describe_row(row, j);
    gc_put_signature(row, t->point->recipe.what.types);
    settle_verdict(row, findings, j->verdict, allowed);
    gc_put_number(row, "bound_share", j->metrics.bound_share);
    gc_put_number(row, "envelope", gc_ratio(j->typical_envelope, j->typical_exact));
    gc_put_number(row, "gflops",
                  gc_ratio(2e-9 * (double)j->what.shape.m * (double)j->what.shape.n * (double)j->what.shape.k,
                           t->seconds));
    gc_put_number(row, "cpu_loop_rel_l2", t->point->loop_rel_l2);
    add_rule_results(row, t->point, t->run);
    return row;
}

json_t *gc_measure_point(gc_point *p, gc_run *run, gc_runner *runner, gc_sentence *reason) {
    measurement t = {p, run, runner, gc_stated_judging(&run->options, p->recipe.what.types),
                     .seconds = INFINITY};
    t.settings.quantisation = gc_comes_with_tables(p->recipe.what.types) ? &p->quantisation : NULL;
    gc_judgement judged[3];
    for (prefill with = NANS; with <= ZEROS; with++) {
        gc_outcome outcome = call(&t, with);
        if (outcome.ending != GC_RAN || gc_failed(run->error)) {
            gc_append(reason, "%s", outcome.message);
            return outcome.ending == GC_UNSUPPORTED || gc_failed(run->error) ? NULL
                                                                             : failed_row(&t, &outcome);
        }
        /* A right result that comes again with the same bits needs no second judgement. */
        const gc_judgement *last = with > NANS ? &judged[with - 1] : NULL;
        if (last && gc_causes[last->findings[0].cause].verdict != GC_BUG &&
            gc_measure(&run->device, &p->truth, p->d, run->error).digest == last->metrics.digest)
            judged[with] = *last;
        else
            judge(&t, with, &judged[with]);
    }
    return measured_row(&t, judged);
}
