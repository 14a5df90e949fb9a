#include "src/arithmetic/block_scaled.h"
#include "src/arithmetic/steps.h"

/* clang-format off */
/*                                card         width  depth  short  kept  sum  least top */
static const gc_unit mx_unit  = {"Blackwell", 8,     32,    0,     25,   24,  -126,      GC_CUTS_SUM},
                     fp4_unit = {"Blackwell", 4,     64,    0,     35,   24,  -126,      GC_CUTS_SUM};
/* clang-format on */

enum { terms_in_a_group = 16, groups_in_a_step = 4 };

/* A step is one block. Its scales only shift the exponents of the products, so it is a plain step on the
 * values, whose subnormal numbers are shifted too. */
static double on_mx_unit(const gc_coded_element *e, double *room) {
    double sum = 0, least_a = gc_least_normal(e->quantisation->a.encoding.type),
           least_b = gc_least_normal(e->quantisation->b.encoding.type);
    for (gc_stretch block = {0}; gc_next_stretch(e, &block);) {
        int count = (int)(block.end - block.first);
        for (int k = 0; k < count; k++) {
            room[k] = e->a[block.first + k] * block.scale[0];
            room[count + k] = e->b[block.first + k] * block.scale[1];
        }
        sum = gc_card_step(&mx_unit, sum, room, room + count, count, least_a * block.scale[0],
                           least_b * block.scale[1]);
    }
    return sum;
}

/* Each group of codes is summed exactly. It is aligned by the exponents of its scales alone, however large or
 * small its sum is. An e4m3 scale has no sign. */
static double fp4_step(const gc_coded_element *e, double sum, int64_t first) {
    const gc_scales *a = &e->quantisation->a, *b = &e->quantisation->b;
    double sums[groups_in_a_step] = {0}, scales[groups_in_a_step];
    double top = gc_larger(gc_binade(sum), gc_pow2(fp4_unit.least_top));
    int groups = 0;
    for (int64_t k = first; groups < groups_in_a_step && k < e->terms; groups++) {
        double of_a = fabs(gc_scale_at(a, e->row, k)), of_b = fabs(gc_scale_at(b, e->col, k));
        scales[groups] = of_a * of_b;
        top = gc_top_of_products(top, &of_a, &of_b, 1, gc_least_normal(a->encoding.scale_type),
                                 gc_least_normal(b->encoding.scale_type));
        for (int64_t end = gc_min(k + terms_in_a_group, e->terms); k < end; k++)
            sums[groups] += e->a[k] * e->b[k];
    }
    double aligned = gc_sum_of_cut(top * gc_pow2(-fp4_unit.kept_bits), sum, sums, scales, groups);
    return gc_round(gc_round_as(aligned, gc_unbounded(GC_F32), GC_TOWARD_ZERO), GC_F32);
}

/* Once a sum has overflowed, only a NaN changes it. */
static double on_fp4_unit(const gc_coded_element *e) {
    double sum = 0;
    for (int64_t first = 0; first < e->terms; first += fp4_unit.depth) {
        double next = fp4_step(e, isinf(sum) ? 0 : sum, first);
        sum = isinf(sum) && !isnan(next) ? sum : next;
    }
    return sum;
}

GC_VECTORIZED double gc_block_scaled_sum(const gc_coded_element *e, double *room) {
    bool is_fp4 = e->quantisation->a.encoding.type == GC_E2M1 && e->quantisation->b.encoding.type == GC_E2M1;
    return is_fp4 ? on_fp4_unit(e) : on_mx_unit(e, room);
}
