/* The table of causes. */
#ifndef GC_JUDGE_HYPOTHESES_CAUSES_H
#define GC_JUDGE_HYPOTHESES_CAUSES_H

#include <gemmcheck/verdict.h>

enum { GC_CAUSE_END = GC_3M + 1 };

typedef struct gc_cause_info {
    const char *name;
    gc_verdict verdict;
    const char *meaning;
} gc_cause_info;

extern const gc_cause_info gc_causes[GC_CAUSE_END];

/* GC_NO_CAUSE, or GC_INCONCLUSIVE, for a name that is unknown. */
gc_cause gc_cause_named(const char *name);
gc_verdict gc_verdict_named(const char *name);

/* A set of causes, with bit 1 << cause for each. */
typedef uint64_t gc_cause_set;

static inline gc_verdict gc_verdict_for(gc_cause cause, gc_cause_set allowed) {
    return allowed >> cause & 1 ? GC_OK : gc_causes[cause].verdict;
}

static inline bool gc_is_a_narrow_sum(gc_cause cause) {
    return cause == GC_NARROW_ACCUMULATOR || cause == GC_NARROW_REDUCTION;
}

static inline bool gc_is_a_cut(gc_cause cause) {
    return cause == GC_TF32 || cause == GC_NARROW_INPUTS;
}

static inline gc_verdict gc_worse(gc_verdict x, gc_verdict y) {
    return x > y ? x : y;
}

#endif
