/* Every operation of a device, against the CPU's. A check draws its inputs from a seed, calls the operation
 * and records what came out. It runs once on one CPU thread and once on the device under test, and the two
 * records must agree. Without a GPU, that device is the CPU with several threads. */
#include "reference/exact.h"
#include "reference/plan.h"
#include "src/judge/screen/ops.h"
#include "src/judge/screen/truth.h"
#include "src/problem/generate.h"
#include "tests/unit/support.h"
#include <omp.h>

typedef struct figure {
    const char *name;
    int64_t index;
    uint64_t bits;
    double slack; /* how far a double may lie from the true value; 0 if every bit is fixed */
} figure;

typedef struct run {
    gc_device *device;
    gc_arena arena, host; /* on that device, and on the CPU */
    gc_error error;
    uint64_t state;
    int poison; /* differs between the two runs, so that they disagree where an output is left unwritten */
    figure *figures;
    size_t count, room;
} run;

typedef void check(run *r);

static gc_device cpu, tested;
static uint64_t seed;

/* Recording */

static void record(run *r, figure f) {
    if (r->count == r->room) {
        r->room = 2 * r->room + 1024;
        figure *more = realloc(r->figures, r->room * sizeof *more);
        if (!more)
            abort();
        r->figures = more;
    }
    r->figures[r->count++] = f;
}

static void record_integer(run *r, const char *name, int64_t index, uint64_t value) {
    record(r, (figure){name, index, value, 0});
}

/* The sign and payload of a NaN are the device's own. */
static void record_number(run *r, const char *name, int64_t index, double value, double slack) {
    record(r, (figure){name, index, gc_bits(value == value ? value : NAN), slack});
}

static void record_matrix(run *r, const char *name, gc_matrix m, double relative_slack) {
    m = gc_matrix_in(&r->arena, GC_HOST, m, &r->error);
    expect_success(&r->error);
    for (int64_t index = 0; m.data && index < m.rows * m.cols; index++) {
        double value = gc_get(&m, index / m.cols, index % m.cols);
        record_number(r, name, index, value, relative_slack ? relative_slack * fabs(value) : 0);
    }
}

static void *fetch(run *r, const void *items, int64_t count, size_t size) {
    void *local = gc_download(&r->arena, items, count, size, &r->error);
    expect_success(&r->error);
    return local;
}

static void record_bytes(run *r, const char *name, const void *memory, int64_t count) {
    const uint8_t *bytes = fetch(r, memory, count, 1);
    for (int64_t index = 0; index < count; index++)
        record_integer(r, name, index, bytes[index]);
}

/* Inputs */

static bool toss(run *r) {
    return random_in(&r->state, 0, 1);
}

/* From 1 to `most`: small, large, or next to a multiple of a warp. */
static int64_t draw_size(run *r, int64_t most) {
    int64_t size = random_in(&r->state, 1, most), kind = random_in(&r->state, 0, 3);
    if (kind == 0)
        return (int64_t)pow((double)most, random_unit(&r->state));
    return kind == 1 ? gc_clamp(size / 32 * 32 + random_in(&r->state, -1, 1), 1, most) : size;
}

static gc_type draw_type(run *r, unsigned uses) {
    gc_type chosen = GC_DEFAULT_TYPE;
    int seen = 0;
    GC_FOR_EACH_TYPE (type, uses) {
        chosen = random_in(&r->state, 0, seen++) ? chosen : type;
    }
    return chosen;
}

static void *send(run *r, const void *items, int64_t count, size_t size) {
    void *remote = items ? gc_upload(&r->arena, items, count, size, &r->error) : NULL;
    expect_success(&r->error);
    return remote;
}

static void *zeros(run *r, int64_t count, size_t size) {
    void *memory = gc_new_on_device(&r->arena, count, size, &r->error);
    expect_success(&r->error);
    return memory;
}

static void *poisoned(run *r, int64_t count, size_t size) {
    void *memory = zeros(r, count, size);
    r->device->ops->fill(memory, r->poison, (size_t)count * size, &r->error);
    return memory;
}

static gc_matrix send_matrix(run *r, gc_matrix m) {
    m = gc_matrix_in(&r->arena, r->device->memory, m, &r->error);
    expect_success(&r->error);
    return m;
}

/* Packed, on the host, from any distribution. A third of them have a few special values. */
static gc_matrix draw_values(run *r, gc_type type, int64_t rows, int64_t cols) {
    gc_matrix m = gc_new_matrix(&r->host, GC_HOST, type, rows, cols, &r->error);
    gc_operand_stream stream = {.distribution = random_in(&r->state, 0, GC_DISTRIBUTION_END - 1)};
    stream.seed = random_bits(&r->state);
    gc_generate(&cpu, m, stream, &r->error);
    expect_success(&r->error);
    const double specials[] = {NAN, INFINITY, -INFINITY, 0, -0.0, gc_ulp(0, gc_format_of(type))};
    for (int64_t left = random_in(&r->state, -7, 4); left > 0 && rows && cols; left--) {
        int64_t index = random_in(&r->state, 0, rows * cols - 1);
        gc_set(&m, index / cols, index % cols, specials[random_in(&r->state, 0, GC_COUNT(specials) - 1)]);
    }
    return m;
}

