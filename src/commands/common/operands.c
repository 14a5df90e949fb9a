#include "src/commands/common/operands.h"
#include "src/commands/common/operand_decoding.h"
#include "src/commands/common/operand_fusion.h"
#include "src/commands/common/operand_types.h"
#include "src/formats/read.h"
#include <strings.h>

/* With a CASE, an option that names no file names one of the case's arrays. */
static gc_tensor read_operand(gc_run *run, const char *archive, const char *option, const char *member,
                              const char *source, bool required) {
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

/* "bias", "layer.safetensors:bias" and "saved/bias.npy" all stand for a CASE's bias. */
static bool stands_for(const char *source, const char *member) {
    const char *name = source;
    for (const char *at = source; *at; at++)
        name = *at == '/' || *at == ':' ? at + 1 : name;
    size_t length = strlen(member);
    return !strncasecmp(name, member, length) && (!name[length] || !strcmp(name + length, ".npy"));
}

static bool is_named_by_an_option(const gc_options *o, const char *member) {
    gc_sources sources = gc_operand_sources(o);
    for (int i = 0; i < GC_COUNT(sources.at); i++)
        if (sources.at[i] && stands_for(sources.at[i], member))
            return true;
    return false;
}

/* An array of a CASE that an option names fills no other role. */
static gc_tensor read_unless_taken(gc_run *run, const char *archive, const char *option, const char *member,
                                   const char *source) {
    return read_operand(run, archive, option, is_named_by_an_option(&run->options, member) ? NULL : member,
                        source, false);
}

/* An array that a CASE need not have. The option may also be a number. */
static gc_tensor read_optional(gc_run *run, const char *archive, char prefix, const char *what,
                               const char *source) {
    char option[32], member[32];
    snprintf(option, sizeof option, "%c-%s", prefix, what);
    snprintf(member, sizeof member, "%c_%s", prefix - 'a' + 'A', what);
    for (char *dash = member; (dash = strchr(dash, '-'));)
        *dash = '_';
    double number;
    if (source && !gc_path_exists(source) && !gc_parse_real(source, &number)) {
        double *kept = gc_new(&run->arena, 1, sizeof *kept, run->error);
        if (kept)
            *kept = number;
        return (gc_tensor){.data = kept, .type = GC_F64, .typing = GC_DECIMALS, .all_exact = true};
    }
    return read_unless_taken(run, archive, option, member, source);
}

static void read_encoding(gc_run *run, const char *archive, gc_coded_operand *x, gc_operand_use use) {
    const gc_encoding_options *o = x->options;
    x->given.scale = read_optional(run, archive, x->prefix, "scale", o->scale);
    x->given.zero = read_optional(run, archive, x->prefix, "zero", o->zero);
    x->given.tensor_scale = read_optional(run, archive, x->prefix, "tensor-scale", o->tensor_scale);
    if (x->letter == 'B')
        x->given.groups = read_optional(run, archive, x->prefix, "groups", o->groups);
    if (use == GC_TO_JUDGE)
        x->unquantised = read_optional(run, archive, x->prefix, "unquantised", o->unquantised);
}

/* f64 holds values, and never codes, so a CASE's D_scale is not for it. */
static bool result_may_be_scaled(const gc_run *run, gc_operand_use use) {
    gc_tensor output = {.type = run->options.round};
    gc_find_array(run, "output", &output);
    return use == GC_TO_JUDGE || (output.type && output.type != GC_F64);
}

/* Gives it the orientation and the batches of `values`. */
static void fit_unquantised(gc_run *run, gc_coded_operand *x, const gc_tensor *values) {
    gc_tensor given = x->unquantised, *t = &x->unquantised;
    if (!t->data || gc_failed(run->error))
        return;
    if (t->typing == GC_BYTES)
        gc_fail(run->error, GC_BAD_INPUT, "the unquantised %c holds bytes of no stated type", x->letter);
    *t = gc_has_fast_path(t->type) ? *t : gc_converted(run, t, GC_F64);
    *t = t->rank == 1 ? gc_with_axis(*t, x->letter == 'B') : gc_transposed_if(*t, x->is_transposed);
    gc_tensor wanted = gc_transposed_if(*values, x->is_transposed);
    int last = values->rank - 1;
    if (!given.rank || !gc_broadcast(t, values, 2) || t->shape[last] != values->shape[last] ||
        t->shape[last - 1] != values->shape[last - 1])
        gc_fail(run->error, GC_BAD_INPUT, "the unquantised %c is %s, but %c has %s values", x->letter,
                gc_shape_text_of(&given).text, x->letter, gc_shape_text_of(&wanted).text);
}

static bool has_complex_operand(const gc_options *o, const gc_operands *x) {
    return gc_is_complex(x->a.type) || gc_is_complex(x->b.type) || gc_is_complex(gc_type_at(&o->types, 0)) ||
           gc_is_complex(o->a_encoding.type) || gc_is_complex(o->b_encoding.type);
}

static void refuse_what_needs_real_numbers(const gc_operands *x, gc_error *error) {
    if (x->bias.data)
        gc_fail(error, GC_BAD_INPUT, "a complex product takes no bias: give it as --c, with --beta 1");
    if (gc_has_encoding(&x->coded_a, &x->a) || gc_has_encoding(&x->coded_b, &x->b) || x->given_d_scale.data ||
        x->c.typing == GC_BYTES || x->coded_a.unquantised.data || x->coded_b.unquantised.data)
        gc_fail(error, GC_BAD_INPUT,
                "a complex product cannot be quantised: it takes no codes, scales, zero points or packing");
}

static void refuse_complex_results(const gc_options *o, const gc_operands *x, gc_error *error) {
    const gc_type results[] = {gc_type_at(&o->out_types, 0), x->c.type, x->d.type, x->expected.type};
    for (int i = 0; i < GC_COUNT(results); i++)
        gc_require_fitting_scalars(o, x->a.type, results[i], error);
    const gc_coded_operand *a = &x->coded_a, *b = &x->coded_b;
    const gc_tensor *others[] = {&x->bias,          &x->offsets,
                                 &x->given_d_scale, &a->given.scale,
                                 &a->given.zero,    &a->given.tensor_scale,
                                 &a->unquantised,   &b->given.scale,
                                 &b->given.zero,    &b->given.tensor_scale,
                                 &b->unquantised,   &b->given.groups};
    for (int i = 0; i < GC_COUNT(others); i++)
        if (gc_is_complex(others[i]->type))
            gc_fail(error, GC_BAD_INPUT,
                    "A and B are real, so a bias, a scale or any other array must be real too");
}

gc_operands gc_read_operands(gc_run *run, gc_operand_use use) {
    const gc_options *o = &run->options;
    if (o->arguments.count > 1)
        gc_fail(run->error, GC_BAD_INPUT,
                "unexpected argument '%s': give one CASE, or files with --a, --b and so on",
                o->arguments.at[1]);
    const char *archive = o->arguments.count && use != GC_TO_MODEL ? o->arguments.at[0] : NULL;
    if (o->types.count > 1 || o->out_types.count > 1)
        gc_fail(run->error, GC_BAD_INPUT, "%s takes one --type and one --out-type", run->command->help.name);
    gc_operands x = {.notes = json_array(),
                     .coded_a = {.letter = 'A',
                                 .prefix = 'a',
                                 .is_transposed = o->transpose_a,
                                 .terms_first = o->transpose_a,
                                 .options = &o->a_encoding},
                     .coded_b = {.letter = 'B',
                                 .prefix = 'b',
                                 .is_transposed = o->transpose_b,
                                 .terms_first = !o->transpose_b,
                                 .options = &o->b_encoding},
                     .d_scale = 1};
    x.a = read_operand(run, archive, "a", "A", o->a, true);
    x.b = read_operand(run, archive, "b", "B", o->b, true);
    if (use == GC_TO_JUDGE) {
        x.d = read_operand(run, archive, "d", "D", o->d, !o->kernel);
        x.expected = read_operand(run, archive, "expected", NULL, o->expected, false);
    }
    x.c = read_operand(run, archive, "c", "C", o->c, o->beta != 0 || o->beta_imag != 0);
    x.bias = read_unless_taken(run, archive, "bias", "bias", o->bias);
    x.offsets = read_unless_taken(run, archive, "offsets", "offsets", o->offsets);
    x.activation = o->activation;
    read_encoding(run, archive, &x.coded_a, use);
    read_encoding(run, archive, &x.coded_b, use);
    bool may_be_scaled = result_may_be_scaled(run, use);
    x.given_d_scale =
        read_optional(run, may_be_scaled || o->d_scale ? archive : NULL, 'd', "scale", o->d_scale);
    if (x.given_d_scale.data && !may_be_scaled)
        gc_fail(run->error, GC_BAD_INPUT,
                "--d-scale needs the type of the result's codes, as in --round e4m3; f64 holds values");
    if (x.coded_a.unquantised.data || x.coded_b.unquantised.data)
        gc_refuse_fusion(&x, "an unquantised operand", run->error);
    x.may_stay_on_gpu = use != GC_TO_MODEL && !o->kernel && !x.bias.data && !x.activation &&
                        !x.coded_a.unquantised.data && !x.coded_b.unquantised.data;
    bool is_complex = has_complex_operand(o, &x);
    if (is_complex)
        refuse_what_needs_real_numbers(&x, run->error);
    else
        refuse_complex_results(o, &x, run->error);
    if (gc_failed(run->error))
        return x;
    if (is_complex) {
        gc_settle_complex_types(run, &x);
        if (!gc_failed(run->error))
            gc_fit_shapes(o, &x, run->error);
    } else if (!gc_is_quantised_product(o, &x)) {
        gc_settle_types(run, &x, use != GC_TO_MULTIPLY);
        if (!gc_failed(run->error))
            gc_fit_shapes(o, &x, run->error);
    } else {
        gc_decode_operands(run, &x, use != GC_TO_MULTIPLY);
    }
    fit_unquantised(run, &x.coded_a, &x.a);
    fit_unquantised(run, &x.coded_b, &x.b);
    gc_take_fusion(run, &x, use != GC_TO_MULTIPLY);
    return x;
}

gc_quantisation gc_batch_quantisation(const gc_operands *x, int64_t batch) {
    return (gc_quantisation){gc_batch_scales(&x->coded_a, batch), gc_batch_scales(&x->coded_b, batch),
                             x->d_scale};
}

gc_problem gc_batch_problem(const gc_run *run, const gc_operands *x, int64_t batch) {
    return (gc_problem){gc_batch_rows(x, &x->a, batch), gc_batch_matrix(&x->b, batch),
                        x->c.data ? gc_batch_rows(x, &x->c, batch) : (gc_matrix){0}, run->options.alpha,
                        run->options.beta};
}
