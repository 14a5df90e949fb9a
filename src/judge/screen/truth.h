/* The exact result of a problem, with the sizes of its terms. */
#ifndef GC_JUDGE_SCREEN_TRUTH_H
#define GC_JUDGE_SCREEN_TRUTH_H

#include "reference/embedding.h"
#include "src/judge/screen/ops.h"
#include "src/problem/stacking.h"

/* Everything in the result is on the arena's device, the problem too. */
gc_truth gc_find_truth(gc_arena *arena, const gc_problem *problem, gc_type out_type, bool with_magnitudes,
                       gc_error *error);

/* The same for the real problem that embeds a complex one, or with `of_complex` null for any. */
gc_truth gc_find_embedded_truth(gc_arena *arena, const gc_problem *problem,
                                const gc_complex_problem *of_complex, gc_type out_type, bool with_magnitudes,
                                gc_error *error);

typedef struct gc_stacked_truth {
    gc_stacked layout;
    gc_truth whole;
    const gc_survey
        *surveys; /* on the host: of the rows of A, the columns of B, and the rows of C if it is read */
} gc_stacked_truth;

/* The stack is on the arena's device. */
gc_stacked_truth gc_find_stacked_truth(gc_arena *arena, const gc_stacked *stack, gc_type out_type,
                                       gc_error *error);

/* A view, which is what gc_find_truth gives for that part's own rows. */
gc_truth gc_truth_of_part(const gc_stacked_truth *stack, int64_t part, int64_t rows);

/* Adds a value to each column of a truth on the host. The bias must outlive the truth. */
void gc_add_bias(gc_truth *truth, const double *bias);

/* In f64, from a truth that has magnitudes. */
gc_matrix gc_magnitudes_on_host(gc_arena *arena, const gc_truth *truth, gc_error *error);

/* The working memory that judging takes for each element of the result. */
enum { GC_TRUTH_BYTES = 36 };

/* And for each of its rows and columns: two surveys, a plan, a hash and a level, and the shallowest panel of
 * an estimate. */
static inline int64_t gc_truth_bytes_per_line(int64_t terms) {
    return 96 + (int64_t)sizeof(float) * gc_min(terms, 64);
}

#endif
