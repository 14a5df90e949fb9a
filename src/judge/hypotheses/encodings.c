/* Codes that were read as another type of their width, or unpacked in another order. The scales stay in their
 * places. */
#include "src/judge/hypotheses/families.h"

int gc_code_in_order(gc_code_order order, int i) {
    return order == GC_NIBBLES_SWAPPED    ? i ^ 1
           : order == GC_NIBBLES_REVERSED ? i ^ 7
           : order == GC_AWQ_ORDER_LEFT   ? gc_awq_column(i)
                                          : i % 2 * 4 + i / 2;
}

/* Where both operands are misread, fn and fnuz are confused alike in each, whichever of the two kinds it is.
 */
static gc_type type_taken(const gc_finding *f, const gc_quantisation *q, int side) {
    gc_type own = gc_scales_of(q, side)->encoding.type;
    return side == 0 || f->operands == GC_OF_B || own == q->a.encoding.type ? f->type : gc_twin_type(own);
}

/* The code's own value at term k of any line. */
static double code_at(const gc_symptoms *s, int side, int64_t line, int64_t k) {
    const gc_scales *own = gc_scales_of(s->given->quantisation, side);
    const gc_problem *p = &s->product->problem;
    return gc_code_in(own, line, k, side ? gc_get(&p->b, k, line) : gc_get(&p->a, line, k));
}

/* The room past the two lines holds the codes. */
static void alter_side(const gc_symptoms *s, const gc_finding *f, int side, gc_altered *x) {
    const gc_quantisation *q = s->given->quantisation;
    const gc_scales *own = gc_scales_of(q, side);
    int64_t terms = x->given.what.shape.k, line = side ? x->dot.col : x->dot.row;
    int64_t from_line = line / 8 * 8 + gc_code_in_order((gc_code_order)f->count, (int)(line % 8));
    bool reorders = f->symptom == GC_UNPACKED_IN_ANOTHER_ORDER;
    x->abstains |=
        reorders && f->map.of_lines && from_line >= (side ? s->product->d.cols : s->product->d.rows);
    double *values = gc_lines_to_alter(x) + side * terms, *codes = x->room + 2 * terms;
    gc_recover_codes(own, line, values, terms, codes);
    gc_type taken = type_taken(f, q, side);
    for (int64_t k = 0; k < terms && !x->abstains;) {
        double scale = gc_scale_at(own, line, k) * own->encoding.tensor_scale,
               zero = gc_zero_at(own, f->with_zeros && !x->abstains ? from_line : line, k);
        for (int64_t end = gc_end_of_block(own, k, terms); k < end; k++) {
            int64_t from_k = k / 8 * 8 + gc_code_in_order((gc_code_order)f->count, (int)(k % 8));
            double code = f->symptom == GC_SUBNORMAL_CODES_LOST ? gc_flushed(codes[k], own->encoding.type)
                          : !reorders       ? gc_decode(gc_encode(codes[k], own->encoding.type), taken)
                          : f->map.of_lines ? code_at(s, side, from_line, k)
                                            : codes[from_k < terms ? from_k : k];
            values[k] = (code - zero) * scale;
        }
    }
}

static void misread_codes(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    for (int side = 0; side < 2; side++)
        if (f->operands & GC_OF_A << side)
            alter_side(s, f, side, x);
}

/* The other types that the first of the operands could be taken for. */
static bool next_reading(const gc_quantisation *q, gc_finding *f) {
    gc_type own = f->operands & GC_OF_A ? q->a.encoding.type : q->b.encoding.type, of_b = q->b.encoding.type;
    bool is_both = f->operands == (GC_OF_A | GC_OF_B);
    while (gc_type_serves(own, GC_AS_CODES) && (f->type = gc_next_type(f->type, GC_AS_CODES)))
        if (f->type != own && gc_type_bits(f->type) == gc_type_bits(own) &&
            (!is_both || own == of_b || (f->type == gc_twin_type(own) && gc_twin_type(of_b))))
            return true;
    return false;
}

static gc_hypothesis hypothesis_of(const gc_quantisation *q, gc_finding f) {
    gc_type own = f.operands & GC_OF_A ? q->a.encoding.type : q->b.encoding.type;
    bool is_twin = f.type == gc_twin_type(own),
         is_factor = is_twin && gc_precision(own) == gc_precision(f.type) && !gc_is_integer(own);
    f.look_alikes = is_factor ? 1ULL << GC_WRONG_SCALE : 0;
    return (gc_hypothesis){f, misread_codes, is_twin ? 3 : 6, is_factor ? GC_IS_FACTOR : 0};
}

void gc_propose_encodings(gc_search *s) {
    const gc_quantisation *q = s->symptoms->given->quantisation;
    for (unsigned operands = GC_OF_A; q && operands <= (GC_OF_A | GC_OF_B); operands++) {
        gc_finding f = {GC_WRONG_ENCODING, GC_READ_AS_TYPE, .operands = operands};
        while (next_reading(q, &f)) {
            gc_hypothesis h = hypothesis_of(q, f);
            gc_try_hypothesis(s, &h);
        }
        if (operands == (GC_OF_A | GC_OF_B) ||
            gc_type_bits(gc_scales_of(q, operands == GC_OF_B)->encoding.type) != 4)
            continue;
        f.symptom = GC_SUBNORMAL_CODES_LOST;
        gc_try_hypothesis(s, &(gc_hypothesis){f, misread_codes, 6, 0});
        f.symptom = GC_UNPACKED_IN_ANOTHER_ORDER;
        /* Along K; along the lines; and so with the zero points too, which are packed like them. */
        for (int way = 0; way < (gc_scales_of(q, operands == GC_OF_B)->zeros.data ? 3 : 2); way++)
            for (f.map.of_lines = way > 0, f.with_zeros = way == 2, f.count = 0; f.count < GC_CODE_ORDER_END;
                 f.count++)
                gc_try_hypothesis(
                    s, &(gc_hypothesis){f, misread_codes, f.count == GC_NIBBLES_SWAPPED ? 3 : 4.5, 0});
    }
}

/* Whether it gives NaN or Inf in just those dots that have one, and the right number in the others. */
static bool predicts_specials(const gc_symptoms *s, const gc_hypothesis *h, double *room) {
    int finite = 0;
    for (int i = 0; i < s->count + s->sample_count; i++) {
        const gc_dot *dot = i < s->count ? &s->dots[i] : &s->sample[i - s->count];
        gc_altered x;
        gc_alter(s, h, 1, dot, room, &x);
        if (isfinite(gc_altered_value(&x)) != isfinite(dot->d) || (isfinite(dot->d) && !gc_holds(&x)))
            return false;
        finite += isfinite(dot->d) != 0;
    }
    return gc_makes_a_pattern(finite);
}

bool gc_find_misread_specials(const gc_symptoms *s, gc_finding *found) {
    const gc_quantisation *q = s->given->quantisation;
    gc_arena arena = {0};
    double *room = q ? gc_new_room(&arena, s) : NULL;
    bool is_found = false;
    for (unsigned operands = GC_OF_A; room && operands <= (GC_OF_A | GC_OF_B); operands++) {
        gc_finding f = {GC_WRONG_ENCODING, GC_READ_AS_TYPE, .operands = operands};
        while (!is_found && next_reading(q, &f)) {
            gc_hypothesis h = hypothesis_of(q, f);
            is_found = predicts_specials(s, &h, room);
            *found = f;
        }
    }
    gc_arena_free(&arena);
    return is_found;
}
