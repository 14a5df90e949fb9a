/* Views and copies of tensors. */
#ifndef GC_COMMANDS_COMMON_TENSORS_H
#define GC_COMMANDS_COMMON_TENSORS_H

#include "src/commands/common/command.h"

typedef struct gc_tensor_text {
    char text[128];
} gc_tensor_text;

/* "3×5", or "a scalar". */
gc_tensor_text gc_shape_text_of(const gc_tensor *tensor);

int64_t gc_tensor_size(const gc_tensor *tensor);

/* The product of all axes but the last two. */
int64_t gc_tensor_batches(const gc_tensor *tensor);

/* Its last two axes are swapped, if it has two and that is wanted. */
gc_tensor gc_transposed_if(gc_tensor tensor, bool wanted);

/* With a new axis of length 1. */
gc_tensor gc_with_axis(gc_tensor tensor, int at);

/* Stretches the axes before the last `kept` to those of `like`. False if they do not fit. */
bool gc_broadcast(gc_tensor *tensor, const gc_tensor *like, int kept);

gc_matrix gc_batch_matrix(const gc_tensor *tensor, int64_t batch);

/* A dense tensor with the shape of `like` and its order of axes in memory. Element i of its data
 * exists for every i below its size. Its data is null after a failure. */
gc_tensor gc_new_tensor_in(gc_run *run, gc_memory memory, const gc_tensor *like, gc_type type);

static inline gc_tensor gc_new_tensor_like(gc_run *run, const gc_tensor *like, gc_type type) {
    return gc_new_tensor_in(run, GC_HOST, like, type);
}

/* Such a copy of a tensor in either memory, rounded to `type`. */
gc_tensor gc_converted(gc_run *run, const gc_tensor *tensor, gc_type type);

/* The tensor itself, unless it is on a GPU. */
gc_tensor gc_on_host(gc_run *run, gc_tensor tensor);

/* The first value of a host tensor that `type` does not hold. False if there is none. */
bool gc_find_misfit(const gc_tensor *tensor, gc_type type, double *value);

static inline bool gc_holds_only(const gc_tensor *tensor, gc_type type) {
    double unused;
    return !gc_find_misfit(tensor, type, &unused);
}

#endif
