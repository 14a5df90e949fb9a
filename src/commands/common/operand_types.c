#include "src/commands/common/operand_types.h"

/* Text is taken for a 16-bit type when chance would make it fit less than once in a million times. */
static const double convincing_bits = 20;
static const gc_type narrowest_first[] = {GC_BF16, GC_F16};

static bool is_dense_on_host(const gc_tensor *t) {
    int64_t last = 0;
    for (int i = 0; i < t->rank; i++)
        last += t->stride[i] < 0 ? INT32_MAX : (t->shape[i] - 1) * t->stride[i];
    return t->memory == GC_HOST && (last + 1 == gc_tensor_size(t) || !gc_tensor_size(t));
}

static bool was_widened_from(const gc_tensor *t, gc_type type) {
    return t->data && t->typing == GC_TYPED && gc_type_bits(t->type) > gc_type_bits(type) &&
           gc_type_serves(gc_part_type(type), GC_AS_OUTPUT) && is_dense_on_host(t) && gc_holds_only(t, type);
}

static bool is_text(const gc_tensor *t) {
    return t->data && t->typing == GC_DECIMALS;
}

static bool may_be_print_of(const gc_tensor *t, gc_type type) {
    return is_text(t) && !t->clues[type].ruled_out;
}

/* Up to 9 digits may have been written for an f32 to read. */
static bool needs_f64(const gc_tensor *t) {
    return t->data && t->typing != GC_TYPED && !may_be_print_of(t, GC_F32) && !gc_holds_only(t, GC_F32) &&
           (t->all_exact || t->typing == GC_INTEGERS || t->digits.significant > 9);
}

/* The 16-bit type that the digits of A and B show, with those of D if it fits too; or else f32. */
static gc_type type_by_digits(const gc_operands *x) {
    for (int i = 0; i < GC_COUNT(narrowest_first); i++) {
        gc_type type = narrowest_first[i];
        double bits = x->a.clues[type].bits + x->b.clues[type].bits +
                      (may_be_print_of(&x->d, type) ? x->d.clues[type].bits : 0);
        if (may_be_print_of(&x->a, type) && may_be_print_of(&x->b, type) && bits >= convincing_bits)
            return type;
    }
    return GC_F32;
}

gc_type gc_type_of_printed_result(const gc_tensor *text) {
    for (int i = 0; i < GC_COUNT(narrowest_first); i++)
        if (may_be_print_of(text, narrowest_first[i]) &&
            text->clues[narrowest_first[i]].bits >= convincing_bits)
            return narrowest_first[i];
    return needs_f64(text) ? GC_F64 : GC_F32;
}

static gc_type assumed_type(const gc_operands *x, gc_type out_type) {
    if (!out_type && (needs_f64(&x->a) || needs_f64(&x->b) || needs_f64(&x->d)))
        return GC_F64;
    return !out_type || out_type == GC_F32 ? type_by_digits(x) : out_type;
}

static gc_type first_stated_type(const gc_list *option, const gc_tensor *x, const gc_tensor *y) {
    return option->count                      ? (gc_type)option->at[0]
           : x->data && x->typing == GC_TYPED ? x->type
           : y->data && y->typing == GC_TYPED ? y->type
                                              : GC_DEFAULT_TYPE;
}

static bool is_cut_text(const gc_tensor *t) {
    return is_text(t) && (!t->all_exact || t->has_short);
}

/* 3 and 0.25 are taken to be all there is of an operand, unless they look like what printing has left of it:
 * nothing but 0.000, as many digits as D was cut to, or as many decimals as any other file. */
static bool is_written_in_full(const gc_tensor *t, const gc_operands *x) {
    const gc_tensor *others[] = {&x->a, &x->b, &x->c, &x->d};
    for (int i = 0; i < GC_COUNT(others); i++)
        if (is_cut_text(others[i]) && t->digits.decimals > 0 &&
            t->digits.decimals >= others[i]->digits.decimals)
            return false;
    return t->all_exact && !t->has_short && (t->digits.significant || !t->digits.decimals) &&
           !(is_cut_text(&x->d) && t->digits.significant >= x->d.digits.significant);
}

