#include "src/judge/diagnose/pairs.h"
#include "src/judge/diagnose/neighbours.h"
#include <stdlib.h>

enum { most_firsts = 4, most_refits = 4 };

/* The dots as they stand once a hypothesis is granted. */
static gc_symptoms symptoms_given(gc_arena *arena, const gc_symptoms *s, const gc_hypothesis *given) {
    gc_symptoms rest = *s;
    int64_t room = gc_room_for(s->given);
    gc_altered *altered = gc_new(arena, s->count, sizeof *altered, s->product->error);
    double *rooms = gc_allocate(arena, GC_HOST, s->count * room, sizeof *rooms, s->product->error);
    rest.sample = rest.dots = gc_new(arena, s->count, sizeof *rest.dots, s->product->error);
    rest.count = 0;
#pragma omp parallel for if (gc_worth_replay_threads(s->given))
    for (int i = 0; i < (rest.dots ? s->count : 0); i++) {
        gc_altered *x = &altered[i];
        gc_alter(s, given, 1, &s->dots[i], rooms + i * room, x);
        gc_sum_up(&x->dot);
        gc_first_envelope(&x->dot);
        x->dot.exact += x->shift;
        x->dot.error -= x->shift;
        /* Scales come after the unit, so a wrong one multiplies what the unit lost too. */
        x->dot.sum += given->finding.symptom == GC_IN_THE_UNIT ? gc_ratio(x->shift, x->given.what.alpha) : 0;
    }
    for (int i = 0; rest.dots && i < s->count; i++)
        if (!altered[i].abstains && gc_is_numeric(&altered[i].dot) &&
            altered[i].given.what.shape.k == s->given->what.shape.k)
            rest.dots[rest.count++] = altered[i].dot;
    rest.sample_count = rest.count;
    return rest;
}

static int by_score(const void *x, const void *y) {
    double p = ((const gc_lead *)x)->score, q = ((const gc_lead *)y)->score;
    return (p > q) - (p < q);
}

/* The best account of the errors that a hypothesis leaves. Its score is zero if it is proven, and infinite if
 * there is none. */
static gc_lead search_given(const gc_selection *q, const gc_hypothesis *given, unsigned wanted) {
    gc_arena arena = {0};
    gc_symptoms rest = symptoms_given(&arena, q->symptoms, given);
    /* Steps of many terms leave the allowance nothing to swallow. The pair must still beat it. */
    rest.excused_by = gc_terms_in_a_step(&given->finding) > 1 ? NULL : rest.excused_by;
    gc_selection second = gc_open_selection(&rest, q->is_brief);
    second.any_factor = (given->traits & (GC_FITTED | GC_IS_FACTOR)) == (GC_FITTED | GC_IS_FACTOR);
    if (gc_is_most(rest.count, q->symptoms->count))
        gc_search_families(&second, &rest, second.is_fitted, wanted);
    gc_arena_free(&arena);
    if (second.best.test.standing == GC_PROVEN && second.best.test.distinct >= gc_margins.conclusive_bits / 2)
        return (gc_lead){second.best.parts[0], 0, second.best_family};
    qsort(second.leads, (size_t)second.lead_count, sizeof *second.leads, by_score);
    return (gc_lead){second.leads->hypothesis, second.lead_count ? 1 : INFINITY, second.leads->family};
}

/* The order in which two faults act. */
typedef enum stage { READING, CHOOSING_TERMS, SCALING, CUTTING_INPUTS, SUMMING, STORING } stage;

static stage stage_of(const gc_hypothesis *h) {
    if (gc_is_precision(h->finding.cause))
        return h->traits & GC_ENDS_THE_SUM ? STORING : h->finding.sum.order.slice ? SUMMING : CUTTING_INPUTS;
    gc_cause cause = h->finding.cause;
    if (cause == GC_WRONG_ENCODING || cause == GC_WRONG_ZERO_POINT || cause == GC_SCALES_MISREAD)
        return READING;
    return cause == GC_WRONG_LAYOUT || cause == GC_OPERAND_MISREAD || gc_is_of_a_sibling(&h->finding) ||
                   h->alter == gc_misread
               ? READING
           : h->finding.symptom == GC_TERM_RANGE ? CHOOSING_TERMS
                                                 : SCALING;
}

