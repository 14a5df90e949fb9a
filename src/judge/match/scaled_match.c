/* The bit-exact match for quantised operands: kernels that scale sums of codes, and then those that
 * dequantise first. */
#include "src/arithmetic/epilogue.h"
#include "src/judge/envelope/envelope.h"
#include "src/judge/match/match.h"

enum { most_stretch_models = 8 * GC_MOST_UNITS };

typedef struct search {
    const gc_dot *dots[GC_MAX_DOTS]; /* those that tell models apart come first */
    gc_coded_element elements[GC_MAX_DOTS];
    int count;
    double *room;
} search;

/* What is stored, for each way of applying alpha, beta and D's scale. Returns the ways that give d. */
static unsigned epilogues_that_fit(const search *s, int i, const gc_scaled_model *model, bool from_c) {
    const gc_dot *dot = s->dots[i];
    double d_scale = dot->given->quantisation->d_scale;
    gc_case what = dot->given->what;
    what.types.a = GC_F32;
    what.types.d = d_scale != 1 ? GC_F32 : what.types.d;
    what.alpha *= d_scale;
    what.beta = from_c ? 0 : what.beta * d_scale;
    double sum = gc_scaled_sum(model, &s->elements[i], from_c ? gc_addend(dot) * d_scale : 0, s->room);
    unsigned fitting = 0;
    for (gc_epilogue epilogue = GC_FUSES_ALPHA; epilogue < GC_EPILOGUE_END; epilogue++) {
        double value = gc_apply_epilogue(epilogue, &what, sum, dot->c);
        const double codes[] = {value / d_scale, value * gc_round(1 / d_scale, GC_F32)};
        for (int way = 0; way < GC_COUNT(codes); way++)
            fitting |= (unsigned)(gc_round(gc_round(codes[way], GC_F32), dot->given->what.types.d) == dot->d)
                       << (2 * epilogue + way);
    }
    return fitting;
}

static bool reproduces(const search *s, const gc_scaled_model *model, bool from_c) {
    unsigned epilogues = ~0U;
    for (int i = 0; i < s->count && epilogues; i++)
        epilogues &= epilogues_that_fit(s, i, model, from_c);
    return epilogues != 0;
}

/* The simplest first. */
static int list_stretch_models(const gc_assumptions *given, bool may_accumulate_fast,
                               gc_scaled_model *models) {
    const gc_quantisation *q = given->quantisation;
    int count = 0;
    if (gc_has_integer_codes(q)) {
        models[count++] = (gc_scaled_model){0};
        return count;
    }
    for (const gc_unit *unit = gc_usual_unit(GC_FP8_WIDTH); unit && gc_fits_fp8_units(q);
         unit = gc_next_unit(unit, GC_FP8_WIDTH)) {
        for (int64_t slice = GC_PROMOTED_TERMS; slice >= 32; slice /= 2)
            models[count++].stretch = (gc_model){.unit = unit, .order.slice = slice, .total = GC_F32};
        for (int64_t slice = 0; may_accumulate_fast && slice <= 8 * GC_PROMOTED_TERMS;
             slice = slice ? 2 * slice : 2 * GC_PROMOTED_TERMS)
            models[count++].stretch = (gc_model){.unit = unit, .order.slice = slice, .total = GC_F32};
    }
    GC_FOR_EACH_UNIT (unit, 16)
        for (int halves = 0; halves <= gc_fits_fp8_units(q); halves++)
            models[count++] = (gc_scaled_model){.stretch.unit = unit, .in_two_halves = halves};
    models[count++].stretch = (gc_model){.accumulate = GC_F32};
    return count;
}

