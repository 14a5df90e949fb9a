/* The report of a soak. */
#include "src/commands/soak/soak.h"

/* A fault whose rate is this over the number of runs escapes them all one time in 20. */
static const double rule_of_three = 3;

static const gc_column place_columns[] = {
    {"run", "run", NULL},        {"wrong_in_run", "wrong in it", NULL}, {"element", "element", NULL},
    {"offset", "offset", NULL},  {"expected", "expected", "%.9g"},      {"found", "found", "%.9g"},
    {"bits", "wrong bits", NULL}};

static void show_findings(gc_page *page, const json_t *document) {
    const json_t *findings = json_object_get(document, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const json_t *finding = json_array_get(findings, i);
        gc_paragraph(page, GC_BOTH, "%s%s: %s %s", gc_text_at(finding, "cause"),
                     json_is_true(json_object_get(finding, "allowed")) ? " (allowed)" : "",
                     gc_text_at(finding, "evidence"), gc_text_at(finding, "remedy"));
    }
    if (gc_text_at(document, "doubt")[0])
        gc_paragraph(page, GC_BOTH, "%s", gc_text_at(document, "doubt"));
}

static void show_runs(gc_page *page, const char *who, const json_t *record) {
    if (!gc_integer_at(record, "runs"))
        return;
    gc_sentence text = {{0}};
    gc_append(&text, "%s: %lld of %lld runs wrong", who, (long long)gc_integer_at(record, "wrong_runs"),
              (long long)gc_integer_at(record, "runs"));
    if (gc_integer_at(record, "wrong_runs"))
        gc_append(&text, ", %lld elements in all, in bits %s",
                  (long long)gc_integer_at(record, "wrong_elements"), gc_text_at(record, "bits"));
    gc_bullet(page, GC_BOTH, "%s", text.text);
}

static void show_counts(gc_page *page, const json_t *document) {
    const json_t *pattern = json_object_get(document, "pattern"),
                 *repeats = json_object_get(document, "repeats");
    gc_paragraph(
        page, GC_BOTH, "%lld×%lld×%lld, %s to %s, for %.1f s. %s", (long long)gc_integer_at(document, "m"),
        (long long)gc_integer_at(document, "n"), (long long)gc_integer_at(document, "k"),
        gc_text_at(document, "type"), gc_text_at(document, "out_type"), gc_number_at(document, "seconds"),
        !json_is_true(json_object_get(document, "exact"))
            ? "The allowed arithmetic is not exact here, so errors as small as rounding go unseen."
        : json_object_get(document, "recipe")
            ? "The codes are small integers and the scales are powers of two, so any difference is an error."
            : "The operands are small integers, so any difference is an error.");
    bool zeros_only = json_is_true(json_object_get(document, "zeros_only"));
    show_runs(page, zeros_only ? "Kernel, given zeros in C and the workspace" : "Kernel", repeats);
    show_runs(page, "Known-good kernel", json_object_get(document, "control"));
    long long passes = gc_integer_at(pattern, "passes");
    if (passes)
        gc_bullet(page, GC_BOTH,
                  "Pattern test: %lld wrong words in %lld pass%s over %.0f MiB, %.3g%% of the free %s memory",
                  (long long)gc_integer_at(pattern, "wrong_words"), passes, passes == 1 ? "" : "es",
                  (double)gc_integer_at(pattern, "bytes") * 0x1p-20, 100 * gc_number_at(pattern, "share"),
                  gc_text_at(pattern, "memory"));
    if (gc_integer_at(repeats, "runs") && !strcmp(gc_text_at(document, "verdict"), "ok"))
        gc_paragraph(page, GC_BOTH, "A fault rarer than 1 run in %.0f could have been missed.",
                     (double)gc_integer_at(repeats, "runs") / rule_of_three);
}

static void show_places(gc_page *page, const char *whose, const json_t *record) {
    gc_table table = {place_columns, GC_COUNT(place_columns), json_object_get(record, "places")};
    if (!json_array_size(table.rows))
        return;
    gc_heading(page, GC_BOTH, 2, "The %s first errors", whose);
    gc_show_table(page, GC_BOTH, table);
}

void gc_render_soak(gc_page *page, const json_t *document) {
    const char *kernel = gc_text_at(document, "kernel");
    const json_t *repeats = json_object_get(document, "repeats"),
                 *control = json_object_get(document, "control");
    gc_heading(page, GC_BOTH, 1, "Soak of %s: %s", kernel[0] ? kernel : "the controls alone",
               gc_text_at(document, "verdict"));
    show_findings(page, document);
    show_counts(page, document);
    show_places(page, "kernel's", repeats);
    show_places(page, "known-good kernel's", control);
    gc_attach_csv(page, (gc_table){place_columns, GC_COUNT(place_columns),
                                   json_object_get(kernel[0] ? repeats : control, "places")});
}
