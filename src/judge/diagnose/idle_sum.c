#include "src/judge/diagnose/idle_sum.h"
#include "src/judge/envelope/activated.h"
#include "src/judge/hypotheses/allowance.h"
#include "src/judge/hypotheses/evidence.h"

/* An element that the activation flattens is right whatever its sum was. */
static bool has_a_right_sum(const gc_symptoms *s, int64_t row, int64_t col) {
    return row >= 0 && col >= 0 && !gc_is_wrong_at(s, row, col) &&
           (!s->given->activation || !isnan(gc_result_at(s, row, col)));
}

static bool has_a_right_neighbour(const gc_symptoms *s, const gc_dot *dot) {
    int64_t row = dot->row + (dot->row + 1 < s->region->rows ? 1 : -1);
    int64_t col = dot->col + (dot->col + 1 < s->region->cols ? 1 : -1);
    return has_a_right_sum(s, row, dot->col) || has_a_right_sum(s, dot->row, col);
}

/* A narrow sum rounds whole tiles, and errs about alike in elements that are as exposed to it. Inexact sums
 * do not escape it by luck. */
bool gc_narrow_sum_is_idle(const gc_symptoms *s) {
    if (!s->excused_by || s->excused_by->what.allowed.math != GC_MATH_IEEE || s->sample == s->dots)
        return false;
    double excess[GC_MAX_DOTS];
    int spared = 0, at_an_edge = 0;
    for (int i = 0; i < s->count; i++) {
        excess[i] = gc_ratio(fabs(s->dots[i].error), gc_envelope(&s->dots[i]));
        at_an_edge += has_a_right_neighbour(s, &s->dots[i]);
    }
    if (gc_margins.at_an_edge_one_in * at_an_edge < s->count ||
        gc_median(excess, s->count) <= gc_margins.stray_envelopes)
        return false;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        spared +=
            gc_shows_a_right_sum(s, dot) && dot->noise > 0 && gc_allowance_would_show(dot, s->excused_by);
    return gc_makes_a_pattern(spared) && spared >= floor(s->sample_count / gc_margins.spared_one_in);
}
