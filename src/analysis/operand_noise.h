/* The parts of an envelope that come from the operands, whatever the order of summation. */
#ifndef GC_ANALYSIS_OPERAND_NOISE_H
#define GC_ANALYSIS_OPERAND_NOISE_H

#include "src/analysis/witness.h"

double gc_tf32_input_noise(const gc_witness *w);

/* From the digits that text files lack. */
double gc_unprinted_noise(const gc_witness *w);

/* What an algorithm that is accurate only normwise could add: from the element's own row and column (fixed
 * point), or from any (Strassen). */
double gc_own_norms_noise(const gc_witness *w);
double gc_normwise_noise(const gc_witness *w);

#endif
