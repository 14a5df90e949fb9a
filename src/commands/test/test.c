#include "src/commands/test/test.h"
#include "core/types.h"
#include "src/commands/test/battery/causes.h"
#include "src/commands/test/diagnose/shrink.h"
#include "src/commands/test/plan/draw.h"
#include "src/commands/test/probe/probe_text.h"
#include "src/runner/compile.h"

/* For all of one type's findings together, and the least for each. */
static const double shrinking_seconds = 4, least_shrinking_seconds = 1;

typedef struct test_run {
    gc_run *run;
    const char *name;
    json_t *document;
    int planned;       /* probes, over the types so far */
    int type_count;    /* pairs of types in all */
    int types_left;    /* pairs of types that share the rest of the budget */
    double overtime;   /* spent on the findings of variants, which the budget does not pay for */
    double saved_rank; /* of the finding whose case is in the file of --save */
    json_t *saved;
} test_run;

static bool should_stop(void *run) {
    return gc_should_stop(run);
}

static void save_case(test_run *s, gc_prober *prober, const gc_probe *probe, json_t *finding) {
    json_object_del(s->saved, "saved");
    s->saved = finding;
    json_object_set_new(finding, "saved", gc_save_test_case(s->run->options.save, prober, probe));
}

static int count_causes(const gc_battery *battery) {
    int causes = 0;
    for (int cause = 1; cause < GC_CAUSE_END; cause++)
        causes += battery->groups[cause].failures > 0;
    return causes;
}

/* `findings` is the count of all that share the time for shrinking. */
static void add_findings(test_run *s, gc_battery *battery, int findings) {
    const gc_options *options = &s->run->options;
    for (gc_cause cause = 1; cause < (gc_cause)GC_CAUSE_END; cause++) {
        gc_group *group = &battery->groups[cause];
        if (!group->failures)
            continue;
        if (!options->only)
            gc_shrink(battery->prober, &group->probe, &group->diagnosis,
                      fmax(shrinking_seconds / findings, least_shrinking_seconds));
        json_t *finding = gc_add_test_finding(s->document, s->run, battery, cause);
        if (group->probe.variant.text[0]) {
            gc_put_test_variant(finding, battery->prober, group);
        } else {
            gc_pattern_checks checks;
            gc_try_pattern(battery, cause, &checks);
            gc_put_pattern_checks(finding, &checks);
        }
        double rank = (double)gc_verdict_for(cause, options->allowed_causes) * INT32_MAX + group->failures;
        if (options->save && rank > s->saved_rank && !gc_prober_stopped(battery->prober)) {
            s->saved_rank = rank;
            save_case(s, battery->prober, &group->diagnosis.shown, finding);
        }
    }
}

static void add_findings_of_variants(test_run *s, gc_variant_battery *variants) {
    double start = gc_now();
    int findings = 0;
    for (gc_variant_family *family = variants->families; family; family = family->next) {
        if (family->failures.count)
            gc_settle_causes(&family->failures);
        findings += count_causes(&family->failures);
    }
    for (gc_variant_family *family = variants->families; family; family = family->next)
        add_findings(s, &family->failures, findings);
    gc_settle_variant_cases(variants, s->run->options.allowed_causes);
    s->overtime += gc_now() - start;
}

static void run_cases(test_run *s, gc_battery *battery, gc_arena *arena) {
    const gc_options *options = &s->run->options;
    s->planned += gc_choose_test_cases(battery, options, s->planned, arena);
    if (options->budget < 0) {
        battery->deadline = options->stop_after > 0 ? gc_now() + options->stop_after / s->type_count : 0;
        gc_run_battery(battery);
        return;
    }
    double now = gc_now(), share = (s->run->started + options->budget + s->overtime - now) / s->types_left--;
    /* The battery meets only some of the variants, so fresh cases get most of the time. */
    battery->deadline = now + (battery->variants ? share / 3 : share);
    gc_run_battery(battery);
    battery->deadline = now + share;
    gc_run_fresh_cases(battery, s->planned, gc_mix(options->seed) + (uint64_t)options->shard.index);
    s->planned += battery->capacity;
}