/* A view on the device, by rows or by columns, with or without padding. `whole` gets the padding too. */
static gc_matrix draw_view(run *r, gc_type type, int64_t rows, int64_t cols, gc_matrix *whole) {
    bool by_columns = toss(r);
    int64_t before = random_in(&r->state, 0, 1), after = random_in(&r->state, 0, 2);
    int64_t lines = by_columns ? cols : rows, length = by_columns ? rows : cols;
    *whole = send_matrix(r, draw_values(r, type, lines, before + length + after));
    gc_matrix view = gc_block(*whole, 0, before, lines, length);
    return by_columns ? gc_transposed(view) : view;
}

static gc_matrix draw_matrix(run *r, gc_type type, int64_t rows, int64_t cols) {
    gc_matrix whole;
    return draw_view(r, type, rows, cols, &whole);
}

/* Long enough for several spans of a warp, and large enough for the CPU to use threads. */
static gc_matrix draw_lines(run *r) {
    int64_t few = draw_size(r, 40), many = draw_size(r, 4200);
    gc_type type = draw_type(r, GC_AS_INPUT);
    return toss(r) ? draw_matrix(r, type, few, many) : draw_matrix(r, type, many, few);
}

static gc_problem draw_problem(run *r, gc_type out_type, int64_t most_lines, int64_t most_terms) {
    const double scalars[] = {1, -0.25, 0.1, -3};
    gc_type type = draw_type(r, GC_AS_INPUT);
    int64_t m = draw_size(r, most_lines), n = draw_size(r, most_lines), k = draw_size(r, most_terms);
    gc_problem p = {.alpha = scalars[random_in(&r->state, 0, GC_COUNT(scalars) - 1)]};
    p.a = draw_matrix(r, type, m, k);
    p.b = draw_matrix(r, type, k, n);
    if (toss(r)) {
        p.beta = scalars[random_in(&r->state, 0, GC_COUNT(scalars) - 1)];
        p.c = draw_matrix(r, out_type, m, n);
    }
    return p;
}

/* core/device.h */

static void check_close(run *r) {
    gc_device other;
    gc_device_open(&other, r->device->memory == GC_HOST ? GC_CPU_ONLY : GC_GPU_ONLY, -1, 0, &r->error);
    expect_success(&r->error);
    int64_t count = draw_size(r, 1000);
    void *survivor = zeros(r, count, 1);
    r->device->ops->fill(survivor, 7, (size_t)count, &r->error);
    other.ops->release(&other, other.ops->allocate(&other, 1 << 20));
    gc_device_close(&other);
    record_bytes(r, "memory of the device that is still open", survivor, count);
}

static const size_t too_many_bytes = (size_t)1 << 50;

static void check_allocate(run *r) {
    const gc_device_ops *ops = r->device->ops;
    assert_null(ops->allocate(r->device, too_many_bytes));
    void *blocks[3];
    int64_t size = draw_size(r, 5000);
    for (int i = 0; i < GC_COUNT(blocks); i++) {
        blocks[i] = ops->allocate(r->device, (size_t)size);
        assert_true(blocks[i] && (uintptr_t)blocks[i] % 256 == 0);
        ops->fill(blocks[i], i + 1, (size_t)size, &r->error);
    }
    for (int i = 0; i < GC_COUNT(blocks); i++) {
        record_bytes(r, "block", blocks[i], size);
        ops->release(r->device, blocks[i]);
    }
}

/* Takes more than is free, a piece at a time. Linux gives untouched memory away, so there it takes the leak
 * sanitizer to see a failure. */
static void check_release(run *r) {
    const gc_device_ops *ops = r->device->ops;
    const size_t piece = (size_t)128 << 20;
    size_t pieces = r->device->memory == GC_HOST ? 1 : ops->free_bytes(r->device) / piece + 2;
    for (size_t i = 0; i < pieces; i++) {
        void *memory = ops->allocate(r->device, piece);
        assert_non_null(memory);
        ops->release(r->device, memory);
    }
    record_bytes(r, "memory taken afterwards", zeros(r, 64, 1), 64);
}

static void check_free_bytes(run *r) {
    size_t bytes = r->device->ops->free_bytes(r->device);
    assert_in_range(bytes, 1 << 24, too_many_bytes);
    record_bytes(r, "the end of some of them", (char *)zeros(r, 1 << 20, 1) + (1 << 20) - 64, 64);
}

