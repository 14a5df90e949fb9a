/* One cheap pass over every element. It sums up the errors, and sets each against the envelope that its
 * element is likely to have. It accuses nobody: its suspects go on to be replayed. */
#ifndef GC_JUDGE_SCREEN_SCREEN_H
#define GC_JUDGE_SCREEN_SCREEN_H

#include "core/types.h"
#include "reference/pair.h"
#include "reference/survey.h"

/* What the operands alone determine. Several results can be judged against one truth. */
typedef struct gc_truth {
    gc_problem problem;
    gc_matrix exact, rest;   /* f64; rest has data only if some type is f64 */
    const float *squares;    /* Σ (a·b)², with every line scaled to below 1 */
    const float *magnitudes; /* Σ |a·b|, scaled likewise; optional */
    const float *counts;     /* of the terms that are not negligible; null if the surveys tell that */
    const gc_survey *rows, *cols;
    const double *bias; /* of each column, if there is one; `exact` includes it */
    double scale;       /* a power of two that keeps sums of squares in range */
} gc_truth;

/* The coefficients of the expected error, each of which multiplies the size of an element's partial sums. */
typedef struct gc_screen {
    gc_truth truth;
    gc_matrix d;
    gc_matrix loop;      /* optional: what a plain loop returns, since errors that line up may go as far */
    int64_t first_index; /* of d's first element in the whole result */
    gc_format output;    /* the coarsest that the result passes through */
    double output_ulps;  /* what that can cost */
    int exact_bits;      /* sums of no more bits are exact; 0 if none need be */
    double walk;         /* times √terms: rounding to nearest */
    double drift;        /* times terms: truncation */
    double once;         /* roundings whose number does not grow */
    double of_inputs;    /* roundings of the operands, which leave C alone */
    double underflow;    /* absolute, times √terms */
    double unit_roundoff;
    double suspect_share, bridge_height; /* the margins, which a GPU cannot reach where they stand */
    double loop_reach;                   /* times the plain loop's error */
    bool stores_codes;
    int cell_rows, cell_cols;
    bool measures_level;
    /* Only on a GPU, for a stack: each row of cells is a part, of which so many rows count. */
    const int32_t *rows_of_parts;
    int64_t cols_per_part; /* by which the surveys of B move on; 0 if the parts share B */
} gc_screen;

typedef struct gc_pick {
    double key;
    int64_t index; /* row · N + col */
} gc_pick;

/* The totals of one rectangle of the result. Sums are scaled by truth.scale. */
typedef struct gc_cell {
    double error_squares, exact_squares, outward_error, exact_size;
    double level_squares; /* of each error over its ulp and what is expected of it; not scaled */
    double max_ulp, max_bound_share, max_expected;
    gc_pick by_share, by_error;
    int64_t suspects, misrounded, non_finite, past_range;
    uint64_t digest;
} gc_cell;

GC_INLINE int gc_top_of(const gc_survey *line) {
    return line->nonzero ? (int)gc_clamp(line->top - GC_BIT_BIAS, -1022, 1023) : 0;
}

/* An entry's contribution to squares (power 2), magnitudes (power 1) or counts (power 0). Tiny ones are
 * dropped, because subnormal arithmetic is slow and an estimate that is too small only makes more suspects.
 */
GC_INLINE double gc_magnitude_entry(double x, const gc_survey *line, int power) {
    double size = gc_is_finite(x) ? fabs(x) * gc_pow2(-gc_top_of(line)) : 0;
    if (power == 0)
        return size >= 0x1p-16;
    size = power == 2 ? size * size : size;
    return size < 0x1p-62 ? 0 : size;
}

GC_INLINE double gc_unscaled(const gc_truth *truth, int64_t i, int64_t j, double x) {
    return x * gc_pow2(gc_top_of(&truth->rows[i])) * gc_pow2(gc_top_of(&truth->cols[j])) *
           fabs(truth->problem.alpha);
}

