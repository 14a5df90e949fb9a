#include "kernels/cublas/algorithms.cuh"
#include "kernels/cublas/lt.cuh"
#include "kernels/cublas/program.cuh"

#include <algorithm>
#include <map>
#include <mutex>

namespace {

constexpr uintptr_t most_alignment = 256;

// Of the pointer, and of every column after the first.
gc_lt_matrix plain_matrix(const void *data, gc_type type, int64_t rows, int64_t cols, int64_t ld,
                          bool transposed) {
    uintptr_t bits = (uintptr_t)data | gc_bytes(type, ld) | most_alignment;
    if (transposed)
        std::swap(rows, cols);
    return {data, type, rows, cols, ld, (uint32_t)(bits & -bits), transposed, gc_lt_scaling::none, nullptr};
}

gc_lt_product plain_product(const gc_gemm_call *call) {
    const gc_matrix &c = call->matrices[GC_C], &d = call->matrices[GC_D];
    gc_type inputs = call->matrices[GC_A].type;
    gc_blas_call blas = gc_gemm_as_blas(call);
    return {{plain_matrix(blas.a, inputs, blas.m, blas.k, blas.lda, blas.transpose_a),
             plain_matrix(blas.b, inputs, blas.k, blas.n, blas.ldb, blas.transpose_b),
             plain_matrix(c.data, c.type, blas.m, blas.n, gc_leading_dimension(c), false),
             plain_matrix(d.data, d.type, blas.m, blas.n, blas.ldc, false)},
            call->alpha,
            call->beta,
            gc_compute_type_for(inputs, call->allowed.math == GC_MATH_TF32),
            false,
            gc_allowed_reductions(call, d.type)};
}

bool is_of_codes(const gc_gemm_call *call) {
    return gc_info_of(call->matrices[GC_A].type)->bits == 8;
}

// False if cuBLASLt would not be called. It promises nothing for an empty matrix.
bool plan(const gc_gemm_call *call, gc_lt_product &product) {
    bool planned = false;
    auto keep = [&](const gc_lt_product &x) {
        product = x;
        planned = true;
        return CUBLAS_STATUS_SUCCESS;
    };
    if (!call->m || !call->n || !call->k)
        return false;
    if (is_of_codes(call))
        gc_plan_codes(call, keep);
    else
        keep(plain_product(call));
    return planned;
}

// Variants are counted before a call has a handle, so each GPU gets one here, for as long as the process
// runs.
struct library {
    cublasLtHandle_t handle = nullptr;
    cudaMemPool_t pool = nullptr; // it keeps its memory between calls, which the default pool does not
};

library library_of(int gpu) {
    static std::mutex lock;
    static std::map<int, library> libraries;
    std::lock_guard<std::mutex> guard(lock);
    library &x = libraries[gpu];
    if (x.handle || cublasLtCreate(&x.handle) != CUBLAS_STATUS_SUCCESS)
        return x;
    cudaMemPoolProps properties = {};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location = {cudaMemLocationTypeDevice, gpu};
    uint64_t kept_bytes = 256 << 20;
    if (cudaMemPoolCreate(&x.pool, &properties) == cudaSuccess)
        cudaMemPoolSetAttribute(x.pool, cudaMemPoolAttrReleaseThreshold, &kept_bytes);
    return x;
}

int current_gpu() {
    int gpu = 0;
    cudaGetDevice(&gpu);
    return gpu;
}

gc_lt_configuration configuration_of(const cublasLtMatmulAlgo_t &algorithm) {
    gc_lt_configuration values = {};
    for (size_t i = 0; i < values.size(); i++) {
        size_t bytes = i < CUBLASLT_ALGO_CONFIG_INNER_SHAPE_ID ? sizeof(uint32_t) : sizeof(uint16_t);
        cublasLtMatmulAlgoConfigGetAttribute(&algorithm, (cublasLtMatmulAlgoConfigAttributes_t)i, &values[i],
                                             bytes, nullptr);
    }
    return values;
}

// All that the heuristic is told.
std::vector<int64_t> question_of(const gc_lt_product &x, size_t workspace_bytes, int gpu) {
    std::vector<int64_t> question = {x.compute, x.fast_accumulation, x.reduction_schemes,
                                     (int64_t)workspace_bytes, gpu};
    for (const gc_lt_matrix &m : x.matrices)
        question.insert(question.end(),
                        {m.type, m.rows, m.cols, m.ld, m.alignment, m.transposed, (int64_t)m.scaling});
    return question;
}

struct offers {
    std::vector<gc_lt_algorithm> algorithms;
    bool first_is_default = false;
};

// Callers that bring no workspace are offered other algorithms.
offers ask_heuristic(cublasLtHandle_t handle, const gc_lt_product &product, size_t workspace_bytes) {
    offers found;
    for (size_t bytes : {workspace_bytes, size_t{0}}) {
        gc_lt_matmul matmul(handle, product);
        auto results = matmul.offers(gc_lt_most_offers, bytes);
        for (const auto &result : results) {
            gc_lt_algorithm next = {result.algo, configuration_of(result.algo), bytes};
            auto is_same = [&](const gc_lt_algorithm &x) { return x.configuration == next.configuration; };
            if (result.state != CUBLAS_STATUS_SUCCESS ||
                std::any_of(found.algorithms.begin(), found.algorithms.end(), is_same) ||
                !matmul.passes_check(result.algo, bytes))
                continue;
            found.first_is_default |= bytes == workspace_bytes && &result == &results[0];
            found.algorithms.push_back(next);
        }
    }
    return found;
}

// Every function of the kernel needs them, for one call after another of the same product.
const offers &offers_for(const gc_gemm_call *call) {
    static const offers none;
    thread_local std::vector<int64_t> last_question;
    thread_local offers last;
    gc_lt_product product;
    if (!plan(call, product))
        return none;
    int gpu = current_gpu();
    std::vector<int64_t> question = question_of(product, call->workspace_bytes, gpu);
    if (question != last_question)
        last = ask_heuristic(library_of(gpu).handle, product, call->workspace_bytes);
    last_question = question;
    return last;
}

} // namespace

