/* A kernel may flush its partial sums and nothing else, as atomic additions in f32 do. That strikes some
 * elements by chance, each by a part of the least normal number or a few, and leaves no subnormal result. */
#ifndef GC_JUDGE_DIAGNOSE_FLUSHED_SUMS_H
#define GC_JUDGE_DIAGNOSE_FLUSHED_SUMS_H

#include "src/judge/hypotheses/hypothesis.h"

bool gc_may_be_flushed_partial_sums(const gc_symptoms *s);

/* Whether many results are sums that flushing would have made zero. */
bool gc_keeps_subnormal_sums(const gc_symptoms *s);

#endif
