#include "src/judge/envelope/three_passes.h"
#include "src/judge/envelope/cut_noise.h"
#include "src/judge/envelope/unreplayed.h"

typedef struct split_step {
    double high[GC_DEEPEST_STEP], low[GC_DEEPEST_STEP];
} split_step;

static inline void split(split_step *parts, const double *line, int count, gc_format format,
                         gc_pass_plan how) {
    for (int k = 0; k < count; k++) {
        parts->high[k] = gc_round_as(line[k], format, how.of_high);
        parts->low[k] = gc_round_as(line[k] - parts->high[k], format, how.of_low);
    }
}

typedef struct parted {
    double low, lost;
} parted;

static inline parted part_with(const gc_dot *dot, double factor, double entry, gc_format format,
                               const gc_rounding how[2]) {
    double scaled = gc_times_early_factor(dot->given, factor, entry),
           rest = scaled - gc_round_as(scaled, format, how[0]), low = gc_round_as(rest, format, how[1]);
    return (parted){low / factor, (rest - low) / factor};
}

double gc_push_of_two_parts(const gc_dot *dot, gc_type part) {
    const gc_assumptions *given = dot->given;
    gc_format format = gc_format_of_cut(part);
    double way = -copysign(1, dot->error) * given->what.alpha, of_a = 0, of_b = 0, of_lows = 0;
    const double factors[] = {1, gc_early_factor(given, false), gc_early_factor(given, true)};
    for (int place = 0; place < GC_COUNT(factors); place++)
        for (int i = 0; i < GC_COUNT(gc_splits) && (!place || gc_alpha_changes_the_cut(given, place == 2));
             i++) {
            double lost_a = 0, lost_b = 0, lows = 0, lows_a = 0, lows_b = 0;
            for (int64_t k = 0; k < given->what.shape.k; k++) {
                parted a = part_with(dot, factors[place], dot->a[k], format, gc_splits[i]),
                       b = part_with(dot, factors[place], dot->b[k], format, gc_splits[i]);
                lost_a += a.lost * dot->b[k], lost_b += dot->a[k] * b.lost, lows += a.low * b.low;
                lows_a += a.low * part_with(dot, 1, dot->b[k], format, gc_splits[i]).low;
                lows_b += part_with(dot, 1, dot->a[k], format, gc_splits[i]).low * b.low;
            }
            of_a = fmax(of_a, way * lost_a), of_b = fmax(of_b, way * lost_b);
            of_lows = fmax(fmax(of_lows, way * lows), fmax(way * lows_a, way * lows_b));
        }
    return of_a + of_b + of_lows;
}

/* The unit cuts the whole sum in each pass, however small the products are that it adds. */
GC_VECTORIZED static double add_passes(const gc_dot *dot, gc_pass_plan how, double sum,
                                       gc_recorder *recorder) {
    int64_t terms = dot->given->what.shape.k;
    gc_format format = gc_format_of_cut(how.part);
    double least = gc_pow2(format.min_exponent);
    split_step a, b;
    const double *const passes[][2] = {{a.low, b.high}, {a.high, b.low}, {a.high, b.high}};
    for (int64_t first = 0; first < terms; first += how.unit->depth) {
        int count = (int)gc_min(how.unit->depth, terms - first);
        split(&a, dot->a + first, count, format, how);
        split(&b, dot->b + first, count, format, how);
        for (int i = 0; i < GC_COUNT(passes); i++) {
            const double *x = passes[i][0], *y = passes[i][1];
            double next = gc_unit_step(how.unit, sum, x, y, count, least, least), products = 0;
            for (int k = 0; k < count; k++)
                products += x[k] * y[k];
            gc_record_step(recorder, sum, products, next);
            sum = next;
        }
    }
    return sum;
}

double gc_sum_in_three_passes(const gc_dot *dot, gc_pass_plan how) {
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
            gc_pass_plan how = {unit, given->split_inputs, rounding, rounding};
            noise = fmax(noise, noise_from(dot, how, 0, luck));
            noise = start != 0 ? fmax(noise, noise_from(dot, how, start, 1)) : noise;
        }
    return noise;
}
