/* Random problems, on every kind of data. */
#include "reference/exact.h"
#include "tests/evidence.h"

enum { RELU = HELD_OUT_DATA, STUDENT, SOFTMAX, SCALED_LINES, QUANTISED };

const char *data_name(int data) {
    static const char *const names[DATA_END - LARGE_C] = {"large C",          "overflowing",  "NaN and Inf",
                                                          "subnormal inputs", "ReLU",         "Student's t",
                                                          "softmax",          "scaled lines", "quantised"};
    return data < LARGE_C ? gc_distributions[data].name : names[data - LARGE_C];
}

/* The other kinds of data are made from a normal x. `line` is a row of A or C, or a column of B. */
static double reshaped(specimen *s, int data, gc_operand operand, int64_t line, double x) {
    gc_format in = gc_format_of(s->recipe.type), out = gc_format_of(s->recipe.out_type);
    double terms = (double)s->recipe.shape.k + 1;
    switch (data) {
    case LARGE_C:
        return operand == GC_OPERAND_C ? x * 8192 : x / 4;
    case OVERFLOWING:
        return operand == GC_OPERAND_C
                   ? x
                   : x * fmin(sqrt(gc_largest(out) / sqrt(terms) / 2), gc_largest(in) / 8);
    case NAN_INPUTS:
        return draw_unit(s) > 0.1 / terms ? x : x > 0.5 ? NAN : x > -0.5 ? INFINITY : -INFINITY;
    case SUBNORMAL_INPUTS:
        return operand == GC_OPERAND_B ? x * 1024 : ldexp(x, in.min_exponent);
    case RELU:
        return operand == GC_OPERAND_A ? fmax(x, 0) : x / sqrt(terms);
    case STUDENT:
        return x / sqrt(-log(draw_unit(s)));
    case SOFTMAX:
        return operand == GC_OPERAND_A ? exp(1.5 * x) / terms / 3 : x + 0.5;
    case SCALED_LINES:
        return ldexp(x + 0.25, (int)(line * 5 % 9) - 5);
    default:
        return rint(x * 3) * 0.0371;
    }
}

static void reshape(specimen *s, int data, gc_operand operand, gc_matrix lines) {
    for (int64_t i = 0; lines.data && i < lines.rows; i++)
        for (int64_t k = 0; k < lines.cols; k++)
            gc_set(&lines, i, k, reshaped(s, data, operand, i, gc_get(&lines, i, k)));
}

void make_operands(specimen *s, int data) {
    s->data = data_name(data);
    s->recipe.distribution = data < LARGE_C ? (gc_distribution)data : GC_NORMAL;
    if (data == LARGE_C && s->recipe.beta == 0)
        s->recipe.beta = 1;
    s->problem = gc_make_problem(&s->arena, GC_HOST, &s->recipe, &s->error);
    if (data < LARGE_C)
        return;
    reshape(s, data, GC_OPERAND_A, s->problem.a);
    reshape(s, data, GC_OPERAND_B, gc_transposed(s->problem.b));
    reshape(s, data, GC_OPERAND_C, s->problem.c);
}

void draw_recipe(specimen *s, gc_device *cpu, uint64_t seed, int64_t longest) {
    static const struct {
        gc_type type, out_type;
        gc_arithmetic allowed;
    } setups[] = {{GC_F64, GC_F64, {0}},
                  {GC_F64, GC_F64, {0}},
                  {GC_F32, GC_F32, {0}},
                  {GC_F32, GC_F32, {0}},
                  {GC_F32, GC_F32, {0}},
                  {GC_F32, GC_F32, {.math = GC_MATH_TF32}},
                  {GC_F16, GC_F32, {0}},
                  {GC_F16, GC_F16, {0}},
                  {GC_F16, GC_F16, {.reduction = GC_F16}},
                  {GC_F16, GC_F16, {.accumulate = GC_F16}},
                  {GC_BF16, GC_F32, {0}},
                  {GC_BF16, GC_BF16, {0}},
                  {GC_BF16, GC_BF16, {.reduction = GC_BF16}}};
    static const double alphas[] = {1, 1, 1, 1, 1, -1, 0.125, 0.7, -2.3},
                        betas[] = {0, 0, 0, 0, 1, -0.5, 1.3};
    *s = (specimen){.arena.device = cpu, .random = gc_mix(seed), .recipe.seed = seed};
    int64_t setup = draw(s, 0, GC_COUNT(setups) - 1);
    s->recipe.type = setups[setup].type;
    s->recipe.out_type = setups[setup].out_type;
    s->order.arithmetic = gc_resolve_arithmetic(setups[setup].allowed, s->recipe.type);
    s->recipe.alpha = alphas[draw(s, 0, GC_COUNT(alphas) - 1)];
    s->recipe.beta = betas[draw(s, 0, GC_COUNT(betas) - 1)];
    s->recipe.shape.k = (int64_t)pow((double)longest + 1, sqrt(draw_unit(s))) - 1;
    int64_t side = gc_clamp((int64_t)sqrt(4e5 / ((double)s->recipe.shape.k + 1)), 2, 40);
    s->recipe.shape.m = draw(s, side / 2, side);
    s->recipe.shape.n = draw(s, side / 2, side);
}

