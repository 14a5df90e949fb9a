/* One call of a kernel on operands of any layout, in any memory. */
#ifndef GC_COMMANDS_COMMON_KERNEL_CALL_H
#define GC_COMMANDS_COMMON_KERNEL_CALL_H

#include "src/runner/runner.h"

typedef struct gc_kernel_call {
    gc_outcome outcome;
    gc_problem problem; /* with the packed copies of A and B that the kernel got */
    gc_matrix d;
} gc_kernel_call;

/* A kernel gets C in the type of D, and must not be blamed for that rounding. */
void gc_require_c_to_fit(gc_arena *arena, gc_matrix c, const gc_case *what, gc_error *error);

/* The copies and D have the types of the case, and are made in the arena, on its device. D starts as C, or
 * else as zeros. Fails if the kernel does not take the case, but not if it crashes or hangs. */
gc_kernel_call gc_call_kernel(gc_arena *arena, gc_runner *runner, const gc_problem *problem,
                              const gc_case *what, gc_error *error);

/* The same for codes and their tables. `problem` is left empty. */
gc_kernel_call gc_call_kernel_on_codes(gc_arena *arena, gc_runner *runner, const gc_gemm *codes, gc_matrix c,
                                       gc_error *error);

#endif
