/* What the exact product needs of a device. Pointers are in that device's memory, and outputs start as zeros.
 */
#ifndef GC_REFERENCE_OPS_H
#define GC_REFERENCE_OPS_H

#include "core/arena.h"
#include "reference/element.h"
#include "reference/windows.h"

typedef struct gc_tile {
    int64_t row, col, rows, cols;
} gc_tile;

typedef struct gc_exact_ops {
    uint32_t largest_modulus;
    int64_t panel_depth;  /* terms that can be summed exactly between reductions */
    int64_t largest_tile; /* beyond which nothing is gained */
    bool threaded;        /* tiles go to OpenMP threads */
    /* What one more bit of window costs for each term of the product, and for each entry of an operand. The
     * unit is the time of adding one outlier's term. */
    double bit_cost_per_term, bit_cost_per_entry;
    double terms_per_sampled_term; /* keeps the MPFR sample to a few percent of the time */

    void (*survey)(gc_matrix entries, gc_survey *surveys, gc_error *error);
    void (*start_lines)(const gc_side *side, const gc_survey *surveys, gc_side_summary *summary,
                        gc_error *error);
    /* Of a large operand, it may be an estimate. */
    void (*count_reach)(const gc_side *side, gc_reach *reach, gc_error *error);
    void (*place_windows)(const gc_side *side, const gc_survey *surveys, gc_window_place placement,
                          gc_error *error);
    void (*list_outliers)(const gc_side *side, gc_error *error); /* null if each tile lists its own */
    /* sums[k] += Σ weight · entry over the lines, for `count` columns from `first`, modulo GC_PRIME. On a
     * GPU, each part of a stack has `count` sums of its own. */
    void (*project)(const gc_side *side, int64_t first, int64_t count, unsigned long long *sums,
                    gc_error *error);
    /* *total += Σ x[k]·y[k], modulo GC_PRIME. */
    void (*dot)(const unsigned long long *x, const unsigned long long *y, int64_t count,
                unsigned long long *total, gc_error *error);

    size_t (*workspace_bytes)(int moduli, int64_t rows, int64_t cols, int64_t depth);
    /* Writes one tile of the result, in panels of `depth` terms, and adds its share to the projection. False
     * if the device cannot do the inner GEMMs. A GPU does that tile in every part of a stack, with a
     * workspace for each. The CPU leaves out whole lines. */
    bool (*compute_tile)(gc_device *device, const gc_exact_plan *plan, gc_tile tile, int64_t depth,
                         void *workspace, unsigned long long *projection, gc_error *error);
    int64_t *inner_nanoseconds; /* on the GPU; if set, it adds the time of its inner GEMMs here */
} gc_exact_ops;

/* What one exact product took. */
typedef struct gc_exact_trace {
    int moduli; /* the number of inner GEMMs */
    int64_t outliers, whole_lines;
    int sampled;    /* elements compared with MPFR */
    bool fell_back; /* the given operations failed, and the CPU's own were used */
} gc_exact_trace;

extern const gc_exact_ops gc_cpu_exact_ops; /* for any processor */
const gc_exact_ops *gc_fastest_cpu_exact_ops(void);

static inline const gc_exact_ops *gc_exact_ops_of(const gc_device *device) {
    return (const gc_exact_ops *)gc_device_table(device, gc_fastest_cpu_exact_ops(), "gc_cuda_exact_ops");
}

#endif
