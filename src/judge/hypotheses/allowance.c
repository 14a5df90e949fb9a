#include "src/judge/hypotheses/allowance.h"
#include "src/judge/envelope/complex_dot.h"
#include "src/judge/envelope/quantised.h"

bool gc_sum_fits(const gc_dot *dot, gc_type type) {
    double alpha = dot->given->what.alpha, sum = (dot->d - gc_addend(dot)) / alpha;
    double blur = gc_margins.epilogue_ulps *
                  gc_ulp(fabs(dot->d) + fabs(gc_addend(dot)), gc_format_of(dot->given->what.types.d));
    blur += gc_is_smooth(dot->given->activation) ? gc_envelope(dot) - dot->noise : 0;
    return gc_round(dot->d, type) == dot->d || fabs(alpha * (gc_round(sum, type) - sum)) <= blur;
}

static gc_type coarser(gc_type x, gc_type y) {
    return !x || gc_precision(y) < gc_precision(x) ? y : x;
}

static bool allow_for_codes(gc_assumptions *given, const gc_finding *f) {
    given->habits.fast_accumulation |= f->symptom == GC_IN_THE_UNIT;
    given->saturates_pairs |= f->symptom == GC_SATURATED_PAIRS;
    given->offsets_codes |= f->symptom == GC_OFFSET_CODES;
    if (f->symptom == GC_SCALED_NARROWLY)
        given->narrow_scaling = coarser(given->narrow_scaling, f->type);
    if (f->symptom == GC_NARROW_ZERO_TERMS)
        given->narrow_zero_terms = coarser(given->narrow_zero_terms, f->type);
    if (f->symptom == GC_NARROW_SCALES)
        given->narrow_scales = coarser(given->narrow_scales, f->type);
    if (f->symptom == GC_DEQUANTISED)
        given->dequantised_to = coarser(given->dequantised_to, f->type);
    /* Integers that have become floats are summed as floats. */
    if (gc_has_integer_codes(given->quantisation) && f->cause == GC_NARROW_INPUTS &&
        f->symptom != GC_NARROW_SCALES) {
        given->what.allowed.accumulate = coarser(given->what.allowed.accumulate, GC_F32);
        given->what.allowed.reduction = coarser(given->what.allowed.reduction, GC_F32);
    }
    if (f->symptom == GC_QUANTISED)
        memcpy(given->quantisers, f->quantisers, sizeof given->quantisers);
    return gc_is_arithmetic_of_codes(f);
}

static bool allow_for_epilogue(gc_assumptions *given, const gc_finding *f) {
    if (f->symptom == GC_NARROW_BIAS)
        given->narrow_bias = coarser(given->narrow_bias, f->type);
    if (f->symptom == GC_NARROW_ARGUMENT)
        given->narrow_argument = coarser(given->narrow_argument, f->type);
    if (f->symptom == GC_NARROW_ACTIVATION)
        given->narrow_activation = f->type;
    if (f->symptom == GC_NARROW_SCALARS)
        given->narrow_scalars = coarser(given->narrow_scalars, f->type);
    return gc_is_arithmetic_of_epilogue(f) || f->symptom == GC_NARROW_SCALARS;
}

