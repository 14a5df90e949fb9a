/* Faults that match no hypothesis, so that any cause that is named for them is false. */
#include "tests/evidence/faults.h"

/* The mean size of the finite entries, which cannot overflow as a sum of squares can. */
static double typical(gc_matrix m) {
    double mean = 0;
    FOR_EACH(m, i, j) {
        double size = fabs(gc_get(&m, i, j));
        mean += isfinite(size) ? size / (double)(m.rows * m.cols) : 0;
    }
    return mean > 0 ? mean : 1;
}

/* Overflow would be a fault of its own, with a name. */
static void set_finite(const gc_matrix *m, int64_t i, int64_t j, double value) {
    if (isfinite(gc_round(value, m->type)))
        gc_set(m, i, j, value);
}

static void randomise(specimen *s, gc_matrix m, double size) {
    FOR_EACH(m, i, j) set_finite(&m, i, j, size * draw_normal(s));
}

void another_operand(specimen *s, call *c) {
    gc_matrix lines = own_lines(s, c);
    randomise(s, lines, typical(lines));
    run_again(s, c);
}

void foreign_terms(specimen *s, call *c) {
    gc_matrix lines = own_lines(s, c);
    int64_t tile = gc_min(8 << draw(s, 0, 3), lines.cols / 2),
            first = tile * draw(s, 0, lines.cols / tile - 1);
    randomise(s, gc_block(lines, 0, first, lines.rows, tile), typical(lines));
    run_again(s, c);
}

void weighs_terms(specimen *s, call *c) {
    gc_matrix a = own(s, &c->problem.a);
    double spread = draw_size(s, 0.03, 1);
    for (int64_t k = 0; k < a.cols; k++) {
        double weight = 1 + spread * draw_normal(s);
        for (int64_t i = 0; i < a.rows; i++)
            set_finite(&a, i, k, weight * gc_get(&a, i, k));
    }
    run_again(s, c);
}

/* A real error, or where every order is exact, what rounding the result would cost. */
static double error_unit(const call *c, int64_t i, int64_t j) {
    return fmax(real_error_at(c->errors, i, j), gc_ulp(gc_get(&c->d, i, j), gc_format_of(c->d.type)) / 2);
}

static void add_noise(specimen *s, call *c, double errors, double share) {
    gc_matrix d = own(s, &c->d);
    FOR_EACH(d, i, j) {
        if (draw_unit(s) < share)
            set_finite(&d, i, j, gc_get(&d, i, j) + errors * error_unit(c, i, j) * draw_normal(s));
    }
}

/* Its largest values are barely material. */
void faint_noise(specimen *s, call *c) {
    add_noise(s, c, draw_size(s, MATERIAL_SIZE / 2.5, 2 * MATERIAL_SIZE), 1);
}

/* Up to the size of the result, through the sizes that narrower types give. */
static double draw_loudness(specimen *s, const call *c) {
    return draw_size(s, MATERIAL_SIZE, ldexp(1, gc_precision(c->d.type)));
}

void loud_noise(specimen *s, call *c) {
    add_noise(s, c, draw_loudness(s, c), 1);
}

void scattered_noise(specimen *s, call *c) {
    double share = draw_size(s, 0.01, 0.3);
    add_noise(s, c, draw_loudness(s, c), share);
}

static double draw_relative_size(specimen *s, const call *c) {
    return draw_size(s, fmin(8 * MATERIAL_SIZE * gc_unit_roundoff(c->d.type), 0.25), 0.5);
}

void multiplicative_noise(specimen *s, call *c) {
    gc_matrix d = own(s, &c->d);
    double spread = draw_relative_size(s, c);
    FOR_EACH(d, i, j) set_finite(&d, i, j, gc_get(&d, i, j) * (1 + spread * draw_normal(s)));
}

void adds_square(specimen *s, call *c) {
    gc_matrix d = own(s, &c->d);
    double size = typical(d), share = draw_relative_size(s, c);
    FOR_EACH(d, i, j) {
        double x = gc_get(&d, i, j);
        set_finite(&d, i, j, x + share * x * (x / size));
    }
}

void saturates(specimen *s, call *c) {
    gc_matrix d = own(s, &c->d);
    double limit = typical(d) * draw_size(s, 1, 8);
    FOR_EACH(d, i, j) set_finite(&d, i, j, limit * tanh(gc_get(&d, i, j) / limit));
}

void random_row(specimen *s, call *c) {
    gc_matrix d = own(s, &c->d), lines = draw(s, 0, 1) ? d : gc_transposed(d);
    gc_matrix line = gc_block(lines, draw(s, 0, lines.rows - 1), 0, 1, lines.cols);
    randomise(s, line, typical(line));
}

static void move(specimen *s, const call *c, int64_t i, int64_t j, double by) {
    double right = gc_get(&c->d, i, j);
    by += gc_ulp(fabs(right) + by, gc_format_of(c->d.type));
    set_finite(&c->d, i, j, draw(s, 0, 1) ? right + by : right - by);
}

/* The least fault that must be found. */
void nudges_one(specimen *s, call *c) {
    gc_matrix d = own(s, &c->d);
    int64_t i = draw(s, 0, d.rows - 1), j = draw(s, 0, d.cols - 1);
    move(s, c, i, j, MATERIAL_SIZE * real_error_at(c->errors, i, j));
}

void moves_a_few(specimen *s, call *c) {
    gc_matrix d = own(s, &c->d);
    for (int64_t count = d.rows == 1 ? 1 : draw(s, 1, 5); count > 0; count--) {
        int64_t i = draw(s, 0, d.rows - 1), j = draw(s, 0, d.cols - 1);
        move(s, c, i, j, draw_loudness(s, c) * error_unit(c, i, j));
    }
}
