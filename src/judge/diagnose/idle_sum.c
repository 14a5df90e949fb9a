#include "src/judge/diagnose/idle_sum.h"
#include "src/judge/envelope/fetch.h"
#include "src/judge/hypotheses/allowance.h"
#include "src/judge/hypotheses/evidence.h"

static int64_t next_line(int64_t line, int64_t lines) {
    return line + 1 < lines ? line + 1 : gc_max(line - 1, 0);
}

/* Not every wrong element is marked, so the neighbours are replayed. */
static int count_beside_a_right_sum(const gc_symptoms *s) {
    int64_t rows = s->region->rows, cols = s->region->cols;
    bool is_beside[GC_MAX_DOTS] = {0};
    int count = 0;
    for (int in_row = 0; in_row <= 1; in_row++) {
        int64_t indices[GC_MAX_DOTS];
        for (int i = 0; i < s->count; i++) {
            int64_t row = s->dots[i].row, col = s->dots[i].col;
            indices[i] = in_row ? row * cols + next_line(col, cols) : next_line(row, rows) * cols + col;
        }
        gc_arena arena = {.device = s->product->arena.device};
        const gc_dot *next = gc_fetch_dots(&arena, s->product, s->given, indices, s->count);
        for (int i = 0; next && i < s->count; i++) {
            count += !is_beside[i] && gc_shows_a_right_sum(s, &next[i]);
            is_beside[i] |= gc_shows_a_right_sum(s, &next[i]);
        }
        gc_arena_free(&arena);
    }
    return count;
}

/* A narrow sum rounds whole tiles, and errs about alike in elements that are as exposed to it. Inexact sums
 * do not escape it by luck. */
bool gc_narrow_sum_is_idle(const gc_symptoms *s) {
    if (!s->excused_by || s->excused_by->what.allowed.math != GC_MATH_IEEE || s->sample == s->dots)
        return false;
    double excess[GC_MAX_DOTS];
    int spared = 0;
    for (int i = 0; i < s->count; i++)
        excess[i] = gc_ratio(fabs(s->dots[i].error), gc_envelope(&s->dots[i]));
    if (gc_median(excess, s->count) <= gc_margins.stray_envelopes)
        return false;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        spared +=
            gc_shows_a_right_sum(s, dot) && dot->noise > 0 && gc_allowance_would_show(dot, s->excused_by);
    return gc_makes_a_pattern(spared) && spared >= floor(s->sample_count / gc_margins.spared_one_in) &&
           gc_margins.at_an_edge_one_in * count_beside_a_right_sum(s) >= s->count;
}
