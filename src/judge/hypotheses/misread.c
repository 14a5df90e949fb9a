/* Some of A or B read from another place in it: an index map, over a range of k. */
#include "src/judge/hypotheses/families.h"
#include "src/judge/settle/suspects.h"
#include <stdlib.h>

/* The likeliest maps are tried, as many as this number of terms allows. */
static const double most_terms = 2e7;
enum { most_maps = 4096, fewest_maps = 48 };

static inline int64_t changed(const gc_index_map *map, int64_t index, int64_t other, int64_t length) {
    switch (map->change) {
    case GC_SHIFTED:
        return index + map->amount;
    case GC_BITS_FLIPPED:
        return index ^ map->amount;
    case GC_BITS_SWAPPED:
        return index ^
               ((index >> map->amount ^ index >> map->other) & 1) * (1LL << map->amount | 1LL << map->other);
    case GC_REPEATING:
        return index & (map->amount - 1);
    case GC_STRIDED:
        return index * map->amount >> (map->other - 1);
    case GC_MIRRORED:
        return length - 1 - index;
    case GC_SWIZZLED:
        return index ^ (other & (map->amount - 1)) * map->other;
    default:
        return (index & -map->amount) + (other & (map->amount - 1));
    }
}

/* What is read for entry k of a line: `own` holds the line, `step` apart, and `lines` all of them. With
 * `tables`, only the code comes from elsewhere. */
static inline double entry_under(const gc_index_map *map, const gc_matrix *lines, const gc_scales *tables,
                                 const double *own, int64_t step, int64_t line, int64_t k) {
    bool both = map->change == GC_TILE_TRANSPOSED;
    int64_t to_line = map->of_lines || both ? changed(map, line, k, lines->rows) : line;
    int64_t to_k = !map->of_lines || both ? changed(map, k, line, lines->cols) : k;
    if ((uint64_t)to_k >= (uint64_t)lines->cols || (uint64_t)to_line >= (uint64_t)lines->rows) {
        int64_t spilt = to_line * lines->cols + to_k;
        if (map->edge == GC_STAYS)
            return own[k * step];
        if (map->edge == GC_READS_ZERO ||
            (map->edge == GC_SPILLS_OVER && (spilt < 0 || spilt >= lines->rows * lines->cols)))
            return 0;
        to_line = map->edge == GC_SPILLS_OVER ? spilt / lines->cols
                  : map->edge == GC_CLAMPS    ? gc_clamp(to_line, 0, lines->rows - 1)
                                              : (to_line % lines->rows + lines->rows) % lines->rows;
        to_k = map->edge == GC_CLAMPS ? gc_clamp(to_k, 0, lines->cols - 1)
                                      : (to_k % lines->cols + lines->cols) % lines->cols;
    }
    double value = to_line == line ? own[to_k * step] : gc_get(lines, to_line, to_k);
    return tables ? gc_value_in(tables, line, k, gc_code_in(tables, to_line, to_k, value)) : value;
}

/* Most maps are shifts of k, so those have a loop of their own. */
static inline void read_line(const gc_finding *f, const gc_matrix *lines, const gc_scales *tables,
                             const double *own, int64_t step, int64_t line, double *to) {
    const gc_index_map map = f->map;
    int64_t first = f->first, end = first + f->count;
    if (tables && map.of_codes_alone)
        for (int64_t k = first; k < end; k++)
            to[k * step] = entry_under(&map, lines, tables, own, step, line, k);
    else if (map.change == GC_SHIFTED && !map.of_lines)
        for (int64_t k = first; k < end; k++)
            to[k * step] = (uint64_t)(k + map.amount) < (uint64_t)lines->cols
                               ? own[(k + map.amount) * step]
                               : entry_under(&map, lines, NULL, own, step, line, k);
    else
        for (int64_t k = first; k < end; k++)
            to[k * step] = entry_under(&map, lines, NULL, own, step, line, k);
}

/* Every `down`th line from `line`, and every `along`th entry from `entry`. */
static gc_matrix thinned(gc_matrix lines, int64_t line, int64_t down, int64_t entry, int64_t along) {
    lines = gc_block(lines, line, entry, lines.rows / down, lines.cols / along);
    lines.row_stride *= down;
    lines.col_stride *= along;
    return lines;
}

