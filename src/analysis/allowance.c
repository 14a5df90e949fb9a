#include "src/analysis/allowance.h"

bool gc_sum_fits(const gc_witness *w, gc_type type) {
    double alpha = w->trial->alpha, sum = (w->d - gc_addend(w)) / alpha;
    double blur = 2 * gc_ulp(fabs(w->d) + fabs(gc_addend(w)), gc_format_of(w->trial->out_type));
    return gc_round(w->d, type) == w->d || fabs(alpha * (gc_round(sum, type) - sum)) <= blur;
}

static gc_type coarser(gc_type x, gc_type y) {
    return !x || gc_precision(y) < gc_precision(x) ? y : x;
}

void gc_allow_finding(gc_trial *trial, const gc_finding *f) {
    gc_arithmetic *allowed = &trial->allowed;
    bool is_sum = f->cause == GC_NARROW_ACCUMULATOR || f->cause == GC_NARROW_REDUCTION,
         in_parts = f->symptom == GC_IN_TWO_PARTS;
    if (f->cause == GC_TF32 || in_parts)
        allowed->math = in_parts && allowed->math != GC_MATH_TF32 ? GC_MATH_TF32X3 : GC_MATH_TF32;
    if (f->cause == GC_NORMWISE_ONLY)
        allowed->math = GC_MATH_NORMWISE;
    if (f->cause == GC_NARROW_ACCUMULATOR)
        allowed->accumulate = coarser(allowed->accumulate, f->type);
    if (is_sum || f->symptom == GC_ROUNDED_BEFORE_C) {
        allowed->reduction = coarser(allowed->reduction, f->type);
        trial->habits.library_splits = false;
        trial->known_slice = f->sum.length;
    }
    /* A kernel that sums in a narrower type than its operands' may well convert them first. */
    if (f->cause == GC_NARROW_INPUTS && in_parts)
        trial->split_inputs = f->type;
    else if (f->cause == GC_NARROW_INPUTS ||
             (is_sum && f->symptom == GC_BY_SIZE_ONLY && gc_is_narrower(f->type, trial->type)))
        trial->narrow_inputs = coarser(trial->narrow_inputs, f->type);
    if (f->cause == GC_NARROW_OUTPUT && f->symptom != GC_ROUNDED_BEFORE_C)
        trial->narrow_output = coarser(trial->narrow_output, f->type);
    trial->truncates |=
        f->cause == GC_TRUNCATED_OUTPUT || (f->cause == GC_NARROW_OUTPUT && f->rounding == GC_TOWARD_ZERO);
    trial->habits.flushes |= f->cause == GC_FLUSHED_SUBNORMALS;
}

static bool is_as_precise(gc_type type, gc_type as) {
    return as && gc_precision(type) >= gc_precision(as);
}

/* A few steps of an accumulator are also a few slices. */
static bool could_be_slices(const gc_trial *trial, const gc_narrow_sum *sum) {
    return sum->step > GC_LARGEST_BLOCK ||
           (sum->step > 1 &&
            trial->terms <= (trial->habits.library_splits ? 2 * gc_shortest_slice(trial->habits)
                                                          : GC_MOST_NARROW_SLICES * sum->step));
}

bool gc_allows_finding(const gc_trial *trial, const gc_finding *f) {
    gc_arithmetic allowed = trial->allowed;
    switch (f->cause) {
    case GC_TF32:
        return allowed.math == GC_MATH_TF32 ||
               (allowed.math == GC_MATH_TF32X3 && f->symptom == GC_IN_TWO_PARTS);
    case GC_NARROW_INPUTS:
        return allowed.math == GC_MATH_TF32 && (f->type == GC_F16 || f->symptom == GC_IN_TWO_PARTS);
    case GC_NARROW_ACCUMULATOR:
        return is_as_precise(f->type, allowed.accumulate) ||
               (is_as_precise(f->type, allowed.reduction) && could_be_slices(trial, &f->sum));
    case GC_NARROW_REDUCTION:
    case GC_NARROW_OUTPUT:
        return f->rounding != GC_TOWARD_ZERO && is_as_precise(f->type, allowed.reduction);
    case GC_FLUSHED_SUBNORMALS:
        return trial->habits.flushes;
    default:
        return false;
    }
}

gc_trial gc_strict_trial(const gc_trial *trial) {
    gc_trial strict = *trial;
    gc_type usual = gc_compute_type(trial->type);
    strict.allowed.math = GC_MATH_IEEE;
    strict.allowed.accumulate =
        is_as_precise(trial->allowed.accumulate, usual) ? trial->allowed.accumulate : usual;
    strict.allowed.reduction =
        is_as_precise(trial->allowed.reduction, usual) ? trial->allowed.reduction : usual;
    strict.habits = (gc_habits){0};
    return strict;
}

bool gc_has_allowance(const gc_trial *trial) {
    gc_arithmetic strict = gc_strict_trial(trial).allowed;
    return trial->allowed.math != GC_MATH_IEEE || trial->habits.flushes ||
           strict.accumulate != trial->allowed.accumulate || strict.reduction != trial->allowed.reduction;
}

bool gc_allowance_would_show(const gc_witness *w, const gc_trial *allowing) {
    const gc_trial *trial = w->trial;
    if (allowing->allowed.math == GC_MATH_TF32) {
        gc_witness allowed = *w;
        allowed.trial = allowing;
        return gc_operand_noise(&allowed) > 2 * gc_envelope(w);
    }
    if (allowing->allowed.math != GC_MATH_IEEE || gc_sum_type(allowing) == gc_sum_type(trial))
        return false;
    gc_trace halves = gc_trace_slices(w, gc_sum_type(allowing), gc_max(gc_ceil_div(trial->terms, 2), 1), 0);
    return fabs(trial->alpha * halves.error) > gc_envelope(w);
}
