/* From a settled result to its findings. */
#ifndef GC_ANALYSIS_INQUIRY_H
#define GC_ANALYSIS_INQUIRY_H

#include "src/analysis/finding.h"
#include "src/analysis/settle.h"

typedef struct gc_inquiry {
    gc_product *product;
    const gc_trial *trial;
    gc_settlement *settlement;
    gc_witness *witnesses; /* an even sample, then the worst elements */
    int sampled, count;
} gc_inquiry;

/* For a result with wrong elements: names causes until all of those are accounted for. If allowed arithmetic
 * predicts them after all, there is no finding, and the settlement is made again with it. */
gc_findings gc_find_causes(const gc_inquiry *inquiry);

/* For a result with none: a fault that shows under strict arithmetic, or in how the errors correlate. */
gc_findings gc_find_excused_faults(const gc_inquiry *inquiry);

#endif
