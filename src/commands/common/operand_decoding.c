#include "src/commands/common/operand_decoding.h"
#include "src/commands/common/operand_codes.h"
#include "src/commands/common/operand_results.h"
#include "src/commands/common/operand_scales.h"
#include "src/commands/common/operand_types.h"
#include "src/problem/decode.h"

static bool is_code_type(gc_type type) {
    return type && !gc_has_fast_path(gc_part_type(type));
}

static bool holds_codes(const gc_tensor *t) {
    return t->data && (t->typing == GC_BYTES || (t->typing == GC_TYPED && is_code_type(t->type)));
}

static bool is_encoded(const gc_coded_operand *x, gc_type shared_type) {
    const gc_encoding_options *o = x->options;
    return is_code_type(o->type ? o->type : shared_type) || o->packing || o->scale_type || o->block[0] ||
           o->swizzled || x->given.scale.data || x->given.zero.data || x->given.tensor_scale.data ||
           x->given.groups.data;
}

bool gc_has_encoding(const gc_coded_operand *x, const gc_tensor *given) {
    return is_encoded(x, GC_DEFAULT_TYPE) || holds_codes(given);
}

static bool holds_integers(const gc_tensor *t) {
    return t->data && t->typing == GC_INTEGERS && gc_own_type(t);
}

bool gc_is_quantised_product(const gc_options *o, const gc_operands *x) {
    gc_type type = gc_type_at(&o->types, 0), out_type = gc_type_at(&o->out_types, 0);
    bool states_floats = type || out_type || o->a_encoding.type || o->b_encoding.type;
    return is_encoded(&x->coded_a, type) || is_encoded(&x->coded_b, type) || x->given_d_scale.data ||
           is_code_type(out_type) || holds_codes(&x->a) || holds_codes(&x->b) || holds_codes(&x->c) ||
           holds_codes(&x->d) || holds_codes(&x->expected) ||
           (!states_floats && holds_integers(&x->d) && holds_integers(&x->a) && holds_integers(&x->b));
}

/* ---- A and B ---- */

/* An odd K leaves half a byte unused. */
static void drop_spare_nibble(gc_coded_operand *x, const gc_coded_operand *other) {
    int64_t *terms = &x->codes.shape[gc_term_axis(x, &x->codes)];
    if (x->options->packing == GC_NIBBLES && *terms % 2 == 0 &&
        *terms == other->codes.shape[gc_term_axis(other, &other->codes)] + 1)
        --*terms;
}

static void suggest_packing(gc_error *error, const gc_coded_operand *x, const gc_coded_operand *other) {
    int64_t terms = x->codes.shape[gc_term_axis(x, &x->codes)],
            wanted = other->codes.shape[gc_term_axis(other, &other->codes)];
    size_t length = strlen(error->message);
    if (terms && !x->encoding.packing && !gc_has_fast_path(x->encoding.type) &&
        (wanted == 2 * terms || wanted == 4 * terms || wanted == 8 * terms))
        snprintf(error->message + length, sizeof error->message - length,
                 "; if each element of %c holds several codes, pass --%c-pack", x->letter, x->prefix);
}

/* A wrong shape is reported before the scales that it would make misfit. */
static void require_shapes_fit(gc_run *run, const gc_operands *x) {
    gc_operands trial = *x;
    trial.a = x->coded_a.codes;
    trial.b = x->coded_b.codes;
    gc_fit_shapes(&run->options, &trial, run->error);
    if (gc_failed(run->error)) {
        suggest_packing(run->error, &x->coded_a, &x->coded_b);
        suggest_packing(run->error, &x->coded_b, &x->coded_a);
    }
}

/* With groups, a table of A has a row for each of its rows, or one for all. */
static gc_matrix batch_table(const gc_coded_operand *x, const gc_tensor *tables, int64_t batch) {
    gc_matrix table = tables->data ? gc_batch_matrix(tables, batch) : (gc_matrix){0};
    return table.data && x->encoding.block_lines == 1 ? gc_rows_of_batch(x, table, batch) : table;
}

gc_scales gc_batch_scales(const gc_coded_operand *x, int64_t batch) {
    return (gc_scales){x->encoding, batch_table(x, &x->scales, batch), batch_table(x, &x->zeros, batch),
                       x->groups};
}

static bool is_its_codes(const gc_coded_operand *x) {
    return !gc_is_scaled(&x->encoding) && !x->encoding.has_zeros;
}

/* False if some value does not fit the type. */
static bool decode(gc_run *run, const gc_coded_operand *x, gc_type type, gc_tensor *values) {
    if (is_its_codes(x) && x->codes.type == type) {
        *values = x->codes;
        return true;
    }
    *values = gc_new_tensor_in(run, x->codes.memory, &x->codes, type);
    gc_tensor to = gc_lines_by_terms(x, *values), from = gc_lines_by_terms(x, x->codes);
    bool exact = true;
    for (int64_t batch = 0; values->data && batch < gc_tensor_batches(&to) && (exact || type == GC_F64);
         batch++) {
        gc_scales scales = gc_batch_scales(x, batch);
        gc_matrix decoded = gc_batch_matrix(&to, batch), codes = gc_batch_matrix(&from, batch);
        exact &= codes.memory == GC_HOST
                     ? gc_decode_values(decoded, codes, &scales)
                     : gc_decode_on_gpu(&run->device, decoded, codes, &scales, run->error);
    }
    return exact;
}

