#include "reference/plan.h"
#include "core/types.h"
#include <assert.h>
#include <gmp.h>

/* In units of the time of adding one outlier's term. */
static const double bit_cost_per_element = 0.02, cost_of_leaving_the_plain_way = 6;

typedef struct window_shape {
    int above, below;
} window_shape;

static int own_width(const gc_survey *survey) {
    return survey->nonzero ? survey->top + survey->minus_low - 2 * GC_BIT_BIAS : 0;
}

static unsigned slots_per_line(int64_t terms) {
    return (unsigned)gc_min(terms, 16 + terms / 32);
}

/* The window that costs least for each element of the result: wider ones need more moduli, and narrower
 * ones leave more outliers. */
static window_shape cheapest_window(const gc_reach *reach, gc_matrix entries, double bit_cost) {
    double beyond_above[GC_REACH_BINS] = {0}, beyond_below[GC_REACH_BINS] = {0};
    for (int bin = GC_REACH_BINS - 2; bin >= 0; bin--) {
        beyond_above[bin] = beyond_above[bin + 1] + (double)reach->above[bin + 1] / (double)entries.rows;
        beyond_below[bin] = beyond_below[bin + 1] + (double)reach->below[bin + 1] / (double)entries.rows;
    }
    window_shape best = {0};
    double least_cost = INFINITY;
    for (int below = gc_precision(entries.type) + GC_CORE_BELOW; below < GC_MAX_WIDTH; below++)
        for (int above = GC_CORE_ABOVE; above + below <= GC_MAX_WIDTH; above++) {
            double outliers = beyond_above[above] + beyond_below[below];
            double terms = outliers > slots_per_line(entries.cols) / 2.0 ? (double)entries.cols : outliers;
            double cost = (above + below) * bit_cost + terms +
                          (outliers < 1 ? outliers : 1) * cost_of_leaving_the_plain_way;
            if (cost < least_cost) {
                least_cost = cost;
                best = (window_shape){above, below};
            }
        }
    return best;
}

static window_shape choose_window(gc_arena *arena, const gc_exact_ops *ops, gc_side side, double bit_cost,
                                  gc_error *error) {
    side.lines = gc_upload(arena, side.lines, side.entries.rows, sizeof *side.lines, error);
    gc_reach *reach = gc_new_on_device(arena, 1, sizeof *reach, error);
    ops->count_reach(&side, reach, error);
    reach = gc_download(arena, reach, 1, sizeof *reach, error);
    return reach ? cheapest_window(reach, side.entries, bit_cost) : (window_shape){0};
}

static void plan_side(gc_arena *arena, const gc_exact_ops *ops, gc_side *side, uint64_t salt, double bit_cost,
                      gc_exact_trace *trace, gc_error *error) {
    int64_t count = side->entries.rows;
    gc_survey *surveys = gc_new_on_device(arena, count, sizeof *surveys, error);
    ops->survey(side->entries, surveys, error);
    surveys = gc_download(arena, surveys, count, sizeof *surveys, error);
    gc_line *lines = side->lines = gc_new(arena, count, sizeof *lines, error);
    if (!surveys || !lines)
        return;
    for (int64_t i = 0; i < count; i++) {
        const gc_survey *survey = &surveys[i];
        lines[i].non_finite = survey->non_finite;
        lines[i].weight = (uint32_t)(1 + gc_mix(2 * (uint64_t)i + salt) % (GC_PRIME - 1));
        if (survey->nonzero) {
            lines[i].low = GC_BIT_BIAS - survey->minus_low;
            lines[i].centre = (int)((survey->top_sum + survey->nonzero / 2) / survey->nonzero) - GC_BIT_BIAS;
        }
        side->width = (int)gc_max(side->width, own_width(survey));
    }

    int64_t slots = 0;
    if (side->width > gc_precision(side->entries.type) + GC_CORE_BELOW + GC_CORE_ABOVE) {
        window_shape window = choose_window(arena, ops, *side, bit_cost, error);
        side->width = (int)gc_min(side->width, window.above + window.below);
        for (int64_t i = 0; i < count; i++)
            if (own_width(&surveys[i]) > side->width) {
                /* Slide the window so that none of it lies beyond the line's own bits. */
                lines[i].low = (int)gc_clamp(lines[i].centre - window.below, lines[i].low,
                                             surveys[i].top - GC_BIT_BIAS - side->width);
                lines[i].slots = slots_per_line(side->entries.cols);
                lines[i].first_slot = slots;
                slots += lines[i].slots;
            }
    }
    side->lines = gc_upload(arena, lines, count, sizeof *lines, error);
    if (!slots)
        return;
    side->outlier_columns = gc_allocate(arena, arena->device->memory, slots, sizeof(int32_t), error);
    ops->list_outliers(side, error);
    lines = gc_download(arena, side->lines, count, sizeof *lines, error);
    for (int64_t i = 0; lines && i < count; i++) {
        if (gc_is_whole(&lines[i]) && arena->device->memory == GC_HOST)
            lines[i].weight = 0;
        trace->whole_lines += gc_is_whole(&lines[i]);
        trace->outliers += gc_is_whole(&lines[i]) ? 0 : lines[i].outliers;
    }
}

