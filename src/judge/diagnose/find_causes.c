#include "src/judge/diagnose/find_causes.h"
#include "src/judge/diagnose/by_size.h"
#include "src/judge/diagnose/diagnosis.h"
#include "src/judge/diagnose/extent.h"
#include "src/judge/diagnose/kept_order.h"
#include "src/judge/diagnose/non_finite.h"
#include "src/judge/diagnose/smooth_errors.h"
#include "src/judge/diagnose/three_products.h"
#include "src/judge/hypotheses/families.h"

enum { most_rounds = 5 };

/* Its nonzero terms all have one size, which is a power of two and not far into the subnormal range. */
static bool has_terms_like_ones(const gc_dot *dot) {
    return dot->size == dot->largest * (double)dot->nonzero && gc_is_power_of_two(dot->largest) &&
           dot->largest >= 0x1p-1023;
}

/* On constant operands, cuBLAS's f16 accumulation often gives the value that some count of terms would. */
static bool is_a_value_of_f16_units(const gc_explanation *e, const gc_symptoms *s) {
    return e->look_alikes >> GC_NARROW_ACCUMULATOR & 1 && s->given->what.types.a == GC_F16 &&
           gc_sums_are_alike(s) && gc_results_are_equal(s) && gc_is_widespread(s->region) &&
           gc_some_f16_units_give(s, s->dots, 0.5);
}

/* Errors that line up look like a fitted factor, or on constant operands like some number of lost terms,
 * or like a still narrower type. */
static bool yields_to_size(const gc_explanation *e, const gc_symptoms *s) {
    gc_type out_type = s->given->what.types.d;
    if (!e->count || is_a_value_of_f16_units(e, s))
        return true;
    /* On ones, the order of the slices changes nothing, so the models are all there is. */
    if (gc_sums_are_alike(s) && has_terms_like_ones(s->dots))
        return false;
    if (!gc_names_a_bug(e))
        return e->test.distinct < gc_margins.decisive_bits && gc_is_narrow(out_type) &&
               e->parts->finding.type && e->parts->finding.type != out_type;
    /* A narrow sum scatters its results too much to follow one factor closely. Tensor cores in f32 do not. */
    bool may_be_drift = !gc_is_narrow(out_type) || e->test.distinct < gc_margins.bits_against_drift;
    return (e->parts->traits == (GC_FITTED | GC_IS_FACTOR) && may_be_drift) ||
           e->parts->traits & GC_IS_OFFSET ||
           (e->test.distinct < gc_margins.decisive_bits && e->test.weight < gc_margins.bits_against_size);
}

/* Sums with an offset give coarse results that lean one way, which other coarse arithmetic follows loosely.
 */
static bool yields_to_offset_sums(const gc_explanation *e, const gc_symptoms *s) {
    /* Narrow scaling moves few results, each by an ulp, and so never earns many bits. */
    double enough = e->parts->finding.symptom == GC_SCALED_NARROWLY ? gc_margins.bits_for_arithmetic
                                                                    : gc_margins.conclusive_bits;
    return gc_names_a_bug(e) ? e->parts[e->count - 1].finding.symptom == GC_BY_SIZE_ONLY &&
                                   e->test.distinct < gc_margins.conclusive_bits
                             : !gc_is_close_throughout(&e->test, s) || e->test.distinct < enough;
}

static gc_finding guess_by_pattern(const gc_explanation *e, const gc_symptoms *s) {
    if (gc_err_like_three_products(s, e))
        return (gc_finding){GC_3M, .symptom = GC_BY_SIZE_ONLY};
    gc_finding cut = e->count && e->parts->finding.cause == GC_TRUNCATED_OUTPUT
                         ? (gc_finding){0}
                         : gc_guess_truncated_activation(s);
    if (cut.cause)
        return cut;
    return yields_to_size(e, s)          ? gc_guess_by_size(s)
           : yields_to_offset_sums(e, s) ? gc_guess_offset_sums(s)
                                         : (gc_finding){0};
}

/* A narrow sum that does not predict the errors must at least scatter like one. */
static gc_finding guess_in_place_of(const gc_explanation *e, const gc_symptoms *s) {
    gc_finding guess = guess_by_pattern(e, s);
    bool is_loose = e->count == 1 && !gc_is_close_throughout(&e->test, s);
    const gc_finding *f = !guess.cause && is_loose ? &e->parts->finding : &guess;
    bool is_orderly =
        gc_is_a_narrow_sum(f->cause) &&
        (gc_keep_their_order(s, f->type) || (f != &guess && gc_are_too_smooth_for_a_sum_in(s, f->type)));
    return is_orderly ? (gc_finding){.cause = GC_UNEXPLAINED} : guess;
}

typedef struct progress {
    gc_assumptions given;
    gc_marks open;
    gc_settlement settlement; /* the latest */
    int64_t explained;        /* elements */
    gc_findings found;
    gc_finding guess; /* by size: it stands only if no bug is found */
    gc_arena arena;
} progress;

