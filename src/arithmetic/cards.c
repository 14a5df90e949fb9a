#include "src/arithmetic/cards.h"

#define F16 (1U << GC_F16)
#define BF16 (1U << GC_BF16)
#define I8 (1U << GC_I8)
#define FP8 (1U << GC_E4M3 | 1U << GC_E5M2)
#define FNUZ (1U << GC_E4M3FNUZ | 1U << GC_E5M2FNUZ)

/* clang-format off */
const gc_card gc_cards[GC_CARD_COUNT] = {
    {"sim-v100",  F16,                    "Volta",  NULL,        false},
    {"sim-a100",  F16 | BF16 | I8,        "Ampere", NULL,        false},
    {"sim-ada",   F16 | BF16 | I8 | FP8,  "Ampere", "Ada",       false},
    {"sim-h100",  F16 | BF16 | I8 | FP8,  "Hopper", "Hopper",    false},
    {"sim-b200",  F16 | BF16 | I8 | FP8,  "Hopper", "Blackwell", true},
    {"sim-mi250", F16 | BF16 | I8,        "CDNA2",  NULL,        false},
    {"sim-mi300", F16 | BF16 | I8 | FNUZ, "CDNA3",  "CDNA3",     false},
};

/* The judge tries neither of these tables. They follow Khattak and Mikaitis for NVIDIA, and MMA-Sim for AMD. */
static const gc_unit other_units[] = {
    /* card       width          depth  short  kept  sum  least top */
    {"Blackwell", 8,             32,    0,     25,   24,  -133,            GC_WIDENS_TO_F16},
    {"CDNA2",     16,            4,     0,     0,    24,  GC_NO_LEAST_TOP, GC_ADDS_PAIRS},
    {"CDNA3",     GC_TF32_WIDTH, 4,     0,     24,   24,  GC_NO_LEAST_TOP, GC_JOINS_LATE},
    {"CDNA3",     16,            8,     0,     24,   24,  GC_NO_LEAST_TOP, GC_JOINS_LATE},
    {"CDNA3",     8,             16,    0,     24,   24,  GC_NO_LEAST_TOP, GC_JOINS_HALVES_LATE},
    {0},
};

static const gc_unit units_with_f16_sums[] = {
    {"Volta",     16,            4,     0,     23,   11,  -19,             GC_ROUNDS_TO_F16},
    {"Ampere",    16,            8,     0,     24,   11,  -20,             GC_ROUNDS_TO_F16},
    {"Hopper",    16,            16,    0,     25,   11,  -21,             GC_ROUNDS_TO_F16},
    {"Ada",       8,             16,    0,     13,   11,  GC_NO_LEAST_TOP, GC_ROUNDS_TO_F16},
    {"Hopper",    8,             32,    0,     13,   11,  GC_NO_LEAST_TOP, GC_ROUNDS_TO_F16},
    {"Blackwell", 8,             32,    0,     25,   11,  -21,             GC_WIDENS_AND_ROUNDS_TO_F16},
    {0},
};
/* clang-format on */

static bool is_fp8(gc_type type) {
    return gc_type_bits(type) == 8;
}

static bool takes_input(const gc_card *card, gc_type type) {
    return type == GC_F32 || type == GC_F64 ||
           (gc_type_serves(type, GC_AS_INPUT) && card->narrow_types >> type & 1);
}

static bool has_mx_codes(gc_type type) {
    return (FP8 | 1U << GC_E2M1) >> type & 1;
}

/* MX has an e8m0 for each 32 terms of a line, and NVFP4 an e4m3 for each 16. */
static bool is_microscaled(gc_signature types) {
    const gc_tables *a = &types.tables[GC_A], *b = &types.tables[GC_B];
    bool is_mx = a->scale == GC_E8M0 && a->block.cols == 32 && has_mx_codes(types.a) && has_mx_codes(types.b);
    bool is_nvfp4 = a->scale == GC_E4M3 && a->block.cols == 16 && types.a == GC_E2M1 && types.b == GC_E2M1;
    return (is_mx || is_nvfp4) && b->scale == a->scale && b->block.rows == a->block.cols &&
           a->block.rows == 1 && b->block.cols == 1 && !a->zero && !b->zero;
}

