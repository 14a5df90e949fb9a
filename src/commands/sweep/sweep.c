/* gemmcheck sweep: which points to measure, with which kernels. */
#include "src/commands/sweep/sweep.h"
#include "src/commands/common/workload_case.h"
#include "src/options/values.h"
#include "src/problem/forms.h"
#include "src/problem/recipes.h"
#include "src/runner/capability.h"
#include "src/runner/catalogue.h"

enum { most_kernels = 64, gpu_side = 1024, side_judged_on_host = 256, cpu_side = 64 };
static const double checkpoint_seconds = 1;

typedef struct sweep {
    gc_run *run;
    gc_words names;
    gc_list inputs; /* recipes if any are stated, or else types */
    gc_list distributions, k;
    gc_runner *runners[most_kernels];             /* for the types in hand; null where a kernel lacks them */
    const gc_sentence *types_taken[most_kernels]; /* once a kernel has lacked some */
    bool ran[most_kernels];
    json_t *document;
    int64_t point_index, point_count;
    double last_checkpoint;
} sweep;

static const char *label_of(const sweep *s, int kernel) {
    bool is_users = !gc_find_builtin(s->names.at[kernel]) || s->names.count == 1;
    return is_users ? gc_kernel_label(s->run, s->names.at[kernel]) : s->names.at[kernel];
}

static void note_skipped(sweep *s, json_t *sentence) {
    json_t *skipped = json_object_get(s->document, "skipped");
    bool known = false;
    for (size_t i = 0; i < json_array_size(skipped); i++)
        known |= json_equal(json_array_get(skipped, i), sentence);
    if (!known)
        json_array_append(skipped, sentence);
    json_decref(sentence);
}

static void choose_defaults(sweep *s) {
    const gc_options *o = &s->run->options;
    bool on_gpu = s->run->device.memory == GC_DEVICE;
    s->names = s->run->kernel ? (gc_words){{s->run->kernel->name}, 1} : o->arguments;
    gc_require_types_or_recipes(o, s->run->error);
    s->inputs = o->recipes.count ? o->recipes : o->types, s->distributions = o->distributions, s->k = o->k;
    if (!s->names.count && o->recipes.count)
        s->names = on_gpu ? (gc_words){{"cublas", "scaled-naive"}, 2} : (gc_words){{"scaled-loop"}, 1};
    if (!s->names.count && (o->with_bias || o->activation || o->batches || o->groups))
        s->names = (gc_words){{on_gpu ? "naive" : "cpu-loop"}, 1};
    if (!s->names.count)
        s->names = on_gpu ? (gc_words){{"cublas", "naive"}, 2} : (gc_words){{"openblas", "cpu-loop"}, 2};
    if (!s->inputs.count)
        gc_parse_types(o->call ? "f32" : "f32,f64", &s->inputs);
    if (!s->distributions.count)
        gc_parse_distributions("unit,normal", &s->distributions);
    if (!s->k.count)
        gc_parse_sizes(!o->square ? "16:65536" : on_gpu ? "16:4096" : "16:512", &s->k);
    int own = 0;
    for (int i = 0; i < s->names.count; i++) {
        own += !gc_find_builtin(s->names.at[i]);
        for (int earlier = 0; earlier < i; earlier++)
            if (!strcmp(s->names.at[i], s->names.at[earlier]))
                gc_fail(s->run->error, GC_BAD_INPUT, "the kernel '%s' is named twice", s->names.at[i]);
    }
    if (s->names.count > most_kernels)
        gc_fail(s->run->error, GC_BAD_INPUT, "too many kernels: the limit is %d", most_kernels);
    if (o->name && s->names.count > 1 && own != 1)
        gc_fail(s->run->error, GC_BAD_INPUT,
                "--name needs one kernel, or one of your own among built-in ones");
    if (!o->m || !o->n)
        gc_fail(s->run->error, GC_BAD_INPUT, "a sweep needs M and N of at least 1");
    s->point_count =
        (int64_t)s->inputs.count * gc_max(o->out_types.count, 1) * s->distributions.count * s->k.count;
}

static bool takes_in_stated_form(gc_run *run, gc_runner *runner, gc_signature types) {
    types.form = gc_stated_form(&run->options, types);
    return gc_supports(runner, types, run->error);
}

static const gc_sentence *list_types(gc_run *run, gc_runner *runner) {
    gc_sentence *taken = gc_new(&run->arena, 1, sizeof *taken, run->error);
    GC_FOR_EACH_TYPE (inputs, GC_AS_INPUT)
        GC_FOR_EACH_TYPE (outputs, GC_AS_OUTPUT) {
            gc_signature types = gc_plain_signature(inputs, outputs);
            if (taken && takes_in_stated_form(run, runner, types))
                gc_append(taken, "%s%s", taken->text[0] ? ", " : "", gc_print_signature(types).text);
        }
    GC_FOR_EACH_TYPE (type, GC_AS_COMPLEX)
        if (taken && takes_in_stated_form(run, runner, gc_plain_signature(type, type)))
            gc_append(taken, "%s%s", taken->text[0] ? ", " : "", gc_type_names[type]);
    for (int recipe = 0; taken && recipe < GC_RECIPE_COUNT; recipe++)
        if (takes_in_stated_form(run, runner, gc_signature_of_recipe(recipe, GC_DEFAULT_TYPE)))
            gc_append(taken, "%s%s", taken->text[0] ? ", " : "", gc_quantised_recipes[recipe].name);
    return taken;
}

