/* Zero points that were misread, changed, or taken off in a wrong way. */
#include "src/judge/hypotheses/tables.h"

static void change_zeros(gc_search *s, unsigned operands, double factor, double offset, double cost) {
    gc_consider_tables(s,
                       (gc_finding){GC_WRONG_ZERO_POINT, GC_ZEROS_CHANGED, .factor = factor,
                                    .c_factor = offset, .operands = operands},
                       cost);
}

static void wrap_differences(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    int side = f->operands == GC_OF_B;
    const gc_scales *own = gc_scales_of(s->given->quantisation, side);
    int64_t terms = x->given.what.shape.k, line = side ? x->dot.col : x->dot.row;
    double *values = gc_lines_to_alter(x) + side * terms;
    for (int64_t k = 0; k < terms;) {
        double scale = gc_as_meant(own, line, k).scale;
        for (int64_t end = gc_end_of_block(own, k, terms); k < end; k++)
            values[k] += values[k] * scale < 0 ? gc_pow2((int)f->count) * scale : 0;
    }
}

/* Σ (a − za)·(b − zb) = Σ a·b − zb·Σ a − za·Σ b + n·za·zb. */
static void lose_product_of_zeros(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    (void)s, (void)f;
    gc_coded_element e = gc_stretches_of(&x->dot);
    double lost = 0;
    for (gc_stretch stretch = {0}; gc_next_stretch(&e, &stretch);)
        lost += (double)(stretch.end - stretch.first) * stretch.zero[0] * stretch.zero[1] *
                gc_scale_in(&e, &stretch);
    x->dot.c = gc_beta_c(&x->dot) - x->given.what.alpha * lost;
    x->given.what.beta = 1;
}

static void propose_zero_arithmetic(gc_search *s, const gc_scales *own, unsigned operand) {
    gc_consider_tables(s, (gc_finding){GC_WRONG_ZERO_POINT, GC_ZEROS_NOT_SCALED, .operands = operand}, 4);
    for (int bits = gc_type_bits(own->encoding.type); bits <= 32; bits *= 2)
        gc_try_hypothesis(s, &(gc_hypothesis){{GC_WRONG_ZERO_POINT, GC_UNSIGNED_DIFFERENCE,
                                               .operands = operand, .count = bits},
                                              wrap_differences,
                                              6,
                                              0});
    for (int sign = -1;
         sign <= 1 && !own->groups && own->encoding.block_terms < s->symptoms->given->what.shape.k; sign += 2)
        gc_consider_tables(s,
                           (gc_finding){GC_WRONG_ZERO_POINT, GC_ZEROS_CHANGED, .factor = 1, .c_factor = sign,
                                        .operands = operand, .in_last_block = true},
                           7);
}

void gc_propose_zero_faults(gc_search *s) {
    const gc_quantisation *q = s->symptoms->given->quantisation;
    for (int side = 0; q && side < 2; side++) {
        const gc_scales *own = gc_scales_of(q, side);
        if (!gc_is_integer(own->encoding.type))
            continue;
        unsigned operand = GC_OF_A << side;
        double middle = gc_pow2(gc_type_bits(own->encoding.type) - 1);
        for (int sign = -1; sign <= 1; sign += 2) {
            change_zeros(s, operand, 1, sign, own->zeros.data ? 3 : 6);
            change_zeros(s, operand, 1, sign * middle, 5);
        }
        if (!own->zeros.data)
            continue;
        propose_zero_arithmetic(s, own, operand);
        change_zeros(s, operand, 0, 0, 2);
        change_zeros(s, operand, -1, 0, 4);
        change_zeros(s, operand, 2, 0, 6);
        change_zeros(s, operand, 0, middle, 4);
        gc_finding f = {GC_WRONG_ZERO_POINT, GC_TABLE_IN_ANOTHER_ORDER, .operands = operand,
                        .with_zeros = true};
        for (; f.count < GC_CODE_ORDER_END && own->encoding.block_lines == 1; f.count++)
            gc_consider_tables(s, f, 6);
        gc_propose_places(s, f, side, 2);
    }
    if (!q || !q->a.zeros.data || !q->b.zeros.data)
        return;
    change_zeros(s, GC_OF_A | GC_OF_B, 0, 0, 3);
    gc_try_hypothesis(
        s, &(gc_hypothesis){{GC_WRONG_ZERO_POINT, GC_PRODUCT_OF_ZEROS_LOST, .operands = GC_OF_A | GC_OF_B},
                            lose_product_of_zeros,
                            3,
                            GC_IS_OFFSET});
}
