/* Cuts a planned product into tiles that fit the memory limit, and computes them. */
#ifndef GC_REFERENCE_TILES_H
#define GC_REFERENCE_TILES_H

#include "reference/ops.h"

/* Writes every element, and adds their shares to the projection. False if the device cannot do the inner
 * GEMMs. */
bool gc_compute_tiles(gc_arena *arena, const gc_exact_ops *ops, const gc_exact_plan *plan,
                      unsigned long long *projection, gc_error *error);

#endif
