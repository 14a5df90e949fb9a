/* A dot is one element of the result, brought to the host with its row of A and its column of B. */
#ifndef GC_JUDGE_ENVELOPE_DOT_H
#define GC_JUDGE_ENVELOPE_DOT_H

#include "src/arithmetic/quantiser.h"
#include "src/arithmetic/scaled.h"
#include "src/judge/screen/product.h"
#include "src/problem/case.h"
#include "src/problem/digits.h"
#include "src/problem/encoding.h"

enum { GC_MAX_DOTS = 128 };

typedef struct gc_text_digits {
    gc_digits a, b, c, d;
} gc_text_digits;

/* Of A and of B. They are worked out when they are first needed. */
typedef struct gc_operand_peaks {
    gc_arena arena;
    gc_peaks of[2];
} gc_operand_peaks;

/* What the dots of one result share. */
typedef struct gc_assumptions {
    gc_case what;
    gc_habits habits;
    const gc_quantisation *quantisation; /* null for a plain product; otherwise `what` is its working case */
    bool keeps_codes;                    /* no operand is dequantised to another type of codes */
    gc_operand_peaks *peaks;
    /* Coarser steps that no option allows, once a finding has named them: */
    gc_type narrow_inputs, split_inputs, narrow_output;
    gc_type narrow_scales, narrow_scaling, narrow_zero_terms, dequantised_to;
    int64_t known_slice; /* the length of a narrow reduction's slices */
    bool truncates, saturates_pairs, offsets_codes;
    gc_quantiser quantisers[2];
    double multiplier;       /* standard deviations, for the false-alarm rate */
    double largest_expected; /* error of any element */
    gc_text_digits text;
} gc_assumptions;

typedef struct gc_dot {
    const gc_assumptions *given;
    int64_t row, col;
    const double *a, *b;
    double c;               /* zero if there is no C */
    double d, exact, error; /* error = d − exact, from the unrounded exact value */

    /* Of the terms a·b, before alpha: */
    double sum, size, norm, largest; /* Σ t, Σ |t|, √Σ t², max |t| */
    double blend;                    /* Σ t·gc_blend_weight(k) */
    int64_t nonzero;
    double granule; /* alpha·t and beta·c are all multiples of this */
    double step;    /* t is a multiple of this */
    bool finite_operands;
    bool is_past_range; /* d is what its type holds of a larger value, and `exact` has been made so too */

    /* Kept by envelope.c: */
    double noise;         /* the envelope, without the output's own rounding */
    double operand_noise; /* the part of it that no order changes */
    double peak;          /* the largest partial sum in any order tried, before alpha */
    bool thorough;
    bool every_model_of_codes; /* the operand noise is thorough, whether or not the rest is */
} gc_dot;

/* Irregular weights of either sign. On regular operands, any fault of the terms is in proportion to their
 * blend. */
static inline double gc_blend_weight(int64_t k) {
    return (double)((uint32_t)(k + 1) * 2654435761U >> 8) * 0x1p-24 - 0.5;
}

static inline double gc_addend(const gc_dot *dot) {
    return dot->given->what.beta != 0 ? dot->given->what.beta * dot->c : 0;
}

/* Enough to fit hypotheses, and few enough to replay in milliseconds. */
static inline int gc_dot_budget(int64_t terms) {
    terms = gc_max(terms, 1);
    return (int)gc_clamp((1 << 21) / terms, gc_clamp((1 << 26) / terms, 4, 24), GC_MAX_DOTS);
}

static inline bool gc_is_numeric(const gc_dot *dot) {
    return isfinite(dot->d) && isfinite(dot->exact);
}

/* A quantised dot without its codes, which is enough to walk its stretches. */
static inline gc_coded_element gc_stretches_of(const gc_dot *dot) {
    return (gc_coded_element){dot->given->quantisation, dot->row, dot->col,
                              dot->given->what.shape.k, NULL,     NULL};
}

/* Works out `exact`, `error` and the figures of the terms, from the lines, c and d. */
void gc_sum_up(gc_dot *dot);

static inline bool gc_worth_replay_threads(const gc_assumptions *given) {
    return given->what.shape.k >= 256;
}

#endif
