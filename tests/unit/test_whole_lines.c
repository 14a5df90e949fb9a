/* Lines that range too widely for a window: their bounded sums and their rounding, against MPFR. And the
 * judge's plain loop on such lines. */
#include "reference/exact.h"
#include "reference/oracle.h"
#include "reference/triple_round.h"
#include "reference/whole_lines.h"
#include "src/judge/screen/plain_loop.h"
#include "tests/unit/support.h"

static gc_device device;
static uint64_t state;

static double random_sign(void) {
    return random_in(&state, 0, 1) ? 1 : -1;
}

/* Of few bits as often as of many, since few bits make ties. */
static double random_number(int least, int most, int precision) {
    int bits = random_in(&state, 0, 1) ? precision : (int)random_in(&state, 1, 3);
    uint64_t significand = (random_bits(&state) | 1ULL << 63) >> (64 - bits);
    return random_sign() * ldexp((double)significand, (int)random_in(&state, least, most) - bits);
}

static void expect_pair(gc_pair found, gc_pair right) {
    if (!gc_same_bits(found.rounded, right.rounded) || !gc_same_bits(found.rest, right.rest))
        fail_msg("%a + %a, where MPFR has %a + %a", found.rounded, found.rest, right.rounded, right.rest);
}

static void triples_round_as_in_mpfr(void **unused) {
    (void)unused;
    const gc_type types[] = {GC_F64, GC_F64, GC_F64, GC_F32, GC_BF16};
    for (int round = 0; round < scaled_by_effort(60000); round++) {
        gc_type type = types[round % GC_COUNT(types)];
        gc_format format = gc_format_of(type);
        int edges[] = {0, format.min_exponent, format.min_exponent + 53, format.max_exponent};
        int exponent = edges[random_in(&state, 0, 3)] + (int)random_in(&state, -format.precision - 3, 3);
        int near = round / 8 % 2 ? -format.precision : (int)random_in(&state, -110, 0);
        double parts[] = {random_number(0, 1, 53), random_number(near - 1, near + 1, 53),
                          random_number(round % 2 ? -400 : near - 55, near - 52, 53)};
        double half = ldexp(1, exponent / 2), halves[] = {half, half, half};
        gc_problem p = {gc_row_major(parts, GC_F64, GC_HOST, 1, 3),
                        gc_row_major(halves, GC_F64, GC_HOST, 3, 1),
                        {0},
                        ldexp(1, exponent - exponent / 2),
                        0};
        gc_pair right = gc_oracle(&p, 0, 0, type);
        gc_triple x = {parts[0], parts[1], parts[2]};
        expect_pair(gc_triple_round_scaled(x, exponent, 1, 0, 0, type, type == GC_F64), right);
        if (gc_triple_normalize(&x))
            expect_pair(gc_triple_round(x, exponent, format, type == GC_F64), right);
    }
}

enum { most_terms = 300 };

/* The sign of the true sum less that end of its bound. */
static double side_of(const double *a, const double *b, int count, const gc_triple_sums *sums, int lane,
                      double bound) {
    double x[most_terms + 3] = {-1, -1, -1},
                          y[most_terms + 3] = {sums->high[lane], sums->middle[lane], sums->low[lane] + bound};
    for (int k = 0; k < count; k++) {
        x[3 + k] = a[k];
        y[3 + k] = b[k * GC_LANES + lane];
    }
    gc_problem p = {gc_row_major(x, GC_F64, GC_HOST, 1, count + 3),
                    gc_row_major(y, GC_F64, GC_HOST, count + 3, 1),
                    {0},
                    1,
                    0};
    return gc_oracle(&p, 0, 0, GC_F64).rounded;
}

static void every_version_keeps_to_the_bound(void **unused) {
    (void)unused;
    for (int round = 0; round < scaled_by_effort(100); round++) {
        bool are_short = round % 2;
        int count = (int)random_in(&state, 1, most_terms), cut = (int)random_in(&state, 0, count);
        int least = (int)random_in(&state, are_short ? -400 : -700, 400);
        int most = (int)random_in(&state, least, GC_TRIPLE_TOP);
        double a[most_terms], b[most_terms * GC_LANES];
        for (int k = 0; k < count; k++)
            a[k] = random_number(least, most, are_short ? 26 : 53);
        for (int n = 0; n < count * GC_LANES; n++)
            b[n] = random_number(least, most, are_short ? 26 : 53);
        gc_triple_sums first = {0};
        for (int rank = 0; gc_term_adder(rank); rank++) {
            gc_triple_sums sums = {0};
            gc_term_adder(rank)(&sums, a, b, cut, are_short);
            gc_term_adder(rank)(&sums, a + cut, b + cut * GC_LANES, count - cut, are_short);
            first = rank ? first : sums;
            assert_memory_equal(&sums, &first, sizeof sums);
        }
        for (int lane = 0; lane < GC_LANES; lane++) {
            double bound = gc_triple_bound(&first, lane, count, are_short);
            assert_true(side_of(a, b, count, &first, lane, -bound) >= 0);
            assert_true(side_of(a, b, count, &first, lane, bound) <= 0);
        }
    }
}

