/* The search for hypotheses. It may try very many, and cheaply, because it names nothing: it fits each to a
 * few dots, and hands the best few of a family to the gate. */
#ifndef GC_JUDGE_HYPOTHESES_SEARCH_H
#define GC_JUDGE_HYPOTHESES_SEARCH_H

#include "src/judge/hypotheses/hypothesis.h"

/* The costly searches start on the first few of the fitted dots. */
enum { GC_MOST_FITTED = 24, GC_FIRST_FITTED = 8, GC_SHORTLIST = 4, GC_MOST_WAITING = 128 };

typedef struct gc_search {
    const gc_symptoms *symptoms;
    const gc_dot *fitted[GC_MOST_FITTED];
    int count;
    /* Of each fitted dot, and zero past the last. The weight is one over its noise. */
    double error[GC_MOST_FITTED], rounding[GC_MOST_FITTED], product[GC_MOST_FITTED], weight[GC_MOST_FITTED];
    double product_squares, most_bias;
    double baseline; /* the misfit of no fault at all */
    bool is_brief;   /* leave out the costly hypotheses */

    gc_hypothesis shortlist[GC_SHORTLIST]; /* the best first */
    double scores[GC_SHORTLIST], misfits[GC_SHORTLIST];
    int listed;
    double bar; /* a larger misfit cannot make the list */

    /* Room for GC_MOST_WAITING, or null. With it, hypotheses wait to be tried by threads, and are then listed
     * in their order. So it is only for searches that do not go by the list as they fill it. */
    gc_hypothesis *waiting;
    int waiting_count;
} gc_search;

void gc_begin_search(gc_search *search, const gc_symptoms *symptoms, const bool *is_fitted, bool any_factor);

/* The same search on the dots that show the sum before their activation, if there are enough. */
void gc_narrow_search_to_sums(gc_search *search, bool any_factor);

void gc_clear_shortlist(gc_search *search);

/* The sum of the squares of what these shifts leave of the fitted dots' errors, in units of their noise. */
double gc_misfit(const gc_search *search, const double shifts[GC_MOST_FITTED]);

/* A hypothesis with a lower score has paid for itself on the fitted dots. */
double gc_score_of_no_fault(const gc_search *search);

/* Lists a hypothesis if its misfit is small enough. */
void gc_list_hypothesis(gc_search *search, const gc_hypothesis *hypothesis, double misfit);

static inline void gc_propose(gc_search *search, const gc_hypothesis *hypothesis,
                              const double shifts[GC_MOST_FITTED]) {
    gc_list_hypothesis(search, hypothesis, gc_misfit(search, shifts));
}

/* The same where the shifts are best found by applying it. Gives up early on a hopeless one. */
void gc_try_hypothesis(gc_search *search, const gc_hypothesis *hypothesis);

void gc_try_waiting_hypotheses(gc_search *search);

/* Then each hypothesis takes milliseconds, and only the likeliest are tried. */
static inline bool gc_has_long_sums(const gc_symptoms *symptoms) {
    return symptoms->given->what.shape.k > 1 << 17;
}

#endif
