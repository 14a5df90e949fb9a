/* A function applied to each result: a ReLU, a leaky one, the absolute value, or a cast to an integer. */
#include "src/judge/hypotheses/evidence.h"
#include "src/judge/hypotheses/families.h"

static void apply_relu(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms, (void)f;
    if (gc_altered_value(x) < 0)
        gc_replace_sum(x, 0);
}

static void scale_negatives(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms;
    gc_change_activation(x, GC_NO_ACTIVATION);
    if (gc_altered_value(x) >= 0)
        return;
    x->dot.bias *= f->factor;
    x->given.what.alpha *= f->factor;
    x->given.what.beta *= f->factor;
    x->looseness = gc_margins.looseness_of_a_fit;
}

/* A sum that is within its noise of a step may fall to either side. */
static void make_whole(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms;
    double (*cast)(double) = f->rounding == GC_TOWARD_ZERO ? trunc : nearbyint;
    double value = gc_altered_value(x), d = x->dot.d;
    bool may_be_d = cast(value - x->dot.noise) <= d && d <= cast(value + x->dot.noise) && d == trunc(d);
    x->contradicts |= !may_be_d;
    x->shift += cast(value) - value;
    x->slack += may_be_d ? fabs(d - value) : 0;
}

static int count_spared_positives(const gc_symptoms *s) {
    int spared = 0;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        spared += dot->exact > 0 && dot->d != 0 && fabs(dot->error) <= gc_envelope(dot);
    return spared;
}

/* A function does not pick a few negative results and spare the others. */
static bool spares_most_negatives(const gc_symptoms *s) {
    int spared = 0;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        spared += gc_stored(dot) < 0 && dot->exact < -2 * gc_envelope(dot) &&
                  !gc_is_wrong_at(s, dot->row, dot->col);
    return !gc_makes_a_pattern(s->region->wrong) && gc_makes_a_pattern(spared) && s->sample != s->dots;
}

/* Other faults fit as well, but do not say why just the negative elements are wrong. */
static double cost_of_striking_negatives(const gc_symptoms *s) {
    if (spares_most_negatives(s))
        return gc_margins.cost_of_a_part;
    int negative = 0, nonzero = 0, spared = count_spared_positives(s);
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++) {
        negative += dot->exact < 0;
        nonzero += dot->exact != 0;
    }
    double all = nonzero + 1.0,
           bits_of_signs = s->count * log2(all / (negative + 1)) + spared * log2(all / (all - negative));
    /* A block of one sign is no surprise, on data of low rank. */
    bool is_one_block = gc_is_block(s->region) && s->region->in_rows.count + s->region->in_cols.count == 2;
    return 8 - (is_one_block ? 0 : fmin(bits_of_signs, 8));
}

/* The slope is fitted by least squares. It costs a bit less than a fitted alpha, where the signs speak for
 * it. */
static void propose_leaky_relu(gc_search *s) {
    long double along = 0, squares = 0;
    for (int j = 0; j < s->count; j++) {
        const gc_dot *dot = s->fitted[j];
        if (dot->exact >= 0)
            return;
        long double weight = 1 / (1 / (long double)s->weight[j] + s->rounding[j]);
        along += (gc_stored(dot) * weight) * (dot->exact * weight);
        squares += (dot->exact * weight) * (dot->exact * weight);
    }
    gc_finding f = {GC_WRONG_EPILOGUE, GC_NEGATIVES_SCALED, .factor = (double)(along / squares)};
    if (f.factor != 0 && fabs(f.factor) < 1 && !gc_is_solid(s->symptoms->region))
        gc_try_hypothesis(s, &(gc_hypothesis){f, scale_negatives, 4 + cost_of_striking_negatives(s->symptoms),
                                              GC_FITTED | GC_IS_FACTOR | GC_ENDS_THE_SUM});
}

