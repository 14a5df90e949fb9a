/* A result under judgement, with its operands. The truth is worked out for one band at a time, so
 * that a memory limit holds; single elements are fetched from anywhere, so that no verdict depends on the
 * bands. */
#ifndef GC_JUDGE_SCREEN_PRODUCT_H
#define GC_JUDGE_SCREEN_PRODUCT_H

#include "src/judge/margins/margins.h"
#include "src/judge/screen/truth.h"

/* Whole rows or, where one row is too much, a part of one: so its elements follow one another in the result.
 */
typedef struct gc_truth_band {
    gc_truth truth;
    gc_matrix d; /* on the device */
    int64_t first_row, first_col, first_index;
} gc_truth_band;

typedef struct gc_product {
    gc_arena arena;
    gc_error *error;
    gc_problem problem; /* in the same memory as d */
    gc_matrix d, b_on_device;
    const double *bias; /* of each column, in the codes of D; with one, the device must be the CPU */
    int64_t first_row;  /* of a group, in the whole result */
    const gc_complex_problem *of_complex; /* that `problem` embeds, or null */
    gc_matrix complex_d;                  /* its result, as that was stored */
    int64_t band_rows, band_cols;
    bool with_magnitudes; /* in the truth of each band */
    gc_truth_band band;   /* the last one asked for */
    gc_arena band_arena;
    struct gc_kept_dots *kept; /* see fetch.h; null if none are */
} gc_product;

/* The matrices may be in either memory. `truth` is null unless it is known already. */
gc_product gc_open_product(gc_device *device, const gc_problem *problem, gc_matrix d, const gc_truth *truth,
                           gc_error *error);

/* For a complex product, whose problem has the real parts of the scalars. */
gc_product gc_open_complex_product(gc_device *device, const gc_problem *problem, gc_matrix d,
                                   double alpha_imag, double beta_imag, unsigned conjugates, gc_error *error);

void gc_close_product(gc_product *product);

/* The band that holds an element, counted row by row. It is valid until another is asked for. */
const gc_truth_band *gc_band_at(gc_product *product, int64_t index);

/* The index of the first element of the next band. */
static inline int64_t gc_band_end(const gc_truth_band *band) {
    return band->first_index + band->d.rows * band->d.cols;
}

void gc_bring_to_host(gc_product *product);

static inline int64_t gc_element_count(const gc_product *product) {
    return product->d.rows * product->d.cols;
}

#endif