void gc_settle_digits(gc_operands *x) {
    gc_tensor *all[] = {&x->a, &x->b, &x->c, &x->d, &x->expected};
    for (int i = 0; i < GC_COUNT(all); i++) {
        gc_tensor *t = all[i];
        if (t != &x->d && t != &x->expected && is_written_in_full(t, x))
            t->digits = (gc_digits){0};
        else if (t->digits.decimals && !t->digits.significant)
            t->digits.significant = 1; /* zeros with decimals are not exact */
    }
}

/* Decimals are rounded to their type. Any other value must be one of that type already: it may have been
 * widened for saving, as bf16 often is, but gemmcheck never changes it. */
static void give_type(gc_run *run, gc_tensor *t, const char *name, gc_type type, const char *option) {
    if (!t->data || gc_failed(run->error))
        return;
    t->digits.recast = t->clues[type].ruled_out;
    if (t->type == type)
        return;
    *t = gc_on_host(run, *t);
    if (t->typing == GC_DECIMALS || gc_holds_only(t, type))
        *t = gc_converted(run, t, type);
    else
        gc_fail(run->error, GC_BAD_INPUT,
                "%s holds %s values that are not %s: give the very operands of the call, or state another %s",
                name, t->typing == GC_TYPED ? gc_type_names[t->type] : "integer", gc_type_names[type],
                option);
}

/* A reference is often wider than the result. */
static gc_type type_of_expected(const gc_options *o, const gc_tensor *expected, gc_type out_type) {
    bool is_stated = o->types.count || o->out_types.count;
    if (expected->typing == GC_TYPED)
        return is_stated && was_widened_from(expected, out_type) ? out_type : expected->type;
    if (needs_f64(expected))
        return GC_F64;
    return expected->clues[out_type].ruled_out ? GC_F32 : out_type;
}

static gc_type wider_of(gc_type x, gc_type y) {
    return gc_precision(x) > gc_precision(y) ? x : y;
}

/* An operand with a type of its own stated is then as if its file had that type. */
static void give_own_type(gc_run *run, gc_tensor *t, const char *name, gc_type own, const char *option) {
    gc_type type = own ? own : gc_type_at(&run->options.types, 0);
    if (!type)
        return;
    give_type(run, t, name, type, own ? option : "--type");
    t->typing = GC_TYPED;
}

void gc_settle_types(gc_run *run, gc_operands *x, bool judged) {
    const gc_options *o = &run->options;
    const gc_list no_list = {0}, *types = &o->types;
    const gc_tensor none = {0};
    gc_tensor *all[] = {&x->a, &x->b, &x->c, &x->d, &x->expected};
    for (int i = 0; i < GC_COUNT(all); i++)
        if (all[i]->data && all[i]->typing == GC_INTEGERS && all[i]->type != GC_F64)
            *all[i] = gc_converted(run, all[i], GC_F64);
    if (o->a_encoding.type || o->b_encoding.type) {
        give_own_type(run, &x->a, "A", o->a_encoding.type, "--a-type");
        give_own_type(run, &x->b, "B", o->b_encoding.type, "--b-type");
        types = &no_list;
    }
    gc_type type = first_stated_type(types, &x->a, &x->b),
            out_type = first_stated_type(&o->out_types, &x->d, judged ? &x->c : &none);
    if ((types->count || (o->a_encoding.type && x->a.type == x->b.type)) && !o->out_types.count &&
        was_widened_from(&x->d, type)) {
        out_type = type;
        json_array_append_new(x->notes, gc_json_text("D is stored as %s, but all its values are %s, so it "
                                                     "was judged as a result in %s; --out-type sets another.",
                                                     gc_type_names[x->d.type], gc_type_names[type],
                                                     gc_type_names[type]));
    }
    if (!type && judged) {
        type = assumed_type(x, out_type);
        if (!out_type && gc_is_narrow(type) && x->d.data && !may_be_print_of(&x->d, type))
            out_type = gc_compute_type(type);
        json_array_append_new(
            x->notes, gc_json_text("A and B do not state their type, so %s was assumed; --type sets another.",
                                   gc_type_names[type]));
    }
    type = type ? type : GC_F64;
    /* Operands of two types are multiplied in one that holds both. */
    if (!types->count && x->a.typing == GC_TYPED && x->b.typing == GC_TYPED && x->a.type != x->b.type)
        type = wider_of(gc_compute_type(x->a.type), gc_compute_type(x->b.type));
    out_type = out_type ? out_type : gc_type_serves(type, GC_AS_OUTPUT) ? type : gc_compute_type(type);
    if (!gc_type_serves(out_type, GC_AS_OUTPUT))
        gc_fail(run->error, GC_BAD_INPUT, "%s cannot be the type of a result", gc_type_names[out_type]);
    gc_settle_digits(x);
    give_type(run, &x->a, "A", type, "--type");
    give_type(run, &x->b, "B", type, "--type");
    give_type(run, &x->c, "C", x->c.typing == GC_TYPED ? x->c.type : out_type, "--out-type");
    give_type(run, &x->d, "D", out_type, "--out-type");
    x->d.type = out_type; /* also of a D that is yet to be computed */
    give_type(run, &x->expected, "Expected", type_of_expected(o, &x->expected, out_type), "--out-type");
}

