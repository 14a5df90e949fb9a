/* The batches or groups that have rows, in order, a few thousand at a time. */
#ifndef GC_COMMANDS_COMMON_BATCH_QUEUE_H
#define GC_COMMANDS_COMMON_BATCH_QUEUE_H

#include "src/commands/common/shapes.h"
#include "src/problem/stacking.h"

typedef struct gc_batch_queue {
    int64_t count; /* of the two below */
    int64_t *batches;
    gc_part *parts;

    gc_run *run;
    const gc_operands *operands;
    const gc_tensor *result;
    int64_t next_batch, passed; /* the arrays began `passed` places earlier */
} gc_batch_queue;

gc_part gc_batch_part(const gc_run *run, const gc_operands *operands, const gc_tensor *result, int64_t batch);

gc_batch_queue gc_open_batch_queue(gc_arena *arena, gc_run *run, const gc_operands *operands,
                                   const gc_tensor *result);

/* Drops the first `taken`, and takes in more. False when none is left, or the run should stop. */
bool gc_advance_batch_queue(gc_batch_queue *queue, int64_t taken);

#endif
