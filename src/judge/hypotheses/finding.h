/* A named fault, with the figures that its sentence needs. */
#ifndef GC_JUDGE_HYPOTHESES_FINDING_H
#define GC_JUDGE_HYPOTHESES_FINDING_H

#include "reference/activation.h"
#include "src/arithmetic/model.h"
#include "src/arithmetic/quantiser.h"
#include "src/judge/hypotheses/causes.h"
#include "src/judge/screen/region.h"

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
    GC_TAIL_FROM_ELSEWHERE, /* first, count, operands, map */
    GC_TRANSPOSED,          /* operands: taken in the other storage order than they are given in */
    GC_VIEW_AS_PACKED,      /* operands: they were views of the other order, and were taken as given */
    GC_LEADING_DIMENSION,   /* operands; count: the one used; first: the right one */
    GC_C_TRANSPOSED,
    GC_NON_FINITE_LOST,
    GC_FLUSHED_INPUTS,
    GC_FLUSHED_PRODUCTS,
    GC_FLUSHED_SUMS,
    GC_FLUSHED_RESULTS,
    GC_ROUNDED_BEFORE_C,    /* type */
    GC_IN_TWO_PARTS,        /* type: each input became two numbers of it, by default TF32; split */
    GC_CARRIED_SUM,         /* example */
    GC_LINE_FACTORS,        /* operands: A for a factor in each row, B for one in each column; example */
    GC_NEGATIVES_SCALED,    /* factor */
    GC_WHOLE_NUMBERS,       /* rounding */
    GC_COMMON_BIAS,         /* type: no sum in it leans so far one way */
    GC_SIZE_PROVES_NOTHING, /* type: a narrow sum would err as much, but on these operands so would most bugs
                             */
    GC_IN_THE_UNIT,         /* sum: fp8 sums reach f32 only after each of its slices */
    GC_SCALED_NARROWLY,     /* type: the sum of codes was scaled in it; count: which values were rounded */
    GC_NARROW_ZERO_TERMS,   /* type, operands; count: the factors that were rounded with the sum */
    GC_DEQUANTISED,         /* type, operands; count: the way */
    GC_NARROW_SCALES,       /* type, operands */
    GC_SATURATED_PAIRS,
    GC_OFFSET_CODES, /* operands; factor: the offset that was summed with the codes. By size alone. */
    GC_QUANTISED,    /* quantisers */
    GC_BLOCKS_CARRIED,
    GC_WRAPPED_CODES,
    GC_CUT_DOWNWARD,
    GC_HALF_ADDED,

    /* These say what became of the scales, or the zero points, of the operands. With `with_zeros`, of both.
     */
    GC_TABLE_MAPPED, /* map: of blocks, or with GC_STRIDED of the lines or terms that they hold */
    GC_TABLE_STRIDE, /* map.of_lines: the index that runs fastest; count: the stride used; first: the right
                        one */
    GC_TABLE_TRANSPOSED, /* map.of_lines: the index that runs fastest as it is stored */
    GC_TABLE_SWIZZLE, /* count: 1 if a swizzle was undone that is not there, and 0 if one was left, and read
                         with the stride `first` */
    GC_TABLE_IN_ANOTHER_ORDER, /* count: a gc_code_order, of the lines */
    GC_FIRST_SERVES_ALL,
    GC_OF_THE_OTHER_OPERAND,
    GC_GROUPS_IGNORED,
    GC_TO_A_POWER,        /* factor: 0 for left out, −1 for inverted, 2 for twice */
    GC_TENSOR_TO_A_POWER, /* the same, of the tensor's scale alone */
    GC_ZEROS_CHANGED,     /* factor·zero + c_factor was used */

    GC_SCALES_RAISED,
    GC_ZEROS_NOT_SCALED,
    GC_UNSIGNED_DIFFERENCE, /* count: the bits that code − zero wrapped in */
    GC_PRODUCT_OF_ZEROS_LOST,

    /* And these of their codes. */
    GC_SUBNORMAL_CODES_LOST,
    GC_READ_AS_TYPE,              /* type: what the first of the operands was read as */
    GC_UNPACKED_IN_ANOTHER_ORDER, /* map.of_lines; count: a gc_code_order */

    /* Of a bias, an activation, batches and groups. */
    GC_BIAS_SCALED, /* factor */
    GC_BIAS_MAPPED, /* map */
    GC_BIAS_BY_ROW,
    GC_BIAS_AFTER_ACTIVATION,
    GC_C_AFTER_ACTIVATION,
    GC_NARROW_BIAS,      /* type */
    GC_NARROW_ARGUMENT,  /* type: the value before the activation was rounded to it */
    GC_OTHER_ACTIVATION, /* activation: the one that was applied, if any */
    GC_NOTHING_FUSED,
    GC_NARROW_ACTIVATION, /* type: its steps were rounded to it. By size alone. */
    GC_OF_ANOTHER_GROUP,  /* operands: what was taken; first: from which; count: by which */
    GC_OF_ANOTHER_BATCH,  /* the same */
    GC_BATCH_STRIDE,      /* operands; count: the one used; first: the right one */

    /* Of complex numbers. With GC_OF_D, c_factor is 1 if beta·C is struck too. */
    GC_CONJUGATED,      /* operands */
    GC_PARTS_SWAPPED,   /* operands */
    GC_ONLY_REAL_PARTS, /* operands */
    GC_SQUARE_OF_I,     /* factor: what it was taken to be */
    GC_PART_BY_PART,
    GC_COMPLEX_SCALARS, /* alpha, beta */

    GC_ODD_ONE_OUT,
    GC_NARROW_SCALARS, /* type: alpha and beta were rounded to it; count: what else was */
    GC_SMOOTH_ERRORS,
    GC_ONE_VALUE,    /* type: a narrow sum would err as much, but all the wrong results are equal */
    GC_BEYOND_STEPS, /* type: that of the accumulator */
    GC_NO_CUT,
    GC_STRAY_ENTRY,
    GC_STRAY_BIAS, /* factor: what it is off by */
} gc_symptom;

