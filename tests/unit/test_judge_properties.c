/* Each section of the evidence report, in small. A failure prints the options that replay it. */
#include "tests/evidence/experiment.h"
#include "tests/unit/support.h"

static gc_device device, cpu;
static uint64_t first_seed;

typedef struct property {
    const char *section;
    int count;   /* at effort 10 */
    mark tested; /* at least a third of the specimens must count as this */
} property;

/* The most failures in `count` that a judge with exactly the target rate stays within, 99 times in 100. */
static long long most_failures(long long count, double rate) {
    double chance = pow(1 - rate, (double)count), so_far = chance;
    long long failures = 0;
    for (; so_far < 0.99; failures++) {
        chance *= (double)(count - failures) / (double)(failures + 1) * rate / (1 - rate);
        so_far += chance;
    }
    return failures;
}

static void meets_the_targets(void **state) {
    const property *p = *state;
    int count = scaled_by_effort(p->count / 10.0);
    gc_arena arena = {0};
    gc_error error = {0};
    study st = {.cpu = &cpu, .device = &device, .first_seed = first_seed};
    const outcome *outcomes = run_section(&arena, &st, section_named(p->section), count, &error);
    expect_success(&error);
    tally total = {0};
    for (int i = 0; i < count; i++)
        add_tally(&total, &outcomes[i].marks);
    gc_arena_free(&arena);
    assert_in_range(total.of[p->tested], count / 3, count);
    target targets[TARGET_COUNT];
    check_targets(&total, targets);
    for (const target *t = targets; t < targets + TARGET_COUNT; t++)
        if (t->failures > most_failures(t->out_of, t->one_in ? 1.0 / t->one_in : 0))
            fail_msg("%s: %lld of %lld", t->name, t->failures, t->out_of);
}

