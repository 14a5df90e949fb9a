/* The screen of a result behind an activation. It runs on the host only. */
#ifndef GC_JUDGE_SETTLE_ACTIVATED_SCREEN_H
#define GC_JUDGE_SETTLE_ACTIVATED_SCREEN_H

#include "src/judge/envelope/dot.h"

/* As gc_screen_ops' screen and shares. Errors are those of the stored result. */
void gc_screen_activated(const gc_screen *screen, const gc_assumptions *given, gc_cell *cells);
void gc_shares_of_activated(const gc_screen *screen, const gc_assumptions *given, float *shares);

#endif
