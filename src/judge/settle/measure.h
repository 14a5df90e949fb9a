/* Runs the screen over a band of a result. */
#ifndef GC_JUDGE_SETTLE_MEASURE_H
#define GC_JUDGE_SETTLE_MEASURE_H

#include "src/judge/envelope/dot.h"
#include "src/judge/screen/metrics.h"

enum { GC_MOST_CELLS = 1024 };

typedef struct gc_measurement {
    gc_screen screen;
    gc_cell total, *cells; /* on the host */
    gc_metrics metrics;
} gc_measurement;

/* The band must not be empty. */
gc_measurement gc_screen_band(gc_arena *arena, const gc_truth_band *band, const gc_assumptions *given,
                              gc_error *error);

/* Its steps. The cells are in the device's memory, and `scale` is that of the truth. */
gc_screen gc_make_screen(const gc_truth_band *band, const gc_assumptions *given);
void gc_run_screen(const gc_device *device, const gc_screen *screen, const gc_assumptions *given,
                   gc_cell *cells, gc_error *error);
gc_metrics gc_metrics_of(const gc_cell *total, double scale, int64_t elements);

/* The share of each element, row by row, on the host. */
float *gc_screen_shares(gc_arena *arena, const gc_screen *screen, const gc_assumptions *given,
                        gc_error *error);

/* All its suspects, on the host, in any order. They must be few, and there must be no activation. */
gc_pick *gc_list_all_suspects(gc_arena *arena, const gc_measurement *m, gc_error *error);

/* The errors alone. */
gc_metrics gc_measure(gc_device *device, const gc_truth *truth, gc_matrix d, gc_error *error);

#endif
