#include "reference/activation.h"

const char *const gc_activation_names[GC_ACTIVATION_END] = {"none", "relu", "gelu", "gelu-tanh", "silu"};

/* 2·√(2/π), since (1 + tanh z)/2 is the logistic function of 2·z. */
static const double tanh_factor = 1.5957691216057308, tanh_cubic = 0.044715;
static const double inverse_root_of_two_pi = 0.3989422804014327;

/* Beyond this, every gate is 0 or 1 in a double. */
static const double saturation = 800;

static double gate(gc_activation activation, double x) {
    if (activation == GC_GELU)
        return erfc(-x * M_SQRT1_2) / 2;
    return 1 / (1 + exp(activation == GC_SILU ? -x : -tanh_factor * x * (1 + tanh_cubic * x * x)));
}

double gc_activate(gc_activation activation, double x) {
    if (!gc_is_smooth(activation))
        return activation && x <= 0 ? 0 : x;
    return x < -saturation ? -0.0 : x * gate(activation, x);
}

double gc_slope_of(gc_activation activation, double x) {
    if (!gc_is_smooth(activation) || fabs(x) > saturation)
        return !activation || x > 0;
    double g = gate(activation, x);
    if (activation == GC_GELU)
        return g + x * inverse_root_of_two_pi * exp(-x * x / 2);
    return g + x * g * (1 - g) * (activation == GC_SILU ? 1 : tanh_factor * (1 + 3 * tanh_cubic * x * x));
}

double gc_lowest_point_of(gc_activation activation) {
    static const double zeros_of_the_slope[GC_ACTIVATION_END] = {-INFINITY, 0, -0.7517915246935645,
                                                                 -0.7524614220710163, -1.2784645427610738};
    return zeros_of_the_slope[activation];
}

/* Newton's method, which halves its bracket where a step would leave that. For x ≥ 0, x/2 ≤ f(x) ≤ x. */
double gc_invert(gc_activation activation, double y, bool on_the_left) {
    enum { most_steps = 200 };
    double lowest = gc_lowest_point_of(activation);
    if (y <= gc_activate(activation, lowest))
        return lowest;
    if (on_the_left ? y >= 0 : y > saturation)
        return on_the_left ? -INFINITY : y;
    double below = on_the_left || y < 0 ? lowest : y, above = on_the_left ? -saturation : fmax(2 * y, 0);
    double x = on_the_left ? 2 * lowest : y > 1 ? y : above;
    for (int step = 0; step < most_steps; step++) {
        double miss = gc_activate(activation, x) - y;
        if (fabs(miss) <= 0x1p-52 * fabs(y))
            break;
        *(miss < 0 ? &below : &above) = x;
        double next = x - miss / gc_slope_of(activation, x);
        if (fabs(next - x) <= 0x1p-51 * fabs(x))
            return next;
        x = next > fmin(below, above) && next < fmax(below, above) ? next : (below + above) / 2;
    }
    return x;
}
