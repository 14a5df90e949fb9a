/* Counts the outcomes, and writes their tables. */
#include "tests/evidence/report.h"

report new_report(void) {
    return (report){.by_judge = json_object(),
                    .by_section = json_object(),
                    .by_fault = json_object(),
                    .by_data = json_object(),
                    .by_preset = json_object(),
                    .by_relation = json_object(),
                    .by_kernel = json_object(),
                    .by_file = json_object()};
}

void free_report(report *r) {
    json_t *tables[] = {r->by_judge,  r->by_section,  r->by_fault,  r->by_data,
                        r->by_preset, r->by_relation, r->by_kernel, r->by_file};
    for (size_t i = 0; i < sizeof tables / sizeof(json_t *); i++)
        json_decref(tables[i]);
}

json_t *row_of(json_t *rows, const char *name) {
    if (!json_object_get(rows, name))
        json_object_set_new(rows, name, json_pack("{ss}", "name", name));
    return json_object_get(rows, name);
}

long long count_of(const json_t *row, const char *key) {
    return json_integer_value(json_object_get(row, key));
}

void count_in(json_t *row, const char *key, long long more) {
    json_object_set_new(row, key, json_integer(count_of(row, key) + more));
}

void count_judges(report *r, const char *key, bool is_faulty, bool accused,
                  const bool rule_passes[GC_RULE_COUNT]) {
    count_in(row_of(r->by_judge, "gemmcheck"), key, accused != is_faulty);
    for (int i = 0; i < GC_RULE_COUNT; i++)
        count_in(row_of(r->by_judge, gc_rules[i].title), key, rule_passes[i] == is_faulty);
}

static void count_marks(json_t *row, const tally *marks) {
    for (int i = 0; i < MARK_END; i++)
        count_in(row, mark_names[i], marks->of[i]);
}

void count_outcome(report *r, const section *from, const outcome *o) {
    const long long *n = o->marks.of;
    add_tally(&r->total, &o->marks);
    if (o->relation)
        count_marks(row_of(r->by_relation, relation_names[o->relation]), &o->marks);
    if (!n[CORRECT] && !n[MATERIAL] && !n[SMALLER])
        return;
    char name[128];
    snprintf(name, sizeof name, "%s (%s)", from->title, from->name);
    count_marks(row_of(r->by_section, name), &o->marks);
    count_marks(row_of(r->by_data, data_name(o->data)), &o->marks);
    if (o->fault)
        count_marks(row_of(r->by_fault, o->fault->name), &o->marks);
    snprintf(name, sizeof name, "%s, %s", preset_names[o->preset],
             o->uses_allowance ? "allowance used" : "strict kernel");
    if (o->preset)
        count_marks(row_of(r->by_preset, name), &o->marks);
    if (n[CORRECT])
        count_judges(r, "simulated", false, n[FALSE_ALARM], o->rule_passes);
    if (n[MATERIAL])
        count_judges(r, "faults", true, !n[PASSED_OK] && !n[PASSED_INCONCLUSIVE], o->rule_passes);
}

bool show_rows(gc_page *page, const char *title, const gc_column *columns, int count, json_t *rows,
               const char *needed) {
    json_t *list = json_array();
    for (void *at = json_object_iter(rows); at; at = json_object_iter_next(rows, at))
        if (!needed || count_of(json_object_iter_value(at), needed))
            json_array_append(list, json_object_iter_value(at));
    bool any = json_array_size(list);
    if (any) {
        gc_heading(page, GC_BOTH, 2, "%s", title);
        gc_show_table(page, GC_BOTH, (gc_table){columns, count, list});
    }
    json_decref(list);
    return any;
}

/* The marks end with MARK_END. With `needed`, rows without the first are left out. */
static bool show_marks(gc_page *page, const char *title, json_t *rows, bool needed, const mark *marks) {
    gc_column columns[MARK_END + 1] = {{"name", "", NULL}};
    int count = 1;
    for (const mark *m = marks; *m != MARK_END; m++)
        columns[count++] = (gc_column){mark_names[*m], mark_names[*m], NULL};
    return show_rows(page, title, columns, count, rows, needed ? mark_names[marks[0]] : NULL);
}