/* The parts of a complex entry move together, so each is mapped as a real matrix of its own. */
static void read_operand(const gc_symptoms *s, const gc_finding *f, unsigned operand, const gc_dot *dot,
                         double *to) {
    const gc_problem *p = &s->product->problem;
    bool is_a = operand == GC_OF_A;
    const double *own = is_a ? dot->a : dot->b;
    int64_t parts = gc_parts_of_entry(s->given), down = is_a ? 1 : parts, line = is_a ? dot->row : dot->col;
    if (!(f->operands & operand))
        memcpy(to + parts * f->first, own + parts * f->first, (size_t)(parts * f->count) * sizeof *to);
    for (int64_t part = 0; f->operands & operand && part < parts; part++) {
        gc_matrix lines = thinned(is_a ? p->a : gc_transposed(p->b), line % down, down, part, parts);
        read_line(f, &lines, gc_tables_of(s, operand), own + part, parts, line / down, to + part);
    }
}

/* The range's entries of both lines, as they were read. */
static void read_range(const gc_symptoms *s, const gc_finding *f, const gc_dot *dot, double *a, double *b) {
    read_operand(s, f, GC_OF_A, dot, a);
    read_operand(s, f, GC_OF_B, dot, b);
}

/* The row or column of the result whose line of the operand is read. */
static int64_t other_line(const gc_symptoms *s, const gc_finding *f, const gc_dot *dot) {
    int64_t parts = gc_parts_of_entry(s->given);
    return f->operands == GC_OF_A
               ? changed(&f->map, dot->row, 0, s->product->d.rows)
               : parts * changed(&f->map, dot->col / parts, 0, s->product->d.cols / parts) + dot->col % parts;
}

/* There is no telling what a kernel reads for a line that the operand does not have. */
static bool leaves_the_operand(const gc_symptoms *s, const gc_finding *f, const gc_dot *dot) {
    int64_t lines = f->operands == GC_OF_A ? s->product->d.rows : s->product->d.cols;
    return f->map.of_lines && f->map.change != GC_SWIZZLED &&
           (uint64_t)other_line(s, f, dot) >= (uint64_t)lines;
}

/* c_factor is 1 if the entry of C comes from the other line too. */
void gc_misread(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    x->abstains = x->dot.a == x->room || leaves_the_operand(s, f, &x->dot);
    if (x->abstains)
        return;
    gc_dot as_given = x->dot;
    double *lines = gc_lines_to_alter(x);
    read_range(s, f, &as_given, lines, lines + x->given.what.shape.k);
    const gc_matrix *c = &s->product->problem.c;
    if (f->c_factor != 0 && s->product->bias && f->operands == GC_OF_B)
        x->dot.bias = s->product->bias[other_line(s, f, &as_given)];
    if (f->c_factor != 0 && c->data)
        x->dot.c = f->operands == GC_OF_A ? gc_get(c, other_line(s, f, &as_given), as_given.col)
                                          : gc_get(c, as_given.row, other_line(s, f, &as_given));
}

typedef struct candidate {
    gc_index_map map;
    unsigned operands;
    double cost;
} candidate;

typedef struct map_list {
    candidate *at;
    int count;
} map_list;

static void add(map_list *list, candidate c, gc_index_change change, int64_t amount, int64_t other,
                double cost) {
    c.map = (gc_index_map){
        change,         change == GC_SHIFTED ? GC_READS_ZERO : change == GC_STRIDED ? GC_WRAPS : GC_STAYS,
        c.map.of_lines, amount,
        other,          c.map.of_codes_alone};
    c.cost += cost;
    if (list->count < most_maps)
        list->at[list->count++] = c;
}

/* The maps of one index of the given length. Only those that move terms make sense for both operands at once.
 */
