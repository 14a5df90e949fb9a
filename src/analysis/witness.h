/* A witness is one element of the result, brought to the host with its row of A and its column of B. */
#ifndef GC_ANALYSIS_WITNESS_H
#define GC_ANALYSIS_WITNESS_H

#include "src/analysis/ops.h"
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
    double screen_share;
    bool sampled; /* chosen by position, not for its error */

    /* Of the terms a·b, before alpha: */
    double sum, size, norm, largest; /* Σ t, Σ |t|, √Σ t², max |t| */
    int64_t nonzero;
    double granule; /* alpha·t and beta·c are all multiples of this */
    bool finite_operands;

    /* Kept by envelope.c: */
    double noise; /* the envelope, without the output's own rounding */
    double peak;  /* the largest partial sum in any order tried, before alpha */
    bool thorough;
} gc_witness;

static inline double gc_addend(const gc_witness *w) {
    return w->trial->beta != 0 ? w->trial->beta * w->c : 0;
}

/* Enough to fit hypotheses, and few enough to replay in milliseconds. */
static inline int gc_witness_budget(int64_t terms) {
    terms = gc_max(terms, 1);
    return (int)gc_clamp((1 << 21) / terms, gc_clamp((1 << 26) / terms, 4, 24), GC_MAX_WITNESSES);
}

/* Witnesses for the elements with the given indices (row · N + col). The arena owns them. */
gc_witness *gc_call_witnesses(gc_arena *arena, const gc_screen *screen, const gc_trial *trial,
                              const int64_t *indices, int count, gc_error *error);

static inline bool gc_worth_replay_threads(const gc_trial *trial) {
    return trial->terms >= 512;
}

#endif