/* Kinds that a small random sample seldom meets. */
static void rare_kinds_get_their_verdict(void **state) {
    (void)state;
    static const struct {
        const char *section;
        uint64_t seed;
    } rare[] = {
        {"correct", 1005815},         /* alpha within narrow slices of integers */
        {"preset-correct", 1000911},  /* a narrow slice ends between terms that cancel */
        {"preset-correct", 1001070},  /* one term, added to a rounded C */
        {"preset-correct", 1003365},  /* no terms, and a start from C/alpha */
        {"preset-correct", 3002331},  /* slices that a large C swallows */
        {"correct", 3038466},         /* nearly equal sums, rounded to one value */
        {"correct", 3003269},         /* f16 atomics on nearly equal rows look like repeated terms */
        {"correct", 3058822},         /* or like a misread */
        {"correct", 21005606},        /* f16 accumulators in a few long slices lean one way */
        {"preset-faults", 1001936},   /* a misread of an operand that bf16 would make constant */
        {"preset-faults", 1001415},   /* one wrong value, which a bf16 sum nearly gives */
        {"pairs", 5000067},           /* tiles of equal sums, as far out as an f16 sum would take them */
        {"unknown-faults", 5000864},  /* and of nearly equal sums */
        {"unknown-faults", 7000971},  /* noise that is louder than Strassen's method */
        {"unknown-faults", 7001383},  /* errors of one sign, as large as a narrow sum's */
        {"preset-faults", 7000638},   /* one wrong line within an allowance that is not in use */
        {"preset-faults", 7000712},   /* wrong subnormals where flushing is allowed */
        {"unknown-faults", 19100261}, /* lone elements, with errors as large as a normwise method's */
        {"unknown-faults", 17000714}, /* weights for each k, which a quantiser follows loosely */
        {"preset-faults", 20000081},  /* one wrong value, which a quantiser nearly gives */
        {"unknown-faults", 22001079}, /* faint noise on sums that are all exact */
        {"unknown-faults", 9000066},  /* noise on sums that cancel, as large as a narrow reduction's errors */
        {"unknown-faults", 9002032},  /* the same in bf16 */
        {"preset-faults", 9001068},   /* misplaced values of such sums */
        {"ones-faults", 9000278},     /* a few equal sums are wrong, and the others exact */
        {"preset-faults", 12025332},  /* a fault in a part of such a result */
        {"preset-faults", 11000688},  /* a ReLU within an allowance that the positive results do not use */
        {"preset-faults", 12002910},  /* and scattered noise */
        {"unknown-faults", 26001978}, /* noise in proportion to the results is not normwise */
        {"unknown-faults", 26003355}, /* tensor cores do not take equal sums both ways */
        {"unknown-faults", 28000376}, /* a smooth change of doubles, which a quantiser follows loosely */
        {"preset-faults", 28001012},  /* noise in a tile, where flushing is allowed and not used */
        {"preset-faults", 26003324},  /* one element there, a few envelopes out */
        {"preset-faults", 31001519},  /* noise on sums of one term, where flushing is allowed */
        {"preset-faults", 29000478},  /* a tile of zeros on sums that cancel */
        {"preset-faults", 29001019},  /* lost terms in some tiles of equal sums, as if inputs were cut */
        {"preset-faults", 30002541},  /* one wrong value, beside right ones that a narrow sum predicts */
        {"unknown-faults", 30003374}, /* one value in all elements, near a rounded product */
        {"correct", 32001635},        /* narrow slices lose what rounded inputs would */
        {"unknown-faults", 32000139}, /* faint noise on sums of integers, beside a long beta */
        {"preset-faults", 32002142},  /* a few elements, one far beyond what flushing loses */
        {"preset-faults", 32002226},  /* repeated terms that are too small to be normal */
        {"preset-faults", 34000263},  /* lost terms of equal sums, which a bf16 sum in pairs would give */
        {"structured-correct", 33009601}, /* short terms, in an order that climbs higher than any replay */
        {"unknown-faults", 35001723},     /* faint noise where sums have no terms */
        {"unknown-faults", 24000315},     /* and on small rows, which keep their last bits */
        {"unknown-faults", 26000627},     /* one odd value among equal sums, beside a C of the other sign */
        {"preset-faults", 28000800},      /* lost ones, beyond the worst case of a narrow reduction */
        {"preset-faults", 32000040},      /* and repeated constants */
        {"relations", 35000525},          /* flushing in five elements of a part */
        {"unknown-faults", 37001738},     /* one f32 value, near that of f16 lanes */
        {"preset-faults", 37007731},      /* a factor on operands of rank one, near that of a cut to bf16 */
        {"preset-faults", 38000629},      /* noise on ones, within what alpha could add to a cut to TF32 */
        {"unknown-faults", 38001123}, /* noise on selected entries, which fixed point would have shortened */
        {"preset-faults", 38006568},  /* a wrong tile, of which two elements leave the allowance */
        {"preset-correct", 39517659}, /* alpha in the slices looks like a cut after alpha */
        {"preset-correct", 39506188}, /* a smooth drift, which a tail from elsewhere follows */
        {"relations", 39003025},      /* flushed results in one row are not unwritten */
        {"unknown-faults", 40001743}, /* one value, near that of a cut after alpha */
        {"preset-faults", 40002466},  /* a slight change of ones, within the cut of an uncut remainder */
        {"unknown-faults", 41503027}, /* one value, near that of an uncut remainder */
        {"preset-faults", 38005206},  /* a part errs by more than the slices that it could have */
        {"preset-faults", 39002256},  /* the same on equal sums, whose one value some model gives */
        {"preset-faults", 41500940},  /* noise that is too crowded for flushed partial sums */
        {"relations", 40000236},      /* flushed rows, among others that keep their subnormals */
        {"unknown-faults", 41514068}, /* a soft cap, as large as a narrow sum's errors */
        {"preset-faults", 41521250},  /* which a sum that stalls follows loosely */
        {"preset-faults", 34002380},  /* one element is off by a subnormal that no slice has */
        {"preset-correct", 43606547}, /* a flushed C is no ignored beta */
        {"unknown-faults", 44001007}, /* a narrow sum follows a trend, and comes close to no element */
        {"preset-faults", 44000397},  /* the same where it stalls */
        {"preset-faults", 44506276},  /* equal sums err both ways under TF32 */
        {"unknown-faults", 44605059}, /* noise on selected entries, beside a C */
        {"preset-faults", 44507565},  /* an allowed reduction leaves results that look like bf16 */
        {"faults", 45000804}, /* lost terms leave nearly the value at which a bf16 sum of f16 stalls */
        {"unknown-faults", 45000828}, /* unrelated values, which a cut that underflows follows loosely */
        {"faults", 42601115},         /* a tile of nearly equal sums has the value of an f16 chain */
        {"preset-faults", 43700568},  /* lanes of bf16 follow a soft cap on f16 loosely */
        {"unknown-faults", 46604575}, /* one value, a few ulps from that at which a sum stalls */
        {"preset-faults", 46705608},  /* a misread within a slice's last bit, on sums that cancel */
        {"preset-faults", 44000334},  /* two faults in separate tiles, each within the allowance */
        {"preset-faults", 46910719},  /* a lone error, beyond what tf32x3 loses on terms that cancel */
        {"preset-faults", 46910018},  /* a ReLU of subnormal results */
        {"unknown-faults", 46920328}, /* errors that differ from their neighbours' as no drift does */
        {"unknown-faults", 47000171}, /* copies of one sum do not lean as tf32x3 does */
        {"preset-faults", 47000716},  /* short operands have no low parts to lose */
        {"preset-faults",
         49000274}, /* lost terms among subnormal results, which show that nothing is flushed */
        {"preset-faults", 47000707},  /* a lone error that tf32x3 could make, among far smaller ones */
        {"preset-faults", 47001546},  /* and one that a narrow split could */
        {"unknown-faults", 44614115}, /* and one that alpha in an operand could */
        {"preset-faults", 41522156},  /* noise in a tile, as large as TF32's errors */
        {"unknown-faults", 41511754}, /* a lone sum of integers that is no integer */
        {"unknown-faults", 51006143}, /* the same by one ulp, where the root of alpha may be cut */
        {"preset-faults", 51017053},  /* a lone term that errs, where all others are exact */
        {"unknown-faults", 47001215}, /* sums stay exact beside a C of the other sign */
        {"preset-correct", 51001641}, /* so few terms may each have a slice, which looks like a narrow loop */
        {"preset-faults", 55001518},  /* a quantiser gives the factor of one of two faults on rank one */
        {"preset-correct", 57202702}, /* TF32 shows more in a sum of one term than in long ones of one sign */
        {"preset-faults", 57300339},  /* a bf16 loop on f16 follows a soft cap, and gives few of its values */
        {"preset-faults", 57310472},  /* a few subnormal errors, none of which a flushed slice gives */
        {"preset-faults", 57311672},  /* flushed inputs leave the other terms, and no zeros */
        {"unknown-faults", 57401181}, /* random values, and a cut that underflows but for the remainder */
        {"unknown-faults", 57710576}, /* a soft cap, which a sum that starts from C follows loosely */
        {"unknown-faults", 58000623}, /* sums of integers that are no integers, in a tile under TF32 */
        {"preset-faults", 54002972},  /* flushing adds no earlier sum, however small */
        {"preset-correct",
         43505289}, /* wrong elements that are not marked are no witnesses against an allowance */
    };
    study st = {.cpu = &cpu, .device = &device};
    for (int i = 0; i < GC_COUNT(rare); i++) {
        experiment e;
        assert_true(run_experiment(&st, section_named(rare[i].section), rare[i].seed, &e));
        expect_success(&e.specimen.error);
        tally marks = score(&e);
        bool is_missed = marks.of[SMALLER] && !marks.of[SMALLER_FOUND];
        if (is_missed || (failure_in(&marks) != MARK_END && failure_in(&marks) != LEFT_UNEXPLAINED))
            fail_msg("--section %s --replay %llu", rare[i].section, (unsigned long long)rare[i].seed);
        gc_arena_free(&e.specimen.arena);
    }
}

