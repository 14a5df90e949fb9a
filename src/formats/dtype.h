/* The element types of binary files, and how stored elements become a tensor's data. */
#ifndef GC_FORMATS_DTYPE_H
#define GC_FORMATS_DTYPE_H

#include "src/formats/input.h"
#include "src/formats/tensor.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "little-endian files are read as they are");

typedef struct gc_dtype {
    const char *name;  /* safetensors spells it in capitals */
    const char *numpy; /* without the byte order */
    int size;
    gc_type type; /* GC_DEFAULT_TYPE for integers and bool */
} gc_dtype;

/* These return null if there is none. */
const gc_dtype *gc_dtype_named(const char *name);
const gc_dtype *gc_dtype_of_numpy(const char *code);

/* The type to read a file's elements as, given the type= modifier, which may be null. */
const gc_dtype *gc_reinterpret(const gc_input *input, const gc_dtype *stored, const gc_dtype *stated,
                               gc_error *error);

/* Sets the strides of a packed array from its shape, which it checks, and returns the number of elements.
 * That number times the size of any element fits an int64_t. */
int64_t gc_pack_strides(const gc_input *input, gc_tensor *tensor, bool fortran_order, gc_error *error);

typedef struct gc_elements {
    const gc_dtype *dtype;
    int64_t count;
    bool big_endian;
    int64_t used, pitch; /* if pitch is set, only the first `used` of every `pitch` elements matter */
} gc_elements;

/* Sets the tensor's data, type and typing. */
void gc_read_elements(gc_arena *arena, gc_input *input, gc_elements elements, gc_tensor *tensor,
                      gc_error *error);

#endif
