/* Where a sum has one or two terms, a repeated term is a factor of 2, a lost one an unwritten result, and a
 * misread one another element's value. The wrong elements fit both readings alike. The right ones among them
 * decide: a fault of the terms spares them by itself, and the other reading must pick its victims by chance.
 */
#include "src/judge/diagnose/scattered.h"

enum { most_witnesses = GC_MOST_FITTED / 2 };

static bool has_sparse_terms(const gc_symptoms *s) {
    int sparse = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++)
        sparse += (double)dot->nonzero <= gc_margins.good_part * (double)s->given->what.shape.k;
    return gc_is_most(sparse, s->count);
}

/* The right elements among the wrong ones that the hypothesis would have made wrong too. */
static int find_witnesses(const gc_symptoms *s, const gc_hypothesis *h, double *room,
                          const gc_dot *witnesses[GC_MAX_DOTS]) {
    int count = 0;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++) {
        if (!gc_shows_a_right_sum(s, dot) || !gc_is_within(s->region, dot->row, dot->col))
            continue;
        gc_altered x;
        gc_alter(s, h, 1, dot, room, &x);
        if (!x.abstains && !gc_holds(&x))
            witnesses[count++] = dot;
    }
    return count;
}

/* The bits that it takes to say which of so many elements are the wrong ones. */
static double bits_of_choosing(int wrong, int spared) {
    double all = wrong + spared;
    return wrong * log2(all / wrong) + spared * log2(all / spared) - log2(all + 1);
}

/* The fault takes the best one's place and its evidence, if it gives every wrong value. */
static bool replace_best(gc_selection *q, const gc_hypothesis *fault) {
    if (!gc_comes_close(q->symptoms, fault, 1))
        return false;
    gc_test test = gc_test_hypothesis(q->symptoms, fault, 1, q->is_fitted, -INFINITY);
    if (test.close < q->symptoms->count)
        return false;
    test.standing = GC_PROVEN;
    test.weight = fmax(test.weight, q->best.test.weight);
    test.distinct = fmax(test.distinct, q->best.test.distinct);
    q->best = (gc_explanation){{*fault, *fault}, 1, .test = test};
    return true;
}

static void search_terms(gc_selection *q, const gc_dot *const *witnesses, int count, double *room) {
    gc_symptoms both = *q->symptoms;
    gc_dot dots[GC_MOST_FITTED];
    bool all[GC_MOST_FITTED];
    int spared = (int)gc_min(count, most_witnesses), wrong = (int)gc_min(both.count, GC_MOST_FITTED - spared);
    for (int i = 0; i < wrong; i++)
        dots[i] = both.dots[i * both.count / wrong];
    for (int i = 0; i < spared; i++)
        dots[wrong + i] = *witnesses[i * count / spared];
    double most_cost = q->best.parts->cost + bits_of_choosing(both.count, count);
    both.dots = dots;
    both.count = wrong + spared;
    memset(all, true, sizeof all);
    gc_search search;
    gc_begin_search(&search, &both, all, false);
    const gc_dot *against[GC_MAX_DOTS];
    gc_family *const families[] = {gc_propose_terms, gc_propose_misreads};
    for (int f = 0; f < GC_COUNT(families); f++) {
        gc_clear_shortlist(&search);
        families[f](&search);
        for (const gc_hypothesis *h = search.shortlist; h < search.shortlist + search.listed; h++)
            if (h->cost < most_cost && !find_witnesses(q->symptoms, h, room, against) && replace_best(q, h))
                return;
    }
}

void gc_explain_scatter(gc_selection *q) {
    const gc_symptoms *s = q->symptoms;
    if (q->best.count != 1 || !gc_names_a_bug(&q->best) || q->best.test.standing != GC_PROVEN ||
        q->best.parts->traits & GC_PER_ELEMENT || gc_is_solid(s->region) || !has_sparse_terms(s))
        return;
    gc_arena arena = {0};
    double *room = gc_new_room(&arena, s);
    const gc_dot *witnesses[GC_MAX_DOTS];
    int count = room ? find_witnesses(s, q->best.parts, room, witnesses) : 0;
    if (count)
        search_terms(q, witnesses, count, room);
    gc_arena_free(&arena);
}
