/* Operands that were rounded before they were multiplied. A finding's count is the operands that alpha went
 * into first, if any. With a period, the remainder of K by it was left as it was. */
#include "src/arithmetic/line_rounding.h"
#include "src/judge/envelope/complex_dot.h"
#include "src/judge/hypotheses/evidence.h"
#include "src/judge/hypotheses/families.h"

GC_VECTORIZED static void cut_line(const gc_assumptions *given, double *line, int64_t terms,
                                   const gc_finding *f) {
    gc_format format = gc_format_of_cut(f->type);
    /* Doubles reach TF32 by way of f32. */
    if (!f->type && given->what.types.a == GC_F64)
        gc_round_line(line, terms, gc_format_of(GC_F32), GC_NEAREST_EVEN);
    gc_round_line(line, terms, format, f->rounding);
}

/* Cuts factor·line, as that is rounded in the inputs' type, and takes the factor out again. */
static void cut_scaled_line(const gc_assumptions *given, double *line, gc_complex factor,
                            const gc_finding *f) {
    gc_type type = given->what.types.a;
    factor = (gc_complex){gc_round(factor.re, type), gc_round(factor.im, type)};
    double size = hypot(factor.re, factor.im);
    gc_complex inverse = {factor.re / size / size, -factor.im / size / size};
    for (int64_t k = 0; k < gc_stated_terms(given); k++) {
        gc_complex z = gc_times(gc_pair_at(line, k), factor);
        gc_put_pair(line, k, (gc_complex){gc_round(z.re, type), gc_round(z.im, type)});
    }
    cut_line(given, line, given->what.shape.k, f);
    for (int64_t k = 0; k < gc_stated_terms(given); k++)
        gc_put_pair(line, k, gc_times(gc_pair_at(line, k), inverse));
}

static void cut_complex_line(const gc_altered *x, unsigned operand, double *line, const gc_finding *f) {
    bool is_b = operand == GC_OF_B;
    if (is_b)
        gc_unturn_column(&x->dot, line);
    if (f->count == operand)
        cut_scaled_line(&x->given, line, gc_conjugate_if(gc_complex_alpha(&x->given), is_b), f);
    else
        cut_line(&x->given, line, x->given.what.shape.k, f);
    if (is_b)
        gc_turn_column(&x->given, line);
}

static void cut_inputs(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms;
    int64_t terms = x->given.what.shape.k;
    double *lines = gc_lines_to_alter(x);
    if (f->count && !x->given.of_complex)
        gc_move_alpha_into((unsigned)f->count, x);
    if (f->operands & GC_OF_C) {
        x->dot.c = gc_round(x->dot.c, f->type);
        x->dot.bias = gc_round(x->dot.bias, f->type);
    }
    x->given.cut_is_known = x->given.sums_passes_apart = true;
    for (unsigned operand = GC_OF_A; operand <= GC_OF_B; operand++, lines += terms) {
        if (f->operands & operand && x->given.of_complex)
            cut_complex_line(x, operand, lines, f);
        else if (f->operands & operand)
            cut_line(&x->given, lines, f->period ? terms - terms % f->period : terms, f);
    }
    gc_allow_finding(&x->given, f);
}

static void cut_for_tensor_cores(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    cut_inputs(symptoms, f, x);
    gc_model model = {.unit = gc_usual_unit(gc_width_for_cut(f->type))};
    x->shift += gc_error_under(&x->dot, model, f->sum.from_c);
}

/* A cut moves a sum by about its unit roundoff times the norm of the terms, or not at all. */
static bool errors_are_too_small_for(const gc_search *s, gc_format format) {
    double ratios[GC_MOST_FITTED];
    for (int j = 0; j < s->count; j++)
        ratios[j] = gc_ratio(fabs(s->error[j]), fabs(s->fitted[j]->given->what.alpha) * s->fitted[j]->norm);
    return gc_median(ratios, s->count) < gc_pow2(-format.precision) / 64;
}

static void consider_on_any_unit(gc_search *s, gc_finding f, double cost) {
    const gc_assumptions *given = s->symptoms->given;
    gc_try_hypothesis(s, &(gc_hypothesis){f, cut_inputs, cost, 0});
    if (s->is_brief || gc_compute_type(given->what.types.a) != GC_F32 || f.type == GC_F16 ||
        f.operands != (GC_OF_A | GC_OF_B) || (f.count && given->of_complex))
        return;
    gc_try_hypothesis(s, &(gc_hypothesis){f, cut_for_tensor_cores, cost + 1, 0});
    f.sum.from_c = true;
    if (gc_has_addend(given))
        gc_try_hypothesis(s, &(gc_hypothesis){f, cut_for_tensor_cores, cost + 2, 0});
}

static void consider_uncut_remainders(gc_search *s, gc_finding f, double cost) {
    int64_t terms = s->symptoms->given->what.shape.k, before = 0;
    for (f.period = GC_SHORTEST_CUT_TILE; f.period <= GC_LONGEST_CUT_TILE && f.period < terms;
         f.period *= 2) {
        if (terms % f.period != before)
            gc_try_hypothesis(s, &(gc_hypothesis){f, cut_inputs, cost, 0});
        before = terms % f.period;
    }
}

