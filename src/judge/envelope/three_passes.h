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

/* Of the high part and the low one. A mask cuts, and a conversion rounds. */
static const gc_rounding gc_splits[][2] = {
    {GC_NEAREST_AWAY, GC_NEAREST_AWAY}, {GC_TOWARD_ZERO, GC_TOWARD_ZERO}, {GC_TOWARD_ZERO, GC_NEAREST_EVEN}};

/* How far the parts of either operand, and the missing product of the low parts, can take a result in the
 * direction of its error. That is for any of the splits, before alpha or after. */
double gc_push_of_two_parts(const gc_dot *dot, gc_type part);

double gc_sum_in_three_passes(const gc_dot *dot, gc_pass_plan how);

/* Of the accumulator, before alpha. Zero unless operands in two parts are allowed, and may share it. */
double gc_noise_of_three_passes(const gc_dot *dot, double luck);

#endif
