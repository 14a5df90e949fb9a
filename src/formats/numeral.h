/* Numbers written as text, and how finely they are written. */
#ifndef GC_FORMATS_NUMERAL_H
#define GC_FORMATS_NUMERAL_H

#include "src/formats/tensor.h"
#include "src/formats/text.h"

typedef struct gc_numeral {
    double value;
    gc_digits digits;
    double step;   /* the unit of its last digit that is not 0, for zeros may be padding; 0 if it is in hex */
    bool is_short; /* its digits stop before the units, as in 1.25e+07 */
    char mark;     /* '.' or ',' if a decimal numeral has one */
    bool is_integer; /* written with digits and a sign alone */
    bool exact;      /* meaningful only if it was asked for */
} gc_numeral;

/* Null on success, else what is wrong, to follow the quoted text in a message. */
const char *gc_parse_numeral(gc_span text, bool check_exactness, gc_numeral *numeral);

/* Parses a numeral, and updates the tensor's digits, all_exact and clues, or fails. */
gc_numeral gc_read_numeral(const gc_input *input, int64_t line, gc_span text, gc_tensor *tensor,
                           gc_error *error);

#endif
