#include "src/judge/settle/settle.h"
#include "core/walk.h"
#include "src/judge/envelope/activated.h"
#include "src/judge/envelope/envelope.h"
#include "src/judge/envelope/fetch.h"
#include "src/judge/settle/recount.h"
#include "src/judge/settle/suspects.h"
#include <stdlib.h>

/* Work is counted in terms replayed, at about 25 ns each. Trying every order costs this many times as much.
 */
enum { thorough_cost = 6, cost_of_a_call = 32 };

/* For the worst elements of a result with no suspects; for settling a result that may be right; and for
 * mapping one that is wrong already. A large product gets a share of its own terms if that is more. */
static const double work_on_the_worst = 1 << 17, work_on_suspects = 1 << 23, work_on_the_map = 1 << 20,
                    share_of_the_product = 1.0 / 4096;

enum { largest_round = 1 << 14, elements_for_a_suspect = 1 << 12 };

enum { sampled_convictions = 24, tests_of_convictions = 4 };

typedef struct settling {
    gc_product *product;
    const gc_assumptions *given;
    gc_settlement result;
    const gc_truth_band *band;
    double band_share; /* of the whole result */

    /* Of this band. Shares are the screen's. */
    double work;
    int64_t suspects_replayed;
    double least_wrong_share;   /* where the envelope of a wrong element ended */
    double largest_right_share; /* of a finite suspect that was cleared */
    int non_finite_balance;     /* wrong ones, less right ones */
    int faint_balance;          /* the same, of those with an error too small to be suspects */
    bool has_looped;
} settling;

/* Behind an activation, the figures are those of the stored result. */
static gc_element element_of(const gc_dot *dot, double share) {
    if (!dot->given->activation)
        return (gc_element){dot->row, dot->col, dot->d, dot->exact, dot->error, gc_envelope(dot), share};
    double exact = gc_activated(dot->given, dot->exact), error = dot->error != 0 ? dot->stored - exact : 0;
    double envelope = share > 0 && isfinite(error) ? fabs(error) / share : gc_envelope(dot);
    return (gc_element){dot->row, dot->col, dot->stored, exact, error, envelope, share};
}

static void note_if_worst(gc_settlement *r, const gc_dot *dot, bool is_wrong) {
    double share = gc_is_numeric(dot) && !dot->preimage.is_empty
                       ? gc_ratio(fabs(dot->error), gc_envelope(dot))
                   : is_wrong ? INFINITY
                              : 0;
    int at = r->worst_count;
    r->worst_count += at < GC_WORST_KEPT;
    for (; at > 0 && r->worst[at - 1].share < share; at--)
        if (at < GC_WORST_KEPT)
            r->worst[at] = r->worst[at - 1];
    if (at < GC_WORST_KEPT)
        r->worst[at] = element_of(dot, share);
}

static void note_replay(settling *s, const gc_dot *dot, double share, bool is_wrong) {
    note_if_worst(&s->result, dot, is_wrong);
    s->result.coverage.replayed++;
    s->suspects_replayed += share > gc_margins.suspect_share;
    s->work += (double)(s->given->what.shape.k + cost_of_a_call) *
               (dot->thorough || dot->every_model_of_codes ? thorough_cost : 1);
    if (is_wrong && !s->result.wrong.words)
        s->result.wrong =
            gc_new_marks(&s->product->arena, s->product->d.rows, s->product->d.cols, s->product->error);
    if (is_wrong && s->result.wrong.words)
        gc_add_mark(&s->result.wrong, dot->row * s->product->d.cols + dot->col);
    if (share > 0 && share <= gc_margins.suspect_share)
        s->faint_balance += is_wrong ? 1 : -1;
    if (share >= GC_NON_FINITE_SHARE)
        s->non_finite_balance += is_wrong ? 1 : -1;
    else if (!is_wrong)
        s->largest_right_share = fmax(s->largest_right_share, share);
    else if (share > 0 && !dot->preimage.is_empty)
        s->least_wrong_share = fmin(s->least_wrong_share, share * gc_envelope(dot) / fabs(dot->error));
}

