#include "src/judge/diagnose/every_cut.h"
#include "src/judge/envelope/fetch.h"
#include "src/judge/envelope/three_passes.h"
#include "src/judge/hypotheses/families.h"

enum { most_asked = 24, both = GC_OF_A | GC_OF_B };

/* With their envelopes on tensor cores that cut nothing. */
typedef struct telling_dots {
    gc_dot at[most_asked];
    int count;
} telling_dots;

/* Tensor cores cut toward zero, so they take no sum further out that has one sign all the way. */
static gc_math math_that_may_err_by(double error, const gc_dot *dot) {
    double product = dot->given->what.alpha * dot->sum;
    bool keeps_its_sign =
        fabs(dot->sum) >= dot->size * (1 - 0x1p-30) && 2 * gc_size_of_addends(dot) < fabs(product);
    return keeps_its_sign && (error < 0) == (product < 0) ? GC_MATH_IEEE : GC_MATH_TF32X3;
}

/* TF32 also allows what is finer. The coarsest of that has each operand in two parts of bf16. */
static bool is_beyond_finer_arithmetic(const gc_dot *dot) {
    gc_assumptions finer = *dot->given;
    finer.what.allowed.math = math_that_may_err_by(dot->error, dot);
    finer.sums_passes_apart = false;
    gc_dot again = gc_dot_under(dot, &finer);
    double excess = fabs(dot->error) - gc_margins.split_losses * gc_push_of_two_parts(dot, GC_BF16) -
                    (dot->operand_noise - again.operand_noise);
    if (excess > gc_envelope(&again))
        gc_thorough_envelope(&again);
    return excess > gc_envelope(&again);
}

static bool follows(const gc_dot *dot, gc_altered *cut) {
    double left = gc_left_by(cut, dot);
    cut->given.what.allowed.math = math_that_may_err_by(left, dot);
    cut->slack = dot->operand_noise;
    return fabs(left) <= fabs(dot->error) / 2 + gc_envelope(dot) && gc_holds(cut);
}

static bool half_follow(const gc_symptoms *s, const telling_dots *dots, const gc_hypothesis *cuts, int count,
                        double *room) {
    int missed = 0;
    for (const gc_dot *dot = dots->at; dot < dots->at + dots->count && 2 * missed <= dots->count; dot++) {
        gc_altered x;
        gc_alter(s, cuts, count, dot, room, &x);
        missed += !follows(dot, &x);
    }
    return 2 * missed <= dots->count;
}

/* The cut may spare the remainder of K or one operand, or round A in one way and B in another. */
static bool some_cut_after_alpha_fits(const gc_symptoms *s, const telling_dots *dots, unsigned into,
                                      double *room) {
    int64_t terms = s->given->what.shape.k;
    for (gc_rounding how = GC_NEAREST_EVEN; how <= GC_TOWARD_ZERO; how++) {
        gc_hypothesis cuts[] = {gc_tf32_after_alpha(into, how), gc_tf32_after_alpha(0, how)};
        gc_finding *first = &cuts[0].finding, *second = &cuts[1].finding;
        for (first->operands = both; first->operands >= GC_OF_A; first->operands--)
            if (half_follow(s, dots, cuts, 1, room))
                return true;
        first->operands = GC_OF_A, second->operands = GC_OF_B;
        for (second->rounding = GC_NEAREST_EVEN; second->rounding <= GC_TOWARD_ZERO; second->rounding++)
            if (second->rounding != how && half_follow(s, dots, cuts, 2, room))
                return true;
        first->operands = both;
        for (int64_t tile = GC_SHORTEST_CUT_TILE, tried = 0; tile <= GC_LONGEST_CUT_TILE; tile *= 2) {
            first->period = tile;
            if (terms % tile != tried && half_follow(s, dots, cuts, 1, room))
                return true;
            tried = terms % tile;
        }
    }
    return false;
}

gc_cut_fit gc_try_every_cut(const gc_symptoms *s) {
    gc_assumptions finer = *s->excused_by;
    if (finer.what.allowed.math != GC_MATH_TF32 || finer.what.types.a != GC_F32 || finer.what.alpha == 0 ||
        gc_sum_type(&finer) != gc_sum_type(s->given) || finer.quantisation || finer.of_complex)
        return GC_CUTS_TELL_NOTHING;
    finer.what.allowed.math = GC_MATH_TF32X3;
    finer.sums_passes_apart = true;
    finer.text = s->given->text;
    telling_dots dots = {.count = 0};
    int asked = (int)gc_min(s->count, most_asked);
    for (int i = 0; i < asked; i++) {
        gc_dot *dot = &dots.at[dots.count];
        *dot = gc_dot_under(&s->dots[i * s->count / asked], &finer);
        dots.count += gc_shows_its_sum(dot) && is_beyond_finer_arithmetic(dot);
    }
    gc_arena arena = {0};
    double *room = dots.count >= gc_margins.good_part * asked ? gc_new_room(&arena, s) : NULL;
    gc_cut_fit fit = room ? GC_NO_CUT_FITS : GC_CUTS_TELL_NOTHING;
    /* One of so many cuts fits a few errors by chance. */
    for (unsigned into = 0; fit == GC_NO_CUT_FITS && into <= both; into++)
        if ((!into || gc_alpha_changes_the_cut(s->given, into == both)) &&
            some_cut_after_alpha_fits(s, &dots, into, room))
            fit = gc_makes_a_pattern(dots.count) ? GC_SOME_CUT_FITS : GC_CUTS_TELL_NOTHING;
    gc_arena_free(&arena);
    return fit;
}
