/* What follows from the variants that a test's rows list. */
#include "src/commands/test/test.h"

static bool belongs_to(const json_t *failure, const json_t *finding) {
    gc_variant_name name;
    return gc_read_variant_name(gc_text_at(failure, "variant"), &name) &&
           !strcmp(gc_family_of(&name).text, gc_text_at(finding, "family")) &&
           !strcmp(gc_text_at(failure, "cause"), gc_text_at(finding, "cause"));
}

bool gc_has_failure_of(const json_t *row, const json_t *finding) {
    size_t index;
    const json_t *failure;
    json_array_foreach(json_object_get(row, "failed_variants"), index, failure) {
        if (gc_same_types(row, finding) && belongs_to(failure, finding))
            return true;
    }
    return false;
}

static bool all_have(const json_t *names, const char *part) {
    gc_path wanted = gc_path_of("/%s/", part);
    for (size_t i = 0; i < json_array_size(names); i++)
        if (!strstr(gc_path_of("/%s/", json_string_value(json_array_get(names, i))).text, wanted.text))
            return false;
    return true;
}

static gc_sentence shared_parts(const char *example, const json_t *names) {
    gc_sentence shared = {""};
    gc_path copy = gc_path_of("%s", example);
    for (char *rest = copy.text, *part; (part = strsep(&rest, "/"));)
        if (all_have(names, part))
            gc_append(&shared, "%s%s", shared.text[0] ? "/" : "", part);
    return shared;
}

void gc_summarise_failing_variants(json_t *finding, const json_t *rows) {
    size_t i, j;
    const json_t *row, *failure, *smallest_default = NULL;
    int64_t cases = 0, calls = 0, by_default = 0;
    json_object_set_new(finding, "failing_variants", json_pack("[s]", gc_text_at(finding, "variant")));
    json_array_foreach(rows, i, row) {
        if (!gc_has_failure_of(row, finding))
            continue;
        cases++;
        json_array_foreach(json_object_get(row, "failed_variants"), j, failure) {
            if (!belongs_to(failure, finding))
                continue;
            calls++;
            gc_add_once(finding, "failing_variants", json_string(gc_text_at(failure, "variant")));
            if (!json_is_true(json_object_get(failure, "by_default")))
                continue;
            by_default++;
            if (!smallest_default || gc_cost_of_case(row) < gc_cost_of_case(smallest_default))
                smallest_default = row;
        }
    }
    gc_put_integer(finding, "failures", cases);
    gc_put_integer(finding, "failing_calls", calls);
    gc_put_integer(finding, "default_failures", by_default);
    json_object_set_new(finding, "default_case",
                        smallest_default ? json_string(gc_text_at(smallest_default, "case")) : json_null());
    gc_put_text(
        finding, "shared",
        shared_parts(gc_text_at(finding, "variant"), json_object_get(finding, "failing_variants")).text);
    json_object_set_new(finding, "pattern", json_null());
}

static void add_to(json_t *totals, const char *key, int64_t count) {
    gc_put_integer(totals, key, gc_integer_at(totals, key) + count);
}

void gc_add_variant_counts(json_t *document, const json_t *entry) {
    if (!json_object_get(document, "variants"))
        json_object_set_new(document, "variants", json_array());
    size_t i, j;
    const char *name;
    json_t *known, *item;
    json_array_foreach(json_object_get(document, "variants"), i, known) {
        if (!gc_same_types(known, entry))
            continue;
        gc_put_number(known, "seconds", gc_number_at(known, "seconds") + gc_number_at(entry, "seconds"));
        add_to(known, "unlisted_passes", gc_integer_at(entry, "unlisted_passes"));
        add_to(known, "unlisted_failures", gc_integer_at(entry, "unlisted_failures"));
        json_array_foreach(json_object_get(entry, "left_out"), j, item)
            gc_add_once(known, "left_out", json_incref(item));
        json_object_foreach(json_object_get(entry, "calls"), name, item)
            add_to(json_object_get(known, "calls"), name, json_integer_value(item));
        return;
    }
    json_array_append_new(json_object_get(document, "variants"), json_deep_copy(entry));
}

bool gc_left_variants_untested(const json_t *document) {
    size_t index;
    const json_t *entry;
    bool has_bug = false;
    json_array_foreach(json_object_get(document, "findings"), index, entry) has_bug |=
        gc_verdict_for(gc_cause_named(gc_text_at(entry, "cause")), 0) == GC_BUG;
    json_array_foreach(json_object_get(document, "variants"), index, entry) {
        /* The failures that those were taken for have all proved to be rounding, or coarse arithmetic. */
        bool is_unexplained = gc_integer_at(entry, "unlisted_failures") && !has_bug;
        if (json_array_size(json_object_get(entry, "left_out")) || is_unexplained)
            return true;
    }
    return false;
}
