/* What a number loses when it is stored, or printed. */
#ifndef GC_JUDGE_ENVELOPE_OUTPUT_H
#define GC_JUDGE_ENVELOPE_OUTPUT_H

#include "src/judge/envelope/assumptions.h"

/* Whether some numbers of type `of` are not numbers of `type`. */
static inline bool gc_is_narrower(gc_type type, gc_type of) {
    return gc_precision(type) < gc_precision(of) ||
           gc_format_of(type).max_exponent < gc_format_of(of).max_exponent;
}

static inline bool gc_stores_codes(const gc_assumptions *given) {
    return gc_type_serves(given->what.types.d, GC_AS_OUTPUT_CODES);
}

/* The coarsest format that the result may pass through. */
static inline gc_format gc_output_format(const gc_assumptions *given) {
    gc_type through = given->narrow_output, stored = given->what.types.d;
    return gc_format_of(through && (gc_is_narrower(through, stored) || !gc_stores_codes(given)) ? through
                                                                                                : stored);
}

/* What storing a value of this size may cost. */
double gc_rounding_of_output(const gc_assumptions *given, double size);

/* How far a number may be from x, which is what was printed for it, rounded to its type. */
double gc_unprinted(double x, gc_digits digits, gc_type type);
double gc_unprinted_result(const gc_assumptions *given, double stored);

#endif
