/* The envelope: how far legitimate arithmetic can take one element from its exact value. It is the largest
 * over a table of replays, so the first few settle most elements and only suspects pay for the rest. */
#ifndef GC_ANALYSIS_ENVELOPE_H
#define GC_ANALYSIS_ENVELOPE_H

#include "src/analysis/operand_noise.h"
#include "src/analysis/trace.h"

/* The chance, for each matrix, that rounding alone leaves the envelope anywhere. */
#define GC_FALSE_ALARM_RATE 1e-6

static inline double gc_multiplier_for(double elements) {
    return sqrt(2 * log(2 * fmax(elements, 1) / GC_FALSE_ALARM_RATE));
}

static inline bool gc_allows_tensor_cores(gc_type input, gc_arithmetic allowed) {
    return (gc_type_size(input) == 2 || allowed.math == GC_MATH_TF32) && allowed.accumulate != GC_F64;
}

/* With beta = 1, cuBLAS on Hopper stores the product by adding it to C in the output's own type. */
static inline bool gc_may_add_in_output(const gc_trial *trial) {
    return trial->beta == 1 && gc_type_size(trial->out_type) == 2;
}

/* From the usual orders. */
void gc_first_envelope(gc_witness *w);

/* Whether the element's error is legitimate. Tries every order before it says no. */
bool gc_is_legitimate(gc_witness *w);

/* Whether an error that is left after taking out a hypothesis fits within slack + times · noise. */
bool gc_noise_covers(gc_witness *w, double error, double times, double slack);

/* As far as it has been worked out, with the rounding to the output type. */
double gc_envelope(const gc_witness *w);

/* What truncating tensor cores could add, whether or not they are allowed. */
double gc_tensor_noise(const gc_witness *w);

#endif
