/* The fast exact product against MPFR, and MPFR's definition against answers worked out by hand. */
#include "reference/exact.h"
#include "reference/oracle.h"
#include "src/problem/generate.h"
#include "tests/unit/support.h"
#include <float.h>

static gc_device device;
static uint64_t state;

static gc_exact_trace compare_with_oracle(const gc_problem *p, gc_type type, const gc_exact_ops *ops) {
    gc_error error = {0};
    gc_arena arena = {.device = &device};
    gc_matrix rounded = gc_new_matrix(&arena, GC_HOST, type, p->a.rows, p->b.cols, &error);
    gc_matrix rest =
        type == GC_F64 ? gc_new_matrix(&arena, GC_HOST, type, p->a.rows, p->b.cols, &error) : (gc_matrix){0};
    gc_exact_trace trace = gc_exact_through(&device, ops, p, rounded, rest, &error);
    expect_success(&error);
    assert_true(ops || !trace.fell_back);
    int64_t elements = rounded.rows * rounded.cols, step = 1 + elements * p->a.cols / 200000;
    for (int64_t index = elements - 1; index >= 0; index -= step) {
        int64_t i = index / rounded.cols, j = index % rounded.cols;
        gc_pair right = gc_oracle(p, i, j, type);
        if (!gc_same_bits(gc_get(&rounded, i, j), right.rounded) ||
            (rest.data && !gc_same_bits(gc_get(&rest, i, j), right.rest)))
            fail_msg("%s to %s, K = %ld, element (%ld, %ld): %a + %a, where MPFR has %a + %a",
                     gc_type_names[p->a.type], gc_type_names[type], p->a.cols, i, j, gc_get(&rounded, i, j),
                     rest.data ? gc_get(&rest, i, j) : 0, right.rounded, right.rest);
    }
    gc_arena_free(&arena);
    return trace;
}

static void expect_dot(int count, const double *a, const double *b, gc_type type, double rounded,
                       double rest) {
    gc_problem p = {
        gc_row_major(a, GC_F64, GC_HOST, 1, count), gc_row_major(b, GC_F64, GC_HOST, count, 1), {0}, 1, 0};
    gc_pair result = gc_oracle(&p, 0, 0, type);
    assert_true(gc_same_bits(result.rounded, rounded));
    assert_true(gc_same_bits(result.rest, rest));
    compare_with_oracle(&p, type, NULL);
}

static void answers_known_by_hand(void **unused) {
    (void)unused;
    const double ones[] = {1, 1, 1};
    expect_dot(3, (double[]){1e300, 1, -1e300}, ones, GC_F64, 1, 0);
    expect_dot(2, (double[]){1, 0x1p-53}, ones, GC_F64, 1, 0x1p-53);
    expect_dot(3, (double[]){1, 0x1p-53, 0x1p-900}, ones, GC_F64, 1 + 0x1p-52, -0x1p-53);
    /* Rounding to f64 first would make this a tie, and then round it down. */
    expect_dot(3, (double[]){1, 0x1p-24, 0x1p-80}, ones, GC_F32, 1 + 0x1p-23, 0);
    expect_dot(2, (double[]){2048, 1}, ones, GC_F16, 2048, 0);
    expect_dot(2, (double[]){2048, 3}, ones, GC_F16, 2052, 0);
    expect_dot(2, (double[]){65504, 15}, ones, GC_F16, 65504, 0);
    expect_dot(2, (double[]){65504, 16}, ones, GC_F16, INFINITY, 0);
    expect_dot(1, (double[]){-0x1p-134}, ones, GC_BF16, -0.0, 0);
    expect_dot(1, (double[]){0x1.01p-134}, ones, GC_BF16, 0x1p-133, 0);
    expect_dot(2, (double[]){-1, 1}, ones, GC_F64, 0, 0);
    expect_dot(2, (double[]){DBL_MAX, DBL_MAX}, (double[]){2, -1}, GC_F64, DBL_MAX, 0);
    expect_dot(2, (double[]){INFINITY, -DBL_MAX}, (double[]){1, DBL_MAX}, GC_F64, INFINITY, 0);
    expect_dot(2, (double[]){INFINITY, 1}, (double[]){0, 1}, GC_F64, NAN, 0);
}