static void check_copy(run *r) {
    int64_t count = draw_size(r, 20000), start = random_in(&r->state, 0, 17), all = count + 34;
    uint8_t *source = gc_new(&r->host, count, 1, &r->error), *back = gc_new(&r->host, all, 1, &r->error);
    uint8_t *first = zeros(r, count, 1), *second = zeros(r, all, 1);
    for (int64_t i = 0; i < count; i++)
        source[i] = (uint8_t)random_bits(&r->state);
    r->device->ops->copy(first, source, (size_t)count, &r->error);
    r->device->ops->copy(second + start, first, (size_t)count, &r->error);
    r->device->ops->copy(second, first + count - 1, 0, &r->error);
    r->device->ops->copy(back, second, (size_t)all, &r->error);
    expect_success(&r->error);
    assert_memory_equal(back + start, source, (size_t)count);
    r->device->ops->copy_at_once(r->device, back, first, (size_t)count, &r->error);
    assert_memory_equal(back, source, (size_t)count);
    record_bytes(r, "copy and its surroundings", second, all);
}

static void check_fill(run *r) {
    int64_t count = draw_size(r, 20000) - 1, start = random_in(&r->state, 0, 17), all = count + 34;
    uint8_t *memory = zeros(r, all, 1);
    r->device->ops->fill(memory + start, (int)random_in(&r->state, 1, 255), (size_t)count, &r->error);
    record_bytes(r, "filling and its surroundings", memory, all);
}

static void check_convert(run *r) {
    gc_matrix from = draw_lines(r), whole;
    r->device->ops->convert(draw_view(r, draw_type(r, GC_AS_OUTPUT), from.rows, from.cols, &whole), from,
                            &r->error);
    record_matrix(r, "copy and its padding", whole, 0);
}

static void check_stack(run *r) {
    gc_type type = draw_type(r, GC_AS_OUTPUT);
    gc_piece pieces[6];
    int64_t count = draw_size(r, GC_COUNT(pieces)), each = draw_size(r, 70), cols = draw_size(r, 300);
    gc_matrix source = draw_matrix(r, type, 2 * each, cols);
    for (int64_t i = 0; i < count; i++)
        pieces[i] = (gc_piece){gc_address_of(&source, random_in(&r->state, 0, each), 0), draw_size(r, each)};
    bool by_columns = toss(r);
    gc_matrix to = gc_row_major(poisoned(r, count * each * cols, gc_type_size(type)), type, r->device->memory,
                                by_columns ? cols : count * each, by_columns ? count * each : cols);
    to = by_columns ? gc_transposed(to) : to;
    r->device->ops->stack(to, source, send(r, pieces, count, sizeof *pieces), count, &r->error);
    record_matrix(r, "stack", to, 0);
}

static void check_wait(run *r) {
    gc_matrix to = draw_matrix(r, GC_F32, 9, 33);
    r->device->ops->convert(to, draw_matrix(r, GC_F64, 9, 33), &r->error);
    r->device->ops->wait(&r->error);
    record_matrix(r, "what was queued", to, 0);
}

/* reference/ops.h. All of it is integer arithmetic, so every bit is fixed. */

static gc_survey *survey_of(run *r, gc_matrix lines) {
    gc_survey *surveys = zeros(r, lines.rows, sizeof *surveys);
    gc_exact_ops_of(r->device)->survey(lines, surveys, &r->error);
    return surveys;
}

static void expect_bound_on_squares(gc_matrix lines, int64_t i, const gc_survey *survey) {
    long double squares = 0;
    for (int64_t k = 0; k < lines.cols; k++)
        squares += (long double)gc_get(&lines, i, k) * gc_get(&lines, i, k);
    assert_true(survey->non_finite || survey->squares == 0 || squares <= survey->squares * (1 + 0x1p-20L));
}

static void check_survey(run *r) {
    gc_matrix lines = draw_lines(r), on_host = gc_matrix_in(&r->arena, GC_HOST, lines, &r->error);
    const gc_survey *surveys = fetch(r, survey_of(r, lines), lines.rows, sizeof *surveys);
    for (int64_t i = 0; i < lines.rows; i++) {
        expect_bound_on_squares(on_host, i, &surveys[i]);
        record_integer(r, "top_sum", i, surveys[i].top_sum);
        record_integer(r, "top", i, (uint64_t)surveys[i].top);
        record_integer(r, "minus_low", i, (uint64_t)surveys[i].minus_low);
        record_integer(r, "nonzero", i, surveys[i].nonzero);
        record_integer(r, "non_finite", i, surveys[i].non_finite);
    }
}

