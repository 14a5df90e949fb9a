// One call of cublasLtMatmul in cuBLASLt's own terms, and its descriptors.
#ifndef GC_KERNELS_CUBLAS_PRODUCT_CUH
#define GC_KERNELS_CUBLAS_PRODUCT_CUH

#include "kernels/kernels.h"

#include <cublasLt.h>
#include <vector>

inline cudaDataType_t gc_cuda_type(gc_type type) {
    return static_cast<cudaDataType_t>(gc_info_of(type)->cuda.code);
}

inline gc_call_status gc_cublas_result(const gc_gemm_call *call, cublasStatus_t status) {
    if (status == CUBLAS_STATUS_SUCCESS)
        return GC_CALL_DONE;
    snprintf(call->message, call->message_bytes, "cuBLAS: %s", cublasGetStatusString(status));
    return status == CUBLAS_STATUS_NOT_SUPPORTED ? GC_CALL_UNSUPPORTED : GC_CALL_FAILED;
}

inline cublasComputeType_t gc_compute_type_for(gc_type inputs, bool tf32) {
    return gc_info_of(inputs)->compute == GC_F64 ? CUBLAS_COMPUTE_64F
           : inputs == GC_F32 && tf32            ? CUBLAS_COMPUTE_32F_FAST_TF32
                                                 : CUBLAS_COMPUTE_32F;
}

// What shares a scale: the tensor, a line, 128 terms of a line, or 128 terms of 128 lines.
enum class gc_lt_scaling { other, none, tensor, lines, block_terms, blocks };

// Column-major, with the size that it is stored in.
struct gc_lt_matrix {
    const void *data;
    gc_type type;
    int64_t rows, cols, ld;
    uint32_t alignment; // in bytes, that cuBLASLt may count on
    bool transposed;
    gc_lt_scaling scaling;
    const void *scales;
};

// d = alpha·op(a)·op(b) + beta·c.
struct gc_lt_product {
    gc_lt_matrix matrices[GC_D + 1];
    double alpha, beta;
    cublasComputeType_t compute;
    bool fast_accumulation;
    uint32_t reduction_schemes;
};

// Left to itself, cuBLAS may add split-K results in the output type.
inline uint32_t gc_allowed_reductions(const gc_gemm_call *call, gc_type output) {
    return call->allowed.reduction == output ? CUBLASLT_REDUCTION_SCHEME_MASK
                                             : CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE;
}

// The type of alpha and beta.
gc_type gc_scalar_type(const gc_lt_product &product);

// A cublasLtMatmulMatrixScale_t, or 0 where the default mode serves.
int32_t gc_scale_mode(gc_lt_scaling scaling);

// It keeps its first failure, and does nothing after that.
class gc_lt_matmul {
  public:
    cublasStatus_t status = CUBLAS_STATUS_SUCCESS;

    gc_lt_matmul(cublasLtHandle_t handle, const gc_lt_product &product);

    // At most `most`, with the heuristic's favourite first.
    std::vector<cublasLtMatmulHeuristicResult_t> offers(int most, size_t workspace_bytes);
    bool passes_check(const cublasLtMatmulAlgo_t &algorithm, size_t workspace_bytes);
    void run(const cublasLtMatmulAlgo_t &algorithm, void *workspace, size_t workspace_bytes,
             cudaStream_t stream);

  private:
    cublasLtHandle_t handle;
    gc_lt_product product;
    cublasLtMatmulDescOpaque_t description;
    cublasLtMatrixLayoutOpaque_t layouts[GC_D + 1];

    void note(cublasStatus_t next);
    template <typename T> void set(cublasLtMatmulDescAttributes_t attribute, T value);
    void describe_operand(gc_role role);
};

#endif
