#include "src/analysis/diagnosis.h"
#include "src/analysis/search.h"
#include "src/analysis/suspects.h"
#include <stdlib.h>

enum { BRIEF = 1, ARITHMETIC = 2, IN_PAIRS = 4, LAST_RESORT = 8, COSTLY = 16 };

/* The cheap ones come first. Of two that explain a result alike, the earlier is the likelier. */
static const struct {
    gc_family *search;
    unsigned uses;
} families[] = {{gc_suspect_flushing, ARITHMETIC | IN_PAIRS},
                {gc_suspect_output, 0},
                {gc_suspect_scalars, BRIEF | IN_PAIRS},
                {gc_suspect_inputs, BRIEF | ARITHMETIC | IN_PAIRS},
                {gc_suspect_stores, ARITHMETIC | IN_PAIRS},
                {gc_suspect_terms, BRIEF | IN_PAIRS},
                {gc_suspect_accumulators, ARITHMETIC | IN_PAIRS},
                {gc_suspect_reductions, ARITHMETIC | IN_PAIRS},
                {gc_suspect_carry, 0},
                {gc_suspect_layout, IN_PAIRS | COSTLY},
                {gc_suspect_misreads, IN_PAIRS | COSTLY},
                {gc_suspect_line_factors, LAST_RESORT | COSTLY},
                {gc_suspect_placement, LAST_RESORT | COSTLY}};

enum { family_count = GC_COUNT(families), most_firsts = 4, most_refits = 4, fewest_to_hold_out = 9 };

/* A prime above any count of witnesses, which takes them in a mixed order. */
enum { scrambler = 409 };

/* With this many distinct bits, no later family can do better by much. An explanation within `alike` bits of
 * the best is a look-alike. A fault must beat allowed arithmetic by `benefit_of_the_doubt`. */
static const double conclusive = 40, alike = 6, benefit_of_the_doubt = 16;

/* A hypothesis that takes much off the errors, and may be one of two. */
typedef struct lead {
    gc_hypothesis hypothesis;
    double score;
    int family;
} lead;

typedef struct inquest {
    const gc_symptoms *symptoms;
    bool is_brief, takes_leads, is_juror[GC_MAX_WITNESSES];
    bool any_factor; /* a common factor is not held against a fit, since alpha will be fitted again */
    gc_explanation best;
    double weights[GC_CAUSE_END]; /* the best of each cause that holds everywhere */
    lead leads[family_count];
    int lead_count, best_family;
} inquest;

/* A third of the witnesses or more are kept from the search. */
static inquest open_inquest(const gc_symptoms *s, bool is_brief) {
    inquest q = {s, is_brief, true, .best.test.weight = -INFINITY};
    int jurors = (int)gc_min(s->count < fewest_to_hold_out ? s->count : s->count - s->count / 3, GC_JURORS);
    for (int j = 0; j < jurors; j++)
        q.is_juror[(2 * j + 1) * s->count / (2 * jurors)] = true;
    for (int cause = 0; cause < GC_CAUSE_END; cause++)
        q.weights[cause] = -INFINITY;
    return q;
}

static bool fits_one_number(const gc_explanation *e) {
    return e->count == 1 && (e->parts->traits & (GC_FITTED | GC_PER_ELEMENT)) == GC_FITTED;
}

static bool holds_everywhere(const inquest *q) {
    return q->best.count && q->best.test.holding == q->symptoms->count;
}

/* Coarser arithmetic holds wherever the errors are small enough, so it must also predict them. A number that
 * was fitted to all of them may hide a better reason for it, and so may scattered wrong elements. */
static bool is_concluded(const inquest *q) {
    const gc_test *t = &q->best.test;
    const gc_trial *excusing = q->symptoms->excused_by;
    if (excusing && q->best.count == 1 && !gc_allows_finding(excusing, &q->best.parts->finding))
        return false;
    return holds_everywhere(q) && (gc_is_solid(q->symptoms->region) || q->best.count == 2) &&
           t->distinct >= conclusive && !fits_one_number(&q->best) &&
           (!gc_is_precision(q->best.parts->finding.cause) || 10 * t->close >= 9 * t->holding);
}

