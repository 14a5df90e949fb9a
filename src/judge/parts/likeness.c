#include "src/judge/parts/likeness.h"
#include "src/judge/envelope/envelope.h"
#include "src/judge/envelope/fetch.h"
#include "src/judge/opened.h"

/* These only say which parts are judged in full. Two parts differ if a figure does by more than this share,
 * and by more than so many of its standard deviations. A fault that the search can name makes up most of its
 * part's error, and so moves the level, the lean or the count of misrounded elements by far more. */
static const double near_share = 0.1, deviations = 4;

static double typical_exact(const gc_metrics *m) {
    return m->exact_norm / sqrt((double)m->elements);
}

static double lean_of(const gc_metrics *m) {
    return gc_ratio(m->outward_error, m->error_norm * sqrt((double)m->elements));
}

/* Counts among the elements of two parts. */
static bool are_near_rates(int64_t x, const gc_metrics *of_x, int64_t y, const gc_metrics *of_y) {
    double n = (double)of_x->elements, m = (double)of_y->elements, p = (double)x / n, q = (double)y / m;
    return !x == !y && fabs(p - q) <= near_share * fmax(p, q) + deviations * sqrt(p / n + q / m);
}

static bool are_alike(const gc_screened_part *x, const gc_screened_part *y) {
    const gc_metrics *p = &x->metrics, *q = &y->metrics;
    /* The level of n normal errors has a deviation of 1/√(2n) of itself, and their lean one of 1/√n. */
    double noise = deviations * sqrt(1 / (double)p->elements + 1 / (double)q->elements);
    return fabs(x->level - y->level) <= (near_share + noise / sqrt(2)) * fmin(x->level, y->level) &&
           fabs(lean_of(p) - lean_of(q)) <= near_share + noise &&
           are_near_rates(p->misrounded, p, q->misrounded, q) &&
           are_near_rates(p->past_range, p, q->past_range, q);
}

static double expected_share(const gc_screened_part *part) {
    return gc_ratio(part->cell.max_expected, typical_exact(&part->metrics));
}

/* Where sums cancel more than its kind's do, a part may be `inconclusive`, unless it is correctly rounded. */
static bool is_of_kind(const gc_screened_part *part, const gc_kind *kind) {
    return are_alike(part, &kind->first) &&
           (!part->metrics.misrounded ||
            2 * expected_share(part) <= kind->headroom * expected_share(&kind->first));
}

/* Where an allowance is in use, the search models it and then sees faults far below the errors' size. */
static bool is_plainly_rounded(const gc_screened_part *part) {
    return !part->cell.suspects && !part->strict_suspects;
}

void gc_note_kind(gc_kinds *kinds, const gc_screened_part *part, const gc_judgement *j) {
    if (j->verdict != GC_OK || j->finding_count || !is_plainly_rounded(part) || kinds->count == GC_MOST_KINDS)
        return;
    gc_kind *kind = &kinds->at[kinds->count++];
    *kind = (gc_kind){*part, part->cell.by_share.key,
                      typical_exact(&part->metrics) / (gc_margins.telling_envelopes * j->typical_envelope)};
    kind->first.truth = (gc_truth){0};
}

/* The share of its envelope that the worst element uses, or NaN if it is wrong. */
static double replay_worst(gc_device *device, const gc_part *part, const gc_screened_part *screened,
                           const gc_judge_settings *settings, gc_error *error) {
    gc_opened_result s;
    gc_open_result(&s, device, &part->problem, NULL, part->d, settings, error);
    s.given.largest_expected = screened->cell.max_expected;
    gc_dot *dot = gc_fetch_dots(&s.product.arena, &s.product, &s.given, &screened->cell.by_share.index, 1);
    double share = !dot || !gc_is_legitimate(dot) ? NAN
                   : gc_is_numeric(dot)           ? gc_ratio(fabs(dot->error), gc_envelope(dot))
                                                  : 0;
    gc_close_result(&s);
    return share;
}

bool gc_clear_by_likeness(gc_kinds *kinds, gc_device *device, const gc_part *part,
                          const gc_screened_part *screened, const gc_judge_settings *settings,
                          gc_judgement *whole, gc_error *error) {
    if (!is_plainly_rounded(screened) || screened->metrics.non_finite)
        return false;
    gc_kind *kind = kinds->at;
    while (kind < kinds->at + kinds->count && !is_of_kind(screened, kind))
        kind++;
    if (kind == kinds->at + kinds->count)
        return false;
    if (screened->cell.by_share.key > kind->cleared_share) {
        double share = replay_worst(device, part, screened, settings, error);
        if (isnan(share))
            return false;
        kind->cleared_share = screened->cell.by_share.key;
        whole->envelope_share = fmax(whole->envelope_share, share);
        whole->coverage.replayed++;
    }
    whole->metrics = gc_append_metrics(&whole->metrics, &screened->metrics);
    return true;
}
