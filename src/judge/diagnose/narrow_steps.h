/* Faults beside a narrow accumulator. Its envelope must cover a plain loop, which stalls and may lose most of
 * a sum. Matrix units round only once a step, and err far less. */
#ifndef GC_JUDGE_DIAGNOSE_NARROW_STEPS_H
#define GC_JUDGE_DIAGNOSE_NARROW_STEPS_H

#include "src/judge/diagnose/wrong_elements.h"

/* If a narrow accumulator is allowed or was found, and no bug: adds those that show beside a unit's errors.
 */
gc_findings gc_add_faults_beside_narrow_steps(const gc_settled_result *result, gc_findings found);

#endif
