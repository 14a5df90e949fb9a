// The operands' side of the projection that verifies a product, on the GPU. It reads them for itself, and
// shares no step with the residues.
#include "reference/cuda.cuh"

namespace {

// A block takes so many lines, and on the way along them a thread takes so many at once.
constexpr int block_lines = gc_block_threads, at_once = block_lines / 32, terms_of_a_warp = 16;

// A weight twice over, so that one shift turns it.
__device__ uint64_t doubled(uint32_t weight) {
    return (uint64_t)weight << 31 | weight;
}

// ±weight·2^exponent, where `steps` is −exponent modulo 31.
__device__ uint32_t turned(uint64_t twice, unsigned steps, int sign) {
    return (__funnelshift_r((uint32_t)twice, (uint32_t)(twice >> 32), steps) ^ sign >> 31) & GC_PRIME;
}

// Modulo 31, for numbers up to 2^11 + 31.
__device__ unsigned among_31(unsigned x) {
    return x - (x * 2115 >> 16) * 31;
}

// Congruent to weight·x, and below 2^55.
__device__ uint64_t weighted(float x, uint64_t twice) {
    uint32_t bits = __float_as_uint(x), field = bits >> 23 & 255, scale = max(field, 1u);
    uint32_t significand = isfinite(x) ? (bits & 0x7fffffff) - ((scale - 1) << 23) : 0;
    return (uint64_t)significand * turned(twice, among_31(150 + 4 * 31 - scale), (int)bits);
}

// As 2^31 ≡ 1, the significand folds to 32 bits, and so does the product, nearly.
__device__ uint64_t weighted(double x, uint64_t twice) {
    uint32_t upper = __double2hiint(x), lower = __double2loint(x), field = upper >> 20 & 2047,
             scale = max(field, 1u);
    uint32_t folded =
        __funnelshift_l(lower, (upper & 0x7fffffff) - ((scale - 1) << 20), 1) + (lower & GC_PRIME);
    uint64_t product = (uint64_t)(field == 2047 ? 0 : folded) *
                       turned(twice, among_31((1075 + 32 * 31 - scale)), (int)upper);
    return (uint64_t)(uint32_t)product + 2 * (product >> 32);
}

struct projected {
    gc_matrix entries;
    bool is_b;
    int64_t lines_per_part, blocks_along, blocks_across; // along the terms, and across the lines of a part
    unsigned long long *sums;
};

template <typename Loader, bool by_lines>
__global__ void __launch_bounds__(gc_block_threads) project_kernel(const __grid_constant__ projected p) {
    __shared__ uint64_t weights[block_lines];
    const gc_matrix &m = p.entries;
    unsigned along = (unsigned)p.blocks_along, across = (unsigned)p.blocks_across;
    // Neighbouring blocks read neighbouring memory.
    unsigned term_block = by_lines ? blockIdx.x % along : blockIdx.x / across % along,
             line_block = by_lines ? blockIdx.x / along % across : blockIdx.x % across,
             part = blockIdx.x / along / across;
    int64_t first_line = part * p.lines_per_part + (int64_t)line_block * block_lines;
    int lines = (int)gc_min(block_lines, p.lines_per_part - (int64_t)line_block * block_lines);
    weights[threadIdx.x] =
        (int)threadIdx.x < lines ? doubled(gc_weight_of(first_line + threadIdx.x, p.is_b)) : 0;
    __syncthreads();
    unsigned long long *sums = p.sums + part * m.cols;
    typename Loader::real values[2][at_once];
    if (by_lines) {
        int64_t k = (int64_t)term_block * gc_block_threads + threadIdx.x,
                index = first_line * m.row_stride + k * m.col_stride;
        if (k >= m.cols)
            return;
        uint64_t sum = 0;
        for (int line = 0; line < lines; line += 2 * at_once) {
#pragma unroll
            for (int half = 0; half < 2; half++, index += at_once * m.row_stride)
                Loader::load_first(values[half], lines - line - half * at_once, m, index, m.row_stride);
#pragma unroll
            for (int i = 0; i < 2 * at_once; i++)
                sum += weighted(values[i / at_once][i % at_once], weights[line + i]);
        }
        atomicAdd(&sums[k], (unsigned long long)gc_modp(sum));
        return;
    }
    // A warp takes two terms at a time, and each half of it adds up one of them.
    int lane = threadIdx.x % 32, inside = (lines - lane + 31) / 32;
    int64_t first = ((int64_t)term_block * (gc_block_threads / 32) + threadIdx.x / 32) * terms_of_a_warp;
    int64_t index = (first_line + lane) * m.row_stride + first * m.col_stride;
    int terms = (int)gc_clamp(m.cols - first, 0, terms_of_a_warp);
    for (int k = 0; k < terms; k += 2) {
        uint64_t two[2] = {};
#pragma unroll
        for (int half = 0; half < 2; half++, index += m.col_stride)
            Loader::load_first(values[half], k + half < terms ? inside : 0, m, index, 32 * m.row_stride);
#pragma unroll
        for (int i = 0; i < 2 * at_once; i++)
            two[i % 2] += weighted(values[i % 2][i / 2], weights[lane + 32 * (i / 2)]);
        unsigned long long sum =
            (lane < 16 ? two[0] : two[1]) + __shfl_xor_sync(~0u, lane < 16 ? two[1] : two[0], 16);
        for (int offset = 8; offset; offset /= 2)
            sum += __shfl_xor_sync(~0u, sum, offset);
        if (lane % 16 == 0 && k + lane / 16 < terms)
            atomicAdd(&sums[first + k + lane / 16], (unsigned long long)gc_modp(sum));
    }
}

__global__ void dot_kernel(const unsigned long long *x, const unsigned long long *y, int64_t count,
                           unsigned long long *total) {
    unsigned long long share = 0;
    for (int64_t k = gc_thread_index(); k < count; k += (int64_t)gridDim.x * gc_block_threads)
        share += gc_modp_times(gc_modp(x[k]), gc_modp(y[k]));
    gc_add_to_projection(total, share);
}

} // namespace

void gc_cuda_project(const gc_side *side, int64_t first, int64_t count, unsigned long long *sums,
                     gc_error *error) {
    int64_t lines = gc_lines_per_part(side);
    bool by_lines = gc_lies_by_rows(side->entries) || lines < 16;
    projected p = {gc_block(side->entries, 0, first, side->entries.rows, count),
                   side->is_b,
                   lines,
                   gc_ceil_div(count, by_lines ? gc_block_threads : gc_block_threads / 32 * terms_of_a_warp),
                   gc_ceil_div(lines, block_lines),
                   sums};
    auto kernel = gc_for_type(side->entries.type, [&](auto loader) {
        return by_lines ? project_kernel<decltype(loader), true> : project_kernel<decltype(loader), false>;
    });
    gc_launch(kernel, dim3((unsigned)(p.blocks_along * p.blocks_across * side->parts)),
              "projecting an operand", error, p);
}

void gc_cuda_dot(const unsigned long long *x, const unsigned long long *y, int64_t count,
                 unsigned long long *total, gc_error *error) {
    gc_launch(dot_kernel, gc_grid_for(gc_ceil_div(count, 4)), "projecting the operands", error, x, y, count,
              total);
}
