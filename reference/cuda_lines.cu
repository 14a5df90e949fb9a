// The passes of the exact product over its operands, on the GPU.
#include "reference/cuda.cuh"

namespace {

__global__ void survey_kernel(gc_matrix entries, gc_spans spans, gc_survey *surveys) {
    gc_span span = spans.mine();
    gc_survey part = {};
    gc_for_each(entries, span, [&](int64_t, double x) { gc_survey_entry(&part, x); });
    part.top_sum = spans.reduce(part.top_sum, gc_plus());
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

__global__ void reach_kernel(gc_side side, gc_spans spans, gc_reach *reach) {
    __shared__ unsigned counts[2][GC_REACH_BINS];
    static_assert(2 * GC_REACH_BINS == gc_block_threads, "one thread looks after each count");
    int direction = threadIdx.x / GC_REACH_BINS, bin = threadIdx.x % GC_REACH_BINS;
    counts[direction][bin] = 0;
    __syncthreads();
    gc_span span = spans.mine();
    int centre = side.lines[span.row].centre, precision = gc_format_of(side.entries.type).precision;
    gc_for_each(side.entries, span, [&](int64_t, double x) {
        int above, below;
        if (gc_reach_of(x, centre, precision, &above, &below)) {
            atomicAdd(&counts[0][above], 1);
            atomicAdd(&counts[1][below], 1);
        }
    });
    __syncthreads();
    if (counts[direction][bin])
        atomicAdd(&(direction ? reach->below : reach->above)[bin], counts[direction][bin]);
}

__global__ void outlier_kernel(gc_side side, gc_spans spans) {
    gc_span span = spans.mine();
    gc_line *shared = &side.lines[span.row], line = *shared;
    if (line.slots)
        gc_for_each(side.entries, span, [&](int64_t k, double x) {
            if (gc_is_outlier(x, &line, side.width)) {
                unsigned slot = atomicAdd(&shared->outliers, 1);
                if (slot < line.slots)
                    side.outlier_columns[line.first_slot + slot] = (int32_t)k;
            }
        });
}

__global__ void project_kernel(gc_matrix columns, gc_spans spans, const gc_line *__restrict__ lines,
                               unsigned long long *sums) {
    gc_span span = spans.mine();
    unsigned long long sum = 0;
    gc_for_each(columns, span,
                [&](int64_t i, double x) { sum += gc_modp_times(gc_modp_of_float(x), lines[i].weight); });
    sum = spans.reduce(sum, gc_plus());
    if (spans.leads(span))
        atomicAdd(&sums[span.row], sum);
}

__global__ void dot_kernel(const unsigned long long *x, const unsigned long long *y, int64_t count,
                           unsigned long long *total) {
    int64_t k = gc_thread_index();
    gc_add_to_projection(total, k < count ? gc_modp_times(gc_modp(x[k]), gc_modp(y[k])) : 0);
}

} // namespace

void gc_cuda_survey(gc_matrix entries, gc_survey *surveys, gc_error *error) {
    gc_spans spans(entries);
    gc_launch(survey_kernel, spans.grid(), "surveying an operand", error, entries, spans, surveys);
}

void gc_cuda_count_reach(const gc_side *side, gc_reach *reach, gc_error *error) {
    gc_spans spans(side->entries);
    gc_launch(reach_kernel, spans.grid(), "surveying an operand", error, *side, spans, reach);
}

void gc_cuda_list_outliers(const gc_side *side, gc_error *error) {
    gc_spans spans(side->entries);
    gc_launch(outlier_kernel, spans.grid(), "listing outliers", error, *side, spans);
}

void gc_cuda_project(const gc_side *side, int64_t first, int64_t count, unsigned long long *sums,
                     gc_error *error) {
    gc_matrix columns = gc_transposed(gc_block(side->entries, 0, first, side->entries.rows, count));
    gc_spans spans(columns);
    gc_launch(project_kernel, spans.grid(), "projecting an operand", error, columns, spans, side->lines,
              sums);
}

void gc_cuda_dot(const unsigned long long *x, const unsigned long long *y, int64_t count,
                 unsigned long long *total, gc_error *error) {
    gc_launch(dot_kernel, gc_grid_for(count), "projecting the operands", error, x, y, count, total);
}
