#include "src/judge/envelope/cut_noise.h"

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

/* Frameworks narrow a double by way of f32, which now and then lands on a tie and goes the other way. */
static double shift_by_rounding_twice(const gc_dot *dot, gc_format format) {
    double most = 0;
    for (gc_rounding rounding = GC_NEAREST_EVEN; rounding <= GC_TOWARD_ZERO; rounding++) {
        double shift = 0;
        for (int64_t k = 0; k < dot->given->what.shape.k; k++) {
            double once = 1, twice = 1;
            for (int side = 0; side < 2; side++) {
                double entry = side ? dot->b[k] : dot->a[k];
                once *= gc_round_as(entry, format, rounding);
                twice *=
                    gc_round_as(gc_round_as(entry, gc_unbounded(GC_F32), GC_NEAREST_EVEN), format, rounding);
            }
            shift += fabs(twice - once);
        }
        most = fmax(most, shift);
    }
    return most;
}

/* Cutting the inputs is no matter of chance: each way of doing it moves the sum by a known amount. With δ
 * the change in an operand, and each maximum taken over the roundings, the places of alpha and the remainders
 * that are left uncut, this is
 *
 *     |alpha|·(max |Σ δa·b| + max |Σ a·δb| + max Σ |δa·δb|). */
GC_VECTORIZED double gc_cut_input_noise(const gc_dot *dot, gc_format format, bool may_follow_alpha) {
    const gc_assumptions *given = dot->given;
    cut_shifts most = {0};
    include_cuts(&most, dot, format, 1);
    bool is_short = most.from_a + most.from_b == 0;
    for (int into_both = 0; into_both <= 1 && may_follow_alpha && !given->cut_is_known; into_both++)
        if (gc_alpha_changes_the_cut(given, into_both))
            include_cuts(&most, dot, format, gc_early_factor(given, into_both));
    double shift = most.from_a + most.from_b + most.from_both;
    if (given->what.types.a == GC_F64 && format.precision < gc_precision(GC_F32))
        shift += shift_by_rounding_twice(dot, format);
    /* Alpha makes short operands long, and then their sums round where those of the replays are exact. */
    double of_sums = is_short && shift > 0
                         ? (double)(dot->nonzero + 2) * gc_unit_roundoff(given->what.allowed.accumulate) *
                               (fabs(dot->sum) + dot->norm)
                         : 0;
    return fabs(given->what.alpha) * (shift + of_sums);
}

/* Autocast narrows C and the bias too, and may store the product before it adds them. On short operands, only
 * the narrow result shows that it is at work. */
double gc_cut_addend_noise(const gc_dot *dot) {
    const gc_assumptions *given = dot->given;
    gc_type type = given->narrow_output     ? given->narrow_output
                   : given->narrow_argument ? given->narrow_argument
                                            : given->narrow_inputs;
    if (!type || !gc_may_narrow_addends(given) || given->cut_is_known)
        return 0;
    gc_format format = gc_unbounded(type);
    double of_c = given->what.beta != 0 ? gc_round_as(dot->c, format, GC_NEAREST_EVEN) - dot->c : 0;
    return fabs(given->what.beta * of_c) + fabs(gc_round_off_bias(dot, type)) +
           (given->narrow_output ? gc_ulp(given->what.alpha * dot->sum, format) / 2 : 0);
}

/* An epilogue in a narrow type rounds alpha, the sum and their product; and beta, and its product with C. */
double gc_narrow_scalar_noise(const gc_dot *dot, gc_type type) {
    const gc_case *what = &dot->given->what;
    gc_format format = gc_unbounded(type);
    double of_alpha = gc_round(what->alpha, type) - what->alpha,
           of_beta = what->beta != 0 ? (gc_round(what->beta, type) - what->beta) * dot->c : 0;
    double roundings = fabs(what->alpha) * gc_ulp(dot->sum, format) + gc_ulp(what->alpha * dot->sum, format) +
                       gc_ulp(gc_size_of_addends(dot), format);
    return fabs(of_alpha * dot->sum) + fabs(of_beta) + roundings;
}
