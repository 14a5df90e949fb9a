/* Terms of K that are missing, repeated, or at its end read from the wrong place. */
#include "src/judge/hypotheses/families.h"
#include <stdlib.h>

enum {
    most_pairs = 1 << 20,
    longest_tail = 256,
    longest_short_range = 32,
    most_short_ranges = 1 << 18,
    most_waiting = 2048
};

static void alter_terms(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms;
    int64_t terms = gc_stated_terms(&x->given), parts = gc_parts_of_entry(&x->given);
    double *a = gc_lines_to_alter(x), *b = a + parts * terms;
    for (int64_t first = f->first; first < terms; first += f->period ? f->period : terms)
        for (int64_t k = parts * first; k < parts * gc_min(first + f->count, terms); k++)
            if (f->cause == GC_K_TERMS_DROPPED)
                a[k] = b[k] = 0;
            else
                a[k] *= 2;
}

typedef struct ranges {
    gc_search *search;
    /* sums[k · GC_MOST_FITTED + j] is alpha times dot j's first k terms, of every period. */
    const double *sums;
    int64_t length, period;
    double cost;
    double pull[GC_MOST_FITTED]; /* the errors, weighted */
} ranges;

/* Most lengths are those of a tile, or what is left of K or of a period beyond a whole number of tiles. */
static double cost_of_end(int64_t length, int64_t count) {
    double cost = 1 + gc_cost_of_number(count);
    return (length - count) % gc_max(2LL << gc_exponent((double)count), 4) == 0 ? fmin(cost, 3) : cost;
}

static double cost_of_range(int64_t length, int64_t first, int64_t count) {
    if (count == length)
        return 4;
    if (first == 0 || first + count == length)
        return cost_of_end(length, count) + (first ? 0 : 2);
    int64_t alignment = gc_min(first & -first, count & -count);
    return 2 + gc_cost_of_number(count) + log2((double)length / (double)alignment);
}

gc_hypothesis gc_last_terms_dropped(int64_t terms, int64_t count) {
    return (gc_hypothesis){{GC_K_TERMS_DROPPED, GC_TERM_RANGE, .first = terms - count, .count = count},
                           alter_terms,
                           2 + cost_of_end(terms, count),
                           0};
}

static inline double misfit_of(const ranges *r, int64_t first, int64_t count, bool *is_dropped) {
    const gc_search *s = r->search;
    const double *from = r->sums + first * GC_MOST_FITTED, *to = from + count * GC_MOST_FITTED;
    double shifts[GC_MOST_FITTED], along[4] = {0};
    for (int j = 0; j < GC_MOST_FITTED; j++)
        shifts[j] = to[j] - from[j];
    for (int j = 0; j < GC_MOST_FITTED; j += 4)
        for (int n = 0; n < 4; n++)
            along[n] += shifts[j + n] * s->weight[j + n] * r->pull[j + n];
    *is_dropped = along[0] + along[1] + along[2] + along[3] < 0;
    for (int j = 0; *is_dropped && j < GC_MOST_FITTED; j++)
        shifts[j] = -shifts[j];
    return gc_misfit(s, shifts);
}

static inline void consider(ranges *r, int64_t first, int64_t count) {
    gc_search *s = r->search;
    bool is_dropped;
    double misfit = misfit_of(r, first, count, &is_dropped);
    /* With no C to say otherwise, a result without any of its terms is likelier unwritten. */
    if (!(misfit < s->bar) ||
        (is_dropped && count == gc_stated_terms(s->symptoms->given) && !s->symptoms->product->problem.c.data))
        return;
    gc_hypothesis h = {{.cause = is_dropped ? GC_K_TERMS_DROPPED : GC_K_TERMS_REPEATED,
                        .symptom = GC_TERM_RANGE,
                        .first = first,
                        .count = count,
                        .period = first + r->period < gc_stated_terms(s->symptoms->given) ? r->period : 0},
                       alter_terms,
                       r->cost + (is_dropped ? 1 : 2) + cost_of_range(r->length, first, count),
                       count == r->length ? GC_IS_FACTOR | GC_IS_CONSTANT : 0};
    gc_list_hypothesis(s, &h, misfit);
}

