/* Sums of codes that keep fewer bits than they should: fp8 sums that stay in the matrix unit, and pairs of
 * 8-bit products that saturate at 16 bits. */
#include "src/judge/hypotheses/families.h"

static void sum_codes(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    gc_arena arena = {0};
    double *room = gc_new_room(&arena, s);
    double alpha = x->given.what.alpha;
    if (room && alpha != 0) {
        gc_coded_element e = gc_codes_of(&x->dot, room);
        x->shift +=
            alpha *
            (f->symptom == GC_SATURATED_PAIRS
                 ? gc_shift_by_saturated_pairs(&e)
                 : gc_trace_stretches(&f->sum, &e, f->sum.from_c ? gc_addend(&x->dot) / alpha : 0).error);
    }
    gc_arena_free(&arena);
    gc_allow_finding(&x->given, f);
}

gc_hypothesis gc_fast_accumulation(const gc_assumptions *given) {
    gc_model sum = {.unit = gc_usual_unit(GC_FP8_WIDTH), .order.slice = given->what.shape.k, .total = GC_F32};
    return (gc_hypothesis){{GC_NARROW_ACCUMULATOR, GC_IN_THE_UNIT, .sum = sum}, sum_codes, 1, 0};
}

static void try_slices(gc_search *s, const gc_unit *unit, int64_t length, double cost) {
    gc_hypothesis h = gc_fast_accumulation(s->symptoms->given);
    h.finding.sum.unit = unit;
    h.finding.sum.order.slice = length;
    h.cost += cost;
    gc_try_hypothesis(s, &h);
    h.finding.sum.from_c = true;
    h.cost += 2;
    if (gc_has_addend(s->symptoms->given))
        gc_try_hypothesis(s, &h);
}

/* As Triton's kernels split K. */
static void try_dealt_tiles(gc_search *s) {
    gc_hypothesis h = gc_fast_accumulation(s->symptoms->given);
    gc_order *order = &h.finding.sum.order;
    h.cost += 5;
    for (order->lanes = 2; order->lanes <= 8; order->lanes += order->lanes < 4 ? 1 : 4)
        for (order->run = 32; order->run <= 256 && order->lanes * order->run < order->slice; order->run *= 2)
            gc_try_hypothesis(s, &h);
}

/* Promoted now and then, or split into whole tiles. */
static void propose_fast_accumulation(gc_search *s) {
    enum { usual_splits = 4, most_splits = 16 };
    int64_t terms = s->symptoms->given->what.shape.k;
    double cost = 0;
    GC_FOR_EACH_UNIT (unit, GC_FP8_WIDTH) {
        try_slices(s, unit, terms, cost);
        for (int64_t length = 2 * GC_PROMOTED_TERMS; length < terms; length *= 2)
            try_slices(s, unit, length, cost + 4);
        for (int64_t splits = 2, last = 0;
             splits <= (gc_has_long_sums(s->symptoms) ? usual_splits : most_splits); splits++) {
            int64_t length = gc_ceil_div(terms, splits * GC_PROMOTED_TERMS) * GC_PROMOTED_TERMS;
            if (length != last && length > GC_PROMOTED_TERMS && !gc_is_power_of_two((double)length))
                try_slices(s, unit, length, cost + 6);
            last = length;
        }
        cost += 1;
    }
    try_dealt_tiles(s);
}

void gc_propose_sums_of_codes(gc_search *s) {
    const gc_assumptions *given = s->symptoms->given;
    const gc_quantisation *q = given->quantisation;
    if (gc_can_stay_in_the_unit(given))
        propose_fast_accumulation(s);
    if (gc_has_integer_codes(q) && gc_type_bits(q->a.encoding.type) == 8 &&
        gc_type_bits(q->b.encoding.type) == 8)
        gc_try_hypothesis(
            s, &(gc_hypothesis){{GC_NARROW_ACCUMULATOR, .symptom = GC_SATURATED_PAIRS}, sum_codes, 3, 0});
}
