// A tile of the exact product on the GPU: residues in int8, multiplied on tensor cores by cuBLAS.
#include "reference/cuda.cuh"

namespace {

// 2^16 products of int8 residues, and the reduced sum of earlier ones, stay below 2^30 + 2^28.
constexpr int64_t most_terms_unreduced = 1 << 16, deepest_panel = 1 << 18;

// A small tile has too few blocks of cuBLAS to fill the card. So its terms are dealt to slices, each with
// sums of its own.
struct layout {
    int64_t rows, cols, slices, slice_depth;

    layout(int64_t tile_rows, int64_t tile_cols, int64_t depth)
        : rows(gc_round_up(tile_rows, gc_patch_lines)), cols(gc_round_up(tile_cols, gc_patch_lines)) {
        int64_t blocks = gc_ceil_div(rows, 128) * gc_ceil_div(cols, 128);
        slices = gc_clamp(32 / blocks, 1, gc_ceil_div(depth, 4096));
        slice_depth = gc_min(gc_round_up(gc_ceil_div(depth, slices), gc_patch_depth), most_terms_unreduced);
    }
};

size_t workspace_bytes(int moduli, int64_t rows, int64_t cols, int64_t depth) {
    layout l(rows, cols, depth);
    return (size_t)(moduli * l.slices * (l.rows * l.cols * 4 + (l.rows + l.cols) * l.slice_depth));
}

// Congruent to the sum, and below twice the modulus.
__device__ uint32_t small_residue(int32_t sum, const gc_modulus &modulus) {
    uint32_t positive = (uint32_t)sum + modulus.value * (modulus.reciprocal / 2);
    return positive - __umulhi(positive, modulus.reciprocal) * modulus.value;
}

// Adds up `slices` planes into the first of them. A modulus has `count` such sums.
__global__ void reduce_kernel(const __grid_constant__ gc_crt crt, int32_t *sums, int64_t count, int64_t plane,
                              int slices) {
    int64_t index = gc_thread_index();
    if (index >= count)
        return;
    sums += blockIdx.y * count * slices + index / plane * plane * slices + index % plane;
    uint32_t total = 0;
    for (int slice = 0; slice < slices; slice++)
        total += small_residue(sums[slice * plane], crt.moduli[blockIdx.y]);
    *sums = (int32_t)total;
}

// Events would have to be waited for, which would hold up the host's share of the work.
__global__ void clock_kernel(int64_t *nanoseconds, int sign) {
    int64_t now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    if (!threadIdx.x)
        *nanoseconds += sign * now;
}

bool compute_tile(gc_device *device, const gc_exact_plan *plan, gc_tile tile, int64_t depth, void *workspace,
                  unsigned long long *projection, gc_error *error) {
    const layout l(tile.rows, tile.cols, depth);
    int64_t parts = plan->a.parts, plane = l.rows * l.cols, terms = plan->a.entries.cols,
            planes = plan->crt.count * parts * l.slices, unreduced = 0;
    int32_t *sums = static_cast<int32_t *>(workspace);
    auto reduce = [&](int64_t slices) {
        int64_t count = parts * l.slices / slices * plane;
        gc_launch(reduce_kernel, dim3(gc_grid_for(count).x, plan->crt.count), "reducing sums", error,
                  plan->crt, sums, count, plane, (int)slices);
    };
    cublasHandle_t cublas = gc_cuda_cublas(device, error);
    auto add_clock = [&](int sign) {
        if (plan->inner_nanoseconds)
            gc_launch(clock_kernel, dim3(1), "timing", error, plan->inner_nanoseconds, sign);
    };
    for (int64_t k = 0, used; k < terms && !gc_failed(error); k += used) {
        used = gc_min(l.slices * l.slice_depth, terms - k);
        int64_t length = gc_round_up(gc_ceil_div(used, l.slices), gc_patch_depth);
        int8_t *a = reinterpret_cast<int8_t *>(sums + planes * plane), *b = a + planes * l.rows * length;
        gc_cuda_make_residues(plan->crt, plan->a, {tile.row, tile.rows, k, used, l.slices, length}, a, error);
        gc_cuda_make_residues(plan->crt, plan->b, {tile.col, tile.cols, k, used, l.slices, length}, b, error);
        if (unreduced + length > most_terms_unreduced) {
            reduce(1);
            unreduced = 0;
        }
        unreduced += length;
        const int32_t one = 1, keep = k > 0;
        add_clock(-1);
        cublasStatus_t status = cublasGemmStridedBatchedEx(
            cublas, CUBLAS_OP_T, CUBLAS_OP_N, (int)l.cols, (int)l.rows, (int)length, &one, b, CUDA_R_8I,
            (int)length, l.cols * length, a, CUDA_R_8I, (int)length, l.rows * length, &keep, sums, CUDA_R_32I,
            (int)l.cols, plane, (int)planes, CUBLAS_COMPUTE_32I, CUBLAS_GEMM_DEFAULT);
        if (status == CUBLAS_STATUS_NOT_SUPPORTED || status == CUBLAS_STATUS_ARCH_MISMATCH)
            return false;
        gc_cublas_ok(status, "multiplying residues", error);
        add_clock(1);
    }
    if (l.slices > 1)
        reduce(l.slices);
    gc_cuda_finish(
        device, *plan,
        {tile, gc_lines_per_part(&plan->a), sums, l.cols, l.slices * plane, parts * l.slices * plane},
        projection, error);
    return true;
}

} // namespace

GC_API const gc_exact_ops gc_cuda_exact_ops = {256,
                                               deepest_panel,
                                               8192,
                                               false,
                                               1.0 / 100000,
                                               0.005,
                                               1 << 23,
                                               gc_cuda_survey,
                                               gc_cuda_start_lines,
                                               gc_cuda_count_reach,
                                               gc_cuda_place_windows,
                                               nullptr,
                                               gc_cuda_project,
                                               gc_cuda_dot,
                                               workspace_bytes,
                                               compute_tile,
                                               nullptr};