static ranges ranges_over(gc_search *s, const double *sums, int64_t period, double cost) {
    ranges r = {s, sums, period ? period : gc_stated_terms(s->symptoms->given), period, cost, {0}};
    double along = 0;
    for (int j = 0; j < s->count; j++)
        along += (s->error[j] * s->weight[j]) * (s->product[j] * s->weight[j]);
    double bias = fmax(fmin(gc_ratio(along, s->product_squares), s->most_bias), -s->most_bias);
    for (int j = 0; j < s->count; j++)
        r.pull[j] = (s->error[j] - bias * s->product[j]) * s->weight[j];
    return r;
}

/* Ranges that wait for threads to find their misfits. Few are then worth considering. */
typedef struct waiting_ranges {
    int count;
    struct waiting_range {
        int32_t first, count;
        double misfit;
    } at[most_waiting];
} waiting_ranges;

GC_VECTORIZED static void find_misfit(const ranges *r, struct waiting_range *range) {
    bool is_dropped;
    range->misfit = misfit_of(r, range->first, range->count, &is_dropped);
}

static void consider_waiting(ranges *r, waiting_ranges *w) {
#pragma omp parallel for if (w->count > most_waiting / 2)
    for (int i = 0; i < w->count; i++)
        find_misfit(r, &w->at[i]);
    for (int i = 0; i < w->count; i++)
        if (w->at[i].misfit < r->search->bar)
            consider(r, w->at[i].first, w->at[i].count);
    w->count = 0;
}

static void consider_soon(ranges *r, waiting_ranges *w, int64_t first, int64_t count) {
    w->at[w->count++] = (struct waiting_range){(int32_t)first, (int32_t)count, 0};
    if (w->count == most_waiting)
        consider_waiting(r, w);
}

/* Ranges that touch an end, and tiles of every power of two. */
static void search_ends_and_tiles(ranges *r) {
    waiting_ranges w;
    w.count = 0;
    for (int64_t count = 1; count < r->length + !r->period; count++) {
        consider_soon(r, &w, r->length - count, count);
        consider_soon(r, &w, 0, count);
    }
    for (int64_t tile = 1; tile < r->length; tile *= 2)
        for (int64_t first = tile; first + tile < r->length; first += tile)
            consider_soon(r, &w, first, tile);
    consider_waiting(r, &w);
}

GC_VECTORIZED static void search_short_ranges(ranges *r) {
    for (int64_t count = 2; count <= gc_clamp(most_short_ranges / r->length, 0, longest_short_range); count++)
        for (int64_t first = 1; first + count < r->length; first++)
            consider(r, first, count);
}

/* Moves each end of the best range so far to wherever it fits best. */
GC_VECTORIZED static void refine(ranges *r) {
    const gc_finding *best = &r->search->shortlist[0].finding;
    for (int turn = 0; turn < 3 && r->search->listed && best->symptom == GC_TERM_RANGE && !best->period;
         turn++) {
        int64_t first = best->first, end = first + best->count;
        for (int64_t k = turn % 2 ? first + 1 : 0; k < (turn % 2 ? r->length : end); k++)
            consider(r, turn % 2 ? first : k, turn % 2 ? k - first : end - k);
    }
}

GC_VECTORIZED static void search_period(const ranges *all, double *folded, int64_t period, double cost) {
    int64_t terms = all->length;
    memset(folded, 0, (size_t)(period + 1) * GC_MOST_FITTED * sizeof *folded);
    for (int64_t first = 0; first < terms; first += period)
        for (int64_t k = 1; k <= period; k++)
            for (int j = 0; j < GC_MOST_FITTED; j++)
                folded[k * GC_MOST_FITTED + j] += all->sums[gc_min(first + k, terms) * GC_MOST_FITTED + j] -
                                                  all->sums[first * GC_MOST_FITTED + j];
    ranges r = ranges_over(all->search, folded, period, cost);
    search_ends_and_tiles(&r);
}

