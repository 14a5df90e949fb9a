/* A second look at suspects whose terms are all tiny beside the largest entries of their lines. The truth
 * counts none of those terms, so the screen expects too little error. */
#ifndef GC_JUDGE_SETTLE_RECOUNT_H
#define GC_JUDGE_SETTLE_RECOUNT_H

#include "src/judge/screen/screen.h"

/* Counts the terms of each suspect against that element's own size, and lowers its share if they are more.
 * The screen and its shares are on the host. */
void gc_recount_suspects(const gc_screen *screen, float *shares);

#endif
