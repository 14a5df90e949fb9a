/* Which pairs of classes a test covered. Like the counts, it follows from the rows. */
#include "src/commands/test/probe/probe_text.h"
#include "src/commands/test/test.h"
#include <inttypes.h>

enum { most_shown = 4 };

static json_t *class_names(int axis, unsigned classes) {
    json_t *names = json_array();
    for (int i = 0; gc_class_name(axis, i); i++)
        if (classes >> i & 1)
            json_array_append_new(names, json_string(gc_class_name(axis, i)));
    return names;
}

static json_t *check_names(unsigned checks) {
    json_t *names = json_array();
    for (int i = 0; i < GC_CHECK_COUNT; i++)
        if (checks >> i & 1)
            json_array_append_new(names, json_string(gc_check_names[i]));
    return names;
}

void gc_add_test_space(json_t *document, const gc_prober *prober, const gc_space *space) {
    json_t *entry = json_object(), *classes = json_object(), *steps = json_object();
    gc_put_signature(entry, prober->what.types);
    for (int axis = 0; axis < GC_AXES; axis++)
        json_object_set_new(classes, gc_axis_names[axis], class_names(axis, space->classes[axis]));
    for (int axis = 0; axis <= GC_AXIS_K; axis++)
        gc_put_integer(steps, gc_axis_names[axis], space->steps[axis]);
    json_object_set_new(entry, "classes", classes);
    json_object_set_new(entry, "steps", steps);
    json_object_set_new(entry, "checks", check_names(space->checks));
    json_array_append_new(json_object_get(document, "coverage"), entry);
}

static bool has_name(const json_t *names, const char *name) {
    for (size_t i = 0; i < json_array_size(names); i++)
        if (json_is_string(json_array_get(names, i)) &&
            !strcmp(json_string_value(json_array_get(names, i)), name))
            return true;
    return false;
}

static gc_space space_of(const json_t *entry) {
    gc_space space = {0};
    for (int axis = 0; axis < GC_AXES; axis++) {
        const json_t *names = json_object_get(json_object_get(entry, "classes"), gc_axis_names[axis]);
        for (int i = 0; gc_class_name(axis, i); i++)
            space.classes[axis] |= (unsigned)has_name(names, gc_class_name(axis, i)) << i;
    }
    for (int axis = 0; axis <= GC_AXIS_K; axis++)
        space.steps[axis] = gc_integer_at(json_object_get(entry, "steps"), gc_axis_names[axis]);
    for (int i = 0; i < GC_CHECK_COUNT; i++)
        space.checks |= (unsigned)has_name(json_object_get(entry, "checks"), gc_check_names[i]) << i;
    return space;
}

static json_t *describe_gap(gc_class_pair pair, unsigned checks) {
    return json_pack("{s:o, s:o}", "pair",
                     gc_json_text("%s=%s with %s=%s", gc_axis_names[pair.axes[0]],
                                  gc_class_name(pair.axes[0], pair.classes[0]), gc_axis_names[pair.axes[1]],
                                  gc_class_name(pair.axes[1], pair.classes[1])),
                     "checks", check_names(checks));
}

void gc_count_test_coverage(json_t *entry, const json_t *rows, gc_error *error) {
    gc_space space = space_of(entry);
    gc_arena arena = {0};
    gc_pair_table *table = gc_new(&arena, 1, sizeof *table, error);
    gc_class_pair *pairs = gc_new(&arena, GC_MOST_PAIRS, sizeof *pairs, error);
    for (size_t i = 0; pairs && i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (!gc_same_types(row, entry) || (gc_fate_of(row) != GC_PASSED && gc_fate_of(row) != GC_FAILED))
            continue;
        gc_probe probe = gc_parse_probe(gc_text_at(row, "case"), error);
        gc_classes classes = gc_classify(&space, &probe);
        gc_enter_case(table, &space, &classes);
    }
    int count = pairs ? gc_list_pairs(&space, pairs) : 0;
    json_t *missing = json_array();
    for (int i = 0; i < count; i++)
        if (gc_checks_missing(table, &space, pairs[i]))
            json_array_append_new(missing,
                                  describe_gap(pairs[i], gc_checks_missing(table, &space, pairs[i])));
    gc_put_integer(entry, "pairs", count);
    gc_put_integer(entry, "covered", count - (int64_t)json_array_size(missing));
    json_object_set_new(entry, "missing", missing);
    gc_arena_free(&arena);
}

static gc_sentence joined(const json_t *names) {
    gc_sentence s = {""};
    for (size_t i = 0; i < json_array_size(names); i++)
        if (json_is_string(json_array_get(names, i)))
            gc_append(&s, "%s%s", i ? ", " : "", json_string_value(json_array_get(names, i)));
    return s;
}

static void show_entry(gc_page *page, const json_t *entry) {
    const json_t *missing = json_object_get(entry, "missing");
    gc_sentence s = {""};
    gc_append(&s, "Coverage for %s: %" PRId64 " of %" PRId64 " pairs of classes got every check",
              gc_test_types_of(entry).text, gc_integer_at(entry, "covered"), gc_integer_at(entry, "pairs"));
    for (size_t i = 0; i < json_array_size(missing) && i < most_shown; i++)
        gc_append(&s, "%s%s", i ? "; " : ". Not in full: ", gc_text_at(json_array_get(missing, i), "pair"));
    if (json_array_size(missing) > most_shown)
        gc_append(&s, "; and %zu more", json_array_size(missing) - most_shown);
    gc_paragraph(page, GC_BOTH, "%s.", s.text);
    for (int axis = 0; axis < GC_AXES; axis++) {
        const json_t *names = json_object_get(json_object_get(entry, "classes"), gc_axis_names[axis]);
        gc_bullet(page, GC_MARKDOWN, "%s: %s", gc_axis_names[axis],
                  json_array_size(names) ? joined(names).text : "as stated");
    }
    gc_bullet(page, GC_MARKDOWN, "checks: %s", joined(json_object_get(entry, "checks")).text);
}

void gc_show_test_coverage(gc_page *page, const json_t *document) {
    const json_t *entries = json_object_get(document, "coverage");
    int64_t skipped = gc_integer_at(json_object_get(document, "counts"), gc_fate_names[GC_SKIPPED_FOR_TIME]);
    if (json_array_size(entries))
        gc_heading(page, GC_MARKDOWN, 2, "Coverage");
    if (skipped)
        gc_paragraph(page, GC_BOTH, "The run stopped before %" PRId64 " cases of the battery.", skipped);
    for (size_t i = 0; i < json_array_size(entries); i++)
        show_entry(page, json_array_get(entries, i));
}
