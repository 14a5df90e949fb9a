/* The exact product on the CPU: residues below 2^22 in doubles, multiplied by DGEMM. */
#include "core/types.h"
#include "core/walk.h"
#include "reference/ops.h"
#include <cblas.h>

/* 512 products of residues, and the reduced sum of earlier ones, stay below 2^53. */
enum { panel_depth = 512, largest_modulus = (1 << 23) - 1024 };

static void survey(gc_matrix entries, gc_survey *surveys, gc_error *error) {
    if (gc_failed(error))
        return;
    gc_walk walk;
#pragma omp parallel for private(walk) if (gc_worth_threads(entries))
    for (int64_t band = 0; band < gc_band_count(entries); band++)
        for (gc_walk_start(&walk, entries, band); gc_walk_next(&walk);) {
            gc_survey line = surveys[walk.row];
            for (int k = 0; k < walk.count; k++)
                gc_survey_entry(&line, walk.values[k]);
            surveys[walk.row] = line;
        }
}

static void count_reach(const gc_side *side, gc_reach *reach, gc_error *error) {
    if (gc_failed(error))
        return;
    unsigned long long *above = reach->above, *below = reach->below;
    int precision = gc_precision(side->entries.type);
    gc_walk walk;
#pragma omp parallel for private(walk) if (gc_worth_threads(side->entries)) reduction(+ : above[:GC_REACH_BINS], below[:GC_REACH_BINS])
    for (int64_t band = 0; band < gc_band_count(side->entries); band++)
        for (gc_walk_start(&walk, side->entries, band); gc_walk_next(&walk);)
            for (int k = 0, up, down; k < walk.count; k++)
                if (gc_reach_of(walk.values[k], side->lines[walk.row].centre, precision, &up, &down)) {
                    above[up]++;
                    below[down]++;
                }
}

static void list_outliers(const gc_side *side, gc_error *error) {
    if (gc_failed(error))
        return;
    gc_walk walk;
#pragma omp parallel for private(walk) if (gc_worth_threads(side->entries))
    for (int64_t band = 0; band < gc_band_count(side->entries); band++)
        for (gc_walk_start(&walk, side->entries, band); gc_walk_next(&walk);) {
            gc_line *line = &side->lines[walk.row];
            for (int k = 0; line->slots && k < walk.count; k++)
                if (gc_is_outlier(walk.values[k], line, side->width) && line->outliers++ < line->slots)
                    side->outlier_columns[line->first_slot + line->outliers - 1] = (int32_t)(walk.col + k);
        }
}

static void project(const gc_side *side, int64_t first, int64_t count, unsigned long long *sums,
                    gc_error *error) {
    if (gc_failed(error))
        return;
    gc_matrix columns = gc_transposed(gc_block(side->entries, 0, first, side->entries.rows, count));
    gc_walk walk;
#pragma omp parallel for private(walk) if (gc_worth_threads(columns))
    for (int64_t band = 0; band < gc_band_count(columns); band++)
        for (gc_walk_start(&walk, columns, band); gc_walk_next(&walk);) {
            uint64_t sum = 0;
            for (int i = 0; i < walk.count; i++)
                sum += gc_modp_times(gc_modp_of_float(walk.values[i]), side->lines[walk.col + i].weight);
            sums[walk.row] += sum;
        }
}

static void dot(const unsigned long long *x, const unsigned long long *y, int64_t count,
                unsigned long long *total, gc_error *error) {
    for (int64_t k = 0; k < count && !gc_failed(error); k++)
        *total += gc_modp_times(gc_modp(x[k]), gc_modp(y[k]));
}

/* A panel of one side as integers, stored in the order of the operand's own memory. */
typedef struct panel {
    double *integers, *residues;
    int64_t lines, depth;
    bool by_lines;
    int width;
} panel;

enum { lines_at_once = 256 };

GC_VECTORIZED static void fill_panel(panel *p, const gc_side *side, int64_t first_line, int64_t first_k) {
    gc_matrix block = gc_block(side->entries, first_line, first_k, p->lines, p->depth);
    double bound = gc_pow2(side->width);
    p->width = side->width;
    p->by_lines = llabs(block.col_stride) <= llabs(block.row_stride);
    for (int64_t i = 0; p->by_lines && i < p->lines; i++) {
        double *row = p->integers + i * p->depth;
        gc_scale scale = gc_scale_of(&side->lines[first_line + i]);
        gc_load_row(row, &block, i, 0, p->depth);
        for (int64_t k = 0; k < p->depth; k++)
            row[k] = gc_windowed(row[k], scale, bound);
    }
    block = gc_transposed(block);
    for (int64_t first = 0; !p->by_lines && first < p->lines; first += lines_at_once) {
        int64_t count = gc_min(lines_at_once, p->lines - first);
        gc_scale scales[lines_at_once];
        for (int64_t i = 0; i < count; i++)
            scales[i] = gc_scale_of(&side->lines[first_line + first + i]);
        for (int64_t k = 0; k < p->depth; k++) {
            double *row = p->integers + k * p->lines + first;
            gc_load_row(row, &block, k, first, count);
            for (int64_t i = 0; i < count; i++)
                row[i] = gc_windowed(row[i], scales[i], bound);
        }
    }
}

