/* Faults that an allowance, or the envelope itself, hides in all elements or most. */
#ifndef GC_JUDGE_DIAGNOSE_EXCUSED_FAULTS_H
#define GC_JUDGE_DIAGNOSE_EXCUSED_FAULTS_H

#include "src/judge/diagnose/wrong_elements.h"

/* The few elements that break an allowance may be too few to name a fault that all have. Returns the bug that
 * strict arithmetic shows, if the findings name none, only guess by size, or rest on an allowance that is not
 * in use; else the findings. */
gc_findings gc_name_more_strictly(const gc_settled_result *result, gc_findings vague);

/* In a result with no wrong element: those that show under strict arithmetic, or in how the errors correlate.
 */
gc_findings gc_find_excused_faults(const gc_settled_result *result);

/* The latter alone. It reads only the even sample, and needs no settlement. */
gc_findings gc_find_correlated_faults(const gc_settled_result *result);

#endif
