/* A mishandled alpha or beta: D = x·A·B + y·C, with other x and y than were asked for. */
#include "src/judge/hypotheses/evidence.h"
#include "src/judge/hypotheses/families.h"

static void alter_scalars(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    double alpha = symptoms->given->what.alpha, factor = f->cause == GC_WRONG_SCALE ? f->factor : alpha;
    x->given.what.alpha = factor == alpha ? x->given.what.alpha : factor;
    x->given.what.beta = f->cause == GC_WRONG_SCALE ? f->c_factor : f->factor;
}

static void alter_to_fitted_scalars(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    alter_scalars(symptoms, f, x);
    x->looseness = gc_margins.looseness_of_a_fit;
}

static void add_constant(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms;
    x->given.what.beta = 1;
    x->dot.c = f->factor;
    x->looseness = gc_margins.looseness_of_a_fit;
}

static double c_of(const gc_dot *dot) {
    return isfinite(dot->c) ? dot->c : 0;
}

static gc_hypothesis hypothesis_of(const gc_assumptions *given, double alpha, double beta, double cost,
                                   unsigned traits) {
    gc_hypothesis h = {{.cause = GC_WRONG_SCALE, .factor = alpha, .c_factor = beta},
                       traits & GC_FITTED ? alter_to_fitted_scalars : alter_scalars,
                       cost,
                       traits | (alpha != given->what.alpha ? GC_IS_FACTOR : 0)};
    if (given->what.beta == 0 && alpha == given->what.alpha)
        h.finding = (gc_finding){.cause = GC_BETA_ZERO_READS_C, .symptom = GC_ADDS_C, .factor = beta};
    return h;
}

int gc_commonest_scalar_faults(const gc_symptoms *s, gc_hypothesis faults[GC_COMMONEST]) {
    const gc_assumptions *given = s->given;
    int count = 0;
    if (given->what.alpha != 1)
        faults[count++] = hypothesis_of(given, 1, given->what.beta, 3, 0);
    if (s->product->problem.c.data)
        faults[count++] = hypothesis_of(given, given->what.alpha, given->what.beta == 0, 3, 0);
    for (int splits = 2; given->what.beta != 0 && count < GC_COMMONEST; splits++)
        faults[count++] = hypothesis_of(given, given->what.alpha, splits * given->what.beta, 6, 0);
    return count;
}

static bool could_be_cut_by_the_store(const gc_search *s) {
    for (int j = 0; j < s->count; j++) {
        const gc_dot *dot = s->fitted[j];
        if (fabs(dot->error) > gc_ulp(dot->exact, gc_format_of(dot->given->what.types.d)) + dot->noise)
            return false;
    }
    return true;
}

double gc_leeway_of_a_factor(const gc_symptoms *s) {
    double of_tf32 = gc_pow2(-gc_tf32_format().precision);
    if (s->excused_by)
        return gc_margins.scalar_roundoffs * fmax(gc_unit_roundoff(gc_sum_type(s->excused_by)), of_tf32);
    /* Beside a fault, an allowed cut to TF32 looks like a second one. Each operand loses up to two roundoffs.
     */
    return s->given->what.allowed.math == GC_MATH_TF32 && s->given->what.types.a == GC_F32 ? 4 * of_tf32 : 0;
}

static void consider(gc_search *s, double alpha, double beta, double cost, unsigned traits) {
    const gc_assumptions *given = s->symptoms->given;
    if (!isfinite(alpha) || !isfinite(beta) || (alpha == given->what.alpha && beta == given->what.beta) ||
        (alpha == 0 && given->what.alpha != 0))
        return;
    double leeway = traits & GC_FITTED ? gc_leeway_of_a_factor(s->symptoms) : 0;
    if (fabs(alpha - given->what.alpha) <= leeway * fabs(given->what.alpha) &&
        fabs(beta - given->what.beta) <= leeway * fmax(fabs(given->what.beta), 1))
        return;
    /* A sum that is cut toward zero loses up to an ulp with each term. */
    double loss = 1 - alpha / given->what.alpha,
           most_drift =
               2 * (double)given->what.shape.k * gc_unit_roundoff(gc_compute_type(given->what.types.a));
    bool may_be_drift =
        loss < most_drift && fabs(beta - given->what.beta) <= most_drift * fabs(given->what.beta);
    if (traits & GC_FITTED && loss > 0 && (may_be_drift || could_be_cut_by_the_store(s)))
        return;
    double shifts[GC_MOST_FITTED] = {0};
    for (int j = 0; j < s->count; j++)
        shifts[j] =
            (alpha - given->what.alpha) * s->fitted[j]->sum + (beta - given->what.beta) * c_of(s->fitted[j]);
    gc_hypothesis h = hypothesis_of(given, alpha, beta, cost, traits);
    gc_propose(s, &h, shifts);
}

/* Least squares for error = x·sum + y·c, with y = 0, with x = 0, and with both free:
 *
 *   pp·x + pc·y = pe,   pc·x + cc·y = ce,   where pc = Σ w²·sum·c, and so on.
 *
 * The noise of a result that was scaled up has grown with it. */
