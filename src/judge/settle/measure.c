#include "src/judge/settle/measure.h"
#include "src/judge/envelope/envelope.h"
#include "src/judge/settle/activated_screen.h"

/* These come near the real errors on data of both signs. An estimate that is too small only makes more
 * suspects. */
static void allow_for_codes(gc_screen *screen, const gc_assumptions *given) {
    const gc_quantisation *q = given->quantisation;
    screen->stores_codes = gc_stores_codes(given);
    bool is_scaled = gc_is_scaled(&q->a.encoding) || gc_is_scaled(&q->b.encoding);
    if (gc_has_integer_codes(q) && (is_scaled || !gc_is_integer(given->what.types.d))) {
        screen->once += 4 * gc_unit_roundoff(GC_F32);
        screen->walk += given->multiplier * gc_unit_roundoff(GC_F32) / 4 / sqrt(GC_SCALED_SLICE);
        screen->exact_bits = 0;
    }
    if (given->dequantised_to)
        screen->of_inputs += 2 * gc_unit_roundoff(given->dequantised_to);
    if (given->narrow_scaling)
        screen->once += 5 * gc_unit_roundoff(given->narrow_scaling);
    if (gc_fits_fp8_units(q)) {
        const gc_unit *unit = gc_usual_unit(GC_FP8_WIDTH);
        screen->of_inputs += 4 * gc_pow2(-unit->kept_bits);
        screen->drift += gc_accumulates_fast(given) ? gc_pow2(-unit->kept_bits) / unit->depth : 0;
        screen->exact_bits = (int)gc_min(screen->exact_bits, unit->kept_bits);
    }
    for (int side = 0; side < 2; side++)
        if (gc_dequantised_type(given, side)) {
            screen->of_inputs += 1.5 * gc_unit_roundoff(gc_dequantised_type(given, side));
            screen->exact_bits = 0;
        }
}

/* With u the unit roundoff, a rounding errs by about 0.4·u times its partial sum, and partial sums are about
 * 0.6·(|sum| + 2·norm). So the walk is u/4 a step, and truncation drifts about as fast. */
gc_screen gc_make_screen(const gc_truth_band *band, const gc_assumptions *given) {
    gc_arithmetic allowed = given->what.allowed;
    gc_matrix d = band->d;
    double roundoff = gc_unit_roundoff(allowed.accumulate);
    double alpha = given->what.alpha;
    /* The screen takes alpha's exponent from gc_exponent, which goes no lower than this. */
    bool scales_exactly = gc_is_power_of_two(alpha) && fabs(alpha) >= 0x1p-1023;
    gc_screen screen = {.truth = band->truth,
                        .d = d,
                        .first_index = band->first_index,
                        .output = gc_output_format(given),
                        .output_ulps = given->truncates ? 1 : 0.5,
                        .exact_bits = scales_exactly ? gc_precision(gc_sum_type(given)) : 0,
                        .unit_roundoff = roundoff,
                        .suspect_share = gc_margins.suspect_share,
                        .bridge_height = gc_margins.bridge_height,
                        .loop_reach = gc_margins.drift / gc_margins.suspect_share,
                        .walk = given->multiplier * roundoff / 4,
                        .drift = gc_may_use_tensor_cores(given) ? roundoff / 4 : 0,
                        .once = roundoff,
                        .underflow = 2 * gc_ulp(0, gc_format_of(allowed.accumulate)) * fmax(fabs(alpha), 1)};
    /* Each of two operands may lose two unit roundoffs. */
    if (allowed.math == GC_MATH_TF32)
        screen.of_inputs += 4 * gc_pow2(-gc_tf32_format().precision);
    if (given->narrow_inputs)
        screen.of_inputs += 4 * gc_unit_roundoff(given->narrow_inputs);
    if (given->narrow_scalars)
        screen.once += 3 * gc_unit_roundoff(given->narrow_scalars);
    if (gc_reduces_narrowly(given))
        screen.once += given->multiplier * gc_unit_roundoff(allowed.reduction);
    /* A normwise envelope grows with the largest expected error, which must be one of the sums. */
    if (gc_may_add_in_output(given) && allowed.math != GC_MATH_NORMWISE)
        screen.once += gc_unit_roundoff(given->what.types.d);
    if (given->quantisation)
        allow_for_codes(&screen, given);
    screen.cell_cols = (int)gc_min(d.cols, GC_MOST_CELLS / gc_min(d.rows, 32));
    screen.cell_rows = (int)gc_min(d.rows, GC_MOST_CELLS / screen.cell_cols);
    return screen;
}

