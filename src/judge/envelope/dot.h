/* A dot is one element of the result, brought to the host with its row of A and its column of B. */
#ifndef GC_JUDGE_ENVELOPE_DOT_H
#define GC_JUDGE_ENVELOPE_DOT_H

#include "src/judge/envelope/activated.h"
#include "src/judge/screen/product.h"

enum { GC_MAX_DOTS = 128 };

typedef struct gc_dot {
    const gc_assumptions *given;
    int64_t row, col;
    const double *a, *b;
    double c;               /* zero if there is no C */
    double d, exact, error; /* error = d − exact, from the unrounded exact value */
    double bias;

    /* Behind an activation, d and exact are values before it. See activated.h. */
    double stored;
    double late_bias; /* what a hypothesis adds after the activation */
    gc_preimage preimage;

    /* Of the terms a·b, before alpha: */
    double sum, size, norm, largest; /* Σ t, Σ |t|, √Σ t², max |t| */
    double blend;                    /* Σ t·gc_blend_weight(k) */
    int64_t nonzero;
    double granule; /* alpha·t, beta·c and the bias are all multiples of this */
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

static inline double gc_beta_c(const gc_dot *dot) {
    return dot->given->what.beta != 0 ? dot->given->what.beta * dot->c : 0;
}

static inline double gc_addend(const gc_dot *dot) {
    return dot->bias != 0 ? gc_beta_c(dot) + dot->bias : gc_beta_c(dot);
}

/* What a cast to that type adds to the bias. D's scale divides it only afterwards. */
static inline double gc_round_off_bias(const gc_dot *dot, gc_type type) {
    double scale = gc_scale_of_d(dot->given);
    return gc_round_as(dot->bias * scale, gc_format_of(type), GC_NEAREST_EVEN) / scale - dot->bias;
}

/* beta·C and the bias may enter apart, and then do not cancel. */
static inline double gc_size_of_addends(const gc_dot *dot) {
    return fabs(gc_beta_c(dot)) + fabs(dot->bias);
}

static inline bool gc_has_two_addends(const gc_dot *dot) {
    return dot->bias != 0 && gc_beta_c(dot) != 0;
}

static inline bool gc_has_addend(const gc_assumptions *given) {
    return given->what.beta != 0 || given->has_bias;
}

/* What the kernel wrote. */
static inline double gc_stored(const gc_dot *dot) {
    return dot->given->activation ? dot->stored : dot->d;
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

/* Sets d from the stored result, for a value before the activation that should be `near`. */
static inline void gc_pull_back(gc_dot *dot, double near) {
    dot->preimage = gc_preimage_of(dot->given, dot->stored, dot->late_bias, near);
    dot->d = dot->preimage.value;
}

/* Only a positive result tells the value before the activation, and tells it sharply. */
static inline bool gc_shows_its_sum(const gc_dot *dot) {
    return !dot->given->activation || (dot->stored > 0 && isfinite(dot->preimage.width));
}

/* Keeps the dots that do, unless there are too few to go by. Returns how many are kept. */
int gc_keep_showing_sums(gc_dot *dots, int count);

/* Works out `exact`, `error` and the figures of the terms, from the lines, c, the bias and the result. */
void gc_sum_up(gc_dot *dot);

/* Only the figures of the terms. */
void gc_sum_up_terms(gc_dot *dot);

static inline bool gc_worth_replay_threads(const gc_assumptions *given) {
    return given->what.shape.k >= 256;
}

#endif
