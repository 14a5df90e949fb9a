/* Some processors take a hundred times as long over a product that is subnormal, or has a subnormal factor.
 * Where there may be such, both operands are lifted by 2^precision, and the underflow is done by hand: with
 * `least` the lifted least normal number, the numbers from least to 2·least are spaced as the lifted
 * subnormals are, so RN(least + x·y) − least rounds a smaller product as underflow would. Sums need no such
 * care, since one that underflows is exact. The bits are those of the loop as written. */
#include "src/judge/screen/plain_loop.h"
#include "core/walk.h"

enum { block_rows = 32, block_cols = 64, beyond_any_exponent = 1 << 12 };

typedef struct exponents {
    int least, most; /* of the entries that are not zero */
} exponents;

static inline exponents widened(exponents range, const double *values, int count) {
    for (int n = 0; n < count; n++) {
        int exponent = gc_exponent(values[n]);
        range.least = values[n] != 0 && exponent < range.least ? exponent : range.least;
        range.most = exponent > range.most ? exponent : range.most;
    }
    return range;
}

static const exponents no_exponents = {beyond_any_exponent, -beyond_any_exponent};

GC_VECTORIZED static exponents exponents_of_band(gc_matrix m, int64_t band) {
    exponents range = no_exponents;
    gc_walk walk;
    for (gc_walk_start(&walk, m, band); gc_walk_next(&walk);)
        range = widened(range, walk.values, walk.count);
    return range;
}

static exponents exponents_of(gc_matrix m) {
    int least = no_exponents.least, most = no_exponents.most;
#pragma omp parallel for reduction(min : least) reduction(max : most) if (gc_worth_threads(m))
    for (int64_t band = 0; band < gc_band_count(m); band++) {
        exponents range = exponents_of_band(m, band);
        least = (int)gc_min(least, range.least);
        most = (int)gc_max(most, range.most);
    }
    return (exponents){least, most};
}

/* Only where lifted sums stay far from overflow. */
static bool is_worth_lifting(const gc_problem *p) {
    gc_type type = gc_compute_type(p->a.type);
    gc_format format = gc_format_of(type);
    exponents a = exponents_of(p->a), b = exponents_of(p->b);
    return gc_compute_type(p->b.type) == type && a.least + b.least < format.min_exponent &&
           gc_max(a.most, b.most) + format.precision < (format.max_exponent - 40) / 2;
}

/* Each element's terms are added in order; neighbouring elements only advance together, for speed. */
#define DEFINE_BLOCK(name, real, type, fused)                                                                \
    GC_VECTORIZED static void name(const gc_problem *p, const gc_matrix *d, int64_t row, int64_t col,        \
                                   bool lifts) {                                                             \
        int64_t rows = gc_min(block_rows, d->rows - row), cols = gc_min(block_cols, d->cols - col);          \
        gc_format format = gc_format_of(type);                                                               \
        int least_exponent = format.min_exponent + 2 * format.precision;                                     \
        double lift = lifts ? gc_pow2(format.precision) : 1, a[block_rows], loaded[block_cols] = {0};        \
        real least = (real)gc_pow2(least_exponent), sums[block_rows][block_cols] = {0};                      \
        gc_matrix columns = gc_transposed(p->a);                                                             \
        for (int64_t k = 0; k < p->a.cols; k++) {                                                            \
            real b[block_cols], sizes[block_cols], signs[2][block_cols];                                     \
            gc_load_row(a, &columns, k, row, rows);                                                          \
            gc_load_row(loaded, &p->b, k, col, cols);                                                        \
            for (int j = 0; j < block_cols; j++) {                                                           \
                loaded[j] *= lift;                                                                           \
                b[j] = (real)loaded[j];                                                                      \
                signs[0][j] = b[j] < 0 ? -1 : 1;                                                             \
                signs[1][j] = -signs[0][j];                                                                  \
                sizes[j] = b[j] * signs[0][j];                                                               \
            }                                                                                                \
            exponents of_b = widened(no_exponents, loaded, block_cols);                                      \
            for (int64_t i = 0; i < rows; i++) {                                                             \
                double lifted = a[i] * lift;                                                                 \
                real x = (real)lifted, size = (real)fabs(lifted), *sum = sums[i];                            \
                const real *sign = signs[x < 0];                                                             \
                if (!lifts || gc_exponent(lifted) + of_b.least >= least_exponent)                            \
                    for (int j = 0; j < block_cols; j++)                                                     \
                        sum[j] += x * b[j];                                                                  \
                else if (x != 0 && gc_exponent(lifted) + of_b.most + 2 > least_exponent - format.precision)  \
                    for (int j = 0; j < block_cols; j++) {                                                   \
                        real offset = fused(size, sizes[j], -least) < 0 ? least : 0;                         \
                        sum[j] = fused(fused(size, sizes[j], offset) - offset, sign[j], sum[j]);             \
                    }                                                                                        \
            }                                                                                                \
        }                                                                                                    \
        for (int64_t i = 0; i < rows; i++)                                                                   \
            for (int64_t j = 0; j < cols; j++)                                                               \
                gc_set(d, row + i, col + j,                                                                  \
                       gc_loop_epilogue(p, row + i, col + j, sums[i][j] / (lift * lift)));                   \
    }

DEFINE_BLOCK(narrow_block, float, GC_F32, fmaf)
DEFINE_BLOCK(wide_block, double, GC_F64, fma)

void gc_plain_loop(const gc_problem *problem, gc_matrix d, gc_error *error) {
    if (gc_failed(error))
        return;
    bool is_wide = gc_compute_type(problem->a.type) == GC_F64, lifts = is_worth_lifting(problem);
#pragma omp parallel for collapse(2) schedule(dynamic)
    for (int64_t row = 0; row < d.rows; row += block_rows)
        for (int64_t col = 0; col < d.cols; col += block_cols)
            (is_wide ? wide_block : narrow_block)(problem, &d, row, col, lifts);
}
