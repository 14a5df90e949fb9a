#include "src/commands/test/plan/tables.h"

enum { usual_block = 16, all_layouts = 7 };

/* In units of gc_shape_cost. A costlier case is added only as the first of its kind. */
static const double cheap_cost = 1e9;

/* The tables reach past tiles of 32, 128 and 256 lines, and of 4, 8, 32 and 64 blocks. K is in blocks, and
 * the last one lacks `short_by` terms. */
static const struct {
    int64_t m, n, blocks, short_by;
} sizes[] = {{9, 10, 3, 5},   {64, 256, 8, 0},  {133, 261, 5, 7},
             {259, 35, 9, 1}, {37, 131, 34, 0}, {24, 24, 67, 3}};

static bool has_shape(const gc_probe_list *plan, int first, gc_shape shape) {
    for (int i = first; i < plan->count; i++)
        if (gc_same_shape(plan->probes[i].shape, shape))
            return true;
    return false;
}

static void add(gc_probe_list *plan, gc_probe probe) {
    probe.seed = gc_next_seed(plan);
    gc_add_probe(plan, &probe);
}

void gc_plan_tables(const gc_prober *prober, gc_probe_list *plan) {
    const gc_signature types = prober->what.types;
    /* Normwise methods mix rows and columns, so they are not exact on sparse operands. */
    if (!gc_comes_with_tables(types) || prober->what.allowed.math == GC_MATH_NORMWISE)
        return;
    int64_t block =
        types.tables[GC_B].block.rows == GC_WHOLE_SIDE ? usual_block : types.tables[GC_B].block.rows;
    for (int i = 0, first = plan->count; i < GC_COUNT(sizes); i++) {
        gc_probe probe = gc_plain_probe(
            prober, (gc_shape){sizes[i].m, sizes[i].n, sizes[i].blocks * block - sizes[i].short_by});
        probe.data = GC_DATA_DISTINCT_SCALES;
        probe.traps = gc_usual_traps(prober);
        bool is_cheap = gc_shape_cost(probe.shape) < cheap_cost;
        if (has_shape(plan, first, probe.shape) || (i && !is_cheap) || !gc_shape_terms(probe.shape))
            continue;
        add(plan, probe);
        /* A table takes the storage order of its operand. */
        probe.placement.column_major = gc_layout_for(types, probe.placement.column_major ^ all_layouts);
        if (is_cheap && prober->runner->kernel.features & GC_TAKES_TRANSPOSES)
            add(plan, probe);
    }
}
