#include "src/judge/head_start.h"
#include "src/judge/diagnose/excused_faults.h"
#include "src/judge/envelope/fetch.h"
#include "src/judge/hypotheses/allowance.h"

int gc_even_sample(const gc_product *p, int64_t indices[GC_MAX_DOTS]) {
    int budget = gc_dot_budget(p->problem.a.cols);
    return gc_spread_over(&(gc_marks){.rows = p->d.rows, .cols = p->d.cols}, budget - budget / 3, indices);
}

static void work_on_the_sample(void *argument) {
    gc_head_start *s = argument;
    gc_dot *dots = gc_keep_gathered(s->product, s->given, s->indices, s->count, s->gathered);
    /* The search is only wanted where no element is wrong. */
    s->has_searched = dots && !gc_has_allowance(s->given);
    for (int i = 0; i < s->count && s->has_searched; i++)
        s->has_searched = fabs(dots[i].error) <= gc_envelope(&dots[i]);
    if (s->has_searched)
        s->correlated = gc_find_correlated_faults(
            &(gc_settled_result){s->product, s->given, NULL, dots, s->count, .count = s->count});
}

void gc_take_head_start(gc_head_start *s, gc_product *p, const gc_assumptions *given) {
    gc_device *device = p->arena.device;
    *s = (gc_head_start){.product = p, .given = given};
    if (device->memory == GC_HOST || !p->kept || p->band.first_index >= 0 || p->of_complex)
        return;
    s->count = gc_even_sample(p, s->indices);
    s->gathered = gc_start_gathering(&p->arena, p, s->indices, s->count);
    device->while_busy = (gc_task){s->gathered ? work_on_the_sample : NULL, s};
}

void gc_end_head_start(const gc_head_start *s) {
    if (s->gathered)
        s->product->arena.device->while_busy.run = NULL;
}
