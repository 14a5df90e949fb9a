#include "src/judge/envelope/operand_noise.h"
#include "src/judge/envelope/offset_codes.h"
#include "src/judge/envelope/output.h"
#include "src/judge/envelope/quantised.h"

typedef struct cut_shifts {
    double from_a, from_b, from_both;
} cut_shifts;

static inline double change_by_cut(const gc_dot *dot, double entry, double factor, gc_format format,
                                   gc_rounding rounding) {
    if (factor == 1)
        return gc_round_as(entry, format, rounding) - entry;
    return gc_round_as(gc_times_early_factor(dot->given, factor, entry), format, rounding) / factor - entry;
}

static inline void include_cuts(cut_shifts *most, const gc_dot *dot, gc_format format, double factor) {
    int64_t terms = dot->given->what.shape.k,
            always_cut = dot->given->cut_is_known ? terms : terms - terms % GC_LONGEST_CUT_TILE;
    for (gc_rounding rounding = GC_NEAREST_EVEN; rounding <= GC_TOWARD_ZERO; rounding++) {
        double shift_a = 0, shift_b = 0, cross = 0;
        for (int64_t k = 0; k < terms; k++) {
            double cut_a = change_by_cut(dot, dot->a[k], factor, format, rounding);
            double cut_b = change_by_cut(dot, dot->b[k], factor, format, rounding);
            shift_a += cut_a * dot->b[k];
            shift_b += dot->a[k] * cut_b;
            cross += fabs(cut_a * cut_b);
            if (k + 1 == terms || (k + 1 >= always_cut && (k + 1) % GC_SHORTEST_CUT_TILE == 0)) {
                most->from_a = fmax(most->from_a, fabs(shift_a));
                most->from_b = fmax(most->from_b, fabs(shift_b));
            }
        }
        most->from_both = fmax(most->from_both, cross);
    }
}

/* Cutting the inputs is no matter of chance: each way of doing it moves the sum by a known amount. With δ
 * the change in an operand, and each maximum taken over the roundings, the places of alpha and the remainders
 * that are left uncut, this is
 *
 *     |alpha|·(max |Σ δa·b| + max |Σ a·δb| + max Σ |δa·δb|). */
GC_VECTORIZED static double cut_input_noise(const gc_dot *dot, gc_format format, bool may_follow_alpha) {
    const gc_assumptions *given = dot->given;
    cut_shifts most = {0};
    include_cuts(&most, dot, format, 1);
    for (int into_both = 0; into_both <= 1 && may_follow_alpha && !given->cut_is_known; into_both++)
        if (gc_alpha_changes_the_cut(given, into_both))
            include_cuts(&most, dot, format, gc_early_factor(given, into_both));
    return fabs(given->what.alpha) * (most.from_a + most.from_b + most.from_both);
}

/* Autocast narrows C and the bias too, and may store the product before it adds them. On short operands, only
 * the narrow result shows that it is at work. */
static double cut_addend_noise(const gc_dot *dot) {
    const gc_assumptions *given = dot->given;
    gc_type type = given->narrow_output ? given->narrow_output : given->narrow_inputs;
    if (!type || !gc_may_narrow_addends(given) || given->cut_is_known)
        return 0;
    gc_format format = gc_unbounded(type);
    double of_c = given->what.beta != 0 ? gc_round_as(dot->c, format, GC_NEAREST_EVEN) - dot->c : 0;
    return fabs(given->what.beta * of_c) + fabs(gc_round_off_bias(dot, type)) +
           (given->narrow_output ? gc_ulp(given->what.alpha * dot->sum, format) / 2 : 0);
}