static void replay(settling *s, const gc_pick *picks, int count) {
    int most = gc_dot_budget(s->given->what.shape.k);
    for (int first = 0; first < count; first += most) {
        int64_t indices[GC_MAX_DOTS];
        bool is_wrong[GC_MAX_DOTS];
        int some = (int)gc_min(most, count - first);
        for (int i = 0; i < some; i++)
            indices[i] = s->band->first_index + picks[first + i].index;
        gc_arena arena = {.device = s->product->arena.device};
        gc_dot *dots = gc_fetch_dots(&arena, s->product, s->given, indices, some);
        some = dots ? some : 0;
#pragma omp parallel for schedule(dynamic) if (gc_worth_replay_threads(s->given))
        for (int i = 0; i < some; i++)
            is_wrong[i] = !gc_is_legitimate(&dots[i]);
        for (int i = 0; i < some; i++)
            note_replay(s, &dots[i], picks[first + i].key, is_wrong[i]);
        gc_arena_free(&arena);
    }
}

static int add_best(gc_pick *picks, int count, int wanted, gc_pick *from, int available) {
    qsort(from, (size_t)available, sizeof *from, gc_by_falling_key);
    for (int known = count, i = 0; i < available && count < wanted; i++) {
        bool is_new = from[i].key > 0 || count == 0;
        for (int j = 0; j < known; j++)
            is_new &= picks[j].index != from[i].index;
        if (is_new)
            picks[count++] = from[i];
    }
    return count;
}

/* The largest shares, suspects or not, and the largest errors, whatever the screen expected of them. */
static int pick_worst(const settling *s, const gc_measurement *m, gc_pick *picks) {
    gc_pick by_share[GC_MOST_CELLS], by_error[GC_MOST_CELLS];
    int cells = m->screen.cell_rows * m->screen.cell_cols;
    for (int cell = 0; cell < cells; cell++) {
        by_share[cell] = m->cells[cell].by_share;
        by_error[cell] = m->cells[cell].by_error;
    }
    double in_all = fmax(work_on_the_worst / (double)(s->given->what.shape.k + cost_of_a_call),
                         gc_dot_budget(s->given->what.shape.k) / 3.0);
    int wanted = (int)gc_clamp((int64_t)(in_all * s->band_share), 4, GC_MOST_CELLS);
    int of_share = add_best(picks, 0, wanted - wanted / 4, by_share, cells);
    int count = add_best(picks, of_share, wanted, by_error, cells);
    for (int i = of_share; i < count; i++)
        picks[i].key = 0;
    return count;
}

static double work_left(const settling *s) {
    double terms = (double)gc_element_count(s->product) * (double)s->given->what.shape.k;
    double budget =
        s->result.wrong.count ? work_on_the_map : fmax(work_on_suspects, terms * share_of_the_product);
    return budget * s->band_share - s->work;
}

/* Where errors line up, as on nearly constant data, one plain product clears most suspects at once. */
static void clear_by_plain_loop(gc_arena *arena, const settling *s, gc_screen screen, float *shares) {
    gc_error *error = s->product->error;
    gc_type type = gc_compute_type(s->given->what.types.a);
    if (gc_precision(s->given->what.allowed.accumulate) > gc_precision(type))
        return;
    screen.loop = gc_new_matrix(arena, arena->device->memory, type, screen.d.rows, screen.d.cols, error);
    gc_screen_ops_of(arena->device)->cpu_loop(&screen.truth.problem, screen.loop, error);
    for (int64_t i = 0; screen.truth.bias && screen.loop.data && i < screen.d.rows; i++)
        for (int64_t j = 0; j < screen.d.cols; j++)
            gc_set(&screen.loop, i, j, gc_get(&screen.loop, i, j) + screen.truth.bias[j]);
    const float *fewer = gc_screen_shares(arena, &screen, s->given, error);
    int64_t elements = fewer ? screen.d.rows * screen.d.cols : 0;
#pragma omp parallel for if (gc_worth_threads(screen.d))
    for (int64_t index = 0; index < elements; index++)
        shares[index] = fewer[index] < shares[index] ? fewer[index] : shares[index];
}

/* Once an element is proven wrong, finite suspects with a larger share than this are taken to be wrong too.
 */
