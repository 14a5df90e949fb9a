/* One element that errs far more than all the others, although it is no more exposed to rounding. */
#ifndef GC_JUDGE_DIAGNOSE_ODD_ONE_OUT_H
#define GC_JUDGE_DIAGNOSE_ODD_ONE_OUT_H

#include "src/judge/diagnose/wrong_elements.h"

/* In a result with no wrong element. An envelope holds every allowed order, but a kernel has one for a whole
 * tile. So the other elements show how much that order errs. */
gc_findings gc_find_odd_one_out(const gc_settled_result *result);

#endif
