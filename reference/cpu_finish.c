/* From a tile's residues to its rounded elements: in runs where lines are ordinary, and else one by one. */
#include "core/types.h"
#include "reference/cpu_digits.h"

static inline gc_wide recombine(const gc_crt *crt, gc_sums sums, int limbs) {
    gc_crt_sum sum = {0};
    for (int n = 0; n < crt->count; n++) {
        int32_t residue = sums.residues[n * sums.plane];
        gc_crt_add(&sum, &crt->moduli[n], (uint32_t)residue + (residue < 0 ? crt->moduli[n].value : 0),
                   limbs);
    }
    return gc_crt_finish(&sum, crt, limbs);
}

GC_VECTORIZED static uint32_t finish_element(const gc_exact_plan *plan, const gc_crt *crt, int64_t i,
                                             int64_t j, gc_sums sums) {
    if (gc_is_whole(&plan->a.lines[i]) || gc_is_whole(&plan->b.lines[j]))
        return 0;
    gc_wide product = crt->limbs <= 4   ? recombine(crt, sums, 4)
                      : crt->limbs <= 6 ? recombine(crt, sums, 6)
                                        : recombine(crt, sums, GC_MAX_LIMBS);
    bool plain = plan->only_shifted && gc_is_plain(&plan->a.lines[i]) && gc_is_plain(&plan->b.lines[j]);
    return plain ? gc_finish_plain(plan, i, j, product) : gc_finish_general(plan, i, j, product);
}

/* An integer below 2^240 times two such scales is a normal double, so scaling it is exact. */
static bool is_ordinary(const gc_line *line, int exponent) {
    return gc_is_plain(line) && exponent >= -500 && exponent <= 380;
}

typedef struct column_run {
    _Alignas(64) double scales[GC_DIGIT_RUN];
    uint32_t weights[GC_DIGIT_RUN]; /* times the scale, and zero for an unusual column */
    int unusual[GC_DIGIT_RUN + 1];  /* ends with `count` */
    int64_t first;
    int count;
} column_run;

static void describe_columns(column_run *cols, const gc_line *lines, int64_t first, int count) {
    int *unusual = cols->unusual;
    cols->first = first;
    cols->count = count;
    for (int j = 0; j < count; j++) {
        const gc_line *line = &lines[first + j];
        bool ordinary = is_ordinary(line, line->low);
        cols->scales[j] = ordinary ? gc_pow2(line->low) : 0;
        cols->weights[j] = ordinary ? gc_modp_scaled(line->weight, line->low, false) : 0;
        if (!ordinary)
            *unusual++ = j;
    }
    *unusual = count;
}

/* Stores the ordinary columns. Adding zero makes an exact zero positive. */
GC_WIDELY_VECTORIZED static void store_scaled(const gc_matrix *m, int64_t i, const column_run *cols,
                                              double scale, const double *integers) {
    int64_t start = i * m->row_stride + cols->first * m->col_stride, stride = m->col_stride;
    const int *unusual = cols->unusual;
    for (int first = 0; first < cols->count; first = *unusual++ + 1) {
        const int end = *unusual;
        if (m->type == GC_F64)
            for (int j = first; j < end; j++)
                ((double *)m->data)[start + j * stride] = integers[j] * scale * cols->scales[j] + 0.0;
        else if (m->type == GC_F32)
            for (int j = first; j < end; j++)
                ((float *)m->data)[start + j * stride] = (float)(integers[j] * scale * cols->scales[j] + 0.0);
        else
            for (int j = first; j < end; j++)
                gc_store(m->data, m->type, start + j * stride,
                         gc_round_as(integers[j] * scale * cols->scales[j] + 0.0, gc_format_of(m->type),
                                     GC_NEAREST_EVEN));
    }
}

static uint32_t finish_run(const gc_exact_plan *plan, const gc_digit_crt *crt, int64_t i,
                           const column_run *cols, gc_sums sums) {
    const gc_line *row = &plan->a.lines[i];
    gc_digit_run run;
    gc_recombine_run(&run, crt, sums, cols->count);
    uint32_t share =
        gc_modp_times(gc_project_run(&run, cols->weights), gc_modp_scaled(row->weight, row->low, false));
    _Alignas(64) double rounded[GC_DIGIT_RUN], rest[GC_DIGIT_RUN];
    double scale = copysign(gc_pow2(row->low + gc_exponent(plan->alpha)), plan->alpha);
    if (plan->rounded.type != GC_F64) {
        gc_round_run_to_odd(&run, rounded);
    } else if (plan->rest.data) {
        gc_round_run(&run, rounded, rest);
        store_scaled(&plan->rest, i, cols, scale, rest);
    } else {
        gc_round_run(&run, rounded, NULL);
    }
    store_scaled(&plan->rounded, i, cols, scale, rounded);
    return share;
}

static bool suits_runs(const gc_exact_plan *plan) {
    return plan->only_shifted &&
           (plan->rounded.type == GC_F64 || (gc_precision(plan->rounded.type) <= 51 && !plan->rest.data));
}

uint32_t gc_finish_tile(const gc_exact_plan *plan, const gc_crt *crt, gc_tile tile, gc_sums sums) {
    int bits = plan->a.width + plan->b.width + 64 - gc_leading_zeros((uint64_t)plan->a.entries.cols | 1);
    gc_digit_crt digit_crt;
    bool in_runs = suits_runs(plan) && gc_cut_into_digits(&digit_crt, crt, bits);
    uint64_t projection = 0;
    for (int64_t col = 0; col < tile.cols; col += GC_DIGIT_RUN) {
        column_run cols;
        describe_columns(&cols, plan->b.lines, tile.col + col, (int)gc_min(GC_DIGIT_RUN, tile.cols - col));
        for (int64_t i = tile.row; i < tile.row + tile.rows; i++) {
            int32_t *residues = sums.residues + (i - tile.row) * tile.cols + col;
            for (int n = 0; n < crt->count && i + 1 < tile.row + tile.rows; n++)
                for (int j = 0; j < cols.count; j += 16)
                    __builtin_prefetch(residues + n * sums.plane + tile.cols + j, 0, 2);
            const gc_line *row = &plan->a.lines[i];
            bool as_run = in_runs && is_ordinary(row, row->low + gc_exponent(plan->alpha));
            if (as_run)
                projection += finish_run(plan, &digit_crt, i, &cols, (gc_sums){residues, sums.plane});
            for (int n = 0, j; (j = as_run ? cols.unusual[n] : n) < cols.count; n++)
                projection +=
                    finish_element(plan, crt, i, cols.first + j, (gc_sums){residues + j, sums.plane});
        }
    }
    return gc_modp(projection);
}