/* The same range of every tile, or of every split. */
static void search_periods(const ranges *all) {
    gc_search *s = all->search;
    int64_t terms = gc_stated_terms(s->symptoms->given);
    gc_arena arena = {0};
    double *folded = gc_allocate(&arena, GC_HOST, (terms + 1) * GC_MOST_FITTED, sizeof *folded,
                                 s->symptoms->product->error);
    for (int64_t period = 2; folded && period < terms && period <= 4096; period *= 2)
        search_period(all, folded, period, 5);
    for (int slices = 2; folded && slices <= 32 && terms / slices > 1; slices += slices < 8 ? 1 : slices)
        for (int64_t period = terms / slices; period <= gc_ceil_div(terms, slices); period++)
            search_period(all, folded, period, 3 + gc_cost_of_number(slices));
    gc_arena_free(&arena);
}

static int by_key(const void *x, const void *y) {
    double p = ((const gc_pick *)x)->key, q = ((const gc_pick *)y)->key;
    return (p > q) - (p < q);
}

static double tolerance_of(const gc_search *s, int j) {
    return fmin(2 * s->fitted[j]->noise + s->rounding[j], fabs(s->error[j]) / 2);
}

/* Any range: two of the first dot's partial sums that differ by its error, if the last dot agrees. */
static void search_middle(ranges *r) {
    gc_search *s = r->search;
    int64_t count = r->length + 1, pairs = 0;
    gc_arena arena = {0};
    gc_pick *sums = gc_allocate(&arena, GC_HOST, count, sizeof *sums, s->symptoms->product->error);
    if (!sums)
        return;
    for (int64_t k = 0; k < count; k++)
        sums[k] = (gc_pick){r->sums[k * GC_MOST_FITTED], k};
    qsort(sums, (size_t)count, sizeof *sums, by_key);
    int last = s->count - 1;
    double error = s->error[0], tolerance = tolerance_of(s, 0), of_last = 2 * tolerance_of(s, last);
    for (int64_t from = 0, start = 0; from < count && pairs < most_pairs; from++) {
        while (start < count && sums[start].key < sums[from].key + error - tolerance)
            start++;
        for (int64_t to = start; to < count && sums[to].key <= sums[from].key + error + tolerance;
             to++, pairs++) {
            int64_t p = sums[from].index, q = sums[to].index;
            if (p == q || fabs(r->sums[q * GC_MOST_FITTED + last] - r->sums[p * GC_MOST_FITTED + last] -
                               s->error[last]) > of_last)
                continue;
            consider(r, gc_min(p, q), llabs(p - q));
            pairs += 16;
        }
    }
    gc_arena_free(&arena);
}

static void consider_tail_from(const ranges *r, gc_finding f, int64_t source) {
    gc_search *s = r->search;
    double shifts[GC_MOST_FITTED] = {0};
    const double *before = r->sums + f.first * GC_MOST_FITTED, *all = before + f.count * GC_MOST_FITTED;
    for (int j = 0, missed = 0; j < s->count; j++) {
        const gc_dot *dot = s->fitted[j];
        int64_t parts = gc_parts_of_entry(dot->given);
        double instead =
            gc_sum_of_products(dot->a + parts * (f.operands & GC_OF_A ? source : f.first),
                               dot->b + parts * (f.operands & GC_OF_B ? source : f.first), parts * f.count);
        shifts[j] = dot->given->what.alpha * instead - (all[j] - before[j]);
        missed += fabs(s->error[j] - shifts[j]) > fabs(s->error[j]) / 4 + s->rounding[j];
        if (missed > 1 + j / 2)
            return;
    }
    f.map = (gc_index_map){GC_SHIFTED, .amount = source - f.first};
    double cost = 7 + (source ? fmin(gc_cost_of_number(source), gc_cost_of_number(f.first - source)) + 1 : 0);
    gc_propose(s, &(gc_hypothesis){f, gc_misread, cost, 0}, shifts);
}

