// The operands' side of the projection that verifies a product, on the GPU. It reads them for itself, and
// shares no step with the residues.
#include "reference/cuda.cuh"

namespace {

// A block takes so many lines, and on the way along them a thread takes so many at once.
constexpr int block_lines = gc_block_threads, at_once = block_lines / 32, terms_of_a_warp = 16;

// Congruent to weight·x, and below 2^55 in size.
__device__ int64_t weighted(float x, uint32_t weight) {
    uint32_t bits = __float_as_uint(x), field = bits >> 23 & 255;
    int significand = field == 255 ? 0 : (bits & 0x7fffff) | (field ? 0x800000 : 0);
    unsigned turn = (max(field, 1u) + 5 * 31 - 150) % 31;
    int turned = (weight << turn | weight >> (31 - turn)) & GC_PRIME;
    return (int64_t)((int)bits < 0 ? -significand : significand) * turned;
}

// As 2^31 ≡ 1, the significand folds to 32 bits, and 2^32 ≡ 2 folds the product.
__device__ int64_t weighted(double x, uint32_t weight) {
    uint32_t upper = __double2hiint(x), lower = __double2loint(x), field = upper >> 20 & 2047;
    uint32_t folded =
        (((upper & 0xfffff) | (field ? 0x100000 : 0)) << 1) + (lower >> 31) + (lower & GC_PRIME);
    unsigned turn = (max(field, 1u) + 35 * 31 - 1075) % 31;
    uint32_t turned = (weight << turn | weight >> (31 - turn)) & GC_PRIME;
    uint64_t product = (uint64_t)(field == 2047 ? 0 : folded) * ((int)upper < 0 ? turned ^ GC_PRIME : turned);
    return (int64_t)((uint64_t)(uint32_t)product + 2 * (product >> 32));
}

// Of at most 2^8 weighted entries.
__device__ uint32_t residue_of(int64_t sum) {
    return sum < 0 ? GC_PRIME - gc_modp(0 - (uint64_t)sum) : gc_modp((uint64_t)sum);
}

struct projected {
    gc_matrix entries;
    const gc_line *lines;
    int64_t lines_per_part, blocks_along, blocks_across; // along the terms, and across the lines of a part
    unsigned long long *sums;
};

template <typename Real, bool by_lines>
__global__ void __launch_bounds__(gc_block_threads) project_kernel(const __grid_constant__ projected p) {
    __shared__ uint32_t weights[block_lines];
    const gc_matrix &m = p.entries;
    unsigned along = (unsigned)p.blocks_along, across = (unsigned)p.blocks_across;
    // Neighbouring blocks read neighbouring memory.
    unsigned term_block = by_lines ? blockIdx.x % along : blockIdx.x / across % along,
             line_block = by_lines ? blockIdx.x / along % across : blockIdx.x % across,
             part = blockIdx.x / along / across;
    int64_t first_line = part * p.lines_per_part + (int64_t)line_block * block_lines;
    int lines = (int)gc_min(block_lines, p.lines_per_part - (int64_t)line_block * block_lines);
    weights[threadIdx.x] = (int)threadIdx.x < lines ? p.lines[first_line + threadIdx.x].weight : 0;
    __syncthreads();
    unsigned long long *sums = p.sums + part * m.cols;
    Real values[at_once];
    if (by_lines) {
        int64_t k = (int64_t)term_block * gc_block_threads + threadIdx.x, sum = 0;
        if (k >= m.cols)
            return;
#pragma unroll 2
        for (int line = 0; line < lines; line += at_once) {
            gc_load_first(values, lines - line, m, (first_line + line) * m.row_stride + k * m.col_stride,
                          m.row_stride);
            for (int i = 0; i < at_once; i++)
                sum += weighted(values[i], weights[line + i]);
        }
        atomicAdd(&sums[k], (unsigned long long)residue_of(sum));
    } else {
        int lane = threadIdx.x % 32;
        int64_t first = ((int64_t)term_block * (gc_block_threads / 32) + threadIdx.x / 32) * terms_of_a_warp;
        for (int64_t k = first; k < gc_min(first + terms_of_a_warp, m.cols); k++) {
            gc_load_first(values, (lines - lane + 31) / 32, m,
                          (first_line + lane) * m.row_stride + k * m.col_stride, 32 * m.row_stride);
            int64_t sum = 0;
            for (int i = 0; i < at_once; i++)
                sum += weighted(values[i], weights[lane + 32 * i]);
            sum = (int64_t)gc_sum_over_warp((unsigned long long)sum);
            if (lane == 0)
                atomicAdd(&sums[k], (unsigned long long)residue_of(sum));
        }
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
    bool by_lines = gc_lies_by_rows(side->entries) || lines < 16,
         as_floats = gc_fits_floats(side->entries.type);
    projected p = {gc_block(side->entries, 0, first, side->entries.rows, count),
                   side->lines,
                   lines,
                   gc_ceil_div(count, by_lines ? gc_block_threads : gc_block_threads / 32 * terms_of_a_warp),
                   gc_ceil_div(lines, block_lines),
                   sums};
    auto kernel = by_lines ? (as_floats ? project_kernel<float, true> : project_kernel<double, true>)
                           : (as_floats ? project_kernel<float, false> : project_kernel<double, false>);
    gc_launch(kernel, dim3((unsigned)(p.blocks_along * p.blocks_across * gc_max(side->parts, 1))),
              "projecting an operand", error, p);
}

void gc_cuda_dot(const unsigned long long *x, const unsigned long long *y, int64_t count,
                 unsigned long long *total, gc_error *error) {
    gc_launch(dot_kernel, gc_grid_for(gc_ceil_div(count, 4)), "projecting the operands", error, x, y, count,
              total);
}
