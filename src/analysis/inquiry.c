#include "src/analysis/inquiry.h"
#include "src/analysis/by_size.h"
#include "src/analysis/census.h"
#include "src/analysis/non_finite.h"
#include "src/analysis/search.h"

enum { most_rounds = 5, most_in_wide_pool = 56, fewest_correlated = 12 };

/* Fewer distinct bits than this do not single a cause out. */
static const double decisive = 12;

/* One round of the inquiry: the elements that are wrong under one trial, and not yet explained. */
typedef struct open_errors {
    gc_arena arena;
    gc_trial trial;
    gc_marks wrong;
    gc_region region;
    gc_symptoms symptoms;
} open_errors;

/* Takes the wrong elements whose result and exact value are finite, if there are any. */
static gc_marks numeric_part(open_errors *r, gc_product *p, const gc_marks *wrong) {
    gc_marks numeric = gc_new_marks(&r->arena, wrong->rows, wrong->cols, p->error);
    for (int64_t index = gc_next_mark(wrong, 0); index >= 0 && numeric.words;
         index = gc_next_mark(wrong, index + 1))
        if (isfinite(gc_get(&p->d, index / wrong->cols, index % wrong->cols)))
            gc_add_mark(&numeric, index);
    return numeric.count ? numeric : *wrong;
}

/* Sums that overflow a double are kept only if there are no others. */
static int keep_numeric(gc_witness *witnesses, int count) {
    int kept = 0;
    for (int pass = 0; pass < 2 && !kept; pass++)
        for (const gc_witness *w = witnesses; w < witnesses + count; w++)
            if (gc_is_numeric(w) && w->finite_operands &&
                (pass || w->size * fmax(fabs(w->trial->alpha), 1) < 0x1p1020))
                witnesses[kept++] = *w;
    return kept;
}

/* False if all its witnesses involve NaN or Inf. */
static bool open_round(open_errors *r, const gc_inquiry *q, const gc_trial *trial, const gc_marks *wrong) {
    gc_product *p = q->product;
    *r = (open_errors){.arena.device = p->arena.device, .trial = *trial};
    gc_bring_to_host(p);
    r->wrong = numeric_part(r, p, wrong);
    gc_map_region(&r->region, &r->wrong, p->error);
    int64_t indices[GC_MAX_WITNESSES] = {0};
    /* A result of few bits gives little evidence. */
    int most_in_pool = gc_type_size(trial->out_type) == 2 ? GC_MAX_WITNESSES : most_in_wide_pool;
    int count =
        gc_spread_over(&r->wrong, (int)gc_min(gc_witness_budget(trial->terms), most_in_pool), indices);
    gc_symptoms *s = &r->symptoms;
    *s = (gc_symptoms){p,
                       &r->trial,
                       &r->wrong,
                       &r->region,
                       gc_call_witnesses(&r->arena, p, &r->trial, indices, count),
                       .sample = gc_retry_witnesses(&r->arena, q->witnesses, q->sampled, &r->trial, p->error),
                       .sample_count = q->sampled};
    const gc_truth_band *band = gc_band_at(p, indices[count / 2] / p->d.cols);
    s->exact = gc_matrix_in(&r->arena, GC_HOST, band->truth.exact, p->error);
    s->exact_first_row = band->first_row;
    if (gc_failed(p->error))
        return false;
    gc_sample_exact_values(&r->arena, s);
    int numeric = keep_numeric(s->witnesses, count);
    s->count = numeric ? numeric : count;
    return numeric;
}

static gc_finding about_all(gc_finding f, const gc_symptoms *s) {
    f.extent = gc_extent_of(s->region);
    f.undecided = gc_is_precision(f.cause) && gc_sums_are_alike(s);
    f.examined = s->count;
    f.explained = f.cause == GC_UNEXPLAINED ? 0 : s->count;
    return f;
}