/* The order of the lines' slots is free. */
static void check_windows(run *r) {
    const gc_exact_ops *ops = gc_exact_ops_of(r->device);
    gc_side side = {.entries = draw_lines(r), .parts = 1};
    int64_t count = side.entries.rows;
    side.is_b = toss(r);
    side.width = (int)random_in(&r->state, 1, 60);
    gc_survey *surveys = fetch(r, survey_of(r, side.entries), count, sizeof *surveys);
    for (int64_t i = 0; i < count; i++)
        surveys[i].squares = random_unit(&r->state);
    surveys = send(r, surveys, count, sizeof *surveys);
    side.lines = poisoned(r, count, sizeof *side.lines);
    gc_side_summary *summary = zeros(r, 1, sizeof *summary);
    gc_window_place placement = {side.width / 2, 3, zeros(r, 1, sizeof *placement.slots_taken)};
    ops->start_lines(&side, surveys, summary, &r->error);
    ops->place_windows(&side, surveys, placement, &r->error);
    summary = fetch(r, summary, 1, sizeof *summary);
    record_integer(r, "to_top", 0, gc_bits(summary->to_top));
    record_integer(r, "to_centre", 0, gc_bits(summary->to_centre));
    record_integer(r, "non_finite", 0, summary->non_finite);
    for (int width = 0; width <= GC_TOO_WIDE; width++)
        record_integer(r, "lines_of_width", width, summary->lines_of_width[width]);
    const gc_line *lines = fetch(r, side.lines, count, sizeof *lines);
    uint64_t digest_of_slots = 0;
    for (int64_t i = 0; i < count; i++) {
        record_integer(r, "low", i, (uint64_t)lines[i].low);
        record_integer(r, "centre", i, (uint64_t)lines[i].centre);
        record_integer(r, "weight", i, lines[i].weight);
        record_integer(r, "slots", i, lines[i].slots);
        digest_of_slots += gc_mix((uint64_t)lines[i].first_slot);
    }
    record_integer(r, "digest of the first slots", 0, digest_of_slots);
}

/* With windows that fit some lines and miss others. */
static gc_side draw_side(run *r) {
    gc_side side = {.entries = draw_lines(r), .parts = 1};
    side.is_b = toss(r);
    int64_t count = side.entries.rows, slots = 0;
    int precision = gc_precision(side.entries.type);
    side.width = precision + (int)random_in(&r->state, 4, 20);
    gc_line *lines = gc_new(&r->host, count, sizeof *lines, &r->error);
    expect_success(&r->error);
    for (gc_line *line = lines; line < lines + count; slots += line++->slots) {
        line->centre = (int)random_in(&r->state, -8, 8);
        line->low = line->centre - side.width + GC_CORE_ABOVE;
        line->slots = (unsigned)draw_size(r, side.entries.cols + 1) - 1;
        line->first_slot = slots;
        line->weight = gc_weight_of(line - lines, side.is_b);
    }
    side.lines = send(r, lines, count, sizeof *lines);
    side.outlier_columns = poisoned(r, side.entries.rows * side.entries.cols, sizeof(int32_t));
    return side;
}

static void check_count_reach(run *r) {
    gc_side side = draw_side(r);
    gc_reach *reach = zeros(r, 1, sizeof *reach);
    gc_exact_ops_of(r->device)->count_reach(&side, reach, &r->error);
    reach = fetch(r, reach, 1, sizeof *reach);
    for (int bin = 0; bin < GC_REACH_BINS; bin++) {
        record_integer(r, "above", bin, reach->above[bin]);
        record_integer(r, "below", bin, reach->below[bin]);
    }
}

/* The order of a list is free, and so is what a list holds that has overflowed. */
static void check_list_outliers(run *r) {
    gc_side side = draw_side(r);
    if (!gc_exact_ops_of(&tested)->list_outliers)
        skip();
    gc_exact_ops_of(r->device)->list_outliers(&side, &r->error);
    const gc_line *lines = fetch(r, side.lines, side.entries.rows, sizeof *lines);
    const int32_t *columns =
        fetch(r, side.outlier_columns, side.entries.rows * side.entries.cols, sizeof *columns);
    for (int64_t i = 0; i < side.entries.rows; i++) {
        uint64_t digest = 0;
        for (unsigned slot = 0; !gc_is_whole(&lines[i]) && slot < lines[i].outliers; slot++)
            digest += gc_mix((uint64_t)columns[lines[i].first_slot + slot]);
        record_integer(r, "outliers", i, lines[i].outliers);
        record_integer(r, "digest of their columns", i, digest);
    }
}

/* Sums are reduced at different times, so only their residues are fixed. */
static void record_residues(run *r, const char *name, const unsigned long long *sums, int64_t count) {
    sums = fetch(r, sums, count, sizeof *sums);
    for (int64_t i = 0; i < count; i++)
        record_integer(r, name, i, sums[i] % GC_PRIME);
}

static unsigned long long *draw_sums(run *r, int64_t count) {
    unsigned long long *sums = gc_new(&r->host, count, sizeof *sums, &r->error);
    for (int64_t i = 0; sums && i < count; i++)
        sums[i] = random_bits(&r->state) >> 2;
    return send(r, sums, count, sizeof *sums);
}

static void check_project(run *r) {
    gc_side side = draw_side(r);
    int64_t count = draw_size(r, side.entries.cols),
            first = random_in(&r->state, 0, side.entries.cols - count);
    unsigned long long *sums = draw_sums(r, count + 1);
    gc_exact_ops_of(r->device)->project(&side, first, count, sums, &r->error);
    record_residues(r, "sum", sums, count + 1);
}

