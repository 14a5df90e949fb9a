#include "src/judge/settle/suspects.h"
#include "core/walk.h"

/* Elements with equal lines, c and d. Twins that lose their slot to others are merely replayed again. */
struct gc_twin {
    uint64_t key;
    int round; /* in which one was last seen */
    bool is_settled, is_wrong;
};

enum { twin_slots = 1 << 15 };

static void hash_lines(uint64_t *hashes, gc_matrix lines) {
    gc_walk walk;
#pragma omp parallel for private(walk) if (gc_worth_threads(lines))
    for (int64_t band = 0; band < gc_band_count(lines); band++)
        for (gc_walk_start(&walk, lines, band); gc_walk_next(&walk);)
            for (int k = 0; k < walk.count; k++)
                hashes[walk.row] += gc_mix(gc_bits(walk.values[k]) + gc_mix((uint64_t)(walk.col + k)));
}

static inline float bits_of(const gc_suspects *s, int64_t i, int64_t j) {
    double share = s->shares[i * s->cols + j];
    return share < GC_NON_FINITE_SHARE ? (float)gc_exponent(gc_larger(share, s->least_share)) : 0;
}

/* Geometric means, so that one gross error leaves its line's level where it was. */
static void find_levels(gc_suspects *s) {
    enum { together = 16 };
    float *of_row = s->line_levels, *of_col = s->line_levels + s->rows;
#pragma omp parallel if (s->rows * s->cols > 1 << 16)
    {
#pragma omp for nowait
        for (int64_t i = 0; i < s->rows; i++) {
            float level = 0;
            for (int64_t j = 0; j < s->cols; j++)
                level += bits_of(s, i, j) / (float)s->cols;
            of_row[i] = level;
        }
#pragma omp for
        for (int64_t first = 0; first < s->cols; first += together)
            for (int64_t i = 0; i < s->rows; i++)
                for (int64_t j = first; j < gc_min(first + together, s->cols); j++)
                    of_col[j] += bits_of(s, i, j) / (float)s->rows;
    }
    for (int64_t line = 0; line < s->rows + s->cols; line++)
        s->line_levels[line] = exp2f(s->line_levels[line]);
}

gc_suspects gc_list_suspects(gc_arena *arena, const gc_product *product, const gc_truth_band *band,
                             float *shares, double least_share) {
    gc_suspects s = {product,      band->first_row, band->first_col,           band->d.rows,
                     band->d.cols, shares,          .least_share = least_share};
    s.line_hashes = gc_new(arena, s.rows + s.cols, sizeof *s.line_hashes, product->error);
    s.line_levels = gc_new(arena, s.rows + s.cols, sizeof *s.line_levels, product->error);
    s.twins = gc_new(arena, twin_slots, sizeof *s.twins, product->error);
    if (!s.twins)
        return s;
    const gc_problem *p = &product->problem;
    hash_lines(s.line_hashes, gc_block(p->a, s.first_row, 0, s.rows, p->a.cols));
    hash_lines(s.line_hashes + s.rows, gc_transposed(gc_block(p->b, 0, s.first_col, p->b.rows, s.cols)));
    for (int64_t j = 0; product->bias && j < s.cols; j++)
        s.line_hashes[s.rows + j] += gc_mix(gc_bits(product->bias[s.first_col + j]));
    find_levels(&s);
    return s;
}

static uint64_t key_of(const gc_suspects *s, int64_t i, int64_t j) {
    const gc_product *p = s->product;
    uint64_t c =
        p->problem.beta != 0 ? gc_bits(gc_get(&p->problem.c, s->first_row + i, s->first_col + j)) : 0;
    uint64_t lines = gc_mix(s->line_hashes[i] + c) + s->line_hashes[s->rows + j];
    return gc_mix(gc_mix(lines) + gc_bits(gc_get(&p->d, s->first_row + i, s->first_col + j)));
}

void gc_close_suspect(gc_suspects *s, int64_t index, bool is_wrong) {
    uint64_t key = key_of(s, index / s->cols, index % s->cols);
    s->twins[key % twin_slots] = (struct gc_twin){key, s->round, true, is_wrong};
    s->shares[index] = 0;
}

int gc_by_falling_key(const void *x, const void *y) {
    gc_pick p = *(const gc_pick *)x, q = *(const gc_pick *)y;
    return p.index == q.index ? 0 : gc_better_pick(p, q).index == p.index ? -1 : 1;
}

/* The best `wanted` of a stream, in room for twice as many. */
typedef struct queue {
    gc_pick *picks;
    int count, wanted;
    double least;
} queue;

static void trim(queue *q) {
    qsort(q->picks, (size_t)q->count, sizeof *q->picks, gc_by_falling_key);
    if (q->count > q->wanted) {
        q->count = q->wanted;
        q->least = q->picks[q->count - 1].key;
    }
}

static inline void offer(queue *q, double key, int64_t index) {
    if (key <= q->least)
        return;
    q->picks[q->count++] = (gc_pick){key, index};
    if (q->count == 2 * q->wanted)
        trim(q);
}

