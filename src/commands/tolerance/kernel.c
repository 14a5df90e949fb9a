/* A tolerance that is fitted to a kernel must not be fitted to its bug, so the kernel is judged first. */
#include "src/commands/common/kernel_call.h"
#include "src/commands/tolerance/tolerance.h"
#include "src/report/describe.h"
#include "src/runner/capability.h"

gc_runner *gc_open_tolerance_kernel(gc_run *run, const gc_case *what) {
    const gc_words *arguments = &run->options.arguments;
    if (gc_failed(run->error) || (!arguments->count && !run->kernel))
        return NULL;
    gc_kernel_spec spec = gc_kernel_spec_of(run, arguments->count ? arguments->at[0] : NULL, what->types);
    gc_runner *runner = gc_runner_open(gc_run_device(run, true), &spec, run->error);
    if (runner)
        gc_require_support(runner, gc_kernel_label(run, spec.name), what, run->error);
    return runner;
}

static void note_bad_ending(const gc_outcome *outcome, json_t *row) {
    gc_cause cause = gc_cause_of_ending(outcome->ending);
    gc_put_text(row, "verdict", gc_verdict_name(GC_BUG));
    json_object_set_new(row, "findings", json_pack("[o]", gc_make_finding(cause, 0, outcome->message)));
}

static bool note_judgement(const gc_run *run, const gc_judgement *judgement, json_t *row) {
    json_t *findings = json_array();
    for (int i = 0; i < judgement->finding_count; i++)
        json_array_append_new(findings, gc_describe_finding(judgement, i, run->options.allowed_causes));
    json_object_set_new(row, "findings", findings);
    gc_put_text(row, "verdict", gc_verdict_name(judgement->verdict));
    gc_put_number(row, "kernel_l2", gc_rel_l2(&judgement->metrics));
    return judgement->verdict == GC_OK;
}

static gc_kernel_call call_kernel(gc_arena *arena, gc_runner *runner, const gc_coded_problem *problem,
                                  const gc_case *what, gc_error *error) {
    if (!problem->is_quantised)
        return gc_call_kernel(arena, runner, &problem->values, what, error);
    gc_require_c_to_fit(arena, problem->values.c, what, error);
    gc_kernel_call call = gc_call_kernel_on_codes(arena, runner, &problem->codes, problem->values.c, error);
    call.problem = gc_problem_in(arena, arena->device->memory, &problem->values, error);
    return call;
}

bool gc_observe_kernel(gc_run *run, gc_arena *arena, gc_runner *runner, const gc_coded_problem *problem,
                       const gc_case *what, gc_observation *observed, json_t *row) {
    gc_device *device = arena->device;
    gc_error *error = run->error;
    gc_judge_settings settings = gc_stated_judging(&run->options, what->types);
    settings.quantisation = gc_quantisation_of(problem);
    if (problem->is_quantised)
        settings.allowed = gc_stated_arithmetic(&run->options, what->types);
    gc_kernel_call call = call_kernel(arena, runner, problem, what, error);
    if (gc_failed(error))
        return false;
    if (call.outcome.ending != GC_RAN) {
        note_bad_ending(&call.outcome, row);
        return false;
    }
    gc_truth truth = gc_find_truth(arena, &call.problem, what->types.d, false, error);
    gc_judgement judgement;
    gc_judge_against(device, &truth, call.d, &settings, &judgement, error);
    *observed = (gc_observation){gc_matrix_in(arena, GC_HOST, call.d, error),
                                 gc_matrix_in(arena, GC_HOST, truth.exact, error),
                                 gc_matrix_in(arena, GC_HOST, truth.rest, error)};
    return !gc_failed(error) && note_judgement(run, &judgement, row);
}
