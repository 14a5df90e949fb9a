#include "src/judge/hypotheses/search.h"
#include "src/judge/envelope/activated.h"
#include "src/judge/hypotheses/evidence.h"

static void weigh_fitted(gc_search *s) {
    double noise[GC_MOST_FITTED], ratios[GC_MOST_FITTED], biases[GC_MOST_FITTED];
    for (int j = 0; j < s->count; j++) {
        const gc_dot *dot = s->fitted[j];
        double ulp = gc_ulp(dot->d != 0 ? dot->d : dot->exact, gc_format_of(dot->given->what.types.d));
        s->error[j] = dot->error;
        s->rounding[j] = dot->given->activation ? gc_envelope(dot) - dot->noise : ulp / 2;
        s->product[j] = dot->exact - gc_addend(dot);
        noise[j] = fmax(fmax(dot->noise + ulp / 16, fabs(dot->error) * 0x1p-60), 0x1p-1020);
        ratios[j] = fabs(dot->error) / noise[j];
        biases[j] = fmin(gc_ratio(dot->noise, fabs(s->product[j])), 1);
    }
    double cap = gc_margins.outlier_cap * fmax(gc_median(ratios, s->count), 1);
    s->most_bias = gc_median(biases, s->count);
    for (int j = 0; j < s->count; j++) {
        s->weight[j] = 1 / fmax(noise[j], fabs(s->error[j]) / cap);
        s->product_squares += (s->product[j] * s->weight[j]) * (s->product[j] * s->weight[j]);
    }
}

static inline double squared_excess(const gc_search *s, int j, double left) {
    double excess = fabs(left) - s->rounding[j];
    excess = (excess < 0 ? 0 : excess) * s->weight[j];
    return excess * excess;
}

static void set_baseline(gc_search *s, bool any_factor) {
    weigh_fitted(s);
    s->most_bias = any_factor ? INFINITY : s->most_bias;
    for (int j = 0; j < s->count; j++)
        s->baseline += squared_excess(s, j, s->error[j]);
    if (s->symptoms->excused_by || any_factor)
        s->baseline = gc_misfit(s, (const double[GC_MOST_FITTED]){0});
    gc_clear_shortlist(s);
}

void gc_begin_search(gc_search *s, const gc_symptoms *symptoms, const bool *is_fitted, bool any_factor) {
    *s = (gc_search){.symptoms = symptoms};
    int chosen[GC_MOST_FITTED] = {0};
    for (int i = 0; i < symptoms->count && s->count < GC_MOST_FITTED; i++)
        if (is_fitted[i])
            chosen[s->count++] = i;
    /* The first few, on which the costly searches start, are spread over all. */
    for (int start = 0, j = 0; start < GC_MOST_FITTED / GC_FIRST_FITTED; start++)
        for (int i = start; i < s->count; i += GC_MOST_FITTED / GC_FIRST_FITTED)
            s->fitted[j++] = &symptoms->dots[chosen[i]];
    set_baseline(s, any_factor);
}

void gc_narrow_search_to_sums(gc_search *s, bool any_factor) {
    gc_search fewer = {.symptoms = s->symptoms, .is_brief = s->is_brief};
    for (int j = 0; j < s->count; j++)
        if (gc_shows_its_sum(s->fitted[j]))
            fewer.fitted[fewer.count++] = s->fitted[j];
    if (fewer.count == s->count || fewer.count < gc_margins.fewest_in_a_part)
        return;
    *s = fewer;
    set_baseline(s, any_factor);
}

void gc_clear_shortlist(gc_search *s) {
    s->listed = 0;
    s->bar = gc_margins.most_misfit_left * s->baseline;
}

/* With r = error − shift, p the products, w the weights and E(x) = (w·max(|x| − rounding, 0))²:
 *
 *   bias   = Σ w²·r·p / Σ w²·p², within ±most_bias
 *   misfit = Σ E(r − bias·p) + weight_without_bias·Σ E(r)
 *
 * Rounding may add a bias in proportion to the products, up to their noise, so the best one is taken off. */
GC_VECTORIZED double gc_misfit(const gc_search *s, const double shifts[GC_MOST_FITTED]) {
    enum { lanes = 4 };
    double along[lanes] = {0}, misfit[lanes] = {0},
           of_plain = isfinite(s->most_bias) ? gc_margins.weight_without_bias : 0;
    for (int j = 0; j < GC_MOST_FITTED; j += lanes)
        for (int n = 0; n < lanes; n++)
            along[n] += ((s->error[j + n] - shifts[j + n]) * s->weight[j + n]) *
                        (s->product[j + n] * s->weight[j + n]);
    double bias =
        s->product_squares > 0 ? (along[0] + along[1] + along[2] + along[3]) / s->product_squares : 0;
    bias = bias > s->most_bias ? s->most_bias : bias < -s->most_bias ? -s->most_bias : bias;
    for (int j = 0; j < GC_MOST_FITTED; j += lanes)
        for (int n = 0; n < lanes; n++) {
            double left = s->error[j + n] - shifts[j + n];
            misfit[n] += squared_excess(s, j + n, left - bias * s->product[j + n]) +
                         of_plain * squared_excess(s, j + n, left);
        }
    return misfit[0] + misfit[1] + misfit[2] + misfit[3];
}

