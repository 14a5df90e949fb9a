/* Rounds many numbers at once, to the bits that gc_round_as gives each. */
#ifndef GC_ARITHMETIC_LINE_ROUNDING_H
#define GC_ARITHMETIC_LINE_ROUNDING_H

#include "src/arithmetic/rounding.h"

void gc_round_line(double *line, int64_t count, gc_format format, gc_rounding rounding);

#endif
