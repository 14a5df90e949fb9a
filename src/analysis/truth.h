/* The exact result of a problem, with the sizes of its terms. */
#ifndef GC_ANALYSIS_TRUTH_H
#define GC_ANALYSIS_TRUTH_H

#include "src/analysis/ops.h"

/* Everything in the result is on the arena's device, the problem too. */
gc_truth gc_find_truth(gc_arena *arena, const gc_problem *problem, gc_type out_type, bool with_magnitudes,
                       gc_error *error);

/* The working memory that judging takes for each element of the result. */
enum { GC_TRUTH_BYTES = 36 };

#endif
