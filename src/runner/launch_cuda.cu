#include "core/cuda.cuh"
#include "src/runner/launch.h"

#include <initializer_list>

namespace {

__global__ void delay(long long cycles) {
    for (long long start = clock64(); clock64() - start < cycles;)
        __nanosleep(1000);
}

void prepare(gc_launch_tools *tools, const gc_kernel *kernel, gc_call *call, gc_error *error) {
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

void launch(gc_launch_tools *tools, const gc_kernel *kernel, gc_call *call, gc_late_copy late,
            gc_outcome *outcome, gc_error *error) {
    const char *doing = "timing a kernel";
    prepare(tools, kernel, call, error);
    auto stream = static_cast<cudaStream_t>(call->stream);
    auto start = static_cast<cudaEvent_t>(tools->start), stop = static_cast<cudaEvent_t>(tools->stop);
    if (late.bytes && !gc_failed(error)) {
        delay<<<1, 1, 0, stream>>>(10000000);
        gc_cuda_ok(cudaGetLastError(), "delaying the inputs", error);
        gc_cuda_ok(cudaMemcpyAsync(late.to, late.from, late.bytes, cudaMemcpyDeviceToDevice, stream),
                   "delaying the inputs", error);
    }
    if (gc_failed(error) || !gc_cuda_ok(cudaEventRecord(start, stream), doing, error))
        return;
    outcome->ending = gc_ending_of(kernel->run(call, kernel->user));
    cudaError_t recorded = cudaEventRecord(stop, stream), finished = cudaDeviceSynchronize();
    float milliseconds = 0;
    if (finished != cudaSuccess) {
        outcome->ending = GC_CRASHED;
        snprintf(outcome->message, sizeof outcome->message, "%s", cudaGetErrorString(finished));
    } else if (gc_cuda_ok(recorded, doing, error)) {
        gc_cuda_ok(cudaEventElapsedTime(&milliseconds, start, stop), doing, error);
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

} // namespace

GC_API const gc_launch_ops gc_cuda_launch_ops = {launch, close_tools, test_memory};
