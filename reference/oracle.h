/* The definition of the right answer, in MPFR. Slow, and shares no arithmetic with the fast path. */
#ifndef GC_REFERENCE_ORACLE_H
#define GC_REFERENCE_ORACLE_H

#include "reference/pair.h"

/* Element (row, col) of a problem in host memory.
 *
 * An exact zero is +0; a nonzero value that underflows keeps its sign. NaN and Inf among the operands follow
 * IEEE 754, with finite terms never overflowing on the way. `rest` is +0 where there is none, which includes
 * every result that is not finite and every type but f64. */
gc_pair gc_oracle(const gc_problem *problem, int64_t row, int64_t col, gc_type type);

#endif
