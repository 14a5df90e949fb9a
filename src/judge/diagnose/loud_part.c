#include "src/judge/diagnose/loud_part.h"
#include "src/judge/envelope/fetch.h"
#include "src/judge/hypotheses/evidence.h"

typedef struct lines {
    int64_t at[GC_MAX_DOTS];
    int count;
} lines;

static void add_once(lines *list, int64_t line) {
    for (int i = 0; i < list->count; i++)
        if (list->at[i] == line)
            return;
    list->at[list->count++] = line;
}

static double share_of(const gc_dot *dot) {
    return gc_is_numeric(dot) ? gc_ratio(fabs(dot->error), gc_envelope(dot)) : 0;
}

/* The part may be most of the result, so the quietest elements set the level. */
static double least_loud_share(const gc_settled_result *q) {
    double shares[GC_MAX_DOTS];
    int count = 0;
    for (const gc_dot *dot = q->dots; dot < q->dots + q->sampled; dot++)
        if (gc_is_numeric(dot) && dot->nonzero && gc_shows_its_sum(dot))
            shares[count++] = share_of(dot);
    return gc_makes_a_pattern(count) ? gc_margins.louder_by * gc_quantile(shares, count, gc_margins.good_part)
                                     : INFINITY;
}

/* A fault strikes tiles or lines. So it also strikes where the rows and the columns of its victims cross. */
gc_settled_result gc_loud_part_of(gc_arena *arena, const gc_settled_result *q) {
    gc_settled_result part = {q->product, q->given, .text = q->text};
    double least = least_loud_share(q);
    lines rows = {.count = 0}, cols = {.count = 0};
    for (const gc_dot *dot = q->dots; dot < q->dots + q->count; dot++)
        if (share_of(dot) > least) {
            add_once(&rows, dot->row);
            add_once(&cols, dot->col);
        }
    int outside = 0;
    for (const gc_dot *dot = q->dots; dot < q->dots + q->sampled; dot++)
        outside += share_of(dot) <= least;
    if (!cols.count || rows.count * cols.count < gc_margins.fewest_if_excused || !gc_makes_a_pattern(outside))
        return part;
    int64_t indices[GC_MAX_DOTS];
    int count = gc_spread_over(&(gc_marks){.rows = rows.count, .cols = cols.count}, q->sampled, indices);
    for (int i = 0; i < count; i++)
        indices[i] = rows.at[indices[i] / cols.count] * q->product->d.cols + cols.at[indices[i] % cols.count];
    part.dots = gc_fetch_dots(arena, q->product, q->given, indices, count);
    int loud = 0;
    for (int i = 0; part.dots && i < count; i++)
        loud += share_of(&part.dots[i]) > least;
    part.sampled = part.count = loud >= gc_margins.good_part * count ? count : 0;
    return part;
}

static void widen(gc_runs *run, int64_t line) {
    int64_t first = run->count ? gc_min(run->first[0], line) : line, last = gc_max(run->last[0], line);
    *run = (gc_runs){last + 1 - first, 1, last + 1, {first}, {last}};
}

void gc_place_in_sample(gc_extent *extent, const gc_settled_result *part) {
    for (const gc_dot *dot = part->dots; dot < part->dots + part->sampled; dot++) {
        widen(&extent->rows, dot->row);
        widen(&extent->cols, dot->col);
    }
}
