/* The exact sum of one element's products. */
#ifndef GC_JUDGE_ENVELOPE_EXACT_DOT_H
#define GC_JUDGE_ENVELOPE_EXACT_DOT_H

#include "reference/accumulator.h"

/* Adds the finite terms, and returns the sum of the others. It is quickest on terms near `largest`. */
double gc_accumulate_dot(gc_accumulator *sum, const double *a, const double *b, int64_t terms,
                         double largest);

#endif
