/* Operands that were rounded before they were multiplied. */
#include "src/analysis/diagnosis.h"

/* f16 and TF32 keep the same bits, and differ only beyond f16's range. TF32 is by far the commoner accident.
 */
const gc_input_cut gc_input_cuts[GC_INPUT_CUT_COUNT] = {{GC_DEFAULT_TYPE, GC_TOWARD_ZERO, 2},
                                                        {GC_DEFAULT_TYPE, GC_NEAREST_AWAY, 2},
                                                        {GC_DEFAULT_TYPE, GC_NEAREST_EVEN, 2},
                                                        {GC_F16, GC_NEAREST_EVEN, 14},
                                                        {GC_F16, GC_TOWARD_ZERO, 14},
                                                        {GC_BF16, GC_NEAREST_EVEN, 3},
                                                        {GC_BF16, GC_TOWARD_ZERO, 3},
                                                        {GC_F32, GC_NEAREST_EVEN, 3},
                                                        {GC_F32, GC_TOWARD_ZERO, 6}};

bool gc_cut_is_forbidden(const gc_trial *trial, gc_input_cut cut) {
    return cut.type ? gc_is_narrower(cut.type, trial->type)
                    : trial->type == GC_F32 && trial->allowed.math != GC_MATH_TF32;
}

GC_VECTORIZED double gc_cut_shift(const gc_witness *w, gc_input_cut cut) {
    gc_format format = cut.type ? gc_format_of(cut.type) : gc_tf32_format();
    double shift = 0;
    for (int64_t k = 0; k < w->trial->terms; k++) {
        double a = gc_round_as(w->a[k], format, cut.rounding), b = gc_round_as(w->b[k], format, cut.rounding);
        shift += (a - w->a[k]) * b + w->a[k] * (b - w->b[k]);
    }
    return w->trial->alpha * shift;
}

gc_finding gc_cut_finding(gc_input_cut cut) {
    return (gc_finding){
        .cause = cut.type ? GC_NARROW_INPUTS : GC_TF32, .type = cut.type, .rounding = cut.rounding};
}

/* Tensor cores add a truncation bias, whose size depends on the card and on how K was split. */
static void add_fitted_bias(const gc_diagnosis *dx, gc_prediction *p, const double *bias) {
    double along = 0, squares = 0;
    for (int i = 0; i < dx->count; i++) {
        const gc_witness *w = dx->wrong[i];
        double unit = fabs(w->error), left = (w->error - p->shift[i]) / unit;
        if (isfinite(left) && isfinite(bias[i])) {
            along += fmax(fmin(left, 2), -2) * bias[i] / unit;
            squares += bias[i] / unit * bias[i] / unit;
        }
    }
    for (int i = 0; i < dx->count && along > 0; i++)
        p->shift[i] += fmin(along / squares, 4) * bias[i];
}

void gc_suspect_cut_inputs(gc_diagnosis *dx, bool c_first) {
    bool tensor = dx->trial->type != GC_F64;
    double bias[GC_MAX_WITNESSES] = {0};
    gc_prediction base = {0};
#pragma omp parallel for if (gc_worth_replay_threads(dx->trial))
    for (int i = 0; i < (tensor ? dx->count : 0); i++) {
        gc_order order = {.start = c_first ? gc_addend(dx->wrong[i]) / dx->trial->alpha : 0};
        bias[i] = dx->trial->alpha *
                  gc_trace_tensor(dx->wrong[i], gc_tensor_cores, dx->trial->type == GC_F32, order).error;
        base.slack[i] = 4 * fabs(bias[i]) + gc_tensor_noise(dx->wrong[i]);
    }
    for (const gc_input_cut *cut = gc_input_cuts; cut < gc_input_cuts + GC_INPUT_CUT_COUNT; cut++) {
        if (!gc_cut_is_forbidden(dx->trial, *cut))
            continue;
        gc_prediction p = base;
        bool changes_anything = !cut->type;
#pragma omp parallel for reduction(|| : changes_anything) if (gc_worth_replay_threads(dx->trial))
        for (int i = 0; i < dx->count; i++) {
            p.shift[i] = gc_cut_shift(dx->wrong[i], *cut);
            changes_anything = changes_anything || p.shift[i] != 0;
        }
        if (!changes_anything)
            continue;
        gc_weigh(dx, gc_cut_finding(*cut), &p, cut->cost_in_bits);
        add_fitted_bias(dx, &p, bias);
        gc_weigh(dx, gc_cut_finding(*cut), &p, cut->cost_in_bits + 6);
    }
}