/* On operands of low rank, a weight for each k gives nearly that factor. */
static void a_factor_near_that_of_a_rounded_alpha_is_a_bug(void **state) {
    (void)state;
    experiment e;
    assert_true(run_experiment(&(study){.cpu = &cpu, .device = &device}, section_named("unknown-faults"),
                               57401102, &e));
    assert_int_equal(e.judgement.verdict, GC_BUG);
    gc_arena_free(&e.specimen.arena);
}

static const fault *fault_named(const char *name) {
    for (const fault *f = faults; f < faults + fault_count; f++)
        if (!strcmp(f->name, name))
            return f;
    fail_msg("no fault is called '%s'", name);
    abort();
}

static planting plant_in_f32(const fault *f, int data) {
    specimen s;
    draw_recipe(&s, &cpu, first_seed, 1);
    use_type(&s, GC_F32);
    s.recipe.what.shape = (gc_shape){20, 18, 200};
    data = adapt_recipe(&s, data, f);
    make_legitimate(&s, data, SEQUENTIAL);
    planting result = plant_fault(&s, data, f, false);
    expect_success(&s.error);
    gc_arena_free(&s.arena);
    return result;
}

/* A fault that did nothing, or was always excused, would make the judge look better than it is. */
static void every_bug_is_material_and_has_one_reading_on_normal_data(void **state) {
    (void)state;
    for (const fault *f = faults; f < faults + fault_count; f++) {
        if (!is_bug(f))
            continue;
        planting p = plant_in_f32(f, GC_NORMAL);
        /* The least move is now and then a flip of one bit. */
        if (p.size < MATERIAL_SIZE || (p.two_readings && f->plant != nudges_one))
            fail_msg("%s has size %g, and %s", f->name, p.size,
                     p.two_readings ? "two readings" : "one reading");
    }
}