/* With `allowed`, arithmetic that it allows is no finding. */
static void add_explanation(gc_findings *found, const gc_symptoms *s, const gc_explanation *e,
                            gc_extent extent, const gc_trial *allowed) {
    const gc_finding *last = &e->parts[e->count - 1].finding;
    for (const gc_hypothesis *h = e->parts; h < e->parts + e->count; h++) {
        gc_finding f = h->finding;
        f.extent = extent;
        f.example = e->test.example;
        f.explained = e->test.holding;
        f.examined = s->count;
        f.look_alikes |= e->look_alikes;
        f.undecided = e->test.distinct < decisive && gc_sums_are_alike(s);
        f.within_envelope = s->excused_by;
        f.under_coarser_arithmetic = last->symptom == GC_BY_SIZE_ONLY && !gc_allows_finding(allowed, last);
        if (f.symptom != GC_BY_SIZE_ONLY && !gc_allows_finding(allowed, &f))
            gc_add_finding(found, &f);
    }
}

static bool names_a_bug(const gc_explanation *e) {
    return e->count && !gc_is_precision(e->parts->finding.cause);
}

static bool has_bug(const gc_findings *found) {
    for (int i = 0; i < found->count; i++)
        if (!gc_is_precision(found->at[i].cause))
            return true;
    return false;
}

/* Errors that line up look like a fitted factor, or on constant operands like some number of lost terms,
 * or like a still narrower type. */
static bool yields_to_size(const gc_explanation *e, const gc_symptoms *s) {
    gc_type out_type = s->trial->out_type;
    /* On ones, the order of the slices changes nothing, so the models are all there is. */
    const gc_witness *w = s->witnesses;
    if (!e->count || (gc_sums_are_alike(s) && w->size == w->largest * (double)w->nonzero &&
                      w->largest == gc_pow2(gc_exponent(w->largest))))
        return !e->count;
    if (!names_a_bug(e))
        return e->test.distinct < decisive && gc_type_size(out_type) == 2 && e->parts->finding.type &&
               e->parts->finding.type != out_type;
    /* A narrow sum scatters its results too much to follow one factor closely. Tensor cores in f32 do not. */
    bool may_be_drift = gc_type_size(out_type) > 2 || e->test.distinct < 3 * decisive;
    return (e->parts->traits == (GC_FITTED | GC_IS_FACTOR) && may_be_drift) ||
           e->parts->traits & GC_IS_OFFSET || (e->test.distinct < decisive && e->test.weight < -2);
}

/* Where the allowance is not in use, it excuses no stray element. Every way of cutting to TF32 is tried, but
 * not every order of a narrow sum, and some of those misround only a few results. So these must be fewer, and
 * further out. */
static bool are_strays(const gc_symptoms *s) {
    enum { fewest_spared = 8, always_few = 5 };
    bool is_tf32 = s->excused_by->allowed.math == GC_MATH_TF32 && !gc_reduces_narrowly(s->excused_by);
    int64_t elements = gc_element_count(s->product);
    int spared = 0, glaring = 0;
    for (const gc_witness *w = s->sample; w < s->sample + s->sample_count; w++)
        spared += gc_is_numeric(w) && !gc_is_wrong_at(s, w->row, w->col) &&
                  gc_allowance_would_show(w, s->excused_by);
    gc_trial on_tensor_cores = *s->trial;
    on_tensor_cores.allowed.math = is_tf32 ? GC_MATH_TF32X3 : GC_MATH_IEEE;
    for (int i = 0; i < s->count && !glaring; i++) {
        gc_witness w = s->witnesses[i];
        w.trial = &on_tensor_cores;
        gc_first_envelope(&w);
        gc_thorough_envelope(&w);
        glaring +=
            fabs(w.error) >
            (is_tf32 ? 1 : 8) * (gc_envelope(&w) - (is_tf32 ? w.operand_noise - gc_unprinted_noise(&w) : 0));
    }
    bool are_few = s->region->wrong <=
                   (is_tf32 ? elements / 2 : gc_max(elements / 64, gc_min(always_few, elements / 32)));
    return are_few && glaring && spared >= gc_max(fewest_spared, s->sample_count / 4);
}

