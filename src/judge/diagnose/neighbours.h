/* Arithmetic that a kernel uses in a part of the result shows beside the wrong elements, where an even sample
 * has few. */
#ifndef GC_JUDGE_DIAGNOSE_NEIGHBOURS_H
#define GC_JUDGE_DIAGNOSE_NEIGHBOURS_H

#include "src/judge/hypotheses/hypothesis.h"

/* The same symptoms, with a sample of the elements that are nearest to the wrong ones in their rows and
 * columns. The arena owns it. */
gc_symptoms gc_among_neighbours(gc_arena *arena, const gc_symptoms *s);

/* For such symptoms: whether what has misrounded the wrong elements seems to be at work in their neighbours
 * too, and favours no direction. */
bool gc_misround_in_company(const gc_symptoms *near);

/* On nearly equal terms a narrow sum may drift far, but it takes neighbours along. Whether these errors
 * differ from the next ones by far more than it could make them. */
bool gc_err_unlike_their_neighbours(const gc_symptoms *s, gc_type type);

static inline bool gc_is_misrounded(const gc_dot *dot) {
    return gc_stored(dot) != gc_round(gc_activated(dot->given, dot->exact), dot->given->what.types.d);
}

#endif