int gc_count_lt_algorithms(const gc_gemm_call *call, void *) {
    return (int)offers_for(call).algorithms.size();
}

void gc_name_lt_algorithm(const gc_gemm_call *call, char *name, size_t bytes, void *) {
    const gc_lt_configuration &x = offers_for(call).algorithms.at(call->variant).configuration;
    snprintf(name, bytes,
             "algo=%u/tile=%u/stages=%u/split=%d/reduction=%u/swizzle=%u/custom=%u/inner=%u/cluster=%u",
             x[CUBLASLT_ALGO_CONFIG_ID], x[CUBLASLT_ALGO_CONFIG_TILE_ID], x[CUBLASLT_ALGO_CONFIG_STAGES_ID],
             (int32_t)x[CUBLASLT_ALGO_CONFIG_SPLITK_NUM], x[CUBLASLT_ALGO_CONFIG_REDUCTION_SCHEME],
             x[CUBLASLT_ALGO_CONFIG_CTA_SWIZZLING], x[CUBLASLT_ALGO_CONFIG_CUSTOM_OPTION],
             x[CUBLASLT_ALGO_CONFIG_INNER_SHAPE_ID], x[CUBLASLT_ALGO_CONFIG_CLUSTER_SHAPE_ID]);
}

int gc_default_lt_algorithm(const gc_gemm_call *call, void *) {
    return offers_for(call).first_is_default ? 0 : -1;
}

gc_call_status gc_run_lt_algorithm(const gc_gemm_call *call, void *) {
    const gc_lt_algorithm chosen = offers_for(call).algorithms.at(call->variant);
    library lt = library_of(current_gpu());
    auto multiply = [&](const gc_lt_product &product) {
        gc_lt_matmul matmul(lt.handle, product);
        matmul.run(chosen.algorithm, chosen.workspace_bytes ? call->workspace : nullptr,
                   chosen.workspace_bytes, static_cast<cudaStream_t>(call->stream));
        return matmul.status;
    };
    return is_of_codes(call) ? gc_run_codes(call, lt.pool, multiply)
                             : gc_cublas_result(call, multiply(plain_product(call)));
}

bool gc_write_lt_algorithm(const gc_gemm_call *call, char *text, size_t bytes, void *) {
    gc_lt_product product;
    if (!plan(call, product))
        return false;
    std::string program = gc_lt_program(product, offers_for(call).algorithms.at(call->variant));
    return (size_t)snprintf(text, bytes, "%s", program.c_str()) < bytes;
}
