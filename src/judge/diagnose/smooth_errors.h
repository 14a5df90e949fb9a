/* Rounding errors are rough: those of the nearest results say little about the one between them. A factor, an
 * offset or a soft cap errs smoothly, even where it errs less than allowed arithmetic could. */
#ifndef GC_JUDGE_DIAGNOSE_SMOOTH_ERRORS_H
#define GC_JUDGE_DIAGNOSE_SMOOTH_ERRORS_H

#include "src/judge/hypotheses/hypothesis.h"

/* Whether the excused errors follow the results, or their sums, more closely than narrow slices would
 * on these operands. */
bool gc_are_too_smooth(const gc_symptoms *s);

/* The same for wrong elements, which a model of a narrow sum follows roughly. */
bool gc_are_too_smooth_for_a_sum_in(const gc_symptoms *s, gc_type type);

#endif
