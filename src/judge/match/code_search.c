#include "src/judge/match/code_search.h"
#include "src/arithmetic/epilogue.h"
#include "src/judge/envelope/envelope.h"

/* More parts than these, added in any order, would fit nearly every value. */
enum { most_unordered = 4 };

/* The ways to scale and add sums of codes, the simplest first. Each takes every order of the two scales. */
enum { UNFUSED = 1, TENSORS_LAST = 2, FROM_C = 4, PARTS_UNSCALED = 8, ANY_ORDER = 16, ways_to_scale = 32 };

static int flags_that_apply(const gc_code_search *s, gc_split_k split) {
    const gc_quantisation *q = s->elements->quantisation;
    const gc_case *what = &s->dots[0]->given->what;
    int flags =
        UNFUSED | (q->a.encoding.tensor_scale != 1 || q->b.encoding.tensor_scale != 1 ? TENSORS_LAST : 0);
    if (split.parts == 1)
        return flags | (what->beta != 0 ? FROM_C : 0);
    gc_stretch first = {0};
    gc_next_stretch(s->elements, &first);
    bool stores_the_sum = what->alpha == 1 && what->beta == 0 && q->d_scale == 1;
    return flags | (first.end == what->shape.k ? PARTS_UNSCALED : 0) |
           (stores_the_sum && split.parts <= most_unordered ? ANY_ORDER : 0);
}

