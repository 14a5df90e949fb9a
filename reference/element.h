/* From an element's integer product to its rounded value. */
#ifndef GC_REFERENCE_ELEMENT_H
#define GC_REFERENCE_ELEMENT_H

#include "reference/accumulator.h"
#include "reference/lines.h"

typedef struct gc_exact_plan {
    gc_side a, b;
    gc_matrix c, rounded, rest;
    double alpha, beta;
    bool only_shifted;          /* alpha is ±2^n and beta is 0 */
    int64_t *inner_nanoseconds; /* as in gc_exact_ops */
    gc_crt crt;
    gc_trios trios; /* if no modulus is above 256 */
} gc_exact_plan;

/* Of a stack. */
GC_INLINE void gc_keep_parts(gc_exact_plan *plan, int64_t first, int64_t count) {
    int64_t rows = gc_lines_per_part(&plan->a);
    gc_matrix *results[] = {&plan->c, &plan->rounded, &plan->rest};
    for (int i = 0; i < GC_COUNT(results); i++)
        *results[i] = gc_block(*results[i], first * rows, 0, count * rows, results[i]->cols);
    plan->a = gc_parts_of_side(plan->a, first, count);
    plan->b = gc_parts_of_side(plan->b, first, count);
}

GC_INLINE bool gc_is_plain(const gc_line *line) {
    return !line->outliers && !line->non_finite;
}

GC_INLINE void gc_put_element(const gc_exact_plan *plan, int64_t i, int64_t j, gc_pair value) {
    gc_set(&plan->rounded, i, j, value.rounded);
    if (plan->rest.data)
        gc_set(&plan->rest, i, j, value.rest);
}

/* Both ways of finishing return the element's weighted share of the projection. */

/* For plan->only_shifted, where product·2^exponent is the whole sum. */
GC_INLINE uint32_t gc_finish_shifted(const gc_exact_plan *plan, int64_t i, int64_t j, int64_t column,
                                     gc_wide product, int exponent) {
    uint32_t residue = gc_modp_of_wide(&product, exponent);
    product.negative = product.negative != (plan->alpha < 0);
    gc_put_element(plan, i, column,
                   gc_wide_round(product, exponent + gc_exponent(plan->alpha), plan->rounded.type,
                                 plan->rest.data != NULL));
    return gc_modp_times(residue, gc_modp_times(plan->a.lines[i].weight, plan->b.lines[j].weight));
}

/* For two plain lines, with plan->only_shifted. */
GC_INLINE uint32_t gc_finish_plain(const gc_exact_plan *plan, int64_t i, int64_t j, gc_wide product) {
    return gc_finish_shifted(plan, i, j, j, product, plan->a.lines[i].low + plan->b.lines[j].low);
}

/* Adds the terms that the integer product left out. */
GC_INLINE void gc_add_outliers(gc_accumulator *sum, const gc_exact_plan *plan, int64_t i, int64_t j) {
    const gc_line *row = &plan->a.lines[i], *col = &plan->b.lines[j];
    bool whole = gc_is_whole(row) || gc_is_whole(col);
    int64_t count = whole ? plan->a.entries.cols : (int64_t)row->outliers + col->outliers;
    for (int64_t n = 0; n < count; n++) {
        bool of_row = n < row->outliers;
        int64_t k = whole    ? n
                    : of_row ? plan->a.outlier_columns[row->first_slot + n]
                             : plan->b.outlier_columns[col->first_slot + n - row->outliers];
        double x = gc_get(&plan->a.entries, i, k), y = gc_get(&plan->b.entries, j, k);
        bool counted = !whole && !of_row && gc_is_outlier(x, row, plan->a.width);
        if (!counted && gc_is_finite(x) && gc_is_finite(y))
            gc_accumulate_product(sum, x, y);
    }
}

/* The sum of the terms that are NaN or Inf, or zero if there are none. */
GC_INLINE double gc_non_finite_part(const gc_exact_plan *plan, int64_t i, int64_t j, double c) {
    unsigned kinds = plan->a.lines[i].non_finite | plan->b.lines[j].non_finite;
    double part = kinds & GC_HAS_NAN ? (double)NAN : 0;
    for (int64_t k = 0; kinds && part == part && k < plan->a.entries.cols; k++) {
        double x = gc_get(&plan->a.entries, i, k), y = gc_get(&plan->b.entries, j, k);
        if (!gc_is_finite(x) || !gc_is_finite(y))
            part += x * y;
    }
    return plan->alpha * part + (gc_is_finite(c) ? 0 : plan->beta * c);
}

