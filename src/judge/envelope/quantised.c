#include "src/judge/envelope/quantised.h"
#include "src/judge/envelope/output.h"
#include "src/judge/envelope/trace.h"

gc_case gc_working_case(gc_case what, const gc_quantisation *q, gc_arithmetic stated) {
    gc_type a = q->a.encoding.type, b = q->b.encoding.type, type;
    if (gc_has_only_codes(q))
        type = gc_has_integer_codes(q) ? GC_F64 : GC_F32;
    else if (gc_type_serves(a, GC_AS_CODES) || gc_type_serves(b, GC_AS_CODES))
        type = gc_type_serves(a, GC_AS_CODES) ? b : a;
    else
        type = a == b ? a : gc_compute_type(gc_precision(a) > gc_precision(b) ? a : b);
    what.types.a = what.types.b = type;
    what.allowed = gc_resolve_arithmetic(stated, type);
    what.alpha /= q->d_scale;
    what.beta /= q->d_scale;
    return what;
}

/* Narrower codes become e4m3 exactly. */
static bool fits_fp8(gc_type type) {
    return gc_type_bits(type) <= GC_FP8_WIDTH && gc_precision(type) <= gc_precision(GC_E4M3);
}

bool gc_fits_fp8_units(const gc_quantisation *q) {
    return q && fits_fp8(q->a.encoding.type) && fits_fp8(q->b.encoding.type) && !gc_has_integer_codes(q);
}

gc_type gc_dequantised_type(const gc_assumptions *given, int side) {
    const gc_quantisation *q = given->quantisation;
    const gc_scales *own = gc_scales_of(q, side);
    gc_type other = gc_scales_of(q, 1 - side)->encoding.type;
    bool is_wider = gc_type_serves(other, GC_AS_OUTPUT) ||
                    (gc_type_bits(other) > gc_type_bits(own->encoding.type) && !given->keeps_codes);
    return gc_needs_dequantising(own) && !gc_is_integer(other) && is_wider ? other : GC_DEFAULT_TYPE;
}

gc_coded_element gc_codes_of(const gc_dot *dot, double *room) {
    const gc_quantisation *q = dot->given->quantisation;
    int64_t terms = dot->given->what.shape.k;
    gc_recover_codes(&q->a, dot->row, dot->a, terms, room);
    gc_recover_codes(&q->b, dot->col, dot->b, terms, room + terms);
    return (gc_coded_element){q, dot->row, dot->col, terms, room, room + terms};
}

double gc_shift_by_saturated_pairs(const gc_coded_element *e) {
    /* pmaddubsw takes one unsigned operand, so kernels for two signed ones add 128 to A. */
    double shift = 0,
           offset = e->quantisation->a.encoding.type == GC_I8 && e->quantisation->b.encoding.type == GC_I8
                        ? 128
                        : 0;
    for (gc_stretch stretch = {0}; gc_next_stretch(e, &stretch);) {
        double lost = 0;
        for (int64_t k = stretch.first; k + 1 < stretch.end; k += 2) {
            double pair = (e->a[k] + offset) * e->b[k] + (e->a[k + 1] + offset) * e->b[k + 1];
            lost += fmin(fmax(pair, INT16_MIN), INT16_MAX) - pair;
        }
        shift += gc_scale_in(e, &stretch) * lost;
    }
    return shift;
}

/* The factors that a kernel rounds and multiplies by, in f32. */
static int count_factors(const gc_coded_element *e, const gc_stretch *stretch, const gc_case *what) {
    const gc_quantisation *q = e->quantisation;
    const double factors[] = {stretch->scale[0],          stretch->scale[1], q->a.encoding.tensor_scale,
                              q->b.encoding.tensor_scale, q->d_scale,        what->alpha};
    int count = 0;
    for (int i = 0; i < GC_COUNT(factors); i++)
        count += factors[i] != 0 && !gc_is_power_of_two(factors[i]);
    return count;
}

