/* A mishandled alpha or beta: D = x·A·B + y·C, with other x and y than were asked for. */
#include "src/analysis/diagnosis.h"

static double product_of(const gc_diagnosis *dx, int i) {
    return dx->prefix[i][dx->trial->terms];
}

static double c_of(const gc_witness *w) {
    return isfinite(w->c) ? w->c : 0;
}

/* A wrong scalar spares whole tiles or zeros, never an element here and there. */
static bool spares_scattered_elements(const gc_diagnosis *dx) {
    int spared = 0;
    for (int i = 0; i < dx->sample_count; i++)
        spared += fabs(dx->sample[i]->exact) > 8 * gc_envelope(dx->sample[i]) &&
                  fabs(dx->sample[i]->error) <= gc_envelope(dx->sample[i]);
    return spared && !gc_is_solid(dx->region);
}

static void weigh_scalars(gc_diagnosis *dx, double alpha, double beta, double cost) {
    const gc_trial *trial = dx->trial;
    if (!isfinite(alpha) || !isfinite(beta) || (alpha == trial->alpha && beta == trial->beta))
        return;
    gc_prediction p = {0};
    double roundoff = gc_unit_roundoff(trial->allowed.accumulate);
    for (int i = 0; i < dx->count; i++) {
        const gc_witness *w = dx->wrong[i];
        p.shift[i] = (alpha - trial->alpha) * product_of(dx, i) +
                     (beta != trial->beta ? (beta - trial->beta) * w->c : 0);
        p.slack[i] = trial->multiplier * roundoff * sqrt((double)trial->terms) *
                         (fabs(alpha - trial->alpha) * (fabs(w->sum) + w->norm) +
                          fabs((beta - trial->beta) * c_of(w))) +
                     (trial->alpha != 0 ? fmax(fabs(alpha / trial->alpha) - 1, 0) * w->noise : 0);
    }
    gc_finding finding = {.cause = GC_WRONG_SCALE, .factor = alpha, .c_factor = beta};
    if (trial->beta == 0 && alpha == trial->alpha)
        finding = (gc_finding){.cause = GC_BETA_ZERO_READS_C, .symptom = GC_ADDS_C, .factor = beta};
    /* Truncation shrinks sums too, by up to a percent. It gets the benefit of the doubt. */
    bool like_truncation = beta == trial->beta && alpha / trial->alpha < 1 && alpha / trial->alpha > 0.99;
    gc_weigh(
        dx, finding, &p,
        cost + (like_truncation ? dx->count : 0) +
            (dx->region->wrong == 1 || spares_scattered_elements(dx) ? 6 + 2 * gc_min(dx->count, 8) : 0));
}

/* Least squares on the errors, each against its own envelope. */
static void weigh_fitted_scalars(gc_diagnosis *dx) {
    long double pp = 0, pc = 0, cc = 0, pe = 0, ce = 0;
    double cost = 0;
    for (int i = 0; i < dx->count; i++) {
        const gc_witness *w = dx->wrong[i];
        if (!gc_is_numeric(w))
            continue;
        long double unit = w->noise + gc_ulp(w->d, gc_format_of(dx->trial->out_type));
        long double product = product_of(dx, i) / unit, c = c_of(w) / unit, error = w->error / unit;
        pp += product * product, pc += product * c, cc += c * c, pe += product * error, ce += c * error;
        cost = fmax(cost, gc_bits_predicted(w, 0) + 4);
    }
    double alpha = dx->trial->alpha, beta = dx->trial->beta;
    weigh_scalars(dx, alpha + (double)(pe / pp), beta, cost);
    weigh_scalars(dx, alpha, beta + (double)(ce / cc), cost);
    long double determinant = pp * cc - pc * pc;
    weigh_scalars(dx, alpha + (double)((pe * cc - ce * pc) / determinant),
                  beta + (double)((ce * pp - pe * pc) / determinant), 2 * cost);
}

void gc_suspect_scalars(gc_diagnosis *dx) {
    double alpha = dx->trial->alpha, beta = dx->trial->beta;
    const double alphas[] = {alpha, 1, alpha * alpha, -alpha, 2 * alpha, beta};
    const double betas[] = {beta,     0,        1,        alpha * beta, beta * beta, alpha,    2 * beta,
                            3 * beta, 4 * beta, 5 * beta, 6 * beta,     7 * beta,    8 * beta, 16 * beta};
    for (int x = 0; x < GC_COUNT(alphas); x++)
        for (int y = 0; y < (dx->problem.c.data ? GC_COUNT(betas) : 1); y++)
            if (alphas[x] != 0 || alpha == 0)
                weigh_scalars(dx, alphas[x], betas[y], 3 + (x ? 2 : 0) + (y ? 2 : 0));
    weigh_fitted_scalars(dx);
}
