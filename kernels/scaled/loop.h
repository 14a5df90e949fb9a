/* A plain loop for quantised products. It sums the codes of each run of k that keeps its scales, and adds the
 * scaled sums in f32. */
#ifndef GC_KERNELS_SCALED_LOOP_H
#define GC_KERNELS_SCALED_LOOP_H

#include "kernels/scaled/operands.h"

/* How a kernel reads an operand and its tables, which all have K across. The faulty ones differ in this
 * alone. */
typedef struct gc_scaled_reader {
    double (*code)(const gc_matrix *codes, int64_t line, int64_t k);
    double (*scale)(const gc_matrix *scales, int64_t row, int64_t col);
    double (*zero)(const gc_matrix *zeros, int64_t row, int64_t col);
} gc_scaled_reader;

/* `reader_of_b` is a gc_scaled_reader. */
gc_call_status gc_run_scaled_loop(const gc_gemm_call *call, void *reader_of_b);

#endif
