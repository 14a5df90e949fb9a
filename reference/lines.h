/* A line is a row of A or a column of B; both operands are viewed as matrices with one line a row. Each line
 * gets a window of bit positions. Entries inside it are integers once scaled, and the rest are outliers. */
#ifndef GC_REFERENCE_LINES_H
#define GC_REFERENCE_LINES_H

#include "reference/modp.h"
#include "reference/survey.h"

enum {
    GC_MAX_WIDTH = 111, /* two windows and the carries of 2^31 terms fit a gc_wide */
    GC_REACH_BINS = 128,
    GC_CORE_ABOVE = 3, /* every window reaches this far above its line's typical entry, */
    GC_CORE_BELOW = 4  /* and this far below that entry's last bit */
};

typedef struct gc_line {
    int low, centre; /* the window's first bit, and the top bit of a typical entry */
    unsigned non_finite;
    unsigned outliers, slots; /* a line with more outliers than slots is summed term by term */
    uint32_t weight;          /* in the projection */
    int64_t first_slot;
} gc_line;

typedef struct gc_side {
    gc_matrix entries;
    gc_line *lines;
    int32_t *outlier_columns;
    int width;
    bool is_b;
    bool is_plain; /* no line can have an outlier, NaN or Inf */
    int64_t parts; /* of a stack, which has as many lines in each; a single product has 1 */
} gc_side;

GC_INLINE int64_t gc_lines_per_part(const gc_side *side) {
    return side->parts == 1 ? side->entries.rows : side->entries.rows / side->parts;
}

GC_INLINE gc_side gc_parts_of_side(gc_side side, int64_t first, int64_t count) {
    int64_t lines = gc_lines_per_part(&side);
    side.entries = gc_block(side.entries, first * lines, 0, count * lines, side.entries.cols);
    side.lines += first * lines;
    side.parts = count;
    return side;
}

/* In the projection. */
GC_INLINE uint32_t gc_weight_of(int64_t line, bool is_b) {
    return (uint32_t)(1 + gc_mix(2 * (uint64_t)line + is_b) % (GC_PRIME - 1));
}

/* How many entries reach how far from their line's centre. */
typedef struct gc_reach {
    unsigned long long above[GC_REACH_BINS], below[GC_REACH_BINS];
} gc_reach;

/* False for entries that lie in every window. */
GC_INLINE bool gc_reach_of(double x, int centre, int precision, int *above, int *below) {
    if (x == 0 || !gc_is_finite(x))
        return false;
    gc_dyadic parts = gc_split(x);
    *above = (int)gc_clamp(gc_top_bit(parts) - centre, 0, GC_REACH_BINS - 1);
    *below = (int)gc_clamp(centre - gc_low_bit(parts), 0, GC_REACH_BINS - 1);
    return *above > GC_CORE_ABOVE || *below > precision + GC_CORE_BELOW;
}

GC_INLINE bool gc_is_whole(const gc_line *line) {
    return line->outliers > line->slots;
}

/* 2^-low, as two factors because it may exceed a double. Zero for a line that is summed term by term. */
typedef struct gc_scale {
    double first, second;
} gc_scale;

GC_INLINE gc_scale gc_scale_of(const gc_line *line) {
    gc_scale scale = {gc_is_whole(line) ? 0 : gc_pow2(-(line->low / 2)), gc_pow2(line->low / 2 - line->low)};
    return scale;
}

/* The entry as an integer below `bound`, or zero if it lies outside the window or is not finite. */
GC_INLINE double gc_windowed(double x, gc_scale scale, double bound) {
    double scaled = x * scale.first * scale.second;
    return fabs(scaled) < bound && scaled == rint(scaled) ? scaled : 0;
}

GC_INLINE bool gc_is_outlier(double x, const gc_line *line, int width) {
    if (x == 0 || !gc_is_finite(x))
        return false;
    gc_dyadic parts = gc_split(x);
    return gc_low_bit(parts) < line->low || gc_top_bit(parts) > line->low + width;
}

#endif
