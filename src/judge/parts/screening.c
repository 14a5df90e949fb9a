#include "src/judge/parts/screening.h"
#include "src/judge/hypotheses/allowance.h"
#include "src/judge/opened.h"

typedef struct screening {
    gc_arena *arena;
    const gc_part *parts;
    int64_t count;
    gc_stacked_truth stack;
    gc_matrix d; /* stacked on a GPU */
    gc_screened_part *found;
    gc_error *error;
} screening;

int64_t gc_count_screenable(const gc_device *device, const gc_part *parts, int64_t count) {
    return gc_count_stackable(device, parts, count, GC_TRUTH_BYTES,
                              gc_truth_bytes_per_line(parts->problem.a.cols));
}

static void screen_on_cpu(const screening *s, const gc_assumptions *given, gc_cell *cells) {
    enum { most_bands = 16 };
#pragma omp parallel for schedule(dynamic) if (s->count >= most_bands)
    for (int64_t i = 0; i < s->count; i++) {
        gc_screen screen = gc_make_screen(&(gc_truth_band){s->found[i].truth, .d = s->parts[i].d}, given);
        screen.measures_level = true;
        screen.cell_rows = (int)gc_min(screen.d.rows, most_bands);
        screen.cell_cols = 1;
        gc_cell bands[most_bands];
        gc_run_screen(s->arena->device, &screen, given, bands, s->error);
        for (int band = 0; band < screen.cell_rows; band++)
            gc_merge_cells(&cells[i], &bands[band]);
    }
}

static void screen_on_gpu(const screening *s, const gc_assumptions *given, gc_cell *cells) {
    gc_screen screen = gc_make_screen(&(gc_truth_band){s->stack.whole, .d = s->d}, given);
    int32_t *rows = gc_new(s->arena, s->count, sizeof *rows, s->error);
    for (int64_t i = 0; rows && i < s->count; i++)
        rows[i] = (int32_t)s->parts[i].d.rows;
    screen.measures_level = true;
    screen.rows_of_parts = gc_upload(s->arena, rows, s->count, sizeof *rows, s->error);
    screen.cols_per_part = s->stack.layout.parts_of_b > 1 ? s->d.cols : 0;
    screen.cell_rows = (int)s->count;
    screen.cell_cols = (int)gc_clamp(GC_MOST_CELLS / s->count, 1, gc_ceil_div(s->d.cols, 32));
    int64_t all = s->count * screen.cell_cols;
    gc_cell *columns = gc_allocate(s->arena, GC_DEVICE, all, sizeof *columns, s->error);
    gc_run_screen(s->arena->device, &screen, given, columns, s->error);
    columns = gc_download(s->arena, columns, all, sizeof *columns, s->error);
    for (int64_t i = 0; columns && i < all; i++)
        gc_merge_cells(&cells[i / screen.cell_cols], &columns[i]);
}

static const gc_cell *screen_under(const screening *s, const gc_assumptions *given) {
    gc_cell *cells = gc_new(s->arena, s->count, sizeof *cells, s->error);
    if (cells && s->arena->device->memory == GC_HOST)
        screen_on_cpu(s, given, cells);
    else if (cells)
        screen_on_gpu(s, given, cells);
    return gc_failed(s->error) ? NULL : cells;
}

static void find_truths(screening *s, const gc_opened_result *first, const double *const *biases) {
    gc_stacked layout = gc_stack_operands(s->arena, s->parts, s->count, s->error);
    layout.problem.alpha = first->given.what.alpha;
    layout.problem.beta = first->given.what.beta;
    if (s->arena->device->memory == GC_DEVICE)
        s->d = gc_stack_results(s->arena, s->parts, s->count, s->error);
    if (!gc_failed(s->error))
        s->stack = gc_find_stacked_truth(s->arena, &layout, s->parts->d.type, s->error);
    for (int64_t i = 0; i < s->count && !gc_failed(s->error); i++) {
        s->found[i].truth = gc_truth_of_part(&s->stack, i, s->parts[i].d.rows);
        const double *bias =
            gc_bias_in_codes(s->arena, biases[i], s->parts->d.cols, gc_scale_of_d(&first->given), s->error);
        if (bias)
            gc_add_bias(&s->found[i].truth, bias);
    }
}

const gc_screened_part *gc_screen_parts(gc_arena *arena, const gc_part *parts, const double *const *biases,
                                        int64_t count, const gc_judge_settings *settings, gc_error *error) {
    screening s = {arena, parts, count, .found = gc_new(arena, count, sizeof *s.found, error),
                   .error = error};
    if (!s.found)
        return NULL;
    gc_opened_result first;
    gc_open_result(&first, arena->device, &parts->problem, NULL, parts->d, settings, error);
    find_truths(&s, &first, biases);
    gc_assumptions strict = gc_strict_assumptions(&first.given);
    const gc_cell *cells = screen_under(&s, &first.given),
                  *strictly = gc_has_allowance(&first.given) ? screen_under(&s, &strict) : cells;
    for (int64_t i = 0; i < count && cells && strictly; i++) {
        gc_screened_part *part = &s.found[i];
        int64_t elements = parts[i].d.rows * parts[i].d.cols;
        part->cell = cells[i];
        part->metrics = gc_metrics_of(
            &cells[i], arena->device->memory == GC_HOST ? part->truth.scale : s.stack.whole.scale, elements);
        part->strict_suspects = strictly[i].suspects;
        part->level = sqrt(strictly[i].level_squares / (double)elements);
    }
    gc_close_result(&first);
    return gc_failed(error) ? NULL : s.found;
}