static void run_battery(test_run *s, gc_prober *prober) {
    const gc_options *options = &s->run->options;
    gc_arena arena = {0};
    gc_battery *battery = gc_new(&arena, 1, sizeof *battery, prober->error);
    gc_variant_battery variants;
    if (battery) {
        battery->prober = prober;
        if (prober->runner->has_variants)
            gc_start_variants(&variants, battery, &arena);
        run_cases(s, battery, &arena);
        gc_settle_causes(battery);
        add_findings(s, battery, count_causes(battery));
        if (battery->variants)
            add_findings_of_variants(s, battery->variants);
        gc_add_test_rows(s->document, s->run, battery);
        gc_add_test_notes(s->document, battery);
        if (battery->variants)
            gc_add_test_variants(s->document, battery->variants);
    }
    if (battery && !options->only) {
        gc_drawer drawer = gc_new_drawer(prober, 0);
        gc_add_test_space(s->document, prober, &drawer.space);
        if (options->shard.index <= 1)
            gc_add_test_measurements(s->document, s->run, battery, s->planned);
        s->planned += GC_MEASURED_ROWS;
    }
    gc_arena_free(&arena);
}

/* With no type stated, a kernel with variants is to be tested on each main type that it takes. Those are then
 * returned, and nothing is run. */
static gc_type_choices test_types(test_run *s, gc_signature stated) {
    gc_run *run = s->run;
    gc_type_choices instead = {0};
    gc_signature likely = gc_comes_with_tables(stated) ? stated : gc_signature_for(stated.a, stated.d);
    likely.form = gc_stated_form(&run->options, likely);
    gc_kernel_spec spec = gc_kernel_spec_of(run, s->name, likely);
    spec.isolate = true;
    gc_prober prober = {.error = run->error, .should_stop = should_stop, .user = run};
    gc_device *device = gc_run_device(run, true);
    prober.runner = gc_runner_open(device, &spec, run->error);
    if (!prober.runner)
        return instead;
    if (prober.runner->has_variants && !stated.a && !stated.d && !run->options.only)
        instead = gc_main_types_of(&prober, &run->options);
    if (instead.count) {
        gc_runner_close(prober.runner);
        return instead;
    }
    const char *label = gc_kernel_label(run, s->name);
    prober.what = gc_stated_case(&run->options, gc_choose_test_types(&prober, &run->options, label, stated));
    prober.judging = gc_stated_judging(&run->options, prober.what.types);
    /* A cause that is allowed is still a finding. */
    prober.judging.allowed_causes = 0;
    gc_case simplest = prober.what;
    simplest.types.form =
        prober.forms.count ? prober.forms.at[0] : gc_stated_form(&run->options, simplest.types);
    gc_require_support(prober.runner, label, &simplest, run->error);
    gc_round_scalars(&prober.what, run->error);
    gc_set_test_scope(&prober, &run->options);
    gc_device_open(&prober.cpu, GC_CPU_ONLY, -1, 0, run->error);
    if (!gc_failed(run->error))
        run_battery(s, &prober);
    gc_arena_free(&prober.arena);
    gc_device_close(&prober.cpu);
    gc_runner_close(prober.runner);
    return instead;
}

