#include "tests/evidence/edge_cases.h"

static const gc_arithmetic strict = {0};

/* A·B alone, with K up to `longest`. */
static void start(specimen *s, gc_type type, gc_type out_type, gc_arithmetic used, int data, order_kind kind,
                  int longest) {
    gc_shape shape = {0};
    shape.m = draw(s, 4, 24);
    shape.n = draw(s, 4, 24);
    shape.k = draw(s, longest / 4, longest);
    s->recipe.what = gc_plain_case(shape, type, out_type);
    s->order.arithmetic = gc_resolve_arithmetic(used, type);
    make_legitimate(s, data, kind);
}

static void tell_the_judge(specimen *s, gc_arithmetic allowed) {
    s->order.arithmetic = gc_resolve_arithmetic(allowed, s->recipe.what.types.a);
}

static int draw_any_data(specimen *s) {
    static const int data[] = {GC_NORMAL,      GC_UNIT,  GC_CANCEL, GC_OFFSET,   GC_SMALL_INTEGERS,
                               GC_ALTERNATING, ALL_ONES, QUANTISED, UNEVEN_ROWS, SPARSE_PATTERN};
    return DRAW_FROM(s, data);
}

static void multiply_by(gc_matrix m, double factor) {
    FOR_EACH(m, i, j) gc_set(&m, i, j, factor * gc_get(&m, i, j));
}

static void make_nearly_equal(specimen *s, double spread) {
    const gc_matrix operands[] = {s->problem.a, s->problem.b};
    for (const gc_matrix *m = operands; m < operands + 2; m++)
        FOR_EACH(*m, i, j) gc_set(m, i, j, 1 + spread * gc_get(m, i, j));
}

static gc_matrix any_element(specimen *s) {
    int64_t row = draw(s, 0, s->d.rows - 1);
    return gc_block(s->d, row, draw(s, 0, s->d.cols - 1), 1, 1);
}

static void flip(gc_matrix element, int64_t bit) {
    gc_set(&element, 0, 0,
           gc_decode(gc_encode(gc_get(&element, 0, 0), element.type) ^ 1ULL << bit, element.type));
}

static void other_math(specimen *s) {
    start(s, GC_F32, GC_F32, strict, GC_NORMAL, SEQUENTIAL, 24);
    tell_the_judge(s, (gc_arithmetic){.math = draw(s, 0, 1) ? GC_MATH_NORMWISE : GC_MATH_TF32X3});
}

static void many_flips(specimen *s) {
    start(s, GC_F32, GC_F32, strict, GC_NORMAL, SEQUENTIAL, 16);
    for (int64_t count = draw(s, 1, 48); count > 0; count--) {
        gc_matrix element = any_element(s);
        flip(element, draw(s, 16, 29));
    }
}

/* The top bit of the exponent makes a NaN of an f16 between 1 and 2. */
static void flip_to_nan(specimen *s) {
    start(s, GC_F16, GC_F16, (gc_arithmetic){.accumulate = GC_F16}, GC_NORMAL, SEQUENTIAL, 200);
    gc_matrix element = any_element(s);
    for (int tries = 0; tries < 100 && gc_exponent(gc_get(&element, 0, 0)) != 0; tries++)
        element = any_element(s);
    flip(element, 14);
}

static void small_results_made_zero(specimen *s) {
    start(s, GC_F32, GC_F32, strict, GC_NORMAL, SEQUENTIAL, 16);
    double limit = draw_size(s, 0.1, 0.5);
    FOR_EACH(s->d, i, j)
    if (fabs(gc_get(&s->d, i, j)) < limit)
        gc_set(&s->d, i, j, 0);
}

static void move_a_few(specimen *s, double ulps) {
    for (int64_t count = draw(s, 1, 12); count > 0; count--) {
        gc_matrix element = any_element(s);
        double value = gc_get(&element, 0, 0);
        gc_set(&element, 0, 0, value + ulps * draw_size(s, 1, 2) * gc_ulp(value, gc_format_of(element.type)));
    }
}

static void strays_under_a_narrow_sum(specimen *s) {
    start(s, GC_F16, GC_F16, strict, GC_NORMAL, SEQUENTIAL, 100);
    tell_the_judge(s, (gc_arithmetic){.accumulate = GC_F16});
    move_a_few(s, draw_size(s, 2, 16));
}

