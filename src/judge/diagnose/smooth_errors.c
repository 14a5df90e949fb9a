#include "src/judge/diagnose/smooth_errors.h"
#include "src/arithmetic/slices.h"
#include "src/judge/envelope/trace.h"
#include "src/judge/hypotheses/evidence.h"
#include "src/judge/settle/suspects.h"
#include <stdlib.h>

/* Wrong elements in the order of their keys. No two share a key or a result. */
typedef struct curve {
    const gc_dot *dots[GC_MAX_DOTS];
    double keys[GC_MAX_DOTS];
    int count;
} curve;

/* The product and the addend may be stored before they are added. */
static double reach_of_one_slice(const gc_dot *dot) {
    gc_format format = gc_format_of(dot->given->what.types.d);
    return gc_ulp(dot->given->what.alpha * dot->sum, format) + gc_ulp(gc_size_of_addends(dot), format);
}

/* The allowance also covers a single slice, which may be smooth. So only errors beyond that count. */
static int pick_telling(const gc_symptoms *s, gc_pick *picks) {
    int count = 0;
    for (int i = 0; i < s->count; i++) {
        const gc_dot *dot = &s->dots[i];
        if (fabs(dot->error) > gc_margins.near_the_envelope * gc_envelope(dot) &&
            !gc_has_a_copy(dot, s->dots, dot, gc_have_the_same_result) &&
            fabs(dot->error) > reach_of_one_slice(dot))
            picks[count++].index = i;
    }
    return count;
}

static curve curve_through(const gc_symptoms *s, gc_pick *picks, int count, bool by_sums) {
    for (gc_pick *p = picks; p < picks + count; p++)
        p->key = by_sums ? s->dots[p->index].sum : s->dots[p->index].exact;
    qsort(picks, (size_t)count, sizeof *picks, gc_by_falling_key);
    curve c = {.count = 0};
    for (const gc_pick *p = picks; p < picks + count; p++)
        if (p == picks || p->key != p[-1].key) {
            c.keys[c.count] = p->key;
            c.dots[c.count++] = &s->dots[p->index];
        }
    return c;
}

/* How far an error lies from the line through its two neighbours, in envelopes. This share of them lie
 * nearer. The result's own rounding is the least that can be seen. */
static double roughness(const curve *c, const double *errors, double share) {
    double distances[GC_MAX_DOTS];
    for (int i = 1; i + 1 < c->count; i++) {
        const gc_dot *dot = c->dots[i];
        double along = (c->keys[i] - c->keys[i - 1]) / (c->keys[i + 1] - c->keys[i - 1]);
        double distance = fabs(errors[i] - errors[i - 1] - along * (errors[i + 1] - errors[i - 1]));
        distances[i - 1] = gc_ratio(
            fmax(distance, gc_ulp(dot->d, gc_format_of(dot->given->what.types.d)) / 2), gc_envelope(dot));
    }
    return gc_quantile(distances, c->count - 2, share);
}

/* Few slices err least, but many may be swallowed whole, which is smooth. */
static double least_roughness_of_slices(const gc_symptoms *s, const curve *c) {
    const gc_case *what = &s->given->what;
    double errors[GC_MAX_DOTS], least = INFINITY;
    for (int slices = 2; slices <= GC_MOST_NARROW_SLICES; slices *= 2)
        for (int with_c = 0; with_c <= gc_has_addend(s->given); with_c++) {
            gc_model model = gc_exact_slices(what->types.d, gc_ceil_div(what->shape.k, slices));
            for (int i = 0; i < c->count; i++)
                errors[i] = gc_error_under(c->dots[i], model, with_c);
            least = fmin(least, roughness(c, errors, 0.5));
        }
    return least;
}

/* Of the narrow totals, in steps of any length, that err about as much as these results. Zero if none does.
 */
static double least_roughness_of_totals(const gc_symptoms *s, const curve *c) {
    const gc_case *what = &s->given->what;
    double errors[GC_MAX_DOTS], least = INFINITY;
    for (int64_t step = 1; step < what->shape.k; step *= 2)
        for (int with_c = 0; with_c <= gc_has_addend(s->given); with_c++) {
            int as_large = 0;
            for (int i = 0; i < c->count; i++) {
                errors[i] = gc_error_under(c->dots[i], gc_exact_slices(what->types.d, step), with_c);
                as_large += gc_margins.rougher_by * fabs(errors[i]) >= fabs(c->dots[i]->error);
            }
            least = gc_is_most(as_large, c->count) ? fmin(least, roughness(c, errors, 0.5)) : least;
        }
    return isfinite(least) ? least : 0;
}

typedef double roughness_of_rounding(const gc_symptoms *s, const curve *c);

static bool is_too_smooth(const gc_symptoms *s, const curve *c, roughness_of_rounding *least_roughness) {
    if (c->count < gc_margins.fewest_on_a_curve)
        return false;
    double errors[GC_MAX_DOTS], sizes[GC_MAX_DOTS];
    for (int i = 0; i < c->count; i++) {
        errors[i] = c->dots[i]->error;
        sizes[i] = gc_ratio(fabs(errors[i]), gc_envelope(c->dots[i]));
    }
    double rough = gc_margins.rougher_by * roughness(c, errors, 1 - gc_margins.good_part);
    return gc_median(sizes, c->count) > rough && least_roughness(s, c) > rough;
}

static bool are_smoother_than(const gc_symptoms *s, roughness_of_rounding *least_roughness) {
    const gc_assumptions *given = s->given;
    if (!gc_is_narrow(given->what.types.a) || given->activation || given->quantisation || given->of_complex ||
        given->what.alpha == 0)
        return false;
    gc_pick picks[GC_MAX_DOTS];
    int count = pick_telling(s, picks);
    for (int by_sums = 0; by_sums <= gc_has_addend(given); by_sums++) {
        curve c = curve_through(s, picks, count, by_sums);
        if (is_too_smooth(s, &c, least_roughness))
            return true;
    }
    return false;
}

bool gc_are_too_smooth(const gc_symptoms *s) {
    return gc_reduces_narrowly(s->excused_by) && gc_sum_type(s->excused_by) == s->given->what.types.d &&
           are_smoother_than(s, least_roughness_of_slices);
}

bool gc_are_too_smooth_for_a_sum_in(const gc_symptoms *s, gc_type type) {
    return type == s->given->what.types.d && are_smoother_than(s, least_roughness_of_totals);
}
