/* Reads a host matrix of any type and layout as short runs of doubles, in an order that suits the cache. */
#ifndef GC_CORE_WALK_H
#define GC_CORE_WALK_H

#include "core/common.h"
#include <assert.h>
#include <stdlib.h>

enum { GC_BAND_ROWS = 16, GC_RUN_LENGTH = 128 };

static inline void gc_load_row(double *to, const gc_matrix *m, int64_t row, int64_t col, int64_t count) {
    int64_t first = row * m->row_stride + col * m->col_stride, stride = m->col_stride;
    assert(m->data);
    if (m->type == GC_F64)
        for (int64_t i = 0; i < count; i++)
            to[i] = ((const double *)m->data)[first + i * stride];
    else if (m->type == GC_F32)
        for (int64_t i = 0; i < count; i++)
            to[i] = ((const float *)m->data)[first + i * stride];
    else if (gc_has_fast_path(m->type))
        for (int64_t i = 0; i < count; i++)
            to[i] = gc_decode(((const uint16_t *)m->data)[first + i * stride], m->type);
    else
        for (int64_t i = 0; i < count; i++)
            to[i] = gc_load_by(gc_info_of(m->type), m->data, first + i * stride);
}

/* Does nothing beyond the last row or column. */
static inline void gc_prefetch_entry(const gc_matrix *m, int64_t row, int64_t col) {
    if (row < m->rows && col < m->cols)
        __builtin_prefetch((const char *)m->data +
                               ((row * m->row_stride + col * m->col_stride) * gc_info_of(m->type)->bits >> 3),
                           0, 2);
}

/* Bands share no row, so each can go to a thread. */
typedef struct gc_walk {
    int64_t row, col;
    int count;
    const double *values; /* of row `row`, from column `col` */
    gc_matrix matrix;
    int64_t first_row, rows;
    double block[GC_BAND_ROWS][GC_RUN_LENGTH];
} gc_walk;

static inline int64_t gc_band_count(gc_matrix m) {
    return gc_ceil_div(m.rows, GC_BAND_ROWS);
}

static inline bool gc_worth_threads(gc_matrix m) {
    return m.rows * m.cols > 1 << 16;
}

void gc_walk_start(gc_walk *walk, gc_matrix matrix, int64_t band);

/* Moves to the next run. False at the end of the band. */
bool gc_walk_next(gc_walk *walk);

#endif
