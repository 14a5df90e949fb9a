/* Where the bits of a line lie. A line is a row of A or a column of B. */
#ifndef GC_REFERENCE_SURVEY_H
#define GC_REFERENCE_SURVEY_H

#include "core/common.h"

enum { GC_BIT_BIAS = 2048 }; /* makes every bit position positive, so that an empty survey is all zeros */

enum { GC_HAS_NAN = 1, GC_HAS_INF = 2 };

typedef struct gc_survey {
    unsigned long long top_sum; /* of the biased top bits */
    int top, minus_low;         /* biased */
    unsigned nonzero, non_finite;
    double squares; /* their sum is at most this times 1 + 2^-20. A device that does not find it leaves 0 */
} gc_survey;

GC_INLINE void gc_survey_entry(gc_survey *survey, double x) {
    if (!gc_is_finite(x)) {
        survey->non_finite |= x != x ? GC_HAS_NAN : GC_HAS_INF;
    } else if (x != 0) {
        gc_dyadic parts = gc_split(x);
        int top = GC_BIT_BIAS + gc_top_bit(parts), minus_low = GC_BIT_BIAS - gc_low_bit(parts);
        survey->top = top > survey->top ? top : survey->top;
        survey->minus_low = minus_low > survey->minus_low ? minus_low : survey->minus_low;
        survey->top_sum += (unsigned)top;
        survey->nonzero++;
    }
}

#endif
