#include "src/judge/diagnose/narrow_sum_size.h"
#include "src/judge/diagnose/leaning_lines.h"
#include "src/judge/diagnose/neighbours.h"
#include "src/judge/diagnose/once_allowed.h"
#include "src/judge/hypotheses/evidence.h"
#include "src/judge/hypotheses/families.h"

static bool values_fit(const gc_symptoms *s, gc_type type) {
    int fitting = 0;
    for (int i = 0; i < s->count; i++)
        fitting += gc_sum_fits(&s->dots[i], type);
    return gc_is_nearly_all(fitting, s->count);
}

/* On short operands, such as small integers, right results fit a narrow type too. Copies of a value add
 * nothing. */
static bool fit_is_telling(const gc_symptoms *s, gc_type type) {
    /* A smooth activation leaves nothing of the last bits that went into it. */
    if (gc_is_smooth(s->given->activation))
        return false;
    int telling = 0;
    double bits = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++) {
        double ulp = fabs(dot->given->what.alpha) *
                     gc_ulp((dot->d - gc_addend(dot)) / dot->given->what.alpha, gc_format_of(type));
        double blur = gc_margins.telling_ulp * fmax(gc_ulp(fabs(dot->d) + fabs(gc_addend(dot)),
                                                           gc_format_of(dot->given->what.types.d)),
                                                    fabs(dot->given->what.alpha) * dot->step);
        /* Where an allowed reduction cancels, it has cut the last bits already. */
        if (gc_reduces_narrowly(dot->given) && fabs(dot->sum) < gc_margins.left_by_cancelling * dot->peak)
            blur = fmax(blur, fabs(dot->given->what.alpha) *
                                  gc_ulp(dot->peak, gc_format_of(gc_sum_type(dot->given))));
        telling += dot->d != 0 && ulp > blur;
        bool is_new = !gc_has_a_copy(dot, s->dots, dot, gc_have_the_same_result);
        bits += is_new && dot->d != 0 && ulp > blur ? log2(ulp / blur) : 0;
    }
    return 2 * telling >= s->count && bits >= gc_margins.telling_bits;
}

/* The deviation of a narrow running total, with slices from `shortest` terms up:
 *
 *   sum   = max(√(roundings/12)·ulp(max(|Σt|, ‖t‖)/2), the walk and half the drift of each replay)
 *   error = √(alpha²·(sum² + (u·‖t‖)²) + (ulp of the output/3)²) + the deviation of the allowed arithmetic
 *
 * A rounding has a deviation of ulp/√12. The term u·‖t‖ is there if the inputs may be converted too. */
static double modelled_error(const gc_dot *dot, gc_type type, int64_t shortest) {
    /* Whatever the order of k does, another may round partial sums of the usual height: half the sum, or the
     * norm. */
    double roundings = (double)gc_min(gc_min(dot->nonzero, gc_ceil_div(dot->given->what.shape.k, shortest)),
                                      GC_MOST_NARROW_SLICES);
    double size = sqrt(roundings / 12) * gc_ulp(fmax(fabs(dot->sum), dot->norm) / 2, gc_format_of(type)),
           alpha = fabs(dot->given->what.alpha);
    for (int64_t length = shortest; length <= 4 * shortest; length += gc_max(shortest / 2, 1)) {
        gc_trace trace = gc_trace_slices(dot, type, length, gc_addend(dot) / dot->given->what.alpha);
        size = fmax(size, fmax(trace.walk, trace.drift / 2));
    }
    size = gc_is_narrower(type, dot->given->what.types.a) ? hypot(size, gc_unit_roundoff(type) * dot->norm)
                                                          : size;
    return hypot(alpha * size, gc_ulp(dot->exact, gc_format_of(dot->given->what.types.d)) / 3) +
           dot->noise / dot->given->multiplier;
}