static bool try_scalings(const search *s, gc_scaled_model *model) {
    enum { UNFUSED = 1, TENSORS_LAST = 2, FROM_C = 4, ways = 8 };
    const gc_assumptions *given = s->dots[0]->given;
    const gc_quantisation *q = given->quantisation;
    int apply = UNFUSED |
                (q->a.encoding.tensor_scale != 1 || q->b.encoding.tensor_scale != 1 ? TENSORS_LAST : 0) |
                (given->what.beta != 0 ? FROM_C : 0);
    for (int way = 0; way < ways; way++)
        for (model->order = 0; model->order < GC_SCALE_ORDER_END && !(way & ~apply); model->order++) {
            model->unfused = way & UNFUSED;
            model->tensor_scales_last = way & TENSORS_LAST;
            if (reproduces(s, model, way & FROM_C))
                return true;
        }
    return false;
}

static bool is_new_value(const search *s, double d) {
    for (int i = 0; i < s->count; i++)
        if (s->dots[i]->d == d)
            return false;
    return true;
}

gc_match gc_match_sums_of_codes(const gc_dot *dots, int count, bool may_accumulate_fast) {
    gc_arena arena = {0};
    gc_error error = {0};
    int64_t width = 2 * dots->given->what.shape.k + 1;
    search s = {.room = gc_allocate(&arena, GC_HOST, (count + 1) * width, sizeof(double), &error)};
    int misrounded = 0;
    for (int pass = 0; pass < 2 && s.room; pass++)
        for (const gc_dot *dot = dots; dot < dots + count; dot++)
            if (gc_can_be_matched(dot) && gc_tells_models_apart(dot) == (pass == 0)) {
                s.elements[s.count] = gc_codes_of(dot, s.room + (s.count + 1) * width);
                misrounded += pass == 0 && is_new_value(&s, dot->d);
                s.dots[s.count++] = dot;
            }
    gc_scaled_model models[most_stretch_models] = {0};
    gc_match match = {0};
    for (int i = 0, all = misrounded ? list_stretch_models(dots->given, may_accumulate_fast, models) : 0;
         i < all && !match.kind; i++)
        if (try_scalings(&s, &models[i]))
            match = (gc_match){GC_MODEL_MATCHES,        models[i].stretch, s.count,   true,
                               models[i].in_two_halves, models[i].order,   misrounded};
    gc_arena_free(&arena);
    return match;
}

/* With few terms, or short stretches, a kernel that scales exact sums may take the very same steps. */
static bool sums_many_terms(const gc_dot *dot) {
    gc_coded_element e = gc_stretches_of(dot);
    gc_stretch first = {0};
    return gc_next_stretch(&e, &first) && gc_makes_a_pattern(gc_min(first.end, dot->nonzero));
}

gc_match gc_match_dequantised_chain(const gc_dot *dots, int count, bool unfused) {
    gc_match match = {GC_MODEL_MATCHES, {.accumulate = GC_F32, .unfused = unfused}, .elements = 0};
    gc_case what = dots->given->what;
    what.types.a = GC_F32;
    search s = {0};
    for (const gc_dot *dot = dots; dot < dots + count; dot++) {
        if (!gc_can_be_matched(dot))
            continue;
        double sum = gc_sum(&match.model, &what, dot->a, dot->b, 0);
        if (gc_apply_epilogue(GC_FUSES_ALPHA, &what, sum, dot->c) != dot->d)
            return (gc_match){0};
        bool shows = gc_apply_epilogue(GC_FUSES_ALPHA, &what, gc_round(dot->sum, GC_F32), dot->c) != dot->d;
        match.telling += shows && sums_many_terms(dot) && is_new_value(&s, dot->d);
        s.dots[s.count++] = dot;
    }
    match.elements = s.count;
    return match;
}

gc_match gc_find_scaled_match(const gc_dot *dots, int count, bool may_accumulate_fast) {
    const gc_assumptions *given = dots->given;
    gc_match match = gc_match_sums_of_codes(dots, count, may_accumulate_fast);
    if (match.kind || gc_has_integer_codes(given->quantisation))
        return match;
    gc_type inputs = gc_multiplied_type(given);
    return gc_find_match(dots, count, given->what.allowed, gc_is_narrow(inputs) ? inputs : GC_DEFAULT_TYPE);
}
