/* Planted faults. Each turns a legitimate call into what a kernel with that fault would have done. */
#ifndef GC_TESTS_EVIDENCE_FAULTS_H
#define GC_TESTS_EVIDENCE_FAULTS_H

#include "tests/evidence/real_errors.h"

/* What the kernel computes, in place of what it was asked for. A fault replaces matrices; it never writes
 * into them. */
typedef struct call {
    gc_problem problem;
    order order;
    gc_matrix d;
    const real_errors *errors; /* of the legitimate call */
} call;

typedef void fault_function(specimen *s, call *c);

static inline void run_again(specimen *s, call *c) {
    c->d = simulate(s, &c->problem, c->order);
}

/* Replaces the matrix with a copy that may be changed. */
static inline gc_matrix own(specimen *s, gc_matrix *m) {
    return *m = copy_of(s, *m, m->type);
}

/* The rows of A or the columns of B, to be changed. */
static inline gc_matrix own_lines(specimen *s, call *c) {
    return draw(s, 0, 1) ? own(s, &c->problem.a) : gc_transposed(own(s, &c->problem.b));
}

/* faults_precision.c */
fault_function in_tf32, narrow_inputs, narrow_accumulator, narrow_reduction, narrow_output, truncated_output,
    flushes, fixed_point;

/* faults_call.c */
fault_function adds_c, ignores_alpha, beta_per_split, scales_rows, scales_columns, drops_tail, repeats_tail,
    drops_tile, repeats_tile, drops_split_tails, transposes_b, all_column_major, wrong_lda,
    reads_view_as_packed, reads_neighbouring_tile, shifts_k, flips_bit_of_k, reads_other_lines;

/* faults_result.c */
fault_function scattered_nan, leaves_zeros, leaves_c, infinite, swaps_blocks, flips_bits, carries_accumulator,
    ignores_ldc, applies_relu;

/* faults_unknown.c */
fault_function another_operand, foreign_terms, weighs_terms, faint_noise, loud_noise, scattered_noise,
    multiplicative_noise, adds_square, saturates, random_row, nudges_one, moves_a_few;

enum {
    NEEDS_C = 1,       /* beta is not 0 */
    NEEDS_NO_BETA = 2, /* beta is 0 */
    NEEDS_OLD_C = 4,   /* and the buffer's old contents are given */
    NEEDS_ALPHA = 8,
    NEEDS_TINY = 16,
    NEEDS_RANGE = 32,
    NEEDS_K_TILES = 64,
    ONLY_WHOLE = 128,
    APART = 256,        /* the two faults of a pair are in different tiles */
    SHOWS_ON_ONES = 512 /* it is the simplest cause of what it gives on all-ones operands */
};

typedef struct fault {
    const char *name;
    fault_function *plant, *plant_second;
    gc_cause cause, second_cause; /* GC_UNEXPLAINED if no hypothesis fits */
    unsigned needs;
    unsigned types; /* a bit for each input type that it applies to; 0: all */
} fault;

/* faults.c */
extern const fault faults[];
extern const int fault_count;

static inline bool applies_to(const fault *f, gc_type type) {
    return !f->types || f->types >> type & 1;
}

static inline bool is_bug(const fault *f) {
    return gc_causes[f->cause].verdict == GC_BUG || gc_causes[f->second_cause].verdict == GC_BUG;
}

/* planting.c */
typedef struct planting {
    double size;       /* in real errors; for a pair, the least of each alone and both */
    bool two_readings; /* a fault of another kind gives the same result, so no cause is asked for */
} planting;

/* Changes the recipe to one that shows the fault, and returns the kind of data to use. */
int adapt_recipe(specimen *s, int data, const fault *planted);

/* Plants the fault in a legitimate specimen, everywhere or in some tiles. */
planting plant_fault(specimen *s, int data, const fault *planted, bool in_tiles);

/* Moves one element, anywhere, by a material amount for its own row. Only that row is simulated. */
planting plant_one_element(specimen *s);

#endif
