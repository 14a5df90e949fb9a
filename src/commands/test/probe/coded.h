/* Codes and tables whose product is known exactly. A block's scale and zero point differ from its
 * neighbours'. */
#ifndef GC_COMMANDS_TEST_PROBE_CODED_H
#define GC_COMMANDS_TEST_PROBE_CODED_H

#include "src/commands/test/probe/answer.h"
#include "src/commands/test/probe/special_values.h"

/* Of the bits that sums keep, those that unequal scales take. The others are left for the codes. */
int gc_bits_for_scales(gc_signature types, int bits);

/* Fills A, B and their tables so that the codes, less their zero points, are these integers. It changes the
 * lines. */
gc_known_answer gc_store_coded_integers(gc_arena *arena, const gc_gemm *gemm, gc_integer_lines lines,
                                        int bits, uint64_t seed, gc_error *error);

/* Any finite codes, with one term in each element. Fills C too, unless beta is 0. */
gc_known_answer gc_fill_any_codes(gc_arena *arena, const gc_gemm *gemm, uint64_t seed, gc_error *error);

/* Of a single term that has met a scalar or C. */
double gc_leeway_of_a_coded_term(gc_signature types);

#endif