/* They suggest a block-scaled instruction, so they are refused unless they are MX. */
static bool has_short_e8m0_blocks(gc_signature types) {
    return types.tables[GC_A].scale == GC_E8M0 && types.tables[GC_A].block.cols < GC_PROMOTED_TERMS;
}

gc_card_method gc_card_method_for(const gc_card *card, const gc_case *what) {
    if (!gc_comes_with_tables(what->types))
        return GC_HAS_NO_TABLES;
    if (is_microscaled(what->types))
        return card->has_block_scaled_units && what->allowed.accumulate != GC_F64 ? GC_SCALES_IN_UNIT
                                                                                  : GC_DEQUANTISES_BOTH;
    return gc_type_serves(what->types.a, GC_AS_CODES) ? GC_SCALES_SUMS : GC_DEQUANTISES_B;
}

static bool takes_with_tables(const gc_card *card, gc_signature types) {
    const gc_tables *a = &types.tables[GC_A], *b = &types.tables[GC_B];
    if (types.c != types.d || !(types.d == GC_F32 || types.d == GC_F16 || types.d == GC_BF16))
        return false;
    if (is_microscaled(types))
        return card->narrow_types & BF16;
    if (!(card->narrow_types >> types.a & 1) || has_short_e8m0_blocks(types))
        return false;
    if (!gc_type_serves(types.a, GC_AS_CODES))
        return !a->scale && !a->zero && !a->tensor_scale && gc_is_integer(types.b) &&
               gc_type_bits(types.b) <= 8;
    if (types.a == GC_I8)
        return types.b == GC_I8;
    return takes_input(card, types.b) && is_fp8(types.b) && !a->zero && !b->zero;
}

/* The two kinds of fp8 mix. */
bool gc_card_takes(const gc_card *card, gc_signature types) {
    if (gc_comes_with_tables(types))
        return takes_with_tables(card, types);
    if (!takes_input(card, types.a) || !takes_input(card, types.b) || types.c != types.d)
        return false;
    if (is_fp8(types.a))
        return is_fp8(types.b) && (types.d == GC_F32 || types.d == GC_F16 || types.d == GC_BF16);
    return types.b == types.a && (types.d == types.a || types.d == gc_compute_type(types.a));
}

static const gc_unit *find_in(const gc_unit *table, const char *card, int width) {
    for (const gc_unit *unit = table; unit->card; unit++)
        if (unit->width == width && !strcmp(unit->card, card))
            return unit;
    return NULL;
}

static const gc_unit *unit_for(const gc_card *card, gc_type input, gc_arithmetic allowed) {
    if (allowed.accumulate == GC_F64 || input == GC_F64 || (input == GC_F32 && allowed.math != GC_MATH_TF32))
        return NULL;
    const char *name = is_fp8(input) ? card->fp8_units : card->wide_units;
    int width = gc_type_bits(input);
    bool sums_in_f16 = allowed.accumulate == GC_F16 && gc_has_short_range(input);
    const gc_unit *unit = sums_in_f16 ? find_in(units_with_f16_sums, name, width) : NULL;
    unit = unit ? unit : find_in(gc_units, name, width);
    return unit ? unit : find_in(other_units, name, width);
}

gc_model gc_card_model(const gc_card *card, const gc_case *what, bool fast_accumulation) {
    gc_type input = what->types.a;
    if (gc_is_integer(input))
        return (gc_model){0};
    /* Scaled codes fill their range, and a single product of two can overflow f16. */
    gc_arithmetic allowed = what->allowed;
    if (gc_comes_with_tables(what->types) && allowed.accumulate == GC_F16)
        allowed.accumulate = GC_F32;
    gc_model model = {.unit = unit_for(card, input, allowed),
                      .accumulate = what->allowed.accumulate == GC_F64 ? GC_F64 : gc_compute_type(input),
                      .on_card = true,
                      .from_c = what->alpha == 1 && what->beta == 1 && !gc_comes_with_tables(what->types)};
    if (!model.unit)
        return model;
    /* A unit ignores the low bits of an f32. */
    model.tf32 = input == GC_F32;
    model.input_rounding = GC_TOWARD_ZERO;
    if (gc_is_promoted(model.unit, fast_accumulation)) {
        model.order.slice = GC_PROMOTED_TERMS;
        model.total = GC_F32;
    }
    return model;
}
