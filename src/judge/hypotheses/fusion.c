/* A bias or an activation that is missing, misread, in the wrong place, too narrow, or not the one asked for.
 */
#include "src/judge/hypotheses/families.h"

static double bias_at(const gc_symptoms *s, int64_t index, gc_edge edge) {
    int64_t count = s->given->what.shape.n;
    if (edge == GC_READS_ZERO && (index < 0 || index >= count))
        return 0;
    return s->product
        ->bias[edge == GC_CLAMPS ? gc_clamp(index, 0, count - 1) : (index % count + count) % count];
}

static void scale_bias(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    (void)s;
    x->dot.bias *= f->factor;
}

/* Past the end of the bias lies memory that nobody can predict, unless the kernel guards its load. */
static void misread_bias(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    int64_t col = x->dot.col, amount = f->map.amount;
    int64_t index = f->symptom == GC_BIAS_BY_ROW       ? s->product->first_row + x->dot.row
                    : f->map.change == GC_SHIFTED      ? col + amount
                    : f->map.change == GC_BITS_FLIPPED ? col ^ amount
                                                       : col % amount;
    x->dot.bias = bias_at(s, index, f->map.edge);
    x->abstains |= f->map.edge == GC_SPILLS_OVER && (index < 0 || index >= s->given->what.shape.n);
}

static void add_bias_late(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    (void)s, (void)f;
    x->dot.late_bias = x->dot.bias;
    x->dot.bias = 0;
}

static void add_c_late(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    (void)s, (void)f;
    x->dot.late_bias = gc_beta_c(&x->dot);
    x->dot.c = 0;
}

static void change_activation(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    (void)s;
    gc_change_activation(x, f->activation);
    x->dot.bias = f->symptom == GC_NOTHING_FUSED ? 0 : x->dot.bias;
}

/* Rivals take equal errors for the mark of any fault, unless the hypothesis says that they are equal. */
static unsigned traits_of_bias(const gc_search *s) {
    for (int j = 1; j < s->count; j++)
        if (s->fitted[j]->bias != s->fitted[0]->bias)
            return 0;
    return GC_IS_OFFSET;
}

static void try_factor(gc_search *s, double factor, double cost) {
    gc_finding f = {GC_WRONG_EPILOGUE, GC_BIAS_SCALED, .factor = factor};
    if (factor != 1)
        gc_try_hypothesis(s, &(gc_hypothesis){f, scale_bias, cost, traits_of_bias(s)});
}

static void try_misread(gc_search *s, gc_symptom symptom, gc_index_map map, double cost) {
    for (map.edge = GC_WRAPS; map.edge < GC_EDGE_END; map.edge++)
        if (map.edge != GC_STAYS && (map.edge == GC_WRAPS || map.change == GC_SHIFTED))
            gc_try_hypothesis(s, &(gc_hypothesis){{GC_WRONG_EPILOGUE, symptom, .map = map},
                                                  misread_bias,
                                                  cost + (map.edge == GC_WRAPS ? 1 : 2.5),
                                                  0});
}

void gc_propose_bias_faults(gc_search *s) {
    enum { most_splits = 16, every_shift_up_to = 32 };
    const gc_assumptions *given = s->symptoms->given;
    if (!s->symptoms->product->bias)
        return;
    double d_scale = gc_scale_of_d(given);
    try_factor(s, 0, 2);
    for (int splits = 2; splits <= (s->is_brief ? 2 : most_splits); splits++)
        try_factor(s, splits, 2 + gc_cost_of_number(splits));
    try_misread(s, GC_BIAS_BY_ROW, (gc_index_map){.change = GC_SHIFTED}, 2);
    if (s->is_brief)
        return;
    try_factor(s, -1, 5);
    try_factor(s, given->what.alpha * d_scale, 4);
    try_factor(s, given->what.beta * d_scale, 6);
    try_factor(s, d_scale, 5);
    for (int64_t n = 1; n < given->what.shape.n; n = n < every_shift_up_to ? n + 1 : 2 * n) {
        double cost = 3 + gc_cost_of_number(n);
        try_misread(s, GC_BIAS_MAPPED, (gc_index_map){GC_SHIFTED, .amount = n}, cost);
        try_misread(s, GC_BIAS_MAPPED, (gc_index_map){GC_SHIFTED, .amount = -n}, cost);
        if (gc_is_power_of_two((double)n)) {
            /* Of two periods that fit the wrong columns, the longer spares more right ones. */
            try_misread(s, GC_BIAS_MAPPED, (gc_index_map){GC_REPEATING, .amount = n},
                        3 + log2((double)given->what.shape.n / (double)n) / 4);
            try_misread(s, GC_BIAS_MAPPED, (gc_index_map){GC_BITS_FLIPPED, .amount = n}, cost + 1);
        }
    }
}

