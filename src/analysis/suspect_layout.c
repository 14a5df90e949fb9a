/* A kernel that walks the right buffers with the wrong strides. */
#include "src/analysis/diagnosis.h"

enum { jurors = 4, nearby = 32, most_candidates = 2 * nearby + 16 };

static bool by_rows(const gc_matrix *m) {
    return m->col_stride == 1 && (m->row_stride != 1 || m->cols == 1);
}

static int64_t leading_dimension(const gc_matrix *m) {
    return by_rows(m) ? m->row_stride : m->col_stride;
}

static gc_matrix with_layout(gc_matrix m, bool rows, int64_t leading) {
    m.row_stride = rows ? leading : 1;
    m.col_stride = rows ? 1 : leading;
    return m;
}

static gc_matrix in_other_order(gc_matrix m) {
    return with_layout(m, !by_rows(&m), by_rows(&m) ? m.rows : m.cols);
}

static int64_t offset_of(const gc_matrix *m, int64_t row, int64_t col) {
    return row * m->row_stride + col * m->col_stride;
}

static bool is_inside(const gc_matrix *misread, int64_t row, int64_t col, const gc_matrix *real) {
    return offset_of(misread, row, col) <= offset_of(real, real->rows - 1, real->cols - 1);
}

/* The strides that the kernel is supposed to have used. */
typedef struct reading {
    gc_matrix a, b, d;
    bool d_by_rows;
} reading;

/* Leaves the shift at zero where the kernel would have left the buffers, or skipped this element. */
static void predict(const gc_diagnosis *dx, const reading *r, int index, gc_prediction *p) {
    const gc_witness *w = dx->wrong[index];
    int64_t terms = dx->trial->terms, at = offset_of(&dx->d, w->row, w->col);
    int64_t leading = gc_max(r->d_by_rows ? r->d.row_stride : r->d.col_stride, 1);
    int64_t i = r->d_by_rows ? at / leading : at % leading, j = r->d_by_rows ? at % leading : at / leading;
    if (i >= dx->d.rows || j >= dx->d.cols || !is_inside(&r->a, i, terms - 1, &dx->problem.a) ||
        !is_inside(&r->b, terms - 1, j, &dx->problem.b))
        return;
    long double sum = 0, squares = 0;
    for (int64_t k = 0; k < terms; k++) {
        long double term = (long double)gc_get(&r->a, i, k) * gc_get(&r->b, k, j);
        sum += term;
        squares += term * term;
    }
    p->shift[index] = dx->trial->alpha * (double)(sum - dx->prefix[index][terms]);
    p->slack[index] = fabs(dx->trial->alpha) * dx->trial->multiplier *
                      gc_unit_roundoff(dx->trial->allowed.accumulate) * sqrt((double)terms) *
                      (double)(fabsl(sum) + sqrtl(squares));
}

static void consider(gc_diagnosis *dx, const reading *r, gc_finding finding, double cost) {
    gc_prediction p = {0};
    bool promising = false;
    for (int n = 0; n < jurors && !promising; n++) {
        int i = n * dx->count / jurors;
        predict(dx, r, i, &p);
        const gc_witness *w = dx->wrong[i];
        promising = gc_is_numeric(w) && p.shift[i] != 0 &&
                    fabs(w->error - p.shift[i]) <= gc_search_tolerance(w) + p.slack[i];
    }
    for (int i = 0; promising && i < dx->count; i++)
        predict(dx, r, i, &p);
    if (promising)
        gc_weigh(dx, finding, &p, cost);
}

static void suspect_leading_dimension(gc_diagnosis *dx, reading r, unsigned operand) {
    gc_matrix *m = operand == GC_OF_A ? &r.a : operand == GC_OF_B ? &r.b : &r.d;
    bool rows = by_rows(m);
    int64_t right = leading_dimension(m);
    int64_t candidates[most_candidates] = {dx->d.rows, dx->d.cols, dx->trial->terms, 2 * right, right / 2};
    int count = 5;
    for (int64_t step = 64; step <= 1024; step *= 2)
        candidates[count++] = gc_round_up(right, step);
    for (int distance = -nearby; dx->trial->terms <= 8192 && distance <= nearby; distance++)
        candidates[count++] = right + distance;
    for (int i = 0; i < count; i++)
        if (candidates[i] > 0 && candidates[i] != right) {
            *m = with_layout(*m, rows, candidates[i]);
            consider(dx, &r,
                     (gc_finding){.cause = GC_WRONG_LAYOUT,
                                  .symptom = GC_LEADING_DIMENSION,
                                  .operands = operand,
                                  .count = candidates[i],
                                  .first = right},
                     i < 3 ? 7 : 11);
        }
}

/* C read in the other order, or a bias added along the wrong axis. */
static void suspect_c(gc_diagnosis *dx) {
    const gc_matrix *c = &dx->problem.c;
    gc_matrix misread = !c->row_stride || !c->col_stride ? gc_transposed(*c) : in_other_order(*c);
    gc_prediction p = {0};
    for (int i = 0; i < dx->count; i++) {
        const gc_witness *w = dx->wrong[i];
        if (is_inside(&misread, w->row, w->col, c))
            p.shift[i] = dx->trial->beta * (gc_get(&misread, w->row, w->col) - w->c);
    }
    gc_weigh(dx, (gc_finding){.cause = GC_WRONG_LAYOUT, .symptom = GC_C_TRANSPOSED}, &p, 6);
}

static bool is_blas_layout(const gc_matrix *m) {
    return (m->row_stride == 1 || m->col_stride == 1) && m->row_stride >= 0 && m->col_stride >= 0;
}

void gc_suspect_layout(gc_diagnosis *dx) {
    if (dx->trial->beta != 0 && is_blas_layout(&dx->problem.c))
        suspect_c(dx);
    if (!dx->trial->terms || !is_blas_layout(&dx->problem.a) || !is_blas_layout(&dx->problem.b) ||
        !is_blas_layout(&dx->d))
        return;
    const reading right = {dx->problem.a, dx->problem.b, dx->d, by_rows(&dx->d)};
    for (unsigned operands = 1; operands <= (GC_OF_A | GC_OF_B | GC_OF_D); operands++) {
        reading r = {operands & GC_OF_A ? in_other_order(right.a) : right.a,
                     operands & GC_OF_B ? in_other_order(right.b) : right.b,
                     operands & GC_OF_D ? in_other_order(right.d) : right.d,
                     right.d_by_rows != !!(operands & GC_OF_D)};
        consider(dx, &r,
                 (gc_finding){.cause = GC_WRONG_LAYOUT, .symptom = GC_TRANSPOSED, .operands = operands},
                 4 + operands / 8.0);
    }
    for (unsigned operand = GC_OF_A; operand <= GC_OF_D && !gc_is_settled(dx); operand *= 2)
        suspect_leading_dimension(dx, right, operand);
}
