#include "core/arena.h"
#include <stdlib.h>

struct gc_allocation {
    struct gc_allocation *previous;
    void *memory;
    gc_memory where;
};

static const gc_device_ops *ops_for(const gc_device *device, gc_memory memory) {
    return memory == GC_HOST ? &gc_cpu_device_ops : device->ops;
}

void *gc_allocate(gc_arena *arena, gc_memory memory, int64_t count, size_t size, gc_error *error) {
    if (gc_failed(error))
        return NULL;
    int64_t bytes = 0;
    bool countable = count >= 0 && !__builtin_mul_overflow(count, size, &bytes);
    const gc_device_ops *ops = ops_for(arena->device, memory);
    struct gc_allocation *record = malloc(sizeof *record);
    void *block = record && countable ? ops->allocate(arena->device, (size_t)gc_max(bytes, 1)) : NULL;
    if (!block) {
        free(record);
        gc_fail(error, GC_MACHINE_FAILED,
                "not enough %s memory: %.3g GB more are needed and %.3g GB are free",
                memory == GC_HOST ? "host" : "GPU", (double)count * (double)size / 1e9,
                (double)ops->free_bytes(arena->device) / 1e9);
        return NULL;
    }
    *record = (struct gc_allocation){arena->last, block, memory};
    arena->last = record;
    return block;
}

void *gc_new(gc_arena *arena, int64_t count, size_t size, gc_error *error) {
    void *block = gc_allocate(arena, GC_HOST, count, size, error);
    return block ? memset(block, 0, (size_t)count * size) : NULL;
}

void *gc_new_on_device(gc_arena *arena, int64_t count, size_t size, gc_error *error) {
    void *block = gc_allocate(arena, arena->device->memory, count, size, error);
    arena->device->ops->fill(block, 0, (size_t)count * size, error);
    return gc_failed(error) ? NULL : block;
}

gc_matrix gc_new_matrix(gc_arena *arena, gc_memory memory, gc_type type, int64_t rows, int64_t cols,
                        gc_error *error) {
    return gc_row_major(gc_allocate(arena, memory, rows, gc_bytes(type, cols), error), type, memory, rows,
                        cols);
}

/* A copy from a GPU that meets fresh pages takes several times as long, and has one thread to map them. */
static void touch_pages(char *memory, int64_t bytes) {
    enum { page = 4096, worth_threads = 1 << 20 };
#pragma omp parallel for if (bytes > worth_threads)
    for (int64_t at = 0; at < bytes; at += page)
        memory[at] = 0;
}

static void *room_on_host(gc_arena *arena, int64_t count, size_t size, gc_error *error) {
    void *room = gc_allocate(arena, GC_HOST, count, size, error);
    if (room)
        touch_pages(room, count * (int64_t)size);
    return room;
}

void *gc_download_at_once(gc_arena *arena, const void *items, int64_t count, size_t size, gc_error *error) {
    void *copy = room_on_host(arena, count, size, error);
    arena->device->ops->copy_at_once(arena->device, copy, items, (size_t)count * size, error);
    return gc_failed(error) ? NULL : copy;
}

static void *transfer(gc_arena *arena, gc_memory to, const void *items, int64_t count, size_t size,
                      gc_error *error) {
    void *copy = (void *)items;
    if (arena->device->memory != GC_HOST) {
        copy = to == GC_HOST ? room_on_host(arena, count, size, error)
                             : gc_allocate(arena, to, count, size, error);
        arena->device->ops->copy(copy, items, (size_t)count * size, error);
    }
    return gc_failed(error) ? NULL : copy;
}

void *gc_upload(gc_arena *arena, const void *items, int64_t count, size_t size, gc_error *error) {
    return transfer(arena, GC_DEVICE, items, count, size, error);
}

void *gc_download(gc_arena *arena, const void *items, int64_t count, size_t size, gc_error *error) {
    return transfer(arena, GC_HOST, items, count, size, error);
}

/* Its bytes hold its elements, row by row, and nothing else. */
static bool is_packed_by_rows(gc_matrix m) {
    return (m.col_stride == 1 || m.cols <= 1) && (m.row_stride == m.cols || m.rows <= 1) &&
           m.rows * m.cols % 8 * gc_info_of(m.type)->bits % 8 == 0;
}

gc_matrix gc_matrix_in(gc_arena *arena, gc_memory memory, gc_matrix matrix, gc_error *error) {
    if (matrix.memory == memory || !matrix.data) {
        matrix.memory = memory;
        return matrix;
    }
    /* The copy keeps the layout, because naming a layout fault depends on it. */
    bool by_columns = matrix.row_stride == 1 && matrix.col_stride != 1;
    gc_matrix source = by_columns ? gc_transposed(matrix) : matrix;
    gc_matrix copy = gc_new_matrix(arena, memory, matrix.type, source.rows, source.cols, error);
    gc_copy_matrix(arena->device, copy, source, error);
    return by_columns ? gc_transposed(copy) : copy;
}

gc_problem gc_problem_in(gc_arena *arena, gc_memory memory, const gc_problem *problem, gc_error *error) {
    gc_problem moved = *problem;
    moved.a = gc_matrix_in(arena, memory, problem->a, error);
    moved.b = gc_matrix_in(arena, memory, problem->b, error);
    moved.c = gc_matrix_in(arena, memory, problem->c, error);
    return moved;
}

void gc_copy_matrix(gc_device *device, gc_matrix to, gc_matrix from, gc_error *error) {
    gc_memory engine = to.memory == GC_HOST ? from.memory : to.memory;
    if (to.type == from.type && is_packed_by_rows(to) && is_packed_by_rows(from)) {
        ops_for(device, engine)->copy(to.data, from.data, gc_bytes(to.type, to.rows * to.cols), error);
        return;
    }
    if (to.memory == from.memory) {
        ops_for(device, engine)->convert(to, from, error);
        return;
    }
    /* Only packed bytes cross between host and GPU. */
    gc_arena arena = {.device = device};
    size_t bytes = gc_bytes(to.type, to.rows * to.cols);
    gc_matrix sent = gc_new_matrix(&arena, from.memory, to.type, to.rows, to.cols, error);
    gc_matrix received =
        is_packed_by_rows(to) ? to : gc_new_matrix(&arena, to.memory, to.type, to.rows, to.cols, error);
    ops_for(device, from.memory)->convert(sent, from, error);
    device->ops->copy(received.data, sent.data, bytes, error);
    if (received.data != to.data)
        ops_for(device, to.memory)->convert(to, received, error);
    gc_arena_free(&arena);
}

void gc_arena_free(gc_arena *arena) {
    while (arena->last) {
        struct gc_allocation *record = arena->last;
        arena->last = record->previous;
        ops_for(arena->device, record->where)->release(arena->device, record->memory);
        free(record);
    }
}
