/* Blackwell's block-scaled units, which apply the scales inside a step. They follow MMA-Sim, and have not
 * been compared with a card. */
#ifndef GC_ARITHMETIC_BLOCK_SCALED_H
#define GC_ARITHMETIC_BLOCK_SCALED_H

#include "src/arithmetic/scaled.h"

/* The accumulator after all of K, without the tensors' scales. The operands are MX or NVFP4. `room` is for
 * two lines. */
double gc_block_scaled_sum(const gc_coded_element *element, double *room);

#endif
