#include "src/judge/diagnose/selection.h"

/* The cheap ones come first. Of two that explain a result alike, the earlier is the likelier. */
static const struct {
    gc_family *search;
    unsigned uses;
} families[] = {{gc_propose_flushing, GC_ARITHMETIC | GC_IN_PAIRS},
                {gc_propose_stored_values, GC_OF_THE_STORE},
                {gc_propose_activations, GC_OF_THE_STORE},
                {gc_propose_bias_faults, GC_BRIEF | GC_IN_PAIRS},
                {gc_propose_other_activations, GC_OF_THE_STORE},
                {gc_propose_narrow_epilogues, GC_ARITHMETIC | GC_IN_PAIRS},
                {gc_propose_siblings, GC_IN_PAIRS},
                {gc_propose_sums_of_codes, GC_ARITHMETIC | GC_IN_PAIRS},
                {gc_propose_narrow_scaling, GC_BRIEF | GC_ARITHMETIC | GC_IN_PAIRS},
                {gc_propose_encodings, GC_IN_PAIRS},
                {gc_propose_scale_faults, GC_BRIEF | GC_IN_PAIRS},
                {gc_propose_zero_faults, GC_BRIEF | GC_IN_PAIRS},
                {gc_propose_mishandled_parts, GC_BRIEF | GC_IN_PAIRS},
                {gc_propose_scalars, GC_BRIEF | GC_IN_PAIRS},
                {gc_propose_complex_scalars, GC_BRIEF | GC_IN_PAIRS},
                {gc_propose_narrow_inputs, GC_BRIEF | GC_ARITHMETIC | GC_IN_PAIRS},
                {gc_propose_narrow_outputs, GC_ARITHMETIC | GC_IN_PAIRS},
                {gc_propose_casts, 0},
                {gc_propose_terms, GC_BRIEF | GC_IN_PAIRS},
                {gc_propose_stored_products, GC_ARITHMETIC | GC_IN_PAIRS},
                {gc_propose_accumulators, GC_ARITHMETIC | GC_IN_PAIRS},
                {gc_propose_reductions, GC_ARITHMETIC | GC_IN_PAIRS},
                {gc_propose_carried_sums, 0},
                {gc_propose_stray_entry, 0},
                {gc_propose_quantisers, GC_IN_PAIRS | GC_COSTLY},
                {gc_propose_layouts, GC_IN_PAIRS | GC_COSTLY},
                {gc_propose_misreads, GC_IN_PAIRS | GC_COSTLY},
                {gc_propose_line_factors, GC_LAST_RESORT | GC_COSTLY},
                {gc_propose_misplacements, GC_LAST_RESORT | GC_COSTLY}};

_Static_assert(GC_COUNT(families) <= GC_MOST_FAMILIES, "each family needs a bit, and room for its lead");

gc_selection gc_open_selection(const gc_symptoms *s, bool is_brief) {
    gc_selection q = {s, is_brief, true, .best.test.weight = -INFINITY};
    int fitted = (int)gc_min(s->count < gc_margins.fewest_to_hold_out ? s->count : s->count - s->count / 3,
                             GC_MOST_FITTED);
    for (int j = 0; j < fitted; j++)
        q.is_fitted[(2 * j + 1) * s->count / (2 * fitted)] = true;
    for (int cause = 0; cause < GC_CAUSE_END; cause++)
        q.weights[cause] = -INFINITY;
    return q;
}

static bool is_fitted_once(const gc_hypothesis *h) {
    return (h->traits & (GC_FITTED | GC_PER_ELEMENT)) == GC_FITTED;
}

static bool fits_one_number(const gc_explanation *e) {
    return e->count == 1 && is_fitted_once(e->parts);
}

bool gc_holds_everywhere(const gc_selection *q) {
    return q->best.count && q->best.test.holding == q->symptoms->count;
}

