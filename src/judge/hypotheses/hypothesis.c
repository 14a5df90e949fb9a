#include "src/judge/hypotheses/hypothesis.h"
#include "src/judge/envelope/activated.h"

double *gc_new_room(gc_arena *arena, const gc_symptoms *symptoms) {
    gc_error own = {0};
    double *room = gc_allocate(arena, GC_HOST, gc_room_for(symptoms->given), sizeof *room, &own);
    if (!room) {
#pragma omp critical
        gc_fail(symptoms->product->error, own.status, "%s", own.message);
    }
    return room;
}

/* For n = odd · 2^zeros, Σ 2^−cost is about 1 over the numbers that occur. Each part has a code whose lengths
 * grow slowly enough for that. */
double gc_cost_of_number(int64_t n) {
    int zeros = __builtin_ctzll((uint64_t)n);
    double odd_bits = log2((double)(n >> zeros));
    return 1.5 + 0.7 * log2(zeros + 1) + odd_bits + 0.5 * log2(1 + odd_bits);
}

bool gc_sums_are_alike(const gc_symptoms *s) {
    const gc_dot *first = s->dots, *second = first;
    for (const gc_dot *dot = first; dot < first + s->count; dot++) {
        second = second == first && dot->sum != first->sum ? dot : second;
        if (dot->sum != first->sum && dot->sum != second->sum)
            return false;
    }
    return s->count > 2;
}

bool gc_errors_are_slight(const gc_symptoms *s) {
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++)
        if (fabs(dot->error) > gc_margins.near_the_envelope * gc_envelope(dot))
            return false;
    return true;
}

bool gc_results_are_equal(const gc_symptoms *s) {
    int equal = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++)
        equal += dot->d == s->dots->d;
    return equal == s->count && gc_makes_a_pattern(equal);
}

/* Where a sum has one term, rounding its operand is the same as rounding the sum: to store it before an
 * addend, or in an allowed type before a complex alpha. */
static bool mimics_a_rounded_sum(const gc_symptoms *s, const gc_finding *f) {
    int single = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++)
        single += dot->nonzero <= gc_parts_of_entry(s->given);
    if (!s->excused_by || !gc_is_most(single, s->count))
        return false;
    return (gc_has_addend(s->given) && f->type && !gc_is_narrower(f->type, s->given->what.types.d)) ||
           (gc_is_a_cut(f->cause) &&
            gc_format_of_cut(f->type).precision == gc_precision(gc_sum_type(s->excused_by)));
}

bool gc_is_far_fetched(const gc_symptoms *s, const gc_finding *f) {
    if (!gc_is_precision(f->cause) || (s->excused_by && gc_allows_finding(s->excused_by, f)))
        return false;
    if (mimics_a_rounded_sum(s, f))
        return true;
    const gc_case *what = &s->given->what;
    bool of_one_operand = f->operands == GC_OF_A || f->operands == GC_OF_B;
    /* Kernels for f32 do use 16-bit units. Others have no reason to. */
    bool in_another_narrow_type = f->type && gc_is_narrow(f->type) && what->types.a != GC_F32 &&
                                  f->type != what->types.a && f->type != what->types.d;
    bool leaves_a_remainder = gc_is_a_variant_of_a_cut(f) && f->period;
    /* A constant says no more, unless it is a zero that underflow has made. */
    return (of_one_operand || in_another_narrow_type || leaves_a_remainder) &&
           (gc_sums_are_alike(s) || (gc_results_are_equal(s) && s->dots->d != 0));
}

void gc_alter(const gc_symptoms *symptoms, const gc_hypothesis *hypotheses, int count, const gc_dot *dot,
              double *room, gc_altered *altered) {
    *altered = (gc_altered){*dot->given,
                            *dot,
                            room,
                            .most_bits = INFINITY,
                            .rival = INFINITY,
                            .example = {.row = dot->row, .col = dot->col}};
    altered->dot.given = &altered->given;
    for (int i = 0; i < count; i++)
        hypotheses[i].alter(symptoms, &hypotheses[i].finding, altered);
}

double *gc_lines_to_alter(gc_altered *x) {
    int64_t terms = x->given.what.shape.k;
    if (x->dot.a != x->room) {
        x->dot.a = memcpy(x->room, x->dot.a, (size_t)terms * sizeof *x->room);
        x->dot.b = memcpy(x->room + terms, x->dot.b, (size_t)terms * sizeof *x->room);
    }
    return x->room;
}

void gc_move_alpha_into(unsigned operands, gc_altered *x) {
    int64_t terms = x->given.what.shape.k;
    double *lines = gc_lines_to_alter(x);
    double factor = gc_early_factor(&x->given, operands == (GC_OF_A | GC_OF_B));
    for (int64_t k = operands & GC_OF_A ? 0 : terms; k < (operands & GC_OF_B ? 2 * terms : terms); k++)
        lines[k] = gc_times_early_factor(&x->given, factor, lines[k]);
    x->given.what.alpha = 1;
}

void gc_change_activation(gc_altered *x, gc_activation activation) {
    x->dot.d = x->dot.stored = gc_stored(&x->dot);
    x->dot.preimage = (gc_preimage){0};
    x->given.activation = activation;
}