/* Alpha gives equal sums an envelope of many ulps. */
static void lone_error_among_equal_sums(specimen *s) {
    s->recipe.what = gc_plain_case((gc_shape){12, 12, 400}, GC_F32, GC_F32);
    s->recipe.what.alpha = 0.7;
    s->order.arithmetic = gc_resolve_arithmetic(strict, GC_F32);
    make_legitimate(s, ALL_ONES, SEQUENTIAL);
    multiply_by(gc_block(s->d, 3, 8, 1, 1), 1 + 0x1p-22);
    multiply_by(gc_block(s->d, 7, 2, 1, 1), 1 + draw_size(s, 0x1p-20, 0x1p-18));
}

/* The operands have so few bits beyond TF32's that it would hardly show. */
static void strays_under_tf32(specimen *s) {
    start(s, GC_F32, GC_F32, strict, GC_UNIT, SEQUENTIAL, 64);
    double beyond = draw_size(s, 0x1p-23, 0x1p-14);
    const gc_matrix operands[] = {s->problem.a, s->problem.b};
    for (const gc_matrix *m = operands; m < operands + 2; m++)
        FOR_EACH(*m, i, j) gc_set(m, i, j, gc_round(gc_get(m, i, j), GC_F16) * (1 + beyond * draw_unit(s)));
    s->d = simulate(s, &s->problem, s->order);
    tell_the_judge(s, (gc_arithmetic){.math = GC_MATH_TF32});
    move_a_few(s, draw_size(s, 4, 64));
}

/* All sums cancel to less than their rounding errors, but for those of one row. */
static void one_row_stands_out(specimen *s) {
    start(s, GC_F16, GC_F16, (gc_arithmetic){.accumulate = GC_F16}, GC_CANCEL, SHUFFLED, 200);
    multiply_by(gc_block(s->problem.a, 0, 0, 1, draw(s, 1, s->problem.a.cols / 2)), 0);
    s->d = simulate(s, &s->problem, s->order);
}

static double norm_of(gc_matrix line) {
    double norm = 0;
    FOR_EACH(line, i, j) norm = hypot(norm, gc_get(&line, i, j));
    return norm;
}

/* Errors in proportion to the norms of each element's own lines, or of the whole operands. The latter
 * come from larger pieces, and take the last bits with them. */
static void normwise_errors(specimen *s) {
    static const int data[] = {GC_WIDE, SCALED_LINES, SPARSE_PATTERN, TRIANGULAR, UNEVEN_ROWS};
    start(s, GC_F64, GC_F64, strict, DRAW_FROM(s, data), SEQUENTIAL, 24);
    const gc_problem *p = &s->problem;
    double size = draw_size(s, 0x1p-18, 4) * 0x1p-53;
    bool of_own = draw(s, 0, 1);
    FOR_EACH(s->d, i, j) {
        double norms =
            of_own ? norm_of(gc_block(p->a, i, 0, 1, p->a.cols)) * norm_of(gc_block(p->b, 0, j, p->b.rows, 1))
                   : norm_of(p->a) * norm_of(p->b);
        double value = gc_get(&s->d, i, j) + size * norms * draw_normal(s),
               grid = gc_pow2(gc_exponent(size * norms / 8));
        gc_set(&s->d, i, j, of_own ? value : value - remainder(value, grid));
    }
}

/* Noise of a few ulps in a 16-bit result, in every row or only some, and perhaps with its last bits zero. */
static void noise_like_a_narrow_sum(specimen *s) {
    gc_type type = draw_16_bit_type(s);
    start(s, type, type, strict, draw_any_data(s), SEQUENTIAL, 200);
    gc_format format = gc_format_of(type), shorter = format;
    shorter.precision -= (int)(draw(s, 0, 1) ? draw(s, 0, 5) : 0);
    double ulps = draw_size(s, 0.5, 32), share = draw(s, 0, 1) ? 1 : draw_unit(s);
    int64_t rows = draw(s, 1, 6), period = rows * draw(s, 1, 3);
    FOR_EACH(s->d, i, j) {
        double value = gc_get(&s->d, i, j);
        if (i % period < rows && draw_unit(s) < share)
            gc_set(
                &s->d, i, j,
                gc_round_as(value + ulps * gc_ulp(value, format) * draw_normal(s), shorter, GC_NEAREST_EVEN));
    }
}