/* Where the outliers lie near their windows, as the smallest of ordinary numbers do, their terms join the
 * product in its own 256 bits, whose lowest word then holds a fraction. Each term and the product are below
 * 2^224, so that the sum has room for 2^31 of them. False if some term does not fit. */
GC_INLINE bool gc_add_near_outliers(gc_wide *product, const gc_exact_plan *plan, int64_t i, int64_t j) {
    const gc_line *row = &plan->a.lines[i], *col = &plan->b.lines[j];
    if (product->word[3] || product->word[2] >> 32)
        return false;
    gc_wide sum = {{0, product->word[0], product->word[1], product->word[2]}, product->negative};
    for (int64_t n = 0; n < (int64_t)row->outliers + col->outliers; n++) {
        bool of_row = n < row->outliers;
        int64_t k = of_row ? plan->a.outlier_columns[row->first_slot + n]
                           : plan->b.outlier_columns[col->first_slot + n - row->outliers];
        double x = gc_get(&plan->a.entries, i, k), y = gc_get(&plan->b.entries, j, k);
        if (x == 0 || y == 0 || (!of_row && gc_is_outlier(x, row, plan->a.width)))
            continue;
        gc_dyadic p = gc_split(x), q = gc_split(y);
        int low_p = gc_low_bit(p), low_q = gc_low_bit(q), base = row->low + col->low - 64;
        if (low_p + low_q < base || gc_top_bit(p) + gc_top_bit(q) > base + 224)
            return false;
        gc_wide_add(&sum,
                    (unsigned __int128)(p.significand >> (low_p - p.exponent)) *
                        (q.significand >> (low_q - q.exponent)),
                    low_p + low_q - base, (p.negative != q.negative) != sum.negative);
    }
    *product = gc_wide_settled(sum);
    return true;
}

/* In a stack, line j of B may give another column of the result. */
GC_INLINE uint32_t gc_finish_in_column(const gc_exact_plan *plan, int64_t i, int64_t j, int64_t column,
                                       gc_wide product) {
    const gc_line *row = &plan->a.lines[i], *col = &plan->b.lines[j];
    if (plan->only_shifted && !row->non_finite && !col->non_finite && !gc_is_whole(row) &&
        !gc_is_whole(col) && gc_add_near_outliers(&product, plan, i, j))
        return gc_finish_shifted(plan, i, j, column, product, row->low + col->low - 64);
    gc_accumulator dot, total;
    gc_accumulator_clear(&dot);
    for (int w = 0; w < 4; w++)
        gc_accumulate(&dot, product.word[w], 1, row->low + col->low + 64 * w, product.negative);
    gc_add_outliers(&dot, plan, i, j);
    gc_accumulator_normalize(&dot);

    double c = plan->beta != 0 ? gc_get(&plan->c, i, column) : 0;
    uint32_t residue = gc_accumulator_modp(&dot);
    gc_pair value = {gc_non_finite_part(plan, i, j, c), 0};
    if (value.rounded == 0 && plan->alpha == 1 && c == 0) {
        value = gc_accumulator_round(&dot, plan->rounded.type, plan->rest.data != NULL);
    } else if (value.rounded == 0) {
        gc_accumulator_clear(&total);
        gc_accumulate_multiple(&total, &dot, plan->alpha);
        gc_accumulate_product(&total, plan->beta, c);
        gc_accumulator_normalize(&total);
        value = gc_accumulator_round(&total, plan->rounded.type, plan->rest.data != NULL);
    }
    gc_put_element(plan, i, column, value.rounded == value.rounded ? value : gc_not_a_number());
    return gc_modp_times(residue, gc_modp_times(row->weight, col->weight));
}

GC_INLINE uint32_t gc_finish_general(const gc_exact_plan *plan, int64_t i, int64_t j, gc_wide product) {
    return gc_finish_in_column(plan, i, j, j, product);
}

#endif
