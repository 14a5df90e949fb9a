#include "src/judge/diagnose/gate.h"
#include "src/judge/diagnose/flushed_sums.h"
#include "src/judge/diagnose/idle_sum.h"
#include "src/judge/hypotheses/allowance.h"
#include "src/judge/hypotheses/evidence.h"

enum { first_checked = 8 };

/* In bits: what a prediction could earn is known only roughly before it is checked. */
enum { roughness_of_a_bound = 2 };

typedef struct testing {
    const gc_symptoms *s;
    const gc_hypothesis *hypotheses;
    int hypothesis_count;
    unsigned traits;
    double cost;
    gc_residual residuals[2 * GC_MAX_DOTS]; /* the wrong dots, then the right ones of the sample */
    bool abstains[2 * GC_MAX_DOTS], is_visible[GC_MAX_DOTS];
    gc_example examples[GC_MAX_DOTS];
    int count;
} testing;

static bool is_parallel(const testing *t) {
    return gc_worth_replay_threads(t->s->given) || t->traits & GC_SLOW_TO_FIT;
}

static void predict(testing *t) {
    const gc_symptoms *s = t->s;
    for (int i = 0; i < s->count; i++)
        t->residuals[t->count++] = (gc_residual){&s->dots[i], .is_wrong = true};
    for (const gc_dot *dot = s->sample; dot < s->sample + s->sample_count && s->sample != s->dots; dot++)
        if (gc_is_numeric(dot) && !gc_is_wrong_at(s, dot->row, dot->col) &&
            fabs(dot->error) <= gc_envelope(dot) && !(t->traits & GC_PER_ELEMENT))
            t->residuals[t->count++] = (gc_residual){.dot = dot};
#pragma omp parallel if (is_parallel(t))
    {
        gc_arena arena = {0};
        double *room = gc_new_room(&arena, s);
#pragma omp for schedule(dynamic)
        for (int i = 0; i < t->count; i++) {
            gc_residual *r = &t->residuals[i];
            gc_altered x = {.abstains = true};
            if (room)
                gc_alter(s, t->hypotheses, t->hypothesis_count, r->dot, room, &x);
            t->abstains[i] = x.abstains;
            *r = (gc_residual){r->dot, x.abstains ? 0 : gc_left_by(&x, r->dot), x.rival, x.most_bits,
                               r->is_wrong};
        }
        gc_arena_free(&arena);
    }
}

/* A narrow accumulator that swallowed some terms would not have summed the others as a wide one does. */
static bool spares_the_other_terms(const gc_dot *dot, const gc_altered *x, const gc_assumptions *excusing) {
    gc_type type = excusing->what.allowed.accumulate;
    if (gc_is_narrow(type) && gc_sum_type(dot->given) == type)
        return gc_loop_would_show(&x->dot, type);
    return gc_is_narrow(type) && gc_sum_type(&x->given) != type &&
           fabs(x->given.what.alpha * gc_trace_slices(&x->dot, type, gc_usual_unit(16)->depth, 0).error) >
               gc_envelope(dot);
}

/* Rounding does lose what is below the last bit of a sum: a term, or under a narrow reduction a slice.
 * Flushing loses a slice that is subnormal. A fault must consist of larger pieces. */
