/* Judges each batch or group of a result, and joins the verdicts. */
#ifndef GC_COMMANDS_CHECK_BATCHES_H
#define GC_COMMANDS_CHECK_BATCHES_H

#include "src/commands/common/shapes.h"

typedef struct gc_verdicts {
    gc_judgement whole;
    int64_t shown_batch; /* the one whose diagnosis `whole` has */
    int64_t failed_count;
    json_t *failed;
} gc_verdicts;

gc_signature gc_operand_types(const gc_operands *x, const gc_tensor *result);

/* The run's device, or for a bias or an activation the CPU. The caller closes `spare` if that is returned. */
gc_device *gc_device_for(gc_run *run, const gc_operands *x, gc_device *spare);

gc_verdicts gc_judge_batches(gc_run *run, const gc_operands *x, const gc_tensor *result);

/* A new document, which takes over the list of failed batches. */
json_t *gc_describe_verdicts(const gc_run *run, const gc_operands *x, gc_verdicts *v);

#endif
