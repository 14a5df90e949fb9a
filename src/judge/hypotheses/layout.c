/* A kernel that walks the right buffers with the wrong strides. A file does not show how its matrix was
 * stored, so the storage is part of the hypothesis too. */
#include "src/judge/envelope/complex_dot.h"
#include "src/judge/hypotheses/families.h"
#include <stdlib.h>

enum { nearby = 32, most_nearby_terms = 8192 };

/* As the kernel got them. */
typedef struct buffers {
    const gc_matrix *a, *b, *c, *d;
} buffers;

static buffers buffers_of(const gc_symptoms *s) {
    const gc_product *p = s->product;
    return p->of_complex ? (buffers){&p->of_complex->a, &p->of_complex->b, &p->of_complex->c, &p->complex_d}
                         : (buffers){&p->problem.a, &p->problem.b, &p->problem.c, &p->d};
}

typedef struct storage {
    bool by_rows;
    int64_t leading;
} storage;

static storage storage_of(const gc_matrix *m) {
    bool by_rows = m->col_stride == 1 && (m->row_stride != 1 || m->cols == 1);
    return (storage){by_rows, gc_max(by_rows ? m->row_stride : m->col_stride, 1)};
}

static storage packed(const gc_matrix *m, bool by_rows) {
    return (storage){by_rows, by_rows ? m->cols : m->rows};
}

static inline int64_t offset_in(storage s, int64_t row, int64_t col) {
    return s.by_rows ? row * s.leading + col : col * s.leading + row;
}

typedef struct place {
    int64_t row, col;
} place;

static inline place place_in(storage s, int64_t offset) {
    int64_t major = offset / s.leading, minor = offset % s.leading;
    return s.by_rows ? (place){major, minor} : (place){minor, major};
}

typedef struct mix_up {
    storage real, assumed;
} mix_up;

static mix_up mix_up_of(const gc_finding *f, unsigned operand, const gc_matrix *m) {
    storage given = storage_of(m), other = packed(m, !given.by_rows);
    if (!(f->operands & operand))
        return (mix_up){given, given};
    return f->symptom == GC_TRANSPOSED       ? (mix_up){given, other}
           : f->symptom == GC_VIEW_AS_PACKED ? (mix_up){other, packed(m, given.by_rows)}
                                             : (mix_up){{given.by_rows, f->first}, {given.by_rows, f->count}};
}

/* Reads a row, or a column, as the kernel would. Padding that the caller's matrix lacks is taken for zeros.
 * Scales lie apart from the codes, so they stay right. False if that leaves the buffer. */
static bool read_line(double *line, const gc_matrix *m, const gc_scales *tables, mix_up how, int64_t at,
                      bool is_row) {
    int64_t length = is_row ? m->cols : m->rows;
    int64_t offset = offset_in(how.assumed, is_row ? at : 0, is_row ? 0 : at);
    int64_t step = how.assumed.by_rows == is_row ? 1 : how.assumed.leading;
    storage given = storage_of(m);
    if (offset + (length - 1) * step > offset_in(how.real, m->rows - 1, m->cols - 1))
        return false;
    bool is_as_given = given.by_rows == how.real.by_rows && given.leading == how.real.leading && !tables &&
                       !gc_is_complex(m->type);
    for (int64_t k = 0; is_as_given && k < length; k++)
        line[k] = gc_load(m->data, m->type, offset + k * step);
    for (int64_t k = 0; !is_as_given && k < length; k++) {
        place p = place_in(how.real, offset + k * step);
        bool is_inside = p.row < m->rows && p.col < m->cols;
        if (gc_is_complex(m->type))
            gc_put_pair(line, k, is_inside ? gc_get_complex(m, p.row, p.col) : (gc_complex){0, 0});
        else
            line[k] = is_inside ? gc_get(m, p.row, p.col) : 0;
        if (tables)
            line[k] = gc_value_in(
                tables, at, k,
                is_inside ? gc_code_in(tables, is_row ? p.row : p.col, is_row ? p.col : p.row, line[k]) : 0);
    }
    return true;
}

