#include "src/judge/settle/activated_screen.h"
#include "core/walk.h"
#include "src/judge/envelope/activated.h"

/* The excess is set against what the activation makes of the error that marks a suspect. Past that, the slope
 * is taken for 1, which is about the most that it can be. */
static double share_behind_activation(const gc_screen *screen, const gc_assumptions *given, double before,
                                      const gc_screened *e) {
    double excess = fabs(e->error) - gc_error_after_activation(given, before, e->d);
    if (excess <= 0)
        return 0;
    double rounding = gc_rounding_before_activation(given, before), mark = screen->suspect_share;
    double of_rounding = gc_reach_of_activation(given, before, rounding, e->error > 0);
    if (excess <= of_rounding)
        return 0;
    double reach = gc_reach_of_activation(given, before, rounding + mark * e->expected, e->error > 0);
    if (excess <= reach)
        return mark * (excess - of_rounding) / (reach - of_rounding);
    /* Where the activation is flat, any excess is wrong, however small. */
    return (reach == 0 ? 1 + mark : mark) + (excess - reach) / e->expected;
}

static gc_screened screen_element(const gc_screen *screen, const gc_assumptions *given, int64_t i,
                                  int64_t j) {
    gc_screened e = gc_screen_element(screen, i, j);
    const gc_truth *truth = &screen->truth;
    double before = gc_get(&truth->exact, i, j), after = gc_activated(given, before);
    e.is_past_range = screen->stores_codes && gc_is_held_past_range(e.d, after, 0, screen->d.type);
    e.exact = e.is_past_range ? e.d : after;
    if (!isfinite(e.d) || !isfinite(before)) {
        double pulled_back = gc_preimage_of(given, e.d, 0, before).value;
        bool agree = gc_same_bits(e.d, gc_round(e.exact, screen->d.type)) ||
                     (!isfinite(before) && (isnan(pulled_back) || pulled_back == before));
        e.error = agree ? 0 : INFINITY;
        e.share = agree ? 0 : fmax(e.share, GC_NON_FINITE_SHARE);
        return e;
    }
    double rest = truth->rest.data && !e.is_past_range
                      ? gc_get(&truth->rest, i, j) * gc_slope_of(given->activation, before)
                      : 0;
    e.error = e.d - e.exact - rest;
    e.share = share_behind_activation(screen, given, before, &e) +
              1e-9 * fabs(e.error) / (gc_ulp(e.exact, screen->output) + e.expected);
    e.share = fmin(e.share, GC_NON_FINITE_SHARE / 2);
    return e;
}

void gc_screen_activated(const gc_screen *s, const gc_assumptions *given, gc_cell *cells) {
#pragma omp parallel for if (gc_worth_threads(s->d))
    for (int at = 0; at < s->cell_rows * s->cell_cols; at++) {
        gc_cell_place place = gc_place_of_cell(s, at / s->cell_cols, at % s->cell_cols);
        gc_cell cell = {0};
        for (int64_t i = place.row; i < place.row + place.rows; i++)
            for (int64_t j = place.col; j < place.col + place.cols; j++)
                gc_add_to_cell(&cell, s, i, j, screen_element(s, given, i, j));
        cells[at] = cell;
    }
}

void gc_shares_of_activated(const gc_screen *s, const gc_assumptions *given, float *shares) {
#pragma omp parallel for if (gc_worth_threads(s->d))
    for (int64_t i = 0; i < s->d.rows; i++)
        for (int64_t j = 0; j < s->d.cols; j++)
            shares[i * s->d.cols + j] = (float)screen_element(s, given, i, j).share;
}
