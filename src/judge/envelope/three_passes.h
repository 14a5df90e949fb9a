/* tf32x3 and bf16x3 on tensor cores, with the three products of each step added to one accumulator. */
#ifndef GC_JUDGE_ENVELOPE_THREE_PASSES_H
#define GC_JUDGE_ENVELOPE_THREE_PASSES_H

#include "src/arithmetic/unit.h"
#include "src/judge/envelope/dot.h"

typedef struct gc_pass_plan {
    const gc_unit *unit;
    gc_type part; /* default: TF32 */
    gc_rounding of_high, of_low;
} gc_pass_plan;

double gc_sum_in_three_passes(const gc_dot *dot, gc_pass_plan how);

/* Of the accumulator, before alpha. Zero unless operands in two parts are allowed, and their cut is not
 * known. */
double gc_noise_of_three_passes(const gc_dot *dot, double luck);

#endif
