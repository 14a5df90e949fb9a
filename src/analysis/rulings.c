#include "src/analysis/rulings.h"

gc_rulings gc_no_rulings(void) {
    gc_rulings rulings;
    for (int i = 0; i < GC_COUNT(rulings.of); i++)
        rulings.of[i] = (gc_ruling){0, true};
    return rulings;
}

void gc_apply_rules(gc_rulings *rulings, const gc_comparison *comparison, gc_threshold threshold) {
#pragma omp parallel for schedule(dynamic) if (comparison->d.rows * comparison->d.cols > 1 << 14)
    for (int i = 0; i < gc_ruling_count(threshold); i++) {
        gc_ruling now =
            i < GC_RULE_COUNT ? gc_rules[i].apply(comparison) : gc_apply_threshold(comparison, threshold);
        gc_ruling *kept = &rulings->of[i];
        *kept = (gc_ruling){isnan(kept->figure) ? NAN : gc_larger(kept->figure, now.figure),
                            kept->passes && now.passes};
    }
}

gc_matrix gc_magnitudes_on_host(gc_arena *arena, const gc_truth *truth, gc_error *error) {
    int64_t m = truth->exact.rows, n = truth->exact.cols;
    gc_matrix magnitudes = gc_new_matrix(arena, GC_HOST, GC_F64, m, n, error);
    if (!m || !n)
        return magnitudes;
    gc_truth local = *truth;
    local.problem.c = gc_matrix_in(arena, GC_HOST, truth->problem.c, error);
    local.exact = gc_matrix_in(arena, GC_HOST, truth->exact, error);
    local.magnitudes = gc_download(arena, truth->magnitudes, m * n, sizeof(float), error);
    local.rows = gc_download(arena, truth->rows, m, sizeof(gc_survey), error);
    local.cols = gc_download(arena, truth->cols, n, sizeof(gc_survey), error);
    if (gc_failed(error))
        return magnitudes;
#pragma omp parallel for if (m * n > 1 << 16)
    for (int64_t i = 0; i < m; i++)
        for (int64_t j = 0; j < n; j++)
            gc_set(&magnitudes, i, j, gc_magnitude(&local, i, j));
    return magnitudes;
}
