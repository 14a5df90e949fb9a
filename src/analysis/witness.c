#include "src/analysis/witness.h"
#include "reference/accumulator.h"
#include "src/analysis/envelope.h"

GC_VECTORIZED static void sum_up_terms(gc_witness *w) {
    const gc_trial *trial = w->trial;
    int low = INT16_MAX;
    w->sum = w->blend = w->size = w->largest = 0;
    w->nonzero = 0;
    w->finite_operands = trial->beta == 0 || gc_is_finite(w->c);
    for (int64_t k = 0; k < trial->terms; k++) {
        double term = w->a[k] * w->b[k];
        if (!gc_is_finite(w->a[k]) || !gc_is_finite(w->b[k])) {
            w->finite_operands = false;
        } else if (w->a[k] != 0 && w->b[k] != 0) {
            w->nonzero++;
            w->sum += term;
            w->blend += term * gc_blend_weight(k);
            w->size += fabs(term);
            w->largest = gc_larger(fabs(term), w->largest);
            low = (int)gc_min(low, gc_low_bit(gc_split(w->a[k])) + gc_low_bit(gc_split(w->b[k])));
        }
    }
    double squares = 0, scale = gc_scale_for(w->largest);
    for (int64_t k = 0; w->finite_operands && k < trial->terms; k++) {
        double term = w->a[k] * w->b[k] * scale;
        squares += term * term;
    }
    w->norm = sqrt(squares) / scale;
    w->step = low < -1074 ? 0 : gc_pow2((int)gc_min(low, 1023));
    low = trial->alpha != 0 ? low + gc_low_bit(gc_split(trial->alpha)) : INT16_MAX;
    if (trial->beta != 0 && w->c != 0 && gc_is_finite(w->c))
        low = (int)gc_min(low, gc_low_bit(gc_split(trial->beta)) + gc_low_bit(gc_split(w->c)));
    w->granule = low < -1074 ? 0 : gc_pow2((int)gc_min(low, 1023));
}

/* By the rules of gc_exact: alpha = 0 reads neither A nor B, and beta = 0 does not read C. */
static gc_pair exact_value(const gc_witness *w) {
    const gc_trial *trial = w->trial;
    double c = trial->beta != 0 ? w->c : 0, non_finite = 0;
    gc_accumulator dot, total;
    gc_accumulator_clear(&dot);
    for (int64_t k = 0; trial->alpha != 0 && k < trial->terms; k++)
        if (gc_is_finite(w->a[k]) && gc_is_finite(w->b[k]))
            gc_accumulate_product(&dot, w->a[k], w->b[k]);
        else
            non_finite += w->a[k] * w->b[k];
    non_finite = trial->alpha * non_finite + (gc_is_finite(c) ? 0 : trial->beta * c);
    if (non_finite != 0)
        return (gc_pair){non_finite, 0};
    gc_accumulator_normalize(&dot);
    gc_accumulator_clear(&total);
    gc_accumulate_multiple(&total, &dot, trial->alpha);
    gc_accumulate_product(&total, trial->beta, c);
    gc_accumulator_normalize(&total);
    return gc_accumulator_round(&total, GC_F64, true);
}

void gc_sum_up(gc_witness *w) {
    sum_up_terms(w);
    gc_pair exact = exact_value(w);
    w->exact = exact.rounded;
    w->error = gc_is_numeric(w) ? w->d - exact.rounded - exact.rest
               : gc_same_bits(w->d, gc_round(w->exact, w->trial->out_type)) ? 0
                                                                            : INFINITY;
}

static const double *gather(gc_arena *arena, const gc_product *product, const int64_t *indices, int count) {
    gc_error *error = product->error;
    int64_t size = count * gc_gathered_width(&product->problem);
    double *table = gc_allocate(arena, product->d.memory, size, sizeof *table, error);
    if (product->d.memory == GC_HOST) {
        gc_cpu_analysis_ops.gather(&product->problem, product->d, indices, count, table, error);
        return table;
    }
    const int64_t *wanted = gc_upload(arena, indices, count, sizeof *indices, error);
    gc_analysis_ops_of(arena->device)->gather(&product->problem, product->d, wanted, count, table, error);
    return gc_download(arena, table, size, sizeof *table, error);
}

gc_witness *gc_call_witnesses(gc_arena *arena, const gc_product *product, const gc_trial *trial,
                              const int64_t *indices, int count) {
    gc_witness *witnesses = gc_new(arena, count, sizeof *witnesses, product->error);
    const double *table = gather(arena, product, indices, count);
    if (!witnesses || !table)
        return NULL;
#pragma omp parallel for if (gc_worth_replay_threads(trial))
    for (int i = 0; i < count; i++) {
        const double *row = table + i * gc_gathered_width(&product->problem);
        witnesses[i] = (gc_witness){.trial = trial,
                                    .row = indices[i] / product->d.cols,
                                    .col = indices[i] % product->d.cols,
                                    .a = row + GC_AT_LINES,
                                    .b = row + GC_AT_LINES + trial->terms,
                                    .c = row[GC_AT_C],
                                    .d = row[GC_AT_D]};
        gc_sum_up(&witnesses[i]);
        gc_first_envelope(&witnesses[i]);
    }
    return witnesses;
}

gc_witness *gc_retry_witnesses(gc_arena *arena, const gc_witness *witnesses, int count, const gc_trial *trial,
                               gc_error *error) {
    gc_witness *again = gc_new(arena, count, sizeof *again, error);
#pragma omp parallel for if (gc_worth_replay_threads(trial))
    for (int i = 0; i < (again ? count : 0); i++) {
        again[i] = witnesses[i];
        again[i].trial = trial;
        gc_first_envelope(&again[i]);
    }
    return again;
}
