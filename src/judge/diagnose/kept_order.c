#include "src/judge/diagnose/kept_order.h"
#include "src/arithmetic/slices.h"
#include "src/judge/diagnose/narrow_sum_size.h"
#include "src/judge/envelope/trace.h"

/* False if the replays err by more than twice as much as the results. */
static bool replay(const gc_symptoms *s, gc_type type, int64_t length, double *values) {
    double seen = 0, replayed = 0;
    for (int i = 0; i < s->count; i++) {
        const gc_dot *dot = &s->dots[i];
        double error = dot->given->what.alpha * gc_trace_slices(dot, type, length, 0).error;
        values[i] = gc_round(dot->exact + error, dot->given->what.types.d);
        seen = hypot(seen, dot->error / gc_envelope(dot));
        replayed = hypot(replayed, error / gc_envelope(dot));
    }
    return replayed <= 2 * seen;
}

static bool has_an_earlier_copy(const gc_symptoms *s, const gc_dot *dot) {
    for (const gc_dot *earlier = s->dots; earlier < dot; earlier++)
        if (earlier->sum == dot->sum)
            return true;
    return false;
}

bool gc_keep_their_order(const gc_symptoms *s, gc_type type) {
    if (s->given->activation || s->given->quantisation || s->given->of_complex || gc_errors_are_slight(s))
        return false;
    int64_t terms = s->given->what.shape.k,
            lengths[] = {gc_ceil_div(terms, GC_FEW_SLICES), gc_ceil_div(terms, GC_MOST_NARROW_SLICES), 1};
    double values[GC_COUNT(lengths)][GC_MAX_DOTS];
    int models = 0, swapped = 0, lowers = 0, highers = 0;
    for (int n = 0; n < GC_COUNT(lengths); n++)
        models += replay(s, type, lengths[n], values[models]);
    /* One replay that strays far swaps many pairs, so elements are counted. Copies count once. */
    bool is_first[GC_MAX_DOTS], is_lower[GC_MAX_DOTS] = {0}, is_higher[GC_MAX_DOTS] = {0};
    for (int i = 0; i < s->count; i++)
        is_first[i] = !has_an_earlier_copy(s, &s->dots[i]);
    for (int i = 0; i < s->count; i++)
        for (int j = 0; j < s->count && is_first[i]; j++) {
            const gc_dot *lower = &s->dots[i], *higher = &s->dots[j];
            bool tells = false;
            for (int n = 0;
                 n < models && is_first[j] && lower->exact < higher->exact && lower->d != higher->d; n++)
                tells |= values[n][i] > values[n][j];
            lowers += tells && !is_lower[i], highers += tells && !is_higher[j];
            is_lower[i] |= tells, is_higher[j] |= tells;
            swapped += tells && lower->d > higher->d;
        }
    return (double)gc_min(lowers, highers) >= gc_margins.fewest_in_order * (swapped + 1);
}
