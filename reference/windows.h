/* From a line's survey to its window. Each device does this for its own lines, and the plan sees a summary.
 */
#ifndef GC_REFERENCE_WINDOWS_H
#define GC_REFERENCE_WINDOWS_H

#include "reference/lines.h"
#include <stdlib.h>

enum { GC_TOO_WIDE = GC_MAX_WIDTH + 1 };

typedef struct gc_side_summary {
    /* The largest sum of a line's squares, over the square of its top bit and of its centre. */
    double to_top, to_centre;
    unsigned long long lines_of_width[GC_TOO_WIDE + 1]; /* by gc_own_width */
    unsigned non_finite;
} gc_side_summary;

/* For the lines that are wider than their side's window. */
typedef struct gc_window_place {
    int below; /* how far below its centre a window starts */
    unsigned slots;
    unsigned long long *slots_taken; /* on the device, and zero at first */
} gc_window_place;

/* The width that leaves the line no outlier. */
GC_INLINE int gc_own_width(const gc_survey *survey) {
    return survey->nonzero ? (int)gc_min(survey->top + survey->minus_low - 2 * GC_BIT_BIAS, GC_TOO_WIDE) : 0;
}

/* At least the sum of a line's squares over 2^(2·bit). Inf where that is not known, or might leave the range.
 */
GC_INLINE double gc_squares_over(const gc_survey *survey, int bit) {
    bool is_known = survey->squares > 0 && survey->squares < 0x1p800 && abs(bit) < 400;
    return !survey->nonzero ? 0 : is_known ? survey->squares * gc_pow2(-2 * bit) * (1 + 0x1p-19) : INFINITY;
}

/* With a window that starts at its lowest bit. */
GC_INLINE gc_line gc_start_line(const gc_survey *survey, int64_t index, bool is_b) {
    gc_line line = {0, 0, survey->non_finite, 0, 0, gc_weight_of(index, is_b), 0};
    if (survey->nonzero) {
        line.low = GC_BIT_BIAS - survey->minus_low;
        line.centre = (int)((double)survey->top_sum / survey->nonzero + 0.5) - GC_BIT_BIAS;
    }
    return line;
}

/* The window slides so that none of it lies beyond the line's own bits. */
GC_INLINE void gc_place_window(gc_line *line, const gc_survey *survey, int width, gc_window_place placement,
                               unsigned long long first_slot) {
    line->low = (int)gc_clamp(line->centre - placement.below, line->low, survey->top - GC_BIT_BIAS - width);
    line->slots = placement.slots;
    line->first_slot = (int64_t)first_slot;
}

#endif