typedef enum flavour {
    NARROW,
    WHOLE_RANGE,
    SUBNORMAL,
    HUGE_VALUES,
    TIES,
    FEW_OUTLIERS,
    SPECIALS,
    CANCELLING,
    FLAVOURS
} flavour;

static double random_entry(flavour kind, gc_type type) {
    gc_format f = gc_format_of(type);
    double x = 2 * random_unit(&state) - 1;
    bool rare = random_in(&state, 0, 40) == 0;
    if (kind == WHOLE_RANGE || (kind == FEW_OUTLIERS && rare))
        return ldexp(x, (int)random_in(&state, f.min_exponent - f.precision, f.max_exponent));
    if (kind == SUBNORMAL)
        return ldexp(x, f.min_exponent / (rare ? 1 : 2) - (int)random_in(&state, 0, f.precision / 2));
    if (kind == HUGE_VALUES)
        return ldexp(x, (f.max_exponent + 1) / 2);
    if (kind == TIES)
        return ldexp((double)random_in(&state, -1, 1),
                     rare ? 0 : (int)random_in(&state, 0, 1) * -(f.precision / 2 + (x > 0)));
    if (kind == SPECIALS && rare)
        return (double[]){NAN, INFINITY, -INFINITY, INFINITY, 0, -0.0}[random_in(&state, 0, 5)];
    return ldexp(x, (int)random_in(&state, -3, 3));
}

static gc_matrix random_matrix(gc_arena *arena, gc_type type, int64_t rows, int64_t cols, flavour kind) {
    gc_error error = {0};
    bool by_columns = random_in(&state, 0, 1);
    gc_matrix m = gc_new_matrix(arena, GC_HOST, type, by_columns ? cols : rows,
                                (by_columns ? rows : cols) + random_in(&state, 0, 2), &error);
    expect_success(&error);
    m = gc_block(by_columns ? gc_transposed(m) : m, 0, 0, rows, cols);
    for (int64_t index = 0; index < rows * cols; index++)
        gc_set(&m, index / cols, index % cols, random_entry(kind, type));
    return m;
}

static void cancel_totally(const gc_problem *p) {
    for (int64_t k = 0, last = p->a.cols - 1; k < last - k; k++) {
        for (int64_t i = 0; i < p->a.rows; i++)
            gc_set(&p->a, i, last - k, -gc_get(&p->a, i, k));
        for (int64_t j = 0; j < p->b.cols; j++)
            gc_set(&p->b, last - k, j, gc_get(&p->b, k, j));
    }
}

static gc_type random_type(unsigned uses) {
    gc_type type = GC_DEFAULT_TYPE;
    while (!gc_type_serves(type, uses))
        type = (gc_type)random_in(&state, 1, GC_TYPE_END - 1);
    return type;
}

static void random_problems_match_mpfr(void **unused) {
    (void)unused;
    const double scalars[] = {1, 1, -0.25, 0.1, -3e-200, 7e250, 0x1p-1074, 0};
    for (int round = 0; round < scaled_by_effort(400); round++) {
        gc_arena arena = {0};
        flavour kind = (flavour)(round % FLAVOURS);
        gc_type type = random_type(GC_AS_INPUT);
        gc_type out =
            round / FLAVOURS % 2 && gc_type_serves(type, GC_AS_OUTPUT) ? type : random_type(GC_AS_OUTPUT);
        int64_t m = random_in(&state, 0, 9), n = random_in(&state, 0, 9),
                k = random_in(&state, 0, round % 3 ? 12 : 150);
        bool plain = random_in(&state, 0, 1);
        gc_problem p = {random_matrix(&arena, type, m, k, kind), random_matrix(&arena, type, k, n, kind),
                        random_matrix(&arena, out, m, n, kind), scalars[random_in(&state, 0, plain ? 2 : 7)],
                        plain ? 0 : scalars[random_in(&state, 0, 7)]};
        if (kind == CANCELLING)
            cancel_totally(&p);
        compare_with_oracle(&p, out, NULL);
        gc_arena_free(&arena);
    }
}

