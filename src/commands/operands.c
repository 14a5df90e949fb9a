/* The user's operands: where they come from, and which types they have. shapes.c fits them together. */
#include "reference/pair.h"
#include "src/commands/shapes.h"

bool gc_find_array(const gc_run *run, const char *name, gc_tensor *tensor) {
    static const double nothing;
    for (int i = 0; i < run->array_count; i++) {
        const gc_array *array = &run->arrays[i].array;
        if (strcmp(name, run->arrays[i].name) != 0)
            continue;
        *tensor = (gc_tensor){.data = array->data ? array->data : (void *)&nothing,
                              .type = array->type,
                              .memory = array->memory,
                              .rank = array->rank};
        memcpy(tensor->shape, array->shape, sizeof tensor->shape);
        memcpy(tensor->stride, array->stride, sizeof tensor->stride);
        return true;
    }
    return false;
}

/* With a CASE, an option that names no file names one of the case's arrays. */
static gc_tensor read_operand(gc_run *run, const char *option, const char *member, const char *source,
                              bool required) {
    const gc_words *arguments = &run->options.arguments;
    const char *archive =
        arguments->count && run->command != gc_command_named("tolerance") ? arguments->at[0] : NULL;
    gc_tensor tensor = {0};
    if (gc_find_array(run, option, &tensor))
        return tensor;
    if (source && !(archive && !gc_path_exists(source) && !strpbrk(source, ":/")))
        gc_read_tensor(&run->arena, source, &tensor, run->error);
    else if (archive && (source || member))
        gc_read_member(&run->arena, archive, source ? source : member, !required && !source, &tensor,
                       run->error);
    else if (required)
        gc_fail(run->error, GC_BAD_INPUT, "%s is missing: give --%s FILE%s", member, option,
                option[0] == 'c' ? ", since beta is not 0" : "");
    return tensor;
}

static int64_t element_count(const gc_tensor *t) {
    int64_t count = 1;
    for (int i = 0; i < t->rank; i++)
        count *= t->shape[i];
    return count;
}

/* For a dense tensor. */
static bool holds_only(const gc_tensor *t, gc_type type) {
    for (int64_t i = 0, count = element_count(t); i < count; i++)
        if (!gc_same_bits(gc_round(gc_load(t->data, t->type, i), type), gc_load(t->data, t->type, i)))
            return false;
    return true;
}

static bool needs_f64(const gc_tensor *t) {
    return t->data && t->typing != GC_TYPED && !holds_only(t, GC_F32) &&
           (t->all_exact || t->typing == GC_INTEGERS || t->digits.significant > 9);
}

static gc_type first_stated_type(const gc_list *option, const gc_tensor *x, const gc_tensor *y) {
    return option->count                      ? (gc_type)option->at[0]
           : x->data && x->typing == GC_TYPED ? x->type
           : y->data && y->typing == GC_TYPED ? y->type
                                              : GC_DEFAULT_TYPE;
}

static void convert(gc_run *run, gc_tensor *t, gc_type type) {
    gc_matrix from = gc_row_major(t->data, t->type, GC_HOST, element_count(t), 1);
    gc_matrix to = gc_new_matrix(&run->arena, GC_HOST, type, from.rows, 1, run->error);
    gc_copy_matrix(NULL, to, from, run->error);
    t->data = to.data;
    t->type = type;
}

static bool is_dense_on_host(const gc_tensor *t) {
    int64_t last = 0;
    for (int i = 0; i < t->rank; i++)
        last += t->stride[i] < 0 ? INT32_MAX : (t->shape[i] - 1) * t->stride[i];
    return t->memory == GC_HOST && (last + 1 == element_count(t) || !element_count(t));
}

/* Decimals are rounded to their type. Any other value must be one of that type already: it may have been
 * widened for saving, as bf16 often is, but gemmcheck never changes it. */
