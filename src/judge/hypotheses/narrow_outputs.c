/* A result that passed through a narrower type, or was cut and not rounded. */
#include "src/judge/envelope/activated.h"
#include "src/judge/hypotheses/families.h"

/* What reaches the store. */
static double value_of(const gc_altered *x) {
    return gc_activated(&x->given, gc_altered_value(x));
}

/* How much larger the value may be by legitimate means. */
static double leeway_of(const gc_altered *x) {
    return 2 * (x->dot.noise + gc_rounding_before_activation(&x->given, x->dot.exact));
}

/* Predictions are of the value before the activation, so they move by the store's change over its slope. */
static void change_by(gc_altered *x, double change) {
    double scale = gc_scale_of_d(&x->given);
    double slope = x->given.activation ? gc_slope_of(x->given.activation, gc_altered_value(x) * scale) : 1;
    x->shift += slope != 0 ? change / slope : 0;
}

static void store_narrowly(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms;
    double value = value_of(x), d = gc_stored(&x->dot);
    change_by(x, gc_round_as(value, gc_format_of(f->type), f->rounding) - value);
    x->contradicts |= gc_round(d, f->type) != d && gc_is_narrower(f->type, x->given.what.types.d);
    x->contradicts |= f->rounding == GC_TOWARD_ZERO && fabs(d) - fabs(value) > leeway_of(x);
    gc_allow_finding(&x->given, f);
}

/* The result was right in its own type first. That turns one rounding in 16 of an f16 result. */
static void narrow_after_the_store(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    double value = value_of(x);
    change_by(x, gc_round(value, x->given.what.types.d) - value);
    store_narrowly(symptoms, f, x);
}

/* As in `a @ b + c`, where both steps have a narrow result. */
static void store_the_product_first(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    double product = gc_altered_value(x) - gc_addend(&x->dot);
    x->shift += gc_round(product, f->type) - product;
    x->slack += gc_ulp(product, gc_format_of(f->type));
    store_narrowly(symptoms, f, x);
}

/* As in `gelu(linear(x))`, where both steps have a narrow result. */
static void store_the_argument_first(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    double value = gc_altered_value(x);
    x->shift += gc_round(value, f->type) - value;
    store_narrowly(symptoms, f, x);
}

enum { SCALARS_ALONE, SUM_TOO, PRODUCT_TOO, ROUNDED_END };

/* As where CUTLASS has ElementCompute = half. */
static void scale_narrowly(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms;
    const gc_case *what = &x->given.what;
    double value = gc_altered_value(x), sum = (value - gc_addend(&x->dot)) / what->alpha;
    double product = gc_round(what->alpha, f->type) * (f->count >= SUM_TOO ? gc_round(sum, f->type) : sum),
           of_c = what->beta != 0 ? gc_round(what->beta, f->type) * x->dot.c : 0;
    product = f->count >= PRODUCT_TOO ? gc_round(product, f->type) : product;
    of_c = f->count >= SUM_TOO ? gc_round(of_c, f->type) : of_c;
    x->shift += product + of_c + x->dot.bias - value;
    gc_allow_finding(&x->given, f);
}

/* Only a kernel that has the type anyway holds its sum in it. */
static void propose_narrow_scalars(gc_search *s, gc_type type) {
    const gc_assumptions *given = s->symptoms->given;
    const gc_case *what = &given->what;
    bool is_its_own = type == what->types.a || type == what->types.d;
    if (!gc_is_narrower(type, gc_compute_type(what->types.a)) ||
        (gc_is_narrow(what->types.a) && !is_its_own) || (what->types.a == GC_F64 && type != GC_F32) ||
        given->quantisation || given->of_complex || what->alpha == 0 ||
        (gc_round(what->alpha, type) == what->alpha && gc_round(what->beta, type) == what->beta))
        return;
    /* On short operands, a cut to TF32 after alpha is just a rounded alpha. */
    if (s->symptoms->excused_by && s->symptoms->excused_by->what.allowed.math == GC_MATH_TF32 &&
        what->types.a == GC_F32 &&
        fabs(gc_round(what->alpha, type) / what->alpha - 1) <= gc_leeway_of_a_factor(s->symptoms) &&
        gc_round(what->alpha, type) != what->alpha)
        return;
    for (int rounded = SCALARS_ALONE; rounded < (is_its_own ? ROUNDED_END : SUM_TOO); rounded++)
        gc_try_hypothesis(
            s, &(gc_hypothesis){{GC_NARROW_OUTPUT, GC_NARROW_SCALARS, .count = rounded, .type = type},
                                scale_narrowly,
                                4 + rounded / 4.0,
                                GC_ENDS_THE_SUM | GC_IS_FACTOR});
}

