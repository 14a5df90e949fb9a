/* One element that differs from all the others, although they have the same terms. */
#ifndef GC_JUDGE_DIAGNOSE_ODD_ONE_OUT_H
#define GC_JUDGE_DIAGNOSE_ODD_ONE_OUT_H

#include "src/judge/diagnose/wrong_elements.h"

/* In a result with no wrong element. Equal terms make the envelope wide, since their errors line up. But one
 * order gives them all one value. */
gc_findings gc_find_odd_one_out(const gc_settled_result *result);

#endif
