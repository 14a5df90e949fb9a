/* A witness is one element of the result, brought to the host with its row of A and its column of B. */
#ifndef GC_ANALYSIS_WITNESS_H
#define GC_ANALYSIS_WITNESS_H

#include "src/analysis/product.h"
#include "src/formats/tensor.h"

enum { GC_MAX_WITNESSES = 128 };

typedef struct gc_text_digits {
    gc_digits a, b, c, d;
} gc_text_digits;

/* What the witnesses of one result share. */
typedef struct gc_trial {
    int64_t terms;
    double alpha, beta;
    gc_type type, out_type;
    gc_arithmetic allowed;
    gc_habits habits;
    /* Coarser steps that no option allows, once a finding has named them: */
    gc_type narrow_inputs, split_inputs, narrow_output;
    int64_t known_slice; /* the length of a narrow reduction's slices */
    bool truncates;
    double multiplier;       /* standard deviations, for the false-alarm rate */
    double largest_expected; /* error of any element */
    gc_text_digits text;
} gc_trial;

typedef struct gc_witness {
    const gc_trial *trial;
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

    /* Kept by envelope.c: */
    double noise;         /* the envelope, without the output's own rounding */
    double operand_noise; /* the part of it that no order changes */
    double peak;          /* the largest partial sum in any order tried, before alpha */
    bool thorough;
} gc_witness;

/* Irregular weights of either sign. On regular operands, any fault of the terms is in proportion to their
 * blend. */
static inline double gc_blend_weight(int64_t k) {
    return (double)((uint32_t)(k + 1) * 2654435761U >> 8) * 0x1p-24 - 0.5;
}

static inline double gc_addend(const gc_witness *w) {
    return w->trial->beta != 0 ? w->trial->beta * w->c : 0;
}

/* Enough to fit hypotheses, and few enough to replay in milliseconds. */
static inline int gc_witness_budget(int64_t terms) {
    terms = gc_max(terms, 1);
    return (int)gc_clamp((1 << 21) / terms, gc_clamp((1 << 26) / terms, 4, 24), GC_MAX_WITNESSES);
}

static inline bool gc_is_numeric(const gc_witness *w) {
    return isfinite(w->d) && isfinite(w->exact);
}

/* Works out `exact`, `error` and the figures of the terms, from the lines, c and d. */
void gc_sum_up(gc_witness *w);

/* Witnesses for the elements with the given indices (row · N + col), with their first envelopes. The arena
 * owns them. */
gc_witness *gc_call_witnesses(gc_arena *arena, const gc_product *product, const gc_trial *trial,
                              const int64_t *indices, int count);

/* Copies of witnesses, with their first envelopes under another trial. They share the originals' lines. */
gc_witness *gc_retry_witnesses(gc_arena *arena, const gc_witness *witnesses, int count, const gc_trial *trial,
                               gc_error *error);

static inline bool gc_worth_replay_threads(const gc_trial *trial) {
    return trial->terms >= 256;
}

#endif
