/* What some assumptions allow beyond strict arithmetic. */
#ifndef GC_JUDGE_HYPOTHESES_ALLOWANCE_H
#define GC_JUDGE_HYPOTHESES_ALLOWANCE_H

#include "src/judge/envelope/envelope.h"
#include "src/judge/hypotheses/finding.h"

static inline bool gc_is_precision(gc_cause cause) {
    return gc_causes[cause].verdict == GC_REDUCED_PRECISION;
}

/* Coarser arithmetic that only quantised products have. */
static inline bool gc_is_arithmetic_of_codes(const gc_finding *f) {
    return f->symptom == GC_IN_THE_UNIT || f->symptom == GC_SCALED_NARROWLY ||
           f->symptom == GC_NARROW_ZERO_TERMS || f->symptom == GC_DEQUANTISED ||
           f->symptom == GC_NARROW_SCALES || f->symptom == GC_SATURATED_PAIRS || f->symptom == GC_QUANTISED ||
           f->symptom == GC_OFFSET_CODES;
}

static inline bool gc_is_arithmetic_of_epilogue(const gc_finding *f) {
    return f->symptom == GC_NARROW_BIAS || f->symptom == GC_NARROW_ARGUMENT ||
           f->symptom == GC_NARROW_ACTIVATION;
}

/* Whether the result is a number of the type, or its sum is, once alpha and beta·C are undone. */
bool gc_sum_fits(const gc_dot *dot, gc_type type);

/* Lets the assumptions allow the coarser arithmetic that a finding names. */
void gc_allow_finding(gc_assumptions *given, const gc_finding *finding);

/* Whether the user's options allow it. */
bool gc_allows_finding(const gc_assumptions *given, const gc_finding *finding);

/* The assumptions without what the options allow. */
gc_assumptions gc_strict_assumptions(const gc_assumptions *given);
bool gc_has_allowance(const gc_assumptions *given);

/* Whether a mild use of the allowance would take a dot out of its strict envelope. */
bool gc_allowance_would_show(const gc_dot *dot, const gc_assumptions *allowing);

/* The same for the part of the allowance that no order changes, such as flushing. */
bool gc_operand_noise_would_show(const gc_dot *dot, const gc_assumptions *allowing);

/* Whether a plain loop that sums in the type would take the element out of its envelope. */
bool gc_loop_would_show(const gc_dot *dot, gc_type type);

#endif
