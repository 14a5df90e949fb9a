/* Planted faults. Each gives what a kernel with that fault would have returned for a legitimate specimen. */
#include "reference/pair.h"
#include "tests/evidence.h"

#define FOR_EACH(m, i, j)                                                                                    \
    for (int64_t i = 0; (i) < (m).rows; (i)++)                                                               \
        for (int64_t j = 0; (j) < (m).cols; (j)++)

static gc_matrix with_operands(specimen *s, gc_matrix a, gc_matrix b) {
    return simulate(s, &(gc_problem){a, b, s->problem.c, s->problem.alpha, s->problem.beta}, s->order);
}

static gc_matrix with_scalars(specimen *s, double alpha, double beta) {
    return simulate(s, &(gc_problem){s->problem.a, s->problem.b, s->problem.c, alpha, beta}, s->order);
}

static gc_matrix through(specimen *s, gc_matrix m, gc_type type) {
    return copy_of(s, copy_of(s, m, type), m.type);
}

static gc_type narrower(specimen *s) {
    return s->recipe.type == GC_F64   ? GC_F32
           : s->recipe.type == GC_F32 ? (gc_type)draw(s, GC_F16, GC_BF16)
                                      : s->recipe.type;
}

static gc_matrix in_tf32(specimen *s) {
    return simulate(s, &s->problem,
                    draw_order(s, TENSOR_CORES, (gc_arithmetic){GC_MATH_TF32, GC_F32, GC_F32}));
}

static gc_matrix narrow_inputs(specimen *s) {
    gc_type type = s->recipe.type == GC_F16 ? GC_BF16 : narrower(s);
    return with_operands(s, through(s, s->problem.a, type), through(s, s->problem.b, type));
}

static gc_matrix narrow_accumulator(specimen *s) {
    gc_type type = narrower(s);
    return simulate(s, &s->problem,
                    (order){SEQUENTIAL, .unfused = draw(s, 0, 1), .arithmetic = {0, type, type}});
}

static gc_matrix narrow_reduction(specimen *s) {
    order how = {draw(s, 0, 1) ? SPLIT_K : ATOMICS, .granule = 32, .arithmetic = s->order.arithmetic};
    how.slices = (int)draw(s, 2, gc_clamp(s->recipe.shape.k / 64, 2, 16));
    how.arithmetic.reduction = narrower(s);
    return s->recipe.shape.k < 128 ? s->d : simulate(s, &s->problem, how);
}

static gc_matrix narrow_output(specimen *s) {
    return through(s, s->d, s->recipe.out_type == GC_F16 ? GC_BF16 : narrower(s));
}

static gc_matrix truncated_output(specimen *s) {
    gc_type type = s->recipe.out_type;
    s->recipe.out_type = GC_F32;
    gc_matrix wide = simulate(s, &s->problem, s->order);
    s->recipe.out_type = type;
    FOR_EACH(wide, i, j)
    gc_set(&wide, i, j, gc_round_as(gc_get(&wide, i, j), gc_format_of(type), GC_TOWARD_ZERO));
    return copy_of(s, wide, type);
}

static gc_matrix flushed(specimen *s, gc_matrix m) {
    m = copy_of(s, m, m.type);
    FOR_EACH(m, i, j)
    if (fabs(gc_get(&m, i, j)) < ldexp(1, gc_format_of(m.type).min_exponent))
        gc_set(&m, i, j, 0);
    return m;
}

static gc_matrix flushes(specimen *s) {
    return flushed(s, with_operands(s, flushed(s, s->problem.a), flushed(s, s->problem.b)));
}

static gc_matrix fixed_point_lines(specimen *s, gc_matrix m) {
    m = copy_of(s, m, m.type);
    for (int64_t i = 0; i < m.rows; i++) {
        double top = 0x1p-900;
        for (int64_t k = 0; k < m.cols; k++)
            top = fmax(top, fabs(gc_get(&m, i, k)));
        double step = gc_ulp(top, gc_format_of(m.type));
        for (int64_t k = 0; k < m.cols; k++)
            gc_set(&m, i, k, rint(gc_get(&m, i, k) / step) * step);
    }
    return m;
}