gc_matrix copy_of(specimen *s, gc_matrix m, gc_type type) {
    gc_matrix copy = gc_new_matrix(&s->arena, GC_HOST, type, m.rows, m.cols, &s->error);
    gc_copy_matrix(s->arena.device, copy, m, &s->error);
    return copy;
}

gc_matrix exact_of(specimen *s) {
    gc_matrix exact = gc_new_matrix(&s->arena, GC_HOST, GC_F64, s->d.rows, s->d.cols, &s->error);
    gc_exact(s->arena.device, &s->problem, exact, (gc_matrix){0}, &s->error);
    return exact;
}

void make_legitimate(specimen *s, int data, order_kind kind) {
    make_operands(s, data);
    gc_arithmetic allowed = s->order.arithmetic;
    s->order = draw_order(s, order_applies(kind, s->recipe.type, allowed) ? kind : SEQUENTIAL, allowed);
    s->d = simulate(s, &s->problem, s->order);
}

static double largest_error(gc_matrix d, gc_matrix exact, gc_matrix rest) {
    double largest = 0;
    for (int64_t i = 0; i < d.rows; i++)
        for (int64_t j = 0; j < d.cols; j++) {
            double error = fabs(gc_get(&d, i, j) - gc_get(&exact, i, j) - gc_get(&rest, i, j));
            largest = isfinite(error) ? fmax(largest, error) : largest;
        }
    return largest;
}

double largest_real_error(specimen *s) {
    gc_arithmetic allowed = s->order.arithmetic;
    gc_matrix exact = copy_of(s, s->d, GC_F64), rest = copy_of(s, s->d, GC_F64);
    gc_exact(s->arena.device, &s->problem, exact, rest, &s->error);
    const order orders[] = {s->order,
                            {SEQUENTIAL, .unfused = true, .c_first = true, .alpha_in_b = true},
                            {REVERSED, .c_first = true},
                            {LANES, .adds_in_output = true, .lanes = 2, .run = 1},
                            {ATOMICS, .slices = 40},
                            {ATOMICS, .slices = 23},
                            {TENSOR_CORES, .c_first = true, .slices = 1, .input_rounding = GC_TOWARD_ZERO,
                             .generation = s->recipe.type == GC_F32 ? 1 : 2}};
    double largest = 0;
    for (int i = 0; i < GC_COUNT(orders); i++) {
        order how = orders[i];
        how.arithmetic = allowed;
        if (order_applies(how.kind, s->recipe.type, allowed))
            largest = fmax(largest, largest_error(simulate(s, &s->problem, how), exact, rest));
    }
    /* On regular data, some lengths of slice happen to round well. */
    for (int slices = 2; slices <= 12 && allowed.reduction != allowed.accumulate; slices++) {
        order how = {ATOMICS, .c_first = slices % 2, .slices = slices, .arithmetic = allowed};
        largest = fmax(largest, largest_error(simulate(s, &s->problem, how), exact, rest));
    }
    return largest;
}

gc_judgement judge_specimen(gc_device *device, specimen *s, bool find_match) {
    gc_judgement j;
    gc_judge(device, &s->problem, s->d,
             &(gc_judge_settings){.allowed = s->order.arithmetic, .find_match = find_match}, &j, &s->error);
    return j;
}

void print_specimen(const specimen *s, const gc_judgement *j) {
    const gc_recipe *r = &s->recipe;
    gc_arithmetic allowed = s->order.arithmetic;
    printf("seed %llu, %s, %s→%s (%s %s %s), %lld×%lld×%lld, alpha %g, beta %g, %s: %s",
           (unsigned long long)r->seed, s->data, gc_type_names[r->type], gc_type_names[r->out_type],
           gc_math_names[allowed.math], gc_type_names[allowed.accumulate], gc_type_names[allowed.reduction],
           (long long)r->shape.m, (long long)r->shape.n, (long long)r->shape.k, r->alpha, r->beta,
           order_names[s->order.kind], gc_verdict_name(j->verdict));
    for (const gc_finding *f = j->findings; f < j->findings + j->finding_count; f++)
        printf(" %s (symptom %d, %d of %d)", gc_cause_name(f->cause), f->symptom, f->explained, f->examined);
    printf(", %lld wrong, %.3g envelopes\n", (long long)j->region.wrong, j->envelope_share);
}