static bool is_too_large_to_be_rounded_away(const testing *t, const gc_dot *dot, const gc_altered *x) {
    const gc_symptoms *s = t->s;
    const gc_assumptions *excusing = s->excused_by;
    bool by_slices = gc_reduces_narrowly(excusing);
    double reach =
        fabs(dot->given->what.alpha) * fmax(dot->peak, fabs(dot->sum) + dot->norm) + fabs(gc_addend(dot));
    double lost = gc_ulp(reach, gc_format_of(gc_sum_type(excusing))) / (by_slices ? 2 : 1);
    double flushed =
        fmax(fabs(dot->given->what.alpha), 1) * gc_least_normal(gc_compute_type(excusing->what.types.a));
    if (excusing->habits.flushes && x->dot.nonzero < dot->nonzero &&
        fabs(x->dot.exact - dot->exact) < flushed && !gc_keeps_subnormal_sums(s))
        return false;
    double ulp_of_result = gc_ulp(dot->exact, gc_format_of(excusing->what.types.d));
    /* Among the many misreads, one tips the last bit as the allowed rounding does. */
    if (by_slices && t->hypotheses->finding.cause == GC_OPERAND_MISREAD &&
        fabs(x->dot.exact - dot->exact) <= fmin(2 * lost, gc_margins.swallowed_ulps * ulp_of_result))
        return false;
    /* Sums that are nearly equal may well be rounded to one value, but hardly in one tile alone. Nor do sums
     * that cancel stall at zero. */
    if (!x->given.what.shape.k) {
        bool cancels_to_zero = x->dot.exact == 0 && fabs(dot->exact) < gc_margins.left_by_cancelling * reach;
        return fabs(x->dot.exact - dot->exact) >
               (gc_is_one_tile(s->region) || cancels_to_zero ? 1 : gc_margins.swallowed_ulps) * lost;
    }
    if (!by_slices && fabs(x->dot.exact - dot->exact) > gc_margins.swallowed_ulps * lost &&
        spares_the_other_terms(dot, x, excusing))
        return true;
    double of_c = gc_addend(&x->dot) - gc_addend(dot);
    double lost_of_c = fmax(lost, ulp_of_result / 2);
    /* Flushing takes away from C, and never adds to it. */
    if (excusing->habits.flushes && gc_addend(dot) != 0 && of_c * copysign(1, gc_addend(dot)) < 0)
        lost_of_c = fmax(lost_of_c, flushed * fmax(fabs(dot->given->what.beta), 1));
    double visible = fabs(of_c) > lost_of_c ? of_c : 0;
    int64_t terms = dot->given->what.shape.k,
            piece = by_slices ? gc_shortest_slice(excusing->habits, terms)
                              : gc_terms_in_a_step(&t->hypotheses[t->hypothesis_count - 1].finding);
    for (int64_t first = 0; first < terms; first += piece) {
        int64_t count = gc_min(piece, terms - first);
        double before = dot->given->what.alpha * gc_sum_of_products(dot->a + first, dot->b + first, count);
        double after =
            x->given.what.alpha != 0
                ? x->given.what.alpha * gc_sum_of_products(x->dot.a + first, x->dot.b + first, count)
                : 0;
        visible += after != 0 || fabs(before) > lost ? after - before : 0;
    }
    return visible != 0 && 2 * fabs(visible) >= fabs(x->dot.exact - dot->exact);
}

/* Notes on which wrong dots the prediction holds: a few that are spread over all, or the others. */
static void check(testing *t, gc_test *test, bool first_few) {
    const gc_symptoms *s = t->s;
    int stride = (int)gc_ceil_div(s->count, first_checked);
#pragma omp parallel if (is_parallel(t))
    {
        gc_arena arena = {0};
        double *room = gc_new_room(&arena, s);
#pragma omp for schedule(dynamic)
        for (int i = 0; i < s->count; i++) {
            const gc_dot *dot = &s->dots[i];
            if (!room || t->abstains[i] || (i % stride == 0) != first_few)
                continue;
            gc_altered x;
            gc_alter(s, t->hypotheses, t->hypothesis_count, dot, room, &x);
            bool misses_by_far =
                fabs(t->residuals[i].left) >
                    fabs(dot->error) / 2 + gc_margins.far_miss_envelopes * gc_envelope(dot) + x.slack &&
                !gc_is_precision(t->hypotheses[t->hypothesis_count - 1].finding.cause);
            /* Inputs that are narrower still leave nothing for TF32 to cut, so its envelope is too wide. */
            bool replaces_tf32 = t->hypotheses->finding.cause == GC_NARROW_INPUTS &&
                                 s->given->what.allowed.math == GC_MATH_TF32;
            bool is_met = t->traits & GC_PERVADES && !replaces_tf32 && !x.contradicts &&
                          fabs(t->residuals[i].left) <= gc_envelope(dot);
            test->holds[i] = is_met || (!misses_by_far && gc_holds(&x));
            t->examples[i] = x.example;
            /* What flushing loses beside a fault does not make the fault large. */
            if (test->holds[i] && s->excused_by && t->hypothesis_count == 2 &&
                t->hypotheses[1].finding.cause == GC_FLUSHED_SUBNORMALS) {
                gc_alter(s, t->hypotheses, 1, dot, room, &x);
                gc_sum_up(&x.dot);
            }
            t->is_visible[i] = test->holds[i] && s->excused_by && is_too_large_to_be_rounded_away(t, dot, &x);
        }
        gc_arena_free(&arena);
    }
    test->holding = 0;
    for (int i = 0; i < s->count; i++)
        test->holding += test->holds[i];
}