static double convicting_share(const settling *s, const gc_suspects *open) {
    double share = fmax(fmax(s->least_wrong_share, s->largest_right_share), open->least_share);
    /* One wrong element with a narrow envelope does not convict those that the screen had passed. */
    return s->faint_balance > 0 ? share : fmax(share, gc_margins.suspect_share);
}

/* Each is smaller than those of its kind that were replayed. */
static void account_for_the_rest(gc_arena *arena, settling *s, const gc_suspects *open, double threshold) {
    gc_settlement *r = &s->result;
    gc_matrix exact = gc_matrix_in(arena, GC_HOST, s->band->truth.exact, s->product->error);
    for (int64_t i = 0; exact.data && i < open->rows; i++)
        for (int64_t j = 0; j < open->cols; j++) {
            double share = open->shares[i * open->cols + j];
            if (share <= open->least_share)
                continue;
            r->coverage.unsettled++;
            double error = fabs(gc_get(&s->product->d, open->first_row + i, open->first_col + j) -
                                gc_activated(s->given, gc_get(&exact, i, j)));
            r->coverage.largest_unsettled =
                gc_larger(isnan(error) ? INFINITY : error, r->coverage.largest_unsettled);
            if (r->wrong.count &&
                (share >= GC_NON_FINITE_SHARE ? s->non_finite_balance > 0 : share > threshold))
                gc_add_mark(&r->wrong, s->band->first_index + i * open->cols + j);
        }
}

static void close_replayed(const settling *s, gc_suspects *open, const gc_pick *picks, int count) {
    for (const gc_pick *p = picks; p < picks + count; p++)
        gc_close_suspect(open, p->index, gc_is_marked(&s->result.wrong, s->band->first_index + p->index));
}

static void loop_once(gc_arena *arena, settling *s, const gc_screen *screen, float *shares) {
    if (s->has_looped)
        return;
    clear_by_plain_loop(arena, s, *screen, shares);
    s->has_looped = true;
    s->largest_right_share = 1;
}

/* The rounds take the worst first. Right elements whose errors line up may lie between those and the
 * convicting share, so it is tested on a sample from all over, until that no longer moves it. */
static double tested_convicting_share(gc_arena *arena, settling *s, const gc_screen *screen,
                                      gc_suspects *open, gc_pick *picks) {
    int wanted = (int)gc_min(sampled_convictions, gc_dot_budget(s->given->what.shape.k));
    double tested = INFINITY;
    for (int test = 0; test < tests_of_convictions && tested != convicting_share(s, open); test++) {
        double largest_right = s->largest_right_share;
        tested = convicting_share(s, open);
        int count = gc_sample_suspects(open, tested, picks, wanted);
        replay(s, picks, count);
        close_replayed(s, open, picks, count);
        if (s->largest_right_share > largest_right && !s->has_looped) {
            loop_once(arena, s, screen, open->shares);
            tested = test + 1 < tests_of_convictions ? INFINITY : tested;
        }
    }
    return fmax(tested, convicting_share(s, open));
}

static void settle_in_rounds(gc_arena *arena, settling *s, const gc_screen *screen, gc_pick *picks,
                             int count) {
    gc_product *p = s->product;
    gc_bring_to_host(p);
    float *shares = gc_screen_shares(arena, screen, s->given, p->error);
    /* A GPU's plain loop is quicker than this. */
    if (!gc_failed(p->error) && screen->truth.counts && !s->result.wrong.count && !s->given->activation &&
        arena->device->memory == GC_HOST)
        gc_recount_suspects(screen, shares);
    /* A wrong element below the screen's threshold shows that the threshold is too high for this data. */
    gc_suspects open =
        gc_list_suspects(arena, p, s->band, shares, fmin(gc_margins.suspect_share, s->least_wrong_share));
    double each = (double)(s->given->what.shape.k + cost_of_a_call);
    for (int64_t size = 32; !gc_failed(p->error); size = gc_min(4 * size, largest_round)) {
        close_replayed(s, &open, picks, count);
        if (s->largest_right_share > 1 && (double)open.open * each > work_left(s))
            loop_once(arena, s, screen, shares);
        /* The first round runs whatever the budget, so that each kind of suspect is replayed. */
        double mean_work = s->work / fmax((double)s->suspects_replayed, s->work / each / thorough_cost);
        int64_t affordable =
            open.round ? (int64_t)(work_left(s) / mean_work) : gc_dot_budget(s->given->what.shape.k) / 2;
        count = gc_next_suspects(&open, &s->result.wrong, picks, (int)gc_clamp(affordable, 1, size));
        /* Each round passes over all elements, which a map that cannot be finished is not worth. */
        bool is_hopeless =
            affordable < 8 || (s->result.wrong.count && (double)open.open * each > 16 * work_on_the_map);
        if (!count || (is_hopeless && open.round > (s->result.wrong.count ? 1 : 2) && open.open > 1))
            break;
        replay(s, picks, count);
    }
    if (open.open)
        account_for_the_rest(arena, s, &open,
                             s->result.wrong.count ? tested_convicting_share(arena, s, screen, &open, picks)
                                                   : INFINITY);
}

