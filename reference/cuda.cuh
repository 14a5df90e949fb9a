// The steps of the exact product on the GPU.
#pragma once

#include "core/cuda.cuh"
#include "reference/ops.h"

void gc_cuda_survey(gc_matrix entries, gc_survey *surveys, gc_error *error);
void gc_cuda_start_lines(const gc_side *side, const gc_survey *surveys, gc_side_summary *summary,
                         gc_error *error);
void gc_cuda_count_reach(const gc_side *side, gc_reach *reach, gc_error *error);
void gc_cuda_place_windows(const gc_side *side, const gc_survey *surveys, gc_window_place placement,
                           gc_error *error);
void gc_cuda_project(const gc_side *side, int64_t first, int64_t count, unsigned long long *sums,
                     gc_error *error);
void gc_cuda_dot(const unsigned long long *x, const unsigned long long *y, int64_t count,
                 unsigned long long *total, gc_error *error);

// Panels are padded with zeros to whole patches, which also gives cuBLAS the alignment it wants.
constexpr int gc_patch_lines = 32, gc_patch_depth = 128;

// Some terms of some lines, in every part of a stack. Its residues lie by modulus, part, slice, line and
// term.
struct gc_panel {
    int64_t first_line, lines, first_term, terms;
    int64_t slices, slice_depth; // the terms are dealt to slices, each of whole patches
};

// Each line forgets its outliers at its first term, and then lists those of every panel.
void gc_cuda_make_residues(const gc_crt &crt, const gc_side &side, const gc_panel &panel, int8_t *residues,
                           gc_error *error);

// The sums of a tile, with rows and columns padded to whole patches.
struct gc_tile_sums {
    gc_tile tile;
    int64_t rows_per_part;
    const int32_t *sums;
    int64_t row_stride, part_stride, modulus_stride;
};

void gc_cuda_finish(gc_device *device, const gc_exact_plan &plan, const gc_tile_sums &sums,
                    unsigned long long *projection, gc_error *error);

__device__ inline unsigned long long gc_sum_over_warp(unsigned long long share) {
    for (int offset = 16; offset; offset /= 2)
        share += __shfl_down_sync(~0u, share, offset);
    return share;
}

// Every thread of a warp must call this.
__device__ inline void gc_add_to_projection(unsigned long long *total, unsigned long long share) {
    share = gc_sum_over_warp(share);
    if (threadIdx.x % 32 == 0 && share)
        atomicAdd(total, (unsigned long long)gc_modp(share));
}
