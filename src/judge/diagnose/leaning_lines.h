#ifndef GC_JUDGE_DIAGNOSE_LEANING_LINES_H
#define GC_JUDGE_DIAGNOSE_LEANING_LINES_H

#include "src/judge/hypotheses/hypothesis.h"

/* Whether each row, or each column, errs in a direction of its own, where sums in this type would not. */
bool gc_lines_lean(const gc_symptoms *s, gc_type type);

#endif
