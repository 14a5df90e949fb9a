/* A factor for each row, for each column, or both, as when scales are applied wrongly. Each element's factor
 * is fitted to other elements of its lines, never to itself. */
#include "src/judge/hypotheses/families.h"

enum { most_mates = 12, most_looked_at = 96 };

typedef struct element {
    int64_t row, col;
    double exact, result; /* of the part that is scaled */
} element;

/* c_factor is 1 if beta·C is scaled too. */
static element element_at(const gc_symptoms *s, const gc_finding *f, int64_t row, int64_t col) {
    double apart = f->c_factor != 0 ? 0 : gc_addend_at(s, row, col);
    return (element){row, col, gc_exact_at(s, row, col) - apart, gc_result_at(s, row, col) - apart};
}

/* Other wrong elements of the row, or of the column. */
static int find_mates(const gc_symptoms *s, const gc_finding *f, const gc_dot *dot, bool in_row,
                      element *mates) {
    const gc_runs *runs = in_row ? &s->region->in_cols : &s->region->in_rows;
    int64_t first = runs->first[0], length = runs->end - first, own = in_row ? dot->col : dot->row;
    int count = 0;
    for (int64_t n = 1; n < gc_min(length, most_looked_at) && count < most_mates; n++) {
        int64_t at = first + (own - first + n * (length > most_looked_at ? 2654435761 : 1)) % length;
        int64_t row = in_row ? dot->row : at, col = in_row ? at : dot->col;
        if (at == own || !gc_is_wrong_at(s, row, col))
            continue;
        mates[count] = element_at(s, f, row, col);
        count += isfinite(mates[count].result / mates[count].exact);
    }
    return count;
}

static double blend_at(const gc_symptoms *s, int64_t row, int64_t col) {
    const gc_problem *p = &s->product->problem;
    double sum = 0;
    for (int64_t k = 0; k < p->a.cols; k++)
        sum += gc_get(&p->a, row, k) * gc_get(&p->b, k, col) * gc_blend_weight(k);
    return sum;
}

/* The rival takes the line's errors for equal, or for one multiple of their blends. */
static double fit_one_line(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    element mates[most_mates], *largest = mates;
    int count = find_mates(s, f, &x->dot, f->operands == GC_OF_A, mates);
    long double along = 0, squares = 0, errors = 0;
    for (element *m = mates; m < mates + count; m++) {
        along += (long double)m->exact * m->result;
        squares += (long double)m->exact * m->exact;
        errors += m->result - m->exact;
        largest = fabs(m->exact) > fabs(largest->exact) ? m : largest;
    }
    if (!count)
        return NAN;
    double by_blends =
        (largest->result - largest->exact) * (x->dot.blend / blend_at(s, largest->row, largest->col));
    x->rival = fmin(fabs(x->dot.error - (double)(errors / count)),
                    fabs(x->dot.error - by_blends) / gc_margins.crudeness_of_a_blend);
    x->looseness = gc_margins.looseness_of_a_line_factor * fmax(1, fabs(x->dot.exact / largest->exact));
    return (double)(along / squares);
}

/* With factors r·c, the ratios at three corners of a rectangle give the fourth. */
static double fit_both_lines(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    element in_row[most_mates], in_col[most_mates];
    int count =
        (int)gc_min(find_mates(s, f, &x->dot, true, in_row), find_mates(s, f, &x->dot, false, in_col));
    double factor = NAN, firmest = 0;
    for (int i = 0; i < count; i++) {
        element *p = &in_row[i], *q = &in_col[i], corner = element_at(s, f, q->row, p->col);
        double firmness = fmin(fmin(fabs(p->exact), fabs(q->exact)), fabs(corner.exact));
        if (!(firmness > firmest))
            continue;
        firmest = firmness;
        factor = p->result / p->exact * (q->result / q->exact) / (corner.result / corner.exact);
        double by_offsets = (p->result - p->exact) + (q->result - q->exact) - (corner.result - corner.exact);
        double by_blends = (p->result / blend_at(s, p->row, p->col)) *
                           (q->result / blend_at(s, q->row, q->col)) /
                           (corner.result / blend_at(s, corner.row, corner.col)) * x->dot.blend;
        x->rival = fmin(fabs(x->dot.error - by_offsets),
                        fabs(x->dot.d - (f->c_factor != 0 ? 0 : gc_addend(&x->dot)) - by_blends) /
                            gc_margins.crudeness_of_a_blend);
    }
    x->looseness = gc_margins.looseness_of_two_line_factors;
    return factor;
}

static void apply_factor(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    double factor = (f->operands == (GC_OF_A | GC_OF_B) ? fit_both_lines : fit_one_line)(s, f, x);
    /* A line of zeros has other causes. */
    if (!isfinite(factor * x->given.what.alpha) || factor == 0 || fabs(factor - 1) < gc_leeway_of_a_factor(s))
        return;
    x->given.what.alpha *= factor;
    x->given.what.beta *= f->c_factor != 0 ? factor : 1;
    x->dot.bias *= f->c_factor != 0 ? factor : 1;
    x->example.factor = factor;
}

void gc_propose_line_factors(gc_search *s) {
    for (unsigned operands = GC_OF_A;
         operands <= (gc_has_long_sums(s->symptoms) ? GC_OF_B : GC_OF_A | GC_OF_B); operands++)
        for (int with_c = 0; with_c <= gc_has_addend(s->symptoms->given); with_c++)
            gc_try_hypothesis(s, &(gc_hypothesis){{GC_WRONG_SCALE, GC_LINE_FACTORS, .c_factor = with_c,
                                                   .operands = operands},
                                                  apply_factor,
                                                  operands == (GC_OF_A | GC_OF_B) ? 24 : 12,
                                                  GC_FITTED | GC_PER_ELEMENT | GC_ENDS_THE_SUM});
}
