#include "reference/plan.h"
#include "core/types.h"
#include "reference/moduli.h"
#include <stdlib.h>

/* In units of the time of adding one outlier's term. */
static const double bit_cost_per_element = 0.02, cost_of_leaving_the_plain_way = 6;

/* A GPU reads the sums of a column across its rows, and so most of what it fetches is not used. */
static const double cost_of_a_column_on_a_gpu = 24;

/* The best window of each width for one side, and what its outliers cost for each element of the result. */
typedef struct windows {
    int least, most; /* widths */
    int own;         /* the width that leaves no outlier */
    unsigned non_finite;
    int below[GC_MAX_WIDTH + 1];
    double cost[GC_MAX_WIDTH + 1];
    /* The largest mean square of a line, over the square of its top bit and of its centre. */
    double to_top, to_centre;
} windows;

gc_surveys gc_survey_rows(gc_arena *arena, const gc_exact_ops *ops, const gc_matrix *matrices, int count,
                          gc_error *error) {
    int64_t rows = 0;
    for (int i = 0; i < count; i++)
        rows += matrices[i].rows;
    gc_survey *surveys = gc_new_on_device(arena, rows, sizeof *surveys, error), *next = surveys;
    for (int i = 0; i < count && surveys; next += matrices[i++].rows)
        ops->survey(matrices[i], next, error);
    return (gc_surveys){surveys, gc_download(arena, surveys, rows, sizeof *surveys, error)};
}

static int own_width(const gc_survey *survey) {
    return survey->nonzero ? survey->top + survey->minus_low - 2 * GC_BIT_BIAS : 0;
}

static unsigned slots_per_line(int64_t terms) {
    return (unsigned)gc_min(terms, 16 + terms / 32);
}

/* At least the sum of a line's squares over 2^(2·bit). Inf where that is not known, or might leave the range.
 */
static double squares_over(const gc_survey *survey, int bit) {
    bool is_known = survey->squares > 0 && survey->squares < 0x1p800 && abs(bit) < 400;
    return !survey->nonzero ? 0 : is_known ? survey->squares * gc_pow2(-2 * bit) * (1 + 0x1p-19) : INFINITY;
}

/* By Cauchy and Schwarz, a sum of K products is at most K times the root mean squares of its two lines. This
 * is log2 of that, for the integers of a window. A window starts at top − width or above, or else at centre −
 * below or above. */
static double bits_of_window(const windows *w, int width) {
    double squares = ldexp(w->to_top, 2 * width);
    if (width < w->own)
        squares = fmax(squares, ldexp(w->to_centre, 2 * w->below[width]));
    return squares > 0 ? fmin(width, log2(squares) / 2) : width;
}

static windows start_lines(gc_line *lines, const gc_survey *surveys, gc_matrix entries, bool is_b) {
    int own = 0;
    double to_top = 0, to_centre = 0;
    unsigned non_finite = 0;
#pragma omp parallel for reduction(max                                                                       \
                                   : own, to_top, to_centre)                                                 \
    reduction(|                                                                                              \
              : non_finite) if (entries.rows >= 1 << 15)
    for (int64_t i = 0; i < entries.rows; i++) {
        const gc_survey *survey = &surveys[i];
        lines[i] = (gc_line){.non_finite = survey->non_finite, .weight = gc_weight_of(i, is_b)};
        if (survey->nonzero) {
            lines[i].low = GC_BIT_BIAS - survey->minus_low;
            lines[i].centre = (int)((double)survey->top_sum / survey->nonzero + 0.5) - GC_BIT_BIAS;
        }
        to_top = gc_larger(squares_over(survey, survey->top - GC_BIT_BIAS), to_top);
        to_centre = gc_larger(squares_over(survey, lines[i].centre), to_centre);
        non_finite |= survey->non_finite;
        own = (int)gc_max(own, own_width(survey));
    }
    return (windows){.least = (int)gc_min(own, gc_precision(entries.type) + GC_CORE_BELOW + GC_CORE_ABOVE),
                     .most = (int)gc_min(own, GC_MAX_WIDTH),
                     .own = own,
                     .non_finite = non_finite,
                     .to_top = to_top / (double)entries.cols,
                     .to_centre = to_centre / (double)entries.cols};
}

