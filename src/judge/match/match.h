/* Bit-exact replay: which arithmetic gives the very bits of a result? */
#ifndef GC_JUDGE_MATCH_MATCH_H
#define GC_JUDGE_MATCH_MATCH_H

#include "src/arithmetic/scaled.h"
#include "src/judge/envelope/dot.h"

typedef enum gc_match_kind { GC_NO_MATCH, GC_CORRECTLY_ROUNDED, GC_MODEL_MATCHES } gc_match_kind;

typedef struct gc_match {
    gc_match_kind kind;
    gc_model model;
    int elements; /* that were replayed, all with the same bits */
    /* Then the model is that of a stretch of codes: */
    bool is_scaled, in_two_halves;
    gc_scale_order scale_order;
    gc_split_k split;
    bool in_any_order; /* of its parts, as atomics add them */
    int telling; /* different values among those elements that are not the exact result, correctly rounded */
} gc_match;

static inline bool gc_can_be_matched(const gc_dot *dot) {
    return dot->finite_operands && isfinite(dot->d) && !dot->is_past_range;
}

/* Nearly any model gives a correctly rounded result. */
static inline bool gc_tells_models_apart(const gc_dot *dot) {
    return dot->d != gc_round(dot->exact, dot->given->what.types.d);
}

/* Tries the models of `arithmetic`. With narrow_inputs, also those that round the operands to that type. */
gc_match gc_find_match(const gc_dot *dots, int count, gc_arithmetic arithmetic, gc_type narrow_inputs);

/* For quantised operands, under their own assumptions: kernels that scale sums of codes. */
gc_match gc_match_sums_of_codes(const gc_dot *dots, int count, bool may_accumulate_fast);

/* The plainest kernel that dequantises both operands to f32, and adds their products in order. */
gc_match gc_match_dequantised_chain(const gc_dot *dots, int count, bool unfused);

/* Split-K, and other kernels that only an f32 result tells apart. */
gc_match gc_match_rarer_kernels(const gc_dot *dots, int count, bool may_accumulate_fast);

/* Kernels that scale sums of codes, then those that dequantise first, and then the rarer ones. */
gc_match gc_find_scaled_match(const gc_dot *dots, int count, bool may_accumulate_fast);

#endif
