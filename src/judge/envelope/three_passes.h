/* tf32x3 and bf16x3 on tensor cores, with the three products of each step added to one accumulator. */
#ifndef GC_JUDGE_ENVELOPE_THREE_PASSES_H
#define GC_JUDGE_ENVELOPE_THREE_PASSES_H

#include "src/arithmetic/unit.h"
#include "src/judge/envelope/dot.h"

/* A mask cuts, and a conversion rounds. */
static const gc_split_way gc_usual_splits[] = {{GC_NEAREST_AWAY, GC_NEAREST_AWAY, false},
                                               {GC_NEAREST_AWAY, GC_TOWARD_ZERO, false},
                                               {GC_TOWARD_ZERO, GC_TOWARD_ZERO, false},
                                               {GC_TOWARD_ZERO, GC_NEAREST_EVEN, false}};

typedef struct gc_pass_plan {
    const gc_unit *unit; /* null: the products are added exactly */
    gc_type part;        /* default: TF32 */
    gc_split_way split;
} gc_pass_plan;

/* How far the parts of either operand, and the missing product of the low parts, can take a result in the
 * direction of its error. That is for any of the splits, before alpha or after. */
double gc_push_of_two_parts(const gc_dot *dot, gc_type part);

double gc_sum_in_passes(const gc_dot *dot, gc_pass_plan how);

/* Of the accumulator, before alpha. Zero unless operands in two parts are allowed, and may share it. */
double gc_noise_of_three_passes(const gc_dot *dot, double luck);

#endif
