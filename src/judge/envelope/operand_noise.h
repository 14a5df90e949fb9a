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

static inline bool gc_may_narrow_addends(const gc_assumptions *given) {
    return gc_has_addend(given) && !given->quantisation && !given->of_complex;
}

/* The factor that goes into an operand before the cut: alpha, or its root if it goes into both. */
static inline double gc_early_factor(const gc_assumptions *given, bool into_both) {
    double alpha = given->what.alpha;
    return gc_round_as(into_both ? sqrt(fabs(alpha)) : alpha,
                       gc_unbounded(gc_compute_type(given->what.types.a)), GC_NEAREST_EVEN);
}

/* Whether an operand is cut in another way for that. Complex products and codes have rules of their own. */
static inline bool gc_alpha_changes_the_cut(const gc_assumptions *given, bool into_both) {
    double factor = gc_early_factor(given, into_both);
    return factor != 0 && !gc_is_power_of_two(factor) && !(into_both && given->what.alpha < 0) &&
           !given->of_complex && !given->quantisation;
}

static inline double gc_times_early_factor(const gc_assumptions *given, double factor, double entry) {
    return gc_round_as(factor * entry, gc_unbounded(gc_compute_type(given->what.types.a)), GC_NEAREST_EVEN);
}

/* A kernel may leave the remainder of K, by a tile of so many terms, to a plain loop that cuts nothing. */
enum { GC_SHORTEST_CUT_TILE = 4, GC_LONGEST_CUT_TILE = 64 };

/* An operand within `slack` of x may lie across a step of the format that the inputs are cut to. */
double gc_slack_after_cutting(const gc_assumptions *given, double x, double slack);

#endif
