// A program that runs one algorithm of cuBLASLt and checks its result, with nothing of gemmcheck's.
#ifndef GC_KERNELS_CUBLAS_PROGRAM_CUH
#define GC_KERNELS_CUBLAS_PROGRAM_CUH

#include "kernels/cublas/product.cuh"

#include <array>
#include <string>

// The values of cublasLtMatmulAlgoConfigAttributes_t, from the algorithm's id to its cluster shape.
using gc_lt_configuration = std::array<uint32_t, CUBLASLT_ALGO_CONFIG_CLUSTER_SHAPE_ID + 1>;

struct gc_lt_algorithm {
    cublasLtMatmulAlgo_t algorithm;
    gc_lt_configuration configuration;
    size_t workspace_bytes; // with which the heuristic offered it
};

// The program asks the heuristic for this many too.
constexpr int gc_lt_most_offers = 128;

std::string gc_lt_program(const gc_lt_product &product, const gc_lt_algorithm &algorithm);

#endif
