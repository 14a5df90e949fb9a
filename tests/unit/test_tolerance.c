/* Tolerances against whole products, worked out in full by other code than the tolerance's own. */
#include "src/commands/tolerance/engine/seeded.h"
#include "src/judge/envelope/envelope.h"
#include "tests/evidence/tolerance_scores.h"
#include "tests/unit/support.h"

enum { budget = 1 << 21 };

static gc_device cpu;
static uint64_t seed;

typedef struct fixture {
    gc_arena arena;
    gc_error error;
    solved_case c;
} fixture;

static void start(fixture *f, gc_shape shape, gc_type type, gc_type out_type, gc_distribution data,
                  gc_math math) {
    *f = (fixture){.arena.device = &cpu};
    gc_recipe recipe = {gc_plain_case(shape, type, out_type), data, random_bits(&seed)};
    f->c = open_case(&f->arena, recipe, (gc_arithmetic){.math = math}, &f->error);
    expect_success(&f->error);
}

static void finish(fixture *f) {
    expect_success(&f->error);
    gc_arena_free(&f->arena);
}

static void correct_kernels_pass_with_little_to_spare(void **state) {
    (void)state;
    static const struct {
        gc_type type, out_type;
        gc_math math;
    } kinds[] = {{GC_F32, GC_F32, 0},
                 {GC_F64, GC_F64, 0},
                 {GC_F32, GC_F32, GC_MATH_TF32},
                 {GC_F16, GC_F32, 0},
                 {GC_BF16, GC_BF16, 0}};
    for (int i = 0; i < 2 * GC_COUNT(kinds); i++) {
        fixture f;
        start(&f, (gc_shape){48, 40, 1000}, kinds[i / 2].type, kinds[i / 2].out_type,
              i % 2 ? GC_UNIT : GC_NORMAL, kinds[i / 2].math);
        gc_threshold exact = tolerance_of_case(&f.c, GC_AGAINST_EXACT, budget, &f.error).threshold;
        gc_threshold loop = tolerance_of_case(&f.c, GC_AGAINST_CPU_LOOP, budget, &f.error).threshold;
        gc_threshold kernel = tolerance_of_case(&f.c, GC_AGAINST_KERNEL, budget, &f.error).threshold;
        gc_matrix results[MOST_MODELS];
        tolerance_score score = {0};
        for (int x = 0, count = modelled_results(&f.arena, &f.c, results, &f.error); x < count; x++) {
            score_result(&score, &f.c, results[x], f.c.reference, exact);
            score_result(&score, &f.c, results[x], results[0], loop);
            for (int y = 0; y < x; y++)
                score_result(&score, &f.c, results[x], results[y], kernel);
        }
        assert_true(score.results > 20);
        assert_int_equal(score.failed, 0);
        assert_true(l2_slack(&score, exact) <= 4);
        assert_true(element_slack(&score, exact) <= 10);
        finish(&f);
    }
}

static void tf32_and_a_dropped_term_fail_as_foretold(void **state) {
    (void)state;
    fixture f;
    start(&f, (gc_shape){32, 32, 4096}, GC_F32, GC_F32, GC_NORMAL, GC_MATH_IEEE);
    gc_tolerance t = tolerance_of_case(&f.c, GC_AGAINST_KERNEL, budget, &f.error);
    assert_true(t.tf32.by_elements && t.tf32.by_l2 && t.dropped_term.by_elements && t.dropped_term.by_l2);
    gc_matrix faulty[] = {tf32_result(&f.arena, &f.c, &f.error),
                          result_without_last_term(&f.arena, &f.c, &f.error)};
    for (int i = 0; i < GC_COUNT(faulty); i++) {
        tolerance_score score = {0};
        score_result(&score, &f.c, faulty[i], f.c.reference, t.threshold);
        assert_true(score.l2_share > 1 && score.element_share > 1);
    }
    finish(&f);
}

static void the_reach_is_where_a_dropped_term_starts_to_pass(void **state) {
    (void)state;
    gc_error error = {0};
    gc_recipe recipe = {gc_plain_case((gc_shape){32, 32, 0}, GC_F16, GC_F32), GC_UNIT, seed};
    gc_term_reach reach =
        gc_dropped_term_reach(recipe, (gc_question){.false_alarm_rate = GC_FALSE_ALARM_RATE}, &error);
    assert_in_range(reach.by_l2, 1 << 10, 1 << 15);
    for (int beyond = 0; beyond < 2; beyond++) {
        fixture f;
        start(&f, (gc_shape){32, 32, reach.by_l2 * (beyond ? 4 : 1)}, GC_F16, GC_F32, GC_UNIT, GC_MATH_IEEE);
        gc_threshold threshold = tolerance_of_case(&f.c, GC_AGAINST_EXACT, budget, &f.error).threshold;
        tolerance_score score = {0};
        score_result(&score, &f.c, result_without_last_term(&f.arena, &f.c, &f.error), f.c.reference,
                     threshold);
        assert_int_equal(score.l2_share < 1, beyond);
        finish(&f);
    }
}