/* Judges under `strict`, for faults that `excusing` lets through. False if nothing is wrong even so. */
static bool look_beneath(const gc_inquiry *q, gc_trial strict, const gc_trial *excusing, gc_findings *found) {
    gc_settlement settlement = gc_settle(q->product, &strict);
    open_errors r;
    if (!settlement.wrong.count || gc_failed(q->product->error))
        return false;
    if (open_round(&r, q, &strict, &settlement.wrong)) {
        gc_symptoms *s = &r.symptoms;
        s->excused_by = excusing;
        gc_explanation e = gc_diagnose(s, false);
        gc_marks left_over;
        if (e.count) {
            add_explanation(found, s, &e,
                            names_a_bug(&e) ? gc_take_census(&r.arena, s, &e, &left_over)
                                            : gc_extent_of(s->region),
                            excusing);
        } else if (are_strays(s)) {
            gc_finding f = about_all((gc_finding){GC_UNEXPLAINED, .within_envelope = true}, s);
            gc_add_finding(found, &f);
        }
    }
    gc_arena_free(&r.arena);
    return true;
}

typedef struct progress {
    gc_trial trial;
    gc_marks open;
    gc_settlement settlement; /* the latest */
    int64_t explained;        /* elements */
    gc_findings found;
    gc_finding guess; /* by size: it stands only if no bug is found */
    gc_arena arena;
} progress;

static void widen(const gc_inquiry *q, progress *p, const gc_finding *f) {
    gc_allow_finding(&p->trial, f);
    /* With nothing to report, nothing is allowed but the one order that was found. */
    if (!p->found.count && !p->guess.cause)
        p->trial.habits = q->trial->habits;
    p->settlement = gc_settle(q->product, &p->trial);
    p->open = p->settlement.wrong;
}

static void set_aside(progress *p, const gc_marks *explained, gc_error *error) {
    p->open = gc_marks_without(&p->arena, &p->open, explained, error);
}

/* Once a bug is named, a few stragglers add nothing. After coarser arithmetic, even one is a bug. */
static void give_up_on(progress *p, const gc_symptoms *s) {
    gc_finding f = about_all((gc_finding){.cause = GC_UNEXPLAINED}, s);
    if (10 * s->wrong->count > p->explained)
        gc_add_finding(&p->found, &f);
    set_aside(p, s->wrong, s->product->error);
}

static gc_extent census_of(progress *p, const gc_symptoms *s, const gc_explanation *e, gc_marks wrong,
                           gc_marks *left_over) {
    gc_symptoms all = *s;
    all.wrong = &wrong;
    return gc_take_census(&p->arena, &all, e, left_over);
}

/* On sparse operands, a wrong cause may fit most elements. The true one then shows in the rest, and fits all.
 */
static void name_bug(progress *p, const gc_symptoms *s, const gc_explanation *e) {
    gc_marks left_of_all = p->settlement.wrong;
    gc_extent of_all = p->explained && !(e->parts->traits & (GC_PER_ELEMENT | GC_IS_CONSTANT))
                           ? census_of(p, s, e, p->settlement.wrong, &left_of_all)
                           : (gc_extent){0};
    gc_extent extent = census_of(p, s, e, p->open, &p->open);
    if (50 * of_all.showing >= 49 * p->explained + 50 * extent.showing && p->explained) {
        while (p->found.count && !gc_is_precision(p->found.at[p->found.count - 1].cause))
            p->found.count--;
        extent = of_all;
    }
    p->explained += extent.showing;
    add_explanation(&p->found, s, e, extent, &p->trial);
}