double gc_score_of_no_fault(const gc_search *s) {
    return s->count / 2.0 * log2(s->baseline + gc_margins.least_misfit * s->count);
}

static void remove_entry(gc_search *s, int at) {
    for (s->listed--; at < s->listed; at++) {
        s->shortlist[at] = s->shortlist[at + 1];
        s->scores[at] = s->scores[at + 1];
        s->misfits[at] = s->misfits[at + 1];
    }
}

/*   score = n/2·log2(misfit + n·least_misfit) + cost
 *
 * That is a length in bits: of n normal residuals whose variance is unknown, and of the hypothesis. */
static void list(gc_search *s, const gc_hypothesis *h, double misfit) {
    if (!(misfit < s->bar))
        return;
    double floor = gc_margins.least_misfit * s->count,
           score = s->count / 2.0 * log2(misfit + floor) + h->cost;
    /* Conjugations are few, and some differ only where C is not zero, which no fitted dot need show. */
    bool keeps_twins = gc_is_precision(h->finding.cause) || h->finding.cause == GC_WRONG_CONJUGATE;
    for (int i = 0; i < s->listed && !keeps_twins; i++)
        if (s->misfits[i] == misfit && misfit > 0 && s->shortlist[i].finding.cause == h->finding.cause) {
            if (s->scores[i] <= score)
                return;
            remove_entry(s, i);
        }
    if (s->listed == GC_SHORTLIST && score >= s->scores[GC_SHORTLIST - 1])
        return;
    int at = s->listed < GC_SHORTLIST ? s->listed++ : GC_SHORTLIST - 1;
    for (; at > 0 && s->scores[at - 1] > score; at--) {
        s->shortlist[at] = s->shortlist[at - 1];
        s->scores[at] = s->scores[at - 1];
        s->misfits[at] = s->misfits[at - 1];
    }
    s->shortlist[at] = *h;
    s->scores[at] = score;
    s->misfits[at] = misfit;
    s->bar = fmin(gc_margins.most_misfit_left * s->baseline,
                  (s->misfits[0] + floor) * exp2(2 * gc_margins.shortlist_bits / s->count));
    while (s->listed > 1 && s->scores[s->listed - 1] > s->scores[0] + gc_margins.shortlist_bits)
        s->listed--;
}

/* Its misfit, or Inf for one that is hopeless. It reads nothing that listing changes. */
static double misfit_by_applying(const gc_search *s, const gc_hypothesis *h, double *room) {
    enum { fewest_tried = 4 };
    double shifts[GC_MOST_FITTED] = {0}, before = 0, after = 0;
    int predicted = 0, near = 0, j = 0;
    for (; room && j < s->count &&
           (predicted < fewest_tried || near >= gc_margins.good_part * predicted ||
            after < gc_margins.most_misfit_left * before);
         j++) {
        gc_altered x;
        gc_alter(s->symptoms, h, 1, s->fitted[j], room, &x);
        double left = x.abstains ? 0 : gc_left_by(&x, s->fitted[j]);
        left = isfinite(left) ? left : s->error[j];
        shifts[j] = s->error[j] - left;
        predicted += !x.abstains;
        near += !x.abstains && fabs(left) <= gc_margins.close_share * fabs(s->error[j]) + s->rounding[j];
        before += x.abstains ? 0 : squared_excess(s, j, s->error[j]);
        after += squared_excess(s, j, left);
    }
    /* The dots that it says nothing about are taken to fit as well as the others. */
    if (j == s->count && predicted >= gc_margins.good_part * s->count &&
        (near >= gc_margins.good_part * predicted || after < gc_margins.most_misfit_left * before))
        return gc_misfit(s, shifts) * (predicted < s->count && before > 0 ? s->baseline / before : 1);
    return INFINITY;
}

void gc_try_waiting_hypotheses(gc_search *s) {
    if (!s->waiting_count)
        return;
    double misfits[GC_MOST_WAITING];
#pragma omp parallel
    {
        gc_arena arena = {0};
        double *room = gc_new_room(&arena, s->symptoms);
#pragma omp for schedule(dynamic)
        for (int i = 0; i < s->waiting_count; i++)
            misfits[i] = misfit_by_applying(s, &s->waiting[i], room);
        gc_arena_free(&arena);
    }
    for (int i = 0; i < s->waiting_count; i++)
        list(s, &s->waiting[i], misfits[i]);
    s->waiting_count = 0;
}

void gc_list_hypothesis(gc_search *s, const gc_hypothesis *h, double misfit) {
    gc_try_waiting_hypotheses(s);
    list(s, h, misfit);
}

void gc_try_hypothesis(gc_search *s, const gc_hypothesis *h) {
    if (!s->waiting) {
        gc_arena arena = {0};
        double *room = gc_new_room(&arena, s->symptoms);
        list(s, h, misfit_by_applying(s, h, room));
        gc_arena_free(&arena);
        return;
    }
    s->waiting[s->waiting_count++] = *h;
    if (s->waiting_count == GC_MOST_WAITING)
        gc_try_waiting_hypotheses(s);
}
