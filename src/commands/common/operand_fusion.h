/* The bias of a product, and the offsets of its groups. */
#ifndef GC_COMMANDS_COMMON_OPERAND_FUSION_H
#define GC_COMMANDS_COMMON_OPERAND_FUSION_H

#include "src/commands/common/shapes.h"

/* Once the other operands have their shapes: checks the bias and the offsets against those, and brings
 * everything to the host if there is either, or an activation. */
void gc_take_fusion(gc_run *run, gc_operands *operands, bool judged);

gc_fusion gc_batch_fusion(const gc_operands *operands, int64_t batch);

/* Fails if the product has a bias, an activation or groups. `what` is the option that cannot go with them. */
void gc_refuse_fusion(const gc_operands *operands, const char *what, gc_error *error);

#endif
