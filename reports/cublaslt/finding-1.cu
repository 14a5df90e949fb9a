// Written by gemmcheck.
// One algorithm that cuBLASLt's heuristic offers, on small integers, whose sums are exact in any order.
// nvcc -std=c++17 -O2 THIS.cu -lcublasLt && ./a.out     Exit status: 0 right, 1 wrong, 2 not run.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cublasLt.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <vector>

using TypeA = __nv_fp8_e4m3;
using TypeB = __nv_fp8_e4m3;
using TypeD = __nv_bfloat16;
const long m = 16, n = 8, k = 81936;
const cublasOperation_t op_a = CUBLAS_OP_T, op_b = CUBLAS_OP_N;
const float alpha = 1, beta = 0;
const bool in_place = true;
struct Shape { cudaDataType_t type; long rows, cols, ld, offset; uint32_t alignment; };
const Shape a = {CUDA_R_8F_E4M3, 81936, 16, 81936, 0, 16};
const Shape b = {CUDA_R_8F_E4M3, 81936, 8, 81936, 0, 16};
const Shape c = {CUDA_R_16BF, 16, 8, 16, 0, 16};
const Shape d = {CUDA_R_16BF, 16, 8, 16, 0, 16};
const cublasComputeType_t compute = CUBLAS_COMPUTE_32F;
const cudaDataType_t scalar_type = CUDA_R_32F;
const uint64_t workspace_bytes = 33554432;
const uint32_t reduction_schemes = 2, most_offers = 128;
// id, tile, splits of K, reduction scheme, swizzle, custom option, stages, inner shape, cluster shape
const uint32_t configuration[] = {66, 20, 32, 2, 0, 5, 36, 0, 3};
const double rounding = 0x1p-7; // that D's type excuses

#define CHECK(call) do { if (int status = (call)) { printf("%s: error %d\n", #call, status); exit(2); } } while (0)

// Column-major, with NaN (or -1) all around it.
template <typename T> struct Matrix {
    static constexpr long guard = 1 << 16;
    long ld, first;
    std::vector<T> host;
    T *device;
    cublasLtMatrixLayout_t layout;
    Matrix(Shape s, bool filled) : ld(s.ld), first(guard + s.offset), host(2 * guard + s.offset + s.ld * s.cols) {
        memset((void *)host.data(), 0xff, host.size() * sizeof(T));
        for (long j = 0; filled && j < s.cols; j++)
            for (long i = 0; i < s.rows; i++)
                host[first + i + j * ld] = T(rand() % 2 ? 1.f : -1.f);
        CHECK(cudaMalloc(&device, host.size() * sizeof(T)));
        CHECK(cublasLtMatrixLayoutCreate(&layout, s.type, s.rows, s.cols, ld));
        upload();
    }
    void upload() { CHECK(cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice)); }
    double at(long i, long j) { return (double)host[first + i + j * ld]; }
};

