/* What a correct kernel may do with quantised operands, as methods. docs/judge-quantised.md has the list. */
#ifndef GC_COMMANDS_TOLERANCE_ENGINE_CODED_METHODS_H
#define GC_COMMANDS_TOLERANCE_ENGINE_CODED_METHODS_H

#include "src/commands/tolerance/engine/error_growth.h"

/* The plain ones, those on codes, and one for each way to dequantise. */
enum { GC_MOST_METHODS = 8 + GC_MOST_UNITS + GC_DEQUANTISING_WAYS };

typedef struct gc_methods {
    gc_method at[GC_MOST_METHODS];
    int count;
} gc_methods;

/* `methods` holds those of a plain product of the sample's values, the usual one first. `card` is whose
 * 16-bit units are meant; those for fp8 differ so little that all count. The arena owns the new methods'
 * operands. */
void gc_add_coded_methods(gc_arena *arena, const gc_sample *sample, gc_arithmetic allowed, const char *card,
                          gc_methods *methods, gc_error *error);

/* The usual unit stands in where the card is null, or has none of this width. */
const gc_unit *gc_unit_of_card(const char *card, int width);

#endif