/* Rounds need the whole product on the host, and passes over it. A few suspects are quicker to replay one and
 * all, where nothing is wrong so far. Adds them to the picks, and returns the new count. */
static int replay_few_suspects(gc_arena *arena, settling *s, const gc_measurement *m, gc_pick *picks,
                               int count) {
    int64_t open = m->total.suspects - s->suspects_replayed;
    double work = (double)open * (double)(s->given->what.shape.k + cost_of_a_call) * thorough_cost;
    if (open <= 0 || s->result.wrong.count || s->given->activation || m->total.suspects > GC_MOST_CELLS ||
        m->total.suspects * elements_for_a_suspect > m->metrics.elements || work > work_left(s))
        return count;
    gc_pick *all = gc_list_all_suspects(arena, m, s->product->error);
    if (!all)
        return count;
    int more = add_best(picks, count, largest_round, all, (int)m->total.suspects) - count;
    replay(s, picks + count, more);
    return count + more;
}

static void settle_band(settling *s, gc_assumptions *given) {
    gc_error *error = s->product->error;
    gc_arena arena = {.device = s->product->arena.device};
    gc_measurement m = gc_screen_band(&arena, s->band, given, error);
    gc_pick *picks = gc_allocate(&arena, GC_HOST, largest_round, sizeof *picks, error);
    if (picks) {
        given->largest_expected = fmax(given->largest_expected, m.total.max_expected);
        s->result.metrics = gc_add_metrics(&s->result.metrics, &m.metrics);
        s->result.coverage.suspects += m.total.suspects;
        int count = pick_worst(s, &m, picks);
        replay(s, picks, count);
        count = replay_few_suspects(&arena, s, &m, picks, count);
        if (m.total.suspects > s->suspects_replayed || s->least_wrong_share < gc_margins.suspect_share)
            settle_in_rounds(&arena, s, &m.screen, picks, count);
    }
    gc_arena_free(&arena);
}

/* Normwise errors come from the largest elements, wherever they are. */
static void find_largest_expected(gc_product *p, gc_assumptions *given) {
    for (int64_t index = 0; index < gc_element_count(p) && !gc_failed(p->error);
         index = gc_band_end(&p->band)) {
        gc_arena arena = {.device = p->arena.device};
        gc_measurement m = gc_screen_band(&arena, gc_band_at(p, index), given, p->error);
        given->largest_expected = fmax(given->largest_expected, m.total.max_expected);
        gc_arena_free(&arena);
    }
}

gc_settlement gc_settle(gc_product *p, gc_assumptions *given) {
    gc_settlement result = {0};
    if (given->what.allowed.math == GC_MATH_NORMWISE && p->band_rows * p->band_cols < gc_element_count(p))
        find_largest_expected(p, given);
    for (int64_t index = 0; index < gc_element_count(p) && !gc_failed(p->error);
         index = gc_band_end(&p->band)) {
        const gc_truth_band *band = gc_band_at(p, index);
        settling s = {p,
                      given,
                      result,
                      band,
                      (double)(band->d.rows * band->d.cols) / (double)gc_element_count(p),
                      .least_wrong_share = INFINITY};
        settle_band(&s, given);
        result = s.result;
    }
    return result;
}
