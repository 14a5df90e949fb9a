/* Runs jobs in this process. The library and the worker each have one. */
#ifndef GC_RUNNER_EXECUTOR_H
#define GC_RUNNER_EXECUTOR_H

#include "core/arena.h"
#include "src/runner/fenced_memory.h"
#include "src/runner/launch.h"

/* Start with the first four fields. */
typedef struct gc_executor {
    gc_device *device; /* whose memory the kernels want */
    const gc_kernel *kernel, *control;
    bool in_worker; /* a fence may crash this process, and no stream of the caller's is in use */
    gc_launch_tools tools;
    gc_fenced_memory fenced;
    gc_arena arena;
    char *memory, *workspace;
    size_t memory_bytes, free_bytes;
} gc_executor;

/* Copies the staging buffer in, runs the job, and copies the buffer back. */
gc_outcome gc_execute(gc_executor *executor, const gc_job *job, void *staging);

/* Runs the job on its matrices as they are, which must be in the kernel's memory. */
gc_outcome gc_execute_in_place(gc_executor *executor, const gc_job *job);

void gc_executor_close(gc_executor *executor);

#endif
