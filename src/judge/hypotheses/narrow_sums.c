/* A running sum, or the results of the slices of K, kept in a narrow type. */
#include "src/arithmetic/slices.h"
#include "src/arithmetic/sum.h"
#include "src/judge/envelope/trace.h"
#include "src/judge/hypotheses/evidence.h"
#include "src/judge/hypotheses/families.h"

enum { longest_step = 32, most_lanes = 64, fewest_tried = 6 };

/* Bounds the roundings that one dot's models may take in all. */
static const double most_roundings = 1e7;

static void find_partial_sums(const gc_dot *dot, double *sums) {
    long double sum = sums[0] = 0;
    for (int64_t k = 0; k < dot->given->what.shape.k; k++)
        sums[k + 1] = (double)(sum += (long double)dot->a[k] * dot->b[k]);
}

/* How far the model moves an element whose exact partial sums are given. */
static double shift_of(const gc_model *model, const gc_dot *dot, const double *sums) {
    const gc_case *what = &dot->given->what;
    double start = gc_start_of(model, what, gc_addend(dot));
    return what->alpha * (gc_sum_of_prefixes(model, what, sums, start) - start - sums[what->shape.k]);
}

static void sum_narrowly(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    double *sums = x->room + 2 * x->given.what.shape.k;
    find_partial_sums(&x->dot, sums);
    x->shift += x->given.what.alpha != 0 ? shift_of(&f->sum, &x->dot, sums) : 0;
    gc_dot total = x->dot;
    total.c = f->sum.from_c ? 0 : total.c;
    total.bias = f->sum.from_c ? 0 : total.bias;
    /* One value that all elements share is near some rounded product by chance. */
    bool must_fit =
        f->sum.total || (f->sum.order.slice >= x->given.what.shape.k && gc_sums_are_alike(symptoms));
    x->contradicts |= must_fit && !gc_sum_fits(&total, f->type);
    gc_allow_finding(&x->given, f);
}

typedef struct models {
    gc_search *search;
    const double *sums; /* of each fitted dot in turn */
    gc_type type;
    int64_t terms;
    double roundings;
} models;

/* A wrong model of the right size doubles the squared errors, so a few dots dismiss it. */
static void consider(models *m, gc_cause cause, gc_model how, double cost) {
    gc_search *s = m->search;
    gc_finding f = {cause, cause == GC_NARROW_OUTPUT ? GC_ROUNDED_BEFORE_C : GC_PLAIN, .type = m->type,
                    .sum = how};
    double shifts[GC_MOST_FITTED] = {0}, before = 0, after = 0;
    for (int j = 0; j < s->count; j++) {
        const gc_dot *dot = s->fitted[j];
        shifts[j] = shift_of(&how, dot, m->sums + j * (m->terms + 1));
        double left = (dot->d - gc_round(dot->exact + shifts[j], dot->given->what.types.d)) * s->weight[j];
        before += (s->error[j] * s->weight[j]) * (s->error[j] * s->weight[j]);
        after += left * left;
        if (j >= fewest_tried - 1 && !(after < before))
            return;
    }
    /* No matrix unit accumulates in bf16. */
    gc_propose(s,
               &(gc_hypothesis){f, sum_narrowly,
                                cost + (cause == GC_NARROW_ACCUMULATOR && m->type == GC_BF16 ? 3 : 0), 0},
               shifts);
}

static void consider_with_c_too(models *m, gc_cause cause, gc_model how, double cost) {
    m->roundings += (double)m->terms / (double)(how.depth ? how.depth : how.order.slice);
    consider(m, cause, how, cost);
    how.from_c = true;
    if (gc_has_addend(m->search->fitted[0]->given) && how.total)
        consider(m, cause, how, cost + 2);
}

static gc_type narrow_if(const models *m, bool wanted) {
    return wanted ? m->type : GC_DEFAULT_TYPE;
}

/* As in `alpha * (a @ b) + beta * c` on narrow tensors. */
static void store_each_step(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms;
    double value = gc_altered_value(x), alpha = x->given.what.alpha;
    double product = gc_round(alpha * gc_round((value - gc_addend(&x->dot)) / alpha, f->type), f->type);
    double with_c = gc_round(product + gc_round(gc_beta_c(&x->dot), f->type), f->type);
    x->shift += gc_round(with_c + x->dot.bias, f->type) - value;
    x->contradicts |= gc_round(x->dot.d, f->type) != x->dot.d;
    gc_allow_finding(&x->given, f);
}

