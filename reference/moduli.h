/* The moduli of an exact product, and the constants that recombine their residues. */
#ifndef GC_REFERENCE_MODULI_H
#define GC_REFERENCE_MODULI_H

#include "reference/wide.h"

/* Coprime numbers, from the largest down. The first i + 1 of them tell apart all sums of at most
 * terms·2^widths[i] in size. */
typedef struct gc_moduli {
    int count;
    uint32_t values[GC_MAX_MODULI];
    double widths[GC_MAX_MODULI];
    int64_t terms;
} gc_moduli;

/* Just enough for that width. */
gc_moduli gc_list_moduli(uint32_t largest, int width, int64_t terms);

/* Takes the fewest that hold the width. `trios` is filled if they are bytes. */
void gc_take_moduli(gc_crt *crt, gc_trios *trios, const gc_moduli *moduli, double width);

#endif
