#include "tests/evidence/real_errors.h"
#include "reference/exact.h"

static void note_errors(real_errors *e, gc_matrix d, gc_matrix rest) {
    FOR_EACH(d, i, j) {
        double error =
            fabs(gc_get(&d, i, j) - gc_get(&e->exact, i, j) - (rest.data ? gc_get(&rest, i, j) : 0));
        if (!isfinite(error))
            continue;
        e->largest = fmax(e->largest, error);
        e->of_row[i] = fmax(e->of_row[i], error);
        e->of_col[j] = fmax(e->of_col[j], error);
    }
}

static void note_order(specimen *s, real_errors *e, gc_matrix rest, order how) {
    how.arithmetic = s->order.arithmetic;
    how.habits = s->order.habits;
    if (order_applies(how.kind, s->recipe.what.types.a, how.arithmetic))
        note_errors(e, simulate(s, &s->problem, how), rest);
}

static double least_overflow(const specimen *s) {
    gc_arithmetic allowed = settings_of(s).allowed;
    double largest =
        fmin(gc_largest(gc_format_of(allowed.accumulate)), gc_largest(gc_format_of(allowed.reduction)));
    /* Sums may be held before alpha is applied. */
    return largest * fmin(fabs(s->problem.alpha), 1);
}

real_errors measure_real_errors(specimen *s, bool by_row) {
    real_errors e = {.right = s->d,
                     .exact = copy_of(s, s->d, GC_F64),
                     .magnitudes = magnitudes_of(s),
                     .of_row = gc_new(&s->arena, s->d.rows, sizeof(double), &s->error),
                     .of_col = gc_new(&s->arena, s->d.cols, sizeof(double), &s->error),
                     .overflow = least_overflow(s),
                     .by_row = by_row};
    gc_matrix rest = copy_of(s, s->d, GC_F64);
    gc_exact(s->arena.device, &s->problem, e.exact, rest, &s->error);
    note_errors(&e, s->d, rest);
    const order orders[] = {{SEQUENTIAL, .unfused = true, .c_first = true, .alpha_in_b = true},
                            {REVERSED, .c_first = true},
                            {LANES, .adds_in_output = true, .lanes = 2, .run = 1},
                            {ATOMICS, .slices = 40},
                            {ATOMICS, .slices = 23},
                            {TENSOR_CORES, .c_first = true, .slices = 1, .input_rounding = GC_TOWARD_ZERO,
                             .generation = s->recipe.what.types.a == GC_F32 ? 1 : 2}};
    for (int i = 0; i < GC_COUNT(orders); i++)
        note_order(s, &e, rest, orders[i]);
    /* On regular data all of these orders may round well by luck. Only strict sums are exact by right. */
    if (e.largest > 0 || s->preset ||
        s->order.arithmetic.reduction != gc_compute_type(s->recipe.what.types.a))
        FOR_EACH(e.right, i, j) {
            double right = gc_get(&e.right, i, j);
            e.largest =
                isfinite(right) ? fmax(e.largest, gc_ulp(right, gc_format_of(e.right.type)) / 4) : e.largest;
        }
    /* On regular data, some lengths of slice happen to round well. */
    for (int slices = 2; slices <= 12 && s->order.arithmetic.reduction != s->order.arithmetic.accumulate;
         slices++)
        note_order(s, &e, rest, (order){ATOMICS, .c_first = slices % 2, .slices = slices});
    return e;
}

void allow_an_early_alpha(specimen *s, real_errors *e) {
    if (s->order.arithmetic.math == GC_MATH_TF32)
        note_order(s, e, (gc_matrix){0}, (order){TENSOR_CORES, .alpha_in_b = true, .slices = 1});
}

double real_error_at(const real_errors *e, int64_t row, int64_t col) {
    if (!e->by_row)
        return e->largest;
    /* One row has few elements, and all may happen to round well. */
    return fmax(e->of_row[row], gc_ulp(gc_get(&e->right, row, col), gc_format_of(e->right.type)) / 2);
}

/* Beside an overflow, an Inf or a NaN may be another order's right answer. */
static bool may_overflow(const real_errors *e, int64_t row, int64_t col) {
    return !(gc_get(&e->magnitudes, row, col) < e->overflow &&
             fabs(gc_get(&e->exact, row, col)) < gc_largest(gc_format_of(e->right.type)) / 2);
}

double size_of_fault(const real_errors *e, gc_matrix faulty) {
    double size = 0;
    FOR_EACH(faulty, i, j) {
        double before = gc_get(&e->right, i, j), after = gc_get(&faulty, i, j);
        if (isfinite(before) && isfinite(gc_get(&e->exact, i, j)) &&
            (isfinite(after) || !may_overflow(e, i, j)))
            size = fmax(size,
                        isfinite(after) ? gc_ratio(fabs(after - before), real_error_at(e, i, j)) : INFINITY);
    }
    return size;
}
