// The faulty kernels on the GPU: the twins, and faults that only a GPU can have.
#include "kernels/faulty/twins.h"

namespace {

template <void (*kernel)(const gc_call *, int64_t, int64_t)> __global__ void for_each_element(gc_call call) {
    gc_position p = gc_my_position(call);
    kernel(&call, p.row, p.col);
}

template <void (*kernel)(gc_call)> gc_call_status run(const gc_call *call, void *) {
    return gc_launch_tiles(kernel, call);
}

gc_call_status caches_pointer(const gc_call *call, void *) {
    gc_call changed = with_cached_pointer(call);
    return gc_launch_tiles(for_each_element<correct>, &changed);
}

gc_call_status wrong_stream(const gc_call *call, void *) {
    gc_call changed = *call;
    changed.stream = nullptr;
    return gc_launch_tiles(for_each_element<correct>, &changed);
}

// Its own stream waits for the caller's, and the caller's never waits for it.
gc_call_status side_stream(const gc_call *call, void *) {
    static cudaStream_t side;
    static cudaEvent_t ready;
    if (!side) {
        cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking);
        cudaEventCreate(&ready);
    }
    cudaEventRecord(ready, static_cast<cudaStream_t>(call->stream));
    cudaStreamWaitEvent(side, ready);
    gc_call changed = *call;
    changed.stream = side;
    return gc_launch_tiles(for_each_element<correct>, &changed);
}

// A fast warp may load the next tile while a slow one still reads this one.
__global__ void missing_barrier(gc_call call) {
    __shared__ float a[TILE][TILE], b[TILE][TILE];
    gc_position p = gc_my_position(call);
    int x = threadIdx.x, y = threadIdx.y;
    float sum = 0;
    for (int64_t first = 0; first < call.k; first += TILE) {
        a[y][x] = p.row < call.m && first + x < call.k ? (float)gc_get(&call.a, p.row, first + x) : 0;
        b[y][x] = p.col < call.n && first + y < call.k ? (float)gc_get(&call.b, first + y, p.col) : 0;
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum = fmaf(a[y][k], b[k][x], sum);
    }
    if (inside(&call, p.row, p.col))
        store(&call, p.row, p.col, sum);
}

__global__ void assumes_alignment(gc_call call) {
    gc_position p = gc_my_position(call);
    if (!inside(&call, p.row, p.col))
        return;
    auto *row =
        reinterpret_cast<const float4 *>(static_cast<const float *>(call.a.data) + p.row * call.a.row_stride);
    float sum = 0;
    for (int64_t k = 0; k < call.k / 4; k++) {
        float4 quad = row[k];
        const float a[] = {quad.x, quad.y, quad.z, quad.w};
        for (int n = 0; n < 4; n++)
            sum = fmaf(a[n], (float)gc_get(&call.b, 4 * k + n, p.col), sum);
    }
    store(&call, p.row, p.col, sum + dot_range(&call, p.row, p.col, call.k / 4 * 4, call.k));
}

__global__ void one_row_a_block(gc_call call) {
    correct(&call, blockIdx.y, (int64_t)blockIdx.x * blockDim.x + threadIdx.x);
}

// A grid's y ends at 65,535.
gc_call_status grid_limit(const gc_call *call, void *) {
    if (call->m && call->n)
        one_row_a_block<<<dim3((unsigned)gc_tiles(call->n, 128), (unsigned)call->m), 128>>>(*call);
    return gc_cuda_result(call, cudaGetLastError());
}

#define LIST(name, kernel, features, types)                                                                  \
    {name, run<for_each_element<kernel>>, nullptr, GC_DEVICE, features, 0, types},

const gc_kernel kernels[] = {
    GC_TWINS(LIST){"faulty-caches-pointer", caches_pointer, nullptr, GC_DEVICE, STRIDED, 0, GC_F32_AND_F64},
    {"faulty-wrong-stream", wrong_stream, nullptr, GC_DEVICE, STRIDED | GC_USES_STREAM, 0, GC_F32_AND_F64},
    {"faulty-side-stream", side_stream, nullptr, GC_DEVICE, STRIDED | GC_USES_STREAM, 0, GC_F32_AND_F64},
    {"faulty-missing-barrier", run<missing_barrier>, nullptr, GC_DEVICE, STRIDED, 0, GC_F32_ONLY},
    {"faulty-assumes-alignment", run<assumes_alignment>, nullptr, GC_DEVICE, STRIDED, 0, GC_F32_ONLY},
    {"faulty-grid-limit", grid_limit, nullptr, GC_DEVICE, STRIDED, 0, GC_F32_AND_F64}};

} // namespace

const gc_plugin *gemmcheck_plugin(void) {
    static const gc_plugin plugin = GC_PLUGIN_OF(kernels);
    return &plugin;
}