typedef enum kind { BANDED, SCATTERED, NORMAL, ANY_SIZE, SOME_LINES_WIDE, SPECIALS, KINDS } kind;

/* Entry k of line i. A Gaussian kernel falls to 2^-reach. */
static double random_entry(kind of, gc_type type, int64_t i, int64_t k, double along, double reach) {
    gc_format f = gc_format_of(type);
    if (of == BANDED || of == SCATTERED)
        return exp2(-reach * pow(of == BANDED ? along : i == k ? 0 : 0.1 + random_unit(&state), 2));
    if (of == NORMAL || (of == SOME_LINES_WIDE && i % 5 != 2))
        return random_sign() * (0.1 + random_unit(&state));
    if (of == SPECIALS && !random_in(&state, 0, 300))
        return (double[]){NAN, INFINITY, -INFINITY}[random_in(&state, 0, 2)];
    return random_number(f.min_exponent - f.precision - 20, i % 2 ? 0 : f.max_exponent, f.precision);
}

static gc_matrix random_lines(gc_arena *arena, kind of, gc_type type, int64_t count, int64_t length) {
    gc_error error = {0};
    bool by_columns = random_in(&state, 0, 1);
    gc_matrix m =
        gc_new_matrix(arena, GC_HOST, type, by_columns ? length : count, by_columns ? count : length, &error);
    expect_success(&error);
    m = by_columns ? gc_transposed(m) : m;
    double reach = ldexp(-gc_format_of(type).min_exponent, (int)random_in(&state, -1, 4));
    for (int64_t i = 0; i < count; i++)
        for (int64_t k = 0; k < length; k++)
            gc_set(
                &m, i, k,
                random_entry(of, type, i, k, (double)i / (double)count - (double)k / (double)length, reach));
    return m;
}

static gc_exact_plan outputs_for(gc_arena *arena, const gc_problem *p, gc_type type) {
    gc_error error = {0};
    gc_exact_plan plan = {.rounded = gc_new_matrix(arena, GC_HOST, type, p->a.rows, p->b.cols, &error)};
    if (type == GC_F64)
        plan.rest = gc_new_matrix(arena, GC_HOST, type, p->a.rows, p->b.cols, &error);
    expect_success(&error);
    return plan;
}

static void expect_bits_of_mpfr(const gc_problem *p, const gc_exact_plan *plan) {
    int64_t n = p->b.cols, step = 1 + p->a.rows * n * p->a.cols / 30000;
    for (int64_t index = p->a.rows * n - 1; index >= 0; index -= random_in(&state, 1, 2 * step - 1))
        expect_pair((gc_pair){gc_get(&plan->rounded, index / n, index % n),
                              plan->rest.data ? gc_get(&plan->rest, index / n, index % n) : 0},
                    gc_oracle(p, index / n, index % n, plan->rounded.type));
}

/* The first and last thirds cancel, and leave the middle to decide. */
static void cancel_the_ends(const gc_problem *p) {
    for (int64_t k = 0, last = p->a.cols - 1; k < last / 3; k++) {
        for (int64_t i = 0; i < p->a.rows; i++)
            gc_set(&p->a, i, last - k, -gc_get(&p->a, i, k));
        for (int64_t j = 0; j < p->b.cols; j++)
            gc_set(&p->b, last - k, j, gc_get(&p->b, k, j));
    }
}

static void wide_products_match_mpfr(void **unused) {
    (void)unused;
    const gc_type types[] = {GC_F64, GC_F64, GC_F32, GC_BF16};
    const double scalars[] = {1, -0.25, 0x1p900, 0x1p-1000, 0.1, -3e-200, 7e250, 0x1p-1074};
    size_t usual = device.memory_limit;
    int64_t whole_lines = 0;
    for (int round = 0; round < scaled_by_effort(4 * KINDS * KINDS); round++) {
        gc_arena arena = {0};
        gc_type type = types[random_in(&state, 0, 3)], out = types[random_in(&state, 0, 3)];
        int64_t m = random_in(&state, 1, round % 7 ? 20 : 150),
                n = random_in(&state, 1, round % 5 ? 20 : 150), k = random_in(&state, 30, 300);
        gc_problem p = {random_lines(&arena, round % KINDS, type, m, k),
                        gc_transposed(random_lines(&arena, round / KINDS % KINDS, type, n, k)),
                        random_lines(&arena, random_in(&state, 0, KINDS - 1), out, m, n),
                        scalars[random_in(&state, 0, 1) ? 0 : random_in(&state, 0, 7)],
                        random_in(&state, 0, 2) ? 0 : scalars[random_in(&state, 0, 7)]};
        if (!random_in(&state, 0, 3))
            cancel_the_ends(&p);
        device.memory_limit = random_in(&state, 0, 1) ? usual : 1 << 17;
        gc_exact_plan plan = outputs_for(&arena, &p, out);
        gc_error error = {0};
        gc_exact_trace trace = gc_exact_through(&device, NULL, &p, plan.rounded, plan.rest, &error);
        expect_success(&error);
        assert_false(trace.fell_back);
        whole_lines += trace.whole_lines;
        expect_bits_of_mpfr(&p, &plan);
        gc_arena_free(&arena);
    }
    device.memory_limit = usual;
    assert_true(whole_lines > 0);
}