static void give_type(gc_run *run, gc_tensor *t, const char *name, gc_type type, const char *option) {
    if (!t->data || gc_failed(run->error))
        return;
    int round_trip_digits = (int)ceil(1 + gc_precision(type) * log10(2));
    bool is_result = name[0] == 'D' || name[0] == 'E';
    if (t->digits.significant >= round_trip_digits && t->digits.decimals >= t->digits.significant + 8)
        t->digits = (gc_digits){0};
    if (t->all_exact && !is_result)
        t->digits = (gc_digits){0};
    if (t->type == type)
        return;
    if (t->typing == GC_DECIMALS || (is_dense_on_host(t) && holds_only(t, type)))
        convert(run, t, type);
    else
        gc_fail(run->error, GC_BAD_INPUT,
                "%s holds %s values that are not %s: give the very operands of the call, or state another %s",
                name, t->typing == GC_TYPED ? gc_type_names[t->type] : "integer", gc_type_names[type],
                option);
}

static void settle_types(gc_run *run, gc_operands *x, bool judged) {
    const gc_options *o = &run->options;
    if (o->types.count > 1 || o->out_types.count > 1)
        gc_fail(run->error, GC_BAD_INPUT, "%s takes one --type and one --out-type", run->command->help.name);
    const gc_tensor none = {0};
    gc_type type = first_stated_type(&o->types, &x->a, &x->b),
            out_type = first_stated_type(&o->out_types, &x->d, judged ? &x->c : &none);
    if (!type && judged) {
        type = out_type                                                   ? out_type
               : needs_f64(&x->a) || needs_f64(&x->b) || needs_f64(&x->d) ? GC_F64
                                                                          : GC_F32;
        json_array_append_new(
            x->notes, gc_json_text("A and B do not state their type, so %s was assumed; --type sets another.",
                                   gc_type_names[type]));
    }
    type = type ? type : GC_F64;
    /* Operands of two types are multiplied in one that holds both. */
    if (!o->types.count && x->a.typing == GC_TYPED && x->b.typing == GC_TYPED && x->a.type != x->b.type)
        type = x->a.type == GC_F64 || x->b.type == GC_F64 ? GC_F64 : GC_F32;
    out_type = out_type ? out_type : type;
    give_type(run, &x->a, "A", type, "--type");
    give_type(run, &x->b, "B", type, "--type");
    give_type(run, &x->c, "C", x->c.typing == GC_TYPED ? x->c.type : out_type, "--out-type");
    give_type(run, &x->d, "D", out_type, "--out-type");
    give_type(run, &x->expected, "Expected",
              x->expected.typing == GC_TYPED ? x->expected.type
              : needs_f64(&x->expected)      ? GC_F64
                                             : out_type,
              "--out-type");
}

gc_operands gc_read_operands(gc_run *run, bool needs_d) {
    const gc_options *o = &run->options;
    if (o->arguments.count > 1)
        gc_fail(run->error, GC_BAD_INPUT,
                "unexpected argument '%s': give one CASE, or files with --a, --b and so on",
                o->arguments.at[1]);
    gc_operands x = {.notes = json_array()};
    x.a = read_operand(run, "a", "A", o->a, true);
    x.b = read_operand(run, "b", "B", o->b, true);
    if (needs_d) {
        x.d = read_operand(run, "d", "D", o->d, true);
        x.expected = read_operand(run, "expected", NULL, o->expected, false);
    }
    x.c = read_operand(run, "c", "C", o->c, o->beta != 0);
    if (!gc_failed(run->error))
        settle_types(run, &x, run->command != &gc_exact_command);
    if (!gc_failed(run->error))
        gc_fit_shapes(o, &x, run->error);
    return x;
}

gc_problem gc_batch_problem(const gc_run *run, const gc_operands *x, int64_t batch) {
    return (gc_problem){gc_batch_matrix(&x->a, batch), gc_batch_matrix(&x->b, batch),
                        x->c.data ? gc_batch_matrix(&x->c, batch) : (gc_matrix){0}, run->options.alpha,
                        run->options.beta};
}
