#include "src/analysis/witness.h"
#include "src/analysis/envelope.h"

GC_VECTORIZED static void sum_up_terms(gc_witness *w) {
    const gc_trial *trial = w->trial;
    int low = INT16_MAX;
    w->finite_operands = trial->beta == 0 || gc_is_finite(w->c);
    for (int64_t k = 0; k < trial->terms; k++) {
        double term = w->a[k] * w->b[k];
        if (!gc_is_finite(w->a[k]) || !gc_is_finite(w->b[k])) {
            w->finite_operands = false;
        } else if (w->a[k] != 0 && w->b[k] != 0) {
            w->nonzero++;
            w->sum += term;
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
    low = trial->alpha != 0 ? low + gc_low_bit(gc_split(trial->alpha)) : INT16_MAX;
    if (trial->beta != 0 && w->c != 0 && gc_is_finite(w->c))
        low = (int)gc_min(low, gc_low_bit(gc_split(trial->beta)) + gc_low_bit(gc_split(w->c)));
    w->granule = low < -1074 ? 0 : gc_pow2((int)gc_min(low, 1023));
}

gc_witness *gc_call_witnesses(gc_arena *arena, const gc_screen *screen, const gc_trial *trial,
                              const int64_t *indices, int count, gc_error *error) {
    int64_t terms = trial->terms, width = gc_gathered_width(screen);
    gc_witness *witnesses = gc_new(arena, count, sizeof *witnesses, error);
    const int64_t *wanted = gc_upload(arena, indices, count, sizeof *indices, error);
    double *table = gc_allocate(arena, arena->device->memory, count * width, sizeof *table, error);
    gc_analysis_ops_of(arena->device)->gather(screen, wanted, count, table, error);
    table = gc_download(arena, table, count * width, sizeof *table, error);
    if (!witnesses || !table)
        return NULL;
#pragma omp parallel for if (gc_worth_replay_threads(trial))
    for (int i = 0; i < count; i++) {
        const double *row = table + i * width;
        witnesses[i] = (gc_witness){.trial = trial,
                                    .row = indices[i] / screen->d.cols,
                                    .col = indices[i] % screen->d.cols,
                                    .a = row + GC_AT_LINES,
                                    .b = row + GC_AT_LINES + terms,
                                    .c = row[GC_AT_C],
                                    .d = row[GC_AT_D],
                                    .exact = row[GC_AT_EXACT],
                                    .error = row[GC_AT_ERROR],
                                    .screen_share = row[GC_AT_SHARE]};
        sum_up_terms(&witnesses[i]);
        gc_first_envelope(&witnesses[i]);
    }
    return witnesses;
}
