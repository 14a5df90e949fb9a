#include "src/judge/diagnose/excused_faults.h"
#include "src/judge/diagnose/by_size.h"
#include "src/judge/diagnose/common_bias.h"
#include "src/judge/diagnose/diagnosis.h"
#include "src/judge/diagnose/every_cut.h"
#include "src/judge/diagnose/extent.h"
#include "src/judge/diagnose/find_causes.h"
#include "src/judge/diagnose/flushed_sums.h"
#include "src/judge/diagnose/idle_sum.h"
#include "src/judge/diagnose/loud_part.h"
#include "src/judge/diagnose/narrow_sum_size.h"
#include "src/judge/diagnose/odd_one_out.h"
#include "src/judge/diagnose/smooth_errors.h"
#include "src/judge/diagnose/split_part.h"
#include "src/judge/diagnose/strays.h"
#include "src/judge/envelope/activated.h"
#include "src/judge/envelope/fetch.h"

/* A kernel that flushes returns no subnormals. */
static bool only_flushing_excuses_subnormals(const gc_symptoms *s) {
    gc_assumptions otherwise = *s->excused_by;
    otherwise.habits.flushes = false;
    otherwise.what.allowed.math =
        otherwise.what.types.a == GC_F32 ? otherwise.what.allowed.math : GC_MATH_IEEE;
    int subnormal = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++)
        subnormal += gc_flushed(dot->d, otherwise.what.types.d) != dot->d;
    return s->excused_by->habits.flushes && !gc_has_allowance(&otherwise) &&
           otherwise.what.types.d == gc_compute_type(otherwise.what.types.a) &&
           gc_is_most(subnormal, s->count);
}

/* An addend would give each sum other last bits to cut. */
static bool scatter_where_tf32_cannot(const gc_symptoms *s) {
    const gc_assumptions *excusing = s->excused_by;
    return excusing->what.allowed.math == GC_MATH_TF32 && gc_sum_type(excusing) == gc_sum_type(s->given) &&
           !gc_has_addend(excusing) && !excusing->quantisation && !excusing->of_complex &&
           gc_equal_sums_err_both_ways(s) && !(excusing->habits.flushes && gc_may_be_flushed_partial_sums(s));
}

/* One of the many models gives any value that all wrong elements share. Sums with an offset stray and lean
 * too, and the allowance covers that much. */
static bool shows_its_allowance(const gc_symptoms *s, const gc_explanation *e) {
    return (e->allowed_model_fits && !(gc_sums_are_alike(s) && gc_outgrow_a_split_part(s))) ||
           gc_guess_offset_sums(s).cause;
}

/* Each lane or slice stalls at a power of two, and rounding up at most doubles what it adds. */
static bool is_a_total_of_stalled_lanes(const gc_symptoms *s, double value) {
    enum { bits_of_the_most_lanes = 6 };
    int exponent, reached = 0;
    double lanes = ldexp(frexp(value / s->given->what.alpha, &exponent), bits_of_the_most_lanes);
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++)
        reached += 2 * dot->exact / value > 1;
    return lanes == trunc(lanes) && gc_is_nearly_all(reached, s->count) && gc_is_widespread(s->region);
}

/* Unequal sums stall at one value. No model can earn more bits there than the constant itself. */
static bool is_where_it_stalls(const gc_symptoms *s, const gc_explanation *e) {
    const gc_finding *f = &e->parts->finding;
    return gc_is_narrow(s->excused_by->what.allowed.accumulate) && f->cause == GC_UNWRITTEN &&
           e->parts->traits & GC_FITTED &&
           (e->allowed_model_fits || is_a_total_of_stalled_lanes(s, f->factor));
}

/* What would be named as a narrow reduction without the allowance is no bug with it. */
static bool looks_like_a_narrow_sum(const gc_symptoms *s) {
    gc_type type = gc_sum_type(s->excused_by);
    return type != gc_sum_type(s->given) && gc_guess_narrow_sum(s, type).cause == GC_NARROW_REDUCTION;
}