/* Each has a quota, so that no kind crowds out another. Where rounding lines up, it does so in whole rows and
 * columns, so an element that stands out in both, or in either, has the least excuse. */
enum { OUT_OF_BOTH, OUT_OF_EITHER, BY_SHARE, NON_FINITE, queue_count };

static inline void sort_into(gc_suspects *s, queue *queues, gc_marks *wrong, int64_t i, int64_t j,
                             uint64_t key) {
    int64_t index = i * s->cols + j;
    struct gc_twin *twin = &s->twins[key % twin_slots];
    if (twin->key == key && twin->is_settled) {
        s->shares[index] = 0;
        if (twin->is_wrong)
            gc_add_mark(wrong, s->first_row * s->product->d.cols + s->first_col + index);
        return;
    }
    s->open++;
    if (twin->key == key && twin->round == s->round)
        return;
    if (!twin->is_settled)
        *twin = (struct gc_twin){key, s->round, false, false};
    double share = s->shares[index];
    if (share >= GC_NON_FINITE_SHARE) {
        offer(&queues[NON_FINITE], share, index);
        return;
    }
    float of_row = s->line_levels[i], of_col = s->line_levels[s->rows + j];
    offer(&queues[OUT_OF_BOTH], share / (of_row < of_col ? of_col : of_row), index);
    offer(&queues[OUT_OF_EITHER], share / (of_row < of_col ? of_row : of_col), index);
    offer(&queues[BY_SHARE], share, index);
}

typedef struct open_suspect {
    int32_t row, col;
    uint64_t key;
} open_suspect;

/* Threads look through runs of elements. One then sorts what they found, since twins depend on the order. */
enum { run_length = 1024, runs_at_once = 32 };

static int find_open(const gc_suspects *s, int64_t first, open_suspect *found) {
    int count = 0;
    int64_t i = first / s->cols, j = first % s->cols;
    for (int64_t index = first; index < gc_min(first + run_length, s->rows * s->cols); index++) {
        if (s->shares[index] > s->least_share)
            found[count++] = (open_suspect){(int32_t)i, (int32_t)j, key_of(s, i, j)};
        if (++j == s->cols)
            i++, j = 0;
    }
    return count;
}

int gc_next_suspects(gc_suspects *s, gc_marks *wrong, gc_pick *picks, int count) {
    gc_arena arena = {0};
    queue queues[queue_count];
    for (int kind = 0; kind < queue_count; kind++)
        queues[kind] = (queue){gc_new(&arena, 2 * count, sizeof *picks, s->product->error), 0, count, 0};
    s->round++;
    s->open = 0;
    int64_t elements = s->rows * s->cols, at_once = (int64_t)runs_at_once * run_length;
    open_suspect *found =
        gc_allocate(&arena, GC_HOST, gc_min(elements, at_once), sizeof *found, s->product->error);
    for (int64_t first = 0; first < elements && found; first += at_once) {
        int counts[runs_at_once], runs = (int)gc_min(runs_at_once, gc_ceil_div(elements - first, run_length));
#pragma omp parallel for if (runs == runs_at_once)
        for (int run = 0; run < runs; run++)
            counts[run] = find_open(s, first + (int64_t)run * run_length, found + (size_t)run * run_length);
        for (int run = 0; run < runs; run++)
            for (const open_suspect *o = found + (size_t)run * run_length, *end = o + counts[run]; o < end;
                 o++)
                sort_into(s, queues, wrong, o->row, o->col, o->key);
    }
#pragma omp parallel for if (count > 256)
    for (int kind = 0; kind < (s->open ? queue_count : 0); kind++)
        trim(&queues[kind]);
    int picked = 0;
    for (int place = 0; place < count; place++)
        for (queue *q = queues; q < queues + queue_count; q++)
            if (picked < count && place < q->count && s->shares[q->picks[place].index] > 0) {
                int64_t index = q->picks[place].index;
                picks[picked++] = (gc_pick){s->shares[index], index};
                s->shares[index] *= -1;
            }
    for (int i = 0; i < picked; i++)
        s->shares[picks[i].index] *= -1;
    gc_arena_free(&arena);
    return picked;
}

static bool is_finite_and_beyond(const gc_suspects *s, int64_t index, double share) {
    return s->shares[index] > share && s->shares[index] < GC_NON_FINITE_SHARE;
}

int gc_sample_suspects(const gc_suspects *s, double share, gc_pick *picks, int count) {
    int64_t elements = s->rows * s->cols, all = 0;
    for (int64_t index = 0; index < elements; index++)
        all += is_finite_and_beyond(s, index, share);
    count = (int)gc_min(count, all);
    int picked = 0;
    for (int64_t index = 0, seen = 0, next = 0; picked < count; index++)
        if (is_finite_and_beyond(s, index, share) && seen++ == next) {
            picks[picked++] = (gc_pick){s->shares[index], index};
            /* Anywhere in its stretch, or all would fall in one column. */
            next = picked * all / count + (int64_t)(gc_mix((uint64_t)picked) % (uint64_t)(all / count));
        }
    return count;
}
