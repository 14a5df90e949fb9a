/* What the judge is told, besides the matrices. */
#ifndef GC_JUDGE_SETTINGS_H
#define GC_JUDGE_SETTINGS_H

#include "src/judge/envelope/assumptions.h"
#include "src/judge/hypotheses/causes.h"

typedef struct gc_judge_settings {
    gc_arithmetic allowed;
    gc_habits habits;
    gc_cause_set allowed_causes;
    double elements;     /* judged together with these, for the false-alarm rate; 0: these alone */
    bool find_match;     /* look for the arithmetic that gives the same bits */
    gc_text_digits text; /* of matrices that were read from text */
    /* Null for a plain product. Otherwise A and B hold values, as f32 or f64, and D holds its codes. */
    const gc_quantisation *quantisation;
    gc_fusion fusion; /* with a bias or an activation, the device must be the CPU */
    /* If this is one batch or group. Rows of a group are reported as the whole result has them. */
    const gc_siblings *siblings;
    double alpha_imag, beta_imag; /* of a complex product, whose problem has the real parts */
    unsigned conjugates;          /* GC_CONJUGATE bits: the product takes the conjugates of these operands */
} gc_judge_settings;

#endif
