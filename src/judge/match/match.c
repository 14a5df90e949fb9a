#include "src/judge/match/match.h"
#include "src/arithmetic/epilogue.h"
#include "src/arithmetic/slices.h"
#include "src/arithmetic/sum.h"

/* How far the search goes. These weigh no evidence: a match is exact or it is none. */
enum { most_interleaved = 64, common_slicings = 128, batch = 64 };

/* Bounds the search on very long sums: about a third of a second of one core. */
static const double term_budget = 1.2e8;

typedef struct search {
    const gc_dot *telling[GC_MAX_DOTS]; /* those that tell models apart come first */
    int count;
    gc_model pending[batch];
    int pending_count;
    double terms_left;
    gc_match match;
} search;

/* The epilogues under which a model gives this dot's bits. */
static unsigned fitting_epilogues(const gc_dot *dot, const gc_model *model) {
    double sum = gc_sum(model, &dot->given->what, dot->a, dot->b, 0);
    unsigned epilogues = 0;
    for (gc_epilogue epilogue = GC_FUSES_ALPHA; epilogue < GC_EPILOGUE_END; epilogue++)
        epilogues |= (unsigned)(gc_apply_epilogue(epilogue, &dot->given->what, sum, dot->c) == dot->d)
                     << epilogue;
    return epilogues;
}

/* Of several models that match, the one that was proposed first is the simplest. Threads share the models
 * over the first dots, which few get past, and then the other dots. */
static void try_pending(search *s) {
    enum { first_dots = 8 };
    unsigned fitting[batch];
    bool worth_threads = gc_worth_replay_threads(s->telling[0]->given);
#pragma omp parallel for schedule(dynamic) if (worth_threads)
    for (int i = 0; i < s->pending_count; i++) {
        fitting[i] = ~0U;
        for (int dot = 0; dot < gc_min(s->count, first_dots) && fitting[i]; dot++)
            fitting[i] &= fitting_epilogues(s->telling[dot], &s->pending[i]);
    }
    for (int i = 0; i < s->pending_count && !s->match.kind; i++) {
        unsigned left = fitting[i];
        for (int first = first_dots; first < s->count && left; first *= 2) {
#pragma omp parallel for reduction(& : left) if (worth_threads)
            for (int dot = first; dot < (int)gc_min(2 * (int64_t)first, s->count); dot++)
                left &= fitting_epilogues(s->telling[dot], &s->pending[i]);
        }
        if (left)
            s->match = (gc_match){GC_MODEL_MATCHES, s->pending[i], .elements = s->count};
    }
    s->pending_count = 0;
}

static void propose(search *s, gc_model model) {
    s->terms_left -= (double)s->telling[0]->given->what.shape.k * (model.tf32 || model.inputs ? 2 : 1);
    if (s->match.kind || s->terms_left < 0)
        return;
    s->pending[s->pending_count++] = model;
    if (s->pending_count == batch)
        try_pending(s);
}

/* With the ways in which a kernel can place its remainder of K, where they differ. */
static void propose_tilings(search *s, gc_model model) {
    propose(s, model);
    int64_t remainders = s->telling[0]->given->what.shape.k | model.order.slice;
    for (int tile = 16; model.unit && tile <= 128; tile *= 2) {
        model.order.ragged_tile = tile;
        if (remainders % 16 && (tile == 16 || remainders & tile / 2))
            propose(s, model);
    }
}

/* Three roundings for each unit, and two kinds of scalar step. */
enum { most_steps = 3 * GC_MOST_UNITS + 2 };

/* The models of a single step, the likeliest first. */
static int list_steps(const gc_signature *types, gc_arithmetic arithmetic, gc_type narrow_inputs,
                      gc_model *steps) {
    int count = 0;
    gc_type inputs = narrow_inputs ? narrow_inputs : types->a;
    gc_model plain = {.accumulate = arithmetic.accumulate, .total = arithmetic.accumulate};
    bool in_f32 = arithmetic.accumulate == GC_F32;
    for (const gc_unit *unit = gc_units; in_f32 && unit->card; unit++) {
        gc_model step = plain;
        step.unit = unit;
        if (unit->width == GC_TF32_WIDTH) {
            step.tf32 = true;
            for (; arithmetic.math == GC_MATH_TF32 && step.input_rounding <= GC_TOWARD_ZERO;
                 step.input_rounding++)
                steps[count++] = step;
        } else if (unit->width == gc_unit_width(inputs)) {
            step.inputs = narrow_inputs;
            steps[count++] = step;
            step.depth = unit->short_depth;
            if (step.depth && !narrow_inputs)
                steps[count++] = step;
        }
    }
    steps[count++] = plain;
    plain.unfused = true;
    if (!in_f32 || !gc_has_exact_products(types->a) || !gc_has_exact_products(types->b))
        steps[count++] = plain;
    return count;
}

