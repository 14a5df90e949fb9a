#include "src/judge/envelope/operand_noise.h"
#include "src/judge/envelope/offset_codes.h"
#include "src/judge/envelope/output.h"
#include "src/judge/envelope/quantised.h"

static bool is_long(double x, gc_format format) {
    return gc_round_as(x, format, GC_TOWARD_ZERO) != x;
}

static double lost_by_splitting(double x, gc_format format, gc_rounding of_high) {
    gc_two_parts parts = gc_in_two_parts(x, format, (gc_split_way){of_high, GC_TOWARD_ZERO, false});
    return x - parts.high - parts.low;
}

/* What the two parts of each operand lose, and the product of the low parts, which is never formed. A low
 * part is below 2^(1 − precision) of its operand, which bounds those products. */
static double split_input_noise(const gc_dot *dot, gc_format format) {
    double lost = 0, by_masks = 0, of_long_terms = 0;
    for (int64_t k = 0; k < dot->given->what.shape.k; k++) {
        double a = dot->a[k], b = dot->b[k];
        lost += fabs(lost_by_splitting(a, format, GC_NEAREST_AWAY) * b) +
                fabs(a * lost_by_splitting(b, format, GC_NEAREST_AWAY));
        /* A mask leaves a low part with one more bit than rounding does. */
        by_masks += lost_by_splitting(a, format, GC_TOWARD_ZERO) * b +
                    a * lost_by_splitting(b, format, GC_TOWARD_ZERO);
        if (dot->given->cut_is_known && is_long(a, format) && is_long(b, format))
            of_long_terms += fabs(a * b);
    }
    /* Alpha may have made short operands long, unless the cut is known. */
    double exposed = dot->given->cut_is_known ? of_long_terms : dot->size;
    return fabs(dot->given->what.alpha) * (fmax(gc_margins.split_losses * lost, fabs(by_masks)) +
                                           gc_pow2(2 - 2 * format.precision) * exposed);
}

/* Quantisers differ in their own roundings, and a last bit of a scale changes a whole block's codes. So they
 * get what chance could add, as well as what this one does. */
static double quantising_noise(const gc_dot *dot) {
    gc_quantising quantising = gc_quantise_dot(dot, dot->given->quantisers);
    return fabs(dot->given->what.alpha) * (fabs(quantising.shift) + dot->given->multiplier * quantising.walk);
}

gc_lost_terms gc_terms_with_a_subnormal_factor(const gc_dot *dot) {
    const gc_case *what = &dot->given->what;
    double sum = 0, least = 0, most = 0;
    for (int64_t k = 0; k < what->shape.k; k++)
        if (gc_flushed(dot->a[k], what->types.a) == 0 || gc_flushed(dot->b[k], what->types.b) == 0) {
            sum += dot->a[k] * dot->b[k];
            least = fmin(least, sum), most = fmax(most, sum);
        }
    return (gc_lost_terms){sum, most - least};
}

/* The terms with a subnormal factor may be lost, in all of K or one range of it. So may each product, each
 * sum and the result, if it is subnormal; and all of those together are no more than all the terms. */
