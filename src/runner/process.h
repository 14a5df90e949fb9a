/* Child processes, started without a shell. */
#ifndef GC_RUNNER_PROCESS_H
#define GC_RUNNER_PROCESS_H

#include "core/error.h"
#include <sys/types.h>

/* The leader of a process group, all of which is killed when this process ends, however that happens. */
typedef struct gc_child {
    pid_t id; /* 0: none */
    int lifeline;
} gc_child;

/* `files` become the child's descriptors 1 and 2, then 3, 4 and so on. The id is 0 on failure. */
gc_child gc_spawn(const char *const argv[], const int files[], int file_count, gc_error *error);

/* Waits for the child, kills what is left of its group, and returns the wait status. */
int gc_reap(gc_child child);

/* Runs a program to its end. Returns what it printed, to be freed by the caller, or null on failure. */
char *gc_capture(const char *const argv[], bool *succeeded, gc_error *error);

#endif