/* The finding has no cause if the allowance could have made these errors. */
static gc_finding sign_of_an_unknown_fault(gc_wrong_elements *r) {
    const gc_symptoms *s = &r->symptoms;
    if (((gc_are_strays(r) || gc_narrow_sum_is_idle(s)) && !looks_like_a_narrow_sum(s)) ||
        gc_outgrow_a_split_part(s) || only_flushing_excuses_subnormals(s) || scatter_where_tf32_cannot(s))
        return (gc_finding){.cause = GC_UNEXPLAINED};
    if (gc_has_common_bias(s, s->excused_by))
        return (gc_finding){GC_UNEXPLAINED, GC_COMMON_BIAS, .type = gc_sum_type(s->excused_by)};
    return gc_are_too_smooth(s) ? (gc_finding){GC_UNEXPLAINED, .symptom = GC_SMOOTH_ERRORS} : (gc_finding){0};
}

static void add_excused_faults(gc_wrong_elements *r, gc_findings *found) {
    const gc_symptoms *s = &r->symptoms;
    gc_explanation e = gc_diagnose(s, false);
    bool is_explained = e.count && !is_where_it_stalls(s, &e);
    gc_marks left_over;
    if (is_explained)
        gc_add_explanation(found, s, &e,
                           gc_names_a_bug(&e) ? gc_measure_extent(&r->arena, s, &e, &left_over)
                                              : gc_extent_of(s),
                           s->excused_by);
    if (found->count || (is_explained ? gc_is_close_throughout(&e.test, s) : shows_its_allowance(s, &e)))
        return;
    gc_cut_fit fit = gc_try_every_cut(s);
    gc_finding f = is_explained || fit == GC_SOME_CUT_FITS ? (gc_finding){0} : sign_of_an_unknown_fault(r);
    f = gc_about_all(
        !f.cause && fit == GC_NO_CUT_FITS ? (gc_finding){GC_UNEXPLAINED, .symptom = GC_NO_CUT} : f, s);
    f.within_envelope = true;
    if (f.cause)
        gc_add_finding(found, &f);
}

/* A result under strict arithmetic. It is settled, and its causes are sought, once at most. */
typedef struct strict_view {
    const gc_settled_result *of;
    gc_assumptions given;
    gc_settlement settlement;
    gc_findings causes;
    bool is_settled, has_causes;
} strict_view;

/* An allowance may have covered the digits that a text file lacks, so they stay excused. */
static gc_assumptions strict_assumptions_of(const gc_settled_result *q) {
    gc_assumptions strict = gc_strict_assumptions(q->given);
    return gc_has_allowance(q->given) ? gc_excusing_digits(q, strict) : strict;
}

static int64_t count_wrong(strict_view *v) {
    if (!v->is_settled)
        v->settlement = gc_settle(v->of->product, &v->given);
    v->is_settled = true;
    return gc_failed(v->of->product->error) ? 0 : v->settlement.wrong.count;
}

static gc_findings causes_in(strict_view *v) {
    if (!v->has_causes && count_wrong(v)) {
        gc_settlement own = v->settlement;
        gc_settled_result strictly = *v->of;
        strictly.given = &v->given, strictly.settlement = &own;
        v->causes = gc_find_causes(&strictly);
    }
    v->has_causes = true;
    return v->causes;
}

/* Looks for faults that `excusing` lets through. False if nothing is wrong even without it. */
static bool judge_strictly(strict_view *v, const gc_assumptions *excusing, gc_findings *found) {
    gc_wrong_elements r;
    if (!count_wrong(v))
        return false;
    if (gc_gather_wrong_elements(&r, v->of, &v->given, &v->settlement.wrong)) {
        r.symptoms.excused_by = excusing;
        add_excused_faults(&r, found);
    }
    gc_arena_free(&r.arena);
    return true;
}

static bool is_strict(const gc_assumptions *given) {
    const gc_habits none = {0};
    return !gc_has_allowance(given) && !given->activation && !memcmp(&given->habits, &none, sizeof none);
}

/* For assumptions that give them the envelopes that they have. */
static gc_dot *copy_dots(gc_arena *arena, const gc_settled_result *q, int count,
                         const gc_assumptions *given) {
    gc_dot *dots = gc_new(arena, count, sizeof *dots, q->product->error);
    for (int i = 0; dots && i < count; i++) {
        dots[i] = q->dots[i];
        dots[i].given = given;
    }
    return dots;
}

