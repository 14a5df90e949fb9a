#include "src/judge/diagnose/odd_one_out.h"
#include "src/arithmetic/model.h"
#include "src/judge/diagnose/neighbours.h"
#include "src/judge/envelope/fetch.h"
#include "src/judge/envelope/operand_noise.h"

/* In a result of several rows and columns, only the first or last corner can be a tile by itself. */
static bool may_have_its_own_order(const gc_dot *dot, gc_matrix d) {
    return gc_min(d.rows, d.cols) < gc_margins.fewest_in_a_part ||
           (dot->row == d.rows - 1 && dot->col == d.cols - 1) || (!dot->row && !dot->col);
}

static double height_of(const gc_dot *dot) {
    double of_terms = fmax(fmax(fabs(dot->sum), dot->peak), dot->norm);
    return fmax(fabs(dot->given->what.alpha) * of_terms, fmax(gc_size_of_addends(dot), fabs(dot->exact)));
}

static double ulp_of_sums(const gc_dot *dot, gc_type type) {
    return gc_ulp(height_of(dot), gc_format_of(type));
}

static double ulp_of_result(const gc_dot *dot) {
    return gc_ulp(fmax(fabs(dot->d), fabs(dot->exact)), gc_output_format(dot->given));
}

/* So few roundings may all go wrong in one element, and right in the others. Flushing is as rare. */
static bool is_a_matter_of_luck(const gc_dot *dot) {
    gc_type type = gc_compute_type(dot->given->what.types.a);
    return (fabs(dot->error) <=
                gc_margins.swallowed_ulps * fmax(ulp_of_sums(dot, type), ulp_of_result(dot)) &&
            !gc_is_off_the_grid(dot)) ||
           (dot->given->habits.flushes &&
            fabs(dot->error) <= gc_margins.swallowed_ulps * fmax(fabs(dot->given->what.alpha), 1) *
                                    (double)dot->nonzero * gc_least_normal(type));
}

/* Whether the odd one's error is far beyond so much in the other, for their envelopes or for their heights.
 */
static bool towers_over(const gc_dot *odd, const gc_dot *other, double error) {
    double ratio = gc_margins.above_all_others * error / fabs(odd->error);
    return ratio * height_of(odd) <= height_of(other) && ratio * gc_envelope(odd) <= gc_envelope(other);
}

/* Equal terms err alike while the addends keep them in one binade. */
static bool is_a_twin(const gc_dot *odd, const gc_dot *other) {
    gc_type type = gc_sum_type(odd->given);
    return gc_have_the_same_terms(odd, other) && ulp_of_sums(odd, type) == ulp_of_sums(other, type);
}

static bool must_round(const gc_dot *dot) {
    return gc_margins.telling_ulp * fabs(dot->given->what.alpha) * dot->step <
           ulp_of_sums(dot, gc_sum_type(dot->given));
}

/* A cut to nearest errs with the norm of the terms, so it is slight beside a high sum of many. */
static bool is_cut_too(const gc_dot *odd, const gc_dot *other) {
    double share = gc_margins.like_exposure * height_of(other) / height_of(odd);
    return odd->given->what.allowed.math == GC_MATH_IEEE ||
           (share * odd->operand_noise <= gc_margins.above_all_others * other->operand_noise &&
            share * odd->norm <= other->norm);
}

/* Sums of short numbers are exact up to some height, which in a narrow type one of them may pass alone. */
static bool is_as_exposed(const gc_dot *odd, const gc_dot *other) {
    const gc_assumptions *given = odd->given;
    bool stays_exact = gc_is_off_the_grid(odd) || (!must_round(odd) && !gc_is_narrow(gc_sum_type(given)));
    return (double)other->nonzero >= gc_margins.like_exposure * (double)odd->nonzero &&
           is_cut_too(odd, other) && (must_round(other) || stays_exact);
}

typedef struct witnesses {
    int twins, likes;
    bool has_company;
} witnesses;

