/* The fast way to make a float of an integer code sets it in the last bits of 1024 in f16, or of 128 in bf16.
 * Some kernels multiply by that number as it is, and take the offset off the sums. */
#ifndef GC_JUDGE_ENVELOPE_OFFSET_CODES_H
#define GC_JUDGE_ENVELOPE_OFFSET_CODES_H

#include "src/judge/envelope/dot.h"

/* The operand whose integer codes fit the last bits of the other's 16-bit type: 1 for A, 2 for B, or 0. */
unsigned gc_operand_for_an_offset(const gc_quantisation *quantisation);
double gc_offset_beside(gc_type type);

/* What summing those codes with the offset does to an element. */
typedef struct gc_offset_errors {
    double noise;   /* for the envelope */
    double scatter; /* the deviation of the roundings that do not line up */
    double step;    /* what it is worth to lose 1 from each stretch's sum */
} gc_offset_errors;

gc_offset_errors gc_errors_of_offset_codes(const gc_dot *dot);

#endif