GC_INLINE double gc_addend_of(const gc_problem *problem, int64_t i, int64_t j) {
    return problem->beta != 0 ? problem->beta * gc_get(&problem->c, i, j) : 0;
}

GC_INLINE double gc_addend_size(const gc_problem *problem, int64_t i, int64_t j) {
    return fabs(gc_addend_of(problem, i, j));
}

GC_INLINE double gc_bias_of(const gc_truth *truth, int64_t j) {
    return truth->bias ? truth->bias[j] : 0;
}

/* (|alpha|·|A||B| + |beta·C| + |bias|) at one element. */
GC_INLINE double gc_magnitude(const gc_truth *truth, int64_t i, int64_t j) {
    double products = gc_unscaled(truth, i, j, truth->magnitudes[i * truth->exact.cols + j]);
    return gc_larger(products + gc_addend_size(&truth->problem, i, j) + fabs(gc_bias_of(truth, j)),
                     fabs(gc_get(&truth->exact, i, j)));
}

/* A mismatch that involves NaN or Inf has at least this share. */
#define GC_NON_FINITE_SHARE 1e30

/* At least this many terms of an element are large enough to be rounded. */
GC_INLINE float gc_term_count(const gc_truth *truth, int64_t i, int64_t j) {
    int64_t overlap = (int64_t)truth->rows[i].nonzero + truth->cols[j].nonzero - truth->problem.a.cols;
    return truth->counts ? truth->counts[i * truth->exact.cols + j] : (float)gc_max(overlap, 0);
}

GC_INLINE double gc_term_norm(const gc_truth *truth, int64_t i, int64_t j) {
    return gc_unscaled(truth, i, j, sqrtf(truth->squares[i * truth->exact.cols + j]));
}

/* How high a partial sum may be, apart from the swing of its terms. */
GC_INLINE double gc_sum_size(const gc_truth *truth, int64_t i, int64_t j, double exact) {
    return fabs(exact) + 2 * (gc_addend_size(&truth->problem, i, j) + fabs(gc_bias_of(truth, j)));
}

/* Whether every partial sum, up to `reach`, is a small enough multiple of the lines' last bits. */
GC_INLINE bool gc_sums_are_exact(const gc_screen *screen, int64_t i, int64_t j, double reach) {
    const gc_truth *truth = &screen->truth;
    int low = 2 * GC_BIT_BIAS - truth->rows[i].minus_low - truth->cols[j].minus_low;
    if (!screen->exact_bits || low < -126)
        return false;
    low += gc_exponent(truth->problem.alpha);
    double addend = gc_addend_size(&truth->problem, i, j), bias = gc_bias_of(truth, j);
    low = bias != 0 ? (int)gc_min(low, gc_low_bit(gc_split(bias))) : low;
    low = addend != 0 ? (int)gc_min(low, gc_low_bit(gc_split(addend))) : low;
    return gc_exponent(reach) < low + screen->exact_bits;
}

/* Whether d is what a type of codes holds of a value beyond its range: its limit, which in i8 may be −127, or
 * in i32 the low 32 bits. */
GC_INLINE bool gc_is_held_past_range(double d, double exact, double rest, gc_type type) {
    const gc_type_info *info = gc_info_of(type);
    double lowest = type == GC_I8 && d == -info->largest ? d : gc_lowest_by(info);
    if (!(exact > info->largest || exact < lowest))
        return false;
    return d == (exact < lowest ? lowest : info->largest) ||
           (type == GC_I32 && fmod(fmod(exact, 0x1p32) + rest - d, 0x1p32) == 0);
}

/* For a positive y. A GPU's division is slow where x is zero. */
GC_INLINE double gc_quotient(double x, double y) {
    return x == 0 ? 0 : x / y;
}

/* The same as x / ulp, since that is a power of two. */
GC_INLINE double gc_in_ulps(double x, double ulp) {
    return ulp >= 0x1p-1022 ? x * gc_from_bits((2046ULL << 52) - gc_bits(ulp)) : x / ulp;
}