static void narrow_sum_in_any_order(specimen *s) {
    gc_type type = draw_16_bit_type(s), out_type = draw(s, 0, 1) ? type : GC_F32;
    bool in_slices = draw(s, 0, 1);
    gc_arithmetic narrow =
        in_slices ? (gc_arithmetic){.reduction = type} : (gc_arithmetic){.accumulate = type};
    start(s, type, out_type, narrow, draw_any_data(s), in_slices ? ATOMICS : SHUFFLED, 200);
    tell_the_judge(s, strict);
}

/* Alpha, and perhaps beta, are slightly off, on operands that may be nearly constant, under some allowance.
 */
static void slightly_wrong_scalars(specimen *s) {
    static const gc_arithmetic allowances[] = {{0}, {.accumulate = GC_F16}, {.reduction = GC_F16}};
    gc_type out_type = draw(s, 0, 1) ? GC_F16 : GC_F32;
    start(s, GC_F16, out_type, strict, GC_NORMAL, SEQUENTIAL, 64);
    gc_problem *p = &s->problem;
    double offset = draw(s, 0, 1) ? 0 : draw_size(s, 1, 32);
    FOR_EACH(p->a, i, j) gc_set(&p->a, i, j, gc_get(&p->a, i, j) + offset);
    FOR_EACH(p->b, i, j) gc_set(&p->b, i, j, (gc_get(&p->b, i, j) + offset) / (1 + offset * offset));
    p->c = copy_of(s, s->d, out_type);
    p->beta = s->recipe.what.beta = (double)draw(s, 0, 1);
    gc_problem used = *p;
    used.alpha += draw_size(s, 0x1p-12, 0.25);
    used.beta *= draw(s, 0, 1) ? 1 : 1 + draw_size(s, 0x1p-12, 0.25);
    gc_arithmetic allowed = DRAW_FROM(s, allowances);
    if (draw(s, 0, 1))
        tell_the_judge(s, allowed);
    s->d = simulate(s, &used, s->order);
    tell_the_judge(s, allowed);
}

/* A narrow sum of terms of one sign may lean one way too. */
static void slight_factor_on_a_long_sum(specimen *s) {
    start(s, GC_BF16, GC_BF16, strict, GC_UNIT, SEQUENTIAL, 1000);
    make_nearly_equal(s, draw_size(s, 0x1p-5, 1));
    s->d = simulate(s, &s->problem, s->order);
    multiply_by(s->d, 1 + draw_size(s, 0x1p-7, 0x1p-3));
    tell_the_judge(s, (gc_arithmetic){.accumulate = GC_BF16});
}

static void flushed_in_any_order(specimen *s) {
    start(s, GC_F32, GC_F32, strict, GC_NORMAL, SHUFFLED, 32);
    multiply_by(s->problem.a, 0x1p-63);
    multiply_by(s->problem.b, 0x1p-63 * draw_size(s, 1, 128));
    order flushing = s->order;
    flushing.habits.flushes = true;
    s->d = simulate(s, &s->problem, flushing);
}

/* A term is lost and one element is Inf, where the results are not far from overflow. */
static void bug_near_overflow(specimen *s) {
    start(s, GC_F16, GC_F16, strict, GC_UNIT, SEQUENTIAL, 16);
    multiply_by(s->problem.a, draw_size(s, 1000, 8000));
    gc_problem shorter = s->problem;
    shorter.a.cols = --shorter.b.rows;
    s->d = simulate(s, &shorter, s->order);
    multiply_by(any_element(s), INFINITY);
}

static void noisy_bands_under_a_narrow_sum(specimen *s) {
    start(s, GC_F16, GC_F16, strict, GC_NORMAL, SEQUENTIAL, 400);
    tell_the_judge(s, (gc_arithmetic){.accumulate = GC_F16});
    double ulps = draw_size(s, 4, 16);
    gc_matrix band = gc_block(s->d, 0, 0, draw(s, 1, s->d.rows / 2), s->d.cols);
    FOR_EACH(band, i, j) {
        double value = gc_get(&band, i, j);
        gc_set(&band, i, j, value + (draw(s, 0, 1) ? ulps : -ulps) * gc_ulp(value, gc_format_of(GC_F16)));
    }
}

static void narrow_inputs_in_a_corner(specimen *s) {
    start(s, GC_F16, draw_16_bit_type(s), strict, GC_NORMAL, SEQUENTIAL, 64);
    gc_problem cut = s->problem;
    cut.a = copy_of(s, copy_of(s, cut.a, GC_BF16), GC_F16);
    gc_matrix coarse = simulate(s, &cut, s->order);
    int64_t rows = draw(s, 1, 4);
    gc_matrix corner = gc_block(s->d, 0, 0, rows, draw(s, 2, s->d.cols));
    FOR_EACH(corner, i, j) gc_set(&corner, i, j, gc_get(&coarse, i, j));
}

