/* Each of the CPU's tables for the exact product against MPFR, and their vector loops against the scalar
 * definitions. */
#include "reference/cpu_int8.h"
#include "reference/exact.h"
#include "reference/oracle.h"
#include "tests/unit/support.h"
#include <omp.h>

static gc_device device;
static uint64_t state;

static gc_type random_type(unsigned uses) {
    gc_type type = random_in(&state, 0, 2) ? (random_in(&state, 0, 1) ? GC_F64 : GC_F32) : GC_DEFAULT_TYPE;
    while (!gc_type_serves(type, uses))
        type = (gc_type)random_in(&state, 1, GC_TYPE_END - 1);
    return type;
}

static gc_matrix in_any_layout(gc_arena *arena, gc_type type, int64_t rows, int64_t cols) {
    gc_error error = {0};
    bool by_columns = random_in(&state, 0, 1);
    gc_matrix m = gc_new_matrix(arena, GC_HOST, type, by_columns ? cols : rows,
                                (by_columns ? rows : cols) + random_in(&state, 0, 2), &error);
    expect_success(&error);
    return gc_block(by_columns ? gc_transposed(m) : m, 0, 0, rows, cols);
}

typedef enum flavour { DENSE, FEW_BITS, OUTLIERS, FAR_FROM_ONE, FLAVOURS } flavour;

/* Sums of a few powers of two make ties, in the result and in its rest. */
static gc_matrix random_matrix(gc_arena *arena, gc_type type, int64_t rows, int64_t cols, flavour kind) {
    gc_matrix m = in_any_layout(arena, type, rows, cols);
    gc_format f = gc_format_of(type);
    int least = f.min_exponent - f.precision, spread = (int)random_in(&state, 0, gc_min(55, f.max_exponent));
    int centre = kind == FAR_FROM_ONE ? (int)random_in(&state, least, f.max_exponent) : 0;
    for (int64_t index = 0; index < rows * cols; index++) {
        double x = kind == FEW_BITS ? (double)random_in(&state, -1, 1) : 2 * random_unit(&state) - 1;
        x = ldexp(x, centre - (int)random_in(&state, 0, spread));
        if (kind == OUTLIERS && !random_in(&state, 0, 300))
            x = random_in(&state, 0, 9) ? ldexp(x, (int)random_in(&state, least, f.max_exponent))
                : x > 0                 ? INFINITY
                                        : NAN;
        gc_set(&m, index / cols, index % cols, x);
    }
    return m;
}

/* Of the tables below, which are in the order of their needs. */
static int usable_tables(void) {
    return gc_amx_kernel() ? 4 : gc_vnni_kernel() ? 3 : 2;
}

/* The projection covers the elements that MPFR skips: if it fails, the product falls back or fails. */
static void compare_with_oracle(const gc_problem *p, gc_type type) {
    const gc_exact_ops *tables[] = {&gc_cpu_exact_ops, &gc_portable_int8_exact_ops, &gc_vnni_exact_ops,
                                    gc_fastest_cpu_exact_ops()};
    int count = usable_tables();
    gc_error error = {0};
    gc_arena arena = {.device = &device};
    gc_matrix rounded[4], rest[4] = {0}, right = in_any_layout(&arena, type, 1, 1);
    for (int t = 0; t < count; t++) {
        rounded[t] = in_any_layout(&arena, type, p->a.rows, p->b.cols);
        if (type == GC_F64 && random_in(&state, 0, 3))
            rest[t] = in_any_layout(&arena, type, p->a.rows, p->b.cols);
        assert_false(gc_exact_through(&device, tables[t], p, rounded[t], rest[t], &error).fell_back);
        expect_success(&error);
    }
    int64_t elements = p->a.rows * p->b.cols, step = 1 + elements * (p->a.cols + 8) / 20000;
    for (int64_t index = elements - 1; index >= 0; index -= step) {
        int64_t i = index / p->b.cols, j = index % p->b.cols;
        gc_pair pair = gc_oracle(p, i, j, type);
        gc_set(&right, 0, 0, pair.rounded);
        for (int t = 0; t < count; t++)
            if (!gc_same_bits(gc_get(&rounded[t], i, j), gc_get(&right, 0, 0)) ||
                (rest[t].data && !gc_same_bits(gc_get(&rest[t], i, j), pair.rest)))
                fail_msg("table %d, %s to %s, K = %ld, element (%ld, %ld): %a, where MPFR has %a + %a", t,
                         gc_type_names[p->a.type], gc_type_names[type], p->a.cols, i, j,
                         gc_get(&rounded[t], i, j), pair.rounded, pair.rest);
    }
    gc_arena_free(&arena);
}

static void compare_random(int64_t m, int64_t n, int64_t k, flavour kind) {
    const double alphas[] = {1, 1, 1, -0.25, 0x1p-140, -0x1p400, 0.1};
    gc_arena arena = {0};
    gc_type type = random_type(GC_AS_INPUT), out = random_type(GC_AS_OUTPUT);
    gc_problem p = {.alpha = alphas[random_in(&state, 0, GC_COUNT(alphas) - 1)]};
    p.beta = random_in(&state, 0, 9) ? 0 : -3;
    p.a = random_matrix(&arena, type, m, k, kind);
    p.b = random_matrix(&arena, type, k, n, kind);
    p.c = random_matrix(&arena, out, m, n, kind);
    compare_with_oracle(&p, out);
    gc_arena_free(&arena);
}

