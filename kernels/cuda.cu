// Four correct kernels, each with its own order of summation.
#include "kernels/kernels.h"

namespace {

template <typename T> __device__ T &at(const gc_matrix &m, int64_t row, int64_t col) {
    return static_cast<T *>(m.data)[row * m.row_stride + col * m.col_stride];
}

template <typename T> __device__ T scaled_c(const gc_call &call, gc_position p) {
    return call.beta == 0 ? T(0) : T(call.beta) * at<T>(call.c, p.row, p.col);
}

template <typename T> __device__ void store(const gc_call &call, gc_position p, T sum) {
    at<T>(call.d, p.row, p.col) = fma(T(call.alpha), sum, scaled_c<T>(call, p));
}

template <typename T> __device__ T dot(const gc_call &call, gc_position p, int64_t first, int64_t end) {
    T sum = 0;
    for (int64_t k = first; k < end; k++)
        sum = fma(at<T>(call.a, p.row, k), at<T>(call.b, k, p.col), sum);
    return sum;
}

__device__ bool inside(const gc_call &call, gc_position p) {
    return p.row < call.m && p.col < call.n;
}

template <typename T> __global__ void naive(gc_call call) {
    gc_position p = gc_my_position(call);
    if (inside(call, p))
        store(call, p, dot<T>(call, p, 0, call.k));
}

template <typename T> __global__ void tiled(gc_call call) {
    __shared__ T a[gc_tile_side][gc_tile_side], b[gc_tile_side][gc_tile_side];
    gc_position p = gc_my_position(call);
    int x = threadIdx.x, y = threadIdx.y;
    T sum = 0;
    for (int64_t first = 0; first < call.k; first += gc_tile_side) {
        a[y][x] = p.row < call.m && first + x < call.k ? at<T>(call.a, p.row, first + x) : 0;
        b[y][x] = p.col < call.n && first + y < call.k ? at<T>(call.b, first + y, p.col) : 0;
        __syncthreads();
        for (int k = 0; k < gc_tile_side; k++)
            sum = fma(a[y][k], b[k][x], sum);
        __syncthreads();
    }
    if (inside(call, p))
        store(call, p, sum);
}

constexpr int slices = 16;

template <typename T> __global__ void scale_c(gc_call call) {
    gc_position p = gc_my_position(call);
    if (inside(call, p))
        at<T>(call.d, p.row, p.col) = scaled_c<T>(call, p);
}

// The hardware's f32 atomicAdd flushes subnormals, so this one adds by compare-and-swap.
__device__ void add_atomically(float *total, float part) {
    unsigned *bits = reinterpret_cast<unsigned *>(total), seen = *bits, assumed;
    do {
        assumed = seen;
        seen = atomicCAS(bits, assumed, __float_as_uint(__uint_as_float(assumed) + part));
    } while (seen != assumed);
}

__device__ void add_atomically(double *total, double part) {
    atomicAdd(total, part);
}

template <typename T> __global__ void add_slice(gc_call call) {
    gc_position p = gc_my_position(call);
    int64_t length = gc_tiles(call.k, slices), first = blockIdx.y * length;
    if (inside(call, p) && first < call.k)
        add_atomically(&at<T>(call.d, p.row, p.col),
                       T(call.alpha) * dot<T>(call, p, first, min(first + length, call.k)));
}

// Carries the rounding error of every product and sum in a second accumulator.
template <typename T> __global__ void compensated(gc_call call) {
    gc_position p = gc_my_position(call);
    if (!inside(call, p))
        return;
    T sum = 0, lost = 0;
    for (int64_t k = 0; k < call.k; k++) {
        T a = at<T>(call.a, p.row, k), b = at<T>(call.b, k, p.col), product = a * b, next = sum + product,
          part = next - sum;
        lost += fma(a, b, -product) + ((sum - (next - part)) + (product - part));
        sum = next;
    }
    store(call, p, isfinite(sum) ? sum + lost : sum);
}

template <void (*f32)(gc_call), void (*f64)(gc_call), unsigned layers = 1>
gc_call_status run(const gc_call *call, void *) {
    if (call->a.type != GC_F32 && call->a.type != GC_F64)
        return GC_CALL_UNSUPPORTED;
    return gc_launch_tiles(call->a.type == GC_F32 ? f32 : f64, call, layers);
}

gc_call_status split_k(const gc_call *call, void *) {
    gc_call_status status = run<scale_c<float>, scale_c<double>>(call, nullptr);
    return status == GC_CALL_DONE ? run<add_slice<float>, add_slice<double>, slices>(call, nullptr) : status;
}

constexpr unsigned features = GC_TAKES_EVERYTHING | GC_USES_STREAM;

const gc_kernel kernels[] = {
    {"naive", run<naive<float>, naive<double>>, nullptr, GC_DEVICE, features, 0, GC_F32_AND_F64},
    {"tiled", run<tiled<float>, tiled<double>>, nullptr, GC_DEVICE, features, 0, GC_F32_AND_F64},
    {"split-k", split_k, nullptr, GC_DEVICE, features, 0, GC_F32_AND_F64},
    {"compensated", run<compensated<float>, compensated<double>>, nullptr, GC_DEVICE, features, 0,
     GC_F32_AND_F64}};

} // namespace

const gc_plugin *gemmcheck_plugin(void) {
    static const gc_plugin plugin = GC_PLUGIN_OF(kernels);
    return &plugin;
}
