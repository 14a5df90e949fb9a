/* Sets gemmcheck beside the usual rules, on results whose truth is known: evidence FOLDER FIRST_SEED */
#include "tests/evidence.h"
#include "src/analysis/rules.h"
#include "src/report/page.h"
#include <stdlib.h>

enum { legitimate_cases = 2000, cases_per_fault = 50, longest = 4096 };

typedef struct study {
    gc_device cpu;
    json_t *by_judge, *by_fault, *by_data, *by_kernel, *by_file, *totals; /* objects of rows of counts */
} study;

static json_t *row_of(json_t *rows, const char *name) {
    if (!json_object_get(rows, name))
        json_object_set_new(rows, name, json_pack("{ss}", "name", name));
    return json_object_get(rows, name);
}

static long long count_of(const json_t *row, const char *key) {
    return json_integer_value(json_object_get(row, key));
}

static void tally(json_t *row, const char *key, bool counts) {
    json_object_set_new(row, key, json_integer(count_of(row, key) + counts));
}

static gc_matrix magnitudes_of(specimen *s) {
    const gc_problem *p = &s->problem;
    gc_matrix sizes = copy_of(s, s->d, GC_F64);
    for (int64_t i = 0; i < sizes.rows; i++)
        for (int64_t j = 0; j < sizes.cols; j++) {
            double sum = 0;
            for (int64_t k = 0; k < p->a.cols; k++)
                sum += fabs(gc_get(&p->a, i, k) * gc_get(&p->b, k, j));
            gc_set(&sizes, i, j, fabs(p->alpha) * sum + gc_addend_size(p, i, j));
        }
    return sizes;
}

/* Counts under `key` each judge that does not pass the result, or with `wrong`, each that does. */
static void hear_judges(study *st, specimen *s, const gc_judgement *j, const char *key, bool wrong) {
    gc_comparison c = {s->d, copy_of(s, exact_of(s), s->d.type), magnitudes_of(s), s->recipe.shape.k};
    tally(st->totals, key, true);
    tally(row_of(st->by_judge, "gemmcheck"), key, (j->verdict > GC_INCONCLUSIVE) != wrong);
    for (const gc_rule *rule = gc_rules; rule < gc_rules + GC_RULE_COUNT; rule++)
        tally(row_of(st->by_judge, rule->title), key, rule->apply(&c).passes == wrong);
    if ((j->verdict > GC_INCONCLUSIVE) != wrong)
        print_specimen(s, j);
}

static void finish(specimen *s, gc_error *error) {
    if (gc_failed(&s->error))
        *error = s->error;
    gc_arena_free(&s->arena);
}

static void try_legitimate(study *st, uint64_t seed, gc_error *error) {
    specimen s;
    draw_recipe(&s, &st->cpu, seed, seed % 32 ? longest : 1 << 18);
    int data = (int)draw(&s, 0, DATA_END - 1);
    make_legitimate(&s, data, (order_kind)draw(&s, 0, ORDER_END - 1));
    gc_judgement j = judge_specimen(&st->cpu, &s, false);
    hear_judges(st, &s, &j, "simulated", false);
    tally(st->totals, "inconclusive", j.verdict == GC_INCONCLUSIVE);
    json_t *row = row_of(st->by_data, data < HELD_OUT_DATA ? "used in development" : "held out");
    tally(row, "legitimate", true);
    tally(row, "alarms", j.verdict > GC_INCONCLUSIVE);
    finish(&s, error);
}

static void tally_fault(json_t *row, const fault *planted, const gc_judgement *j, bool material) {
    bool found = j->verdict > GC_INCONCLUSIVE, nameable = found && planted->cause != GC_UNEXPLAINED;
    tally(row, "material", material);
    tally(row, "missed", material && !found);
    tally(row, "subtle", !material);
    tally(row, "subtle found", !material && found);
    bool named = nameable && j->findings[0].cause == planted->cause;
    tally(row, "nameable", nameable);
    tally(row, "named", named);
    tally(row, "material nameable", material && nameable);
    tally(row, "material named", material && named);
    tally(row, "excused", j->verdict == GC_REDUCED_PRECISION && gc_causes[planted->cause].verdict == GC_BUG);
}