static void propose_splits(search *s, gc_model model, gc_arithmetic arithmetic, const int64_t *lengths,
                           int count) {
    for (int i = 0; i < count; i++) {
        model.order.slice = lengths[i];
        if (model.unit && lengths[i] * model.unit->width % 128) /* a unit's loads are aligned to 16 bytes */
            continue;
        propose_tilings(s, model);
        for (int serial = 0; serial < 2 && arithmetic.reduction != arithmetic.accumulate; serial++) {
            gc_model narrow = model;
            narrow.reduction = arithmetic.reduction;
            narrow.serial = serial;
            propose_tilings(s, narrow);
        }
    }
}

static void propose_order(search *s, gc_model model, gc_order order) {
    model.order = order;
    propose(s, model);
}

static void propose_lanes(search *s, gc_model step) {
    int64_t terms = s->telling[0]->given->what.shape.k;
    for (int run = step.unit ? 8 : 1; run <= 64; run *= 2)
        for (int lanes = 2; lanes <= (run > 4 ? 8 : GC_MOST_LANES) && run * lanes < 2 * terms; lanes *= 2)
            for (int tree = 0; tree <= (lanes > 2); tree++)
                propose_order(s, step, (gc_order){.lanes = lanes, .run = run, .tree = tree});
    if (step.unit)
        return;
    /* cuBLAS interleaves its splits of f32 and f64, in any number. */
    for (int run = 8; run <= 32 && !step.unfused; run *= 2)
        for (int lanes = 3; lanes <= most_interleaved && run * (lanes - 1) < terms; lanes++)
            propose_order(s, step, (gc_order){.lanes = lanes, .run = run});
    /* Its GEMV kernels split K, and then deal each slice to a few threads. */
    for (int slices = 2; slices <= 16 && !step.unfused; slices++) {
        int64_t length = gc_ceil_div(terms, slices);
        for (int lanes = 2; lanes <= gc_min(32, length / 2); lanes *= 2)
            propose_order(s, step, (gc_order){.slice = length, .lanes = lanes, .run = 1, .tree = true});
    }
    propose_order(s, step, (gc_order){.reversed = true});
    step.unfused = true;
    propose_order(s, step, (gc_order){.pairwise = true});
}

static bool all_alike(const search *s) {
    for (int i = 1; i < s->count; i++)
        if (s->telling[i]->d != s->telling[0]->d)
            return false;
    return true;
}

gc_match gc_find_match(const gc_dot *dots, int count, gc_arithmetic arithmetic, gc_type narrow_inputs) {
    search s = {.terms_left = term_budget};
    int misrounded = 0;
    for (int pass = 0; pass < 2; pass++)
        for (const gc_dot *dot = dots; dot < dots + count; dot++) {
            bool tells = gc_tells_models_apart(dot);
            if (gc_can_be_matched(dot) && tells == (pass == 0)) {
                s.telling[s.count++] = dot;
                misrounded += tells;
            }
        }
    if (!misrounded)
        return s.match;
    const gc_assumptions *given = dots->given;
    gc_model steps[most_steps];
    int step_count = list_steps(&given->what.types, arithmetic, narrow_inputs, steps);
    int64_t lengths[GC_MAX_SLICINGS];
    int length_count = gc_slice_lengths(given->what.shape.k, lengths);
    for (int i = 0; i < step_count; i++)
        propose_tilings(&s, steps[i]);
    try_pending(&s);
    /* Among thousands of models, some would reproduce a single value by chance. */
    if (all_alike(&s))
        return s.match;
    /* The first kind of step is by far the likeliest, and few slices are likelier than many. */
    int common = (int)gc_min(length_count, common_slicings);
    for (int i = 0; i < step_count; i++) {
        propose_splits(&s, steps[i], arithmetic, lengths, i ? common : length_count);
        propose_lanes(&s, steps[i]);
    }
    for (int i = 1; i < step_count; i++)
        propose_splits(&s, steps[i], arithmetic, lengths + common, length_count - common);
    try_pending(&s);
    return s.match;
}
