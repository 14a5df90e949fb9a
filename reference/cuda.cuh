// What the GPU's passes over operands and its tiles share.
#pragma once

#include "core/cuda.cuh"
#include "reference/ops.h"

void gc_cuda_survey(gc_matrix entries, gc_survey *surveys, gc_error *error);
void gc_cuda_count_reach(const gc_side *side, gc_reach *reach, gc_error *error);
void gc_cuda_list_outliers(const gc_side *side, gc_error *error);
void gc_cuda_project(const gc_side *side, int64_t first, int64_t count, unsigned long long *sums,
                     gc_error *error);
void gc_cuda_dot(const unsigned long long *x, const unsigned long long *y, int64_t count,
                 unsigned long long *total, gc_error *error);

// Every thread of a warp must call this.
__device__ inline void gc_add_to_projection(unsigned long long *total, unsigned long long share) {
    for (int offset = 16; offset; offset /= 2)
        share += __shfl_down_sync(~0u, share, offset);
    if (threadIdx.x % 32 == 0 && share)
        atomicAdd(total, (unsigned long long)gc_modp(share));
}
