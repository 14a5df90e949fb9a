/* What the parts of `compare` share. */
#ifndef GC_COMMANDS_COMPARE_H
#define GC_COMMANDS_COMPARE_H

#include "src/commands/command.h"

/* A new row of the comparison, with its "outcome" and a boolean "regression". One of the rows may be null. */
json_t *gc_compare_rows(const json_t *old_row, const json_t *new_row, double max_ratio);

/* A row's "case" without its seed: the call, whatever the operands. */
gc_sentence gc_call_of(const json_t *row);

void gc_render_comparison(gc_page *page, const json_t *document);

#endif