/* Symptoms of the whole result, whose dots are right elements. The product may be on the device. */
static gc_symptoms symptoms_of_all(gc_arena *arena, const gc_settled_result *q, const gc_assumptions *given,
                                   int count, gc_region *whole) {
    static const gc_marks none = {0};
    int64_t rows = q->product->d.rows, cols = q->product->d.cols;
    *whole = (gc_region){
        rows * cols,  rows, cols, {rows, 1, rows, {0}, {rows - 1}}, {cols, 1, cols, {0}, {cols - 1}},
        .map_rows = 0};
    gc_dot *dots = is_strict(q->given) ? copy_dots(arena, q, count, given)
                                       : gc_dots_under(arena, q->dots, count, given, q->product->error);
    count = dots ? gc_keep_showing_sums(dots, gc_keep_numeric(dots, count)) : 0;
    return (gc_symptoms){q->product, given, &none, whole, dots, count, dots, count, .excused_by = q->given};
}

/* Whether allowed arithmetic predicts the sample and the worst elements, which spares a second look at all.
 */
static bool is_predicted(const gc_settled_result *q, const gc_assumptions *strict) {
    gc_arena arena = {0};
    gc_region whole;
    gc_symptoms s = symptoms_of_all(&arena, q, strict, q->count, &whole);
    int beyond = 0;
    for (int i = 0; i < s.count; i++)
        beyond += fabs(s.dots[i].error) > gc_envelope(&s.dots[i]);
    gc_explanation e =
        beyond > gc_margins.small_part * s.count ? gc_diagnose_arithmetic(&s) : (gc_explanation){0};
    gc_arena_free(&arena);
    return e.count && e.test.close == s.count && gc_allows_finding(q->given, &e.parts->finding);
}

/* The brief search has no narrow sums among its rivals. */
static bool allowed_arithmetic_does_better(const gc_symptoms *s, const gc_explanation *e) {
    gc_explanation rival = gc_has_allowance(s->excused_by) ? gc_diagnose_arithmetic(s) : (gc_explanation){0};
    return rival.count && gc_allows_finding(s->excused_by, &rival.parts->finding) &&
           rival.test.weight > e->test.weight;
}

gc_findings gc_find_correlated_faults(const gc_settled_result *q) {
    gc_findings found = {0};
    gc_assumptions strict = strict_assumptions_of(q);
    gc_arena arena = {0};
    gc_region whole;
    gc_symptoms s = symptoms_of_all(&arena, q, &strict, q->sampled, &whole);
    /* A zero that is right is also what any fault gives that pushes the value far to the left. */
    int showing = 0;
    for (int i = 0; i < s.count; i++)
        showing += gc_shows_its_sum(&s.dots[i]);
    gc_explanation e = showing >= gc_margins.fewest_if_excused ? gc_diagnose(&s, true) : (gc_explanation){0};
    if (e.count && !allowed_arithmetic_does_better(&s, &e))
        gc_add_explanation(&found, &s, &e,
                           (gc_extent){.checked = s.count, .contrary = s.count - e.test.holding}, q->given);
    gc_arena_free(&arena);
    return found;
}

/* What would be a fault in that part alone is one in the whole. Codes are left out: lines with tiny ones or
 * tiny scales err more in a correct kernel too. */
static gc_findings find_faults_in_a_loud_part(const gc_settled_result *q) {
    gc_arena arena = {.device = q->product->arena.device};
    gc_settled_result part =
        q->given->of_complex || q->given->quantisation ? (gc_settled_result){0} : gc_loud_part_of(&arena, q);
    gc_findings found = part.sampled ? gc_find_correlated_faults(&part) : (gc_findings){0};
    for (int i = 0; i < found.count; i++)
        gc_place_in_sample(&found.at[i].extent, &part);
    gc_arena_free(&arena);
    return found;
}

/* Arithmetic that is a little coarser than allowed takes too few elements out to be tested on them. */
static gc_findings name_coarser_arithmetic(strict_view *v, gc_findings vague) {
    gc_findings found = causes_in(v);
    bool is_predicted = found.count == 1 && !gc_has_bug(&found) && found.at->symptom != GC_BY_SIZE_ONLY;
    return is_predicted && !gc_allows_finding(v->of->given, found.at) ? found : vague;
}

/* Within the envelope of a narrow accumulator, a share of terms of one sign is as good as a factor. */
static bool may_be_a_share_of_the_terms(const gc_assumptions *given, const gc_findings *found) {
    const gc_finding *last = &found->at[gc_max(found->count - 1, 0)];
    return gc_is_narrow(given->what.allowed.accumulate) && found->count <= 2 &&
           last->cause == GC_WRONG_SCALE && last->extent.showing == found->at->extent.showing;
}