/* Takes out the nearest multiple of the modulus, as nearly as a double can name it. The FMA is exact, and
 * leaves |x|/2^51 + modulus/2 at most. */
static inline double reduced(double x, double modulus, double reciprocal) {
    return fma(-rint(x * reciprocal), modulus, x);
}

GC_VECTORIZED static void reduce(double *to, const double *from, int64_t count, double modulus, int width) {
    double r = 1 / modulus;
    if (width <= 56)
        for (int64_t i = 0; i < count; i++)
            to[i] = reduced(from[i], modulus, r);
    else
        for (int64_t i = 0; i < count; i++)
            to[i] = reduced(reduced(reduced(from[i], modulus, r), modulus, r), modulus, r);
}

static inline gc_wide recombine(const gc_crt *crt, const double *sums, int64_t plane, int limbs) {
    gc_crt_sum sum = {0};
    for (int n = 0; n < crt->count; n++) {
        int32_t residue = (int32_t)sums[n * plane];
        gc_crt_add(&sum, &crt->moduli[n], (uint32_t)residue + (residue < 0 ? crt->moduli[n].value : 0),
                   limbs);
    }
    return gc_crt_finish(&sum, crt, limbs);
}

GC_VECTORIZED static uint32_t finish(const gc_exact_plan *plan, gc_tile tile, const double *sums,
                                     int64_t plane) {
    uint64_t projection = 0;
    for (int64_t i = tile.row; i < tile.row + tile.rows; i++)
        for (int64_t j = tile.col; j < tile.col + tile.cols; j++, sums++) {
            if (gc_is_whole(&plan->a.lines[i]) || gc_is_whole(&plan->b.lines[j]))
                continue;
            gc_wide product = plan->crt.limbs <= 4   ? recombine(&plan->crt, sums, plane, 4)
                              : plan->crt.limbs <= 6 ? recombine(&plan->crt, sums, plane, 6)
                                                     : recombine(&plan->crt, sums, plane, GC_MAX_LIMBS);
            bool plain =
                plan->only_shifted && gc_is_plain(&plan->a.lines[i]) && gc_is_plain(&plan->b.lines[j]);
            projection +=
                plain ? gc_finish_plain(plan, i, j, product) : gc_finish_general(plan, i, j, product);
        }
    return gc_modp(projection);
}

/* The padding keeps the planes, which are read side by side, out of each other's cache sets. */
static int64_t plane_size(int64_t rows, int64_t cols) {
    return rows * cols + 24;
}

static size_t workspace_bytes(int moduli, int64_t rows, int64_t cols, int64_t depth) {
    return (size_t)(moduli * plane_size(rows, cols) + 2 * (rows + cols) * depth) * sizeof(double);
}

static bool compute_tile(gc_device *device, const gc_exact_plan *plan, gc_tile tile, int64_t depth,
                         void *workspace, unsigned long long *projection, gc_error *error) {
    (void)device, (void)error;
    int64_t plane = plane_size(tile.rows, tile.cols), terms = plan->a.entries.cols;
    double *sums = workspace, *panels = sums + plan->crt.count * plane;
    panel a = {.integers = panels, .residues = panels + tile.rows * depth, .lines = tile.rows};
    panels += 2 * tile.rows * depth;
    panel b = {.integers = panels, .residues = panels + tile.cols * depth, .lines = tile.cols};
    for (int64_t k = 0; k < terms; k += depth) {
        a.depth = b.depth = gc_min(depth, terms - k);
        fill_panel(&a, &plan->a, tile.row, k);
        fill_panel(&b, &plan->b, tile.col, k);
        for (int n = 0; n < plan->crt.count; n++) {
            double modulus = plan->crt.moduli[n].value, *sum = sums + n * plane;
            reduce(a.residues, a.integers, a.lines * a.depth, modulus, a.width);
            reduce(b.residues, b.integers, b.lines * b.depth, modulus, b.width);
            cblas_dgemm(CblasRowMajor, a.by_lines ? CblasNoTrans : CblasTrans,
                        b.by_lines ? CblasTrans : CblasNoTrans, (int)a.lines, (int)b.lines, (int)a.depth, 1,
                        a.residues, (int)(a.by_lines ? a.depth : a.lines), b.residues,
                        (int)(b.by_lines ? b.depth : b.lines), k > 0, sum, (int)b.lines);
            reduce(sum, sum, tile.rows * tile.cols, modulus, 53);
        }
    }
    uint32_t share = finish(plan, tile, sums, plane);
#pragma omp atomic
    *projection += share;
    return true;
}

const gc_exact_ops gc_cpu_exact_ops = {.largest_modulus = largest_modulus,
                                       .panel_depth = panel_depth,
                                       .largest_tile = 512,
                                       .threaded = true,
                                       .bit_cost_per_term = 1.0 / 7500,
                                       .bit_cost_per_entry = 0.003,
                                       .terms_per_sampled_term = 1 << 15,
                                       .survey = survey,
                                       .count_reach = count_reach,
                                       .list_outliers = list_outliers,
                                       .project = project,
                                       .dot = dot,
                                       .workspace_bytes = workspace_bytes,
                                       .compute_tile = compute_tile};

const gc_exact_ops *gc_fastest_cpu_exact_ops(void) {
    return &gc_cpu_exact_ops;
}
