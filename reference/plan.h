/* Chooses the windows of both operands, and enough moduli for their product. */
#ifndef GC_REFERENCE_PLAN_H
#define GC_REFERENCE_PLAN_H

#include "reference/ops.h"

/* Of the rows of several matrices, one after the other, on the device. Null after a failure. */
const gc_survey *gc_survey_rows(gc_arena *arena, const gc_exact_ops *ops, const gc_matrix *matrices,
                                int count, gc_error *error);

/* Fills in the sides and the moduli, given the entries of both sides. `surveys` has the lines of A and then
 * of B. */
void gc_make_plan(gc_arena *arena, const gc_exact_ops *ops, gc_exact_plan *plan, const gc_survey *surveys,
                  gc_error *error);

#endif