static void try_stored_products(models *m) {
    const gc_assumptions *given = m->search->fitted[0]->given;
    gc_model once = {.order.slice = m->terms, .reduction = m->type};
    consider(m, GC_NARROW_OUTPUT, once, 3);
    gc_finding f = {GC_NARROW_OUTPUT, GC_ROUNDED_BEFORE_C, .count = 1, .type = m->type, .sum = once};
    if (!given->quantisation && !given->of_complex && !given->activation)
        gc_try_hypothesis(m->search, &(gc_hypothesis){f, store_each_step, 4, 0});
}

static void try_reductions(models *m) {
    int64_t lengths[GC_MAX_SLICINGS];
    for (int i = 0, count = gc_slice_lengths(m->terms, lengths); i < count; i++)
        for (int way = 1; way <= 3; way++)
            consider_with_c_too(m, GC_NARROW_REDUCTION,
                                (gc_model){.order.slice = lengths[i],
                                           .total = narrow_if(m, way & 2),
                                           .reduction = narrow_if(m, way & 1)},
                                6 + log2(i + 1));
}

static void try_one_chain(models *m, int step) {
    gc_model plain = {.depth = step, .accumulate = m->type, .order.slice = m->terms, .total = m->type};
    for (int way = 0; way < (gc_has_long_sums(m->search->symptoms) ? 1 : 4); way++) {
        gc_model how = plain;
        how.unfused = way & 1;
        how.order.reversed = way & 2;
        how.order.ragged_tile = how.order.reversed ? step : 0; /* the short step still comes last */
        consider_with_c_too(m, GC_NARROW_ACCUMULATOR, how, (step == 1 || step == 16 ? 2 : 4) + way);
        /* As a warp's shuffles add them. */
        for (int lanes = 2; lanes <= gc_min(most_lanes, m->terms) && step == 1; lanes *= 2) {
            how.order = (gc_order){.slice = m->terms, .lanes = lanes, .run = 1, .tree = true};
            how.total = narrow_if(m, way & 2);
            consider(m, GC_NARROW_ACCUMULATOR, how, 8);
        }
    }
    if (step == 1)
        consider(m, GC_NARROW_ACCUMULATOR, (gc_model){.order.slice = 1, .reduction = m->type}, 4);
    plain.order.ragged_tile = step;
    if (m->terms % step)
        consider_with_c_too(m, GC_NARROW_ACCUMULATOR, plain, 5);
}

/* A plain loop in a narrow type, in each slice of K. */
static void try_chains_in_slices(models *m) {
    for (int slices = 2; slices <= gc_min(most_lanes, m->terms / 2) && !gc_has_long_sums(m->search->symptoms);
         slices *= 2)
        for (int way = 0; way < 4; way++)
            consider(m, GC_NARROW_ACCUMULATOR,
                     (gc_model){.depth = 1,
                                .accumulate = m->type,
                                .unfused = way & 1,
                                .order.slice = gc_ceil_div(m->terms, slices),
                                .total = narrow_if(m, way & 2)},
                     9);
}

/* CUTLASS takes the remainder of a slice by its tile first. The commonest ways come first. */
static const struct {
    int step, ragged_tile;
    gc_type total;
} ways_of_f16_units[] = {{16, 0, GC_F16},           {16, 16, GC_F16},        {16, 0, GC_DEFAULT_TYPE},
                         {16, 16, GC_DEFAULT_TYPE}, {8, 0, GC_F16},          {8, 8, GC_F16},
                         {8, 0, GC_DEFAULT_TYPE},   {8, 8, GC_DEFAULT_TYPE}, {16, 64, GC_F16},
                         {16, 128, GC_F16},         {16, 32, GC_F16},        {8, 32, GC_F16}};

/* Tensor cores that accumulate in f16 do so within each slice of K. False if that way adds nothing new, or if
 * no kernel has such slices. */
static bool describe_f16_units(int64_t terms, int64_t slice, int way, gc_model *how) {
    int step = ways_of_f16_units[way].step;
    *how = (gc_model){.depth = step,
                      .accumulate = GC_F16,
                      .order = {.slice = slice, .ragged_tile = ways_of_f16_units[way].ragged_tile},
                      .total = ways_of_f16_units[way].total};
    return slice % 8 == 0 && slice >= 32 &&
           terms <= (how->total ? GC_MOST_LIBRARY_SLICES : GC_MOST_NARROW_SLICES) * slice &&
           (!how->order.ragged_tile || (terms | slice) % step);
}

bool gc_some_f16_units_give(const gc_symptoms *s, const gc_dot *dot, double ulps) {
    const gc_case *what = &dot->given->what;
    gc_arena arena = {0};
    double *sums = gc_allocate(&arena, GC_HOST, what->shape.k + 1, sizeof *sums, s->product->error);
    if (!sums)
        return false;
    find_partial_sums(dot, sums);
    int64_t lengths[GC_MAX_SLICINGS];
    double ulp = gc_ulp(dot->d, gc_format_of(GC_F16));
    bool gives = false;
    for (int i = 0, count = gc_slice_lengths(what->shape.k, lengths); i < count && !gives; i++)
        for (int way = 0; way < GC_COUNT(ways_of_f16_units) && !gives; way++) {
            gc_model how;
            gives = describe_f16_units(what->shape.k, lengths[i], way, &how) &&
                    fabs(dot->exact + shift_of(&how, dot, sums) - dot->d) <= ulps * ulp;
        }
    gc_arena_free(&arena);
    return gives;
}

