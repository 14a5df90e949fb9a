/* An accumulator that is not cleared: an element holds its own sum on top of that of an earlier element, a
 * fixed distance away in its row or column. */
#include "src/analysis/diagnosis.h"

enum { every_distance_to = 16 };

static void consider(gc_diagnosis *dx, int64_t down, int64_t right) {
    const gc_trial *trial = dx->trial;
    gc_finding finding = {.cause = GC_STALE_STATE, .symptom = GC_CARRIED_SUM};
    gc_prediction p = {0};
    int close = 0;
    for (int i = 0; i < dx->count; i++) {
        const gc_witness *w = dx->wrong[i];
        int64_t row = w->row - down, col = w->col - right;
        if (row < 0 || col < 0 || row >= dx->d.rows || col >= dx->d.cols)
            continue;
        double earlier = gc_get(&dx->d, row, col);
        if (!isfinite(earlier))
            continue;
        p.shift[i] = earlier - (trial->beta != 0 ? trial->beta * gc_get(&dx->problem.c, row, col) : 0);
        p.slack[i] = gc_ulp(earlier, gc_format_of(trial->out_type)) + gc_noise_of_start(w, p.shift[i]);
        if (fabs(w->error - p.shift[i]) <= gc_search_tolerance(w) + p.slack[i] && !close++) {
            finding.from_row = row, finding.from_col = col;
            finding.to_row = w->row, finding.to_col = w->col;
        }
    }
    if (close > 1)
        gc_weigh(dx, finding, &p, 8 + log2(fabs((double)(down + right))));
}

void gc_suspect_carry(gc_diagnosis *dx) {
    for (int64_t distance = 1; distance < gc_max(dx->d.rows, dx->d.cols);
         distance += distance < every_distance_to ? 1 : distance)
        for (int sign = 1; sign >= -1; sign -= 2) {
            consider(dx, 0, sign * distance);
            consider(dx, sign * distance, 0);
        }
}
