/* Brings elements of a result to the host, ready to be judged. */
#ifndef GC_JUDGE_ENVELOPE_FETCH_H
#define GC_JUDGE_ENVELOPE_FETCH_H

#include "src/judge/envelope/dot.h"

/* Dots for the elements with the given indices (row · N + col), with their first envelopes. The arena
 * owns them. */
gc_dot *gc_fetch_dots(gc_arena *arena, const gc_product *product, const gc_assumptions *given,
                      const int64_t *indices, int count);

/* From now on the product keeps the first dots that are fetched under these very assumptions, and gives
 * copies when they are asked for again. Set product->kept to null before the assumptions change. */
void gc_keep_dots(gc_product *product, const gc_assumptions *given);

/* A fetch in two steps, for a product that keeps its dots. A GPU must have been waited for in between. The
 * second step does not wait for what it has been given since. */
const void *gc_start_gathering(gc_arena *arena, const gc_product *product, const int64_t *indices, int count);
gc_dot *gc_keep_gathered(gc_product *product, const gc_assumptions *given, const int64_t *indices, int count,
                         const void *gathered);

/* Copies of dots, with their first envelopes under other assumptions. They share the originals' lines. */
gc_dot gc_dot_under(const gc_dot *dot, const gc_assumptions *given);
gc_dot *gc_dots_under(gc_arena *arena, const gc_dot *dots, int count, const gc_assumptions *given,
                      gc_error *error);

#endif
