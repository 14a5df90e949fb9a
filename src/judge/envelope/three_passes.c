#include "src/judge/envelope/three_passes.h"
#include "src/judge/envelope/cut_noise.h"
#include "src/judge/envelope/unreplayed.h"

/* With an early factor, which is taken out again. */
static inline gc_two_parts split_scaled(const gc_dot *dot, double factor, double x, gc_format format,
                                        gc_split_way how) {
    gc_two_parts scaled = gc_in_two_parts(gc_times_early_factor(dot->given, factor, x), format, how);
    return (gc_two_parts){scaled.high / factor, scaled.low / factor};
}

/* Of the three things that are lost, those that count in this direction. */
static double push_of(const gc_dot *dot, double way, const double factors[2], gc_format format,
                      gc_split_way how) {
    double of_a = 0, of_b = 0, of_lows = 0;
    for (int64_t k = 0; k < dot->given->what.shape.k; k++) {
        gc_two_parts a = split_scaled(dot, factors[0], dot->a[k], format, how),
                     b = split_scaled(dot, factors[1], dot->b[k], format, how);
        of_a += (a.high + a.low - dot->a[k]) * dot->b[k];
        of_b += dot->a[k] * (b.high + b.low - dot->b[k]);
        of_lows -= a.low * b.low;
    }
    return fmax(way * of_a, 0) + fmax(way * of_b, 0) + fmax(way * of_lows, 0);
}

double gc_push_of_two_parts(const gc_dot *dot, gc_type part) {
    const gc_assumptions *given = dot->given;
    double alpha = gc_early_factor(given, false), root = gc_early_factor(given, true), most = 0;
    const double factors[][2] = {{1, 1}, {alpha, 1}, {1, alpha}, {root, root}};
    for (int place = 0; place < GC_COUNT(factors); place++) {
        if (place && !gc_alpha_changes_the_cut(given, place == GC_COUNT(factors) - 1))
            continue;
        for (int i = 0; i < GC_COUNT(gc_usual_splits); i++)
            most = fmax(most, push_of(dot, copysign(1, dot->error) * given->what.alpha, factors[place],
                                      gc_format_of_cut(part), gc_usual_splits[i]));
    }
    return most;
}

typedef struct split_step {
    double high[GC_DEEPEST_STEP], low[GC_DEEPEST_STEP];
} split_step;

static inline void split_line(split_step *step, const double *line, int count, gc_format format,
                              gc_split_way how) {
    for (int k = 0; k < count; k++) {
        gc_two_parts of_entry = gc_in_two_parts(line[k], format, how);
        step->high[k] = of_entry.high, step->low[k] = of_entry.low;
    }
}

/* The unit cuts the whole sum in each pass, however small the products are that it adds. */
GC_VECTORIZED static double add_passes(const gc_dot *dot, gc_pass_plan how, double sum,
                                       gc_recorder *recorder) {
    int64_t terms = dot->given->what.shape.k;
    gc_format format = gc_format_of_cut(how.part);
    double least = gc_pow2(format.min_exponent);
    split_step a, b;
    const double *const passes[][2] = {{a.low, b.low}, {a.low, b.high}, {a.high, b.low}, {a.high, b.high}};
    int depth = how.unit ? how.unit->depth : GC_DEEPEST_STEP;
    for (int64_t first = 0; first < terms; first += depth) {
        int count = (int)gc_min(depth, terms - first);
        split_line(&a, dot->a + first, count, format, how.split);
        split_line(&b, dot->b + first, count, format, how.split);
        for (int i = !how.split.multiplies_lows; i < GC_COUNT(passes); i++) {
            const double *x = passes[i][0], *y = passes[i][1];
            double products = 0;
            for (int k = 0; k < count; k++)
                products += x[k] * y[k];
            double next = how.unit ? gc_unit_step(how.unit, sum, x, y, count, least, least) : sum + products;
            gc_record_step(recorder, sum, products, next);
            sum = next;
        }
    }
    return sum;
}

double gc_sum_in_passes(const gc_dot *dot, gc_pass_plan how) {
    gc_recorder unread = gc_start_recording(dot->largest);
    return add_passes(dot, how, 0, &unread);
}

static double noise_from(const gc_dot *dot, gc_pass_plan how, double start, double luck) {
    gc_recorder recorder = gc_start_recording(fmax(dot->largest, fabs(start)));
    add_passes(dot, how, start, &recorder);
    return gc_truncation_noise(dot, how.unit, gc_finish_recording(recorder), luck);
}

double gc_noise_of_three_passes(const gc_dot *dot, double luck) {
    const gc_assumptions *given = dot->given;
    gc_math math = given->what.allowed.math;
    if ((math != GC_MATH_TF32 && math != GC_MATH_TF32X3) || given->what.types.a != GC_F32 ||
        !gc_allows_tensor_cores(GC_F32, given->what.allowed) || given->sums_passes_apart)
        return 0;
    double noise = 0, start = gc_round(gc_addend_first(dot), GC_F32);
    GC_FOR_EACH_UNIT (unit, gc_width_for_cut(given->split_inputs))
        for (gc_rounding rounding = GC_NEAREST_AWAY; rounding <= GC_TOWARD_ZERO; rounding++) {
            gc_pass_plan how = {unit, given->split_inputs, {rounding, rounding, false}};
            noise = fmax(noise, noise_from(dot, how, 0, luck));
            noise = start != 0 ? fmax(noise, noise_from(dot, how, start, 1)) : noise;
        }
    return noise;
}