static void open_runners(sweep *s, const gc_case *what) {
    const gc_options *o = &s->run->options;
    for (int i = 0; i < s->names.count && !gc_failed(s->run->error); i++) {
        gc_kernel_spec spec = gc_kernel_spec_of(s->run, s->names.at[i], what->types);
        spec.limits.fixed =
            (gc_shape){o->square ? -1 : o->m, o->square ? -1 : o->n, s->k.count == 1 ? s->k.at[0] : -1};
        gc_runner *runner = s->runners[i] = gc_runner_open(&s->run->device, &spec, s->run->error);
        if (!runner)
            return;
        gc_require_scalars(runner, label_of(s, i), what, s->run->error);
        if (gc_supports(runner, what->types, s->run->error)) {
            gc_require_support(runner, label_of(s, i), what, s->run->error);
            s->ran[i] = true;
            continue;
        }
        s->types_taken[i] = list_types(s->run, runner);
        bool form_is_at_issue =
            gc_form_features(what->types.form) || runner->kernel.features >= GC_TAKES_BIAS;
        bool was_named = o->arguments.count || s->run->kernel;
        if (was_named && form_is_at_issue && s->types_taken[i] && !s->types_taken[i]->text[0])
            gc_require_support(runner, label_of(s, i), what, s->run->error);
        const char *table = gc_table_not_taken(runner, what->types);
        note_skipped(s, gc_json_text("%s has no %s%s%s.", label_of(s, i),
                                     gc_print_whole_signature(what->types).text,
                                     table ? ": it takes no " : "", table ? table : ""));
        gc_runner_close(runner);
        s->runners[i] = NULL;
    }
}

/* False if no kernel runs these types. */
static bool shape_for(const sweep *s, gc_recipe *recipe, int64_t k) {
    const gc_options *o = &s->run->options;
    const gc_runner *first = NULL;
    int64_t side = gc_is_judged_on_host(recipe->what.types) ? side_judged_on_host : gpu_side;
    for (int i = s->names.count - 1; i >= 0; i--)
        if (s->runners[i]) {
            first = s->runners[i];
            side = first->kernel.memory == GC_HOST ? cpu_side : side;
        }
    recipe->what.shape = (gc_shape){o->m >= 0 ? o->m : side, o->n >= 0 ? o->n : side, k};
    if (first)
        recipe->what.shape = gc_conform_shape(first, recipe->what.shape, recipe->what.types);
    return first != NULL;
}

static void require_memory(const sweep *s, gc_recipe recipe) {
    gc_device spare, *device = gc_judging_device(&s->run->device, recipe.what.types, &spare);
    if (!shape_for(s, &recipe, s->k.at[s->k.count - 1]))
        return;
    double parts = (double)gc_count_parts(&recipe.what), rows = (double)gc_stacked_rows(&recipe.what);
    double m = (double)recipe.what.shape.m, n = (double)recipe.what.shape.n, k = (double)recipe.what.shape.k;
    /* The values of codes are kept in f32 and f64, and once more for the CPU loop. */
    double values = gc_comes_with_tables(recipe.what.types) ? 16 : 0;
    /* The real product that embeds a complex one has each entry of B twice, in f64 at worst. */
    values += gc_is_complex(recipe.what.types.a) ? 64 : 0;
    double needed = (rows * ((double)gc_type_size(recipe.what.types.a) + values) +
                     parts * n * ((double)gc_type_size(recipe.what.types.b) + values)) *
                        k +
                    (gc_is_complex(recipe.what.types.a) ? 192 : 64) * rows * n,
           available = (double)device->ops->free_bytes(device);
    if (needed > available)
        gc_fail(s->run->error, GC_MACHINE_FAILED,
                "not enough %s memory: M = %.0f, N = %.0f and K = %.0f%s need %.3g GB, and %.3g GB are free",
                device->memory == GC_HOST ? "host" : "GPU", m, n, k,
                parts > 1 ? gc_path_of(", in %.0f parts,", parts).text : "", needed / 1e9, available / 1e9);
}

static void measure(sweep *s, const gc_recipe *recipe) {
    gc_point point;
    gc_point_open(&point, s->run, recipe);
    for (int i = 0; i < s->names.count && !gc_should_stop(s->run); i++) {
        gc_sentence reason = {""};
        json_t *figures = s->runners[i] ? gc_measure_point(&point, s->run, s->runners[i], &reason) : NULL;
        if (s->runners[i] && !figures)
            note_skipped(s, gc_json_text("%s does not support K = %ld%s%s.", label_of(s, i),
                                         recipe->what.shape.k, reason.text[0] ? ": " : "", reason.text));
        if (!figures)
            continue;
        json_t *row = json_pack(
            "{sI so ss sI sf sf}", "index", (json_int_t)s->point_index * s->names.count + i, "kernel",
            gc_json_text("%s", label_of(s, i)), "dist", gc_distributions[recipe->distribution].name, "seed",
            (json_int_t)recipe->seed, "alpha", recipe->what.alpha, "beta", recipe->what.beta);
        json_object_update_new(row, figures);
        json_array_append_new(json_object_get(s->document, "rows"), row);
    }
    gc_arena_free(&point.arena);
    if (gc_now() - s->last_checkpoint > checkpoint_seconds) {
        gc_summarize_sweep(s->document);
        s->run->checkpoint(s->run, s->document);
        s->last_checkpoint = gc_now();
    }
}

