/* Coarser arithmetic in an order that no model replays, as with atomics, shows only in the size of the
 * errors. That is a hint, so it is the last resort. */
#ifndef GC_JUDGE_DIAGNOSE_BY_SIZE_H
#define GC_JUDGE_DIAGNOSE_BY_SIZE_H

#include "src/judge/hypotheses/hypothesis.h"

/* The finding has no cause if the errors have the size of no such arithmetic, and is unexplained if on these
 * operands that size proves nothing. */
gc_finding gc_guess_by_size(const gc_symptoms *symptoms);

/* Only the guess that codes were summed with an offset. */
gc_finding gc_guess_offset_sums(const gc_symptoms *s);

/* Behind a GELU or SiLU, a truncating store leaves the envelope only where the slope is small, and there the
 * other GELU or an offset may fit as well. The positive results tell, since no other fault moves them all
 * inward too. */
gc_finding gc_guess_truncated_activation(const gc_symptoms *symptoms);

/* What is done to the operands, or cut from their products, is the same for equal sums. */
bool gc_equal_sums_err_both_ways(const gc_symptoms *s);

#endif
