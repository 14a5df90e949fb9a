#include "src/judge/diagnose/diagnosis.h"
#include "src/judge/diagnose/pairs.h"
#include "src/judge/diagnose/scattered.h"
#include "src/judge/hypotheses/evidence.h"
#include "src/judge/hypotheses/families.h"
#include "src/judge/settle/suspects.h"
#include <stdlib.h>

/* A prime above any count of dots, which takes them in a mixed order. */
enum { scrambler = 409 };

/* Where only the tail of the errors is wrong, the other elements among them say more. */
static void search_with_right_elements(gc_selection *q, unsigned wanted) {
    gc_symptoms s = *q->symptoms;
    gc_dot fitted[GC_MOST_FITTED];
    bool all[GC_MOST_FITTED];
    s.count = 0;
    for (int i = 0; i < q->symptoms->count && s.count < GC_MOST_FITTED / 3; i++)
        if (q->is_fitted[i])
            fitted[s.count++] = q->symptoms->dots[i];
    int wrong = s.count;
    for (int i = 0; i < s.sample_count && s.count < GC_MOST_FITTED; i++) {
        const gc_dot *dot = &s.sample[i * scrambler % s.sample_count];
        if (gc_is_numeric(dot) && dot->nonzero && !gc_is_wrong_at(&s, dot->row, dot->col) &&
            (wrong < gc_margins.fewest_in_a_part || gc_is_within(s.region, dot->row, dot->col)))
            fitted[s.count++] = *dot;
    }
    s.dots = fitted;
    memset(all, true, sizeof all);
    if (s.count > wrong)
        gc_search_families(q, &s, all, wanted);
}

/* On sparse operands many ranges fit the fitted dots alike. The dots that the best one misses tell them
 * apart. */
static void search_with_missed_elements(gc_selection *q) {
    const gc_symptoms *s = q->symptoms;
    int taken[2] = {0};
    for (int i = 0; i < s->count; i++) {
        int at = i * scrambler % s->count;
        q->is_fitted[at] = taken[q->best.test.holds[at]]++ < gc_min(GC_MOST_FITTED / 2, s->count / 3);
    }
    gc_search_families(q, s, q->is_fitted, 1U << q->best_family | gc_family_bit(gc_propose_terms));
}

/* Faults in different places spoil each other's fit, so the dots to fit come here from one end of the wrong
 * elements.
 */
static void search_locally(gc_selection *q, int ends) {
    const gc_symptoms *s = q->symptoms;
    int fitted = (int)gc_min(s->count / 5, GC_MOST_FITTED / 2);
    for (int end = 0; end < ends && q->best.test.distinct < gc_margins.conclusive_bits; end++) {
        gc_pick places[GC_MAX_DOTS];
        for (int i = 0; i < s->count; i++)
            places[i] = (gc_pick){(double)((end & 2 ? s->dots[i].col : i) * (end & 1 ? 1 : -1)), i};
        qsort(places, (size_t)s->count, sizeof *places, gc_by_falling_key);
        for (int i = 0; i < s->count; i++)
            q->is_fitted[places[i].index] = i < fitted;
        gc_search_families(q, s, q->is_fitted, gc_families_for(0));
    }
}

/* Too few to pay for a costly hypothesis. */
static bool has_few_bits(const gc_symptoms *s) {
    double bits = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++)
        bits += fmax(log2(fabs(dot->error) / gc_envelope(dot)), 0);
    return bits < gc_margins.conclusive_bits / 4;
}

/* As where a long sum of ones swallows C. One value earns such arithmetic no bits, so it has no weight. */
static bool narrow_output_gives_the_value(const gc_symptoms *s) {
    GC_FOR_EACH_TYPE (type, GC_AS_OUTPUT) {
        bool gives =
            gc_is_narrower(type, s->given->what.types.d) && s->dots->d != 0 && gc_results_are_equal(s);
        for (const gc_dot *dot = s->dots; gives && dot < s->dots + s->count; dot++)
            gives = gc_round(dot->exact, type) == dot->d;
        if (gives)
            return true;
    }
    return false;
}

/* One value cannot pay for the choice of a slicing either. */
static bool f16_units_give_the_value(const gc_symptoms *s) {
    return s->given->what.types.a == GC_F16 && !gc_has_long_sums(s) && gc_results_are_equal(s) &&
           gc_is_widespread(s->region) && gc_some_f16_units_give(s, s->dots, 1);
}

static gc_explanation best_with_look_alikes(gc_selection *q) {
    if (gc_names_a_bug(&q->best) && f16_units_give_the_value(q->symptoms))
        q->best.look_alikes |= 1ULL << GC_NARROW_ACCUMULATOR;
    if (gc_names_a_bug(&q->best) && narrow_output_gives_the_value(q->symptoms))
        q->best.look_alikes |= 1ULL << GC_NARROW_OUTPUT;
    for (int cause = 0; q->best.count == 1 && cause < GC_CAUSE_END; cause++)
        if (cause != (int)q->best.parts->finding.cause &&
            q->weights[cause] >= q->best.test.weight - gc_margins.look_alike_bits)
            q->best.look_alikes |= 1ULL << cause;
    q->best.allowed_model_fits = q->allowed_model_fits;
    return q->best;
}

gc_explanation gc_diagnose(const gc_symptoms *s, bool is_brief) {
    gc_selection q = gc_open_selection(s, is_brief);
    gc_search_families(&q, s, q.is_fitted,
                       is_brief ? gc_families_for(GC_BRIEF)
                                : gc_families_for(0) & ~(has_few_bits(s) ? gc_families_for(GC_COSTLY) : 0));
    if (is_brief || (gc_has_long_sums(s) && (q.best.count || !q.lead_count)))
        return best_with_look_alikes(&q);
    if (!gc_is_concluded(&q) && q.best.test.distinct < gc_margins.conclusive_bits &&
        (s->count < GC_MOST_FITTED || !gc_is_solid(s->region)))
        search_with_right_elements(&q, gc_families_for(GC_IN_PAIRS) &
                                           ~(has_few_bits(s) ? gc_families_for(GC_COSTLY) : 0));
    if (q.best.count && !gc_holds_everywhere(&q) && s->count >= gc_margins.fewest_to_hold_out)
        search_with_missed_elements(&q);
    bool has_one_bug = gc_holds_everywhere(&q) && !gc_is_precision(q.best.parts->finding.cause) &&
                       !(q.best.parts->traits & (GC_PER_ELEMENT | GC_FITTED));
    if (!has_one_bug && s->count >= gc_margins.fewest_to_hold_out)
        gc_search_pairs(&q);
    /* An allowance in use is the likely reason for errors that reach nearly every line. */
    const gc_region *r = s->region;
    bool may_all_be_allowed = s->excused_by && gc_is_nearly_all(r->in_rows.covered, r->rows) &&
                              gc_is_nearly_all(r->in_cols.covered, r->cols);
    if (!gc_holds_everywhere(&q) && s->count >= GC_MOST_FITTED && !may_all_be_allowed && !gc_has_long_sums(s))
        search_locally(&q, gc_is_solid(s->region) ? 1 : 3);
    gc_explain_scatter(&q);
    return best_with_look_alikes(&q);
}

gc_explanation gc_diagnose_arithmetic(const gc_symptoms *s) {
    gc_selection q = gc_open_selection(s, false);
    gc_search_families(&q, s, q.is_fitted, gc_families_for(GC_ARITHMETIC));
    return best_with_look_alikes(&q);
}