static void sweep_types(sweep *s, gc_signature types) {
    const gc_options *o = &s->run->options;
    gc_recipe recipe = gc_stated_recipe(o, types);
    open_runners(s, &recipe.what);
    gc_round_scalars(&recipe.what, s->run->error);
    require_memory(s, recipe);
    for (int d = 0; d < s->distributions.count; d++) {
        recipe.distribution = (gc_distribution)s->distributions.at[d];
        for (int64_t i = 0, last_k = -1; i < s->k.count && !gc_should_stop(s->run);
             i++, s->point_index++, last_k = recipe.what.shape.k)
            if (shape_for(s, &recipe, s->k.at[i]) && recipe.what.shape.k != last_k &&
                gc_in_shard(o->shard, s->point_index)) {
                gc_say(s->run, "[%ld/%ld] %s, %s, K = %ld", s->point_index + 1, s->point_count,
                       gc_name_of_inputs(types), gc_distributions[recipe.distribution].name,
                       recipe.what.shape.k);
                measure(s, &recipe);
            }
    }
    for (int i = 0; i < most_kernels; i++) {
        gc_runner_close(s->runners[i]);
        s->runners[i] = NULL;
    }
}

static gc_signature signature_at(const sweep *s, int index, gc_type outputs) {
    return s->run->options.recipes.count ? gc_signature_of_recipe((int)s->inputs.at[index], outputs)
                                         : gc_signature_for(gc_type_at(&s->inputs, index), outputs);
}

static void note_never_run(sweep *s, int kernel) {
    const gc_sentence *taken = s->types_taken[kernel];
    note_skipped(s,
                 gc_json_text("%s was never run, so the verdict is not about it. It takes %s; see --type%s.",
                              label_of(s, kernel), taken && taken->text[0] ? taken->text : "no type",
                              s->run->options.recipes.count ? " and --recipe" : ""));
}

static json_t *run_sweep(gc_run *run) {
    const gc_options *o = &run->options;
    sweep s = {.run = run};
    gc_run_device(run, true);
    choose_defaults(&s);
    s.document = json_pack("{ss s[] s[] s[] s{} s[] s[]}", "verdict", "", "summary", "findings", "skipped",
                           "threshold", "curves", "rows");
    const double stated[] = {o->threshold.l2, o->threshold.rtol, o->threshold.atol};
    for (int i = 0; i < 3; i++)
        if (stated[i] >= 0)
            gc_put_number(json_object_get(s.document, "threshold"), (const char *[]){"l2", "rtol", "atol"}[i],
                          stated[i]);
    for (int t = 0; t < s.inputs.count && !gc_should_stop(run); t++)
        for (int out = 0; out < gc_max(o->out_types.count, 1); out++)
            sweep_types(&s, signature_at(&s, t, gc_type_at(&o->out_types, out)));
    for (int i = 0; i < s.names.count && !run->stopped && !gc_failed(run->error); i++)
        if (!s.ran[i])
            note_never_run(&s, i);
    gc_summarize_sweep(s.document);
    return s.document;
}

static json_t *merge_sweeps(gc_run *run, const json_t *shards) {
    sweep s = {.run = run, .document = json_deep_copy(json_array_get(shards, 0))};
    json_t *rows = json_object_get(s.document, "rows");
    for (size_t shard = 1; shard < json_array_size(shards); shard++) {
        const json_t *part = json_array_get(shards, shard);
        size_t index, place = 0;
        json_t *item;
        json_array_foreach(json_object_get(part, "rows"), index, item) {
            while (place < json_array_size(rows) &&
                   gc_integer_at(json_array_get(rows, place), "index") < gc_integer_at(item, "index"))
                place++;
            json_array_insert(rows, place, item);
        }
        json_array_foreach(json_object_get(part, "skipped"), index, item) note_skipped(&s, json_incref(item));
    }
    gc_summarize_sweep(s.document);
    return s.document;
}

const gc_command gc_sweep_command = {
    {"sweep", "[KERNEL...]", "How does the error grow with K, and where does my tolerance start to fail?",
     "  gemmcheck sweep --out report\n"
     "  gemmcheck sweep cublas --type f32 --dist unit --m 3000 --n 1000 \\\n      --k 3000,5000\n"
     "  gemmcheck sweep cublas --type f16,bf16 --out-type f32 --l2 1e-5\n"
     "  gemmcheck sweep cublas sgemm.cu --call 'sgemm(M, N, K, A, B, C)'"},
    run_sweep,
    gc_render_sweep,
    merge_sweeps};
