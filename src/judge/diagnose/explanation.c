#include "src/judge/diagnose/explanation.h"

void gc_count_whole_elements(gc_extent *extent, const gc_symptoms *s, const gc_marks *showing) {
    if (!s->given->of_complex)
        return;
    gc_arena arena = {0};
    gc_marks whole = gc_whole_elements(&arena, showing, &extent->whole.parts, s->product->error);
    gc_region region;
    gc_map_region(&region, &whole, s->product->error);
    extent->whole.showing = region.wrong;
    extent->whole.cols = region.in_cols;
    gc_arena_free(&arena);
}

gc_extent gc_extent_of(const gc_symptoms *s) {
    const gc_region *r = s->region;
    gc_extent extent = {r->rows * r->cols, r->wrong, r->rows * r->cols - r->wrong, .rows = r->in_rows,
                        .cols = r->in_cols};
    gc_count_whole_elements(&extent, s, s->wrong);
    return extent;
}

gc_finding gc_about_all(gc_finding f, const gc_symptoms *s) {
    f.extent = gc_extent_of(s);
    f.undecided = gc_is_precision(f.cause) && gc_sums_are_alike(s);
    f.examined = s->count;
    f.explained = f.cause == GC_UNEXPLAINED ? 0 : s->count;
    return f;
}

void gc_add_explanation(gc_findings *found, const gc_symptoms *s, const gc_explanation *e, gc_extent extent,
                        const gc_assumptions *allowed) {
    const gc_finding *last = &e->parts[e->count - 1].finding;
    for (const gc_hypothesis *h = e->parts; h < e->parts + e->count; h++) {
        gc_finding f = h->finding;
        f.extent = extent;
        f.example = e->test.example;
        f.explained = e->test.holding;
        f.examined = s->count;
        f.look_alikes |= e->look_alikes;
        f.undecided = e->test.distinct < gc_margins.decisive_bits && gc_sums_are_alike(s);
        f.within_envelope = s->excused_by;
        f.is_rough = gc_is_a_narrow_sum(f.cause) && !gc_is_close_throughout(&e->test, s);
        f.under_coarser_arithmetic = last->symptom == GC_BY_SIZE_ONLY && !gc_allows_finding(allowed, last);
        if (f.symptom != GC_BY_SIZE_ONLY && !gc_allows_finding(allowed, &f))
            gc_add_finding(found, &f);
    }
}

bool gc_names_a_bug(const gc_explanation *e) {
    return e->count && !gc_is_precision(e->parts->finding.cause);
}

bool gc_has_bug(const gc_findings *found) {
    for (int i = 0; i < found->count; i++)
        if (!gc_is_precision(found->at[i].cause))
            return true;
    return false;
}

static bool comes_before(const gc_finding *x, const gc_finding *y) {
    if (gc_is_precision(x->cause) != gc_is_precision(y->cause))
        return gc_is_precision(y->cause);
    if ((x->cause == GC_UNEXPLAINED) != (y->cause == GC_UNEXPLAINED))
        return y->cause == GC_UNEXPLAINED;
    return !gc_is_precision(x->cause) && x->extent.showing > y->extent.showing;
}

gc_findings gc_gravest_first(gc_findings list) {
    for (int i = 1; i < list.count; i++)
        for (int at = i; at > 0 && comes_before(&list.at[at], &list.at[at - 1]); at--) {
            gc_finding later = list.at[at - 1];
            list.at[at - 1] = list.at[at];
            list.at[at] = later;
        }
    return list;
}
