/* The list of probes for one kernel and type. */
#ifndef GC_BATTERY_PLAN_H
#define GC_BATTERY_PLAN_H

#include "src/battery/bench.h"

enum { GC_MAX_PROBES = 4096 };

/* Fills `probes`, which has room for GC_MAX_PROBES, and returns their number. Random data comes first. */
int gc_plan_battery(const gc_bench *bench, bool thorough, uint64_t seed, gc_probe *probes);

#endif
