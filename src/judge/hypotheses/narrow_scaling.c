/* Scales and zero points that were applied in a 16-bit type: to the codes, or to their sums. */
#include "src/judge/hypotheses/families.h"

enum { roundings = 2 * GC_ROUNDS_BEFORE_C };

static double rounded_if(bool wanted, double x, gc_type type) {
    return wanted ? gc_round_as(x, gc_unbounded(type), GC_NEAREST_EVEN) : x;
}

static gc_stretch first_stretch_of(const gc_dot *dot) {
    gc_coded_element e = gc_stretches_of(dot);
    gc_stretch first = {0};
    gc_next_stretch(&e, &first);
    return first;
}

static void scale_narrowly(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    gc_stretch all = first_stretch_of(&x->dot);
    int way = (int)f->count % roundings, first = f->count / roundings == GC_SCALE_OF_B_FIRST;
    double sum = gc_sum_of_products(x->dot.a, x->dot.b, x->given.what.shape.k), of_codes = sum, scales[2];
    for (int side = 0; side < 2; side++) {
        double scale = all.scale[side] * gc_scales_of(s->given->quantisation, side)->encoding.tensor_scale;
        of_codes = gc_ratio(of_codes, scale);
        scales[side] = rounded_if(way & GC_ROUNDS_SCALES, scale, f->type);
    }
    of_codes = rounded_if(way & GC_ROUNDS_SUM, gc_round(of_codes, GC_F32), f->type);
    double scaled = f->count / roundings == GC_SCALES_TOGETHER
                        ? of_codes * rounded_if(way & GC_ROUNDS_FIRST_PRODUCT, scales[0] * scales[1], f->type)
                        : rounded_if(way & GC_ROUNDS_FIRST_PRODUCT, of_codes * scales[first], f->type) *
                              scales[1 - first];
    x->shift += x->given.what.alpha * (rounded_if(way & GC_ROUNDS_BEFORE_C, scaled, f->type) - sum);
    gc_allow_finding(&x->given, f);
}

static void propose_scaled_sums(gc_search *s) {
    GC_FOR_EACH_TYPE (type, GC_AS_OUTPUT)
        for (int way = 0; way < roundings * GC_SCALE_ORDER_END && gc_is_narrow(type); way++)
            if (way % GC_ROUNDS_BEFORE_C && (way & GC_ROUNDS_FIRST_PRODUCT || way < roundings) &&
                (!(way & GC_ROUNDS_BEFORE_C) || gc_has_addend(s->symptoms->given)))
                gc_try_hypothesis(
                    s, &(gc_hypothesis){{GC_NARROW_OUTPUT, GC_SCALED_NARROWLY, .type = type, .count = way},
                                        scale_narrowly,
                                        type == s->symptoms->given->what.types.d ? 5 : 7,
                                        GC_ENDS_THE_SUM});
}

static void dequantise(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    int64_t terms = x->given.what.shape.k;
    double *lines = gc_lines_to_alter(x), *codes = x->room + 2 * terms;
    double before = gc_sum_of_products(lines, lines + terms, terms);
    gc_arena arena = {0};
    gc_error error = {0};
    double *rounded = gc_allocate(&arena, GC_HOST, 2 * terms + 1, sizeof *rounded, &error);
    for (int side = 0; rounded && side < 2; side++) {
        const gc_scales *own = gc_scales_of(s->given->quantisation, side);
        int64_t line = side ? x->dot.col : x->dot.row;
        gc_recover_codes(own, line, lines + side * terms, terms, codes);
        gc_dequantise_in(f->operands & GC_OF_A << side ? f->type : GC_F64, (int)f->count, own, line, codes,
                         terms, rounded + side * terms);
    }
    x->shift +=
        rounded ? x->given.what.alpha * (gc_sum_of_products(rounded, rounded + terms, terms) - before) : 0;
    gc_arena_free(&arena);
    gc_allow_finding(&x->given, f);
}

static void propose_dequantising(gc_search *s) {
    const gc_quantisation *q = s->symptoms->given->quantisation;
    GC_FOR_EACH_TYPE (type, GC_AS_OUTPUT) {
        gc_finding f = {GC_NARROW_INPUTS, GC_DEQUANTISED, .type = type};
        int flags = 0;
        for (int side = 0; side < 2 && gc_is_narrow(type); side++)
            if (gc_needs_dequantising(gc_scales_of(q, side)) &&
                gc_dequantised_type(s->symptoms->given, side) != type) {
                f.operands |= GC_OF_A << side;
                flags |= gc_dequantising_flags(gc_scales_of(q, side));
            }
        for (; f.operands && f.count < GC_DEQUANTISING_WAYS; f.count++)
            if (!(f.count & ~flags))
                gc_try_hypothesis(
                    s, &(gc_hypothesis){f, dequantise, 1.5 + 2 * __builtin_popcountll((uint64_t)f.count), 0});
    }
}

