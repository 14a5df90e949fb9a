/* Where the wrong elements lie. */
#ifndef GC_ANALYSIS_REGION_H
#define GC_ANALYSIS_REGION_H

#include "core/arena.h"

enum { GC_RUNS_KEPT = 4, GC_MAP_SIDE = 64 };

/* The rows, or the columns, that hold a wrong element. */
typedef struct gc_runs {
    int64_t covered, count;
    int64_t first[GC_RUNS_KEPT], last[GC_RUNS_KEPT]; /* of the first few runs */
} gc_runs;

typedef struct gc_region {
    int64_t wrong;
    int64_t first_row, rows, cols; /* the part of the result that was mapped */
    gc_runs in_rows, in_cols;
    int map_rows, map_cols;
    uint8_t map[GC_MAP_SIDE][GC_MAP_SIDE]; /* ninths of each cell that are wrong, rounded up */
} gc_region;

/* `wrong` has a byte for each element, row by row. */
void gc_map_region(gc_region *region, const uint8_t *wrong, int64_t rows, int64_t cols, gc_error *error);

/* Whether the wrong elements fill most of the crossings of their rows and columns. */
static inline bool gc_is_solid(const gc_region *region) {
    return 2 * region->wrong > region->in_rows.covered * region->in_cols.covered;
}

/* Whether they fill a block that is only part of the result. */
static inline bool gc_is_block(const gc_region *region) {
    int64_t area = region->in_rows.covered * region->in_cols.covered;
    return 10 * region->wrong >= 9 * area && area < region->rows * region->cols;
}

/* Whether they reach most rows and most columns. */
static inline bool gc_is_widespread(const gc_region *region) {
    return 2 * region->in_rows.covered >= region->rows && 2 * region->in_cols.covered >= region->cols;
}

#endif