/* Then any fault that it hides is a small one. */
static bool follows_arithmetic(const inquest *q) {
    return holds_everywhere(q) && q->best.test.distinct >= conclusive &&
           gc_is_precision(q->best.parts->finding.cause);
}

/* On regular operands a fitted factor holds for many faults. One that predicts as much without it is the
 * reason. */
static bool gives_the_reason_for(const gc_explanation *e, const gc_explanation *fitted) {
    return e->count && !(e->parts->traits & GC_FITTED) && fits_one_number(fitted) &&
           e->test.standing == GC_PROVEN && e->test.close >= fitted->test.holding &&
           e->test.left <= fmax(2 * fitted->test.left, 0x1p-4);
}

static bool weigh(inquest *q, const gc_hypothesis *parts, int count) {
    gc_symptoms s = *q->symptoms;
    if (count == 1 && !parts->finding.type && s.sample != s.witnesses &&
        gc_allows_finding(s.trial, &parts->finding))
        return false;
    bool is_allowed = s.excused_by && count == 1 && gc_allows_finding(s.excused_by, &parts->finding);
    double bonus = is_allowed ? benefit_of_the_doubt : 0;
    s.excused_by = is_allowed ? NULL : s.excused_by;
    gc_test test = gc_test_hypothesis(&s, parts, count, q->is_juror,
                                      fits_one_number(&q->best) ? 0 : q->best.test.weight - bonus);
    test.weight += bonus;
    if (test.standing == GC_REFUTED)
        return false;
    if (count == 1 && test.holding == s.count)
        q->weights[parts->finding.cause] = fmax(q->weights[parts->finding.cause], test.weight);
    gc_explanation e = {{parts[0], parts[count - 1]}, count, test, 0};
    bool wins = gives_the_reason_for(&e, &q->best) ||
                (test.weight > q->best.test.weight && !gives_the_reason_for(&q->best, &e));
    q->best = wins ? e : q->best;
    return wins;
}

/* The jurors may belong to other symptoms than those that the gate tests. */
static void search_families(inquest *q, const gc_symptoms *of_jury, const bool *is_juror, unsigned wanted) {
    gc_search search;
    gc_begin_search(&search, of_jury, is_juror, q->any_factor);
    search.is_brief = q->is_brief;
    for (int f = 0; f < family_count && !is_concluded(q) && !gc_failed(of_jury->product->error); f++) {
        /* What is fitted to each element can mimic any cause that is more specific. */
        bool is_nearly_settled =
            10 * q->best.test.holding >= 9 * q->symptoms->count && q->best.test.distinct >= conclusive;
        if (!(wanted >> f & 1) || (families[f].uses & LAST_RESORT && is_nearly_settled) ||
            (families[f].uses & COSTLY && follows_arithmetic(q)))
            continue;
        gc_clear_shortlist(&search);
        families[f].search(&search);
        for (int i = 0; i < search.listed; i++)
            q->best_family = weigh(q, &search.shortlist[i], 1) ? f : q->best_family;
        if (search.listed && q->takes_leads && families[f].uses & IN_PAIRS &&
            search.scores[0] < gc_score_of_no_fault(&search))
            q->leads[q->lead_count++] = (lead){search.shortlist[0], search.scores[0], f};
    }
    q->takes_leads = false;
}

static unsigned bit_of(gc_family *search) {
    int f = 0;
    while (families[f].search != search)
        f++;
    return 1U << f;
}

static unsigned families_for(unsigned uses) {
    unsigned wanted = 0;
    for (int f = 0; f < family_count; f++)
        wanted |= (unsigned)((families[f].uses & uses) == uses) << f;
    return wanted;
}

/* Where only the tail of the errors is wrong, the other elements among them say more. */
static void search_with_bystanders(inquest *q, unsigned wanted) {
    gc_symptoms s = *q->symptoms;
    gc_witness jury[GC_JURORS];
    bool all[GC_JURORS];
    s.count = 0;
    for (int i = 0; i < q->symptoms->count && s.count < GC_JURORS / 3; i++)
        if (q->is_juror[i])
            jury[s.count++] = q->symptoms->witnesses[i];
    int wrong = s.count;
    for (int i = 0; i < s.sample_count && s.count < GC_JURORS; i++) {
        const gc_witness *w = &s.sample[i * scrambler % s.sample_count];
        if (gc_is_numeric(w) && w->nonzero && !gc_is_wrong_at(&s, w->row, w->col) &&
            (wrong < 4 || gc_is_within(s.region, w->row, w->col)))
            jury[s.count++] = *w;
    }
    s.witnesses = jury;
    memset(all, true, sizeof all);
    if (s.count > wrong)
        search_families(q, &s, all, wanted);
}