static void consider(gc_search *s, gc_finding f, double cost) {
    const gc_assumptions *given = s->symptoms->given;
    for (f.count = 0; f.count <= (GC_OF_A | GC_OF_B); f.count++) {
        bool into_both = f.count == (GC_OF_A | GC_OF_B);
        if (f.count && !(gc_alpha_changes_digits(given) && !into_both) &&
            !(!s->is_brief && gc_alpha_changes_the_cut(given, into_both) &&
              (f.operands & f.count) == f.count))
            continue;
        double with_alpha = cost + (f.count ? 2 + into_both : 0);
        consider_on_any_unit(s, f, with_alpha);
        if (!s->is_brief && f.operands == (GC_OF_A | GC_OF_B) && !given->of_complex && !given->quantisation)
            consider_uncut_remainders(s, f, with_alpha + 4);
    }
    if (!s->is_brief && f.type && f.rounding == GC_NEAREST_EVEN && f.operands == (GC_OF_A | GC_OF_B) &&
        gc_may_narrow_addends(given)) {
        gc_hypothesis with_addends = gc_operands_rounded_to(f.type, true);
        with_addends.cost = cost + 1;
        gc_try_hypothesis(s, &with_addends);
    }
}

/* As in (q·scale).to(q.dtype) @ k. Operands of a wider type are cut with or without alpha. */
static void consider_alpha_in_a_narrow_operand(gc_search *s) {
    const gc_assumptions *given = s->symptoms->given;
    for (unsigned operand = GC_OF_A; operand <= GC_OF_B; operand++) {
        gc_finding f = {GC_NARROW_INPUTS, .operands = operand, .count = operand, .rounding = GC_NEAREST_EVEN,
                        .type = operand == GC_OF_A ? given->what.types.a : given->what.types.b};
        if (gc_is_narrow(f.type) && gc_alpha_changes_the_cut(given, false))
            gc_try_hypothesis(s, &(gc_hypothesis){f, cut_inputs, 4, 0});
    }
}

gc_hypothesis gc_tf32_after_alpha(unsigned operands, gc_rounding rounding) {
    return (gc_hypothesis){
        {GC_TF32, .count = operands, .operands = GC_OF_A | GC_OF_B, .rounding = rounding}, cut_inputs, 4, 0};
}

gc_hypothesis gc_operands_rounded_to(gc_type type, bool with_addends) {
    return (gc_hypothesis){{GC_NARROW_INPUTS, .operands = GC_OF_A | GC_OF_B | (with_addends ? GC_OF_C : 0),
                            .type = type, .rounding = GC_NEAREST_EVEN},
                           cut_inputs,
                           3,
                           0};
}

/* As where NumPy's doubles are handed to JAX. */
static bool doubles_gave_floats(const gc_search *s) {
    const gc_assumptions *given = s->symptoms->given;
    bool are_floats = given->what.types.a == GC_F64 && !given->quantisation && !given->of_complex;
    for (int j = 0; j < s->count; j++)
        are_floats &= gc_round(gc_stored(s->fitted[j]), GC_F32) == gc_stored(s->fitted[j]);
    return are_floats;
}

void gc_propose_narrow_inputs(gc_search *s) {
    /* f16 and TF32 keep the same bits, and differ only beyond f16's range. TF32 is the commoner accident,
     * unless doubles were rounded. */
    static const struct {
        gc_type type; /* default: TF32 */
        gc_rounding rounding;
        double cost;
    } cuts[] = {{GC_DEFAULT_TYPE, GC_TOWARD_ZERO, 2},
                {GC_DEFAULT_TYPE, GC_NEAREST_AWAY, 2},
                {GC_DEFAULT_TYPE, GC_NEAREST_EVEN, 2.5},
                {GC_F16, GC_NEAREST_EVEN, 3},
                {GC_F16, GC_TOWARD_ZERO, 5},
                {GC_BF16, GC_NEAREST_EVEN, 3},
                {GC_BF16, GC_TOWARD_ZERO, 4},
                {GC_F32, GC_NEAREST_EVEN, 3},
                {GC_F32, GC_TOWARD_ZERO, 6}};
    const gc_assumptions *given = s->symptoms->given;
    bool were_floats = doubles_gave_floats(s);
    for (int i = 0; i < GC_COUNT(cuts) && given->what.alpha != 0; i++) {
        gc_finding f = {cuts[i].type ? GC_NARROW_INPUTS : GC_TF32, .type = cuts[i].type,
                        .rounding = cuts[i].rounding};
        f.look_alikes = !f.type && f.rounding == GC_NEAREST_EVEN ? 1ULL << GC_NARROW_INPUTS : 0;
        f.look_alikes |=
            f.type == GC_F16 && f.rounding == GC_NEAREST_EVEN && were_floats ? 1ULL << GC_TF32 : 0;
        if (!(f.type ? gc_is_narrower(f.type, given->what.types.a)
                     : given->what.types.a == GC_F32 || were_floats) ||
            (s->is_brief && errors_are_too_small_for(s, gc_format_of_cut(f.type))))
            continue;
        for (f.operands = GC_OF_A | GC_OF_B; f.operands >= (s->is_brief ? GC_OF_A | GC_OF_B : GC_OF_A);
             f.operands--)
            consider(s, f,
                     cuts[i].cost + (f.type == GC_F16 && given->what.types.a == GC_F32 ? 12 : 0) +
                         (!f.type && were_floats && f.rounding != GC_TOWARD_ZERO ? 4 : 0) +
                         (f.operands == (GC_OF_A | GC_OF_B) ? 0 : 4));
    }
    if (!s->is_brief)
        consider_alpha_in_a_narrow_operand(s);
    gc_propose_two_parts(s);
}
