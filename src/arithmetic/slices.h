/* How split-K kernels cut K. */
#ifndef GC_ARITHMETIC_SLICES_H
#define GC_ARITHMETIC_SLICES_H

#include "core/types.h"

/* On Hopper, cuBLAS 13.1 makes no slice shorter than this, but it cuts a shorter K in up to four. */
enum { GC_USUAL_LIBRARY_SLICE = 64 };

/* A narrow reduction has slices of at least this many terms. A step of a tensor core has 8 or 16. */
static inline int64_t gc_shortest_slice(gc_habits habits, int64_t k) {
    return habits.library_splits ? gc_clamp(k / 4, 8, GC_USUAL_LIBRARY_SLICE) : 16;
}

/* And its running total is taken to be rounded at most this many times. */
enum { GC_MOST_NARROW_SLICES = 64 };

/* Two slices for each of an H100's 132 multiprocessors. cuBLAS makes up to one each, with 16-bit results. */
enum { GC_MOST_SLICES = 264, GC_MOST_LIBRARY_SLICES = 132 };

enum { GC_MAX_SLICINGS = 1024 };

/* The lengths of slice that kernels choose, from the fewest slices to the most. Returns how many. */
int gc_slice_lengths(int64_t terms, int64_t lengths[GC_MAX_SLICINGS]);

#endif
