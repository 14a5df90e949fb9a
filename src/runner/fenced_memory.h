/* Memory with unmapped pages on both sides, and the placing of a job's matrices against them. */
#ifndef GC_RUNNER_FENCED_MEMORY_H
#define GC_RUNNER_FENCED_MEMORY_H

#include "core/device.h"
#include "src/runner/job.h"

/* Of unmapped addresses on each side: enough for a tile of stray rows of a very wide matrix. */
#define GC_FENCE_BYTES ((size_t)64 << 20)

typedef struct gc_fenced_region {
    char *start; /* null: none */
    size_t bytes;
} gc_fenced_region;

typedef struct gc_fence_ops {
    /* What a kernel may expect of a pointer that it takes to be aligned. */
    size_t usual_alignment;
    /* `bytes` is a multiple of GC_FENCE_BYTES. Null if the device has no room, or cannot leave pages out. */
    char *(*map)(size_t bytes);
    void (*unmap)(gc_fenced_region region);
} gc_fence_ops;

/* Some of the staging buffer, and its place in the kernel's memory. */
typedef struct gc_fenced_piece {
    size_t offset, bytes;
    char *place;
} gc_fenced_piece;

/* A region for each matrix. They are kept from job to job, since mapping costs more than most calls do. */
typedef struct gc_fenced_memory {
    gc_fenced_region regions[GC_ROLES];
} gc_fenced_memory;

/* Cuts off a matrix's guard band on the fence's side, and moves what is left of its piece against the fence.
 * Notes the slack in `outcome`, or that there is no fence to be had. */
void gc_move_to_fence(gc_fenced_memory *memory, const gc_device *device, const gc_job *job, gc_role role,
                      gc_fenced_piece *piece, gc_outcome *outcome);

void gc_fenced_memory_close(gc_fenced_memory *memory, const gc_device *device);

#endif
