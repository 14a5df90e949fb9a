#include "src/arithmetic/two_chains.h"

static inline double step_in_f64(gc_recorder *r, double sum, double x, double y, bool unfused) {
    double next = unfused ? sum + x * y : fma(x, y, sum);
    gc_record_f64_step(r, sum, x, y, next);
    return next;
}

static inline double step_in_f32(gc_recorder *r, double sum, double x, double y, bool unfused) {
    double next = gc_round_to_f32(sum + (unfused ? gc_round_to_f32(x * y) : x * y));
    gc_record_step(r, sum, x * y, next);
    return next;
}

static inline gc_two_traces trace_both(bool in_f64, const double *a, const double *b, int64_t terms,
                                       double largest) {
    gc_recorder ahead = gc_start_recording(largest), back = ahead;
    double forward = 0, reversed = 0;
    for (int64_t k = 0, j = terms - 1; k < terms; k++, j--) {
        if (a[k] != 0 && b[k] != 0)
            forward = (in_f64 ? step_in_f64 : step_in_f32)(&ahead, forward, a[k], b[k], false);
        if (a[j] != 0 && b[j] != 0)
            reversed = (in_f64 ? step_in_f64 : step_in_f32)(&back, reversed, a[j], b[j], true);
    }
    return (gc_two_traces){gc_finish_recording(ahead), gc_finish_recording(back)};
}

GC_VECTORIZED gc_two_traces gc_trace_two_chains(gc_type accumulate, const gc_case *what, const double *a,
                                                const double *b, double largest) {
    if (accumulate == GC_F64)
        return trace_both(true, a, b, what->shape.k, largest);
    /* A replay's f32 has no largest number. Each step at most doubles its term, so these sums stay below a
     * float's. */
    if (accumulate == GC_F32 && largest * (double)what->shape.k < 0x1p125)
        return trace_both(false, a, b, what->shape.k, largest);
    gc_model forward = {.accumulate = accumulate},
             reversed = {.accumulate = accumulate, .order.reversed = true, .unfused = true};
    return (gc_two_traces){gc_trace_sum(&forward, what, a, b, 0, largest),
                           gc_trace_sum(&reversed, what, a, b, 0, largest)};
}
