#include "src/commands/test/diagnose/diagnosis.h"
#include <inttypes.h>

gc_probe gc_with_plain_values(gc_probe p, gc_data data) {
    p.data = data;
    p.alpha = gc_plain_scalar(p.alpha);
    p.beta = gc_plain_scalar(p.beta);
    p.fence = (gc_fence){0};
    p.reused = false;
    p.repeats = 0;
    return p;
}

gc_probe gc_simplified(const gc_prober *b, gc_probe p, int step) {
    if (step == 0)
        p.alpha = 1;
    if (step == 1)
        p.beta = 0;
    if (step == 2)
        memset(p.placement.offset, 0, sizeof p.placement.offset);
    if (step == 3)
        memset(p.placement.padding, 0, sizeof p.placement.padding);
    if (step == 4)
        p.ld_multiple = 0;
    if (step == 5)
        p.placement.column_major = b->runner->kernel.column_major;
    if (step == 6)
        p.placement.d_padding = 0;
    return p;
}

void gc_tell_mismatch(gc_sentence *s, const gc_probe_result *seen) {
    const gc_judgement *j = &seen->judgement;
    const gc_element *e = seen->judged ? &j->worst[0] : &seen->mismatch.first;
    int digits = gc_precision(j->what.types.d) > gc_precision(GC_F32) ? 17 : 9;
    gc_append(s,
              "%sWrong elements: %" PRId64 " of %" PRId64 ". D[%" PRId64 ", %" PRId64
              "] is %.*g, and should be %.*g.",
              s->text[0] ? " " : "", seen->judged ? j->region.wrong : seen->mismatch.wrong,
              j->what.shape.m * j->what.shape.n, e->row, e->col, digits, e->d, digits, e->exact);
}
