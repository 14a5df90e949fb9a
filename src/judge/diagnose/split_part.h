/* A kernel may split K for a part of the result only, but then into few slices. */
#ifndef GC_JUDGE_DIAGNOSE_SPLIT_PART_H
#define GC_JUDGE_DIAGNOSE_SPLIT_PART_H

#include "src/judge/hypotheses/hypothesis.h"

/* Whether the wrong elements lie in a part of the result, and err by more than a narrow reduction there
 * would.
 */
bool gc_outgrow_a_split_part(const gc_symptoms *s);

#endif
