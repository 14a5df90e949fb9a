/* The table of planted faults. */
#include "tests/evidence/faults.h"

enum { F32 = 1 << GC_F32, WIDE = F32 | 1 << GC_F64, HALF = 1 << GC_F16 | 1 << GC_BF16 };
enum { OLD_C = NEEDS_NO_BETA | NEEDS_OLD_C };

#define ONE(title, named, function, needed, input_types)                                                     \
    { .name = (title), .cause = (named), .plant = (function), .needs = (needed), .types = (input_types) }

const fault faults[] = {
    ONE("TF32 tensor cores", GC_TF32, in_tf32, 0, F32),
    ONE("inputs through a narrower type", GC_NARROW_INPUTS, narrow_inputs, 0, WIDE | 1 << GC_F16),
    ONE("narrow accumulator", GC_NARROW_ACCUMULATOR, narrow_accumulator, 0, 0),
    ONE("narrow split-K results", GC_NARROW_REDUCTION, narrow_reduction, 0, 0),
    ONE("result through a narrower type", GC_NARROW_OUTPUT, narrow_output, 0, 0),
    ONE("truncating store", GC_TRUNCATED_OUTPUT, truncated_output, 0, HALF),
    ONE("flushed subnormals", GC_FLUSHED_SUBNORMALS, flushes, NEEDS_TINY, 0),
    ONE("fixed-point emulation", GC_NORMWISE_ONLY, fixed_point, NEEDS_RANGE, WIDE),
    ONE("adds C although beta = 0", GC_BETA_ZERO_READS_C, adds_c, OLD_C | SHOWS_ON_ONES, 0),
    ONE("0 · Inf from C", GC_BETA_ZERO_READS_C, scattered_nan, OLD_C | ONLY_WHOLE | SHOWS_ON_ONES, 0),
    ONE("scattered NaN, C not given", GC_BETA_ZERO_READS_C, scattered_nan,
        NEEDS_NO_BETA | ONLY_WHOLE | SHOWS_ON_ONES, 0),
    ONE("K tail dropped", GC_K_TERMS_DROPPED, drops_tail, SHOWS_ON_ONES, 0),
    ONE("one K tile dropped", GC_K_TERMS_DROPPED, drops_tile, SHOWS_ON_ONES, 0),
    ONE("each split's tail dropped", GC_K_TERMS_DROPPED, drops_split_tails, SHOWS_ON_ONES, 0),
    ONE("K tail repeated", GC_K_TERMS_REPEATED, repeats_tail, SHOWS_ON_ONES, 0),
    ONE("one K tile repeated", GC_K_TERMS_REPEATED, repeats_tile, SHOWS_ON_ONES, 0),
    ONE("zeros left in the buffer", GC_UNWRITTEN, leaves_zeros, NEEDS_NO_BETA | SHOWS_ON_ONES, 0),
    ONE("C left in the buffer", GC_UNWRITTEN, leaves_c, OLD_C | SHOWS_ON_ONES, 0),
    ONE("alpha ignored", GC_WRONG_SCALE, ignores_alpha, NEEDS_ALPHA | SHOWS_ON_ONES, 0),
    ONE("beta applied once per split", GC_WRONG_SCALE, beta_per_split, NEEDS_C | SHOWS_ON_ONES, 0),
    ONE("B read transposed", GC_WRONG_LAYOUT, transposes_b, 0, 0),
    ONE("row-major data in a column-major call", GC_WRONG_LAYOUT, all_column_major, NEEDS_NO_BETA, 0),
    ONE("wrong lda", GC_WRONG_LAYOUT, wrong_lda, 0, 0),
    ONE("blocks swapped", GC_MISPLACED, swaps_blocks, 0, 0),
    ONE("flipped bits", GC_BIT_FLIP, flips_bits, ONLY_WHOLE | SHOWS_ON_ONES, 0),
    ONE("Inf from finite operands", GC_NON_FINITE, infinite, SHOWS_ON_ONES, 0),
    ONE("accumulator not cleared", GC_STALE_STATE, carries_accumulator, NEEDS_NO_BETA, 0),
    ONE("K tile from its neighbour", GC_OPERAND_MISREAD, reads_neighbouring_tile, NEEDS_K_TILES, 0),
    ONE("k shifted in one operand", GC_OPERAND_MISREAD, shifts_k, NEEDS_K_TILES, 0),
    ONE("a bit of k flipped", GC_OPERAND_MISREAD, flips_bit_of_k, NEEDS_K_TILES, 0),
    ONE("K tile from other lines", GC_OPERAND_MISREAD, reads_other_lines, NEEDS_K_TILES, 0),
    ONE("a factor for each row", GC_WRONG_SCALE, scales_rows, 0, 0),
    ONE("a factor for each column", GC_WRONG_SCALE, scales_columns, 0, 0),
    ONE("ldc ignored", GC_WRONG_LAYOUT, ignores_ldc, NEEDS_NO_BETA | ONLY_WHOLE, 0),
    ONE("transposed view read as packed", GC_WRONG_LAYOUT, reads_view_as_packed, 0, 0),
    ONE("undeclared ReLU", GC_WRONG_EPILOGUE, applies_relu, 0, 0),

    {"K tail dropped and C added", GC_K_TERMS_DROPPED, drops_tail, OLD_C, 0, GC_BETA_ZERO_READS_C, adds_c},
    {"alpha ignored and K tail dropped", GC_WRONG_SCALE, ignores_alpha, NEEDS_ALPHA, 0, GC_K_TERMS_DROPPED,
     drops_tail},
    {"K tile repeated and beta per split", GC_K_TERMS_REPEATED, repeats_tile, NEEDS_C, 0, GC_WRONG_SCALE,
     beta_per_split},
    {"K tile dropped and TF32", GC_K_TERMS_DROPPED, drops_tile, 0, F32, GC_TF32, in_tf32},
    {"C added and TF32", GC_BETA_ZERO_READS_C, adds_c, OLD_C, F32, GC_TF32, in_tf32},
    {"K tail dropped beside zeros left", GC_K_TERMS_DROPPED, drops_tail, NEEDS_NO_BETA | APART, 0,
     GC_UNWRITTEN, leaves_zeros},
    {"K tile repeated beside C added", GC_K_TERMS_REPEATED, repeats_tile, OLD_C | APART, 0,
     GC_BETA_ZERO_READS_C, adds_c},
    {"K tile from its neighbour beside alpha ignored", GC_OPERAND_MISREAD, reads_neighbouring_tile,
     NEEDS_K_TILES | NEEDS_ALPHA | APART, 0, GC_WRONG_SCALE, ignores_alpha},
    {"blocks swapped beside Inf", GC_MISPLACED, swaps_blocks, APART, 0, GC_NON_FINITE, infinite},

    ONE("another random operand", GC_UNEXPLAINED, another_operand, 0, 0),
    ONE("foreign terms", GC_UNEXPLAINED, foreign_terms, NEEDS_K_TILES, 0),
    ONE("a random weight for each k", GC_UNEXPLAINED, weighs_terms, NEEDS_K_TILES, 0),
    ONE("faint noise", GC_UNEXPLAINED, faint_noise, 0, 0),
    ONE("loud noise", GC_UNEXPLAINED, loud_noise, 0, 0),
    ONE("scattered noise", GC_UNEXPLAINED, scattered_noise, ONLY_WHOLE, 0),
    ONE("multiplicative noise", GC_UNEXPLAINED, multiplicative_noise, 0, 0),
    ONE("x + εx²", GC_UNEXPLAINED, adds_square, 0, 0),
    ONE("tanh of the result", GC_UNEXPLAINED, saturates, 0, 0),
    ONE("random values in a line", GC_UNEXPLAINED, random_row, ONLY_WHOLE, 0),
    ONE("a few elements moved", GC_UNEXPLAINED, moves_a_few, ONLY_WHOLE, 0),
    ONE("one element moved by 30 errors", GC_UNEXPLAINED, nudges_one, ONLY_WHOLE, 0),
};

const int fault_count = GC_COUNT(faults);