void gc_allow_finding(gc_assumptions *given, const gc_finding *f) {
    if (allow_for_epilogue(given, f) || allow_for_codes(given, f))
        return;
    gc_arithmetic *allowed = &given->what.allowed;
    bool is_sum = gc_is_a_narrow_sum(f->cause), in_parts = f->symptom == GC_IN_TWO_PARTS;
    if (f->cause == GC_TF32 || in_parts)
        allowed->math = in_parts && allowed->math != GC_MATH_TF32 ? GC_MATH_TF32X3 : GC_MATH_TF32;
    given->three_products |= f->cause == GC_3M;
    if (f->cause == GC_NORMWISE_ONLY)
        allowed->math = GC_MATH_NORMWISE;
    /* No unit sums such inputs in f64. */
    if (given->what.types.a == GC_F64 &&
        (f->cause == GC_TF32 || (f->cause == GC_NARROW_INPUTS && gc_is_narrow(f->type)))) {
        allowed->accumulate = coarser(allowed->accumulate, GC_F32);
        allowed->reduction = coarser(allowed->reduction, GC_F32);
    }
    if (f->cause == GC_NARROW_ACCUMULATOR)
        allowed->accumulate = coarser(allowed->accumulate, f->type);
    if (is_sum || f->symptom == GC_ROUNDED_BEFORE_C) {
        allowed->reduction = coarser(allowed->reduction, f->type);
        given->habits.library_splits = false;
        given->known_slice = f->sum.order.slice;
    }
    /* A kernel that sums in a narrower type than its operands' may well convert them first. */
    if (f->cause == GC_NARROW_INPUTS && in_parts)
        given->split_inputs = f->type;
    else if (f->cause == GC_NARROW_INPUTS ||
             (is_sum && f->symptom == GC_BY_SIZE_ONLY && gc_is_narrower(f->type, given->what.types.a)))
        given->narrow_inputs = coarser(given->narrow_inputs, f->type);
    if (f->cause == GC_NARROW_OUTPUT && f->symptom != GC_ROUNDED_BEFORE_C)
        given->narrow_output = coarser(given->narrow_output, f->type);
    given->truncates |=
        f->cause == GC_TRUNCATED_OUTPUT || (f->cause == GC_NARROW_OUTPUT && f->rounding == GC_TOWARD_ZERO);
    given->habits.flushes |= f->cause == GC_FLUSHED_SUBNORMALS;
}

static bool is_as_precise(gc_type type, gc_type as) {
    return as && gc_precision(type) >= gc_precision(as);
}

/* A few steps of an accumulator are also a few slices. */
static bool could_be_slices(const gc_assumptions *given, const gc_model *sum) {
    return sum->depth > gc_usual_unit(16)->depth ||
           (sum->depth > 1 &&
            given->what.shape.k <= (given->habits.library_splits ? 2 * GC_USUAL_LIBRARY_SLICE
                                                                 : GC_MOST_NARROW_SLICES * sum->depth));
}

/* A narrow total of slices that are one step long is a narrow accumulator, which no library's split is. */
static bool is_an_accumulator(const gc_assumptions *given, const gc_model *sum) {
    return given->habits.library_splits && sum->total && sum->order.slice <= gc_usual_unit(16)->depth &&
           !could_be_slices(given, &(gc_model){.depth = (int)sum->order.slice}) &&
           !is_as_precise(sum->total, given->what.allowed.accumulate);
}

bool gc_allows_finding(const gc_assumptions *given, const gc_finding *f) {
    gc_arithmetic allowed = given->what.allowed;
    if (f->symptom == GC_NARROW_BIAS)
        return false;
    if (gc_is_arithmetic_of_codes(f))
        return (f->symptom == GC_IN_THE_UNIT && given->habits.fast_accumulation) ||
               (f->symptom == GC_SCALED_NARROWLY && f->count == GC_ROUNDS_SUM &&
                is_as_precise(f->type, allowed.reduction)) ||
               (f->symptom == GC_DEQUANTISED && f->type == GC_F16 && allowed.math == GC_MATH_TF32);
    switch (f->cause) {
    case GC_TF32:
        return allowed.math == GC_MATH_TF32 ||
               (allowed.math == GC_MATH_TF32X3 && f->symptom == GC_IN_TWO_PARTS);
    case GC_NARROW_INPUTS:
        return allowed.math == GC_MATH_TF32 && given->what.types.a != GC_F16 &&
               (f->type == GC_F16 || f->symptom == GC_IN_TWO_PARTS);
    case GC_NARROW_ACCUMULATOR:
        return is_as_precise(f->type, allowed.accumulate) ||
               (is_as_precise(f->type, allowed.reduction) && could_be_slices(given, &f->sum));
    case GC_NARROW_REDUCTION:
    case GC_NARROW_OUTPUT:
        return f->rounding != GC_TOWARD_ZERO && is_as_precise(f->type, allowed.reduction) &&
               !is_an_accumulator(given, &f->sum);
    case GC_3M:
        return given->three_products;
    case GC_FLUSHED_SUBNORMALS:
        return given->habits.flushes;
    default:
        return false;
    }
}

