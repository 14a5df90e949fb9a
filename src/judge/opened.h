/* A real product, made ready to be judged. */
#ifndef GC_JUDGE_OPENED_H
#define GC_JUDGE_OPENED_H

#include "src/judge/screen/product.h"
#include "src/judge/settings.h"

/* It points into itself, and so must stay where it is. */
typedef struct gc_opened_result {
    gc_product product; /* with its scalars and its bias in the codes of D */
    gc_assumptions given;
    gc_quantisation unscaled;
    gc_operand_peaks peaks;
} gc_opened_result;

/* `truth` may be null. */
void gc_open_result(gc_opened_result *opened, gc_device *device, const gc_problem *problem,
                    const gc_truth *truth, gc_matrix d, const gc_judge_settings *settings, gc_error *error);
void gc_close_result(gc_opened_result *opened);

/* What the settings say of a product of this case, real or complex. */
gc_assumptions gc_assume(const gc_product *product, const gc_case *what, const gc_judge_settings *settings);

/* Null where there is no bias. */
const double *gc_bias_in_codes(gc_arena *arena, const double *bias, int64_t count, double d_scale,
                               gc_error *error);

#endif
