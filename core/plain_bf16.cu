#include "core/plain_bf16.cuh"

namespace {

constexpr int tile = 16;
static_assert(tile * tile == gc_block_threads);

__device__ float entry_or_zero(const gc_matrix &m, int64_t row, int64_t col) {
    if (row >= m.rows || col >= m.cols)
        return 0;
    return __uint_as_float(
        (unsigned)static_cast<const uint16_t *>(m.data)[row * m.row_stride + col * m.col_stride] << 16);
}

__global__ void multiply_kernel(gc_matrix a, gc_matrix b, float *sums, bool add) {
    __shared__ float left[tile][tile], right[tile][tile];
    int x = threadIdx.x % tile, y = threadIdx.x / tile;
    int64_t across = gc_ceil_div(b.cols, tile);
    int64_t i = blockIdx.x / across * tile + y, j = blockIdx.x % across * tile + x;
    // Short sums in f32 and a total in f64, which does not stall however long K is.
    double total = 0;
    for (int64_t first = 0; first < a.cols; first += tile) {
        left[y][x] = entry_or_zero(a, i, first + x);
        right[y][x] = entry_or_zero(b, first + y, j);
        __syncthreads();
        float sum = 0;
        for (int k = 0; k < tile; k++)
            sum = fmaf(left[y][k], right[k][x], sum);
        total += sum;
        __syncthreads();
    }
    if (i < a.rows && j < b.cols)
        sums[i * b.cols + j] = (float)(add ? sums[i * b.cols + j] + total : total);
}

} // namespace

void gc_multiply_bf16_plainly(gc_matrix a, gc_matrix b, float *sums, bool add, gc_error *error) {
    dim3 grid((unsigned)(gc_ceil_div(a.rows, tile) * gc_ceil_div(b.cols, tile)));
    gc_launch(multiply_kernel, grid, "multiplying in bf16", error, a, b, sums, add);
}
