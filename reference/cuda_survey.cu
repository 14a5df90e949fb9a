// Where the bits of an operand's lines lie, on the GPU.
#include "reference/cuda.cuh"

#include <cfloat>

namespace {

// As gc_survey_entry, for zeros and normal numbers alone. It notes whether it has met any other.
template <typename Real> struct surveyor {
    static constexpr bool is_float = std::is_same<Real, float>::value;
    using word = typename std::conditional<is_float, uint32_t, uint64_t>::type;
    static constexpr int places = is_float ? 23 : 20; // of the fraction, in the upper 32 bits
    static constexpr unsigned bias = is_float ? 127 : 1023, lower_bits = 8 * sizeof(word) - 32;

    unsigned nonzero = 0, field_sum = 0, largest_field = 0;
    Real least_bit = INFINITY, squares = 0;

    __device__ void add(Real x) {
        Real size = fabs(x), less;
        word bits;
        memcpy(&bits, &x, sizeof bits);
        unsigned field = (unsigned)(bits >> lower_bits) >> places & (2 * bias + 1);
        // Clearing the lowest bit of a power of two would change its exponent.
        word cleared = bits << (32 - places) ? bits & (bits - 1) : 0;
        memcpy(&less, &cleared, sizeof less);
        Real bit = size - fabs(less);
        largest_field = max(largest_field, field);
        field_sum += field;
        if constexpr (is_float)
            squares = __fmaf_ru(x, x, squares);
        else
            squares = __fma_ru(x, x, squares);
        if (x != 0) {
            least_bit = bit < least_bit ? bit : least_bit;
            nonzero++;
        }
    }

    // The lowest bit of a subnormal number is subnormal too.
    __device__ bool may_have_met_others() const {
        return largest_field > 2 * bias || least_bit < (is_float ? FLT_MIN : DBL_MIN);
    }

    __device__ gc_survey total() const {
        constexpr unsigned to_top = GC_BIT_BIAS + 1 - bias;
        return nonzero ? gc_survey{field_sum + nonzero * to_top,
                                   (int)(largest_field + to_top),
                                   GC_BIT_BIAS - gc_exponent(least_bit),
                                   nonzero,
                                   0,
                                   0}
                       : gc_survey{};
    }
};

// Given the registers of only four blocks, the compiler keeps a whole batch of loads in flight.
template <typename Loader>
__global__ void __launch_bounds__(gc_block_threads, 4)
    survey_kernel(gc_matrix entries, gc_spans spans, gc_survey *surveys) {
    gc_span span = spans.mine();
    surveyor<typename Loader::real> own;
    gc_for_each<Loader>(entries, span, [&](int64_t, auto x) { own.add(x); });
    gc_survey part = own.total();
    if (own.may_have_met_others()) {
        part = {};
#pragma unroll 1
        for (int64_t k = span.first; k < span.end; k += span.step)
            gc_survey_entry(&part,
                            Loader::load(entries, span.row * entries.row_stride + k * entries.col_stride));
    }
    part.top_sum = spans.reduce((unsigned)part.top_sum, gc_plus());
    part.top = spans.reduce(part.top, gc_greater());
    part.minus_low = spans.reduce(part.minus_low, gc_greater());
    part.nonzero = spans.reduce(part.nonzero, gc_plus());
    part.non_finite = spans.reduce(part.non_finite, gc_either());
    part.squares = spans.reduce((double)own.squares, gc_plus());
    if (!spans.leads(span))
        return;
    gc_survey *survey = &surveys[span.row];
    atomicAdd(&survey->top_sum, part.top_sum);
    atomicAdd(&survey->squares, part.squares);
    // Atomics on one line queue up, and most maxima have been passed already.
    if (part.top > survey->top)
        atomicMax(&survey->top, part.top);
    if (part.minus_low > survey->minus_low)
        atomicMax(&survey->minus_low, part.minus_low);
    atomicAdd(&survey->nonzero, part.nonzero);
    if (part.non_finite)
        atomicOr(&survey->non_finite, part.non_finite);
}

// Doubles that are not negative are in the order of their bits.
__device__ void raise_to(double *largest, double x) {
    for (int offset = 16; offset; offset /= 2)
        x = fmax(x, __shfl_down_sync(~0u, x, offset));
    if (threadIdx.x % 32 == 0 && x > *largest)
        atomicMax(reinterpret_cast<unsigned long long *>(largest), (unsigned long long)gc_bits(x));
}

__global__ void start_kernel(gc_side side, const gc_survey *surveys, gc_side_summary *summary) {
    __shared__ unsigned lines_of_width[gc_block_threads];
    static_assert(GC_TOO_WIDE < gc_block_threads, "one thread looks after each count");
    lines_of_width[threadIdx.x] = 0;
    __syncthreads();
    int64_t i = gc_thread_index();
    gc_survey survey = i < side.entries.rows ? surveys[i] : gc_survey{};
    gc_line line = gc_start_line(&survey, i, side.is_b);
    if (i < side.entries.rows) {
        side.lines[i] = line;
        atomicAdd(&lines_of_width[gc_own_width(&survey)], 1);
    }
    raise_to(&summary->to_top, gc_squares_over(&survey, survey.top - GC_BIT_BIAS));
    raise_to(&summary->to_centre, gc_squares_over(&survey, line.centre));
    if (survey.non_finite)
        atomicOr(&summary->non_finite, survey.non_finite);
    __syncthreads();
    if (lines_of_width[threadIdx.x])
        atomicAdd(&summary->lines_of_width[threadIdx.x], (unsigned long long)lines_of_width[threadIdx.x]);
}

__global__ void place_kernel(gc_side side, const gc_survey *surveys, gc_window_place placement) {
    int64_t i = gc_thread_index();
    if (i < side.entries.rows && gc_own_width(&surveys[i]) > side.width)
        gc_place_window(&side.lines[i], &surveys[i], side.width, placement,
                        atomicAdd(placement.slots_taken, (unsigned long long)placement.slots));
}

// Each warp stands for `stride` of them, and takes one of those at random.
template <typename Loader>
__global__ void reach_kernel(gc_side side, gc_spans spans, unsigned stride, gc_reach *reach) {
    __shared__ unsigned counts[2][GC_REACH_BINS];
    static_assert(2 * GC_REACH_BINS == gc_block_threads, "one thread looks after each count");
    int direction = threadIdx.x / GC_REACH_BINS, bin = threadIdx.x % GC_REACH_BINS;
    counts[direction][bin] = 0;
    __syncthreads();
    int64_t warp = gc_thread_index() / 32;
    gc_span span = spans.of_thread(32 * (warp * stride + (unsigned)gc_mix(warp) % stride) + threadIdx.x % 32);
    int centre = side.lines[span.row].centre, precision = gc_format_of(side.entries.type).precision;
    gc_for_each<Loader>(side.entries, span, [&](int64_t, double x) {
        int above, below;
        if (gc_reach_of(x, centre, precision, &above, &below)) {
            atomicAdd(&counts[0][above], 1);
            atomicAdd(&counts[1][below], 1);
        }
    });
    __syncthreads();
    if (counts[direction][bin])
        atomicAdd(&(direction ? reach->below : reach->above)[bin],
                  (unsigned long long)counts[direction][bin] * stride);
}

} // namespace

