/* Fresh cases for a kernel with variants. Most are cheap, and aligned as the fastest variants need. */
#ifndef GC_COMMANDS_TEST_PLAN_VARIANT_CASES_H
#define GC_COMMANDS_TEST_PLAN_VARIANT_CASES_H

#include "src/commands/test/plan/draw.h"

/* Of at most this cost, if the kernel takes one. */
gc_probe gc_draw_for_variants(gc_drawer *drawer, double most_cost);

/* A case so like this one that the kernel may well have the same variants for it. */
gc_probe gc_draw_similar(gc_drawer *drawer, const gc_probe *probe, double most_cost);

/* The same K and layout, with rows and columns enough to tell faults apart. */
gc_probe gc_draw_wider(gc_drawer *drawer, const gc_probe *probe);

#endif
