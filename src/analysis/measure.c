#include "src/analysis/measure.h"
#include "src/analysis/envelope.h"

/* With u the unit roundoff, a rounding errs by about 0.4·u times its partial sum, and partial sums are about
 * 0.6·(|sum| + 2·norm). So the walk is u/4 a step, and truncation drifts about as fast. */
static gc_screen make_screen(const gc_truth_band *band, const gc_trial *trial) {
    gc_arithmetic allowed = trial->allowed;
    gc_matrix d = band->d;
    double roundoff = gc_unit_roundoff(allowed.accumulate);
    bool scales_exactly = fabs(trial->alpha) == gc_pow2(gc_exponent(trial->alpha));
    gc_screen screen = {.truth = band->truth,
                        .d = d,
                        .first_index = band->first_index,
                        .output = gc_output_format(trial),
                        .output_ulps = trial->truncates ? 1 : 0.5,
                        .exact_bits = scales_exactly ? gc_precision(gc_sum_type(trial)) : 0,
                        .unit_roundoff = roundoff,
                        .walk = trial->multiplier * roundoff / 4,
                        .drift = gc_may_use_tensor_cores(trial) ? roundoff / 4 : 0,
                        .once = roundoff,
                        .underflow =
                            2 * gc_ulp(0, gc_format_of(allowed.accumulate)) * fmax(fabs(trial->alpha), 1)};
    /* Each of two operands may lose two unit roundoffs. */
    if (allowed.math == GC_MATH_TF32)
        screen.once += 4 * gc_pow2(-gc_tf32_format().precision);
    if (trial->narrow_inputs)
        screen.once += 4 * gc_unit_roundoff(trial->narrow_inputs);
    if (gc_reduces_narrowly(trial))
        screen.once += trial->multiplier * gc_unit_roundoff(allowed.reduction);
    if (gc_may_add_in_output(trial))
        screen.once += gc_unit_roundoff(trial->out_type);
    screen.cell_cols = (int)gc_min(d.cols, GC_MOST_CELLS / gc_min(d.rows, 32));
    screen.cell_rows = (int)gc_min(d.rows, GC_MOST_CELLS / screen.cell_cols);
    return screen;
}

gc_measurement gc_screen_band(gc_arena *arena, const gc_truth_band *band, const gc_trial *trial,
                              gc_error *error) {
    gc_measurement m = {.screen = make_screen(band, trial)};
    const gc_truth *truth = &band->truth;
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
                             .elements = band->d.rows * band->d.cols,
                             .misrounded = m.total.misrounded,
                             .non_finite = m.total.non_finite,
                             .digest = m.total.digest};
    return m;
}

float *gc_screen_shares(gc_arena *arena, const gc_screen *screen, gc_error *error) {
    int64_t elements = screen->d.rows * screen->d.cols;
    float *shares = gc_allocate(arena, arena->device->memory, elements, sizeof *shares, error);
    gc_analysis_ops_of(arena->device)->shares(screen, shares, error);
    return gc_download(arena, shares, elements, sizeof *shares, error);
}

gc_metrics gc_measure(gc_device *device, const gc_truth *truth, gc_matrix d, gc_error *error) {
    gc_arena arena = {.device = device};
    gc_type type = truth->problem.a.type;
    gc_trial trial = {.alpha = truth->problem.alpha,
                      .type = type,
                      .out_type = d.type,
                      .allowed = gc_resolve_arithmetic((gc_arithmetic){0}, type),
                      .multiplier = 1};
    gc_truth_band band = {.truth = *truth, .d = gc_matrix_in(&arena, device->memory, d, error)};
    gc_metrics metrics =
        d.rows && d.cols ? gc_screen_band(&arena, &band, &trial, error).metrics : (gc_metrics){0};
    gc_arena_free(&arena);
    return metrics;
}
