/* The built-in kernels, and the plug-ins that hold them. */
#ifndef GC_RUNNER_CATALOGUE_H
#define GC_RUNNER_CATALOGUE_H

#include "core/device.h"
#include "src/runner/job.h"

typedef struct gc_builtin {
    const char *name;
    const char *gpu_plugin, *cpu_plugin; /* null where it has no such side */
    const char *description;
} gc_builtin;

extern const gc_builtin gc_builtins[];
extern const int gc_builtin_count;

/* Null if there is none of that name. */
const gc_builtin *gc_find_builtin(const char *name);

/* Whether the kernel may run in the caller's process, on the operands that the judge still needs. */
bool gc_is_trusted(const char *name);

/* A kernel with both sides runs on the GPU if there is one. */
gc_kernel_address gc_builtin_address(const gc_builtin *builtin, bool on_gpu);

#endif