/* Where one part of complex results is right, a cause that says why may be yet to come. */
static bool spares_a_part(const gc_symptoms *s) {
    int imaginary = 0;
    for (int i = 0; i < s->count; i++)
        imaginary += s->dots[i].col % 2 != 0;
    return s->given->of_complex && (imaginary == 0 || imaginary == s->count);
}

/* A tile of flipped bits may have a better reason. So may a stride that spoils one line only, or reads beyond
 * the matrix for some lines and leaves the last ones right. */
static bool has_an_unlikely_region(const gc_selection *q) {
    const gc_region *r = q->symptoms->region;
    gc_cause cause = q->best.parts->finding.cause;
    bool ends_early = r->in_rows.end < r->rows || r->in_cols.end < r->cols;
    return cause == GC_BIT_FLIP
               ? gc_makes_a_pattern(r->wrong)
               : cause == GC_WRONG_LAYOUT && (gc_is_one_row(r) || gc_is_one_column(r) ||
                                              (ends_early && q->best.test.close < q->best.test.holding));
}

/* Coarser arithmetic holds wherever the errors are small enough, so it must also predict them. A number that
 * was fitted to all of them may hide a better reason for it, and so may scattered wrong elements. */
bool gc_is_concluded(const gc_selection *q) {
    const gc_test *t = &q->best.test;
    const gc_assumptions *excusing = q->symptoms->excused_by;
    if (excusing && q->best.count == 1 && !gc_allows_finding(excusing, &q->best.parts->finding))
        return false;
    return gc_holds_everywhere(q) && !has_an_unlikely_region(q) &&
           (gc_is_solid(q->symptoms->region) || q->best.count == 2) &&
           t->distinct >= gc_margins.conclusive_bits && !fits_one_number(&q->best) &&
           (!gc_is_precision(q->best.parts->finding.cause) || gc_is_nearly_all(t->close, t->holding));
}

/* Then any fault that it hides is a small one. */
bool gc_follows_arithmetic(const gc_selection *q) {
    return gc_holds_everywhere(q) && q->best.test.distinct >= gc_margins.conclusive_bits &&
           gc_is_precision(q->best.parts->finding.cause);
}

/* On regular operands a fitted factor holds for many faults. One that predicts as much without it is the
 * reason. */
static bool gives_the_reason_for(const gc_explanation *e, const gc_explanation *fitted) {
    /* A pair with a guess by size holds on more than it predicts. */
    int predicted = fitted->count == 2 ? fitted->test.close : fitted->test.holding;
    if (!e->count || e->parts->traits & GC_FITTED || e->test.close < predicted ||
        e->test.holding < fitted->test.holding)
        return false;
    /* Flushing says why the zeros are just where the results are subnormal. */
    if (e->parts->finding.cause == GC_FLUSHED_SUBNORMALS && e->test.standing == GC_PROVEN &&
        fitted->count == 1 && fitted->parts->finding.cause == GC_UNWRITTEN)
        return true;
    /* A cut result is a factor too, and arithmetic that gives the factor also gives those that it misses. */
    if (fitted->count == 1 && fitted->parts->finding.cause == GC_TRUNCATED_OUTPUT &&
        e->test.standing == GC_PROVEN && !gc_is_nearly_all(fitted->test.holding, e->test.close))
        return true;
    /* The rivals are fitted numbers too, so arithmetic that gives the very number cannot beat them. */
    if (e->count == 1 && gc_is_precision(e->parts->finding.cause) && e->test.weight >= 0 && fitted->count &&
        is_fitted_once(fitted->parts) && fitted->test.standing == GC_PROVEN &&
        e->test.left <= gc_margins.handicap_of_a_fit * fitted->test.left)
        return true;
    return fits_one_number(fitted) && e->test.standing == GC_PROVEN &&
           e->test.left <= fmax(gc_margins.handicap_of_a_fit * fitted->test.left, gc_margins.close_share);
}

