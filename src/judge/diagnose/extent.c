#include "src/judge/diagnose/extent.h"
#include "src/judge/envelope/activated.h"

/* In terms. A wrong element takes about 4 ns for each, and a right one 50, since it needs its envelope.
 * Telling two faults apart is worth more time. */
static const double work_on_one_fault = 1 << 23, work_on_a_mix = 1 << 26, work_on_right_ones = 1 << 19;
enum { cost_of_a_call = 64, fewest_checked = 32, most_checked = 1 << 20 };

typedef enum outcome { FOLLOWS, CONTRARY, CANNOT_TELL } outcome;

/* A dot in plain double arithmetic, which is enough to see that a prediction takes off nearly all of a
 * large error. */
static gc_dot rough_dot(const gc_symptoms *s, int64_t index, double *lines) {
    const gc_product *p = s->product;
    int64_t terms = s->given->what.shape.k;
    gc_dot dot = {s->given, index / p->d.cols, index % p->d.cols, .a = lines, .b = lines + terms};
    for (int64_t k = 0; k < terms; k++) {
        lines[k] = gc_get(&p->problem.a, dot.row, k);
        lines[terms + k] = gc_get(&p->problem.b, k, dot.col);
    }
    dot.c = p->problem.c.data ? gc_get(&p->problem.c, dot.row, dot.col) : 0;
    dot.bias = p->bias ? p->bias[dot.col] : 0;
    dot.d = dot.stored = gc_get(&p->d, dot.row, dot.col);
    dot.sum = gc_sum_of_products(dot.a, dot.b, terms);
    dot.exact = s->given->what.alpha * dot.sum + gc_addend(&dot);
    if (s->given->activation)
        gc_pull_back(&dot, dot.exact);
    dot.error = dot.d - dot.exact;
    return dot;
}

static outcome examine(const gc_symptoms *s, const gc_explanation *e, int64_t index, double *room) {
    gc_dot dot = rough_dot(s, index, room + gc_room_for(s->given));
    if (e->parts->traits & GC_PER_ELEMENT || e->parts[e->count - 1].traits & GC_ENDS_THE_SUM) {
        gc_sum_up(&dot);
        gc_first_envelope(&dot);
    }
    gc_altered x;
    gc_alter(s, e->parts, e->count, &dot, room, &x);
    if (x.abstains)
        return CANNOT_TELL;
    double left = fabs(gc_left_by(&x, &dot)),
           rounding = gc_ulp(dot.d, gc_format_of(s->given->what.types.d)) / 2;
    bool is_wrong = gc_is_marked(s->wrong, index);
    if (is_wrong && isfinite(dot.error) &&
        left <= fmax(gc_margins.left_without_replay * fabs(dot.error), rounding))
        return FOLLOWS;
    return !gc_holds(&x) ? CONTRARY : is_wrong ? FOLLOWS : CANNOT_TELL;
}

typedef struct checked {
    int64_t *indices;
    outcome *outcomes;
    int count;
} checked;

static checked check_some(gc_arena *arena, const gc_symptoms *s, const gc_explanation *e, const gc_marks *of,
                          double work) {
    gc_error *error = s->product->error;
    double each = (double)(s->given->what.shape.k + cost_of_a_call) *
                  (e->parts->traits & (GC_PER_ELEMENT | GC_ENDS_THE_SUM) ? 8 : 1);
    each += e->parts->traits & GC_SLOW_TO_FIT ? fmin((double)gc_element_count(s->product), 1 << 20) : 0;
    int wanted = (int)gc_min(gc_clamp((int64_t)(work / each), fewest_checked, most_checked), of->count);
    checked p = {gc_new(arena, wanted, sizeof *p.indices, error),
                 gc_new(arena, wanted, sizeof *p.outcomes, error), 0};
    p.count = p.outcomes && wanted ? gc_spread_over(of, wanted, p.indices) : 0;
#pragma omp parallel if (p.count * each > 1 << 16)
    {
        gc_arena scratch = {0};
        gc_error ignored = {0};
        double *room = gc_allocate(&scratch, GC_HOST, 2 * gc_room_for(s->given), sizeof *room, &ignored);
#pragma omp for schedule(dynamic, 8)
        for (int i = 0; i < p.count; i++)
            p.outcomes[i] = room ? examine(s, e, p.indices[i], room) : CANNOT_TELL;
        gc_arena_free(&scratch);
    }
    return p;
}

