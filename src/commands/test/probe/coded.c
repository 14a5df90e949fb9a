#include "src/commands/test/probe/coded.h"
#include "src/commands/test/probe/integers.h"
#include "src/judge/envelope/quantised.h"
#include "src/problem/coded_gemm.h"

enum { largest_integer = 3, worth_threads = 1 << 19 };

/* As for full-width values. */
static const double roundings = 8;

/* ---- Tables ---- */

/* An entry is first·2^i for a scale, and first + i for a zero point, with i below count. */
typedef struct choices {
    double first;
    int count;
    bool are_powers;
} choices;

static double choice(choices c, int i) {
    return c.are_powers ? c.first * gc_pow2(i % c.count) : c.first + i % c.count;
}

/* The third neighbour is where a transposed 2×2 table has the entry. Few choices can avoid only the first
 * two. */
static bool repeats_a_neighbour(const gc_matrix *table, int64_t i, int64_t j, double x, int count) {
    return (j && gc_get(table, i, j - 1) == x) || (i && gc_get(table, i - 1, j) == x) ||
           (i && j + 1 < table->cols && count > 3 && gc_get(table, i - 1, j + 1) == x);
}

static void fill_table(gc_matrix table, choices c, uint64_t seed) {
    for (int64_t i = 0; i < table.rows; i++)
        for (int64_t j = 0; j < table.cols; j++) {
            int at = (int)(gc_mix(seed + (uint64_t)(i * table.cols + j)) % (uint64_t)c.count);
            for (int tries = 1; tries < c.count && repeats_a_neighbour(&table, i, j, choice(c, at), c.count);
                 tries++)
                at++;
            gc_set(&table, i, j, choice(c, at));
        }
}

/* Of A and of B. None is 1, and no two cancel. */
static const double tensor_scales[2][2] = {{2, 0.5}, {0.25, 0.125}};

/* With its tensor's scale, a block's is least·2^i for i up to `spread`. Zero points leave room for the
 * integers on both sides. */
static gc_scales fill_tables(const gc_gemm *gemm, gc_role operand, double least, int spread, uint64_t seed) {
    const gc_tables *tables = &gemm->what.types.tables[operand];
    int zeros = (int)gc_info_of(gc_type_in(gemm->what.types, operand))->largest + 1 - 2 * largest_integer;
    seed = gc_mix(~seed + operand);
    double of_tensor = tables->tensor_scale ? tensor_scales[operand][seed >> 63] : 1;
    if (tables->tensor_scale)
        gc_set(&gemm->matrices[GC_A_TENSOR_SCALE + operand], 0, 0, of_tensor);
    fill_table(gc_lines_of(gemm, GC_A_SCALE + operand), (choices){least / of_tensor, spread + 1, true}, seed);
    if (tables->zero)
        fill_table(gc_lines_of(gemm, GC_A_ZERO + operand), (choices){largest_integer, zeros, false},
                   gc_mix(seed));
    return gc_scales_in(gemm, operand);
}

/* ---- Small integers ---- */

/* Scales differ however few bits there are, or a misread one would pass for lost bits. */
static int spread_of(gc_signature types, gc_role operand, int bits) {
    return !types.tables[operand].scale ? 0 : bits >= 18 ? 3 : 1;
}

int gc_bits_for_scales(gc_signature types, int bits) {
    return spread_of(types, GC_A, bits) + spread_of(types, GC_B, bits);
}

/* Each integer then becomes its value, in units of the least scale. */
static void store_line(const gc_matrix *codes, const gc_scales *s, int64_t line, int8_t *integers,
                       double least) {
    const gc_type_info *info = gc_info_of(codes->type);
    for (int64_t k = 0; k < codes->cols;) {
        uint64_t code_of[2 * largest_integer + 1];
        for (int i = 0; i < GC_COUNT(code_of); i++)
            code_of[i] = gc_encode(i - largest_integer + gc_zero_at(s, line, k), codes->type);
        int factor = (int)(gc_scale_at(s, line, k) * s->encoding.tensor_scale / least);
        for (int64_t end = gc_end_of_block(s, k, codes->cols); k < end; k++) {
            gc_store_code(info, codes->data, line * codes->row_stride + k * codes->col_stride,
                          code_of[integers[k] + largest_integer]);
            integers[k] = (int8_t)(integers[k] * factor);
        }
    }
}

