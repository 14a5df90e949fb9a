/* The CPU's tables of operations for the exact product, and the choice between them. */
#include "reference/cpu_int8.h"

static bool add_share(unsigned long long *projection, uint32_t share) {
#pragma omp atomic
    *projection += share;
    return true;
}

static bool dgemm_tile(gc_device *device, const gc_exact_plan *plan, gc_tile tile, int64_t depth,
                       void *workspace, unsigned long long *projection, gc_error *error) {
    (void)device, (void)error;
    return add_share(projection, gc_dgemm_tile(plan, &plan->crt, tile, depth, workspace));
}

static bool vnni_tile(gc_device *device, const gc_exact_plan *plan, gc_tile tile, int64_t depth,
                      void *workspace, unsigned long long *projection, gc_error *error) {
    (void)device, (void)error;
    return add_share(projection, gc_int8_tile(gc_vnni_kernel(), plan, tile, depth, workspace));
}

static bool amx_tile(gc_device *device, const gc_exact_plan *plan, gc_tile tile, int64_t depth,
                     void *workspace, unsigned long long *projection, gc_error *error) {
    (void)device, (void)error;
    return add_share(projection, gc_int8_tile(gc_amx_kernel(), plan, tile, depth, workspace));
}

static bool portable_int8_tile(gc_device *device, const gc_exact_plan *plan, gc_tile tile, int64_t depth,
                               void *workspace, unsigned long long *projection, gc_error *error) {
    (void)device, (void)error;
    return add_share(projection, gc_int8_tile(&gc_portable_kernel, plan, tile, depth, workspace));
}

#define ON_ANY_CPU                                                                                           \
    .threaded = true, .terms_per_sampled_term = 1 << 15, .survey = gc_cpu_survey,                            \
    .start_lines = gc_cpu_start_lines, .count_reach = gc_cpu_count_reach,                                    \
    .place_windows = gc_cpu_place_windows, .list_outliers = gc_cpu_list_outliers, .project = gc_cpu_project, \
    .dot = gc_cpu_dot

#define IN_INT8                                                                                              \
    .largest_modulus = 256, .panel_depth = GC_INT8_DEPTH, .largest_tile = 1024,                              \
    .bit_cost_per_term = 1.0 / 40000, .bit_cost_per_entry = 0.002,                                           \
    .workspace_bytes = gc_int8_workspace_bytes

/* 512 · (2^22 − 256)² + 2^23 < 2^53. */
const gc_exact_ops gc_cpu_exact_ops = {ON_ANY_CPU,
                                       .largest_modulus = (1 << 23) - 1024,
                                       .panel_depth = 512,
                                       .largest_tile = 512,
                                       .bit_cost_per_term = 1.0 / 7500,
                                       .bit_cost_per_entry = 0.003,
                                       .workspace_bytes = gc_dgemm_workspace_bytes,
                                       .compute_tile = dgemm_tile};

const gc_exact_ops gc_portable_int8_exact_ops = {ON_ANY_CPU, IN_INT8, .compute_tile = portable_int8_tile};

const gc_exact_ops gc_vnni_exact_ops = {ON_ANY_CPU, IN_INT8, .compute_tile = vnni_tile};

static const gc_exact_ops amx_exact_ops = {ON_ANY_CPU, IN_INT8, .compute_tile = amx_tile};

const gc_exact_ops *gc_fastest_cpu_exact_ops(void) {
    return gc_amx_kernel() ? &amx_exact_ops : gc_vnni_kernel() ? &gc_vnni_exact_ops : &gc_cpu_exact_ops;
}