static gc_matrix fixed_point(specimen *s) {
    return with_operands(s, fixed_point_lines(s, s->problem.a),
                         gc_transposed(fixed_point_lines(s, gc_transposed(s->problem.b))));
}

static gc_matrix beta_one(specimen *s) {
    return with_scalars(s, s->problem.alpha, 1);
}

static gc_matrix scattered_nan(specimen *s) {
    gc_matrix d = copy_of(s, s->d, s->d.type);
    FOR_EACH(d, i, j) if (draw(s, 0, 11) == 0) {
        gc_set(&d, i, j, NAN);
        if (s->problem.c.data)
            gc_set(&s->problem.c, i, j, INFINITY);
    }
    return d;
}

/* The terms from `first` to `end` of each period count `times` times. */
static gc_matrix with_terms(specimen *s, int64_t first, int64_t end, int64_t period, double times) {
    gc_matrix a = copy_of(s, s->problem.a, s->recipe.type);
    FOR_EACH(a, i, k) if (k % period >= first && k % period < end) gc_set(&a, i, k, times * gc_get(&a, i, k));
    return with_operands(s, a, s->problem.b);
}

static gc_matrix with_tail(specimen *s, double times) {
    int64_t terms = s->recipe.shape.k;
    return with_terms(s, terms - draw(s, 1, gc_clamp(terms / 2, 1, 63)), terms, terms, times);
}

static gc_matrix with_tile(specimen *s, double times) {
    int64_t terms = s->recipe.shape.k, tile = gc_min(8 << draw(s, 0, 2), terms / 2);
    int64_t first = tile * draw(s, 0, terms / tile - 1);
    return with_terms(s, first, first + tile, terms, times);
}

static gc_matrix drops_tail(specimen *s) {
    return with_tail(s, 0);
}

static gc_matrix repeats_tail(specimen *s) {
    return with_tail(s, 2);
}

static gc_matrix drops_tile(specimen *s) {
    return with_tile(s, 0);
}

static gc_matrix repeats_tile(specimen *s) {
    return with_tile(s, 2);
}

static gc_matrix drops_split_tails(specimen *s) {
    int64_t period = gc_ceil_div(s->recipe.shape.k, draw(s, 2, 4));
    return with_terms(s, period - draw(s, 1, gc_clamp(period / 2, 1, 15)), period, period, 0);
}

static gc_matrix filled(specimen *s, double value) {
    gc_matrix d = copy_of(s, s->d, s->d.type);
    FOR_EACH(d, i, j) gc_set(&d, i, j, value);
    return d;
}

static gc_matrix leaves_zeros(specimen *s) {
    return filled(s, 0);
}

static gc_matrix leaves_c(specimen *s) {
    return s->problem.c;
}

static gc_matrix infinite(specimen *s) {
    return filled(s, INFINITY);
}

static gc_matrix ignores_alpha(specimen *s) {
    return with_scalars(s, 1, s->problem.beta);
}

static gc_matrix beta_per_split(specimen *s) {
    return with_scalars(s, s->problem.alpha, s->problem.beta * (double)draw(s, 2, 7));
}

static gc_matrix column_major(gc_matrix m) {
    return gc_transposed(gc_row_major(m.data, m.type, GC_HOST, m.cols, m.rows));
}

static gc_matrix transposes_b(specimen *s) {
    return with_operands(s, s->problem.a, column_major(s->problem.b));
}

static gc_matrix all_column_major(specimen *s) {
    gc_matrix d = copy_of(s, s->d, s->d.type);
    gc_copy_matrix(s->arena.device, column_major(d),
                   with_operands(s, column_major(s->problem.a), column_major(s->problem.b)), &s->error);
    return d;
}

static gc_matrix wrong_lda(specimen *s) {
    gc_matrix a = s->problem.a;
    a.row_stride = a.rows < a.cols ? a.rows : a.cols - 1;
    return with_operands(s, a, s->problem.b);
}

static gc_matrix swaps_blocks(specimen *s) {
    gc_matrix d = copy_of(s, s->d, s->d.type);
    int64_t block = 1 << draw(s, 0, 2);
    FOR_EACH(d, i, j) if ((j ^ block) < d.cols) gc_set(&d, i, j, gc_get(&s->d, i, j ^ block));
    return d;
}

