/* The parts of the `evidence` program. */
#ifndef GC_TESTS_EVIDENCE_REPORT_H
#define GC_TESTS_EVIDENCE_REPORT_H

#include "src/report/page.h"
#include "tests/evidence/experiment.h"

/* Each table is an object of rows by name, and each row an object of counts. */
typedef struct report {
    tally total;
    long long recorded, recorded_alarms;
    json_t *by_judge, *by_section, *by_fault, *by_data, *by_preset, *by_relation, *by_kernel, *by_file;
} report;

/* report.c */
report new_report(void);
void free_report(report *r);
json_t *row_of(json_t *rows, const char *name);
long long count_of(const json_t *row, const char *key);
void count_in(json_t *row, const char *key, long long more);

/* Counts under `key` each judge that gives the wrong answer. */
void count_judges(report *r, const char *key, bool is_faulty, bool accused,
                  const bool rule_passes[GC_RULE_COUNT]);
void count_outcome(report *r, const section *from, const outcome *o);

/* Leaves out the rows that have no count under `needed`, and the table if that is all of them. */
bool show_rows(gc_page *page, const char *title, const gc_column *columns, int count, json_t *rows,
               const char *needed);

/* Returns whether every target is met. A full report must also have enough specimens for each. */
bool write_targets(gc_page *page, const report *r, bool full);
void write_tables(gc_page *page, const report *r);

/* report_recordings.c. `file` is null for every file under data/. */
void judge_recordings(report *r, const study *st, const char *file, double fraction, gc_error *error);
void write_recordings(gc_page *page, const report *r);

/* As replay does, for the first recording with this seed, and with any `word` in the name of its data. */
bool replay_recording(const study *st, const char *file, uint64_t seed, const char *word, const char *path,
                      gc_error *error);

/* replay.c: explains one experiment and saves it for `gemmcheck check`. Returns whether the judge was right.
 */
bool replay(const study *st, const section *from, uint64_t seed, const char *path, gc_error *error);
void explain(const gc_judgement *j);
void save(specimen *s, const gc_problem *p, gc_matrix d, const char *path);
void print_check_command(const specimen *s, const char *path);

#endif
