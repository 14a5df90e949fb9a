/* What the fp8 matrix units do to a sum of codes. */
#include "src/judge/envelope/quantised.h"
#include "src/judge/envelope/trace.h"

static double noise_on_unit(const gc_dot *dot, const gc_unit *unit, gc_trace trace) {
    gc_format sums = {unit->sum_bits, -1022, 1023};
    return trace.walk == 0 ? 0
                           : gc_truncation_noise(dot, unit, trace, 1) +
                                 gc_margins.lucky_ulps * gc_ulp(fmax(trace.peak, dot->largest), sums);
}

/* Sums reach f32 every `promotion` terms, or with 0 never. */
static double noise_of_promoting(const gc_dot *dot, const gc_coded_element *e, const gc_unit *unit,
                                 int64_t promotion) {
    gc_model model = {.unit = unit, .order.slice = promotion, .total = GC_F32};
    double start = gc_addend(dot) / dot->given->what.alpha, noise = 0;
    for (int way = 0; way < (!dot->every_model_of_codes ? 1 : start != 0 ? 3 : 2); way++) {
        model.order.reversed = way == 1;
        noise = fmax(noise, noise_on_unit(dot, unit, gc_trace_stretches(&model, e, way == 2 ? start : 0)));
    }
    /* A sum can stay in the unit across blocks if it is scaled anew at each. */
    gc_stretch first = {0};
    if (!promotion && gc_next_stretch(e, &first) && first.end < e->terms)
        noise = fmax(noise, noise_on_unit(dot, unit, gc_trace_dot(dot, &(gc_model){.unit = unit}, 0)));
    return noise;
}

/* Fast sums lose more the higher they climb, and the parts of a split K may climb far higher than their
 * total. With more parts than these, each has too few steps to lose as much. */
static double noise_of_fast_parts(const gc_dot *dot, const gc_coded_element *e, const gc_unit *unit) {
    double noise = 0;
    for (int parts = 2; parts <= 4; parts++)
        for (int run = 0; run <= 256 && parts * run < e->terms; run = run ? 2 * run : 32) {
            gc_model model = {.unit = unit, .total = GC_F32};
            model.order =
                run ? (gc_order){.lanes = parts, .run = run}
                    : (gc_order){.slice = gc_round_up(gc_ceil_div(e->terms, parts), GC_PROMOTED_TERMS)};
            noise = fmax(noise, noise_on_unit(dot, unit, gc_trace_stretches(&model, e, 0)));
        }
    return noise;
}

/* Whether some order takes the sum so high that a unit cuts the last bit of a term. */
static bool may_be_cut(const gc_coded_element *e, const gc_stretch *stretch, const gc_unit *unit) {
    double size = 0;
    int low = INT16_MAX;
    for (int64_t k = stretch->first; k < stretch->end; k++) {
        double term = e->a[k] * e->b[k];
        size += fabs(term);
        low = term != 0 ? (int)gc_min(low, gc_low_bit(gc_split(term))) : low;
    }
    return size > 0 && gc_exponent(size) - unit->kept_bits > low;
}

/* What a term loses depends on the largest that came before it, so on uneven data the order matters much. At
 * worst, each is cut below the largest term or sum of its whole slice, in this order or as high as another
 * may climb. Few terms may lose anything, so luck gets a few of those cuts too. */
GC_VECTORIZED static double noise_of_any_order(const gc_dot *dot, const gc_coded_element *e,
                                               const gc_unit *unit) {
    gc_recorder recorder = gc_start_recording(dot->largest);
    double largest_cut = 0;
    for (gc_stretch stretch = {0}; gc_next_stretch(e, &stretch);) {
        double scale = may_be_cut(e, &stretch, unit) ? gc_scale_in(e, &stretch) : 0;
        for (int64_t first = stretch.first; first < stretch.end && scale != 0; first += GC_PROMOTED_TERMS) {
            int64_t end = gc_min(first + GC_PROMOTED_TERMS, stretch.end);
            double sum = 0, top = 0, squares = 0;
            for (int64_t k = first; k < end; k++) {
                sum += e->a[k] * e->b[k];
                squares += (e->a[k] * e->b[k]) * (e->a[k] * e->b[k]);
                top = gc_larger(gc_larger(fabs(sum), fabs(e->a[k] * e->b[k])), top);
            }
            top = fmax(top, fabs(sum) + gc_margins.climbing_norms * sqrt(squares));
            double step = gc_binade(top) * gc_pow2(-unit->kept_bits);
            largest_cut = fmax(largest_cut, fabs(scale) * step);
            for (int64_t k = first; k < end && step > 0; k++) {
                double term = e->a[k] * e->b[k];
                gc_record_scaled(&recorder, 0, (trunc(term / step) * step - term) * scale * recorder.scale);
            }
        }
    }
    gc_trace trace = gc_finish_recording(recorder);
    return trace.drift + dot->given->multiplier * gc_margins.truncation_walk_share * trace.walk +
           gc_margins.lucky_ulps * largest_cut;
}

/* A sum of one sign is only ever cut toward zero, so staying in the unit cannot be why it came out larger. */
static bool has_gained(const gc_dot *dot) {
    double product = dot->given->what.alpha * dot->sum;
    return dot->size - fabs(dot->sum) <= 0x1p-30 * dot->size && gc_addend(dot) * product >= 0 &&
           (dot->d - gc_addend(dot) - product) * product > 0;
}

double gc_noise_of_fp8_units(const gc_dot *dot, const gc_coded_element *e) {
    double noise = dot->every_model_of_codes ? noise_of_any_order(dot, e, gc_usual_unit(GC_FP8_WIDTH)) : 0;
    bool may_be_fast = dot->given->habits.fast_accumulation && !has_gained(dot);
    if (dot->every_model_of_codes && may_be_fast)
        noise = fmax(noise, noise_of_fast_parts(dot, e, gc_usual_unit(GC_FP8_WIDTH)));
    GC_FOR_EACH_UNIT (unit, GC_FP8_WIDTH) {
        if (may_be_fast)
            noise = fmax(noise, noise_of_promoting(dot, e, unit, 0));
        noise = fmax(noise, noise_of_promoting(dot, e, unit, GC_PROMOTED_TERMS));
        if (!dot->every_model_of_codes)
            break;
        noise = fmax(noise, noise_of_promoting(dot, e, unit, GC_DEEPEST_STEP / 2));
    }
    return noise;
}