gc_relative_size gc_size_beside_slices(const gc_dot *dots, int count, gc_type type, int64_t length) {
    double squares = 0, largest = 0;
    int counted = 0;
#pragma omp parallel for reduction(+ : squares, counted) reduction(max : largest) if (count && gc_worth_replay_threads(dots->given))
    for (int i = 0; i < count; i++) {
        const gc_dot *dot = &dots[i];
        double z = gc_is_numeric(dot) ? gc_ratio(fabs(dot->error), modelled_error(dot, type, length)) : 0;
        bool counts = dot->nonzero && gc_is_numeric(dot);
        largest = fmax(largest, z);
        squares += counts ? z * z : 0;
        counted += counts;
    }
    return (gc_relative_size){sqrt(squares / fmax(counted, 1)), largest};
}

/* Wrong elements that lie all over are the tail of the errors, so there the sample gives their size. */
static bool has_size_of(const gc_symptoms *s, gc_type type, int64_t shortest) {
    gc_relative_size wrong = gc_size_beside_slices(s->dots, s->count, type, shortest);
    gc_relative_size usual = gc_is_block(s->region) && gc_is_in_one_place(s->region)
                                 ? wrong
                                 : gc_size_beside_slices(s->sample, s->sample_count, type, shortest);
    return fmax(wrong.largest, usual.largest) <= gc_margins.most_of_one && usual.rms <= gc_margins.most_rms;
}

bool gc_is_misrounded_all_over(const gc_symptoms *s) {
    int misrounded = 0, count = 0;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++) {
        misrounded += gc_is_numeric(dot) && gc_is_misrounded(dot);
        count += gc_is_numeric(dot) && dot->nonzero > 1;
    }
    bool is_confined = gc_makes_a_pattern(s->region->wrong) && gc_is_solid(s->region) &&
                       !gc_is_widespread(s->region) && gc_is_in_one_place(s->region);
    return (misrounded >=
                fmax(floor(gc_margins.small_part * count), fmin(count, gc_margins.fewest_misrounded)) ||
            (gc_errors_are_slight(s) && s->count + misrounded >= gc_margins.fewest_misrounded)) &&
           !is_confined;
}

static bool is_nearly_all_of_both_signs(const int counts[2], int all) {
    return gc_is_nearly_all(counts[0] + counts[1], all) && gc_makes_a_pattern(gc_min(counts[0], counts[1]));
}

/* Where the sums have both signs, rounding to nearest favours neither zero nor one sign. */
static bool errors_have_a_direction(const gc_symptoms *s) {
    int inward[2] = {0}, up[2] = {0}, down[2] = {0};
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++) {
        inward[dot->exact < 0] += fabs(dot->d) < fabs(dot->exact) && (dot->d < 0) == (dot->exact < 0);
        (dot->error > 0 ? up : down)[dot->sum < 0]++;
    }
    return is_nearly_all_of_both_signs(inward, s->count) || is_nearly_all_of_both_signs(up, s->count) ||
           is_nearly_all_of_both_signs(down, s->count);
}

/* Equal sums in one order give equal errors. */
static bool alike_sums_err_differently(const gc_symptoms *s) {
    double errors[GC_MAX_DOTS];
    for (int i = 0; i < s->count; i++)
        errors[i] = s->dots[i].error;
    double usual = gc_median(errors, s->count);
    int agreeing = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++)
        agreeing += fabs(dot->error - usual) <= gc_margins.agreeing_envelopes * gc_envelope(dot);
    return gc_sums_are_alike(s) && 2 * agreeing < s->count;
}

/* A narrow sum that takes most wrong elements far out would not spare elements that are as exposed to it. */
static bool spares_exposed_elements(const gc_symptoms *s, gc_type type, int64_t slice) {
    enum { most_asked = 16 };
    double excess[most_asked], exposure[most_asked];
    int asked = (int)gc_min(s->count, most_asked), spared = 0;
    for (int i = 0; i < asked; i++) {
        const gc_dot *dot = &s->dots[i * s->count / asked];
        excess[i] = gc_ratio(fabs(dot->error), gc_envelope(dot));
        exposure[i] = gc_ratio(modelled_error(dot, type, slice), gc_envelope(dot));
    }
    if (gc_median(excess, asked) <= gc_margins.far_out)
        return false;
    double usual = gc_median(exposure, asked);
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        spared += gc_is_numeric(dot) && dot->nonzero && fabs(dot->error) <= gc_envelope(dot) &&
                  modelled_error(dot, type, slice) / gc_margins.like_exposure >= usual * gc_envelope(dot);
    return spared > gc_margins.good_part * s->sample_count;
}

