#include "core/walk.h"
#include "reference/blas_threads.h"
#include "src/judge/screen/plain_loop.h"
#include <cblas.h>
#include <omp.h>

/* The surveys are of the run's own line if `by_lines`, and otherwise of each line that it crosses. */
GC_VECTORIZED static void store_magnitudes(float *to, int64_t stride, const gc_walk *walk,
                                           const gc_survey *surveys, bool by_lines, int power) {
    for (int j = 0; j < walk->count; j++)
        to[j * stride] =
            (float)gc_magnitude_entry(walk->values[j], &surveys[by_lines ? walk->row : walk->col + j], power);
}

static void magnitudes(gc_matrix to, gc_matrix lines, const gc_survey *surveys, int power, gc_error *error) {
    if (gc_failed(error))
        return;
    bool by_lines = to.col_stride == 1;
    gc_matrix stored = by_lines ? to : gc_transposed(to), from = by_lines ? lines : gc_transposed(lines);
    gc_walk walk;
#pragma omp parallel for private(walk) if (gc_worth_threads(from))
    for (int64_t band = 0; band < gc_band_count(from); band++)
        for (gc_walk_start(&walk, from, band); gc_walk_next(&walk);)
            store_magnitudes(gc_address_of(&stored, walk.row, walk.col), stored.col_stride, &walk, surveys,
                             by_lines, power);
}

/* Threads share each product by its longer side. */
static void multiply(gc_device *device, gc_matrix a, gc_matrix b, int64_t parts, float *sums, bool add,
                     gc_error *error) {
    (void)device;
    if (gc_failed(error))
        return;
    int64_t m = a.rows / parts, n = b.cols / parts;
    int threads = (double)a.rows * (double)n * (double)a.cols > 1 << 22 ? omp_get_max_threads() : 1;
    int64_t shares = gc_clamp(gc_max(m, n) / 16, 1, gc_ceil_div(threads, parts)), down = m >= n ? shares : 1,
            across = shares / down;
    gc_begin_serial_blas();
#pragma omp parallel for collapse(2) num_threads(threads)
    for (int64_t part = 0; part < parts; part++)
        for (int64_t share = 0; share < shares; share++) {
            int64_t row = gc_part_start(m, share % down, down),
                    rows = gc_part_start(m, share % down + 1, down) - row;
            int64_t col = gc_part_start(n, share % across, across),
                    cols = gc_part_start(n, share % across + 1, across) - col;
            cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, (int)rows, (int)cols, (int)a.cols, 1,
                        gc_address_of(&a, part * m + row, 0), (int)a.row_stride,
                        gc_address_of(&b, 0, part * n + col), (int)b.row_stride, add,
                        sums + (part * m + row) * n + col, (int)n);
        }
    gc_end_serial_blas();
}

GC_VECTORIZED static gc_cell screen_cell(const gc_screen *s, int row, int col) {
    gc_cell cell = {0};
    gc_cell_place at = gc_place_of_cell(s, row, col);
    for (int64_t i = at.row; i < at.row + at.rows; i++)
        for (int64_t j = at.col; j < at.col + at.cols; j++)
            gc_screen_into(&cell, s, i, j);
    return cell;
}

static void screen(const gc_screen *s, gc_cell *cells, gc_error *error) {
    if (gc_failed(error))
        return;
#pragma omp parallel for if (gc_worth_threads(s->d))
    for (int cell = 0; cell < s->cell_rows * s->cell_cols; cell++)
        cells[cell] = screen_cell(s, cell / s->cell_cols, cell % s->cell_cols);
}

GC_VECTORIZED static void shares_of_row(const gc_screen *s, int64_t i, float *to) {
    for (int64_t j = 0; j < s->d.cols; j++)
        to[j] = (float)gc_screen_element(s, i, j).share;
}

static void shares(const gc_screen *s, float *to, gc_error *error) {
    if (gc_failed(error))
        return;
#pragma omp parallel for if (gc_worth_threads(s->d))
    for (int64_t i = 0; i < s->d.rows; i++)
        shares_of_row(s, i, to + i * s->d.cols);
}

static void list_suspects(const gc_screen *s, const int32_t *starts, gc_pick *picks, gc_error *error) {
    if (gc_failed(error))
        return;
#pragma omp parallel for schedule(dynamic) if (gc_worth_threads(s->d))
    for (int cell = 0; cell < s->cell_rows * s->cell_cols; cell++) {
        gc_cell_place at = gc_place_of_cell(s, cell / s->cell_cols, cell % s->cell_cols);
        for (int64_t n = 0, next = starts[cell]; n < at.rows * at.cols && next < starts[cell + 1]; n++) {
            gc_pick pick = gc_pick_in_cell(s, at, n);
            if (pick.key > s->suspect_share)
                picks[next++] = pick;
        }
    }
}

static void gather(const gc_problem *p, gc_matrix d, const int64_t *indices, int count, void *rows,
                   gc_error *error) {
    if (gc_failed(error))
        return;
    double *table = rows;
    int64_t width = gc_gathered_width(p);
    gc_matrix columns = gc_transposed(p->b);
    for (int dot = 0; dot < count; dot++) {
        int64_t i = indices[dot] / d.cols, j = indices[dot] % d.cols;
        for (int at = 0; at < GC_AT_LINES; at++)
            table[dot * width + at] = gc_gathered(p, &d, i, j, at);
    }
    /* All elements take a short stretch in turn, while its rows of B are in the cache. */
#pragma omp parallel for if (width > 1024)
    for (int64_t k = 0; k < p->a.cols; k += 64)
        for (int dot = 0; dot < count; dot++) {
            double *to = table + dot * width + GC_AT_LINES + k;
            int64_t length = gc_min(64, p->a.cols - k);
            gc_load_row(to, &p->a, indices[dot] / d.cols, k, length);
            gc_load_row(to + p->a.cols, &columns, indices[dot] % d.cols, k, length);
        }
}

const gc_screen_ops gc_cpu_screen_ops = {GC_F32, magnitudes,    multiply, screen,
                                         shares, list_suspects, gather,   gc_plain_loop};

const gc_screen_ops *gc_screen_ops_of(const gc_device *device) {
    return gc_device_table(device, &gc_cpu_screen_ops, "gc_cuda_screen_ops");
}
