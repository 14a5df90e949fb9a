/* The user's codes, scales and zero points, as a kernel gets them. */
#ifndef GC_COMMANDS_COMMON_KERNEL_TABLES_H
#define GC_COMMANDS_COMMON_KERNEL_TABLES_H

#include "src/commands/common/operands.h"

/* The operands are quantised. `outputs` may be unstated. */
gc_signature gc_signature_of_codes(const gc_operands *x, gc_type outputs);

/* Fails for an encoding that no kernel can be given. */
void gc_require_codes_for_kernel(const gc_operands *x, gc_error *error);

/* Views of one batch's A, B and tables, without C and D. Fails if a zero point does not fit its type. */
gc_gemm gc_batch_codes(const gc_operands *x, const gc_case *what, int64_t batch, gc_error *error);

#endif