/* The ways to scale in a narrow type are all combinations of these, in each gc_scale_order. */
enum { GC_ROUNDS_SUM = 1, GC_ROUNDS_SCALES = 2, GC_ROUNDS_FIRST_PRODUCT = 4, GC_ROUNDS_BEFORE_C = 8 };

/* Of eight codes that share a word. */
typedef enum gc_code_order {
    GC_NIBBLES_SWAPPED,
    GC_NIBBLES_REVERSED,
    GC_AWQ_ORDER_LEFT,   /* they were stored in AWQ's order, and taken as they lay */
    GC_AWQ_ORDER_UNDONE, /* the reverse */
    GC_CODE_ORDER_END
} gc_code_order;

/* The type that is most easily taken for this one, or none. */
static inline gc_type gc_twin_type(gc_type type) {
    static const gc_type twins[][2] = {
        {GC_E4M3, GC_E4M3FNUZ}, {GC_E5M2, GC_E5M2FNUZ}, {GC_E2M3, GC_E3M2}, {GC_I8, GC_U8}, {GC_I4, GC_U4}};
    for (int i = 0; i < GC_COUNT(twins); i++)
        if (type == twins[i][0] || type == twins[i][1])
            return twins[i][type == twins[i][0]];
    return GC_DEFAULT_TYPE;
}

enum { GC_OF_A = 1, GC_OF_B = 2, GC_OF_D = 4, GC_OF_C = 8 };

/* Of what else a batch or group may have for itself. Tables are scales and zero points. */
enum { GC_OF_BIAS = 16, GC_OF_A_TABLES = 32, GC_OF_B_TABLES = 64 };

static inline unsigned gc_tables_bit(unsigned operand) {
    return operand == GC_OF_A ? GC_OF_A_TABLES : GC_OF_B_TABLES;
}

/* What became of an index i. */
typedef enum gc_index_change {
    GC_SHIFTED,        /* i + amount */
    GC_BITS_FLIPPED,   /* i xor amount */
    GC_BITS_SWAPPED,   /* bits `amount` and `other` of i change places */
    GC_REPEATING,      /* i mod amount */
    GC_STRIDED,        /* i · amount / other */
    GC_MIRRORED,       /* counted from the end */
    GC_SWIZZLED,       /* i xor (the other index mod amount) · other */
    GC_TILE_TRANSPOSED /* both indices, within tiles of side `amount` */
} gc_index_change;

