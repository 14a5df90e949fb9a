#include "src/analysis/region.h"

static gc_runs find_runs(const bool *marked, int64_t length) {
    gc_runs runs = {0};
    for (int64_t i = 0; i < length; i++) {
        if (!marked[i])
            continue;
        runs.covered++;
        if ((i == 0 || !marked[i - 1]) && runs.count++ < GC_RUNS_KEPT)
            runs.first[runs.count - 1] = i;
        if (runs.count <= GC_RUNS_KEPT)
            runs.last[runs.count - 1] = i;
    }
    return runs;
}

void gc_map_region(gc_region *region, const uint8_t *wrong, int64_t rows, int64_t cols, gc_error *error) {
    *region = (gc_region){.rows = rows,
                          .cols = cols,
                          .map_rows = (int)gc_min(rows, GC_MAP_SIDE),
                          .map_cols = (int)gc_min(cols, GC_MAP_SIDE)};
    gc_arena arena = {0};
    bool *marked = gc_new(&arena, rows + cols, sizeof *marked, error);
    for (int cell = 0; marked && cell < region->map_rows * region->map_cols; cell++) {
        int row = cell / region->map_cols, col = cell % region->map_cols;
        int64_t count = 0, size = 0;
        for (int64_t i = rows * row / region->map_rows; i < rows * (row + 1) / region->map_rows; i++)
            for (int64_t j = cols * col / region->map_cols; j < cols * (col + 1) / region->map_cols;
                 j++, size++)
                if (wrong[i * cols + j]) {
                    marked[i] = marked[rows + j] = true;
                    count++;
                }
        region->map[row][col] = (uint8_t)gc_ceil_div(9 * count, gc_max(size, 1));
        region->wrong += count;
    }
    if (marked) {
        region->in_rows = find_runs(marked, rows);
        region->in_cols = find_runs(marked + rows, cols);
    }
    gc_arena_free(&arena);
}
