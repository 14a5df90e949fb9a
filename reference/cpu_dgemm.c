/* A tile from residues in doubles, multiplied by DGEMM. */
#include "core/walk.h"
#include "reference/cpu.h"
#include <cblas.h>

/* A panel of one side as integers, stored in the order of the operand's own memory. */
typedef struct panel {
    double *integers, *residues;
    int64_t lines, depth;
    bool by_lines;
    int width;
} panel;

enum { lines_at_once = 256 };

GC_WIDELY_VECTORIZED static void fill_panel(panel *p, const gc_side *side, int64_t first_line,
                                            int64_t first_k) {
    gc_matrix block = gc_block(side->entries, first_line, first_k, p->lines, p->depth);
    double bound = gc_pow2(side->width);
    p->width = side->width;
    p->by_lines = gc_lies_by_rows(block);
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

/* Leaves modulus/2 + 256 at most: each reduction takes 51 bits off what exceeds modulus/2. */
GC_WIDELY_VECTORIZED static void reduce(const panel *p, double modulus) {
    double r = 1 / modulus, *to = p->residues;
    const double *from = p->integers;
    int64_t count = p->lines * p->depth;
    if (p->width <= 59)
        for (int64_t i = 0; i < count; i++)
            to[i] = gc_reduced(from[i], modulus, r);
    else
        for (int64_t i = 0; i < count; i++)
            to[i] = gc_reduced(gc_reduced(from[i], modulus, r), modulus, r);
    if (p->width > 109)
        for (int64_t i = 0; i < count; i++)
            to[i] = gc_reduced(to[i], modulus, r);
}

/* Leaves `products` zero, which spares DGEMM a pass of its own. */
GC_WIDELY_VECTORIZED static void fold(int32_t *sums, double *products, int64_t count, double modulus) {
    double r = 1 / modulus;
    for (int64_t i = 0; i < count; i++) {
        sums[i] = (int32_t)gc_reduced(products[i] + sums[i], modulus, r);
        products[i] = 0;
    }
}

static size_t sum_bytes(int moduli, int64_t rows, int64_t cols) {
    return (size_t)gc_plane_size(rows, cols) * (sizeof(double) + (size_t)moduli * sizeof(int32_t));
}

size_t gc_dgemm_workspace_bytes(int moduli, int64_t rows, int64_t cols, int64_t depth) {
    return sum_bytes(moduli, rows, cols) + (size_t)(2 * (rows + cols) * depth) * sizeof(double);
}

uint32_t gc_dgemm_tile(const gc_exact_plan *plan, const gc_crt *crt, gc_tile tile, int64_t depth,
                       void *workspace) {
    int64_t plane = gc_plane_size(tile.rows, tile.cols), terms = plan->a.entries.cols;
    size_t zeros = sum_bytes(crt->count, tile.rows, tile.cols);
    double *products = memset(workspace, 0, zeros), *panels = products + zeros / sizeof(double);
    gc_sums sums = {(int32_t *)(products + plane), plane};
    panel a = {.integers = panels, .residues = panels + tile.rows * depth, .lines = tile.rows};
    panels += 2 * tile.rows * depth;
    panel b = {.integers = panels, .residues = panels + tile.cols * depth, .lines = tile.cols};
    for (int64_t k = 0; k < terms; k += depth) {
        a.depth = b.depth = gc_min(depth, terms - k);
        fill_panel(&a, &plan->a, tile.row, k);
        fill_panel(&b, &plan->b, tile.col, k);
        for (int n = 0; n < crt->count; n++) {
            double modulus = crt->moduli[n].value;
            reduce(&a, modulus);
            reduce(&b, modulus);
            cblas_dgemm(CblasRowMajor, a.by_lines ? CblasNoTrans : CblasTrans,
                        b.by_lines ? CblasTrans : CblasNoTrans, (int)a.lines, (int)b.lines, (int)a.depth, 1,
                        a.residues, (int)(a.by_lines ? a.depth : a.lines), b.residues,
                        (int)(b.by_lines ? b.depth : b.lines), 1, products, (int)b.lines);
            fold(sums.residues + n * plane, products, tile.rows * tile.cols, modulus);
        }
    }
    return gc_finish_tile(plan, crt, tile, sums);
}