GC_VECTORIZED static double dot(const int8_t *x, const int8_t *y, int64_t k) {
    enum { fits_32_bits = 1 << 20 };
    double sum = 0;
    for (int64_t first = 0; first < k; first += fits_32_bits) {
        int32_t part = 0;
        for (int64_t i = first, end = gc_min(first + fits_32_bits, k); i < end; i++)
            part += x[i] * y[i];
        sum += part;
    }
    return sum;
}

gc_known_answer gc_store_coded_integers(gc_arena *arena, const gc_gemm *gemm, gc_integer_lines lines,
                                        int bits, uint64_t seed, gc_error *error) {
    const gc_signature types = gemm->what.types;
    const gc_shape s = lines.shape;
    double *sums = gc_allocate(arena, GC_HOST, s.m * s.n + 1, sizeof *sums, error), unit = 1;
    if (!sums)
        return (gc_known_answer){0};
    /* A's scales are larger than B's, and no product of two is above 1. */
    int tilt = types.tables[GC_A].scale && types.tables[GC_B].scale ? 2 : 0;
    for (gc_role operand = GC_A; operand <= GC_B; operand++) {
        int spread = spread_of(types, operand, bits);
        double least = gc_pow2((operand == GC_A ? tilt : -tilt) - spread);
        const gc_scales scales = fill_tables(gemm, operand, least, spread, seed);
        const gc_matrix codes = gc_lines_of(gemm, operand);
#pragma omp parallel for if (codes.rows * s.k > worth_threads)
        for (int64_t line = 0; line < codes.rows; line++)
            store_line(&codes, &scales, line, (operand == GC_A ? lines.a : lines.b) + line * s.k, least);
        unit *= least;
    }
#pragma omp parallel for if (s.m * s.n * s.k > 16 * worth_threads)
    for (int64_t i = 0; i < s.m; i++)
        for (int64_t j = 0; j < s.n; j++)
            sums[i * s.n + j] = unit * dot(lines.a + i * s.k, lines.b + j * s.k, s.k);
    return (gc_known_answer){.sums = sums};
}

/* ---- Any codes ---- */

/* A 16-bit operand has every bit, and a size from 1 to 2. */
static uint64_t any_code(const gc_type_info *info, uint64_t word) {
    if (!(info->uses & GC_AS_CODES))
        return gc_encode((word & 1 ? -1 : 1) * (1 + (double)(word >> 12) * 0x1p-52), info->type);
    uint64_t code = word >> (64 - info->bits);
    while (!gc_is_finite(gc_decode_by(info, code)))
        code = (word = gc_mix(word)) >> (64 - info->bits);
    return code;
}

/* Half of the rows take one of the two ends of K, where heads and tails have their own code. */
static int64_t live_term(int64_t row, int64_t terms, uint64_t seed) {
    uint64_t word = gc_mix(seed + (uint64_t)row);
    return word % 4 == 0 ? 0 : word % 4 == 1 ? terms - 1 : (int64_t)(word / 4 % (uint64_t)terms);
}

/* In a sparse operand, the other codes of a line stand for zero. */
static void fill_codes(const gc_matrix *codes, const gc_scales *s, bool is_sparse, uint64_t seed) {
    const gc_type_info *info = gc_info_of(codes->type);
#pragma omp parallel for if (codes->rows * codes->cols > worth_threads)
    for (int64_t line = 0; line < codes->rows; line++) {
        uint64_t word = gc_mix(~seed + 2 * (uint64_t)line + is_sparse);
        for (int64_t k = 0; k < codes->cols;) {
            int64_t live = live_term(line, codes->cols, seed);
            uint64_t nothing = gc_encode(gc_zero_at(s, line, k), codes->type);
            for (int64_t end = gc_end_of_block(s, k, codes->cols); k < end; k++)
                gc_store_code(info, codes->data, line * codes->row_stride + k * codes->col_stride,
                              is_sparse && k != live ? nothing : any_code(info, gc_mix(word + (uint64_t)k)));
        }
    }
}