/* By K = 2^20 a chain of positive terms has begun to stagnate, which no power law foretells. */
static void stretched_samples_agree_with_full_replays(void **state) {
    (void)state;
    static const struct {
        gc_type type;
        gc_distribution data;
        int64_t k;
    } kinds[] = {{GC_F32, GC_UNIT, 1 << 20},
                 {GC_F16, GC_UNIT, 1 << 18},
                 {GC_F32, GC_CONSTANT, 1 << 20},
                 {GC_F16, GC_NORMAL, 1 << 16}};
    for (int i = 0; i < GC_COUNT(kinds); i++) {
        fixture f;
        int64_t side = kinds[i].data == GC_NORMAL ? 12 : 2;
        start(&f, (gc_shape){side, side, kinds[i].k}, kinds[i].type, GC_F32, kinds[i].data, GC_MATH_IEEE);
        gc_tolerance t = tolerance_of_case(&f.c, GC_AGAINST_EXACT, GC_TOLERANCE_BUDGET, &f.error);
        gc_matrix results[MOST_MODELS];
        tolerance_score score = {0};
        for (int x = 0, count = modelled_results(&f.arena, &f.c, results, &f.error); x < count; x++)
            score_result(&score, &f.c, results[x], f.c.reference, t.threshold);
        assert_int_equal(score.failed, 0);
        assert_true(t.expected_l2 < 1.5 * score.l2 && score.l2 < 1.5 * t.expected_l2);
        assert_true(fabs(t.rms_result / score.rms_result - 1) < 0.3);
        finish(&f);
    }
}

static void one_heavy_row_sets_atol(void **state) {
    (void)state;
    specimen s = {.arena.device = &cpu,
                  .recipe = {gc_plain_case((gc_shape){300, 200, 512}, GC_F32, GC_F32), GC_NORMAL, seed}};
    s.problem = gc_make_problem(&s.arena, GC_HOST, &s.recipe, &s.error);
    for (int64_t k = 0; k < s.problem.a.cols; k++)
        gc_set(&s.problem.a, 123, k, 1e4 * gc_get(&s.problem.a, 123, k));
    s.order = (order){.kind = SEQUENTIAL, .arithmetic = gc_resolve_arithmetic((gc_arithmetic){0}, GC_F32)};
    s.d = simulate(&s, &s.problem, s.order);
    tolerance_score score = {0};
    score_specimen(&score, &s, true);
    expect_success(&s.error);
    assert_int_equal(score.failed, 0);
    assert_true(score.element_share > 0.03);
    gc_arena_free(&s.arena);
}

static void add_score(tolerance_score *total, specimen *s, bool from_operands) {
    tolerance_score one = {0};
    bool warned = score_specimen(&one, s, from_operands).heavy_tailed;
    expect_success(&s->error);
    if (warned)
        return;
    total->results += one.results;
    if (!one.failed)
        return;
    gc_judgement j = judge_specimen(&cpu, s, false);
    if (j.verdict != GC_BUG) {
        printf("%.2f of the elements' tolerance, %.2f of the L2 one%s: ", one.element_share, one.l2_share,
               from_operands ? ", from operands" : "");
        print_specimen(s, &j);
        total->failed++;
    }
}

static void simulated_kernels_pass(void **state) {
    (void)state;
    tolerance_score total = {0};
    int count = scaled_by_effort(2 * GC_DISTRIBUTION_END);
    for (int i = 0; i < count; i++) {
        specimen s;
        draw_recipe(&s, &cpu, random_bits(&seed), 2000);
        order_kind kind = (order_kind)draw(&s, 0, ORDER_END - 1);
        if (order_applies(kind, s.recipe.what.types.a, s.order.arithmetic)) {
            make_legitimate(&s, i % GC_DISTRIBUTION_END, kind);
            for (int from_operands = 0; from_operands < 2 && (kind != TENSOR_CORES || !s.order.generation);
                 from_operands++)
                add_score(&total, &s, from_operands);
        }
        gc_arena_free(&s.arena);
    }
    assert_true(total.results > count / 2);
    assert_int_equal(total.failed, 0);
}

static void recorded_kernels_pass(void **state) {
    (void)state;
    gc_error error = {0};
    tolerance_score total = {0};
    json_t *calls = read_recordings(NULL, &error);
    expect_success(&error);
    int count = scaled_by_effort(17);
    for (int i = 0; i < count; i++) {
        recording r =
            open_recording(&cpu, json_array_get(calls, random_bits(&seed) % json_array_size(calls)));
        expect_success(&r.corner.error);
        /* The command offers no tolerance for tf32x3 without a kernel. */
        if (r.corner.order.arithmetic.math != GC_MATH_TF32X3)
            add_score(&total, &r.corner, false);
        gc_arena_free(&r.corner.arena);
    }
    json_decref(calls);
    assert_true(total.results > count / 4);
    assert_int_equal(total.failed, 0);
}

int main(void) {
    gc_cpu_open(&cpu);
    seed = test_seed();
    const struct CMUnitTest tests[] = {cmocka_unit_test(correct_kernels_pass_with_little_to_spare),
                                       cmocka_unit_test(tf32_and_a_dropped_term_fail_as_foretold),
                                       cmocka_unit_test(the_reach_is_where_a_dropped_term_starts_to_pass),
                                       cmocka_unit_test(stretched_samples_agree_with_full_replays),
                                       cmocka_unit_test(one_heavy_row_sets_atol),
                                       cmocka_unit_test(simulated_kernels_pass),
                                       cmocka_unit_test(recorded_kernels_pass)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
