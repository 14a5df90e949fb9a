/* The cells of one line of text. */
#ifndef GC_FORMATS_CELLS_H
#define GC_FORMATS_CELLS_H

#include "src/formats/text.h"

/* Start with {line, separator}. The separator ' ' stands for any run of spaces and tabs. */
typedef struct gc_cells {
    gc_span rest;
    char separator;
    gc_span text; /* of the current cell, without quotes and the blanks around it */
    bool quoted;
} gc_cells;

/* False at the end of the line. Empty cells at the end are not cells: a spreadsheet pads every row to its
 * widest. */
bool gc_next_cell(gc_cells *cells);

int64_t gc_count_cells(gc_span line, char separator);

bool gc_ends_with_empty_cell(gc_span line, char separator);

/* The separator that a line of numbers uses. */
char gc_separator_of(gc_span line, bool decimal_comma);

#endif