/* Of equally good windows the highest is taken, since a window slides down to its line's top. */
static void cost_windows(windows *w, const gc_reach *reach, gc_matrix entries, double cost_of_leaving) {
    double beyond_above[GC_REACH_BINS] = {0}, beyond_below[GC_REACH_BINS] = {0};
    for (int bin = GC_REACH_BINS - 2; bin >= 0; bin--) {
        beyond_above[bin] = beyond_above[bin + 1] + (double)reach->above[bin + 1] / (double)entries.rows;
        beyond_below[bin] = beyond_below[bin + 1] + (double)reach->below[bin + 1] / (double)entries.rows;
    }
    for (int width = w->least; width <= w->most && width < w->own; width++) {
        double outliers = INFINITY;
        for (int below = w->least - GC_CORE_ABOVE; below + GC_CORE_ABOVE <= width; below++)
            if (beyond_above[width - below] + beyond_below[below] < outliers) {
                outliers = beyond_above[width - below] + beyond_below[below];
                w->below[width] = below;
            }
        double terms = outliers > slots_per_line(entries.cols) / 2.0 ? (double)entries.cols : outliers;
        w->cost[width] = terms + fmin(outliers, 1) * cost_of_leaving;
    }
}

/* Of the operands, for each term of the product. */
static double entries_per_term(const gc_exact_plan *plan) {
    return 1 / (double)gc_lines_per_part(&plan->a) + 1 / (double)gc_lines_per_part(&plan->b);
}

static double cost_of_a_bit(const gc_exact_plan *plan, const gc_exact_ops *ops) {
    return bit_cost_per_element +
           (double)plan->a.entries.cols *
               (ops->bit_cost_per_term + ops->bit_cost_per_entry * entries_per_term(plan));
}

/* More moduli cost more GEMMs, and hold wider windows, which leave fewer outliers. */
static void choose_widths(gc_exact_plan *plan, const gc_exact_ops *ops, const gc_moduli *moduli,
                          const windows *a, const windows *b) {
    double bit_cost = cost_of_a_bit(plan, ops), least_cost = INFINITY, bits[2][GC_MAX_WIDTH + 1];
    for (int width = 0; width <= GC_MAX_WIDTH; width++) {
        bits[0][width] = width >= a->least && width <= a->most ? bits_of_window(a, width) : 0;
        bits[1][width] = width >= b->least && width <= b->most ? bits_of_window(b, width) : 0;
    }
    for (const double *held = moduli->widths; held < moduli->widths + moduli->count; held++)
        for (int of_a = a->least, of_b = b->most; of_a <= a->most; of_a++) {
            while (of_b >= b->least && bits[0][of_a] + bits[1][of_b] > *held)
                of_b--;
            if (of_b < b->least)
                break;
            double cost = *held * bit_cost + a->cost[of_a] + b->cost[of_b];
            if (cost < least_cost || (cost == least_cost && of_a <= of_b)) {
                least_cost = cost;
                plan->a.width = of_a;
                plan->b.width = of_b;
            }
        }
}

/* Returns the slots that its lines need for their outliers. */
static int64_t place_windows(gc_line *lines, const gc_survey *surveys, const gc_side *side,
                             const windows *w) {
    int64_t slots = 0;
    for (int64_t i = 0; i < side->entries.rows && side->width < w->own; i++)
        if (own_width(&surveys[i]) > side->width) {
            /* Slide the window so that none of it lies beyond the line's own bits. */
            lines[i].low = (int)gc_clamp(lines[i].centre - w->below[side->width], lines[i].low,
                                         surveys[i].top - GC_BIT_BIAS - side->width);
            lines[i].slots = slots_per_line(side->entries.cols);
            lines[i].first_slot = slots;
            slots += lines[i].slots;
        }
    return slots;
}

/* Of one side's lines: the shares that have a window and that are plain, and a window's mean outliers. */
typedef struct side_shares {
    double windowed, plain, outliers;
} side_shares;

static side_shares shares_of(const gc_side *side) {
    side_shares sum = {0};
    for (const gc_line *line = side->lines; line < side->lines + side->entries.rows; line++) {
        sum.windowed += !gc_is_whole(line);
        sum.plain += !line->outliers;
        sum.outliers += gc_is_whole(line) ? 0 : line->outliers;
    }
    double count = (double)side->entries.rows;
    return (side_shares){sum.windowed / count, sum.plain / count, sum.outliers / fmax(sum.windowed, 1)};
}

