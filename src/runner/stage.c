#include "src/runner/stage.h"

/* A guard band holds a tile's worth of stray rows, within these bounds. */
enum { guard_lines = 256, least_guard = 8192, most_guard = 1 << 20, usual_alignment = 1024 };

static const gc_matrix *matrix_at(const gc_stage *stage, int index) {
    return index == 0   ? &stage->job.a
           : index == 1 ? &stage->job.b
           : index == 2 ? &stage->job.c
                        : &stage->job.d;
}

/* The view whose rows are contiguous. */
static gc_matrix by_lines(gc_matrix m) {
    return gc_is_column_major(m) ? gc_transposed(m) : m;
}

static size_t extent(gc_matrix m) {
    m = by_lines(m);
    return m.rows && m.cols ? (size_t)((m.rows - 1) * m.row_stride + m.cols) * gc_type_size(m.type) : 0;
}

gc_stage gc_stage_open(gc_runner *runner, const gc_job *job, const gc_placement *placement, gc_error *error) {
    gc_stage stage = {.job = *job, .count = runner->kernel.features & GC_SEPARATE_D ? 4 : 3};
    gc_matrix *matrices[] = {&stage.job.a, &stage.job.b, &stage.job.c, &stage.job.d};
    size_t *offsets[] = {&stage.job.a_offset, &stage.job.b_offset, &stage.job.c_offset, &stage.job.d_offset},
           end = 0;
    for (int i = 0; i < stage.count; i++) {
        int operand = (int)gc_min(i, 2);
        gc_matrix *m = matrices[i];
        int64_t size = (int64_t)gc_type_size(m->type), step = gc_max(runner->limits.alignment / size, 1);
        bool by_columns = placement->column_major >> operand & 1;
        int64_t leading = gc_max(by_columns ? m->rows : m->cols, 1);
        if (runner->kernel.features & GC_TAKES_LDA << operand)
            leading = gc_round_up(leading + placement->padding[operand], step);
        m->row_stride = by_columns ? 1 : leading;
        m->col_stride = by_columns ? leading : 1;
        m->memory = GC_HOST;
        size_t guard = (size_t)gc_round_up(gc_clamp(guard_lines * leading * size, least_guard, most_guard),
                                           usual_alignment);
        *offsets[i] = end + least_guard + (size_t)(gc_round_up(placement->offset[operand], step) * size);
        gc_part *part = &stage.job.parts[i];
        *part = (gc_part){.start = end, .first = *offsets[i], .past_last = *offsets[i] + extent(*m)};
        end = stage.ends[i] = part->end =
            (size_t)gc_round_up((int64_t)(part->past_last + guard), usual_alignment);
    }
    stage.job.bytes = end;
    stage.job.alignment = (size_t)runner->limits.alignment;
    gc_runner_reserve(runner, end, error);
    stage.base = gc_failed(error) ? NULL : runner->staging;
    for (int i = 0; stage.base && i < stage.count; i++)
        matrices[i]->data = stage.base + *offsets[i];
    if (stage.count == 3) {
        stage.job.d = stage.job.c;
        stage.job.d_offset = stage.job.c_offset;
        /* One matrix is both C and D. */
        stage.job.fence.matrices = (job->fence.matrices & 7) | (job->fence.matrices & 8) >> 1;
    }
    return stage;
}

/* Eight bytes of signalling NaNs. */
static uint64_t poison_of(gc_type type) {
    return type == GC_F64   ? 0x7ff4c0ffeec0ffeeULL
           : type == GC_F32 ? 0x7fa0ffee7fa0ffeeULL
           : type == GC_F16 ? 0x7d0e7d0e7d0e7d0eULL
                            : 0x7fae7fae7fae7faeULL;
}

static void fill_words(char *from, const char *to, uint64_t word) {
    for (; from < to; from += sizeof word)
        memcpy(from, &word, sizeof word);
}

void gc_stage_fill_surroundings(const gc_stage *stage, bool poisoned) {
    for (int i = 0; stage->base && i < stage->count; i++) {
        gc_matrix m = by_lines(*matrix_at(stage, i));
        uint64_t word = poisoned ? poison_of(m.type) : 0;
        char *start = stage->base + (i ? stage->ends[i - 1] : 0), *end = stage->base + stage->ends[i];
        char *last_word = start + ((char *)m.data + extent(m) - start) / 8 * 8;
        fill_words(start, m.row_stride == m.cols ? m.data : end, word);
        fill_words(last_word, end, word);
    }
}

void gc_fill_with_nan(gc_matrix matrix) {
    uint64_t word = poison_of(matrix.type);
    matrix = by_lines(matrix);
    for (int64_t i = 0; matrix.data && i < matrix.rows; i++)
        for (int64_t j = 0; j < matrix.cols; j++)
            memcpy(gc_block(matrix, i, j, 1, 1).data, &word, gc_type_size(matrix.type));
}

gc_spot gc_stage_locate(const gc_stage *stage, size_t offset) {
    int index = 0;
    while (index < stage->count - 1 && offset >= stage->ends[index])
        index++;
    const gc_matrix *matrix = matrix_at(stage, index);
    gc_matrix m = by_lines(*matrix);
    int64_t size = (int64_t)gc_type_size(m.type), from_start = stage->base + offset - (char *)m.data;
    gc_spot spot = {.matrix = (char)('A' + index)};
    if (from_start < 0 || from_start >= (int64_t)extent(m)) {
        spot.where = from_start < 0 ? GC_BEFORE : GC_AFTER;
        spot.distance =
            from_start < 0 ? gc_ceil_div(-from_start, size) : (from_start - (int64_t)extent(m)) / size + 1;
        return spot;
    }
    int64_t line = from_start / size / m.row_stride, along = from_start / size % m.row_stride;
    spot.where = along < m.cols ? GC_INSIDE : GC_IN_PADDING;
    spot.row = gc_is_column_major(*matrix) ? along : line;
    spot.col = gc_is_column_major(*matrix) ? line : along;
    return spot;
}

static size_t first_difference(const char *x, const char *y, size_t from, size_t to) {
    if (!memcmp(x + from, y + from, to - from))
        return SIZE_MAX;
    while (x[from] == y[from])
        from++;
    return from;
}

size_t gc_stage_first_change(const gc_stage *stage, const char *before) {
    gc_matrix d = by_lines(stage->job.d);
    size_t from = 0, size = gc_type_size(d.type);
    for (int64_t line = 0; line < d.rows && d.cols; line++) {
        size_t start = stage->job.d_offset + (size_t)(line * d.row_stride) * size;
        size_t change = first_difference(stage->base, before, from, start);
        if (change != SIZE_MAX)
            return change;
        from = start + (size_t)d.cols * size;
    }
    return first_difference(stage->base, before, from, stage->job.bytes);
}