static void check_dot(run *r) {
    int64_t count = draw_size(r, 5000);
    unsigned long long *x = draw_sums(r, count + 1), *y = draw_sums(r, count + 1), *total = draw_sums(r, 1);
    gc_exact_ops_of(r->device)->dot(x, y, count, total, &r->error);
    record_residues(r, "total", total, 1);
}

/* As a GPU does within its tiles. */
static uint64_t finish_whole_lines(const gc_exact_plan *plan, gc_tile tile) {
    uint64_t shares = 0;
    for (int64_t i = tile.row; i < tile.row + tile.rows; i++)
        for (int64_t j = tile.col; j < tile.col + tile.cols; j++) {
            gc_line *row = &plan->a.lines[i], *col = &plan->b.lines[j];
            row->weight = gc_weight_of(i, 0);
            col->weight = gc_weight_of(j, 1);
            shares += gc_is_whole(row) || gc_is_whole(col) ? gc_finish_general(plan, i, j, (gc_wide){0}) : 0;
        }
    return shares;
}

/* Each device plans with its own moduli. The tile must fit the workspace that the device asked for. */
static void check_tile(run *r) {
    enum { guard = 4096 };
    const gc_exact_ops *ops = gc_exact_ops_of(r->device);
    gc_type type = draw_type(r, GC_AS_OUTPUT);
    gc_problem p = draw_problem(r, type, 70, 400);
    int64_t m = p.a.rows, n = p.b.cols, depth = draw_size(r, p.a.cols);
    gc_exact_plan plan = {.a = {p.a, .parts = 1},
                          .b = {gc_transposed(p.b), .parts = 1},
                          .c = p.c,
                          .alpha = p.alpha,
                          .beta = p.beta};
    plan.only_shifted = p.beta == 0 && gc_bits(p.alpha) << 12 == 0;
    plan.rounded = draw_matrix(r, type, m, n);
    if (type == GC_F64)
        plan.rest = draw_matrix(r, type, m, n);
    plan.b.is_b = true;
    const gc_survey *surveys =
        gc_survey_rows(&r->arena, ops, (gc_matrix[]){plan.a.entries, plan.b.entries}, 2, &r->error);
    gc_make_plan(&r->arena, ops, &plan, surveys, &r->error);

    gc_tile tile = {.rows = draw_size(r, m)};
    tile.cols = draw_size(r, n);
    tile.row = random_in(&r->state, 0, m - tile.rows);
    tile.col = random_in(&r->state, 0, n - tile.cols);
    size_t bytes = ops->workspace_bytes(plan.crt.count, tile.rows, tile.cols, depth);
    char *workspace = poisoned(r, (int64_t)bytes + guard, 1);
    r->device->ops->fill(workspace + bytes, 7, guard, &r->error);
    unsigned long long *projection = draw_sums(r, 1);
    assert_true(ops->compute_tile(r->device, &plan, tile, depth, workspace, projection, &r->error));
    if (r->device->memory == GC_HOST)
        *projection += finish_whole_lines(&plan, tile);
    record_matrix(r, "rounded", plan.rounded, 0);
    record_matrix(r, "rest", plan.rest, 0);
    record_residues(r, "projection", projection, 1);
    const char *beyond = fetch(r, workspace + bytes, guard, 1);
    for (int i = 0; i < guard; i++)
        assert_int_equal(beyond[i], 7);
}

/* The tables' settings differ, and none may change a bit of a whole product. Some sums span two panels. */
static void check_settings(run *r) {
    gc_exact_ops ops = *gc_exact_ops_of(r->device);
    ops.inner_nanoseconds = toss(r) ? gc_new_on_device(&r->arena, 1, sizeof(int64_t), &r->error) : NULL;
    gc_problem p =
        random_in(&r->state, 0, 5) ? draw_problem(r, GC_F64, 100, 200) : draw_problem(r, GC_F64, 1, 200000);
    gc_matrix rounded = draw_matrix(r, GC_F64, p.a.rows, p.b.cols),
              rest = draw_matrix(r, GC_F64, p.a.rows, p.b.cols);
    assert_false(gc_exact_through(r->device, &ops, &p, rounded, rest, &r->error).fell_back);
    record_matrix(r, "rounded", rounded, 0);
    record_matrix(r, "rest", rest, 0);
}

/* src/judge/screen/ops.h */

/* Each device rounds them once, to a type of its own. */
static void check_magnitudes(run *r) {
    const gc_screen_ops *ops = gc_screen_ops_of(r->device);
    gc_matrix lines = draw_lines(r), to = draw_matrix(r, ops->estimate_type, lines.rows, lines.cols);
    int power = (int)random_in(&r->state, 0, 2);
    ops->magnitudes(to, lines, survey_of(r, lines), power, &r->error);
    record_matrix(r, "magnitude", to, power ? 1.01 * gc_unit_roundoff(ops->estimate_type) : 0);
}

