/* How much better than chance does a prediction do? */
#ifndef GC_JUDGE_HYPOTHESES_EVIDENCE_H
#define GC_JUDGE_HYPOTHESES_EVIDENCE_H

#include "src/judge/hypotheses/hypothesis.h"

/* What a prediction leaves of one element's error. */
typedef struct gc_residual {
    const gc_dot *dot;
    double left, rival, most_bits; /* the last two as in gc_altered */
    bool is_wrong;
} gc_residual;

typedef struct gc_evidence {
    double bits;     /* log2 of how much likelier the errors are with the hypothesis than with any rival */
    double distinct; /* the part that remains if the rivals get their common offset or factor for free */
    int different;   /* wrong elements that are no copies of others */
} gc_evidence;

gc_evidence gc_weigh_evidence(const gc_symptoms *symptoms, const gc_residual *residuals, int count,
                              unsigned traits);

/* Reorders the values. Zero if there are none. */
double gc_quantile(double *values, int count, double share);
double gc_median(double *values, int count);

#endif
