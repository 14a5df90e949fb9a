#include "src/commands/test/probe/distinct_scales.h"
#include "src/arithmetic/scaled.h"
#include "src/commands/test/probe/coded.h"
#include "src/problem/coded_gemm.h"

enum { worth_threads = 1 << 19 };

/* For the passes that show one operand in one round, in units of gc_shape_cost. */
static const double most_cost = 1e9, cost_of_a_call = 1e6;

/* Of A and of B. None is 1, and they do not cancel. */
static const double tensor_scales[] = {4, 0.5};

static const gc_role table_roles[] = {GC_A_SCALE, GC_B_SCALE, GC_A_ZERO, GC_B_ZERO};

/* ---- Tables ---- */

/* The values that entries may take, in rising order. Scales have `places` bits of fraction. */
typedef struct ladder {
    int64_t rungs;
    int least_exponent, places;
    bool of_zeros;
} ladder;

static double rung_of(ladder l, int64_t index) {
    int64_t per_binade = 1LL << l.places;
    return l.of_zeros ? (double)index
                      : ldexp((double)(per_binade + index % per_binade),
                              l.least_exponent + (int)(index / per_binade) - l.places);
}

/* Every term is exact in D, and every dequantised code in f16. Two ranges of 18 binades fit the 35 bits that
 * Blackwell's fp4 unit keeps below the largest scales of a step. */
static ladder ladder_for(const gc_case *what, gc_role table, int bits) {
    const gc_signature types = what->types;
    gc_role operand = gc_operand_of_table(table);
    gc_type type = gc_type_in(types, table), codes = gc_type_in(types, operand);
    if (table == GC_A_ZERO + operand)
        return (ladder){(int64_t)gc_info_of(codes)->largest + 1, .of_zeros = true};
    int factors = types.tables[GC_A].scale && types.tables[GC_B].scale ? 2 : 1;
    bool must_fit_f16 = factors > 1 && (types.d == GC_F16 || what->allowed.accumulate == GC_F16 ||
                                        what->allowed.reduction == GC_F16);
    gc_format format = gc_format_of(type);
    int least = (int)gc_max(must_fit_f16 ? -6 : -9, format.min_exponent),
        most = (int)gc_min(must_fit_f16 ? 6 : 8, format.max_exponent - 1);
    /* A kernel may scale a code and its zero point apart. */
    int own_bits = format.precision - (types.tables[operand].zero ? gc_type_bits(codes) : 0);
    int places = (int)gc_clamp(gc_min(bits, gc_precision(types.d)) / factors, 1, own_bits) - 1;
    return (ladder){(int64_t)(most - least + 1) << places, least, places, false};
}

/* How far apart equal entries lie. It is odd, and divides neither side of the table, since a wrong index is
 * mostly off by a power of two or by whole lines. */
static int64_t period_of(ladder l, gc_matrix table) {
    int64_t period = (l.rungs - 1) | 1;
    while (period > 3 && (table.rows % period == 0 || table.cols % period == 0))
        period -= 2;
    return period;
}

/* It visits every rung of the period, and takes neighbours far apart. */
static int64_t step_for(int64_t period) {
    for (int64_t step = period * 5 / 13;; step++) {
        int64_t x = period, y = step;
        while (y) {
            int64_t rest = x % y;
            x = y, y = rest;
        }
        if (x == 1)
            return step;
    }
}

/* Write an entry's place in base `period`. Round 0 tells its last digit, and round r the sum of that and
 * digit r. So two places that agree in every round are the same. */
static void fill_table(gc_matrix table, ladder l, int64_t round, uint64_t seed) {
    int64_t period = period_of(l, table), step = step_for(period), first = (int64_t)(seed % (uint64_t)period);
    table = gc_by_lines(table);
    for (int64_t i = 0; i < table.rows; i++)
        for (int64_t j = 0; j < table.cols; j++) {
            int64_t place = i * table.cols + j, shifted = round ? place : 0;
            for (int64_t r = 0; r < round; r++)
                shifted /= period;
            gc_set(&table, i, j, rung_of(l, (first + (place + shifted) % period * step) % period));
        }
}

