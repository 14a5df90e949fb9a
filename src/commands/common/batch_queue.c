#include "src/commands/common/batch_queue.h"
#include "src/commands/common/operands.h"

gc_part gc_batch_part(const gc_run *run, const gc_operands *x, const gc_tensor *result, int64_t batch) {
    return (gc_part){gc_batch_problem(run, x, batch), gc_batch_rows(x, result, batch)};
}

/* A part takes some 200 bytes here, and three times that while it is screened. */
static int64_t room_of(const gc_run *run, const gc_operands *x) {
    return gc_clamp((int64_t)run->device.memory_limit / 8192, 1, gc_min(x->batches, GC_MOST_STACKED));
}

gc_batch_queue gc_open_batch_queue(gc_arena *arena, gc_run *run, const gc_operands *x,
                                   const gc_tensor *result) {
    return (gc_batch_queue){.batches = gc_new(arena, room_of(run, x), sizeof(int64_t), run->error),
                            .parts = gc_new(arena, room_of(run, x), sizeof(gc_part), run->error),
                            .run = run,
                            .operands = x,
                            .result = result};
}

bool gc_advance_batch_queue(gc_batch_queue *q, int64_t taken) {
    if (gc_should_stop(q->run))
        return false;
    q->count -= taken;
    q->batches += taken;
    q->parts += taken;
    q->passed += taken;
    if (q->count)
        return true;
    q->batches -= q->passed;
    q->parts -= q->passed;
    q->passed = 0;
    for (; q->next_batch < q->operands->batches && q->count < room_of(q->run, q->operands); q->next_batch++) {
        q->batches[q->count] = q->next_batch;
        q->parts[q->count] = gc_batch_part(q->run, q->operands, q->result, q->next_batch);
        q->count += q->parts[q->count].d.rows > 0;
    }
    return q->count;
}
