/* The plain loop of gc_screen_ops, on the CPU. */
#ifndef GC_JUDGE_SCREEN_PLAIN_LOOP_H
#define GC_JUDGE_SCREEN_PLAIN_LOOP_H

#include "src/judge/screen/ops.h"

void gc_plain_loop(const gc_problem *problem, gc_matrix d, gc_error *error);

#endif