static gc_matrix flips_bits(specimen *s) {
    gc_matrix d = copy_of(s, s->d, s->d.type);
    int bits = 8 * (int)gc_type_size(d.type);
    uint64_t flip = 1ULL << draw(s, bits / 2, bits - 1);
    for (int64_t count = draw(s, 1, 3); count > 0; count--) {
        int64_t i = draw(s, 0, d.rows - 1), j = draw(s, 0, d.cols - 1);
        gc_set(&d, i, j, gc_decode(gc_encode(gc_get(&s->d, i, j), d.type) ^ flip, d.type));
    }
    return d;
}

/* A thread computes four elements of a row or a column, some way apart, in one accumulator. */
static gc_matrix carries_accumulator(specimen *s) {
    gc_matrix d = copy_of(s, s->d, s->d.type), sums = copy_of(s, s->d, GC_F64);
    gc_matrix lines = draw(s, 0, 1) ? sums : gc_transposed(sums);
    int64_t apart = 1 << draw(s, 0, 2);
    FOR_EACH(lines, i, j)
    if (j / apart % 4)
        gc_set(&lines, i, j, gc_get(&lines, i, j) + gc_get(&lines, i, j - apart));
    gc_copy_matrix(s->arena.device, d, sums, &s->error);
    return d;
}

/* The least fault that must be found, in an element chosen at random. */
static gc_matrix nudges_one(specimen *s) {
    gc_matrix d = copy_of(s, s->d, s->d.type);
    int64_t i = draw(s, 0, d.rows - 1), j = draw(s, 0, d.cols - 1);
    double right = gc_get(&d, i, j), move = MATERIAL_SIZE * largest_real_error(s);
    move += gc_ulp(fabs(right) + move, gc_format_of(d.type));
    gc_set(&d, i, j, draw(s, 0, 1) ? right + move : right - move);
    return d;
}

enum { F32 = 1 << GC_F32, WIDE = F32 | 1 << GC_F64, HALF = 1 << GC_F16 | 1 << GC_BF16 };

const fault faults[] = {
    {"TF32 tensor cores", GC_TF32, in_tf32, 0, F32},
    {"inputs through a narrower type", GC_NARROW_INPUTS, narrow_inputs, 0, WIDE | 1 << GC_F16},
    {"narrow accumulator", GC_NARROW_ACCUMULATOR, narrow_accumulator, 0, 0},
    {"narrow split-K results", GC_NARROW_REDUCTION, narrow_reduction, 0, 0},
    {"result through a narrower type", GC_NARROW_OUTPUT, narrow_output, 0, 0},
    {"truncating store", GC_TRUNCATED_OUTPUT, truncated_output, 0, HALF},
    {"flushed subnormals", GC_FLUSHED_SUBNORMALS, flushes, NEEDS_TINY, 0},
    {"fixed-point emulation", GC_NORMWISE_ONLY, fixed_point, NEEDS_RANGE, WIDE},
    {"adds C although beta = 0", GC_BETA_ZERO_READS_C, beta_one, NEEDS_NO_BETA | NEEDS_OLD_C, 0},
    {"0 · Inf from C", GC_BETA_ZERO_READS_C, scattered_nan, NEEDS_NO_BETA | NEEDS_OLD_C | ONLY_WHOLE, 0},
    {"scattered NaN, C not given", GC_BETA_ZERO_READS_C, scattered_nan, NEEDS_NO_BETA | ONLY_WHOLE, 0},
    {"K tail dropped", GC_K_TERMS_DROPPED, drops_tail, 0, 0},
    {"one K tile dropped", GC_K_TERMS_DROPPED, drops_tile, 0, 0},
    {"each split's tail dropped", GC_K_TERMS_DROPPED, drops_split_tails, 0, 0},
    {"K tail repeated", GC_K_TERMS_REPEATED, repeats_tail, 0, 0},
    {"one K tile repeated", GC_K_TERMS_REPEATED, repeats_tile, 0, 0},
    {"zeros left in the buffer", GC_UNWRITTEN, leaves_zeros, NEEDS_NO_BETA, 0},
    {"C left in the buffer", GC_UNWRITTEN, leaves_c, NEEDS_NO_BETA | NEEDS_OLD_C, 0},
    {"alpha ignored", GC_WRONG_SCALE, ignores_alpha, NEEDS_ALPHA, 0},
    {"beta applied once per split", GC_WRONG_SCALE, beta_per_split, NEEDS_C, 0},
    {"B read transposed", GC_WRONG_LAYOUT, transposes_b, 0, 0},
    {"row-major data in a column-major call", GC_WRONG_LAYOUT, all_column_major, NEEDS_NO_BETA, 0},
    {"wrong lda", GC_WRONG_LAYOUT, wrong_lda, 0, 0},
    {"blocks swapped", GC_MISPLACED, swaps_blocks, 0, 0},
    {"flipped bits", GC_BIT_FLIP, flips_bits, ONLY_WHOLE, 0},
    {"Inf from finite operands", GC_NON_FINITE, infinite, 0, 0},
    {"accumulator not cleared", GC_STALE_STATE, carries_accumulator, NEEDS_NO_BETA, 0},
    {"one element moved by 30 errors", GC_UNEXPLAINED, nudges_one, ONLY_WHOLE, 0},
};