bool gc_weigh(gc_selection *q, const gc_hypothesis *parts, int count) {
    gc_symptoms s = *q->symptoms;
    if (count == 1 && !parts->finding.type && s.sample != s.dots &&
        gc_allows_finding(s.given, &parts->finding))
        return false;
    if (gc_is_far_fetched(&s, &parts[0].finding) || gc_is_far_fetched(&s, &parts[count - 1].finding))
        return false;
    bool is_allowed = s.excused_by && count == 1 && gc_allows_finding(s.excused_by, &parts->finding);
    /* A fault must beat allowed arithmetic by as much as any other rival. */
    double bonus = is_allowed ? gc_margins.bits_if_excused : 0;
    s.excused_by = is_allowed ? NULL : s.excused_by;
    gc_test test = gc_test_hypothesis(&s, parts, count, q->is_fitted,
                                      fits_one_number(&q->best) ? 0 : q->best.test.weight - bonus);
    test.weight += bonus;
    /* One of the many models gives any one or two values. */
    q->allowed_model_fits |= is_allowed && test.close == s.count && test.left <= gc_margins.close_share &&
                             s.count >= gc_margins.fewest_misrounded;
    if (test.standing == GC_REFUTED)
        return false;
    if (count == 1 && test.holding == s.count && parts->finding.cause != GC_UNEXPLAINED)
        q->weights[parts->finding.cause] = fmax(q->weights[parts->finding.cause], test.weight);
    gc_explanation e = {{parts[0], parts[count - 1]}, count, .test = test};
    bool wins = gives_the_reason_for(&e, &q->best) ||
                (test.weight > q->best.test.weight && !gives_the_reason_for(&q->best, &e));
    q->best = wins ? e : q->best;
    return wins;
}

void gc_search_families(gc_selection *q, const gc_symptoms *to_fit, const bool *is_fitted, unsigned wanted) {
    gc_search of_all;
    gc_begin_search(&of_all, to_fit, is_fitted, q->any_factor);
    of_all.is_brief = q->is_brief;
    gc_search of_sums = of_all;
    gc_narrow_search_to_sums(&of_sums, q->any_factor);
    gc_arena arena = {0};
    if (q->is_brief && gc_worth_replay_threads(to_fit->given) && !gc_has_long_sums(to_fit))
        of_sums.waiting =
            gc_allocate(&arena, GC_HOST, GC_MOST_WAITING, sizeof *of_sums.waiting, to_fit->product->error);
    for (int f = 0; f < GC_COUNT(families) && !gc_failed(to_fit->product->error); f++) {
        if (gc_is_concluded(q) && (families[f].uses & GC_COSTLY || !spares_a_part(q->symptoms)))
            break;
        /* What is fitted to each element can mimic any cause that is more specific. */
        bool is_nearly_settled = gc_is_nearly_all(q->best.test.holding, q->symptoms->count) &&
                                 q->best.test.distinct >= gc_margins.conclusive_bits;
        if (!(wanted >> f & 1) || (families[f].uses & GC_LAST_RESORT && is_nearly_settled) ||
            (families[f].uses & GC_COSTLY && gc_follows_arithmetic(q)))
            continue;
        gc_search *search = families[f].uses & GC_OF_THE_STORE ? &of_all : &of_sums;
        gc_clear_shortlist(search);
        families[f].search(search);
        gc_try_waiting_hypotheses(search);
        for (int i = 0; i < search->listed; i++)
            q->best_family = gc_weigh(q, &search->shortlist[i], 1) ? f : q->best_family;
        if (search->listed && q->takes_leads && families[f].uses & GC_IN_PAIRS &&
            search->scores[0] < gc_score_of_no_fault(search))
            q->leads[q->lead_count++] = (gc_lead){search->shortlist[0], search->scores[0], f};
    }
    gc_arena_free(&arena);
    q->takes_leads = false;
}

unsigned gc_family_bit(gc_family *search) {
    int f = 0;
    while (families[f].search != search)
        f++;
    return 1U << f;
}

unsigned gc_families_for(unsigned uses) {
    unsigned wanted = 0;
    for (int f = 0; f < GC_COUNT(families); f++)
        wanted |= (unsigned)((families[f].uses & uses) == uses) << f;
    return wanted;
}