static void export_low_limbs(uint32_t limbs[GC_MAX_LIMBS], mpz_t x) {
    mpz_fdiv_r_2exp(x, x, 32UL * GC_MAX_LIMBS);
    mpz_export(limbs, NULL, -1, sizeof limbs[0], 0, 0, x);
}

static void choose_moduli(gc_crt *crt, uint32_t candidate, int width, int64_t terms) {
    mpz_t bound, product, weight, scratch;
    mpz_inits(bound, product, weight, scratch, NULL);
    mpz_set_si(bound, terms);
    mpz_mul_2exp(bound, bound, (mp_bitcnt_t)width);
    crt->limbs = (int)gc_ceil_div((int64_t)mpz_sizeinbase(bound, 2) + 1, 32);
    /* Both signs, and a margin for the quotient's estimate. */
    mpz_mul_ui(bound, bound, 9);
    mpz_cdiv_q_ui(bound, bound, 4);
    for (mpz_set_ui(product, 1); mpz_cmp(product, bound) < 0; candidate--)
        if (mpz_gcd_ui(NULL, product, candidate) == 1) {
            assert(crt->count < GC_MAX_MODULI);
            crt->moduli[crt->count++].value = candidate;
            mpz_mul_ui(product, product, candidate);
        }
    for (gc_modulus *modulus = crt->moduli; modulus < crt->moduli + crt->count; modulus++) {
        mpz_divexact_ui(weight, product, modulus->value);
        mpz_set_ui(scratch, modulus->value);
        mpz_invert(scratch, weight, scratch);
        modulus->reciprocal = (uint32_t)((1ULL << 32) / modulus->value);
        modulus->fraction = (uint32_t)((mpz_get_ui(scratch) << 32) / modulus->value);
        mpz_mul(weight, weight, scratch);
        export_low_limbs(modulus->weight, weight);
    }
    mpz_neg(product, product);
    export_low_limbs(crt->minus_product, product);
    mpz_clears(bound, product, weight, scratch, NULL);
}

void gc_make_plan(gc_arena *arena, const gc_exact_ops *ops, gc_exact_plan *plan, gc_exact_trace *trace,
                  gc_error *error) {
    double m = (double)plan->a.entries.rows, n = (double)plan->b.entries.rows,
           k = (double)plan->a.entries.cols;
    double bit_cost =
        bit_cost_per_element + k * (ops->bit_cost_per_term + ops->bit_cost_per_entry * (1 / m + 1 / n));
    plan_side(arena, ops, &plan->a, 0, bit_cost, trace, error);
    plan_side(arena, ops, &plan->b, 1, bit_cost, trace, error);
    choose_moduli(&plan->crt, ops->largest_modulus, plan->a.width + plan->b.width, plan->a.entries.cols);
    trace->moduli = plan->crt.count;
}
