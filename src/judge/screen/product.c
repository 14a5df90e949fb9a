#include "src/judge/screen/product.h"

static void move_to(gc_product *p, gc_memory memory) {
    p->problem = gc_problem_in(&p->arena, memory, &p->problem, p->error);
    p->d = gc_matrix_in(&p->arena, memory, p->d, p->error);
}

static gc_product open_in(gc_arena arena, const gc_problem *problem, gc_matrix d, const gc_truth *truth,
                          gc_error *error) {
    gc_device *device = arena.device;
    /* Half the limit holds the truth, and the exact product works in the other half. */
    int64_t room = (int64_t)device->memory_limit / 2, line = gc_truth_bytes_per_line(problem->a.cols);
    int64_t cols = gc_clamp((room - line) / (GC_TRUTH_BYTES + line), 1, gc_max(d.cols, 1));
    int64_t rows = cols < d.cols ? 1 : (room - cols * line) / (cols * GC_TRUTH_BYTES + line);
    gc_product p = {.arena = arena,
                    .error = error,
                    .problem = *problem,
                    .d = d,
                    .band_rows = truth ? d.rows : gc_max(rows, 1),
                    .band_cols = truth ? d.cols : cols,
                    .band.first_index = -1,
                    .band_arena.device = device};
    bool on_host =
        !problem->a.memory && !problem->b.memory && !d.memory && !(problem->c.data && problem->c.memory);
    move_to(&p, on_host ? GC_HOST : device->memory);
    if (truth)
        p.band = (gc_truth_band){.truth = *truth, .d = gc_matrix_in(&p.arena, device->memory, p.d, error)};
    return p;
}

gc_product gc_open_product(gc_device *device, const gc_problem *problem, gc_matrix d, const gc_truth *truth,
                           gc_error *error) {
    return open_in((gc_arena){.device = device}, problem, d, truth, error);
}

gc_product gc_open_complex_product(gc_device *device, const gc_problem *problem, gc_matrix d,
                                   double alpha_imag, double beta_imag, unsigned conjugates,
                                   gc_error *error) {
    gc_arena arena = {.device = device};
    gc_complex_problem stated =
        gc_complex_problem_of(&arena, problem, alpha_imag, beta_imag, conjugates, error);
    gc_problem real = gc_real_problem_of(&arena, &stated, error);
    gc_matrix parts = gc_side_by_side(&arena, d, error);
    gc_complex_problem *kept = gc_new(&arena, 1, sizeof *kept, error);
    if (!kept)
        return (gc_product){.arena = arena, .error = error};
    *kept = stated;
    gc_product p = open_in(arena, &real, parts, NULL, error);
    p.of_complex = kept;
    p.complex_d = d;
    p.band_cols = gc_round_up(p.band_cols, 2);
    return p;
}

void gc_close_product(gc_product *p) {
    gc_arena_free(&p->band_arena);
    gc_arena_free(&p->arena);
}

const gc_truth_band *gc_band_at(gc_product *p, int64_t index) {
    int64_t row = index / p->d.cols / p->band_rows * p->band_rows,
            rows = gc_min(p->band_rows, p->d.rows - row);
    int64_t col = index % p->d.cols / p->band_cols * p->band_cols,
            cols = gc_min(p->band_cols, p->d.cols - col);
    if (p->band.first_index == row * p->d.cols + col)
        return &p->band;
    gc_device *device = p->arena.device;
    const gc_problem *whole = &p->problem;
    if (p->band.first_index < 0)
        p->b_on_device = gc_matrix_in(&p->arena, device->memory, whole->b, p->error);
    gc_problem part = {gc_block(whole->a, row, 0, rows, whole->a.cols),
                       gc_block(p->b_on_device, 0, col, whole->b.rows, cols),
                       gc_block(whole->c, row, col, rows, cols), whole->alpha, whole->beta};
    gc_arena_free(&p->band_arena);
    size_t limit = device->memory_limit;
    device->memory_limit = limit / 2;
    gc_complex_problem block = p->of_complex ? gc_complex_block(*p->of_complex, row, col / 2, rows, cols / 2)
                                             : (gc_complex_problem){0};
    p->band.truth = gc_find_embedded_truth(&p->band_arena, &part, p->of_complex ? &block : NULL, p->d.type,
                                           p->with_magnitudes, p->error);
    device->memory_limit = limit;
    if (p->bias && !gc_failed(p->error))
        gc_add_bias(&p->band.truth, p->bias + col);
    p->band.d = gc_matrix_in(&p->band_arena, device->memory, gc_block(p->d, row, col, rows, cols), p->error);
    p->band.first_row = row;
    p->band.first_col = col;
    p->band.first_index = row * p->d.cols + col;
    return &p->band;
}

void gc_bring_to_host(gc_product *p) {
    move_to(p, GC_HOST);
}
