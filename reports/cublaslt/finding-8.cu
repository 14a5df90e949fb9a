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

using Number = double;
struct Shape { cudaDataType_t type; long rows, cols, ld, batch_stride, offset; uint32_t alignment; };
const long m = 8, n = 17, k = 2;
const int32_t batches = 1;
const float alpha = float(1.00000000000000000e+00);
const float beta = float(0.00000000000000000e+00);
const cublasComputeType_t compute = CUBLAS_COMPUTE_32F;
const cudaDataType_t scalar_type = CUDA_R_32F;
const uint64_t workspace_bytes = 33554432;
const uint32_t reduction_schemes = 2, most_offers = 128;
// id, tile, splits of K, reduction scheme, swizzle, custom option, stages, inner shape, cluster shape
const uint32_t configuration[] = {21, 15, 1, 0, 0, 0, 18, 0, 0};
const double rounding = 0x1p-7; // that D's type excuses
const double rounding_of_sums = 0x1p-7;

#define CHECK(call) do { if (int status = (call)) { printf("%s: error %d\n", #call, status); exit(2); } } while (0)
#define EACH(p, i, j, rows, cols) for (long p = 0; p < batches; p++) for (long j = 0; j < cols; j++) for (long i = 0; i < rows; i++)

Number unit() { return rand() % 2 ? 1 : -1; }
Number any_byte() { return rand() % 256; }
struct Expected { Number value; double tolerance; };

// Column-major, with NaN (or -1) all around it, and in it unless it is given values.
template <typename T> struct Matrix : Shape {
    static constexpr long guard = 1 << 16;
    std::vector<T> host;
    T *device, *data;
    Matrix(Shape s, Number (*value)()) : Shape(s), host(index(batches - 1, 0, cols) + guard) {
        memset((void *)host.data(), 0xff, host.size() * sizeof(T));
        if (value)
            EACH(p, i, j, rows, cols) host[index(p, i, j)] = T(value());
        CHECK(cudaMalloc(&device, host.size() * sizeof(T)));
        data = device + index(0, 0, 0);
        upload();
    }
    long index(long p, long i, long j) { return guard + offset + p * batch_stride + i + j * ld; }
    Number at(long p, long i, long j) { return Number(host[index(p, i, j)]); }
    void upload() { CHECK(cudaMemcpy(device, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice)); }
    cublasLtMatrixLayout_t layout() {
        cublasLtMatrixLayout_t x;
        CHECK(cublasLtMatrixLayoutCreate(&x, type, rows, cols, ld));
        return x;
    }
    // Compares an output with what is expected of it, and resets it for the next run.
    template <typename F> bool is_right(const char *name, F expected) {
        std::vector<T> got(host.size()), rest;
        CHECK(cudaMemcpy(got.data(), device, got.size() * sizeof(T), cudaMemcpyDeviceToHost));
        rest = got;
        long wrong = 0, outside = 0;
        EACH(p, i, j, rows, cols) {
            Number x = Number(got[index(p, i, j)]);
            Expected e = expected(p, i, j, x);
            if (e.tolerance != INFINITY && !(std::abs(x - e.value) <= e.tolerance) && wrong++ < 4)
                printf("%s[%ld, %ld] of batch %ld is %.14g, and should be %.14g\n", name, i, j, p, x, e.value);
            rest[index(p, i, j)] = host[index(p, i, j)];
        }
        for (size_t at = 0; at < rest.size(); at++)
            outside += memcmp(&rest[at], &host[at], sizeof(T)) != 0;
        if (wrong || outside)
            printf("%s: %ld of %ld elements are wrong, and %ld changed outside it\n", name, wrong, batches * rows * cols, outside);
        upload();
        return !wrong && !outside;
    }
};

