/* What orders that no replay meets can do, worked out from the terms alone. */
#ifndef GC_JUDGE_ENVELOPE_UNREPLAYED_H
#define GC_JUDGE_ENVELOPE_UNREPLAYED_H

#include "src/arithmetic/slices.h"
#include "src/judge/envelope/trace.h"

/* beta·C on the scale of the sum, for orders that begin with it. */
static inline double gc_addend_first(const gc_dot *dot) {
    return gc_start_of(&(gc_model){.from_c = true}, &dot->given->what, gc_addend(dot));
}

/* Of narrow slices in this format, after alpha. */
double gc_noise_of_climbing_higher(const gc_dot *dot, gc_format format);
double gc_worst_of_slices(const gc_dot *dot, gc_format format);

/* Of the accumulator, before alpha. */
double gc_noise_of_short_terms(const gc_dot *dot);

#endif
