/* Legitimate kernels, written plainly. */
#include "reference/blas_threads.h"
#include "tests/evidence/evidence.h"
#include <cblas.h>

const char *const order_names[KERNEL_END] = {"sequential",   "reversed",     "pairwise", "blocked",
                                             "lane-strided", "split-K",      "atomics",  "shuffled",
                                             "Kahan",        "tensor cores", "OpenBLAS"};

typedef struct dot {
    const double *a, *b;
    int64_t terms;
    gc_type type;
    order how;
    uint64_t element;
} dot;

/* A processor flushes in the type that it computes in. */
static double flushed(double value, gc_type input, const order *how) {
    return how->habits.flushes && fabs(value) < (input == GC_F64 ? 0x1p-1022 : 0x1p-126) ? 0 : value;
}

static double rounded(const dot *x, double value) {
    return flushed(gc_round(value, x->how.arithmetic.accumulate), x->type, &x->how);
}

static double add_term(const dot *x, double sum, int64_t k) {
    if (x->how.unfused)
        return rounded(x, sum + rounded(x, x->a[k] * x->b[k]));
    if (x->type != GC_F64 && x->how.arithmetic.accumulate == GC_F32)
        return flushed(fmaf((float)x->a[k], (float)x->b[k], (float)sum), x->type, &x->how);
    return rounded(x, fma(x->a[k], x->b[k], sum));
}

static double chain(const dot *x, double sum, int64_t first, int64_t end) {
    for (int64_t k = first; k < gc_min(end, x->terms); k++)
        sum = add_term(x, sum, k);
    return sum;
}

static double pairwise(const dot *x, int64_t first, int64_t end) { // NOLINT(misc-no-recursion)
    int64_t middle = (first + end) / 2;
    return end - first <= x->how.run ? chain(x, 0, first, end)
                                     : rounded(x, pairwise(x, first, middle) + pairwise(x, middle, end));
}

static double in_lanes(const dot *x) {
    double sums[256] = {0};
    for (int64_t k = 0; k < x->terms; k++) {
        double *sum = &sums[k / x->how.run % x->how.lanes];
        *sum = add_term(x, *sum, k);
    }
    for (int width = x->how.lanes; width > 1; width = (width + 1) / 2)
        for (int lane = 0; lane < width / 2; lane++)
            sums[lane] = rounded(x, sums[lane] + sums[lane + (width + 1) / 2]);
    return sums[0];
}

static double kahan(const dot *x, double sum) {
    double excess = 0;
    for (int64_t k = 0; k < x->terms; k++) {
        double term = add_term(x, -excess, k), next = rounded(x, sum + term);
        excess = rounded(x, rounded(x, next - sum) - term);
        sum = next;
    }
    return sum;
}

static double tensor_block(const dot *x, double sum, int64_t first, int64_t end) {
    int least = gc_format_of(x->type).min_exponent,
        top = sum != 0 ? (int)gc_max(gc_exponent(sum), -126) : -400;
    double plain = sum;
    for (int64_t k = first; k < end; k++) {
        plain += x->a[k] * x->b[k];
        if (x->a[k] != 0 && x->b[k] != 0)
            top = (int)gc_max(top, gc_max(gc_exponent(x->a[k]), least) + gc_max(gc_exponent(x->b[k]), least));
    }
    if (!isfinite((float)plain))
        return (float)plain;
    double scale = ldexp(1, 25 - x->how.generation - top);
    int64_t total = (int64_t)(sum * scale);
    for (int64_t k = first; k < end; k++)
        total += (int64_t)(x->a[k] * x->b[k] * scale);
    float nearest = (float)((double)total / scale);
    return fabs((double)nearest) > fabs((double)total / scale) ? nextafterf(nearest, 0) : nearest;
}

