/* Numbers written as text, and how finely they are written. */
#ifndef GC_FORMATS_NUMERAL_H
#define GC_FORMATS_NUMERAL_H

#include "src/formats/tensor.h"
#include "src/formats/text.h"

typedef struct gc_numeral {
    double value;
    gc_digits digits;
    char mark;       /* '.' or ',' if a decimal numeral has one */
    bool is_integer; /* written with digits and a sign alone */
    bool exact;      /* meaningful only if it was asked for */
} gc_numeral;

/* Null on success, else what is wrong, to follow the quoted text in a message. */
const char *gc_parse_numeral(gc_span text, bool check_exactness, gc_numeral *numeral);

/* Parses a numeral, and updates the tensor's digits and all_exact, or fails. */
gc_numeral gc_read_numeral(const gc_input *input, int64_t line, gc_span text, gc_tensor *tensor,
                           gc_error *error);

#endif