/* f32 scales have every bit if the result does, and then need leeway. Others leave each product exact, and a
 * dequantised code of 4 bits exact in 16. */
static int bits_of_scales(gc_signature types, gc_type scale) {
    if (scale == GC_F32)
        return gc_is_narrow(types.d) ? 4 : gc_precision(GC_F32);
    return gc_precision(scale) - (gc_type_serves(scale, GC_AS_OUTPUT) ? 4 : 0);
}

/* Gives the scales their fractions, and the zero points their whole range. A quarter of e4m3 scales are
 * subnormal, as those of NVFP4's quiet blocks are. */
static void widen_tables(const gc_gemm *gemm, gc_role operand, uint64_t seed) {
    const gc_tables *tables = &gemm->what.types.tables[operand];
    const gc_matrix scales = gc_lines_of(gemm, GC_A_SCALE + operand),
                    zeros = gc_lines_of(gemm, GC_A_ZERO + operand);
    int places = bits_of_scales(gemm->what.types, tables->scale) - 1;
    for (int64_t i = 0; tables->scale && i < scales.rows; i++)
        for (int64_t j = 0; j < scales.cols; j++) {
            uint64_t word = gc_mix(gc_mix(seed + 2 + operand) + (uint64_t)(i * scales.cols + j));
            double fraction = ldexp((double)(word >> 32 & ((1ULL << places) - 1)), -places);
            gc_set(&scales, i, j,
                   tables->scale == GC_E4M3 && word % 4 == 0 && fraction > 0
                       ? gc_least_normal(GC_E4M3) * fraction
                       : gc_get(&scales, i, j) * (1 + fraction));
            if (tables->zero)
                gc_set(&zeros, i, j,
                       (double)((word >> 8 & 0xff) %
                                ((uint64_t)gc_info_of(gc_type_in(gemm->what.types, operand))->largest + 1)));
        }
}

double gc_leeway_of_a_coded_term(gc_signature types) {
    int of_sums = !gc_type_serves(types.a, GC_AS_CODES) ? gc_precision(types.a)
                  : gc_comes_with_tables(types)         ? gc_precision(GC_F32)
                                                        : gc_usual_unit(GC_FP8_WIDTH)->kept_bits;
    return roundings * gc_pow2(-(int)gc_min(of_sums, gc_precision(types.d)));
}

gc_known_answer gc_fill_any_codes(gc_arena *arena, const gc_gemm *gemm, uint64_t seed, gc_error *error) {
    /* These fit e4m3, and keep a dequantised code within f16. */
    enum { spread = 5, least_exponent = -5 };
    const gc_case *what = &gemm->what;
    const gc_shape s = what->shape;
    double *sums = gc_new(arena, s.m * s.n + 1, sizeof *sums, error);
    if (!sums)
        return (gc_known_answer){0};
    seed = gc_mix(seed);
    const gc_matrix a = gc_lines_of(gemm, GC_A), b = gc_lines_of(gemm, GC_B);
    const gc_scales of_a = fill_tables(gemm, GC_A, gc_pow2(least_exponent), spread, seed),
                    of_b = fill_tables(gemm, GC_B, gc_pow2(least_exponent), spread, seed);
    widen_tables(gemm, GC_A, seed);
    widen_tables(gemm, GC_B, seed);
    fill_codes(&a, &of_a, true, seed);
    fill_codes(&b, &of_b, false, seed);
    if (what->beta != 0)
        gc_fill_fractions(gemm->matrices[GC_C], seed);
    for (int64_t i = 0; s.k && i < s.m; i++) {
        int64_t k = live_term(i, s.k, seed);
        double value = gc_value_in(&of_a, i, k, gc_get(&a, i, k));
        for (int64_t j = 0; j < s.n; j++)
            sums[i * s.n + j] = value * gc_value_in(&of_b, j, k, gc_get(&b, j, k));
    }
    bool has_long_scales = what->types.tables[GC_B].scale == GC_F32 && !gc_is_narrow(what->types.d);
    bool is_exact = gc_plain_scalar(what->alpha) == what->alpha && what->beta == 0 && !has_long_scales;
    return (gc_known_answer){.sums = sums, .leeway = is_exact ? 0 : gc_leeway_of_a_coded_term(what->types)};
}
