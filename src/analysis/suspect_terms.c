/* Terms of K that are missing, repeated, or read from the wrong place. One witness leads each search, a few
 * more thin out its candidates, and only those are weighed. */
#include "src/analysis/diagnosis.h"
#include <stdlib.h>

enum { jurors = 6, most_weighed = 400, most_pairs = 1 << 20, longest_tail = 256 };

typedef struct search {
    gc_diagnosis *dx;
    int lead, weighed;
    double tolerance[GC_MAX_WITNESSES];
} search;

static double range_sum(const double *prefix, int64_t terms, const gc_finding *f) {
    double sum = 0;
    for (int64_t first = f->first; first < terms; first += f->period ? f->period : terms)
        sum += prefix[gc_min(first + f->count, terms)] - prefix[first];
    return sum;
}

static inline double shift_of(const gc_diagnosis *dx, int i, const gc_finding *f) {
    const double *prefix = dx->prefix[i];
    int64_t terms = dx->trial->terms;
    if (f->symptom == GC_TERM_RANGE)
        return (f->cause == GC_K_TERMS_DROPPED ? -1 : 1) * dx->trial->alpha * range_sum(prefix, terms, f);
    int64_t tail = terms - f->count;
    const double *a = dx->wrong[i]->a + (f->operands & GC_OF_A ? f->first : tail);
    const double *b = dx->wrong[i]->b + (f->operands & GC_OF_B ? f->first : tail);
    double instead = 0;
    for (int64_t k = 0; k < f->count; k++)
        instead += a[k] * b[k];
    return dx->trial->alpha * (instead - (prefix[terms] - prefix[tail]));
}

static inline bool could_explain(const search *s, int i, const gc_finding *f) {
    return fabs(s->dx->wrong[i]->error - shift_of(s->dx, i, f)) <= s->tolerance[i];
}

static void put_to_jurors(search *s, gc_finding f, double cost) {
    gc_diagnosis *dx = s->dx;
    /* With every term lost, there is nothing left to round. */
    if (f.cause == GC_K_TERMS_DROPPED && f.count == dx->trial->terms && dx->trial->beta == 0 &&
        dx->wrong[s->lead]->d != 0)
        return;
    int asked = (int)gc_min(jurors, dx->count - 1), against = 0;
    for (int n = 1; n <= asked; n++) {
        int i = (s->lead + n) % dx->count;
        against += !could_explain(s, i, &f);
        if (3 * against > asked)
            return;
    }
    gc_prediction p = {0};
    for (int i = 0; i < dx->count; i++)
        p.shift[i] = shift_of(dx, i, &f);
    s->weighed++;
    /* With no jurors, the best of so many ranges is often close by chance. */
    gc_weigh(dx, f, &p, cost + (asked ? 0 : 5));
}

static inline void consider(search *s, gc_finding f, double cost) {
    if (s->weighed < most_weighed && could_explain(s, s->lead, &f))
        put_to_jurors(s, f, cost);
}

static gc_finding range(gc_cause cause, int64_t first, int64_t count, int64_t period) {
    return (gc_finding){
        .cause = cause, .symptom = GC_TERM_RANGE, .first = first, .count = count, .period = period};
}

/* Ranges that touch an end of K or of each period, and single terms. */
GC_VECTORIZED static void search_ends(search *s, gc_cause cause, int64_t period) {
    int64_t length = period ? period : s->dx->trial->terms;
    double cost = (period ? 10 : 2) + (cause == GC_K_TERMS_REPEATED);
    double single = cost + 3 + log2((double)length);
    for (int64_t count = 1; count <= length - (period != 0); count++) {
        double choice = cost + gc_exponent((double)count);
        consider(s, range(cause, length - count, count, period), choice + 2);
        consider(s, range(cause, 0, count, period), choice + 3);
        consider(s, range(cause, count - 1, 1, period), single);
    }
}

static void search_periods(search *s, gc_cause cause) {
    int64_t terms = s->dx->trial->terms;
    for (int64_t period = 2; period < terms && period <= 4096; period *= 2)
        search_ends(s, cause, period);
    for (int slices = 2; slices <= 32 && terms / slices > 1 && !gc_is_settled(s->dx);
         slices += slices < 8 ? 1 : slices) {
        search_ends(s, cause, terms / slices);
        if (terms % slices)
            search_ends(s, cause, terms / slices + 1);
    }
}

