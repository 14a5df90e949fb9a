/* A prediction that lands within w of a result, where a rival lands within s, has made the result s/w times
 * as likely: it earns log2(s/w) bits. The rivals know nothing of faults. They say that the errors are zero,
 * that all are equal, that all are one multiple of the result or of a blend of its terms, or that all sums
 * came out the same. The last four are what any fault at all looks like on regular operands, so matching them
 * earns no more than matching one element. */
#include "src/judge/hypotheses/evidence.h"
#include "src/judge/envelope/activated.h"
#include <stdlib.h>

enum { most_residuals = 2 * GC_MAX_DOTS };

static int ascending(const void *x, const void *y) {
    return (*(const double *)x > *(const double *)y) - (*(const double *)x < *(const double *)y);
}

double gc_quantile(double *values, int count, double share) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    return count ? values[gc_min((int)(count * share), count - 1)] : 0;
}

double gc_median(double *values, int count) {
    return gc_quantile(values, count, 0.5);
}

/* Twice the distance from a prediction to the result, and no less than the spacing of possible results. */
static double width_of(const gc_dot *dot, double left, bool *is_hit) {
    gc_type type = dot->given->what.types.d;
    double grid = gc_ulp(fmax(fabs(dot->d), fabs(dot->exact)), gc_format_of(type));
    grid = gc_is_on_grid_of_terms(dot, dot->error) ? fmax(grid, dot->granule) : grid;
    /* A wrong sum of short numbers is a whole number of steps off, however many digits alpha and C then add.
     */
    double step = fabs(dot->given->what.alpha) * dot->step, slack = grid + dot->noise;
    grid =
        dot->nonzero && step > gc_margins.telling_step * slack && fabs(remainder(dot->error, step)) <= slack
            ? fmax(grid, step)
            : grid;
    /* Any prediction that the activation takes to the result is a hit. On a flat stretch about half are. */
    bool is_gated = gc_is_smooth(dot->given->activation);
    if (dot->given->activation) {
        double width = dot->preimage.width + 2 * gc_rounding_before_activation(dot->given, dot->d);
        grid = fmax(grid, isfinite(width) ? width : fabs(dot->error));
    }
    left = type == GC_F64 || is_gated ? left : dot->d - gc_round(dot->d - left, type);
    *is_hit = 2 * fabs(left) <= grid;
    return *is_hit ? grid : 2 * fabs(left);
}

/* log2(the rival's width / the prediction's), less the charge for luck, within the bounds for one element. */
static double bits_against(const gc_residual *r, double left, double rival_left) {
    bool is_hit, rival_hits;
    double width = width_of(r->dot, left, &is_hit), spread = width_of(r->dot, rival_left, &rival_hits);
    double bits = log2(spread / width) - (is_hit || spread == width ? 0 : gc_margins.charge_for_luck);
    return isnan(bits) ? gc_margins.least_bits_of_one
                       : fmax(fmin(bits, fmin(gc_margins.most_bits_of_one, r->most_bits)),
                              gc_margins.least_bits_of_one);
}

static double digits_of(double x) {
    int exponent;
    return fabs(frexp(x, &exponent));
}

/* Lines that are equal but for a power of two give the same digits. */
static bool is_copy(const gc_dot *x, const gc_dot *y) {
    return digits_of(x->exact) == digits_of(y->exact) && digits_of(x->d) == digits_of(y->d) &&
           digits_of(x->error) == digits_of(y->error);
}

typedef enum rival { EQUAL_ERRORS, IN_PROPORTION, WITH_THE_BLEND, EQUAL_SUMS, RIVAL_END } rival;

typedef struct distinct_residuals {
    const gc_residual *at[most_residuals];
    double base[RIVAL_END][most_residuals]; /* each rival takes the errors for one multiple of these */
    double error[most_residuals], left[most_residuals];
    int count, wrong;
    unsigned traits;
} distinct_residuals;

/* What a rival has to account for: the errors, or the sums as they came out. */
static double target_of(const distinct_residuals *p, const double *values, rival kind, int i) {
    return values[i] + (kind == EQUAL_SUMS ? p->base[IN_PROPORTION][i] : 0);
}

static double common_ratio(const distinct_residuals *p, const double *values, rival kind) {
    double ratios[most_residuals];
    int count = 0;
    for (int i = 0; i < p->count; i++)
        if (p->at[i]->is_wrong && isfinite(target_of(p, values, kind, i) / p->base[kind][i]))
            ratios[count++] = target_of(p, values, kind, i) / p->base[kind][i];
    return gc_median(ratios, count);
}

/* Right elements are judged in three ways, and the best counts: the fault may reach all of them, those among
 * the wrong ones, or none. The last costs a bit for each wrong element, which was picked for its error.
 * Coarser arithmetic seldom has a part to itself, so it pays more for that. */
