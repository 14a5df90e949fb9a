#include "src/problem/stacking.h"

typedef enum role { LINES_OF_A, LINES_OF_B, ROWS_OF_C, ROWS_OF_D } role;

/* More parts with a B of their own gain nothing on the CPU, since they are then too large for its caches. */
static const double most_bytes_of_b_on_cpu = 32 << 20, most_bytes_of_rows_on_cpu = 128 << 20;

static gc_matrix matrix_of(const gc_part *part, role r) {
    return r == LINES_OF_A   ? part->problem.a
           : r == LINES_OF_B ? gc_transposed(part->problem.b)
           : r == ROWS_OF_C  ? part->problem.c
                             : part->d;
}

static bool has_whole_bytes(const gc_part *part) {
    for (role r = LINES_OF_A; r <= ROWS_OF_D; r++) {
        gc_matrix m = matrix_of(part, r);
        if (m.data && (gc_is_complex(m.type) || gc_info_of(m.type)->bits % 8))
            return false;
    }
    return true;
}

int64_t gc_count_stackable(const gc_device *device, const gc_part *parts, int64_t count,
                           int64_t element_bytes, int64_t line_bytes) {
    const gc_problem *first = &parts->problem;
    if (!has_whole_bytes(parts) || !first->b.cols || !first->a.cols)
        return 0;
    double n = (double)first->b.cols, k = (double)first->a.cols, rows = 0, most_rows = 0;
    double of_b = n * (k * (double)gc_type_size(first->b.type) + (double)line_bytes);
    double of_a_row = k * (double)gc_type_size(first->a.type) + (double)line_bytes +
                      n * (double)(element_bytes + 2 * (int64_t)sizeof(double)); /* with copies of C and D */
    /* So many rows of zeros cost less than a pass over B. */
    double free_rows = device->memory == GC_HOST ? 8 : 64;
    bool share_b = true;
    for (int64_t taken = 0; taken < gc_min(count, GC_MOST_STACKED); taken++) {
        double all = (double)taken + 1;
        share_b &= parts[taken].problem.b.data == first->b.data;
        rows += (double)parts[taken].d.rows;
        most_rows = fmax(most_rows, (double)parts[taken].d.rows);
        double copied_b = share_b ? 0 : all * of_b, of_rows = all * most_rows * of_a_row;
        if (of_rows + copied_b + n * (double)line_bytes > (double)device->memory_limit / 2 ||
            all * most_rows > 2 * rows + (share_b ? 0 : all * free_rows) ||
            all * fmax(most_rows, n) > GC_MAX_SIZE ||
            (device->memory == GC_HOST && !share_b &&
             (copied_b > most_bytes_of_b_on_cpu || of_rows > most_bytes_of_rows_on_cpu)))
            return taken;
    }
    return gc_min(count, GC_MOST_STACKED);
}

static int64_t most_rows_of(const gc_part *parts, int64_t count, role r) {
    int64_t most = 0;
    for (int64_t i = 0; i < count; i++)
        most = gc_max(most, matrix_of(&parts[i], r).rows);
    return most;
}

/* Null data unless the parts follow each other as the rows of one matrix do. */
static gc_matrix as_one_view(const gc_part *parts, int64_t count, role r) {
    gc_matrix all = matrix_of(parts, r);
    int64_t size = (int64_t)gc_type_size(all.type), each = all.rows;
    if (each == 1 && count > 1)
        all.row_stride = ((intptr_t)matrix_of(parts + 1, r).data - (intptr_t)all.data) / size;
    for (int64_t i = 0; i < count; i++) {
        gc_matrix own = matrix_of(&parts[i], r);
        if (own.rows != each || (intptr_t)own.data - (intptr_t)all.data != i * each * all.row_stride * size)
            return (gc_matrix){0};
    }
    all.rows *= count;
    return all;
}

static gc_matrix stack_of(gc_arena *arena, const gc_part *parts, int64_t count, role r, gc_error *error) {
    gc_matrix like = matrix_of(parts, r), stack = as_one_view(parts, count, r);
    if (stack.data)
        return gc_matrix_in(arena, arena->device->memory, stack, error);
    gc_piece *pieces = gc_new(arena, count, sizeof *pieces, error);
    for (int64_t i = 0; pieces && i < count; i++)
        pieces[i] = (gc_piece){matrix_of(&parts[i], r).data, matrix_of(&parts[i], r).rows};
    like.rows = most_rows_of(parts, count, r);
    stack = gc_lies_by_rows(like)
                ? gc_new_matrix(arena, like.memory, like.type, count * like.rows, like.cols, error)
                : gc_transposed(
                      gc_new_matrix(arena, like.memory, like.type, like.cols, count * like.rows, error));
    if (like.memory == GC_HOST)
        gc_cpu_device_ops.stack(stack, like, pieces, count, error);
    else
        arena->device->ops->stack(stack, like, gc_upload(arena, pieces, count, sizeof *pieces, error), count,
                                  error);
    return gc_matrix_in(arena, arena->device->memory, stack, error);
}

gc_stacked gc_stack_operands(gc_arena *arena, const gc_part *parts, int64_t count, gc_error *error) {
    gc_stacked s = {parts->problem, most_rows_of(parts, count, ROWS_OF_D), 1};
    for (int64_t i = 1; i < count; i++)
        s.parts_of_b = parts[i].problem.b.data == parts->problem.b.data ? s.parts_of_b : count;
    s.problem.a = stack_of(arena, parts, count, LINES_OF_A, error);
    s.problem.b = gc_transposed(stack_of(arena, parts, s.parts_of_b, LINES_OF_B, error));
    s.problem.c = s.problem.beta != 0 ? stack_of(arena, parts, count, ROWS_OF_C, error) : (gc_matrix){0};
    return s;
}

gc_matrix gc_stack_results(gc_arena *arena, const gc_part *parts, int64_t count, gc_error *error) {
    return stack_of(arena, parts, count, ROWS_OF_D, error);
}

gc_matrix gc_results_as_one(const gc_part *parts, int64_t count) {
    return as_one_view(parts, count, ROWS_OF_D);
}
