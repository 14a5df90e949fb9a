/* Loads a kernel from a shared library: a plug-in, or any BLAS. */
#ifndef GC_RUNNER_LOADER_H
#define GC_RUNNER_LOADER_H

#include "core/error.h"
#include "src/runner/job.h"

typedef struct gc_loaded_kernel {
    gc_kernel kernel;    /* refers to this struct, which must not move */
    void *sgemm, *dgemm; /* of a BLAS */
} gc_loaded_kernel;

/* The library stays loaded: many cannot be unloaded safely. */
void gc_load_kernel(gc_loaded_kernel *loaded, const gc_kernel_address *address, gc_error *error);

/* Null if the file is missing or cannot be loaded. */
const gc_plugin *gc_load_plugin(const char *path);

#endif
