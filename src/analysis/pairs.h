/* Two faults in the same elements. */
#ifndef GC_ANALYSIS_PAIRS_H
#define GC_ANALYSIS_PAIRS_H

#include "src/analysis/inquest.h"

/* Starts from the leads that the search for single faults left. */
void gc_search_pairs(gc_inquest *q);

#endif