static double flushing_noise(const gc_dot *dot) {
    const gc_assumptions *given = dot->given;
    double least = gc_least_normal(gc_compute_type(given->what.types.a)),
           lost = gc_terms_with_a_subnormal_factor(dot).in_a_range;
    double alpha = fabs(given->what.alpha), least_out = gc_least_normal(given->what.types.d);
    double of_sum = alpha * lost + fmin(alpha * dot->size, 2 * fmax(alpha, 1) * (double)dot->nonzero * least);
    double beta_c = fabs(gc_beta_c(dot)), bias = fabs(dot->bias);
    double of_c = gc_flushed(dot->c, given->what.types.d) == 0 || beta_c < least ? beta_c : 0;
    double of_bias = bias < fmax(least, least_out) ? bias : 0;
    return of_sum + of_c + of_bias + (dot->d == 0 ? least_out : 0);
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

double gc_own_norms_noise(const gc_dot *dot) {
    const gc_assumptions *given = dot->given;
    double norms = fabs(given->what.alpha) * line_norm(dot->a, given->what.shape.k) *
                   line_norm(dot->b, given->what.shape.k);
    return gc_margins.own_norms * given->multiplier * gc_unit_roundoff(given->what.allowed.accumulate) *
           norms;
}

double gc_normwise_noise(const gc_dot *dot) {
    return gc_own_norms_noise(dot) + gc_margins.any_norms * dot->given->largest_expected;
}

double gc_slack_after_cutting(const gc_assumptions *given, double x, double slack) {
    if (slack == 0 || !(gc_cuts_inputs(given) || given->text.may_be_cut))
        return slack;
    gc_format format = given->narrow_inputs ? gc_unbounded(given->narrow_inputs) : gc_tf32_format();
    double step = 0;
    for (gc_rounding how = GC_NEAREST_AWAY; how <= GC_TOWARD_ZERO; how++)
        step = fmax(step, gc_round_as(x + slack, format, how) - gc_round_as(x - slack, format, how));
    return slack + step;
}

static double unprinted_bias(const gc_dot *dot) {
    const gc_assumptions *given = dot->given;
    double scale = gc_scale_of_d(given);
    return gc_unprinted(dot->bias * scale, given->text.bias, given->text.bias_type) / scale;
}

double gc_unprinted_noise(const gc_dot *dot) {
    const gc_text_digits *text = &dot->given->text;
    double terms = 0;
    for (int64_t k = 0; (text->a.significant || text->b.significant) && k < dot->given->what.shape.k; k++) {
        double slack_a = gc_slack_after_cutting(dot->given, dot->a[k],
                                                gc_unprinted(dot->a[k], text->a, dot->given->what.types.a)),
               slack_b = gc_slack_after_cutting(dot->given, dot->b[k],
                                                gc_unprinted(dot->b[k], text->b, dot->given->what.types.b));
        terms += slack_a * (fabs(dot->b[k]) + slack_b) + fabs(dot->a[k]) * slack_b;
    }
    return fabs(dot->given->what.alpha) * terms +
           (dot->given->what.beta != 0
                ? fabs(dot->given->what.beta) * gc_unprinted(dot->c, text->c, dot->given->what.types.d)
                : 0) +
           unprinted_bias(dot) + (dot->given->activation ? 0 : gc_unprinted_result(dot->given, dot->d));
}

double gc_operand_noise(const gc_dot *dot) {
    const gc_assumptions *given = dot->given;
    double noise = gc_unprinted_noise(dot) + (given->habits.flushes ? flushing_noise(dot) : 0);
    if (given->quantisation)
        noise += gc_quantised_noise(dot);
    noise += gc_cut_addend_noise(dot);
    if (given->narrow_scalars)
        noise += gc_narrow_scalar_noise(dot, given->narrow_scalars);
    if (given->what.alpha == 0)
        return noise;
    if (given->offsets_codes)
        noise += gc_errors_of_offset_codes(dot).noise;
    if (given->quantisers[0].type || given->quantisers[1].type)
        noise += quantising_noise(dot);
    if (given->split_inputs)
        noise += split_input_noise(dot, gc_format_of(given->split_inputs));
    if (given->narrow_inputs)
        noise += gc_cut_input_noise(dot, gc_unbounded(given->narrow_inputs), true);
    return noise + (given->what.allowed.math == GC_MATH_TF32
                        ? gc_cut_input_noise(dot, gc_tf32_format(), given->what.types.a == GC_F32)
                    : given->what.allowed.math == GC_MATH_TF32X3   ? split_input_noise(dot, gc_tf32_format())
                    : given->what.allowed.math == GC_MATH_NORMWISE ? gc_normwise_noise(dot)
                                                                   : 0);
}