static void list_maps(map_list *list, candidate c, int64_t length) {
    enum { most_tiles = 32, longest_small = 16, highest_swapped_bit = 5 };
    for (int64_t tile = 1; tile < length; tile *= 2) {
        for (int64_t by = tile; by < length && by <= tile * (tile < 16 ? longest_small : most_tiles);
             by += 2 * tile) {
            add(list, c, GC_SHIFTED, by, 0, 2 + gc_cost_of_number(by));
            add(list, c, GC_SHIFTED, -by, 0, 2 + gc_cost_of_number(by));
        }
        add(list, c, GC_REPEATING, tile, 0, 4 + gc_cost_of_number(tile));
        add(list, c, GC_BITS_FLIPPED, tile, 0, 2 + gc_cost_of_number(tile));
        if (c.operands == (GC_OF_A | GC_OF_B))
            continue;
        if (tile > 1)
            add(list, c, GC_BITS_FLIPPED, 2 * tile - 1, 0, 5 + gc_cost_of_number(tile));
        for (int64_t low = 1; low < tile && tile <= 1 << highest_swapped_bit; low *= 2) {
            add(list, c, GC_BITS_SWAPPED, __builtin_ctzll((uint64_t)tile), __builtin_ctzll((uint64_t)low), 9);
            add(list, c, GC_BITS_FLIPPED, tile | low, 0, 11);
        }
        for (int64_t period = 2; period <= 8 && tile <= 16 && period * tile <= length; period *= 2)
            add(list, c, GC_SWIZZLED, period, tile, 9);
        if (tile > 1 && tile <= 128 && !c.map.of_lines)
            add(list, c, GC_TILE_TRANSPOSED, tile, 0, 7);
    }
    for (int64_t factor = 2; factor <= 4; factor++)
        add(list, c, GC_STRIDED, factor, 1, 5 + (double)factor);
    add(list, c, GC_STRIDED, 1, 2, 8);
    add(list, c, GC_MIRRORED, 0, 0, 6);
}

static int by_cost(const void *x, const void *y) {
    double p = ((const candidate *)x)->cost, q = ((const candidate *)y)->cost;
    return (p > q) - (p < q);
}

/* sums[k · fitted + j] is what the map does to dot j over its first k terms, in units of its noise. */
typedef struct scan {
    const gc_search *search;
    int64_t terms;
    int fitted, predicted;
    double *sums, *a, *b;
    double error[GC_MOST_FITTED], rounding[GC_MOST_FITTED];
    int64_t first, count; /* the best range */
    double before, least; /* the misfit without it, and with it */
} scan;

GC_VECTORIZED static void find_sums(scan *c, gc_finding f, int fitted) {
    f.first = 0, f.count = c->terms;
    int64_t parts = gc_parts_of_entry(c->search->symptoms->given);
    c->fitted = fitted;
    c->predicted = 0;
    memset(c->sums, 0, (size_t)fitted * sizeof *c->sums);
    for (int j = 0; j < fitted; j++) {
        const gc_dot *dot = c->search->fitted[j];
        read_range(c->search->symptoms, &f, dot, c->a, c->b);
        double weight = leaves_the_operand(c->search->symptoms, &f, dot) ? 0 : c->search->weight[j];
        double sum = 0, scale = dot->given->what.alpha * weight;
        c->error[j] = c->search->error[j] * weight;
        c->rounding[j] = c->search->rounding[j] * weight;
        c->predicted += weight != 0;
        for (int64_t k = 0; k < c->terms; k++) {
            double change = c->a[k * parts] * c->b[k * parts] - dot->a[k * parts] * dot->b[k * parts];
            if (parts > 1)
                change += c->a[2 * k + 1] * c->b[2 * k + 1] - dot->a[2 * k + 1] * dot->b[2 * k + 1];
            c->sums[(k + 1) * fitted + j] = scale * (sum += gc_is_finite(change) ? change : 0);
        }
    }
}

/* Of ranges that fit alike, the first that is tried stays. */
static inline void try_range(scan *c, int64_t first, int64_t end) {
    const double *from = c->sums + first * c->fitted, *to = c->sums + end * c->fitted;
    double misfit = 0;
    for (int j = 0; j < c->fitted && misfit < c->least; j++) {
        double excess = fabs(c->error[j] - (to[j] - from[j])) - c->rounding[j];
        misfit += excess < 0 ? 0 : excess * excess;
    }
    if (misfit < c->least) {
        c->least = misfit * (1 - 0x1p-20);
        c->first = first, c->count = end - first;
    }
}

/* All of K; tiles; the ends; and whatever lies on a grid that is as fine as the time allows. */
static void try_ranges(scan *c) {
    int64_t terms = c->terms, grid = 1;
    try_range(c, 0, terms);
    for (int64_t tile = 1LL << gc_exponent((double)terms); tile >= 1; tile /= 2)
        for (int64_t first = 0; first < terms; first += tile)
            try_range(c, first, gc_min(first + tile, terms));
    for (int64_t k = 1; k < terms; k++) {
        try_range(c, k, terms);
        try_range(c, 0, k);
    }
    while (terms > 4 * grid * grid)
        grid *= 2;
    for (int64_t first = grid; first < terms; first += grid)
        for (int64_t end = first + grid; end < terms; end += grid)
            try_range(c, first, end);
}

