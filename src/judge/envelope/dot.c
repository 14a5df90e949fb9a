#include "src/judge/envelope/dot.h"
#include "src/arithmetic/scaled.h"
#include "src/judge/envelope/activated.h"
#include "src/judge/envelope/exact_dot.h"

GC_VECTORIZED static void sum_up_terms(gc_dot *dot) {
    const gc_assumptions *given = dot->given;
    const double *a = dot->a, *b = dot->b;
    int low = INT16_MAX;
    double sum = 0, blend = 0, size = 0, largest = 0, squares = 0;
    int64_t nonzero = 0, terms = given->what.shape.k;
    bool finite = (given->what.beta == 0 || gc_is_finite(dot->c)) && gc_is_finite(dot->bias);
    for (int64_t k = 0; k < terms; k++) {
        double term = a[k] * b[k];
        /* Nearly every term is finite and not zero, and then so are its factors. */
        bool counts = fabs(term) > 0 && fabs(term) <= DBL_MAX;
        if (!counts && !(gc_is_finite(a[k]) && gc_is_finite(b[k]))) {
            finite = false;
        } else if (counts || (a[k] != 0 && b[k] != 0)) {
            nonzero++;
            sum += term;
            blend += term * gc_blend_weight(k);
            size += fabs(term);
            largest = gc_larger(fabs(term), largest);
            low = (int)gc_min(low, gc_low_bit(gc_split(a[k])) + gc_low_bit(gc_split(b[k])));
        }
    }
    double scale = gc_scale_for(largest);
    for (int64_t k = 0; finite && k < terms; k++) {
        double term = a[k] * b[k] * scale;
        squares += term * term;
    }
    dot->sum = sum, dot->blend = blend, dot->size = size, dot->largest = largest;
    dot->nonzero = nonzero;
    dot->finite_operands = finite;
    dot->norm = sqrt(squares) / scale;
    dot->step = low < -1074 ? 0 : gc_pow2((int)gc_min(low, 1023));
    low = given->what.alpha != 0 ? low + gc_low_bit(gc_split(given->what.alpha)) : INT16_MAX;
    if (given->what.beta != 0 && dot->c != 0 && gc_is_finite(dot->c))
        low = (int)gc_min(low, gc_low_bit(gc_split(given->what.beta)) + gc_low_bit(gc_split(dot->c)));
    if (dot->bias != 0 && gc_is_finite(dot->bias))
        low = (int)gc_min(low, gc_low_bit(gc_split(dot->bias)));
    dot->granule = low < -1074 ? 0 : gc_pow2((int)gc_min(low, 1023));
}

/* By the rules of gc_exact: alpha = 0 reads neither A nor B, and beta = 0 does not read C. */
static gc_pair exact_value(gc_dot *dot) {
    const gc_assumptions *given = dot->given;
    double c = given->what.beta != 0 ? dot->c : 0, non_finite = 0;
    gc_accumulator sum, total;
    gc_accumulator_clear(&sum);
    if (given->what.alpha != 0)
        non_finite = gc_accumulate_dot(&sum, dot->a, dot->b, given->what.shape.k, dot->largest);
    non_finite = given->what.alpha * non_finite + (gc_is_finite(c) ? 0 : given->what.beta * c) +
                 (gc_is_finite(dot->bias) ? 0 : dot->bias);
    if (non_finite != 0)
        return (gc_pair){non_finite, 0};
    gc_accumulator_normalize(&sum);
    /* What a double sum leaves of terms that cancel is its own rounding, which an f64 kernel may share. */
    if (given->what.alpha != 0 && fabs(dot->sum) < 0x1p-30 * dot->size) {
        total = sum;
        dot->sum = gc_accumulator_round(&total, GC_F64, false).rounded;
    }
    gc_accumulator_clear(&total);
    gc_accumulate_multiple(&total, &sum, given->what.alpha);
    gc_accumulate_product(&total, given->what.beta, c);
    if (dot->bias != 0)
        gc_accumulate_product(&total, 1, dot->bias);
    gc_accumulator_normalize(&total);
    return gc_accumulator_round(&total, GC_F64, true);
}

/* A scaled sum of integers passes through i32 too, if one pair of scales serves all of K. */
static bool hold_sum_to_range(const gc_dot *dot, gc_pair *exact) {
    const gc_quantisation *q = dot->given->quantisation;
    gc_coded_element e = gc_stretches_of(dot);
    gc_stretch all = {0};
    if (!gc_has_integer_codes(q) || !gc_next_stretch(&e, &all) || all.end < e.terms ||
        dot->given->what.types.d == GC_I32)
        return false;
    double scale = gc_scale_in(&e, &all), sum = rint(dot->sum / scale), nearest = exact->rounded;
    const double held[] = {gc_round(sum, GC_I32), remainder(sum, 0x1p32)};
    for (int i = 0; i < GC_COUNT(held) && fabs(sum) > INT32_MAX; i++) {
        double value = exact->rounded + dot->given->what.alpha * scale * (held[i] - sum);
        /* Either one is far from the rest, so a result that is near it is no other fault's. */
        nearest = fabs(dot->d - value) < gc_margins.close_share * fabs(dot->d - nearest) ? value : nearest;
    }
    bool is_held = nearest != exact->rounded;
    *exact = is_held ? (gc_pair){nearest, 0} : *exact;
    return is_held;
}

static bool hold_to_range(const gc_dot *dot, gc_pair *exact) {
    gc_type type = dot->given->what.types.d;
    if (!gc_type_serves(type, GC_AS_OUTPUT_CODES) ||
        !gc_is_held_past_range(dot->d, exact->rounded, exact->rest, type))
        return isfinite(exact->rounded) && hold_sum_to_range(dot, exact);
    *exact = (gc_pair){dot->d, 0};
    return true;
}

void gc_sum_up_terms(gc_dot *dot) {
    sum_up_terms(dot);
}

void gc_sum_up(gc_dot *dot) {
    sum_up_terms(dot);
    gc_pair exact = exact_value(dot);
    if (dot->given->activation)
        gc_pull_back(dot, exact.rounded);
    /* Where the activation is flat, the exact value itself is among those that give the result. */
    exact.rest = dot->given->activation && isinf(dot->preimage.width) ? 0 : exact.rest;
    dot->is_past_range = dot->given->quantisation && !dot->given->activation && hold_to_range(dot, &exact);
    dot->exact = exact.rounded;
    dot->error = gc_is_numeric(dot) ? dot->d - exact.rounded - exact.rest
                 : gc_same_bits(dot->d, gc_round(dot->exact, dot->given->what.types.d)) ? 0
                                                                                        : INFINITY;
}

int gc_keep_showing_sums(gc_dot *dots, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++)
        kept += gc_shows_its_sum(&dots[i]);
    if (kept == count || !gc_makes_a_pattern(kept))
        return count;
    kept = 0;
    for (int i = 0; i < count; i++)
        if (gc_shows_its_sum(&dots[i]))
            dots[kept++] = dots[i];
    return kept;
}
