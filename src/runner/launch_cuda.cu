#include "core/cuda.cuh"
#include "src/runner/launch.h"

#include <initializer_list>

namespace {

__device__ uint64_t nanoseconds_now() {
    uint64_t now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}

// Not clock64, which each multiprocessor keeps for itself: on a shared GPU a block can resume on another. The
// difference is unsigned, so that a step back ends the wait too.
__global__ void delay(uint64_t nanoseconds) {
    for (uint64_t start = nanoseconds_now(); nanoseconds_now() - start < nanoseconds;)
        __nanosleep(1000);
}

void prepare(gc_launch_tools *tools, const gc_gemm_kernel *kernel, gc_gemm_call *call, gc_error *error) {
    const char *doing = "preparing a launch";
    for (void **event : {&tools->start, &tools->stop})
        if (!*event)
            gc_cuda_ok(cudaEventCreate(reinterpret_cast<cudaEvent_t *>(event)), doing, error);
    // Non-blocking, so that work on the default stream is not ordered with it by accident.
    if (kernel->features & GC_USES_STREAM && !tools->stream)
        gc_cuda_ok(cudaStreamCreateWithFlags(reinterpret_cast<cudaStream_t *>(&tools->stream),
                                             cudaStreamNonBlocking),
                   doing, error);
    call->stream = kernel->features & GC_USES_STREAM ? tools->stream : nullptr;
    if (kernel->features & GC_USES_CUBLAS && !tools->cublas)
        gc_cublas_ok(cublasCreate(reinterpret_cast<cublasHandle_t *>(&tools->cublas)), "starting", error);
    if (kernel->features & GC_USES_CUBLAS && !gc_failed(error))
        gc_cublas_ok(cublasSetStream(static_cast<cublasHandle_t>(call->cublas = tools->cublas),
                                     static_cast<cudaStream_t>(call->stream)),
                     doing, error);
    gc_cuda_ok(cudaDeviceSynchronize(), doing, error);
}

void delay_inputs(const gc_stream_checks *checks, cudaStream_t stream, gc_error *error) {
    const char *doing = "delaying the inputs";
    if (!checks->late_count || gc_failed(error))
        return;
    delay<<<1, 1, 0, stream>>>(5000000);
    gc_cuda_ok(cudaGetLastError(), doing, error);
    for (const gc_late_copy *late = checks->late; late < checks->late + checks->late_count; late++)
        gc_cuda_ok(cudaMemcpyAsync(late->to, late->from, late->bytes, cudaMemcpyDeviceToDevice, stream),
                   doing, error);
}

// The end of the result, as the next work on the kernel's stream would read it.
struct snapshot {
    static constexpr size_t most_bytes = 16 << 20;
    unsigned differs;
    alignas(256) uint8_t bytes[most_bytes];
};

struct watched_bytes {
    const uint8_t *first;
    size_t count;
};

watched_bytes watch(gc_launch_tools *tools, const gc_stream_checks *checks, gc_error *error) {
    const char *doing = "watching the result";
    if (!checks->result || gc_failed(error))
        return {};
    if (!tools->snapshot && !gc_cuda_ok(cudaMalloc(&tools->snapshot, sizeof(snapshot)), doing, error))
        return {};
    gc_cuda_ok(cudaMemset(tools->snapshot, 0, sizeof(snapshot::differs)), doing, error);
    size_t all = checks->result_bytes, count = gc_min(all, snapshot::most_bytes);
    return {reinterpret_cast<const uint8_t *>(checks->result) + (all - count), count};
}

__global__ void compare_kernel(snapshot *taken, watched_bytes now) {
    size_t index = gc_thread_index();
    if (index < now.count && taken->bytes[index] != now.first[index])
        taken->differs = 1;
}

bool changed_since(snapshot *taken, watched_bytes watched, gc_error *error) {
    const char *doing = "watching the result";
    unsigned differs = 0;
    gc_launch(compare_kernel, gc_grid_for(watched.count), doing, error, taken, watched);
    if (watched.count && !gc_failed(error))
        gc_cuda_ok(cudaMemcpy(&differs, &taken->differs, sizeof differs, cudaMemcpyDeviceToHost), doing,
                   error);
    return differs;
}

void launch(gc_launch_tools *tools, const gc_gemm_kernel *kernel, gc_gemm_call *call,
            const gc_stream_checks *checks, gc_outcome *outcome, gc_error *error) {
    const char *doing = "timing a kernel";
    watched_bytes watched = watch(tools, checks, error);
    auto taken = static_cast<snapshot *>(tools->snapshot);
    prepare(tools, kernel, call, error);
    auto stream = static_cast<cudaStream_t>(call->stream);
    auto start = static_cast<cudaEvent_t>(tools->start), stop = static_cast<cudaEvent_t>(tools->stop);
    delay_inputs(checks, stream, error);
    if (gc_failed(error) || !gc_cuda_ok(cudaEventRecord(start, stream), doing, error))
        return;
    outcome->ending = gc_ending_of(kernel->run(call, kernel->user));
    cudaError_t recorded = cudaEventRecord(stop, stream);
    if (watched.count && recorded == cudaSuccess)
        recorded =
            cudaMemcpyAsync(taken->bytes, watched.first, watched.count, cudaMemcpyDeviceToDevice, stream);
    cudaError_t finished = cudaDeviceSynchronize();
    float milliseconds = 0;
    if (finished != cudaSuccess) {
        outcome->ending = GC_CRASHED;
        snprintf(outcome->message, sizeof outcome->message, "%s", cudaGetErrorString(finished));
    } else if (gc_cuda_ok(recorded, doing, error)) {
        gc_cuda_ok(cudaEventElapsedTime(&milliseconds, start, stop), doing, error);
        outcome->left_running = outcome->ending == GC_RAN && changed_since(taken, watched, error);
    }
    outcome->seconds = milliseconds / 1e3;
}

// A context that a kernel has killed fails all of these, and there is nothing more to be done about it.
void close_tools(gc_launch_tools *tools) {
    if (tools->cublas)
        cublasDestroy(static_cast<cublasHandle_t>(tools->cublas));
    if (tools->stream)
        cudaStreamDestroy(static_cast<cudaStream_t>(tools->stream));
    for (void *event : {tools->start, tools->stop})
        if (event)
            cudaEventDestroy(static_cast<cudaEvent_t>(event));
    for (void *memory : {tools->snapshot, tools->digest})
        if (memory)
            cudaFree(memory);
    cudaGetLastError();
}

__global__ void write_pattern(uint64_t *words, int64_t count, uint64_t seed, int pass) {
    if (gc_thread_index() < count)
        words[gc_thread_index()] = gc_memory_pattern(gc_thread_index(), seed, pass);
}

__global__ void read_pattern(const uint64_t *words, int64_t count, uint64_t seed, int pass,
                             gc_memory_errors *errors) {
    int64_t index = gc_thread_index();
    unsigned long long wrong = index < count ? words[index] ^ gc_memory_pattern(index, seed, pass) : 0;
    if (wrong && atomicAdd(&errors->count, 1) == 0)
        errors->first_offset = index * sizeof *words;
    if (wrong)
        atomicOr(&errors->bits, wrong);
}

void test_memory(uint64_t *words, int64_t count, uint64_t seed, gc_memory_errors *errors, gc_error *error) {
    for (int pass = 0; pass < 2; pass++) {
        gc_launch(write_pattern, gc_grid_for(count), "testing memory", error, words, count, seed, pass);
        gc_launch(read_pattern, gc_grid_for(count), "testing memory", error, words, count, seed, pass,
                  errors);
    }
}

__global__ void add_digest_terms(const char *bytes, size_t count, unsigned long long *total) {
    unsigned long long sum = 0;
    for (size_t offset = gc_thread_index() * 8; offset < count; offset += (size_t)gridDim.x * blockDim.x * 8)
        sum += gc_digest_term(bytes, count, offset);
    for (int lanes = warpSize / 2; lanes; lanes /= 2)
        sum += __shfl_down_sync(~0U, sum, lanes);
    if (threadIdx.x % warpSize == 0)
        atomicAdd(total, sum);
}

uint64_t digest(gc_launch_tools *tools, const char *bytes, size_t count, gc_error *error) {
    const char *doing = "comparing a result";
    constexpr int64_t bytes_a_thread = 64;
    unsigned long long sum = 0;
    if (gc_failed(error) ||
        (!tools->digest && !gc_cuda_ok(cudaMalloc(&tools->digest, sizeof sum), doing, error)))
        return 0;
    auto total = static_cast<unsigned long long *>(tools->digest);
    gc_cuda_ok(cudaMemset(total, 0, sizeof sum), doing, error);
    gc_launch(add_digest_terms, gc_grid_for(gc_ceil_div(count, bytes_a_thread)), doing, error, bytes, count,
              total);
    gc_cuda_ok(cudaMemcpy(&sum, total, sizeof sum, cudaMemcpyDeviceToHost), doing, error);
    return sum;
}

} // namespace

GC_API const gc_launch_ops gc_cuda_launch_ops = {launch, close_tools, test_memory, digest};
