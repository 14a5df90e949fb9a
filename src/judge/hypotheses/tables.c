#include "src/judge/hypotheses/tables.h"

/* The blocks of an operand, as lines by terms. */
typedef struct table {
    const gc_matrix *entries;
    int64_t length[2]; /* along terms, and along lines: the index is a map's of_lines */
} table;

static table table_of(const gc_symptoms *s, int side, const gc_matrix *entries) {
    const gc_scales *own = gc_scales_of(s->given->quantisation, side);
    gc_shape shape = s->given->what.shape;
    return (table){entries,
                   {own->groups ? entries->cols : gc_ceil_div(shape.k, own->encoding.block_terms),
                    gc_ceil_div(side ? shape.n : shape.m, own->encoding.block_lines)}};
}

/* NaN outside the table, where there is no telling what a kernel reads. */
static double entry_at(const table *t, const int64_t at[2]) {
    bool is_inside = (uint64_t)at[0] < (uint64_t)t->length[0] && (uint64_t)at[1] < (uint64_t)t->length[1];
    return is_inside ? gc_get(t->entries, at[1], at[0]) : NAN;
}

/* The entry that lies `offset` from the start, if index `fast` runs fastest. */
static double entry_in_memory(const table *t, int fast, int64_t offset) {
    int64_t at[2];
    int64_t length = gc_max(t->length[fast], 1);
    at[fast] = offset % length;
    at[1 - fast] = offset / length;
    return entry_at(t, at);
}

/* The same in a swizzled table, whose padding is usually zero. */
static double entry_in_swizzled_memory(const table *t, int64_t offset) {
    int64_t tile = offset / 512, across = gc_ceil_div(t->length[0], 4);
    const int64_t at[2] = {tile % across * 4 + offset % 4,
                           tile / across * 128 + offset % 16 / 4 * 32 + offset % 512 / 16};
    double entry = entry_at(t, at);
    return isnan(entry) ? 0 : entry;
}

static double mapped_entry(const table *t, const gc_index_map *map, int64_t at[2]) {
    int axis = map->of_lines;
    int64_t own = at[axis], length = t->length[axis];
    if (length < 1)
        return NAN;
    at[axis] = map->change == GC_SHIFTED           ? own + map->amount
               : map->change == GC_REPEATING       ? own & (map->amount - 1)
               : map->change == GC_BITS_FLIPPED    ? own ^ map->amount
               : map->change == GC_MIRRORED        ? length - 1 - own
               : map->change == GC_TILE_TRANSPOSED ? own / 64 * 64 + own % 8 * 8 + own % 64 / 8
                                                   : own;
    if ((uint64_t)at[axis] < (uint64_t)length)
        return entry_at(t, at);
    if (map->edge == GC_READS_ZERO)
        return 0;
    if (map->edge == GC_SPILLS_OVER)
        return entry_in_memory(t, axis, at[1 - axis] * length + at[axis]);
    if (map->edge != GC_EDGE_END)
        at[axis] = map->edge == GC_CLAMPS ? gc_clamp(at[axis], 0, length - 1)
                                          : (at[axis] % length + length) % length;
    return entry_at(t, at);
}

/* What a kernel with this fault reads for term k of a line. */
static double entry_read(const gc_symptoms *s, const gc_finding *f, int side, bool of_zeros, int64_t line,
                         int64_t k) {
    const gc_scales *own =
        gc_scales_of(s->given->quantisation, f->symptom == GC_OF_THE_OTHER_OPERAND ? 1 - side : side);
    table t = table_of(s, own == &s->given->quantisation->b, of_zeros ? &own->zeros : &own->scales);
    bool is_strided = f->symptom == GC_TABLE_MAPPED && f->map.change == GC_STRIDED;
    line = is_strided && f->map.of_lines ? line * f->map.amount / f->map.other : line;
    k = is_strided && !f->map.of_lines ? k * f->map.amount / f->map.other : k;
    int64_t at[2] = {f->symptom == GC_GROUPS_IGNORED ? k / own->encoding.block_terms
                                                     : gc_block_of_term(own, k),
                     line / own->encoding.block_lines};
    int fast = f->map.of_lines;
    switch (f->symptom) {
    case GC_TABLE_MAPPED:
        return mapped_entry(&t, &f->map, at);
    case GC_TABLE_STRIDE:
        return entry_in_memory(&t, fast, at[1 - fast] * f->count + at[fast]);
    case GC_TABLE_TRANSPOSED:
        return entry_in_memory(&t, fast, at[fast] * t.length[1 - fast] + at[1 - fast]);
    case GC_TABLE_SWIZZLE:
        return f->count ? entry_in_memory(&t, 0, gc_swizzled_index(at[1], at[0], t.length[0]))
                        : entry_in_swizzled_memory(&t, at[1] * f->first + at[0]);
    case GC_TABLE_IN_ANOTHER_ORDER:
        at[1] = at[1] / 8 * 8 + gc_code_in_order((gc_code_order)f->count, (int)(at[1] % 8));
        return entry_at(&t, at);
    case GC_FIRST_SERVES_ALL:
        return entry_at(&t, (const int64_t[2]){0});
    default:
        return entry_at(&t, at);
    }
}

