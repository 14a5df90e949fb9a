/* gemmcheck tolerance: which threshold do I put in my test, and what will it miss? */
#include "src/commands/tolerance/tolerance.h"
#include "src/commands/common/kernel_tables.h"
#include "src/commands/common/operand_fusion.h"
#include "src/commands/common/workload_case.h"
#include "src/commands/tolerance/engine/complex_tolerance.h"
#include "src/commands/tolerance/engine/seeded.h"
#include "src/judge/envelope/envelope.h"
#include "src/judge/envelope/quantised.h"
#include "src/judge/workload_judging.h"
#include "src/report/case_keys.h"
#include "src/runner/catalogue.h"
#include <unistd.h>

enum { usual_side = 1024, usual_k = 4096 };

typedef struct job {
    gc_run *run;
    gc_recipe recipe; /* its K is that of the row at hand */
    gc_operands operands;
    gc_workload_part heaviest;
    gc_workload given; /* the user's heaviest batch, on the host; zeros if operands are drawn */
    int64_t batches;
    gc_question question;
    gc_runner *runner;
} job;

static gc_against parse_against(const char *name, gc_error *error) {
    static const char *const names[] = {"exact", "f64", "cpu-loop", "kernel", "cublas-tf32"};
    for (int i = 0; i < GC_COUNT(names); i++)
        if (!strcmp(name, names[i]))
            return (gc_against)i;
    bool is_kernel = gc_find_builtin(name) ? gc_is_trusted(name) : !access(name, R_OK);
    if (!is_kernel)
        gc_fail(error, GC_BAD_INPUT,
                "--against takes exact, f64, cpu-loop, kernel, or a correct KERNEL, not '%s'", name);
    return GC_AGAINST_KERNEL;
}

static bool names_operands(const gc_run *run) {
    const gc_options *o = &run->options;
    return o->a || o->b || o->c || o->bias || run->array_count || gc_states_encodings(o);
}

static bool names_a_kernel(const gc_run *run) {
    return run->options.arguments.count || run->kernel;
}

static void check_options(const gc_run *run) {
    const gc_options *o = &run->options;
    gc_type type = gc_type_at(&o->types, 0);
    gc_require_types_or_recipes(o, run->error);
    if (o->recipes.count && names_operands(run))
        gc_fail(run->error, GC_BAD_INPUT,
                "--recipe generates its operands; describe your own with --a-type, --a-scale and so on");
    if (!names_operands(run))
        gc_require_fitting_scalars(o, type, gc_type_at(&o->out_types, 0), run->error);
    if (type && !gc_type_serves(type, GC_AS_INPUT) && !gc_is_complex(type) && !names_operands(run))
        gc_fail(run->error, GC_BAD_INPUT, "--type %s needs operands; to generate such codes, give a --recipe",
                gc_type_names[type]);
    if ((o->with_bias || o->batches || o->groups) && names_operands(run))
        gc_fail(
            run->error, GC_BAD_INPUT,
            "--with-bias, --batches and --groups are for generated operands; your own bring their batches, "
            "and a bias with --bias");
    if (o->arguments.count > 1)
        gc_fail(run->error, GC_BAD_INPUT, "tolerance takes one KERNEL at most");
    if (o->types.count > 1 || o->recipes.count > 1 || o->out_types.count > 1 || o->distributions.count > 1)
        gc_fail(run->error, GC_BAD_INPUT,
                "tolerance takes one type or recipe, and one distribution, at a time");
    if (o->false_alarm_rate >= 0 && !(o->false_alarm_rate >= 1e-30 && o->false_alarm_rate <= 0.1))
        gc_fail(run->error, GC_BAD_INPUT, "--false-alarm-rate must be from 1e-30 to 0.1");
}

static void take_options(job *j) {
    const gc_options *o = &j->run->options;
    j->recipe = gc_stated_recipe(o, gc_stated_signature(o));
    j->recipe.distribution = o->distributions.count ? (gc_distribution)o->distributions.at[0] : GC_NORMAL;
    j->recipe.what.shape = (gc_shape){o->m < 0 ? usual_side : o->m, o->n < 0 ? usual_side : o->n, usual_k};
    j->batches = gc_max(o->batches, 1);
}

