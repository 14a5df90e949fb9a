/* Right values in wrong places. Some element of a large matrix matches any value by chance, so a match counts
 * for as much as its neighbours, and the value that it displaced, bear it out. */
#include "src/analysis/diagnosis.h"

enum { most_searched = 12, reach = 2 };

typedef struct origin {
    int64_t row, col;
    double bits;
} origin;

typedef struct comparison {
    const gc_diagnosis *dx;
    const gc_witness *w;
    double c_stays; /* beta, if only the product moved; else 0 */
} comparison;

static bool in_result(const gc_diagnosis *dx, int64_t row, int64_t col) {
    return row >= 0 && col >= 0 && row < dx->d.rows && col < dx->d.cols;
}

/* The value may have come with a larger element's noise than the witness's own. */
static double tolerance_for(const comparison *c, double value) {
    return 2 * c->w->noise + gc_ulp(value, gc_format_of(c->dx->d.type)) +
           8 * gc_unit_roundoff(c->dx->trial->allowed.accumulate) * fabs(value);
}

static double moved_part(const comparison *c, const gc_matrix *m, int64_t row, int64_t col) {
    return gc_get(m, row, col) - (c->c_stays != 0 ? c->c_stays * gc_get(&c->dx->problem.c, row, col) : 0);
}

/* The evidence that the value at (row, col) is the right one for (from_row, from_col). */
static double agreement(const comparison *c, int64_t row, int64_t col, int64_t from_row, int64_t from_col) {
    const gc_diagnosis *dx = c->dx;
    if (!in_result(dx, row, col) || !in_result(dx, from_row, from_col) ||
        !dx->wrong_mask[row * dx->d.cols + col])
        return 0;
    double value = moved_part(c, &dx->d, row, col);
    double tolerance = tolerance_for(c, gc_get(&dx->d, row, col));
    double left = fabs(value - moved_part(c, &dx->exact, from_row, from_col));
    double spread = fabs(value - moved_part(c, &dx->exact, row, col));
    return left <= tolerance && value != 0
               ? fmax(log2(spread / fmax(tolerance, c->w->nonzero ? c->w->granule : 0)), 0)
               : 0;
}

static double support(const comparison *c, int64_t from_row, int64_t from_col) {
    int64_t row = c->w->row, col = c->w->col;
    double shifted = 0, transposed = 0;
    for (int down = -reach; down <= reach; down++)
        for (int right = -reach; right <= reach; right++) {
            shifted += agreement(c, row + down, col + right, from_row + down, from_col + right);
            transposed += agreement(c, row + down, col + right, from_row + right, from_col + down);
        }
    return fmax(shifted, transposed) + agreement(c, from_row, from_col, row, col);
}

static origin find_origin(const comparison *c) {
    const gc_diagnosis *dx = c->dx;
    double value = moved_part(c, &dx->d, c->w->row, c->w->col), tolerance = tolerance_for(c, c->w->d);
    origin best = {0};
    for (int64_t i = 0; i < dx->d.rows; i++)
        for (int64_t j = 0; j < dx->d.cols; j++)
            if (fabs(value - moved_part(c, &dx->exact, i, j)) <= tolerance) {
                double bits = support(c, i, j);
                best = bits > best.bits ? (origin){i, j, bits} : best;
            }
    best.bits -= log2((double)dx->d.rows * (double)dx->d.cols) + 2;
    return best;
}

static void suspect(gc_diagnosis *dx, double c_stays) {
    /* A zero could have come from anywhere. The searched witnesses stand for those between them. */
    gc_candidate candidate = {.finding.cause = GC_MISPLACED};
    const gc_witness *telling[GC_MAX_WITNESSES];
    int count = 0;
    for (int i = 0; i < dx->count; i++) {
        candidate.explains[i] = gc_is_numeric(dx->wrong[i]) && dx->wrong[i]->d != 0;
        if (candidate.explains[i])
            telling[count++] = dx->wrong[i];
    }
    int searched = (int)gc_min(count, most_searched), found = 0;
    origin origins[most_searched] = {0};
#pragma omp parallel for
    for (int n = 0; n < searched; n++)
        origins[n] = find_origin(&(comparison){dx, telling[n * count / searched], c_stays});
    double bits = 0;
    for (int n = 0; n < searched; n++) {
        const gc_witness *w = telling[n * count / searched];
        if (origins[n].bits <= 0)
            continue;
        found++;
        /* No more than a hypothesis that predicts the same values without a search. */
        bits += fmin(origins[n].bits, gc_bits_predicted(w, gc_envelope(w)) - 1);
        candidate.finding.from_row = origins[n].row, candidate.finding.from_col = origins[n].col;
        candidate.finding.to_row = w->row, candidate.finding.to_col = w->col;
    }
    /* Zeros that are scattered among moved values have moved too, as on sparse data. */
    bool scattered = !gc_is_solid(dx->region);
    for (int i = 0; scattered && i < dx->count; i++)
        candidate.explains[i] = gc_is_numeric(dx->wrong[i]);
    candidate.weight = bits * (scattered ? dx->count : count) / fmax(searched, 1) + (dx->count - count);
    if (2 * found > searched)
        gc_offer(dx, &candidate);
}

void gc_suspect_placement(gc_diagnosis *dx) {
    if (!gc_is_settled(dx))
        suspect(dx, 0);
    if (!gc_is_settled(dx) && dx->trial->beta != 0)
        suspect(dx, dx->trial->beta);
}
