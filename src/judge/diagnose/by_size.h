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

#endif