static void take_batch(job *j, int64_t batch) {
    const gc_operands *operands = &j->operands;
    j->given = (gc_workload){.is_quantised = operands->is_quantised, .count = 1, .parts = &j->heaviest};
    j->heaviest.fusion = gc_batch_fusion(operands, batch);
    if (operands->is_quantised)
        j->heaviest.quantisation = gc_batch_quantisation(operands, batch);
    if (!names_a_kernel(j->run))
        return;
    gc_require_codes_for_kernel(operands, j->run->error);
    j->given.gemm = gc_batch_gemm(operands, &j->recipe.what, batch, j->run->error);
}

static long double weight_of(gc_run *run, const gc_problem *problem) {
    gc_arena arena = {.device = &run->device};
    gc_problem real = gc_is_complex(problem->a.type)
                          ? gc_problem_of_part(&arena, problem, &(gc_case){0}, 0, run->error)
                          : *problem;
    long double weight = gc_failed(run->error) ? 0 : gc_heaviest_pair(&real);
    gc_arena_free(&arena);
    return weight;
}

static void take_operands(job *j, json_t *document) {
    gc_run *run = j->run;
    const gc_options *o = &run->options;
    if (o->k.count || o->m >= 0 || o->n >= 0 || o->distributions.count)
        gc_fail(run->error, GC_BAD_INPUT,
                "--m, --n, --k and --dist do not go with operands, which have their own");
    j->operands = gc_read_operands(run, GC_TO_MODEL);
    const gc_operands *operands = &j->operands;
    json_object_set_new(document, "notes", operands->notes);
    if (gc_failed(run->error))
        return;
    gc_run_device(run, false);
    long double heaviest = -1;
    int64_t chosen = 0;
    for (int64_t batch = 0; batch < operands->batches; batch++) {
        gc_problem problem = gc_batch_problem(run, operands, batch);
        problem = gc_problem_in(&run->arena, GC_HOST, &problem, run->error);
        long double weight = operands->batches > 1 && !gc_failed(run->error) ? weight_of(run, &problem) : 0;
        if (weight > heaviest) {
            j->heaviest.values = problem;
            chosen = batch;
        }
        heaviest = fmaxl(weight, heaviest);
    }
    j->batches = operands->batches;
    gc_type out_type = o->out_types.count ? j->recipe.what.types.d
                       : operands->c.data ? operands->c.type
                                          : GC_DEFAULT_TYPE;
    const gc_problem *values = &j->heaviest.values;
    gc_signature types = operands->is_quantised ? gc_signature_of_codes(operands, out_type)
                                                : gc_signature_for(values->a.type, out_type);
    types.form = (gc_form){.bias = gc_bias_type_for(operands, types), .epilogue.activation = o->activation};
    j->recipe.what = gc_stated_case(o, types);
    j->recipe.what.shape = (gc_shape){values->a.rows, values->b.cols, values->a.cols};
    if (operands->batches)
        take_batch(j, chosen);
}

static bool has_operands(const job *j) {
    return j->heaviest.values.a.type != GC_DEFAULT_TYPE;
}

static bool is_quantised(const job *j) {
    return j->given.is_quantised || gc_comes_with_tables(j->recipe.what.types);
}

/* Only its types are filled in. */
static gc_quantisation types_of_codes(const job *j) {
    const gc_signature *types = &j->recipe.what.types;
    return (gc_quantisation){
        {.encoding = gc_plain_encoding(types->a)}, {.encoding = gc_plain_encoding(types->b)}, 1};
}

/* The case as the judge works in it. */
static gc_case working_case(const job *j) {
    const gc_case *what = &j->recipe.what;
    gc_quantisation q = types_of_codes(j);
    return is_quantised(j) ? gc_working_case(*what, &q, gc_stated_arithmetic(&j->run->options, what->types))
                           : *what;
}

