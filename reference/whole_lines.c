#include "reference/whole_lines.h"

void gc_sum_whole_lines(gc_arena *arena, const gc_exact_plan *plan, gc_error *error) {
    (void)arena;
    if (gc_failed(error))
        return;
#pragma omp parallel for schedule(dynamic)
    for (int64_t i = 0; i < plan->rounded.rows; i++)
        for (int64_t j = 0; j < plan->rounded.cols; j++)
            if (gc_is_whole(&plan->a.lines[i]) || gc_is_whole(&plan->b.lines[j]))
                gc_finish_general(plan, i, j, (gc_wide){0});
}
