/* Replays of one element under one legitimate arithmetic, recording the errors met on the way. */
#ifndef GC_JUDGE_ENVELOPE_TRACE_H
#define GC_JUDGE_ENVELOPE_TRACE_H

#include "src/arithmetic/sum.h"
#include "src/judge/envelope/dot.h"

static inline gc_trace gc_trace_dot(const gc_dot *dot, const gc_model *model, double start) {
    return gc_trace_sum(model, &dot->given->what, dot->a, dot->b, start, dot->largest);
}

/* Slices of `length` terms, summed without error, rounded to `type`, and added up in it. */
static inline gc_model gc_exact_slices(gc_type type, int64_t length) {
    return (gc_model){.order.slice = length, .total = type, .reduction = type};
}

static inline gc_trace gc_trace_slices(const gc_dot *dot, gc_type type, int64_t length, double start) {
    gc_model model = gc_exact_slices(type, length);
    return gc_trace_dot(dot, &model, start);
}

/* What a model adds to the result, with alpha. With from_c, its sum starts from beta·C and the bias. */
static inline double gc_error_under(const gc_dot *dot, gc_model model, bool from_c) {
    double alpha = dot->given->what.alpha;
    return alpha * gc_trace_dot(dot, &model, from_c ? gc_addend(dot) / alpha : 0).error;
}

static inline double gc_nearest_noise(const gc_dot *dot, gc_trace trace, double luck) {
    return fmax(dot->given->multiplier * trace.walk * luck, gc_margins.drift * trace.drift);
}

/* Where the terms change sign, what they lost on the way up comes back on the way down, so the drift counts
 * as well as the final error. */
static inline double gc_truncation_noise(const gc_dot *dot, const gc_unit *unit, gc_trace trace,
                                         double luck) {
    bool is_coarse = unit->kept_bits < gc_usual_unit(unit->width)->kept_bits;
    double bias =
        fmax(gc_margins.truncation_drift * fabs(trace.error),
             (is_coarse ? gc_margins.coarse_unit_drift : gc_margins.truncation_drift) * trace.drift);
    return luck * (bias + dot->given->multiplier * gc_margins.truncation_walk_share * trace.walk);
}

#endif
