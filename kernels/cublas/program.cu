#include "kernels/cublas/program.cuh"

namespace {

const char opening[] =
    R"(// One algorithm that cuBLASLt's heuristic offers, on small integers, whose sums are exact in any order.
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

)";

const char body[] = R"(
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
)";

const char scales_of_one[] =
    R"(    Matrix<float> scales({CUDA_R_32F, 1, 1, (m + n + 256) * (k / 128 + 4), 0, 0}, false);
    scales.host.assign(scales.host.size(), 1.f);
    scales.upload();
)";

const char ending[] = R"(    prefer(CUBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES, workspace_bytes);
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
)";

template <typename... Values> void append(std::string &text, const char *format, Values... values) {
    char line[256];
    snprintf(line, sizeof line, format, values...);
    text += line;
}

const char *cuda_type_name(gc_type type) {
    static const std::pair<gc_type, const char *> names[] = {
        {GC_F64, "CUDA_R_64F"},   {GC_F32, "CUDA_R_32F"},      {GC_F16, "CUDA_R_16F"},
        {GC_BF16, "CUDA_R_16BF"}, {GC_E4M3, "CUDA_R_8F_E4M3"}, {GC_E5M2, "CUDA_R_8F_E5M2"},
        {GC_I8, "CUDA_R_8I"},     {GC_I32, "CUDA_R_32I"}};
    for (auto [known, name] : names)
        if (known == type)
            return name;
    return "";
}

const char *compute_name(cublasComputeType_t compute) {
    return compute == CUBLAS_COMPUTE_64F   ? "64F"
           : compute == CUBLAS_COMPUTE_32I ? "32I"
           : compute == CUBLAS_COMPUTE_32F ? "32F"
                                           : "32F_FAST_TF32";
}

// One rounding of the product and one of the sum. Partial sums in a 16-bit output have many more.
double rounding_of(const gc_lt_product &x, const gc_lt_algorithm &algorithm) {
    const gc_type_info *output = gc_info_of(x.matrices[GC_D].type);
    uint32_t scheme = algorithm.configuration[CUBLASLT_ALGO_CONFIG_REDUCTION_SCHEME];
    bool has_narrow_sums = output->bits == 16 && scheme & ~(uint32_t)CUBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE;
    return output->type == GC_I32 ? 0 : ldexp(has_narrow_sums ? 4 : 1, 1 - output->format.precision);
}

void append_constants(std::string &text, const gc_lt_product &x, const gc_lt_algorithm &algorithm) {
    const gc_lt_matrix *m = x.matrices;
    auto element = [](gc_type type) { return gc_info_of(type)->cuda.name; };
    append(text, "using TypeA = %s;\nusing TypeB = %s;\nusing TypeD = %s;\n", element(m[GC_A].type),
           element(m[GC_B].type), element(m[GC_D].type));
    append(text, "const long m = %ld, n = %ld, k = %ld;\n", (long)m[GC_D].rows, (long)m[GC_D].cols,
           (long)(m[GC_A].transposed ? m[GC_A].rows : m[GC_A].cols));
    append(text, "const cublasOperation_t op_a = CUBLAS_OP_%c, op_b = CUBLAS_OP_%c;\n",
           "NT"[m[GC_A].transposed], "NT"[m[GC_B].transposed]);
    append(text, "const %s alpha = %.17g, beta = %.17g;\n", element(gc_scalar_type(x)), x.alpha, x.beta);
    append(text, "const bool in_place = %s;\n", m[GC_C].data == m[GC_D].data ? "true" : "false");
    text += "struct Shape { cudaDataType_t type; long rows, cols, ld, offset; uint32_t alignment; };\n";
    for (int role = GC_A; role <= GC_D; role++)
        append(text, "const Shape %c = {%s, %ld, %ld, %ld, %ld, %u};\n", "abcd"[role],
               cuda_type_name(m[role].type), (long)m[role].rows, (long)m[role].cols, (long)m[role].ld,
               (long)((uintptr_t)m[role].data % 256 / gc_bytes(m[role].type, 1)), m[role].alignment);
    append(text, "const cublasComputeType_t compute = CUBLAS_COMPUTE_%s;\n", compute_name(x.compute));
    append(text, "const cudaDataType_t scalar_type = %s;\n", cuda_type_name(gc_scalar_type(x)));
    append(text, "const uint64_t workspace_bytes = %zu;\n", algorithm.workspace_bytes);
    append(text, "const uint32_t reduction_schemes = %u, most_offers = %d;\n", x.reduction_schemes,
           gc_lt_most_offers);
    text += "// id, tile, splits of K, reduction scheme, swizzle, custom option, stages, inner shape, "
            "cluster shape\n"
            "const uint32_t configuration[] = {";
    for (const uint32_t &value : algorithm.configuration)
        append(text, "%u%s", value, &value == &algorithm.configuration.back() ? "};\n" : ", ");
    append(text, "const double rounding = %a; // that D's type excuses\n", rounding_of(x, algorithm));
}

void append_settings(std::string &text, const gc_lt_product &x) {
    if (x.fast_accumulation)
        text += "    set(CUBLASLT_MATMUL_DESC_FAST_ACCUM, (int8_t)1);\n";
    if (x.matrices[GC_A].scales || x.matrices[GC_B].scales)
        text += scales_of_one;
    for (int role = GC_A; role <= GC_B; role++) {
        const gc_lt_matrix &m = x.matrices[role];
        if (m.scales)
            append(text, "    set(CUBLASLT_MATMUL_DESC_%c_SCALE_POINTER, scales.device);\n", "AB"[role]);
        if (gc_scale_mode(m.scaling))
            append(text, "    set(CUBLASLT_MATMUL_DESC_%c_SCALE_MODE, (int32_t)%d);\n", "AB"[role],
                   gc_scale_mode(m.scaling));
    }
}

} // namespace

std::string gc_lt_program(const gc_lt_product &product, const gc_lt_algorithm &algorithm) {
    std::string text = opening;
    append_constants(text, product, algorithm);
    text += body;
    append_settings(text, product);
    return text + ending;
}
