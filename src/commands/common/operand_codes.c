#include "src/commands/common/operand_codes.h"
#include "src/problem/decode.h"

gc_type gc_own_type(const gc_tensor *t) {
    static const gc_type narrowest_first[] = {GC_I8, GC_U8, GC_I32};
    if (t->typing == GC_TYPED || (t->typing == GC_INTEGERS && t->type != GC_F64))
        return t->type;
    for (int i = 0; t->typing == GC_INTEGERS && i < GC_COUNT(narrowest_first); i++)
        if (gc_holds_only(t, narrowest_first[i]))
            return narrowest_first[i];
    return GC_DEFAULT_TYPE;
}

bool gc_is_bytes(const gc_tensor *t) {
    return t->data && t->typing != GC_TYPED && gc_type_bits(t->type) == 8;
}

void gc_ask_for_type(gc_run *run, gc_array_label label) {
    gc_fail(run->error, GC_BAD_INPUT,
            "the bytes of %s do not say which type of at most 8 bits they are: state it, as in %s e4m3",
            label.name, label.option);
}

/* A byte may also repeat the sign of an i4 in its upper half, as int8 arrays do. */
static bool is_code(unsigned byte, gc_type type) {
    return byte >> gc_type_bits(type) == 0 || (type == GC_I4 && byte >= 0xf8);
}

static gc_tensor numbers_of_bytes(gc_run *run, gc_tensor bytes, gc_array_label label, gc_type type,
                                  gc_type holder) {
    double number_of[256];
    for (unsigned byte = 0; byte < 256; byte++)
        number_of[byte] = gc_decode(byte & ((1U << gc_min(gc_type_bits(type), 8)) - 1), type);
    bytes.type = GC_U8;
    gc_tensor t = gc_converted(run, &bytes, holder);
    for (int64_t i = 0, size = t.data ? gc_tensor_size(&t) : 0; i < size && !gc_failed(run->error); i++) {
        unsigned byte = (unsigned)gc_load(t.data, holder, i);
        if (!is_code(byte, type))
            gc_fail(run->error, GC_BAD_INPUT, "the byte 0x%02x in %s is no code of %s%s", byte, label.name,
                    gc_type_names[type],
                    gc_type_bits(type) != 4 || label.name[1] ? ""
                    : label.name[0] == 'A' ? "; if each byte holds two, pass --a-pack nibbles"
                                           : "; if each byte holds two, pass --b-pack nibbles");
        gc_store(t.data, holder, i, number_of[byte]);
    }
    return t;
}

/* Decimals are rounded to a wide type. To a narrow one, only if they look like its print: otherwise they may
 * be bit patterns, or values from before the quantisation. */
static bool may_be_rounded(const gc_tensor *t, gc_type type) {
    return t->typing == GC_DECIMALS &&
           (gc_has_fast_path(type) ||
            (gc_info_of(type)->kind == GC_KIND_FLOAT && !t->all_exact && !t->clues[type].ruled_out));
}

gc_tensor gc_numbers_of(gc_run *run, const gc_tensor *tensor, gc_array_label label, gc_type type,
                        gc_type holder) {
    gc_tensor t = *tensor;
    double misfit;
    if (gc_is_bytes(&t) && gc_type_bits(type) <= 8 && type != t.type) {
        t = numbers_of_bytes(run, t, label, type, holder);
    } else if (t.typing == GC_BYTES && gc_type_bits(type) > 8) {
        gc_ask_for_type(run, label);
    } else if (may_be_rounded(&t, type)) {
        t = gc_converted(run, &t, type);
        t.digits.recast = t.clues[type].ruled_out;
        t.digits = gc_has_fast_path(type) ? t.digits : (gc_digits){0};
    } else if (t.type != type && gc_find_misfit(&t, type, &misfit)) {
        gc_fail(run->error, GC_BAD_INPUT,
                "the value %.9g in %s is not %s: give the very numbers of the call, or state another %s",
                misfit, label.name, gc_type_names[type], label.option);
    } else {
        t.digits = (gc_digits){0};
    }
    t = t.data != tensor->data && t.type == holder ? t : gc_converted(run, &t, holder);
    t.typing = GC_TYPED;
    return t;
}

/* Other integers than i8, u8 and i32 are held as f64. They are taken for words if they are not too large. */
static bool is_words(const gc_tensor *t) {
    if (t->typing != GC_INTEGERS || t->type != GC_F64)
        return t->type == GC_I32;
    gc_tensor matrices = *t;
    while (matrices.rank < 2)
        matrices = gc_with_axis(matrices, 0);
    for (int64_t i = 0; i < gc_tensor_batches(&matrices); i++) {
        gc_matrix m = gc_batch_matrix(&matrices, i);
        for (int64_t j = 0; j < m.rows * m.cols; j++)
            if (fabs(gc_get(&m, j / m.cols, j % m.cols)) > UINT32_MAX)
                return false;
    }
    return true;
}

static bool can_be_packed(gc_type type, gc_packing packing) {
    return gc_type_bits(type) == 4 || (packing == GC_GPTQ && gc_type_bits(type) == 8 && gc_is_integer(type));
}

