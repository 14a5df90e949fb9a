/* Faults of the stored value: never written, or struck by a flipped bit. */
#include "src/judge/envelope/activated.h"
#include "src/judge/envelope/complex_dot.h"
#include "src/judge/hypotheses/families.h"

static void leave_unwritten(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    double c = x->given.of_complex ? gc_part_for(gc_complex_c(&x->dot), x->dot.col) : x->dot.c;
    double held = f->symptom == GC_HOLDS_C ? c : f->factor;
    (void)symptoms;
    gc_change_activation(x, GC_NO_ACTIVATION);
    gc_replace_sum(x, held);
}

/* Takes the bit that brings the result nearest to the exact value. */
void gc_flip_bit_back(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    (void)f;
    const gc_matrix *d = &s->product->d;
    int bits = gc_type_bits(d->type);
    uint64_t stored = gc_code_at(d, x->dot.row, x->dot.col);
    double least = INFINITY, exact = gc_activated(&x->given, x->dot.exact);
    for (int bit = 0; bit < bits; bit++) {
        double value = gc_decode(stored ^ 1ULL << bit, d->type);
        if (fabs(value - exact) < least) {
            least = fabs(value - exact);
            x->dot.d = x->dot.stored = value;
            x->example.bit = bit;
        }
    }
    /* One of the bits always comes within a factor of √2 of the error, so the first bit earned is no
     * evidence. */
    x->rival = x->dot.error / 2;
    /* Where the exact value is about zero, any flip that makes the result tiny fits. */
    x->most_bits = fmax(log2(fabs(exact) / fmax(least, gc_ulp(exact, gc_format_of(d->type)))),
                        exact == x->dot.d ? 1 : 0);
    x->most_bits = exact == 0 && x->dot.d == 0 ? bits : x->most_bits;
}

/* Bit j of the exponent moves a value by 2^j binades. An unrelated value that is as far off may lie in any of
 * about so many, and only j + 1 of them are one flip away. The least of the dots counts. */
static double bits_of_the_exponents(const gc_symptoms *s) {
    gc_type type = s->product->d.type;
    double least = gc_is_integer(type) ? 0 : INFINITY;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count && least > 0; dot++) {
        gc_altered x;
        gc_alter(s, &(gc_hypothesis){.alter = gc_flip_bit_back}, 1, dot, NULL, &x);
        int j = x.example.bit - (gc_precision(type) - 1);
        bool moves = j > 0 && x.example.bit < gc_type_bits(type) - 1 && gc_stored(dot) != 0 && x.dot.d != 0;
        least = fmin(least, moves ? j - log2(j + 1) : 0);
    }
    return least;
}

/* Flips do not pick out a tile, as a wrong sign or scale does. */
static double cost_of_flips(const gc_symptoms *s) {
    const gc_region *r = s->region;
    bool fill_a_tile =
        gc_makes_a_pattern(r->wrong) && gc_is_solid(r) && r->in_rows.covered > 1 && r->in_cols.covered > 1;
    return (gc_element_count(s->product) < 16 ? 4 : 0) + (fill_a_tile ? gc_margins.cost_of_a_part : 0) -
           bits_of_the_exponents(s);
}

bool gc_are_few_enough_to_be_flips(const gc_symptoms *s) {
    double elements = (double)gc_element_count(s->product), one_in = gc_margins.flips_one_in;
    return (double)s->region->wrong <=
           fmax(fmin(one_in, gc_margins.good_part * elements), fmax(elements / one_in, 1));
}

/* A clamp or a threshold also stores one value, but picks the elements by their exact values. */
static bool is_chosen_by_value(const gc_symptoms *s, double value) {
    double least = INFINITY, most = -INFINITY;
    int holding = 0, others = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++)
        if (gc_stored(dot) == value) {
            least = fmin(least, dot->exact), most = fmax(most, dot->exact);
            holding++;
        }
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++) {
        if (gc_stored(dot) != value && dot->exact >= least && dot->exact <= most)
            return false;
        others += gc_stored(dot) != value && gc_is_numeric(dot);
    }
    return fmin(holding, others) >= gc_margins.fewest_at_a_threshold && !gc_is_block(s->region);
}

/* An activation with a ceiling, such as ReLU6, stores one value in place of all larger ones. */
static bool is_a_ceiling(const gc_symptoms *s, double value) {
    if (!(s->given->activation || s->given->has_bias) || !(value > 0))
        return false;
    for (int i = 0; i < s->count + s->sample_count; i++) {
        const gc_dot *dot = i < s->count ? &s->dots[i] : &s->sample[i - s->count];
        double above = gc_activated(s->given, dot->exact) - value;
        if (fabs(above) > gc_envelope(dot) && (above > 0) != (gc_stored(dot) == value))
            return false;
    }
    return true;
}

/* A clamp in a part of the result stores its limit for all that lies beyond it there, and for nothing else.
 */
