// Turns a panel of an operand into int8 residues, on the GPU, and lists the outliers that it meets.
#include "reference/cuda.cuh"

namespace {

constexpr int warps = gc_block_threads / 32, lines_each = gc_patch_lines / warps,
              terms_each = gc_patch_depth / 32;

// An integer of `words` words, biased to be positive, is congruent to the dot product of its bytes with the
// powers of 256. `start` undoes the bias and adds 128, which centres the residue once its top bit is flipped.
struct byte_weights {
    uint32_t start;
    float minus_modulus, reciprocal; // rounded up
    uint32_t powers[4];
};

struct residue_table {
    int count;
    byte_weights of[GC_MAX_MODULI];
};

residue_table make_table(const gc_crt &crt, int words) {
    residue_table table = {crt.count, {}};
    for (int n = 0; n < crt.count; n++) {
        uint32_t modulus = crt.moduli[n].value, power = 1, bias = 0;
        byte_weights &weights = table.of[n];
        for (int byte = 0; byte < 4 * words; byte++, power = power * 256 % modulus) {
            weights.powers[byte / 4] |= power << 8 * (byte % 4);
            bias = power * 128 % modulus;
        }
        weights.minus_modulus = -(float)modulus;
        weights.reciprocal = nextafterf(1 / (float)modulus, 1);
        weights.start = modulus - bias + 128;
    }
    return table;
}

// The bits of an integer below 2^23 are those of a subnormal float, so the faster units of floats can reduce
// it. The sum is below 2^21, and the reciprocal too large by less than 2^-22 of itself. So their product is
// less than 1/(2·modulus) above the quotient, and rounds down to the right integer.
template <int words>
__device__ uint32_t residue_of(const uint32_t (&word)[words], const byte_weights &weights) {
    uint32_t sum = weights.start;
    for (int w = 0; w < words; w++)
        sum = __dp4a(word[w], weights.powers[w], sum);
    float tiny = __uint_as_float(sum);
    return __float_as_uint(fmaf(__fmul_rd(tiny, weights.reciprocal), weights.minus_modulus, tiny));
}

template <int words, typename Real> __device__ void to_biased_words(uint32_t (&word)[words], Real integer) {
    if constexpr (words <= 2) {
        int64_t value = (int64_t)integer;
        for (int w = 0; w < words; w++)
            word[w] = (uint32_t)(value >> 32 * w);
    } else {
        // Each part has some of the integer's own bits, and its sign.
        double all = integer, upper = trunc(all * 0x1p-62);
        __int128 value = (__int128)(int64_t)upper * ((int64_t)1 << 62) + (int64_t)fma(upper, -0x1p62, all);
        for (int w = 0; w < words; w++)
            word[w] = (uint32_t)(value >> 32 * w);
    }
    word[words - 1] ^= 1u << 31;
}

__device__ __noinline__ void list_outlier(gc_line *line, int32_t *columns, int64_t k) {
    if (gc_is_whole(line))
        return;
    unsigned slot = atomicAdd(&line->outliers, 1);
    if (slot < line->slots)
        columns[line->first_slot + slot] = (int32_t)k;
}

__global__ void forget_kernel(gc_side side, gc_panel panel, int64_t lines_per_part) {
    if (gc_thread_index() < panel.lines)
        side.lines[blockIdx.y * lines_per_part + panel.first_line + gc_thread_index()].outliers = 0;
}

struct patch_grid {
    unsigned per_slice; // patches along a slice
    int64_t lines_per_part, padded_lines;
};

// A block turns a patch into residues, stored line by line whatever the operand's layout. The order of terms
// within a patch is free, as long as both operands agree on it.
template <typename Real, int words>
__global__ void __launch_bounds__(gc_block_threads)
    residue_kernel(const __grid_constant__ gc_side side, const __grid_constant__ gc_panel panel,
                   patch_grid grid, const __grid_constant__ residue_table table, uint32_t *residues) {
    __shared__ Real patch[gc_patch_lines][gc_patch_depth + 1];
    const gc_matrix &m = side.entries;
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    int64_t line_in_panel = (int64_t)blockIdx.y * gc_patch_lines,
            k_in_panel = (int64_t)blockIdx.x * gc_patch_depth;
    int64_t first_line = blockIdx.z * grid.lines_per_part + panel.first_line + line_in_panel,
            first_k = panel.first_term + k_in_panel;
    int lines = (int)gc_min(panel.lines - line_in_panel, gc_patch_lines),
        terms = (int)gc_min(panel.terms - k_in_panel, gc_patch_depth), own_line = warp * lines_each;
    Real values[lines_each][terms_each];
    if (gc_lies_by_rows(m)) {
        for (int l = 0; l < lines_each; l++)
            gc_load_first(values[l], own_line + l < lines ? (terms - lane + 31) >> 5 : 0, m,
                          (first_line + own_line + l) * m.row_stride + (first_k + lane) * m.col_stride,
                          32 * m.col_stride);
    } else {
        Real along[gc_patch_depth / warps];
        gc_load_first(along, lane < lines ? (terms - warp + warps - 1) / warps : 0, m,
                      (first_line + lane) * m.row_stride + (first_k + warp) * m.col_stride,
                      warps * m.col_stride);
        for (int i = 0; i < gc_patch_depth / warps; i++)
            patch[lane][warp + i * warps] = along[i];
        __syncthreads();
        for (int l = 0; l < lines_each; l++)
            for (int t = 0; t < terms_each; t++)
                values[l][t] = patch[own_line + l][lane + 32 * t];
    }

    // As gc_windowed. Each of the two factors of 2^-low is within the range of Real.
    uint32_t word[lines_each][terms_each][words];
    Real bound = (Real)gc_pow2(side.width);
#pragma unroll
    for (int l = 0; l < lines_each; l++) {
        gc_line *line = &side.lines[first_line + min(own_line + l, lines - 1)];
        int low = line->low;
        Real first = (Real)gc_pow2(-(low / 2)), second = (Real)gc_pow2(low / 2 - low);
#pragma unroll
        for (int t = 0; t < terms_each; t++) {
            Real x = values[l][t], scaled = x * first * second;
            if (!(fabs(scaled) < bound && scaled == rint(scaled) && (scaled != 0 || x == 0))) {
                scaled = 0;
                if (isfinite(x))
                    list_outlier(line, side.outlier_columns, first_k + lane + 32 * t);
            }
            to_biased_words(word[l][t], scaled);
        }
    }

    int64_t line_words = panel.slice_depth / 4, slice_words = grid.padded_lines * line_words,
            modulus_words = slice_words * panel.slices * gridDim.z;
    uint32_t *to = residues + (blockIdx.z * panel.slices + blockIdx.x / grid.per_slice) * slice_words +
                   (line_in_panel + own_line) * line_words +
                   blockIdx.x % grid.per_slice * (gc_patch_depth / 4) + lane;
    for (int n = 0; n < table.count; n++, to += modulus_words) {
        const byte_weights weights = table.of[n];
#pragma unroll
        for (int l = 0; l < lines_each; l++) {
            uint32_t lower =
                         __byte_perm(residue_of(word[l][0], weights), residue_of(word[l][1], weights), 0x40),
                     upper =
                         __byte_perm(residue_of(word[l][2], weights), residue_of(word[l][3], weights), 0x40);
            to[l * line_words] = __byte_perm(lower, upper, 0x5410) ^ 0x80808080;
        }
    }
}

template <typename Real> auto kernel_for(int words) {
    return words == 1   ? residue_kernel<Real, 1>
           : words == 2 ? residue_kernel<Real, 2>
           : words == 3 ? residue_kernel<Real, 3>
                        : residue_kernel<Real, 4>;
}

} // namespace

void gc_cuda_make_residues(const gc_crt &crt, const gc_side &side, const gc_panel &panel, int8_t *residues,
                           gc_error *error) {
    const char *doing = "computing residues";
    int words = side.width / 32 + 1;
    unsigned parts = (unsigned)gc_max(side.parts, 1),
             per_slice = (unsigned)(panel.slice_depth / gc_patch_depth);
    patch_grid grid = {per_slice, gc_lines_per_part(&side), gc_round_up(panel.lines, gc_patch_lines)};
    if (!panel.first_term && side.outlier_columns)
        gc_launch(forget_kernel, dim3(gc_grid_for(panel.lines).x, parts), doing, error, side, panel,
                  grid.lines_per_part);
    gc_launch(gc_fits_floats(side.entries.type) ? kernel_for<float>(words) : kernel_for<double>(words),
              dim3(per_slice * (unsigned)panel.slices, (unsigned)(grid.padded_lines / gc_patch_lines), parts),
              doing, error, side, panel, grid, make_table(crt, words),
              reinterpret_cast<uint32_t *>(residues));
}
