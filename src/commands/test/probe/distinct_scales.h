/* Products in which every entry of a table decides some element, and differs from every other entry. Each
 * element has one term, and its codes stand for ±1, so it is ± the product of its scales.
 *
 * A pass makes one operand sparse, and its lines take the blocks of K in turn. That shows the other operand's
 * entries. A table with more entries than its type has values gets several rounds of such passes, and any two
 * of its entries differ in one of them. */
#ifndef GC_COMMANDS_TEST_PROBE_DISTINCT_SCALES_H
#define GC_COMMANDS_TEST_PROBE_DISTINCT_SCALES_H

#include "src/commands/test/probe/answer.h"
#include "src/commands/test/probe/probe.h"

/* `bits` is the precision that each term must fit. */
int64_t gc_distinct_scale_passes(const gc_case *what, int bits);

/* Fills A, B, their tables and C. */
gc_known_answer gc_fill_distinct_scales(gc_arena *arena, const gc_gemm *gemm, const gc_probe *probe, int bits,
                                        int64_t pass, gc_error *error);

#endif