/* The witnesses as they stand once a hypothesis is granted. */
static gc_symptoms symptoms_given(gc_arena *arena, const gc_symptoms *s, const gc_hypothesis *given) {
    gc_symptoms rest = *s;
    int64_t room = gc_room_for(s->trial);
    gc_altered *altered = gc_new(arena, s->count, sizeof *altered, s->product->error);
    double *rooms = gc_allocate(arena, GC_HOST, s->count * room, sizeof *rooms, s->product->error);
    rest.sample = rest.witnesses = gc_new(arena, s->count, sizeof *rest.witnesses, s->product->error);
    rest.count = 0;
#pragma omp parallel for if (gc_worth_replay_threads(s->trial))
    for (int i = 0; i < (rest.witnesses ? s->count : 0); i++) {
        gc_altered *x = &altered[i];
        gc_alter(s, given, 1, &s->witnesses[i], rooms + i * room, x);
        gc_sum_up(&x->w);
        gc_first_envelope(&x->w);
        x->w.exact += x->shift;
        x->w.error -= x->shift;
    }
    for (int i = 0; rest.witnesses && i < s->count; i++)
        if (!altered[i].abstains && gc_is_numeric(&altered[i].w) && altered[i].trial.terms == s->trial->terms)
            rest.witnesses[rest.count++] = altered[i].w;
    rest.sample_count = rest.count;
    return rest;
}

static int by_score(const void *x, const void *y) {
    double p = ((const lead *)x)->score, q = ((const lead *)y)->score;
    return (p > q) - (p < q);
}

/* The best account of the errors that a hypothesis leaves. Its score is zero if it is proven, and infinite if
 * there is none. */
static lead search_given(const inquest *q, const gc_hypothesis *given, unsigned wanted) {
    gc_arena arena = {0};
    gc_symptoms rest = symptoms_given(&arena, q->symptoms, given);
    inquest second = open_inquest(&rest, q->is_brief);
    second.any_factor = (given->traits & (GC_FITTED | GC_IS_FACTOR)) == (GC_FITTED | GC_IS_FACTOR);
    if (2 * rest.count > q->symptoms->count)
        search_families(&second, &rest, second.is_juror, wanted);
    gc_arena_free(&arena);
    if (second.best.test.standing == GC_PROVEN && second.best.test.distinct >= conclusive / 2)
        return (lead){second.best.parts[0], 0, second.best_family};
    qsort(second.leads, (size_t)second.lead_count, sizeof *second.leads, by_score);
    return (lead){second.leads->hypothesis, second.lead_count ? 1 : INFINITY, second.leads->family};
}

/* Operands are read, terms are chosen, scalars are applied, and all of it is rounded. */
static int stage_of(const gc_hypothesis *h) {
    if (gc_is_precision(h->finding.cause))
        return h->traits & GC_ENDS_THE_SUM ? 5 : h->finding.sum.length ? 4 : 3;
    return h->finding.cause == GC_WRONG_LAYOUT || h->alter == gc_misread ? 0
           : h->finding.symptom == GC_TERM_RANGE                         ? 1
                                                                         : 2;
}

static void weigh_pair(inquest *q, const gc_hypothesis *x, const gc_hypothesis *y) {
    bool in_order = stage_of(x) <= stage_of(y);
    weigh(q, (const gc_hypothesis[]){*(in_order ? x : y), *(in_order ? y : x)}, 2);
}

/* Each of the two must be proven where the other is granted. Each blurs the other, so they are sought in
 * turn. */
