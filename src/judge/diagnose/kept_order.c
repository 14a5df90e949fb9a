#include "src/judge/diagnose/kept_order.h"
#include "src/arithmetic/slices.h"
#include "src/judge/diagnose/narrow_sum_size.h"
#include "src/judge/envelope/trace.h"

enum { most_models = 3, most_dots = 2 * GC_MAX_DOTS };

/* Wrong elements with different sums, and what each model of a narrow sum makes of them. */
typedef struct replays {
    const gc_dot *dots[most_dots];
    double values[most_models][most_dots];
    int count, models;
} replays;

static bool have_the_same_sum(const gc_dot *x, const gc_dot *y) {
    return x->sum == y->sum;
}

static void gather(replays *r, const gc_symptoms *s) {
    const gc_dot *end = s->dots + s->count;
    for (const gc_dot *dot = s->dots; dot < end; dot++)
        if (!gc_has_a_copy(dot, s->dots, dot, have_the_same_sum))
            r->dots[r->count++] = dot;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        if (gc_is_numeric(dot) && gc_is_wrong_at(s, dot->row, dot->col) &&
            !gc_has_a_copy(dot, s->dots, end, have_the_same_sum) &&
            !gc_has_a_copy(dot, s->sample, dot, have_the_same_sum))
            r->dots[r->count++] = dot;
}

/* A model that errs by more than twice as much as the results is left out. */
static void replay(replays *r, gc_type type, int64_t length) {
    double seen = 0, replayed = 0;
    for (int i = 0; i < r->count; i++) {
        const gc_dot *dot = r->dots[i];
        double error = dot->given->what.alpha * gc_trace_slices(dot, type, length, 0).error;
        r->values[r->models][i] = gc_round(dot->exact + error, dot->given->what.types.d);
        seen = hypot(seen, dot->error / gc_envelope(dot));
        replayed = hypot(replayed, error / gc_envelope(dot));
    }
    r->models += replayed <= 2 * seen;
}

static bool some_replay_swaps(const replays *r, int lower, int higher) {
    for (int n = 0; n < r->models; n++)
        if (r->values[n][lower] > r->values[n][higher])
            return true;
    return false;
}

bool gc_keep_their_order(const gc_symptoms *s, gc_type type) {
    if (s->given->activation || s->given->quantisation || s->given->of_complex || gc_errors_are_slight(s))
        return false;
    replays r = {.count = 0};
    gather(&r, s);
    replay(&r, type, gc_ceil_div(s->given->what.shape.k, GC_FEW_SLICES));
    replay(&r, type, gc_ceil_div(s->given->what.shape.k, GC_MOST_NARROW_SLICES));
    replay(&r, type, 1);
    /* One replay that strays far swaps many pairs, so elements are counted. */
    bool is_lower[most_dots] = {0}, is_higher[most_dots] = {0};
    int swapped = 0, lowers = 0, highers = 0;
    for (int i = 0; i < r.count; i++)
        for (int j = 0; j < r.count; j++) {
            const gc_dot *lower = r.dots[i], *higher = r.dots[j];
            if (lower->exact >= higher->exact || lower->d == higher->d || !some_replay_swaps(&r, i, j))
                continue;
            lowers += !is_lower[i], highers += !is_higher[j];
            is_lower[i] = is_higher[j] = true;
            swapped += lower->d > higher->d;
        }
    return (double)gc_min(lowers, highers) >= gc_margins.fewest_in_order * (swapped + 1);
}