/* A panel may have padding, and on a GPU lie by columns. */
static gc_matrix draw_digits(run *r, gc_type type, int64_t rows, int64_t cols, bool is_panel) {
    bool by_columns = is_panel && toss(r) && r->device->memory == GC_DEVICE;
    int64_t padding = is_panel ? random_in(&r->state, 0, 2) : 0;
    gc_matrix m = gc_new_matrix(&r->host, GC_HOST, type, by_columns ? cols : rows,
                                (by_columns ? rows : cols) + padding, &r->error);
    expect_success(&r->error);
    m = by_columns ? gc_transposed(m) : m;
    for (int64_t index = 0; index < rows * cols; index++)
        gc_set(&m, index / cols, index % cols, (double)random_in(&r->state, 0, 15));
    return gc_block(send_matrix(r, m), 0, 0, rows, cols);
}

/* The order of the sums is free, but on integers as small as these every order is exact in f32. */
static void check_multiply(run *r) {
    const gc_screen_ops *ops = gc_screen_ops_of(r->device);
    int64_t parts = toss(r) ? 1 : draw_size(r, 5), m = draw_size(r, 150), n = draw_size(r, 150),
            k = draw_size(r, 600);
    gc_matrix a = draw_digits(r, ops->estimate_type, parts * m, k, true);
    gc_matrix b = draw_digits(r, ops->estimate_type, k, parts * n, true);
    gc_matrix sums = draw_digits(r, GC_F32, parts * m, n, false);
    ops->multiply(r->device, a, b, parts, sums.data, toss(r), &r->error);
    record_matrix(r, "sum", sums, 0);
}

/* One CPU thread makes the truth, so that both devices screen the same estimates. */
static gc_screen draw_screen(run *r) {
    gc_type type = draw_type(r, GC_AS_OUTPUT);
    gc_problem drawn = draw_problem(r, type, 120, 40),
               p = gc_problem_in(&r->arena, GC_HOST, &drawn, &r->error);
    int64_t m = p.a.rows, n = p.b.cols;
    int threads = omp_get_max_threads();
    omp_set_num_threads(1);
    gc_truth truth = gc_find_truth(&r->host, &p, type, toss(r), &r->error);
    omp_set_num_threads(threads);
    gc_matrix loop = draw_values(r, type, m, n), d = draw_values(r, type, m, n);
    gc_cpu_screen_ops.cpu_loop(&p, loop, &r->error);
    expect_success(&r->error);
    for (int64_t index = 0; index < m * n; index++)
        if (random_in(&r->state, 0, 9))
            gc_set(&d, index / n, index % n, gc_get(&loop, index / n, index % n));

    truth.problem = drawn;
    truth.exact = send_matrix(r, truth.exact);
    truth.rest = send_matrix(r, truth.rest);
    truth.squares = send(r, truth.squares, m * n, sizeof(float));
    truth.magnitudes = send(r, truth.magnitudes, m * n, sizeof(float));
    truth.counts = send(r, truth.counts, m * n, sizeof(float));
    truth.rows = send(r, truth.rows, m, sizeof(gc_survey));
    truth.cols = send(r, truth.cols, n, sizeof(gc_survey));
    gc_type sum_type = gc_compute_type(p.a.type);
    double roundoff = gc_unit_roundoff(sum_type);
    gc_screen screen = {.truth = truth,
                        .d = send_matrix(r, d),
                        .output = gc_format_of(type),
                        .output_ulps = 0.5,
                        .walk = roundoff,
                        .once = roundoff,
                        .of_inputs = roundoff,
                        .underflow = 2 * gc_ulp(0, gc_format_of(sum_type)),
                        .unit_roundoff = roundoff,
                        .suspect_share = 0.5,
                        .bridge_height = 4,
                        .loop_reach = 8};
    screen.measures_level = toss(r);
    screen.loop = toss(r) ? send_matrix(r, loop) : (gc_matrix){0};
    screen.first_index = random_in(&r->state, 0, 1LL << 40);
    screen.exact_bits = toss(r) ? gc_precision(sum_type) : 0;
    screen.drift = toss(r) ? roundoff / 4 : 0;
    screen.cell_rows = (int)draw_size(r, gc_min(m, 5));
    screen.cell_cols = (int)draw_size(r, gc_min(n, 5));
    return screen;
}

static const gc_cell *screened_cells(run *r, const gc_screen *screen) {
    int count = screen->cell_rows * screen->cell_cols;
    gc_cell *cells = poisoned(r, count, sizeof *cells);
    gc_screen_ops_of(r->device)->screen(screen, cells, &r->error);
    return fetch(r, cells, count, sizeof *cells);
}

/* A cell's sums are in another order on the GPU, and n terms err by less than n·2^-52 of the sum of
 * their sizes. Maxima, picks, counts and the digest are the same in any order. */
