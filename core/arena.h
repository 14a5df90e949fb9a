/* Owns the host and device memory of one job, and frees it all at once. */
#ifndef GC_CORE_ARENA_H
#define GC_CORE_ARENA_H

#include "core/device.h"

/* Start with {device}, or with {0} for host memory alone. */
typedef struct gc_arena {
    gc_device *device;
    struct gc_allocation *last;
} gc_arena;

/* These return null, or a view with null data, exactly when error holds a failure afterwards. */
void *gc_allocate(gc_arena *arena, gc_memory memory, int64_t count, size_t size, gc_error *error);
gc_matrix gc_new_matrix(gc_arena *arena, gc_memory memory, gc_type type, int64_t rows, int64_t cols,
                        gc_error *error);

/* Zeroed host memory. */
void *gc_new(gc_arena *arena, int64_t count, size_t size, gc_error *error);

/* A copy of count items on the arena's device, or back on the host. On the CPU it is the original. */
void *gc_upload(gc_arena *arena, const void *items, int64_t count, size_t size, gc_error *error);
void *gc_download(gc_arena *arena, const void *items, int64_t count, size_t size, gc_error *error);

/* A copy of items that no queued work touches, which does not wait for that work. */
void *gc_download_at_once(gc_arena *arena, const void *items, int64_t count, size_t size, gc_error *error);

/* Zeroed memory on the arena's device. */
void *gc_new_on_device(gc_arena *arena, int64_t count, size_t size, gc_error *error);

/* The matrix in the given memory: itself if it is there or has null data, else a copy. */
gc_matrix gc_matrix_in(gc_arena *arena, gc_memory memory, gc_matrix matrix, gc_error *error);
gc_problem gc_problem_in(gc_arena *arena, gc_memory memory, const gc_problem *problem, gc_error *error);

/* Copies between views of the same shape, wherever they are, rounding to the destination's type. */
void gc_copy_matrix(gc_device *device, gc_matrix to, gc_matrix from, gc_error *error);

void gc_arena_free(gc_arena *arena);

#endif
