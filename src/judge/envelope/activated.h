/* A result behind an activation. The judge works on the value before it: a stored result is pulled back to
 * the values that the activation could have made it of, and the nearest of those stands for it. So a result
 * is right exactly if the envelope, passed through the activation, reaches it. */
#ifndef GC_JUDGE_ENVELOPE_ACTIVATED_H
#define GC_JUDGE_ENVELOPE_ACTIVATED_H

#include "src/judge/envelope/dot.h"

/* The activation, in the codes of D. */
double gc_activated(const gc_assumptions *given, double x);

/* The activation's own error at x, and the rounding of the stored result. */
double gc_error_after_activation(const gc_assumptions *given, double x, double stored);

/* Unfused kernels store the value before they apply the activation. Before a ReLU that changes nothing. */
double gc_rounding_before_activation(const gc_assumptions *given, double x);

/* How far up, or down, the activation can go from its value at x, when x moves by up to `radius`. */
double gc_reach_of_activation(const gc_assumptions *given, double x, double radius, bool upward);

/* Sets dot->d and dot->preimage from dot->stored, for a value before the activation that should be `near`. */
void gc_pull_back(gc_dot *dot, double near);

/* Only a positive result tells the value before the activation, and tells it sharply. */
static inline bool gc_shows_its_sum(const gc_dot *dot) {
    return !dot->given->activation || (dot->stored > 0 && isfinite(dot->preimage.width));
}

/* The value that gave such a result. NaN for any other. */
double gc_value_before(const gc_assumptions *given, double stored);

/* Keeps the dots that do, unless there are too few to go by. Returns how many are kept. */
int gc_keep_showing_sums(gc_dot *dots, int count);

#endif