/* Cutting a constant operand gives a factor, which then seems to be a fault beside a cut of the other. */
static bool stands_in_for_the_other_cut(const gc_symptoms *s, const gc_hypothesis *pair) {
    const gc_finding *scale = &pair[0].finding, *cut = &pair[1].finding;
    if (scale->cause != GC_WRONG_SCALE || !(pair->traits & GC_FITTED) || !gc_is_a_cut(cut->cause) ||
        (cut->operands != GC_OF_A && cut->operands != GC_OF_B))
        return false;
    double ulp = gc_ulp(1, gc_format_of_cut(cut->type));
    return fabs(scale->factor / s->given->what.alpha - 1) <= ulp &&
           fabs(scale->c_factor - s->given->what.beta) <= ulp * fabs(s->given->what.beta);
}

static void weigh_pair(gc_selection *q, const gc_hypothesis *x, const gc_hypothesis *y) {
    bool in_order = stage_of(x) <= stage_of(y);
    const gc_hypothesis pair[] = {*(in_order ? x : y), *(in_order ? y : x)};
    if (!stands_in_for_the_other_cut(q->symptoms, pair))
        gc_weigh(q, pair, 2);
}

/* Each of the two must be proven where the other is granted. Each blurs the other, so they are sought in
 * turn. */
static void search_second(gc_selection *q, const gc_lead *first) {
    unsigned wanted = gc_families_for(q->is_brief ? GC_BRIEF : GC_IN_PAIRS) & ~(1U << first->family);
    if (stage_of(&first->hypothesis) < SCALING || stage_of(&first->hypothesis) > CUTTING_INPUTS)
        wanted &= ~(gc_family_bit(gc_propose_layouts) | gc_family_bit(gc_propose_misreads));
    if (stage_of(&first->hypothesis) == SUMMING)
        wanted &= ~(gc_family_bit(gc_propose_stored_products) | gc_family_bit(gc_propose_accumulators) |
                    gc_family_bit(gc_propose_reductions));
    /* On real operands, another alpha makes up for whatever becomes of the parts. */
    unsigned of_parts =
        gc_family_bit(gc_propose_mishandled_parts) | gc_family_bit(gc_propose_complex_scalars);
    if (of_parts >> first->family & 1 && gc_holds_everywhere(q))
        wanted &= ~of_parts;
    if (first->hypothesis.finding.symptom == GC_TERM_RANGE &&
        first->hypothesis.finding.count == gc_stated_terms(q->symptoms->given))
        return;
    gc_lead pair[2] = {{first->hypothesis, 1, first->family}, search_given(q, &first->hypothesis, wanted)};
    /* A narrow sum is predicted only from the right inputs, so it proves their cut too, and what became of
     * codes and scales. A cut after alpha is no such case: alpha alone changes the digits of the slices. */
    if (((stage_of(&pair[0].hypothesis) == CUTTING_INPUTS &&
          !gc_is_a_variant_of_a_cut(&pair[0].hypothesis.finding)) ||
         pair[1].hypothesis.finding.symptom == GC_IN_THE_UNIT) &&
        stage_of(&pair[1].hypothesis) == SUMMING && pair[1].score == 0)
        weigh_pair(q, &pair[0].hypothesis, &pair[1].hypothesis);
    for (int turn = 0; turn < most_refits && isfinite(pair[0].score + pair[1].score); turn++) {
        /* A misreading can mimic lost terms. */
        unsigned again = 1U << pair[turn % 2].family;
        again |= again == gc_family_bit(gc_propose_misreads) &&
                         stage_of(&pair[1 - turn % 2].hypothesis) > CHOOSING_TERMS
                     ? gc_family_bit(gc_propose_terms)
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
    gc_allow_finding(&x->given, f);
}

/* Arithmetic that blurs a fault in one part of the result would show in the rest too. */
static bool rest_is_accurate(const gc_symptoms *s) {
    int outside = 0, accurate = 0;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count && s->sample != s->dots; dot++) {
        if (!gc_is_numeric(dot) || dot->nonzero <= 1 || gc_is_within(s->region, dot->row, dot->col))
            continue;
        outside++;
        accurate += gc_is_narrow(s->given->what.types.d) ? !gc_is_misrounded(dot)
                                                         : fabs(dot->error) <= gc_envelope(dot);
    }
    return gc_makes_a_pattern(outside) && gc_is_nearly_all(accurate, outside);
}

