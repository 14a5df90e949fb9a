/* Right values in wrong places. Some element of a large result matches any value by chance, so a match counts
 * only for as much as other elements that moved the same way bear it out. */
#include "src/judge/envelope/activated.h"
#include "src/judge/hypotheses/evidence.h"
#include "src/judge/hypotheses/families.h"

enum { most_sampled = 4096, most_searched = 1 << 20, most_origins = 1 << 14 };

/* Tiles and fragments repeat at these distances. */
static const int distances[] = {1, -1, 2, -2, 3, -3, 4, -4, 8, -8, 16, -16, 32, -32};
enum { most_neighbours = 2 * GC_COUNT(distances) };

/* c_factor is 1 if beta·C moved with the product. */
static double moved_part(const gc_symptoms *s, bool with_c, double value, int64_t row, int64_t col) {
    return with_c ? value : value - gc_addend_at(s, row, col);
}

void gc_sample_exact_values(gc_arena *arena, gc_symptoms *s) {
    int64_t indices[most_sampled];
    int count =
        gc_spread_over(&(gc_marks){.rows = s->exact.rows, .cols = s->exact.cols}, most_sampled, indices);
    double *values = gc_new(arena, 2 * count, sizeof *values, s->product->error);
    s->exact_value_count = values ? count : 0;
    for (int with_c = 0; values && with_c < 2; with_c++, values += count) {
        for (int i = 0; i < count; i++) {
            int64_t row = s->exact_first_row + indices[i] / s->exact.cols,
                    col = s->exact_first_col + indices[i] % s->exact.cols;
            double value = moved_part(s, with_c, gc_exact_at(s, row, col), row, col);
            values[i] = isfinite(value) ? value : INFINITY;
        }
        gc_median(values, count);
        s->exact_values[with_c] = values;
    }
}

