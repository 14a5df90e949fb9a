#include "reference/fused.h"
#include "reference/oracle.h"

/* Any sum of a few doubles has no more bits. */
enum { bits_of_any_sum = 2200 };
enum { first_precision = 96, last_precision = 1 << 16 };

/* Below this, a smooth activation is under 2^−2800, and so rounds to −0 whatever the scale. */
static const double vanishing = -2000;

/* The gate's condition is below 2^32 from `vanishing` on: gelu-tanh's is the largest, at 0.22·|x|³. So 48
 * more bits cover that, and the dozen roundings. */
enum { guard_bits = 48 };

static void set_gate(mpfr_t gate, gc_activation activation, const mpfr_t x) {
    mpfr_t t;
    mpfr_init2(t, mpfr_get_prec(gate));
    mpfr_neg(gate, x, MPFR_RNDN);
    if (activation == GC_GELU) {
        mpfr_sqrt_ui(t, 2, MPFR_RNDN);
        mpfr_div(t, gate, t, MPFR_RNDN);
        /* MPFR's erfc is slow far from zero, where erf is quick, and has no cancellation for a positive x. */
        if (mpfr_sgn(x) > 0) {
            mpfr_erf(gate, t, MPFR_RNDN);
            mpfr_ui_sub(gate, 1, gate, MPFR_RNDN);
        } else {
            mpfr_erfc(gate, t, MPFR_RNDN);
        }
        mpfr_div_2ui(gate, gate, 1, MPFR_RNDN);
    } else {
        /* (1 + tanh z)/2 = 1/(1 + exp(−2·z)), which does not cancel. */
        if (activation == GC_GELU_TANH) {
            mpfr_sqr(t, gate, MPFR_RNDN);
            mpfr_mul_ui(t, t, 44715, MPFR_RNDN);
            mpfr_div_ui(t, t, 1000000, MPFR_RNDN);
            mpfr_fma(gate, t, gate, gate, MPFR_RNDN);
            mpfr_const_pi(t, MPFR_RNDN);
            mpfr_ui_div(t, 8, t, MPFR_RNDN);
            mpfr_sqrt(t, t, MPFR_RNDN);
            mpfr_mul(gate, gate, t, MPFR_RNDN);
        }
        mpfr_exp(gate, gate, MPFR_RNDN);
        mpfr_add_ui(gate, gate, 1, MPFR_RNDN);
        mpfr_ui_div(gate, 1, gate, MPFR_RNDN);
    }
    mpfr_clear(t);
}

/* The share by which an activation may change when x moves by `doubt`: twice doubt·|f'/f|, where
 * |f'/f| ≤ 1/|x| + 2, and x² more for a negative x. It is infinite where first order is not enough. */
static double relative_doubt(gc_activation activation, double x, double doubt) {
    double of_gate = !gc_is_smooth(activation) ? 0 : x < 0 ? 2 + x * x : 2 / fmax(x, 1);
    double share = doubt == 0 ? 0 : 2 * (doubt / fabs(x) + doubt * of_gate);
    return share < 0x1p-20 ? share : INFINITY;
}

typedef struct rounding {
    gc_activation activation;
    double scale;
    gc_type type;
} rounding;

/* Rounds both ends of an interval around the result. True if they agree.
 *
 * x/scale is a tie, or differs from one within 128 more bits than x has. So with those bits it rounds as the
 * exact quotient does, and so does its lower neighbour for a gate that is only just below 1. */
