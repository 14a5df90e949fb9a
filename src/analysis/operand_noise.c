#include "src/analysis/operand_noise.h"
#include "src/analysis/trace.h"

/* Cutting the inputs is no matter of chance: each way of doing it moves the sum by a known amount. */
GC_VECTORIZED double gc_tf32_input_noise(const gc_witness *w) {
    double from_a = 0, from_b = 0, from_both = 0;
    for (gc_rounding rounding = GC_NEAREST_EVEN; rounding <= GC_TOWARD_ZERO; rounding++) {
        double shift_a = 0, shift_b = 0, cross = 0;
        for (int64_t k = 0; k < w->trial->terms; k++) {
            double cut_a = gc_round_as(w->a[k], gc_tf32_format(), rounding) - w->a[k];
            double cut_b = gc_round_as(w->b[k], gc_tf32_format(), rounding) - w->b[k];
            shift_a += cut_a * w->b[k];
            shift_b += w->a[k] * cut_b;
            cross += fabs(cut_a * cut_b);
        }
        from_a = fmax(from_a, fabs(shift_a));
        from_b = fmax(from_b, fabs(shift_b));
        from_both = fmax(from_both, cross);
    }
    return fabs(w->trial->alpha) * (from_a + from_b + from_both);
}

static double line_norm(const double *line, int64_t length) {
    double largest = 0, squares = 0;
    for (int64_t k = 0; k < length; k++)
        largest = gc_larger(fabs(line[k]), largest);
    double scale = gc_scale_for(largest);
    for (int64_t k = 0; k < length; k++)
        squares += (line[k] * scale) * (line[k] * scale);
    return sqrt(squares) / scale;
}

double gc_own_norms_noise(const gc_witness *w) {
    const gc_trial *trial = w->trial;
    double norms = fabs(trial->alpha) * line_norm(w->a, trial->terms) * line_norm(w->b, trial->terms);
    return 2 * trial->multiplier * gc_unit_roundoff(trial->allowed.accumulate) * norms;
}

double gc_normwise_noise(const gc_witness *w) {
    return gc_own_norms_noise(w) + 4 * w->trial->largest_expected;
}

/* How far a number may be from x, which is what was printed for it, rounded to its type. */
static double unprinted(double x, gc_digits digits, gc_type type) {
    if (!digits.significant)
        return 0;
    double ulp = gc_ulp(x, gc_format_of(type));
    /* Rounding may have taken x just below the power of ten that was printed. */
    double by_digits = x != 0 ? pow(10, floor(log10(fabs(x) + ulp / 2)) + 1 - digits.significant) : 0;
    double step = fmax(by_digits, pow(10, -digits.decimals));
    /* A wider number and its print may lie on either side of a tie, unless the print is very long. */
    if (digits.recast)
        return step < 0x1p-24 * ulp ? 0 : step / 2 + ulp;
    /* Digits that are finer than the type give the very number back. */
    return step < gc_ulp(nextafter(x, 0), gc_format_of(type)) ? 0 : (step + ulp) / 2;
}

double gc_unprinted_noise(const gc_witness *w) {
    const gc_text_digits *text = &w->trial->text;
    double terms = 0;
    for (int64_t k = 0; (text->a.significant || text->b.significant) && k < w->trial->terms; k++) {
        double slack_a = unprinted(w->a[k], text->a, w->trial->type),
               slack_b = unprinted(w->b[k], text->b, w->trial->type);
        terms += slack_a * (fabs(w->b[k]) + slack_b) + fabs(w->a[k]) * slack_b;
    }
    return fabs(w->trial->alpha) * terms +
           (w->trial->beta != 0 ? fabs(w->trial->beta) * unprinted(w->c, text->c, w->trial->out_type) : 0) +
           (isfinite(w->d) ? unprinted(w->d, text->d, w->trial->out_type) : 0);
}
