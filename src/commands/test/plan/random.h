/* The seeded choices that plans are made of. */
#ifndef GC_COMMANDS_TEST_PLAN_RANDOM_H
#define GC_COMMANDS_TEST_PLAN_RANDOM_H

#include "core/common.h"

typedef struct gc_random {
    uint64_t state;
} gc_random;

static inline int64_t gc_draw_below(gc_random *random, int64_t limit) {
    return (int64_t)(gc_mix(random->state++) % (uint64_t)limit);
}

static inline uint64_t gc_draw_seed(gc_random *random) {
    return (uint64_t)gc_draw_below(random, INT32_MAX);
}

#define GC_ONE_OF(random, array) ((array)[gc_draw_below(random, GC_COUNT(array))])

#endif