static void check_options(gc_run *run) {
    gc_options *options = &run->options;
    if (!options->arguments.count && !run->kernel)
        gc_fail(run->error, GC_BAD_INPUT,
                "test needs a KERNEL: a source file, a library, or a name from `gemmcheck list`");
    gc_require_types_or_recipes(options, run->error);
    for (int i = 0; i < options->types.count; i++) {
        gc_type type = gc_type_at(&options->types, i);
        if (!gc_type_serves(type, GC_AS_INPUT) && !gc_is_complex(type) && type != GC_I8)
            gc_fail(run->error, GC_BAD_INPUT, "--type %s needs scales in test: choose a --recipe",
                    gc_type_names[type]);
    }
    if (options->k.count > 1)
        gc_fail(run->error, GC_BAD_INPUT, "in test, --k is the kernel's one size, not a list");
    if (options->only)
        gc_parse_probe(options->only, run->error);
    if (options->only && (options->shapes.count || options->budget > 0 || options->repeatable))
        gc_fail(run->error, GC_BAD_INPUT,
                "--only runs one case, and cannot go with --shapes, --budget or --repeatable");
    if (options->budget > 0 && options->stop_after > 0)
        gc_fail(run->error, GC_BAD_INPUT, "--budget cannot go with --stop-after");
    if (options->save && strcmp(options->save + gc_max((int64_t)strlen(options->save) - 4, 0), ".npz") != 0)
        gc_fail(run->error, GC_BAD_INPUT, "--save writes an .npz file, and '%s' is not the name of one",
                options->save);
    for (int i = 1; i < options->arguments.count; i++) {
        const char *source = options->arguments.at[i];
        if (!gc_is_source(options->arguments.at[0]) || !gc_is_source(source))
            gc_fail(run->error, GC_BAD_INPUT,
                    "test takes one KERNEL, and '%s' is not another source file of it", source);
        else if (options->sources.count == GC_MAX_WORDS)
            gc_fail(run->error, GC_BAD_INPUT, "too many source files");
        else
            options->sources.at[options->sources.count++] = source;
    }
}

/* Only a recipe has its defaults filled in. */
static gc_signature stated_types(const gc_options *o, int input, int output) {
    gc_type outputs = gc_type_at(&o->out_types, output);
    return o->recipes.count ? gc_signature_of_recipe((int)o->recipes.at[input], outputs)
                            : gc_plain_signature(gc_type_at(&o->types, input), outputs);
}

static json_t *run_test(gc_run *run) {
    const gc_list *types = run->options.recipes.count ? &run->options.recipes : &run->options.types,
                  *out_types = &run->options.out_types;
    check_options(run);
    if (gc_failed(run->error))
        return NULL;
    test_run s = {.run = run, .name = run->options.arguments.count ? run->options.arguments.at[0] : NULL};
    s.document = gc_new_test_document(gc_kernel_label(run, s.name));
    /* Lists of one length are pairs. */
    bool paired = types->count == out_types->count;
    s.type_count = s.types_left = (int)(gc_max(types->count, 1) * (paired ? 1 : gc_max(out_types->count, 1)));
    gc_type_choices instead = {0};
    for (int i = 0; i < gc_max(types->count, 1); i++)
        for (int j = 0; j < gc_max(out_types->count, 1) && !gc_should_stop(run); j++)
            if (!paired || i == j)
                instead = test_types(&s, stated_types(&run->options, i, j));
    s.type_count = s.types_left = instead.count;
    for (int i = 0; i < instead.count && !gc_should_stop(run); i++)
        test_types(&s, instead.at[i]);
    gc_summarise_test(s.document, run->error);
    if (!gc_failed(run->error))
        return s.document;
    json_decref(s.document);
    return NULL;
}

static void render(gc_page *page, const json_t *document) {
    gc_render_test(page, document);
    gc_show_test_coverage(page, document);
}

const gc_command gc_test_command = {
    {"test", "KERNEL [SOURCE...]", "Is my kernel right, on every shape and scalar?",
     "  gemmcheck test sgemm.cu --call 'run_sgemm(M, N, K, alpha, A, B, beta, C)'\n"
     "  gemmcheck test libopenblas.so.0\n"
     "  gemmcheck test kernel.py:matmul --framework torch --type f16\n"
     "  gemmcheck test cublas --type f16\n"
     "  gemmcheck test cublaslt --budget 120 --out report\n"
     "  gemmcheck test moe.cu --type bf16 \\\n      --call 'moe(M, N, K, groups, offsets, A, B, C)'\n"
     "  gemmcheck test mx.c --recipe mxfp4 \\\n      --call 'mx(M, N, K, A, A_scale, B, B_scale, C)'\n"},
    run_test,
    render,
    gc_merge_test_shards};
