/* The simple condition under which a kernel fails. */
#ifndef GC_BATTERY_PATTERN_H
#define GC_BATTERY_PATTERN_H

#include "src/battery/probe.h"
#include "src/report/json.h"

typedef struct gc_sample {
    const gc_probe *probe;
    bool failed;
} gc_sample;

typedef struct gc_condition {
    int kind, sizes; /* sizes: a set of M, N and K, as bits 0 to 2 */
    int64_t value;
} gc_condition;

/* Every failure meets all the conditions. */
typedef struct gc_pattern {
    gc_condition conditions[2];
    int count;
    gc_type type;
    int failures, matching, others; /* samples that fail, that meet the conditions, and that do not */
} gc_pattern;

gc_pattern gc_find_pattern(const gc_sample *samples, int count, gc_type type);
bool gc_fits_pattern(const gc_pattern *pattern, const gc_probe *probe);

/* Such as "fails unless K is a multiple of 32". Empty if there is no pattern worth stating. */
gc_sentence gc_tell_pattern(const gc_pattern *pattern);

#endif