/* The envelope replays only some of the lengths of slice that it allows. */
static bool is_a_listed_order(const gc_explanation *e, const gc_trial *trial) {
    const gc_finding *f = &e->parts->finding;
    int64_t shortest = gc_max(gc_shortest_slice(trial->habits), trial->terms / GC_MOST_NARROW_SLICES);
    return e->test.distinct >= decisive && e->test.left <= 0.5 &&
           (f->cause == GC_NARROW_INPUTS || (f->cause == GC_NARROW_REDUCTION && f->sum.length >= shortest));
}

static void explain_numbers(const gc_inquiry *q, progress *p, const gc_symptoms *s, bool is_last) {
    gc_explanation e = is_last ? (gc_explanation){0} : gc_diagnose(s, false);
    /* What a named bug leaves over is often its own fringe, which regular operands make look like something.
     */
    if (p->explained && e.test.distinct < decisive && e.test.different > 2 && !gc_sums_are_alike(s))
        e.count = 0;
    gc_finding guess =
        yields_to_size(&e, s) && !has_bug(&p->found) && !is_last ? gc_guess_by_size(s) : (gc_finding){0};
    if (guess.cause) {
        p->guess = about_all(guess, s);
        widen(q, p, &guess);
    } else if (!e.count) {
        give_up_on(p, s);
    } else if (names_a_bug(&e) || has_bug(&p->found)) {
        name_bug(p, s, &e);
    } else {
        add_explanation(&p->found, s, &e, gc_extent_of(s->region),
                        e.count == 2 || is_a_listed_order(&e, q->trial) ? q->trial : &(gc_trial){0});
        gc_allow_finding(&p->trial, &e.parts[e.count - 1].finding);
        widen(q, p, &e.parts->finding);
    }
}

static bool is_near_overflow(const gc_witness *w) {
    return !w->finite_operands || !(fabs(w->trial->alpha) * w->size + fabs(gc_addend(w)) <
                                    gc_largest(gc_format_of(w->trial->out_type)) / 4);
}

static bool lies_within_a_bug(const gc_findings *found, const gc_symptoms *s) {
    int within = 0;
    for (const gc_finding *f = found->at; f < found->at + found->count; f++)
        for (const gc_witness *w = s->witnesses; w < s->witnesses + s->count && !gc_is_precision(f->cause);
             w++)
            within += gc_spans(&f->extent.rows, w->row) && gc_spans(&f->extent.cols, w->col);
    return 4 * within > s->count;
}

/* Any bug moves the NaNs and overflows that the operands bring. */
static void explain_non_finite(progress *p, const gc_symptoms *s) {
    bool comes_from_operands = false;
    for (int i = 0; i < s->count + s->sample_count; i++)
        comes_from_operands |= is_near_overflow(i < s->count ? &s->witnesses[i] : &s->sample[i - s->count]);
    gc_finding f = about_all(gc_explain_non_finite(s), s);
    if (!comes_from_operands || !lies_within_a_bug(&p->found, s))
        gc_add_finding(&p->found, &f);
    set_aside(p, s->wrong, s->product->error);
}

/* A kernel that writes with too small a stride leaves the end unwritten. A ReLU makes zero of an overflow.
 * One that reads past an operand's last line reads zeros. */