/* Kernels often have a bug and coarse arithmetic together, and the order of a narrow sum may be unknown. */
static void try_under_coarser_arithmetic(gc_selection *q, const gc_lead *first) {
    const gc_assumptions *given = q->symptoms->given, *excusing = q->symptoms->excused_by;
    gc_hypothesis coarser = {
        {GC_NARROW_REDUCTION, GC_BY_SIZE_ONLY, .type = given->what.types.d}, allow, 8, 0};
    if (excusing && gc_accumulates_fast(excusing))
        coarser.finding = (gc_finding){GC_NARROW_ACCUMULATOR, .symptom = GC_IN_THE_UNIT};
    else if (excusing && gc_is_narrower(excusing->what.allowed.accumulate, given->what.allowed.accumulate))
        coarser.finding =
            (gc_finding){GC_NARROW_ACCUMULATOR, GC_BY_SIZE_ONLY, .type = excusing->what.allowed.accumulate};
    else if (excusing && gc_reduces_narrowly(excusing))
        coarser.finding.type = excusing->what.allowed.reduction;
    else if (gc_stores_codes(given) ||
             (gc_has_only_codes(given->quantisation) && !gc_is_narrow(given->what.types.d)))
        return;
    else if (given->what.types.a == GC_F32 && !gc_is_narrow(given->what.types.d))
        coarser.finding = (gc_finding){GC_TF32, .symptom = GC_BY_SIZE_ONLY};
    /* Rounding slices to nearest gives sums of both signs no common factor. Other coarse arithmetic may. */
    int negative = 0;
    for (int i = 0; i < q->symptoms->count; i++)
        negative += q->symptoms->dots[i].sum < 0;
    double loss = 1 - gc_ratio(first->hypothesis.finding.factor, given->what.alpha);
    bool may_be_cuts = loss > 0 && loss < gc_margins.scalar_roundoffs * gc_unit_roundoff(given->what.types.d);
    bool is_unbiased =
        !may_be_cuts && coarser.finding.cause == GC_NARROW_REDUCTION &&
        first->hypothesis.traits & GC_IS_FACTOR &&
        fmin(negative, q->symptoms->count - negative) >= gc_margins.good_part * q->symptoms->count;
    if (gc_is_precision(first->hypothesis.finding.cause) ||
        (first->hypothesis.traits & GC_FITTED && !is_unbiased) || gc_allows_finding(given, &coarser.finding))
        return;
    gc_explanation before = q->best;
    weigh_pair(q, &first->hypothesis, &coarser);
    if (q->best.test.distinct < gc_margins.conclusive_bits / 2)
        q->best = before;
}

/* Nothing has proven the second of this pair, so it must add much to the first, and come close. */
static void weigh_with_fast_accumulation(gc_selection *q, const gc_hypothesis *fault) {
    gc_hypothesis fast = gc_fast_accumulation(q->symptoms->given);
    gc_weigh(q, fault, 1);
    if (!gc_comes_close(q->symptoms, (const gc_hypothesis[]){*fault, fast}, 2))
        return;
    gc_explanation before = q->best;
    weigh_pair(q, fault, &fast);
    if (!gc_is_close_throughout(&q->best.test, q->symptoms) ||
        q->best.test.weight < fmax(before.test.weight, 0) + gc_margins.conclusive_bits / 2)
        q->best = before;
}

/* Triton accumulates fast unless it is told not to, so that is tried beside each misreading. On sums of one
 * sign it hides a lost tail, which then gives no lead; such a tail is a whole number of the unit's steps. */
