#include "reference/oracle.h"
#include <assert.h>

typedef struct exponent_range {
    int least, most;
} exponent_range;

static void include_term(exponent_range *range, double x, double y, double z) {
    if (x == 0 || y == 0 || z == 0 || !isfinite(x) || !isfinite(y))
        return;
    int exponent = ilogb(x) + ilogb(y) + ilogb(z);
    range->least = exponent < range->least ? exponent : range->least;
    range->most = exponent > range->most ? exponent : range->most;
}

static void require_exact(int ternary) {
    assert(ternary == 0);
    (void)ternary;
}

static double round_to(const mpfr_t x, gc_format format) {
    if (!mpfr_regular_p(x))
        return mpfr_zero_p(x) ? 0 : mpfr_get_d(x, MPFR_RNDN);
    long spacing = gc_max(mpfr_get_exp(x) - 1, format.min_exponent) - format.precision + 1;
    mpfr_t steps;
    mpfr_init2(steps, mpfr_get_prec(x));
    require_exact(mpfr_mul_2si(steps, x, -spacing, MPFR_RNDN));
    mpfr_rint(steps, steps, MPFR_RNDN);
    require_exact(mpfr_mul_2si(steps, steps, spacing, MPFR_RNDN));
    double value = mpfr_get_d(steps, MPFR_RNDN);
    mpfr_clear(steps);
    return fabs(value) > gc_largest(format) ? copysign(INFINITY, value) : value;
}

/* gc_round changes only what a type lacks: Inf, or -0. */
double gc_round_mpfr(const mpfr_t x, gc_type type) {
    return gc_round(round_to(x, gc_format_of(type)), type);
}

void gc_oracle_sum(mpfr_t sum, const gc_problem *problem, int64_t row, int64_t col, double bias) {
    int64_t terms = problem->alpha != 0 ? problem->a.cols : 0;
    double c = problem->beta != 0 ? gc_get(&problem->c, row, col) : 0;
    exponent_range range = {INT16_MAX, INT16_MIN};
    for (int64_t k = 0; k < terms; k++)
        include_term(&range, gc_get(&problem->a, row, k), gc_get(&problem->b, k, col), problem->alpha);
    include_term(&range, c, 1, problem->beta);
    include_term(&range, bias, 1, 1);

    /* Room for three significands, the spread of the terms, and the carries of 2^31 of them. */
    mpfr_set_prec(sum, 3 * 53 + gc_max(range.most - range.least, 0) + 33);
    MPFR_DECL_INIT(x, 53);
    MPFR_DECL_INIT(y, 53);
    mpfr_set_zero(sum, 1);
    for (int64_t k = 0; k < terms; k++) {
        require_exact(mpfr_set_d(x, gc_get(&problem->a, row, k), MPFR_RNDN));
        require_exact(mpfr_set_d(y, gc_get(&problem->b, k, col), MPFR_RNDN));
        require_exact(mpfr_fma(sum, x, y, sum, MPFR_RNDN));
    }
    require_exact(mpfr_mul_d(sum, sum, problem->alpha, MPFR_RNDN));
    require_exact(mpfr_set_d(x, c, MPFR_RNDN));
    require_exact(mpfr_set_d(y, problem->beta, MPFR_RNDN));
    require_exact(mpfr_fma(sum, x, y, sum, MPFR_RNDN));
    require_exact(mpfr_add_d(sum, sum, bias, MPFR_RNDN));
}

gc_pair gc_oracle(const gc_problem *problem, int64_t row, int64_t col, gc_type type) {
    mpfr_t sum;
    mpfr_init(sum);
    gc_oracle_sum(sum, problem, row, col, 0);
    gc_pair result = {gc_round_mpfr(sum, type), 0};
    if (type == GC_F64 && isfinite(result.rounded)) {
        require_exact(mpfr_sub_d(sum, sum, result.rounded, MPFR_RNDN));
        result.rest = round_to(sum, gc_format_of(type)) + 0.0;
    }
    mpfr_clear(sum);
    return result;
}
