// cuBLAS, through cublasGemmEx, or through cuBLASLt for codes of 8 bits and for all its algorithms.
#include "kernels/cublas/algorithms.cuh"
#include "kernels/cublas/lt.cuh"

#include <cublas_v2.h>

namespace {

gc_call_status multiply(const gc_gemm_call *call, bool tf32) {
    auto handle = static_cast<cublasHandle_t>(call->cublas);
    gc_type inputs = call->matrices[GC_A].type;
    const gc_matrix &d = call->matrices[GC_D];
    cublasComputeType_t compute = gc_compute_type_for(inputs, tf32);
    bool wide = compute == CUBLAS_COMPUTE_64F;
    const float narrow[] = {(float)call->alpha, (float)call->beta};
    const void *alpha = wide ? (const void *)&call->alpha : &narrow[0];
    const void *beta = wide ? (const void *)&call->beta : &narrow[1];
    // Left to itself, cuBLAS may add split-K results in the output type.
    bool narrow_reduction = call->allowed.reduction == d.type;
    cublasStatus_t status = cublasSetMathMode(
        handle, narrow_reduction ? CUBLAS_DEFAULT_MATH : CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION);
    gc_blas_call blas = gc_gemm_as_blas(call);
    if (status == CUBLAS_STATUS_SUCCESS)
        status = cublasGemmEx(handle, blas.transpose_a ? CUBLAS_OP_T : CUBLAS_OP_N,
                              blas.transpose_b ? CUBLAS_OP_T : CUBLAS_OP_N, blas.m, blas.n, blas.k, alpha,
                              blas.a, gc_cuda_type(inputs), blas.lda, blas.b, gc_cuda_type(inputs), blas.ldb,
                              beta, d.data, gc_cuda_type(d.type), blas.ldc, compute, CUBLAS_GEMM_DEFAULT);
    return gc_cublas_result(call, status);
}

bool is_plain(const gc_gemm_signature *signature) {
    const gc_type *types = signature->types;
    bool has_scales = signature->roles > GC_B_SCALE && (types[GC_A_SCALE] || types[GC_B_SCALE]);
    return gc_has_fast_path(types[GC_A]) && gc_has_fast_path(types[GC_D]) && types[GC_B] == types[GC_A] &&
           types[GC_C] == types[GC_D] && GC_16_BITS_UP & GC_TYPES(types[GC_A], types[GC_D]) && !has_scales;
}

bool supports(const gc_gemm_signature *signature, void *) {
    return is_plain(signature) || gc_lt_supports(signature);
}

bool is_f32(const gc_gemm_signature *signature, void *) {
    return is_plain(signature) && signature->types[GC_A] == GC_F32;
}

gc_call_status as_allowed(const gc_gemm_call *call, void *) {
    return gc_info_of(call->matrices[GC_A].type)->bits == 8
               ? gc_run_lt(call)
               : multiply(call, call->allowed.math == GC_MATH_TF32);
}

gc_call_status always_tf32(const gc_gemm_call *call, void *) {
    return multiply(call, true);
}

bool is_fp8(const gc_gemm_signature *signature, void *) {
    return gc_lt_supports(signature) && signature->types[GC_A] != GC_I8;
}

gc_call_status always_fast(const gc_gemm_call *call, void *) {
    gc_gemm_call fast = *call;
    fast.fast_accumulation = true;
    return gc_run_lt(&fast);
}

constexpr unsigned features = GC_TAKES_EVERYTHING | GC_USES_STREAM | GC_USES_CUBLAS;
constexpr unsigned lt_features = GC_TAKES_EVERYTHING | GC_TAKES_SCALES | GC_SEPARATE_D | GC_ALSO_IN_PLACE |
                                 GC_USES_STREAM | GC_USES_WORKSPACE;

const gc_gemm_kernel kernels[] = {
    {sizeof(gc_gemm_kernel), "cublas", nullptr, GC_DEVICE, features | GC_TAKES_SCALES, 0, supports,
     as_allowed, nullptr, nullptr, nullptr, nullptr},
    {sizeof(gc_gemm_kernel), "cublas-tf32", nullptr, GC_DEVICE, features, 0, is_f32, always_tf32, nullptr,
     nullptr, nullptr, nullptr},
    {sizeof(gc_gemm_kernel), "cublas-fast", nullptr, GC_DEVICE, features | GC_TAKES_SCALES, 0, is_fp8,
     always_fast, nullptr, nullptr, nullptr, nullptr},
    {sizeof(gc_gemm_kernel), "cublaslt", nullptr, GC_DEVICE, lt_features, 0, supports, gc_run_lt_algorithm,
     gc_count_lt_algorithms, gc_name_lt_algorithm, gc_default_lt_algorithm, gc_write_lt_algorithm}};

} // namespace

const gc_gemm_kernel *gemmcheck_kernel_at(int index) {
    return index < (int)(sizeof kernels / sizeof kernels[0]) ? &kernels[index] : nullptr;
}
