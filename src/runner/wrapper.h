/* Turns a user's source file and call into the source of a plug-in. */
#ifndef GC_RUNNER_WRAPPER_H
#define GC_RUNNER_WRAPPER_H

#include "src/runner/spec.h"

/* Includes the file at `path`, with its main renamed by `number`. */
void gc_write_inclusion(FILE *out, const char *path, int number, gc_error *error);

/* The entry point, after the inclusions. */
void gc_write_wrapper(FILE *out, const gc_kernel_spec *spec, bool cuda, gc_error *error);

#endif