/* An epilogue in a narrow type rounds alpha, the sum and their product; and beta, and its product with C. */
static double narrow_scalar_noise(const gc_dot *dot, gc_type type) {
    const gc_case *what = &dot->given->what;
    gc_format format = gc_unbounded(type);
    double of_alpha = gc_round(what->alpha, type) - what->alpha,
           of_beta = what->beta != 0 ? (gc_round(what->beta, type) - what->beta) * dot->c : 0;
    double roundings = fabs(what->alpha) * gc_ulp(dot->sum, format) + gc_ulp(what->alpha * dot->sum, format) +
                       gc_ulp(gc_size_of_addends(dot), format);
    return fabs(of_alpha * dot->sum) + fabs(of_beta) + roundings;
}

/* What the two parts of each operand lose, and the product of the low parts, which is never formed. A low
 * part is below 2^(1 − precision) of its operand, which bounds those products. */
static double split_input_noise(const gc_dot *dot, gc_format format) {
    double lost = 0;
    for (int64_t k = 0; k < dot->given->what.shape.k; k++)
        lost += fabs((gc_in_two_parts(dot->a[k], format, GC_TOWARD_ZERO) - dot->a[k]) * dot->b[k]) +
                fabs(dot->a[k] * (gc_in_two_parts(dot->b[k], format, GC_TOWARD_ZERO) - dot->b[k]));
    return fabs(dot->given->what.alpha) *
           (gc_margins.split_losses * lost + gc_pow2(2 - 2 * format.precision) * dot->size);
}

/* Quantisers differ in their own roundings, and a last bit of a scale changes a whole block's codes. So they
 * get what chance could add, as well as what this one does. */
static double quantising_noise(const gc_dot *dot) {
    gc_quantising quantising = gc_quantise_dot(dot, dot->given->quantisers);
    return fabs(dot->given->what.alpha) * (fabs(quantising.shift) + dot->given->multiplier * quantising.walk);
}

/* A term with a subnormal factor may be lost whole. So may each product, each sum and the result, if it is
 * subnormal; and all of those together are no more than all the terms. */
static double flushing_noise(const gc_dot *dot) {
    const gc_assumptions *given = dot->given;
    double least = gc_least_normal(gc_compute_type(given->what.types.a)), lost = 0;
    for (int64_t k = 0; k < given->what.shape.k; k++)
        if (gc_flushed(dot->a[k], given->what.types.a) == 0 ||
            gc_flushed(dot->b[k], given->what.types.b) == 0)
            lost += fabs(dot->a[k] * dot->b[k]);
    double alpha = fabs(given->what.alpha), least_out = gc_least_normal(given->what.types.d);
    double of_sum = alpha * lost + fmin(alpha * dot->size, 2 * fmax(alpha, 1) * (double)dot->nonzero * least);
    double of_c = gc_flushed(dot->c, given->what.types.d) == 0 || fabs(gc_addend(dot)) < least
                      ? fabs(gc_addend(dot))
                      : 0;
    return of_sum + of_c + (dot->d == 0 ? least_out : 0);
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
    if (slack == 0 || !gc_cuts_inputs(given))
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
    noise += cut_addend_noise(dot);
    if (given->narrow_scalars)
        noise += narrow_scalar_noise(dot, given->narrow_scalars);
    if (given->what.alpha == 0)
        return noise;
    if (given->offsets_codes)
        noise += gc_errors_of_offset_codes(dot).noise;
    if (given->quantisers[0].type || given->quantisers[1].type)
        noise += quantising_noise(dot);
    if (given->split_inputs)
        noise += split_input_noise(dot, gc_format_of(given->split_inputs));
    if (given->narrow_inputs)
        noise += cut_input_noise(dot, gc_unbounded(given->narrow_inputs), true);
    return noise + (given->what.allowed.math == GC_MATH_TF32
                        ? cut_input_noise(dot, gc_tf32_format(), given->what.types.a == GC_F32)
                    : given->what.allowed.math == GC_MATH_TF32X3   ? split_input_noise(dot, gc_tf32_format())
                    : given->what.allowed.math == GC_MATH_NORMWISE ? gc_normwise_noise(dot)
                                                                   : 0);
}
