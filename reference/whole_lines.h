/* The elements on lines whose entries range too widely for any window, on the CPU. */
#ifndef GC_REFERENCE_WHOLE_LINES_H
#define GC_REFERENCE_WHOLE_LINES_H

#include "reference/ops.h"

/* Writes every element whose row or column is whole. No library takes part, and so no projection.
 * Returns how many of them needed the exact accumulator. */
int64_t gc_sum_whole_lines(gc_arena *arena, const gc_exact_plan *plan, gc_error *error);

#endif
