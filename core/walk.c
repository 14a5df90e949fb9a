#include "core/walk.h"

void gc_walk_start(gc_walk *walk, gc_matrix matrix, int64_t band) {
    walk->matrix = matrix;
    walk->first_row = band * GC_BAND_ROWS;
    walk->rows = gc_min(GC_BAND_ROWS, matrix.rows - walk->first_row);
    walk->row = walk->first_row + walk->rows - 1;
    walk->col = -GC_RUN_LENGTH;
}

static void load_block(gc_walk *walk) {
    const gc_matrix *m = &walk->matrix;
    if (llabs(m->col_stride) <= llabs(m->row_stride)) {
        for (int64_t i = 0; i < walk->rows; i++)
            gc_load_row(walk->block[i], m, walk->first_row + i, walk->col, walk->count);
        return;
    }
    gc_matrix columns = gc_transposed(*m);
    for (int j = 0; j < walk->count; j++) {
        double column[GC_BAND_ROWS];
        gc_load_row(column, &columns, walk->col + j, walk->first_row, walk->rows);
        for (int64_t i = 0; i < walk->rows; i++)
            walk->block[i][j] = column[i];
    }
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