static void stacks_match_mpfr_in_every_part(void **unused) {
    (void)unused;
    size_t usual = device.memory_limit;
    for (int round = 0; round < scaled_by_effort(48); round++) {
        gc_error error = {0};
        gc_arena arena = {0};
        flavour kind = (flavour)(round % FLAVOURS);
        gc_type type = random_type(GC_AS_INPUT);
        int64_t parts = random_in(&state, 2, 12), m = random_in(&state, 1, round % 5 ? 5 : 40),
                n = random_in(&state, 1, round % 7 ? 5 : 40),
                k = random_in(&state, 1, round % 11 ? 150 : 9000);
        gc_problem p = {
            random_matrix(&arena, type, parts * m, k, kind), random_matrix(&arena, type, k, parts * n, kind),
            random_matrix(&arena, GC_F32, parts * m, n, kind), round % 3 ? 1 : 0.1, round % 3 ? 0 : -3};
        gc_matrix rounded = random_matrix(&arena, GC_F64, parts * m, n, kind),
                  rest = random_matrix(&arena, GC_F64, parts * m, n, kind);
        device.memory_limit = random_in(&state, 0, 1) ? usual : 1 << 20;
        assert_false(gc_exact_of_stack(&device, NULL, &(gc_stack){p, .parts = parts}, rounded, rest, &error)
                         .fell_back);
        expect_success(&error);
        for (int64_t index = 0; index < parts * m * n; index += 1 + parts * m * n * k / 50000) {
            int64_t i = index / n, j = index % n;
            gc_problem own = p;
            own.b = gc_block(p.b, 0, i / m * n, k, n);
            gc_pair right = gc_oracle(&own, i, j, GC_F64);
            assert_true(gc_same_bits(gc_get(&rounded, i, j), right.rounded) &&
                        gc_same_bits(gc_get(&rest, i, j), right.rest));
        }
        gc_arena_free(&arena);
    }
    device.memory_limit = usual;
}

static gc_exact_trace compare_recipe(gc_recipe recipe, const gc_exact_ops *ops) {
    gc_error error = {0};
    gc_arena arena = {.device = &device};
    recipe.seed = random_bits(&state);
    gc_problem p = gc_make_problem(&arena, GC_HOST, &recipe, &error);
    expect_success(&error);
    gc_exact_trace trace = compare_with_oracle(&p, GC_F64, ops);
    gc_arena_free(&arena);
    return trace;
}

static void every_distribution_stays_on_the_fast_path_in_little_memory(void **unused) {
    (void)unused;
    size_t usual = device.memory_limit;
    device.memory_limit = 1 << 20;
    for (gc_distribution d = 0; d < GC_DISTRIBUTION_END; d++)
        for (int wide = 0; wide < 2; wide++) {
            gc_type type = wide ? GC_F64 : GC_F32;
            assert_int_equal(
                compare_recipe(
                    (gc_recipe){
                        {gc_plain_signature(type, type), {150, 131, 1100}, .alpha = 1, .beta = d % 2}, d, 0},
                    NULL)
                    .whole_lines,
                0);
        }
    device.memory_limit = usual;
}

/* Equal terms add up fastest. Some value among these has a residue of the largest size. */
static void long_sums_of_equal_terms_do_not_overflow(void **unused) {
    (void)unused;
    const int64_t terms = 1 << 24;
    const float values[] = {128, 4193792, -16777215};
    double sums[3][3];
    gc_matrix b = {(void *)values, GC_F32, GC_HOST, terms, 3, 0, 1};
    gc_problem p = {gc_transposed(b), b, {0}, 1, 0};
    gc_error error = {0};
    assert_false(
        gc_exact_through(&device, NULL, &p, gc_row_major(sums, GC_F64, GC_HOST, 3, 3), (gc_matrix){0}, &error)
            .fell_back);
    expect_success(&error);
    for (int index = 0; index < 9; index++)
        assert_true(sums[index / 3][index % 3] ==
                    (double)values[index / 3] * values[index % 3] * (double)terms);
}