static void try_fault(study *st, uint64_t seed, const fault *planted, gc_error *error) {
    specimen s;
    draw_recipe(&s, &st->cpu, seed, longest);
    int data = (int)draw(&s, 0, DATA_END - 1);
    double size = make_faulty(&s, &data, planted, draw(&s, 0, 2) == 0);
    if (size > 0) {
        gc_judgement j = judge_specimen(&st->cpu, &s, false);
        bool material = size >= MATERIAL_SIZE;
        if (material)
            hear_judges(st, &s, &j, "faults", true);
        tally_fault(row_of(st->by_fault, planted->name), planted, &j, material);
        tally_fault(row_of(st->by_data, data < HELD_OUT_DATA ? "used in development" : "held out"), planted,
                    &j, material);
        tally_fault(st->totals, planted, &j, material);
    }
    finish(&s, error);
}

static void try_recording(recording *r, void *user) {
    study *st = user;
    specimen *s = &r->corner;
    gc_judgement j = judge_specimen(&st->cpu, s, true);
    bool faulty = j.finding_count && confirms_dropped_terms(&st->cpu, s, &j.findings[0]);
    if (!faulty)
        hear_judges(st, s, &j, "recorded", false);
    char name[128];
    snprintf(name, sizeof name, "%s, %s to %s%s%s", r->kernel, gc_type_names[s->recipe.type],
             gc_type_names[s->recipe.out_type], j.allowed.math == GC_MATH_TF32 ? ", TF32" : "",
             j.allowed.reduction != j.allowed.accumulate ? ", narrow reduction" : "");
    json_t *row = row_of(st->by_kernel, name), *file = row_of(st->by_file, r->file);
    tally(row, "results", true);
    tally(row, "alarms", !faulty && j.verdict > GC_INCONCLUSIVE);
    tally(row, "faulty", faulty);
    tally(row, "rounded", j.match.kind == GC_CORRECTLY_ROUNDED);
    tally(row, "model", j.match.kind == GC_MODEL_MATCHES);
    tally(row, "matched", j.match.kind != GC_NO_MATCH);
    gc_put_number(row, "share",
                  100 * gc_ratio((double)count_of(row, "matched"), (double)count_of(row, "results")));
    tally(file, "results", true);
    json_object_set_new(file, "hardware", json_string(r->hardware));
    json_object_set_new(file, "command", json_string(r->command));
}

static void show(gc_page *page, const char *title, const gc_column *columns, int count, json_t *rows) {
    json_t *list = json_array();
    for (void *at = json_object_iter(rows); at; at = json_object_iter_next(rows, at))
        json_array_append(list, json_object_iter_value(at));
    gc_heading(page, GC_BOTH, 2, "%s", title);
    gc_show_table(page, GC_BOTH, (gc_table){columns, count, list});
    json_decref(list);
}

