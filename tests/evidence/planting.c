/* Puts a fault into a specimen, and measures it. Nothing here asks the judge. */
#include "tests/evidence/readings.h"

int adapt_recipe(specimen *s, int data, const fault *planted) {
    static const gc_type types[] = {GC_F64, GC_F32, GC_F16, GC_BF16};
    gc_recipe *r = &s->recipe;
    while (!applies_to(planted, r->what.types.a))
        use_type(s, DRAW_FROM(s, types));
    if (planted->types || !is_bug(planted))
        s->order.arithmetic = gc_resolve_arithmetic((gc_arithmetic){0}, r->what.types.a);
    r->what.shape.k +=
        r->what.shape.k < 4 || (planted->needs & NEEDS_K_TILES && r->what.shape.k < 16) ? 16 : 0;
    r->what.alpha = planted->needs & NEEDS_ALPHA && r->what.alpha == 1 ? 1.5 : r->what.alpha;
    r->what.beta = planted->needs & (NEEDS_C | NEEDS_OLD_C) && r->what.beta == 0 ? 0.75 : r->what.beta;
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

/* Zeros in place of sums of subnormal terms are what flushing gives, so nothing could call them a bug. */
static bool only_subnormals_became_zero(const real_errors *e, gc_matrix faulty, int64_t terms) {
    gc_matrix right = e->right;
    double least = ldexp(1, gc_format_of(right.type).min_exponent);
    FOR_EACH(right, i, j) {
        double before = gc_get(&right, i, j);
        if (gc_get(&faulty, i, j) != before &&
            (gc_get(&faulty, i, j) != 0 ||
             (fabs(before) >= least && gc_get(&e->magnitudes, i, j) >= least * (double)terms / 4)))
            return false;
    }
    return true;
}

/* Changes the call, and measures that fault alone. */
static planting plant_alone(specimen *s, call *c, fault_function *plant, gc_cause cause, tile t) {
    plant(s, c);
    c->d = pasted(s, c->errors->right, c->d, t);
    if (cause == GC_UNWRITTEN &&
        only_subnormals_became_zero(c->errors, c->d,
                                    gc_has_short_range(c->d.type) ? 0 : s->recipe.what.shape.k))
        return (planting){0};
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

static double size_under_allowance(specimen *s, const real_errors *strict, gc_matrix faulty) {
    order used = s->order;
    s->order.arithmetic = settings_of(s).allowed;
    s->order.habits = settings_of(s).habits;
    real_errors allowed = measure_real_errors(s, strict->by_row);
    allow_an_early_alpha(s, &allowed);
    s->order = used;
    return size_of_fault(&allowed, faulty);
}

planting plant_fault(specimen *s, int data, const fault *planted, bool in_tiles) {
    if (planted->needs & NEEDS_NO_BETA) {
        s->recipe.what.beta = s->problem.beta = 0;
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
    /* Noise that is spread over the result, and no larger than the allowed errors, has no pattern to give it
     * away. Split-K may also reach some tiles only. Nor is f16 coarser than TF32. */
    bool is_spread_noise = planted->cause == GC_UNEXPLAINED && (!in_tiles || s->preset == TORCH) &&
                           !(planted->needs & ONLY_WHOLE);
    if (s->preset ? is_spread_noise || (s->preset != TORCH && !is_bug(planted))
                  : is_spread_noise && s->order.arithmetic.math == GC_MATH_TF32)
        result.size = fmin(result.size, size_under_allowance(s, &errors, c.d));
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
