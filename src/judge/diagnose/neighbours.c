#include "src/judge/diagnose/neighbours.h"
#include "src/arithmetic/slices.h"
#include "src/judge/envelope/fetch.h"
#include "src/judge/envelope/trace.h"
#include "src/judge/hypotheses/evidence.h"

/* Half the side of a small tile. */
enum { farthest = 4, directions = 4 };

static int add_once(int64_t *indices, int count, int64_t index) {
    for (int i = 0; i < count; i++)
        if (indices[i] == index)
            return count;
    indices[count] = index;
    return count + 1;
}

gc_symptoms gc_among_neighbours(gc_arena *arena, const gc_symptoms *s) {
    int64_t indices[GC_MAX_DOTS], rows = s->product->d.rows, cols = s->product->d.cols;
    int most = gc_dot_budget(s->given->what.shape.k), count = 0;
    int asked = (int)gc_min(s->count, gc_max(most / directions / 2, 1));
    for (int distance = 1; distance <= farthest; distance++)
        for (int i = 0; i < asked * directions && count < most; i++) {
            const gc_dot *dot = &s->dots[i / directions * s->count / asked];
            int step = i & 1 ? distance : -distance;
            int64_t row = dot->row + (i & 2 ? step : 0), col = dot->col + (i & 2 ? 0 : step);
            if (row >= 0 && row < rows && col >= 0 && col < cols)
                count = add_once(indices, count, row * cols + col);
        }
    gc_symptoms near = *s;
    near.sample = count ? gc_fetch_dots(arena, s->product, s->given, indices, count) : NULL;
    near.sample_count = near.sample ? count : 0;
    return near;
}

static bool are_copies(const gc_dot *x, const gc_dot *y) {
    return x->exact == y->exact && x->d == y->d && (x->row != y->row || x->col != y->col);
}

/* The product may be stored before the addend comes, which moves many results by itself. */
static bool is_misrounded_by_its_sum(const gc_dot *dot) {
    const gc_assumptions *given = dot->given;
    gc_type type = given->what.types.d;
    double in_two_steps = gc_round(given->what.alpha * dot->sum, type) + gc_addend(dot);
    return gc_is_misrounded(dot) && !(gc_may_add_in_output(given) &&
                                      gc_stored(dot) == gc_round(gc_activated(given, in_two_steps), type));
}

static double ulp_of_partial_sums(const gc_dot *dot) {
    return gc_ulp(fabs(dot->given->what.alpha) * fmax(fabs(dot->sum), dot->norm),
                  gc_format_of(dot->given->what.types.d));
}

/* How far a result with this error is from the tie beside its exact value, in those ulps. */
static double push_for(const gc_dot *dot, double error) {
    double to_the_tie = gc_ulp(dot->exact, gc_format_of(dot->given->what.types.d)) / 2;
    return fabs(fabs(error) - to_the_tie) / ulp_of_partial_sums(dot);
}

static bool shares_a_line(const gc_symptoms *s, const gc_dot *dot, bool is_row) {
    for (const gc_dot *wrong = s->dots; wrong < s->dots + s->count; wrong++)
        if (is_row ? wrong->row == dot->row && wrong->col != dot->col
                   : wrong->col == dot->col && wrong->row != dot->row)
            return true;
    return false;
}

/* The part may be one row or one column wide, so company along either is enough. Without any, the neighbours
 * speak against it only if enough of them were so near a tie that the same push would have tipped them. */
