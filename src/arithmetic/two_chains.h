/* The two replays that every envelope starts from, side by side, since each alone mostly waits for its last
 * step. */
#ifndef GC_ARITHMETIC_TWO_CHAINS_H
#define GC_ARITHMETIC_TWO_CHAINS_H

#include "src/arithmetic/sum.h"

typedef struct gc_two_traces {
    gc_trace forward;  /* with FMA */
    gc_trace reversed; /* without */
} gc_two_traces;

/* What gc_trace_sum gives for each, from zero. */
gc_two_traces gc_trace_two_chains(gc_type accumulate, const gc_case *what, const double *a, const double *b,
                                  double largest);

#endif
