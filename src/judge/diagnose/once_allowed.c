#include "src/judge/diagnose/once_allowed.h"
#include "src/judge/diagnose/common_bias.h"
#include "src/judge/envelope/fetch.h"

bool gc_excuses_nearly_all(const gc_symptoms *s, const gc_finding *f) {
    gc_assumptions coarser = *s->given;
    gc_allow_finding(&coarser, f);
    int excused = 0;
#pragma omp parallel for reduction(+ : excused) if (gc_worth_replay_threads(s->given))
    for (int i = 0; i < s->count; i++) {
        gc_dot again = gc_dot_under(&s->dots[i], &coarser);
        excused += gc_is_legitimate(&again);
    }
    return gc_is_nearly_all(excused, s->count);
}

bool gc_lean_too_far_for(const gc_symptoms *s, const gc_finding *f) {
    gc_assumptions coarser = *s->given;
    gc_allow_finding(&coarser, f);
    return gc_has_common_bias(s, &coarser);
}