/* The result as if `count` terms from `first` on were zero. */
static gc_matrix without_terms(specimen *s, int64_t first, int64_t count) {
    gc_problem fewer = s->problem;
    fewer.a = copy_of(s, fewer.a, fewer.a.type);
    multiply_by(gc_block(fewer.a, 0, first, fewer.a.rows, count), 0);
    return simulate(s, &fewer, s->order);
}

static void small_terms_lost_in_a_narrow_sum(specimen *s) {
    gc_arithmetic narrow =
        draw(s, 0, 1) ? (gc_arithmetic){.accumulate = GC_F16} : (gc_arithmetic){.reduction = GC_F16};
    start(s, GC_F16, GC_F16, narrow, GC_NORMAL, draw(s, 0, 1) ? SPLIT_K : ATOMICS, 200);
    gc_matrix a = s->problem.a;
    int64_t count = draw(s, 1, 8), first = draw(s, 0, 1) ? a.cols - count : draw(s, 0, a.cols - count);
    multiply_by(gc_block(a, 0, first, a.rows, count), draw_size(s, 0x1p-9, 0x1p-4));
    s->d = without_terms(s, first, count);
}

/* Then a lost term is nearly a factor. */
static void terms_lost_from_nearly_equal_ones(specimen *s) {
    start(s, GC_F16, draw(s, 0, 1) ? GC_F16 : GC_F32, strict, GC_UNIT, SEQUENTIAL, 64);
    make_nearly_equal(s, draw_size(s, 0x1p-8, 1));
    int64_t count = draw(s, 1, 4);
    s->d = without_terms(s, s->problem.a.cols - count, count);
}

/* An alpha near 1 is ignored, and a drift within the envelope adds to that. */
static void ignored_alpha_beside_a_drift(specimen *s) {
    start(s, GC_F32, GC_F32, strict, GC_UNIT, SEQUENTIAL, 64);
    multiply_by(s->d, 1 + draw_size(s, 0x1p-24, 0x1p-20));
    s->problem.alpha = s->recipe.what.alpha = gc_round(1 - draw_size(s, 0x1p-20, 0x1p-16), GC_F32);
}

/* The factor widens the envelope as much as the result, of which some elements are mostly rounding error. */
static void large_factor_on_cancelled_sums(specimen *s) {
    start(s, GC_F32, GC_F32, strict, GC_NORMAL, SEQUENTIAL, 64);
    gc_matrix a = s->problem.a, b = s->problem.b;
    int64_t half = a.cols / 2, cancelled_rows = draw(s, 1, a.rows - 1);
    FOR_EACH(b, k, j) gc_set(&b, k, j, k < 2 * half ? gc_get(&b, k % half, j) : 0);
    gc_matrix upper = gc_block(a, 0, half, cancelled_rows, half);
    FOR_EACH(upper, i, k) gc_set(&upper, i, k, -gc_get(&a, i, k));
    s->d = simulate(s, &s->problem, s->order);
    multiply_by(s->d, draw_size(s, 16, 256));
}

/* f16 differs from TF32 only in the inputs that are subnormal in it. */
static void f16_inputs_under_tf32(specimen *s) {
    start(s, GC_F32, GC_F32, strict, GC_NORMAL, SEQUENTIAL, 16);
    multiply_by(s->problem.a, draw_size(s, 0x1p-14, 0x1p-8));
    gc_problem rounded = s->problem;
    rounded.a = copy_of(s, copy_of(s, rounded.a, GC_F16), GC_F32);
    rounded.b = copy_of(s, copy_of(s, rounded.b, GC_F16), GC_F32);
    s->d = simulate(s, &rounded, s->order);
    tell_the_judge(s, (gc_arithmetic){.math = GC_MATH_TF32});
}

