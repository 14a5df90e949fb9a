#include "reference/plan.h"
#include "core/types.h"
#include "reference/moduli.h"

/* In units of the time of adding one outlier's term. */
static const double bit_cost_per_element = 0.02, cost_of_leaving_the_plain_way = 6;

/* A GPU reads the sums of a column across its rows, and so most of what it fetches is not used. */
static const double cost_of_a_column_on_a_gpu = 24;

/* The best window of each width for one side, and what its outliers cost for each element of the result. */
typedef struct windows {
    int least, most; /* widths */
    int own;         /* the width that leaves no outlier */
    int below[GC_MAX_WIDTH + 1];
    double cost[GC_MAX_WIDTH + 1];
    /* The largest mean square of a line, over the square of its top bit and of its centre. */
    double to_top, to_centre;
} windows;

const gc_survey *gc_survey_rows(gc_arena *arena, const gc_exact_ops *ops, const gc_matrix *matrices,
                                int count, gc_error *error) {
    int64_t rows = 0;
    for (int i = 0; i < count; i++)
        rows += matrices[i].rows;
    gc_survey *surveys = gc_new_on_device(arena, rows, sizeof *surveys, error), *next = surveys;
    for (int i = 0; i < count && surveys; next += matrices[i++].rows)
        ops->survey(matrices[i], next, error);
    return gc_failed(error) ? NULL : surveys;
}

static unsigned slots_per_line(int64_t terms) {
    return (unsigned)gc_min(terms, 16 + terms / 32);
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

static windows start_windows(const gc_side_summary *summary, gc_matrix entries) {
    int own = GC_TOO_WIDE;
    while (own && !summary->lines_of_width[own])
        own--;
    return (windows){.least = (int)gc_min(own, gc_precision(entries.type) + GC_CORE_BELOW + GC_CORE_ABOVE),
                     .most = (int)gc_min(own, GC_MAX_WIDTH),
                     .own = own,
                     .to_top = summary->to_top / (double)entries.cols,
                     .to_centre = summary->to_centre / (double)entries.cols};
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

/* The lines that are wider than the window get slots for their outliers. */
static void place_windows(gc_arena *arena, const gc_exact_ops *ops, gc_side *side, const gc_survey *surveys,
                          const gc_side_summary *summary, int below, gc_error *error) {
    int64_t wider = 0;
    for (int width = side->width + 1; width <= GC_TOO_WIDE; width++)
        wider += (int64_t)summary->lines_of_width[width];
    side->is_plain = !wider && !summary->non_finite;
    if (!wider)
        return;
    gc_window_place placement = {below, slots_per_line(side->entries.cols),
                                 gc_new_on_device(arena, 1, sizeof *placement.slots_taken, error)};
    side->outlier_columns =
        gc_allocate(arena, arena->device->memory, wider * placement.slots, sizeof(int32_t), error);
    ops->place_windows(side, surveys, placement, error);
    if (ops->list_outliers)
        ops->list_outliers(side, error);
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

void gc_make_plan(gc_arena *arena, const gc_exact_ops *ops, gc_exact_plan *plan, const gc_survey *surveys,
                  gc_error *error) {
    gc_side *sides[] = {&plan->a, &plan->b};
    const int64_t first[] = {0, plan->a.entries.rows};
    gc_line *lines =
        gc_allocate(arena, arena->device->memory, first[1] + plan->b.entries.rows, sizeof *lines, error);
    gc_side_summary *summaries = gc_new_on_device(arena, 2, sizeof *summaries, error);
    gc_reach *reach = gc_new_on_device(arena, 2, sizeof *reach, error);
    for (int s = 0; s < 2 && reach; s++) {
        sides[s]->lines = lines + first[s];
        ops->start_lines(sides[s], surveys + first[s], &summaries[s], error);
    }
    summaries = gc_download(arena, summaries, 2, sizeof *summaries, error);
    if (!summaries)
        return;
    windows w[2];
    for (int s = 0; s < 2; s++) {
        w[s] = start_windows(&summaries[s], sides[s]->entries);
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
    for (int s = 0; s < 2; s++)
        place_windows(arena, ops, sides[s], surveys + first[s], &summaries[s], w[s].below[sides[s]->width],
                      error);
    if (arena->device->memory == GC_HOST && (plan->a.outlier_columns || plan->b.outlier_columns)) {
        set_whole_lines_apart(&plan->a, !windows_pay(plan, ops));
        set_whole_lines_apart(&plan->b, false);
    }
}