static void wrap_around(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms, (void)f;
    const gc_type_info *stored = gc_info_of(x->given.what.types.d);
    double period = gc_pow2(stored->bits), value = gc_activate(x->given.activation, gc_altered_value(x));
    double turns = floor((rint(value) - gc_lowest_by(stored)) / period);
    x->dot.d = x->dot.stored = gc_stored(&x->dot) + turns * period;
    /* The result is now out of its type's range, where it must not count as saturated. */
    x->given.what.types.d = GC_I32;
}

/* (int)(x + 0.5) rounds positive numbers only. */
static void add_half_and_cut(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms, (void)f;
    x->dot.d -= gc_altered_value(x) < -0.5;
}

/* A cast leaves no fraction in its part of the result, not even in the elements that it keeps right. */
static bool fractions_survive(const gc_symptoms *s) {
    int among = 0, fractions = 0;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++) {
        bool is_among = gc_is_numeric(dot) && gc_is_within(s->region, dot->row, dot->col);
        among += is_among;
        fractions += is_among && dot->d != trunc(dot->d);
    }
    return !gc_is_solid(s->region) && !gc_is_negligible(fractions, among);
}

/* Within one binade a narrow type gives whole numbers too. It is likelier, so it costs less. */
void gc_propose_casts(gc_search *s) {
    static const gc_rounding casts[] = {GC_TOWARD_ZERO, GC_NEAREST_EVEN};
    gc_type stored = s->symptoms->given->what.types.d;
    if (gc_is_smooth(s->symptoms->given->activation))
        return;
    if (gc_is_integer(stored) && stored != GC_I32)
        gc_try_hypothesis(
            s, &(gc_hypothesis){
                   {GC_WRONG_EPILOGUE, .symptom = GC_WRAPPED_CODES}, wrap_around, 3, GC_ENDS_THE_SUM});
    if (gc_is_integer(stored) && !s->symptoms->given->activation && count_spared_positives(s->symptoms))
        gc_try_hypothesis(s, &(gc_hypothesis){{GC_WRONG_EPILOGUE, .symptom = GC_HALF_ADDED},
                                              add_half_and_cut,
                                              cost_of_striking_negatives(s->symptoms) + 2,
                                              GC_ENDS_THE_SUM | GC_IS_OFFSET});
    int telling = 0;
    for (int j = 0; j < s->count; j++) {
        if (s->fitted[j]->d != trunc(s->fitted[j]->d))
            return;
        telling += s->fitted[j]->d != 0 &&
                   gc_ulp(s->fitted[j]->d, gc_format_of(s->symptoms->given->what.types.d)) < 1;
    }
    for (int i = 0; i < GC_COUNT(casts) && gc_makes_a_pattern(telling) && !fractions_survive(s->symptoms);
         i++)
        gc_try_hypothesis(s, &(gc_hypothesis){{GC_WRONG_EPILOGUE, GC_WHOLE_NUMBERS, .rounding = casts[i]},
                                              make_whole,
                                              10,
                                              GC_ENDS_THE_SUM});
}

void gc_propose_relu(gc_search *s) {
    if (s->symptoms->given->activation)
        return;
    gc_try_hypothesis(s, &(gc_hypothesis){{.cause = GC_WRONG_EPILOGUE},
                                          apply_relu,
                                          cost_of_striking_negatives(s->symptoms),
                                          GC_IS_FACTOR | GC_IS_CONSTANT | GC_ENDS_THE_SUM});
}

/* Where no result is positive, these are only another alpha. */
void gc_propose_activations(gc_search *s) {
    if (!count_spared_positives(s->symptoms))
        return;
    gc_try_hypothesis(s, &(gc_hypothesis){{GC_WRONG_EPILOGUE, GC_NEGATIVES_SCALED, .factor = -1},
                                          scale_negatives,
                                          cost_of_striking_negatives(s->symptoms),
                                          GC_IS_FACTOR | GC_ENDS_THE_SUM});
    propose_leaky_relu(s);
}
