#include "src/judge/diagnose/non_finite.h"
#include "src/judge/hypotheses/families.h"

typedef struct counts {
    int64_t nans, lost;
    int64_t as_c;      /* they have the very bits of C; arithmetic on a GPU changes those of a NaN */
    int64_t nans_at_c; /* NaN where C is not finite */
    int64_t in_tiles;  /* they have a wrong neighbour in their row, and one in their column */
    int64_t spared;    /* finite results where C is not */
} counts;

static bool has_bits_of_c(const gc_product *p, int64_t row, int64_t col) {
    const gc_matrix *c = &p->problem.c;
    if (c->type != p->d.type)
        return gc_same_bits(gc_get(c, row, col), gc_get(&p->d, row, col));
    return gc_code_at(c, row, col) == gc_code_at(&p->d, row, col);
}

static counts count_kinds(const gc_symptoms *s) {
    const gc_product *p = s->product;
    counts n = {0};
    for (int64_t row = 0; row < p->d.rows; row++)
        for (int64_t col = 0; col < p->d.cols; col++) {
            double d = gc_get(&p->d, row, col);
            bool c_is_finite = !p->problem.c.data || isfinite(gc_get(&p->problem.c, row, col));
            /* 0·C takes a NaN to both parts. */
            c_is_finite &=
                !p->of_complex || !p->problem.c.data || isfinite(gc_get(&p->problem.c, row, col ^ 1));
            n.spared += !c_is_finite && isfinite(d);
            if (!gc_is_wrong_at(s, row, col))
                continue;
            n.in_tiles +=
                gc_has_wrong_neighbour_in_row(s, row, col) && gc_has_wrong_neighbour_in_column(s, row, col);
            n.nans += isnan(d) != 0;
            n.lost += isfinite(d) != 0;
            n.as_c += p->problem.c.data && has_bits_of_c(p, row, col);
            n.nans_at_c += isnan(d) && !c_is_finite;
        }
    return n;
}

/* An Inf, or a NaN of the usual kind, is one bit away from few numbers, and they are round ones. */
static bool are_flipped_bits(const gc_symptoms *s, gc_finding *f) {
    if (!gc_are_few_enough_to_be_flips(s))
        return false;
    for (const gc_dot *dot = s->dots; dot < s->dots + s->count; dot++) {
        gc_altered x;
        gc_alter(s, &(gc_hypothesis){.alter = gc_flip_bit_back}, 1, dot, NULL, &x);
        if (!isnan(dot->d) || !isfinite(x.dot.d) || !gc_holds(&x) ||
            gc_envelope(&x.dot) > gc_margins.widest_envelope_of_a_flip * fabs(dot->exact))
            return false;
        f->example = x.example;
    }
    return true;
}

static bool is_finite_throughout(const gc_matrix *m) {
    for (int64_t row = 0; row < m->rows; row++)
        for (int64_t col = 0; col < m->cols; col++)
            if (!isfinite(gc_get(m, row, col)))
                return false;
    return true;
}

gc_finding gc_explain_non_finite(const gc_symptoms *s) {
    const gc_problem *p = &s->product->problem;
    const gc_region *r = s->region;
    counts n = count_kinds(s);
    bool points_to_the_buffer = !p->c.data && n.nans == r->wrong && r->wrong < r->rows * r->cols &&
                                is_finite_throughout(&p->a) && is_finite_throughout(&p->b);
    gc_finding flips = {.cause = GC_BIT_FLIP};
    if (p->beta == 0 && n.nans_at_c == r->wrong && !n.spared)
        return (gc_finding){GC_BETA_ZERO_READS_C, GC_ZERO_TIMES_C,
                            .look_alikes = n.as_c == r->wrong ? 1ULL << GC_UNWRITTEN : 0};
    if (n.as_c == r->wrong)
        return (gc_finding){GC_UNWRITTEN, .symptom = GC_HOLDS_C};
    if (p->beta == 0 && n.nans_at_c == r->wrong)
        return (gc_finding){GC_BETA_ZERO_READS_C, .symptom = GC_ZERO_TIMES_C};
    if (are_flipped_bits(s, &flips))
        return flips;
    gc_finding of_codes;
    if (gc_find_misread_specials(s, &of_codes))
        return of_codes;
    if (points_to_the_buffer && gc_makes_a_pattern(r->wrong) &&
        (gc_is_solid(r) || gc_is_nearly_all(n.in_tiles, r->wrong)))
        return (gc_finding){GC_UNWRITTEN, GC_HOLDS_CONSTANT, .factor = NAN,
                            .look_alikes = 1ULL << GC_OUT_OF_BOUNDS_READ};
    if (points_to_the_buffer && r->wrong > 1)
        return (gc_finding){GC_BETA_ZERO_READS_C, GC_SCATTERED_NAN,
                            .look_alikes = 1ULL << GC_OUT_OF_BOUNDS_READ};
    return (gc_finding){GC_NON_FINITE,
                        .symptom = gc_is_most(n.lost, r->wrong) ? GC_NON_FINITE_LOST : GC_PLAIN};
}
