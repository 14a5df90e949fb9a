#include "src/judge/diagnose/three_products.h"
#include "src/judge/envelope/complex_dot.h"
#include "src/judge/envelope/fetch.h"
#include "src/judge/hypotheses/evidence.h"

/* Where the method only just shows, the wrong elements are the tail of its errors, about four deviations out.
 * A stray element among right ones is a whole envelope out, which is more than twelve. */
static const double deviations_of_a_tail = 8;

/* The method may leave nothing of a tiny part, which looks like a fault that loses it. */
static bool have_lost_their_part(const gc_symptoms *s) {
    int lost = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++) {
        gc_complex alpha = gc_complex_alpha(dot->given), sums = gc_sums_before_alpha(dot);
        double smaller = fabs(sums.re) < fabs(sums.im) ? alpha.re * sums.re : alpha.im * sums.im;
        lost += fabs(dot->error + smaller) <= gc_margins.close_share * fabs(dot->error) + gc_envelope(dot);
    }
    return gc_is_most(lost, s->count);
}

static bool is_predicted_closely(const gc_symptoms *s, const gc_explanation *e) {
    return e->count && gc_is_close_throughout(&e->test, s) && e->test.distinct >= gc_margins.decisive_bits &&
           !(e->parts->traits & GC_PER_ELEMENT) && !have_lost_their_part(s);
}

/* The method would not spare the elements that are as exposed to it as the wrong ones. */
static bool others_err_as_much(const gc_symptoms *s, const gc_assumptions *allowing, double exposure,
                               double share) {
    double squares = 0;
    int exposed = 0;
#pragma omp parallel for reduction(+ : squares, exposed) if (gc_worth_replay_threads(s->given))
    for (int i = 0; i < s->sample_count; i++) {
        const gc_dot *dot = &s->sample[i];
        gc_dot again = gc_dot_under(dot, allowing);
        if (gc_is_numeric(dot) && again.noise > 0 && 2 * gc_envelope(&again) >= exposure * gc_envelope(dot)) {
            squares += pow(dot->error / gc_envelope(&again), 2);
            exposed++;
        }
    }
    return !gc_makes_a_pattern(exposed) || deviations_of_a_tail * sqrt(squares / exposed) >= share;
}

bool gc_err_like_three_products(const gc_symptoms *s, const gc_explanation *e) {
    if (!s->given->of_complex || s->given->three_products || is_predicted_closely(s, e))
        return false;
    gc_assumptions allowing = *s->given;
    allowing.three_products = true;
    double exposures[GC_MAX_DOTS], shares[GC_MAX_DOTS];
    int excused = 0;
#pragma omp parallel for reduction(+ : excused) if (gc_worth_replay_threads(s->given))
    for (int i = 0; i < s->count; i++) {
        gc_dot again = gc_dot_under(&s->dots[i], &allowing);
        exposures[i] = gc_envelope(&again) / gc_envelope(&s->dots[i]);
        shares[i] = fabs(again.error) / gc_envelope(&again);
        excused += gc_is_legitimate(&again);
    }
    return gc_is_nearly_all(excused, s->count) &&
           others_err_as_much(s, &allowing, gc_median(exposures, s->count), gc_median(shares, s->count));
}
