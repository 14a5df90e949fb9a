/* A narrow sum in an order that no model replays, known by the size of its errors. */
#ifndef GC_JUDGE_DIAGNOSE_NARROW_SUM_SIZE_H
#define GC_JUDGE_DIAGNOSE_NARROW_SUM_SIZE_H

#include "src/judge/hypotheses/hypothesis.h"

/* Stream-K, and split-K on all but thin results, make no more. */
enum { GC_FEW_SLICES = 8 };

typedef struct gc_relative_size {
    double rms, largest;
} gc_relative_size;

/* The dots' errors, in deviations of a narrow total of slices that are this long. */
gc_relative_size gc_size_beside_slices(const gc_dot *dots, int count, gc_type type, int64_t length);

/* The finding has no cause if no sum in this type fits, and is unexplained if on these operands its size
 * proves nothing. */
gc_finding gc_guess_narrow_sum(const gc_symptoms *s, gc_type type);

/* Rounding to the output's own type along the way misrounds a good part of all results. Slices that are small
 * against their total misround only a few, and those just barely. */
bool gc_is_misrounded_all_over(const gc_symptoms *s);

#endif
