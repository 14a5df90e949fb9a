/* How the library reports that it could not do a job. A wrong kernel is a verdict, not an error. */
#ifndef GEMMCHECK_ERROR_H
#define GEMMCHECK_ERROR_H

/* The values are the command line's exit statuses. */
typedef enum gc_status {
    GC_SUCCESS = 0,
    GC_BAD_INPUT = 2,
    GC_MACHINE_FAILED = 3 /* no GPU, no memory, no compiler */
} gc_status;

typedef struct gc_error {
    gc_status status;
    char message[1024]; /* one line that names the cause */
} gc_error;

#endif
