#include "core/cuda.cuh"

#include <initializer_list>
#include <new>

namespace {

gc_cuda_state *state_of(gc_device *device) {
    return static_cast<gc_cuda_state *>(device->state);
}

// Clean-up has nobody to report to. A failure is cleared so that no later launch is blamed for it.
void forgive(cudaError_t status) {
    if (status != cudaSuccess)
        cudaGetLastError();
}

// On first use. Its work does not wait for that of the default stream, and goes before it.
cudaStream_t made(cudaStream_t *stream, gc_error *error) {
    if (!*stream && !gc_failed(error))
        gc_cuda_ok(cudaStreamCreateWithPriority(stream, cudaStreamNonBlocking, -1), "making a stream", error);
    return *stream;
}

void put_in_order(gc_cuda_state *state, cudaStream_t first, cudaStream_t second, gc_error *error) {
    const char *doing = "ordering streams";
    if (!state->event && !gc_failed(error))
        gc_cuda_ok(cudaEventCreateWithFlags(&state->event, cudaEventDisableTiming), doing, error);
    if (!gc_failed(error) && gc_cuda_ok(cudaEventRecord(state->event, first), doing, error))
        gc_cuda_ok(cudaStreamWaitEvent(second, state->event), doing, error);
}

void close_device(gc_device *device) {
    gc_cuda_state *state = state_of(device);
    forgive(cudaDeviceSynchronize());
    if (state->cublas)
        cublasDestroy(state->cublas);
    for (cudaStream_t stream : {state->copies, state->kernels})
        if (stream)
            forgive(cudaStreamDestroy(stream));
    if (state->event)
        forgive(cudaEventDestroy(state->event));
    if (state->pool)
        forgive(cudaMemPoolDestroy(state->pool));
    if (state->previous_gpu >= 0)
        forgive(cudaSetDevice(state->previous_gpu));
    delete state;
}

void *allocate(gc_device *device, size_t bytes) {
    void *memory = nullptr;
    cudaMemPool_t pool = state_of(device)->pool;
    cudaError_t status = pool ? cudaMallocFromPoolAsync(&memory, bytes, pool, 0) : cudaMalloc(&memory, bytes);
    forgive(status);
    return status == cudaSuccess ? memory : nullptr;
}

void release(gc_device *device, void *memory) {
    forgive(state_of(device)->pool ? cudaFreeAsync(memory, 0) : cudaFree(memory));
}

size_t free_bytes(gc_device *device) {
    size_t unclaimed = 0, total = 0;
    uint64_t reserved = 0, used = 0;
    forgive(cudaMemGetInfo(&unclaimed, &total));
    if (cudaMemPool_t pool = state_of(device)->pool) {
        forgive(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReservedMemCurrent, &reserved));
        forgive(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &used));
    }
    return unclaimed + (reserved - used);
}

void copy(void *to, const void *from, size_t bytes, gc_error *error) {
    if (!gc_failed(error) && bytes)
        gc_cuda_ok(cudaMemcpy(to, from, bytes, cudaMemcpyDefault), "copying memory", error);
}

void copy_at_once(gc_device *device, void *to, const void *from, size_t bytes, gc_error *error) {
    cudaStream_t stream = made(&state_of(device)->copies, error);
    if (!gc_failed(error) && bytes &&
        gc_cuda_ok(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream), "copying memory", error))
        gc_cuda_ok(cudaStreamSynchronize(stream), "copying memory", error);
}

void fill(void *to, int byte, size_t bytes, gc_error *error) {
    if (!gc_failed(error) && bytes)
        gc_cuda_ok(cudaMemset(to, byte, bytes), "filling memory", error);
}

__global__ void convert_kernel(gc_matrix to, gc_matrix from) {
    int64_t i = gc_thread_index() / to.cols, j = gc_thread_index() % to.cols;
    if (i < to.rows)
        gc_set_complex(&to, i, j, gc_get_complex(&from, i, j));
}

void convert(gc_matrix to, gc_matrix from, gc_error *error) {
    gc_launch(convert_kernel, gc_grid_for(to.rows * to.cols), "copying a matrix", error, to, from);
}

constexpr int stacked_each = 4;

template <typename Word> __global__ void stack_kernel(gc_matrix to, gc_matrix like, const gc_piece *pieces) {
    gc_piece piece = pieces[blockIdx.y];
    bool by_rows = to.col_stride == 1 && to.row_stride == to.cols;
    int64_t each = to.rows / gridDim.y, length = by_rows ? to.cols : each, places[stacked_each];
    Word words[stacked_each];
#pragma unroll
    for (int n = 0; n < stacked_each; n++) {
        int64_t index = ((int64_t)blockIdx.x * stacked_each + n) * gc_block_threads + threadIdx.x,
                run = index / length;
        int64_t i = by_rows ? run : index - run * length, j = by_rows ? index - run * length : run;
        places[n] = index < each * to.cols ? (blockIdx.y * each + i) * to.row_stride + j * to.col_stride : -1;
        words[n] = places[n] >= 0 && i < piece.rows
                       ? static_cast<const Word *>(piece.data)[i * like.row_stride + j * like.col_stride]
                       : 0;
    }
#pragma unroll
    for (int n = 0; n < stacked_each; n++)
        if (places[n] >= 0)
            static_cast<Word *>(to.data)[places[n]] = words[n];
}

