#include "src/judge/opened.h"
#include "src/judge/envelope/envelope.h"

/* Matrices of codes are quantised even if they have no scales. */
static bool holds_codes(gc_signature types) {
    return gc_type_serves(types.a, GC_AS_CODES) || gc_type_serves(types.b, GC_AS_CODES) ||
           gc_type_serves(types.d, GC_AS_OUTPUT_CODES);
}

const double *gc_bias_in_codes(gc_arena *arena, const double *bias, int64_t count, double d_scale,
                               gc_error *error) {
    if (!bias || d_scale == 1)
        return bias;
    double *codes = gc_new(arena, count, sizeof *codes, error);
    for (int64_t col = 0; codes && col < count; col++)
        codes[col] = bias[col] / d_scale;
    return codes;
}

/* The 3M method can go with any other arithmetic, so it is kept apart from the rest. */
static void assume_complex(gc_assumptions *given, const gc_complex_problem *p) {
    given->of_complex = p;
    given->alpha_turn = gc_split_scalar_of(p->alpha).turn;
    given->beta_turn = gc_split_scalar_of(p->beta).turn;
    given->three_products = given->what.allowed.math == GC_MATH_3M;
    given->what.allowed.math = given->three_products ? GC_MATH_IEEE : given->what.allowed.math;
}

gc_assumptions gc_assume(const gc_product *p, const gc_case *what, const gc_judge_settings *settings) {
    gc_assumptions given = {.what = *what,
                            .habits = settings->habits,
                            .has_bias = p->bias,
                            .activation = settings->fusion.activation,
                            .siblings = settings->siblings,
                            .multiplier =
                                gc_multiplier_for(fmax(settings->elements, (double)gc_element_count(p)))};
    if (p->of_complex)
        assume_complex(&given, p->of_complex);
    return given;
}

void gc_open_result(gc_opened_result *s, gc_device *device, const gc_problem *problem, const gc_truth *truth,
                    gc_matrix d, const gc_judge_settings *settings, gc_error *error) {
    gc_case what = gc_case_of(problem, d, settings->allowed);
    *s = (gc_opened_result){.unscaled = {{.encoding = gc_plain_encoding(problem->a.type)},
                                         {.encoding = gc_plain_encoding(problem->b.type)},
                                         1}};
    const gc_quantisation *q =
        settings->quantisation || !holds_codes(what.types) ? settings->quantisation : &s->unscaled;
    what = q ? gc_working_case(what, q, settings->allowed) : what;
    gc_problem in_codes_of_d = {problem->a, problem->b, problem->c, what.alpha, what.beta};
    s->product = gc_open_product(device, &in_codes_of_d, d, truth, error);
    s->product.bias =
        gc_bias_in_codes(&s->product.arena, settings->fusion.bias, d.cols, q ? q->d_scale : 1, error);
    s->product.first_row = settings->siblings ? settings->siblings->first_row : 0;
    s->given = gc_assume(&s->product, &what, settings);
    s->given.quantisation = q;
    s->given.peaks = &s->peaks;
}

void gc_close_result(gc_opened_result *s) {
    gc_arena_free(&s->peaks.arena);
    gc_close_product(&s->product);
}
