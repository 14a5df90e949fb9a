/* Loads a kernel from a shared library: a plug-in, or any BLAS. */
#ifndef GC_RUNNER_LOADER_H
#define GC_RUNNER_LOADER_H

#include "core/error.h"
#include "src/runner/blas.h"
#include "src/runner/job.h"

typedef struct gc_loaded_kernel {
    gc_gemm_kernel kernel; /* may refer to this struct, which must not move */
    int variant;
    bool variant_is_chosen; /* by #N */
    bool is_plugin;         /* even if it failed to give a kernel */
    gc_blas blas;
} gc_loaded_kernel;

/* Fields that the kernel's header lacked become null, and those that this one lacks are left out. `label`
 * names it in errors. */
gc_gemm_kernel gc_read_kernel(const gc_gemm_kernel *theirs, const char *label, gc_error *error);

/* The library stays loaded: many cannot be unloaded safely. */
void gc_load_kernel(gc_loaded_kernel *loaded, const gc_kernel_address *address, gc_error *error);

#endif
