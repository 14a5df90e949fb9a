/* The truth of many batches or groups at once, and what the screen sees in each. */
#ifndef GC_JUDGE_PARTS_SCREENING_H
#define GC_JUDGE_PARTS_SCREENING_H

#include "src/judge/judge.h"
#include "src/problem/stacking.h"

typedef struct gc_screened_part {
    gc_truth truth; /* with its bias, and in the codes of D */
    gc_cell cell;
    gc_metrics metrics;
    /* Under strict arithmetic, so that an allowance hides no difference between parts: */
    int64_t strict_suspects;
    double level; /* the root mean square of each error over its ulp and what is expected of it */
} gc_screened_part;

/* How many of the parts, from the first, can be screened together. */
int64_t gc_count_screenable(const gc_device *device, const gc_part *parts, int64_t count);

/* For parts that have rows. The settings are those of the first, and `biases` has the bias of each. The arena
 * owns the result, which is null after a failure. */
const gc_screened_part *gc_screen_parts(gc_arena *arena, const gc_part *parts, const double *const *biases,
                                        int64_t count, const gc_judge_settings *settings, gc_error *error);

#endif