void stack(gc_matrix to, gc_matrix like, const gc_piece *pieces, int64_t count, gc_error *error) {
    size_t size = gc_type_size(to.type);
    auto kernel = size == 1   ? stack_kernel<uint8_t>
                  : size == 2 ? stack_kernel<uint16_t>
                  : size == 4 ? stack_kernel<uint32_t>
                              : stack_kernel<uint64_t>;
    gc_launch(kernel,
              dim3(gc_grid_for(gc_ceil_div(to.rows / count * to.cols, stacked_each)).x, (unsigned)count),
              "stacking matrices", error, to, like, pieces);
}

void wait_for_gpu(gc_error *error) {
    if (!gc_failed(error))
        gc_cuda_ok(cudaDeviceSynchronize(), "waiting for the GPU", error);
}

void describe(gc_device *device, const cudaDeviceProp &properties, gc_error *error) {
    int driver = 0, runtime = 0, cublas[3] = {};
    gc_cuda_ok(cudaDriverGetVersion(&driver), "reading the driver's version", error);
    gc_cuda_ok(cudaRuntimeGetVersion(&runtime), "reading the runtime's version", error);
    const libraryPropertyType parts[] = {MAJOR_VERSION, MINOR_VERSION, PATCH_LEVEL};
    for (int i = 0; i < 3; i++)
        gc_cublas_ok(cublasGetProperty(parts[i], &cublas[i]), "reading its version", error);
    snprintf(device->name, sizeof device->name, "%s", properties.name);
    snprintf(device->architecture, sizeof device->architecture, "sm_%d%d", properties.major,
             properties.minor);
    snprintf(device->driver, sizeof device->driver, "CUDA %d.%d", driver / 1000, driver % 1000 / 10);
    snprintf(device->runtime, sizeof device->runtime, "%d.%d", runtime / 1000, runtime % 1000 / 10);
    snprintf(device->cublas, sizeof device->cublas, "%d.%d.%d", cublas[0], cublas[1], cublas[2]);
    device->multiprocessors = properties.multiProcessorCount;
}

// A pool that keeps what is freed until the device is closed: mapping gigabytes costs as much as a GEMM.
cudaMemPool_t make_pool(int gpu, gc_error *error) {
    cudaMemPoolProps properties = {};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    properties.location.id = gpu;
    cudaMemPool_t pool = nullptr;
    uint64_t keep_everything = UINT64_MAX;
    if (gc_cuda_ok(cudaMemPoolCreate(&pool, &properties), "making a memory pool", error))
        gc_cuda_ok(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep_everything),
                   "making a memory pool", error);
    return pool;
}

} // namespace

cublasHandle_t gc_cuda_cublas(gc_device *device, gc_error *error) {
    gc_cuda_state *state = state_of(device);
    if (!state->cublas && !gc_failed(error))
        gc_cublas_ok(cublasCreate(&state->cublas), "starting", error);
    return state->cublas;
}

cudaStream_t gc_cuda_fork(gc_device *device, gc_error *error) {
    gc_cuda_state *state = state_of(device);
    put_in_order(state, nullptr, made(&state->kernels, error), error);
    return state->kernels;
}

void gc_cuda_join(gc_device *device, gc_error *error) {
    put_in_order(state_of(device), state_of(device)->kernels, nullptr, error);
}

// Sets device->ops only on success.
GC_API void gc_cuda_open(gc_device *device, int gpu_index, gc_error *error) {
    static const gc_device_ops ops = {close_device, allocate, release, free_bytes, copy,
                                      copy_at_once, fill,     convert, stack,      wait_for_gpu};
    int current = 0, count = 0;
    cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaSuccess)
        status = cudaGetDevice(&current);
    int gpu = gpu_index < 0 ? current : gpu_index;
    if (status == cudaSuccess)
        status = cudaSetDevice(gpu);
    cudaDeviceProp properties;
    if (status == cudaSuccess)
        status = cudaGetDeviceProperties(&properties, gpu);
    cudaFuncAttributes attributes; // fails if the module has no code for this card
    if (status == cudaSuccess)
        status = cudaFuncGetAttributes(&attributes, convert_kernel);
    if (status != cudaSuccess) {
        forgive(status);
        return gc_fail(error, GC_MACHINE_FAILED, "no GPU: %s", cudaGetErrorString(status));
    }
    describe(device, properties, error);
    gc_cuda_state *state =
        new (std::nothrow) gc_cuda_state{gpu == current ? -1 : current, {}, {}, {}, {}, {}};
    if (!state)
        return gc_fail(error, GC_MACHINE_FAILED, "out of memory");
    if (properties.memoryPoolsSupported)
        state->pool = make_pool(gpu, error);
    device->state = state;
    device->memory = GC_DEVICE;
    if (gc_failed(error))
        close_device(device);
    else
        device->ops = &ops;
}
