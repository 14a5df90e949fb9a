#include "src/judge/diagnose/split_part.h"
#include "src/judge/diagnose/narrow_sum_size.h"

/* Whether as many slices would have shown outside the rectangle around the wrong elements. */
static bool rest_has_few_slices(const gc_symptoms *s, gc_type type, int64_t shortest) {
    int outside = 0, spared = 0, witnesses = 0;
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count; dot++) {
        if (!gc_shows_a_right_sum(s, dot) || !dot->nonzero || gc_is_within(s->region, dot->row, dot->col))
            continue;
        bool is_twin =
            gc_have_the_same_terms(dot, s->dots) && gc_size_of_addends(dot) <= fabs(dot->exact) / 2;
        bool is_spared = is_twin || fabs(dot->given->what.alpha *
                                         gc_trace_slices(dot, type, shortest, 0).error) > gc_envelope(dot);
        outside++;
        spared += is_spared;
        /* Equal sums may all come out right by one piece of luck. */
        witnesses += is_twin || (is_spared && !gc_has_a_copy(dot, s->sample, dot, gc_have_the_same_result));
    }
    return gc_makes_a_pattern(witnesses) && spared >= gc_margins.good_part * outside;
}

/* Stream-K deals the tiles that are left over to the processors that had one tile each of the rest. So a part
 * that is 1/n of the result has about n slices. It gets twice as many. */
bool gc_outgrow_a_split_part(const gc_symptoms *s) {
    const gc_assumptions *excusing = s->excused_by;
    const gc_region *r = s->region;
    if (!gc_reduces_narrowly(excusing) || gc_is_narrow(excusing->what.allowed.accumulate) ||
        (excusing->what.allowed.math != GC_MATH_IEEE && !gc_is_narrow(excusing->what.types.a)) ||
        excusing->quantisation || excusing->activation || !gc_makes_a_pattern(r->wrong))
        return false;
    gc_type type = gc_sum_type(excusing);
    int64_t terms = excusing->what.shape.k,
            slices = gc_max(2 * r->rows * r->cols / (r->in_rows.covered * r->in_cols.covered), GC_FEW_SLICES),
            shortest =
                gc_max(gc_shortest_slice(excusing->habits, terms), gc_ceil_div(terms, GC_MOST_NARROW_SLICES));
    return rest_has_few_slices(s, type, shortest) &&
           gc_size_beside_slices(s->dots, s->count, type, gc_max(gc_ceil_div(terms, slices), shortest)).rms >
               gc_margins.beyond_a_split_part;
}
