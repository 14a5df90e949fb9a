#include "reference/exact.h"
#include "reference/blas_threads.h"
#include "reference/plan.h"
#include "reference/verify.h"
#include "reference/whole_lines.h"
#include <omp.h>

enum { least_tile = 16, least_depth = 256 };

typedef struct tiling {
    int64_t rows, cols, depth;
    int threads;
    size_t workspace_bytes; /* for each thread */
} tiling;

typedef enum outcome { VERIFIED, NO_INNER_GEMM, NOT_VERIFIED } outcome;

static int64_t even_share(int64_t size, int64_t most) {
    return gc_min(size, gc_round_up(gc_ceil_div(size, gc_ceil_div(size, most)), least_tile));
}

/* Tiles as large as the memory limit allows, and as keep every thread busy. */
static tiling choose_tiling(const gc_exact_ops *ops, const gc_exact_plan *plan, size_t memory_limit) {
    int64_t m = plan->rounded.rows, n = plan->rounded.cols, k = gc_max(plan->a.entries.cols, 1);
    bool worth_threads = ops->threaded && (double)m * (double)n * (double)(k + 256) > 1 << 22;
    tiling t = {even_share(m, ops->largest_tile), even_share(n, ops->largest_tile),
                gc_min(k, ops->panel_depth), worth_threads ? omp_get_max_threads() : 1, 0};
    for (;;) {
        int64_t tiles = gc_ceil_div(m, t.rows) * gc_ceil_div(n, t.cols), longer = gc_max(t.rows, t.cols);
        t.workspace_bytes =
            (size_t)gc_round_up((int64_t)ops->workspace_bytes(plan->crt.count, t.rows, t.cols, t.depth), 256);
        bool too_large = t.workspace_bytes * (size_t)gc_min(t.threads, tiles) > memory_limit;
        bool threads_idle = tiles * 8 < gc_round_up(tiles, t.threads) * 7;
        if (too_large && t.depth > least_depth && t.depth > longer) {
            t.depth = gc_round_up(t.depth / 2, least_depth);
        } else if ((too_large || threads_idle) && longer > least_tile) {
            *(t.rows == longer ? &t.rows : &t.cols) = gc_round_up(gc_ceil_div(longer, 2), least_tile);
        } else {
            t.threads = (int)gc_min(t.threads, tiles);
            return t;
        }
    }
}

static bool compute_tiles(gc_arena *arena, const gc_exact_ops *ops, const gc_exact_plan *plan,
                          unsigned long long *projection, gc_error *error) {
    tiling t = choose_tiling(ops, plan, arena->device->memory_limit);
    char *workspace = gc_allocate(arena, arena->device->memory, t.threads, t.workspace_bytes, error);
    if (!workspace)
        return true;
    int64_t m = plan->rounded.rows, n = plan->rounded.cols, across = gc_ceil_div(n, t.cols);
    bool able = true;
    if (t.threads > 1)
        gc_begin_serial_blas();
        /* Threads share `error`, which is safe because the CPU's tiles cannot fail. */
#pragma omp parallel for schedule(dynamic) num_threads(t.threads) reduction(&& : able)
    for (int64_t index = 0; index < gc_ceil_div(m, t.rows) * across; index++) {
        int64_t row = index / across * t.rows, col = index % across * t.cols;
        gc_tile tile = {row, col, gc_min(t.rows, m - row), gc_min(t.cols, n - col)};
        able = able && ops->compute_tile(arena->device, plan, tile, t.depth,
                                         workspace + (size_t)omp_get_thread_num() * t.workspace_bytes,
                                         projection, error);
    }
    if (t.threads > 1)
        gc_end_serial_blas();
    return able;
}

static gc_matrix output_on(gc_arena *arena, gc_matrix wanted, gc_error *error) {
    gc_memory memory = arena->device->memory;
    return wanted.memory == memory || !wanted.data
               ? wanted
               : gc_new_matrix(arena, memory, wanted.type, wanted.rows, wanted.cols, error);
}

static bool is_all_whole(const gc_side *side) {
    for (int64_t i = 0; i < side->entries.rows; i++)
        if (!gc_is_whole(&side->lines[i]))
            return false;
    return true;
}