/* The value is rounded before D's scale divides it. */
static void round_twice(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms;
    double value = value_of(x), scale = x->given.quantisation->d_scale;
    change_by(x, gc_round_as(value * scale, gc_unbounded(f->type), GC_NEAREST_EVEN) / scale - value);
    gc_allow_finding(&x->given, f);
}

static void cut_to_a_code(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms;
    double value = value_of(x);
    change_by(x, gc_round_as(value, gc_unbounded(f->type), GC_TOWARD_ZERO) - value);
    x->contradicts |= fabs(gc_stored(&x->dot)) - fabs(value) > leeway_of(x);
    gc_allow_finding(&x->given, f);
}

static void cut_downward(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms;
    double value = value_of(x);
    change_by(x, floor(value) - value);
    x->contradicts |= gc_stored(&x->dot) - value > leeway_of(x);
    gc_allow_finding(&x->given, f);
}

static void propose_for_codes(gc_search *s) {
    gc_type stored = s->symptoms->given->what.types.d;
    gc_try_hypothesis(s, &(gc_hypothesis){{GC_TRUNCATED_OUTPUT, .type = stored, .rounding = GC_TOWARD_ZERO},
                                          cut_to_a_code,
                                          2,
                                          GC_ENDS_THE_SUM | GC_IS_FACTOR});
    if (gc_is_integer(stored))
        gc_try_hypothesis(s, &(gc_hypothesis){{GC_TRUNCATED_OUTPUT, GC_CUT_DOWNWARD, .type = stored},
                                              cut_downward,
                                              2.5,
                                              GC_ENDS_THE_SUM | GC_IS_OFFSET});
    GC_FOR_EACH_TYPE (type, GC_AS_OUTPUT)
        if (gc_is_narrow(type) && !gc_is_narrower(type, stored))
            gc_try_hypothesis(
                s, &(gc_hypothesis){{GC_NARROW_OUTPUT, .type = type}, round_twice, 3.2, GC_ENDS_THE_SUM});
}

gc_hypothesis gc_result_rounded_to(gc_type type) {
    return (gc_hypothesis){
        {GC_NARROW_OUTPUT, .type = type, .rounding = GC_NEAREST_EVEN}, store_narrowly, 3.2, GC_ENDS_THE_SUM};
}

gc_hypothesis gc_product_and_result_rounded_to(gc_type type) {
    gc_hypothesis h = gc_result_rounded_to(type);
    return (gc_hypothesis){h.finding, store_the_product_first, h.cost + 1, h.traits};
}

gc_hypothesis gc_argument_and_result_rounded_to(gc_type type) {
    gc_hypothesis h = gc_result_rounded_to(type);
    return (gc_hypothesis){h.finding, store_the_argument_first, h.cost + 1, h.traits};
}

void gc_propose_narrow_outputs(gc_search *s) {
    const gc_assumptions *given = s->symptoms->given;
    if (gc_stores_codes(given))
        propose_for_codes(s);
    GC_FOR_EACH_TYPE (type, GC_AS_OUTPUT) {
        propose_narrow_scalars(s, type);
        gc_hypothesis h = gc_result_rounded_to(type);
        if (gc_is_narrower(type, given->what.types.d))
            gc_try_hypothesis(s, &h);
        if (gc_is_narrower(type, given->what.types.d) && gc_is_narrow(given->what.types.d) &&
            !given->activation)
            gc_try_hypothesis(s, &(gc_hypothesis){h.finding, narrow_after_the_store, h.cost + 1, h.traits});
        h.finding.rounding = GC_TOWARD_ZERO;
        h.finding.cause = type == given->what.types.d ? GC_TRUNCATED_OUTPUT : GC_NARROW_OUTPUT;
        h.cost = type == given->what.types.d ? 2 : 4.2;
        /* A cut takes off less than a last digit, which a factor just below 1 does too. */
        h.traits |= type == given->what.types.d ? GC_IS_FACTOR : 0;
        if (gc_is_narrower(type, type == given->what.types.d ? given->what.allowed.accumulate
                                                             : given->what.types.d))
            gc_try_hypothesis(s, &h);
    }
}
