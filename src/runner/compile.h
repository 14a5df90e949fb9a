/* Compiles a user's source files into a shared library, through a cache. */
#ifndef GC_RUNNER_COMPILE_H
#define GC_RUNNER_COMPILE_H

#include "core/home.h"
#include "src/runner/spec.h"

bool gc_is_source(const char *path);

/* Whether any of the kernel's files is CUDA. */
bool gc_needs_nvcc(const gc_kernel_spec *spec);

/* Returns the library's path. `architecture` is the GPU's, such as sm_90. */
gc_path gc_compile(const gc_kernel_spec *spec, const char *architecture, gc_error *error);

#endif