/* With `holds` null, of the elements that the prediction comes near: the most that it could earn. */
static gc_evidence evidence_of(const testing *t, const bool *holds) {
    gc_residual counted[2 * GC_MAX_DOTS];
    int count = 0;
    for (int i = 0; i < t->count; i++) {
        const gc_residual *r = &t->residuals[i];
        if (!t->abstains[i] && (!r->is_wrong || (holds ? holds[i] : fabs(r->left) <= fabs(r->dot->error))))
            counted[count++] = *r;
    }
    return gc_weigh_evidence(t->s, counted, count, t->traits);
}

/* Whether the dots for which `holds` is `side` have a rectangle nearly to themselves. */
static bool have_own_rectangle(const testing *t, const gc_test *test, bool side) {
    const gc_symptoms *s = t->s;
    int64_t top = INT64_MAX, left = INT64_MAX, bottom = -1, right = -1;
    int members = 0, strangers = 0;
    for (int i = 0; i < s->count; i++)
        if (!t->abstains[i] && test->holds[i] == side) {
            const gc_dot *dot = &s->dots[i];
            top = gc_min(top, dot->row), bottom = gc_max(bottom, dot->row);
            left = gc_min(left, dot->col), right = gc_max(right, dot->col);
            members++;
        }
    for (int i = 0; i < s->count; i++) {
        const gc_dot *dot = &s->dots[i];
        strangers += !t->abstains[i] && test->holds[i] != side && dot->row >= top && dot->row <= bottom &&
                     dot->col >= left && dot->col <= right;
    }
    return gc_is_negligible(strangers, members);
}

static bool misses_at_most(double one_in, int hits, int all) {
    return one_in * (all - hits) <= all;
}

typedef struct tally {
    int asked, holding;
} tally;

/* The bits that it takes to say which dots the hypothesis is about; infinite if there is no telling. */
static double cost_of_scope(const testing *t, const gc_test *test, const bool *was_fitted) {
    tally all = {0}, held_out = {0};
    for (int i = 0; i < t->s->count; i++) {
        all.asked += !t->abstains[i];
        held_out.asked += !t->abstains[i] && !was_fitted[i];
        held_out.holding += test->holds[i] && !was_fitted[i];
    }
    all.holding = test->holding;
    double of_exceptions =
        fmin((all.asked - all.holding) * log2(fmax(all.asked, 2)), gc_margins.cost_of_a_part);
    if (all.asked < gc_margins.good_part * t->s->count)
        return INFINITY;
    if (all.holding && gc_is_nearly_all(all.holding, all.asked) &&
        gc_is_nearly_all(held_out.holding, held_out.asked))
        return of_exceptions;
    if (all.holding < gc_margins.fewest_in_a_part || (held_out.asked && !held_out.holding))
        return INFINITY;
    bool is_most = gc_is_most(all.holding, all.asked);
    /* What coarser arithmetic leaves over is examined again. */
    bool is_precision = gc_is_precision(t->hypotheses->finding.cause);
    return have_own_rectangle(t, test, true) ||
                   (is_most && (is_precision || have_own_rectangle(t, test, false)))
               ? of_exceptions
               : INFINITY;
}

static double typical_share_left(const testing *t) {
    double shares[GC_MAX_DOTS];
    for (int i = 0; i < t->s->count; i++) {
        const gc_dot *dot = &t->s->dots[i];
        shares[i] = fmin(gc_ratio(fabs(t->residuals[i].left), fabs(dot->error)), 1);
    }
    return gc_median(shares, t->s->count);
}

