/* Lays batches or groups together as one stack, so that each pass over them is made once. */
#ifndef GC_PROBLEM_STACKING_H
#define GC_PROBLEM_STACKING_H

#include "core/arena.h"

/* A batch or group. Those of one product have the same scalars, types, strides, N and K. */
typedef struct gc_part {
    gc_problem problem;
    gc_matrix d;
} gc_part;

enum { GC_MOST_STACKED = 4096 };

/* How many of the parts, from the first, go into one stack on this device. They take half its memory limit at
 * most, with so many bytes for each element of the result, and for each line. 0 if the first cannot be
 * stacked. */
int64_t gc_count_stackable(const gc_device *device, const gc_part *parts, int64_t count,
                           int64_t element_bytes, int64_t line_bytes);

typedef struct gc_stacked {
    gc_problem problem; /* as in gc_stack. Parts with fewer rows than the rest are filled with zeros */
    int64_t rows_each;
    int64_t parts_of_b; /* 1 if all share B */
} gc_stacked;

/* On the arena's device. Operands that lie as a stack there already are not copied. */
gc_stacked gc_stack_operands(gc_arena *arena, const gc_part *parts, int64_t count, gc_error *error);
gc_matrix gc_stack_results(gc_arena *arena, const gc_part *parts, int64_t count, gc_error *error);

/* A view of the results where they are, or one with null data if they do not lie as a stack. */
gc_matrix gc_results_as_one(const gc_part *parts, int64_t count);

#endif
