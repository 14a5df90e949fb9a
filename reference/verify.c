#include "reference/verify.h"
#include "reference/oracle.h"

enum { projection_chunk = 1 << 20, most_sampled_lines = 4, least_sampled_terms = 1 << 14 };

/* The CPU's threads take a part each, if there are several. */
static void project_side(const gc_device *device, const gc_exact_ops *ops, const gc_side *side, int64_t first,
                         int64_t count, unsigned long long *sums, gc_error *error) {
    if (device->memory == GC_DEVICE || side->parts <= 1) {
        ops->project(side, first, count, sums, error);
        return;
    }
#pragma omp parallel for if (side->parts >= 8)
    for (int64_t part = 0; part < side->parts; part++) {
        gc_side own = gc_parts_of_side(*side, part, 1);
        ops->project(&own, first, count, sums + part * count, error);
    }
}

void gc_project_operands(gc_arena *arena, const gc_exact_ops *ops, const gc_exact_plan *plan,
                         unsigned long long *total, gc_error *error) {
    gc_device *device = arena->device;
    int64_t parts = plan->a.parts, terms = plan->a.entries.cols;
    int64_t room = gc_min(projection_chunk, (int64_t)device->memory_limit / 16),
            chunk = gc_min(terms, gc_max(room / parts, 1));
    gc_arena scratch = {.device = device};
    unsigned long long *sums = gc_allocate(&scratch, device->memory, 2 * parts * chunk, sizeof *sums, error);
    for (int64_t first = 0; sums && first < terms; first += chunk) {
        int64_t count = gc_min(chunk, terms - first);
        device->ops->fill(sums, 0, 2 * (size_t)(parts * count) * sizeof *sums, error);
        project_side(device, ops, &plan->a, first, count, sums, error);
        project_side(device, ops, &plan->b, first, count, sums + parts * count, error);
        ops->dot(sums, sums + parts * count, parts * count, total, error);
    }
    gc_arena_free(&scratch);
}

/* `count` rows, `step` apart, that end with the last one: edges are where tiles go wrong. */
static gc_matrix spaced_rows(gc_matrix m, int64_t count, int64_t step) {
    m = gc_block(m, m.rows - 1 - (count - 1) * step, 0, count, m.cols);
    m.row_stride *= step;
    return m;
}

static gc_matrix sampled_elements(gc_arena *arena, const gc_oracle_sample *sample, gc_matrix m,
                                  gc_error *error) {
    m = spaced_rows(m, sample->rows, sample->row_step);
    m = gc_transposed(spaced_rows(gc_transposed(m), sample->cols, sample->col_step));
    return gc_matrix_in(arena, GC_HOST, m, error);
}

static gc_exact_plan last_part(gc_exact_plan plan) {
    gc_keep_parts(&plan, plan.a.parts - 1, 1);
    return plan;
}

gc_oracle_sample gc_take_sample(gc_arena *arena, const gc_exact_ops *ops, const gc_exact_plan *whole,
                                gc_error *error) {
    const gc_exact_plan last = last_part(*whole), *plan = &last;
    int64_t m = plan->a.entries.rows, n = plan->b.entries.rows, k = gc_max(plan->a.entries.cols, 1);
    double affordable = fmax((double)least_sampled_terms / (double)k,
                             (double)whole->a.entries.rows * (double)n / ops->terms_per_sampled_term);
    int64_t side = (int64_t)fmin(sqrt(affordable), most_sampled_lines);
    gc_oracle_sample sample = {.rows = gc_min(side, m), .cols = gc_min(side, n)};
    if (!side)
        return sample;
    sample.row_step = m / sample.rows;
    sample.col_step = n / sample.cols;
    sample.problem = (gc_problem){
        .a = gc_matrix_in(arena, GC_HOST, spaced_rows(plan->a.entries, sample.rows, sample.row_step), error),
        .b = gc_transposed(
            gc_matrix_in(arena, GC_HOST, spaced_rows(plan->b.entries, sample.cols, sample.col_step), error)),
        .c = sampled_elements(arena, &sample, plan->c, error),
        .alpha = plan->alpha,
        .beta = plan->beta};
    return sample;
}

bool gc_sample_agrees(gc_arena *arena, const gc_oracle_sample *sample, const gc_exact_plan *plan,
                      gc_error *error) {
    if (!sample->rows || gc_failed(error))
        return true;
    /* MPFR goes first, while a GPU is still busy with the tiles. */
    gc_pair right[most_sampled_lines][most_sampled_lines] = {0};
#pragma omp parallel for collapse(2) if (sample->problem.a.cols >= 256)
    for (int64_t i = 0; i < sample->rows; i++)
        for (int64_t j = 0; j < sample->cols; j++)
            right[i][j] = gc_oracle(&sample->problem, i, j, plan->rounded.type);
    gc_exact_plan last = last_part(*plan);
    gc_matrix rounded = sampled_elements(arena, sample, last.rounded, error);
    gc_matrix rest = sampled_elements(arena, sample, last.rest, error);
    bool agrees = true;
    for (int64_t i = 0; i < sample->rows && !gc_failed(error); i++)
        for (int64_t j = 0; j < sample->cols; j++)
            agrees &= gc_same_bits(gc_get(&rounded, i, j), right[i][j].rounded) &&
                      (!rest.data || gc_same_bits(gc_get(&rest, i, j), right[i][j].rest));
    return agrees;
}
