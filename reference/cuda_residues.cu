// Turns a panel of an operand into int8 residues, on the GPU, and lists the outliers that it meets.
#include "reference/cuda.cuh"

#include <algorithm>

namespace {

constexpr int warps = gc_block_threads / 32, lines_each = gc_patch_lines / warps,
              terms_each = gc_patch_depth / 32;

// An integer of `words` words, biased to be positive, is congruent to the dot product of its bytes with the
// powers of 256. `start` undoes the bias and adds 128, which centres the residue once its top bit is flipped.
struct alignas(8) byte_weights {
    uint32_t powers[4];
    float minus_modulus, reciprocal; // the latter is rounded up
    uint32_t start;
};

struct residue_table {
    int count;
    byte_weights of[GC_MAX_MODULI];
    struct {
        double minus_value, reciprocal;
    } of_four[GC_MAX_MODULI / 4]; // for in_doubles
};

// In place of a count of words: integers of 64 to 77 bits stay doubles. For every four moduli, each is
// reduced to one word by a common multiple of them, which is between 2^30.9 and 2^31.95. The quotient is
// below 2^46.1, and errs by less than 1/60 before it is rounded. So the remainder is below 2^31 in size.
constexpr int in_doubles = 0, widest_in_doubles = 77;
constexpr uint64_t largest_multiple = 256ULL * 255 * 253 * 251;

residue_table make_table(const gc_crt &crt, int words) {
    residue_table table = {crt.count, {}, {}};
    for (int first = 0; first < crt.count && words == in_doubles; first += 4) {
        uint64_t product = 1;
        for (int n = first; n < gc_min(first + 4, crt.count); n++)
            product *= crt.moduli[n].value;
        double multiple = (double)(largest_multiple / product * product);
        table.of_four[first / 4] = {-multiple, 1 / multiple};
    }
    words = std::max(words, 1);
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

// Adding 1.5·2^52 rounds to an integer, and leaves that in the low word.
__device__ uint32_t biased_remainder(double integer, double minus_value, double reciprocal) {
    double quotient = fma(integer, reciprocal, 0x1.8p52) - 0x1.8p52;
    return __double2loint(fma(quotient, minus_value, integer) + (0x1.8p52 + 0x1p31));
}

// Of one thread's terms in a line. Out of line, since few threads meet any.
__device__ __noinline__ void list_outliers(const gc_side *side, int64_t line_index, int64_t first_k,
                                           int terms) {
    gc_line *line = &side->lines[line_index];
    const gc_matrix &m = side->entries;
    for (int64_t k = first_k; k < first_k + terms && !gc_is_whole(line); k += 32)
        if (gc_is_outlier(gc_load_any(m.data, m.type, line_index * m.row_stride + k * m.col_stride), line,
                          side->width)) {
            unsigned slot = atomicAdd(&line->outliers, 1);
            if (slot < line->slots)
                side->outlier_columns[line->first_slot + slot] = (int32_t)k;
        }
}

// For an exponent within the normal range.
template <typename Real> __device__ Real power_of_two(int exponent) {
    return std::is_same<Real, float>::value ? __int_as_float((127 + exponent) << 23)
                                            : (Real)__hiloint2double((1023 + exponent) << 20, 0);
}

__global__ void forget_kernel(gc_side side, gc_panel panel, int64_t lines_per_part) {
    if (gc_thread_index() < panel.lines)
        side.lines[blockIdx.y * lines_per_part + panel.first_line + gc_thread_index()].outliers = 0;
}

// Strides of the residues are in words of four.
struct patch_grid {
    unsigned per_slice; // patches along a slice
    unsigned line_words;
    int64_t lines_per_part, slice_words, modulus_words;
    bool by_rows;
};

// A block turns a patch into residues, stored line by line whatever the operand's layout. The order of terms
// within a patch is free, as long as both operands agree on it.
template <typename Loader, int words>
__global__ void __launch_bounds__(gc_block_threads, words == 1 || words == 2 ? 4
                                                    : words == 4             ? 2
                                                                             : 3)
    residue_kernel(const __grid_constant__ gc_side side, const __grid_constant__ gc_panel panel,
                   const __grid_constant__ patch_grid grid, const __grid_constant__ residue_table table,
                   uint32_t *residues) {
    using real = typename Loader::real;
    __shared__ real patch[gc_patch_lines][gc_patch_depth + 1];
    const gc_matrix &m = side.entries;
    int lane = threadIdx.x % 32, warp = threadIdx.x / 32, own_line = warp * lines_each;
    int line_in_panel = blockIdx.y * gc_patch_lines, k_in_panel = blockIdx.x * gc_patch_depth;
    int lines = min((int)panel.lines - line_in_panel, gc_patch_lines),
        terms = min((int)panel.terms - k_in_panel, gc_patch_depth);
    int64_t first_line = blockIdx.z * grid.lines_per_part + panel.first_line + line_in_panel,
            first_k = panel.first_term + k_in_panel;
    int low[lines_each];
    for (int l = 0; l < lines_each; l++)
        low[l] = side.lines[first_line + min(own_line + l, lines - 1)].low;
    real values[lines_each][terms_each];
    if (grid.by_rows) {
        int64_t index = (first_line + own_line) * m.row_stride + (first_k + lane) * m.col_stride;
#pragma unroll
        for (int l = 0; l < lines_each; l++, index += m.row_stride)
            Loader::load_first(values[l], own_line + l < lines ? (terms - lane + 31) >> 5 : 0, m, index,
                               32 * m.col_stride);
    } else {
        real along[gc_patch_depth / warps];
        Loader::load_first(along, lane < lines ? (terms - warp + warps - 1) / warps : 0, m,
                           (first_line + lane) * m.row_stride + (first_k + warp) * m.col_stride,
                           warps * m.col_stride);
        for (int i = 0; i < gc_patch_depth / warps; i++)
            patch[lane][warp + i * warps] = along[i];
        __syncthreads();
        for (int l = 0; l < lines_each; l++)
            for (int t = 0; t < terms_each; t++)
                values[l][t] = patch[own_line + l][lane + 32 * t];
    }

    // As gc_windowed. Each of the two factors of 2^-low is a normal number.
    uint32_t word[lines_each][terms_each][words == in_doubles ? 1 : words];
    real bound = power_of_two<real>(side.width);
    unsigned lines_with_others = 0;
#pragma unroll
    for (int l = 0; l < lines_each; l++) {
        real first = power_of_two<real>(-(low[l] >> 1)), second = power_of_two<real>((low[l] >> 1) - low[l]);
        bool all_fit = true;
#pragma unroll
        for (int t = 0; t < terms_each; t++) {
            real x = values[l][t], scaled = x * first * second;
            bool fits = (fabs(scaled) < bound) & (scaled == rint(scaled)) & ((scaled != 0) | (x == 0));
            all_fit &= fits;
            values[l][t] = fits ? scaled : 0;
            if constexpr (words != in_doubles)
                to_biased_words(word[l][t], values[l][t]);
        }
        lines_with_others |= !all_fit << l;
    }

    unsigned slice = panel.slices > 1 ? blockIdx.x / grid.per_slice : 0;
    uint32_t *to = residues + (blockIdx.z * panel.slices + slice) * grid.slice_words +
                   ((line_in_panel + own_line) * grid.line_words +
                    (blockIdx.x - slice * grid.per_slice) * (gc_patch_depth / 4) + lane);
#pragma unroll 1
    for (int n = 0; n < table.count; n++, to += grid.modulus_words) {
        const byte_weights weights = table.of[n];
        if (words == in_doubles && n % 4 == 0)
            for (int l = 0; l < lines_each; l++)
                for (int t = 0; t < terms_each; t++)
                    word[l][t][0] = biased_remainder(values[l][t], table.of_four[n / 4].minus_value,
                                                     table.of_four[n / 4].reciprocal);
#pragma unroll
        for (int l = 0; l < lines_each; l++) {
            uint32_t lower =
                         __byte_perm(residue_of(word[l][0], weights), residue_of(word[l][1], weights), 0x40),
                     upper =
                         __byte_perm(residue_of(word[l][2], weights), residue_of(word[l][3], weights), 0x40);
            to[l * grid.line_words] = __byte_perm(lower, upper, 0x5410) ^ 0x80808080;
        }
    }
    for (int l = 0; lines_with_others; l++, lines_with_others >>= 1)
        if (lines_with_others & 1)
            list_outliers(&side, first_line + own_line + l, first_k + lane, terms - lane);
}

} // namespace

void gc_cuda_make_residues(const gc_crt &crt, const gc_side &side, const gc_panel &panel, int8_t *residues,
                           gc_error *error) {
    const char *doing = "computing residues";
    bool stays_double = side.entries.type == GC_F64 && side.width >= 64 && side.width <= widest_in_doubles;
    int words = stays_double ? in_doubles : side.width / 32 + 1;
    unsigned parts = (unsigned)side.parts, per_slice = (unsigned)(panel.slice_depth / gc_patch_depth);
    int64_t padded_lines = gc_round_up(panel.lines, gc_patch_lines),
            slice_words = padded_lines * panel.slice_depth / 4;
    patch_grid grid = {per_slice,   (unsigned)panel.slice_depth / 4,    gc_lines_per_part(&side),
                       slice_words, slice_words * panel.slices * parts, gc_lies_by_rows(side.entries)};
    auto kernel = gc_for_type(side.entries.type, [&](auto loader) {
        using Loader = decltype(loader);
        return stays_double ? residue_kernel<gc_loader<GC_F64>, in_doubles>
               : words == 1 ? residue_kernel<Loader, 1>
               : words == 2 ? residue_kernel<Loader, 2>
               : words == 3 ? residue_kernel<Loader, 3>
                            : residue_kernel<Loader, 4>;
    });
    if (!panel.first_term && side.outlier_columns)
        gc_launch(forget_kernel, dim3(gc_grid_for(panel.lines).x, parts), doing, error, side, panel,
                  grid.lines_per_part);
    gc_launch(
        kernel, dim3(per_slice * (unsigned)panel.slices, (unsigned)(padded_lines / gc_patch_lines), parts),
        doing, error, side, panel, grid, make_table(crt, words), reinterpret_cast<uint32_t *>(residues));
}