static void round_scales(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    (void)s;
    gc_coded_element e = gc_stretches_of(&x->dot);
    for (gc_stretch stretch = {0}; gc_next_stretch(&e, &stretch);) {
        double factor = 1;
        for (int side = 0; side < 2; side++)
            factor *=
                f->operands & GC_OF_A << side ? 1 + gc_share_rounded_off(stretch.scale[side], f->type) : 1;
        x->shift += x->given.what.alpha * (factor - 1) *
                    gc_sum_of_products(x->dot.a + stretch.first, x->dot.b + stretch.first,
                                       stretch.end - stretch.first);
    }
    gc_allow_finding(&x->given, f);
}

/* A scale may be rounded to the type that its operand is dequantised to. */
static void propose_narrow_scales(gc_search *s) {
    const gc_assumptions *given = s->symptoms->given;
    GC_FOR_EACH_TYPE (type, GC_AS_OUTPUT) {
        unsigned roundable = 0;
        for (int side = 0; side < 2 && gc_is_narrow(type); side++)
            if (gc_scales_of(given->quantisation, side)->scales.data &&
                gc_dequantised_type(given, side) != type)
                roundable |= GC_OF_A << side;
        for (unsigned operands = GC_OF_A; operands <= roundable; operands++)
            if (!(operands & ~roundable))
                gc_try_hypothesis(s, &(gc_hypothesis){{GC_NARROW_INPUTS, GC_NARROW_SCALES, .type = type,
                                                       .operands = operands},
                                                      round_scales,
                                                      3.5,
                                                      0});
    }
}

/* What may be multiplied into the other operand's sum before that is rounded. */
enum { WITH_ZERO = 1, WITH_OWN_SCALE = 2, WITH_OTHER_SCALE = 4, zero_term_ways = 8 };

static void round_zero_terms(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    gc_arena arena = {0};
    double *room = gc_new_room(&arena, s);
    int side = f->operands == GC_OF_B;
    gc_coded_element e =
        room ? gc_codes_of(&x->dot, room) : (gc_coded_element){.quantisation = s->given->quantisation};
    for (gc_stretch stretch = {0}; gc_next_stretch(&e, &stretch);) {
        double sum = gc_sum_of_other_codes(&e, &stretch, side),
               held = f->count & WITH_ZERO ? sum * stretch.zero[side] : sum;
        for (int of = 0; of < 2; of++)
            if (f->count & (of == side ? WITH_OWN_SCALE : WITH_OTHER_SCALE))
                held *= stretch.scale[of] * gc_scales_of(e.quantisation, of)->encoding.tensor_scale;
        x->shift -= x->given.what.alpha * gc_scale_in(&e, &stretch) * stretch.zero[side] * sum *
                    gc_share_rounded_off(held, f->type);
    }
    gc_arena_free(&arena);
    gc_allow_finding(&x->given, f);
}

static void propose_narrow_zero_terms(gc_search *s, unsigned operand) {
    GC_FOR_EACH_TYPE (type, GC_AS_OUTPUT)
        for (int way = 0; way < zero_term_ways && gc_is_narrow(type); way++)
            gc_try_hypothesis(s, &(gc_hypothesis){{GC_NARROW_ACCUMULATOR, GC_NARROW_ZERO_TERMS, .type = type,
                                                   .operands = operand, .count = way},
                                                  round_zero_terms,
                                                  6,
                                                  0});
}

void gc_propose_narrow_scaling(gc_search *s) {
    const gc_assumptions *given = s->symptoms->given;
    const gc_quantisation *q = given->quantisation;
    if (!q || !s->count)
        return;
    propose_dequantising(s);
    if (s->is_brief)
        return;
    propose_narrow_scales(s);
    if ((gc_is_scaled(&q->a.encoding) || gc_is_scaled(&q->b.encoding)) &&
        first_stretch_of(s->fitted[0]).end == given->what.shape.k)
        propose_scaled_sums(s);
    for (int side = 0; side < 2; side++)
        if (gc_scales_of(q, side)->zeros.data)
            propose_narrow_zero_terms(s, GC_OF_A << side);
}
