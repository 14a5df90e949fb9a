/* Lays out a problem in a runner's staging buffer, with guard bands around each matrix. */
#ifndef GC_RUNNER_STAGE_H
#define GC_RUNNER_STAGE_H

#include "src/runner/runner.h"

/* For A, B and C in turn; D is laid out like C. */
typedef struct gc_placement {
    unsigned column_major;
    int padding[3]; /* elements added to the leading dimension */
    int offset[3];  /* elements by which the pointer is moved from an aligned address */
} gc_placement;

typedef struct gc_stage {
    gc_job job; /* its matrices are views of the staging buffer; c is d unless the kernel keeps them apart */
    char *base; /* null if it could not be had */
    int count;
    size_t ends[GC_MAX_STAGED]; /* of each matrix's part of the buffer, guard bands included */
} gc_stage;

/* Takes the shapes, types and scalars from `job`. */
gc_stage gc_stage_open(gc_runner *runner, const gc_job *job, const gc_placement *placement, gc_error *error);

/* Fills guard bands and padding with signalling NaNs, which no arithmetic produces, or with zeros. It may
 * overwrite the matrices too. */
void gc_stage_fill_surroundings(const gc_stage *stage, bool poisoned);

void gc_fill_with_nan(gc_matrix matrix);

/* A byte of the buffer, in a kernel author's terms. */
typedef struct gc_spot {
    char matrix; /* 'A' to 'D': the one that it is in or next to */
    enum { GC_BEFORE, GC_INSIDE, GC_IN_PADDING, GC_AFTER } where;
    int64_t row, col; /* inside, or in the padding */
    int64_t distance; /* before or after, in elements from 1 */
} gc_spot;

gc_spot gc_stage_locate(const gc_stage *stage, size_t offset);

/* The first byte outside the result that differs from `before`, a copy of the buffer; or SIZE_MAX. */
size_t gc_stage_first_change(const gc_stage *stage, const char *before);

#endif
