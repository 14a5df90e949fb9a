/* An accumulator that is not cleared: an element holds its own sum on top of that of an earlier element, a
 * fixed distance away in its row or column. */
#include "src/judge/envelope/activated.h"
#include "src/judge/hypotheses/families.h"

enum { every_distance_to = 16 };

static bool is_zero(gc_matrix lines, int64_t line) {
    int64_t k = 0;
    while (k < lines.cols && gc_get(&lines, line, k) == 0)
        k++;
    return k == lines.cols;
}

/* The finding's example gives the distance. An element with no terms, such as a padded token's, shows only
 * what was added to it, and any fault of a whole line would pass for its sum. */
static void add_earlier_sum(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    const gc_matrix *d = &s->product->d;
    int64_t row = x->dot.row + f->example.from_row - f->example.row,
            col = x->dot.col + f->example.from_col - f->example.col;
    if (row < 0 || col < 0 || row >= d->rows || col >= d->cols)
        return;
    const gc_problem *p = &s->product->problem;
    x->abstains = p->a.memory == GC_HOST && (is_zero(p->a, row) || is_zero(gc_transposed(p->b), col));
    double earlier = gc_result_at(s, row, col);
    if (s->given->activation && isnan(earlier)) {
        x->abstains = true;
        return;
    }
    /* A bias that is wrong, or is not declared, gives the elements of a line one error. */
    x->rival = x->dot.error - (earlier - gc_exact_at(s, row, col));
    x->dot.c = gc_addend(&x->dot) + earlier - gc_addend_at(s, row, col);
    x->given.what.beta = 1;
    x->dot.bias = 0;
    x->slack += isfinite(earlier) ? gc_ulp(earlier, gc_format_of(d->type)) / 2 : 0;
    x->slack += isfinite(earlier) ? 2 * gc_rounding_before_activation(s->given, earlier) : 0;
    x->example.from_row = row;
    x->example.from_col = col;
}

/* Each block's sum of codes starts from the last one's, so its terms meet the scales of all later blocks. */
static void carry_blocks(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    (void)s, (void)f;
    gc_coded_element e = gc_stretches_of(&x->dot);
    double *a = gc_lines_to_alter(x), remaining = 0;
    for (gc_stretch stretch = {0}; gc_next_stretch(&e, &stretch);)
        remaining += gc_scale_in(&e, &stretch);
    for (gc_stretch stretch = {0}; gc_next_stretch(&e, &stretch);) {
        double scale = gc_scale_in(&e, &stretch);
        for (int64_t k = stretch.first; k < stretch.end && scale != 0; k++)
            a[k] *= remaining / scale;
        remaining -= scale;
    }
}

void gc_propose_carried_sums(gc_search *s) {
    if (gc_tables_of(s->symptoms, GC_OF_A) || gc_tables_of(s->symptoms, GC_OF_B))
        gc_try_hypothesis(
            s, &(gc_hypothesis){{GC_STALE_STATE, .symptom = GC_BLOCKS_CARRIED}, carry_blocks, 4, 0});
    /* A sum on top of no terms is also a value in the wrong place. */
    bool shows_own_terms = false;
    for (const gc_dot *dot = s->symptoms->dots; dot < s->symptoms->dots + s->symptoms->count; dot++)
        shows_own_terms |= dot->nonzero > 0;
    const gc_matrix *d = &s->symptoms->product->d;
    for (int64_t distance = 1; distance < gc_max(d->rows, d->cols);
         distance += distance < every_distance_to ? 1 : distance)
        for (int way = 0; way < 4; way++) {
            gc_hypothesis h = {{.cause = GC_STALE_STATE,
                                .symptom = GC_CARRIED_SUM,
                                .look_alikes = shows_own_terms ? 0 : 1ULL << GC_MISPLACED},
                               add_earlier_sum,
                               5 + (way & ~1) + gc_cost_of_number(distance),
                               GC_ENDS_THE_SUM};
            *(way % 2 ? &h.finding.example.from_row : &h.finding.example.from_col) =
                way < 2 ? -distance : distance;
            gc_try_hypothesis(s, &h);
        }
}