static gc_findings name_terms_in_place_of(strict_view *v, gc_findings factor) {
    gc_findings found = causes_in(v);
    bool are_terms = found.at->cause == GC_K_TERMS_DROPPED || found.at->cause == GC_K_TERMS_REPEATED;
    bool stand_alone =
        found.count == 1 || (found.count == 2 && gc_allows_finding(v->of->given, &found.at[1]));
    found.count = 1;
    return are_terms && stand_alone ? found : factor;
}

gc_findings gc_name_more_strictly(const gc_settled_result *q, gc_findings vague) {
    strict_view strict = {q, .given = strict_assumptions_of(q)};
    if (may_be_a_share_of_the_terms(q->given, &vague))
        return name_terms_in_place_of(&strict, vague);
    /* Where strict arithmetic passes nearly all of the result, the allowance is not in use. Its wide envelope
     * then only blurs the few wrong elements, and makes them look like rounding, or like one of the many
     * misreads. In one line, a single number may be all that speaks for a cause. */
    const gc_extent *place = &vague.at->extent;
    bool may_be_blurred =
        !gc_has_bug(&vague) || vague.at->cause == GC_OPERAND_MISREAD ||
        (vague.at->symptom == GC_TERM_RANGE && gc_min(place->rows.covered, place->cols.covered) == 1);
    if (vague.count && may_be_blurred && gc_has_allowance(q->given) && !q->given->quantisation &&
        (double)count_wrong(&strict) <= gc_margins.small_part * (double)gc_element_count(q->product)) {
        gc_findings found = causes_in(&strict);
        if (gc_has_bug(&found))
            return found;
    }
    /* The envelope of fast accumulation is so wide that a fault's near relations fit within it too. */
    bool is_vague = vague.at->cause == GC_UNEXPLAINED || vague.at->symptom == GC_BY_SIZE_ONLY ||
                    vague.at->symptom == GC_OFFSET_CODES ||
                    (gc_accumulates_fast(q->given) && !gc_is_precision(vague.at->cause));
    /* Beside a few unexplained elements, a variant of the allowed arithmetic may soak up the rest of a fault.
     */
    bool stands_alone = vague.count == 1 || (vague.count == 2 && gc_allows_finding(q->given, &vague.at[1]));
    if (!stands_alone || !gc_has_allowance(q->given) || !is_vague)
        return vague;
    gc_assumptions excusing = *q->given;
    gc_allow_finding(&excusing, vague.at);
    gc_findings found = {0};
    judge_strictly(&strict, &excusing, &found);
    for (int i = 0; i < found.count; i++)
        found.at[i].within_envelope = false;
    if (!found.count || found.at->cause == GC_UNEXPLAINED)
        return vague;
    if (!gc_is_precision(found.at->cause))
        return found;
    return q->given->quantisation ? vague : name_coarser_arithmetic(&strict, vague);
}

/* Where no cut to TF32 fits, that allowance is beside the point. */
static gc_findings name_in_place_of_a_cut(strict_view *v, gc_findings vague) {
    gc_findings found = causes_in(v);
    found.at->within_envelope = true;
    return found.count == 1 && found.at->cause != GC_UNEXPLAINED && !gc_allows_finding(v->of->given, found.at)
               ? found
               : vague;
}

gc_findings gc_find_excused_faults(const gc_settled_result *q) {
    gc_findings found = {0};
    strict_view strict = {q, .given = strict_assumptions_of(q)};
    if (!q->settlement->metrics.misrounded)
        return found;
    bool uses_allowance = gc_has_allowance(q->given) &&
                          (is_predicted(q, &strict.given) || judge_strictly(&strict, q->given, &found));
    if (found.at->symptom == GC_NO_CUT)
        return name_in_place_of_a_cut(&strict, found);
    if (!uses_allowance)
        found = q->correlated ? *q->correlated : gc_find_correlated_faults(q);
    /* So few elements beyond strict arithmetic prove neither a fault nor that the allowance is in use. */
    bool are_too_few = strict.is_settled && (double)count_wrong(&strict) < gc_margins.fewest_if_excused;
    if (!found.count && (!uses_allowance || are_too_few))
        found = find_faults_in_a_loud_part(q);
    return found.count ? gc_gravest_first(found) : gc_find_odd_one_out(q);
}
