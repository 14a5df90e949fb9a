/* Puts a fault into a specimen, and measures it. Nothing here asks the judge. */
#include "tests/evidence/faults.h"

typedef struct tile {
    int64_t row, col, rows, cols;
} tile;

static gc_matrix part_of(gc_matrix m, tile t) {
    return gc_block(m, t.row, t.col, t.rows, t.cols);
}

int adapt_recipe(specimen *s, int data, const fault *planted) {
    gc_recipe *r = &s->recipe;
    while (!applies_to(planted, r->type))
        use_type(s, (gc_type)draw(s, GC_F64, GC_BF16));
    if (planted->types || !is_bug(planted))
        s->order.arithmetic = gc_resolve_arithmetic((gc_arithmetic){0}, r->type);
    r->shape.k += r->shape.k < 4 || (planted->needs & NEEDS_K_TILES && r->shape.k < 16) ? 16 : 0;
    r->alpha = planted->needs & NEEDS_ALPHA && r->alpha == 1 ? 1.5 : r->alpha;
    r->beta = planted->needs & (NEEDS_C | NEEDS_OLD_C) && r->beta == 0 ? 0.75 : r->beta;
    if (planted->needs & NEEDS_TINY)
        return data % 2 ? GC_TINY : SUBNORMAL_INPUTS;
    return planted->needs & NEEDS_RANGE ? GC_WIDE : data;
}

/* The last rows, the last columns, or one tile anywhere. */
static tile draw_tiles(specimen *s) {
    int64_t m = s->d.rows, n = s->d.cols, way = draw(s, 0, 2), side = gc_min(m, n) < 64 ? 8 : 16;
    int64_t rows = gc_min(draw(s, side / 2, side), m / 2), cols = gc_min(side, n / 2);
    if (way < 2)
        return way ? (tile){0, n - cols, m, cols} : (tile){m - rows, 0, rows, n};
    int64_t row = rows * draw(s, 0, m / rows - 1);
    return (tile){row, cols * draw(s, 0, n / cols - 1), rows, cols};
}

static gc_matrix pasted(specimen *s, gc_matrix onto, gc_matrix from, tile t) {
    gc_copy_matrix(s->arena.device, part_of(own(s, &onto), t), part_of(from, t), &s->error);
    return onto;
}

/* Whether each line of `faulty` is its `product` times one factor, plus what C adds, to within rounding. */
static bool lines_are_scaled(gc_matrix faulty, gc_matrix exact, gc_matrix product, gc_matrix rounding) {
    for (int64_t i = 0; i < faulty.rows; i++) {
        double least = -INFINITY, most = INFINITY;
        for (int64_t j = 0; j < faulty.cols; j++) {
            double move = gc_get(&faulty, i, j) - gc_get(&exact, i, j), p = gc_get(&product, i, j),
                   slack = gc_get(&rounding, i, j);
            if (!isfinite(move) || !isfinite(p))
                continue;
            if (p == 0 && fabs(move) > slack)
                return false;
            least = p == 0 ? least : fmax(least, move / p - slack / fabs(p));
            most = p == 0 ? most : fmin(most, move / p + slack / fabs(p));
        }
        if (least > most)
            return false;
    }
    return true;
}

/* So it is on operands of rank one, on one-hot ones, and where the result is too coarse to show single terms.
 */
static bool reads_as_factors(specimen *s, const real_errors *e, gc_matrix faulty, tile t) {
    gc_matrix product = copy_of(s, e->exact, GC_F64), rounding = copy_of(s, e->exact, GC_F64);
    FOR_EACH(product, i, j) {
        if (s->problem.beta != 0)
            gc_set(&product, i, j, gc_get(&product, i, j) - s->problem.beta * gc_get(&s->problem.c, i, j));
        gc_set(&rounding, i, j,
               2 * fmin(e->of_row[i], e->of_col[j]) +
                   gc_ulp(gc_get(&faulty, i, j), gc_format_of(faulty.type)));
    }
    gc_matrix d = part_of(faulty, t), x = part_of(e->exact, t), p = part_of(product, t),
              r = part_of(rounding, t);
    return lines_are_scaled(d, x, p, r) ||
           lines_are_scaled(gc_transposed(d), gc_transposed(x), gc_transposed(p), gc_transposed(r));
}

static bool reads_as_flipped_bits(gc_matrix right, gc_matrix faulty) {
    FOR_EACH(right, i, j) {
        uint64_t flipped =
            gc_encode(gc_get(&right, i, j), right.type) ^ gc_encode(gc_get(&faulty, i, j), right.type);
        if (flipped & (flipped - 1))
            return false;
    }
    return true;
}