static int count_of(const bool *flags, int count) {
    int total = 0;
    for (int i = 0; i < count; i++)
        total += flags[i];
    return total;
}

static bool sums_in_a_foreign_type(const testing *t) {
    const gc_finding *f = &t->hypotheses->finding;
    const gc_case *what = &t->s->given->what;
    return gc_is_a_narrow_sum(f->cause) && f->type && f->type != what->types.a && f->type != what->types.d;
}

/* Coarser arithmetic holds wherever the errors are small enough, so it must also follow them. One rounding
 * that falls the other way sends a narrow total on another walk, but not a wide one. Where rounding makes an
 * operand constant, it partly predicts any misread of that operand. */
static bool arithmetic_stands_out(const testing *t, const gc_test *test) {
    const gc_model *sum = &t->hypotheses->finding.sum;
    /* A 16-bit kernel seldom sums in the other 16-bit type, so that must be predicted well. */
    if (sums_in_a_foreign_type(t) && gc_is_narrow(t->s->given->what.types.a) &&
        (test->left > gc_margins.good_part || 2 * test->close < t->s->count))
        return false;
    /* Under an allowance, the right elements may follow a model for a reason that is allowed. Only a 16-bit
     * result hides what a model takes off an error. */
    bool leaves_the_errors = test->left >= 1 - gc_margins.small_part && gc_has_allowance(t->s->given);
    if (leaves_the_errors && !gc_is_narrow(t->s->given->what.types.d))
        return false;
    bool may_stray = !sum->order.slice || sum->total || gc_is_narrow(t->s->given->what.types.d);
    unsigned cut = t->hypotheses->finding.operands;
    may_stray &= cut != GC_OF_A && cut != GC_OF_B && !gc_results_are_equal(t->s);
    /* Quantisers break ties in different ways. But on smooth operands, one of so many follows any smooth
     * change a little, or gives the factor of one part. So it must earn a bit for each element. */
    bool is_quantiser = t->hypotheses->finding.symptom == GC_QUANTISED;
    if (is_quantiser && test->distinct < t->s->count)
        return gc_is_close_throughout(test, t->s);
    /* Doubles have too many digits to tie often. */
    may_stray &= !is_quantiser || t->s->given->what.types.a != GC_F64;
    /* A walk that strays still lands close now and then. One that never does shares only a trend with the
     * errors. */
    may_stray &= !sum->order.slice || test->close >= gc_margins.close_share * t->s->count;
    /* Rounded scalars and an uncut remainder are rare, and leave nothing to chance. */
    may_stray &= !leaves_the_errors && t->hypotheses->finding.symptom != GC_NARROW_SCALARS &&
                 !(gc_is_a_variant_of_a_cut(&t->hypotheses->finding) && t->hypotheses->finding.period);
    return gc_is_close_throughout(test, t->s) ||
           (test->distinct >= gc_margins.bits_for_a_fault && (may_stray || 2 * test->close >= t->s->count));
}

/* Coarser arithmetic may be confined to tiles or lines. But it does not spare, here and there among the wrong
 * elements, those that it would take far out. */
static bool spares_its_victims(const testing *t) {
    const gc_symptoms *s = t->s;
    int spared = 0;
    for (const gc_residual *r = t->residuals + s->count; r < t->residuals + t->count; r++)
        spared += fabs(r->left) > gc_margins.stray_envelopes * gc_envelope(r->dot) &&
                  gc_has_wrong_neighbour_in_row(s, r->dot->row, r->dot->col) &&
                  gc_has_wrong_neighbour_in_column(s, r->dot->row, r->dot->col);
    return gc_makes_a_pattern(spared) && spared >= gc_margins.small_part * s->sample_count &&
           !t->hypotheses->finding.sum.order.slice;
}

/* A search for each element earns a little by luck, and a fitted number fits any few elements that are alike.
 */