static bool round_ends(const rounding *r, const mpfr_t x, double doubt, long precision, double *result) {
    if (r->activation == GC_RELU && mpfr_sgn(x) < 0) {
        *result = 0;
        return doubt < 1;
    }
    bool is_gated = gc_is_smooth(r->activation) && mpfr_regular_p(x);
    mpfr_t quotient, gate, end, slack;
    mpfr_inits2(mpfr_min_prec(x) + precision + 128, quotient, end, (mpfr_ptr)0);
    mpfr_inits2(precision + guard_bits, gate, slack, (mpfr_ptr)0);
    mpfr_div_d(quotient, x, r->scale, MPFR_RNDN);
    mpfr_set_ui(gate, 1, MPFR_RNDN);
    mpfr_set_ui_2exp(slack, is_gated, -precision, MPFR_RNDN);
    mpfr_add_d(slack, slack, doubt, MPFR_RNDU);
    if (is_gated)
        set_gate(gate, r->activation, x);
    double ends[2];
    for (int side = 0; side < 2; side++) {
        mpfr_neg(slack, slack, MPFR_RNDN);
        mpfr_fma(end, gate, slack, gate, MPFR_RNDN);
        if (is_gated && doubt == 0 && mpfr_cmp_ui(end, 1) >= 0) {
            mpfr_set(end, quotient, MPFR_RNDN);
            mpfr_nextbelow(end);
        } else {
            mpfr_mul(end, end, quotient, MPFR_RNDN);
        }
        ends[side] = gc_round_mpfr(end, r->type);
    }
    mpfr_clears(quotient, gate, end, slack, (mpfr_ptr)0);
    *result = ends[0];
    return gc_same_bits(ends[0], ends[1]);
}

/* Ziv's loop. `doubt` is how far the true value may be from x. */
static bool round_activated(const rounding *r, const mpfr_t x, double doubt, double *result) {
    double near = mpfr_get_d(x, MPFR_RNDN);
    if (gc_is_smooth(r->activation) && near + doubt < vanishing) {
        *result = gc_round(-0.0, r->type);
        return true;
    }
    if (doubt != 0) {
        double share = relative_doubt(r->activation, near, doubt);
        return isfinite(share) && round_ends(r, x, share, first_precision, result);
    }
    for (long precision = first_precision;
         !round_ends(r, x, 0, precision, result) && precision < last_precision;)
        precision *= 2;
    return true;
}

/* Two additions err by 2^−52 of their terms. 2^−40 is far more than the C library's exp and erfc add. */
static bool round_in_double(const rounding *r, gc_pair product, double bias, double *result) {
    double x = product.rounded + bias + product.rest, y = gc_activate(r->activation, x),
           doubt = 0x1p-50 * (fabs(product.rounded) + fabs(bias)) + 0x1p-1070;
    double share = relative_doubt(r->activation, x, doubt) + 0x1p-40, code = y / r->scale;
    bool keeps_its_bits = fabs(y) > 0x1p-900 || (r->activation && x < -doubt && r->scale > 0x1p-500);
    *result = gc_round(code * (1 - share), r->type);
    return r->type != GC_F64 && isfinite(code) && isfinite(share) && keeps_its_bits &&
           gc_same_bits(*result, gc_round(code * (1 + share), r->type));
}

/* Terms of f32 numbers leave no rest that underflows. */
static double doubt_of(const gc_problem *p, gc_pair product) {
    bool may_underflow = p->a.type == GC_F64 || fabs(p->alpha) < 0x1p-512 ||
                         (p->beta != 0 && (p->c.type == GC_F64 || fabs(p->beta) < 0x1p-512));
    return product.rest != 0 || may_underflow ? gc_ulp(product.rest, gc_format_of(GC_F64)) : 0;
}

double gc_fused_element(const gc_problem *problem, gc_fusion fusion, int64_t row, int64_t col,
                        gc_pair product, double scale, gc_type type) {
    const rounding r = {fusion.activation, scale, type};
    double bias = fusion.bias ? fusion.bias[col] : 0, result;
    if (round_in_double(&r, product, bias, &result))
        return result;
    mpfr_t x;
    mpfr_init2(x, bits_of_any_sum);
    mpfr_set_d(x, product.rounded, MPFR_RNDN);
    mpfr_add_d(x, x, product.rest, MPFR_RNDN);
    mpfr_add_d(x, x, bias, MPFR_RNDN);
    if (!isfinite(product.rounded) || !round_activated(&r, x, doubt_of(problem, product), &result)) {
        gc_oracle_sum(x, problem, row, col, bias);
        round_activated(&r, x, 0, &result);
    }
    mpfr_clear(x);
    return result;
}