static void search_second(inquest *q, const lead *first) {
    unsigned wanted = families_for(q->is_brief ? BRIEF : IN_PAIRS) & ~(1U << first->family);
    if (stage_of(&first->hypothesis) < 2 || stage_of(&first->hypothesis) > 3)
        wanted &= ~(bit_of(gc_suspect_layout) | bit_of(gc_suspect_misreads));
    if (stage_of(&first->hypothesis) == 4)
        wanted &= ~(bit_of(gc_suspect_accumulators) | bit_of(gc_suspect_reductions));
    if (first->hypothesis.finding.symptom == GC_TERM_RANGE &&
        first->hypothesis.finding.count == q->symptoms->trial->terms)
        return;
    lead pair[2] = {{first->hypothesis, 1, first->family}, search_given(q, &first->hypothesis, wanted)};
    /* A narrow sum is predicted only from the right inputs, so it proves their cut too. */
    if (stage_of(&pair[0].hypothesis) == 3 && stage_of(&pair[1].hypothesis) == 4 && pair[1].score == 0)
        weigh_pair(q, &pair[0].hypothesis, &pair[1].hypothesis);
    for (int turn = 0; turn < most_refits && isfinite(pair[0].score + pair[1].score); turn++) {
        /* A misreading can mimic lost terms. */
        unsigned again = 1U << pair[turn % 2].family;
        again |= again == bit_of(gc_suspect_misreads) && stage_of(&pair[1 - turn % 2].hypothesis) > 1
                     ? bit_of(gc_suspect_terms)
                     : 0;
        pair[turn % 2] = search_given(q, &pair[1 - turn % 2].hypothesis, again);
        if (pair[0].score + pair[1].score == 0) {
            weigh_pair(q, &pair[0].hypothesis, &pair[1].hypothesis);
            return;
        }
    }
}

static void allow(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms;
    gc_allow_finding(&x->trial, f);
}

/* Kernels often have a bug and coarse arithmetic together, and the order of a narrow sum may be unknown. */
static void try_under_coarser_arithmetic(inquest *q, const lead *first) {
    const gc_trial *trial = q->symptoms->trial, *excusing = q->symptoms->excused_by;
    gc_hypothesis coarser = {{GC_NARROW_REDUCTION, GC_BY_SIZE_ONLY, .type = trial->out_type}, allow, 8, 0};
    if (excusing && gc_is_narrower(excusing->allowed.accumulate, trial->allowed.accumulate))
        coarser.finding =
            (gc_finding){GC_NARROW_ACCUMULATOR, GC_BY_SIZE_ONLY, .type = excusing->allowed.accumulate};
    else if (excusing && gc_reduces_narrowly(excusing))
        coarser.finding.type = excusing->allowed.reduction;
    else if (trial->type == GC_F32 && gc_type_size(trial->out_type) > 2)
        coarser.finding = (gc_finding){GC_TF32, .symptom = GC_BY_SIZE_ONLY};
    /* Rounding slices to nearest gives sums of both signs no common factor. Other coarse arithmetic may. */
    int negative = 0;
    for (int i = 0; i < q->symptoms->count; i++)
        negative += q->symptoms->witnesses[i].sum < 0;
    bool is_unbiased = coarser.finding.cause == GC_NARROW_REDUCTION &&
                       first->hypothesis.traits & GC_IS_FACTOR &&
                       4 * gc_min(negative, q->symptoms->count - negative) >= q->symptoms->count;
    if (gc_is_precision(first->hypothesis.finding.cause) ||
        (first->hypothesis.traits & GC_FITTED && !is_unbiased) || gc_allows_finding(trial, &coarser.finding))
        return;
    gc_explanation before = q->best;
    weigh_pair(q, &first->hypothesis, &coarser);
    if (q->best.test.distinct < conclusive / 2)
        q->best = before;
}

/* Only the cheap families look for the second. */
static void search_second_briefly(inquest *q, const lead *first) {
    q->is_brief = true;
    search_second(q, first);
    q->is_brief = false;
}

static void search_pairs(inquest *q) {
    if (follows_arithmetic(q)) {
        search_second_briefly(q, &(lead){q->best.parts[0], 0, q->best_family});
        return;
    }
    qsort(q->leads, (size_t)q->lead_count, sizeof *q->leads, by_score);
    int firsts = (int)gc_min(q->lead_count, most_firsts);
    for (int i = 0; i < firsts && !is_concluded(q); i++)
        search_second(q, &q->leads[i]);
    /* A fitted scalar takes up a part of the other fault, and a small one gives no lead at all. */
    gc_hypothesis common[GC_COMMONEST];
    for (int i = 0, count = gc_commonest_scalar_faults(q->symptoms, common);
         i < count && !is_concluded(q) && !q->symptoms->excused_by; i++)
        search_second_briefly(q, &(lead){common[i], 0, __builtin_ctz(bit_of(gc_suspect_scalars))});
    for (int i = 0; i < firsts && q->best.count < 2 && !is_concluded(q); i++)
        try_under_coarser_arithmetic(q, &q->leads[i]);
}

