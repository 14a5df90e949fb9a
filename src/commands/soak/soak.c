/* `soak`: from the options to a soak of one kernel, or of the controls alone. */
#include "src/commands/soak/soak.h"
#include "core/types.h"
#include "src/commands/common/workload_case.h"
#include "src/runner/capability.h"

static const double default_seconds = 10;

/* Enough for a kernel that always fails to be told from the machine, however short the time. */
enum { least_rounds = 16 };

/* Races need every multiprocessor busy. */
static const gc_shape gpu_shape = {768, 640, 512}, cpu_shape = {96, 80, 64};

/* Two of the longest blocks, so that the kernel moves on to other scales. */
enum { least_k_with_tables = 256 };

static bool should_stop(void *run) {
    return gc_should_stop(run);
}

static void check_options(const gc_run *run) {
    const gc_options *o = &run->options;
    if (o->arguments.count > 1)
        gc_fail(run->error, GC_BAD_INPUT, "soak takes one kernel, or none for the controls alone");
    if (run->kernel)
        gc_fail(run->error, GC_BAD_INPUT, "soak needs a kernel that a worker can load, not a function");
    if (o->types.count > 1 || o->recipes.count > 1 || o->out_types.count > 1 || o->k.count > 1)
        gc_fail(run->error, GC_BAD_INPUT, "soak takes one type or recipe, and one K, not a list");
    gc_require_types_or_recipes(o, run->error);
    if (!o->arguments.count && o->recipes.count)
        gc_fail(run->error, GC_BAD_INPUT, "--recipe needs a kernel: the controls are plain f32");
    if (!o->arguments.count && (o->with_bias || o->activation || o->batches || o->groups))
        gc_fail(run->error, GC_BAD_INPUT,
                "a bias, an activation, batches and groups need a kernel: the controls are plain f32");
    if (!o->m || !o->n || (o->k.count && !o->k.at[0]))
        gc_fail(run->error, GC_BAD_INPUT, "soak needs M, N and K of at least 1");
    if (!o->arguments.count && (o->call || o->sources.count))
        gc_fail(run->error, GC_BAD_INPUT, "--call and --source need a kernel's file");
}

static gc_shape shape_for(const gc_options *o, const gc_runner *runner, const gc_recipe *recipe) {
    gc_shape usual = runner->kernel.memory == GC_DEVICE ? gpu_shape : cpu_shape;
    if (gc_comes_with_tables(recipe->what.types))
        usual.k = gc_max(usual.k, least_k_with_tables);
    gc_shape shape = {o->m > 0 ? o->m : usual.m, o->n > 0 ? o->n : usual.n,
                      o->k.count ? o->k.at[0] : usual.k};
    return gc_conform_shape(runner, shape, recipe->what.types);
}

static gc_soak_settings settings_of(gc_run *run) {
    const gc_options *o = &run->options;
    bool with_kernel = o->arguments.count > 0;
    gc_recipe recipe = with_kernel
                           ? gc_stated_recipe(o, gc_stated_signature(o))
                           : (gc_recipe){gc_plain_case((gc_shape){0}, GC_F32, GC_F32), .seed = o->seed};
    gc_round_scalars(&recipe.what, run->error);
    return (gc_soak_settings){.with_kernel = with_kernel,
                              .recipe = recipe,
                              .row_step = o->multiple.m,
                              .judging = gc_stated_judging(o, recipe.what.types),
                              .seconds = o->seconds >= 0 ? o->seconds : default_seconds,
                              .least_rounds = least_rounds,
                              .memory_limit = (size_t)gc_max(o->memory_limit, 0),
                              .should_stop = should_stop,
                              .user = run};
}

static json_t *soak_with(gc_run *run, gc_runner *runner, const char *label, gc_soak_settings *settings) {
    gc_recipe *recipe = &settings->recipe;
    recipe->what.shape = shape_for(&run->options, runner, recipe);
    if (label)
        gc_require_support(runner, label, &recipe->what, run->error);
    gc_soak_result *result = gc_new(&run->arena, 1, sizeof *result, run->error);
    if (!result)
        return NULL;
    gc_say(run, "soaking %s for %g s", label ? label : "the controls", settings->seconds);
    gc_soak(runner, settings, result, run->error);
    if (gc_failed(run->error))
        return NULL;
    json_t *document = gc_describe_soak(settings, result, runner->kernel.memory == GC_DEVICE);
    json_object_set_new(document, "kernel", label ? gc_json_text("%s", label) : json_null());
    return document;
}

static json_t *run_soak(gc_run *run) {
    check_options(run);
    gc_device *device = gc_failed(run->error) ? NULL : gc_run_device(run, true);
    if (gc_failed(run->error))
        return NULL;
    gc_soak_settings settings = settings_of(run);
    const char *name = settings.with_kernel ? run->options.arguments.at[0] : NULL;
    gc_kernel_spec spec = gc_kernel_spec_of(run, name, settings.recipe.what.types);
    spec.isolate = spec.controls = true;
    gc_runner *runner = gc_runner_open(device, &spec, run->error);
    json_t *document =
        runner ? soak_with(run, runner, name ? gc_kernel_label(run, name) : NULL, &settings) : NULL;
    gc_runner_close(runner);
    return document;
}

const gc_command gc_soak_command = {
    .help =
        {"soak", "[KERNEL]", "It fails now and then: a race, or the card?",
         "  gemmcheck soak sgemm.cu --call 'run_sgemm(M, N, K, A, B, C)' --seconds 60\n"
         "  gemmcheck soak mx.cu --recipe mxfp4 \\\n      --call 'mx(M, N, K, A, A_scale, B, B_scale, C)'\n"
         "  gemmcheck soak"},
    .run = run_soak,
    .render = gc_render_soak};
