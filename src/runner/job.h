/* One call of a kernel on matrices that lie in a staging buffer, and what came of it. Both are plain bytes,
 * so that they can cross to a worker process. */
#ifndef GC_RUNNER_JOB_H
#define GC_RUNNER_JOB_H

#include "core/home.h"
#include <gemmcheck/plugin.h>

/* A kernel in a shared library. */
typedef struct gc_kernel_address {
    gc_path library; /* empty: no kernel */
    char name[128];  /* empty: the library's first */
} gc_kernel_address;

typedef enum gc_job_kind { GC_RUN_KERNEL, GC_RUN_CONTROL, GC_TEST_MEMORY } gc_job_kind;

/* Unmapped pages against one end of some matrices, so that any access past that end crashes. */
typedef struct gc_fence {
    enum { GC_NO_FENCE, GC_FENCE_BEFORE, GC_FENCE_AFTER } side;
    unsigned matrices; /* bit 0 is A, and bit 3 is a separate D */
} gc_fence;

typedef struct gc_job {
    gc_job_kind kind;
    gc_matrix a, b, c, d; /* their data is not used */
    size_t a_offset, b_offset, c_offset, d_offset;
    double alpha, beta;
    gc_arithmetic allowed;
    size_t bytes;   /* of the staging buffer, which is copied to the kernel's memory and back */
    size_t place;   /* where in the kernel's memory it goes */
    size_t reserve; /* the least size of that memory */
    int workspace_byte;
    bool late_inputs; /* the inputs arrive on the kernel's stream, after a delay */
    gc_fence fence;
    uint64_t pattern_seed;
} gc_job;

typedef enum gc_ending { GC_RAN, GC_UNSUPPORTED, GC_REFUSED, GC_CRASHED, GC_HUNG, GC_NO_RESOURCES } gc_ending;

typedef struct gc_memory_errors {
    unsigned long long count, first_offset, bits; /* bits: all that were ever wrong, in 64-bit words */
} gc_memory_errors;

typedef struct gc_outcome {
    gc_ending ending;
    double seconds;
    bool exited; /* the crash was a call of exit */
    char message[400];
    size_t slack; /* the most bytes that alignment left between a matrix and its fence */
    gc_memory_errors memory;
    size_t free_bytes; /* of the kernel's memory, before any was reserved */
} gc_outcome;

#endif