/* Where no result is near zero, a ReLU does what the smooth ones do, and is likelier. Where none is negative,
 * it does nothing, which is likelier still. */
void gc_propose_other_activations(gc_search *s) {
    gc_activation declared = s->symptoms->given->activation;
    bool has_bias = s->symptoms->product->bias;
    for (gc_activation other = GC_NO_ACTIVATION; other < GC_ACTIVATION_END; other++) {
        gc_finding f = {GC_WRONG_EPILOGUE, GC_OTHER_ACTIVATION, .activation = other};
        double cost = !other ? 2 : other == GC_RELU ? 3 : declared ? 4 : 10;
        if (other != declared && (declared || other != GC_RELU))
            gc_try_hypothesis(s,
                              &(gc_hypothesis){f, change_activation, cost,
                                               GC_ENDS_THE_SUM | (gc_is_smooth(other) ? 0 : GC_IS_FACTOR)});
    }
    if (declared && s->symptoms->given->what.beta != 0)
        gc_try_hypothesis(
            s, &(gc_hypothesis){
                   {GC_WRONG_EPILOGUE, .symptom = GC_C_AFTER_ACTIVATION}, add_c_late, 3, GC_ENDS_THE_SUM});
    if (!declared || !has_bias)
        return;
    gc_try_hypothesis(
        s, &(gc_hypothesis){
               {GC_WRONG_EPILOGUE, .symptom = GC_BIAS_AFTER_ACTIVATION}, add_bias_late, 3, GC_ENDS_THE_SUM});
    gc_try_hypothesis(s, &(gc_hypothesis){{GC_WRONG_EPILOGUE, .symptom = GC_NOTHING_FUSED},
                                          change_activation,
                                          4,
                                          GC_ENDS_THE_SUM | GC_IS_FACTOR});
}

static void round_bias(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    (void)s;
    x->dot.bias += gc_round_off_bias(&x->dot, f->type);
}

static void round_argument(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    (void)s;
    double scale = gc_scale_of_d(&x->given), value = gc_altered_value(x);
    x->shift += gc_round(value * scale, f->type) / scale - value;
    gc_allow_finding(&x->given, f);
}

/* The product is stored by a kernel of its own, and the activation reads it back. */
static void cut_argument(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms;
    double value = gc_altered_value(x);
    x->shift += gc_round_as(value, gc_format_of(f->type), GC_TOWARD_ZERO) - value;
    gc_allow_finding(&x->given, f);
}

/* What a ReLU gets in a narrow type it also returns in that, which is a narrow output. */
void gc_propose_narrow_epilogues(gc_search *s) {
    const gc_assumptions *given = s->symptoms->given;
    GC_FOR_EACH_TYPE (type, GC_AS_OUTPUT) {
        if (!gc_is_narrower(type, given->what.types.d))
            continue;
        if (given->has_bias)
            gc_try_hypothesis(
                s, &(gc_hypothesis){
                       {GC_NARROW_INPUTS, GC_NARROW_BIAS, .type = type}, round_bias, 3.2, traits_of_bias(s)});
        if (gc_is_smooth(given->activation))
            gc_try_hypothesis(s, &(gc_hypothesis){{GC_NARROW_OUTPUT, GC_NARROW_ARGUMENT, .type = type},
                                                  round_argument,
                                                  3.2,
                                                  GC_ENDS_THE_SUM});
    }
    if (gc_is_smooth(given->activation) && gc_is_narrow(given->what.types.d) && !gc_stores_codes(given))
        gc_try_hypothesis(s, &(gc_hypothesis){{GC_TRUNCATED_OUTPUT, .type = given->what.types.d,
                                               .rounding = GC_TOWARD_ZERO},
                                              cut_argument,
                                              3,
                                              GC_ENDS_THE_SUM | GC_IS_FACTOR});
}
