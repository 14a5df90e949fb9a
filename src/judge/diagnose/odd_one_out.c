#include "src/judge/diagnose/odd_one_out.h"

/* The sample is too small to miss nothing, and a line at an edge may have an order of its own. */
static bool is_the_only_one(const gc_product *p, double usual) {
    gc_arena arena = {.device = p->arena.device};
    gc_matrix d = gc_matrix_in(&arena, GC_HOST, p->d, p->error);
    int64_t others = 0;
    for (int64_t i = 0; i < d.rows && others <= 1 && !gc_failed(p->error); i++)
        for (int64_t j = 0; j < d.cols; j++)
            others += gc_get(&d, i, j) != usual;
    gc_arena_free(&arena);
    return others == 1;
}

/* In a result of several rows and columns, only the first or last corner can be a tile by itself. */
static bool may_have_its_own_order(const gc_dot *dot, gc_matrix d) {
    return gc_min(d.rows, d.cols) < gc_margins.fewest_in_a_part ||
           (dot->row == d.rows - 1 && dot->col == d.cols - 1) || (!dot->row && !dot->col);
}

static bool stands_out(const gc_dot *odd, const gc_dot *usual) {
    double height = fmax(fabs(odd->given->what.alpha) * fmax(odd->peak, fabs(odd->sum)),
                         fmax(gc_size_of_addends(odd), fabs(odd->exact)));
    return gc_have_the_same_terms(odd, usual) && odd->exact == usual->exact &&
           fabs(odd->error) - fabs(usual->error) >
               gc_margins.swallowed_ulps * gc_ulp(height, gc_format_of(odd->given->what.types.d));
}

gc_findings gc_find_odd_one_out(const gc_settled_result *q) {
    gc_findings found = {0};
    gc_matrix d = q->product->d;
    if (q->sampled < gc_margins.fewest_if_excused || q->given->of_complex || q->given->activation)
        return found;
    const gc_dot *usual = &q->dots[q->dots[0].d == q->dots[1].d ? 0 : 2], *odd = NULL;
    for (const gc_dot *dot = q->dots; dot < q->dots + q->count; dot++) {
        if (dot->d == usual->d)
            continue;
        if (odd || !gc_is_numeric(dot))
            return found;
        odd = dot;
    }
    if (!odd || !stands_out(odd, usual) || may_have_its_own_order(odd, d) ||
        !is_the_only_one(q->product, usual->d))
        return found;
    gc_extent extent = {d.rows * d.cols, 1, d.rows * d.cols - 1,
                        .rows = {1, 1, odd->row + 1, {odd->row}, {odd->row}},
                        .cols = {1, 1, odd->col + 1, {odd->col}, {odd->col}}};
    gc_add_finding(&found, &(gc_finding){GC_UNEXPLAINED, GC_ODD_ONE_OUT, .extent = extent, .examined = 1,
                                         .within_envelope = true});
    return found;
}