typedef struct gc_screened {
    double d, exact, error, expected;
    double share; /* of the expected error, once the output's own rounding is taken off */
    bool is_past_range;
} gc_screened;

/* With n terms, S = |exact| + 2·|beta·c|, P = |exact − beta·c| and N the norm of the scaled terms:
 *
 *   expected = (walk·√n + once)·(S + 2·N) + of_inputs·(P + 2·N) + drift·n·(S + 0.6·N) + underflow·√n
 *   share    = (|error| − output_ulps·ulp) / expected
 *
 * Where every partial sum is exact, any excess makes a suspect. */
GC_INLINE gc_screened gc_screen_with_terms(const gc_screen *screen, int64_t i, int64_t j, float counted) {
    const gc_truth *truth = &screen->truth;
    gc_screened e = {gc_get(&screen->d, i, j), gc_get(&truth->exact, i, j), 0, 0, 0, false};
    e.is_past_range = screen->stores_codes && gc_is_held_past_range(e.d, e.exact, 0, screen->d.type);
    e.exact = e.is_past_range ? e.d : e.exact;
    double norm = gc_term_norm(truth, i, j);
    if (!gc_is_finite(e.d) || !gc_is_finite(e.exact)) {
        /* Of the mismatches, those with the smallest terms have the least excuse. */
        bool agree = gc_same_bits(e.d, gc_round(e.exact, screen->d.type));
        e.error = agree ? 0 : (double)INFINITY;
        bool excused = agree || (e.d != e.d && !gc_is_finite(e.exact));
        e.share = excused ? 0 : GC_NON_FINITE_SHARE * (2048 - gc_exponent(norm));
        return e;
    }
    e.error = e.d - e.exact - (truth->rest.data ? gc_get(&truth->rest, i, j) : 0);
    float terms = 1 + counted;
    double sum = gc_sum_size(truth, i, j, e.exact), root = sqrtf(terms);
    /* An infinite size would make the share NaN. */
    sum = sum < 0x1p1021 ? sum : 0x1p1021;
    norm = norm < 0x1p1021 ? norm : 0x1p1021;
    e.expected =
        (screen->walk * root + screen->once) * (sum + 2 * norm) + screen->drift * terms * (sum + 0.6 * norm);
    /* A subnormal factor is slow on some processors, and here would change no bit. */
    e.expected += (e.expected > 0x1p-900 && screen->underflow < 0x1p-1000 ? 0 : screen->underflow) * root;
    if (screen->of_inputs != 0) {
        double product = fabs(e.exact - gc_addend_of(&truth->problem, i, j) - gc_bias_of(truth, j));
        e.expected += screen->of_inputs * ((product < sum ? product : sum) + 2 * norm);
    }
    double ulp = gc_ulp(e.exact, screen->output), excess = fabs(e.error) - screen->output_ulps * ulp;
    if (excess > 0 && gc_sums_are_exact(screen, i, j, sum + screen->bridge_height * norm))
        e.expected = gc_larger(excess / 4 < e.expected ? excess / 4 : e.expected, 0x1p-1074);
    if (screen->loop.data && gc_is_finite(gc_get(&screen->loop, i, j)))
        e.expected = gc_larger(screen->loop_reach * fabs(gc_get(&screen->loop, i, j) - e.exact), e.expected);
    /* The last term only breaks ties, in favour of elements that tell arithmetics apart. */
    e.share =
        gc_quotient(gc_larger(excess, 0), e.expected) + gc_quotient(1e-9 * fabs(e.error), ulp + e.expected);
    e.share = e.share < GC_NON_FINITE_SHARE / 2 ? e.share : GC_NON_FINITE_SHARE / 2;
    return e;
}

GC_INLINE gc_screened gc_screen_element(const gc_screen *screen, int64_t i, int64_t j) {
    return gc_screen_with_terms(screen, i, j, gc_term_count(&screen->truth, i, j));
}

