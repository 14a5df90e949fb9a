#include "core/walk.h"

void gc_walk_start(gc_walk *walk, gc_matrix matrix, int64_t band) {
    walk->matrix = matrix;
    walk->first_row = band * GC_BAND_ROWS;
    walk->rows = gc_min(GC_BAND_ROWS, matrix.rows - walk->first_row);
    walk->row = walk->first_row + walk->rows - 1;
    walk->col = -GC_RUN_LENGTH;
}

enum { columns_at_once = 4, columns_ahead = 32 };

/* Constant bounds let the compiler transpose in registers. */
static inline void load_full_columns(gc_walk *walk, const gc_matrix *columns, int first) {
    double loaded[columns_at_once][GC_BAND_ROWS];
    for (int j = 0; j < columns_at_once; j++) {
        int64_t col = walk->col + first + j;
        gc_prefetch_entry(columns, col + columns_ahead, walk->first_row);
        gc_prefetch_entry(columns, col + columns_ahead, walk->first_row + GC_BAND_ROWS - 1);
        gc_load_row(loaded[j], columns, col, walk->first_row, GC_BAND_ROWS);
    }
    for (int i = 0; i < GC_BAND_ROWS; i++)
        for (int j = 0; j < columns_at_once; j++)
            walk->block[i][first + j] = loaded[j][i];
}

GC_VECTORIZED static void load_block(gc_walk *walk) {
    const gc_matrix m = walk->matrix, columns = gc_transposed(m);
    int done = 0;
    if (!gc_lies_by_rows(m) && walk->rows == GC_BAND_ROWS)
        for (; done + columns_at_once <= walk->count; done += columns_at_once)
            load_full_columns(walk, &columns, done);
    for (int64_t i = 0; i < walk->rows && done < walk->count; i++)
        gc_load_row(walk->block[i] + done, &m, walk->first_row + i, walk->col + done, walk->count - done);
}

bool gc_walk_next(gc_walk *walk) {
    if (++walk->row == walk->first_row + walk->rows) {
        walk->row = walk->first_row;
        walk->col += GC_RUN_LENGTH;
        if (walk->col >= walk->matrix.cols)
            return false;
        walk->count = (int)gc_min(GC_RUN_LENGTH, walk->matrix.cols - walk->col);
        load_block(walk);
    }
    walk->values = walk->block[walk->row - walk->first_row];
    return true;
}