static void check_screen(run *r) {
    gc_screen screen = draw_screen(r);
    int count = screen.cell_rows * screen.cell_cols;
    const gc_cell *cells = screened_cells(r, &screen);
    double terms = (double)(screen.d.rows * screen.d.cols), slack = terms * 0x1p-52;
    for (int i = 0; i < count; i++) {
        const gc_cell *c = &cells[i];
        record_number(r, "error_squares", i, c->error_squares, slack * c->error_squares);
        record_number(r, "exact_squares", i, c->exact_squares, slack * c->exact_squares);
        record_number(r, "outward_error", i, c->outward_error,
                      c->by_error.key * screen.truth.scale * terms * slack);
        record_number(r, "exact_size", i, c->exact_size, slack * c->exact_size);
        record_number(r, "level_squares", i, c->level_squares, slack * c->level_squares);
        record_number(r, "max_ulp", i, c->max_ulp, 0);
        record_number(r, "max_bound_share", i, c->max_bound_share, 0);
        record_number(r, "max_expected", i, c->max_expected, 0);
        record_number(r, "by_share.key", i, c->by_share.key, 0);
        record_number(r, "by_error.key", i, c->by_error.key, 0);
        record_integer(r, "by_share.index", i, (uint64_t)c->by_share.index);
        record_integer(r, "by_error.index", i, (uint64_t)c->by_error.index);
        record_integer(r, "suspects", i, (uint64_t)c->suspects);
        record_integer(r, "misrounded", i, (uint64_t)c->misrounded);
        record_integer(r, "non_finite", i, (uint64_t)c->non_finite);
        record_integer(r, "digest", i, c->digest);
    }
}

static void check_shares(run *r) {
    gc_screen screen = draw_screen(r);
    float *shares = poisoned(r, screen.d.rows * screen.d.cols, sizeof *shares);
    gc_screen_ops_of(r->device)->shares(&screen, shares, &r->error);
    record_matrix(r, "share", gc_row_major(shares, GC_F32, r->device->memory, screen.d.rows, screen.d.cols),
                  0);
}

/* Each list is in any order. */
static void check_list_suspects(run *r) {
    gc_screen screen = draw_screen(r);
    int count = screen.cell_rows * screen.cell_cols;
    const gc_cell *cells = screened_cells(r, &screen);
    int32_t starts[26] = {0};
    for (int i = 0; i < count; i++)
        starts[i + 1] = starts[i] + (toss(r) ? (int32_t)cells[i].suspects : 0);
    gc_pick *picks = poisoned(r, starts[count], sizeof *picks);
    gc_screen_ops_of(r->device)->list_suspects(&screen, send(r, starts, count + 1, sizeof *starts), picks,
                                               &r->error);
    picks = fetch(r, picks, starts[count], sizeof *picks);
    for (int i = 0; i < count; i++) {
        uint64_t digest = 0;
        for (int at = starts[i]; at < starts[i + 1]; at++)
            digest += gc_mix(gc_bits(picks[at].key) + gc_mix((uint64_t)picks[at].index));
        record_integer(r, "digest of a cell's suspects", i, digest);
    }
}

static void check_gather(run *r) {
    gc_type type = draw_type(r, GC_AS_OUTPUT);
    gc_problem p = draw_problem(r, type, 20, 900);
    gc_matrix d = draw_matrix(r, type, p.a.rows, p.b.cols);
    int64_t indices[20], count = draw_size(r, GC_COUNT(indices)), width = gc_gathered_width(&p);
    for (int64_t i = 0; i < count; i++)
        indices[i] = random_in(&r->state, 0, d.rows * d.cols - 1);
    void *table = poisoned(r, count * width, gc_type_size(gc_gathered_type(&p, &d)));
    gc_screen_ops_of(r->device)->gather(&p, d, send(r, indices, count, sizeof *indices), (int)count, table,
                                        &r->error);
    record_matrix(r, "entry", gc_row_major(table, gc_gathered_type(&p, &d), r->device->memory, count, width),
                  0);
}

static void check_cpu_loop(run *r) {
    gc_type type = draw_type(r, GC_AS_OUTPUT);
    gc_problem p = draw_problem(r, type, 100, 200);
    gc_matrix whole, d = draw_view(r, type, p.a.rows, p.b.cols, &whole);
    gc_screen_ops_of(r->device)->cpu_loop(&p, d, &r->error);
    record_matrix(r, "result and its padding", whole, 0);
}

/* src/problem/generate.h */

static void check_generate(run *r) {
    for (gc_distribution distribution = 0; distribution < GC_DISTRIBUTION_END; distribution++) {
        int64_t rows = draw_size(r, 70), cols = draw_size(r, 70);
        gc_matrix whole, view = draw_view(r, draw_type(r, GC_AS_INPUT), rows, cols, &whole);
        gc_operand_stream stream = {distribution, random_in(&r->state, GC_OPERAND_A, GC_OPERAND_C), 0};
        stream.seed = random_bits(&r->state);
        gc_generate(r->device, view, stream, &r->error);
        record_matrix(r, gc_distributions[distribution].name, whole, 0);
    }
}

