/* From stored bits to codes, and from codes to values. A matrix of codes holds them as the
 * numbers that they stand for, before any zero point or scale. */
#ifndef GC_PROBLEM_DECODE_H
#define GC_PROBLEM_DECODE_H

#include "core/arena.h"
#include "src/problem/encoding.h"

extern const char *const gc_packing_names[GC_AWQ + 1];

/* Each element of `words`, of any integer type, holds `per_word` codes of `type`. They go to successive
 * columns of `codes`, which may stop short of the last word's end. */
void gc_unpack(gc_matrix codes, gc_matrix words, int per_word, gc_type type, gc_packing packing);

/* Both are lines by terms. False if some value does not fit the type of `values`, which is f32 or f64. Then
 * f64 values have been rounded, and f32 values are unfinished. */
bool gc_decode_values(gc_matrix values, gc_matrix codes, const gc_scales *scales);

/* The same for matrices on a GPU, whose scales have no groups. The other functions need the host. */
bool gc_decode_on_gpu(gc_device *device, gc_matrix values, gc_matrix codes, const gc_scales *scales,
                      gc_error *error);

#endif
