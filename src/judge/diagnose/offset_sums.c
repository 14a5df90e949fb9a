/* Tensor cores cut their sums, and the offset makes up nearly all of those. So elements with the same
 * activations lose about as many steps of their codes. That loss may be large, but the scatter among them is
 * not. */
#include "src/judge/diagnose/offset_sums.h"
#include "src/judge/envelope/fetch.h"
#include "src/judge/envelope/offset_codes.h"
#include "src/judge/hypotheses/evidence.h"

enum { most_asked = 32 };

/* Both are in deviations of the difference between two elements. */
typedef struct comparison {
    double shared, apart;
} comparison;

static comparison compare(const gc_dot *dot, const gc_dot *neighbour) {
    const gc_dot *pair[] = {dot, neighbour};
    double steps[2], deviation = 0;
    for (int i = 0; i < 2; i++) {
        gc_offset_errors own = gc_errors_of_offset_codes(pair[i]);
        if ((neighbour->row == dot->row && neighbour->col == dot->col) || !gc_is_numeric(pair[i]) ||
            own.step == 0 || !pair[i]->nonzero)
            return (comparison){NAN, NAN};
        double of_the_store = gc_ulp(pair[i]->d, gc_format_of(dot->given->what.types.d)) / sqrt(12);
        steps[i] = pair[i]->error / own.step;
        deviation = hypot(deviation, hypot(own.scatter, of_the_store) / own.step);
    }
    return (comparison){fmin(fabs(steps[0]), fabs(steps[1])) / deviation,
                        fabs(steps[0] - steps[1]) / deviation};
}

static int64_t neighbour_of(const gc_symptoms *s, const gc_dot *dot) {
    int64_t rows = s->product->d.rows, cols = s->product->d.cols;
    return gc_operand_for_an_offset(s->given->quantisation) == GC_OF_B
               ? dot->row * cols + (dot->col + 1) % cols
               : (dot->row + 1) % rows * cols + dot->col;
}

typedef struct survey {
    comparison most;
    double deviation; /* of how far they are apart, from the median */
} survey;

static survey survey_of(const gc_symptoms *s, const gc_dot *dots, int count) {
    const double median_of_a_normal_size = 0.6745;
    int64_t indices[most_asked] = {0};
    int asked = (int)gc_min(count, most_asked), compared = 0;
    for (int i = 0; i < asked; i++)
        indices[i] = neighbour_of(s, &dots[i * count / asked]);
    gc_arena arena = {.device = s->product->arena.device};
    const gc_dot *neighbours = gc_fetch_dots(&arena, s->product, s->given, indices, asked);
    comparison most = {0};
    double apart[most_asked];
    for (int i = 0; neighbours && i < asked; i++) {
        comparison c = compare(&dots[i * count / asked], &neighbours[i]);
        most = (comparison){fmax(most.shared, c.shared), fmax(most.apart, c.apart)};
        if (!isnan(c.apart))
            apart[compared++] = c.apart;
    }
    gc_arena_free(&arena);
    return (survey){most, compared ? gc_median(apart, compared) / median_of_a_normal_size : NAN};
}

/* The wrong elements must be the tail of the scatter that all have, which may be less than the model's. A cut
 * loses √3 of its deviations on average, so K of them lose √(3·K) of theirs. Equal sums have no scatter. */
bool gc_scatter_like_offset_sums(const gc_symptoms *s) {
    if (!gc_operand_for_an_offset(s->given->quantisation) || s->given->offsets_codes)
        return false;
    double usual = survey_of(s, s->sample, s->sample_count).deviation;
    comparison wrong = survey_of(s, s->dots, s->count).most;
    double most_apart = gc_margins.most_of_one * gc_margins.most_rms * usual,
           most_shared = most_apart + gc_margins.most_rms * sqrt(3 * (double)s->given->what.shape.k) * usual;
    return usual <= gc_margins.most_rms && wrong.apart <= most_apart &&
           (wrong.shared <= most_shared || usual == 0);
}
