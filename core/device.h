/* A place to compute: the CPU, or one GPU. The GPU side lives in a module that is loaded on first use. */
#ifndef GC_CORE_DEVICE_H
#define GC_CORE_DEVICE_H

#include "core/common.h"
#include "core/error.h"
#include <time.h>

typedef struct gc_device gc_device;

/* A matrix that differs from some other only in these. */
typedef struct gc_piece {
    const void *data;
    int64_t rows;
} gc_piece;

typedef struct gc_device_ops {
    void (*close)(gc_device *device);
    void *(*allocate)(gc_device *device, size_t bytes); /* null when out of memory */
    void (*release)(gc_device *device, void *memory);
    size_t (*free_bytes)(gc_device *device);
    /* Either side may be host memory. A copy to the host has finished on return. */
    void (*copy)(void *to, const void *from, size_t bytes, gc_error *error);
    /* The same, of memory that no queued work touches. It does not wait for that work. */
    void (*copy_at_once)(gc_device *device, void *to, const void *from, size_t bytes, gc_error *error);
    void (*fill)(void *to, int byte, size_t bytes, gc_error *error);
    /* Copies between views on this device, rounding to the destination's type. */
    void (*convert)(gc_matrix to, gc_matrix from, gc_error *error);
    /* Gives each of `count` pieces as many rows of `to`, and fills those that it lacks with zero bytes. The
     * pieces have the type and strides of `like`, whose elements are whole bytes. `to` is packed, either way.
     */
    void (*stack)(gc_matrix to, gc_matrix like, const gc_piece *pieces, int64_t count, gc_error *error);
    void (*wait)(gc_error *error);
} gc_device_ops;

typedef struct gc_task {
    void (*run)(void *argument); /* null if there is nothing to do */
    void *argument;
} gc_task;

struct gc_device {
    const gc_device_ops *ops;
    gc_memory memory;
    size_t memory_limit; /* for working memory, which leaves out operands and results */
    char name[256];
    char architecture[16], driver[32], runtime[16], cublas[16]; /* empty on the CPU */
    int multiprocessors;
    char note[256];     /* why a slower way was taken, if one was */
    gc_task while_busy; /* for the host, once, when the next exact product has been queued */
    void *module;       /* the CUDA module, as dlopen gave it */
    void *state;        /* the CUDA module's own */
};

typedef enum gc_device_choice { GC_ANY_DEVICE, GC_GPU_ONLY, GC_CPU_ONLY } gc_device_choice;

/* gpu_index is a CUDA ordinal, or -1 for the thread's current GPU. A memory_limit of 0 takes a share of what
 * is free. When GC_ANY_DEVICE falls back on the CPU, the note says why. */
void gc_device_open(gc_device *device, gc_device_choice choice, int gpu_index, size_t memory_limit,
                    gc_error *error);
void gc_device_close(gc_device *device);

/* Each layer has a table of operations. This picks cpu_table, or the CUDA module's table of that name. */
const void *gc_device_table(const gc_device *device, const void *cpu_table, const char *cuda_name);

extern const gc_device_ops gc_cpu_device_ops;
void gc_cpu_open(gc_device *device);

/* Seconds on a monotonic clock. */
static inline double gc_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

#endif