/* The last term is lost everywhere, and the one before it, which is mostly zero, in the upper rows. */
static void one_more_term_lost_in_some_rows(specimen *s) {
    start(s, GC_F32, GC_F32, strict, GC_NORMAL, SEQUENTIAL, 16);
    int64_t k = s->problem.a.cols;
    gc_matrix sparse[] = {gc_block(s->problem.a, 0, k - 2, s->d.rows, 1),
                          gc_block(s->problem.b, k - 2, 0, 1, s->d.cols)};
    for (gc_matrix *m = sparse; m < sparse + 2; m++)
        FOR_EACH(*m, i, j) gc_set(m, i, j, draw(s, 0, 4) ? 0 : gc_get(m, i, j));
    s->d = without_terms(s, k - 1, 1);
    gc_matrix upper = gc_block(without_terms(s, k - 2, 2), 0, 0, s->d.rows / 2, s->d.cols);
    FOR_EACH(upper, i, j) gc_set(&s->d, i, j, gc_get(&upper, i, j));
}

/* The envelope also covers tensor cores, which drift far more than a chain errs. */
static void small_term_lost_in_a_row(specimen *s) {
    start(s, GC_BF16, GC_F32, strict, GC_UNIT, SEQUENTIAL, 8192);
    gc_matrix row = gc_block(without_terms(s, s->recipe.what.shape.k - 1, 1), 0, 0, 1, s->d.cols);
    FOR_EACH(row, i, j) gc_set(&s->d, i, j, gc_get(&row, i, j));
}

static void narrow_sum_under_a_narrow_reduction(specimen *s) {
    gc_arithmetic allowed = {.reduction = GC_F16};
    bool in_slices = draw(s, 0, 1);
    start(s, GC_F16, GC_F16, in_slices ? allowed : (gc_arithmetic){.accumulate = GC_F16},
          draw(s, 0, 1) ? GC_NORMAL : GC_UNIT, in_slices ? SPLIT_K : SEQUENTIAL, 200);
    tell_the_judge(s, allowed);
}

static void narrow_sum_of_equal_terms(specimen *s) {
    gc_type type = draw_16_bit_type(s);
    gc_arithmetic narrow =
        draw(s, 0, 1) ? (gc_arithmetic){.accumulate = type} : (gc_arithmetic){.reduction = type};
    start(s, type, type, narrow, GC_CONSTANT, (order_kind)draw(s, SEQUENTIAL, SHUFFLED), 400);
    tell_the_judge(s, strict);
}

static void noise_on_equal_sums(specimen *s) {
    start(s, GC_F16, GC_F16, strict, GC_CONSTANT, SEQUENTIAL, 400);
    double ulps = draw_size(s, 1, 8);
    FOR_EACH(s->d, i, j) {
        double value = gc_get(&s->d, i, j);
        gc_set(&s->d, i, j, value + ulps * gc_ulp(value, gc_format_of(GC_F16)) * draw_normal(s));
    }
}

static void slight_factors_of_rows_and_columns(specimen *s) {
    start(s, GC_F16, GC_F16, strict, draw(s, 0, 1) ? GC_NORMAL : GC_UNIT, SEQUENTIAL, 16);
    double size = draw_size(s, 0x1p-8, 0.5);
    gc_problem scaled = s->problem;
    scaled.a = copy_of(s, scaled.a, GC_F16);
    scaled.b = copy_of(s, scaled.b, GC_F16);
    for (int64_t i = 0; i < s->d.rows; i++)
        multiply_by(gc_block(scaled.a, i, 0, 1, scaled.a.cols), 1 + size * draw_unit(s));
    for (int64_t j = 0; j < s->d.cols; j++)
        multiply_by(gc_block(scaled.b, 0, j, scaled.b.rows, 1), 1 + size * draw_unit(s));
    s->d = simulate(s, &scaled, s->order);
}

/* The output still holds C, which is within a narrow sum's envelope of the result. */
static void unwritten_but_nearly_right(specimen *s) {
    start(s, GC_F16, GC_F16, strict, GC_UNIT, SEQUENTIAL, 400);
    tell_the_judge(s, (gc_arithmetic){.accumulate = GC_F16});
    double ulps = draw_size(s, 2, 16);
    FOR_EACH(s->d, i, j) {
        double value = gc_get(&s->d, i, j);
        gc_set(&s->d, i, j, value + ulps * gc_ulp(value, gc_format_of(GC_F16)) * draw_normal(s));
    }
    s->problem.c = copy_of(s, s->d, GC_F16);
}

static void cap_softly(specimen *s, double headroom) {
    double cap = 0;
    FOR_EACH(s->d, i, j) cap = fmax(cap, headroom * fabs(gc_get(&s->d, i, j)));
    FOR_EACH(s->d, i, j) gc_set(&s->d, i, j, cap * tanh(gc_get(&s->d, i, j) / cap));
}

