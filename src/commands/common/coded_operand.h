/* What A or B has besides its values, in a quantised product. */
#ifndef GC_COMMANDS_COMMON_CODED_OPERAND_H
#define GC_COMMANDS_COMMON_CODED_OPERAND_H

#include "src/commands/common/tensors.h"

/* As they were read. Data is null where there is none. */
typedef struct gc_given_encoding {
    gc_tensor scale, zero, tensor_scale, groups;
} gc_given_encoding;

typedef struct gc_coded_operand {
    char letter, prefix; /* 'A', and 'a' as in its options */
    bool is_transposed;
    bool terms_first; /* K is the last axis but one, as the operand is given */
    const gc_encoding_options *options;
    gc_given_encoding given;

    gc_encoding encoding;
    gc_tensor codes; /* unpacked, oriented as given, and on the host as numbers in f32 or f64 */
    gc_tensor line_codes, scales, zeros; /* the batches of the product, and then lines by terms */
    const int32_t *groups;
    const int64_t
        *group_ends; /* of A in a grouped product, plain or not: its batches are then runs of its rows */
    bool is_padded, zeros_wrap; /* guesses that the user is told of */
    bool is_rounded;            /* some value has more bits than f64 */

    gc_tensor unquantised; /* shaped like the operand's values, in a plain product too */
} gc_coded_operand;

static inline int64_t gc_first_row_of(const gc_coded_operand *a, int64_t batch) {
    return a->group_ends && batch ? a->group_ends[batch - 1] : 0;
}

/* The rows that a batch has of a matrix with one for each line of the operand: all, unless it is a group. */
static inline gc_matrix gc_rows_of_batch(const gc_coded_operand *x, gc_matrix m, int64_t batch) {
    int64_t first = gc_first_row_of(x, batch);
    return x->group_ends ? gc_block(m, first, 0, x->group_ends[batch] - first, m.cols) : m;
}

/* For a tensor that is oriented as the operand is given. */
static inline int gc_term_axis(const gc_coded_operand *x, const gc_tensor *t) {
    return t->rank > 1 && x->terms_first ? t->rank - 2 : t->rank - 1;
}

/* It must have two axes. */
static inline int gc_line_axis(const gc_coded_operand *x, const gc_tensor *t) {
    return x->terms_first ? t->rank - 1 : t->rank - 2;
}

/* Its batches, lines and terms. A vector is one line. */
static inline gc_tensor gc_lines_by_terms(const gc_coded_operand *x, gc_tensor t) {
    return t.rank == 1 ? gc_with_axis(t, 0) : gc_transposed_if(t, x->terms_first);
}

#endif