/* What is read for an index that falls outside the operand. */
typedef enum gc_edge { GC_WRAPS, GC_READS_ZERO, GC_CLAMPS, GC_STAYS, GC_SPILLS_OVER, GC_EDGE_END } gc_edge;

typedef struct gc_index_map {
    gc_index_change change;
    gc_edge edge;
    bool of_lines; /* it changes the row of A or the column of B, and not k */
    int64_t amount, other;
    bool of_codes_alone; /* they meet the scales of the place that they were read for */
} gc_index_map;

/* One element that shows the fault. */
typedef struct gc_example {
    int64_t row, col;
    int64_t from_row, from_col; /* where its value, or a part of it, came from */
    double factor;
    int bit;
} gc_example;

/* How far a fault reaches. */
typedef struct gc_extent {
    int64_t checked;    /* elements for which its prediction was worked out */
    int64_t showing;    /* elements that it takes beyond rounding */
    int64_t contrary;   /* elements that are right where it would have shown, or wrong in another way */
    bool is_estimate;   /* the showing ones were told from other wrong ones by a sample */
    gc_runs rows, cols; /* of the showing ones */
    /* Where the figures above count the parts of complex elements, these count the elements. */
    struct {
        int64_t showing;
        gc_runs cols;
        unsigned parts; /* the kinds that show it */
    } whole;
} gc_extent;

typedef struct gc_finding {
    gc_cause cause;
    gc_symptom symptom;
    int64_t first, count, period;
    double factor, c_factor; /* wrong-scale: the alpha and beta that fit */
    gc_complex alpha, beta;  /* the same, of a complex product */
    unsigned operands;
    gc_index_map map;
    gc_type type; /* the narrower type */
    gc_rounding rounding;
    gc_split_way split;
    gc_model sum; /* of a narrow sum, which always has slices */
    gc_quantiser quantisers[2];
    bool with_zeros, in_last_block;
    bool with_conjugate; /* wrong-layout: those of A and B that it is about were conjugated too */
    gc_activation activation;
    gc_example example;

    gc_extent extent;
    int explained, examined;  /* among the replayed wrong elements */
    gc_cause_set look_alikes; /* other causes that give the same result on these operands */
    bool undecided;       /* the operands are too regular to single it out: it is the simplest that fits */
    bool within_envelope; /* no element is wrong by itself: the fit is the evidence */
    bool under_coarser_arithmetic; /* it fits only once TF32, or a narrow reduction, is allowed too */
    bool is_rough;     /* its order of a narrow sum follows the errors, but is not close for nearly all */
    bool is_elsewhere; /* it is proven apart from the earlier findings of its cause, in another place */
} gc_finding;

static inline bool gc_is_of_a_sibling(const gc_finding *f) {
    return f->symptom == GC_OF_ANOTHER_GROUP || f->symptom == GC_OF_ANOTHER_BATCH;
}

/* What a narrow accumulator adds at once, as far as the finding says. */
static inline int gc_terms_in_a_step(const gc_finding *f) {
    return f->cause == GC_NARROW_ACCUMULATOR && f->sum.depth ? f->sum.depth : 1;
}

/* One that comes after alpha, or spares the remainder of K. */
static inline bool gc_is_a_variant_of_a_cut(const gc_finding *f) {
    return gc_is_a_cut(f->cause) && f->symptom == GC_PLAIN && (f->count || f->period);
}

enum { GC_MAX_FINDINGS = 4 };

typedef struct gc_findings {
    gc_finding at[GC_MAX_FINDINGS];
    int count;
} gc_findings;

/* Keeps one finding of each cause in each place. */
static inline void gc_add_finding(gc_findings *list, const gc_finding *finding) {
    for (int i = 0; i < list->count && !finding->is_elsewhere; i++)
        if (list->at[i].cause == finding->cause)
            return;
    if (list->count < GC_MAX_FINDINGS)
        list->at[list->count++] = *finding;
}

#endif
