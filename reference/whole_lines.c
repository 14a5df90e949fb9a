/* Each element is summed to three doubles with a bound on the error. Where both ends of the bound round
 * alike, that is the answer; the others are summed again in the exact accumulator. */
#include "reference/whole_lines.h"
#include "core/types.h"
#include "core/walk.h"
#include "reference/triple_round.h"
#include <omp.h>

enum { depth = 128, largest_side = 128, least_top = -200, short_precision = 26 };

typedef struct span {
    int64_t first, end;
} span;

typedef struct line {
    int64_t index;
    span nonzero;
    int exponent; /* entries are divided by 2^this */
    bool has_negative;
} line;

typedef struct line_list {
    const line *lines;
    int64_t count;
} line_list;

typedef struct job {
    const gc_exact_plan *plan;
    gc_add_terms *add_terms;
    gc_format format;
    bool are_short;
} job;

static span overlap(span x, span y) {
    return (span){gc_max(x.first, y.first), gc_min(x.end, y.end)};
}

static span hull(span x, span y) {
    return (span){gc_min(x.first, y.first), gc_max(x.end, y.end)};
}

static const span no_span = {GC_MAX_SIZE, 0};

static void describe_run(line *l, const gc_walk *walk) {
    int top = least_top, first = 0, end = walk->count;
    bool has_negative = false;
    for (int k = 0; k < walk->count; k++) {
        top = (int)gc_max(top, gc_exponent(walk->values[k]) + 1);
        has_negative |= walk->values[k] < 0;
    }
    while (first < end && walk->values[first] == 0)
        first++;
    while (first < end && walk->values[end - 1] == 0)
        end--;
    if (first < end)
        l->nonzero = hull(l->nonzero, (span){walk->col + first, walk->col + end});
    l->exponent = (int)gc_max(l->exponent, top - GC_TRIPLE_TOP);
    l->has_negative |= has_negative;
}

/* A side's lines, with the *whole ones first. */
static line *describe_lines(gc_arena *arena, const gc_side *side, int64_t *whole, gc_error *error) {
    gc_matrix entries = side->entries;
    line *lines = gc_new(arena, entries.rows, sizeof *lines, error);
    if (!lines)
        return NULL;
    for (int64_t i = 0; i < entries.rows; i++)
        lines[i] = (line){i, no_span, least_top - GC_TRIPLE_TOP, false};
    gc_walk walk;
#pragma omp parallel for private(walk) if (gc_worth_threads(entries))
    for (int64_t band = 0; band < gc_band_count(entries); band++)
        for (gc_walk_start(&walk, entries, band); gc_walk_next(&walk);)
            describe_run(&lines[walk.row], &walk);
    for (int64_t i = 0; i < entries.rows; i++)
        if (gc_is_whole(&side->lines[i])) {
            line moved = lines[i];
            lines[i] = lines[*whole];
            lines[(*whole)++] = moved;
        }
    return lines;
}

/* Scaled entries, in strips of `width` lines that are stored k by k. Zeros fill the last strip. */
static inline void pack(double *to, const gc_matrix *entries, line_list list, span panel, int width) {
    int64_t count = panel.end - panel.first;
    for (int64_t i = 0; i < gc_round_up(list.count, width); i++) {
        double values[depth], *lane = to + i / width * width * depth + i % width, scale = 0;
        if (i < list.count) {
            gc_load_row(values, entries, list.lines[i].index, panel.first, count);
            scale = gc_pow2(-list.lines[i].exponent);
        } else {
            memset(values, 0, sizeof values);
        }
        for (int64_t k = 0; k < count; k++)
            lane[k * width] = values[k] * scale;
    }
}

static inline gc_pair round_end(const job *work, gc_triple x, int exponent, double c) {
    const gc_exact_plan *plan = work->plan;
    bool with_rest = plan->rest.data != NULL;
    if (!plan->only_shifted || !gc_triple_normalize(&x))
        return gc_triple_round_scaled(x, exponent, plan->alpha, plan->beta, c, plan->rounded.type, with_rest);
    if (plan->alpha < 0)
        x = (gc_triple){-x.high, -x.middle, -x.low};
    return gc_triple_round(x, exponent + gc_exponent(plan->alpha), work->format, with_rest);
}

/* Rounding is monotonic, and so is the rest among values that round alike. So what both ends of the bound
 * agree on holds for everything between them. */
static inline bool round_by_bound(const job *work, const line *row, const line *col,
                                  const gc_triple_sums *sums, int lane) {
    const gc_exact_plan *plan = work->plan;
    double c = plan->beta != 0 ? gc_get(&plan->c, row->index, col->index) : 0;
    if (plan->a.lines[row->index].non_finite || plan->b.lines[col->index].non_finite || !gc_is_finite(c))
        return false;
    span terms = overlap(row->nonzero, col->nonzero);
    gc_triple below = {0}, above = {0};
    if (terms.first < terms.end) {
        double bound = gc_triple_bound(sums, lane, terms.end - terms.first, work->are_short);
        below = (gc_triple){sums->high[lane], sums->middle[lane], sums->low[lane] - bound};
        above = (gc_triple){sums->high[lane], sums->middle[lane], sums->low[lane] + bound};
        /* Zero is a lower end too, and settles the sign of a sum that is lost in its bound. */
        if (!row->has_negative && !col->has_negative && below.high < bound)
            below = (gc_triple){0};
    }
    int exponent = row->exponent + col->exponent;
    gc_pair one = round_end(work, below, exponent, c), other = round_end(work, above, exponent, c);
    if (gc_bits(one.rounded) != gc_bits(other.rounded) || gc_bits(one.rest) != gc_bits(other.rest))
        return false;
    gc_put_element(plan, row->index, col->index, one);
    return true;
}

