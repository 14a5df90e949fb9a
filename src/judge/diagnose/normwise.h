/* Methods whose errors are small only against the norms of rows and columns. */
#ifndef GC_JUDGE_DIAGNOSE_NORMWISE_H
#define GC_JUDGE_DIAGNOSE_NORMWISE_H

#include "src/judge/hypotheses/hypothesis.h"

bool gc_is_accurate_normwise(const gc_symptoms *symptoms);

#endif
