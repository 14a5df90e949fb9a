/* The definition of the right answer, in MPFR. Slow, and shares no arithmetic with the fast path. */
#ifndef GC_REFERENCE_ORACLE_H
#define GC_REFERENCE_ORACLE_H

#include "reference/pair.h"
#include <mpfr.h>

/* Element (row, col) of a problem in host memory.
 *
 * An exact zero is +0; a nonzero value that underflows keeps its sign. NaN and Inf among the operands follow
 * IEEE 754, with finite terms never overflowing on the way. `rest` is +0 where there is none, which includes
 * every result that is not finite and every type but f64. */
gc_pair gc_oracle(const gc_problem *problem, int64_t row, int64_t col, gc_type type);

/* Sets `sum` to that element plus the bias, with as much precision as that takes. */
void gc_oracle_sum(mpfr_t sum, const gc_problem *problem, int64_t row, int64_t col, double bias);

/* To nearest even. */
double gc_round_mpfr(const mpfr_t x, gc_type type);

#endif