__attribute__((noinline)) static void sum_exactly(const gc_exact_plan *plan, const line *row,
                                                  const line *col) {
    gc_finish_general(plan, row->index, col->index, (gc_wide){0});
}

static size_t workspace_bytes(int64_t side) {
    return (size_t)(side * side / GC_LANES) * sizeof(gc_triple_sums) +
           (size_t)(2 * side * depth) * sizeof(double);
}

static void add_panel(const job *work, line_list rows, line_list cols, span panel, const double *a,
                      const double *b, gc_triple_sums *sums) {
    for (int64_t j = 0; j < cols.count; j += GC_LANES, sums += rows.count) {
        span of_strip = no_span;
        for (int64_t n = j; n < gc_min(j + GC_LANES, cols.count); n++)
            of_strip = hull(of_strip, cols.lines[n].nonzero);
        for (int64_t i = 0; i < rows.count; i++) {
            span terms = overlap(panel, overlap(of_strip, rows.lines[i].nonzero));
            int64_t k = terms.first - panel.first;
            if (terms.first < terms.end)
                work->add_terms(&sums[i], a + i * depth + k, b + j * depth + k * GC_LANES,
                                terms.end - terms.first, work->are_short);
        }
    }
}

/* Returns how many elements the bound left undecided. */
GC_VECTORIZED static int64_t sum_tile(const job *work, line_list rows, line_list cols, void *workspace) {
    const gc_exact_plan *plan = work->plan;
    int64_t strips = gc_ceil_div(cols.count, GC_LANES), terms = plan->a.entries.cols, undecided = 0;
    gc_triple_sums *sums = memset(workspace, 0, (size_t)(strips * rows.count) * sizeof *sums);
    double *a = (double *)(sums + strips * rows.count), *b = a + rows.count * depth;
    for (int64_t k = 0; k < terms; k += depth) {
        span panel = {k, gc_min(k + depth, terms)};
        pack(a, &plan->a.entries, rows, panel, 1);
        pack(b, &plan->b.entries, cols, panel, GC_LANES);
        add_panel(work, rows, cols, panel, a, b, sums);
    }
    for (int64_t i = 0; i < rows.count; i++)
        for (int64_t j = 0; j < cols.count; j++)
            if (!round_by_bound(work, &rows.lines[i], &cols.lines[j], &sums[j / GC_LANES * rows.count + i],
                                (int)(j % GC_LANES))) {
                sum_exactly(plan, &rows.lines[i], &cols.lines[j]);
                undecided++;
            }
    return undecided;
}

static line_list part_of(line_list list, int64_t first, int64_t most) {
    return (line_list){list.lines + first, gc_min(most, list.count - first)};
}

static int64_t sum_block(const job *work, line_list rows, line_list cols, size_t memory_limit,
                         gc_error *error) {
    enum { alignment = 64 };
    if (!rows.count || !cols.count)
        return 0;
    double terms = (double)rows.count * (double)cols.count * (double)(work->plan->a.entries.cols + 64);
    int64_t threads = terms > 1 << 20 ? omp_get_max_threads() : 1, side = largest_side;
    while (side > GC_LANES &&
           (workspace_bytes(side) * (size_t)threads + alignment > memory_limit ||
            gc_ceil_div(rows.count, side) * gc_ceil_div(cols.count, side) <= 4 * (threads - 1)))
        side /= 2;
    int64_t across = gc_ceil_div(cols.count, side), tiles = gc_ceil_div(rows.count, side) * across;
    size_t bytes = workspace_bytes(side);
    threads = gc_clamp((int64_t)(memory_limit / (bytes + alignment)), 1, gc_min(threads, tiles));
    gc_arena scratch = {0};
    char *workspace = gc_allocate(&scratch, GC_HOST, 1, (size_t)threads * bytes + alignment, error);
    if (!workspace)
        return 0;
    workspace += -(uintptr_t)workspace % alignment;
    int64_t undecided = 0;
#pragma omp parallel for schedule(dynamic) num_threads((int)threads) reduction(+ : undecided)
    for (int64_t tile = 0; tile < tiles; tile++)
        undecided += sum_tile(work, part_of(rows, tile / across * side, side),
                              part_of(cols, tile % across * side, side),
                              workspace + (size_t)omp_get_thread_num() * bytes);
    gc_arena_free(&scratch);
    return undecided;
}

int64_t gc_sum_whole_lines(gc_arena *arena, const gc_exact_plan *plan, gc_error *error) {
    int64_t m = plan->a.entries.rows, n = plan->b.entries.rows, whole_rows = 0, whole_cols = 0;
    const line *rows = describe_lines(arena, &plan->a, &whole_rows, error);
    const line *cols = describe_lines(arena, &plan->b, &whole_cols, error);
    if (!rows || !cols)
        return 0;
    job work = {plan, gc_term_adder(0), gc_format_of(plan->rounded.type),
                gc_max(gc_precision(plan->a.entries.type), gc_precision(plan->b.entries.type)) <=
                    short_precision};
    size_t limit = arena->device->memory_limit;
    int64_t undecided = sum_block(&work, (line_list){rows, whole_rows}, (line_list){cols, n}, limit, error);
    return undecided + sum_block(&work, (line_list){rows + whole_rows, m - whole_rows},
                                 (line_list){cols, whole_cols}, limit, error);
}
