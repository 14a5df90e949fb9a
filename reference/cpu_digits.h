/* A run of integer products in floating point, so that recombining and rounding them vectorises. */
#ifndef GC_REFERENCE_CPU_DIGITS_H
#define GC_REFERENCE_CPU_DIGITS_H

#include "reference/cpu.h"

enum { GC_DIGIT_BITS = 48, GC_MOST_DIGITS = 5, GC_DIGIT_RUN = 128 };

/* A gc_crt whose weights, and last of all −P, are cut into halves of digits. */
typedef struct gc_digit_crt {
    int moduli, digits;
    double fractions[GC_MOST_WIDE_MODULI];
    double halves[GC_MOST_WIDE_MODULI + 1][2 * GC_MOST_DIGITS];
} gc_digit_crt;

/* Integer j is Σ digit[d][j]·2^(48·d). Digits have either sign, and are below 0.51·2^48 in size. */
typedef struct gc_digit_run {
    _Alignas(64) double digit[GC_MOST_DIGITS][GC_DIGIT_RUN];
    int digits, count;
} gc_digit_run;

/* For integers below 2^bits in size. False if they need too many digits. */
bool gc_cut_into_digits(gc_digit_crt *to, const gc_crt *crt, int bits);

void gc_recombine_run(gc_digit_run *run, const gc_digit_crt *crt, gc_sums sums, int count);

/* Σ weights[j] · integer j, modulo GC_PRIME. */
uint32_t gc_project_run(const gc_digit_run *run, const uint32_t *weights);

/* Both of these use up the run. */

/* To 53 bits, with the last set if any are lost. That rounds to 51 bits or fewer as the integer does. */
void gc_round_run_to_odd(gc_digit_run *run, double *rounded);

/* As gc_pair. `rest` may be NULL. */
void gc_round_run(gc_digit_run *run, double *rounded, double *rest);

#endif
