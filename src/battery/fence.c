#include "src/battery/diagnosis.h"

static bool crashes(gc_bench *b, const gc_probe *p) {
    gc_observation seen;
    gc_observe(b, p, &seen);
    return seen.outcome.ending == GC_CRASHED;
}

bool gc_blame_fence(gc_bench *b, const gc_probe *probe, gc_probe_diagnosis *found) {
    gc_probe p = *probe;
    gc_observation seen;
    p.fence = (gc_fence){0};
    gc_observe(b, &p, &seen);
    /* A stray write, or a stray value that reaches the result, says more without the fence. */
    if (seen.outcome.ending != GC_RAN || seen.strayed || seen.wrong) {
        gc_triage(b, &p, &seen, found);
        return found->ground;
    }
    for (int i = 0; i < b->stage.count; i++) {
        p.fence = (gc_fence){probe->fence.side, probe->fence.matrices & 1U << i};
        if (!p.fence.matrices || !crashes(b, &p))
            continue;
        *found = (gc_probe_diagnosis){.ground = GC_BY_STRAYING, .cause = GC_OUT_OF_BOUNDS_READ, .shown = p};
        gc_append(&found->evidence, "The call crashes when an unmapped page lies just %s of %c.",
                  p.fence.side == GC_FENCE_BEFORE ? "before the start" : "past the end", 'A' + i);
        return true;
    }
    return false;
}