void gc_run_screen(const gc_device *device, const gc_screen *screen, const gc_assumptions *given,
                   gc_cell *cells, gc_error *error) {
    if (given->activation && cells)
        gc_screen_activated(screen, given, cells);
    else
        gc_screen_ops_of(device)->screen(screen, cells, error);
}

gc_metrics gc_metrics_of(const gc_cell *total, double scale, int64_t elements) {
    return (gc_metrics){.error_norm = sqrt(total->error_squares) / scale,
                        .exact_norm = sqrt(total->exact_squares) / scale,
                        .outward_error = total->outward_error / scale,
                        .exact_size = total->exact_size / scale,
                        .max_error = total->by_error.key,
                        .max_ulp = total->max_ulp,
                        .bound_share = total->max_bound_share,
                        .elements = elements,
                        .misrounded = total->misrounded,
                        .non_finite = total->non_finite,
                        .past_range = total->past_range,
                        .digest = total->digest};
}

gc_measurement gc_screen_band(gc_arena *arena, const gc_truth_band *band, const gc_assumptions *given,
                              gc_error *error) {
    gc_measurement m = {.screen = gc_make_screen(band, given)};
    int count = m.screen.cell_rows * m.screen.cell_cols;
    m.cells = gc_allocate(arena, arena->device->memory, count, sizeof *m.cells, error);
    gc_run_screen(arena->device, &m.screen, given, m.cells, error);
    m.cells = gc_download(arena, m.cells, count, sizeof *m.cells, error);
    for (int cell = 0; m.cells && cell < count; cell++)
        gc_merge_cells(&m.total, &m.cells[cell]);
    m.metrics = gc_metrics_of(&m.total, band->truth.scale, band->d.rows * band->d.cols);
    return m;
}

float *gc_screen_shares(gc_arena *arena, const gc_screen *screen, const gc_assumptions *given,
                        gc_error *error) {
    int64_t elements = screen->d.rows * screen->d.cols;
    float *shares = gc_allocate(arena, arena->device->memory, elements, sizeof *shares, error);
    if (given->activation && shares)
        gc_shares_of_activated(screen, given, shares);
    else
        gc_screen_ops_of(arena->device)->shares(screen, shares, error);
    return gc_download(arena, shares, elements, sizeof *shares, error);
}

gc_pick *gc_list_all_suspects(gc_arena *arena, const gc_measurement *m, gc_error *error) {
    /* A cell knows its only suspect already. */
    int32_t starts[GC_MOST_CELLS + 1] = {0};
    int count = m->screen.cell_rows * m->screen.cell_cols;
    for (int cell = 0; cell < count; cell++)
        starts[cell + 1] =
            starts[cell] + (m->cells[cell].suspects > 1 ? (int32_t)m->cells[cell].suspects : 0);
    gc_pick *picks = gc_new_on_device(arena, m->total.suspects, sizeof *picks, error);
    gc_screen_ops_of(arena->device)
        ->list_suspects(&m->screen, gc_upload(arena, starts, count + 1, sizeof *starts, error), picks, error);
    picks = gc_download(arena, picks, m->total.suspects, sizeof *picks, error);
    for (int cell = 0, next = starts[count]; picks && cell < count; cell++)
        if (m->cells[cell].suspects == 1)
            picks[next++] = m->cells[cell].by_share;
    return picks;
}

gc_metrics gc_measure(gc_device *device, const gc_truth *truth, gc_matrix d, gc_error *error) {
    gc_arena arena = {.device = device};
    gc_assumptions given = {.what = gc_case_of(&truth->problem, d, (gc_arithmetic){0}), .multiplier = 1};
    gc_truth_band band = {.truth = *truth, .d = gc_matrix_in(&arena, device->memory, d, error)};
    gc_metrics metrics =
        d.rows && d.cols ? gc_screen_band(&arena, &band, &given, error).metrics : (gc_metrics){0};
    gc_arena_free(&arena);
    return metrics;
}
