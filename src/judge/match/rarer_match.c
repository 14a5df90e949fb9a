/* The longer search for quantised operands: split-K, and kernels that dequantise and take k in another order.
 */
#include "src/arithmetic/slices.h"
#include "src/judge/envelope/envelope.h"
#include "src/judge/match/code_search.h"

/* Splits differ in the last bit or two, so a wrong one fits many an element: up to 0.8 of them on an H100. Of
 * 256 such splits, one fits 48 values with a chance of under 1%. */
enum { most_splits = 256, values_for_a_split = 48 };

/* About a quarter of a second of one core. */
static const double term_budget = 6e7;

/* Triton's kernels deal their tiles of K in turn, and cuBLAS cuts slices. */
static int list_splits(const gc_dot *dot, gc_split_k *splits) {
    int64_t terms = dot->given->what.shape.k, lengths[GC_MAX_SLICINGS];
    int count = 0;
    splits[count++] = gc_unsplit(dot);
    for (int parts = 2; parts <= 16; parts *= 2)
        for (int64_t run = 32; run <= 256 && run * parts < terms; run *= 2)
            splits[count++] = (gc_split_k){parts, run};
    for (int i = 0, all = gc_slice_lengths(terms, lengths); i < all && count < most_splits; i++)
        if (lengths[i] % 64 == 0 && gc_ceil_div(terms, lengths[i]) <= GC_MOST_PARTS)
            splits[count++] = (gc_split_k){(int)gc_ceil_div(terms, lengths[i]), lengths[i]};
    return count;
}

static gc_match try_splits(const gc_code_search *s, const gc_scaled_model *models, int count) {
    gc_split_k splits[most_splits];
    int split_count = list_splits(s->dots[0], splits);
    double terms_left = term_budget;
    gc_match match = {0};
    for (int i = 0; i < count * split_count && terms_left > 0 && !match.kind; i++) {
        match = gc_try_scaled_model(s, models[i / split_count], splits[i % split_count]);
        terms_left -= (double)s->elements->terms;
    }
    return match;
}

/* The elements become those of a kernel that dequantises both operands, and keeps their tensor scales for the
 * end. */
static void dequantise(gc_code_search *s, gc_type type, gc_quantisation *left) {
    gc_quantisation blocks = *s->elements->quantisation;
    *left = (gc_quantisation){
        {.encoding = gc_plain_encoding(type)}, {.encoding = gc_plain_encoding(type)}, blocks.d_scale};
    left->a.encoding.tensor_scale = blocks.a.encoding.tensor_scale;
    left->b.encoding.tensor_scale = blocks.b.encoding.tensor_scale;
    blocks.a.encoding.tensor_scale = blocks.b.encoding.tensor_scale = 1;
    for (gc_coded_element *e = s->elements; e < s->elements + s->count; e++) {
        gc_dequantise_in(type, 0, &blocks.a, e->row, e->a, e->terms, e->a);
        gc_dequantise_in(type, 0, &blocks.b, e->col, e->b, e->terms, e->b);
        e->quantisation = left;
    }
}

static gc_match try_dequantised(gc_code_search s, gc_type type) {
    gc_quantisation left;
    dequantise(&s, type, &left);
    gc_scaled_model models[2 * GC_MOST_UNITS];
    int count = 0;
    GC_FOR_EACH_UNIT (unit, 16)
        for (int halves = 0; halves < 2; halves++)
            models[count++] = (gc_scaled_model){.stretch.unit = unit, .in_two_halves = halves};
    gc_match match = try_splits(&s, models, count);
    match.model.inputs = match.kind ? type : GC_DEFAULT_TYPE;
    return match;
}

/* A 16-bit result hides the bits that tell these apart. */
gc_match gc_match_rarer_kernels(const gc_dot *dots, int count, bool may_accumulate_fast) {
    const gc_assumptions *given = dots->given;
    if (given->what.types.d != GC_F32)
        return (gc_match){0};
    gc_arena arena = {0};
    gc_code_search s = gc_start_code_search(&arena, dots, count);
    gc_scaled_model models[GC_MOST_STRETCH_MODELS] = {0};
    gc_match match = {0};
    if (s.misrounded >= values_for_a_split) {
        match = try_splits(&s, models, gc_list_stretch_models(given, may_accumulate_fast, models));
        if (!match.kind && !gc_has_integer_codes(given->quantisation) &&
            gc_is_narrow(gc_multiplied_type(given)))
            match = try_dequantised(s, gc_multiplied_type(given));
    }
    gc_arena_free(&arena);
    return match;
}