int main() {
    Matrix<TypeA> A(a, true);
    Matrix<TypeB> B(b, true);
    Matrix<TypeD> C(c, beta != 0), apart(d, false), &D = in_place ? C : apart;
    cublasLtHandle_t handle;
    cublasLtMatmulDesc_t matmul;
    cublasLtMatmulPreference_t preference;
    CHECK(cublasLtCreate(&handle));
    CHECK(cublasLtMatmulDescCreate(&matmul, compute, scalar_type));
    CHECK(cublasLtMatmulPreferenceCreate(&preference));
    auto set = [&](auto key, auto x) { CHECK(cublasLtMatmulDescSetAttribute(matmul, key, &x, sizeof x)); };
    auto prefer = [&](auto key, auto x) { CHECK(cublasLtMatmulPreferenceSetAttribute(preference, key, &x, sizeof x)); };
    set(CUBLASLT_MATMUL_DESC_TRANSA, op_a);
    set(CUBLASLT_MATMUL_DESC_TRANSB, op_b);
    Matrix<float> scales({CUDA_R_32F, 1, 1, (m + n + 256) * (k / 128 + 4), 0, 0}, false);
    scales.host.assign(scales.host.size(), 1.f);
    scales.upload();
    set(CUBLASLT_MATMUL_DESC_A_SCALE_POINTER, scales.device);
    set(CUBLASLT_MATMUL_DESC_A_SCALE_MODE, (int32_t)4);
    set(CUBLASLT_MATMUL_DESC_B_SCALE_POINTER, scales.device);
    set(CUBLASLT_MATMUL_DESC_B_SCALE_MODE, (int32_t)5);
    prefer(CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, workspace_bytes);
    prefer(CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK, reduction_schemes);
    prefer(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, a.alignment);
    prefer(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES, b.alignment);
    prefer(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, c.alignment);
    prefer(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES, d.alignment);

    cublasLtMatmulHeuristicResult_t offers[most_offers], checked;
    int count = 0, rank = 0;
    CHECK(cublasLtMatmulAlgoGetHeuristic(handle, matmul, A.layout, B.layout, C.layout, D.layout, preference,
                                         most_offers, offers, &count));
    for (bool same = false; rank < count; rank++) {
        same = true;
        for (int key = 0; key < 9; key++) {
            uint32_t value = 0;
            CHECK(cublasLtMatmulAlgoConfigGetAttribute(&offers[rank].algo, (cublasLtMatmulAlgoConfigAttributes_t)key,
                                                       &value, key < 7 ? 4 : 2, nullptr));
            same &= value == configuration[key];
        }
        if (same)
            break;
    }
    if (rank == count)
        return puts("The heuristic does not offer this algorithm here."), 2;
    printf("cuBLASLt %zu, choice %d of the heuristic's %d\n", cublasLtGetVersion(), rank + 1, count);
    CHECK(cublasLtMatmulAlgoCheck(handle, matmul, A.layout, B.layout, C.layout, D.layout, &offers[rank].algo, &checked));

    std::vector<double> products(m * n);
    for (long j = 0; j < n; j++)
        for (long l = 0; l < k; l++)
            for (long i = 0; i < m; i++)
                products[i + j * m] += (op_a ? A.at(l, i) : A.at(i, l)) * (op_b ? B.at(j, l) : B.at(l, j));
    void *workspace = nullptr;
    if (workspace_bytes)
        CHECK(cudaMalloc(&workspace, workspace_bytes));
    for (int run = 1; run <= 20; run++) {
        D.upload();
        if (workspace)
            CHECK(cudaMemset(workspace, 0x7f, workspace_bytes));
        CHECK(cublasLtMatmul(handle, matmul, &alpha, A.device + A.first, A.layout, B.device + B.first, B.layout, &beta,
                             C.device + C.first, C.layout, D.device + D.first, D.layout, &offers[rank].algo,
                             workspace, workspace_bytes, 0));
        if (cudaError_t error = cudaDeviceSynchronize())
            return printf("WRONG: %s\n", cudaGetErrorString(error)), 1;
        std::vector<TypeD> got(D.host.size());
        CHECK(cudaMemcpy(got.data(), D.device, got.size() * sizeof(TypeD), cudaMemcpyDeviceToHost));
        long wrong = 0, outside = 0;
        for (long at = 0; at < (long)got.size(); at++) {
            long i = (at - D.first) % d.ld, j = (at - D.first) / d.ld;
            if (at < D.first || i >= m || j >= n) {
                outside += memcmp(&got[at], &D.host[at], sizeof(TypeD)) != 0;
                continue;
            }
            double product = alpha * products[i + j * m], addend = beta != 0 ? beta * C.at(i, j) : 0;
            double error = fabs((double)got[at] - (product + addend));
            if (!(error <= rounding * (fabs(product) + fabs(addend))) && wrong++ < 4)
                printf("D[%ld, %ld] is %g, and should be %g\n", i, j, (double)got[at], product + addend);
        }
        if (wrong || outside)
            return printf("WRONG in run %d: %ld of %ld elements, and %ld changed outside D\n", run, wrong, m * n, outside), 1;
    }
    puts("right");
}