/* |Σ a·b| + |zb·Σ a| + |za·Σ b| + n·|za·zb|, over the codes. Kernels may form each of these apart. */
static double size_of_sums(const gc_coded_element *e, const gc_stretch *stretch) {
    double products = 0, of_a = 0, of_b = 0;
    for (int64_t k = stretch->first; k < stretch->end; k++)
        products += e->a[k] * e->b[k], of_a += e->a[k], of_b += e->b[k];
    return fabs(products) + fabs(stretch->zero[1] * of_a) + fabs(stretch->zero[0] * of_b) +
           (double)(stretch->end - stretch->first) * fabs(stretch->zero[0] * stretch->zero[1]);
}

static bool stays_in_integers(const gc_quantisation *q, const gc_case *what) {
    return gc_is_integer(what->types.d) && !gc_is_scaled(&q->a.encoding) && !gc_is_scaled(&q->b.encoding) &&
           what->alpha == rint(what->alpha) && what->beta == rint(what->beta) && q->d_scale == 1;
}

/* Each factor is rounded once and multiplied once, and each sum that is formed apart is converted and added.
 * With u f32's unit roundoff:
 *
 *     u·Σ over the stretches of (2·factors + 2·sums)·|scale|·size_of_sums.
 *
 * No replay of exact integer sums has the additions in f32 of their stretches, each of which reaches at most
 * twice the highest total. */
static double scaling_noise(const gc_dot *dot, const gc_coded_element *e) {
    const gc_case *what = &dot->given->what;
    bool is_exact = gc_has_integer_codes(e->quantisation);
    if (is_exact && stays_in_integers(e->quantisation, what))
        return 0;
    double sizes = 0, total = 0, highest = 0, additions = -1;
    for (gc_stretch stretch = {0}; gc_next_stretch(e, &stretch); additions++) {
        int sums = is_exact + (stretch.zero[0] != 0) + (stretch.zero[1] != 0);
        sizes += 2 * (count_factors(e, &stretch, what) + sums) * fabs(gc_scale_in(e, &stretch)) *
                 size_of_sums(e, &stretch);
        for (int64_t k = stretch.first; is_exact && k < stretch.end; k++)
            total += dot->a[k] * dot->b[k];
        highest = fmax(highest, fabs(total));
    }
    return gc_unit_roundoff(GC_F32) * (sizes + 2 * fmax(additions, 0) * highest);
}

/* Split-K scales the exact sums of its slices, and adds them to beta·C in f32, in any order. A rounding of x
 * has a variance of (u·x)²/3 at most. With n slices and a start c, and with S and N as for bad luck in
 * envelope.c, the totals have
 *
 *     Σ t² ≤ n·((|S|/√3 + |c|)² + bridge_tail·N²),
 *
 * unless the order of k takes them higher. The slices themselves, which are together about as large as the
 * highest total, are converted and then multiplied by each factor. */
static double noise_of_scaled_slices(const gc_dot *dot, const gc_coded_element *e) {
    const gc_case *what = &dot->given->what;
    gc_stretch first = {0};
    if (e->terms <= GC_SCALED_SLICE / 2 || stays_in_integers(e->quantisation, what) ||
        !gc_next_stretch(e, &first))
        return 0;
    double start = gc_addend(dot) / what->alpha, slices = (double)gc_ceil_div(e->terms, GC_SCALED_SLICE);
    gc_trace trace = gc_trace_slices(dot, GC_F32, GC_SCALED_SLICE / 2, start);
    if (trace.walk == 0)
        return 0;
    double totals =
               sqrt(slices) * hypot(fabs(dot->sum) / sqrt(3) + gc_size_of_addends(dot) / fabs(what->alpha),
                                    sqrt(gc_margins.bridge_tail) * dot->norm),
           parts = sqrt(1 + count_factors(e, &first, what)) * fmax(trace.peak, dot->norm);
    /* The replay has twice as many slices. */
    trace.walk = gc_unit_roundoff(GC_F32) / sqrt(3) * hypot(fmax(totals, trace.path / sqrt(2)), parts);
    return gc_nearest_noise(dot, trace, 1);
}