int gc_codes_per_element(const gc_tensor *t, gc_type type, gc_packing packing) {
    if (!can_be_packed(type, packing))
        return 0;
    return is_words(t) ? 32 / gc_type_bits(type) : packing == GC_NIBBLES && gc_is_bytes(t) ? 2 : 0;
}

/* A view of at least two axes, with `axis` last. */
static gc_tensor along(gc_tensor t, int axis) {
    return t.rank == 1 ? gc_with_axis(t, 0) : gc_transposed_if(t, axis != t.rank - 1);
}

gc_tensor gc_unpacked(gc_run *run, const gc_tensor *tensor, int axis, gc_type type, gc_packing packing) {
    int per_element = gc_codes_per_element(tensor, type, packing);
    gc_tensor shape = *tensor;
    shape.shape[axis] *= per_element;
    if (shape.shape[axis] > GC_MAX_SIZE)
        gc_fail(run->error, GC_BAD_INPUT, "a packed axis has more than %d codes", GC_MAX_SIZE);
    gc_tensor codes = gc_new_tensor_like(run, &shape, GC_F32);
    codes.typing = GC_TYPED;
    gc_tensor to = along(codes, axis), from = along(*tensor, axis);
    for (int64_t batch = 0; codes.data && batch < gc_tensor_batches(&to); batch++)
        gc_unpack(gc_batch_matrix(&to, batch), gc_batch_matrix(&from, batch), per_element, type, packing);
    return codes;
}

static void unpack_operand(gc_run *run, gc_coded_operand *x, const gc_tensor *stored) {
    gc_type type = x->encoding.type;
    gc_packing packing = x->encoding.packing;
    const char *name = gc_packing_names[packing];
    if (!can_be_packed(type, packing))
        gc_fail(run->error, GC_BAD_INPUT,
                "--%c-pack %s needs a type of 4 bits%s: state --%c-type e2m1, i4 or u4", x->prefix, name,
                packing == GC_GPTQ ? ", or integers of 8" : "", x->prefix);
    else if (!gc_codes_per_element(stored, type, packing))
        gc_fail(run->error, GC_BAD_INPUT, "--%c-pack %s needs an array of %s32-bit integers, but %c holds %s",
                x->prefix, name, packing == GC_NIBBLES ? "bytes or " : "", x->letter,
                stored->typing == GC_DECIMALS                             ? "text"
                : stored->typing == GC_INTEGERS && stored->type == GC_F64 ? "larger ones"
                                                                          : gc_type_names[stored->type]);
    else if (packing == GC_AWQ && stored->rank < 2)
        gc_fail(run->error, GC_BAD_INPUT, "--%c-pack awq needs a matrix, but %c is a vector", x->prefix,
                x->letter);
    else
        x->codes =
            gc_unpacked(run, stored, packing == GC_AWQ ? gc_line_axis(x, stored) : gc_term_axis(x, stored),
                        type, packing);
}

void gc_take_codes(gc_run *run, gc_coded_operand *x, const gc_tensor *stored, gc_type text_type) {
    const gc_encoding_options *o = x->options;
    gc_array_label label = {{x->letter}, ""};
    snprintf(label.option, sizeof label.option, "--%c-type", x->prefix);
    /* A --type that cannot be packed is meant for the other operand. */
    gc_type shared = gc_type_at(&run->options.types, 0);
    gc_type type = o->type                                            ? o->type
                   : o->packing && !can_be_packed(shared, o->packing) ? GC_DEFAULT_TYPE
                                                                      : shared;
    if (!type)
        type = o->packing == GC_GPTQ || o->packing == GC_AWQ ? GC_U4
               : stored->typing == GC_DECIMALS               ? text_type
               : stored->typing == GC_BYTES                  ? GC_DEFAULT_TYPE
               : gc_own_type(stored)                         ? gc_own_type(stored)
                                                             : GC_F64;
    x->encoding = gc_plain_encoding(type);
    /* The shape of a 4-bit array counts its codes already. */
    bool is_unpacked = o->packing == GC_NIBBLES && gc_type_bits(type) == 4 && stored->type == type;
    x->encoding.packing = o->packing                                        ? o->packing
                          : gc_type_bits(type) == 4 && stored->type == type ? GC_NIBBLES
                                                                            : GC_UNPACKED;
    if (!stored->rank)
        gc_fail(run->error, GC_BAD_INPUT, "%c is a scalar, not a vector or matrix", x->letter);
    else if (o->packing && !is_unpacked)
        unpack_operand(run, x, stored);
    else if (!type)
        gc_ask_for_type(run, label);
    else if (!gc_type_serves(type, GC_AS_INPUT) && !gc_type_serves(type, GC_AS_CODES))
        gc_fail(run->error, GC_BAD_INPUT, "%c is %s, which is a type of scales only", x->letter,
                gc_type_names[type]);
    else if (stored->memory == GC_DEVICE)
        x->codes = *stored;
    else
        x->codes =
            gc_numbers_of(run, stored, label, type, gc_precision(type) > FLT_MANT_DIG ? GC_F64 : GC_F32);
}
