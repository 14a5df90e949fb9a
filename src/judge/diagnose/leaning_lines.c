/* A wrong bias, scale or zero point moves all the elements of a line one way, by however little. The
 * roundings of a narrow sum fall either way in each. */
#include "src/judge/diagnose/leaning_lines.h"

enum { most_lines = 16, most_of_a_line = 128 };

/* Steps that differ by less than an ulp of the total are rounded alike. They have a tensor core's terms, or
 * those of the shortest slice. */
static bool roundings_are_irregular(const gc_symptoms *s, gc_type type) {
    double terms = (double)s->given->what.shape.k,
           of_a_step = fmin(ceil(terms / GC_MOST_NARROW_SLICES), gc_usual_unit(16)->depth);
    int irregular = 0;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++) {
        double variance = fmax(dot->norm * dot->norm - dot->sum * dot->sum / terms, 0) / terms;
        double height = fmax(fabs(dot->sum), dot->norm) + fabs(gc_addend(dot) / dot->given->what.alpha);
        irregular += sqrt(of_a_step * variance) >= gc_ulp(height, gc_format_of(type));
    }
    return gc_is_most(irregular, s->count);
}

/* Errors may lean upward, or away from zero. */
enum { UPWARD, OUTWARD, directions };

typedef struct votes {
    int agreeing[directions], all;
} votes;

/* Each misrounded element votes, unless an earlier one has its digits, as a copy would. The first of a line
 * only sets the direction. */
static void add_votes(votes *v, const gc_symptoms *s, const gc_dot *dot, bool of_its_row) {
    int64_t length = of_its_row ? s->product->d.cols : s->product->d.rows,
            asked = gc_min(length, most_of_a_line);
    double digits[most_of_a_line];
    int count = 0, following[directions] = {0};
    for (int64_t i = 0; i < asked; i++) {
        int64_t row = of_its_row ? dot->row : i * length / asked,
                col = of_its_row ? i * length / asked : dot->col;
        double d = gc_result_at(s, row, col), exact = gc_exact_at(s, row, col);
        digits[count] = fabs(d) / gc_binade(d);
        bool counts = isfinite(digits[count] + exact) && d != gc_round(exact, s->given->what.types.d);
        for (int earlier = 0; earlier < count; earlier++)
            counts &= digits[earlier] != digits[count];
        following[UPWARD] += counts && d > exact;
        following[OUTWARD] += counts && (d > exact) == (exact > gc_addend_at(s, row, col));
        count += counts;
    }
    if (!gc_makes_a_pattern(count))
        return;
    for (int way = 0; way < directions; way++)
        v->agreeing[way] += (int)gc_max(following[way], count - following[way]) - 1;
    v->all += count - 1;
}

static bool lean_along(const gc_symptoms *s, bool rows) {
    int64_t seen[most_lines];
    votes v = {0};
    for (int i = 0, count = 0; i < s->count && count < most_lines; i++) {
        seen[count] = rows ? s->dots[i].row : s->dots[i].col;
        bool is_new = true;
        for (int earlier = 0; earlier < count; earlier++)
            is_new &= seen[earlier] != seen[count];
        if (is_new)
            add_votes(&v, s, &s->dots[i], rows);
        count += is_new;
    }
    /* A vote that agrees is worth a bit. */
    return v.all >= gc_margins.conclusive_bits &&
           gc_is_nearly_all(gc_max(v.agreeing[UPWARD], v.agreeing[OUTWARD]), v.all);
}

bool gc_lines_lean(const gc_symptoms *s, gc_type type) {
    return roundings_are_irregular(s, type) && (lean_along(s, true) || lean_along(s, false));
}