static bool fits_fp8_units(const job *j) {
    gc_quantisation q = types_of_codes(j);
    return gc_fits_fp8_units(&q);
}

/* A type whose matrix units differ from card to card. For codes, every fp8 unit has been counted. */
static gc_type type_on_units(const job *j) {
    gc_quantisation q = types_of_codes(j);
    return is_quantised(j) && gc_has_only_codes(&q) && !gc_has_integer_codes(&q)
               ? GC_F16
               : gc_part_type(working_case(j).types.a);
}

static void put_threshold(json_t *object, gc_threshold threshold) {
    gc_put_number(object, "rtol", threshold.rtol);
    gc_put_number(object, "atol", threshold.atol);
    gc_put_number(object, "l2", threshold.l2);
}

static const char *catchers(gc_catch caught) {
    return caught.by_elements ? (caught.by_l2 ? "both" : "atol+rtol") : caught.by_l2 ? "l2" : "neither";
}

static void put_tolerance(const job *j, const gc_tolerance *t, json_t *row) {
    static const char *const obstacles[] = {
        [GC_OVERFLOWS] = "the sums overflow their type; scale the operands down, or use a wider type",
        [GC_DROWNS] =
            "the allowed error is as large as the result; use a wider type, more elements or a smaller K",
        [GC_ALL_ZERO] =
            "the result is zero wherever it was sampled; compare for equality, or use other operands"};
    gc_put_text(row, "verdict", gc_verdict_name(t->obstacle ? GC_INCONCLUSIVE : GC_OK));
    if (t->obstacle) {
        gc_put_text(row, "obstacle", obstacles[t->obstacle]);
        return;
    }
    put_threshold(row, t->threshold);
    gc_put_number(row, "rms_result", t->rms_result);
    gc_put_number(row, "expected_l2", t->expected_l2);
    if (is_quantised(j) && !has_operands(j))
        gc_put_number(row, "quantisation_l2", t->quantisation_l2);
    gc_put_text(row, "dropped_term_caught_by", catchers(t->dropped_term));
    gc_math math = j->question.allowed.math;
    if (gc_part_type(j->recipe.what.types.a) == GC_F32 && (math == GC_MATH_IEEE || math == GC_MATH_TF32X3))
        gc_put_text(row, "tf32_caught_by", catchers(t->tf32));
    json_object_set_new(row, "heavy_tailed", json_boolean(t->heavy_tailed));
    json_object_set_new(row, "fitted", json_boolean(t->fitted));
}

static gc_tolerance find(const job *j, gc_question question, int64_t budget) {
    gc_error *error = j->run->error;
    if (!has_operands(j))
        return gc_tolerance_for(&j->recipe, question, budget, error);
    const gc_case *what = &j->recipe.what;
    bool is_complex = gc_is_complex(what->types.a);
    gc_arena arena = {.device = &j->run->device};
    gc_sample samples[2];
    for (int part = 0; part <= is_complex; part++) {
        gc_problem values = is_complex ? gc_problem_of_part(&arena, &j->heaviest.values, what, part, error)
                                       : j->heaviest.values;
        samples[part] = gc_sample_problem(&arena, &values, gc_quantisation_of(&j->given, 0),
                                          j->heaviest.fusion, budget, error);
        samples[part].complete &= j->batches == 1;
    }
    gc_tolerance tolerance = is_complex ? gc_find_complex_tolerance(samples, what, &question, error)
                                        : gc_find_tolerance(samples, &question, error);
    gc_arena_free(&arena);
    return tolerance;
}