bool write_targets(gc_page *page, const report *r, bool full) {
    static const gc_column columns[] = {{"name", "", NULL},
                                        {"failures", "Count", NULL},
                                        {"out of", "Out of", NULL},
                                        {"limit", "Target", NULL},
                                        {"met", "Met", NULL}};
    target targets[TARGET_COUNT + 1];
    check_targets(&r->total, targets);
    targets[TARGET_COUNT] = (target){"Recorded GPU results accused", r->recorded_alarms, r->recorded, 0, 1};
    json_t *rows = json_object();
    bool all_met = true;
    for (const target *t = targets; t <= targets + TARGET_COUNT; t++) {
        bool met = t->failures <= (t->one_in ? t->out_of / t->one_in : 0),
             enough = !full || t->out_of >= t->least_in_report;
        all_met &= met && enough;
        json_t *row = row_of(rows, t->name);
        count_in(row, "failures", t->failures);
        count_in(row, "out of", t->out_of);
        json_object_set_new(row, "limit",
                            t->one_in ? json_sprintf("at most 1 in %d", t->one_in) : json_string("none"));
        json_object_set_new(row, "met", json_string(!met ? "no" : enough ? "yes" : "too few"));
    }
    show_rows(page, "Targets", columns, GC_COUNT(columns), rows, full ? NULL : "out of");
    json_decref(rows);
    const long long *n = r->total.of;
    if (n[MATERIAL])
        gc_paragraph(page, GC_BOTH,
                     "A fault is material if it moves an element by at least %d times the largest error that "
                     "legitimate orders make "
                     "on the same operands, or a quarter of an ulp if that is more and the sums are not "
                     "exact. In large results, and where rows differ in kind, only its own "
                     "row's errors count. "
                     "Of these faults, %lld passed as ok and %lld as inconclusive, and %lld bugs were called "
                     "reduced precision.",
                     MATERIAL_SIZE, n[PASSED_OK], n[PASSED_INCONCLUSIVE], n[CALLED_REDUCED]);
    if (n[CAUSE_ASKED])
        gc_paragraph(page, GC_BOTH,
                     "The cause was named for %.1f%%: every planted cause was among the findings, and no "
                     "other. %lld had a wrong cause, "
                     "and %lld were unexplained, in whole or in part. No cause is asked of %lld faults with "
                     "two readings, where a factor for each row or column, flipped bits, an unwritten block "
                     "or another rounding "
                     "would give the same result. That is decided without the judge.",
                     100 * gc_ratio((double)n[NAMED], (double)n[CAUSE_ASKED]), n[WRONG_CAUSE],
                     n[LEFT_UNEXPLAINED], n[TWO_READINGS]);
    return all_met;
}

void write_tables(gc_page *page, const report *r) {
    static const gc_column judges[] = {{"name", "Judge", NULL},
                                       {"simulated", "False alarms, simulated", NULL},
                                       {"recorded", "False alarms, recorded", NULL},
                                       {"faults", "Missed faults", NULL}};
    static const mark correct[] = {CORRECT, FALSE_ALARM, CORRECT_INCONCLUSIVE, MARK_END},
                      verdicts[] = {MATERIAL,      PASSED_OK, PASSED_INCONCLUSIVE, CALLED_REDUCED, SMALLER,
                                    SMALLER_FOUND, MARK_END},
                      causes[] = {CAUSE_ASKED, NAMED, WRONG_CAUSE, LEFT_UNEXPLAINED, TWO_READINGS, MARK_END},
                      unknown[] = {NO_HYPOTHESIS, FALSE_CAUSE, TWO_READINGS, MARK_END},
                      relations[] = {RELATION_TRIED, RELATION_BROKEN, SMALLER_RELATION_TRIED,
                                     SMALLER_RELATION_BROKEN, MARK_END},
                      overview[] = {CORRECT,        FALSE_ALARM, MATERIAL, PASSED_OK,     PASSED_INCONCLUSIVE,
                                    CALLED_REDUCED, CAUSE_ASKED, NAMED,    NO_HYPOTHESIS, FALSE_CAUSE,
                                    MARK_END};
    if (show_rows(page, "Beside the usual rules", judges, GC_COUNT(judges), r->by_judge, NULL))
        gc_paragraph(page, GC_BOTH,
                     "The rules keep their default limits, and compare with the correctly rounded result. "
                     "They name no causes.");
    show_marks(page, "Correct results", r->by_section, true, correct);
    if (show_marks(page, "Verdicts on faults", r->by_section, true, verdicts))
        gc_paragraph(page, GC_BOTH,
                     "A third of the faults that can be confined to some tiles are. Those that change no "
                     "finite element are left out. "
                     "A pair is material if each of its faults is.");
    show_marks(page, "Causes", r->by_section, true, causes);
    show_marks(page, "Faults that match no hypothesis", r->by_fault, true, unknown);
    if (show_marks(page, "Presets", r->by_preset, false, overview))
        gc_paragraph(page, GC_BOTH,
                     "A strict kernel uses nothing that the preset allows, and its faults are measured "
                     "against the errors of strict orders. Two kinds are measured against the errors that "
                     "the preset allows: faults that match no hypothesis and reach the whole result, or "
                     "under torch a whole tile; and coarser arithmetic where TF32 is allowed. There, and for "
                     "such noise under --math tf32, alpha may go into an operand before it is cut.");
    if (show_marks(page, "Relations", r->by_relation, false, relations))
        gc_paragraph(page, GC_BOTH,
                     "A row or block that alone is a bug by 4 envelopes must make the whole a bug. The other "
                     "changes must keep the "
                     "verdict of a correct result or a material fault. A smaller fault may be at the edge of "
                     "what can be seen.");
    show_marks(page, "Verdicts by fault", r->by_fault, false, verdicts);
    show_marks(page, "Causes by fault", r->by_fault, true, causes);
    show_marks(page, "By kind of data", r->by_data, false, overview);
}
