/* gemmcheck exact */
#include "reference/exact.h"
#include "reference/complex_exact.h"
#include "reference/lines.h"
#include "src/commands/common/batch_queue.h"
#include "src/commands/common/operand_fusion.h"
#include "src/commands/common/operands.h"
#include "src/commands/exact/long_values.h"
#include "src/commands/exact/output_codes.h"
#include "src/formats/atomic_file.h"
#include "src/formats/write.h"

static gc_tensor make_output(gc_run *run, gc_tensor shape, gc_type widest) {
    gc_tensor output = {.type = run->options.round ? run->options.round : widest, .rank = shape.rank};
    double count = 1;
    for (int i = shape.rank - 1; i >= 0; i--) {
        output.shape[i] = shape.shape[i];
        output.stride[i] = (int64_t)count;
        count = fmin(count * (double)shape.shape[i], 0x1p62);
    }
    output.data = gc_new_matrix(&run->arena, GC_HOST, output.type, (int64_t)count, 1, run->error).data;
    return output;
}

static void compute_complex(gc_run *run, const gc_problem *part, gc_matrix output) {
    gc_arena arena = {.device = &run->device};
    gc_case stated = gc_stated_case(&run->options, gc_plain_signature(part->a.type, output.type));
    gc_complex_problem problem = gc_complex_problem_of(&arena, part, stated.alpha_imag, stated.beta_imag,
                                                       stated.conjugates, run->error);
    gc_matrix packed = gc_new_matrix(&arena, GC_HOST, output.type, output.rows, output.cols, run->error);
    if (packed.data)
        gc_complex_exact(
            &run->device, &problem,
            gc_row_major(packed.data, gc_part_type(packed.type), GC_HOST, packed.rows, 2 * packed.cols),
            (gc_matrix){0}, run->error);
    if (!gc_failed(run->error))
        gc_copy_matrix(&run->device, output, packed, run->error);
    gc_arena_free(&arena);
}

static bool is_rounded_as_codes(gc_type type, gc_fusion fusion, double d_scale) {
    return d_scale != 1 || !gc_has_fast_path(gc_part_type(type)) || gc_is_fused(fusion);
}

/* The exact product keeps a survey and a plan of each row and column, beside the tiles that it fits to the
 * limit. So half the limit goes to the lines of one block, and half to its tiles. Returns how many codes were
 * beyond the output's range. */
static int64_t compute_in_blocks(gc_run *run, const gc_problem *p, gc_fusion fusion, double d_scale,
                                 gc_matrix output) {
    gc_device *device = &run->device;
    size_t limit = device->memory_limit;
    int64_t side = gc_max((int64_t)(limit / 4 / (sizeof(gc_survey) + sizeof(gc_line))), 1);
    bool is_complex = gc_is_complex(output.type);
    bool as_codes = is_rounded_as_codes(output.type, fusion, d_scale);
    /* Codes are rounded from two doubles for each element, which get a quarter; complex numbers from six. */
    side = as_codes ? gc_min(side / 2 + 1, (int64_t)sqrt((double)limit / 80)) : side;
    side = is_complex ? gc_min(side / 2 + 1, (int64_t)sqrt((double)limit / 240)) : side;
    int64_t beyond = 0;
    device->memory_limit = limit / 2;
    for (int64_t row = 0; row < output.rows; row += side)
        for (int64_t col = 0; col < output.cols && !gc_should_stop(run); col += side) {
            int64_t rows = gc_min(side, output.rows - row), cols = gc_min(side, output.cols - col);
            gc_problem part = gc_problem_block(*p, row, col, rows, cols);
            gc_matrix block = gc_block(output, row, col, rows, cols);
            if (is_complex)
                compute_complex(run, &part, block);
            else if (as_codes)
                beyond += gc_exact_codes(
                    device, &part, (gc_fusion){fusion.bias ? fusion.bias + col : NULL, fusion.activation},
                    d_scale, block, run->error);
            else
                gc_exact(device, &part, block, (gc_matrix){0}, run->error);
        }
    device->memory_limit = limit;
    return beyond;
}

static int64_t compute_batch(gc_run *run, const gc_operands *x, int64_t batch, gc_matrix output) {
    gc_arena arena = {0};
    gc_problem problem = gc_problem_in_parts(run, &arena, x, batch);
    int64_t beyond = compute_in_blocks(run, &problem, gc_batch_fusion(x, batch), x->d_scale, output);
    gc_arena_free(&arena);
    return beyond;
}

/* Only plain numbers are rounded straight from a stack. Anything else goes together where it is one product.
 */
static int64_t count_together(const gc_run *run, const gc_operands *x, const gc_batch_queue *queue) {
    if (x->coded_a.is_rounded || x->coded_b.is_rounded)
        return 0;
    int64_t count = queue->count;
    gc_fusion fusion = gc_batch_fusion(x, *queue->batches);
    for (int64_t i = 1; i < count && is_rounded_as_codes(queue->parts->d.type, fusion, x->d_scale); i++)
        if (queue->parts[i].problem.b.data != queue->parts->problem.b.data ||
            queue->parts[i].d.rows != queue->parts->d.rows ||
            gc_batch_fusion(x, queue->batches[i]).bias != fusion.bias)
            count = i;
    return gc_count_stackable(&run->device, queue->parts, count, 0, sizeof(gc_survey) + sizeof(gc_line));
}