GC_INLINE gc_pick gc_better_pick(gc_pick x, gc_pick y) {
    return y.key > x.key || (y.key == x.key && y.index > x.index) ? y : x;
}

GC_INLINE void gc_merge_cells(gc_cell *to, const gc_cell *from) {
    to->error_squares += from->error_squares;
    to->exact_squares += from->exact_squares;
    to->outward_error += from->outward_error;
    to->exact_size += from->exact_size;
    to->level_squares += from->level_squares;
    to->max_ulp = gc_larger(from->max_ulp, to->max_ulp);
    to->max_bound_share = gc_larger(from->max_bound_share, to->max_bound_share);
    to->max_expected = gc_larger(from->max_expected, to->max_expected);
    to->by_share = gc_better_pick(to->by_share, from->by_share);
    to->by_error = gc_better_pick(to->by_error, from->by_error);
    to->suspects += from->suspects;
    to->misrounded += from->misrounded;
    to->non_finite += from->non_finite;
    to->past_range += from->past_range;
    to->digest += from->digest;
}

GC_INLINE void gc_add_to_cell(gc_cell *cell, const gc_screen *screen, int64_t i, int64_t j, gc_screened e) {
    const gc_truth *truth = &screen->truth;
    int64_t index = i * screen->d.cols + j;
    gc_pick by_share = {e.share, index}, by_error = {0, index};
    cell->digest +=
        gc_mix(gc_bits(e.d == e.d ? e.d : 1e308) ^ gc_mix((uint64_t)(screen->first_index + index)));
    cell->suspects += e.share > screen->suspect_share;
    cell->past_range += e.is_past_range;
    cell->misrounded += e.d != gc_round(e.exact, screen->d.type) && e.error != 0;
    if (gc_is_finite(e.d) && gc_is_finite(e.exact)) {
        double error = e.error * truth->scale, exact = e.exact * truth->scale;
        double ulp = gc_ulp(e.exact, gc_format_of(screen->d.type));
        by_error.key = fabs(e.error);
        cell->error_squares += error * error;
        cell->exact_squares += exact * exact;
        cell->outward_error += exact < 0 ? -error : error;
        cell->exact_size += fabs(exact);
        cell->max_ulp = gc_larger(gc_in_ulps(by_error.key, ulp), cell->max_ulp);
        cell->max_expected = gc_larger(e.expected, cell->max_expected);
        if (screen->measures_level) {
            double level = gc_quotient(by_error.key, ulp + e.expected);
            cell->level_squares += level * level;
        }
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

GC_INLINE void gc_screen_into(gc_cell *cell, const gc_screen *screen, int64_t i, int64_t j) {
    gc_add_to_cell(cell, screen, i, j, gc_screen_element(screen, i, j));
}

/* Part `part` of `parts` of a length starts here. */
GC_INLINE int64_t gc_part_start(int64_t length, int64_t part, int64_t parts) {
    return length * part / parts;
}

typedef struct gc_cell_place {
    int64_t row, col, rows, cols;
} gc_cell_place;

GC_INLINE gc_cell_place gc_place_of_cell(const gc_screen *s, int down, int across) {
    gc_cell_place at = {gc_part_start(s->d.rows, down, s->cell_rows),
                        gc_part_start(s->d.cols, across, s->cell_cols), 0, 0};
    at.rows = gc_part_start(s->d.rows, down + 1, s->cell_rows) - at.row;
    at.cols = gc_part_start(s->d.cols, across + 1, s->cell_cols) - at.col;
    return at;
}

/* Element n of a cell, with its share. */
GC_INLINE gc_pick gc_pick_in_cell(const gc_screen *s, gc_cell_place at, int64_t n) {
    int64_t i = at.row + n / at.cols, j = at.col + n % at.cols;
    gc_pick pick = {gc_screen_element(s, i, j).share, i * s->d.cols + j};
    return pick;
}

#endif