bool gc_misround_in_company(const gc_symptoms *near) {
    double pushes[GC_MAX_DOTS];
    int different = 0, upward = 0, single = 0;
    for (const gc_dot *dot = near->dots; dot < near->dots + near->count; dot++) {
        if (gc_has_a_copy(dot, near->dots, dot, are_copies))
            continue;
        pushes[different++] = push_for(dot, dot->error);
        upward += dot->error > 0;
        single += dot->nonzero <= 1;
    }
    if (!gc_is_negligible(single, different) ||
        (gc_makes_a_pattern(different) && gc_is_negligible(gc_min(upward, different - upward), different)))
        return false;
    double push = gc_median(pushes, different);
    int exposed[2] = {0}, misrounded[2] = {0}, others = 0;
    for (const gc_dot *dot = near->sample; dot < near->sample + near->sample_count; dot++) {
        if (!gc_is_numeric(dot) || !gc_shows_its_sum(dot) || dot->nonzero <= 1 ||
            gc_has_a_copy(dot, near->sample, dot, are_copies) ||
            gc_has_a_copy(dot, near->dots, near->dots + near->count, are_copies))
            continue;
        others++;
        double own_rounding = gc_round(dot->exact, dot->given->what.types.d) - dot->exact;
        /* A sum that cancels is misrounded by far less than such a push, in any arithmetic. */
        bool is_pushed = is_misrounded_by_its_sum(dot) &&
                         fabs(dot->error) >= gc_margins.close_share * push * ulp_of_partial_sums(dot);
        for (int is_row = 0; is_row <= 1; is_row++) {
            bool counts = shares_a_line(near, dot, is_row);
            misrounded[is_row] += counts && is_pushed;
            exposed[is_row] += counts && push_for(dot, own_rounding) <= push;
        }
    }
    for (int is_row = 0; is_row <= 1; is_row++)
        if (misrounded[is_row] >= fmax(gc_margins.small_part * exposed[is_row], 2))
            return true;
    return others && !gc_makes_a_pattern(exposed[0] + exposed[1]) && gc_errors_are_slight(near) &&
           (double)near->region->wrong >= gc_margins.fewest_misrounded;
}

enum { most_pairs = 32 };

/* Wrong elements, each followed by a diagonal neighbour, which shares no line with it. */
static const gc_dot *fetch_pairs(gc_arena *arena, const gc_symptoms *s) {
    int64_t indices[2 * most_pairs], rows = s->product->d.rows, cols = s->product->d.cols;
    for (int i = 0; i < 2 * most_pairs; i++) {
        const gc_dot *dot = &s->dots[i / 2 * s->count / most_pairs];
        indices[i] = gc_min(dot->row ^ i % 2, rows - 1) * cols + gc_min(dot->col ^ i % 2, cols - 1);
    }
    return gc_fetch_dots(arena, s->product, s->given, indices, 2 * most_pairs);
}

/* In ulps of the type. */
static double usual_gap(const gc_dot *pairs, const double *errors, gc_type type) {
    double gaps[most_pairs];
    for (int i = 0; i < 2 * most_pairs; i += 2) {
        const gc_dot *dot = &pairs[i];
        double height = fabs(dot->given->what.alpha) * fmax(fmax(fabs(dot->sum), dot->norm), dot->peak) +
                        gc_size_of_addends(dot);
        double gap = fabs(errors[i] - errors[i + 1]);
        gaps[i / 2] = isfinite(gap) ? gap / gc_ulp(height, gc_format_of(type)) : 0;
    }
    return gc_median(gaps, most_pairs);
}

static double gap_seen(const gc_dot *pairs, gc_type type) {
    double errors[2 * most_pairs];
    for (int i = 0; i < 2 * most_pairs; i++)
        errors[i] = pairs[i].error;
    return usual_gap(pairs, errors, type);
}

static double gap_in_steps(const gc_dot *pairs, gc_type type, int step, bool from_c) {
    double errors[2 * most_pairs];
    for (int i = 0; i < 2 * most_pairs; i++)
        errors[i] = gc_error_under(&pairs[i], gc_exact_slices(type, step), from_c);
    return usual_gap(pairs, errors, type);
}

bool gc_err_unlike_their_neighbours(const gc_symptoms *s, gc_type type) {
    enum { longest_step = 32 };
    if (!gc_is_narrow(type) || s->count < most_pairs || s->given->quantisation || s->given->activation)
        return false;
    gc_arena arena = {.device = s->product->arena.device};
    const gc_dot *pairs = fetch_pairs(&arena, s);
    double seen = pairs ? gap_seen(pairs, type) / gc_margins.rougher_by : 0;
    /* In ulps: what the roundings of the most slices add up to, in any order. */
    double expected = sqrt(GC_MOST_NARROW_SLICES / 12.0);
    for (int step = longest_step; pairs && step >= 1 && seen > expected; step /= 2)
        for (int from_c = 0; from_c <= gc_has_addend(s->given); from_c++)
            expected = fmax(expected, gap_in_steps(pairs, type, step, from_c));
    gc_arena_free(&arena);
    return seen > expected;
}
