#include "src/commands/common/operand_fusion.h"

/* A text states no type, and has that of a result of floats if its digits may be a print of one. */
static gc_type type_of_printed_bias(const gc_operands *x) {
    bool is_like_d = gc_has_fast_path(x->d.type) && !x->bias.clues[x->d.type].ruled_out;
    return is_like_d ? x->d.type : x->d.type == GC_F64 || gc_is_integer(x->d.type) ? GC_F64 : GC_F32;
}

/* One row, or one for each batch or group, with or without an axis for the rows. */
static void take_bias(gc_run *run, gc_operands *x, bool judged) {
    gc_tensor given = x->bias, bias = given.rank ? given : gc_with_axis(given, 0);
    int64_t cols = x->b.shape[x->b.rank - 1];
    if (given.typing == GC_BYTES) {
        gc_fail(run->error, GC_BAD_INPUT, "the bias holds bytes of no stated type: give its values");
        return;
    }
    bias = gc_transposed_if(bias, given.typing == GC_DECIMALS && bias.rank == 2 && bias.shape[0] == cols &&
                                      bias.shape[1] == 1);
    if (bias.rank == 1 || (bias.rank < x->b.rank && bias.shape[bias.rank - 2] != 1))
        bias = gc_with_axis(bias, bias.rank - 1);
    gc_tensor stretched = bias;
    if (bias.shape[bias.rank - 1] != cols || bias.shape[bias.rank - 2] != 1 ||
        !gc_broadcast(&stretched, &x->b, 2)) {
        gc_fail(
            run->error, GC_BAD_INPUT,
            "the bias is %s, but it needs one value for each of the %ld columns%s; any other addend is --c "
            "with --beta 1",
            gc_shape_text_of(&given).text, cols,
            x->offsets.data ? ", or such a row for each group"
            : x->batch_rank ? ", or such a row for each batch"
                            : "");
        return;
    }
    x->bias_type = given.typing == GC_DECIMALS && judged ? type_of_printed_bias(x) : GC_F64;
    bias = gc_on_host(run, bias);
    /* The judge takes packed rows. */
    gc_tensor packed = bias;
    for (int i = packed.rank - 1; i >= 0; i--)
        packed.stride[i] = i == packed.rank - 1 ? 1 : packed.stride[i + 1] * gc_max(packed.shape[i + 1], 1);
    x->bias = gc_new_tensor_like(run, &packed, GC_F64);
    for (int64_t batch = 0; !gc_failed(run->error) && batch < gc_tensor_batches(&bias); batch++) {
        gc_matrix from = gc_batch_matrix(&bias, batch), to = gc_batch_matrix(&x->bias, batch);
        for (int64_t col = 0; col < cols; col++)
            gc_set(&to, 0, col, gc_round(gc_get(&from, 0, col), x->bias_type));
    }
    x->bias.digits = given.all_exact && !given.has_short ? (gc_digits){0} : given.digits;
    gc_broadcast(&x->bias, &x->b, 2);
}

static const int64_t *read_group_ends(gc_run *run, const gc_operands *x) {
    gc_tensor t = gc_on_host(run, x->offsets);
    int64_t rows = x->a.shape[1], count = gc_tensor_size(&t), stride = 0, longest = 1;
    for (int i = 0; i < t.rank; i++)
        if (t.shape[i] != 1)
            stride = t.stride[i], longest = t.shape[i];
    if (count != x->batches || longest != count || t.typing == GC_BYTES || gc_is_complex(t.type))
        gc_fail(run->error, GC_BAD_INPUT,
                "the offsets are %s, but B has %ld groups: give the row at which each ends%s",
                gc_shape_text_of(&t).text, x->batches,
                count == x->batches + 1 ? ", without a leading 0" : "");
    int64_t *ends = gc_new(&run->arena, x->batches + 1, sizeof *ends, run->error);
    for (int64_t g = 0; !gc_failed(run->error) && g < count; g++) {
        double end = gc_load(t.data, t.type, g * stride);
        int64_t start = g ? ends[g - 1] : 0;
        if (end >= (double)start && end <= (double)rows && end == rint(end))
            ends[g] = (int64_t)end;
        else
            gc_fail(
                run->error, GC_BAD_INPUT,
                "offsets[%ld] is %g, but it must be a whole number from %ld to %ld: each is the row of A at "
                "which a group ends, and not the group's size",
                g, end, start, rows);
    }
    return gc_failed(run->error) ? NULL : ends;
}

/* A group may start within a block of rows, so each row gets its own copy of the block's entries. */
static void give_each_row_its_table(gc_run *run, gc_coded_operand *a, const gc_tensor *values) {
    gc_tensor *tables[] = {&a->scales, &a->zeros};
    int64_t rows = values->shape[1];
    if (a->encoding.block_lines == 1 || a->encoding.block_lines >= rows)
        return;
    for (int i = 0; i < GC_COUNT(tables); i++) {
        if (!tables[i]->data)
            continue;
        gc_matrix from = gc_batch_matrix(tables[i], 0),
                  to = gc_new_matrix(&run->arena, GC_HOST, GC_F64, rows, from.cols, run->error);
        for (int64_t row = 0; to.data && row < rows; row++)
            for (int64_t col = 0; col < to.cols; col++)
                gc_set(&to, row, col, gc_get(&from, row / a->encoding.block_lines, col));
        *tables[i] = gc_tensor_of(to);
        gc_broadcast(tables[i], values, 2);
    }
    a->encoding.block_lines = 1;
}

static void take_offsets(gc_run *run, gc_operands *x) {
    const int64_t *ends = x->coded_a.group_ends = read_group_ends(run, x);
    if (!ends)
        return;
    if (x->is_quantised)
        give_each_row_its_table(run, &x->coded_a, &x->a);
    int64_t used = x->batches ? ends[x->batches - 1] : 0;
    if (used < x->a.shape[1])
        json_array_append_new(x->notes,
                              gc_json_text("The last %ld of the %ld rows are in no group, and were left out.",
                                           x->a.shape[1] - used, x->a.shape[1]));
}

static bool has_fusion(const gc_operands *x) {
    return x->bias.data || x->activation || x->offsets.data;
}

void gc_take_fusion(gc_run *run, gc_operands *x, bool judged) {
    if (gc_failed(run->error) || !has_fusion(x))
        return;
    if (x->offsets.data)
        take_offsets(run, x);
    if (x->bias.data && !gc_failed(run->error))
        take_bias(run, x, judged);
    gc_tensor *all[] = {&x->a, &x->b, &x->c, &x->d, &x->expected};
    for (int i = 0; i < GC_COUNT(all) && !x->may_stay_on_gpu && !gc_failed(run->error); i++)
        *all[i] = gc_on_host(run, *all[i]);
}

gc_fusion gc_batch_fusion(const gc_operands *x, int64_t batch) {
    return (gc_fusion){x->bias.data ? gc_batch_matrix(&x->bias, batch).data : NULL, x->activation};
}

void gc_refuse_fusion(const gc_operands *x, const char *what, gc_error *error) {
    if (has_fusion(x))
        gc_fail(error, GC_BAD_INPUT, "%s cannot go with %s", what,
                x->bias.data    ? "a bias (--bias, or the CASE's array of that name)"
                : x->activation ? "--activation"
                                : "groups (--offsets, or the CASE's array of that name)");
}
