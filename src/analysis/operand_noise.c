#include "src/analysis/operand_noise.h"
#include "src/analysis/trace.h"

/* Cutting the inputs is no matter of chance: each way of doing it moves the sum by a known amount. */
GC_VECTORIZED static double cut_input_noise(const gc_witness *w, gc_format format) {
    double from_a = 0, from_b = 0, from_both = 0;
    for (gc_rounding rounding = GC_NEAREST_EVEN; rounding <= GC_TOWARD_ZERO; rounding++) {
        double shift_a = 0, shift_b = 0, cross = 0;
        for (int64_t k = 0; k < w->trial->terms; k++) {
            double cut_a = gc_round_as(w->a[k], format, rounding) - w->a[k];
            double cut_b = gc_round_as(w->b[k], format, rounding) - w->b[k];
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

/* What the two parts of each operand lose, and the product of the low parts, which is never formed. */
static double split_input_noise(const gc_witness *w, gc_format format) {
    double lost = 0;
    for (int64_t k = 0; k < w->trial->terms; k++)
        lost += fabs((gc_in_two_parts(w->a[k], format, GC_TOWARD_ZERO) - w->a[k]) * w->b[k]) +
                fabs(w->a[k] * (gc_in_two_parts(w->b[k], format, GC_TOWARD_ZERO) - w->b[k]));
    return fabs(w->trial->alpha) * (2 * lost + gc_pow2(2 - 2 * format.precision) * w->size);
}

/* A term with a subnormal factor may be lost whole. So may each product, each sum and the result, if it is
 * subnormal; and all of those together are no more than all the terms. */
static double flushing_noise(const gc_witness *w) {
    const gc_trial *trial = w->trial;
    double least = gc_pow2(gc_format_of(gc_compute_type(trial->type)).min_exponent), lost = 0;
    for (int64_t k = 0; k < trial->terms; k++)
        if (gc_flushed(w->a[k], trial->type) == 0 || gc_flushed(w->b[k], trial->type) == 0)
            lost += fabs(w->a[k] * w->b[k]);
    double alpha = fabs(trial->alpha), least_out = gc_pow2(gc_format_of(trial->out_type).min_exponent);
    double of_sum = alpha * lost + fmin(alpha * w->size, 2 * fmax(alpha, 1) * (double)w->nonzero * least);
    double of_c =
        gc_flushed(w->c, trial->out_type) == 0 || fabs(gc_addend(w)) < least ? fabs(gc_addend(w)) : 0;
    return of_sum + of_c + (w->d == 0 ? least_out : 0);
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

/* A number and its print may lie on either side of a step of the format that the inputs are cut to. */
static double after_cutting(const gc_trial *trial, double x, double slack) {
    if (slack == 0 || !(trial->narrow_inputs || trial->allowed.math == GC_MATH_TF32))
        return slack;
    gc_format format = trial->narrow_inputs ? gc_unbounded(trial->narrow_inputs) : gc_tf32_format();
    double step = 0;
    for (gc_rounding how = GC_NEAREST_AWAY; how <= GC_TOWARD_ZERO; how++)
        step = fmax(step, gc_round_as(x + slack, format, how) - gc_round_as(x - slack, format, how));
    return slack + step;
}

double gc_unprinted_noise(const gc_witness *w) {
    const gc_text_digits *text = &w->trial->text;
    double terms = 0;
    for (int64_t k = 0; (text->a.significant || text->b.significant) && k < w->trial->terms; k++) {
        double slack_a = after_cutting(w->trial, w->a[k], unprinted(w->a[k], text->a, w->trial->type)),
               slack_b = after_cutting(w->trial, w->b[k], unprinted(w->b[k], text->b, w->trial->type));
        terms += slack_a * (fabs(w->b[k]) + slack_b) + fabs(w->a[k]) * slack_b;
    }
    return fabs(w->trial->alpha) * terms +
           (w->trial->beta != 0 ? fabs(w->trial->beta) * unprinted(w->c, text->c, w->trial->out_type) : 0) +
           (isfinite(w->d) ? unprinted(w->d, text->d, w->trial->out_type) : 0);
}

double gc_operand_noise(const gc_witness *w) {
    const gc_trial *trial = w->trial;
    double noise = gc_unprinted_noise(w) + (trial->habits.flushes ? flushing_noise(w) : 0);
    if (trial->alpha == 0)
        return noise;
    if (trial->split_inputs)
        noise += split_input_noise(w, gc_format_of(trial->split_inputs));
    if (trial->narrow_inputs)
        noise += cut_input_noise(w, gc_unbounded(trial->narrow_inputs));
    return noise + (trial->allowed.math == GC_MATH_TF32       ? cut_input_noise(w, gc_tf32_format())
                    : trial->allowed.math == GC_MATH_TF32X3   ? split_input_noise(w, gc_tf32_format())
                    : trial->allowed.math == GC_MATH_NORMWISE ? gc_normwise_noise(w)
                                                              : 0);
}