double gc_noise_of_raw_sums(const gc_dot *dot, const gc_coded_element *e) {
    gc_model chain = {.accumulate = dot->given->what.allowed.accumulate}, unit = {.unit = gc_usual_unit(16)};
    return 2 * fmax(gc_nearest_noise(dot, gc_trace_stretches(&chain, e, 0), 1),
                    gc_truncation_noise(dot, unit.unit, gc_trace_stretches(&unit, e, 0), 1));
}

/* What each way really does to the sum, and as much as chance would add to that in a way that is not listed.
 * Where a few terms outweigh the rest, the listed ways may all be lucky on them. Another moves each by up to
 * u of its size, with a deviation of about 0.4·u, so that u/4 adds nothing where many terms count. `rounded`
 * is room for a line. */
static double noise_of_dequantising(const gc_dot *dot, const gc_coded_element *e, int side, gc_type type,
                                    double *rounded) {
    const gc_scales *s = gc_scales_of(e->quantisation, side);
    const double *values = side ? dot->b : dot->a, *other = side ? dot->a : dot->b;
    double shift = 0, walk = 0;
    bool is_rounded = false;
    for (int way = 0; type && way < (dot->every_model_of_codes ? GC_DEQUANTISING_WAYS : 1); way++) {
        if (way & ~gc_dequantising_flags(s))
            continue;
        gc_dequantise_in(type, way, s, side ? dot->col : dot->row, side ? e->b : e->a, e->terms, rounded);
        gc_recorder recorder = gc_start_recording(dot->largest);
        for (int64_t k = 0; k < e->terms; k++)
            gc_record_scaled(&recorder, 0, (rounded[k] - values[k]) * other[k] * recorder.scale);
        for (int64_t k = 0; k < e->terms && !is_rounded; k++)
            is_rounded = rounded[k] != values[k];
        gc_trace trace = gc_finish_recording(recorder);
        shift = fmax(shift, fabs(trace.error));
        walk = fmax(walk, trace.walk);
    }
    double unlisted = is_rounded && dot->every_model_of_codes
                          ? gc_unit_roundoff(type) * fmin(dot->size, dot->given->multiplier * dot->norm / 4)
                          : 0;
    return fmax(fmax(shift + walk, dot->given->multiplier * walk), unlisted);
}

/* Whether the result may hold its one addend as a whole number of steps. `noise` is that of the sum. */
static bool may_hold_whole_steps(const gc_dot *dot, double step, double noise) {
    const gc_assumptions *given = dot->given;
    if (given->activation || given->text.d.significant || gc_has_two_addends(dot))
        return true;
    double alpha = fabs(given->what.alpha), size = fabs(dot->d) + alpha * fabs(dot->sum);
    double blur =
        alpha * noise + 2 * gc_rounding_of_output(given, size) + 8 * gc_unit_roundoff(GC_F32) * size;
    return !(fabs(remainder(dot->d - given->what.alpha * dot->sum, alpha * step)) > blur);
}

/* Integer kernels round a bias to a whole step of the sum. Those that have no floats then multiply in fixed
 * point, and round to about one such step before they shift. */
static double noise_of_integer_epilogues(const gc_dot *dot, const gc_coded_element *e, double of_sum) {
    const gc_case *what = &dot->given->what;
    gc_stretch all = {0};
    if (!gc_next_stretch(e, &all) || all.end < e->terms || stays_in_integers(e->quantisation, what) ||
        !(gc_is_scaled(&e->quantisation->a.encoding) || gc_is_scaled(&e->quantisation->b.encoding)))
        return 0;
    double step = fabs(gc_scale_in(e, &all)), half_a_code = 0.5 / fabs(what->alpha);
    return (gc_size_of_addends(dot) != 0 && may_hold_whole_steps(dot, step, of_sum) ? step / 2 : 0) +
           (gc_is_integer(what->types.d) ? fmin(step, half_a_code / 2) : 0);
}

