#include "src/judge/diagnose/requantised.h"
#include "src/judge/envelope/fetch.h"
#include "src/judge/hypotheses/allowance.h"

/* A line may have a wide factor of its own, which the kernel applies last. That brings the line's largest
 * scale to 1 or to the type's largest value, give or take a power of two, or else leaves all its scales in
 * the type. */
typedef enum line_factor { NO_FACTOR, TO_ONE, TO_THE_LARGEST, ONTO_THE_GRID, LINE_FACTOR_END } line_factor;

static double factor_of_line(const gc_scales *s, int64_t line, gc_type type, line_factor rule) {
    if (!s->scales.data)
        return 1;
    int64_t row = line / s->encoding.block_lines, significands = 1LL << (gc_precision(type) - 1);
    double largest = 0, best = 1, least_misfit = INFINITY;
    for (int64_t j = 0; j < s->scales.cols; j++)
        largest = fmax(largest, fabs(gc_get(&s->scales, row, j)));
    if (largest > 0 && rule != ONTO_THE_GRID)
        return rule == TO_ONE ? largest : largest / gc_info_of(type)->largest;
    for (int64_t i = 0; i < significands && largest > 0; i++) {
        double factor = largest / (double)(significands + i), misfit = 0;
        for (int64_t j = 0; j < s->scales.cols; j++)
            misfit += fabs(gc_share_rounded_off(gc_get(&s->scales, row, j) / factor, type));
        best = misfit < least_misfit ? factor : best;
        least_misfit = fmin(least_misfit, misfit);
    }
    return best;
}

typedef struct dequantising {
    int side, way;
    gc_type type;
    line_factor rule;
} dequantising;

/* `room` is for one line. */
static bool predicts(const gc_dot *dot, dequantising how, double *room) {
    gc_scales scales = *gc_scales_of(dot->given->quantisation, how.side);
    int64_t line = how.side ? dot->col : dot->row, terms = dot->given->what.shape.k;
    const double *values = how.side ? dot->b : dot->a, *other = how.side ? dot->a : dot->b;
    gc_recover_codes(&scales, line, values, terms, room);
    double last = 1, shift = 0, squares = 0;
    if (how.rule) {
        double factor = factor_of_line(&scales, line, how.type, how.rule);
        last = factor * scales.encoding.tensor_scale;
        scales.encoding.tensor_scale = 1 / factor;
    }
    gc_dequantise_in(how.type, how.way, &scales, line, room, terms, room);
    for (int64_t k = 0; k < terms; k++) {
        double moved = dot->given->what.alpha * (room[k] * last - values[k]) * other[k];
        shift += moved, squares += moved * moved;
    }
    /* Scales that were stored in 16 bits turn a few ties the other way. */
    return fabs(dot->error - shift) <= gc_envelope(dot) + dot->noise + gc_margins.small_part * sqrt(squares);
}

static bool predicts_most(const gc_dot *dots, int count, dequantising how, double *room) {
    int hits = count;
    for (int i = 0; i < count && gc_is_most(hits, count); i++)
        hits -= !predicts(&dots[i], how, room);
    return gc_is_most(hits, count);
}

/* A kernel may also dequantise to a finer type than fp8. */
static bool some_way_predicts(const gc_dot *dots, int count, const gc_assumptions *allowing, double *room) {
    int side = gc_dequantised_type(allowing, 1) != GC_DEFAULT_TYPE,
        flags = gc_dequantising_flags(gc_scales_of(allowing->quantisation, side));
    const gc_type types[] = {gc_dequantised_type(allowing, side), GC_BF16, GC_F16};
    for (int i = 0; i < GC_COUNT(types); i++)
        for (int way = 0; way < GC_DEQUANTISING_WAYS; way++)
            for (line_factor rule = NO_FACTOR; rule < (i ? TO_ONE : LINE_FACTOR_END) && !(way & ~flags);
                 rule++)
                if (predicts_most(dots, count, (dequantising){side, way, types[i], rule}, room))
                    return true;
    return false;
}

bool gc_requantising_predicts(const gc_dot *dots, int count, const gc_assumptions *allowing,
                              gc_error *error) {
    gc_arena arena = {0};
    double *room = gc_allocate(&arena, GC_HOST, allowing->what.shape.k + 1, sizeof *room, error);
    bool is_predicted = room && some_way_predicts(dots, count, allowing, room);
    gc_arena_free(&arena);
    return is_predicted;
}

bool gc_requantising_is_unproven(const gc_settled_result *q) {
    if (!gc_may_requantise(q->given))
        return false;
    gc_assumptions keeping = *q->given;
    keeping.keeps_codes = true;
    gc_arena arena = {0};
    gc_dot *dots = gc_dots_under(&arena, q->dots, q->sampled, &keeping, q->product->error);
    int count = dots ? gc_keep_numeric(dots, q->sampled) : 0, in_need = 0;
    for (int i = 0; i < count; i++)
        if (!gc_is_legitimate(&dots[i]))
            dots[in_need++] = dots[i];
    bool is_unproven = in_need > gc_margins.small_part * count &&
                       !gc_requantising_predicts(dots, in_need, q->given, q->product->error);
    gc_arena_free(&arena);
    return is_unproven;
}
