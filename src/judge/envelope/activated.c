#include "src/judge/envelope/activated.h"
#include "src/arithmetic/rounding.h"
#include "src/judge/envelope/output.h"

/* As GC_ACTIVATION_ROUNDOFFS, where each step is rounded to 16 bits. The argument of tanh takes about four
 * roundings, and the gate moves by at most 0.23 of its relative error. Then tanh and 1 + tanh add 1/4 and
 * 1/2, and the rest is margin. */
static const double narrow_activation_roundoffs = 2;

/* x − SiLU(x) is at most this for a positive x, and at most SiLU(x). GELU takes less. */
static const double most_taken_by_a_gate = 0.28;

/* Integer codes are summed exactly, but their epilogue is in f32. */
static gc_type type_of_epilogue(const gc_assumptions *given) {
    return given->what.types.a == GC_F64 && given->what.types.d == GC_F64 &&
                   given->what.allowed.accumulate == GC_F64 && !gc_has_integer_codes(given->quantisation)
               ? GC_F64
               : GC_F32;
}

double gc_activated(const gc_assumptions *given, double x) {
    double scale = gc_scale_of_d(given);
    return gc_is_smooth(given->activation) ? gc_activate(given->activation, x * scale) / scale
                                           : gc_activate(given->activation, x);
}

double gc_error_after_activation(const gc_assumptions *given, double x, double stored) {
    double own = gc_is_smooth(given->activation) && isfinite(x)
                     ? GC_ACTIVATION_ROUNDOFFS * gc_unit_roundoff(type_of_epilogue(given)) * fabs(x) +
                           gc_ulp(0, gc_format_of(type_of_epilogue(given)))
                     : 0;
    /* Where the output's type is wider, its roundings leave out those of the argument and the result. */
    if (given->narrow_activation && isfinite(x))
        own += (narrow_activation_roundoffs +
                (gc_is_narrower(given->narrow_activation, given->what.types.d) ? 2 : 0)) *
               gc_unit_roundoff(given->narrow_activation) * fabs(x);
    return own + gc_rounding_of_output(given, fabs(stored)) + gc_unprinted_result(given, stored) +
           (given->habits.flushes && stored == 0 ? gc_least_normal(given->what.types.d) : 0);
}

double gc_rounding_before_activation(const gc_assumptions *given, double x) {
    if (!gc_is_smooth(given->activation))
        return 0;
    double scale = gc_scale_of_d(given), value = fmin(fabs(x) * scale, 0x1p1023);
    double ulp = gc_ulp(value, gc_format_of(type_of_epilogue(given)));
    if (!gc_stores_codes(given))
        ulp = fmax(ulp, gc_ulp(value, gc_output_format(given)));
    else if (given->narrow_output)
        ulp = fmax(ulp, gc_ulp(value, gc_format_of(given->narrow_output)));
    if (given->narrow_argument)
        ulp += gc_ulp(value, gc_format_of(given->narrow_argument));
    return (given->truncates && !gc_stores_codes(given) ? ulp : ulp / 2) / scale;
}

double gc_reach_of_activation(const gc_assumptions *given, double x, double radius, bool upward) {
    double lowest = gc_lowest_point_of(given->activation) / gc_scale_of_d(given),
           value = gc_activated(given, x);
    if (upward)
        return fmax(fmax(gc_activated(given, x - radius), gc_activated(given, x + radius)) - value, 0);
    return fmax(value - gc_activated(given, fmin(fmax(lowest, x - radius), x + radius)), 0);
}

/* The values on one side of the activation's lowest point that may give a result, and the one that gives it
 * exactly. */
typedef struct branch {
    double least, centre, most;
} branch;

static double inverse(const gc_assumptions *given, double y, bool on_the_left) {
    double scale = gc_scale_of_d(given);
    if (given->activation == GC_RELU)
        return y > 0 ? y : -INFINITY;
    return gc_invert(given->activation, y * scale, on_the_left) / scale;
}

double gc_value_before(const gc_assumptions *given, double stored) {
    return !given->activation ? stored : stored > 0 ? inverse(given, stored, false) : NAN;
}

static double distance_to(branch b, double x) {
    return fmax(fmax(b.least - x, x - b.most), 0);
}

static branch nearest_branch(const gc_assumptions *given, branch after, double near) {
    branch right = {inverse(given, after.least, false), inverse(given, after.centre, false),
                    inverse(given, after.most, false)};
    if (given->activation == GC_RELU)
        return (branch){right.least, right.centre, fmax(right.most, 0)};
    if (after.least >= 0)
        return right;
    branch left = {inverse(given, after.most, true), inverse(given, after.centre, true),
                   inverse(given, after.least, true)};
    return distance_to(left, near) < distance_to(right, near) ? left : right;
}

/* −Inf gives zero, or NaN where a gate of zero multiplies it. fmaxf(NaN, 0) is zero. */
static double non_finite_preimage(const gc_assumptions *given, double stored, double near) {
    bool is_zero_of_nan = isnan(near) && (given->activation == GC_RELU || gc_is_integer(given->what.types.d));
    if (stored == 0 && (near == -INFINITY || is_zero_of_nan))
        return near;
    return isnan(stored) && gc_is_smooth(given->activation) && near < 0 && !gc_stores_codes(given) ? -INFINITY
                                                                                                   : stored;
}

gc_preimage gc_preimage_of(const gc_assumptions *given, double stored, double late_bias, double near) {
    if (!isfinite(stored) || !isfinite(near))
        return (gc_preimage){non_finite_preimage(given, stored, near), .is_empty = stored == -INFINITY};
    /* The kernel's own argument may be far larger than `near`, as where a residual cancels. */
    double y = stored - late_bias,
           argument = fabs(y) + fmin(fabs(y), most_taken_by_a_gate / gc_scale_of_d(given));
    double slack = gc_error_after_activation(given, fmax(fabs(near), argument), stored);
    slack += late_bias != 0 ? gc_rounding_of_output(given, fabs(y)) : 0;
    const gc_type_info *type = gc_info_of(given->what.types.d);
    bool saturates = gc_stores_codes(given);
    double lowest_code = given->what.types.d == GC_I8 ? -type->largest : gc_lowest_by(type);
    branch after = {saturates && stored <= lowest_code ? -INFINITY : y - slack, y,
                    saturates && stored >= type->largest ? INFINITY : y + slack};
    if (after.most < gc_activated(given, gc_lowest_point_of(given->activation) / gc_scale_of_d(given)))
        return (gc_preimage){near + (y - gc_activated(given, near)), slack, 2 * slack, true};
    branch b = nearest_branch(given, after, near);
    if (!isfinite(b.most - b.least))
        return (gc_preimage){fmin(fmax(near, b.least), b.most), .width = INFINITY};
    /* In f64, half an ulp cannot be added to a result. */
    double reach = given->activation == GC_RELU ? slack
                   : near < b.centre            ? b.centre - b.least
                                                : b.most - b.centre;
    return (gc_preimage){b.centre, reach, b.most - b.least, false};
}
