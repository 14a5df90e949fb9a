/* Times the exact product and the verdict beside what they are measured against, as rows of a Markdown table.
 */
#ifndef GC_TOOLS_BENCHMARK_H
#define GC_TOOLS_BENCHMARK_H

#include "reference/exact.h"
#include "src/problem/workload.h"
#include "src/runner/runner.h"
#include <gemmcheck/gemmcheck.h>

extern gc_error error;
void stop_on_failure(void);

/* A seeded product, with its operands on the arena's device, and room for its results. */
typedef struct job {
    gc_arena arena;
    gc_workload workload;
    gc_problem problem; /* of its first part */
    gc_matrix exact, d; /* each part below the last */
    gc_exact_trace trace;
    gc_runner *library; /* cuBLAS or OpenBLAS */
    int runs;
} job;

job start_case(gc_runner *library, gc_case what, gc_distribution distribution);
job start(gc_runner *library, gc_shape shape, gc_type type, gc_distribution distribution);

/* The median of its runs after a warm-up, in milliseconds. A single run has no warm-up. */
double median(job *j, void (*work)(job *));
void row(const char *work, const char *type, double time, const char *beside, double other);

/* Kinds of work. Each fails unless its result is verified, or its verdict `ok`. */
void multiply(job *j); /* D, by the library */
void exact(job *j);
void verdict(job *j);
/* As users call them: on the arrays, with the device opened and closed, and with the report. */
void check_request(job *j);
void exact_request(job *j);

double time_of(gc_runner *library, gc_shape shape, gc_type type, gc_distribution distribution, int runs,
               void (*work)(job *));
void hard_operands(gc_runner *library, gc_shape shape, gc_type type, double normal);

/* Groups of rows. */
void time_large_products(gc_runner *cublas);
void time_large_verdicts(gc_runner *cublas);
void time_small_verdicts(gc_runner *cublas);
void time_huge_verdict(gc_runner *cublas);
void time_batches(gc_runner *library);
void time_one_core(gc_runner *openblas);
void time_wide_ranges(gc_runner *openblas);
void time_threads(gc_runner *openblas);

#endif
