/* How the error grows while one method sums up the elements of a sample. */
#ifndef GC_COMMANDS_TOLERANCE_ENGINE_ERROR_GROWTH_H
#define GC_COMMANDS_TOLERANCE_ENGINE_ERROR_GROWTH_H

#include "src/arithmetic/sum.h"
#include "src/commands/tolerance/engine/sample.h"

/* The model is one chain. Where its reduction is narrower than its accumulator, K is also cut into as many
 * slices as the habits allow. */
typedef struct gc_method {
    gc_model model;
    gc_habits habits;

    /* For a quantised sample. Where `multiplied` has data, its rows take the place of that side's lines. */
    gc_matrix multiplied[2];
    /* Where those are codes, the scales of their sums. Zero points that it has are still in the codes, and a
     * second sum as large takes them off. */
    const gc_quantisation *scaling;
    bool restarts; /* each block's sum starts from zero, and is added to a total in f32 */
} gc_method;

/* The caller provides the room, zeroed, one for each element. */
typedef struct gc_error_growth {
    gc_trace trace; /* the result, before alpha; `path` is not used */
    double sum, sum_at_slice;
    double in_unit; /* the part of the sum that is yet to reach the total */
    int slices;
    double last_slice, slice_scatter; /* √Σ of the squared changes from one slice to the next */
    double window_start, window_sum;
    gc_trace window;
} gc_error_growth;

void gc_follow(const gc_sample *sample, const gc_method *method, gc_error_growth *growths);

/* Of a number of this size that is converted to f32 and meets each scale of the sample. */
double gc_scaling_walk(const gc_sample *sample, double size);

/* How many roundings make up an element's error. */
double gc_roundings(const gc_sample *sample, const gc_method *method);

#endif
