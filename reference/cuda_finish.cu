// From the sums of a tile's residues to its rounded elements, on the GPU.
#include "reference/cuda.cuh"

namespace {

// Neighbouring elements go together, for wider loads. All loads come first, so that they overlap.
template <int limbs, int most_trios, int count>
__device__ void recombine(gc_wide (&products)[count], const gc_exact_plan &plan, const gc_tile_sums &t,
                          int64_t i, int64_t j) {
    struct alignas(4 * count) neighbours {
        int32_t of[count];
    } s[3 * most_trios];
    const int32_t *from = t.sums + blockIdx.z * t.part_stride + i * t.row_stride + j;
#pragma unroll
    for (int n = 0; n < 3 * most_trios; n++, from += t.modulus_stride)
        s[n] = n < plan.crt.count ? *reinterpret_cast<const neighbours *>(from) : neighbours{};
    gc_crt_sum sum[count] = {};
#pragma unroll
    for (int n = 0; n < most_trios; n++) {
        const gc_trio &trio = plan.trios.at[n];
        if (n < plan.trios.count)
            for (int e = 0; e < count; e++)
                gc_crt_add(&sum[e], &trio.joint,
                           gc_joint_residue(&trio, s[3 * n].of[e], s[3 * n + 1].of[e], s[3 * n + 2].of[e]),
                           limbs);
    }
    for (int e = 0; e < count; e++)
        products[e] = gc_crt_finish(&sum[e], &plan.crt, limbs);
}

constexpr int all_trios = sizeof(gc_trios::at) / sizeof(gc_trio), count = 2;

// The tile's first row in this block's part of a stack, and its first line of B.
struct corner {
    int64_t row, line_of_b;
};

__device__ corner corner_of(const gc_exact_plan &plan, const gc_tile_sums &t) {
    return {blockIdx.z * t.rows_per_part + t.tile.row, blockIdx.z * plan.rounded.cols + t.tile.col};
}

__device__ void store_doubles(const gc_matrix &m, int64_t i, int64_t j, const double (&values)[count],
                              const bool (&is_wanted)[count]) {
    double *to = static_cast<double *>(m.data) + i * m.row_stride + j * m.col_stride;
    bool in_pairs = m.col_stride == 1 && (uintptr_t)to % sizeof(double2) == 0;
#pragma unroll
    for (int e = 0; e < count; e += 2)
        if (in_pairs && is_wanted[e] && is_wanted[e + 1]) {
            *reinterpret_cast<double2 *>(to + e) = {values[e], values[e + 1]};
        } else {
            if (is_wanted[e])
                to[e * m.col_stride] = values[e];
            if (is_wanted[e + 1])
                to[(e + 1) * m.col_stride] = values[e + 1];
        }
}

enum output { one_double, two_doubles, any_type };

// As gc_finish_plain. A warp takes `count` columns for each lane, in a few rows.
template <int limbs, int most_trios, output kind>
__global__ void __launch_bounds__(gc_block_threads, limbs <= 4   ? 4
                                                    : limbs == 6 ? 3
                                                                 : 2)
    plain_kernel(const __grid_constant__ gc_exact_plan plan, const __grid_constant__ gc_tile_sums t,
                 int rows_each, unsigned long long *projection) {
    corner at = corner_of(plan, t);
    int64_t first = ((int64_t)blockIdx.x * 32 + threadIdx.x % 32) * count,
            first_row = ((int64_t)blockIdx.y * (gc_block_threads / 32) + threadIdx.x / 32) * rows_each;
    const gc_line *cols = plan.b.lines + at.line_of_b + first;
    int low[count];
    bool is_plain[count];
    unsigned long long shares[count] = {};
    for (int e = 0; e < count; e++) {
        is_plain[e] = first + e < t.tile.cols && gc_is_plain(&cols[e]);
        low[e] = is_plain[e] ? cols[e].low : 0;
    }
    for (int64_t i = first_row; i < gc_min(first_row + rows_each, t.tile.rows) && first < t.tile.cols; i++) {
        const gc_line *row = &plan.a.lines[at.row + i];
        if (!gc_is_plain(row))
            continue;
        gc_wide products[count];
        recombine<limbs, most_trios>(products, plan, t, i, first);
        uint32_t weight = gc_modp_scaled(row->weight, row->low, false);
        int exponent = row->low + gc_exponent(plan.alpha);
        double rounded[count] = {}, rest[count] = {};
#pragma unroll
        for (int e = 0; e < count; e++) {
            if (!is_plain[e])
                continue;
            uint64_t share = (uint64_t)gc_modp_of_wide(&products[e], 0) * weight;
            shares[e] += (uint32_t)share + 2 * (share >> 32);
            products[e].negative = products[e].negative != (plan.alpha < 0);
            gc_pair value = gc_wide_round(products[e], exponent + low[e],
                                          kind == any_type ? plan.rounded.type : GC_F64, kind == two_doubles);
            if (kind == any_type)
                gc_set(&plan.rounded, at.row + i, t.tile.col + first + e, value.rounded);
            rounded[e] = value.rounded;
            rest[e] = value.rest;
        }
        if (kind != any_type)
            store_doubles(plan.rounded, at.row + i, t.tile.col + first, rounded, is_plain);
        if (kind == two_doubles)
            store_doubles(plan.rest, at.row + i, t.tile.col + first, rest, is_plain);
    }
    unsigned long long share = 0;
    for (int e = 0; e < count; e++)
        if (is_plain[e])
            share += gc_modp_times(gc_modp(shares[e]), gc_modp_scaled(cols[e].weight, low[e], false));
    gc_add_to_projection(projection, share);
}

// The elements that plain_kernel leaves. A block stays within one line, so that a rare line with outliers
// does not slow down a warp in every row.
__global__ void __launch_bounds__(gc_block_threads)
    general_kernel(const __grid_constant__ gc_exact_plan plan, const __grid_constant__ gc_tile_sums t,
                   bool along_rows, unsigned long long *projection) {
    corner at = corner_of(plan, t);
    const gc_line *rows = plan.a.lines + at.row, *cols = plan.b.lines + at.line_of_b;
    if (plan.only_shifted && gc_is_plain(along_rows ? &rows[blockIdx.x] : &cols[blockIdx.x]))
        return;
    unsigned long long share = 0;
    for (int64_t along = blockIdx.y * blockDim.x + threadIdx.x;
         along < (along_rows ? t.tile.cols : t.tile.rows); along += gridDim.y * blockDim.x) {
        int64_t i = along_rows ? blockIdx.x : along, j = along_rows ? along : blockIdx.x;
        if (!along_rows && !gc_is_plain(&rows[i]))
            continue;
        gc_wide product[1] = {};
        if (!gc_is_whole(&rows[i]) && !gc_is_whole(&cols[j]))
            recombine<GC_MAX_LIMBS, all_trios>(product, plan, t, i, j);
        share += gc_finish_in_column(&plan, at.row + i, at.line_of_b + j, t.tile.col + j, product[0]);
    }
    gc_add_to_projection(projection, share);
}

template <int limbs, int most_trios>
void finish_plain(const gc_exact_plan &plan, const gc_tile_sums &t, unsigned parts,
                  unsigned long long *projection, gc_error *error) {
    int rows_each = (int)gc_clamp(parts * t.tile.rows * t.tile.cols >> 20, 1, 16);
    dim3 grid((unsigned)gc_ceil_div(t.tile.cols, 32 * count),
              (unsigned)gc_ceil_div(t.tile.rows, gc_block_threads / 32 * rows_each), parts);
    gc_launch(plan.rest.data                ? plain_kernel<limbs, most_trios, two_doubles>
              : plan.rounded.type == GC_F64 ? plain_kernel<limbs, most_trios, one_double>
                                            : plain_kernel<limbs, most_trios, any_type>,
              grid, "rounding the exact product", error, plan, t, rows_each, projection);
}

} // namespace