static void dropped_terms_have_two_readings_on_operands_of_rank_one(void **state) {
    (void)state;
    assert_true(plant_in_f32(fault_named("K tail dropped"), RANK_ONE).two_readings);
    assert_false(plant_in_f32(fault_named("K tail dropped"), LOW_RANK).two_readings);
    assert_false(plant_in_f32(fault_named("K tail dropped"), ALL_ONES).two_readings);
}

static void wrong_answers_are_scored_as_failures(void **state) {
    (void)state;
    const fault *tail = fault_named("K tail dropped"), *pair = fault_named("K tail dropped and C added"),
                *noise = fault_named("loud noise");
    const struct {
        const fault *planted;
        gc_verdict verdict;
        gc_cause first, second;
        mark failure;
    } answers[] = {{NULL, GC_OK, 0, 0, MARK_END},
                   {NULL, GC_REDUCED_PRECISION, GC_TF32, 0, FALSE_ALARM},
                   {tail, GC_BUG, GC_K_TERMS_DROPPED, 0, MARK_END},
                   {tail, GC_OK, 0, 0, PASSED_OK},
                   {tail, GC_INCONCLUSIVE, 0, 0, PASSED_INCONCLUSIVE},
                   {tail, GC_REDUCED_PRECISION, GC_TF32, 0, CALLED_REDUCED},
                   {tail, GC_BUG, GC_UNEXPLAINED, 0, LEFT_UNEXPLAINED},
                   {tail, GC_BUG, GC_K_TERMS_DROPPED, GC_MISPLACED, WRONG_CAUSE},
                   {pair, GC_BUG, GC_BETA_ZERO_READS_C, GC_K_TERMS_DROPPED, MARK_END},
                   {pair, GC_BUG, GC_K_TERMS_DROPPED, GC_UNEXPLAINED, LEFT_UNEXPLAINED},
                   {noise, GC_BUG, GC_UNEXPLAINED, 0, MARK_END},
                   {noise, GC_BUG, GC_UNEXPLAINED, GC_MISPLACED, FALSE_CAUSE}};
    for (int i = 0; i < GC_COUNT(answers); i++) {
        experiment e = {.fault = answers[i].planted, .planting.size = MATERIAL_SIZE};
        e.judgement = (gc_judgement){.verdict = answers[i].verdict,
                                     .finding_count = !!answers[i].first + !!answers[i].second,
                                     .findings = {{.cause = answers[i].first}, {.cause = answers[i].second}}};
        tally marks = score(&e);
        assert_int_equal(failure_in(&marks), answers[i].failure);
    }
}

#define SECTION(title, section, count, tested)                                                               \
    {                                                                                                        \
        .name = #title, .test_func = meets_the_targets, .initial_state = &(property) {                       \
            section, count, tested                                                                           \
        }                                                                                                    \
    }

int main(int argc, char **argv) {
    open_test_device(&device, argc, argv);
    gc_device_open(&cpu, GC_CPU_ONLY, -1, STUDY_MEMORY_LIMIT, &(gc_error){0});
    first_seed = test_seed() >> 16;
    /* Faults take turns by seed, so at effort 10 these counts reach every one: under the presets, with both
     * kinds of kernel. */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bug_is_material_and_has_one_reading_on_normal_data),
        cmocka_unit_test(dropped_terms_have_two_readings_on_operands_of_rank_one),
        cmocka_unit_test(rare_kinds_get_their_verdict),
        cmocka_unit_test(a_factor_near_that_of_a_rounded_alpha_is_a_bug),
        cmocka_unit_test(wrong_answers_are_scored_as_failures),
        SECTION(passes_correct_results, "correct", 200, CORRECT),
        SECTION(passes_correct_results_on_structured_operands, "structured-correct", 400, CORRECT),
        SECTION(passes_what_a_preset_allows, "preset-correct", 180, CORRECT),
        SECTION(passes_large_results, "large-correct", 9, CORRECT),
        SECTION(names_planted_faults, "faults", 144, CAUSE_ASKED),
        SECTION(names_faults_on_structured_operands, "structured-faults", 136, CAUSE_ASKED),
        SECTION(names_faults_on_all_ones, "ones-faults", 42, CAUSE_ASKED),
        SECTION(names_two_faults_at_once, "pairs", 45, CAUSE_ASKED),
        SECTION(gives_no_cause_where_none_fits, "unknown-faults", 180, NO_HYPOTHESIS),
        SECTION(finds_every_fault_under_each_preset, "preset-faults", 6 * fault_count, MATERIAL),
        SECTION(finds_one_wrong_element_in_a_large_result, "large-faults", 18, MATERIAL),
        SECTION(keeps_the_verdict_of_a_related_problem, "relations", 80, RELATION_TRIED),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    gc_device_close(&device);
    return failures;
}