static bool is_off_the_grid(double x, double term, gc_type type, double blur) {
    return fabs(remainder(x, gc_ulp(term, gc_format_of(type)) / 2)) > blur;
}

/* A narrow sum that cancels to far less than one term has lost its last bits on the way. It may hold alpha,
 * and C too. */
static bool cancelled_sums_keep_their_bits(const gc_symptoms *s, gc_type type) {
    int keeping = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++) {
        double alpha = fabs(dot->given->what.alpha), term = dot->norm / sqrt((double)dot->nonzero + 1);
        double product = dot->d - gc_addend(dot),
               blur = gc_ulp(dot->d, gc_format_of(dot->given->what.types.d));
        keeping += fabs(product) < alpha * term * gc_margins.share_of_a_term &&
                   is_off_the_grid(product / alpha, term, type, blur / alpha) &&
                   is_off_the_grid(product, alpha * term, type, blur) &&
                   is_off_the_grid(dot->d, alpha * term, type, blur);
    }
    return gc_makes_a_pattern(keeping) && keeping >= floor(gc_margins.good_part * s->count);
}

/* Equal sums in one order give equal results, so a narrow sum would not leave most of them exact. */
static bool spares_equal_sums(const gc_symptoms *s) {
    int spared = 0;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++)
        spared += dot->sum == s->dots->sum && dot->exact == s->dots->exact && dot->error == 0;
    return gc_sums_are_alike(s) && gc_is_most(spared, s->sample_count);
}

/* Where sums cancel, a narrow sum errs by many units of their last place, and so does almost any bug. Then
 * only the zeros that end its results speak for it: random bits end in one on average. */
static bool size_proves_nothing(const gc_symptoms *s, gc_type type) {
    double left[GC_MAX_DOTS], ulps[GC_MAX_DOTS], zeros = 0;
    int count = 0;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++) {
        if (!gc_is_numeric(dot) || !dot->nonzero)
            continue;
        left[count++] = gc_ratio(fabs(dot->sum), dot->norm);
        zeros += dot->d == 0 ? gc_precision(type)
                             : gc_low_bit(gc_split(dot->d)) - log2(gc_ulp(dot->d, gc_format_of(type)));
    }
    for (int i = 0; i < s->count; i++)
        ulps[i] = fabs(s->dots[i].error) / gc_ulp(s->dots[i].exact, gc_format_of(type));
    /* A narrow reduction that is allowed already explains the zeros. */
    bool zeros_tell = zeros >= gc_margins.telling_zeros * count && !gc_is_smooth(s->given->activation) &&
                      gc_is_narrower(type, s->given->what.allowed.reduction);
    return count && gc_median(left, count) < gc_margins.left_by_cancelling &&
           gc_median(ulps, s->count) > gc_margins.ulps_of_any_bug && !zeros_tell;
}

/* One value has too few bits to pay for the choice of a slicing, but some slicing must at least give it. */
static bool share_a_value_that_no_unit_gives(const gc_symptoms *s, gc_type type) {
    return gc_is_narrow(type) && gc_results_are_equal(s) &&
           (type != GC_F16 || !(gc_has_long_sums(s) || gc_some_f16_units_give(s, s->dots, 1)));
}