static bool fault_stands_out(const testing *t, const gc_test *test) {
    const gc_finding *f = &t->hypotheses->finding;
    /* A narrow sum holds widely, and so does coarser arithmetic of unknown order, so a pair that has one must
     * also come close. */
    if (t->hypotheses[t->hypothesis_count - 1].finding.sum.order.slice)
        return gc_is_close_throughout(test, t->s);
    if (t->hypotheses[t->hypothesis_count - 1].finding.symptom == GC_BY_SIZE_ONLY)
        return test->close >= gc_margins.good_part * t->s->count;
    if (f->cause == GC_BIT_FLIP)
        return test->weight >= gc_margins.bits_of_each_for_a_fit * test->different;
    /* Two factors fit any small, smooth change of a result of nearly rank one. */
    double bits_of_each = f->symptom == GC_LINE_FACTORS && f->operands == (GC_OF_A | GC_OF_B)
                              ? gc_margins.bits_of_each_for_two_factors
                              : 1;
    if (t->traits & GC_PER_ELEMENT)
        return (test->distinct >= bits_of_each * test->different || t->s->count == 1) &&
               !(f->symptom == GC_LINE_FACTORS && gc_results_are_equal(t->s));
    return !(t->traits & GC_FITTED) ||
           (t->s->count >= gc_margins.fewest_in_a_part &&
            test->weight >=
                gc_margins.bits_of_each_for_a_fit * fmin(test->different, 2 * gc_margins.bits_for_a_fault));
}

static bool is_proven_though_excused(const testing *t, const gc_test *test) {
    int count = t->s->count;
    if (gc_is_precision(t->hypotheses->finding.cause))
        return test->weight >= gc_margins.bits_for_a_fault &&
               misses_at_most(gc_margins.excused_arithmetic_misses_one_in, test->close, count) &&
               test->different >= gc_margins.fewest_if_excused;
    /* A few elements just beyond strict arithmetic are the tail of a drift, which is smooth on smooth
     * operands. */
    if (test->different < gc_margins.fewest_if_excused && t->s->sample != t->s->dots &&
        gc_errors_are_slight(t->s))
        return false;
    /* In a pair, the fault may only be mending what a model of the arithmetic gets wrong. And among many
     * faults, one follows any errors loosely. */
    const gc_finding *partner = &t->hypotheses[t->hypothesis_count - 1].finding;
    bool must_be_close = partner->sum.order.slice || t->hypotheses->cost > gc_margins.cost_of_a_simple_fault;
    /* Rounding that gives some sums one value does not give it to those that lie far from it. */
    int visible = count_of(t->is_visible, count);
    bool is_visible = t->hypotheses->finding.cause == GC_UNWRITTEN
                          ? visible >= gc_margins.good_part * test->holding
                          : gc_is_most(visible, test->holding);
    return test->weight >= gc_margins.bits_if_excused &&
           (!must_be_close ||
            misses_at_most(gc_margins.excused_fault_misses_one_in, test->close, test->holding)) &&
           (is_visible || gc_narrow_sum_is_idle(t->s));
}

/* There are so many quantisers, and sums in other types, that one of them gives almost any single value. The
 * same goes for sums in steps that no matrix unit has: in bf16, or of a length other than 4, 8 or 16. */
static bool is_one_of_many(const testing *t) {
    const gc_finding *f = &t->hypotheses->finding;
    bool is_of_a_unit = f->type != GC_BF16 && f->sum.depth >= 4 && f->sum.depth <= 16;
    return f->symptom == GC_QUANTISED ||
           (f->cause == GC_NARROW_ACCUMULATOR && !f->sum.unit && f->sum.depth > 1 && !is_of_a_unit) ||
           sums_in_a_foreign_type(t);
}

/* Beside a constant operand, a line or two have equal sums. Their errors may be the tail of all the others'.
 */
static bool are_slight_and_among_other_sums(const gc_symptoms *s) {
    gc_symptoms sample = *s;
    sample.dots = s->sample, sample.count = s->sample_count;
    return gc_errors_are_slight(s) && !gc_sums_are_alike(&sample);
}

/* A model of a narrow sum has every rounding that matters, so the right one gives a shared value to its last
 * few bits. Some wrong one comes near, and so does one of the many variants of a cut. */
