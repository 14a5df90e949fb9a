#include "src/judge/diagnose/narrow_steps.h"
#include "src/judge/diagnose/extent.h"
#include "src/judge/diagnose/selection.h"
#include "src/judge/envelope/fetch.h"
#include "src/judge/hypotheses/allowance.h"
#include "src/judge/hypotheses/evidence.h"

/* A unit's accumulator is a narrow total of slices that are one step long. */
static gc_assumptions in_steps(gc_assumptions given) {
    gc_type type = gc_sum_type(&given);
    given.what.allowed.accumulate = gc_strict_assumptions(&given).what.allowed.accumulate;
    given.what.allowed.reduction = type;
    given.habits.library_splits = false;
    given.known_slice = gc_usual_unit(16)->depth;
    return given;
}

static double exposure_of(const gc_symptoms *s, const gc_dot *dot) {
    gc_dot in_a_loop = gc_dot_under(dot, s->excused_by);
    return gc_ratio(gc_envelope(&in_a_loop), gc_envelope(dot));
}

/* A loop that stalls in some elements would stall in most that are as exposed to it. */
static bool stall_alone(const gc_symptoms *s) {
    double exposures[GC_MAX_DOTS];
    int far_out = 0, spared = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++)
        if (fabs(dot->error) > gc_margins.stray_envelopes * gc_envelope(dot))
            exposures[far_out++] = exposure_of(s, dot);
    if (!far_out)
        return false;
    double usual = gc_median(exposures, far_out);
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        spared += gc_shows_a_right_sum(s, dot) && gc_loop_would_show(dot, gc_sum_type(s->given)) &&
                  exposure_of(s, dot) >= gc_margins.like_exposure * usual;
    return gc_makes_a_pattern(spared) && spared >= gc_margins.good_part * s->sample_count;
}

/* A loop that stalls gives a factor or a constant of its own, so no fitted number is a fault here. */
static bool names_a_sure_bug(const gc_explanation *e) {
    return gc_names_a_bug(e) && !(e->parts->traits & GC_FITTED);
}

static void add_faults(gc_wrong_elements *r, gc_findings *found) {
    const gc_symptoms *s = &r->symptoms;
    gc_selection q = gc_open_selection(s, false);
    gc_search_families(&q, s, q.is_fitted,
                       gc_family_bit(gc_propose_stored_values) | gc_family_bit(gc_propose_scalars) |
                           gc_family_bit(gc_propose_terms));
    bool seems_a_bug = names_a_sure_bug(&q.best);
    if (!seems_a_bug && !stall_alone(s))
        return;
    gc_search_families(&q, s, q.is_fitted, gc_families_for(GC_ARITHMETIC));
    gc_marks left_over;
    if (names_a_sure_bug(&q.best)) {
        gc_add_explanation(found, s, &q.best, gc_measure_extent(&r->arena, s, &q.best, &left_over),
                           s->excused_by);
    } else if (!q.allowed_model_fits && (!seems_a_bug || stall_alone(s))) {
        gc_finding f = {GC_UNEXPLAINED, GC_BEYOND_STEPS, .type = gc_sum_type(s->given),
                        .within_envelope = true};
        f = gc_about_all(f, s);
        gc_add_finding(found, &f);
    }
}

gc_findings gc_add_faults_beside_narrow_steps(const gc_settled_result *q, gc_findings found) {
    gc_assumptions excusing = *q->given;
    if (gc_has_bug(&found) || excusing.quantisation || excusing.of_complex)
        return found;
    for (int i = 0; i < found.count; i++)
        gc_allow_finding(&excusing, &found.at[i]);
    if (!gc_is_narrow(excusing.what.allowed.accumulate) || !q->settlement->metrics.misrounded)
        return found;
    gc_assumptions given = gc_excusing_digits(q, in_steps(excusing));
    gc_settlement settlement = gc_settle(q->product, &given);
    if (gc_failed(q->product->error) || !settlement.wrong.count)
        return found;
    gc_wrong_elements r;
    if (gc_gather_wrong_elements(&r, q, &given, &settlement.wrong)) {
        r.symptoms.excused_by = &excusing;
        add_faults(&r, &found);
    }
    gc_arena_free(&r.arena);
    return gc_gravest_first(found);
}
