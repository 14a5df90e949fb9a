#include "kernels/cublas/product.cuh"

gc_type gc_scalar_type(const gc_lt_product &product) {
    return product.compute == CUBLAS_COMPUTE_64F   ? GC_F64
           : product.compute == CUBLAS_COMPUTE_32I ? GC_I32
                                                   : GC_F32;
}

int32_t gc_scale_mode([[maybe_unused]] gc_lt_scaling scaling) {
#if CUBLAS_VERSION >= 120900
    if (scaling >= gc_lt_scaling::lines)
        return scaling == gc_lt_scaling::lines    ? CUBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F
               : scaling == gc_lt_scaling::blocks ? CUBLASLT_MATMUL_MATRIX_SCALE_BLK128x128_32F
                                                  : CUBLASLT_MATMUL_MATRIX_SCALE_VEC128_32F;
#endif
    return 0;
}

void gc_lt_matmul::note(cublasStatus_t next) {
    status = status == CUBLAS_STATUS_SUCCESS ? next : status;
}

template <typename T> void gc_lt_matmul::set(cublasLtMatmulDescAttributes_t attribute, T value) {
    note(cublasLtMatmulDescSetAttribute(&description, attribute, &value, sizeof value));
}

void gc_lt_matmul::describe_operand(gc_role role) {
    const gc_lt_matrix &m = product.matrices[role];
    bool is_a = role == GC_A;
    set(is_a ? CUBLASLT_MATMUL_DESC_TRANSA : CUBLASLT_MATMUL_DESC_TRANSB,
        (int32_t)(m.transposed ? CUBLAS_OP_T : CUBLAS_OP_N));
    if (m.scaling != gc_lt_scaling::none)
        set(is_a ? CUBLASLT_MATMUL_DESC_A_SCALE_POINTER : CUBLASLT_MATMUL_DESC_B_SCALE_POINTER, m.scales);
#if CUBLAS_VERSION >= 120900
    if (gc_scale_mode(m.scaling))
        set(is_a ? CUBLASLT_MATMUL_DESC_A_SCALE_MODE : CUBLASLT_MATMUL_DESC_B_SCALE_MODE,
            gc_scale_mode(m.scaling));
#endif
}

gc_lt_matmul::gc_lt_matmul(cublasLtHandle_t library, const gc_lt_product &x) : handle(library), product(x) {
    note(cublasLtMatmulDescInit(&description, x.compute, gc_cuda_type(gc_scalar_type(x))));
    describe_operand(GC_A);
    describe_operand(GC_B);
    if (x.fast_accumulation)
        set(CUBLASLT_MATMUL_DESC_FAST_ACCUM, (int8_t)1);
    for (int role = GC_A; role <= GC_D; role++) {
        const gc_lt_matrix &m = x.matrices[role];
        note(cublasLtMatrixLayoutInit(&layouts[role], gc_cuda_type(m.type), m.rows, m.cols, m.ld));
    }
}

std::vector<cublasLtMatmulHeuristicResult_t> gc_lt_matmul::offers(int most, size_t workspace_bytes) {
    cublasLtMatmulPreferenceOpaque_t preference;
    note(cublasLtMatmulPreferenceInit(&preference));
    auto prefer = [&](cublasLtMatmulPreferenceAttributes_t attribute, auto value) {
        note(cublasLtMatmulPreferenceSetAttribute(&preference, attribute, &value, sizeof value));
    };
    prefer(CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, (uint64_t)workspace_bytes);
    prefer(CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK, product.reduction_schemes);
    prefer(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, product.matrices[GC_A].alignment);
    prefer(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES, product.matrices[GC_B].alignment);
    prefer(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, product.matrices[GC_C].alignment);
    prefer(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES, product.matrices[GC_D].alignment);
    std::vector<cublasLtMatmulHeuristicResult_t> results(most);
    int found = 0;
    if (status == CUBLAS_STATUS_SUCCESS)
        note(cublasLtMatmulAlgoGetHeuristic(handle, &description, &layouts[GC_A], &layouts[GC_B],
                                            &layouts[GC_C], &layouts[GC_D], &preference, most, results.data(),
                                            &found));
    note(found ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_SUPPORTED);
    results.resize(status == CUBLAS_STATUS_SUCCESS ? found : 0);
    return results;
}

bool gc_lt_matmul::passes_check(const cublasLtMatmulAlgo_t &algorithm, size_t workspace_bytes) {
    cublasLtMatmulHeuristicResult_t result;
    return cublasLtMatmulAlgoCheck(handle, &description, &layouts[GC_A], &layouts[GC_B], &layouts[GC_C],
                                   &layouts[GC_D], &algorithm, &result) == CUBLAS_STATUS_SUCCESS &&
           result.workspaceSize <= workspace_bytes;
}

void gc_lt_matmul::run(const cublasLtMatmulAlgo_t &algorithm, void *workspace, size_t workspace_bytes,
                       cudaStream_t stream) {
    const gc_lt_matrix *m = product.matrices;
    double scalars[2];
    gc_matrix typed = gc_row_major(scalars, gc_scalar_type(product), GC_HOST, 1, 2);
    gc_set(&typed, 0, 0, product.alpha);
    gc_set(&typed, 0, 1, product.beta);
    if (status == CUBLAS_STATUS_SUCCESS)
        note(cublasLtMatmul(handle, &description, gc_address_of(&typed, 0, 0), m[GC_A].data, &layouts[GC_A],
                            m[GC_B].data, &layouts[GC_B], gc_address_of(&typed, 0, 1), m[GC_C].data,
                            &layouts[GC_C], const_cast<void *>(m[GC_D].data), &layouts[GC_D], &algorithm,
                            workspace, workspace_bytes, stream));
}
