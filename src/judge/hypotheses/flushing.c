/* Subnormal numbers that became zero: the inputs, the result, or every product or sum as well. */
#include "src/judge/hypotheses/families.h"

static void flush(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms;
    const gc_assumptions *given = &x->given;
    gc_type wide = given->what.allowed.accumulate;
    if (f->operands) {
        double *lines = gc_lines_to_alter(x);
        for (int64_t k = 0; k < 2 * given->what.shape.k; k++)
            lines[k] =
                gc_flushed(lines[k], k < given->what.shape.k ? given->what.types.a : given->what.types.b);
    }
    double value = gc_altered_value(x), result = value, sum = 0, lost = 0;
    if (f->symptom == GC_FLUSHED_PRODUCTS || f->symptom == GC_FLUSHED_SUMS) {
        for (int64_t k = 0; k < given->what.shape.k; k++) {
            double term = x->dot.a[k] * x->dot.b[k],
                   kept = f->symptom == GC_FLUSHED_PRODUCTS ? gc_flushed(term, wide) : term;
            double next = sum + kept;
            sum = gc_flushed(next, wide);
            lost += (term - kept) + (next - sum);
        }
        result = sum == 0 ? gc_flushed(gc_addend(&x->dot), wide) : value - given->what.alpha * lost;
    }
    x->contradicts |=
        f->symptom != GC_FLUSHED_INPUTS && gc_flushed(x->dot.d, given->what.types.d) != x->dot.d;
    if (f->symptom != GC_FLUSHED_INPUTS)
        x->shift += gc_flushed(result, given->what.types.d) - value;
    gc_allow_finding(&x->given, f);
}

static bool is_subnormal_at(const gc_matrix *d, int64_t row, int64_t col) {
    return gc_flushed(gc_get(d, row, col), d->type) == 0 && gc_get(d, row, col) != 0;
}

/* Where the rows of wrong elements cross their columns. Subnormal f16 results are common, and so are blocks
 * of zeros among them, so those are sought everywhere, or in the first rows. */
static bool subnormals_survive(const gc_symptoms *s) {
    enum { most_looked_at = 1 << 16 };
    const gc_matrix *d = &s->product->d;
    bool is_common = gc_has_short_range(d->type);
    int64_t places = is_common ? gc_min(d->rows * d->cols, most_looked_at) : (int64_t)s->count * s->count;
    for (int64_t i = 0; i < places && d->memory == GC_HOST; i++)
        if (is_common ? is_subnormal_at(d, i / d->cols, i % d->cols)
                      : is_subnormal_at(d, s->dots[i / s->count].row, s->dots[i % s->count].col))
            return true;
    return false;
}

void gc_propose_flushing(gc_search *s) {
    enum { both = GC_OF_A | GC_OF_B };
    static const gc_finding ways[] = {{GC_FLUSHED_SUBNORMALS, GC_FLUSHED_INPUTS, .operands = both},
                                      {GC_FLUSHED_SUBNORMALS, GC_FLUSHED_RESULTS, .operands = 0},
                                      {GC_FLUSHED_SUBNORMALS, GC_FLUSHED_SUMS, .operands = both},
                                      {GC_FLUSHED_SUBNORMALS, GC_FLUSHED_PRODUCTS, .operands = both},
                                      {GC_FLUSHED_SUBNORMALS, GC_FLUSHED_RESULTS, .operands = both}};
    for (int i = 0, count = subnormals_survive(s->symptoms) ? 1 : GC_COUNT(ways); i < count; i++)
        gc_try_hypothesis(s,
                          &(gc_hypothesis){ways[i], flush, 1 + i / 8.0,
                                           GC_IS_FACTOR | GC_IS_CONSTANT |
                                               (ways[i].symptom == GC_FLUSHED_INPUTS ? 0 : GC_ENDS_THE_SUM)});
}