/* The output's rounding may have added to an error, or hidden it. */
static void ask(witnesses *w, const gc_dot *odd, const gc_dot *others, int count) {
    for (const gc_dot *other = others; other < others + count; other++) {
        if ((other->row == odd->row && other->col == odd->col) || !gc_is_numeric(other))
            continue;
        double rounding = ulp_of_result(other) / 2;
        bool is_quiet = gc_is_off_the_grid(odd) ? other->error == 0
                                                : towers_over(odd, other, fabs(other->error) + rounding);
        w->has_company |=
            gc_is_off_the_grid(other) || !towers_over(odd, other, fabs(other->error) - rounding);
        w->twins += is_quiet && is_a_twin(odd, other);
        w->likes += is_quiet && is_as_exposed(odd, other);
    }
}

static double shift_by_cut(const gc_dot *dot, gc_rounding how) {
    const gc_model cut = {.tf32 = true, .input_rounding = how};
    double shift = 0;
    for (int64_t k = 0; k < dot->given->what.shape.k; k++)
        shift += gc_cut_input(&cut, dot->a[k]) * gc_cut_input(&cut, dot->b[k]) - dot->a[k] * dot->b[k];
    return dot->given->what.alpha * shift;
}

/* A part may be cut to TF32, in which one constant line errs far more than the others. */
static bool is_what_a_cut_gives(const gc_dot *strictly, const gc_assumptions *given) {
    for (gc_rounding how = GC_NEAREST_EVEN; how <= GC_TOWARD_ZERO && given->what.allowed.math == GC_MATH_TF32;
         how++) {
        double left = strictly->error - shift_by_cut(strictly, how);
        if (fabs(left) <= fmin(gc_envelope(strictly), fabs(strictly->error) / 2))
            return true;
    }
    return false;
}

/* On other terms than its own, the errors of one element may line up by themselves. */
static bool are_enough(witnesses w, const gc_settled_result *q, const gc_dot *odd) {
    double enough = fmax(gc_margins.fewest_if_excused, gc_margins.good_part * q->count);
    gc_assumptions strict = gc_excusing_digits(q, gc_strict_assumptions(q->given));
    gc_dot strictly = gc_dot_under(odd, &strict);
    return fabs(odd->error) > gc_unprinted_noise(&strictly) && !is_what_a_cut_gives(&strictly, q->given) &&
           (w.twins >= enough || (w.likes >= enough && !strict.quantisation && !gc_is_legitimate(&strictly)));
}

static bool has_company_nearby(const gc_settled_result *q, gc_dot *odd) {
    gc_arena arena = {.device = q->product->arena.device};
    gc_symptoms near =
        gc_among_neighbours(&arena, &(gc_symptoms){q->product, q->given, .dots = odd, .count = 1});
    witnesses w = {0};
    ask(&w, odd, near.sample, near.sample_count);
    gc_arena_free(&arena);
    return w.has_company;
}

static gc_dot *worst_of(gc_dot *dots, int count) {
    gc_dot *worst = NULL;
    for (gc_dot *dot = dots; dot < dots + count; dot++)
        if (gc_is_numeric(dot) && !is_a_matter_of_luck(dot) &&
            (!worst || fabs(dot->error) * height_of(worst) > fabs(worst->error) * height_of(dot)))
            worst = dot;
    return worst;
}

gc_findings gc_find_odd_one_out(const gc_settled_result *q) {
    const gc_assumptions *given = q->given;
    gc_findings found = {0};
    gc_matrix d = q->product->d;
    gc_dot *odd = given->of_complex || given->activation || given->what.allowed.math == GC_MATH_NORMWISE
                      ? NULL
                      : worst_of(q->dots, q->count);
    if (!odd || may_have_its_own_order(odd, d))
        return found;
    witnesses w = {0};
    ask(&w, odd, q->dots, q->count);
    if (w.has_company || !are_enough(w, q, odd) || has_company_nearby(q, odd))
        return found;
    gc_extent extent = {d.rows * d.cols, 1, d.rows * d.cols - 1,
                        .rows = {1, 1, odd->row + 1, {odd->row}, {odd->row}},
                        .cols = {1, 1, odd->col + 1, {odd->col}, {odd->col}}};
    gc_add_finding(&found, &(gc_finding){GC_UNEXPLAINED, GC_ODD_ONE_OUT, .extent = extent, .examined = 1,
                                         .within_envelope = true});
    return found;
}