static gc_finding guess_sum_all_over(const gc_symptoms *s, gc_type type) {
    const gc_assumptions *given = s->given;
    bool is_telling = fit_is_telling(s, type);
    if (!(is_telling || (type == given->what.types.d && gc_is_misrounded_all_over(s))))
        return (gc_finding){0};
    gc_finding f = {GC_NARROW_REDUCTION, GC_BY_SIZE_ONLY, .type = type};
    if (gc_is_far_fetched(s, &f))
        return (gc_finding){0};
    int64_t slice = gc_max(gc_ceil_div(given->what.shape.k, GC_MOST_NARROW_SLICES),
                           gc_shortest_slice((gc_habits){0}, given->what.shape.k));
    if ((!is_telling || !gc_makes_a_pattern(s->region->wrong)) && spares_exposed_elements(s, type, slice))
        return (gc_finding){0};
    if (!is_telling &&
        (gc_lines_lean(s, type) ||
         gc_lean_too_far_for(s, &(gc_finding){GC_NARROW_ACCUMULATOR, GC_BY_SIZE_ONLY, .type = type})))
        return (gc_finding){0};
    /* Integers are summed in f32 by kernels that dequantise them, in any order. */
    bool dequantises = type == GC_F32 && gc_has_integer_codes(given->quantisation);
    if (!dequantises && gc_is_narrower(type, given->what.allowed.reduction) && has_size_of(s, type, slice) &&
        gc_excuses_nearly_all(s, &f))
        return f;
    /* A rounding after every term is so coarse that it would excuse many bugs, so the values must prove it.
     * Tensor cores round to f16 after each block. */
    f.cause = GC_NARROW_ACCUMULATOR;
    /* No matrix unit accumulates in bf16, and one value that many elements share could be anything. */
    if (type == GC_BF16 && !is_telling && gc_sums_are_alike(s) && s->given->what.beta == 0)
        return (gc_finding){0};
    int64_t step = gc_ceil_div(given->what.shape.k, GC_MOST_NARROW_SLICES);
    bool fits = has_size_of(s, type,
                            is_telling || dequantises ? 1
                            : type == GC_F16          ? gc_min(step, gc_usual_unit(16)->depth / 2)
                                                      : step);
    if (!fits || !gc_excuses_nearly_all(s, &f) || gc_err_unlike_their_neighbours(s, type))
        return (gc_finding){0};
    return !is_telling && share_a_value_that_no_unit_gives(s, type)
               ? (gc_finding){GC_UNEXPLAINED, GC_ONE_VALUE, .type = type}
               : f;
}

/* A few slices in the output's type err by so little that only some elements are wrong, and a kernel may
 * split K in some tiles only. So the elements beside the wrong ones are asked, and not the whole result. */
static gc_finding guess_few_slices(const gc_symptoms *s, gc_type type) {
    const gc_assumptions *given = s->given;
    gc_finding f = {GC_NARROW_REDUCTION, GC_BY_SIZE_ONLY, .type = type};
    int64_t terms = given->what.shape.k, shortest = gc_shortest_slice((gc_habits){0}, terms);
    if (type != given->what.types.d || !gc_is_narrow(type) || terms <= shortest || given->quantisation ||
        !gc_is_narrower(type, given->what.allowed.reduction))
        return (gc_finding){0};
    /* The rest of the result may have been summed in another way, so its last bits say nothing. */
    gc_symptoms wrong_alone = *s;
    wrong_alone.sample = s->dots, wrong_alone.sample_count = s->count;
    if (size_proves_nothing(&wrong_alone, type))
        return (gc_finding){0};
    gc_arena arena = {.device = s->product->arena.device};
    gc_symptoms near = gc_among_neighbours(&arena, s);
    bool fits = has_size_of(&near, type, gc_max(gc_ceil_div(terms, GC_FEW_SLICES), shortest)) &&
                gc_misround_in_company(&near) && gc_excuses_nearly_all(s, &f);
    gc_arena_free(&arena);
    return fits ? f : (gc_finding){0};
}

gc_finding gc_guess_narrow_sum(const gc_symptoms *s, gc_type type) {
    if (!values_fit(s, type) || errors_have_a_direction(s) || spares_equal_sums(s) ||
        alike_sums_err_differently(s) || cancelled_sums_keep_their_bits(s, type))
        return (gc_finding){0};
    gc_finding f = guess_sum_all_over(s, type);
    f = f.cause ? f : guess_few_slices(s, type);
    return !gc_is_precision(f.cause) || fit_is_telling(s, type) || !size_proves_nothing(s, type)
               ? f
               : (gc_finding){GC_UNEXPLAINED, GC_SIZE_PROVES_NOTHING, .type = type};
}
