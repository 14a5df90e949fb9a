#include "src/judge/diagnose/wrong_elements.h"
#include "src/judge/envelope/activated.h"
#include "src/judge/envelope/fetch.h"
#include "src/judge/hypotheses/families.h"

enum { most_in_wide_pool = 56, most_looked_at = 1 << 14 };

/* Takes the wrong elements whose result and exact value are finite, if there are any. */
static gc_marks numeric_part(gc_wrong_elements *r, gc_product *p, const gc_marks *wrong) {
    gc_marks numeric = gc_new_marks(&r->arena, wrong->rows, wrong->cols, p->error);
    for (int64_t index = gc_next_mark(wrong, 0); index >= 0 && numeric.words;
         index = gc_next_mark(wrong, index + 1))
        if (isfinite(gc_get(&p->d, index / wrong->cols, index % wrong->cols)))
            gc_add_mark(&numeric, index);
    return numeric.count ? numeric : *wrong;
}

/* A saturated code says little about the value that went into it. */
static bool is_at_a_limit(const gc_dot *dot) {
    const gc_type_info *stored = gc_info_of(dot->given->what.types.d);
    return gc_stores_codes(dot->given) && (dot->is_past_range || fabs(gc_stored(dot)) >= stored->largest);
}

int gc_keep_numeric(gc_dot *dots, int count) {
    int kept = 0;
    for (int pass = 0; pass < 2 && !kept; pass++)
        for (const gc_dot *dot = dots; dot < dots + count; dot++)
            if (gc_is_numeric(dot) && dot->finite_operands &&
                (pass ||
                 (dot->size * fmax(fabs(dot->given->what.alpha), 1) < 0x1p1020 && !is_at_a_limit(dot))))
                dots[kept++] = *dot;
    return kept;
}

/* On sparse operands most sums have no terms, and show neither a fault of the terms nor coarser arithmetic.
 * Elements of the band that have some take the place of those, but for a good part. */
static void give_the_sample_terms(gc_wrong_elements *r) {
    gc_symptoms *s = &r->symptoms;
    int empty[GC_MAX_DOTS] = {0}, count = 0;
    for (int i = 0; i < s->sample_count; i++)
        if (!s->sample[i].nonzero)
            empty[count++] = i;
    int64_t *indices = gc_is_most(count, s->sample_count) && s->given->what.shape.k
                           ? gc_new(&r->arena, most_looked_at, sizeof *indices, s->product->error)
                           : NULL;
    if (!indices)
        return;
    int looked_at =
        gc_spread_over(&(gc_marks){.rows = s->exact.rows, .cols = s->exact.cols}, most_looked_at, indices);
    int found = 0;
    for (int i = 0; i < looked_at; i++) {
        int64_t row = s->exact_first_row + indices[i] / s->exact.cols,
                col = s->exact_first_col + indices[i] % s->exact.cols;
        double exact = gc_exact_at(s, row, col), addend = gc_addend_at(s, row, col);
        bool is_new = fabs(exact - addend) > gc_ulp(addend, gc_format_of(GC_F64));
        for (const gc_dot *dot = s->sample; is_new && dot < s->sample + s->sample_count; dot++)
            is_new = dot->row != row || dot->col != col;
        if (is_new)
            indices[found++] = row * s->product->d.cols + col;
    }
    r->share_with_terms = (double)(found + s->sample_count - count) / looked_at;
    int taken = (int)gc_min(found, count - (int)(gc_margins.good_part * s->sample_count));
    for (int i = 0; i < taken; i++)
        indices[i] = indices[i * found / taken];
    const gc_dot *dots = taken > 0 ? gc_fetch_dots(&r->arena, s->product, s->given, indices, taken) : NULL;
    for (int i = 0; dots && i < taken; i++)
        s->sample[empty[i * count / taken]] = dots[i];
}

bool gc_gather_wrong_elements(gc_wrong_elements *r, const gc_settled_result *q, const gc_assumptions *given,
                              const gc_marks *wrong) {
    gc_product *p = q->product;
    *r = (gc_wrong_elements){.arena.device = p->arena.device, .given = *given, .share_with_terms = 1};
    gc_bring_to_host(p);
    r->wrong = numeric_part(r, p, wrong);
    gc_map_region(&r->region, &r->wrong, p->error);
    int64_t indices[GC_MAX_DOTS] = {0};
    /* A result of few bits gives little evidence. */
    int most_in_pool = gc_is_narrow(given->what.types.d) ? GC_MAX_DOTS : most_in_wide_pool;
    int count =
        gc_spread_over(&r->wrong, (int)gc_min(gc_dot_budget(given->what.shape.k), most_in_pool), indices);
    gc_symptoms *s = &r->symptoms;
    *s = (gc_symptoms){p,
                       &r->given,
                       &r->wrong,
                       &r->region,
                       gc_fetch_dots(&r->arena, p, &r->given, indices, count),
                       .sample = gc_dots_under(&r->arena, q->dots, q->sampled, &r->given, p->error),
                       .sample_count = q->sampled};
    const gc_truth_band *band = gc_band_at(p, indices[count / 2]);
    s->exact = gc_matrix_in(&r->arena, GC_HOST, band->truth.exact, p->error);
    s->exact_first_row = band->first_row;
    s->exact_first_col = band->first_col;
    if (gc_failed(p->error))
        return false;
    give_the_sample_terms(r);
    s->sample_count = gc_keep_showing_sums(s->sample, s->sample_count);
    gc_sample_exact_values(&r->arena, s);
    int numeric = gc_keep_numeric(s->dots, count);
    s->count = numeric ? numeric : count;
    return numeric;
}