const int fault_count = GC_COUNT(faults);

static int adapt_recipe(specimen *s, int data, const fault *planted) {
    gc_recipe *r = &s->recipe;
    while (planted->types && !(planted->types >> r->type & 1))
        r->out_type = r->type = (gc_type)draw(s, GC_F64, GC_BF16);
    if (planted->types || gc_causes[planted->cause].verdict != GC_BUG)
        s->order.arithmetic = gc_resolve_arithmetic((gc_arithmetic){0}, r->type);
    r->shape.k = gc_max(r->shape.k, 4);
    r->alpha = planted->needs & NEEDS_ALPHA && r->alpha == 1 ? 1.5 : r->alpha;
    r->beta = planted->needs & (NEEDS_C | NEEDS_OLD_C) && r->beta == 0 ? 0.75 : r->beta;
    if (planted->needs & NEEDS_TINY)
        return data % 2 ? GC_TINY : SUBNORMAL_INPUTS;
    return planted->needs & NEEDS_RANGE ? GC_WIDE : data;
}

/* The last rows, the last columns, or one tile. */
static void keep_some_tiles(specimen *s, gc_matrix faulty) {
    int64_t way = draw(s, 0, 2), rows = way == 1 ? s->d.rows : gc_min(draw(s, 4, 8), s->d.rows / 2),
            cols = way == 0 ? s->d.cols : gc_min(8, s->d.cols / 2);
    int64_t row = s->d.rows - rows, col = way == 2 ? 0 : s->d.cols - cols;
    gc_matrix d = copy_of(s, s->d, s->d.type);
    gc_copy_matrix(s->arena.device, gc_block(d, row, col, rows, cols), gc_block(faulty, row, col, rows, cols),
                   &s->error);
    s->d = d;
}

double make_faulty(specimen *s, int *data, const fault *planted, bool in_tiles) {
    *data = adapt_recipe(s, *data, planted);
    make_legitimate(s, *data, (order_kind)draw(s, 0, ORDER_END - 1));
    if (planted->needs & NEEDS_NO_BETA) {
        s->recipe.beta = s->problem.beta = 0;
        s->problem.c = planted->needs & NEEDS_OLD_C ? s->problem.c : (gc_matrix){0};
        s->d = simulate(s, &s->problem, s->order);
    }
    double real_error = largest_real_error(s), moved = 0;
    gc_matrix right = s->d, exact = exact_of(s), faulty = planted->result(s);
    if (in_tiles && !(planted->needs & ONLY_WHOLE))
        keep_some_tiles(s, faulty);
    else
        s->d = faulty;
    FOR_EACH(right, i, j) {
        double before = gc_get(&right, i, j), after = gc_get(&s->d, i, j);
        /* Beside an overflow, an Inf or a NaN may be another order's right answer. */
        bool counts =
            isfinite(before) && isfinite(gc_get(&exact, i, j)) && (isfinite(after) || *data != OVERFLOWING);
        moved = counts ? fmax(moved, isnan(after) ? INFINITY : fabs(after - before)) : moved;
    }
    return gc_ratio(moved, real_error);
}
