#include "reference/exact.h"
#include "reference/plan.h"
#include "reference/tiles.h"
#include "reference/verify.h"

typedef enum outcome { VERIFIED, NO_INNER_GEMM, NOT_VERIFIED } outcome;

static gc_matrix output_on(gc_arena *arena, gc_matrix wanted, gc_error *error) {
    gc_memory memory = arena->device->memory;
    return wanted.memory == memory || !wanted.data
               ? wanted
               : gc_new_matrix(arena, memory, wanted.type, wanted.rows, wanted.cols, error);
}

static void count_outliers(gc_arena *arena, const gc_side *side, gc_exact_trace *trace, gc_error *error) {
    const gc_line *lines = gc_download(arena, side->lines, side->entries.rows, sizeof *lines, error);
    for (int64_t i = 0; lines && i < side->entries.rows; i++) {
        trace->whole_lines += gc_is_whole(&lines[i]);
        trace->outliers += gc_is_whole(&lines[i]) ? 0 : lines[i].outliers;
    }
}

static outcome attempt(gc_arena *arena, const gc_exact_ops *ops, const gc_stack *stack, gc_matrix rounded,
                       gc_matrix rest, gc_exact_trace *trace, gc_error *error) {
    gc_problem local = gc_problem_in(arena, arena->device->memory, &stack->problem, error);
    gc_exact_plan plan = {.a = {local.a, .parts = stack->parts},
                          .b = {gc_transposed(local.b), .is_b = true, .parts = stack->parts},
                          .c = local.c,
                          .rounded = output_on(arena, rounded, error),
                          .rest = output_on(arena, rest, error),
                          .alpha = local.alpha,
                          .beta = local.beta,
                          .inner_nanoseconds = ops->inner_nanoseconds,
                          .only_shifted =
                              local.beta == 0 && isnormal(local.alpha) && gc_bits(local.alpha) << 12 == 0};
    unsigned long long *projections = gc_new_on_device(arena, 2, sizeof *projections, error);
    const gc_survey *surveys =
        stack->surveys ? stack->surveys
                       : gc_survey_rows(arena, ops, (gc_matrix[]){plan.a.entries, plan.b.entries}, 2, error);
    if (gc_failed(error))
        return VERIFIED;
    gc_make_plan(arena, ops, &plan, surveys, error);
    if (gc_failed(error))
        return VERIFIED;
    gc_oracle_sample sample = gc_take_sample(arena, ops, &plan, error);
    gc_project_operands(arena, ops, &plan, &projections[0], error);
    trace->moduli = plan.crt.count;
    trace->sampled = (int)(sample.rows * sample.cols);
    if (!gc_compute_tiles(arena, ops, &plan, &projections[1], error))
        return NO_INNER_GEMM;
    gc_task task = arena->device->while_busy;
    if (task.run && !gc_failed(error)) {
        arena->device->while_busy.run = NULL;
        task.run(task.argument);
    }
    bool agrees = gc_sample_agrees(arena, &sample, &plan, error);
    projections = gc_download(arena, projections, 2, sizeof *projections, error);
    if (projections && (!agrees || projections[0] % GC_PRIME != projections[1] % GC_PRIME))
        return NOT_VERIFIED;
    if (stack->counts_outliers) {
        count_outliers(arena, &plan.a, trace, error);
        count_outliers(arena, &plan.b, trace, error);
    }
    if (plan.rounded.data != rounded.data)
        gc_copy_matrix(arena->device, rounded, plan.rounded, error);
    if (plan.rest.data != rest.data)
        gc_copy_matrix(arena->device, rest, plan.rest, error);
    return VERIFIED;
}

/* One more try on the CPU, with copies of whatever is on the GPU. */
static outcome attempt_on_cpu(gc_arena *arena, const gc_stack *stack, gc_matrix rounded, gc_matrix rest,
                              gc_exact_trace *trace, gc_error *error) {
    gc_device cpu;
    gc_cpu_open(&cpu);
    gc_arena host = {.device = &cpu};
    gc_stack local = {gc_problem_in(arena, GC_HOST, &stack->problem, error), .parts = stack->parts};
    gc_matrix outputs[2] = {output_on(&host, rounded, error), output_on(&host, rest, error)};
    outcome result = attempt(&host, &gc_cpu_exact_ops, &local, outputs[0], outputs[1], trace, error);
    if (outputs[0].data != rounded.data)
        gc_copy_matrix(arena->device, rounded, outputs[0], error);
    if (outputs[1].data != rest.data)
        gc_copy_matrix(arena->device, rest, outputs[1], error);
    gc_arena_free(&host);
    return result;
}

gc_exact_trace gc_exact_of_stack(gc_device *device, const gc_exact_ops *ops, const gc_stack *stack,
                                 gc_matrix rounded, gc_matrix rest, gc_error *error) {
    gc_exact_trace trace = {0};
    if (gc_failed(error) || !rounded.rows || !rounded.cols)
        return trace;
    gc_stack read = *stack;
    if (read.problem.alpha == 0) {
        read.problem.a.cols = read.problem.b.rows = 0;
        read.surveys = NULL;
    }
    if (read.problem.beta == 0)
        read.problem.c.data = NULL;
    gc_arena arena = {.device = device};
    ops = ops ? ops : gc_exact_ops_of(device);
    outcome result = attempt(&arena, ops, &read, rounded, rest, &trace, error);
    gc_arena_free(&arena);
    if (result != VERIFIED && ops != &gc_cpu_exact_ops) {
        snprintf(device->note, sizeof device->note, "the exact product ran on the CPU, because %s",
                 result == NO_INNER_GEMM       ? "cuBLAS has no int8 GEMM for this GPU"
                 : device->memory == GC_DEVICE ? "the GPU's failed its verification"
                                               : "its int8 form failed its verification, and DGEMM was used");
        trace = (gc_exact_trace){.fell_back = true};
        result = attempt_on_cpu(&arena, &read, rounded, rest, &trace, error);
        gc_arena_free(&arena);
    }
    if (result != VERIFIED)
        gc_fail(error, GC_MACHINE_FAILED,
                "the exact product failed its own verification: suspect the installed OpenBLAS or this "
                "machine's memory");
    return trace;
}

void gc_exact(gc_device *device, const gc_problem *problem, gc_matrix rounded, gc_matrix rest,
              gc_error *error) {
    gc_exact_of_stack(device, NULL, &(gc_stack){*problem, .parts = 1}, rounded, rest, error);
}
