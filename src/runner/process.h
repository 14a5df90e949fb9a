/* Child processes, started without a shell. */
#ifndef GC_RUNNER_PROCESS_H
#define GC_RUNNER_PROCESS_H

#include "core/error.h"
#include <sys/types.h>

/* `files` become the child's descriptors 1 and 2, then 3, 4 and so on. Returns 0 on failure. */
pid_t gc_spawn(const char *const argv[], const int files[], int file_count, gc_error *error);

/* Returns the wait status. */
int gc_reap(pid_t child);

/* Runs a program to its end. Returns what it printed, to be freed by the caller, or null on failure. */
char *gc_capture(const char *const argv[], bool *succeeded, gc_error *error);

#endif