static void try_beside_fast_accumulation(gc_selection *q) {
    int64_t terms = q->symptoms->given->what.shape.k, depth = gc_usual_unit(GC_FP8_WIDTH)->depth;
    for (int i = 0; i < q->lead_count; i++)
        if (stage_of(&q->leads[i].hypothesis) == READING)
            weigh_with_fast_accumulation(q, &q->leads[i].hypothesis);
    for (int64_t count = (terms - 1) % depth + 1;
         count <= GC_PROMOTED_TERMS && count + GC_PROMOTED_TERMS < terms; count += depth) {
        gc_hypothesis lost = gc_last_terms_dropped(terms, count);
        weigh_with_fast_accumulation(q, &lost);
    }
}

static void weigh_if_close(gc_selection *q, gc_hypothesis first, gc_hypothesis second) {
    gc_explanation before = q->best;
    gc_weigh(q, (const gc_hypothesis[]){first, second}, 2);
    if (!gc_is_close_throughout(&q->best.test, q->symptoms))
        q->best = before;
}

/* Autocast rounds the operands and the result alike. Each error is the size of the other, so neither gives a
 * lead, and together they pass for a narrow sum. */
static void try_whole_product_in(gc_selection *q, gc_type type) {
    const gc_symptoms *s = q->symptoms;
    bool fits = gc_is_narrower(type, s->given->what.types.a) &&
                gc_is_narrower(type, s->given->what.types.d) && !s->given->quantisation;
    /* If rounding the result gives every element, rounding the operands adds nothing. */
    fits &= q->best.parts->finding.cause != GC_NARROW_OUTPUT || q->best.test.close < s->count;
    for (const gc_dot *dot = s->dots; fits && dot < s->dots + s->count; dot++)
        fits = gc_round(gc_stored(dot), type) == gc_stored(dot);
    if (!fits)
        return;
    bool has_addends = gc_may_narrow_addends(s->given);
    for (int with_addends = 0; with_addends <= has_addends; with_addends++) {
        gc_hypothesis operands = gc_operands_rounded_to(type, with_addends);
        weigh_if_close(q, operands, gc_result_rounded_to(type));
        if (with_addends)
            weigh_if_close(q, operands, gc_product_and_result_rounded_to(type));
        if (gc_is_smooth(s->given->activation))
            weigh_if_close(q, operands, gc_argument_and_result_rounded_to(type));
    }
}

/* Only the cheap families look for the second. */
static void search_second_briefly(gc_selection *q, const gc_lead *first) {
    q->is_brief = true;
    search_second(q, first);
    q->is_brief = false;
}

void gc_search_pairs(gc_selection *q) {
    GC_FOR_EACH_TYPE (type, GC_AS_OUTPUT)
        try_whole_product_in(q, type);
    if (gc_follows_arithmetic(q)) {
        search_second_briefly(q, &(gc_lead){q->best.parts[0], 0, q->best_family});
        return;
    }
    qsort(q->leads, (size_t)q->lead_count, sizeof *q->leads, by_score);
    int firsts = (int)gc_min(q->lead_count, most_firsts);
    if (gc_can_stay_in_the_unit(q->symptoms->given) && !gc_accumulates_fast(q->symptoms->given))
        try_beside_fast_accumulation(q);
    for (int i = 0; i < firsts && !gc_is_concluded(q); i++)
        search_second(q, &q->leads[i]);
    /* A fitted scalar takes up a part of the other fault, and a small one gives no lead at all. */
    gc_hypothesis common[GC_COMMONEST];
    for (int i = 0, count = gc_commonest_scalar_faults(q->symptoms, common);
         i < count && !gc_is_concluded(q) && !q->symptoms->excused_by; i++)
        search_second_briefly(q, &(gc_lead){common[i], 0, __builtin_ctz(gc_family_bit(gc_propose_scalars))});
    for (int i = 0; i < firsts && q->best.count < 2 && !gc_is_concluded(q) && !rest_is_accurate(q->symptoms);
         i++)
        try_under_coarser_arithmetic(q, &q->leads[i]);
}
