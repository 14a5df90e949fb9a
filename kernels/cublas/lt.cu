// cuBLASLt takes 8-bit codes only along K, and only in whole, aligned vectors. A matrix that lies otherwise
// is copied, and padded with zeros. It has no scales for integers, so a kernel of ours applies those.
#include "kernels/cublas/lt.cuh"

#include <algorithm>
#include <vector>

namespace {

constexpr int64_t vector_bytes = 16, block_side = 128;
constexpr size_t workspace_bytes = 32 << 20;

// 128·128 times as many terms could leave an i32.
constexpr int64_t most_integer_terms = (1 << 17) - 1;

enum class scaling { other, none, tensor, lines, block_terms, blocks };

scaling scaling_of(gc_type scale, gc_block_shape block, gc_role operand) {
    int64_t lines = operand == GC_A ? block.rows : block.cols,
            terms = operand == GC_A ? block.cols : block.rows;
    if (scale != GC_F32)
        return scale ? scaling::other : scaling::none;
    if (terms == GC_WHOLE_SIDE)
        return lines == GC_WHOLE_SIDE ? scaling::tensor : lines == 1 ? scaling::lines : scaling::other;
    return terms != block_side   ? scaling::other
           : lines == 1          ? scaling::block_terms
           : lines == block_side ? scaling::blocks
                                 : scaling::other;
}

// cuBLAS 12.9 brought all but the scale of a whole tensor.
bool takes_together(scaling a, scaling b) {
    if (a == scaling::none || a == scaling::tensor)
        return b == scaling::none || b == scaling::tensor;
    return CUBLAS_VERSION >= 120900 && ((a == scaling::lines && b == scaling::lines) ||
                                        (a == scaling::block_terms && b >= scaling::block_terms));
}

// Device memory that lasts until the call's work is done. After a failure, nothing more is queued.
struct scratch {
    cudaStream_t stream;
    cudaError_t status = cudaSuccess;
    std::vector<void *> blocks;

    explicit scratch(void *queue) : stream(static_cast<cudaStream_t>(queue)) {
    }
    scratch(const scratch &) = delete;
    ~scratch() {
        for (void *block : blocks)
            cudaFreeAsync(block, stream);
    }

    gc_matrix matrix(gc_type type, int64_t rows, int64_t cols) {
        void *block = nullptr;
        if (status == cudaSuccess)
            status = cudaMallocAsync(&block, gc_bytes(type, rows * cols), stream);
        if (block)
            blocks.push_back(block);
        return gc_row_major(block, type, GC_DEVICE, rows, cols);
    }

