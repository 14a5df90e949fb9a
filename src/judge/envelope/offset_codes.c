#include "src/judge/envelope/offset_codes.h"
#include "src/judge/envelope/quantised.h"
#include "src/judge/envelope/trace.h"

unsigned gc_operand_for_an_offset(const gc_quantisation *q) {
    for (int side = 0; q && side < 2; side++) {
        gc_type own = gc_scales_of(q, side)->encoding.type, other = gc_scales_of(q, 1 - side)->encoding.type;
        if (gc_is_integer(own) && gc_type_serves(other, GC_AS_OUTPUT) &&
            gc_type_bits(own) < gc_precision(other) && gc_is_narrow(other))
            return 1U << side;
    }
    return 0;
}

double gc_offset_beside(gc_type type) {
    return gc_pow2(gc_precision(type) - 1);
}

/* The scaled sums may be added up in f32 with their offsets still in them. */
static gc_trace trace_total(const gc_coded_element *e, double size) {
    gc_recorder recorder = gc_start_recording(size);
    double total = 0;
    for (gc_stretch stretch = {0}; gc_next_stretch(e, &stretch);) {
        double part = 0;
        for (int64_t k = stretch.first; k < stretch.end; k++)
            part += e->a[k] * e->b[k];
        part *= gc_scale_in(e, &stretch);
        double next = gc_round_as(total + part, gc_unbounded(GC_F32), GC_NEAREST_EVEN);
        gc_record_step(&recorder, total, part, next);
        total = next;
    }
    return gc_finish_recording(recorder);
}

/* The sum that takes the offset off is as large as the first, and may err as much. */
gc_offset_errors gc_errors_of_offset_codes(const gc_dot *dot) {
    gc_arena arena = {0};
    gc_error error = {0};
    double *room = gc_allocate(&arena, GC_HOST, 2 * dot->given->what.shape.k + 1, sizeof *room, &error);
    if (!room)
        return (gc_offset_errors){0};
    gc_coded_element e = gc_codes_of(dot, room);
    double *codes = gc_operand_for_an_offset(e.quantisation) == 1 ? e.a : e.b;
    for (int64_t k = 0; k < e.terms; k++)
        codes[k] += gc_offset_beside(dot->given->what.types.a);
    gc_trace chain = gc_trace_stretches(&(gc_model){.accumulate = GC_F32}, &e, 0),
             total = trace_total(&e, dot->largest);
    double alpha = fabs(dot->given->what.alpha);
    gc_offset_errors errors = {.noise = alpha *
                                        (gc_noise_of_raw_sums(dot, &e) + 2 * gc_nearest_noise(dot, total, 1)),
                               .scatter = alpha * sqrt(2) * hypot(chain.walk, total.walk)};
    for (gc_stretch stretch = {0}; gc_next_stretch(&e, &stretch);)
        errors.step += dot->given->what.alpha * gc_scale_in(&e, &stretch);
    gc_arena_free(&arena);
    return errors;
}