static int count_below(const double *sorted, int count, double x) {
    int low = 0;
    while (low < count) {
        int middle = (low + count) / 2;
        if (sorted[middle] < x)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

/* A stored value, and the chance that the exact value of some other element matches it. */
typedef struct stored_value {
    int down, right;
    double value, tolerance, chance;
} stored_value;

static stored_value stored_value_at(const gc_symptoms *s, bool with_c, const gc_dot *dot, int down,
                                    int right) {
    enum { nearest = 4 };
    double d = gc_result_at(s, dot->row + down, dot->col + right);
    stored_value c = {down, right, moved_part(s, with_c, d, dot->row + down, dot->col + right), 0, 1};
    /* The value may have come with a larger element's noise than the dot's own. */
    double relative = gc_ratio(dot->noise, fabs(dot->exact) + fabs(dot->given->what.alpha) * dot->norm);
    relative = fmax(relative, gc_unit_roundoff(dot->given->what.allowed.accumulate) *
                                  sqrt((double)dot->given->what.shape.k));
    c.tolerance = 2 * dot->noise + gc_margins.noise_of_a_moved_value * relative * fabs(d) +
                  gc_ulp(d, gc_output_format(dot->given)) * (gc_has_addend(dot->given) ? 1 : 0.5);
    c.tolerance += 2 * gc_rounding_before_activation(dot->given, d);
    double reach = fmax(c.tolerance, gc_is_on_grid_of_terms(dot, c.value) ? dot->granule / 2 : 0);
    const double *sorted = s->exact_values[with_c];
    int count = s->exact_value_count, low = count_below(sorted, count, c.value - reach),
        high = count_below(sorted, count, nextafter(c.value + reach, INFINITY));
    double span = sorted[gc_min(high + nearest - 1, count - 1)] - sorted[gc_max(low - nearest, 0)];
    if (isfinite(c.value))
        c.chance = fmin(fmax(fmax(high - low - 1, 4 * nearest * reach / span) / count, 0x1p-40), 1);
    return c;
}

static bool matches(const gc_symptoms *s, bool with_c, const stored_value *c, int64_t row, int64_t col) {
    return gc_is_in_exact_band(s, row, col) &&
           fabs(c->value - moved_part(s, with_c,
                                      gc_get(&s->exact, row - s->exact_first_row, col - s->exact_first_col),
                                      row, col)) <= c->tolerance;
}

/* A wrong neighbour is taken to have moved the same way half the time: a match makes that (1 + 1/chance)/2
 * times likelier than luck, and a miss half as likely. Moving along rows alone, along columns alone and
 * transposed are three more guesses. */
static double support(const gc_symptoms *s, bool with_c, const stored_value *neighbours, const double *worth,
                      int count, int64_t row, int64_t col) {
    double along[2] = {0}, transposed = 0;
    for (int i = 0; i < count; i++) {
        const stored_value *c = &neighbours[i];
        along[c->down != 0] += matches(s, with_c, c, row + c->down, col + c->right) ? worth[i] : -1;
        transposed += matches(s, with_c, c, row + c->right, col + c->down) ? worth[i] : -1;
    }
    return fmax(fmax(fmax(along[0], along[1]), fmax(along[0] + along[1], transposed)), 0) - 2;
}

/* Takes the origin with the most support. The evidence of the element is then at most
 *
 *   support − log2(chance of its own match) − log2(elements searched). */
static void move_value(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    const gc_dot *dot = &x->dot;
    if (!gc_shows_its_sum(dot)) {
        x->abstains = true;
        return;
    }
    bool with_c = f->c_factor != 0;
    stored_value own = stored_value_at(s, with_c, dot, 0, 0), neighbours[most_neighbours];
    double worth[most_neighbours], best = -INFINITY;
    int count = 0, origins = 0;
    for (int i = 0; i < most_neighbours; i++) {
        int down = i % 2 ? distances[i / 2] : 0, right = i % 2 ? 0 : distances[i / 2];
        if (!gc_is_wrong_at(s, dot->row + down, dot->col + right))
            continue;
        /* On smooth results, neighbours with like errors agree with almost any origin. */
        double error_there = gc_result_at(s, dot->row + down, dot->col + right) -
                             gc_exact_at(s, dot->row + down, dot->col + right);
        if ((s->given->activation && isnan(error_there)) ||
            fabs(error_there - dot->error) < gc_margins.least_difference_of_neighbours * fabs(dot->error))
            continue;
        neighbours[count] = stored_value_at(s, with_c, dot, down, right);
        worth[count] = log2((1 + 1 / neighbours[count].chance) / 2);
        count++;
    }
    int64_t reach = gc_max(most_searched / s->exact.cols, 1), last = s->exact_first_row + s->exact.rows;
    int64_t first =
                gc_clamp(dot->row - reach / 2, s->exact_first_row, gc_max(last - reach, s->exact_first_row)),
            end = gc_min(first + reach, last);
    for (int64_t row = first; row < end && origins < most_origins; row++)
        for (int64_t col = s->exact_first_col; col < s->exact_first_col + s->exact.cols; col++) {
            if (!matches(s, with_c, &own, row, col) || (row == dot->row && col == dot->col) ||
                fabs(gc_exact_at(s, row, col) - dot->exact) < own.tolerance)
                continue;
            origins++;
            double bits = support(s, with_c, neighbours, worth, count, row, col);
            if (gc_is_wrong_at(s, row, col)) {
                stored_value swapped =
                    stored_value_at(s, with_c, dot, (int)(row - dot->row), (int)(col - dot->col));
                bits += matches(s, with_c, &swapped, dot->row, dot->col) ? log2((1 + 1 / swapped.chance) / 2)
                                                                         : -1;
            }
            if (bits > best) {
                best = bits;
                x->example.from_row = row;
                x->example.from_col = col;
            }
        }
    x->most_bits = best - log2(own.chance) - log2((double)(end - first) * (double)s->exact.cols);
    /* A zero could have come from anywhere, and so could a value whose origin lies in another band. */
    x->abstains = x->most_bits <= 0 && (own.value == 0 || !gc_is_in_exact_band(s, dot->row, dot->col));
    if (x->most_bits <= 0)
        return;
    int64_t row = x->example.from_row, col = x->example.from_col;
    gc_replace_sum(x, moved_part(s, with_c, gc_exact_at(s, row, col), row, col) + (dot->d - own.value));
    x->slack = own.tolerance;
}

void gc_propose_misplacements(gc_search *s) {
    for (int with_c = 1; s->symptoms->exact_value_count && !s->symptoms->excused_by &&
                         with_c >= !gc_has_addend(s->symptoms->given);
         with_c--)
        gc_try_hypothesis(s, &(gc_hypothesis){{.cause = GC_MISPLACED, .c_factor = with_c},
                                              move_value,
                                              8,
                                              GC_PER_ELEMENT | GC_SLOW_TO_FIT | GC_ENDS_THE_SUM});
}