static bool only_comes_near(const testing *t) {
    const gc_dot *dot = t->s->dots;
    if (gc_is_a_variant_of_a_cut(&t->hypotheses->finding))
        return fabs(t->residuals->left) > gc_margins.near_the_envelope * gc_envelope(dot);
    double ulp = gc_ulp(fabs(dot->d) + gc_size_of_addends(dot), gc_format_of(dot->given->what.types.d));
    /* The epilogue's own roundings are lost in a 16-bit result. */
    double ulps = gc_is_narrow(dot->given->what.types.d) ? 1 : gc_margins.swallowed_ulps;
    return t->hypotheses->finding.sum.order.slice && !gc_is_smooth(dot->given->activation) &&
           fabs(t->residuals->left) > ulps * ulp + dot->operand_noise;
}

/* A 16-bit result that is an ulp off holds too few bits to prove anything. But simple arithmetic that gives
 * all of it, right and wrong, is likelier than a bug that does. */
static bool gives_a_slightly_wrong_result(const testing *t) {
    const gc_symptoms *s = t->s;
    if (!gc_is_narrow(s->given->what.types.d) || s->given->quantisation || gc_reduces_narrowly(s->given) ||
        t->cost > gc_margins.cost_of_a_simple_fault || !gc_makes_a_pattern(t->count - s->count))
        return false;
    for (int i = 0; i < t->count; i++) {
        const gc_dot *dot = t->residuals[i].dot;
        double ulp = gc_ulp(dot->exact, gc_format_of(s->given->what.types.d));
        if (t->abstains[i] || fabs(t->residuals[i].left) > gc_envelope(dot) ||
            (i < s->count && fabs(dot->error) > gc_margins.swallowed_ulps * ulp))
            return false;
    }
    return are_slight_and_among_other_sums(s);
}

static gc_standing standing_of(const testing *t, const gc_test *test, gc_evidence evidence) {
    const gc_symptoms *s = t->s;
    bool is_precision = gc_is_precision(t->hypotheses->finding.cause);
    if (s->excused_by)
        return evidence.distinct >= gc_margins.bits_if_excused && is_proven_though_excused(t, test)
                   ? GC_PROVEN
                   : GC_REFUTED;
    if (is_precision && (spares_its_victims(t) || (test->distinct < gc_margins.decisive_bits &&
                                                   gc_sums_are_alike(s) && only_comes_near(t))))
        return GC_REFUTED;
    bool stands_out = is_precision ? arithmetic_stands_out(t, test) : fault_stands_out(t, test);
    if (stands_out &&
        test->weight >= (is_precision ? gc_margins.bits_for_arithmetic : gc_margins.bits_for_a_fault))
        return GC_PROVEN;
    if (is_precision && test->holding == s->count && gives_a_slightly_wrong_result(t))
        return GC_MERELY_FITS;
    if (test->holding < s->count || s->count < gc_margins.fewest_in_a_part || !gc_is_solid(s->region) ||
        t->traits & GC_PER_ELEMENT)
        return GC_REFUTED;
    bool gives_the_value = test->close == s->count && gc_sums_are_alike(s) &&
                           (is_precision ? test->weight >= -gc_margins.bits_for_arithmetic &&
                                               test->left <= gc_margins.close_share && !is_one_of_many(t)
                                         : !are_slight_and_among_other_sums(s));
    double price = is_precision && gc_is_block(s->region) ? gc_margins.cost_of_a_block : 0;
    /* Arithmetic that is not proven may take the place of a bug only if it is common, and comes close. Only a
     * narrow sum may stray. */
    bool is_plausible =
        !is_precision ||
        (!is_one_of_many(t) && (t->hypotheses->finding.sum.order.slice || gc_is_most(test->close, s->count)));
    bool pays_for_itself = is_plausible && test->weight >= price && stands_out &&
                           t->cost < gc_margins.cost_of_a_part && !(t->traits & GC_FITTED);
    return gives_the_value || pays_for_itself ? GC_MERELY_FITS : GC_REFUTED;
}

static bool is_close(const gc_dot *dot, double left) {
    return fabs(left) <= fmax(gc_envelope(dot) + dot->noise, gc_margins.close_share * fabs(dot->error));
}

