// The loop for quantised products, with one thread for each element. It has the bits of the CPU's.
#include "kernels/scaled/operands.h"

namespace {

struct product : gc_gemm_call {
    gc_scaled_operand a, b;
    gc_matrix c, d;
    int64_t run;
};

struct block {
    float scale, zero;
};

__device__ block block_at(const gc_scaled_operand &x, int64_t line, int64_t k) {
    int64_t row = line / x.block_lines, col = k / x.block_terms;
    return {gc_tensor_scale_of(&x) * (x.scales.data ? (float)gc_get(&x.scales, row, col) : 1),
            x.zeros.data ? (float)gc_get(&x.zeros, row, col) : 0};
}

template <typename Sum> __global__ void naive(product p) {
    auto [row, col] = gc_my_position(p);
    if (row >= p.m || col >= p.n)
        return;
    float total = 0;
    for (int64_t first = 0; first < p.k; first += p.run) {
        block of_a = block_at(p.a, row, first), of_b = block_at(p.b, col, first);
        Sum sum = 0;
        for (int64_t k = first; k < min(first + p.run, p.k); k++)
            sum += (float)(gc_get(&p.a.codes, row, k) - of_a.zero) *
                   (float)(gc_get(&p.b.codes, col, k) - of_b.zero);
        total += (float)sum * (of_a.scale * of_b.scale);
    }
    float addend = p.beta == 0 ? 0 : (float)(p.beta * gc_get(&p.c, row, col));
    gc_set(&p.d, row, col, (float)p.alpha * total + addend);
}

gc_call_status run(const gc_gemm_call *call, void *) {
    gc_scaled_operand a = gc_scaled_operand_of(call, GC_A), b = gc_scaled_operand_of(call, GC_B);
    product p = {*call,
                 a,
                 b,
                 call->matrices[GC_C],
                 call->matrices[GC_D],
                 gc_run_length(a.block_terms, b.block_terms, call->k)};
    bool of_integers =
        gc_holds_integers(gc_info_of(a.codes.type)) && gc_holds_integers(gc_info_of(b.codes.type));
    return gc_launch_tiles(of_integers ? naive<double> : naive<float>, &p);
}

} // namespace

const gc_gemm_kernel *gemmcheck_kernel_at(int index) {
    static const gc_gemm_kernel kernel = {sizeof kernel,
                                          "scaled-naive",
                                          nullptr,
                                          GC_DEVICE,
                                          GC_TAKES_EVERYTHING | GC_TAKES_TABLES | GC_USES_STREAM,
                                          0,
                                          gc_scaled_loop_supports,
                                          run,
                                          nullptr,
                                          nullptr,
                                          nullptr,
                                          nullptr};
    return index == 0 ? &kernel : nullptr;
}
