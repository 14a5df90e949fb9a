/* f32 operands that were split into two numbers of TF32 or bf16, as in tf32x3 and bf16x3. A finding's count
 * is the operands that alpha went into first, if any. */
#include "src/judge/envelope/three_passes.h"
#include "src/judge/envelope/trace.h"
#include "src/judge/hypotheses/evidence.h"
#include "src/judge/hypotheses/families.h"

static void add_parts(const gc_finding *f, const gc_unit *unit, gc_altered *x) {
    if (f->count)
        gc_move_alpha_into((unsigned)f->count, x);
    double sum = gc_sum_in_passes(&x->dot, (gc_pass_plan){unit, f->type, f->split});
    x->shift += x->given.what.alpha * (sum - gc_sum_of_products(x->dot.a, x->dot.b, x->given.what.shape.k));
    gc_allow_finding(&x->given, f);
}

static void add_in_one_accumulator(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms;
    add_parts(f, f->sum.unit, x);
}

/* The small products have an accumulator of their own, so only the large one may drift. */
static void add_apart(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms;
    add_parts(f, NULL, x);
    x->given.cut_is_known = x->given.sums_passes_apart = true;
    if (f->sum.unit)
        x->shift += gc_error_under(&x->dot, (gc_model){.unit = f->sum.unit}, f->sum.from_c);
}

static void consider_accumulators(gc_search *s, gc_finding f, double cost) {
    gc_try_hypothesis(s, &(gc_hypothesis){f, add_apart, cost, 0});
    int width = gc_width_for_cut(f.type);
    GC_FOR_EACH_UNIT (unit, width) {
        f.sum = (gc_model){.unit = unit};
        gc_try_hypothesis(s, &(gc_hypothesis){f, add_in_one_accumulator, cost + 3, 0});
    }
    f.sum = (gc_model){.unit = gc_usual_unit(width)};
    gc_try_hypothesis(s, &(gc_hypothesis){f, add_apart, cost + 1, 0});
    f.sum.from_c = true;
    if (gc_has_addend(s->symptoms->given))
        gc_try_hypothesis(s, &(gc_hypothesis){f, add_apart, cost + 2, 0});
}

static void consider_splits(gc_search *s, gc_finding f, double cost) {
    for (f.count = 0; f.count <= (GC_OF_A | GC_OF_B); f.count++) {
        bool into_both = f.count == (GC_OF_A | GC_OF_B);
        if (f.count && !gc_alpha_changes_the_cut(s->symptoms->given, into_both))
            continue;
        for (int i = 0; i < GC_COUNT(gc_usual_splits); i++) {
            f.split.of_high = gc_usual_splits[i].of_high;
            f.split.of_low = gc_usual_splits[i].of_low;
            consider_accumulators(s, f, cost + (i > 0) + (f.count ? 2 + into_both : 0));
        }
    }
}

/* Near underflow, an entry loses up to the least number of bf16, however small it is. */
static double lost_by_underflow(const gc_dot *dot) {
    double factors = 0;
    for (int64_t k = 0; k < dot->given->what.shape.k; k++)
        factors += fabs(dot->a[k]) + fabs(dot->b[k]);
    return fabs(dot->given->what.alpha) * factors * gc_ulp(0, gc_format_of(GC_BF16));
}

/* A term loses less than 2^-12 of itself, and each step of four passes less than 2^-21 of the sum. */
static bool errors_are_too_large(const gc_search *s) {
    const gc_case *what = &s->symptoms->given->what;
    double ratios[GC_MOST_FITTED];
    for (int j = 0; j < s->count; j++)
        ratios[j] = gc_ratio(fabs(s->error[j]) - gc_envelope(s->fitted[j]) - lost_by_underflow(s->fitted[j]),
                             fabs(what->alpha) * s->fitted[j]->size);
    return gc_median(ratios, s->count) > 0x1p-12 + 0x1p-23 * (double)what->shape.k;
}

void gc_propose_two_parts(gc_search *s) {
    const gc_case *what = &s->symptoms->given->what;
    if (s->is_brief || what->types.a != GC_F32 || what->alpha == 0 || errors_are_too_large(s))
        return;
    gc_finding f = {GC_TF32, GC_IN_TWO_PARTS, .operands = GC_OF_A | GC_OF_B};
    consider_splits(s, f, 5);
    f.cause = GC_NARROW_INPUTS, f.type = GC_BF16;
    consider_splits(s, f, 6);
    f.split.multiplies_lows = true;
    consider_splits(s, f, 8);
}
