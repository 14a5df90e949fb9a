/* Turns classes into cases, and draws fresh cases at random. */
#ifndef GC_COMMANDS_TEST_PLAN_DRAW_H
#define GC_COMMANDS_TEST_PLAN_DRAW_H

#include "src/commands/test/plan/classes.h"
#include "src/commands/test/plan/random.h"
#include "src/commands/test/probe/prober.h"

enum { GC_FULL_DEPTH = 16384 };

typedef struct gc_drawer {
    const gc_prober *prober;
    gc_space space;
    gc_random random;
} gc_drawer;

gc_drawer gc_new_drawer(const gc_prober *prober, uint64_t seed);

/* One of the space's classes on this axis; a trivial one only if `any`. */
int gc_draw_class(gc_drawer *drawer, int axis, bool any);

/* Sizes that are typical of their classes, or smaller ones where those would cost too much. A deep size is
 * past GC_FULL_DEPTH, unless it is to be only just deep. */
gc_shape gc_draw_shape(gc_drawer *drawer, const gc_classes *classes, bool just_deep);

/* An integer probe with the usual traps, and with the layout, alignment and scalars of these classes. */
gc_probe gc_draw_probe(gc_drawer *drawer, const gc_classes *classes, gc_shape shape);

/* The probe, changed so that it makes these checks. */
gc_probe gc_with_checks(gc_drawer *drawer, gc_probe probe, unsigned checks);

/* Any case at all, of at most this cost if the kernel takes one. */
gc_probe gc_draw_fresh(gc_drawer *drawer, double most_cost);

/* For a kernel that takes D both apart from C and in its place, half of all seeds give the latter, and a
 * quarter give D longer lines than C. */
gc_probe gc_with_place_of_d(const gc_prober *prober, gc_probe probe);

/* A case with other operands, that differs from this one on one or two axes. */
gc_probe gc_draw_neighbour(gc_drawer *drawer, const gc_probe *probe);

#endif
