/* The parts of an envelope that come from the operands, whatever the order of summation. */
#ifndef GC_JUDGE_ENVELOPE_OPERAND_NOISE_H
#define GC_JUDGE_ENVELOPE_OPERAND_NOISE_H

#include "src/arithmetic/rounding.h"
#include "src/judge/envelope/cut_noise.h"

/* All that the dot's assumptions allow. */
double gc_operand_noise(const gc_dot *dot);

/* Before alpha. */
typedef struct gc_lost_terms {
    double sum;
    double in_a_range; /* the most that those of one range of k add up to */
} gc_lost_terms;

gc_lost_terms gc_terms_with_a_subnormal_factor(const gc_dot *dot);

/* From the digits that text files lack. */
double gc_unprinted_noise(const gc_dot *dot);

/* What an algorithm that is accurate only normwise could add: from the element's own row and column (fixed
 * point), or from any (Strassen). */
double gc_own_norms_noise(const gc_dot *dot);
double gc_normwise_noise(const gc_dot *dot);

static inline bool gc_cuts_inputs(const gc_assumptions *given) {
    return given->narrow_inputs || given->what.allowed.math == GC_MATH_TF32;
}

/* An operand within `slack` of x may lie across a step of the format that the inputs are cut to. */
double gc_slack_after_cutting(const gc_assumptions *given, double x, double slack);

#endif