static outcome attempt(gc_arena *arena, const gc_exact_ops *ops, const gc_problem *problem, gc_matrix rounded,
                       gc_matrix rest, gc_exact_trace *trace, gc_error *error) {
    gc_problem local = gc_problem_in(arena, arena->device->memory, problem, error);
    gc_exact_plan plan = {.a.entries = local.a,
                          .b.entries = gc_transposed(local.b),
                          .c = local.c,
                          .rounded = output_on(arena, rounded, error),
                          .rest = output_on(arena, rest, error),
                          .alpha = local.alpha,
                          .beta = local.beta,
                          .inner_seconds = ops->inner_seconds,
                          .only_shifted =
                              local.beta == 0 && isnormal(local.alpha) && gc_bits(local.alpha) << 12 == 0};
    gc_make_plan(arena, ops, &plan, trace, error);
    unsigned long long *projections = gc_new_on_device(arena, 2, sizeof *projections, error);
    gc_oracle_sample sample = gc_take_sample(arena, ops, &plan, error);
    if (gc_failed(error))
        return VERIFIED;
    bool is_on_cpu = arena->device->memory == GC_HOST;
    trace->sampled = (int)(sample.rows * sample.cols);
    gc_project_operands(arena, ops, &plan, &projections[0], error);
    if (!(is_on_cpu && (is_all_whole(&plan.a) || is_all_whole(&plan.b))) &&
        !compute_tiles(arena, ops, &plan, &projections[1], error))
        return NO_INNER_GEMM;
    if (is_on_cpu && trace->whole_lines)
        gc_sum_whole_lines(arena, &plan, error);
    bool agrees = gc_sample_agrees(arena, &sample, &plan, error);
    projections = gc_download(arena, projections, 2, sizeof *projections, error);
    if (projections && (!agrees || projections[0] % GC_PRIME != projections[1] % GC_PRIME))
        return NOT_VERIFIED;
    if (plan.rounded.data != rounded.data)
        gc_copy_matrix(arena->device, rounded, plan.rounded, error);
    if (plan.rest.data != rest.data)
        gc_copy_matrix(arena->device, rest, plan.rest, error);
    return VERIFIED;
}

/* One more try on the CPU, with copies of whatever is on the GPU. */
static outcome attempt_on_cpu(gc_arena *arena, const gc_problem *problem, gc_matrix rounded, gc_matrix rest,
                              gc_exact_trace *trace, gc_error *error) {
    gc_device cpu;
    gc_cpu_open(&cpu);
    gc_arena host = {.device = &cpu};
    gc_problem local = gc_problem_in(arena, GC_HOST, problem, error);
    gc_matrix outputs[2] = {output_on(&host, rounded, error), output_on(&host, rest, error)};
    outcome result = attempt(&host, &gc_cpu_exact_ops, &local, outputs[0], outputs[1], trace, error);
    if (outputs[0].data != rounded.data)
        gc_copy_matrix(arena->device, rounded, outputs[0], error);
    if (outputs[1].data != rest.data)
        gc_copy_matrix(arena->device, rest, outputs[1], error);
    gc_arena_free(&host);
    return result;
}

gc_exact_trace gc_exact_through(gc_device *device, const gc_exact_ops *ops, const gc_problem *problem,
                                gc_matrix rounded, gc_matrix rest, gc_error *error) {
    gc_exact_trace trace = {0};
    if (gc_failed(error) || !rounded.rows || !rounded.cols)
        return trace;
    gc_problem read = *problem;
    if (read.alpha == 0)
        read.a.cols = read.b.rows = 0;
    if (read.beta == 0)
        read.c.data = NULL;
    gc_arena arena = {.device = device};
    ops = ops ? ops : gc_exact_ops_of(device);
    outcome result = attempt(&arena, ops, &read, rounded, rest, &trace, error);
    gc_arena_free(&arena);
    if (result != VERIFIED && ops != &gc_cpu_exact_ops) {
        snprintf(device->note, sizeof device->note, "the exact product ran on the CPU, because %s",
                 result == NO_INNER_GEMM ? "cuBLAS has no int8 GEMM for this GPU"
                                         : "the GPU's failed its verification");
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
    gc_exact_through(device, NULL, problem, rounded, rest, error);
}