void gc_replace_sum(gc_altered *x, double value) {
    x->given.what.alpha = 0;
    x->given.what.beta = 1;
    x->given.what.shape.k = 0;
    x->given.of_complex = NULL;
    x->dot.c = value;
    x->dot.bias = 0;
}

enum { lanes = 8 };

static double sum_of_lanes(const double *sums) {
    double sum = 0;
    for (int lane = 0; lane < lanes; lane++)
        sum += sums[lane];
    return sum;
}

GC_VECTORIZED double gc_sum_of_products(const double *a, const double *b, int64_t count) {
    double sums[lanes] = {0};
    int64_t k = 0;
    for (; k + lanes <= count; k += lanes)
        for (int lane = 0; lane < lanes; lane++)
            sums[lane] += a[k + lane] * b[k + lane];
    for (; k < count; k++)
        sums[0] += a[k] * b[k];
    return sum_of_lanes(sums);
}

/* Term by term, so that what did not change leaves no rounding error behind. */
GC_VECTORIZED static double change_of_sum(const gc_dot *after, const gc_dot *before, int64_t count) {
    double sums[lanes] = {0};
    int64_t k = 0;
    for (; k + lanes <= count; k += lanes)
        for (int lane = 0; lane < lanes; lane++)
            sums[lane] += after->a[k + lane] * after->b[k + lane] - before->a[k + lane] * before->b[k + lane];
    for (; k < count; k++)
        sums[0] += after->a[k] * after->b[k] - before->a[k] * before->b[k];
    return sum_of_lanes(sums);
}

double gc_altered_value(const gc_altered *x) {
    return x->given.what.alpha * gc_sum_of_products(x->dot.a, x->dot.b, x->given.what.shape.k) +
           gc_addend(&x->dot) + x->shift;
}

static double left_of_the_value(const gc_altered *x, const gc_dot *dot) {
    double alpha = x->given.what.alpha;
    if (alpha == 0)
        return x->dot.d - gc_addend(&x->dot) - x->shift;
    double of_terms = x->dot.a != dot->a ? change_of_sum(&x->dot, dot, x->given.what.shape.k) : 0;
    double of_scalars = (alpha - dot->given->what.alpha) * dot->sum + (gc_addend(&x->dot) - gc_addend(dot));
    /* A result that was far off has lost the bits of its error. */
    double error = x->dot.d == dot->d ? dot->error : x->dot.d - dot->exact;
    return error - alpha * of_terms - of_scalars - x->shift;
}

double gc_left_by(const gc_altered *x, const gc_dot *dot) {
    /* Then `exact` is not the sum's, so the prediction is worked out whole. */
    double left = dot->is_past_range ? x->dot.d - gc_altered_value(x) : left_of_the_value(x, dot);
    if (x->given.activation) {
        /* The result stands for the value that is nearest to this prediction. */
        gc_dot again = x->dot;
        gc_pull_back(&again, x->dot.d - left);
        return left + (again.d - x->dot.d);
    }
    return gc_stores_codes(dot->given) &&
                   gc_is_held_past_range(x->dot.d, x->dot.d - left, 0, x->given.what.types.d)
               ? 0
               : left;
}

/* Whether an error is beyond `room` envelopes, and more replays could change that. No usual order errs by
 * more than about √K times as much as the first two. */
static bool is_within_reach(const gc_dot *dot, double error, double room) {
    double may_grow = dot->noise - (dot->every_model_of_codes ? dot->operand_noise : 0);
    return error > room * gc_envelope(dot) &&
           error < room * (gc_envelope(dot) + 2 * sqrt((double)dot->given->what.shape.k) * may_grow);
}

bool gc_holds(gc_altered *x) {
    gc_dot *dot = &x->dot;
    if (x->contradicts)
        return false;
    gc_sum_up(dot);
    gc_first_envelope(dot);
    if (!gc_is_numeric(dot) || dot->preimage.is_empty)
        return gc_is_legitimate(dot);
    double excess = fabs(dot->error) - x->slack, room = 1 + x->looseness;
    if (is_within_reach(dot, excess, room))
        gc_try_every_model_of_codes(dot);
    return (is_within_reach(dot, excess, room) && gc_is_legitimate(dot)) || excess <= room * gc_envelope(dot);
}

double gc_addend_at(const gc_symptoms *s, int64_t row, int64_t col) {
    double beta_c = gc_addend_of(&s->product->problem, row, col);
    return s->product->bias ? beta_c + s->product->bias[col] : beta_c;
}

double gc_result_at(const gc_symptoms *s, int64_t row, int64_t col) {
    return gc_value_before(s->given, gc_get(&s->product->d, row, col));
}

double gc_exact_at(const gc_symptoms *s, int64_t row, int64_t col) {
    if (gc_is_in_exact_band(s, row, col))
        return gc_get(&s->exact, row - s->exact_first_row, col - s->exact_first_col);
    const gc_problem *p = &s->product->problem;
    double sum = 0;
    for (int64_t k = 0; k < p->a.cols; k++)
        sum += gc_get(&p->a, row, k) * gc_get(&p->b, k, col);
    return p->alpha * sum + gc_addend_at(s, row, col);
}
