/* The simple condition under which a kernel fails. */
#ifndef GC_COMMANDS_TEST_DIAGNOSE_PATTERN_H
#define GC_COMMANDS_TEST_DIAGNOSE_PATTERN_H

#include "core/sentence.h"
#include "src/commands/test/probe/probe.h"

typedef struct gc_pattern_sample {
    const gc_probe *probe;
    bool failed;
    bool uncounted; /* the pattern must fit it, but its counts leave it out */
} gc_pattern_sample;

typedef struct gc_condition {
    int kind, sizes; /* sizes: a set of M, N and K, as bits 0 to 2 */
    int64_t value;
} gc_condition;

/* Every failure meets all the conditions. */
typedef struct gc_pattern {
    gc_condition conditions[2];
    int count;
    gc_signature types;
    unsigned blind_kinds;           /* of probe, whose passes say nothing about this fault */
    bool always;                    /* nearly all that meet the conditions fail */
    int failures, matching, others; /* samples that fail, that meet the conditions, and that do not */
} gc_pattern;

/* It may reorder the samples. */
gc_pattern gc_find_pattern(gc_pattern_sample *samples, int count, gc_signature types);

/* A bit for each condition that the probe does not meet. */
unsigned gc_broken_conditions(const gc_pattern *pattern, const gc_probe *probe);

static inline bool gc_fits_pattern(const gc_pattern *pattern, const gc_probe *probe) {
    return !gc_broken_conditions(pattern, probe);
}

/* Whether it would mean something if this probe passed. */
bool gc_is_telling(const gc_pattern *pattern, const gc_probe *probe);

bool gc_is_worth_stating(const gc_pattern *pattern);

enum { GC_CONFIRMING_FAILURES = 2, GC_CONFIRMING_PASSES = 3 };

/* Whether samples that it was not fitted to bear it out: some fail, all of those fit it, and for each
 * condition some pass that break only that one. If too many pass that fit it, it is no longer `always`. */
bool gc_confirm_pattern(gc_pattern *pattern, const gc_pattern_sample *fresh, int count);

/* Such as "fails unless K is a multiple of 32". */
gc_sentence gc_tell_pattern(const gc_pattern *pattern);

#endif
