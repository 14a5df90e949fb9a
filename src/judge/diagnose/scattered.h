/* Wrong elements that lie scattered because the operands are sparse. */
#ifndef GC_JUDGE_DIAGNOSE_SCATTERED_H
#define GC_JUDGE_DIAGNOSE_SCATTERED_H

#include "src/judge/diagnose/selection.h"

/* Replaces the best explanation by a fault of the terms that gives the same values, and also says which
 * elements are wrong. */
void gc_explain_scatter(gc_selection *q);

#endif