/* The remainder of K beyond whole tiles, read from near either end. */
static void search_misread_tail(const ranges *r) {
    int64_t terms = r->length;
    for (int64_t tile = 2, tried = 0; tile <= longest_tail && tile < terms; tile *= 2) {
        gc_finding f = {GC_K_TERMS_DROPPED, GC_TAIL_FROM_ELSEWHERE, .first = terms - terms % tile,
                        .count = terms % tile};
        for (f.operands = GC_OF_A; f.count > tried && f.operands <= (GC_OF_A | GC_OF_B); f.operands++)
            for (int64_t source = 0; source < f.first; source++)
                if (source < 2 * longest_tail || source >= terms - 8 * longest_tail)
                    consider_tail_from(r, f, source);
        tried = f.count;
    }
}

/* Whether the best so far leaves no more than noise. */
static bool is_found(const gc_search *s) {
    return s->listed && s->count > GC_FIRST_FITTED && s->misfits[0] < s->count / 4.0 &&
           s->misfits[0] < s->baseline / 1024;
}

static void find_sums(const gc_search *s, double *sums) {
    int64_t terms = gc_stated_terms(s->symptoms->given);
    int64_t parts = gc_parts_of_entry(s->symptoms->given);
    long double running[GC_MOST_FITTED] = {0};
    /* A thread takes the dots that share a cache line. */
#pragma omp parallel for if (terms >= 1024)
    for (int first_dot = 0; first_dot < s->count; first_dot += 8)
        for (int64_t first = 0; first < terms; first += 64)
            for (int j = first_dot; j < gc_min(first_dot + 8, s->count); j++) {
                const gc_dot *dot = s->fitted[j];
                long double sum = running[j];
                for (int64_t k = first; k < gc_min(first + 64, terms); k++) {
                    for (int64_t at = parts * k; at < parts * (k + 1); at++)
                        sum += (long double)dot->a[at] * dot->b[at];
                    sums[(k + 1) * GC_MOST_FITTED + j] = (double)(dot->given->what.alpha * sum);
                }
                running[j] = sum;
            }
}

static void search_ranges(ranges *r) {
    gc_search *s = r->search;
    search_ends_and_tiles(r);
    refine(r);
    if (s->is_brief || is_found(s))
        return;
    search_periods(r);
    if (!is_found(s))
        search_misread_tail(r);
    if (!is_found(s) && isfinite(r->sums[r->length * GC_MOST_FITTED]))
        search_middle(r);
    if (!is_found(s))
        search_short_ranges(r);
    refine(r);
}

/* Most right results err by far less than one term. */
static bool errors_are_below_a_term(const gc_search *s) {
    for (int j = 0; j < s->count; j++)
        if (fabs(s->error[j]) * sqrt((double)s->fitted[j]->nonzero) >
            fabs(s->fitted[j]->given->what.alpha) * s->fitted[j]->norm / 16)
            return false;
    return true;
}

void gc_propose_terms(gc_search *s) {
    const gc_assumptions *given = s->symptoms->given;
    if (!given->what.shape.k || given->what.alpha == 0 || (s->is_brief && errors_are_below_a_term(s)))
        return;
    gc_arena arena = {0};
    double *sums = gc_new(&arena, (gc_stated_terms(given) + 1) * GC_MOST_FITTED, sizeof *sums,
                          s->symptoms->product->error);
    if (sums) {
        find_sums(s, sums);
        ranges r = ranges_over(s, sums, 0, 0);
        search_ranges(&r);
    }
    gc_arena_free(&arena);
}
