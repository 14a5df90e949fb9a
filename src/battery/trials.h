/* A pattern is fitted to the battery's cases, so it is stated only if it holds on fresh ones. */
#ifndef GC_BATTERY_TRIALS_H
#define GC_BATTERY_TRIALS_H

#include "src/battery/battery.h"

enum { GC_TRIALS_A_ROUND = 60, GC_TRIAL_ROUNDS = 4, GC_MOST_TRIALS = GC_TRIALS_A_ROUND * GC_TRIAL_ROUNDS };

typedef struct gc_trials {
    gc_probe probes[GC_MOST_TRIALS];
    bool failed[GC_MOST_TRIALS];
    int count;
    int fitted; /* the first so many refuted an earlier pattern, and went into the next */
} gc_trials;

/* Runs neighbours of a group's failures, on both sides of its pattern. */
void gc_try_pattern(gc_battery *battery, gc_cause cause, gc_trials *trials);

#endif
