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

using scaling = gc_lt_scaling;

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
    cudaMemPool_t pool; // null: the default one
    bool is_real;       // otherwise nothing is allocated or queued
    bool is_tight;      // M and N are padded no more than cuBLASLt's contract asks
    cudaError_t status = cudaSuccess;
    std::vector<void *> blocks;
    uintptr_t stand_ins = 0;

    scratch(void *queue, cudaMemPool_t from, bool real, bool tight)
        : stream(static_cast<cudaStream_t>(queue)), pool(from), is_real(real), is_tight(tight) {
    }
    scratch(const scratch &) = delete;
    ~scratch() {
        for (void *block : blocks)
            cudaFreeAsync(block, stream);
    }

    gc_matrix matrix(gc_type type, int64_t rows, int64_t cols) {
        // A plan needs addresses that are aligned and distinct, and reads none.
        if (!is_real)
            return gc_row_major(reinterpret_cast<void *>(++stand_ins << 8), type, GC_DEVICE, rows, cols);
        void *block = nullptr;
        size_t bytes = gc_bytes(type, rows * cols);
        if (status == cudaSuccess)
            status = pool ? cudaMallocFromPoolAsync(&block, bytes, pool, stream)
                          : cudaMallocAsync(&block, bytes, stream);
        if (block)
            blocks.push_back(block);
        return gc_row_major(block, type, GC_DEVICE, rows, cols);
    }

    template <typename... Arguments>
    void for_each_element(gc_matrix of, void (*kernel)(Arguments...), Arguments... arguments) {
        if (status != cudaSuccess || !is_real)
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
                           gc_matrix c, gc_matrix d) {
    auto [row, col] = my_element(d);
    if (row >= d.rows)
        return;
    float scale =
        (float)gc_get(&a_scales, row % a_scales.rows, 0) * (float)gc_get(&b_scales, col % b_scales.rows, 0);
    float addend = beta == 0 ? 0 : beta * (float)gc_get(&c, row, col);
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
operand as_cublas_wants(scratch &memory, operand x, int64_t line_step) {
    int64_t lines = padded(x.codes.rows, line_step), terms = padded(x.codes.cols, vector_bytes),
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

// Our rows are its columns.
gc_lt_matrix as_columns(operand x, bool transposed) {
    const gc_matrix &m = x.codes;
    return {m.data,     m.type,       m.cols,
            m.rows,     m.row_stride, vector_bytes,
            transposed, x.mode,       x.mode == scaling::none ? nullptr : x.scales.data};
}

operand unscaled(gc_matrix m) {
    return {m, {}, scaling::none};
}

// d = rows·colsᵀ, until the caller gives it scalars.
gc_lt_product product_of(const gc_gemm_call *call, operand rows, operand cols, gc_matrix c, gc_matrix d) {
    return {{as_columns(cols, true), as_columns(rows, false), as_columns(unscaled(c), false),
             as_columns(unscaled(d), false)},
            1,
            0,
            d.type == GC_I32 ? CUBLAS_COMPUTE_32I : CUBLAS_COMPUTE_32F,
            false,
            gc_allowed_reductions(call, d.type)};
}

cublasStatus_t multiply_fp8(const gc_gemm_call *call, scratch &memory, operand rows, operand cols,
                            gc_matrix c, gc_matrix d, const gc_lt_step &multiply) {
    // A row of D must be whole vectors, and block scales come in fours. Any more padding would hide the
    // edges.
    int64_t row_step = rows.mode >= scaling::block_terms ? 4 : 1,
            col_step = vector_bytes / gc_bytes(d.type, 1);
    rows = as_cublas_wants(memory, rows, memory.is_tight ? row_step : vector_bytes);
    cols = as_cublas_wants(memory, cols, memory.is_tight ? col_step : vector_bytes);
    gc_matrix whole_c = aligned(memory, c, rows.codes.rows, cols.codes.rows),
              whole_d = c.data == d.data ? whole_c : aligned(memory, d, whole_c.rows, whole_c.cols);
    gc_lt_product product = product_of(call, rows, cols, whole_c, whole_d);
    product.alpha = call->alpha, product.beta = call->beta;
    // Block scales have no fast accumulation.
    product.fast_accumulation = call->fast_accumulation && rows.mode <= scaling::lines;
    cublasStatus_t status = memory.status == cudaSuccess ? multiply(product) : CUBLAS_STATUS_ALLOC_FAILED;
    if (whole_d.data != d.data && status == CUBLAS_STATUS_SUCCESS)
        memory.for_each_element(d, copy, whole_d, d);
    return status;
}

cublasStatus_t multiply_integers(const gc_gemm_call *call, scratch &memory, operand rows, operand cols,
                                 gc_matrix c, gc_matrix d, const gc_lt_step &multiply) {
    if (call->k > most_integer_terms)
        return CUBLAS_STATUS_NOT_SUPPORTED;
    operand left = as_cublas_wants(memory, unscaled(rows.codes), memory.is_tight ? 1 : vector_bytes),
            right = as_cublas_wants(memory, unscaled(cols.codes), memory.is_tight ? 4 : vector_bytes);
    gc_matrix sums = memory.matrix(GC_I32, left.codes.rows, right.codes.rows);
    cublasStatus_t status = memory.status == cudaSuccess ? multiply(product_of(call, left, right, sums, sums))
                                                         : CUBLAS_STATUS_ALLOC_FAILED;
    if (status == CUBLAS_STATUS_SUCCESS)
        memory.for_each_element(d, scale_sums, sums, rows.scales, cols.scales, (float)call->alpha,
                                (float)call->beta, c, d);
    return status;
}

gc_call_status multiply_codes(const gc_gemm_call *call, scratch &memory, const gc_lt_step &multiply) {
    if (!call->m || !call->n)
        return GC_CALL_DONE;
    operand rows = operand_of(call, GC_A), cols = operand_of(call, GC_B);
    gc_matrix c = call->matrices[GC_C], d = call->matrices[GC_D];
    if (gc_is_column_major(d)) {
        std::swap(rows, cols);
        c = gc_transposed(c), d = gc_transposed(d);
    }
    cublasStatus_t status = (rows.codes.type == GC_I8 ? multiply_integers : multiply_fp8)(
        call, memory, rows, cols, c, d, multiply);
    return memory.status != cudaSuccess ? gc_cuda_result(call, memory.status)
                                        : gc_cublas_result(call, status);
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
    scratch memory(call->stream, nullptr, true, false);
    return multiply_codes(call, memory, [&](const gc_lt_product &product) {
        gc_lt_matmul matmul(static_cast<cublasLtHandle_t>(call->cublas), product);
        for (const auto &first : matmul.offers(1, workspace_bytes)) {
            void *workspace =
                first.workspaceSize ? memory.matrix(GC_U8, 1, (int64_t)first.workspaceSize).data : nullptr;
            if (memory.status == cudaSuccess)
                matmul.run(first.algo, workspace, first.workspaceSize, memory.stream);
        }
        return matmul.status;
    });
}

gc_call_status gc_run_codes(const gc_gemm_call *call, cudaMemPool_t pool, const gc_lt_step &multiply) {
    scratch memory(call->stream, pool, true, true);
    return multiply_codes(call, memory, multiply);
}

void gc_plan_codes(const gc_gemm_call *call, const gc_lt_step &look) {
    scratch memory(nullptr, nullptr, false, true);
    multiply_codes(call, memory, look);
}