void gc_cuda_survey(gc_matrix entries, gc_survey *surveys, gc_error *error) {
    gc_spans spans(entries);
    gc_launch(gc_for_type(entries.type, [](auto loader) { return survey_kernel<decltype(loader)>; }),
              spans.grid(), "surveying an operand", error, entries, spans, surveys);
}

void gc_cuda_start_lines(const gc_side *side, const gc_survey *surveys, gc_side_summary *summary,
                         gc_error *error) {
    gc_launch(start_kernel, gc_grid_for(side->entries.rows), "surveying an operand", error, *side, surveys,
              summary);
}

void gc_cuda_place_windows(const gc_side *side, const gc_survey *surveys, gc_window_place placement,
                           gc_error *error) {
    gc_launch(place_kernel, gc_grid_for(side->entries.rows), "placing windows", error, *side, surveys,
              placement);
}

// Any window gives the right result, so a sample of about 2^22 entries is enough to choose one.
void gc_cuda_count_reach(const gc_side *side, gc_reach *reach, gc_error *error) {
    gc_spans spans(side->entries, 16);
    unsigned stride = (unsigned)gc_clamp(side->entries.rows * side->entries.cols >> 22, 1, 64);
    gc_launch(gc_for_type(side->entries.type, [](auto loader) { return reach_kernel<decltype(loader)>; }),
              dim3((unsigned)gc_ceil_div(spans.grid().x, stride)), "surveying an operand", error, *side,
              spans, stride, reach);
}
