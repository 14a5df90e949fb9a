#include "core/cuda.cuh"
#include "core/plain_bf16.cuh"
#include "src/judge/screen/ops.h"

namespace {

template <typename Loader>
__global__ void magnitude_kernel(gc_matrix to, gc_matrix lines, gc_spans spans, const gc_survey *surveys,
                                 int power) {
    gc_span span = spans.mine();
    const gc_survey line = surveys[span.row];
    uint16_t *row = static_cast<uint16_t *>(to.data) + span.row * to.row_stride;
    gc_for_each<Loader>(lines, span, [&](int64_t k, double x) {
        row[k * to.col_stride] = (__float_as_uint((float)gc_magnitude_entry(x, &line, power)) + 0x8000) >> 16;
    });
}

void magnitudes(gc_matrix to, gc_matrix lines, const gc_survey *surveys, int power, gc_error *error) {
    gc_spans spans(lines);
    gc_launch(gc_for_type(lines.type, [](auto loader) { return magnitude_kernel<decltype(loader)>; }),
              spans.grid(), "estimating errors", error, to, lines, spans, surveys, power);
}

// cuBLAS reads a row-major matrix as its transpose, which is what the swapped product needs.
struct blas_operand {
    cublasOperation_t operation;
    int leading;

    explicit blas_operand(const gc_matrix &m) {
        bool by_rows = m.col_stride == 1 && m.row_stride >= m.cols;
        operation = by_rows ? CUBLAS_OP_N : CUBLAS_OP_T;
        leading = (int)(by_rows ? m.row_stride : m.col_stride);
    }
};

void multiply(gc_device *device, gc_matrix a, gc_matrix b, int64_t parts, float *sums, bool add,
              gc_error *error) {
    cublasHandle_t cublas = gc_cuda_cublas(device, error);
    const float one = 1, keep = add;
    if (gc_failed(error))
        return;
    int64_t m = a.rows / parts, n = b.cols / parts;
    blas_operand left(a), right(b);
    cublasStatus_t status = cublasGemmStridedBatchedEx(
        cublas, right.operation, left.operation, (int)n, (int)m, (int)a.cols, &one, b.data, CUDA_R_16BF,
        right.leading, n * b.col_stride, a.data, CUDA_R_16BF, left.leading, m * a.row_stride, &keep, sums,
        CUDA_R_32F, (int)n, m * n, (int)parts, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
    if (status != CUBLAS_STATUS_NOT_SUPPORTED && status != CUBLAS_STATUS_ARCH_MISMATCH) {
        gc_cublas_ok(status, "estimating errors", error);
        return;
    }
    for (int64_t part = 0; part < parts; part++)
        gc_multiply_bf16_plainly(gc_block(a, part * m, 0, m, a.cols), gc_block(b, 0, part * n, b.rows, n),
                                 sums + part * m * n, add, error);
}

// Of a stack, the screen of one part, in the stack's own rows.
__device__ gc_screen for_part(gc_screen s, int part, int64_t first_row) {
    s.truth.cols += part * s.cols_per_part;
    s.first_index = s.rows_of_parts ? -first_row * s.d.cols : s.first_index;
    return s;
}

// Most screens have none of these, and a common type.
bool is_simple(const gc_screen &s) {
    return gc_has_fast_path(s.d.type) && s.truth.problem.beta == 0 && !s.truth.bias && !s.truth.magnitudes &&
           !s.loop.data && !s.stores_codes && s.truth.exact.col_stride == 1 &&
           (s.truth.rest.data != nullptr) == (s.d.type == GC_F64);
}

// Tells the compiler so, for GC_DEFAULT_TYPE nothing.
template <gc_type type> __device__ gc_screen made_simple(gc_screen s) {
    s.truth.exact.type = s.truth.rest.type = GC_F64;
    if (type != GC_DEFAULT_TYPE) {
        s.d.type = type;
        s.truth.problem.beta = 0;
        s.truth.bias = nullptr;
        s.truth.magnitudes = nullptr;
        s.loop.data = nullptr;
        s.stores_codes = false;
        s.truth.exact.col_stride = 1;
        s.truth.rest.data = type == GC_F64 ? s.truth.rest.data : nullptr;
    }
    return s;
}

// One block a cell, and a fixed order of merging, so that the totals repeat bit for bit.
template <gc_type type>
__global__ void __launch_bounds__(gc_block_threads, type == GC_DEFAULT_TYPE ? 2 : 4)
    screen_kernel(const __grid_constant__ gc_screen all, gc_cell *cells) {
    __shared__ gc_cell parts[gc_block_threads];
    bool is_stack = all.rows_of_parts;
    const gc_cell_place at = gc_place_of_cell(&all, blockIdx.y, blockIdx.x);
    int64_t row = at.row, col = at.col, rows = is_stack ? all.rows_of_parts[blockIdx.y] : at.rows;
    int cols = (int)at.cols;
    const gc_screen s = made_simple<type>(for_part(all, blockIdx.y, row));
    gc_cell cell = {};
    int down = gc_block_threads / cols, across = gc_block_threads % cols;
    for (int64_t i = threadIdx.x / cols, j = threadIdx.x % cols; i < rows; i += down) {
        gc_screen_into(&cell, &s, row + i, col + j);
        j += across;
        i += j >= cols;
        j -= j >= cols ? cols : 0;
    }
    if (is_stack) {
        cell.by_share.index = gc_max(cell.by_share.index + s.first_index, 0);
        cell.by_error.index = gc_max(cell.by_error.index + s.first_index, 0);
    }
    parts[threadIdx.x] = cell;
    for (int half = gc_block_threads / 2; half; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            gc_merge_cells(&parts[threadIdx.x], &parts[threadIdx.x + half]);
    }
    if (threadIdx.x == 0)
        cells[blockIdx.y * s.cell_cols + blockIdx.x] = parts[0];
}

void screen(const gc_screen *s, gc_cell *cells, gc_error *error) {
    gc_type type = is_simple(*s) ? s->d.type : GC_DEFAULT_TYPE;
    gc_launch(type == GC_F64    ? screen_kernel<GC_F64>
              : type == GC_F32  ? screen_kernel<GC_F32>
              : type == GC_F16  ? screen_kernel<GC_F16>
              : type == GC_BF16 ? screen_kernel<GC_BF16>
                                : screen_kernel<GC_DEFAULT_TYPE>,
              dim3(s->cell_cols, s->cell_rows), "measuring errors", error, *s, cells);
}

__global__ void share_kernel(const __grid_constant__ gc_screen s, float *shares) {
    int64_t index = gc_thread_index();
    if (index < s.d.rows * s.d.cols)
        shares[index] = (float)gc_screen_element(&s, index / s.d.cols, index % s.d.cols).share;
}

void shares(const gc_screen *s, float *to, gc_error *error) {
    gc_launch(share_kernel, gc_grid_for(s->d.rows * s->d.cols), "mapping errors", error, *s, to);
}

__global__ void suspect_kernel(const __grid_constant__ gc_screen s, const int32_t *starts, gc_pick *picks) {
    __shared__ int next;
    int cell = blockIdx.y * s.cell_cols + blockIdx.x, end = starts[cell + 1];
    if (starts[cell] == end)
        return;
    if (threadIdx.x == 0)
        next = starts[cell];
    __syncthreads();
    gc_cell_place at = gc_place_of_cell(&s, blockIdx.y, blockIdx.x);
    for (int64_t n = threadIdx.x; n < at.rows * at.cols; n += gc_block_threads) {
        gc_pick pick = gc_pick_in_cell(&s, at, n);
        int slot = pick.key > s.suspect_share ? atomicAdd(&next, 1) : end;
        if (slot < end)
            picks[slot] = pick;
    }
}

void list_suspects(const gc_screen *s, const int32_t *starts, gc_pick *picks, gc_error *error) {
    gc_launch(suspect_kernel, dim3(s->cell_cols, s->cell_rows), "listing suspects", error, *s, starts, picks);
}

__global__ void gather_kernel(const __grid_constant__ gc_problem p, const __grid_constant__ gc_matrix d,
                              const int64_t *indices, gc_type type, void *table) {
    int64_t at = gc_thread_index(), width = gc_gathered_width(&p), index = indices[blockIdx.y];
    if (at >= width)
        return;
    double x = gc_gathered(&p, &d, index / d.cols, index % d.cols, at);
    if (type == GC_F64)
        static_cast<double *>(table)[blockIdx.y * width + at] = x;
    else
        static_cast<float *>(table)[blockIdx.y * width + at] = (float)x;
}

void gather(const gc_problem *p, gc_matrix d, const int64_t *indices, int count, void *table,
            gc_error *error) {
    gc_launch(gather_kernel, dim3(gc_grid_for(gc_gathered_width(p)).x, count), "fetching elements", error, *p,
              d, indices, gc_gathered_type(p, &d), table);
}

constexpr int loop_tile = 16;

// Built with -fmad=false, so these are the very bits of the loop on a CPU.
template <typename T> __global__ void loop_kernel(const __grid_constant__ gc_problem p, gc_matrix d) {
    __shared__ T a[loop_tile][loop_tile], b[loop_tile][loop_tile];
    int x = threadIdx.x % loop_tile, y = threadIdx.x / loop_tile;
    int64_t across = gc_ceil_div(d.cols, loop_tile), terms = p.a.cols;
    int64_t i = blockIdx.x / across * loop_tile + y, j = blockIdx.x % across * loop_tile + x;
    T sum = 0;
    for (int64_t first = 0; first < terms; first += loop_tile) {
        a[y][x] = i < d.rows && first + x < terms ? (T)gc_get(&p.a, i, first + x) : 0;
        b[y][x] = j < d.cols && first + y < terms ? (T)gc_get(&p.b, first + y, j) : 0;
        __syncthreads();
        for (int k = 0; k < loop_tile; k++)
            sum += a[y][k] * b[k][x];
        __syncthreads();
    }
    if (i < d.rows && j < d.cols)
        gc_set(&d, i, j, gc_loop_epilogue(&p, i, j, sum));
}

void cpu_loop(const gc_problem *problem, gc_matrix d, gc_error *error) {
    dim3 grid((unsigned)(gc_ceil_div(d.rows, loop_tile) * gc_ceil_div(d.cols, loop_tile)));
    gc_launch(gc_compute_type(problem->a.type) == GC_F64 ? loop_kernel<double> : loop_kernel<float>, grid,
              "running the CPU loop", error, *problem, d);
}

} // namespace

GC_API const gc_screen_ops gc_cuda_screen_ops = {GC_BF16, magnitudes,    multiply, screen,
                                                 shares,  list_suspects, gather,   cpu_loop};
