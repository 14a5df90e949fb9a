/* Faults of the output buffer: never written, read although beta = 0, or struck by a flipped bit. */
#include "src/analysis/diagnosis.h"

static uint64_t stored_bits(const gc_matrix *m, const gc_witness *w) {
    uint64_t bits = 0;
    size_t size = gc_type_size(m->type);
    memcpy(&bits, (const char *)m->data + (w->row * m->row_stride + w->col * m->col_stride) * (int64_t)size,
           size);
    return bits;
}

static bool only_part_is_wrong(const gc_region *region) {
    return region->wrong < region->rows * region->cols;
}

static void suspect_holds_c(gc_diagnosis *dx) {
    gc_prediction p = {0};
    bool c_is_all_nan = true;
    for (int i = 0; i < dx->sample_count; i++)
        c_is_all_nan &= isnan(dx->sample[i]->c);
    for (int i = 0; i < dx->count; i++) {
        const gc_witness *w = dx->wrong[i];
        /* Arithmetic on a GPU changes the bits of a NaN, and leaving it alone does not. */
        bool same = isnan(w->d) && dx->d.type == dx->problem.c.type
                        ? stored_bits(&dx->d, w) == stored_bits(&dx->problem.c, w)
                        : w->d == w->c;
        p.shift[i] = !same ? 0 : isfinite(w->d) ? w->error : NAN;
    }
    /* Where NaN is all the evidence, 0·NaN is the likelier story unless the rest of a NaN buffer came out
     * right. */
    gc_weigh(dx, (gc_finding){.cause = GC_UNWRITTEN, .symptom = GC_HOLDS_C}, &p,
             c_is_all_nan && only_part_is_wrong(dx->region) ? 1 : 2.4);
}

static void suspect_holds(gc_diagnosis *dx, double value, double cost) {
    gc_prediction p = {0};
    for (int i = 0; i < dx->count; i++)
        p.shift[i] = !gc_same_bits(dx->wrong[i]->d + 0.0, value) ? 0
                     : isfinite(value)                           ? dx->wrong[i]->error
                                                                 : NAN;
    gc_weigh(dx, (gc_finding){.cause = GC_UNWRITTEN, .symptom = GC_HOLDS_CONSTANT, .factor = value}, &p,
             cost);
}

/* A value taken from one witness predicts that witness for nothing. */
static double cost_of_fitting(const gc_witness *w) {
    return gc_bits_predicted(w, 0) + 6;
}

static void suspect_reads_c(gc_diagnosis *dx) {
    gc_prediction times_zero = {0}, added = {0};
    for (int i = 0; i < dx->count; i++) {
        times_zero.shift[i] = 0 * dx->wrong[i]->c;
        added.shift[i] = dx->wrong[i]->c;
        /* C may have been the start of the chain. */
        added.slack[i] = (double)dx->trial->terms * gc_unit_roundoff(dx->trial->allowed.accumulate) *
                         fabs(dx->wrong[i]->c);
    }
    gc_weigh(dx, (gc_finding){.cause = GC_BETA_ZERO_READS_C, .symptom = GC_ZERO_TIMES_C}, &times_zero, 2);
    gc_weigh(dx, (gc_finding){.cause = GC_BETA_ZERO_READS_C, .symptom = GC_ADDS_C, .factor = 1}, &added, 2.2);
}

/* With no C to look at, only the shape of the damage speaks. */
static void suspect_unknown_buffer(gc_diagnosis *dx) {
    gc_prediction nans = {0}, offset = {0};
    const gc_witness *middle = dx->wrong[dx->count / 2];
    for (int i = 0; i < dx->count; i++) {
        nans.shift[i] = isnan(dx->wrong[i]->d) ? NAN : 0;
        offset.shift[i] = middle->error;
        offset.slack[i] = gc_envelope(middle);
    }
    if (dx->region->wrong >= 8 && gc_is_solid(dx->region) && only_part_is_wrong(dx->region))
        suspect_holds(dx, NAN, 4);
    else if (only_part_is_wrong(dx->region) && dx->region->wrong > 1)
        gc_weigh(dx, (gc_finding){.cause = GC_BETA_ZERO_READS_C, .symptom = GC_SCATTERED_NAN}, &nans, 4);
    /* Biased rounding also moves similar elements by similar amounts, so this must stand far above it. */
    if (gc_is_numeric(middle) && fabs(middle->error) > 30 * gc_envelope(middle))
        gc_weigh(
            dx,
            (gc_finding){.cause = GC_BETA_ZERO_READS_C, .symptom = GC_ADDS_CONSTANT, .factor = middle->error},
            &offset, cost_of_fitting(middle) + dx->count);
}

static void suspect_bit_flips(gc_diagnosis *dx) {
    gc_type type = dx->trial->out_type;
    gc_candidate candidate = {.finding = {.cause = GC_BIT_FLIP, .first = -1}};
    bool one_bit = true;
    for (int i = 0; i < dx->count; i++) {
        gc_witness *w = dx->wrong[i];
        int nearest = 0;
        double least = INFINITY;
        for (int bit = 0; bit < 8 * (int)gc_type_size(type); bit++) {
            double left = fabs(gc_decode(stored_bits(&dx->d, w) ^ 1ULL << bit, type) - w->exact);
            nearest = left < least ? bit : nearest;
            least = fmin(left, least);
        }
        double left = gc_decode(stored_bits(&dx->d, w) ^ 1ULL << nearest, type) -
                      (gc_type_size(type) == 2 ? gc_round(w->exact, type) : w->exact);
        double bits = isfinite(w->d) ? gc_bits_predicted(w, fmax(fabs(left), w->noise / 8)) - 1 : 4;
        candidate.explains[i] =
            least <= gc_envelope(w) && bits > 0 && w->d != 0 && !(fabs(w->error) < 4 * w->noise);
        if (candidate.explains[i]) {
            candidate.weight += bits;
            one_bit &= candidate.finding.first < 0 || candidate.finding.first == nearest;
            candidate.finding.first = nearest;
        }
    }
    candidate.finding.first = one_bit ? candidate.finding.first : -1;
    if (dx->region->wrong <=
        gc_max(gc_min(16, dx->d.rows * dx->d.cols / 4), gc_max(dx->d.rows * dx->d.cols / 16, 1)))
        gc_offer(dx, &candidate);
}

void gc_suspect_output(gc_diagnosis *dx) {
    const gc_witness *middle = dx->wrong[dx->count / 2];
    /* Zeros where the buffer held something else were written, so losing the only term is likelier. A block
     * of zeros is likelier unwritten than flushed. */
    bool overwritten = dx->trial->beta == 0 && middle->c != 0;
    suspect_holds(dx, 0, overwritten ? 4.5 : gc_is_block(dx->region) ? 0.9 : 2.6);
    if (gc_is_numeric(middle))
        suspect_holds(dx, middle->d, cost_of_fitting(middle));
    if (dx->problem.c.data)
        suspect_holds_c(dx);
    if (dx->trial->beta == 0)
        (dx->problem.c.data ? suspect_reads_c : suspect_unknown_buffer)(dx);
    suspect_bit_flips(dx);
}