    template <typename... Arguments>
    void for_each_element(gc_matrix of, void (*kernel)(Arguments...), Arguments... arguments) {
        if (status != cudaSuccess)
            return;
        kernel<<<(unsigned)gc_tiles(of.rows * of.cols, 256), 256, 0, stream>>>(arguments...);
        status = cudaGetLastError();
    }
};

__device__ gc_position my_element(const gc_matrix &of) {
    int64_t index = (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
    return {index / of.cols, index % of.cols};
}

// What `from` lacks becomes zero.
__global__ void copy(gc_matrix from, gc_matrix to) {
    auto [row, col] = my_element(to);
    if (row >= to.rows)
        return;
    const gc_type_info *info = gc_info_of(to.type);
    bool exists = row < from.rows && col < from.cols;
    gc_store_code(info, to.data, row * to.row_stride + col * to.col_stride,
                  exists ? gc_load_code(info, from.data, row * from.row_stride + col * from.col_stride) : 0);
}

__global__ void scale_sums(gc_matrix sums, gc_matrix a_scales, gc_matrix b_scales, float alpha, float beta,
                           gc_matrix d) {
    auto [row, col] = my_element(d);
    if (row >= d.rows)
        return;
    float scale =
        (float)gc_get(&a_scales, row % a_scales.rows, 0) * (float)gc_get(&b_scales, col % b_scales.rows, 0);
    float addend = beta == 0 ? 0 : beta * (float)gc_get(&d, row, col);
    gc_set(&d, row, col, fmaf(alpha, (float)gc_get(&sums, row, col) * scale, addend));
}

int64_t padded(int64_t size, int64_t step) {
    return std::max<int64_t>(gc_tiles(size, step), 1) * step;
}

gc_matrix packed_copy(scratch &memory, gc_matrix m, int64_t rows, int64_t cols) {
    gc_matrix copied = memory.matrix(m.type, rows, cols);
    memory.for_each_element(copied, copy, m, copied);
    return copied;
}

// The matrix itself, if it has that size and aligned rows.
gc_matrix aligned(scratch &memory, gc_matrix m, int64_t rows, int64_t cols) {
    if (m.rows == rows && m.cols == cols && m.col_stride == 1 && m.row_stride >= cols &&
        ((uintptr_t)m.data | gc_bytes(m.type, m.row_stride)) % vector_bytes == 0)
        return m;
    return packed_copy(memory, m, rows, cols);
}

// Both have a row for each line, or block of lines.
struct operand {
    gc_matrix codes, scales;
    scaling mode;
};

operand operand_of(const gc_gemm_call *call, gc_role role) {
    gc_matrix codes = call->matrices[role], scales = call->matrices[GC_A_SCALE + role];
    scaling mode = scaling_of(scales.type, call->blocks[role], role);
    return role == GC_A ? operand{codes, scales, mode}
                        : operand{gc_transposed(codes), gc_transposed(scales), mode};
}

// cuBLASLt wants a line's scales across the lines, and those of 128×128 blocks along K, in fours.
operand as_cublas_wants(scratch &memory, operand x) {
    int64_t lines = padded(x.codes.rows, vector_bytes), terms = padded(x.codes.cols, vector_bytes),
            blocks = gc_tiles(terms, block_side);
    x.codes = aligned(memory, x.codes, lines, terms);
    if (x.mode == scaling::blocks)
        x.scales = packed_copy(memory, x.scales, gc_tiles(lines, block_side), padded(blocks, 4));
    else if (x.mode == scaling::tensor)
        x.scales = packed_copy(memory, x.scales, 1, 1);
    else if (x.mode != scaling::none)
        x.scales = packed_copy(memory, gc_transposed(x.scales), x.mode == scaling::lines ? 1 : blocks, lines);
    return x;
}

// One call of cuBLASLt, which keeps its first failure.
struct matmul {
    cublasStatus_t status;
    cublasLtMatmulDescOpaque_t description;

    explicit matmul(bool of_integers)
        : status(cublasLtMatmulDescInit(&description, of_integers ? CUBLAS_COMPUTE_32I : CUBLAS_COMPUTE_32F,
                                        of_integers ? CUDA_R_32I : CUDA_R_32F)) {
        set(CUBLASLT_MATMUL_DESC_TRANSA, (int32_t)CUBLAS_OP_T);
    }

    void note(cublasStatus_t next) {
        status = status == CUBLAS_STATUS_SUCCESS ? next : status;
    }

    template <typename T> void set(cublasLtMatmulDescAttributes_t attribute, T value) {
        note(cublasLtMatmulDescSetAttribute(&description, attribute, &value, sizeof value));
    }

    void set_scales(const operand &x, bool is_first) {
        if (x.mode != scaling::none)
            set(is_first ? CUBLASLT_MATMUL_DESC_A_SCALE_POINTER : CUBLASLT_MATMUL_DESC_B_SCALE_POINTER,
                x.scales.data);
#if CUBLAS_VERSION >= 120900
        if (x.mode >= scaling::lines)
            set(is_first ? CUBLASLT_MATMUL_DESC_A_SCALE_MODE : CUBLASLT_MATMUL_DESC_B_SCALE_MODE,
                (int32_t)(x.mode == scaling::lines    ? CUBLASLT_MATMUL_MATRIX_SCALE_OUTER_VEC_32F
                          : x.mode == scaling::blocks ? CUBLASLT_MATMUL_MATRIX_SCALE_BLK128x128_32F
                                                      : CUBLASLT_MATMUL_MATRIX_SCALE_VEC128_32F));
#endif
    }

    // Our rows are its columns.
    cublasLtMatrixLayoutOpaque_t layout_of(gc_matrix m) {
        cublasLtMatrixLayoutOpaque_t layout;
        note(cublasLtMatrixLayoutInit(&layout, gc_cuda_type(m.type), m.cols, m.rows, m.row_stride));
        return layout;
    }

    // d = alpha·rows·colsᵀ + beta·d.
    void run(const gc_gemm_call *call, scratch &memory, gc_matrix rows, gc_matrix cols, const void *alpha,
             const void *beta, gc_matrix d) {
        auto handle = static_cast<cublasLtHandle_t>(call->cublas);
        auto of_cols = layout_of(cols), of_rows = layout_of(rows), of_d = layout_of(d);
        cublasLtMatmulPreferenceOpaque_t preference;
        note(cublasLtMatmulPreferenceInit(&preference));
        auto prefer = [&](cublasLtMatmulPreferenceAttributes_t attribute, auto value) {
            note(cublasLtMatmulPreferenceSetAttribute(&preference, attribute, &value, sizeof value));
        };
        prefer(CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, (uint64_t)workspace_bytes);
        for (auto attribute :
             {CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES,
              CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES})
            prefer(attribute, (uint32_t)vector_bytes);
        // Left to itself, cuBLAS may add split-K results in the output type.
        if (call->allowed.reduction != d.type)
            prefer(CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK,
                   (uint32_t)CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE);
        cublasLtMatmulHeuristicResult_t first;
        int found = 0;
        note(cublasLtMatmulAlgoGetHeuristic(handle, &description, &of_cols, &of_rows, &of_d, &of_d,
                                            &preference, 1, &first, &found));
        note(found ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_SUPPORTED);
        if (status != CUBLAS_STATUS_SUCCESS)
            return;
        void *workspace =
            first.workspaceSize ? memory.matrix(GC_U8, 1, (int64_t)first.workspaceSize).data : nullptr;
        if (memory.status == cudaSuccess)
            note(cublasLtMatmul(handle, &description, alpha, cols.data, &of_cols, rows.data, &of_rows, beta,
                                d.data, &of_d, d.data, &of_d, &first.algo, workspace, first.workspaceSize,
                                memory.stream));
    }
};

cublasStatus_t multiply_fp8(const gc_gemm_call *call, scratch &memory, operand rows, operand cols,
                            gc_matrix d) {
    rows = as_cublas_wants(memory, rows), cols = as_cublas_wants(memory, cols);
    gc_matrix whole = aligned(memory, d, rows.codes.rows, cols.codes.rows);
    matmul product(false);
    product.set_scales(cols, true);
    product.set_scales(rows, false);
    // Block scales have no fast accumulation.
    product.set(CUBLASLT_MATMUL_DESC_FAST_ACCUM,
                (int8_t)(call->fast_accumulation && rows.mode <= scaling::lines));
    float alpha = (float)call->alpha, beta = (float)call->beta;
    product.run(call, memory, rows.codes, cols.codes, &alpha, &beta, whole);
    if (whole.data != d.data && product.status == CUBLAS_STATUS_SUCCESS)
        memory.for_each_element(d, copy, whole, d);
    return product.status;
}

cublasStatus_t multiply_integers(const gc_gemm_call *call, scratch &memory, operand rows, operand cols,
                                 gc_matrix d) {
    if (call->k > most_integer_terms)
        return CUBLAS_STATUS_NOT_SUPPORTED;
    gc_matrix left = as_cublas_wants(memory, {rows.codes, {}, scaling::none}).codes,
              right = as_cublas_wants(memory, {cols.codes, {}, scaling::none}).codes,
              sums = memory.matrix(GC_I32, left.rows, right.rows);
    matmul product(true);
    const int32_t one = 1, zero = 0;
    product.run(call, memory, left, right, &one, &zero, sums);
    if (product.status == CUBLAS_STATUS_SUCCESS)
        memory.for_each_element(d, scale_sums, sums, rows.scales, cols.scales, (float)call->alpha,
                                (float)call->beta, d);
    return product.status;
}

bool spans_k(scaling mode) {
    return mode == scaling::tensor || mode == scaling::lines;
}

} // namespace

bool gc_lt_supports(const gc_gemm_signature *signature) {
    const gc_type *types = signature->types;
    gc_type a = types[GC_A], b = types[GC_B], d = types[GC_D];
    scaling of_a = scaling_of(types[GC_A_SCALE], signature->blocks[GC_A], GC_A),
            of_b = scaling_of(types[GC_B_SCALE], signature->blocks[GC_B], GC_B);
    if (types[GC_C] != d || (d != GC_F32 && d != GC_F16 && d != GC_BF16))
        return false;
    if (a == GC_I8 && b == GC_I8)
        return spans_k(of_a) && spans_k(of_b);
    bool of_fp8 = a == GC_E4M3 ? b == GC_E4M3 || b == GC_E5M2 : a == GC_E5M2 && b == GC_E4M3;
    return of_fp8 && (takes_together(of_a, of_b) || takes_together(of_b, of_a));
}

gc_call_status gc_run_lt(const gc_gemm_call *call) {
    if (!call->m || !call->n)
        return GC_CALL_DONE;
    operand rows = operand_of(call, GC_A), cols = operand_of(call, GC_B);
    gc_matrix d = call->matrices[GC_D];
    if (gc_is_column_major(d)) {
        std::swap(rows, cols);
        d = gc_transposed(d);
    }
    scratch memory(call->stream);
    cublasStatus_t status =
        (rows.codes.type == GC_I8 ? multiply_integers : multiply_fp8)(call, memory, rows, cols, d);
    return memory.status != cudaSuccess ? gc_cuda_result(call, memory.status)
                                        : gc_cublas_result(call, status);
}