static double total_over(const gc_symptoms *s, const distinct_residuals *p, const double *bits) {
    double wrong = 0, within = 0, outside = 0, spared = 0;
    for (int i = 0; i < p->count; i++) {
        const gc_dot *dot = p->at[i]->dot;
        bool is_within = !p->at[i]->is_wrong && gc_is_within(s->region, dot->row, dot->col);
        *(p->at[i]->is_wrong ? &wrong : is_within ? &within : &outside) += bits[i];
        spared += is_within;
    }
    if (p->traits & GC_PERVADES) {
        bool is_block = gc_makes_a_pattern(s->region->wrong) && gc_is_solid(s->region);
        double of_none = -gc_margins.cost_of_a_block - gc_margins.bits_of_each_for_a_fit * p->wrong;
        return wrong + fmax(within + (is_block ? fmax(outside, -gc_margins.cost_of_a_block) : outside),
                            p->wrong > 1 ? of_none : -INFINITY);
    }
    return wrong + fmax(fmax(within + outside, within), spared ? -p->wrong : 0);
}

/* Against the best of the rivals, which all spare the right elements if that suits them. Rounding may add a
 * bias in proportion to the results. */
static double distinct_bits(const gc_symptoms *s, const distinct_residuals *p, double bias) {
    double least = INFINITY, bits[most_residuals];
    for (rival kind = EQUAL_ERRORS; kind <= RIVAL_END; kind++) {
        if ((kind == EQUAL_ERRORS && p->traits & GC_IS_OFFSET) ||
            (kind == IN_PROPORTION && p->traits & GC_IS_FACTOR) ||
            (kind == EQUAL_SUMS && p->traits & GC_IS_CONSTANT))
            continue;
        double ratio = kind < RIVAL_END ? common_ratio(p, p->error, kind) : 0;
        for (int i = 0; i < p->count; i++) {
            double of_rival = kind < RIVAL_END ? target_of(p, p->error, kind, i) - ratio * p->base[kind][i]
                                               : p->at[i]->rival;
            of_rival = (p->at[i]->is_wrong && kind < RIVAL_END) || fabs(of_rival) < fabs(p->error[i])
                           ? of_rival
                           : p->error[i];
            bits[i] = bits_against(p->at[i], p->left[i] - bias * p->base[IN_PROPORTION][i], of_rival);
        }
        least = fmin(least, total_over(s, p, bits));
    }
    return least;
}

static void add_unless_a_copy(distinct_residuals *p, const gc_residual *r) {
    const gc_dot *dot = r->dot;
    for (int i = 0; i < p->count; i++)
        if (is_copy(p->at[i]->dot, dot))
            return;
    p->base[EQUAL_ERRORS][p->count] = p->base[EQUAL_SUMS][p->count] = 1;
    p->base[IN_PROPORTION][p->count] = dot->exact - gc_addend(dot);
    p->base[WITH_THE_BLEND][p->count] = dot->blend;
    p->error[p->count] = dot->error;
    p->left[p->count] = r->left;
    p->at[p->count++] = r;
    p->wrong += r->is_wrong;
}

/* Such a prediction is the rival of equal errors, at its best. The median of the wrong elements alone may
 * lie further from it, since they were picked for how they were rounded. */
static bool moves_all_alike(const distinct_residuals *p) {
    bool alike = gc_makes_a_pattern(p->wrong) && !(p->traits & (GC_IS_OFFSET | GC_PER_ELEMENT));
    for (int i = 1; alike && i < p->count; i++) {
        double first = p->error[0] - p->left[0];
        alike = fabs(p->error[i] - p->left[i] - first) <= 0x1p-30 * fabs(first);
    }
    return alike;
}

/* With B(rival) the sum of bits_against over the elements, and b the median bits of a wrong one against zero:
 *
 *   distinct = max(0, the least B(rival))
 *   bits     = min(B(zero), b + distinct), less b if the hypothesis has a fitted number
 *
 * A hypothesis that is no factor may also take its common bias off, for the price of b. */
gc_evidence gc_weigh_evidence(const gc_symptoms *s, const gc_residual *residuals, int count,
                              unsigned traits) {
    distinct_residuals p;
    p.count = p.wrong = 0;
    p.traits = traits;
    for (int i = 0; i < count; i++)
        add_unless_a_copy(&p, &residuals[i]);
    double bits[most_residuals], of_wrong[most_residuals];
    for (int i = 0, wrong = 0; i < p.count; i++) {
        bits[i] = bits_against(p.at[i], p.left[i], p.error[i]);
        if (p.at[i]->is_wrong)
            of_wrong[wrong++] = bits[i];
    }
    double of_one = fmax(gc_median(of_wrong, p.wrong), 0), against_zero = total_over(s, &p, bits);
    /* A rival that is fitted to the errors pays for one of them, and so does a hypothesis. */
    double paid = traits & GC_FITTED ? of_one : 0;
    if (moves_all_alike(&p))
        return (gc_evidence){fmin(against_zero, of_one) - paid, 0, p.wrong};
    double distinct = fmax(distinct_bits(s, &p, 0), 0);
    gc_evidence plain = {fmin(against_zero, of_one + distinct) - paid, distinct, p.wrong};
    if (traits & (GC_IS_FACTOR | GC_FITTED) || (!gc_makes_a_pattern(p.wrong) && !(traits & GC_PERVADES)))
        return plain;
    distinct = distinct_bits(s, &p, common_ratio(&p, p.left, IN_PROPORTION)) - of_one;
    return distinct > plain.bits ? (gc_evidence){distinct, distinct, p.wrong} : plain;
}