static double slice_sum(const dot *x, double sum, int64_t first, int64_t end) {
    if (x->how.kind != TENSOR_CORES)
        return chain(x, sum, first, end);
    int block = (x->type == GC_F32 ? 8 : 16) >> x->how.generation;
    for (end = gc_min(end, x->terms); first < end; first += block)
        sum = tensor_block(x, sum, first, gc_min(first + block, end));
    return sum;
}

/* Place `at` of a permutation: the step is a prime above any count. */
static int64_t shuffled(int64_t at, int64_t count, uint64_t key) {
    return (int64_t)(((uint64_t)at * 2654435761U + key % (uint64_t)count) % (uint64_t)count);
}

static double in_slices(const dot *x, double sum, int64_t length, gc_type reduction) {
    int64_t count = gc_ceil_div(x->terms, length);
    if (count == 1 && (x->how.kind != ATOMICS || x->how.habits.library_splits))
        return slice_sum(x, sum, 0, x->terms);
    for (int64_t i = 0; i < count; i++) {
        int64_t first = length * (x->how.kind == ATOMICS ? shuffled(i, count, gc_mix(x->element)) : i);
        sum = rounded(x, sum + gc_round(slice_sum(x, 0, first, first + length), reduction));
        sum = x->how.kind == ATOMICS ? gc_round(sum, reduction) : sum;
    }
    return sum;
}

static int64_t slice_length(const dot *x) {
    bool library = x->how.habits.library_splits;
    return gc_round_up(gc_max(gc_ceil_div(x->terms, x->how.slices), library ? 64 : 16),
                       gc_max(x->how.granule, library ? 8 : 1));
}

static double sum_of(const dot *x, double sum) {
    switch (x->how.kind) {
    case SEQUENTIAL:
        return chain(x, sum, 0, x->terms);
    case REVERSED:
    case SHUFFLED:
        for (int64_t k = x->terms - 1; k >= 0; k--)
            sum = add_term(x, sum, x->how.kind == REVERSED ? k : shuffled(k, x->terms, x->element));
        return sum;
    case PAIRWISE:
        return rounded(x, sum + pairwise(x, 0, x->terms));
    case LANES:
        return rounded(x, sum + in_lanes(x));
    case KAHAN:
        return kahan(x, sum);
    case BLOCKED:
        return in_slices(x, sum, 32 * x->how.run, x->how.arithmetic.accumulate);
    default:
        return in_slices(x, sum, slice_length(x), x->how.arithmetic.reduction);
    }
}

/* As Netlib does, alpha may be rounded into B, and the sum may start from beta·C/alpha. */
static double element_of(const dot *x, double alpha, double addend) {
    gc_type type = gc_compute_type(x->type);
    addend = gc_round(addend, type);
    if (x->how.c_first)
        return gc_round(alpha * sum_of(x, rounded(x, addend / alpha)), type);
    double sum = sum_of(x, 0);
    return gc_round(x->how.unfused ? gc_round(alpha * sum, type) + addend : fma(alpha, sum, addend), type);
}

static const double *lines_of(specimen *s, gc_matrix m, double factor, order how) {
    double *lines = copy_of(s, m, GC_F64).data;
    for (int64_t i = 0; i < m.rows * m.cols; i++) {
        lines[i] = flushed(gc_round(flushed(lines[i], m.type, &how) * factor, gc_compute_type(m.type)),
                           m.type, &how);
        if (how.arithmetic.math == GC_MATH_TF32 && how.kind == TENSOR_CORES)
            lines[i] = gc_round_as(lines[i], gc_tf32_format(), how.input_rounding);
    }
    return lines;
}

