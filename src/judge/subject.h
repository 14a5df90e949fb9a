/* A real product, made ready to be judged. */
#ifndef GC_JUDGE_SUBJECT_H
#define GC_JUDGE_SUBJECT_H

#include "src/judge/judge.h"

/* It points into itself, and so must stay where it is. */
typedef struct gc_subject {
    gc_product product; /* with its scalars and its bias in the codes of D */
    gc_assumptions given;
    gc_quantisation unscaled;
    gc_operand_peaks peaks;
} gc_subject;

/* `truth` may be null. */
void gc_open_subject(gc_subject *subject, gc_device *device, const gc_problem *problem, const gc_truth *truth,
                     gc_matrix d, const gc_judge_settings *settings, gc_error *error);
void gc_close_subject(gc_subject *subject);

/* What the settings say of a product of this case, real or complex. */
gc_assumptions gc_assume(const gc_product *product, const gc_case *what, const gc_judge_settings *settings);

/* Null where there is no bias. */
const double *gc_bias_in_codes(gc_arena *arena, const double *bias, int64_t count, double d_scale,
                               gc_error *error);

#endif