static void write_simulated(gc_page *page, const study *st) {
    static const gc_column judges_columns[] = {{"name", "Judge", NULL},
                                               {"simulated", "False alarms, simulated", NULL},
                                               {"recorded", "False alarms, recorded", NULL},
                                               {"faults", "Missed faults", NULL}},
                           fault_columns[] = {{"name", "", NULL},
                                              {"material", "Must be found", NULL},
                                              {"missed", "Missed", NULL},
                                              {"subtle", "Smaller", NULL},
                                              {"subtle found", "Found anyway", NULL},
                                              {"nameable", "Causes asked", NULL},
                                              {"named", "Named", NULL},
                                              {"legitimate", "Legitimate", NULL},
                                              {"alarms", "False alarms", NULL}};
    const json_t *t = st->totals;
    show(page, "Verdicts", judges_columns, GC_COUNT(judges_columns), st->by_judge);
    gc_paragraph(
        page, GC_BOTH,
        "Out of %lld simulated legitimate results, %lld recorded on GPUs, and %lld planted faults that "
        "move an element by at least %d times the largest real error. gemmcheck called %lld of the "
        "simulated results inconclusive. The rules keep their default limits, and compare with the "
        "correctly rounded result. They name no causes.",
        count_of(t, "simulated"), count_of(t, "recorded"), count_of(t, "faults"), MATERIAL_SIZE,
        count_of(t, "inconclusive"));
    show(page, "Causes", fault_columns, GC_COUNT(fault_columns) - 2, st->by_fault);
    gc_paragraph(
        page, GC_BOTH,
        "The first finding names the planted cause in %lld of the %lld faults that were found, small ones "
        "included: %.1f%%. Planted bugs that were called reduced precision: %lld. A third of the faults "
        "touch only some tiles. Those that change no finite element are left out.",
        count_of(t, "named"), count_of(t, "nameable"),
        100 * gc_ratio((double)count_of(t, "named"), (double)count_of(t, "nameable")),
        count_of(t, "excused"));
    gc_paragraph(
        page, GC_BOTH, "Among the faults that must be found, it names %lld of %lld: %.1f%%.",
        count_of(t, "material named"), count_of(t, "material nameable"),
        100 * gc_ratio((double)count_of(t, "material named"), (double)count_of(t, "material nameable")));
    show(page, "By kind of data", fault_columns, GC_COUNT(fault_columns), st->by_data);
    gc_paragraph(page, GC_BOTH, "The held-out kinds, which no test uses:");
    for (int data = HELD_OUT_DATA; data < DATA_END; data++)
        gc_bullet(page, GC_BOTH, "%s", data_name(data));
}

static void write_recorded(gc_page *page, const study *st) {
    static const gc_column kernel_columns[] = {{"name", "Kernel", NULL},
                                               {"results", "Results", NULL},
                                               {"alarms", "False alarms", NULL},
                                               {"faulty", "Real bugs", NULL},
                                               {"rounded", "Correctly rounded", NULL},
                                               {"model", "Matched by a model", NULL},
                                               {"share", "Bit for bit, %", "%.0f"}},
                           file_columns[] = {{"name", "File", NULL},
                                             {"results", "Results", NULL},
                                             {"hardware", "Hardware", NULL},
                                             {"command", "Command", NULL}};
    show(page, "Recorded results", kernel_columns, GC_COUNT(kernel_columns), st->by_kernel);
    gc_paragraph(page, GC_BOTH,
                 "A real bug is a result that is right for the product without its last terms. The tests run "
                 "on these same recordings, so they are not held out.");
    show(page, "Recordings", file_columns, GC_COUNT(file_columns), st->by_file);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: evidence FOLDER FIRST_SEED\n", stderr);
        return 2;
    }
    gc_error error = {0};
    study st = {{0},           json_object(), json_object(), json_object(),
                json_object(), json_object(), json_object()};
    gc_device_open(&st.cpu, GC_CPU_ONLY, -1, 0, &error);
    uint64_t seed = strtoull(argv[2], NULL, 10);
    for (int i = 0; i < legitimate_cases; i++)
        try_legitimate(&st, seed++, &error);
    for (int i = 0; i < cases_per_fault * fault_count; i++)
        try_fault(&st, seed++, &faults[i / cases_per_fault], &error);
    visit_recordings(&st.cpu, try_recording, &st, &error);
    gc_page page;
    gc_page_open(&page, &error);
    gc_heading(&page, GC_BOTH, 1, "The judge beside the usual rules");
    gc_paragraph(&page, GC_BOTH, "Made on %s by:", st.cpu.name);
    char command[600];
    snprintf(command, sizeof command, "build/tests/evidence %s %s\n", argv[1], argv[2]);
    gc_code(&page, GC_BOTH, command);
    write_simulated(&page, &st);
    write_recorded(&page, &st);
    char *text = gc_page_close(&page, argv[1]);
    puts(text ? text : error.message);
    free(text);
    return gc_failed(&error) || count_of(row_of(st.by_judge, "gemmcheck"), "simulated") ||
           count_of(row_of(st.by_judge, "gemmcheck"), "recorded") || count_of(st.totals, "missed");
}