/* 16-bit operands are widened first, as on a CPU. One thread gives the same bits for any number of cores. */
static gc_matrix through_openblas(specimen *s, const gc_problem *p) {
    gc_type type = gc_compute_type(p->a.type);
    int m = (int)p->a.rows, n = (int)p->b.cols, k = (int)p->a.cols, lda = (int)gc_max(k, 1);
    gc_matrix a = copy_of(s, p->a, type), b = copy_of(s, p->b, type),
              d = p->beta != 0 ? copy_of(s, p->c, type)
                               : gc_new_matrix(&s->arena, GC_HOST, type, m, n, &s->error);
    gc_begin_serial_blas();
    if (type == GC_F64)
        cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, p->alpha, a.data, lda, b.data, n,
                    p->beta, d.data, n);
    else
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, (float)p->alpha, a.data, lda, b.data,
                    n, (float)p->beta, d.data, n);
    gc_end_serial_blas();
    return copy_of(s, d, s->recipe.what.types.d);
}

static gc_matrix element_by_element(specimen *s, const gc_problem *p, order how) {
    gc_type type = gc_compute_type(p->a.type);
    /* A 16-bit operand would have to be rounded again. */
    bool folded = how.alpha_in_b && (how.kind != TENSOR_CORES || p->a.type == GC_F32);
    double alpha = gc_round(p->alpha, type), beta = gc_round(p->beta, type);
    const double *a = lines_of(s, p->a, 1, how),
                 *b = lines_of(s, gc_transposed(p->b), folded ? alpha : 1, how);
    gc_matrix d = gc_new_matrix(&s->arena, GC_HOST, s->recipe.what.types.d, p->a.rows, p->b.cols, &s->error);
    int64_t terms = p->a.cols;
    for (int64_t i = 0; i < d.rows; i++)
        for (int64_t j = 0; j < d.cols; j++) {
            dot x = {a + i * terms, b + j * terms, terms, p->a.type, how, (uint64_t)(i * d.cols + j)};
            double factor = folded ? 1 : alpha, addend = beta != 0 ? beta * gc_get(&p->c, i, j) : 0;
            double value = how.adds_in_output && beta == 1
                               ? gc_round(element_of(&x, factor, 0), d.type) + addend
                               : element_of(&x, factor, addend);
            gc_set(&d, i, j, flushed(value, p->a.type, &how));
        }
    return d;
}

gc_matrix simulate(specimen *s, const gc_problem *problem, order how) {
    return how.kind == OPENBLAS ? through_openblas(s, problem) : element_by_element(s, problem, how);
}

bool order_applies(order_kind kind, gc_type type, gc_arithmetic arithmetic) {
    if (kind == OPENBLAS)
        return arithmetic.accumulate == gc_compute_type(type);
    return kind != TENSOR_CORES ||
           (arithmetic.accumulate == GC_F32 &&
            (gc_type_serves(type, GC_ON_MATRIX_UNITS) || arithmetic.math == GC_MATH_TF32));
}

order draw_order(specimen *s, order_kind kind, gc_arithmetic arithmetic) {
    static const int lanes[] = {2, 3, 4, 6, 8, 16, 32, 64, 128, 256}, slices[] = {1, 1, 2, 3, 4, 7, 16, 40};
    order how = {.kind = kind, .arithmetic = arithmetic, .habits = s->order.habits};
    how.unfused = draw(s, 0, 1);
    how.c_first = draw(s, 0, 2) == 0;
    how.alpha_in_b = draw(s, 0, 3) == 0;
    how.adds_in_output = draw(s, 0, 3) == 0;
    how.slices = slices[draw(s, kind == TENSOR_CORES ? 0 : 2, GC_COUNT(slices) - 1)];
    if (how.habits.library_splits && how.slices > 16)
        how.slices = (int)draw(s, 17, 64);
    how.granule = 1 << 2 * draw(s, 0, 3);
    how.lanes = lanes[draw(s, 0, GC_COUNT(lanes) - 1)];
    how.run = 1 << gc_max(draw(s, -2, 3), 0);
    how.generation = (int)draw(s, 0, s->recipe.what.types.a == GC_F32 ? 1 : 2);
    how.input_rounding = (gc_rounding)draw(s, GC_NEAREST_EVEN, GC_TOWARD_ZERO);
    return how;
}
