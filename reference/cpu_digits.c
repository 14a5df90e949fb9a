#include "reference/cpu_digits.h"

static void cut(double *halves, const uint32_t *limbs, int digits) {
    for (int h = 0; h < 2 * digits; h++) {
        int limb = 24 * h / 32;
        uint64_t both = limbs[limb] | (uint64_t)limbs[limb + 1] << 32;
        halves[h] = (double)(both >> 24 * h % 32 & 0xffffff);
    }
}

/* The sum wraps around at 2^(48·digits), and its digits reach 0.51 of that either way. So with two bits to
 * spare it is the integer itself. */
bool gc_cut_into_digits(gc_digit_crt *to, const gc_crt *crt, int bits) {
    to->moduli = crt->count;
    to->digits = (int)gc_ceil_div(bits + 2, GC_DIGIT_BITS);
    if (to->digits > GC_MOST_DIGITS)
        return false;
    for (int n = 0; n < crt->count; n++) {
        to->fractions[n] = crt->moduli[n].fraction * 0x1p-32;
        cut(to->halves[n], crt->moduli[n].weight, to->digits);
    }
    cut(to->halves[crt->count], crt->minus_product, to->digits);
    return true;
}

/* With 12 residues of 2^23 at most, the quotient is at most 12·2^23, and its estimate is off by 12·2^-9,
 * within the margin of 1/18 that the moduli leave. A half's sum is below 24·2^47 plus a carry of 2^29, so it
 * is exact. */
GC_WIDELY_VECTORIZED static void recombine(gc_digit_run *restrict run, const gc_digit_crt *crt,
                                           gc_sums sums) {
    _Alignas(64) double residues[GC_MOST_WIDE_MODULI][GC_DIGIT_RUN];
    _Alignas(64) double quotient[GC_DIGIT_RUN], low[GC_DIGIT_RUN], high[GC_DIGIT_RUN];
    const int64_t count = run->count, moduli = crt->moduli;
    for (int64_t j = 0; j < count; j++)
        quotient[j] = low[j] = high[j] = 0;
    for (int64_t n = 0; n < moduli; n++)
        for (int64_t j = 0; j < count; j++) {
            residues[n][j] = sums.residues[n * sums.plane + j];
            quotient[j] = fma(residues[n][j], crt->fractions[n], quotient[j]);
        }
    for (int d = 0; d < crt->digits; d++) {
        for (int64_t n = 0; n < moduli; n++)
            for (int64_t j = 0; j < count; j++) {
                low[j] = fma(residues[n][j], crt->halves[n][2 * d], low[j]);
                high[j] = fma(residues[n][j], crt->halves[n][2 * d + 1], high[j]);
            }
        const double *minus_product = &crt->halves[moduli][2 * d];
        for (int64_t j = 0; j < count; j++) {
            double lower = fma(rint(quotient[j]), minus_product[0], low[j]);
            double upper = fma(rint(quotient[j]), minus_product[1], high[j]);
            double carry = rint(fma(lower, 0x1p-24, upper) * 0x1p-24);
            run->digit[d][j] = fma(fma(carry, -0x1p24, upper), 0x1p24, lower);
            low[j] = carry;
            high[j] = 0;
        }
    }
}

void gc_recombine_run(gc_digit_run *run, const gc_digit_crt *crt, gc_sums sums, int count) {
    run->digits = crt->digits;
    run->count = count;
    recombine(run, crt, sums);
}

/* Horner's rule, with 2^48 ≡ 2^17. Each step starts below 2^49 and leaves 2^30 at most. */
GC_WIDELY_VECTORIZED static uint32_t project(const gc_digit_run *run, const uint32_t *weights) {
    const int count = run->count;
    _Alignas(64) double residues[GC_DIGIT_RUN];
    memset(residues, 0, (size_t)count * sizeof *residues);
    for (int d = run->digits - 1; d >= 0; d--)
        for (int j = 0; j < count; j++)
            residues[j] = gc_reduced(residues[j] * 0x1p17 + run->digit[d][j], GC_PRIME, 1.0 / GC_PRIME);
    uint64_t sum = 0;
    for (int j = 0; j < count; j++) {
        uint64_t term = (uint64_t)((uint32_t)(int32_t)residues[j] + GC_PRIME) * weights[j];
        sum += (term & GC_PRIME) + (term >> 31);
    }
    return gc_modp(sum);
}

uint32_t gc_project_run(const gc_digit_run *run, const uint32_t *weights) {
    return project(run, weights);
}

/* Moves digits into `head`, from the top, up to the first addition that rounds; `error` is what that lost.
 * Each digit is smaller than a nonzero head, so the error is exact (Dekker). It is a multiple of that digit's
 * unit, which exceeds all later digits together. These stay in the run, and `tail` has their sign. */
static inline void add_until_inexact(gc_digit_run *restrict run, int count, double *restrict head,
                                     double *restrict error, double *restrict tail) {
    for (int j = 0; j < count; j++)
        error[j] = tail[j] = 0;
    for (int d = run->digits - 1; d >= 0; d--) {
        double unit = gc_pow2(GC_DIGIT_BITS * d), *digit = run->digit[d];
        for (int j = 0; j < count; j++) {
            double taken = error[j] == 0 ? digit[j] : 0, left = digit[j] - taken,
                   sum = head[j] + taken * unit;
            error[j] += taken * unit - (sum - head[j]);
            head[j] = sum;
            tail[j] += left * unit;
            digit[j] = left;
        }
    }
}

GC_WIDELY_VECTORIZED static void round_to_odd(gc_digit_run *run, double *restrict rounded) {
    const int count = run->count;
    _Alignas(64) double error[GC_DIGIT_RUN], tail[GC_DIGIT_RUN];
    memset(rounded, 0, (size_t)count * sizeof *rounded);
    add_until_inexact(run, count, rounded, error, tail);
    for (int j = 0; j < count; j++) {
        uint64_t bits = gc_bits(rounded[j]), truncated = bits - ((bits ^ gc_bits(error[j])) >> 63);
        rounded[j] = error[j] == 0 ? rounded[j] : gc_from_bits(truncated | 1);
    }
}

void gc_round_run_to_odd(gc_digit_run *run, double *rounded) {
    round_to_odd(run, rounded);
}

/* Rounds head + run into `head`, and leaves error + run as the remainder. The tail matters only after a tie,
 * which is when twice the error leads to the next double. */
GC_WIDELY_VECTORIZED static void round_to_nearest(gc_digit_run *run, double *restrict head,
                                                  double *restrict error) {
    const int count = run->count;
    _Alignas(64) double tail[GC_DIGIT_RUN];
    add_until_inexact(run, count, head, error, tail);
    for (int j = 0; j < count; j++) {
        double step = error[j] * tail[j] > 0 ? 2 * error[j] : 0;
        step = (head[j] + step) - head[j] == step ? step : 0;
        head[j] += step;
        error[j] -= step;
    }
}

void gc_round_run(gc_digit_run *run, double *rounded, double *rest) {
    _Alignas(64) double unused[GC_DIGIT_RUN];
    memset(rounded, 0, (size_t)run->count * sizeof *rounded);
    round_to_nearest(run, rounded, rest ? rest : unused);
    if (rest)
        round_to_nearest(run, rest, unused);
}