/* What is stored, for each way of applying alpha, beta and D's scale. Returns the ways that give d. */
static unsigned epilogues_that_fit(const gc_dot *dot, double sum, bool from_c) {
    double d_scale = dot->given->quantisation->d_scale;
    gc_case what = dot->given->what;
    what.types.a = GC_F32;
    what.types.d = d_scale != 1 ? GC_F32 : what.types.d;
    what.alpha *= d_scale;
    what.beta = from_c ? 0 : what.beta * d_scale;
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

/* Atomics add the parts in an order that changes from element to element. */
static bool can_add_up_to(double d, const float *parts, int count) {
    int orders = 1;
    for (int i = 2; i <= count; i++)
        orders *= i;
    for (int order = 0; order < orders; order++) {
        float waiting[most_unordered], total = 0;
        memcpy(waiting, parts, (size_t)count * sizeof *parts);
        for (int left = count, choices = order; left; choices /= left--) {
            total += waiting[choices % left];
            waiting[choices % left] = waiting[left - 1];
        }
        if (total == d)
            return true;
    }
    return false;
}

/* For the element that has these `count` sums. */
static unsigned scale_and_compare(const gc_code_search *s, int element, const gc_code_sum *sums,
                                  int64_t count, gc_scaled_model model, int parts, int way) {
    const gc_dot *dot = s->dots[element];
    const gc_quantisation *q = s->elements[element].quantisation;
    model.unfused = way & UNFUSED;
    model.tensor_scales_last = way & TENSORS_LAST;
    if (way & PARTS_UNSCALED) {
        gc_code_sum all = sums[0];
        for (int64_t i = 1; i < count; i++)
            all.sum += sums[i].sum;
        return epilogues_that_fit(dot, gc_scale_sums(&model, q, &all, 1, 0, 0), false);
    }
    float results[GC_MOST_PARTS], total = 0;
    for (int part = 0; part < parts; part++) {
        results[part] =
            gc_scale_sums(&model, q, sums, count, part, way & FROM_C ? gc_addend(dot) * q->d_scale : 0);
        total += results[part];
    }
    return way & ANY_ORDER ? can_add_up_to(dot->d, results, parts)
                           : epilogues_that_fit(dot, total, way & FROM_C);
}

enum { candidates = ways_to_scale * GC_SCALE_ORDER_END };

static int simplest_of(const unsigned *epilogues) {
    int simplest = 0;
    while (simplest < candidates && !epilogues[simplest])
        simplest++;
    return simplest;
}

/* Strikes out what these elements rule out. The sums of codes cost most, so each element's are made once, for
 * all the ways that are left. */
static void try_elements(const gc_code_search *s, gc_scaled_model model, gc_split_k split, int first, int end,
                         unsigned *epilogues) {
    gc_arena arena = {0};
    gc_error error = {0};
    double *room = gc_allocate(&arena, GC_HOST, 2 * s->elements->terms + 1, sizeof *room, &error);
    gc_code_sum *sums = gc_allocate(&arena, GC_HOST, s->elements->terms + 1, sizeof *sums, &error);
    if (!sums)
        memset(epilogues, 0, candidates * sizeof *epilogues);
    for (int element = first; element < end && simplest_of(epilogues) < candidates; element++) {
        int64_t count = gc_sum_codes(&model, split, &s->elements[element], room, sums);
        for (int i = 0; i < candidates; i++) {
            model.order = i % GC_SCALE_ORDER_END;
            if (epilogues[i])
                epilogues[i] &=
                    scale_and_compare(s, element, sums, count, model, split.parts, i / GC_SCALE_ORDER_END);
        }
    }
    gc_arena_free(&arena);
}

gc_match gc_try_scaled_model(const gc_code_search *s, gc_scaled_model model, gc_split_k split) {
    enum { each = 4 };
    unsigned epilogues[candidates];
    for (int i = 0, flags = flags_that_apply(s, split); i < candidates; i++)
        epilogues[i] = i / GC_SCALE_ORDER_END & ~flags ? 0 : ~0U;
    /* Few models get past the first elements, and threads share the rest. */
    try_elements(s, model, split, 0, (int)gc_min(each, s->count), epilogues);
    if (simplest_of(epilogues) == candidates)
        return (gc_match){0};
#pragma omp parallel if (gc_worth_replay_threads(s->dots[0]->given))
    {
        unsigned own[candidates];
        memcpy(own, epilogues, sizeof own);
#pragma omp for
        for (int first = each; first < s->count; first += each)
            try_elements(s, model, split, first, (int)gc_min(first + each, s->count), own);
        /* A lock would put threads to sleep, and in a virtual machine they take milliseconds to wake. */
        for (int i = 0; i < candidates; i++) {
#pragma omp atomic
            epilogues[i] &= own[i];
        }
    }
    int simplest = simplest_of(epilogues);
    if (simplest == candidates)
        return (gc_match){0};
    return (gc_match){GC_MODEL_MATCHES,
                      model.stretch,
                      s->count,
                      .is_scaled = true,
                      .in_two_halves = model.in_two_halves,
                      .scale_order = simplest % GC_SCALE_ORDER_END,
                      .split = split,
                      .in_any_order = simplest / GC_SCALE_ORDER_END & ANY_ORDER,
                      .telling = s->misrounded};
}

int gc_list_stretch_models(const gc_assumptions *given, bool may_accumulate_fast, gc_scaled_model *models) {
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

bool gc_is_new_value(const gc_code_search *s, double d) {
    for (int i = 0; i < s->count; i++)
        if (s->dots[i]->d == d)
            return false;
    return true;
}

gc_code_search gc_start_code_search(gc_arena *arena, const gc_dot *dots, int count) {
    gc_error error = {0};
    int64_t terms = dots->given->what.shape.k, width = 2 * terms + 1;
    double *codes = gc_allocate(arena, GC_HOST, count * width, sizeof *codes, &error);
    gc_code_search s = {0};
    for (int pass = 0; pass < 2 && codes; pass++)
        for (const gc_dot *dot = dots; dot < dots + count; dot++)
            if (gc_can_be_matched(dot) && gc_tells_models_apart(dot) == (pass == 0)) {
                s.misrounded += pass == 0 && gc_is_new_value(&s, dot->d);
                s.dots[s.count++] = dot;
            }
#pragma omp parallel for if (gc_worth_replay_threads(dots->given))
    for (int i = 0; i < s.count; i++)
        s.elements[i] = gc_codes_of(s.dots[i], codes + i * width);
    return s;
}
