// Products of 8-bit codes, through cuBLASLt.
#ifndef GC_KERNELS_CUBLAS_LT_CUH
#define GC_KERNELS_CUBLAS_LT_CUH

#include "kernels/cublas/product.cuh"

#include <functional>

bool gc_lt_supports(const gc_gemm_signature *signature);

// With the algorithm that the heuristic puts first.
gc_call_status gc_run_lt(const gc_gemm_call *call);

using gc_lt_step = std::function<cublasStatus_t(const gc_lt_product &)>;

// Queues the copies that cuBLASLt needs, in memory from the pool, around a step that multiplies.
gc_call_status gc_run_codes(const gc_gemm_call *call, cudaMemPool_t pool, const gc_lt_step &multiply);

// Shows the step the product that gc_run_codes would give it. Nothing is queued, and no copy exists.
void gc_plan_codes(const gc_gemm_call *call, const gc_lt_step &look);

#endif