static gc_side all_whole(gc_arena *arena, gc_matrix entries) {
    gc_error error = {0};
    gc_side side = {
        .entries = entries, .lines = gc_new(arena, entries.rows, sizeof(gc_line), &error), .parts = 1};
    expect_success(&error);
    for (int64_t i = 0; i < entries.rows; i++)
        side.lines[i].outliers = 1;
    return side;
}

static void kernel_matrices_seldom_need_the_accumulator(void **unused) {
    (void)unused;
    for (int round = 0; round < 24; round++) {
        gc_arena arena = {.device = &device};
        gc_type type = round / 6 % 2 ? GC_F32 : GC_F64;
        int64_t side = round < 20 ? 60 : 10, k = round < 20 ? 200 : 20000;
        gc_problem p = {random_lines(&arena, round % 2, type, side, k),
                        gc_transposed(random_lines(&arena, round % 3, type, side, k)),
                        {0},
                        1,
                        0};
        gc_exact_plan plan = outputs_for(&arena, &p, GC_F64);
        plan.a = all_whole(&arena, p.a);
        plan.b = all_whole(&arena, gc_transposed(p.b));
        plan.alpha = 1;
        plan.only_shifted = true;
        gc_error error = {0};
        assert_in_range(gc_sum_whole_lines(&arena, &plan, &error), 0, side * side / 100);
        expect_success(&error);
        expect_bits_of_mpfr(&p, &plan);
        gc_arena_free(&arena);
    }
}

static double loop_as_written(const gc_problem *p, int64_t i, int64_t j) {
    double wide = 0;
    float narrow = 0;
    for (int64_t k = 0; k < p->a.cols; k++) {
        wide += gc_get(&p->a, i, k) * gc_get(&p->b, k, j);
        narrow += (float)gc_get(&p->a, i, k) * (float)gc_get(&p->b, k, j);
    }
    return p->a.type == GC_F64 ? wide : narrow;
}

static void the_plain_loop_underflows_as_the_processor_does(void **unused) {
    (void)unused;
    for (int round = 0; round < scaled_by_effort(300); round++) {
        gc_arena arena = {0};
        gc_type type = round % 2 ? GC_F64 : GC_F32;
        gc_format f = gc_format_of(type);
        int64_t m = random_in(&state, 1, 40), n = random_in(&state, 1, 70), k = random_in(&state, 1, 12);
        gc_problem p = {random_lines(&arena, round / 2 % KINDS, type, m, k),
                        gc_transposed(random_lines(&arena, random_in(&state, 0, KINDS - 1), type, n, k)),
                        {0},
                        1,
                        0};
        /* Half of the rounds put every product near the subnormal range. */
        int of_a = (int)random_in(&state, f.min_exponent, 0), spread = (int)random_in(&state, 0, 9),
            of_b = f.min_exponent - of_a - (int)random_in(&state, -2, f.precision + 2);
        for (int64_t index = 0; round / 12 % 2 && index < gc_max(m, n) * k; index++) {
            gc_set(&p.a, index % m, index / m % k, random_number(of_a - spread, of_a, f.precision));
            gc_set(&p.b, index % k, index / k % n, random_number(of_b - spread, of_b, f.precision));
        }
        gc_matrix d = outputs_for(&arena, &p, type).rounded;
        gc_error error = {0};
        gc_plain_loop(&p, d, &error);
        for (int64_t index = 0; index < m * n; index++)
            assert_true(
                gc_same_bits(gc_get(&d, index / n, index % n), loop_as_written(&p, index / n, index % n)));
        gc_arena_free(&arena);
    }
}

int main(void) {
    gc_cpu_open(&device);
    state = test_seed();
    const struct CMUnitTest tests[] = {cmocka_unit_test(triples_round_as_in_mpfr),
                                       cmocka_unit_test(every_version_keeps_to_the_bound),
                                       cmocka_unit_test(wide_products_match_mpfr),
                                       cmocka_unit_test(kernel_matrices_seldom_need_the_accumulator),
                                       cmocka_unit_test(the_plain_loop_underflows_as_the_processor_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