/* The inner GEMMs cover every element, however few still need them. The costs of gc_sum_whole_lines are
 * measured: it takes 16 columns at a time, and packs each entry first. */
static bool windows_pay(const gc_exact_plan *plan, const gc_exact_ops *ops) {
    side_shares a = shares_of(&plan->a), b = shares_of(&plan->b);
    double windowed = a.windowed * b.windowed, plain = a.plain * b.plain;
    bool has_exact_products = gc_precision(plan->a.entries.type) + gc_precision(plan->b.entries.type) <= 53;
    int64_t n = gc_lines_per_part(&plan->b);
    double per_term = (has_exact_products ? 0.028 : 0.045) * (double)gc_round_up(n, 16) / (double)n +
                      0.2 * entries_per_term(plan);
    return plain == 1 || (plan->a.width + plan->b.width) * cost_of_a_bit(plan, ops) +
                                 windowed * (a.outliers + b.outliers) +
                                 (windowed - plain) * cost_of_leaving_the_plain_way <
                             windowed * (4 + per_term * (double)plan->a.entries.cols);
}

/* The CPU sums whole lines with no library, and only as far as their rounding needs. So they are not
 * projected. */
static void set_whole_lines_apart(gc_side *side, bool all) {
    for (gc_line *line = side->lines; line < side->lines + side->entries.rows; line++) {
        line->outliers = all ? line->slots + 1 : line->outliers;
        line->weight = gc_is_whole(line) ? 0 : line->weight;
    }
}

static void list_outliers(gc_arena *arena, const gc_exact_ops *ops, gc_side *side, int64_t slots,
                          gc_error *error) {
    side->outlier_columns =
        slots ? gc_allocate(arena, arena->device->memory, slots, sizeof(int32_t), error) : NULL;
    if (side->outlier_columns && ops->list_outliers)
        ops->list_outliers(side, error);
}

void gc_make_plan(gc_arena *arena, const gc_exact_ops *ops, gc_exact_plan *plan, const gc_survey *surveys,
                  gc_error *error) {
    gc_side *sides[] = {&plan->a, &plan->b};
    const int64_t first[] = {0, plan->a.entries.rows}, count = first[1] + plan->b.entries.rows;
    gc_line *lines = gc_allocate(arena, GC_HOST, count, sizeof *lines, error);
    gc_reach *reach = gc_new_on_device(arena, 2, sizeof *reach, error);
    if (!reach || !lines)
        return;
    windows w[2];
    for (int s = 0; s < 2; s++)
        w[s] = start_lines(lines + first[s], surveys + first[s], sides[s]->entries, s);
    gc_line *on_device = gc_upload(arena, lines, count, sizeof *lines, error);
    for (int s = 0; s < 2 && on_device; s++) {
        sides[s]->lines = on_device + first[s];
        if (w[s].least < w[s].own)
            ops->count_reach(sides[s], &reach[s], error);
    }
    reach = gc_download(arena, reach, 2, sizeof *reach, error);
    if (!reach)
        return;
    for (int s = 0; s < 2; s++)
        cost_windows(&w[s], &reach[s], sides[s]->entries,
                     s && arena->device->memory == GC_DEVICE ? cost_of_a_column_on_a_gpu
                                                             : cost_of_leaving_the_plain_way);
    gc_moduli moduli = gc_list_moduli(ops->largest_modulus, w[0].most + w[1].most, plan->a.entries.cols);
    choose_widths(plan, ops, &moduli, &w[0], &w[1]);
    gc_take_moduli(&plan->crt, &plan->trios, &moduli,
                   bits_of_window(&w[0], plan->a.width) + bits_of_window(&w[1], plan->b.width));
    int64_t slots[2];
    for (int s = 0; s < 2; s++) {
        slots[s] = place_windows(lines + first[s], surveys + first[s], sides[s], &w[s]);
        sides[s]->is_plain = !slots[s] && !w[s].non_finite;
    }
    if (slots[0] + slots[1] && on_device != lines)
        arena->device->ops->copy(on_device, lines, (size_t)count * sizeof *lines, error);
    for (int s = 0; s < 2; s++)
        list_outliers(arena, ops, sides[s], slots[s], error);
    if (arena->device->memory == GC_HOST && slots[0] + slots[1]) {
        set_whole_lines_apart(&plan->a, !windows_pay(plan, ops));
        set_whole_lines_apart(&plan->b, false);
    }
}