int main() {
    cublasLtHandle_t handle;
    cublasLtMatmulDesc_t matmul;
    cublasLtMatmulPreference_t preference;
    CHECK(cublasLtCreate(&handle));
    CHECK(cublasLtMatmulDescCreate(&matmul, compute, scalar_type));
    CHECK(cublasLtMatmulPreferenceCreate(&preference));
    auto set = [&](auto key, auto x) { CHECK(cublasLtMatmulDescSetAttribute(matmul, key, &x, sizeof x)); };
    auto prefer = [&](auto key, auto x) { CHECK(cublasLtMatmulPreferenceSetAttribute(preference, key, &x, sizeof x)); };

    // Type, rows, columns, leading dimension, batch stride, elements past an aligned address, and alignment.
    Matrix<__nv_bfloat16> A({CUDA_R_16BF, 8, 2, 8, 0, 0, 16}, unit);
    Matrix<__nv_bfloat16> B({CUDA_R_16BF, 17, 2, 24, 0, 0, 16}, unit);
    Matrix<__nv_bfloat16> C({CUDA_R_16BF, 8, 17, 8, 0, 0, 16}, nullptr);
    auto &D = C;
    Matrix<uint8_t> AUX({CUDA_R_8U, 16, 17, 16, 0, 0, 16}, any_byte);
    Matrix<__nv_bfloat16> SUMS({CUDA_R_16BF, 8, 1, 16, 0, 0, 32}, nullptr);
    auto op_a = [&](long p, long i, long l) { return A.at(p, i, l); };
    auto op_b = [&](long p, long i, long l) { return B.at(p, i, l); };
    set(CUBLASLT_MATMUL_DESC_TRANSB, CUBLAS_OP_T);
    set(CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_DRELU_BGRAD);
    set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, SUMS.data);
    set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, AUX.data);
    set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, (int64_t)128);
    prefer(CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, workspace_bytes);
    prefer(CUBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK, reduction_schemes);
    prefer(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, A.alignment);
    prefer(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES, B.alignment);
    prefer(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, C.alignment);
    prefer(CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES, D.alignment);

    cublasLtMatrixLayout_t a = A.layout(), b = B.layout(), c = C.layout(), d = D.layout();
    cublasLtMatmulHeuristicResult_t offers[most_offers], checked;
    int count = 0, rank = 0;
    CHECK(cublasLtMatmulAlgoGetHeuristic(handle, matmul, a, b, c, d, preference, most_offers, offers, &count));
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
    CHECK(cublasLtMatmulAlgoCheck(handle, matmul, a, b, c, d, &offers[rank].algo, &checked));

    std::vector<Expected> linear(batches * m * n);
    EACH(p, i, j, m, n) {
        Number sum = 0;
        for (long l = 0; l < k; l++)
            sum += op_a(p, i, l) * op_b(p, j, l);
        Number product = Number(alpha) * sum, addend = Number(beta) != 0. ? Number(beta) * C.at(p, i, j) : 0.;
        Expected x = {product + addend, rounding * (std::abs(product) + std::abs(addend))};
        linear[i + (j + p * n) * m] = x;
    }
    auto result = [&](long p, long i, long j) {
        Expected x = linear[i + (j + p * n) * m];
        x.value *= (int)AUX.at(p, i / 8, j) >> i % 8 & 1;
        return x;
    };
    void *workspace = nullptr;
    if (workspace_bytes)
        CHECK(cudaMalloc(&workspace, workspace_bytes));
    for (int run = 1; run <= 20; run++) {
        if (workspace)
            CHECK(cudaMemset(workspace, 0x7f, workspace_bytes));
        CHECK(cublasLtMatmul(handle, matmul, &alpha, A.data, a, B.data, b, &beta, C.data, c, D.data, d, &offers[rank].algo,
                             workspace, workspace_bytes, 0));
        if (cudaError_t error = cudaDeviceSynchronize())
            return printf("WRONG: %s\n", cudaGetErrorString(error)), 1;
        bool right = D.is_right("D", [&](long p, long i, long j, Number) {
            Expected x = result(p, i, j);
            return x;
        });
        right &= SUMS.is_right("The bias gradient", [&](long p, long i, long, Number) {
            Expected sum = {0, 0};
            for (long j = 0; j < n; j++)
                sum = {sum.value + result(p, i, j).value, sum.tolerance + result(p, i, j).tolerance};
            return Expected{sum.value, sum.tolerance + rounding_of_sums * fabs(sum.value)};
        });
        if (!right)
            return printf("WRONG in run %d\n", run), 1;
    }
    puts("right");
}
