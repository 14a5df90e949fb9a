/* A narrow sum shuffles results whose exact values lie close together. A function of the result, such as a
 * soft cap, keeps them in order however far it moves them. */
#ifndef GC_JUDGE_DIAGNOSE_KEPT_ORDER_H
#define GC_JUDGE_DIAGNOSE_KEPT_ORDER_H

#include "src/judge/hypotheses/hypothesis.h"

/* Whether the wrong elements keep an order that a sum in this type, with errors of their size, would not. */
bool gc_keep_their_order(const gc_symptoms *s, gc_type type);

#endif
