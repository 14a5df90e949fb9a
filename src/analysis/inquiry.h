/* From a few witnesses that failed to a map of every wrong element, and the causes. */
#ifndef GC_ANALYSIS_INQUIRY_H
#define GC_ANALYSIS_INQUIRY_H

#include "src/analysis/measure.h"

/* Witnesses that have been judged. */
typedef struct gc_hearing {
    gc_witness *witnesses;
    bool wrong[GC_MAX_WITNESSES];
    int count, wrong_count;
    double largest_share; /* of the screen */
} gc_hearing;

gc_hearing gc_hear(gc_arena *arena, const gc_screen *screen, const gc_trial *trial,
                   const gc_selection *selection, gc_error *error);

/* Fills in the judgement's region and findings. */
void gc_inquire(gc_arena *arena, const gc_screen *screen, gc_hearing *hearing, gc_judgement *judgement,
                gc_error *error);

#endif
