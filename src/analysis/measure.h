/* Runs the screen over a result, and chooses the elements to replay. */
#ifndef GC_ANALYSIS_MEASURE_H
#define GC_ANALYSIS_MEASURE_H

#include "src/analysis/judge.h"

typedef struct gc_measurement {
    gc_screen screen;
    gc_cell total, *cells; /* on the host */
    gc_metrics metrics;
} gc_measurement;

/* The result must not be empty. */
gc_measurement gc_screen_result(gc_arena *arena, const gc_truth *truth, gc_matrix d, gc_arithmetic allowed,
                                double multiplier, gc_error *error);

typedef struct gc_selection {
    int64_t indices[GC_MAX_WITNESSES];
    int count, sampled; /* the first `sampled` are spread evenly; the others are the worst */
} gc_selection;

gc_selection gc_select_elements(gc_measurement *measurement, int budget);

/* False if the element is there already. */
bool gc_select(gc_selection *selection, int64_t index);

#endif
