/* What nvcc must be told for a kernel to use all of a card. */
#ifndef GC_RUNNER_NVCC_FLAGS_H
#define GC_RUNNER_NVCC_FLAGS_H

#include "core/home.h"
#include "src/runner/spec.h"

typedef struct gc_nvcc_flags {
    gc_words own;    /* the user's flags, less any that `target` replaces */
    char target[96]; /* empty if the user's flags choose the architecture */
    gc_path driver;  /* a flag that links the driver's library; empty if that is not loaded */
} gc_nvcc_flags;

/* `architecture` is the GPU's, such as sm_90. `given` may be null. */
void gc_choose_nvcc_flags(gc_nvcc_flags *flags, const gc_words *given, const char *architecture,
                          gc_error *error);

#endif
