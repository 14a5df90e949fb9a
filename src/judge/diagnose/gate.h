/* The one gate that every cause must pass. A hypothesis is named only if its prediction holds on the wrong
 * elements, also on those that it was not fitted to, and chance could not do as well. */
#ifndef GC_JUDGE_DIAGNOSE_GATE_H
#define GC_JUDGE_DIAGNOSE_GATE_H

#include "src/judge/hypotheses/hypothesis.h"

typedef enum gc_standing {
    GC_REFUTED,
    GC_MERELY_FITS, /* it holds everywhere, but on operands so regular that others might too */
    GC_PROVEN
} gc_standing;

typedef struct gc_test {
    gc_standing standing;
    double weight;   /* bits of evidence, less the cost of the hypothesis */
    double distinct; /* of those, the bits that no common offset or factor of the errors would give */
    double left;     /* the share of a typical error that its prediction leaves */
    bool holds[GC_MAX_DOTS];
    int holding;
    int close;     /* dots that it predicts to within their own envelope, or nearly all of whose error */
    int different; /* dots that are no copies of others */
    gc_example example;
} gc_test;

static inline bool gc_is_close_throughout(const gc_test *test, const gc_symptoms *s) {
    return gc_is_nearly_all(test->close, s->count);
}

/* Tests hypotheses that act together. `was_fitted` marks the dots that the search saw. The test is cut
 * short if it cannot come near the weight `to_beat`. */
gc_test gc_test_hypothesis(const gc_symptoms *symptoms, const gc_hypothesis *hypotheses, int count,
                           const bool *was_fitted, double to_beat);

/* Whether the prediction is close on nearly all the wrong dots. A no takes few of them, and no envelope. */
bool gc_comes_close(const gc_symptoms *s, const gc_hypothesis *hypotheses, int count);

#endif