static int64_t count_rounds(const gc_case *what, int bits) {
    int64_t most = 1;
    for (int i = 0; i < GC_COUNT(table_roles); i++) {
        gc_matrix table = gc_matrix_for(what, table_roles[i]);
        if (!gc_type_in(what->types, table_roles[i]))
            continue;
        int64_t period = period_of(ladder_for(what, table_roles[i], bits), table), digits = 0;
        for (int64_t last = table.rows * table.cols - 1; last > 0; last /= period)
            digits++;
        most = gc_max(most, digits);
    }
    return most;
}

/* ---- Passes ---- */

/* The terms of the shorter block, or all of K. */
static int64_t block_length(const gc_case *what) {
    const gc_tables *a = &what->types.tables[GC_A], *b = &what->types.tables[GC_B];
    int64_t length =
        gc_min(a->scale ? a->block.cols : GC_WHOLE_SIDE, b->scale ? b->block.rows : GC_WHOLE_SIDE);
    return gc_max(gc_min(length, what->shape.k), 1);
}

static int64_t lines_of(const gc_case *what, gc_role operand) {
    return operand == GC_A ? what->shape.m : what->shape.n;
}

/* Of one round. Where K is one block, a single pass shows both operands. */
static int64_t passes_with_sparse(const gc_case *what, gc_role sparse) {
    int64_t blocks = gc_ceil_div(what->shape.k, block_length(what));
    if (sparse == GC_B && (blocks < 2 || !what->types.tables[GC_A].scale))
        return 0;
    double affordable = most_cost / (cost_of_a_call + gc_shape_cost(what->shape));
    return gc_max(gc_min(gc_ceil_div(blocks, gc_max(lines_of(what, sparse), 1)), (int64_t)affordable), 1);
}

static int64_t passes_in_a_round(const gc_case *what) {
    return passes_with_sparse(what, GC_A) + passes_with_sparse(what, GC_B);
}

int64_t gc_distinct_scale_passes(const gc_case *what, int bits) {
    return count_rounds(what, bits) * passes_in_a_round(what);
}

/* ---- Codes ---- */

/* Which term each line of the sparse operand keeps. */
typedef struct turns {
    int64_t terms, block_length, first_block;
    uint64_t seed;
} turns;

static int64_t live_term(const turns *t, int64_t line) {
    int64_t first = (t->first_block + line) % gc_ceil_div(t->terms, t->block_length) * t->block_length;
    return first +
           (int64_t)(gc_mix(t->seed + (uint64_t)line) % (uint64_t)gc_min(t->block_length, t->terms - first));
}

/* Without turns, the operand is dense. */
static void fill_codes(const gc_matrix *codes, const gc_scales *s, const turns *t, uint64_t seed) {
    const gc_type_info *info = gc_info_of(codes->type);
#pragma omp parallel for if (codes->rows * codes->cols > worth_threads)
    for (int64_t line = 0; line < codes->rows; line++) {
        uint64_t word = gc_mix(seed + (uint64_t)line);
        int64_t live = t && codes->cols ? live_term(t, line) : 0;
        for (int64_t k = 0; k < codes->cols;) {
            double zero = gc_zero_at(s, line, k);
            const uint64_t nothing = gc_encode(zero, codes->type),
                           ones[] = {gc_encode(zero < info->largest ? zero + 1 : zero - 1, codes->type),
                                     gc_encode(zero > 0 || !s->zeros.data ? zero - 1 : 1, codes->type)};
            for (int64_t end = gc_end_of_block(s, k, codes->cols); k < end; k++)
                gc_store_code(info, codes->data, line * codes->row_stride + k * codes->col_stride,
                              t && k != live ? nothing : ones[gc_mix(word + (uint64_t)k) & 1]);
        }
    }
}