typedef struct partial_sum {
    double value;
    int64_t count;
} partial_sum;

static int by_value(const void *x, const void *y) {
    double p = ((const partial_sum *)x)->value, q = ((const partial_sum *)y)->value;
    return (p > q) - (p < q);
}

/* Any range: two of the lead's partial sums that differ by its error. Their order tells dropped from
 * repeated. */
static void search_middle(search *s) {
    gc_diagnosis *dx = s->dx;
    int64_t count = dx->trial->terms + 1, pairs = 0;
    double cost = 6 + 2 * log2((double)count);
    gc_arena arena = {0};
    partial_sum *sums = gc_allocate(&arena, GC_HOST, count, sizeof *sums, dx->error);
    if (!sums)
        return;
    for (int64_t k = 0; k < count; k++)
        sums[k] = (partial_sum){dx->trial->alpha * dx->prefix[s->lead][k], k};
    qsort(sums, (size_t)count, sizeof *sums, by_value);
    double error = dx->wrong[s->lead]->error, tolerance = gc_search_tolerance(dx->wrong[s->lead]);
    for (int64_t from = 0, start = 0; from < count && pairs < most_pairs; from++) {
        while (start < count && sums[start].value < sums[from].value + error - tolerance)
            start++;
        for (int64_t to = start; to < count && sums[to].value <= sums[from].value + error + tolerance;
             to++, pairs++) {
            int64_t span = sums[to].count - sums[from].count;
            consider(s,
                     range(span < 0 ? GC_K_TERMS_DROPPED : GC_K_TERMS_REPEATED,
                           gc_min(sums[to].count, sums[from].count), llabs(span), 0),
                     cost);
        }
    }
    gc_arena_free(&arena);
}

/* Whole tiles, which are too many for search_middle where the envelope is wide. */
static void search_tiles(search *s, gc_cause cause) {
    int64_t terms = s->dx->trial->terms;
    for (int64_t tile = 2; tile < terms; tile *= 2)
        for (int64_t first = tile; first + tile <= terms; first += tile)
            consider(s, range(cause, first, tile, 0), 8 + log2((double)terms / (double)tile));
}

static void search_misread_tail(search *s) {
    int64_t terms = s->dx->trial->terms;
    for (int64_t tile = 2, tried = 0; tile <= longest_tail && tile < terms; tile *= 2) {
        gc_finding f = {
            .cause = GC_K_TERMS_DROPPED, .symptom = GC_TAIL_FROM_ELSEWHERE, .count = terms % tile};
        for (f.operands = GC_OF_A; f.count > tried && f.operands <= (GC_OF_A | GC_OF_B); f.operands++)
            for (f.first = 0; f.first < terms - f.count; f.first++)
                if (f.first < 2 * longest_tail || f.first >= terms - 8 * longest_tail)
                    consider(s, f, 10 + log2((double)terms));
        tried = f.count;
    }
}

void gc_suspect_terms(gc_diagnosis *dx) {
    /* Two leads, in case the first belongs to another fault. */
    for (int turn = 0; turn < 2 && turn < dx->count && dx->trial->alpha != 0; turn++) {
        search s = {dx, turn * dx->count / 2, 0, {0}};
        for (int i = 0; i < dx->count; i++)
            s.tolerance[i] = gc_search_tolerance(dx->wrong[i]);
        if (!gc_is_numeric(dx->wrong[s.lead]) || !isfinite(dx->prefix[s.lead][dx->trial->terms]) ||
            (turn && gc_is_settled(dx)))
            continue;
        for (gc_cause cause = GC_K_TERMS_DROPPED; cause <= GC_K_TERMS_REPEATED; cause++) {
            s.weighed = 0;
            search_tiles(&s, cause);
            search_ends(&s, cause, 0);
        }
        s.weighed = 0;
        if (!gc_is_settled(dx))
            search_misread_tail(&s);
        for (gc_cause cause = GC_K_TERMS_DROPPED; cause <= GC_K_TERMS_REPEATED && !gc_is_settled(dx); cause++)
            search_periods(&s, cause);
        s.weighed = 0;
        if (!gc_is_settled(dx))
            search_middle(&s);
    }
}
