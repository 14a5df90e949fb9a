#include "src/formats/dtype.h"
#include "core/common.h"
#include <inttypes.h>
#include <strings.h>

static const gc_dtype dtypes[] = {
    {"f64", "f8", 8, GC_F64},           {"f32", "f4", 4, GC_F32},          {"f16", "f2", 2, GC_F16},
    {"bf16", "V2", 2, GC_BF16},         {"i8", "i1", 1, GC_DEFAULT_TYPE},  {"i16", "i2", 2, GC_DEFAULT_TYPE},
    {"i32", "i4", 4, GC_DEFAULT_TYPE},  {"i64", "i8", 8, GC_DEFAULT_TYPE}, {"u8", "u1", 1, GC_DEFAULT_TYPE},
    {"u16", "u2", 2, GC_DEFAULT_TYPE},  {"u32", "u4", 4, GC_DEFAULT_TYPE}, {"u64", "u8", 8, GC_DEFAULT_TYPE},
    {"bool", "b1", 1, GC_DEFAULT_TYPE},
};

const gc_dtype *gc_dtype_named(const char *name) {
    for (int i = 0; i < GC_COUNT(dtypes); i++)
        if (!strcasecmp(name, dtypes[i].name))
            return &dtypes[i];
    return NULL;
}

const gc_dtype *gc_dtype_of_numpy(const char *code) {
    for (int i = 0; i < GC_COUNT(dtypes); i++)
        if (!strcmp(code, dtypes[i].numpy))
            return &dtypes[i];
    return NULL;
}

const gc_dtype *gc_reinterpret(const gc_input *input, const gc_dtype *stored, const gc_dtype *stated,
                               gc_error *error) {
    if (!stated || stated == stored)
        return stored;
    if (stored->size == 2 && !stored->type && stated->size == 2 && stated->type)
        return stated;
    gc_reject(input, error,
              "type=%s does not apply: the array is %s, and only 16-bit integers can be read as bf16 or f16",
              stated->name, stored->name);
    return stored;
}

int64_t gc_pack_strides(const gc_input *input, gc_tensor *tensor, bool fortran_order, gc_error *error) {
    int64_t step = 1;
    bool empty = false;
    for (int i = 0; i < tensor->rank && !gc_failed(error); i++) {
        int axis = fortran_order ? i : tensor->rank - 1 - i;
        int64_t size = tensor->shape[axis];
        tensor->stride[axis] = step;
        empty |= !size;
        if (size < 0 || size > GC_MAX_SIZE)
            gc_reject(input, error, "a dimension is outside the range 0 to %d", GC_MAX_SIZE);
        else if (__builtin_mul_overflow(step, gc_max(size, 1), &step) || step > INT64_MAX / 16)
            gc_reject(input, error, "the shape has more elements than any file can hold");
    }
    return empty || gc_failed(error) ? 0 : step;
}

static void swap_bytes(void *data, int64_t count, int size) {
    for (int64_t i = 0; i < count; i++) {
        if (size == 8)
            ((uint64_t *)data)[i] = __builtin_bswap64(((uint64_t *)data)[i]);
        else if (size == 4)
            ((uint32_t *)data)[i] = __builtin_bswap32(((uint32_t *)data)[i]);
        else if (size == 2)
            ((uint16_t *)data)[i] = __builtin_bswap16(((uint16_t *)data)[i]);
    }
}

typedef struct integer {
    uint64_t magnitude;
    bool negative;
} integer;

static integer load_integer(const void *data, const gc_dtype *dtype, int64_t i) {
    uint64_t bits = dtype->size == 1   ? ((const uint8_t *)data)[i]
                    : dtype->size == 2 ? ((const uint16_t *)data)[i]
                    : dtype->size == 4 ? ((const uint32_t *)data)[i]
                                       : ((const uint64_t *)data)[i];
    uint64_t sign = 1ULL << (8 * dtype->size - 1);
    if (dtype->numpy[0] == 'i' && bits & sign)
        return (integer){2 * sign - bits, true};
    return (integer){dtype->numpy[0] == 'b' ? bits != 0 : bits, false};
}

static bool fits_f64(uint64_t magnitude) {
    return !magnitude || magnitude >> __builtin_ctzll(magnitude) < 1ULL << 53;
}

static double *widen(gc_arena *arena, const gc_input *input, const void *stored, gc_elements elements,
                     gc_error *error) {
    double *values = gc_allocate(arena, GC_HOST, elements.count, sizeof *values, error);
    for (int64_t i = 0; values && i < elements.count; i++) {
        integer x = load_integer(stored, elements.dtype, i);
        values[i] = x.negative ? -(double)x.magnitude : (double)x.magnitude;
        if (!fits_f64(x.magnitude) && (!elements.pitch || i % elements.pitch < elements.used)) {
            gc_reject(input, error, "f64 cannot hold the integer %s%" PRIu64 " exactly",
                      x.negative ? "-" : "", x.magnitude);
            return NULL;
        }
    }
    return values;
}

void gc_read_elements(gc_arena *arena, gc_input *input, gc_elements elements, gc_tensor *tensor,
                      gc_error *error) {
    const gc_dtype *dtype = elements.dtype;
    gc_arena scratch = {0};
    void *stored = gc_take_bytes(dtype->type ? arena : &scratch, input, elements.count * dtype->size, error);
    if (stored && elements.big_endian)
        swap_bytes(stored, elements.count, dtype->size);
    tensor->data = dtype->type || !stored ? stored : widen(arena, input, stored, elements, error);
    tensor->type = dtype->type ? dtype->type : GC_F64;
    tensor->typing = dtype->type ? GC_TYPED : GC_INTEGERS;
    gc_arena_free(&scratch);
}
