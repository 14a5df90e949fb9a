/* A few wrong elements under an allowance that the rest of the result does not use. */
#ifndef GC_JUDGE_DIAGNOSE_STRAYS_H
#define GC_JUDGE_DIAGNOSE_STRAYS_H

#include "src/judge/diagnose/wrong_elements.h"

/* For elements that are wrong under strict arithmetic, and whose symptoms say what excuses them. */
bool gc_are_strays(const gc_wrong_elements *r);

#endif
