/* Replays a quantised result's elements under one model of how codes are summed, in every way to scale the
 * sums. */
#ifndef GC_JUDGE_MATCH_CODE_SEARCH_H
#define GC_JUDGE_MATCH_CODE_SEARCH_H

#include "src/judge/match/match.h"

enum { GC_MOST_STRETCH_MODELS = 8 * GC_MOST_UNITS, GC_MOST_PARTS = 32 };

typedef struct gc_code_search {
    const gc_dot *dots[GC_MAX_DOTS]; /* those that tell models apart come first */
    gc_coded_element elements[GC_MAX_DOTS];
    int count, misrounded; /* the latter counts different values */
} gc_code_search;

/* Without the memory, it has no elements. */
gc_code_search gc_start_code_search(gc_arena *arena, const gc_dot *dots, int count);

bool gc_is_new_value(const gc_code_search *search, double d);

/* The simplest first. Returns their number. */
int gc_list_stretch_models(const gc_assumptions *given, bool may_accumulate_fast, gc_scaled_model *models);

static inline gc_split_k gc_unsplit(const gc_dot *dot) {
    return (gc_split_k){1, gc_max(dot->given->what.shape.k, 1)};
}

gc_match gc_try_scaled_model(const gc_code_search *search, gc_scaled_model model, gc_split_k split);

#endif
