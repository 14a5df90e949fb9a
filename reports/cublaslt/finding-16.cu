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
const long m = 1, n = 2, k = 2;
const int32_t batches = 1;
const double alpha = double(1.00000000000000000e+00);
const double beta = double(0.00000000000000000e+00);
const cublasComputeType_t compute = CUBLAS_COMPUTE_64F;
const cudaDataType_t scalar_type = CUDA_R_64F;
const uint64_t workspace_bytes = 0;
const uint32_t reduction_schemes = 7, most_offers = 128;
// id, tile, splits of K, reduction scheme, swizzle, custom option, stages, inner shape, cluster shape
const uint32_t configuration[] = {13, 0, 1, 0, 0, 74, 0, 0, 0};
const double rounding = 0x1p-52; // that D's type excuses

#define CHECK(call) do { if (int status = (call)) { printf("%s: error %d\n", #call, status); exit(2); } } while (0)
#define EACH(p, i, j, rows, cols) for (long p = 0; p < batches; p++) for (long j = 0; j < cols; j++) for (long i = 0; i < rows; i++)

Number unit() { return rand() % 2 ? 1 : -1; }
Number small() { return rand() % 7 - 3; }
const double error_of_tanh = rounding < 1e-12 ? 1e-13 : 2e-3; // the hardware's is approximate, but for f64
double tanh_in_gelu(double x) { return tanh(0.7978845608028654 * (x + 0.044715 * x * x * x)); }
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
    Matrix<double> A({CUDA_R_64F, 1, 2, 1, 0, 0, 8}, unit);
    Matrix<double> B({CUDA_R_64F, 2, 2, 2, 0, 0, 16}, unit);
    Matrix<double> C({CUDA_R_64F, 1, 2, 1, 0, 0, 8}, nullptr);
    auto &D = C;
    Matrix<double> AUX({CUDA_R_64F, 8, 2, 8, 0, 0, 64}, small);
    auto op_a = [&](long p, long i, long l) { return A.at(p, i, l); };
    auto op_b = [&](long p, long i, long l) { return B.at(p, l, i); };
    set(CUBLASLT_MATMUL_DESC_EPILOGUE, CUBLASLT_EPILOGUE_DGELU);
    set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, AUX.data);
    set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, (int64_t)8);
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
        x.tolerance += error_of_tanh * fabs(x.value);
        linear[i + (j + p * n) * m] = x;
    }
    auto result = [&](long p, long i, long j) {
        Expected x = linear[i + (j + p * n) * m];
        double u = AUX.at(p, i, j), t = tanh_in_gelu(u);
        x.value *= (1 + t) / 2 + u * (1 - t * t) * 0.7978845608028654 * (1 + 3 * 0.044715 * u * u) / 2;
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
        if (!right)
            return printf("WRONG in run %d\n", run), 1;
    }
    puts("right");
}