static void move_ends(scan *c) {
    for (int turn = 0; turn < 2; turn++) {
        for (int64_t k = 0, end = c->first + c->count; k < end; k++)
            try_range(c, k, end);
        for (int64_t first = c->first, k = first + 1; k <= c->terms; k++)
            try_range(c, first, k);
    }
}

static void begin_scan(scan *c, int fitted, double share) {
    c->count = 0;
    c->before = 0;
    for (int j = 0; j < fitted; j++)
        c->before += c->error[j] * c->error[j];
    c->least = share * c->before;
}

static gc_hypothesis hypothesis_of(const candidate *map, int64_t first, int64_t count, int64_t terms) {
    int64_t alignment =
        gc_min(first ? first & -first : terms, first + count < terms ? count & -count : terms);
    double of_range =
        count == terms ? 1 : 2 + gc_cost_of_number(count) + log2((double)terms / (double)alignment);
    gc_hypothesis h = {
        {GC_OPERAND_MISREAD, .first = first, .count = count, .operands = map->operands, .map = map->map},
        gc_misread,
        map->cost + of_range,
        0};
    /* Reading whole other lines gives other elements' values. */
    if (map->map.of_lines && count == terms && map->map.change != GC_SWIZZLED && !map->map.of_codes_alone)
        h.finding.cause = GC_MISPLACED, h.finding.look_alikes = 1ULL << GC_OPERAND_MISREAD;
    return h;
}

/* A few dots choose a range for each map. All the fitted ones then do so again for the maps that fit best. */
static void scan_map(scan *c, const candidate *map, int fitted, double share) {
    find_sums(c, hypothesis_of(map, 0, c->terms, c->terms).finding, fitted);
    begin_scan(c, fitted, share);
    try_ranges(c);
    if (c->count)
        move_ends(c);
}

static scan open_scan(gc_arena *arena, const gc_search *s, gc_error *error) {
    scan c = {.search = s, .terms = gc_stated_terms(s->symptoms->given)};
    int64_t length = s->symptoms->given->what.shape.k;
    c.a = gc_new(arena, 2 * length, sizeof *c.a, error);
    c.sums = gc_new(arena, (c.terms + 1) * GC_MOST_FITTED, sizeof *c.sums, error);
    c.b = c.sums ? c.a + length : NULL;
    return c;
}

static void rank_maps(const gc_search *s, const map_list *maps, gc_pick *ranks) {
#pragma omp parallel if (maps->count * s->symptoms->given->what.shape.k > 1 << 14)
    {
        gc_arena arena = {0};
        gc_error error = {0};
        scan c = open_scan(&arena, s, &error);
#pragma omp for schedule(dynamic, 4)
        for (int i = 0; i < maps->count; i++) {
            if (c.sums)
                scan_map(&c, &maps->at[i], (int)gc_min(s->count, GC_FIRST_FITTED), 0.25);
            ranks[i] =
                (gc_pick){c.sums && c.count
                              ? -(c.predicted / 2.0 * log2((c.least + 0x1p-6) / c.before) + maps->at[i].cost)
                              : -INFINITY,
                          i};
        }
        gc_arena_free(&arena);
    }
    qsort(ranks, (size_t)maps->count, sizeof *ranks, gc_by_falling_key);
}

/* A shift into zeros is `k-terms-dropped` if it reads nothing else, or if it keeps the pairs and repeats
 * none. */
static bool only_loses_terms(const gc_finding *f, int64_t terms) {
    int64_t by = f->map.amount, end = f->first + f->count;
    if (f->map.edge != GC_READS_ZERO || f->map.change != GC_SHIFTED || f->map.of_lines)
        return false;
    return end + by <= 0 || f->first + by >= terms ||
           (f->operands == (GC_OF_A | GC_OF_B) && (by < 0 ? f->first == 0 : end == terms));
}

/* So is any map that finds nothing but zeros, as one of so many does among sparse entries. */
static bool only_finds_zeros(const scan *c, const gc_finding *f) {
    const gc_search *s = c->search;
    int64_t parts = gc_parts_of_entry(s->symptoms->given);
    for (int j = 0; j < s->count; j++) {
        const gc_dot *dot = s->fitted[j];
        if (leaves_the_operand(s->symptoms, f, dot))
            continue;
        read_range(s->symptoms, f, dot, c->a, c->b);
        for (int64_t k = parts * f->first; k < parts * (f->first + f->count); k++)
            if (c->a[k] * c->b[k] != 0 && c->a[k] * c->b[k] != dot->a[k] * dot->b[k])
                return false;
    }
    return f->cause == GC_OPERAND_MISREAD;
}

