// Fenced regions on the GPU. The driver's calls come through the runtime, so that nothing links libcuda.
#include "core/cuda.cuh"
#include "src/runner/fenced_memory.h"

#include <cuda.h>

namespace {

template <typename Function> Function *driver_call(const char *name) {
    void *address = nullptr;
#if CUDART_VERSION >= 13000
    cudaError_t status = cudaGetDriverEntryPointByVersion(name, &address, 12000, cudaEnableDefault);
#else
    cudaError_t status = cudaGetDriverEntryPoint(name, &address, cudaEnableDefault);
#endif
    if (status != cudaSuccess)
        cudaGetLastError();
    return status == cudaSuccess ? reinterpret_cast<Function *>(address) : nullptr;
}

#define DRIVER_CALL(name) decltype(::name) *name = driver_call<decltype(::name)>(#name)

struct virtual_memory_calls {
    DRIVER_CALL(cuMemAddressReserve);
    DRIVER_CALL(cuMemAddressFree);
    DRIVER_CALL(cuMemCreate);
    DRIVER_CALL(cuMemRelease);
    DRIVER_CALL(cuMemMap);
    DRIVER_CALL(cuMemUnmap);
    DRIVER_CALL(cuMemSetAccess);

    bool complete() const {
        return cuMemAddressReserve && cuMemAddressFree && cuMemCreate && cuMemRelease && cuMemMap &&
               cuMemUnmap && cuMemSetAccess;
    }
};

const virtual_memory_calls &driver() {
    static const virtual_memory_calls calls;
    return calls;
}

bool back_with_memory(CUdeviceptr start, size_t bytes) {
    CUmemAllocationProp properties = {};
    properties.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    properties.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
    CUmemGenericAllocationHandle memory;
    if (cudaGetDevice(&properties.location.id) != cudaSuccess ||
        driver().cuMemCreate(&memory, bytes, &properties, 0) != CUDA_SUCCESS)
        return false;
    bool mapped = driver().cuMemMap(start, bytes, 0, memory, 0) == CUDA_SUCCESS;
    driver().cuMemRelease(memory); // it lasts as long as its mapping
    const CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
    if (mapped && driver().cuMemSetAccess(start, bytes, &access, 1) == CUDA_SUCCESS)
        return true;
    if (mapped)
        driver().cuMemUnmap(start, bytes);
    return false;
}

// GC_FENCE_BYTES is a multiple of the 2 MiB in which the driver maps.
char *map(size_t bytes) {
    CUdeviceptr whole = 0;
    size_t whole_bytes = bytes + 2 * GC_FENCE_BYTES;
    if (!driver().complete() || driver().cuMemAddressReserve(&whole, whole_bytes, 0, 0, 0) != CUDA_SUCCESS)
        return nullptr;
    if (back_with_memory(whole + GC_FENCE_BYTES, bytes))
        return reinterpret_cast<char *>(whole + GC_FENCE_BYTES);
    driver().cuMemAddressFree(whole, whole_bytes);
    return nullptr;
}

void unmap(gc_fenced_region region) {
    auto start = reinterpret_cast<CUdeviceptr>(region.start);
    driver().cuMemUnmap(start, region.bytes);
    driver().cuMemAddressFree(start - GC_FENCE_BYTES, region.bytes + 2 * GC_FENCE_BYTES);
}

// What cudaMalloc promises.
constexpr size_t usual_alignment = 256;

} // namespace

GC_API const gc_fence_ops gc_cuda_fence_ops = {usual_alignment, map, unmap};
