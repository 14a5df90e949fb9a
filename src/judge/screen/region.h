/* Where some elements of a result lie. */
#ifndef GC_JUDGE_SCREEN_REGION_H
#define GC_JUDGE_SCREEN_REGION_H

#include "core/arena.h"
#include "src/judge/margins/margins.h"

/* A set of elements, with a bit for each, row by row. */
typedef struct gc_marks {
    uint64_t *words;
    int64_t rows, cols, count;
} gc_marks;

gc_marks gc_new_marks(gc_arena *arena, int64_t rows, int64_t cols, gc_error *error);

static inline bool gc_is_marked(const gc_marks *marks, int64_t index) {
    return marks->count && marks->words[index / 64] >> index % 64 & 1;
}

static inline void gc_add_mark(gc_marks *marks, int64_t index) {
    marks->count += !gc_is_marked(marks, index);
    marks->words[index / 64] |= 1ULL << index % 64;
}

/* New sets: the elements that are not in `marks`, and those of `marks` that are not in `others`. */
gc_marks gc_complement(gc_arena *arena, const gc_marks *marks, gc_error *error);
gc_marks gc_marks_without(gc_arena *arena, const gc_marks *marks, const gc_marks *others, gc_error *error);

enum { GC_REAL_PART = 1, GC_IMAGINARY_PART = 2 };

/* For a set of parts that lie side by side: a new one of the complex elements that have a part in it. Adds
 * the kinds of part to `parts`. */
gc_marks gc_whole_elements(gc_arena *arena, const gc_marks *marks, unsigned *parts, gc_error *error);

/* The first marked element from `index` on, or -1. */
int64_t gc_next_mark(const gc_marks *marks, int64_t index);

/* One element from each of `count` equal stretches of the set, or of the whole result if `marks` has no
 * words. Returns how many there are, which is fewer in a smaller set. */
int gc_spread_over(const gc_marks *marks, int count, int64_t *indices);

enum { GC_RUNS_KEPT = 4, GC_MAP_SIDE = 64 };

/* The rows, or the columns, that hold an element of the set. */
typedef struct gc_runs {
    int64_t covered, count, end;                     /* end: past the last of all */
    int64_t first[GC_RUNS_KEPT], last[GC_RUNS_KEPT]; /* of the first few runs */
} gc_runs;

typedef struct gc_region {
    int64_t wrong, rows, cols;
    gc_runs in_rows, in_cols;
    int map_rows, map_cols;
    uint8_t map[GC_MAP_SIDE][GC_MAP_SIDE]; /* ninths of each cell that are wrong, rounded up */
} gc_region;

void gc_map_region(gc_region *region, const gc_marks *wrong, gc_error *error);

/* Whether the wrong elements fill most of the crossings of their rows and columns. */
static inline bool gc_is_solid(const gc_region *region) {
    return gc_is_most(region->wrong, region->in_rows.covered * region->in_cols.covered);
}

/* Whether they fill a block that is only part of the result. */
static inline bool gc_is_block(const gc_region *region) {
    int64_t area = region->in_rows.covered * region->in_cols.covered;
    return gc_is_nearly_all(region->wrong, area) && area < region->rows * region->cols;
}

static inline bool gc_is_in_one_place(const gc_region *region) {
    return (double)(region->in_rows.count + region->in_cols.count) <= gc_margins.runs_of_one_place;
}

/* Scattered elements of one line fill their crossings too, but are no tile. */
static inline bool gc_is_one_tile(const gc_region *region) {
    return gc_makes_a_pattern(region->wrong) && gc_is_block(region) && gc_is_in_one_place(region);
}

/* Whether they lie in one line of several. */
static inline bool gc_is_one_row(const gc_region *region) {
    return region->in_rows.covered == 1 && region->rows > 2;
}

static inline bool gc_is_one_column(const gc_region *region) {
    return region->in_cols.covered == 1 && region->cols > 2;
}

/* Whether they reach most rows and most columns. */
static inline bool gc_is_widespread(const gc_region *region) {
    return 2 * region->in_rows.covered >= region->rows && 2 * region->in_cols.covered >= region->cols;
}

static inline bool gc_spans(const gc_runs *runs, int64_t line) {
    return line >= runs->first[0] && line < runs->end;
}

/* Whether an element lies in the smallest rectangle around them. */
static inline bool gc_is_within(const gc_region *region, int64_t row, int64_t col) {
    return gc_spans(&region->in_rows, row) && gc_spans(&region->in_cols, col);
}

#endif
