/* Cutting operands to TF32 is no matter of chance. The envelope holds every way of doing it, but a kernel has
 * just one, which predicts its errors. */
#ifndef GC_JUDGE_DIAGNOSE_EVERY_CUT_H
#define GC_JUDGE_DIAGNOSE_EVERY_CUT_H

#include "src/judge/hypotheses/hypothesis.h"

typedef enum gc_cut_fit { GC_CUTS_TELL_NOTHING, GC_SOME_CUT_FITS, GC_NO_CUT_FITS } gc_cut_fit;

/* A cut fits if it gives half of the errors that only TF32 could excuse. */
gc_cut_fit gc_try_every_cut(const gc_symptoms *s);

#endif