bool gc_comes_close(const gc_symptoms *s, const gc_hypothesis *hypotheses, int count) {
    gc_arena arena = {0};
    double *room = gc_new_room(&arena, s);
    int close = room ? s->count : 0;
    for (int i = 0; room && i < s->count && gc_is_nearly_all(close, s->count); i++) {
        gc_altered x;
        gc_alter(s, hypotheses, count, &s->dots[i], room, &x);
        close -= x.abstains || !is_close(&s->dots[i], gc_left_by(&x, &s->dots[i]));
    }
    gc_arena_free(&arena);
    return gc_is_nearly_all(close, s->count);
}

/* The envelopes of codes are slow to work out. Unless the sums are alike, nothing is named that cannot pay
 * its cost, from the dots that it comes near or from just those that it is close on. */
static bool is_not_worth_envelopes(const testing *t, gc_evidence at_best) {
    if (!t->s->given->quantisation || gc_sums_are_alike(t->s))
        return false;
    bool close[GC_MAX_DOTS] = {0};
    for (int i = 0; i < t->s->count; i++)
        close[i] = is_close(&t->s->dots[i], t->residuals[i].left);
    return fmax(at_best.bits, evidence_of(t, close).bits) - t->cost < -roughness_of_a_bound;
}

/*   weight = evidence − cost of the hypotheses − cost of the scope,
 *
 * all in bits. The evidence comes from the wrong dots on which the prediction holds, and from right ones. */
gc_test gc_test_hypothesis(const gc_symptoms *s, const gc_hypothesis *hypotheses, int count,
                           const bool *was_fitted, double to_beat) {
    testing t = {.s = s, .hypotheses = hypotheses, .hypothesis_count = count};
    for (int i = 0; i < count; i++) {
        t.traits |= hypotheses[i].traits;
        t.cost += hypotheses[i].cost;
    }
    t.traits |= gc_is_precision(hypotheses->finding.cause) ? GC_PERVADES : 0;
    gc_test test = {.weight = -INFINITY};
    if (t.traits & GC_NEEDS_BLOCK && !gc_is_solid(s->region))
        return test;
    predict(&t);
    gc_evidence at_best = evidence_of(&t, NULL);
    /* What could still be a look-alike is worth the whole test. */
    if (at_best.bits - t.cost < to_beat - (gc_margins.look_alike_bits + roughness_of_a_bound) ||
        (s->excused_by && at_best.distinct < gc_margins.bits_if_excused) ||
        is_not_worth_envelopes(&t, at_best))
        return test;
    check(&t, &test, true);
    if (!test.holding && count_of(t.abstains, s->count) < s->count / 2)
        return test;
    check(&t, &test, false);
    gc_evidence evidence = evidence_of(&t, test.holds);
    test.weight = evidence.bits - t.cost - cost_of_scope(&t, &test, was_fitted);
    test.distinct = evidence.distinct;
    test.different = evidence.different;
    for (int i = s->count - 1; i >= 0; i--) {
        test.example = test.holds[i] ? t.examples[i] : test.example;
        test.close += test.holds[i] && is_close(&s->dots[i], t.residuals[i].left);
    }
    test.left = typical_share_left(&t);
    test.standing = isfinite(test.weight) ? standing_of(&t, &test, evidence) : GC_REFUTED;
    /* Where the operands do not decide, lost or repeated terms are simpler than any map or fitted number. */
    gc_cause cause = hypotheses->finding.cause;
    if (test.standing == GC_MERELY_FITS &&
        (t.traits & GC_FITTED || cause == GC_WRONG_LAYOUT || cause == GC_OPERAND_MISREAD))
        test.weight -= gc_margins.cost_of_a_part;
    /* They are also likelier than coarser arithmetic to strike only some of many equal sums. */
    if (test.standing == GC_MERELY_FITS && gc_is_precision(cause) && gc_is_block(s->region))
        test.weight -= gc_margins.cost_of_a_block;
    for (int i = 0; i < s->count; i++)
        test.holds[i] |= t.abstains[i];
    test.holding = count_of(test.holds, s->count);
    return test;
}
