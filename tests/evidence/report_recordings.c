/* The report's section on results that real GPUs returned. */
#include "reference/blas_threads.h"
#include "tests/evidence/report.h"

typedef struct judged_recording {
    recording recording;
    gc_judgement judgement;
    bool real_bug, rule_passes[GC_RULE_COUNT];
} judged_recording;

static void judge_one(gc_device cpu, const json_t *line, judged_recording *x) {
    x->recording = open_recording(&cpu, line);
    specimen *s = &x->recording.corner;
    if (!gc_failed(&s->error)) {
        x->judgement = judge_specimen(&cpu, s, true);
        x->real_bug =
            x->judgement.finding_count && confirms_dropped_terms(&cpu, s, &x->judgement.findings[0]);
        apply_rules(s, x->rule_passes);
    }
    gc_arena_free(&s->arena);
    s->arena.device = NULL;
}

static void count_one(report *r, const judged_recording *x) {
    const specimen *s = &x->recording.corner;
    const gc_judgement *j = &x->judgement;
    bool alarm = !x->real_bug && j->verdict > GC_INCONCLUSIVE;
    if (!x->real_bug)
        count_judges(r, "recorded", false, alarm, x->rule_passes);
    r->recorded += !x->real_bug;
    r->recorded_alarms += alarm;
    if (alarm) {
        printf("%s: %s in %s, ", mark_names[FALSE_ALARM], x->recording.kernel, x->recording.file);
        print_specimen(s, j);
    }
    gc_arithmetic allowed = settings_of(s).allowed;
    char name[128];
    snprintf(name, sizeof name, "%s, %s to %s%s%s%s", x->recording.kernel, gc_type_names[s->recipe.type],
             gc_type_names[s->recipe.out_type], allowed.math == GC_MATH_TF32 ? ", TF32" : "",
             allowed.accumulate != gc_compute_type(s->recipe.type) ? ", narrow accumulator" : "",
             allowed.reduction != allowed.accumulate ? ", narrow reduction" : "");
    json_t *row = row_of(r->by_kernel, name), *file = row_of(r->by_file, x->recording.file);
    count_in(row, "results", 1);
    count_in(row, "alarms", alarm);
    count_in(row, "faulty", x->real_bug);
    count_in(row, "rounded", j->match.kind == GC_CORRECTLY_ROUNDED);
    count_in(row, "model", j->match.kind == GC_MODEL_MATCHES);
    count_in(row, "matched", j->match.kind != GC_NO_MATCH);
    gc_put_number(row, "share",
                  100 * gc_ratio((double)count_of(row, "matched"), (double)count_of(row, "results")));
    count_in(file, "results", 1);
    json_object_set_new(file, "hardware", json_string(x->recording.hardware));
    json_object_set_new(file, "command", json_string(x->recording.command));
}

void judge_recordings(report *r, const study *st, double fraction, gc_error *error) {
    gc_arena arena = {0};
    json_t *lines = read_recordings(error);
    size_t all = json_array_size(lines), count = (size_t)ceil(fmin(fraction, 1) * (double)all);
    judged_recording *judged = gc_new(&arena, (int64_t)count, sizeof *judged, error);
    count = judged ? count : 0;
    gc_begin_serial_blas();
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < count; i++)
        judge_one(*st->cpu, json_array_get(lines, i * all / count), &judged[i]);
    gc_end_serial_blas();
    for (size_t i = 0; i < count && !gc_failed(error); i++) {
        *error = judged[i].recording.corner.error;
        count_one(r, &judged[i]);
    }
    json_decref(lines);
    gc_arena_free(&arena);
}

void write_recordings(gc_page *page, const report *r) {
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
    if (show_rows(page, "Recorded results", kernel_columns, GC_COUNT(kernel_columns), r->by_kernel, NULL))
        gc_paragraph(
            page, GC_BOTH,
            "A real bug is a result that is right for the product without its last terms. The tests run "
            "on these same recordings.");
    show_rows(page, "Recordings", file_columns, GC_COUNT(file_columns), r->by_file, NULL);
}