void gc_cuda_finish(gc_device *device, const gc_exact_plan &plan, const gc_tile_sums &t,
                    unsigned long long *projection, gc_error *error) {
    unsigned parts = (unsigned)plan.a.parts;
    auto finish_general = [&](cudaStream_t stream, bool along_rows, int64_t lines, int64_t length) {
        gc_launch_in(stream, general_kernel,
                     dim3((unsigned)lines, (unsigned)gc_ceil_div(length, 16 * gc_block_threads), parts),
                     "rounding the exact product", error, plan, t, along_rows, projection);
    };
    if (!plan.only_shifted)
        return finish_general(nullptr, true, t.tile.rows, t.tile.cols);
    // The few other lines mostly wait for memory, which they can do beside the plain ones.
    cudaStream_t beside = gc_cuda_fork(device, error);
    if (!plan.b.is_plain)
        finish_general(beside, false, t.tile.cols, t.tile.rows);
    if (!plan.a.is_plain)
        finish_general(beside, true, t.tile.rows, t.tile.cols);
    int limbs = plan.crt.limbs, trios = plan.trios.count;
    auto plain = limbs <= 4 && trios <= 5   ? finish_plain<4, 5>
                 : limbs <= 6 && trios <= 8 ? finish_plain<6, 8>
                                            : finish_plain<GC_MAX_LIMBS, all_trios>;
    plain(plan, t, parts, projection, error);
    gc_cuda_join(device, error);
}