static void ragged_products_match_mpfr(void **unused) {
    (void)unused;
    for (int round = 0; round < scaled_by_effort(200); round++) {
        int64_t m = random_in(&state, 1, 40), n = random_in(&state, 1, round % 5 ? 40 : 150);
        compare_random(m, n, random_in(&state, 0, round % 3 ? 9 : 140), (flavour)(round % FLAVOURS));
    }
}

static void strips_and_panels_match_mpfr_in_any_memory_and_threads(void **unused) {
    (void)unused;
    size_t usual_limit = device.memory_limit;
    int usual_threads = omp_get_max_threads();
    for (int round = 0; round < scaled_by_effort(6); round++) {
        device.memory_limit = round % 3 == 1 ? 1 << 20 : usual_limit;
        omp_set_num_threads(round % 3 ? 3 : 1);
        int64_t m = random_in(&state, 257, 280), n = random_in(&state, 1, 60);
        compare_random(m, n, round % 2 ? random_in(&state, 513, 1024) : random_in(&state, 1025, 1100),
                       round % 4 == 2 ? OUTLIERS : DENSE);
    }
    device.memory_limit = usual_limit;
    omp_set_num_threads(usual_threads);
}

/* Equal terms add up fastest: 128 times 255 gives the largest bytes, and the others the largest residues of a
 * trio and of DGEMM's first modulus. 2^17 such terms would overflow 32 bits. */
static void long_sums_of_the_largest_residues_do_not_overflow(void **unused) {
    (void)unused;
    const float extremes[] = {128, 255, 127, -1, 8257919, -8257919, 4193791};
    float values[31];
    for (int i = 0; i < GC_COUNT(values); i++)
        values[i] = extremes[i % GC_COUNT(extremes)];
    for (int cols = 7; cols <= 31; cols += 24) {
        /* The first term is 1, so that no window scales the values down. */
        const int64_t terms = (1 << 17) + 1;
        gc_arena arena = {0};
        gc_matrix b = in_any_layout(&arena, GC_F32, terms, cols);
        for (int64_t index = 0; index < terms * cols; index++)
            gc_set(&b, index / cols, index % cols, index < cols ? 1 : values[index % cols]);
        compare_with_oracle(&(gc_problem){gc_block(gc_transposed(b), 0, 0, 7, terms), b, {0}, 1, 0}, GC_F64);
        gc_arena_free(&arena);
    }
}

/* 1 + 2^-24 ± 2^-60 becomes a tie if it is first rounded to 53 bits. Times 2^-1051, it does so in f64 too. */
static void near_ties_are_rounded_once(void **unused) {
    (void)unused;
    for (int tiny = 0; tiny < 2; tiny++) {
        double x = tiny ? 0x1p-525 : 1, y = tiny ? 0x1p-526 : 1;
        const double a[] = {(1 + 0x1p-24) * x, 0x1p-30 * x, -(1 + 0x3p-24) * x, 0x1p-30 * x};
        const double b[] = {y, y, 0x1p-30 * y, -0x1p-30 * y};
        gc_problem p = {
            gc_row_major(a, GC_F64, GC_HOST, 2, 2), gc_row_major(b, GC_F64, GC_HOST, 2, 2), {0}, 1, 0};
        compare_with_oracle(&p, tiny ? GC_F64 : GC_F32);
    }
}

/* A wrong survey or histogram may only make the product slower, which no comparison of results sees. */
static void surveys_and_reaches_match_their_definitions(void **unused) {
    (void)unused;
    for (int round = 0; round < scaled_by_effort(100); round++) {
        enum { most_lines = 35 };
        gc_error error = {0};
        gc_arena arena = {0};
        gc_type type = random_type(GC_AS_INPUT);
        int64_t rows = random_in(&state, 1, most_lines), cols = random_in(&state, 1, 300);
        gc_line lines[most_lines] = {0};
        gc_side side = {.entries = random_matrix(&arena, type, rows, cols, (flavour)(round % FLAVOURS)),
                        .lines = lines,
                        .parts = 1};
        gc_survey surveys[most_lines] = {0}, right_surveys[most_lines] = {0};
        gc_reach reach = {0}, right_reach = {0};
        for (int64_t i = 0; i < rows; i++) {
            lines[i].centre = (int)gc_min(gc_exponent(gc_get(&side.entries, i, 0)), 1023);
            for (int k = 0, up, down; k < cols; k++) {
                double x = gc_get(&side.entries, i, k);
                gc_survey_entry(&right_surveys[i], x);
                if (gc_reach_of(x, lines[i].centre, gc_precision(type), &up, &down))
                    right_reach.above[up]++, right_reach.below[down]++;
            }
        }
        gc_cpu_survey(side.entries, surveys, &error);
        gc_cpu_count_reach(&side, &reach, &error);
        assert_memory_equal(surveys, right_surveys, sizeof surveys);
        assert_memory_equal(&reach, &right_reach, sizeof reach);
        gc_arena_free(&arena);
    }
}

int main(void) {
    gc_cpu_open(&device);
    state = test_seed();
    puts(gc_amx_kernel()    ? "with AMX"
         : gc_vnni_kernel() ? "with AVX-512 VNNI"
                            : "this processor has no AVX-512 VNNI");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ragged_products_match_mpfr),
        cmocka_unit_test(strips_and_panels_match_mpfr_in_any_memory_and_threads),
        cmocka_unit_test(long_sums_of_the_largest_residues_do_not_overflow),
        cmocka_unit_test(near_ties_are_rounded_once),
        cmocka_unit_test(surveys_and_reaches_match_their_definitions)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
