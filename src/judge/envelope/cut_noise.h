/* What rounding the operands, the addends or the scalars to a narrower type adds to an element. */
#ifndef GC_JUDGE_ENVELOPE_CUT_NOISE_H
#define GC_JUDGE_ENVELOPE_CUT_NOISE_H

#include "src/judge/envelope/dot.h"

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

double gc_cut_input_noise(const gc_dot *dot, gc_format format, bool may_follow_alpha);

/* Zero unless a finding has allowed narrow inputs or a narrow result. */
double gc_cut_addend_noise(const gc_dot *dot);

double gc_narrow_scalar_noise(const gc_dot *dot, gc_type type);

#endif