gc_dequantising gc_as_meant(const gc_scales *own, int64_t line, int64_t k) {
    return (gc_dequantising){gc_scale_at(own, line, k) * own->encoding.tensor_scale,
                             gc_zero_at(own, line, k)};
}

gc_dequantising gc_as_done(const gc_symptoms *s, const gc_finding *f, int side, int64_t line, int64_t k) {
    const gc_scales *own = gc_scales_of(s->given->quantisation, side);
    gc_dequantising done = gc_as_meant(own, line, k);
    double of_tensor = own->encoding.tensor_scale;
    if (f->in_last_block && gc_end_of_block(own, k, s->given->what.shape.k) < s->given->what.shape.k)
        return done;
    if (f->symptom == GC_ZEROS_NOT_SCALED)
        done.zero = gc_ratio(done.zero, done.scale);
    else if (f->symptom == GC_ZEROS_CHANGED)
        done.zero = f->factor * done.zero + f->c_factor;
    else if (f->symptom == GC_TENSOR_TO_A_POWER)
        done.scale *= pow(of_tensor, f->factor - 1);
    else if (f->symptom == GC_SCALES_RAISED)
        done.scale = of_tensor * exp2(ceil(log2(gc_scale_at(own, line, k))));
    else if (f->symptom == GC_TO_A_POWER)
        done.scale = of_tensor * pow(gc_scale_at(own, line, k), f->factor);
    else if (f->cause == GC_SCALES_MISREAD)
        done.scale = of_tensor * entry_read(s, f, side, false, line, k);
    if (f->with_zeros)
        done.zero = entry_read(s, f, side, true, line, k);
    return done;
}

/* The terms over which neither the right entry nor the one that was read changes. */
static int64_t end_of_run(const gc_symptoms *s, const gc_finding *f, int side, int64_t k) {
    const gc_scales *own = gc_scales_of(s->given->quantisation, side);
    int64_t terms = s->given->what.shape.k, end = gc_end_of_block(own, k, terms);
    if (f->symptom == GC_OF_THE_OTHER_OPERAND)
        return gc_min(end, gc_end_of_block(gc_scales_of(s->given->quantisation, 1 - side), k, terms));
    if (f->symptom == GC_TABLE_MAPPED && f->map.change == GC_STRIDED && !f->map.of_lines)
        return gc_min(end, k + gc_max(own->encoding.block_terms / f->map.amount, 1));
    return f->symptom == GC_GROUPS_IGNORED ? k + 1 : end;
}

static void alter_side(const gc_symptoms *s, const gc_finding *f, int side, gc_altered *x) {
    const gc_scales *own = gc_scales_of(s->given->quantisation, side);
    int64_t terms = x->given.what.shape.k, line = side ? x->dot.col : x->dot.row;
    for (int64_t k = 0; k < terms && !x->abstains;) {
        gc_dequantising meant = gc_as_meant(own, line, k), done = gc_as_done(s, f, side, line, k);
        int64_t end = end_of_run(s, f, side, k);
        x->abstains = !isfinite(done.scale + done.zero);
        /* One factor for the whole line leaves the codes to be found again, as a model of their sum needs. */
        if (k == 0 && end == terms && done.zero == meant.zero && meant.scale != 0 && !x->abstains) {
            x->given.what.alpha *= done.scale / meant.scale;
            return;
        }
        double *values = gc_lines_to_alter(x) + side * terms;
        if (done.scale != meant.scale || done.zero != meant.zero) {
            gc_codes_of_run(values + k, end - k, meant.scale, meant.zero, values + k);
            for (; k < end; k++)
                values[k] = (values[k] - done.zero) * done.scale;
        }
        k = end;
    }
}

void gc_misread_tables(const gc_symptoms *s, const gc_finding *f, gc_altered *x) {
    for (int side = 0; side < 2; side++)
        if (f->operands & GC_OF_A << side)
            alter_side(s, f, side, x);
    if (f->operands & GC_OF_D) {
        double factor = pow(s->given->quantisation->d_scale, 1 - f->factor);
        x->given.what.alpha *= factor;
        x->given.what.beta *= factor;
        x->dot.bias *= factor;
    }
}

void gc_consider_tables(gc_search *s, gc_finding f, double cost) {
    gc_try_hypothesis(s, &(gc_hypothesis){f, gc_misread_tables, cost, 0});
}

static void consider_map(gc_search *s, gc_finding f, gc_index_change change, int64_t amount, int64_t other,
                         gc_edge edge, double cost) {
    f.symptom = GC_TABLE_MAPPED;
    f.map = (gc_index_map){change, edge, f.map.of_lines, amount, other, false};
    gc_consider_tables(s, f, cost);
}