/* Every member of every table, in order, with its check. */

/* clang-format off */
#define DEVICE_OPS(X) \
    X(close, close) X(allocate, allocate) X(release, release) X(free_bytes, free_bytes) X(copy, copy) \
    X(copy_at_once, copy) X(fill, fill) X(convert, convert) X(stack, stack) X(wait, wait)
#define EXACT_OPS(X) \
    X(largest_modulus, settings) X(panel_depth, settings) X(largest_tile, settings) X(threaded, settings) \
    X(bit_cost_per_term, settings) X(bit_cost_per_entry, settings) X(terms_per_sampled_term, settings) \
    X(survey, survey) X(start_lines, windows) X(count_reach, count_reach) X(place_windows, windows) \
    X(list_outliers, list_outliers) X(project, project) \
    X(dot, dot) X(workspace_bytes, tile) X(compute_tile, tile) X(inner_nanoseconds, settings)
#define ANALYSIS_OPS(X) \
    X(estimate_type, magnitudes) X(magnitudes, magnitudes) X(multiply, multiply) X(screen, screen) \
    X(shares, shares) X(list_suspects, list_suspects) X(gather, gather) X(cpu_loop, cpu_loop)
#define OPERAND_OPS(X) \
    X(generate, generate)
/* clang-format on */

/* Copies a table from its list. A member that the list lacks is a missing initializer, and stops the build.
 */
#pragma GCC diagnostic error "-Wmissing-field-initializers"
#define MEMBER(member, name) table.member,
#define EVERY_MEMBER_HAS_A_CHECK(type, LIST)                                                                 \
    __attribute__((unused)) static type listed_##type(type table) {                                          \
        type copy = {LIST(MEMBER)};                                                                          \
        return copy;                                                                                         \
    }
EVERY_MEMBER_HAS_A_CHECK(gc_device_ops, DEVICE_OPS)
EVERY_MEMBER_HAS_A_CHECK(gc_exact_ops, EXACT_OPS)
EVERY_MEMBER_HAS_A_CHECK(gc_screen_ops, ANALYSIS_OPS)
EVERY_MEMBER_HAS_A_CHECK(gc_operand_ops, OPERAND_OPS)

typedef struct named_check {
    const char *name;
    check *function;
} named_check;

#define CHECK(member, name) {#name, check_##name},
static named_check checks[] = {DEVICE_OPS(CHECK) EXACT_OPS(CHECK) ANALYSIS_OPS(CHECK) OPERAND_OPS(CHECK)};

static void run_on(run *r, gc_device *device, int threads, check *function, int round) {
    *r = (run){.device = device,
               .arena.device = device,
               .host.device = &cpu,
               .state = gc_mix(seed + (uint64_t)round),
               .poison = device == &cpu ? 0x55 : 0x2a};
    omp_set_num_threads(threads);
    function(r);
    device->ops->wait(&r->error);
    expect_success(&r->error);
    gc_arena_free(&r->arena);
    gc_arena_free(&r->host);
}

static void compare_devices(void **state) {
    const named_check *c = *state;
    for (int round = 0, rounds = scaled_by_effort(20); round < rounds; round++) {
        run plain, other;
        run_on(&plain, &cpu, 1, c->function, round);
        run_on(&other, &tested, 3, c->function, round);
        assert_true(plain.count > 0);
        assert_int_equal(plain.count, other.count);
        for (size_t i = 0; i < plain.count; i++) {
            figure x = plain.figures[i], y = other.figures[i];
            double slack = x.slack + y.slack, wanted = gc_from_bits(x.bits), got = gc_from_bits(y.bits);
            if (x.bits != y.bits && !(slack > 0 && isfinite(slack) && fabs(got - wanted) <= slack))
                fail_msg("round %d, %s [%ld]: %#lx (%a), where one CPU thread has %#lx (%a); slack %a", round,
                         x.name, x.index, y.bits, got, x.bits, wanted, slack);
        }
        free(plain.figures);
        free(other.figures);
    }
}

int main(int argc, char **argv) {
    open_test_device(&tested, argc, argv);
    gc_cpu_open(&cpu);
    seed = test_seed();
    struct CMUnitTest tests[GC_COUNT(checks)];
    size_t count = 0;
    for (int i = 0; i < GC_COUNT(checks); i++) {
        int first = 0;
        while (checks[first].function != checks[i].function)
            first++;
        if (first == i)
            tests[count++] = (struct CMUnitTest){checks[i].name, compare_devices, NULL, NULL, &checks[i]};
    }
    int failed = _cmocka_run_group_tests("ops", tests, count, NULL, NULL);
    gc_device_close(&tested);
    return failed;
}