static int64_t compute_together(gc_run *run, const gc_operands *x, const gc_batch_queue *queue,
                                int64_t count) {
    gc_device *device = &run->device;
    const gc_matrix *like = &queue->parts->d;
    gc_fusion fusion = gc_batch_fusion(x, *queue->batches);
    bool as_codes = is_rounded_as_codes(like->type, fusion, x->d_scale);
    gc_arena arena = {.device = device};
    gc_stacked s = gc_stack_operands(&arena, queue->parts, count, run->error);
    gc_matrix in_place = gc_results_as_one(queue->parts, count);
    gc_matrix all = in_place.data ? in_place
                                  : gc_new_matrix(&arena, like->memory, like->type, s.problem.a.rows,
                                                  like->cols, run->error);
    size_t limit = device->memory_limit;
    int64_t beyond = 0;
    device->memory_limit = limit / 2;
    if (as_codes)
        beyond = compute_in_blocks(run, &s.problem, fusion, x->d_scale, all);
    else
        gc_exact_of_stack(device, NULL, &(gc_stack){s.problem, .parts = s.parts_of_b}, all, (gc_matrix){0},
                          run->error);
    device->memory_limit = limit;
    for (int64_t i = 0; i < count && !in_place.data && !gc_should_stop(run); i++) {
        gc_matrix own = queue->parts[i].d;
        gc_copy_matrix(device, own, gc_block(all, i * s.rows_each, 0, own.rows, own.cols), run->error);
    }
    gc_arena_free(&arena);
    return beyond;
}

static int64_t compute_batches(gc_run *run, const gc_operands *x, const gc_tensor *output) {
    gc_arena arena = {0};
    gc_batch_queue queue = gc_open_batch_queue(&arena, run, x, output);
    int64_t beyond = 0;
    for (int64_t taken = 0; gc_advance_batch_queue(&queue, taken);) {
        taken = gc_max(count_together(run, x, &queue), 1);
        beyond += taken > 1 ? compute_together(run, x, &queue, taken)
                            : compute_batch(run, x, *queue.batches, queue.parts->d);
    }
    gc_arena_free(&arena);
    return beyond;
}

static void clear_rows_from(gc_run *run, gc_matrix output, int64_t first) {
    static const double zero;
    gc_matrix zeros = {(void *)&zero, GC_F64, GC_HOST, output.rows - first, output.cols, 0, 0};
    if (zeros.rows && zeros.cols)
        gc_copy_matrix(&run->device, gc_block(output, first, 0, zeros.rows, zeros.cols), zeros, run->error);
}

static json_t *describe_overflow(int64_t count, const gc_type_info *type) {
    return gc_json_text("%ld of its elements are beyond the range of %s, and %s.", count, type->name,
                        type->has_inf   ? "became Inf"
                        : type->has_nan ? "became NaN"
                                        : "were clipped to it");
}

static json_t *run_exact(gc_run *run) {
    const char *path = run->options.output;
    gc_tensor output = {0};
    bool to_array = gc_find_array(run, "output", &output);
    if (path)
        gc_require_writable(path, run->error);
    else if (!to_array)
        gc_fail(run->error, GC_BAD_INPUT, "say where the result goes: -o R.npy");
    if (to_array && !gc_type_serves(gc_part_type(output.type), GC_AS_OUTPUT) &&
        !gc_type_serves(output.type, GC_AS_OUTPUT_CODES))
        gc_fail(run->error, GC_BAD_INPUT, "%s cannot be the type of a result", gc_type_names[output.type]);
    gc_operands x = gc_read_operands(run, GC_TO_MULTIPLY);
    if (gc_failed(run->error)) {
        json_decref(x.notes);
        return NULL;
    }
    output = to_array ? output : make_output(run, x.result_shape, gc_is_complex(x.a.type) ? GC_C128 : GC_F64);
    gc_require_fitting_scalars(&run->options, x.a.type, output.type, run->error);
    gc_tensor view = gc_as_result(&x, output, "the output", run->error);
    gc_run_device(run, gc_is_worth_a_gpu(&x));
    int64_t beyond = compute_batches(run, &x, &view);
    if (x.offsets.data && !gc_should_stop(run))
        clear_rows_from(run, gc_batch_matrix(&view, 0), gc_first_row_of(&x.coded_a, x.batches));
    if (x.d_scale != 1)
        json_array_append_new(
            x.notes, gc_json_text("The result holds codes: each value is its code times %.9g.", x.d_scale));
    if (beyond)
        json_array_append_new(x.notes, describe_overflow(beyond, gc_info_of(output.type)));
    if (path && !to_array && !gc_should_stop(run))
        gc_write_npy(path, &output, run->error);
    json_t *shape = json_array();
    for (int i = 0; i < output.rank; i++)
        json_array_append_new(shape, json_integer(output.shape[i]));
    return json_pack("{so ss so so}", "output", gc_json_text("%s", path ? path : "the array"), "type",
                     gc_type_names[output.type], "shape", shape, "notes", x.notes);
}

static void render(gc_page *page, const json_t *document) {
    if (!json_is_true(json_object_get(document, "interrupted")))
        gc_paragraph(page, GC_BOTH, "Wrote the exact result, correctly rounded to %s, to %s.",
                     gc_text_at(document, "type"), gc_text_at(document, "output"));
    const json_t *notes = json_object_get(document, "notes");
    for (size_t i = 0; i < json_array_size(notes); i++)
        gc_bullet(page, GC_BOTH, "%s", json_string_value(json_array_get(notes, i)));
}

const gc_command gc_exact_command = {
    {"exact", "--a FILE --b FILE -o R.npy\nCASE -o R.npy", "What is the correctly rounded answer?",
     "  gemmcheck exact --a A.npy --b B.npy -o R.npy\n"
     "  gemmcheck exact --a A.npy --b B.npy --c C.npy --beta 1 --round f32 -o R.npy\n"
     "  gemmcheck exact case.npz --type e4m3 --d-scale 0.5 --round e4m3 -o R.npy"},
    run_exact,
    render,
    NULL};
