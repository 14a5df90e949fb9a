/* The parts of an envelope that come from the operands, whatever the order of summation. */
#ifndef GC_JUDGE_ENVELOPE_OPERAND_NOISE_H
#define GC_JUDGE_ENVELOPE_OPERAND_NOISE_H

#include "src/arithmetic/rounding.h"
#include "src/judge/envelope/dot.h"

/* All that the dot's assumptions allow. */
double gc_operand_noise(const gc_dot *dot);

/* From the digits that text files lack. */
double gc_unprinted_noise(const gc_dot *dot);

/* What an algorithm that is accurate only normwise could add: from the element's own row and column (fixed
 * point), or from any (Strassen). */
double gc_own_norms_noise(const gc_dot *dot);
double gc_normwise_noise(const gc_dot *dot);

static inline bool gc_cuts_inputs(const gc_assumptions *given) {
    return given->narrow_inputs || given->what.allowed.math == GC_MATH_TF32;
}

/* Whether an operand that is multiplied by alpha first is then cut in another way. Complex products and codes
 * have rules of their own. */
static inline bool gc_alpha_changes_the_cut(const gc_assumptions *given) {
    return given->what.alpha != 0 && !gc_is_power_of_two(given->what.alpha) && !given->of_complex &&
           !given->quantisation;
}

static inline bool gc_may_narrow_addends(const gc_assumptions *given) {
    return gc_has_addend(given) && !given->quantisation && !given->of_complex;
}

/* An entry times alpha, as a kernel has it before the cut. */
static inline double gc_times_alpha(const gc_assumptions *given, double entry) {
    gc_format format = gc_unbounded(gc_compute_type(given->what.types.a));
    return gc_round_as(gc_round_as(given->what.alpha, format, GC_NEAREST_EVEN) * entry, format,
                       GC_NEAREST_EVEN);
}

/* An operand within `slack` of x may lie across a step of the format that the inputs are cut to. */
double gc_slack_after_cutting(const gc_assumptions *given, double x, double slack);

#endif
