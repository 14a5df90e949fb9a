/* The bit-exact match for quantised operands: kernels that scale sums of codes, and then those that
 * dequantise first. */
#include "src/arithmetic/epilogue.h"
#include "src/arithmetic/sum.h"
#include "src/judge/envelope/envelope.h"
#include "src/judge/match/code_search.h"

gc_match gc_match_sums_of_codes(const gc_dot *dots, int count, bool may_accumulate_fast) {
    gc_arena arena = {0};
    gc_code_search s = gc_start_code_search(&arena, dots, count);
    gc_scaled_model models[GC_MOST_STRETCH_MODELS] = {0};
    gc_match match = {0};
    for (int i = 0, all = s.misrounded ? gc_list_stretch_models(dots->given, may_accumulate_fast, models) : 0;
         i < all && !match.kind; i++)
        match = gc_try_scaled_model(&s, models[i], gc_unsplit(dots));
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
    gc_code_search s = {0};
    for (const gc_dot *dot = dots; dot < dots + count; dot++) {
        if (!gc_can_be_matched(dot))
            continue;
        double sum = gc_sum(&match.model, &what, dot->a, dot->b, 0);
        if (gc_apply_epilogue(GC_FUSES_ALPHA, &what, sum, dot->c) != dot->d)
            return (gc_match){0};
        bool shows = gc_apply_epilogue(GC_FUSES_ALPHA, &what, gc_round(dot->sum, GC_F32), dot->c) != dot->d;
        match.telling += shows && sums_many_terms(dot) && gc_is_new_value(&s, dot->d);
        s.dots[s.count++] = dot;
    }
    match.elements = s.count;
    return match;
}

gc_match gc_find_scaled_match(const gc_dot *dots, int count, bool may_accumulate_fast) {
    const gc_assumptions *given = dots->given;
    gc_match match = gc_match_sums_of_codes(dots, count, may_accumulate_fast);
    gc_type inputs = gc_multiplied_type(given);
    if (!match.kind && !gc_has_integer_codes(given->quantisation))
        match =
            gc_find_match(dots, count, given->what.allowed, gc_is_narrow(inputs) ? inputs : GC_DEFAULT_TYPE);
    return match.kind ? match : gc_match_rarer_kernels(dots, count, may_accumulate_fast);
}