/* Where one number gives all the errors, one of so many maps finds it somewhere. */
static void offer_best(gc_search *s, scan *c, const map_list *maps, const gc_pick *ranks) {
    enum { most_offered = 6 };
    bool only_whole_lines = gc_one_entry_gives_the_errors(s);
    for (int i = 0; i < gc_min(maps->count, most_offered) && isfinite(ranks[i].key); i++) {
        candidate map = maps->at[ranks[i].index];
        for (map.map.edge = GC_WRAPS; map.map.edge < GC_EDGE_END && (map.map.edge == GC_WRAPS || i < 2);
             map.map.edge++) {
            candidate variant = i < 2 ? map : maps->at[ranks[i].index];
            variant.cost += variant.map.edge == maps->at[ranks[i].index].map.edge ? 0 : 2;
            scan_map(c, &variant, s->count, gc_margins.most_misfit_left);
            const gc_hypothesis ranges[] = {hypothesis_of(&variant, c->first, gc_max(c->count, 1), c->terms),
                                            hypothesis_of(&variant, 0, c->terms, c->terms)};
            for (const gc_hypothesis *h = ranges; c->count && h <= ranges + (c->count < c->terms); h++)
                if (!only_loses_terms(&h->finding, c->terms) && !only_finds_zeros(c, &h->finding) &&
                    (!only_whole_lines || h->finding.cause == GC_MISPLACED))
                    gc_try_hypothesis(s, h);
        }
    }
}

/* A store to the wrong line takes beta·C and the bias with it. */
static void offer_misplaced_stores(gc_search *s, const map_list *maps, int64_t terms) {
    for (const candidate *map = maps->at; map < maps->at + maps->count; map++) {
        gc_hypothesis h = hypothesis_of(map, 0, terms, terms);
        h.finding.c_factor = 1;
        h.finding.look_alikes = 0;
        h.cost += 1;
        if (h.finding.cause == GC_MISPLACED)
            gc_try_hypothesis(s, &h);
    }
}

/* Where scales change along that index, a kernel may misread the codes with them or without. */
static void list_maps_of(map_list *list, const gc_symptoms *s, candidate c, int64_t length) {
    list_maps(list, c, length);
    for (unsigned operand = GC_OF_A; operand <= GC_OF_B && !c.map.of_codes_alone; operand++) {
        const gc_scales *tables = c.operands & operand ? gc_tables_of(s, operand) : NULL;
        c.map.of_codes_alone =
            tables && (c.map.of_lines ? tables->encoding.block_lines : tables->encoding.block_terms) < length;
    }
    c.cost += 0.5;
    if (c.map.of_codes_alone)
        list_maps(list, c, length);
}

void gc_propose_misreads(gc_search *s) {
    const gc_product *p = s->symptoms->product;
    int64_t terms = gc_stated_terms(s->symptoms->given);
    if (terms > most_terms / GC_FIRST_FITTED / 8)
        return;
    gc_arena arena = {0};
    map_list maps = {gc_allocate(&arena, GC_HOST, most_maps, sizeof *maps.at, p->error), 0};
    gc_pick *ranks = gc_allocate(&arena, GC_HOST, most_maps, sizeof *ranks, p->error);
    scan c = open_scan(&arena, s, p->error);
    if (c.sums && terms && p->problem.alpha != 0) {
        for (unsigned operands = GC_OF_A; operands <= (GC_OF_A | GC_OF_B); operands++)
            list_maps_of(&maps, s->symptoms, (candidate){.operands = operands, .cost = 5.5}, terms);
        list_maps_of(&maps, s->symptoms, (candidate){.map.of_lines = true, .operands = GC_OF_A, .cost = 5},
                     p->d.rows);
        list_maps_of(&maps, s->symptoms, (candidate){.map.of_lines = true, .operands = GC_OF_B, .cost = 5},
                     p->d.cols / gc_parts_of_entry(s->symptoms->given));
        qsort(maps.at, (size_t)maps.count, sizeof *maps.at, by_cost);
        maps.count = (int)gc_min(
            maps.count,
            gc_max((int64_t)(most_terms / GC_FIRST_FITTED / (double)p->problem.a.cols), fewest_maps));
        rank_maps(s, &maps, ranks);
        offer_best(s, &c, &maps, ranks);
        if (gc_has_addend(s->symptoms->given))
            offer_misplaced_stores(s, &maps, terms);
    }
    gc_arena_free(&arena);
}
