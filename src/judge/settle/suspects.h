/* The suspects of one band that are not settled yet, and the order in which they are replayed. */
#ifndef GC_JUDGE_SETTLE_SUSPECTS_H
#define GC_JUDGE_SETTLE_SUSPECTS_H

#include "src/judge/screen/product.h"
#include "src/judge/screen/region.h"

typedef struct gc_suspects {
    const gc_product *product; /* on the host */
    int64_t first_row, first_col, rows, cols;
    float *shares; /* of each element of the band; zero once it is settled */
    double least_share;
    int64_t open;
    uint64_t *line_hashes; /* rows, then columns */
    float *line_levels;    /* the typical share in each line */
    struct gc_twin *twins;
    int round;
} gc_suspects;

gc_suspects gc_list_suspects(gc_arena *arena, const gc_product *product, const gc_truth_band *band,
                             float *shares, double least_share);

/* Records how a replay ended. `index` counts within the band. */
void gc_close_suspect(gc_suspects *suspects, int64_t index, bool is_wrong);

/* Settles each suspect that has the lines and the result of a replayed one, marking it if that was wrong.
 * Then counts those that are left, and picks up to `count` of them. Returns how many. */
int gc_next_suspects(gc_suspects *suspects, gc_marks *wrong, gc_pick *picks, int count);

/* For qsort: the largest key first. */
int gc_by_falling_key(const void *x, const void *y);

/* Up to `count` of the open, finite suspects beyond `share`, spread over the result. Returns how many. */
int gc_sample_suspects(const gc_suspects *suspects, double share, gc_pick *picks, int count);

#endif
