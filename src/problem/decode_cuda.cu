#include "core/cuda.cuh"
#include "src/problem/decoding.h"

namespace {

// Bytes are looked up in a table, which is quicker than decoding each.
template <bool are_bytes>
__global__ void __launch_bounds__(gc_block_threads)
    decode_kernel(const __grid_constant__ gc_matrix values, const __grid_constant__ gc_matrix codes,
                  gc_spans spans, const __grid_constant__ gc_decoding d, volatile int *is_rounded) {
    __shared__ float number_of[256];
    static_assert(gc_block_threads == 256, "one thread decodes each byte");
    if (are_bytes)
        number_of[threadIdx.x] = (float)gc_decode_by(gc_info_of(codes.type), threadIdx.x);
    __syncthreads();
    if (values.type == GC_F32 && *is_rounded)
        return;
    gc_span span = spans.mine();
    const double *scales = static_cast<const double *>(d.scales.data),
                 *zeros = static_cast<const double *>(d.zeros.data);
    int64_t block = span.row / d.block_lines;
    unsigned block_terms = (unsigned)gc_min(d.block_terms, GC_MAX_SIZE);
    bool exact = true;
#pragma unroll 1
    for (int64_t first = span.first; first < span.end; first += 8 * span.step) {
        double code[8], scale[8], zero[8];
#pragma unroll
        for (int i = 0; i < 8; i++) {
            int64_t k = gc_min(first + i * span.step, span.end - 1),
                    index = span.row * codes.row_stride + k * codes.col_stride;
            unsigned along = (unsigned)k / block_terms;
            code[i] = are_bytes ? number_of[static_cast<const uint8_t *>(codes.data)[index]]
                                : gc_load_any(codes.data, codes.type, index);
            scale[i] = scales ? scales[block * d.scales.row_stride + along * d.scales.col_stride] : 1;
            zero[i] = zeros ? zeros[block * d.zeros.row_stride + along * d.zeros.col_stride] : 0;
        }
#pragma unroll
        for (int i = 0; i < 8; i++)
            if (first + i * span.step < span.end)
                exact &= gc_store_decoded(&values, span.row, first + i * span.step, code[i], zero[i],
                                          scale[i], d.tensor_scale);
    }
    if (!exact)
        *is_rounded = 1;
}

} // namespace

GC_API void gc_cuda_decode(gc_matrix values, gc_matrix codes, const gc_decoding *decoding, int *is_rounded,
                           gc_error *error) {
    gc_spans spans(codes, 32);
    gc_launch(gc_info_of(codes.type)->bits == 8 ? decode_kernel<true> : decode_kernel<false>, spans.grid(),
              "decoding an operand", error, values, codes, spans, *decoding, is_rounded);
}