static json_t *make_row(const job *j, int64_t budget) {
    gc_run *run = j->run;
    json_t *row = json_pack("{sI}", "k", (json_int_t)j->recipe.what.shape.k);
    gc_question question = j->question;
    gc_observation observed;
    gc_device spare;
    gc_arena arena = {0};
    if (j->runner) {
        arena.device = gc_judging_device(&run->device, j->recipe.what.types, &spare);
        gc_workload workload = has_operands(j) ? j->given
                                               : gc_make_workload(&arena, arena.device->memory, &j->recipe,
                                                                  run->options.multiple.m, run->error);
        if (gc_observe_kernel(run, &arena, j->runner, &workload, &observed, row))
            question.observed = &observed;
    }
    if (!j->runner || question.observed) {
        gc_tolerance tolerance = find(j, question, budget);
        put_tolerance(j, &tolerance, row);
    }
    gc_arena_free(&arena);
    return row;
}

/* The document speaks for the largest K, unless a kernel has failed at any. */
static void add_rows(job *j, json_t *document) {
    const gc_list *list = &j->run->options.k;
    int count = (int)gc_max(list->count, 1);
    int64_t largest = list->count ? 0 : j->recipe.what.shape.k;
    for (int i = 0; i < list->count; i++)
        largest = gc_max(largest, list->at[i]);
    json_t *rows = json_array(), *leading = NULL;
    bool failed = false;
    for (int i = 0; i < count && !failed && !gc_should_stop(j->run); i++) {
        j->recipe.what.shape.k = list->count ? list->at[i] : largest;
        bool is_largest = j->recipe.what.shape.k == largest;
        json_t *row = make_row(j, GC_TOLERANCE_BUDGET / (is_largest ? 1 : count));
        json_array_append_new(rows, row);
        failed = gc_verdict_named(gc_text_at(row, "verdict")) > GC_INCONCLUSIVE;
        leading = failed || is_largest ? row : leading;
    }
    j->recipe.what.shape.k = largest;
    gc_put_text(document, "verdict", gc_verdict_name(GC_INCONCLUSIVE));
    json_object_update(document, leading);
    json_object_set_new(document, "rows", rows);
}

/* What the tolerance would be elsewhere: on older tensor cores, and at other K. */
static void add_outlook(const job *j, json_t *document) {
    gc_question question = j->question;
    if (!has_operands(j)) {
        gc_term_reach reach = gc_dropped_term_reach(j->recipe, question, j->run->error);
        json_object_set_new(
            document, "dropped_term_caught_up_to",
            json_pack("{sI sI}", "atol+rtol", (json_int_t)reach.by_elements, "l2", (json_int_t)reach.by_l2));
    }
    json_t *older = json_array();
    gc_type on_units = type_on_units(j);
    int width = gc_unit_width(on_units);
    GC_FOR_EACH_UNIT (unit, width) {
        if (unit == gc_usual_unit(width) || !gc_allows_tensor_cores(on_units, question.allowed))
            continue;
        question.card = unit->card;
        gc_tolerance t = find(j, question, GC_TOLERANCE_BUDGET / 8);
        json_t *entry = json_pack("{ss}", "tensor_cores", unit->card);
        put_threshold(entry, (gc_threshold){fmax(t.threshold.l2, gc_number_at(document, "l2")),
                                            fmax(t.threshold.rtol, gc_number_at(document, "rtol")),
                                            fmax(t.threshold.atol, gc_number_at(document, "atol"))});
        json_array_append_new(older, entry);
    }
    json_object_set_new(document, "older_gpus", older);
}

/* Narrow split-K results can make a tolerance thousands of times wider, and can often be turned off. */
static void add_wide_reduction(const job *j, json_t *document) {
    gc_question question = j->question;
    if (gc_precision(question.allowed.reduction) >= gc_precision(question.allowed.accumulate) ||
        !(json_object_get(document, "rtol") || json_object_get(document, "obstacle")))
        return;
    question.allowed.reduction = question.allowed.accumulate;
    question.habits.library_splits = false;
    gc_tolerance t = find(j, question, GC_TOLERANCE_BUDGET);
    if (t.obstacle)
        return;
    json_t *figures = json_object();
    put_threshold(figures, t.threshold);
    json_object_set_new(document, "with_wide_reduction", figures);
}

