// A bf16 GEMM for cards on which cuBLAS has none: those below compute capability 8.0.
#pragma once

#include "core/cuda.cuh"

// sums (+)= a·b, for packed sums.
void gc_multiply_bf16_plainly(gc_matrix a, gc_matrix b, float *sums, bool add, gc_error *error);
