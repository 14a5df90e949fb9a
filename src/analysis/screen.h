/* One cheap pass over every element. It sums up the errors, and ranks the elements by how far they exceed the
 * error to be expected of irregular data. It accuses nobody: the worst elements go on to be replayed. */
#ifndef GC_ANALYSIS_SCREEN_H
#define GC_ANALYSIS_SCREEN_H

#include "core/types.h"
#include "reference/lines.h"

/* What the operands alone determine. Several results can be judged against one truth. */
typedef struct gc_truth {
    gc_problem problem;
    gc_matrix exact, rest;   /* f64; rest has data only if some type is f64 */
    const float *squares;    /* Σ (a·b)², with every line scaled to below 1 */
    const float *magnitudes; /* Σ |a·b|, scaled likewise; optional */
    const gc_survey *rows, *cols;
    double scale; /* a power of two that keeps sums of squares in range */
} gc_truth;

/* The coefficients of the expected error, each of which multiplies the size of an element's partial sums. */
typedef struct gc_screen {
    gc_truth truth;
    gc_matrix d;
    double walk;      /* times √terms: rounding to nearest */
    double drift;     /* times terms: truncation */
    double once;      /* roundings whose number does not grow */
    double underflow; /* absolute, times √terms */
    double unit_roundoff;
    int cell_rows, cell_cols;
} gc_screen;

typedef struct gc_pick {
    double key;
    int64_t index; /* row · N + col */
} gc_pick;

/* The totals of one rectangle of the result. Sums are scaled by truth.scale. */
typedef struct gc_cell {
    double error_squares, exact_squares, outward_error, exact_size;
    double max_ulp, max_bound_share, max_expected;
    gc_pick by_share, by_error;
    int64_t suspects, misrounded, non_finite;
    uint64_t digest;
} gc_cell;

GC_INLINE int gc_top_of(const gc_survey *line) {
    return line->nonzero ? (int)gc_clamp(line->top - GC_BIT_BIAS, -1022, 1023) : 0;
}

/* An entry's contribution to squares (power 2) or magnitudes (power 1). Tiny ones are dropped, because
 * subnormal arithmetic is slow and an estimate that is too small only makes more suspects. */
GC_INLINE double gc_magnitude_entry(double x, const gc_survey *line, int power) {
    double size = gc_is_finite(x) ? fabs(x) * gc_pow2(-gc_top_of(line)) : 0;
    size = power == 2 ? size * size : size;
    return size < 0x1p-62 ? 0 : size;
}

GC_INLINE double gc_unscaled(const gc_truth *truth, int64_t i, int64_t j, double x) {
    return x * gc_pow2(gc_top_of(&truth->rows[i])) * gc_pow2(gc_top_of(&truth->cols[j])) *
           fabs(truth->problem.alpha);
}

GC_INLINE double gc_addend_size(const gc_problem *problem, int64_t i, int64_t j) {
    return problem->beta != 0 ? fabs(problem->beta * gc_get(&problem->c, i, j)) : 0;
}

/* (|alpha|·|A||B| + |beta·C|) at one element. */
GC_INLINE double gc_magnitude(const gc_truth *truth, int64_t i, int64_t j) {
    double products = gc_unscaled(truth, i, j, truth->magnitudes[i * truth->exact.cols + j]);
    return gc_larger(products + gc_addend_size(&truth->problem, i, j), fabs(gc_get(&truth->exact, i, j)));
}

/* A mismatch that involves NaN or Inf has at least this share. */
#define GC_NON_FINITE_SHARE 1e30

typedef struct gc_screened {
    double d, exact, error, expected;
    double share; /* of the expected error, once the output's own rounding is taken off */
} gc_screened;