double gc_sum_of_other_codes(const gc_coded_element *e, const gc_stretch *stretch, int side) {
    double sum = 0;
    for (int64_t k = stretch->first; k < stretch->end; k++)
        sum += (side ? e->a : e->b)[k] - stretch->zero[1 - side];
    return sum;
}

/* Of the coarser steps that a finding has named. */
static double noise_of_findings(const gc_dot *dot, const gc_coded_element *e) {
    const gc_assumptions *given = dot->given;
    double noise = given->saturates_pairs ? fabs(gc_shift_by_saturated_pairs(e)) : 0;
    /* The sum, two scales and two products may each be rounded. */
    if (given->narrow_scaling)
        noise += 5 * gc_unit_roundoff(given->narrow_scaling) * fabs(dot->sum);
    for (gc_stretch stretch = {0}; given->narrow_scales && gc_next_stretch(e, &stretch);) {
        double sum = 0;
        for (int64_t k = stretch.first; k < stretch.end; k++)
            sum += dot->a[k] * dot->b[k];
        for (int side = 0; side < 2; side++)
            noise += fabs(sum * gc_share_rounded_off(stretch.scale[side], given->narrow_scales)) *
                     (1 + gc_unit_roundoff(given->narrow_scales));
    }
    for (gc_stretch stretch = {0}; given->narrow_zero_terms && gc_next_stretch(e, &stretch);)
        for (int side = 0; side < 2; side++)
            noise += gc_unit_roundoff(given->narrow_zero_terms) *
                     fabs(gc_scale_in(e, &stretch) * stretch.zero[side] *
                          gc_sum_of_other_codes(e, &stretch, side));
    return noise;
}

/* Before alpha. */
static double noise_of_the_sum(const gc_dot *dot) {
    const gc_quantisation *q = dot->given->quantisation;
    int64_t terms = dot->given->what.shape.k;
    gc_arena arena = {0};
    gc_error error = {0};
    double *room = gc_allocate(&arena, GC_HOST, 3 * terms + 1, sizeof *room, &error);
    if (!room)
        return INFINITY;
    gc_coded_element e = gc_codes_of(dot, room);
    double noise = scaling_noise(dot, &e) + noise_of_findings(dot, &e);
    if (gc_fits_fp8_units(q))
        noise += gc_noise_of_fp8_units(dot, &e);
    if (gc_has_integer_codes(q)) {
        noise += noise_of_scaled_slices(dot, &e);
        noise += noise_of_integer_epilogues(dot, &e, noise);
    } else if (q->a.zeros.data || q->b.zeros.data) {
        noise += gc_noise_of_raw_sums(dot, &e);
    }
    for (int side = 0; side < 2; side++)
        if (gc_needs_dequantising(gc_scales_of(q, side)))
            noise += fmax(
                noise_of_dequantising(dot, &e, side, gc_dequantised_type(dot->given, side), room + 2 * terms),
                noise_of_dequantising(dot, &e, side, dot->given->dequantised_to, room + 2 * terms));
    gc_arena_free(&arena);
    return noise;
}

/* beta·C is rounded and added in f32, and then meets D's scale and that one's inverse. The replays have the
 * first two, unless the sums are exact. */
static double noise_of_the_addend(const gc_dot *dot) {
    const gc_quantisation *q = dot->given->quantisation;
    bool is_rounded =
        q->d_scale != 1 || (gc_has_integer_codes(q) &&
                            (!stays_in_integers(q, &dot->given->what) || dot->bias != rint(dot->bias)));
    return is_rounded ? 4 * gc_unit_roundoff(GC_F32) * gc_size_of_addends(dot) : 0;
}

double gc_quantised_noise(const gc_dot *dot) {
    double alpha = fabs(dot->given->what.alpha);
    return noise_of_the_addend(dot) + (alpha != 0 ? alpha * noise_of_the_sum(dot) : 0);
}