static void settle_again_allowing(const gc_settled_result *q, progress *p, const gc_finding *f) {
    gc_allow_finding(&p->given, f);
    /* With nothing to report, nothing is allowed but the one order that was found. */
    if (!p->found.count && !p->guess.cause)
        p->given.habits = q->given->habits;
    p->settlement = gc_settle(q->product, &p->given);
    p->open = p->settlement.wrong;
}

static void set_aside(progress *p, const gc_marks *explained, gc_error *error) {
    p->open = gc_marks_without(&p->arena, &p->open, explained, error);
}

static bool lies_within_a_bug(const gc_findings *found, const gc_symptoms *s) {
    int within = 0;
    for (const gc_finding *f = found->at; f < found->at + found->count; f++)
        for (const gc_dot *dot = s->dots; dot < s->dots + s->count && !gc_is_precision(f->cause); dot++)
            within += gc_spans(&f->extent.rows, dot->row) && gc_spans(&f->extent.cols, dot->col);
    return within > gc_margins.good_part * s->count;
}

/* Once a bug is named, a few stragglers within its rectangle add nothing. After coarser arithmetic, even one
 * is a bug. */
static void leave_unexplained(progress *p, const gc_symptoms *s, gc_finding f) {
    f = gc_about_all(f, s);
    if (!gc_is_negligible(s->wrong->count, p->explained) || !lies_within_a_bug(&p->found, s))
        gc_add_finding(&p->found, &f);
    set_aside(p, s->wrong, s->product->error);
}

static gc_extent extent_among(progress *p, const gc_symptoms *s, const gc_explanation *e, gc_marks wrong,
                              gc_marks *left_over) {
    gc_symptoms all = *s;
    all.wrong = &wrong;
    return gc_measure_extent(&p->arena, &all, e, left_over);
}

static bool overlap(const gc_runs *x, const gc_runs *y) {
    return x->first[0] < y->end && y->first[0] < x->end;
}

/* What a cause leaves within its own rectangle is its fringe. */
static bool is_apart_from_its_cause(const gc_findings *found, gc_cause cause, const gc_extent *extent) {
    for (const gc_finding *f = found->at; f < found->at + found->count; f++)
        if (f->cause == cause && overlap(&f->extent.rows, &extent->rows) &&
            overlap(&f->extent.cols, &extent->cols))
            return false;
    return (double)extent->showing >= gc_margins.fewest_in_a_part;
}

/* On sparse operands, a wrong cause may fit most elements. The true one then shows in the rest, and fits all.
 */
static void name_bug(progress *p, const gc_symptoms *s, const gc_explanation *e) {
    gc_marks left_of_all = p->settlement.wrong;
    gc_extent of_all = p->explained && !(e->parts->traits & (GC_PER_ELEMENT | GC_IS_CONSTANT))
                           ? extent_among(p, s, e, p->settlement.wrong, &left_of_all)
                           : (gc_extent){0};
    gc_extent extent = extent_among(p, s, e, p->open, &p->open);
    int64_t missed = p->explained + extent.showing - of_all.showing;
    if (gc_margins.replacing_misses_one_in * (double)missed <= (double)p->explained && p->explained &&
        !gc_allows_finding(&p->given, &e->parts->finding)) {
        while (p->found.count && !gc_is_precision(p->found.at[p->found.count - 1].cause))
            p->found.count--;
        extent = of_all;
    }
    p->explained += extent.showing;
    gc_explanation placed = *e;
    placed.parts->finding.is_elsewhere = e->count == 1 && e->test.distinct >= gc_margins.decisive_bits &&
                                         is_apart_from_its_cause(&p->found, e->parts->finding.cause, &extent);
    gc_add_explanation(&p->found, s, &placed, extent, &p->given);
}

/* The envelope replays only some of the lengths of slice that it allows. */
static bool is_a_listed_order(const gc_explanation *e, const gc_assumptions *given) {
    const gc_finding *f = &e->parts->finding;
    int64_t shortest = gc_max(gc_shortest_slice(given->habits, given->what.shape.k),
                              given->what.shape.k / GC_MOST_NARROW_SLICES);
    return e->test.distinct >= gc_margins.decisive_bits &&
           e->test.left <= gc_margins.left_by_an_allowed_order &&
           ((f->cause == GC_NARROW_INPUTS && f->symptom != GC_NARROW_BIAS) || f->symptom == GC_IN_THE_UNIT ||
            (f->cause == GC_NARROW_REDUCTION && f->sum.order.slice >= shortest));
}

