/* The passes over an operand that choose its windows. Vector loops deal with the usual entries, and find the
 * few that need the scalar definitions. */
#include "core/types.h"
#include "core/walk.h"
#include "reference/cpu.h"

/* The biased exponent of a normal number's last set bit. Added to the bits of 2^52, that bit becomes a
 * double. */
static inline int64_t last_bit_field(uint64_t bits) {
    uint64_t significand = bits | 1ULL << 52;
    double last = gc_from_bits(gc_bits(0x1p52) + (significand & (0 - significand))) - 0x1p52;
    return (int64_t)((bits >> 52) + (gc_bits(last) >> 52)) - 1075;
}

GC_WIDELY_VECTORIZED static void survey_run(gc_survey *line, const double *values, int count) {
    const int64_t no_bit = 4096;
    int64_t field_sum = 0, nonzero = 0, highest = 0, lowest = no_bit, subnormal = 0;
    for (int k = 0; k < count; k++) {
        uint64_t bits = gc_bits(values[k]) << 1 >> 1;
        int64_t field = (int64_t)(bits >> 52), counts = bits != 0;
        field_sum += field;
        nonzero += counts;
        subnormal |= field ? 0 : (int64_t)bits;
        highest = gc_max(highest, field);
        lowest = gc_min(lowest, last_bit_field(bits) + ((counts - 1) & 2 * no_bit));
    }
    if (subnormal || highest == 0x7ff) {
        for (int k = 0; k < count; k++)
            gc_survey_entry(line, values[k]);
    } else if (nonzero) {
        line->top = (int)gc_max(line->top, GC_BIT_BIAS + highest - 1022);
        line->minus_low = (int)gc_max(line->minus_low, GC_BIT_BIAS - (lowest - 1023));
        line->top_sum += (unsigned long long)(field_sum + nonzero * (GC_BIT_BIAS - 1022));
        line->nonzero += (unsigned)nonzero;
    }
}

void gc_cpu_survey(gc_matrix entries, gc_survey *surveys, gc_error *error) {
    if (gc_failed(error))
        return;
    gc_walk walk;
#pragma omp parallel for private(walk) if (gc_worth_threads(entries))
    for (int64_t band = 0; band < gc_band_count(entries); band++)
        for (gc_walk_start(&walk, entries, band); gc_walk_next(&walk);)
            survey_run(&surveys[walk.row], walk.values, walk.count);
}

void gc_cpu_start_lines(const gc_side *side, const gc_survey *surveys, gc_side_summary *summary,
                        gc_error *error) {
    for (int64_t i = 0; i < side->entries.rows && !gc_failed(error); i++) {
        const gc_survey *survey = &surveys[i];
        side->lines[i] = gc_start_line(survey, i, side->is_b);
        summary->to_top = gc_larger(gc_squares_over(survey, survey->top - GC_BIT_BIAS), summary->to_top);
        summary->to_centre = gc_larger(gc_squares_over(survey, side->lines[i].centre), summary->to_centre);
        summary->non_finite |= survey->non_finite;
        summary->lines_of_width[gc_own_width(survey)]++;
    }
}

/* Lists the places of the nonzero values that a window leaves out, and returns their number. */
GC_WIDELY_VECTORIZED static int find_outside(int *places, const gc_walk *walk, int low, int width) {
    gc_scale scale = gc_scale_of(&(gc_line){.low = low});
    double bound = gc_pow2(width);
    _Alignas(64) double kept[GC_RUN_LENGTH];
    for (int k = 0; k < walk->count; k++)
        kept[k] = gc_windowed(walk->values[k], scale, bound);
    int found = 0;
    for (int first = 0; first < walk->count; first += 32) {
        uint32_t outside = 0;
        for (int k = 0, count = (int)gc_min(32, walk->count - first); k < count; k++)
            outside |= (uint32_t)((walk->values[first + k] != 0) & (kept[first + k] == 0)) << k;
        for (; outside; outside &= outside - 1)
            places[found++] = first + __builtin_ctz(outside);
    }
    return found;
}

void gc_cpu_count_reach(const gc_side *side, gc_reach *reach, gc_error *error) {
    if (gc_failed(error))
        return;
    unsigned long long *above = reach->above, *below = reach->below;
    int precision = gc_precision(side->entries.type), core_below = precision + GC_CORE_BELOW;
    gc_walk walk;
#pragma omp parallel for private(walk) if (gc_worth_threads(side->entries)) reduction(+ : above[:GC_REACH_BINS], below[:GC_REACH_BINS])
    for (int64_t band = 0; band < gc_band_count(side->entries); band++)
        for (gc_walk_start(&walk, side->entries, band); gc_walk_next(&walk);) {
            int centre = side->lines[walk.row].centre, places[GC_RUN_LENGTH];
            int found = find_outside(places, &walk, centre - core_below, core_below + GC_CORE_ABOVE);
            for (int n = 0, up, down; n < found; n++)
                if (gc_reach_of(walk.values[places[n]], centre, precision, &up, &down)) {
                    above[up]++;
                    below[down]++;
                }
        }
}

void gc_cpu_place_windows(const gc_side *side, const gc_survey *surveys, gc_window_place placement,
                          gc_error *error) {
    for (int64_t i = 0; i < side->entries.rows && !gc_failed(error); i++)
        if (gc_own_width(&surveys[i]) > side->width) {
            gc_place_window(&side->lines[i], &surveys[i], side->width, placement, *placement.slots_taken);
            *placement.slots_taken += placement.slots;
        }
}

static bool has_slots(const gc_side *side, int64_t band) {
    for (int64_t i = band * GC_BAND_ROWS; i < gc_min((band + 1) * GC_BAND_ROWS, side->entries.rows); i++)
        if (side->lines[i].slots)
            return true;
    return false;
}

void gc_cpu_list_outliers(const gc_side *side, gc_error *error) {
    if (gc_failed(error))
        return;
    gc_walk walk;
#pragma omp parallel for private(walk) if (gc_worth_threads(side->entries))
    for (int64_t band = 0; band < gc_band_count(side->entries); band++) {
        if (!has_slots(side, band))
            continue;
        for (gc_walk_start(&walk, side->entries, band); gc_walk_next(&walk);) {
            gc_line *line = &side->lines[walk.row];
            int places[GC_RUN_LENGTH],
                found = line->slots ? find_outside(places, &walk, line->low, side->width) : 0;
            for (int n = 0; n < found; n++)
                if (gc_is_finite(walk.values[places[n]]) && line->outliers++ < line->slots)
                    side->outlier_columns[line->first_slot + line->outliers - 1] =
                        (int32_t)(walk.col + places[n]);
        }
    }
}
