// What the CUDA sides of all layers share. They queue their work on the default stream.
#pragma once

#include <cublas_v2.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <type_traits>

#include "core/device.h"

struct gc_cuda_state {
    int previous_gpu;
    cudaMemPool_t pool; // null where the driver has no pools
    cublasHandle_t cublas;
    cudaStream_t copies, kernels;
    cudaEvent_t event;
};

inline bool gc_cuda_ok(cudaError_t status, const char *doing, gc_error *error) {
    if (status != cudaSuccess)
        gc_fail(error, GC_MACHINE_FAILED, "CUDA failed while %s: %s", doing, cudaGetErrorString(status));
    return !gc_failed(error);
}

inline bool gc_cublas_ok(cublasStatus_t status, const char *doing, gc_error *error) {
    if (status != CUBLAS_STATUS_SUCCESS)
        gc_fail(error, GC_MACHINE_FAILED, "cuBLAS failed while %s: %s", doing, cublasGetStatusString(status));
    return !gc_failed(error);
}

// gemmcheck's own handle, made on first use. Kernels under test never get this one.
cublasHandle_t gc_cuda_cublas(gc_device *device, gc_error *error);

// A second stream, which starts after what has been queued so far. The default one waits for it at the join.
cudaStream_t gc_cuda_fork(gc_device *device, gc_error *error);
void gc_cuda_join(gc_device *device, gc_error *error);

constexpr int gc_block_threads = 256;

// Launches a kernel of gc_block_threads threads a block, unless the grid is empty or a step before it failed.
template <typename... Parameters, typename... Arguments>
void gc_launch_in(cudaStream_t stream, void (*kernel)(Parameters...), dim3 grid, const char *doing,
                  gc_error *error, Arguments... arguments) {
    if (gc_failed(error) || !grid.x || !grid.y || !grid.z)
        return;
    kernel<<<grid, gc_block_threads, 0, stream>>>(arguments...);
    gc_cuda_ok(cudaGetLastError(), doing, error);
}

template <typename... Arguments> void gc_launch(Arguments... arguments) {
    gc_launch_in(nullptr, arguments...);
}

inline dim3 gc_grid_for(int64_t threads) {
    return dim3((unsigned)gc_ceil_div(threads, gc_block_threads));
}

__device__ inline int64_t gc_thread_index() {
    return (int64_t)blockIdx.x * blockDim.x + threadIdx.x;
}

// Out of line, since it is long and seldom needed.
__device__ __noinline__ inline double gc_load_any(const void *data, gc_type type, int64_t index) {
    return gc_load(data, type, index);
}

// Kernels that pass over an operand are compiled for each common type, and for GC_DEFAULT_TYPE, which stands
// for all others. They hold its entries as floats where those are exact.
template <gc_type type> struct gc_loader {
    using real = typename std::conditional<type == GC_F64 || type == GC_DEFAULT_TYPE, double, float>::type;

    static __device__ real load(const gc_matrix &m, int64_t index) {
        if constexpr (type == GC_F64 || type == GC_F32)
            return static_cast<const real *>(m.data)[index];
        else if constexpr (type == GC_BF16)
            return __uint_as_float((unsigned)static_cast<const uint16_t *>(m.data)[index] << 16);
        else if constexpr (type == GC_F16)
            return __half2float(static_cast<const __half *>(m.data)[index]);
        else
            return gc_load_any(m.data, m.type, index);
    }

    // Only the first `inside` of them are read. The rest are zero.
    template <int count>
    static __device__ void load_first(real (&values)[count], int inside, const gc_matrix &m, int64_t index,
                                      int64_t jump) {
#pragma unroll
        for (int i = 0; i < count; i++, index += jump)
            values[i] = i < inside ? load(m, index) : 0;
    }
};

// Calls pick(gc_loader<…>()) for the loader that reads a type.
template <typename Pick> auto gc_for_type(gc_type type, Pick pick) {
    return type == GC_F64    ? pick(gc_loader<GC_F64>())
           : type == GC_F32  ? pick(gc_loader<GC_F32>())
           : type == GC_BF16 ? pick(gc_loader<GC_BF16>())
           : type == GC_F16  ? pick(gc_loader<GC_F16>())
                             : pick(gc_loader<GC_DEFAULT_TYPE>());
}

// One thread's part of one row of a matrix. A warp reads neighbouring addresses in either layout: it shares
// a row where rows are contiguous, and takes 32 rows otherwise.
struct gc_span {
    int64_t row, first, end;
    int step;
    bool inside;
};

struct gc_spans {
    int64_t rows, cols, per_row;
    int lanes, length;

    // Long spans spare atomics, and short ones fill the card when the matrix is small.
    explicit gc_spans(const gc_matrix &m) : gc_spans(m, 32 * (int)gc_clamp(m.rows * m.cols >> 23, 1, 4)) {
    }

    gc_spans(const gc_matrix &m, int entries_each) : rows(m.rows), cols(m.cols) {
        lanes = llabs(m.col_stride) <= llabs(m.row_stride) && m.cols >= 32 ? 32 : 1;
        // Few rows would have too many spans each.
        length = (int)gc_max(lanes * entries_each, lanes == 1 ? gc_min(cols >> 11, 4 * entries_each) : 0);
        per_row = gc_ceil_div(cols, length);
    }

    dim3 grid() const {
        return gc_grid_for(rows * per_row * lanes);
    }

    __device__ gc_span mine() const {
        return of_thread(gc_thread_index());
    }

    __device__ gc_span of_thread(int64_t thread) const {
        int64_t index = lanes == 1 ? thread : thread / 32;
        int64_t row = lanes == 1 ? index % rows : index / per_row;
        int64_t first = (lanes == 1 ? index / rows : index % per_row) * length;
        bool inside = row < rows && first < cols;
        return {inside ? row : 0, first + (threadIdx.x & (lanes - 1)),
                inside ? gc_min(first + length, cols) : 0, lanes, inside};
    }

    // Combines the values of the threads that share a span's row. The first of them gets the result.
    template <typename T, typename Combine> __device__ T reduce(T value, Combine combine) const {
        for (int offset = lanes / 2; offset; offset /= 2)
            value = combine(value, __shfl_down_sync(~0u, value, offset));
        return value;
    }

    __device__ bool leads(const gc_span &span) const {
        return span.inside && (threadIdx.x & (lanes - 1)) == 0;
    }
};

// Calls visit(col, value) over a span, with several loads in flight.
template <typename Loader, typename Visit>
__device__ void gc_for_each(const gc_matrix &m, const gc_span &span, Visit visit) {
    using real = typename Loader::real;
    constexpr int batch = 16;
    int64_t col = span.first, index = span.row * m.row_stride + col * m.col_stride,
            jump = span.step * m.col_stride;
    for (; col + (batch - 1) * span.step < span.end; col += batch * span.step, index += batch * jump) {
        real values[batch];
        Loader::load_first(values, batch, m, index, jump);
#pragma unroll
        for (int i = 0; i < batch; i++)
            visit(col + i * span.step, values[i]);
    }
#pragma unroll 1
    for (; col < span.end; col += span.step, index += jump)
        visit(col, Loader::load(m, index));
}

struct gc_plus {
    template <typename T> __device__ T operator()(T x, T y) const {
        return x + y;
    }
};

struct gc_greater {
    template <typename T> __device__ T operator()(T x, T y) const {
        return x > y ? x : y;
    }
};

struct gc_either {
    template <typename T> __device__ T operator()(T x, T y) const {
        return x | y;
    }
};