/* GC_EDGE_END predicts nothing where an index leaves the table. */
static void propose_maps(gc_search *s, gc_finding f, const gc_scales *own, int64_t length, double cost) {
    static const gc_edge edges[] = {GC_EDGE_END, GC_WRAPS, GC_CLAMPS, GC_READS_ZERO, GC_SPILLS_OVER};
    int64_t block = f.map.of_lines ? own->encoding.block_lines : own->encoding.block_terms;
    for (int64_t by = 1; by < length && by <= (s->is_brief ? 1 : 4); by++)
        for (int i = !f.map.of_lines; i < (f.map.of_lines ? 3 : GC_COUNT(edges)); i++)
            for (int sign = -1; sign <= 1; sign += 2)
                consider_map(s, f, GC_SHIFTED, sign * by, 0, edges[i],
                             cost + 3 + 2 * log2((double)by) + i / 2.0);
    for (int64_t tile = 1; tile < length && tile <= (s->is_brief ? 1 : 256); tile *= 2) {
        consider_map(s, f, GC_REPEATING, tile, 0, GC_EDGE_END, cost + (tile == 1 ? 2 : 5));
        consider_map(s, f, GC_BITS_FLIPPED, tile, 0, GC_EDGE_END, cost + 7);
    }
    consider_map(s, f, GC_SHIFTED, length - 1, 0, GC_CLAMPS, cost + 4);
    gc_finding at_the_end = f;
    at_the_end.in_last_block = true;
    if (!f.map.of_lines && !own->groups) {
        consider_map(s, at_the_end, GC_SHIFTED, -1, 0, GC_EDGE_END, cost + 5);
        consider_map(s, at_the_end, GC_REPEATING, 1, 0, GC_EDGE_END, cost + 6);
    }
    if (s->is_brief)
        return;
    consider_map(s, f, GC_MIRRORED, 0, 0, GC_EDGE_END, cost + 6);
    if (f.map.of_lines && block == 1)
        consider_map(s, f, GC_TILE_TRANSPOSED, 8, 0, GC_EDGE_END, cost + 6);
    for (int64_t times = 2; times <= 4 && !(own->groups && !f.map.of_lines); times *= 2) {
        consider_map(s, f, GC_STRIDED, 1, times, GC_EDGE_END, cost + 4 + (double)times / 2);
        for (gc_edge edge = GC_WRAPS; edge <= GC_CLAMPS; edge += GC_CLAMPS - GC_WRAPS)
            consider_map(s, f, GC_STRIDED, times, 1, edge, cost + 5 + (double)times / 2);
    }
    /* The line's own number, where its block's was meant. */
    if (f.map.of_lines && block > 4)
        for (gc_edge edge = GC_WRAPS; edge <= GC_CLAMPS; edge += GC_CLAMPS - GC_WRAPS)
            consider_map(s, f, GC_STRIDED, block, 1, edge, cost + 6);
}

static void propose_layouts(gc_search *s, gc_finding f, const table *t, double cost) {
    int64_t length = t->length[f.map.of_lines];
    f.symptom = GC_TABLE_TRANSPOSED;
    gc_consider_tables(s, f, cost + 3);
    const int64_t strides[] = {gc_ceil_div(length, 4) * 4,
                               length - 1,
                               length + 1,
                               t->length[!f.map.of_lines],
                               gc_ceil_div(length, 16) * 16,
                               gc_ceil_div(length, 128) * 128};
    f.symptom = GC_TABLE_STRIDE;
    f.first = length;
    for (int i = 0; i < GC_COUNT(strides) && !s->is_brief; i++)
        if ((f.count = strides[i]) != length)
            gc_consider_tables(s, f, cost + 4 + i / 2.0);
}

static void propose_swizzles(gc_search *s, gc_finding f, const gc_scales *own, const table *t, double cost) {
    f.symptom = GC_TABLE_SWIZZLE;
    f.count = 1;
    if (!own->encoding.swizzled)
        gc_consider_tables(s, f, cost + 4);
    f.count = 0;
    f.first = t->length[0];
    gc_consider_tables(s, f, cost + (own->encoding.swizzled ? 2 : 5));
    f.first = gc_ceil_div(t->length[0], 4) * 4;
    if (f.first != t->length[0])
        gc_consider_tables(s, f, cost + (own->encoding.swizzled ? 3 : 6));
}

void gc_propose_places(gc_search *s, gc_finding f, int side, double cost) {
    const gc_scales *own = gc_scales_of(s->symptoms->given->quantisation, side);
    table t = table_of(s->symptoms, side, f.cause == GC_SCALES_MISREAD ? &own->scales : &own->zeros);
    bool is_flat = t.length[0] == 1 || t.length[1] == 1;
    for (int axis = 0; axis < 2; axis++) {
        f.map.of_lines = axis;
        if (t.length[axis] > 1)
            propose_maps(s, f, own, t.length[axis], cost);
        if (!is_flat)
            propose_layouts(s, f, &t, cost);
    }
    if (t.length[0] > 1 && own->encoding.block_lines == 1)
        propose_swizzles(s, f, own, &t, cost);
    f.symptom = GC_FIRST_SERVES_ALL;
    if (!is_flat)
        gc_consider_tables(s, f, cost + 3);
    f.symptom = GC_GROUPS_IGNORED;
    if (own->groups)
        gc_consider_tables(s, f, cost + 1);
}