static int count_of(const checked *p, outcome wanted) {
    int count = 0;
    for (int i = 0; i < p->count; i++)
        count += p->outcomes[i] == wanted;
    return count;
}

static bool is_finite_at(const gc_matrix *d, int64_t index) {
    return isfinite(gc_get(d, index / d->cols, index % d->cols));
}

/* An element that was not examined goes with the next that was, unless it is NaN or Inf. */
static void sort_wrong_ones(const gc_symptoms *s, const checked *p, gc_marks *following, gc_marks *left_over,
                            gc_marks *untold) {
    const gc_matrix *d = &s->product->d;
    int at = 0;
    for (int64_t index = gc_next_mark(s->wrong, 0); index >= 0 && p->count;
         index = gc_next_mark(s->wrong, index + 1)) {
        at += at + 1 < p->count && index > p->indices[at];
        outcome o = index == p->indices[at] || is_finite_at(d, index) ? p->outcomes[at] : CONTRARY;
        gc_add_mark(o == FOLLOWS ? following : o == CONTRARY ? left_over : untold, index);
    }
}

static bool have_a_gap(const gc_runs *x, const gc_runs *y) {
    return x->first[0] > y->end || y->first[0] > x->end;
}

/* Wrong elements of which the cause predicts nothing, such as those that it would read from beyond an
 * operand, are put down to it. But not if it spares some elements and they lie apart from it, nor NaN and
 * Inf if it leaves others. */
static void pass_on_untold_ones(const gc_symptoms *s, const gc_marks *untold, const gc_region *following,
                                bool spares_some, gc_marks *left_over) {
    const gc_matrix *d = &s->product->d;
    if (!untold->count || !following->wrong)
        return;
    gc_region region;
    gc_map_region(&region, untold, s->product->error);
    bool lie_apart = spares_some && gc_makes_a_pattern(untold->count) &&
                     (have_a_gap(&region.in_rows, &following->in_rows) ||
                      have_a_gap(&region.in_cols, &following->in_cols));
    bool leaves_non_finite = false;
    for (int64_t index = gc_next_mark(left_over, 0); index >= 0 && !leaves_non_finite;
         index = gc_next_mark(left_over, index + 1))
        leaves_non_finite = !is_finite_at(d, index);
    for (int64_t index = gc_next_mark(untold, 0); index >= 0; index = gc_next_mark(untold, index + 1))
        if (lie_apart || (leaves_non_finite && !is_finite_at(d, index)))
            gc_add_mark(left_over, index);
}

gc_extent gc_measure_extent(gc_arena *arena, const gc_symptoms *s, const gc_explanation *e,
                            gc_marks *left_over) {
    gc_error *error = s->product->error;
    gc_arena scratch = {0};
    gc_marks following = gc_new_marks(&scratch, s->wrong->rows, s->wrong->cols, error);
    gc_marks untold = gc_new_marks(&scratch, s->wrong->rows, s->wrong->cols, error);
    gc_marks right = gc_complement(&scratch, s->wrong, error);
    *left_over = gc_new_marks(arena, s->wrong->rows, s->wrong->cols, error);
    gc_extent extent = {0};
    if (!gc_failed(error)) {
        checked wrong = check_some(&scratch, s, e, s->wrong,
                                   e->test.holding < s->count ? work_on_a_mix : work_on_one_fault);
        sort_wrong_ones(s, &wrong, &following, left_over, &untold);
        checked others = e->parts->traits & GC_PER_ELEMENT
                             ? (checked){0}
                             : check_some(&scratch, s, e, &right, work_on_right_ones);
        gc_region region;
        gc_map_region(&region, &following, error);
        int64_t spared = others.count ? count_of(&others, CONTRARY) : right.count;
        pass_on_untold_ones(s, &untold, &region, spared > 0, left_over);
        extent =
            (gc_extent){.checked = wrong.count - count_of(&wrong, CANNOT_TELL) + others.count,
                        .showing = following.count,
                        .contrary = left_over->count + spared,
                        .is_estimate = wrong.count < s->wrong->count && following.count < s->wrong->count,
                        .rows = region.in_rows,
                        .cols = region.in_cols};
        gc_count_whole_elements(&extent, s, &following);
    }
    gc_arena_free(&scratch);
    return extent;
}