/* No slicing errs much more than one chain of the shortest steps. */
static bool errors_are_too_large_for_units(const gc_search *s) {
    double ratios[GC_FIRST_FITTED];
    int count = (int)gc_min(s->count, GC_FIRST_FITTED);
    for (int j = 0; j < count; j++) {
        const gc_dot *dot = s->fitted[j];
        double height =
            fmax(dot->peak, fabs(dot->sum) + dot->norm) + fabs(gc_addend(dot) / dot->given->what.alpha);
        gc_trace chain = gc_trace_slices(dot, GC_F16, 8, 0);
        double of_total = GC_MOST_LIBRARY_SLICES / 8.0 * gc_ulp(height, gc_format_of(GC_F16));
        ratios[j] = gc_ratio(fabs(s->error[j] / dot->given->what.alpha), chain.walk + chain.drift + of_total);
    }
    return gc_median(ratios, count) > gc_margins.far_out;
}

static void try_accumulators(models *m) {
    for (int step = 1; step <= longest_step && step < m->terms; step *= 2)
        try_one_chain(m, step);
    try_chains_in_slices(m);
    int64_t lengths[GC_MAX_SLICINGS];
    int count = m->type == GC_F16 && !errors_are_too_large_for_units(m->search)
                    ? gc_slice_lengths(m->terms, lengths)
                    : 0;
    m->roundings = 0;
    for (int i = 0; i < count && m->roundings < most_roundings; i++)
        for (int way = 0; way < GC_COUNT(ways_of_f16_units); way++) {
            gc_model how;
            if (describe_f16_units(m->terms, lengths[i], way, &how))
                consider_with_c_too(m, GC_NARROW_ACCUMULATOR, how, 7 + log2(i + 1) + way / 2.0);
        }
}

/* One rounding to the type errs by about a quarter of an ulp of the sum. */
static bool errors_are_too_small_for(const gc_search *s, gc_type type) {
    double ratios[GC_MOST_FITTED];
    for (int j = 0; j < s->count; j++)
        ratios[j] = gc_ratio(fabs(s->error[j]), fabs(s->fitted[j]->given->what.alpha) *
                                                    gc_ulp(s->fitted[j]->sum, gc_format_of(type)));
    return gc_median(ratios, s->count) < 0x1p-10;
}

static void try_in_each_type(gc_search *s, void (*try_models)(models *)) {
    const gc_assumptions *given = s->fitted[0]->given;
    if (given->what.alpha == 0 || !given->what.shape.k)
        return;
    gc_arena arena = {0};
    double *sums = gc_allocate(&arena, GC_HOST, s->count * (given->what.shape.k + 1), sizeof *sums,
                               s->symptoms->product->error);
    for (int j = 0; sums && j < s->count; j++)
        find_partial_sums(s->fitted[j], sums + j * (given->what.shape.k + 1));
    GC_FOR_EACH_TYPE (type, GC_AS_ACCUMULATOR)
        if (sums && gc_is_narrower(type, s->symptoms->given->what.allowed.accumulate) &&
            !errors_are_too_small_for(s, type))
            try_models(&(models){s, sums, type, given->what.shape.k, 0});
    gc_arena_free(&arena);
}

void gc_propose_stored_products(gc_search *s) {
    const gc_assumptions *given = s->symptoms->given;
    if (gc_has_addend(given) || given->what.alpha != 1)
        try_in_each_type(s, try_stored_products);
}

void gc_propose_reductions(gc_search *s) {
    try_in_each_type(s, try_reductions);
}

/* So few terms may each have a slice of their own. */
static bool steps_could_be_slices(const gc_search *s) {
    const gc_assumptions *excusing = s->symptoms->excused_by;
    if (!excusing || !gc_reduces_narrowly(excusing))
        return false;
    int64_t terms = excusing->what.shape.k,
            slices = gc_clamp(terms / gc_shortest_slice(excusing->habits, terms), 2, GC_MOST_NARROW_SLICES);
    int sparse = 0;
    for (int j = 0; j < s->count; j++)
        sparse += s->fitted[j]->nonzero <= slices;
    return 2 * sparse > s->count;
}

void gc_propose_accumulators(gc_search *s) {
    if (!steps_could_be_slices(s))
        try_in_each_type(s, try_accumulators);
}