/* Integers and text take the precision of the other operand. */
static gc_type complex_type_for(const gc_tensor *t, gc_type stated) {
    gc_type own = stated ? stated : t->data && t->typing == GC_TYPED ? t->type : GC_F32;
    return gc_part_type(own) == GC_F64 ? GC_C128 : GC_C64;
}

static void require_complex_result(const gc_tensor *t, const char *name, gc_error *error) {
    if (t->data && !gc_is_complex(t->type))
        gc_fail(error, GC_BAD_INPUT,
                "the operands are complex, but %s is real: save it with its imaginary parts, as .npy", name);
}

/* As in NumPy, a real operand is a complex one with no imaginary parts. */
void gc_settle_complex_types(gc_run *run, gc_operands *x) {
    const gc_options *o = &run->options;
    gc_type shared = gc_type_at(&o->types, 0), out_type = gc_type_at(&o->out_types, 0);
    gc_type of_a = o->a_encoding.type ? o->a_encoding.type : shared,
            of_b = o->b_encoding.type ? o->b_encoding.type : shared;
    if ((of_a && !gc_is_complex(of_a) && gc_is_complex(x->a.type)) ||
        (of_b && !gc_is_complex(of_b) && gc_is_complex(x->b.type)))
        gc_fail(run->error, GC_BAD_INPUT, "a complex operand cannot have a real type: state c64 or c128");
    of_a = complex_type_for(&x->a, of_a), of_b = complex_type_for(&x->b, of_b);
    gc_type type = wider_of(of_a, of_b);
    gc_require_fitting_scalars(o, type, out_type, run->error);
    require_complex_result(&x->d, "D", run->error);
    require_complex_result(&x->expected, "the expected result", run->error);
    if (gc_failed(run->error))
        return;
    if (!out_type)
        out_type = !x->d.data || (shared && was_widened_from(&x->d, type)) ? type : x->d.type;
    gc_settle_digits(x);
    give_type(run, &x->a, "A", of_a, "--type");
    give_type(run, &x->b, "B", of_b, "--type");
    x->a = x->a.type == type || gc_failed(run->error) ? x->a : gc_converted(run, &x->a, type);
    x->b = x->b.type == type || gc_failed(run->error) ? x->b : gc_converted(run, &x->b, type);
    give_type(run, &x->c, "C", x->c.typing == GC_TYPED ? complex_type_for(&x->c, GC_DEFAULT_TYPE) : out_type,
              "--out-type");
    give_type(run, &x->d, "D", out_type, "--out-type");
    x->d.type = out_type;
    give_type(run, &x->expected, "Expected", type_of_expected(o, &x->expected, out_type), "--out-type");
}