static void explain_numbers(const gc_settled_result *q, progress *p, const gc_symptoms *s, bool is_last) {
    gc_explanation e = is_last ? (gc_explanation){0} : gc_diagnose(s, false);
    /* What a named bug leaves over is often its own fringe, which regular operands make look like something.
     */
    if (p->explained && e.test.distinct < gc_margins.decisive_bits && e.test.different > 2 &&
        !gc_sums_are_alike(s))
        e.count = 0;
    gc_finding guess = !gc_has_bug(&p->found) && !is_last ? guess_in_place_of(&e, s) : (gc_finding){0};
    if (guess.cause == GC_UNEXPLAINED) {
        leave_unexplained(p, s, guess);
    } else if (guess.cause) {
        p->guess = gc_about_all(guess, s);
        if (p->guess.undecided && gc_names_a_bug(&e) && !(e.parts->traits & GC_FITTED))
            p->guess.look_alikes |= (e.look_alikes | 1ULL << e.parts->finding.cause) & ~(1ULL << guess.cause);
        settle_again_allowing(q, p, &guess);
    } else if (!e.count) {
        leave_unexplained(p, s, (gc_finding){.cause = GC_UNEXPLAINED});
    } else if (gc_names_a_bug(&e) || gc_has_bug(&p->found)) {
        name_bug(p, s, &e);
    } else {
        gc_add_explanation(&p->found, s, &e, gc_extent_of(s),
                           e.count == 2 || is_a_listed_order(&e, q->given) ? q->given : &(gc_assumptions){0});
        gc_allow_finding(&p->given, &e.parts[e.count - 1].finding);
        settle_again_allowing(q, p, &e.parts->finding);
    }
}

static bool is_near_overflow(const gc_dot *dot) {
    return !dot->finite_operands ||
           !(fabs(dot->given->what.alpha) * dot->size + fabs(gc_addend(dot)) <
             gc_margins.near_overflow * gc_largest(gc_format_of(dot->given->what.types.d)));
}

/* NaNs that a bug has moved come in lines, and overflows have both signs. Neither fills a tile with one Inf.
 */
static bool fill_a_tile_with_inf(const gc_symptoms *s) {
    const gc_runs *rows = &s->region->in_rows, *cols = &s->region->in_cols;
    bool fill = isinf(s->dots->d) && rows->covered >= gc_margins.fewest_in_a_part &&
                cols->covered >= gc_margins.fewest_in_a_part;
    for (int64_t row = rows->first[0]; fill && row < rows->end; row++)
        for (int64_t col = cols->first[0]; fill && col < cols->end; col++)
            fill = gc_get(&s->product->d, row, col) == s->dots->d;
    return fill;
}

/* Any bug moves the NaNs and overflows that the operands bring. */
static void explain_non_finite(progress *p, const gc_symptoms *s) {
    bool comes_from_operands = false;
    for (int i = 0; i < s->count + s->sample_count; i++)
        comes_from_operands |= is_near_overflow(i < s->count ? &s->dots[i] : &s->sample[i - s->count]);
    gc_finding f = gc_about_all(gc_explain_non_finite(s), s);
    f.is_elsewhere = is_apart_from_its_cause(&p->found, f.cause, &f.extent);
    if (!comes_from_operands || !lies_within_a_bug(&p->found, s) || fill_a_tile_with_inf(s))
        gc_add_finding(&p->found, &f);
    set_aside(p, s->wrong, s->product->error);
}

/* A kernel that writes with too small a stride leaves the end unwritten. A ReLU makes zero of an overflow.
 * One that reads past an operand's last line reads zeros. */
static bool follows_from(const gc_finding *f, const gc_finding *other) {
    if (f->cause == GC_UNWRITTEN)
        return (other->cause == GC_WRONG_LAYOUT && other->operands & GC_OF_D) ||
               (other->cause == GC_WRONG_EPILOGUE &&
                (double)f->extent.showing < gc_margins.small_part * (double)other->extent.showing);
    return f->cause == GC_K_TERMS_DROPPED && other->cause == GC_OPERAND_MISREAD && f->first == other->first &&
           f->count == other->count;
}

static gc_findings without_side_effects(const gc_findings *all) {
    gc_findings causes = {0};
    for (const gc_finding *f = all->at; f < all->at + all->count; f++) {
        bool follows = false;
        for (int i = 0; i < all->count; i++)
            follows |= follows_from(f, &all->at[i]);
        if (!follows)
            gc_add_finding(&causes, f);
    }
    return causes;
}

gc_findings gc_find_causes(const gc_settled_result *q) {
    progress p = {*q->given, q->settlement->wrong, .settlement = *q->settlement};
    for (int turn = 1; p.open.count && !gc_failed(q->product->error); turn++) {
        gc_wrong_elements r;
        if (gc_gather_wrong_elements(&r, q, &p.given, &p.open)) {
            explain_numbers(q, &p, &r.symptoms, turn >= most_rounds || p.found.count >= GC_MAX_FINDINGS - 1);
        } else if (!gc_failed(q->product->error)) {
            explain_non_finite(&p, &r.symptoms);
        }
        gc_arena_free(&r.arena);
    }
    if (p.guess.cause && !gc_has_bug(&p.found))
        gc_add_finding(&p.found, &p.guess);
    if (!p.found.count)
        *q->settlement = p.settlement;
    gc_arena_free(&p.arena);
    return gc_gravest_first(without_side_effects(&p.found));
}
