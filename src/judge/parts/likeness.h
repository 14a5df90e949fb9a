/* Clears a batch or group that the screen cannot tell from one that was judged in full and is right. The
 * search for faults that hide within the envelope then runs once for each kind of part, and not for each
 * part. */
#ifndef GC_JUDGE_PARTS_LIKENESS_H
#define GC_JUDGE_PARTS_LIKENESS_H

#include "src/judge/parts/screening.h"

enum { GC_MOST_KINDS = 64 };

typedef struct gc_kind {
    gc_screened_part first; /* its truth is not kept */
    double cleared_share;   /* the largest of an element that was replayed */
    double headroom;        /* by which its envelope could grow before the result tells nothing */
} gc_kind;

/* Start with zeros. */
typedef struct gc_kinds {
    int count;
    gc_kind at[GC_MOST_KINDS];
} gc_kinds;

/* After a part was judged in full. */
void gc_note_kind(gc_kinds *kinds, const gc_screened_part *part, const gc_judgement *judgement);

/* True if the part is right, and then it has been added to `whole`. Its worst element is replayed unless a
 * worse one of its kind was. */
bool gc_clear_by_likeness(gc_kinds *kinds, gc_device *device, const gc_part *part,
                          const gc_screened_part *screened, const gc_judge_settings *settings,
                          gc_judgement *whole, gc_error *error);

#endif