/* A line times itself has the largest sum that its norm allows. Some K comes as near to what the moduli hold
 * as any can. */
static void sums_as_large_as_their_norms_allow_fit_the_moduli(void **unused) {
    (void)unused;
    for (int round = 0; round < scaled_by_effort(60); round++) {
        gc_arena arena = {0};
        gc_matrix a = random_matrix(&arena, round % 2 ? GC_F32 : GC_F64, 3, random_in(&state, 1, 3000),
                                    round % 3 ? NARROW : FEW_OUTLIERS);
        compare_with_oracle(&(gc_problem){a, gc_transposed(a), {0}, 1, 0}, GC_F64, NULL);
        gc_arena_free(&arena);
    }
}

/* Leaves out the last term, as cuBLAS's split-K can. */
static bool drop_a_term(gc_device *on, const gc_exact_plan *plan, gc_tile tile, int64_t depth,
                        void *workspace, unsigned long long *projection, gc_error *error) {
    gc_exact_plan shorter = *plan;
    shorter.a.entries.cols--;
    return gc_exact_ops_of(on)->compute_tile(on, &shorter, tile, depth, workspace, projection, error);
}

/* Gets the integers right and their scale wrong, which only MPFR can see. */
static bool double_alpha(gc_device *on, const gc_exact_plan *plan, gc_tile tile, int64_t depth,
                         void *workspace, unsigned long long *projection, gc_error *error) {
    gc_exact_plan doubled = *plan;
    doubled.alpha *= 2;
    return gc_exact_ops_of(on)->compute_tile(on, &doubled, tile, depth, workspace, projection, error);
}

static bool refuse(gc_device *on, const gc_exact_plan *plan, gc_tile tile, int64_t depth, void *workspace,
                   unsigned long long *projection, gc_error *error) {
    (void)on, (void)plan, (void)tile, (void)depth, (void)workspace, (void)projection, (void)error;
    return false;
}

static void a_faulty_or_missing_inner_gemm_is_caught_and_replaced(void **unused) {
    (void)unused;
    gc_exact_ops ops = *gc_exact_ops_of(&device);
    const gc_recipe too_long_to_sample = {gc_plain_case((gc_shape){3, 2, 40000}, GC_F32, GC_F32), GC_NORMAL,
                                          0},
                    small = {gc_plain_case((gc_shape){9, 8, 70}, GC_F32, GC_F32), GC_NORMAL, 0};
    assert_int_equal(compare_recipe(too_long_to_sample, NULL).sampled, 0);
    ops.compute_tile = drop_a_term;
    assert_true(compare_recipe(too_long_to_sample, &ops).fell_back);
    assert_non_null(strstr(device.note, "verification"));
    ops.compute_tile = double_alpha;
    assert_true(compare_recipe(small, &ops).fell_back);
    ops.compute_tile = refuse;
    assert_true(compare_recipe(small, &ops).fell_back);
    assert_non_null(strstr(device.note, "no int8 GEMM"));
}

int main(int argc, char **argv) {
    open_test_device(&device, argc, argv);
    state = test_seed();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_known_by_hand),
        cmocka_unit_test(random_problems_match_mpfr),
        cmocka_unit_test(stacks_match_mpfr_in_every_part),
        cmocka_unit_test(every_distribution_stays_on_the_fast_path_in_little_memory),
        cmocka_unit_test(sums_as_large_as_their_norms_allow_fit_the_moduli),
        cmocka_unit_test(long_sums_of_equal_terms_do_not_overflow),
        cmocka_unit_test(a_faulty_or_missing_inner_gemm_is_caught_and_replaced)};
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    gc_device_close(&device);
    return failed;
}