static bool has_two_readings(specimen *s, const real_errors *e, gc_cause cause, gc_matrix faulty, tile t) {
    switch (cause) {
    case GC_UNEXPLAINED:
        return reads_as_flipped_bits(e->right, faulty) || reads_as_factors(s, e, faulty, t);
    case GC_K_TERMS_DROPPED:
    case GC_K_TERMS_REPEATED:
    case GC_OPERAND_MISREAD:
    case GC_WRONG_LAYOUT:
    case GC_MISPLACED:
    case GC_STALE_STATE:
    case GC_WRONG_EPILOGUE:
        return reads_as_factors(s, e, faulty, t);
    default:
        return false;
    }
}

/* Changes the call, and measures that fault alone. */
static planting plant_alone(specimen *s, call *c, fault_function *plant, gc_cause cause, tile t) {
    plant(s, c);
    c->d = pasted(s, c->errors->right, c->d, t);
    return (planting){size_of_fault(c->errors, c->d), has_two_readings(s, c->errors, cause, c->d, t)};
}

static planting plant_pair(specimen *s, call legitimate, const fault *planted, tile t) {
    tile other = t;
    if (planted->needs & APART) {
        int64_t rows = s->d.rows / 3, cols = s->d.cols / 2;
        t = (tile){0, 0, rows, cols};
        other = (tile){s->d.rows - rows, draw(s, 0, 1) * (s->d.cols - cols), rows, cols};
    }
    call first = legitimate, second = legitimate;
    planting x = plant_alone(s, &first, planted->plant, planted->cause, t);
    uint64_t same_draws = s->random;
    planting y = plant_alone(s, &second, planted->plant_second, planted->second_cause, other);
    if (planted->needs & APART) {
        s->d = pasted(s, first.d, second.d, other);
    } else {
        s->random = same_draws;
        plant_alone(s, &first, planted->plant_second, planted->second_cause, t);
        s->d = first.d;
    }
    return (planting){fmin(fmin(x.size, y.size), size_of_fault(legitimate.errors, s->d)),
                      x.two_readings || y.two_readings};
}

planting plant_fault(specimen *s, int data, const fault *planted, bool in_tiles) {
    if (planted->needs & NEEDS_NO_BETA) {
        s->recipe.beta = s->problem.beta = 0;
        s->problem.c = planted->needs & NEEDS_OLD_C ? s->problem.c : (gc_matrix){0};
        s->d = simulate(s, &s->problem, s->order);
    }
    real_errors errors =
        measure_real_errors(s, data == UNEVEN_ROWS || data == OVERFLOWING_ROWS || data == CONSTANT_LINES);
    call c = {s->problem, s->order, s->d, &errors};
    tile t = in_tiles && !(planted->needs & ONLY_WHOLE) ? draw_tiles(s) : (tile){0, 0, s->d.rows, s->d.cols};
    if (planted->plant_second)
        return plant_pair(s, c, planted, t);
    planting result = plant_alone(s, &c, planted->plant, planted->cause, t);
    result.two_readings &= !(data == ALL_ONES && planted->needs & SHOWS_ON_ONES);
    s->d = c.d;
    return result;
}

planting plant_one_element(specimen *s) {
    const gc_problem whole = s->problem;
    const gc_matrix d = s->d;
    planting result = {0};
    /* An element that is NaN or Inf cannot be moved, so another is tried. */
    for (int tries = 0; tries < 20 && result.size < MATERIAL_SIZE; tries++) {
        int64_t row = draw(s, 0, d.rows - 1);
        s->problem.a = gc_block(whole.a, row, 0, 1, whole.a.cols);
        s->problem.c = gc_block(whole.c, row, 0, 1, d.cols);
        s->d = gc_block(d, row, 0, 1, d.cols);
        real_errors errors = measure_real_errors(s, true);
        call c = {s->problem, s->order, s->d, &errors};
        (draw(s, 0, 1) ? nudges_one : moves_a_few)(s, &c);
        double size = size_of_fault(&errors, c.d);
        if (size < MATERIAL_SIZE)
            continue;
        result = (planting){size, reads_as_flipped_bits(s->d, c.d)};
        gc_copy_matrix(s->arena.device, s->d, c.d, &s->error);
    }
    s->problem = whole;
    s->d = d;
    return result;
}
