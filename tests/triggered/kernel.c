/* A correct kernel, but for one FAULT in the calls that meet TRIGGER. scripts/trigger_report.py defines both,
 * and TYPE. It knows nothing of the battery. */
#include <gemmcheck/number.h>
#include <gemmcheck/plugin.h>
#include <math.h>
#include <stdlib.h>

typedef enum fault {
    NONE,
    NARROW_A,
    NARROW_B,
    NARROW_SUM,
    NARROW_OUTPUT,
    NARROW_ALPHA,
    NARROW_BETA,
    DROPS_FIRST_TERM,
    DROPS_LAST_TERM,
    REPEATS_LAST_TERM,
    SKIPS_LAST_ROW,
    SKIPS_LAST_COLUMN,
    IGNORES_ALPHA,
    IGNORES_BETA,
    MULTIPLIES_C_BY_ZERO,
    STOPS_AT_ZERO,
    SWALLOWS_NAN,
    CLAMPS_INF,
    CACHES_A,
    CACHES_B,
    READS_PAST_A,
    READS_BEFORE_B,
    WRITES_PAST_D
} fault;

#ifndef FAULT
#define FAULT NARROW_A
#define TRIGGER (is_aligned(a) && is_padded(a) && has_a_zero(b))
#define TYPE GC_F32
#endif

static char *address(gc_matrix x, int64_t i, int64_t j) {
    return (char *)x.data + (i * x.row_stride + j * x.col_stride) * (int64_t)gc_type_size(x.type);
}

static inline bool is_aligned(gc_matrix x) {
    return (uintptr_t)x.data % 16 == 0;
}

static inline bool is_padded(gc_matrix x) {
    int64_t line = gc_is_column_major(x) ? x.rows : x.cols;
    return gc_leading_dimension(x) > (line > 1 ? line : 1);
}

static inline bool has_a_zero(gc_matrix x) {
    for (int64_t i = 0; i < x.rows * x.cols; i++)
        if (gc_get(&x, i / x.cols, i % x.cols) == 0)
            return true;
    return false;
}

/* To the next narrower format: f32 for f64, and TF32 for f32. */
static double narrowed(double x) {
    return TYPE == GC_F64 ? gc_round(x, GC_F32) : gc_round_as(x, gc_tf32_format(), GC_NEAREST_EVEN);
}

static double *packed_rows(gc_matrix x, bool narrows) {
    double *rows = calloc((size_t)(x.rows * x.cols + 1), sizeof *rows);
    for (int64_t i = 0; rows && i < x.rows; i++)
        for (int64_t j = 0; j < x.cols; j++)
            rows[i * x.cols + j] = narrows ? narrowed(gc_get(&x, i, j)) : gc_get(&x, i, j);
    return rows;
}

/* Keeps the first element of an operand for as long as its address and shape stay the same. */
static void use_cache(gc_matrix x, double *first) {
    static gc_matrix seen;
    static double kept;
    if (x.data != seen.data || x.rows != seen.rows || x.cols != seen.cols)
        seen = x, kept = *first;
    *first = kept;
}

static double dot(const double *a, const double *b, int64_t k, fault f) {
    double sum = f == REPEATS_LAST_TERM && k ? a[k - 1] * b[k - 1] : 0;
    int64_t first = f == DROPS_FIRST_TERM, end = k - (f == DROPS_LAST_TERM);
    if (f == NARROW_SUM || f == STOPS_AT_ZERO) {
        for (int64_t p = 0; p < k && !(f == STOPS_AT_ZERO && a[p] == 0); p++)
            sum = f == NARROW_SUM ? narrowed(sum + a[p] * b[p]) : sum + a[p] * b[p];
        return sum;
    }
#pragma omp simd reduction(+ : sum)
    for (int64_t p = first; p < end; p++)
        sum += a[p] * b[p];
    return sum;
}

static double finished(const gc_call *call, double sum, double c, fault f) {
    double alpha = f == IGNORES_ALPHA ? 1 : f == NARROW_ALPHA ? narrowed(call->alpha) : call->alpha;
    double beta = f == IGNORES_BETA ? 0 : f == NARROW_BETA ? narrowed(call->beta) : call->beta;
    double value = (alpha != 0 ? alpha * sum : 0) + (beta != 0 || f == MULTIPLIES_C_BY_ZERO ? beta * c : 0);
    if ((f == SWALLOWS_NAN && isnan(value)) || (f == CLAMPS_INF && isinf(value)))
        return f == SWALLOWS_NAN ? 0 : copysign(65504, value);
    return f == NARROW_OUTPUT ? narrowed(value) : value;
}

/* As a loop does that is one line too long. The values that it reads are thrown away. */
static void stray(const gc_call *call, fault f) {
    for (int64_t p = 0; p < call->k && f == READS_PAST_A; p++)
        (void)*(volatile char *)address(call->a, call->m, p);
    for (int64_t p = 0; p < call->k && f == READS_BEFORE_B; p++)
        (void)*(volatile char *)address(call->b, p, -1);
    for (int64_t j = 0; j < call->n && f == WRITES_PAST_D; j++)
        gc_set(&call->d, call->m, j, 0);
}

static gc_call_status run(const gc_call *call, void *user) {
    (void)user;
    int64_t m = call->m, n = call->n, k = call->k;
    gc_matrix a = call->a, b = call->b, d = call->d;
    fault f = (TRIGGER) ? FAULT : NONE;
    double *rows = packed_rows(a, f == NARROW_A), *columns = packed_rows(gc_transposed(b), f == NARROW_B);
    bool has_room = rows && columns;
    if (has_room && (f == CACHES_A || f == CACHES_B))
        use_cache(f == CACHES_A ? a : b, f == CACHES_A ? rows : columns);
    for (int64_t i = 0; has_room && i < m - (f == SKIPS_LAST_ROW); i++)
        for (int64_t j = 0; j < n - (f == SKIPS_LAST_COLUMN); j++)
            gc_set(&d, i, j, finished(call, dot(rows + i * k, columns + j * k, k, f), gc_get(&d, i, j), f));
    stray(call, f);
    free(rows);
    free(columns);
    return has_room ? GC_CALL_DONE : GC_CALL_FAILED;
}

const gc_plugin *gemmcheck_plugin(void) {
    static const gc_kernel kernel = {.name = "triggered",
                                     .run = run,
                                     .memory = GC_HOST,
                                     .features = GC_TAKES_EVERYTHING,
                                     .types = GC_TYPES(TYPE, TYPE)};
    static const gc_plugin plugin = {GC_PLUGIN_ABI, 1, &kernel};
    return &plugin;
}
