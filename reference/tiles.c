#include "reference/tiles.h"
#include "reference/blas_threads.h"
#include "reference/whole_lines.h"
#include <omp.h>

enum { least_tile = 16, least_depth = 256, most_parts_together = 512 };

typedef struct tiling {
    int64_t rows, cols, depth;
    int64_t parts; /* that a GPU does together */
    int threads;
    size_t workspace_bytes; /* for each thread, and each of those parts */
} tiling;

static int64_t even_share(int64_t size, int64_t most) {
    return gc_min(size, gc_round_up(gc_ceil_div(size, gc_ceil_div(size, most)), least_tile));
}

/* Tiles as large as the memory limit allows, and as keep every thread busy. */
static tiling choose_tiling(const gc_exact_ops *ops, const gc_exact_plan *plan, const gc_device *device) {
    int64_t m = gc_lines_per_part(&plan->a), n = plan->rounded.cols, k = gc_max(plan->a.entries.cols, 1),
            parts = plan->a.parts;
    bool worth_threads = ops->threaded && (double)(parts * m) * (double)n * (double)(k + 256) > 1 << 22;
    tiling t = {even_share(m, ops->largest_tile),
                even_share(n, ops->largest_tile),
                gc_min(k, ops->panel_depth),
                1,
                worth_threads ? omp_get_max_threads() : 1,
                0};
    for (;;) {
        int64_t tiles = parts * gc_ceil_div(m, t.rows) * gc_ceil_div(n, t.cols),
                longer = gc_max(t.rows, t.cols);
        t.workspace_bytes =
            (size_t)gc_round_up((int64_t)ops->workspace_bytes(plan->crt.count, t.rows, t.cols, t.depth), 256);
        bool too_large = t.workspace_bytes * (size_t)gc_min(t.threads, tiles) > device->memory_limit;
        bool threads_idle = tiles * 8 < gc_round_up(tiles, t.threads) * 7;
        if (too_large && t.depth > least_depth && t.depth > longer) {
            t.depth = gc_round_up(t.depth / 2, least_depth);
        } else if ((too_large || threads_idle) && longer > least_tile) {
            *(t.rows == longer ? &t.rows : &t.cols) = gc_round_up(gc_ceil_div(longer, 2), least_tile);
        } else {
            t.threads = (int)gc_min(t.threads, tiles);
            if (device->memory == GC_DEVICE)
                t.parts = gc_clamp((int64_t)(device->memory_limit / (t.workspace_bytes + 1)), 1,
                                   gc_min(parts, most_parts_together));
            return t;
        }
    }
}

static int64_t count_whole(const gc_side *side) {
    int64_t count = 0;
    for (int64_t i = 0; i < side->entries.rows; i++)
        count += gc_is_whole(&side->lines[i]);
    return count;
}

static bool compute_from_residues(gc_arena *arena, const gc_exact_ops *ops, const gc_exact_plan *plan,
                                  unsigned long long *projection, gc_error *error) {
    tiling t = choose_tiling(ops, plan, arena->device);
    char *workspace =
        gc_allocate(arena, arena->device->memory, t.threads * t.parts, t.workspace_bytes, error);
    if (!workspace)
        return true;
    int64_t m = gc_lines_per_part(&plan->a), n = plan->rounded.cols, parts = plan->a.parts;
    int64_t across = gc_ceil_div(n, t.cols), in_a_part = gc_ceil_div(m, t.rows) * across;
    bool able = true;
    if (t.threads > 1)
        gc_begin_serial_blas();
        /* Threads share `error`, which is safe because the CPU's tiles cannot fail. */
#pragma omp parallel for schedule(dynamic) num_threads(t.threads) reduction(&& : able)
    for (int64_t index = 0; index < gc_ceil_div(parts, t.parts) * in_a_part; index++) {
        int64_t part = index / in_a_part * t.parts, row = index % in_a_part / across * t.rows,
                col = index % across * t.cols;
        gc_tile tile = {row, col, gc_min(t.rows, m - row), gc_min(t.cols, n - col)};
        gc_exact_plan own = *plan;
        gc_keep_parts(&own, part, gc_min(t.parts, parts - part));
        able = able && ops->compute_tile(arena->device, &own, tile, t.depth,
                                         workspace + (size_t)omp_get_thread_num() * t.workspace_bytes,
                                         projection, error);
    }
    if (t.threads > 1)
        gc_end_serial_blas();
    return able;
}

bool gc_compute_tiles(gc_arena *arena, const gc_exact_ops *ops, const gc_exact_plan *plan,
                      unsigned long long *projection, gc_error *error) {
    bool is_on_cpu = arena->device->memory == GC_HOST;
    int64_t rows = is_on_cpu ? count_whole(&plan->a) : 0, cols = is_on_cpu ? count_whole(&plan->b) : 0;
    gc_arena scratch = {.device = arena->device};
    bool able = rows == plan->a.entries.rows || cols == plan->b.entries.rows ||
                compute_from_residues(&scratch, ops, plan, projection, error);
    gc_arena_free(&scratch);
    for (int64_t part = 0; able && rows + cols && part < plan->a.parts; part++) {
        gc_exact_plan own = *plan;
        gc_keep_parts(&own, part, 1);
        if (count_whole(&own.a) || count_whole(&own.b))
            gc_sum_whole_lines(&scratch, &own, error);
        gc_arena_free(&scratch);
    }
    return able;
}
