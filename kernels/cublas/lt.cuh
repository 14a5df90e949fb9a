// Products of 8-bit codes, through the algorithm that cuBLASLt's heuristic puts first.
#ifndef GC_KERNELS_CUBLAS_LT_CUH
#define GC_KERNELS_CUBLAS_LT_CUH

#include "kernels/kernels.h"

#include <cublasLt.h>

inline cudaDataType_t gc_cuda_type(gc_type type) {
    return static_cast<cudaDataType_t>(gc_info_of(type)->cuda.code);
}

inline gc_call_status gc_cublas_result(const gc_gemm_call *call, cublasStatus_t status) {
    if (status == CUBLAS_STATUS_SUCCESS)
        return GC_CALL_DONE;
    snprintf(call->message, call->message_bytes, "cuBLAS: %s", cublasGetStatusString(status));
    return status == CUBLAS_STATUS_NOT_SUPPORTED ? GC_CALL_UNSUPPORTED : GC_CALL_FAILED;
}

bool gc_lt_supports(const gc_gemm_signature *signature);

gc_call_status gc_run_lt(const gc_gemm_call *call);

#endif
