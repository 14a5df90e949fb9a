/* Rows of a grouped product that met what belongs to another group. */
#include "src/judge/hypotheses/families.h"
#include <stdlib.h>

static void take_from_group(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    const gc_group_operands *other = &s->given->groups->at[f->first];
    int64_t terms = x->given.what.shape.k, col = x->dot.col;
    if (f->symptom != GC_B_OF_GROUP && f->symptom != GC_SCALES_OF_GROUP)
        x->dot.bias = other->bias[col] / gc_scale_of_d(s->given);
    if (f->symptom == GC_BIAS_OF_GROUP)
        return;
    double *b = gc_lines_to_alter(x) + terms;
    if (f->symptom == GC_SCALES_OF_GROUP) {
        const gc_scales *theirs = &other->quantisation.b;
        double *codes = b + terms;
        gc_recover_codes(&s->given->quantisation->b, col, b, terms, codes);
        for (int64_t k = 0; k < terms; k++)
            b[k] = (codes[k] - gc_zero_at(theirs, col, k)) * gc_scale_at(theirs, col, k) *
                   theirs->encoding.tensor_scale;
    } else {
        for (int64_t k = 0; k < terms; k++)
            b[k] = gc_get(&other->b, k, col);
    }
    x->given.quantisation = s->given->quantisation ? &other->quantisation : NULL;
}

void gc_propose_other_groups(gc_search *s) {
    const gc_groups *groups = s->symptoms->given->groups;
    for (int64_t g = 0; groups && g < groups->count; g++) {
        if (g == groups->own)
            continue;
        /* A boundary that is off gives a neighbour's, and an index that is lost gives the first. */
        double cost = g == 0 || llabs(g - groups->own) == 1 ? 3 : 3 + log2((double)groups->count);
        gc_hypothesis h = {{GC_WRONG_GROUP, GC_B_OF_GROUP, .first = g}, take_from_group, cost, 0};
        gc_try_hypothesis(s, &h);
        h.cost++;
        if (groups->at[g].bias != groups->at[groups->own].bias) {
            h.finding.symptom = GC_ALL_OF_GROUP;
            gc_try_hypothesis(s, &h);
            h.finding = (gc_finding){GC_WRONG_EPILOGUE, GC_BIAS_OF_GROUP, .first = g};
            gc_try_hypothesis(s, &h);
        }
        h.finding = (gc_finding){GC_SCALES_MISREAD, GC_SCALES_OF_GROUP, .first = g, .operands = GC_OF_B};
        if (s->symptoms->given->quantisation && s->symptoms->given->quantisation->b.scales.data)
            gc_try_hypothesis(s, &h);
    }
}
