/* What is left of the symptoms once a finding's coarser arithmetic is allowed. */
#ifndef GC_JUDGE_DIAGNOSE_ONCE_ALLOWED_H
#define GC_JUDGE_DIAGNOSE_ONCE_ALLOWED_H

#include "src/judge/hypotheses/hypothesis.h"

bool gc_excuses_nearly_all(const gc_symptoms *s, const gc_finding *f);

/* Whether the errors share a bias that it cannot give. */
bool gc_lean_too_far_for(const gc_symptoms *s, const gc_finding *f);

#endif
