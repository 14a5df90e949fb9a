/* Dequantising to fp8 needs no flag, and errs by some percent. So it excuses only what it predicts. */
#ifndef GC_JUDGE_DIAGNOSE_REQUANTISED_H
#define GC_JUDGE_DIAGNOSE_REQUANTISED_H

#include "src/judge/diagnose/wrong_elements.h"

/* Whether one known way to dequantise gives most of these errors. The dots have envelopes without it. */
bool gc_requantising_predicts(const gc_dot *dots, int count, const gc_assumptions *allowing, gc_error *error);

/* Whether the result needs that allowance, although no known way to dequantise gives its errors. */
bool gc_requantising_is_unproven(const gc_settled_result *q);

#endif