/* From complex entries as they were read to the lines of the real problem. */
static void embed_lines(const gc_finding *f, const gc_altered *x, double *a, double *b) {
    unsigned conjugates = x->given.of_complex->conjugates;
    bool of_a = !!(conjugates & GC_CONJUGATE_A) != (f->with_conjugate && f->operands & GC_OF_A),
         of_b = !!(conjugates & GC_CONJUGATE_B) != (f->with_conjugate && f->operands & GC_OF_B);
    for (int64_t k = 0; a && k < gc_stated_terms(&x->given); k++)
        gc_put_pair(a, k, gc_conjugate_if(gc_pair_at(a, k), of_a));
    for (int64_t k = 0; b && k < gc_stated_terms(&x->given); k++)
        gc_put_pair(b, k, gc_pair_for(gc_conjugate_if(gc_pair_at(b, k), of_b), x->dot.col));
    if (b)
        gc_turn_column(&x->given, b);
}

/* It abstains where the kernel would have left the buffers, or skipped this element. */
static void use_other_strides(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    buffers of = buffers_of(s);
    int64_t parts = gc_parts_of_entry(s->given);
    mix_up of_d = mix_up_of(f, GC_OF_D, of.d);
    place meant = {x->dot.row, x->dot.col / parts};
    if (f->operands & GC_OF_D)
        meant = place_in(of_d.assumed, offset_in(of_d.real, meant.row, meant.col));
    double *lines = gc_lines_to_alter(x), *a = f->operands & (GC_OF_A | GC_OF_D) ? lines : NULL,
           *b = f->operands & (GC_OF_B | GC_OF_D) ? lines + parts * of.a->cols : NULL;
    x->abstains =
        meant.row >= of.d->rows || meant.col >= of.d->cols ||
        (a && !read_line(a, of.a, gc_tables_of(s, GC_OF_A), mix_up_of(f, GC_OF_A, of.a), meant.row, true)) ||
        (b && !read_line(b, of.b, gc_tables_of(s, GC_OF_B), mix_up_of(f, GC_OF_B, of.b), meant.col, false));
    if (x->given.of_complex)
        embed_lines(f, x, a, b);
    /* C may be laid out like D, or added apart from the product. */
    if (f->c_factor == 0 || x->abstains)
        return;
    const gc_matrix *c = &s->product->problem.c;
    x->dot.c = c->data ? gc_get(c, meant.row, parts * meant.col + x->dot.col % parts) : 0;
    x->dot.bias = s->product->bias ? s->product->bias[meant.col] : 0;
}

static bool has_one_entry(const gc_symptoms *s, const double *line) {
    int64_t nonzero = 0;
    for (int64_t k = 0; k < s->given->what.shape.k; k++)
        nonzero += line[k] != 0;
    return nonzero <= 1;
}

/* Where a line has one entry, as in a one-hot operand, some stride leads from its k to any other. The other
 * lines, which that stride would spoil too, must bear it out. */
static bool rests_on_one_k(const gc_symptoms *s) {
    return (gc_is_one_row(s->region) && has_one_entry(s, s->dots->a)) ||
           (gc_is_one_column(s->region) && has_one_entry(s, s->dots->b));
}

static void consider(gc_search *s, gc_finding f, double cost) {
    f.cause = GC_WRONG_LAYOUT;
    /* Nor does any other lone line tell a stride from a line that was taken for another. */
    const gc_region *r = s->symptoms->region;
    cost += gc_is_one_row(r) || gc_is_one_column(r) ? gc_margins.cost_of_a_part : 0;
    for (int with_c = 0; with_c <= (f.operands & GC_OF_D && gc_has_addend(s->symptoms->given)); with_c++) {
        f.c_factor = with_c;
        gc_try_hypothesis(s, &(gc_hypothesis){f, use_other_strides, cost + with_c, 0});
    }
}

/* The kernel's leading dimension is another than the given one; or it is the given one, and the buffer's was
 * larger. */
static void consider_leading(gc_search *s, unsigned operand, const gc_matrix *m, int64_t other, double cost) {
    storage given = storage_of(m);
    if (other < 1 || other == given.leading)
        return;
    consider(
        s,
        (gc_finding){
            .symptom = GC_LEADING_DIMENSION, .operands = operand, .count = other, .first = given.leading},
        cost);
    if (other > given.leading && given.leading == packed(m, given.by_rows).leading)
        consider(
            s,
            (gc_finding){
                .symptom = GC_LEADING_DIMENSION, .operands = operand, .count = given.leading, .first = other},
            cost);
}

static bool are_one_or_two_of_many(const gc_runs *wrong, int64_t lines) {
    return wrong->covered <= 2 && lines > 2 * wrong->covered;
}

