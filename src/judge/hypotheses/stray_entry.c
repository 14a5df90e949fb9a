/* One entry of A or B that had some other value, as one from uninitialised memory has. Where that came
 * from stays unexplained. A finding's count is the entry's line and `first` its k. Its factor is the value
 * that was read, and c_factor the right one. */
#include "src/judge/hypotheses/families.h"

static int64_t line_of(const gc_dot *dot, unsigned operand) {
    return operand == GC_OF_A ? dot->row : dot->col;
}

static void replace_entry(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms;
    if (line_of(&x->dot, f->operands) != f->count)
        return;
    gc_lines_to_alter(x)[(f->operands == GC_OF_A ? 0 : x->given.what.shape.k) + f->first] = f->factor;
    x->looseness = gc_margins.looseness_of_a_fit;
}

/* The operand of which all the fitted dots share a line, or 0. */
static unsigned shared_operand(const gc_search *s) {
    unsigned shared = GC_OF_A | GC_OF_B;
    for (int j = 1; j < s->count; j++)
        for (unsigned operand = GC_OF_A; operand <= GC_OF_B; operand++)
            shared &= line_of(s->fitted[j], operand) == line_of(s->fitted[0], operand) ? ~0U : ~operand;
    return s->count >= gc_margins.fewest_in_a_part ? shared : 0;
}

/* The errors are then a multiple of the entries that it meets. Least squares give the multiple, for each k.
 * The finding has no cause if there is no such entry. */
static gc_finding fit_entry(const gc_search *s) {
    const gc_assumptions *given = s->symptoms->given;
    unsigned operand = given->quantisation || given->of_complex ? 0 : shared_operand(s);
    gc_finding f = {0};
    double most = 0;
    for (int64_t k = 0; operand && k < given->what.shape.k; k++) {
        double along = 0, squares = 0;
        for (int j = 0; j < s->count; j++) {
            const gc_dot *dot = s->fitted[j];
            double met = given->what.alpha * (operand == GC_OF_A ? dot->b : dot->a)[k] * s->weight[j];
            along += met * (s->error[j] * s->weight[j]);
            squares += met * met;
        }
        double change = along / squares, right = (operand == GC_OF_A ? s->fitted[0]->a : s->fitted[0]->b)[k];
        if (!isfinite(change) || change * along <= most)
            continue;
        most = change * along;
        f = (gc_finding){GC_UNEXPLAINED,
                         GC_STRAY_ENTRY,
                         .first = k,
                         .count = line_of(s->fitted[0], operand),
                         .factor = right + change,
                         .c_factor = right,
                         .operands = operand};
    }
    return f;
}

static gc_hypothesis hypothesis_of(const gc_search *s) {
    return (gc_hypothesis){fit_entry(s), replace_entry, 6 + log2((double)s->symptoms->given->what.shape.k),
                           GC_FITTED};
}

bool gc_one_entry_gives_the_errors(const gc_search *s) {
    gc_hypothesis h = hypothesis_of(s);
    gc_arena arena = {0};
    double *room = h.finding.cause ? gc_new_room(&arena, s->symptoms) : NULL;
    int holding = 0;
    for (int j = 0; room && j < s->count; j++) {
        gc_altered x;
        gc_alter(s->symptoms, &h, 1, s->fitted[j], room, &x);
        holding += gc_holds(&x);
    }
    gc_arena_free(&arena);
    return holding && gc_is_nearly_all(holding, s->count);
}

void gc_propose_stray_entry(gc_search *s) {
    gc_hypothesis h = hypothesis_of(s);
    if (h.finding.cause)
        gc_try_hypothesis(s, &h);
}