gc_assumptions gc_strict_assumptions(const gc_assumptions *given) {
    gc_assumptions strict = *given;
    gc_type usual = gc_compute_type(given->what.types.a);
    strict.what.allowed.math = GC_MATH_IEEE;
    strict.what.allowed.accumulate =
        is_as_precise(given->what.allowed.accumulate, usual) ? given->what.allowed.accumulate : usual;
    strict.what.allowed.reduction =
        is_as_precise(given->what.allowed.reduction, usual) ? given->what.allowed.reduction : usual;
    strict.habits = (gc_habits){0};
    strict.keeps_codes = true;
    return strict;
}

bool gc_has_allowance(const gc_assumptions *given) {
    gc_arithmetic strict = gc_strict_assumptions(given).what.allowed;
    return given->what.allowed.math != GC_MATH_IEEE || given->habits.flushes || gc_accumulates_fast(given) ||
           gc_may_requantise(given) || strict.accumulate != given->what.allowed.accumulate ||
           strict.reduction != given->what.allowed.reduction;
}

bool gc_operand_noise_would_show(const gc_dot *dot, const gc_assumptions *allowing) {
    gc_dot allowed = *dot;
    allowed.given = allowing;
    return gc_operand_noise(&allowed) > gc_margins.allowance_shows_at * gc_envelope(dot);
}

static double error_of_halves(const gc_dot *dot, gc_type type) {
    return fabs(gc_trace_slices(dot, type, gc_max(gc_ceil_div(dot->given->what.shape.k, 2), 1), 0).error);
}

/* Scales and a complex alpha may come after the sum, whose terms are then shorter than the dot's. */
static bool may_be_exact_before_scaling(const gc_dot *dot, gc_type type) {
    const gc_assumptions *given = dot->given;
    if (!given->quantisation && !given->of_complex)
        return false;
    gc_arena arena = {0};
    double *room = gc_allocate(&arena, GC_HOST, 2 * given->what.shape.k + 1, sizeof *room, &(gc_error){0});
    gc_dot unscaled = *dot;
    if (room && given->quantisation) {
        gc_coded_element codes = gc_codes_of(dot, room);
        unscaled.a = codes.a, unscaled.b = codes.b;
    } else if (room) {
        gc_unturn_column(dot, room);
        unscaled.b = room;
    }
    gc_sum_up_terms(&unscaled);
    bool is_exact = !room || error_of_halves(&unscaled, type) == 0;
    gc_arena_free(&arena);
    return is_exact;
}

bool gc_allowance_would_show(const gc_dot *dot, const gc_assumptions *allowing) {
    const gc_assumptions *given = dot->given;
    if (allowing->what.allowed.math == GC_MATH_TF32 || gc_accumulates_fast(allowing) ||
        gc_may_requantise(allowing))
        return gc_operand_noise_would_show(dot, allowing);
    if (allowing->what.allowed.math != GC_MATH_IEEE || gc_sum_type(allowing) == gc_sum_type(given))
        return false;
    gc_type type = gc_sum_type(allowing);
    return fabs(given->what.alpha) * error_of_halves(dot, type) > gc_envelope(dot) &&
           !may_be_exact_before_scaling(dot, type);
}

bool gc_loop_would_show(const gc_dot *dot, gc_type type) {
    return fabs(dot->given->what.alpha * gc_trace_slices(dot, type, 1, 0).error) > gc_envelope(dot);
}
