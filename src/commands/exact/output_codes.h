/* The exact product as the codes of a quantised or integer result, or behind a bias and an activation. */
#ifndef GC_COMMANDS_EXACT_OUTPUT_CODES_H
#define GC_COMMANDS_EXACT_OUTPUT_CODES_H

#include "core/device.h"
#include "reference/activation.h"

/* Sets `codes`, to the exact result over `scale`, rounded once as gc_round does. Their type has at most 32
 * bits, unless there is a bias or an activation. Returns how many were beyond the type's range. */
int64_t gc_exact_codes(gc_device *device, const gc_problem *problem, gc_fusion fusion, double scale,
                       gc_matrix codes, gc_error *error);

#endif
