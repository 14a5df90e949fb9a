/* A named fault, with the figures that its sentence needs. */
#ifndef GC_ANALYSIS_FINDING_H
#define GC_ANALYSIS_FINDING_H

#include "src/analysis/causes.h"
#include <gemmcheck/number.h>

/* The ways in which a cause shows. Each says which fields of the finding it uses. */
typedef enum gc_symptom {
    GC_PLAIN,
    GC_BY_SIZE_ONLY, /* type: the errors have the size of this arithmetic's, but no replay fits them */
    GC_ADDS_C,       /* factor */
    GC_ZERO_TIMES_C,
    GC_SCATTERED_NAN,
    GC_ADDS_CONSTANT, /* factor: the constant */
    GC_HOLDS_C,
    GC_HOLDS_CONSTANT,      /* factor: the constant */
    GC_TERM_RANGE,          /* first, count; and period, if the range recurs */
    GC_TAIL_FROM_ELSEWHERE, /* count, first: where it was read instead; operands */
    GC_TRANSPOSED,          /* operands */
    GC_LEADING_DIMENSION,   /* operands; count: the one used; first: the right one */
    GC_C_TRANSPOSED,
    GC_NON_FINITE_LOST,
    GC_FLUSHED_INPUTS,
    GC_FLUSHED_RESULTS,
    GC_ROUNDED_BEFORE_C, /* type */
    GC_CARRIED_SUM,      /* the element at to_row, to_col also holds the sum of that at from_row, from_col */
} gc_symptom;

enum { GC_OF_A = 1, GC_OF_B = 2, GC_OF_D = 4 };

typedef struct gc_finding {
    gc_cause cause;
    gc_symptom symptom;
    int64_t first, count, period; /* bit-flip: first is the bit; narrow sums: count is the slice's length */
    int64_t from_row, from_col, to_row, to_col; /* misplaced: one value's journey */
    double factor, c_factor;                    /* wrong-scale: the alpha and beta that fit */
    unsigned operands;
    gc_type type; /* the narrower type */
    gc_rounding rounding;
    int explained, examined;       /* among the replayed wrong elements */
    bool within_envelope;          /* no element is wrong by itself: the fit is the evidence */
    bool under_coarser_arithmetic; /* it fits only once TF32, or a narrow reduction, is allowed too */
} gc_finding;

#endif