static void describe_question(const job *j, const char *against, json_t *document) {
    const gc_words *arguments = &j->run->options.arguments;
    if (j->runner)
        gc_put_text(document, "kernel", gc_kernel_label(j->run, arguments->count ? arguments->at[0] : NULL));
    gc_put_whole_signature(document, &j->recipe.what);
    gc_quantisation codes = types_of_codes(j);
    if (j->given.is_quantised)
        gc_put_text(document, "b_type", gc_type_names[j->recipe.what.types.b]);
    gc_put_allowed(document, j->question.allowed);
    if (gc_has_integer_codes(&codes))
        json_object_set_new(document, "exact_sums", json_boolean(j->question.allowed.accumulate == GC_F64));
    if (fits_fp8_units(j))
        json_object_set_new(document, "fast_accumulate", json_boolean(j->question.habits.fast_accumulation));
    if (!has_operands(j))
        gc_put_text(document, "dist", gc_distributions[j->recipe.distribution].name);
    gc_put_integer(document, "m", j->recipe.what.shape.m);
    gc_put_integer(document, "n", j->recipe.what.shape.n);
    gc_put_number(document, "elements", j->question.elements);
    gc_put_scalars(document, &j->recipe.what);
    gc_put_text(document, "against", against);
    gc_put_number(document, "false_alarm_rate", j->question.false_alarm_rate);
}

static json_t *run_tolerance(gc_run *run) {
    const gc_options *o = &run->options;
    const char *against = o->against ? o->against : "exact";
    json_t *document = json_object();
    job j = {.run = run, .question.against = parse_against(against, run->error)};
    check_options(run);
    take_options(&j);
    if (names_operands(run) && !gc_failed(run->error))
        take_operands(&j, document);
    j.question.out_type = j.recipe.what.types.d;
    j.question.allowed = working_case(&j).allowed;
    j.question.habits = gc_preset_habits(o, j.recipe.what.types);
    j.question.elements = (double)j.recipe.what.shape.m * (double)j.recipe.what.shape.n * (double)j.batches;
    j.question.false_alarm_rate = o->false_alarm_rate > 0 ? o->false_alarm_rate : GC_FALSE_ALARM_RATE;
    gc_math math = j.question.allowed.math;
    if ((math == GC_MATH_NORMWISE || math == GC_MATH_TF32X3 || math == GC_MATH_3M) && !names_a_kernel(run))
        gc_fail(run->error, GC_BAD_INPUT,
                "the error of --math %s depends on the algorithm, so name the KERNEL", gc_math_names[math]);
    if (j.question.elements == 0)
        gc_fail(run->error, GC_BAD_INPUT, "the result has no elements, so there is nothing to compare");
    j.runner = gc_open_tolerance_kernel(run, &j.recipe.what);
    if (!gc_failed(run->error)) {
        describe_question(&j, against, document);
        add_rows(&j, document);
        add_wide_reduction(&j, document);
    }
    if (json_object_get(document, "rtol") && !j.runner)
        add_outlook(&j, document);
    gc_advise_on_tolerance(document, j.question.habits);
    gc_runner_close(j.runner);
    if (!gc_failed(run->error))
        return document;
    json_decref(document);
    return NULL;
}

const gc_command gc_tolerance_command = {
    .help = {"tolerance", "[KERNEL]", "Which threshold do I put in my test, and what will it miss?",
             "  gemmcheck tolerance --type f32 --m 3000 --n 1000 --k 4500 --dist unit \\\n      --against "
             "cpu-loop\n"
             "  gemmcheck tolerance --type bf16 --k 64:65536\n"
             "  gemmcheck tolerance --recipe fp8-row --out-type bf16 --fast-accumulate\n"
             "  gemmcheck tolerance --a A.npy --b B.npy\n"
             "  gemmcheck tolerance --a x.npy --b qweight.npy --b-pack gptq \\\n      --b-scale scales.npy "
             "--b-zero "
             "qzeros.npy\n"
             "  gemmcheck tolerance sgemm.cu --call 'sgemm(M, N, K, A, B, C)' --k 4096"},
    .run = run_tolerance,
    .render = gc_render_tolerance};
