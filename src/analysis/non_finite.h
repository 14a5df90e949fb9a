/* NaN and Inf have no size to predict, so their causes are told from where they stand, and from their bits.
 */
#ifndef GC_ANALYSIS_NON_FINITE_H
#define GC_ANALYSIS_NON_FINITE_H

#include "src/analysis/hypothesis.h"

/* For wrong elements that all involve NaN or Inf. The witnesses are some of them. */
gc_finding gc_explain_non_finite(const gc_symptoms *symptoms);

#endif