static bool is_a_limit(const gc_symptoms *s, double value) {
    enum { most_asked = 64 };
    int beyond = 0, mirrored = 0, within = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++) {
        if (fabs(gc_stored(dot)) != fabs(value))
            continue;
        if (!(dot->exact / gc_stored(dot) > 1))
            return false;
        *(gc_stored(dot) == value ? &beyond : &mirrored) += 1;
    }
    const gc_runs *rows = &s->region->in_rows, *cols = &s->region->in_cols;
    gc_marks rectangle = {.rows = rows->end - rows->first[0], .cols = cols->end - cols->first[0]};
    int64_t indices[most_asked];
    for (int i = 0, asked = gc_spread_over(&rectangle, most_asked, indices); i < asked; i++) {
        int64_t row = rows->first[0] + indices[i] / rectangle.cols,
                col = cols->first[0] + indices[i] % rectangle.cols;
        double result = gc_result_at(s, row, col);
        if (result / value > 1)
            return false;
        within += fabs(result) < fabs(value);
    }
    return beyond + mirrored >= gc_margins.fewest_in_a_part && gc_makes_a_pattern(within + mirrored);
}

/* Sums that are nearly equal share one value once they are rounded to 16 bits, and their operands too. */
static bool is_a_narrow_rounding(const gc_symptoms *s, double value) {
    GC_FOR_EACH_TYPE (type, GC_AS_OUTPUT) {
        double ulp = gc_ulp(value, gc_format_of(type)), product = value / s->given->what.alpha;
        double blur = gc_margins.epilogue_ulps * gc_ulp(product, gc_format_of(s->given->what.types.d));
        bool is_near = gc_is_narrow(type) && !gc_is_narrow(s->given->what.types.d) &&
                       (gc_round(value, type) == value || fabs(gc_round(product, type) - product) <= blur);
        for (const gc_dot *dot = s->dots; is_near && dot < s->dots + s->count; dot++)
            is_near = gc_stored(dot) != value || fabs(dot->error) <= 2 * ulp;
        if (is_near)
            return true;
    }
    return false;
}

static bool has_another_reason(const gc_symptoms *s, double value) {
    return is_chosen_by_value(s, value) || is_a_ceiling(s, value) ||
           (value != 0 && (is_a_limit(s, value) || is_a_narrow_rounding(s, value)));
}

/* A lost bias leaves zeros in rows of padding. Lost terms leave them where there is no bias. */
static gc_cause_set others_that_give(const gc_search *s, double value) {
    const gc_dot *dot = s->fitted[0];
    return value != 0                                 ? 0
           : dot->bias == 0 || dot->given->activation ? 1ULL << GC_K_TERMS_DROPPED
           : dot->nonzero                             ? 0
                                                      : 1ULL << GC_WRONG_EPILOGUE;
}

static void propose_holds(gc_search *s, double value, double cost, unsigned traits) {
    if (!has_another_reason(s->symptoms, value))
        gc_try_hypothesis(s, &(gc_hypothesis){{GC_UNWRITTEN, GC_HOLDS_CONSTANT, .factor = value,
                                               .look_alikes = others_that_give(s, value)},
                                              leave_unwritten,
                                              cost,
                                              traits | GC_IS_CONSTANT | GC_ENDS_THE_SUM});
}

static void propose_constants(gc_search *s) {
    const gc_symptoms *symptoms = s->symptoms;
    /* Zeros where the buffer held something else were written, so losing every term is likelier. A block of
     * zeros is likelier unwritten than flushed. */
    bool was_overwritten = symptoms->given->what.beta == 0 && s->fitted[0]->c != 0;
    propose_holds(s, 0, was_overwritten ? 6 : gc_is_block(symptoms->region) ? 0.5 : 2, GC_IS_FACTOR);
    for (int j = 0; j < s->count; j++) {
        int earlier = 0;
        for (int i = 0; i < j; i++)
            earlier += gc_stored(s->fitted[i]) == gc_stored(s->fitted[j]);
        if (earlier == 1 && gc_stored(s->fitted[j]) != 0)
            propose_holds(s, gc_stored(s->fitted[j]), 6, GC_FITTED);
    }
}

void gc_propose_stored_values(gc_search *s) {
    const gc_symptoms *symptoms = s->symptoms;
    propose_constants(s);
    if (symptoms->product->problem.c.data)
        gc_try_hypothesis(s, &(gc_hypothesis){{.cause = GC_UNWRITTEN, .symptom = GC_HOLDS_C},
                                              leave_unwritten,
                                              1.5,
                                              GC_IS_FACTOR | GC_IS_CONSTANT | GC_ENDS_THE_SUM});
    /* Unwritten zeros would end the search before a later family could say that a ReLU made them. */
    gc_propose_relu(s);
    if (gc_are_few_enough_to_be_flips(symptoms))
        gc_try_hypothesis(s, &(gc_hypothesis){{.cause = GC_BIT_FLIP},
                                              gc_flip_bit_back,
                                              cost_of_flips(symptoms),
                                              GC_IS_FACTOR | GC_PER_ELEMENT | GC_ENDS_THE_SUM});
}