/* Some stride leads from one line to any other, as a swap does. But it would spoil the other lines too. */
static bool spares_the_other_lines(const gc_region *r, unsigned operand) {
    return (operand != GC_OF_B && are_one_or_two_of_many(&r->in_rows, r->rows)) ||
           (operand != GC_OF_A && are_one_or_two_of_many(&r->in_cols, r->cols));
}

static void propose_leading_dimension(gc_search *s, unsigned operand, const gc_matrix *m) {
    buffers of = buffers_of(s->symptoms);
    int64_t given = storage_of(m).leading;
    const int64_t likely[] = {of.d->rows, of.d->cols, of.a->cols, 2 * given, given / 2, 3 * given, 4 * given};
    for (int i = 0; i < GC_COUNT(likely); i++)
        consider_leading(s, operand, m, likely[i], i < 3 ? 7 : 9);
    for (int64_t step = 4; step <= 1024 && !gc_has_long_sums(s->symptoms); step *= 2) {
        if (gc_round_up(given, step) != gc_round_up(given, step / 2) || step == 4)
            consider_leading(s, operand, m, gc_round_up(given, step), 9);
        consider_leading(s, operand, m, given + step, 10);
    }
    for (int distance = -nearby; of.a->cols <= most_nearby_terms && distance <= nearby; distance++)
        consider_leading(s, operand, m, given + distance, 8 + gc_cost_of_number(abs(distance) | !distance));
}

/* C read in the other order, or a bias added along the wrong axis. */
static void transpose_c(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    (void)f;
    const gc_matrix *c = buffers_of(s).c;
    int64_t last = (c->rows - 1) * c->row_stride + (c->cols - 1) * c->col_stride;
    int64_t row = x->dot.row, col = x->dot.col / gc_parts_of_entry(s->given);
    int64_t offset = !c->row_stride || !c->col_stride
                         ? row * c->col_stride + col * c->row_stride
                         : offset_in(packed(c, !storage_of(c).by_rows), row, col);
    x->abstains = offset > last;
    gc_complex entry = x->abstains ? (gc_complex){0, 0} : gc_load_complex(c->data, c->type, offset);
    x->dot.c = x->given.of_complex ? gc_part_for(gc_times(entry, x->given.beta_turn), x->dot.col) : entry.re;
}

static bool is_blas_layout(const gc_matrix *m) {
    return (m->row_stride == 1 || m->col_stride == 1) && m->row_stride >= 0 && m->col_stride >= 0;
}

/* Whether it has rows or columns of its own to mix up. A matrix that repeats one line has none. */
static bool can_be_walked(const gc_matrix *m) {
    return is_blas_layout(m) && (m->row_stride || m->rows == 1) && (m->col_stride || m->cols == 1);
}

void gc_propose_layouts(gc_search *s) {
    buffers of = buffers_of(s->symptoms);
    const gc_matrix *matrices[] = {of.a, of.b, of.d};
    if (s->symptoms->product->problem.beta != 0 && is_blas_layout(of.c))
        gc_try_hypothesis(
            s, &(gc_hypothesis){{.cause = GC_WRONG_LAYOUT, .symptom = GC_C_TRANSPOSED}, transpose_c, 6, 0});
    if (!of.a->cols || rests_on_one_k(s->symptoms) || !can_be_walked(matrices[0]) ||
        !can_be_walked(matrices[1]) || !can_be_walked(matrices[2]))
        return;
    for (unsigned operands = 1; operands <= (GC_OF_A | GC_OF_B | GC_OF_D); operands++) {
        consider(s, (gc_finding){.symptom = GC_TRANSPOSED, .operands = operands}, 5 + operands / 8.0);
        consider(s, (gc_finding){.symptom = GC_VIEW_AS_PACKED, .operands = operands}, 6 + operands / 8.0);
        if (s->symptoms->given->of_complex && !(operands & GC_OF_D))
            consider(s, (gc_finding){.symptom = GC_TRANSPOSED, .operands = operands, .with_conjugate = true},
                     7);
    }
    for (int i = 0; i < GC_COUNT(matrices) && !(s->listed && s->misfits[0] < s->count); i++)
        if (!spares_the_other_lines(s->symptoms->region, 1U << i))
            propose_leading_dimension(s, 1U << i, matrices[i]);
}
