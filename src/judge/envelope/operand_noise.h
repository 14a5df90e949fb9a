/* The parts of an envelope that come from the operands, whatever the order of summation. */
#ifndef GC_JUDGE_ENVELOPE_OPERAND_NOISE_H
#define GC_JUDGE_ENVELOPE_OPERAND_NOISE_H

#include "src/arithmetic/rounding.h"
#include "src/judge/envelope/dot.h"

/* All that the dot's assumptions allow. */
double gc_operand_noise(const gc_dot *dot);

/* From the digits that text files lack. */
double gc_unprinted_noise(const gc_dot *dot);

/* What an algorithm that is accurate only normwise could add: from the element's own row and column (fixed
 * point), or from any (Strassen). */
double gc_own_norms_noise(const gc_dot *dot);
double gc_normwise_noise(const gc_dot *dot);

#endif
