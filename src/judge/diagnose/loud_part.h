/* Rows and columns that err far more than the others, although they stay within their envelopes. */
#ifndef GC_JUDGE_DIAGNOSE_LOUD_PART_H
#define GC_JUDGE_DIAGNOSE_LOUD_PART_H

#include "src/judge/diagnose/wrong_elements.h"

/* The result with an even sample of that part in place of its own. The sample is empty if there is no such
 * part. The arena owns it. */
gc_settled_result gc_loud_part_of(gc_arena *arena, const gc_settled_result *result);

/* The smallest rectangle around the sample. */
void gc_place_in_sample(gc_extent *extent, const gc_settled_result *part);

#endif