GC_INLINE gc_screened gc_screen_element(const gc_screen *screen, int64_t i, int64_t j) {
    const gc_truth *truth = &screen->truth;
    gc_screened e = {gc_get(&screen->d, i, j), gc_get(&truth->exact, i, j), 0, 0, 0};
    double norm = gc_unscaled(truth, i, j, sqrtf(truth->squares[i * screen->d.cols + j]));
    if (!gc_is_finite(e.d) || !gc_is_finite(e.exact)) {
        /* Of the mismatches, those with the smallest terms have the least excuse. */
        bool agree = gc_same_bits(e.d, gc_round(e.exact, screen->d.type));
        e.error = agree ? 0 : (double)INFINITY;
        bool excused = agree || (e.d != e.d && !gc_is_finite(e.exact));
        e.share = excused ? 0 : GC_NON_FINITE_SHARE * (2048 - gc_exponent(norm));
        return e;
    }
    e.error = e.d - e.exact - (truth->rest.data ? gc_get(&truth->rest, i, j) : 0);
    float terms = 1 + (float)truth->rows[i].nonzero * (float)truth->cols[j].nonzero /
                          (float)gc_max(truth->problem.a.cols, 1);
    double sum = fabs(e.exact) + 2 * gc_addend_size(&truth->problem, i, j), root = sqrtf(terms);
    e.expected = (screen->walk * root + screen->once) * (sum + 2 * norm) +
                 screen->drift * terms * (sum + 0.6 * norm) + screen->underflow * root;
    double ulp = gc_ulp(e.exact, gc_format_of(screen->d.type));
    /* The last term only breaks ties, in favour of elements that tell arithmetics apart. */
    e.share = gc_larger(fabs(e.error) - ulp / 2, 0) / e.expected + 1e-9 * fabs(e.error) / (ulp + e.expected);
    return e;
}

GC_INLINE gc_pick gc_better_pick(gc_pick x, gc_pick y) {
    return y.key > x.key || (y.key == x.key && y.index > x.index) ? y : x;
}

GC_INLINE void gc_merge_cells(gc_cell *to, const gc_cell *from) {
    to->error_squares += from->error_squares;
    to->exact_squares += from->exact_squares;
    to->outward_error += from->outward_error;
    to->exact_size += from->exact_size;
    to->max_ulp = gc_larger(from->max_ulp, to->max_ulp);
    to->max_bound_share = gc_larger(from->max_bound_share, to->max_bound_share);
    to->max_expected = gc_larger(from->max_expected, to->max_expected);
    to->by_share = gc_better_pick(to->by_share, from->by_share);
    to->by_error = gc_better_pick(to->by_error, from->by_error);
    to->suspects += from->suspects;
    to->misrounded += from->misrounded;
    to->non_finite += from->non_finite;
    to->digest += from->digest;
}

GC_INLINE void gc_screen_into(gc_cell *cell, const gc_screen *screen, int64_t i, int64_t j) {
    const gc_truth *truth = &screen->truth;
    gc_screened e = gc_screen_element(screen, i, j);
    int64_t index = i * screen->d.cols + j;
    gc_pick by_share = {e.share, index}, by_error = {0, index};
    cell->digest += gc_mix(gc_bits(e.d == e.d ? e.d : 1e308) ^ gc_mix((uint64_t)index));
    cell->suspects += e.share > 1;
    cell->misrounded += e.d != gc_round(e.exact, screen->d.type) && e.error != 0;
    if (gc_is_finite(e.d) && gc_is_finite(e.exact)) {
        double error = e.error * truth->scale, exact = e.exact * truth->scale;
        double ulp = gc_ulp(e.exact, gc_format_of(screen->d.type));
        by_error.key = fabs(e.error);
        cell->error_squares += error * error;
        cell->exact_squares += exact * exact;
        cell->outward_error += exact < 0 ? -error : error;
        cell->exact_size += fabs(exact);
        cell->max_ulp = gc_larger(by_error.key / ulp, cell->max_ulp);
        cell->max_expected = gc_larger(e.expected, cell->max_expected);
        if (truth->magnitudes) {
            double roundings = (double)truth->problem.a.cols + 2;
            double bound =
                roundings * (screen->unit_roundoff * gc_magnitude(truth, i, j) + screen->underflow) + ulp / 2;
            cell->max_bound_share = gc_larger(by_error.key / bound, cell->max_bound_share);
        }
    } else {
        cell->non_finite += e.error != 0;
    }
    cell->by_share = gc_better_pick(cell->by_share, by_share);
    cell->by_error = gc_better_pick(cell->by_error, by_error);
}

/* Part `part` of `parts` of a length starts here. */
GC_INLINE int64_t gc_part_start(int64_t length, int64_t part, int64_t parts) {
    return length * part / parts;
}

#endif
