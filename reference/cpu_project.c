/* The operands' side of the projection that verifies a product. */
#include "core/walk.h"
#include "reference/cpu.h"

enum { run_length = 256 };

static inline uint64_t folded(uint64_t x) {
    return (x & GC_PRIME) + (x >> 31);
}

/* Congruent to gc_modp_of_float(x) · weight, in steps that vectorise. The shifted significand is below 2^62,
 * so it folds into 32 bits; the product is below 2^63, and folds to below 2^33. So 2^31 terms fit a sum. */
static inline uint64_t weighted(double x, uint64_t weight) {
    uint64_t bits = gc_bits(x), field = bits >> 52 & 0x7ff, fraction = bits & ((1ULL << 52) - 1);
    uint64_t significand = field == 0x7ff ? 0 : field ? fraction | 1ULL << 52 : 2 * fraction;
    /* 2^-1075 ≡ 2^10, and 32 ≡ 1 modulo 31. */
    uint64_t turn = field + 10;
    turn = (turn & 31) + (turn >> 5);
    turn = (turn & 31) + (turn >> 5);
    turn = turn > 30 ? turn - 31 : turn;
    uint64_t signed_weight = weight ^ ((0 - (bits >> 63)) & GC_PRIME);
    return folded((folded(folded(significand) << turn) & UINT32_MAX) * (signed_weight & UINT32_MAX));
}

/* For a block whose lines lie along memory. */
GC_WIDELY_VECTORIZED static void add_lines(unsigned long long *restrict sums, const gc_matrix *block,
                                           const gc_line *lines) {
    _Alignas(64) double values[run_length];
    for (int64_t i = 0, count = block->cols; i < block->rows; i++) {
        for (int64_t k = 0; k < count; k += 8)
            gc_prefetch_entry(block, i + 2, k);
        gc_load_row(values, block, i, 0, count);
        for (int64_t k = 0; k < count; k++)
            sums[k] += weighted(values[k], lines[i].weight);
    }
}

GC_WIDELY_VECTORIZED static void add_columns(unsigned long long *restrict sums, const gc_matrix *block,
                                             const gc_line *lines) {
    _Alignas(64) double values[run_length];
    _Alignas(64) uint64_t weights[run_length];
    gc_matrix columns = gc_transposed(*block);
    for (int64_t first = 0; first < columns.cols; first += run_length) {
        int64_t count = gc_min(run_length, columns.cols - first);
        for (int64_t i = 0; i < count; i++)
            weights[i] = lines[first + i].weight;
        for (int64_t k = 0; k < columns.rows; k++) {
            for (int64_t i = 0; i < count; i += 8)
                gc_prefetch_entry(&columns, k, first + run_length + i);
            gc_load_row(values, &columns, k, first, count);
            uint64_t sum = 0;
            for (int64_t i = 0; i < count; i++)
                sum += weighted(values[i], weights[i]);
            sums[k] += sum;
        }
    }
}

void gc_cpu_project(const gc_side *side, int64_t first, int64_t count, unsigned long long *sums,
                    gc_error *error) {
    if (gc_failed(error))
        return;
    gc_matrix all = gc_block(side->entries, 0, first, side->entries.rows, count);
    bool by_lines = gc_lies_by_rows(all) ? count >= GC_BAND_ROWS : all.rows < GC_BAND_ROWS;
    int64_t step = by_lines ? run_length : GC_BAND_ROWS;
#pragma omp parallel for if (gc_worth_threads(all))
    for (int64_t k = 0; k < count; k += step) {
        gc_matrix block = gc_block(all, 0, k, all.rows, gc_min(step, count - k));
        if (by_lines)
            add_lines(sums + k, &block, side->lines);
        else
            add_columns(sums + k, &block, side->lines);
    }
}

void gc_cpu_dot(const unsigned long long *x, const unsigned long long *y, int64_t count,
                unsigned long long *total, gc_error *error) {
    for (int64_t k = 0; k < count && !gc_failed(error); k++)
        *total += gc_modp_times(gc_modp(x[k]), gc_modp(y[k]));
}