static void fill_tables(const gc_gemm *gemm, int bits, int64_t round, uint64_t seed) {
    for (int i = 0; i < GC_COUNT(table_roles); i++)
        if (gc_type_in(gemm->what.types, table_roles[i]))
            fill_table(gemm->matrices[table_roles[i]], ladder_for(&gemm->what, table_roles[i], bits), round,
                       gc_mix(seed + (uint64_t)i));
    for (gc_role operand = GC_A; operand <= GC_B; operand++)
        if (gemm->what.types.tables[operand].tensor_scale)
            gc_set(&gemm->matrices[GC_A_TENSOR_SCALE + operand], 0, 0, tensor_scales[operand]);
}

/* The top rung has every bit, so a kernel that rounds its scales still fails. */
static void make_scales_equal(const gc_gemm *gemm, int bits) {
    for (gc_role role = GC_A_SCALE; role <= GC_B_SCALE; role++) {
        if (!gc_type_in(gemm->what.types, role))
            continue;
        const gc_matrix *table = &gemm->matrices[role];
        ladder l = ladder_for(&gemm->what, role, bits);
        for (int64_t i = 0; i < table->rows; i++)
            for (int64_t j = 0; j < table->cols; j++)
                gc_set(table, i, j, rung_of(l, l.rungs - 1));
    }
}

gc_known_answer gc_fill_distinct_scales(gc_arena *arena, const gc_gemm *gemm, const gc_probe *probe, int bits,
                                        int64_t pass, gc_error *error) {
    const gc_case *what = &gemm->what;
    const gc_shape s = what->shape;
    double *sums = gc_new(arena, s.m * s.n + 1, sizeof *sums, error);
    if (!sums)
        return (gc_known_answer){0};
    int64_t turn = pass % passes_in_a_round(what), of_a = passes_with_sparse(what, GC_A);
    gc_role sparse = turn < of_a ? GC_A : GC_B;
    /* The passes of a round go on from one another, so only they share a start. */
    uint64_t of_round = gc_mix(gc_mix(probe->seed) + (uint64_t)(pass - turn)),
             own = gc_mix(of_round + (uint64_t)turn);
    const turns t = {
        s.k, block_length(what),
        (int64_t)(of_round >> 33) + (sparse == GC_A ? turn : turn - of_a) * lines_of(what, sparse), own};
    fill_tables(gemm, bits, pass / passes_in_a_round(what), ~own);
    if (probe->equal_scales)
        make_scales_equal(gemm, bits);
    const gc_matrix codes[] = {gc_lines_of(gemm, GC_A), gc_lines_of(gemm, GC_B)};
    const gc_scales scales[] = {gc_scales_in(gemm, GC_A), gc_scales_in(gemm, GC_B)};
    for (gc_role operand = GC_A; operand <= GC_B; operand++)
        fill_codes(&codes[operand], &scales[operand], operand == sparse ? &t : NULL, gc_mix(own + operand));
    /* Any other C would hide the small terms. */
    if (what->beta != 0)
        gc_fill_zeros(gemm->matrices[GC_C]);
    for (int64_t i = 0; s.k && i < s.m; i++)
        for (int64_t j = 0; j < s.n; j++) {
            int64_t k = live_term(&t, sparse == GC_A ? i : j);
            sums[i * s.n + j] = gc_value_in(&scales[GC_A], i, k, gc_get(&codes[GC_A], i, k)) *
                                gc_value_in(&scales[GC_B], j, k, gc_get(&codes[GC_B], j, k));
        }
    bool is_exact = gc_plain_scalar(what->alpha) == what->alpha;
    return (gc_known_answer){.sums = sums, .leeway = is_exact ? 0 : gc_leeway_of_a_coded_term(what->types)};
}
