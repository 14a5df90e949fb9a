/* The gemmcheck library. It never prints and never exits. Calls on different objects may run in different
 * threads at once. */
#ifndef GEMMCHECK_GEMMCHECK_H
#define GEMMCHECK_GEMMCHECK_H

#include <gemmcheck/error.h>
#include <gemmcheck/plugin.h>
#include <gemmcheck/verdict.h>

GC_API const char *gc_version(void);

/* For bindings: a type's names, size and uses as a JSON object. Writes and returns as snprintf does. Types
 * are numbered from 1, and past the last the result is 0. */
GC_API int gc_type_json(gc_type type, char *text, size_t size);

/* ---- One call for an existing test ---- */

typedef struct gc_settings {
    gc_arithmetic allowed;
    uint64_t allowed_causes; /* bit 1 << cause: report the cause, but do not fail on it */
    size_t memory_limit;     /* bytes of working memory; 0 for the default */
} gc_settings;

GC_API gc_settings gc_default_settings(void);

typedef struct gc_result {
    gc_verdict verdict; /* GC_INCONCLUSIVE if the call failed */
    gc_cause cause;     /* the most likely one, or GC_NO_CAUSE */
    double rel_l2, max_error, max_ulp;
    char explanation[2048]; /* the diagnosis, or why the call failed */
} gc_result;

/* Judges d against alpha·A·B + beta·C. It runs on the current GPU if any matrix is in device memory, after
 * waiting for that GPU, and otherwise on the CPU. Null settings are the defaults. Nothing is written or kept.
 */
GC_API gc_status gc_check(const gc_problem *problem, const gc_matrix *d, const gc_settings *settings,
                          gc_result *result);

/* The same for D = A·B on packed row-major floats: the replacement for cutCompareL2fe. `result` may be null.
 */
GC_API gc_verdict gc_check_sgemm(int64_t m, int64_t n, int64_t k, const float *a, const float *b,
                                 const float *d, gc_memory memory, gc_result *result);

/* ---- Every command of the command line ---- */

typedef struct gc_request gc_request;

/* Null if memory has run out. An unknown command fails at gc_request_run. */
GC_API gc_request *gc_request_new(const char *command);
GC_API void gc_request_free(gc_request *request);

/* An option as on the command line, without its dashes. `value` is copied, and is null for a switch. A null
 * name adds a positional argument. Mistakes are reported by gc_request_run. */
GC_API void gc_request_set(gc_request *request, const char *name, const char *value);

enum { GC_MAX_RANK = 8 };

/* A view of an array of any rank. Strides are in elements. */
typedef struct gc_array {
    void *data;
    gc_type type;
    gc_memory memory;
    int rank;
    int64_t shape[GC_MAX_RANK], stride[GC_MAX_RANK];
} gc_array;

/* Gives an array in place of the file of an option, such as "a", "expected" or "b-scale", or "output" for
 * `exact` to fill. The data must stay valid until the request has run. */
GC_API void gc_request_set_array(gc_request *request, const char *name, const gc_array *array);

/* Gives the KERNEL as a function, which is called in this process and thread, with no time limit. The struct
 * and its name must stay valid until the request has run. */
GC_API void gc_request_set_kernel(gc_request *request, const gc_kernel *kernel);

/* The same for a kernel in the form that gemmcheck_kernel_at gives, which can take scales and zero points. */
GC_API void gc_request_set_gemm_kernel(gc_request *request, const gc_gemm_kernel *kernel);

/* `say` gets lines of progress and what a compiler prints. `should_stop` is asked between steps; a command
 * that is stopped keeps what it has finished. Either may be null. */
GC_API void gc_request_set_hooks(gc_request *request, void (*say)(void *user, const char *text),
                                 bool (*should_stop)(void *user), void *user);

/* Runs the command, once, and writes its files. Returns the command line's exit status: 0 all is well, 1 a
 * finding, 4 inconclusive, 130 stopped, or a gc_status, with the reason in `error`. */
GC_API int gc_request_run(gc_request *request, gc_error *error);

/* For a program that cannot wait for the step in hand: call this from another thread than the one that runs
 * the request, and then _exit. It ends the workers and compilers of every request and removes files that are
 * half written. gc_request_run may never return. The two calls below give what had been reported so far, or
 * just that the run was interrupted. */
GC_API void gc_request_abandon(gc_request *request);

/* The results as JSON, and as text for a terminal. The request owns both. Empty after a failure. */
GC_API const char *gc_request_json(const gc_request *request);
GC_API const char *gc_request_text(const gc_request *request);

/* ---- What a command line needs for its help. The strings are static. ---- */

typedef struct gc_command_help {
    const char *name, *arguments, *question, *examples;
} gc_command_help;

typedef struct gc_option_help {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* null for a switch */
    const char *meaning;
} gc_option_help;

/* Null past the last. */
GC_API const gc_command_help *gc_command_at(int index);
GC_API const gc_option_help *gc_option_at(const char *command, int index);

#endif