/* On sparse operands many ranges fit the jurors alike. The witnesses that the best one misses tell them
 * apart. */
static void search_with_dissenters(inquest *q) {
    const gc_symptoms *s = q->symptoms;
    int seated[2] = {0};
    for (int i = 0; i < s->count; i++) {
        int at = i * scrambler % s->count;
        q->is_juror[at] = seated[q->best.test.holds[at]]++ < gc_min(GC_JURORS / 2, s->count / 3);
    }
    search_families(q, s, q->is_juror, 1U << q->best_family | bit_of(gc_suspect_terms));
}

/* Faults in different places spoil each other's fit, so these juries come from one end of the wrong elements.
 */
static void search_locally(inquest *q, int ends) {
    const gc_symptoms *s = q->symptoms;
    int jurors = (int)gc_min(s->count / 5, GC_JURORS / 2);
    for (int end = 0; end < ends && q->best.test.distinct < conclusive; end++) {
        gc_pick places[GC_MAX_WITNESSES];
        for (int i = 0; i < s->count; i++)
            places[i] = (gc_pick){(double)((end & 2 ? s->witnesses[i].col : i) * (end & 1 ? 1 : -1)), i};
        qsort(places, (size_t)s->count, sizeof *places, gc_by_falling_key);
        for (int i = 0; i < s->count; i++)
            q->is_juror[places[i].index] = i < jurors;
        search_families(q, s, q->is_juror, families_for(0));
    }
}

/* Too few to pay for a costly hypothesis. */
static bool has_few_bits(const gc_symptoms *s) {
    double bits = 0;
    for (const gc_witness *w = s->witnesses; w < s->witnesses + s->count; w++)
        bits += fmax(log2(fabs(w->error) / gc_envelope(w)), 0);
    return bits < conclusive / 4;
}

static gc_explanation conclude(inquest *q) {
    for (int cause = 0; q->best.count == 1 && cause < GC_CAUSE_END; cause++)
        if (cause != (int)q->best.parts->finding.cause && q->weights[cause] >= q->best.test.weight - alike)
            q->best.look_alikes |= 1ULL << cause;
    return q->best;
}

gc_explanation gc_diagnose(const gc_symptoms *s, bool is_brief) {
    inquest q = open_inquest(s, is_brief);
    search_families(&q, s, q.is_juror,
                    is_brief ? families_for(BRIEF)
                             : families_for(0) & ~(has_few_bits(s) ? families_for(COSTLY) : 0));
    if (is_brief || (gc_has_long_sums(s) && (q.best.count || !q.lead_count)))
        return conclude(&q);
    if (!is_concluded(&q) && q.best.test.distinct < conclusive &&
        (s->count < GC_JURORS || !gc_is_solid(s->region)))
        search_with_bystanders(&q, families_for(IN_PAIRS) & ~(has_few_bits(s) ? families_for(COSTLY) : 0));
    if (q.best.count && !holds_everywhere(&q) && s->count >= fewest_to_hold_out)
        search_with_dissenters(&q);
    bool has_one_bug = holds_everywhere(&q) && !gc_is_precision(q.best.parts->finding.cause) &&
                       !(q.best.parts->traits & (GC_PER_ELEMENT | GC_FITTED));
    if (!has_one_bug && s->count >= fewest_to_hold_out)
        search_pairs(&q);
    if (!holds_everywhere(&q) && s->count >= GC_JURORS && !s->excused_by && !gc_has_long_sums(s))
        search_locally(&q, gc_is_solid(s->region) ? 1 : 3);
    return conclude(&q);
}

gc_explanation gc_diagnose_arithmetic(const gc_symptoms *s) {
    inquest q = open_inquest(s, false);
    search_families(&q, s, q.is_juror, families_for(ARITHMETIC));
    return conclude(&q);
}