static void decode_both(gc_run *run, gc_operands *x) {
    if (!decode(run, &x->coded_a, GC_F32, &x->a) || !decode(run, &x->coded_b, GC_F32, &x->b)) {
        x->coded_a.is_rounded = !decode(run, &x->coded_a, GC_F64, &x->a);
        x->coded_b.is_rounded = !decode(run, &x->coded_b, GC_F64, &x->b);
    }
}

/* Gives the codes and tables the batches of the product, as `values` has them. */
static void stretch_to_batches(gc_coded_operand *x, const gc_tensor *values) {
    x->line_codes = gc_lines_by_terms(x, x->codes);
    gc_tensor *all[] = {&x->line_codes, &x->scales, &x->zeros};
    for (int i = 0; i < GC_COUNT(all); i++)
        if (all[i]->data)
            gc_broadcast(all[i], values, 2);
}

/* ---- The whole ---- */

/* Whether its type says all, so that nothing on the host need look at its numbers. */
static bool is_as_stated(const gc_tensor *t, gc_type stated) {
    return (t->typing == GC_TYPED || (t->typing == GC_INTEGERS && t->type != GC_F64)) &&
           (!stated || stated == t->type);
}

static bool is_decoded_on_gpu(const gc_options *o, const gc_coded_operand *x, const gc_tensor *stored) {
    return is_as_stated(stored, x->options->type ? x->options->type : gc_type_at(&o->types, 0)) &&
           gc_type_bits(stored->type) >= 8 && !x->options->packing && !x->given.groups.data;
}

/* Everything else is read on the host, and so is all for the exact product, which may need the codes again.
 */
static void bring_to_host(gc_run *run, gc_operands *x, bool judged) {
    const gc_options *o = &run->options;
    gc_given_encoding *a = &x->coded_a.given, *b = &x->coded_b.given;
    bool stays = judged && x->may_stay_on_gpu;
    gc_tensor *all[] = {stays && is_decoded_on_gpu(o, &x->coded_a, &x->a) ? NULL : &x->a,
                        stays && is_decoded_on_gpu(o, &x->coded_b, &x->b) ? NULL : &x->b,
                        stays && x->c.typing == GC_TYPED && gc_has_fast_path(x->c.type) ? NULL : &x->c,
                        stays && is_as_stated(&x->d, gc_type_at(&o->out_types, 0)) ? NULL : &x->d,
                        &x->expected,
                        &x->given_d_scale,
                        &a->scale,
                        &a->zero,
                        &a->tensor_scale,
                        &b->scale,
                        &b->zero,
                        &b->tensor_scale,
                        &b->groups};
    for (int i = 0; i < GC_COUNT(all); i++)
        if (all[i])
            *all[i] = gc_on_host(run, *all[i]);
}

static void add_notes(gc_operands *x, const gc_coded_operand *coded, bool type_is_assumed) {
    json_array_append_new(x->notes, gc_json_text("%s", gc_describe_operand(coded).text));
    if (type_is_assumed)
        json_array_append_new(x->notes, gc_json_text("%c does not state its type; --%c-type sets another.",
                                                     coded->letter, coded->prefix));
}

void gc_decode_operands(gc_run *run, gc_operands *x, bool judged) {
    const gc_options *o = &run->options;
    gc_coded_operand *a = &x->coded_a, *b = &x->coded_b;
    x->is_quantised = true;
    bring_to_host(run, x, judged);
    if (gc_failed(run->error))
        return;
    /* Kernels take their scales as f32. The exact product keeps every digit of a text. */
    gc_type text_type = judged && !(x->d.typing == GC_TYPED && x->d.type == GC_F64) ? GC_F32 : GC_F64;
    bool a_is_text = x->a.typing == GC_DECIMALS, b_is_text = x->b.typing == GC_DECIMALS;
    gc_settle_digits(x);
    gc_take_codes(run, a, &x->a, text_type);
    gc_take_codes(run, b, &x->b, text_type);
    if (gc_failed(run->error))
        return;
    drop_spare_nibble(a, b);
    drop_spare_nibble(b, a);
    require_shapes_fit(run, x);
    gc_take_scales(run, a, text_type);
    gc_take_scales(run, b, text_type);
    x->d_scale = gc_single_scale(run, &x->given_d_scale, "--d-scale", text_type);
    gc_settle_result_codes(run, x);
    if (!gc_failed(run->error))
        decode_both(run, x);
    if (gc_failed(run->error))
        return;
    /* The digits of codes say nothing about scaled values. */
    x->a.digits = is_its_codes(a) ? x->a.digits : (gc_digits){0};
    x->b.digits = is_its_codes(b) ? x->b.digits : (gc_digits){0};
    gc_fit_shapes(o, x, run->error);
    stretch_to_batches(a, &x->a);
    stretch_to_batches(b, &x->b);
    add_notes(x, a, a_is_text && !o->types.count && !a->options->type);
    add_notes(x, b, b_is_text && !o->types.count && !b->options->type);
}