static void soft_cap_like_a_narrow_sum(specimen *s) {
    start(s, GC_BF16, GC_BF16, strict, SOFTMAX, SEQUENTIAL, 160);
    cap_softly(s, draw_size(s, 2, 4));
}

static void soft_cap_under_a_narrow_reduction(specimen *s) {
    start(s, GC_BF16, GC_BF16, strict, GC_CANCEL, SEQUENTIAL, 48);
    tell_the_judge(s, (gc_arithmetic){.reduction = GC_BF16});
    cap_softly(s, draw_size(s, 0.5, 2));
}

#define KIND(make, ...)                                                                                      \
    {                                                                                                        \
        make, {                                                                                              \
#make, .cause = __VA_ARGS__                                                                      \
        }                                                                                                    \
    }

static const struct kind {
    void (*make)(specimen *s);
    fault truth;
} kinds[] = {KIND(other_math, GC_NO_CAUSE),
             KIND(many_flips, GC_BIT_FLIP),
             KIND(flip_to_nan, GC_BIT_FLIP, GC_NON_FINITE),
             KIND(small_results_made_zero, GC_UNEXPLAINED),
             KIND(strays_under_a_narrow_sum, GC_UNEXPLAINED),
             KIND(lone_error_among_equal_sums, GC_UNEXPLAINED),
             KIND(strays_under_tf32, GC_UNEXPLAINED),
             KIND(one_row_stands_out, GC_NO_CAUSE),
             KIND(normwise_errors, GC_NORMWISE_ONLY),
             KIND(noise_like_a_narrow_sum, GC_UNEXPLAINED),
             KIND(narrow_sum_in_any_order, GC_NARROW_REDUCTION, GC_NARROW_ACCUMULATOR),
             KIND(slightly_wrong_scalars, GC_WRONG_SCALE),
             KIND(slight_factor_on_a_long_sum, GC_WRONG_SCALE),
             KIND(flushed_in_any_order, GC_FLUSHED_SUBNORMALS),
             KIND(bug_near_overflow, GC_K_TERMS_DROPPED, GC_NON_FINITE),
             KIND(noisy_bands_under_a_narrow_sum, GC_UNEXPLAINED),
             KIND(narrow_inputs_in_a_corner, GC_NARROW_INPUTS),
             KIND(small_terms_lost_in_a_narrow_sum, GC_K_TERMS_DROPPED),
             KIND(terms_lost_from_nearly_equal_ones, GC_K_TERMS_DROPPED),
             KIND(ignored_alpha_beside_a_drift, GC_WRONG_SCALE),
             KIND(large_factor_on_cancelled_sums, GC_WRONG_SCALE),
             KIND(f16_inputs_under_tf32, GC_NARROW_INPUTS),
             KIND(one_more_term_lost_in_some_rows, GC_K_TERMS_DROPPED),
             KIND(small_term_lost_in_a_row, GC_K_TERMS_DROPPED),
             KIND(narrow_sum_under_a_narrow_reduction, GC_NARROW_REDUCTION, GC_NARROW_ACCUMULATOR),
             KIND(narrow_sum_of_equal_terms, GC_NARROW_REDUCTION, GC_NARROW_ACCUMULATOR),
             KIND(noise_on_equal_sums, GC_UNEXPLAINED),
             KIND(slight_factors_of_rows_and_columns, GC_WRONG_SCALE),
             KIND(soft_cap_like_a_narrow_sum, GC_UNEXPLAINED),
             KIND(soft_cap_under_a_narrow_reduction, GC_UNEXPLAINED),
             KIND(unwritten_but_nearly_right, GC_UNWRITTEN)};

static const struct kind *kind_named(const char *name) {
    for (const struct kind *k = kinds; k < kinds + GC_COUNT(kinds); k++)
        if (!strcmp(k->truth.name, name))
            return k;
    return NULL;
}

bool is_edge_case(const char *name) {
    return kind_named(name);
}

void make_edge_case(const gc_device *cpu, const char *name, uint64_t seed, experiment *e) {
    const struct kind *k = kind_named(name);
    *e = (experiment){.cpu = *cpu, .fault = k->truth.cause ? &k->truth : NULL};
    e->specimen = (specimen){.arena.device = &e->cpu, .random = gc_mix(seed), .recipe.seed = seed};
    k->make(&e->specimen);
}
