/* What the judge takes a product and its arithmetic to be. */
#ifndef GC_JUDGE_ENVELOPE_ASSUMPTIONS_H
#define GC_JUDGE_ENVELOPE_ASSUMPTIONS_H

#include "core/arena.h"
#include "reference/activation.h"
#include "reference/embedding.h"
#include "src/arithmetic/quantiser.h"
#include "src/arithmetic/scaled.h"
#include "src/problem/case.h"
#include "src/problem/digits.h"
#include "src/problem/encoding.h"

typedef struct gc_text_digits {
    gc_digits a, b, c, d, bias;
    gc_type bias_type; /* which its text was rounded to */
    bool may_be_cut;   /* a digit that an operand lacks may have tipped its cut to TF32 */
} gc_text_digits;

static inline bool gc_operands_lack_digits(const gc_text_digits *text) {
    return text->a.significant || text->b.significant || text->c.significant || text->bias.significant;
}

/* Of A and of B. They are worked out when they are first needed. */
typedef struct gc_operand_peaks {
    gc_arena arena;
    gc_peaks of[2];
} gc_operand_peaks;

/* The operands of one batch or group. */
typedef struct gc_sibling {
    gc_matrix a, b, c;
    const double *bias;
    gc_quantisation quantisation;
} gc_sibling;

/* A search that is not wide tries so many of the first siblings, and as many on either side. */
enum { GC_NEAR_SIBLINGS = 8 };

/* The batches or groups of a product, of which one is being judged. Mix-ups are sought only among operands
 * that are on the host. */
typedef struct gc_siblings {
    gc_sibling (*at)(const void *source, int64_t index); /* threads call it together */
    const void *source;
    int64_t count, own;
    int64_t first_row; /* of a group, in the whole result */
    bool are_groups;
    bool share_arrays;    /* all that lies between the first A and the last can be read; so for B and C */
    bool searches_widely; /* too slow to be done for each of thousands */
} gc_siblings;

static inline gc_sibling gc_sibling_at(const gc_siblings *siblings, int64_t index) {
    return siblings->at(siblings->source, index);
}

/* What the dots of one result share. */
typedef struct gc_assumptions {
    gc_case what;
    gc_habits habits;
    const gc_quantisation *quantisation; /* null for a plain product; otherwise `what` is its working case */
    bool keeps_codes;                    /* no operand is dequantised to another type of codes */
    gc_operand_peaks *peaks;
    bool has_bias;
    gc_activation activation;
    const gc_siblings *siblings; /* null if there are none */
    /* Null for a real product. Otherwise `what` is the real problem that embeds it, and has the sizes of the
     * scalars. */
    const gc_complex_problem *of_complex;
    gc_complex alpha_turn, beta_turn;
    bool three_products; /* the 3M method is allowed */
    /* Coarser steps that no option allows, once a finding has named them: */
    gc_type narrow_inputs, split_inputs, narrow_output, narrow_bias, narrow_argument, narrow_activation;
    gc_type narrow_scales, narrow_scaling, narrow_zero_terms, dequantised_to, narrow_scalars;
    int64_t known_slice; /* the length of a narrow reduction's slices */
    bool truncates, saturates_pairs, offsets_codes;
    bool cut_is_known;      /* a hypothesis has said what was cut, and whether before alpha or after */
    bool sums_passes_apart; /* the products of operands in two parts do not share an accumulator */
    gc_quantiser quantisers[2];
    double multiplier;       /* standard deviations, for the false-alarm rate */
    double largest_expected; /* error of any element */
    gc_text_digits text;
} gc_assumptions;

/* The real numbers in each entry. */
static inline int gc_parts_of_entry(const gc_assumptions *given) {
    return given->of_complex ? 2 : 1;
}

/* K as the user has it, which is how findings count terms. */
static inline int64_t gc_stated_terms(const gc_assumptions *given) {
    return given->what.shape.k / gc_parts_of_entry(given);
}

/* What one of D's codes is worth. */
static inline double gc_scale_of_d(const gc_assumptions *given) {
    return given->quantisation ? given->quantisation->d_scale : 1;
}

#endif
