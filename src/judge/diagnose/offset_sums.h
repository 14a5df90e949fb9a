/* Whether errors come from summing codes with an offset. Such kernels differ too much in their orders for a
 * replay to predict them, so this goes by size. */
#ifndef GC_JUDGE_DIAGNOSE_OFFSET_SUMS_H
#define GC_JUDGE_DIAGNOSE_OFFSET_SUMS_H

#include "src/judge/hypotheses/hypothesis.h"

/* The envelope of the finding is still to be checked. */
bool gc_scatter_like_offset_sums(const gc_symptoms *s);

#endif
