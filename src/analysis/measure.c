#include "src/analysis/measure.h"
#include "src/analysis/envelope.h"
#include <stdlib.h>

enum { most_cells = 1024 };

static gc_screen make_screen(const gc_truth *truth, gc_matrix d, gc_arithmetic allowed, double multiplier) {
    double roundoff = gc_unit_roundoff(allowed.accumulate);
    gc_screen screen = {.truth = *truth,
                        .d = d,
                        .unit_roundoff = roundoff,
                        .walk = multiplier * roundoff / 4,
                        .once = roundoff,
                        .underflow = 2 * gc_ulp(0, gc_format_of(allowed.accumulate)) *
                                     fmax(fabs(truth->problem.alpha), 1)};
    if (gc_allows_tensor_cores(truth->problem.a.type, allowed))
        screen.drift = roundoff / 4;
    if (allowed.math == GC_MATH_TF32)
        screen.once += 0x1p-9;
    if (allowed.reduction != allowed.accumulate)
        screen.once += multiplier * gc_unit_roundoff(allowed.reduction);
    screen.cell_cols = (int)gc_min(d.cols, most_cells / gc_min(d.rows, 32));
    screen.cell_rows = (int)gc_min(d.rows, most_cells / screen.cell_cols);
    return screen;
}

gc_measurement gc_screen_result(gc_arena *arena, const gc_truth *truth, gc_matrix d, gc_arithmetic allowed,
                                double multiplier, gc_error *error) {
    gc_measurement m = {.screen = make_screen(truth, gc_matrix_in(arena, arena->device->memory, d, error),
                                              allowed, multiplier)};
    int count = m.screen.cell_rows * m.screen.cell_cols;
    m.cells = gc_allocate(arena, arena->device->memory, count, sizeof *m.cells, error);
    gc_analysis_ops_of(arena->device)->screen(&m.screen, m.cells, error);
    m.cells = gc_download(arena, m.cells, count, sizeof *m.cells, error);
    for (int cell = 0; m.cells && cell < count; cell++)
        gc_merge_cells(&m.total, &m.cells[cell]);
    m.metrics = (gc_metrics){.error_norm = sqrt(m.total.error_squares) / truth->scale,
                             .exact_norm = sqrt(m.total.exact_squares) / truth->scale,
                             .outward_error = m.total.outward_error / truth->scale,
                             .exact_size = m.total.exact_size / truth->scale,
                             .max_error = m.total.by_error.key,
                             .max_ulp = m.total.max_ulp,
                             .bound_share = m.total.max_bound_share,
                             .elements = d.rows * d.cols,
                             .misrounded = m.total.misrounded,
                             .non_finite = m.total.non_finite,
                             .digest = m.total.digest};
    return m;
}

gc_metrics gc_measure(gc_device *device, const gc_truth *truth, gc_matrix d, gc_error *error) {
    gc_arena arena = {.device = device};
    gc_metrics metrics = {0};
    if (d.rows && d.cols)
        metrics = gc_screen_result(&arena, truth, d,
                                   gc_resolve_arithmetic((gc_arithmetic){0}, truth->problem.a.type), 1, error)
                      .metrics;
    gc_arena_free(&arena);
    return metrics;
}

bool gc_select(gc_selection *selection, int64_t index) {
    for (int i = 0; i < selection->count; i++)
        if (selection->indices[i] == index)
            return false;
    selection->indices[selection->count++] = index;
    return true;
}

static int descending(gc_pick x, gc_pick y) {
    return x.index == y.index ? 0 : gc_better_pick(x, y).index == x.index ? -1 : 1;
}

static int by_share(const void *x, const void *y) {
    return descending(((const gc_cell *)x)->by_share, ((const gc_cell *)y)->by_share);
}

static int by_error(const void *x, const void *y) {
    return descending(((const gc_cell *)x)->by_error, ((const gc_cell *)y)->by_error);
}

gc_selection gc_select_elements(gc_measurement *m, int budget) {
    int64_t elements = m->metrics.elements;
    int cells = m->screen.cell_rows * m->screen.cell_cols;
    gc_selection selection = {0};
    selection.sampled = (int)(elements <= budget ? elements : budget * 2 / 3);
    for (int i = 0; i < selection.sampled; i++) {
        int64_t first = gc_part_start(elements, i, selection.sampled),
                end = gc_part_start(elements, i + 1, selection.sampled);
        gc_select(&selection, first + (int64_t)(gc_mix((uint64_t)i) % (uint64_t)(end - first)));
    }
    /* The largest errors are always replayed: a fault far beyond all rounding is among them, whatever the
     * screen expected of its element. */
    qsort(m->cells, (size_t)cells, sizeof *m->cells, by_error);
    for (int cell = 0; cell < gc_min(cells, gc_max(budget / 12, 1)) && selection.count < budget; cell++)
        gc_select(&selection, m->cells[cell].by_error.index);
    qsort(m->cells, (size_t)cells, sizeof *m->cells, by_share);
    for (int cell = 0; cell < cells && selection.count < budget; cell++)
        gc_select(&selection, m->cells[cell].by_share.index);
    return selection;
}
