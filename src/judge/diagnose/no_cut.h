/* Cutting operands to TF32 is no matter of chance. The envelope holds every way of doing it, but a kernel has
 * just one, which predicts its errors. */
#ifndef GC_JUDGE_DIAGNOSE_NO_CUT_H
#define GC_JUDGE_DIAGNOSE_NO_CUT_H

#include "src/judge/hypotheses/hypothesis.h"

/* Whether only TF32 could excuse the errors, and no way of cutting gives half of them. */
bool gc_follow_no_cut(const gc_symptoms *s);

#endif
