/* The parts of `gemmcheck test`. */
#ifndef GC_COMMANDS_TEST_H
#define GC_COMMANDS_TEST_H

#include "src/battery/arithmetic.h"
#include "src/battery/battery.h"
#include "src/commands/command.h"

/* test_document.c */
json_t *gc_new_test_document(const char *kernel);
void gc_add_test_rows(json_t *document, const gc_run *run, const gc_battery *battery);
void gc_add_test_notes(json_t *document, const gc_battery *battery);
void gc_add_test_arithmetic(json_t *document, const gc_bench *bench, const gc_measured_arithmetic *measured);

/* Takes over `item`, and appends it to the named list unless it is there already. */
void gc_add_once(json_t *document, const char *list, json_t *item);

/* Returns the finding, which the document owns. */
json_t *gc_add_test_finding(json_t *document, const gc_run *run, const gc_battery *battery, gc_cause cause);

/* test_summary.c. Derives the counts, the patterns, the order of the findings and the verdict from the rows.
 */
void gc_summarise_test(json_t *document, gc_error *error);
json_t *gc_merge_test_shards(gc_run *run, const json_t *shards);
bool gc_same_types(const json_t *x, const json_t *y);

/* What a row's "status" says for each fate. */
extern const char *const gc_fate_names[GC_FATE_END];

/* test_report.c */
void gc_render_test(gc_page *page, const json_t *document);

#endif