static bool follows_from(const gc_finding *f, const gc_finding *other) {
    if (f->cause == GC_UNWRITTEN)
        return (other->cause == GC_WRONG_LAYOUT && other->operands & GC_OF_D) ||
               (other->cause == GC_WRONG_EPILOGUE && 8 * f->extent.showing < other->extent.showing);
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

static bool comes_before(const gc_finding *x, const gc_finding *y) {
    if (gc_is_precision(x->cause) != gc_is_precision(y->cause))
        return gc_is_precision(y->cause);
    if ((x->cause == GC_UNEXPLAINED) != (y->cause == GC_UNEXPLAINED))
        return y->cause == GC_UNEXPLAINED;
    return !gc_is_precision(x->cause) && x->extent.showing > y->extent.showing;
}

static gc_findings gravest_first(gc_findings list) {
    for (int i = 1; i < list.count; i++)
        for (int at = i; at > 0 && comes_before(&list.at[at], &list.at[at - 1]); at--) {
            gc_finding later = list.at[at - 1];
            list.at[at - 1] = list.at[at];
            list.at[at] = later;
        }
    return list;
}

gc_findings gc_find_causes(const gc_inquiry *q) {
    progress p = {*q->trial, q->settlement->wrong, .settlement = *q->settlement};
    for (int turn = 1; p.open.count && !gc_failed(q->product->error); turn++) {
        open_errors r;
        if (open_round(&r, q, &p.trial, &p.open)) {
            explain_numbers(q, &p, &r.symptoms, turn >= most_rounds || p.found.count >= GC_MAX_FINDINGS - 1);
        } else if (!gc_failed(q->product->error)) {
            explain_non_finite(&p, &r.symptoms);
        }
        gc_arena_free(&r.arena);
    }
    if (p.guess.cause && !has_bug(&p.found))
        gc_add_finding(&p.found, &p.guess);
    if (!p.found.count)
        *q->settlement = p.settlement;
    gc_arena_free(&p.arena);
    return gravest_first(without_side_effects(&p.found));
}

/* Symptoms of the whole result, with right elements for witnesses. The product may be on the device. */
static gc_symptoms symptoms_of_all(gc_arena *arena, const gc_inquiry *q, const gc_trial *trial, int count,
                                   gc_region *whole) {
    static const gc_marks none = {0};
    int64_t rows = q->product->d.rows, cols = q->product->d.cols;
    *whole = (gc_region){
        rows * cols,  rows, cols, {rows, 1, rows, {0}, {rows - 1}}, {cols, 1, cols, {0}, {cols - 1}},
        .map_rows = 0};
    gc_witness *witnesses = gc_retry_witnesses(arena, q->witnesses, count, trial, q->product->error);
    count = witnesses ? keep_numeric(witnesses, count) : 0;
    return (gc_symptoms){
        q->product, trial, &none, whole, witnesses, count, witnesses, count, .excused_by = q->trial};
}

/* Whether allowed arithmetic predicts the sample and the worst elements, which spares a second look at all.
 */
static bool is_predicted(const gc_inquiry *q, const gc_trial *strict) {
    gc_arena arena = {0};
    gc_region whole;
    gc_symptoms s = symptoms_of_all(&arena, q, strict, q->count, &whole);
    int beyond = 0;
    for (int i = 0; i < s.count; i++)
        beyond += fabs(s.witnesses[i].error) > gc_envelope(&s.witnesses[i]);
    gc_explanation e = 8 * beyond > s.count ? gc_diagnose_arithmetic(&s) : (gc_explanation){0};
    gc_arena_free(&arena);
    return e.count && e.test.close == s.count && gc_allows_finding(q->trial, &e.parts->finding);
}

static void look_for_correlation(const gc_inquiry *q, const gc_trial *strict, gc_findings *found) {
    gc_arena arena = {0};
    gc_region whole;
    gc_symptoms s = symptoms_of_all(&arena, q, strict, q->sampled, &whole);
    gc_explanation e = s.count >= fewest_correlated ? gc_diagnose(&s, true) : (gc_explanation){0};
    if (e.count)
        add_explanation(found, &s, &e, (gc_extent){.checked = s.count, .contrary = s.count - e.test.holding},
                        q->trial);
    gc_arena_free(&arena);
}

gc_findings gc_find_excused_faults(const gc_inquiry *q) {
    gc_findings found = {0};
    gc_trial strict = gc_strict_trial(q->trial);
    if (!q->settlement->metrics.misrounded)
        return found;
    bool uses_allowance =
        gc_has_allowance(q->trial) && (is_predicted(q, &strict) || look_beneath(q, strict, q->trial, &found));
    if (!uses_allowance)
        look_for_correlation(q, &strict, &found);
    return gravest_first(found);
}