static void consider_fitted(gc_search *s) {
    long double pp = 0, pc = 0, cc = 0, pe = 0, ce = 0;
    /* A code is wrong only where the fault takes it past a tie, so the wrong ones overstate a small factor.
     */
    const gc_symptoms *all = s->symptoms;
    bool of_sample =
        gc_stores_codes(all->given) && gc_is_widespread(all->region) && !gc_is_solid(all->region);
    for (int j = 0; j < (of_sample ? all->sample_count : s->count); j++) {
        const gc_dot *dot = of_sample ? &all->sample[j] : s->fitted[j];
        if (!gc_is_numeric(dot) || dot->is_past_range)
            continue;
        long double weight =
            of_sample ? 1 / gc_envelope(dot) : 1 / (1 / (long double)s->weight[j] + s->rounding[j]);
        long double product = dot->sum * weight, c = c_of(dot) * weight, error = dot->error * weight;
        pp += product * product, pc += product * c, cc += c * c, pe += product * error, ce += c * error;
    }
    double alpha = s->symptoms->given->what.alpha, beta = s->symptoms->given->what.beta;
    consider(s, alpha + (double)(pe / pp), beta, 5, GC_FITTED);
    consider(s, alpha, beta + (double)(ce / cc), 6, GC_FITTED);
    long double determinant = pp * cc - pc * pc;
    /* Where all products are equal, the two numbers draw a line through any smooth function of C. */
    bool products_differ = false;
    for (int j = 1; j < s->count; j++)
        products_differ |= fabs(s->fitted[j]->sum - s->fitted[0]->sum) >
                           gc_margins.least_spread_of_products * fabs(s->fitted[0]->sum);
    if (s->count > GC_FIRST_FITTED && products_differ)
        consider(s, alpha + (double)((pe * cc - ce * pc) / determinant),
                 beta + (double)((ce * pp - pe * pc) / determinant), 30, GC_FITTED);
}

static bool share_a_bias(const gc_search *s) {
    for (int j = 1; j < s->count; j++)
        if (s->fitted[j]->col != s->fitted[0]->col)
            return false;
    return s->symptoms->product->bias && s->symptoms->region->cols > 1;
}

/* With no C to look at, a buffer that was not cleared shows only if it held one value. In one column, that is
 * likelier a wrong bias. */
static void consider_constant(gc_search *s) {
    long double total = 0, weights = 0;
    for (int j = 0; j < s->count; j++) {
        long double weight = 1 / (1 / (long double)s->weight[j] + s->rounding[j]);
        total += weight * weight * s->error[j];
        weights += weight * weight;
    }
    /* Misread codes give nearly equal errors too, where the other operand has one sign. */
    double scatter[GC_MOST_FITTED], offset = (double)(total / weights);
    for (int j = 0; j < s->count; j++)
        scatter[j] = fabs(s->error[j] - offset) - s->rounding[j];
    if (s->symptoms->given->quantisation &&
        gc_median(scatter, s->count) > gc_margins.close_share * fabs(offset))
        return;
    gc_hypothesis h = {{.cause = GC_BETA_ZERO_READS_C, .symptom = GC_ADDS_CONSTANT, .factor = offset},
                       add_constant,
                       8,
                       GC_FITTED | GC_IS_OFFSET | GC_NEEDS_BLOCK};
    if (share_a_bias(s))
        h.finding = (gc_finding){GC_WRONG_EPILOGUE, GC_STRAY_BIAS, .factor = offset,
                                 .look_alikes = 1ULL << GC_BETA_ZERO_READS_C};
    gc_try_hypothesis(s, &h);
}

typedef struct guess {
    double value, cost;
} guess;

void gc_propose_scalars(gc_search *s) {
    const gc_assumptions *given = s->symptoms->given;
    double alpha = given->what.alpha, beta = given->what.beta, terms = (double)given->what.shape.k;
    bool has_c = s->symptoms->product->problem.c.data;
    const guess alphas[] = {
        {alpha, 0},     {1, 1},         {alpha * alpha, 3}, {-alpha, 3},        {2 * alpha, 2},
        {alpha / 2, 4}, {4 * alpha, 5}, {beta, 4},          {alpha / terms, 5}, {alpha / sqrt(terms), 6}};
    const guess betas[] = {{beta, 0},     {0, 1},        {1, 1},        {alpha * beta, 3}, {beta * beta, 4},
                           {alpha, 4},    {2 * beta, 3}, {3 * beta, 4}, {4 * beta, 4},     {5 * beta, 5},
                           {6 * beta, 5}, {7 * beta, 5}, {8 * beta, 5}, {16 * beta, 5},    {-beta, 5}};
    for (const guess *x = alphas; x < alphas + GC_COUNT(alphas); x++)
        for (const guess *y = betas;
             y < betas + (has_c && !(s->is_brief && x > alphas) ? GC_COUNT(betas) : 1); y++)
            consider(s, x->value, y->value, 2 + x->cost + y->cost + (x > alphas && y > betas ? 2 : 0), 0);
    /* Rounding that lines up looks like a common factor or offset, too. */
    if (s->is_brief)
        return;
    consider_fitted(s);
    if (!has_c)
        consider_constant(s);
}
