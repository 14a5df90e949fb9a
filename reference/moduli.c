#include "reference/moduli.h"
#include <assert.h>
#include <gmp.h>

gc_moduli gc_list_moduli(uint32_t candidate, int width, int64_t terms) {
    gc_moduli list = {.terms = terms};
    mpz_t product;
    mpz_init_set_ui(product, 1);
    for (double held = terms ? -1 : width; held < width; candidate--)
        if (mpz_gcd_ui(NULL, product, candidate) == 1) {
            assert(list.count < GC_MAX_MODULI);
            mpz_mul_ui(product, product, candidate);
            /* 9/4 is for both signs, and a margin for the quotient's estimate. 2^-20 is for the logarithms.
             */
            held = log2(mpz_get_d(product) / (2.25 * (double)terms)) - 0x1p-20;
            list.values[list.count] = candidate;
            list.widths[list.count++] = held;
        }
    mpz_clear(product);
    return list;
}

static void export_low_limbs(uint32_t limbs[GC_MAX_LIMBS], mpz_t x) {
    mpz_fdiv_r_2exp(x, x, 32UL * GC_MAX_LIMBS);
    mpz_export(limbs, NULL, -1, sizeof limbs[0], 0, 0, x);
}

/* `value` divides the product. */
static gc_modulus describe_modulus(uint32_t value, const mpz_t product) {
    gc_modulus modulus = {value, .reciprocal = (uint32_t)((1ULL << 32) / value)};
    mpz_t weight, inverse;
    mpz_inits(weight, inverse, NULL);
    mpz_divexact_ui(weight, product, value);
    mpz_set_ui(inverse, value);
    mpz_invert(inverse, weight, inverse);
    modulus.fraction = (uint32_t)((mpz_get_ui(inverse) << 32) / value);
    mpz_mul(weight, weight, inverse);
    export_low_limbs(modulus.weight, weight);
    mpz_clears(weight, inverse, NULL);
    return modulus;
}

static gc_trio join(const uint32_t *values, int count, const mpz_t product) {
    int32_t value = 1;
    for (int i = 0; i < count; i++)
        value *= (int32_t)values[i];
    gc_trio t = {describe_modulus((uint32_t)value, product),
                 .bits = 64 - gc_leading_zeros((uint64_t)value - 1)};
    t.reciprocal = (uint32_t)((1ULL << (31 + t.bits)) / (uint64_t)value);
    for (int i = 0; i < count; i++) {
        int32_t own = (int32_t)values[i], factor = value / own;
        while (factor % own != 1)
            factor += value / own;
        t.factors[i] = 2 * factor > value ? factor - value : factor;
    }
    return t;
}

void gc_take_moduli(gc_crt *crt, gc_trios *trios, const gc_moduli *moduli, double width) {
    int term_bits = moduli->terms ? 64 - gc_leading_zeros((uint64_t)moduli->terms) : 0;
    *crt = (gc_crt){.limbs = (int)gc_ceil_div(term_bits + (int)ceil(fmax(width, 0)) + 1, 32)};
    *trios = (gc_trios){0};
    mpz_t product;
    mpz_init_set_ui(product, 1);
    while (crt->count < moduli->count && (!crt->count || moduli->widths[crt->count - 1] < width))
        mpz_mul_ui(product, product, moduli->values[crt->count++]);
    for (int i = 0; i < crt->count; i++)
        crt->moduli[i] = describe_modulus(moduli->values[i], product);
    for (int i = 0; i < crt->count && moduli->values[0] <= 256; i += 3)
        trios->at[trios->count++] = join(moduli->values + i, (int)gc_min(crt->count - i, 3), product);
    mpz_neg(product, product);
    export_low_limbs(crt->minus_product, product);
    mpz_clear(product);
}
