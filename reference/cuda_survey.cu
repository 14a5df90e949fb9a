// Where the bits of an operand's lines lie, on the GPU.
#include "reference/cuda.cuh"

#include <type_traits>

namespace {

// As gc_survey_entry, which it leaves only what is rare: subnormal numbers, NaN and Inf.
template <typename Real> struct surveyor {
    static constexpr bool is_float = std::is_same<Real, float>::value;
    using word = typename std::conditional<is_float, uint32_t, uint64_t>::type;
    static constexpr int places = is_float ? 23 : 20; // of the fraction, in the upper 32 bits
    static constexpr unsigned bias = is_float ? 127 : 1023, lower_bits = 8 * sizeof(word) - 32;

    gc_survey rare = {};
    unsigned normal = 0, field_sum = 0, largest_field = 0;
    Real least_bit = INFINITY;

    __device__ void add(Real x) {
        Real size = fabs(x), less;
        word bits;
        memcpy(&bits, &size, sizeof bits);
        unsigned field = (unsigned)(bits >> lower_bits) >> places;
        if (field - 1 < 2 * bias) {
            // Clearing the lowest bit of a power of two changes its exponent, and leaves no fraction.
            word cleared = bits << (32 - places) ? bits & (bits - 1) : 0;
            memcpy(&less, &cleared, sizeof less);
            least_bit = fmin(least_bit, size - less);
            largest_field = max(largest_field, field);
            field_sum += field;
            normal++;
        } else if (bits) {
            add_rare(&rare, x);
        }
    }

    static __device__ __noinline__ void add_rare(gc_survey *survey, double x) {
        gc_survey_entry(survey, x);
    }

    __device__ gc_survey total() const {
        gc_survey all = rare;
        constexpr int to_top = GC_BIT_BIAS + 1 - bias;
        if (normal) {
            all.top = max(all.top, (int)largest_field + to_top);
            all.minus_low = max(all.minus_low, GC_BIT_BIAS - gc_low_bit(gc_split(least_bit)));
            all.top_sum += field_sum + normal * to_top;
            all.nonzero += normal;
        }
        return all;
    }
};

template <typename Real>
__global__ void __launch_bounds__(gc_block_threads)
    survey_kernel(gc_matrix entries, gc_spans spans, gc_survey *surveys) {
    gc_span span = spans.mine();
    surveyor<Real> own;
    gc_for_each<Real>(entries, span, [&](int64_t, Real x) { own.add(x); });
    gc_survey part = own.total();
    part.top_sum = spans.reduce((unsigned)part.top_sum, gc_plus());
    part.top = spans.reduce(part.top, gc_greater());
    part.minus_low = spans.reduce(part.minus_low, gc_greater());
    part.nonzero = spans.reduce(part.nonzero, gc_plus());
    part.non_finite = spans.reduce(part.non_finite, gc_either());
    if (!spans.leads(span))
        return;
    gc_survey *survey = &surveys[span.row];
    atomicAdd(&survey->top_sum, part.top_sum);
    atomicMax(&survey->top, part.top);
    atomicMax(&survey->minus_low, part.minus_low);
    atomicAdd(&survey->nonzero, part.nonzero);
    if (part.non_finite)
        atomicOr(&survey->non_finite, part.non_finite);
}

// Each warp stands for `stride` of them, and takes one of those at random.
template <typename Real>
__global__ void reach_kernel(gc_side side, gc_spans spans, unsigned stride, gc_reach *reach) {
    __shared__ unsigned counts[2][GC_REACH_BINS];
    static_assert(2 * GC_REACH_BINS == gc_block_threads, "one thread looks after each count");
    int direction = threadIdx.x / GC_REACH_BINS, bin = threadIdx.x % GC_REACH_BINS;
    counts[direction][bin] = 0;
    __syncthreads();
    int64_t warp = gc_thread_index() / 32;
    gc_span span = spans.of_thread(32 * (warp * stride + (unsigned)gc_mix(warp) % stride) + threadIdx.x % 32);
    int centre = side.lines[span.row].centre, precision = gc_format_of(side.entries.type).precision;
    gc_for_each<Real>(side.entries, span, [&](int64_t, Real x) {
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
    gc_launch(gc_fits_floats(entries.type) ? survey_kernel<float> : survey_kernel<double>, spans.grid(),
              "surveying an operand", error, entries, spans, surveys);
}

// Any window gives the right result, so a sample of about 2^22 entries is enough to choose one.
void gc_cuda_count_reach(const gc_side *side, gc_reach *reach, gc_error *error) {
    gc_spans spans(side->entries, 16);
    unsigned stride = (unsigned)gc_clamp(side->entries.rows * side->entries.cols >> 22, 1, 64);
    gc_launch(gc_fits_floats(side->entries.type) ? reach_kernel<float> : reach_kernel<double>,
              dim3((unsigned)gc_ceil_div(spans.grid().x, stride)), "surveying an operand", error, *side,
              spans, stride, reach);
}
