#include "src/commands/tolerance/engine/coded_methods.h"
#include "src/judge/envelope/quantised.h"

typedef struct listing {
    gc_arena *arena;
    const gc_sample *sample;
    gc_methods *methods;
    gc_method usual;
    gc_error *error;
} listing;

const gc_unit *gc_unit_of_card(const char *card, int width) {
    GC_FOR_EACH_UNIT (unit, width)
        if (card && !strcmp(unit->card, card))
            return unit;
    return gc_usual_unit(width);
}

static gc_method *add(const listing *l, gc_method method) {
    l->methods->at[l->methods->count] = method;
    return &l->methods->at[l->methods->count++];
}

static double *line_of(gc_matrix lines, int line) {
    return (double *)lines.data + line * lines.row_stride;
}

static gc_matrix codes_of(const listing *l, int side, const gc_scales *scales) {
    const gc_lines *lines = gc_lines_in(l->sample, side);
    gc_matrix codes = gc_new_matrix(l->arena, GC_HOST, GC_F64, lines->count, l->sample->length, l->error);
    for (int line = 0; line < lines->count && !gc_failed(l->error); line++) {
        double *numbers = line_of(codes, line);
        for (int64_t k = 0; k < codes.cols; k++)
            numbers[k] = gc_get(&lines->matrix, lines->at[line], k);
        gc_recover_codes(scales, lines->at[line], numbers, codes.cols, numbers);
    }
    return codes;
}

typedef enum reading {
    CENTRED,      /* code − zero */
    WITH_ZEROS,   /* the code as it is stored */
    SHORT_SCALED, /* centred, and times the block's scale where that has 8 bits, which is exact in 16 */
} reading;

static void add_on_codes(const listing *l, gc_model model, reading read_as, bool restarts) {
    gc_quantisation *q = gc_new(l->arena, 1, sizeof *q, l->error);
    if (!q)
        return;
    *q = *l->sample->quantisation;
    model.reduction = l->usual.model.reduction;
    gc_method *method = add(l, (gc_method){model, l->usual.habits, .scaling = q, .restarts = restarts});
    for (int side = 0; side < 2; side++) {
        gc_scales *s = side ? &q->b : &q->a;
        if (read_as != WITH_ZEROS)
            s->zeros.data = NULL;
        if (read_as == SHORT_SCALED && gc_type_bits(s->encoding.scale_type) == 8)
            s->scales.data = NULL;
        method->multiplied[side] = codes_of(l, side, s);
    }
}

static gc_type dequantised_type(const listing *l, int side) {
    return gc_dequantised_type(&(gc_assumptions){.quantisation = l->sample->quantisation}, side);
}

/* The flags that can change what this side is dequantised to. */
static int dequantising_flags(const listing *l, int side) {
    const gc_scales *s = gc_scales_of(l->sample->quantisation, side);
    gc_type type = dequantised_type(l, side);
    bool scale_fits = s->encoding.scale_type == type && s->encoding.tensor_scale == 1;
    return type ? gc_dequantising_flags(s) & ~(scale_fits ? GC_ROUNDS_SCALE : 0) : 0;
}

static void add_dequantising(const listing *l, gc_method method) {
    if (!dequantised_type(l, 0) && !dequantised_type(l, 1))
        return;
    for (int way = 0; way < GC_DEQUANTISING_WAYS; way++) {
        if (way & ~(dequantising_flags(l, 0) | dequantising_flags(l, 1)))
            continue;
        for (int side = 0; side < 2; side++) {
            const gc_scales *s = gc_scales_of(l->sample->quantisation, side);
            const gc_lines *lines = gc_lines_in(l->sample, side);
            gc_type type = dequantised_type(l, side);
            gc_matrix values = method.multiplied[side] = type ? codes_of(l, side, s) : (gc_matrix){0};
            for (int line = 0; line < values.rows && !gc_failed(l->error); line++)
                gc_dequantise_in(type, way, s, lines->at[line], line_of(values, line), values.cols,
                                 line_of(values, line));
        }
        add(l, method);
    }
}

static gc_model on_unit(const gc_unit *unit) {
    return (gc_model){.unit = unit, .accumulate = GC_F32, .from_c = true};
}

void gc_add_coded_methods(gc_arena *arena, const gc_sample *sample, gc_arithmetic allowed, const char *card,
                          gc_methods *methods, gc_error *error) {
    const gc_quantisation *q = sample->quantisation;
    const listing l = {arena, sample, methods, methods->at[0], error};
    bool has_zeros = q->a.zeros.data || q->b.zeros.data;
    if (gc_has_integer_codes(q)) {
        const gc_model exact = {.depth = GC_WINDOW, .accumulate = GC_F64};
        /* Chains in f64 only stand for these sums. */
        methods->count = allowed.accumulate == GC_F64 ? 0 : methods->count;
        add_on_codes(&l, exact, CENTRED, true);
        if (has_zeros)
            add_on_codes(&l, exact, WITH_ZEROS, true);
        return;
    }
    const gc_model on_16_bits = on_unit(gc_unit_of_card(card, 16));
    bool has_units = gc_has_only_codes(q) ? allowed.accumulate != GC_F64 : l.usual.model.unit != NULL;
    bool is_fast = has_units && gc_fits_fp8_units(q) && l.usual.habits.fast_accumulation;
    if (has_units && gc_has_only_codes(q))
        add_on_codes(&l, on_16_bits, SHORT_SCALED, false);
    if (has_units && gc_fits_fp8_units(q))
        GC_FOR_EACH_UNIT (unit, GC_FP8_WIDTH)
            add_on_codes(&l, on_unit(unit), CENTRED, !is_fast);
    if (has_zeros)
        add_on_codes(&l, (gc_model){.unfused = true, .accumulate = allowed.accumulate}, WITH_ZEROS, true);
    if (has_zeros && has_units)
        add_on_codes(&l, (gc_model){.unit = on_16_bits.unit, .accumulate = GC_F32}, WITH_ZEROS, true);
    gc_method after_dequantising = l.usual;
    if (is_fast) {
        after_dequantising.model = on_unit(gc_usual_unit(GC_FP8_WIDTH));
        after_dequantising.model.reduction = allowed.reduction;
    }
    add_dequantising(&l, after_dequantising);
}
