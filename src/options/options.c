#include "src/options/options.h"
#include "src/problem/forms.h"
#include "src/problem/recipes.h"
#include "src/runner/compile.h"

typedef struct option {
    gc_option_help help;
    const char *commands; /* each between spaces */
    gc_parser *parse;
    size_t offset;
} option;

#define AT(field) offsetof(gc_options, field)
#define RUNS " sweep test soak tolerance "
#define JUDGES RUNS "check "
#define READS " check exact tolerance "
#define DECODES " check exact "
#define COMPUTES JUDGES "exact "

static const char *parse_alpha(const char *text, void *field) {
    gc_options *o = (gc_options *)((char *)field - AT(alpha));
    gc_complex z;
    const char *expected = gc_parse_scalar(text, &z);
    o->alpha = z.re, o->alpha_imag = z.im;
    return expected;
}

static const char *parse_beta(const char *text, void *field) {
    gc_options *o = (gc_options *)((char *)field - AT(beta));
    gc_complex z;
    const char *expected = gc_parse_scalar(text, &z);
    o->beta = z.re, o->beta_imag = z.im;
    return expected;
}

// clang-format off
static const option options[] = {
    {{"a", 0, "FILE", "A, of M×K; docs/files.md has the formats and their modifiers"}, READS, gc_parse_text, AT(a)},
    {{"b", 0, "FILE", "B, of K×N"}, READS, gc_parse_text, AT(b)},
    {{"c", 0, "FILE", "C, of M×N or one row; with beta = 0, what the output held before"}, READS, gc_parse_text, AT(c)},
    {{"bias", 0, "FILE", "one value for each column, added to alpha·A·B + beta·C; see docs/fused.md"}, READS, gc_parse_text, AT(bias)},
    {{"activation", 0, "NAME", "relu, gelu, gelu-tanh or silu, applied last"}, COMPUTES, gc_parse_activation, AT(activation)},
    {{"offsets", 0, "FILE", "a grouped product: B is G×K×N, and group g has the rows of A up to offsets[g]"}, DECODES, gc_parse_text, AT(offsets)},
    {{"d", 0, "FILE", "the result to judge"}, " check ", gc_parse_text, AT(d)},
    {{"expected", 0, "FILE", "your own reference, to be judged beside D"}, " check ", gc_parse_text, AT(expected)},
    {{"transpose-a", 0, NULL, "A is given as K×M"}, READS, gc_parse_switch, AT(transpose_a)},
    {{"transpose-b", 0, NULL, "B is given as N×K, like a Linear layer's weight"}, READS, gc_parse_switch, AT(transpose_b)},
    {{"transpose-d", 0, NULL, "C and D are given as N×M"}, READS, gc_parse_switch, AT(transpose_d)},
    {{"output", 'o', "FILE", "the .npy file to write; in check, the D of --kernel"}, " exact check ", gc_parse_text, AT(output)},
    {{"kernel", 0, "KERNEL", "in place of --d: this kernel computes D, such as sim-a100"}, " check ", gc_parse_text, AT(kernel)},
    {{"round", 0, "TYPE", "the type to round to, once, to nearest even (f64)"}, " exact ", gc_parse_result_type, AT(round)},
    {{"type", 0, "TYPE", "f64, f32, f16, bf16, c64, c128, or fp8 such as e4m3; a list in sweep"}, " sweep soak ", gc_parse_types, AT(types)},
    {{"type", 0, "TYPE", "a list of f64, f32, f16, bf16, c64, c128, i8, or fp8 such as e4m3"}, " test ", gc_parse_operand_types, AT(types)},
    {{"type", 0, "TYPE", "f64, f32, f16, bf16, c64, c128, or fp8 such as e4m3; with operands, any of `gemmcheck list`"}, " tolerance ", gc_parse_operand_types, AT(types)},
    {{"recipe", 0, "NAME", "quantised operands with their scales, such as fp8-block, mxfp4 or w4a16; a list in sweep and test"}, RUNS, gc_parse_recipes, AT(recipes)},
    {{"out-type", 0, "TYPE", "the type of C and D (the inputs' type)"}, " sweep soak tolerance ", gc_parse_output_types, AT(out_types)},
    {{"out-type", 0, "TYPE", "the type of C and D (the inputs' type); also i32, i8 or fp8"}, " test ", gc_parse_result_types, AT(out_types)},
    {{"type", 0, "TYPE", "the type of A and B, from `gemmcheck list`; most binary files carry their own"}, DECODES, gc_parse_operand_types, AT(types)},
    {{"out-type", 0, "TYPE", "the type of C and D (the inputs' type)"}, DECODES, gc_parse_result_types, AT(out_types)},
    {{"a-type", 0, "TYPE", "the type of A alone; with a narrow one, bytes are codes and floats are values"}, READS, gc_parse_operand_type, AT(a_encoding.type)},
    {{"a-pack", 0, "PACKING", "several codes to an element of A: nibbles, gptq or awq"}, READS, gc_parse_packing, AT(a_encoding.packing)},
    {{"a-scale", 0, "FILE", "A's scales, one for each block, or a number; see docs/quantised.md"}, READS, gc_parse_text, AT(a_encoding.scale)},
    {{"a-zero", 0, "FILE", "A's zero points, one for each block, or a number"}, READS, gc_parse_text, AT(a_encoding.zero)},
    {{"a-block", 0, "RxC", "the rows and columns of A that share a scale, where the shapes leave doubt"}, READS, gc_parse_block, AT(a_encoding.block)},
    {{"a-scale-layout", 0, "LAYOUT", "plain (the default), or swizzled in tiles of 128×4"}, READS, gc_parse_scale_layout, AT(a_encoding.swizzled)},
    {{"a-scale-type", 0, "TYPE", "the type of A's scales, such as e8m0 or e4m3 for bytes"}, READS, gc_parse_scale_type, AT(a_encoding.scale_type)},
    {{"a-tensor-scale", 0, "X", "a second scale for the whole of A, as in NVFP4: a number, or a file of one"}, READS, gc_parse_text, AT(a_encoding.tensor_scale)},
    {{"a-unquantised", 0, "FILE", "A before it was quantised, to split the error by its source"}, " check ", gc_parse_text, AT(a_encoding.unquantised)},
    {{"b-type", 0, "TYPE", "as --a-type, for B"}, READS, gc_parse_operand_type, AT(b_encoding.type)},
    {{"b-pack", 0, "PACKING", "as --a-pack, for B"}, READS, gc_parse_packing, AT(b_encoding.packing)},
    {{"b-scale", 0, "FILE", "as --a-scale, for B; --transpose-b transposes the scales too"}, READS, gc_parse_text, AT(b_encoding.scale)},
    {{"b-zero", 0, "FILE", "as --a-zero, for B"}, READS, gc_parse_text, AT(b_encoding.zero)},
    {{"b-block", 0, "RxC", "as --a-block, for B as it is given"}, READS, gc_parse_block, AT(b_encoding.block)},
    {{"b-scale-layout", 0, "LAYOUT", "as --a-scale-layout, for B"}, READS, gc_parse_scale_layout, AT(b_encoding.swizzled)},
    {{"b-scale-type", 0, "TYPE", "as --a-scale-type, for B"}, READS, gc_parse_scale_type, AT(b_encoding.scale_type)},
    {{"b-tensor-scale", 0, "X", "as --a-tensor-scale, for B"}, READS, gc_parse_text, AT(b_encoding.tensor_scale)},
    {{"b-unquantised", 0, "FILE", "as --a-unquantised, for B"}, " check ", gc_parse_text, AT(b_encoding.unquantised)},
    {{"b-groups", 0, "FILE", "GPTQ's g_idx: the block of each k"}, READS, gc_parse_text, AT(b_encoding.groups)},
    {{"d-scale", 0, "FILE", "the result is quantised: its value is its code times this one number"}, DECODES, gc_parse_text, AT(d_scale)},
    {{"m", 0, "M", "rows of A and D"}, RUNS, gc_parse_size, AT(m)},
    {{"n", 0, "N", "columns of B and D"}, RUNS, gc_parse_size, AT(n)},
    {{"k", 0, "K", "terms; in sweep and tolerance, a list 1000,4500 or a range 16:65536"}, RUNS, gc_parse_sizes, AT(k)},
    {{"with-bias", 0, NULL, "the product has a bias, in the type of D; see docs/fused.md"}, RUNS, gc_parse_switch, AT(with_bias)},
    {{"batches", 0, "N", "this many products of one shape, in one call; for test, the most"}, RUNS, gc_parse_parts, AT(batches)},
    {{"groups", 0, "N", "the rows of A fall into this many groups, each with its own B; for test, the most"}, RUNS, gc_parse_parts, AT(groups)},
    {{"dist", 0, "NAME", "unit, signed, normal, or another of `gemmcheck list`; a list in sweep"}, " sweep tolerance ", gc_parse_distributions, AT(distributions)},
    {{"alpha", 0, "X", "the factor of A·B, such as 2 or 1+2i (1; test varies it unless it is stated)"}, COMPUTES, parse_alpha, AT(alpha)},
    {{"beta", 0, "X", "the factor of C (0; test varies it unless it is stated)"}, COMPUTES, parse_beta, AT(beta)},
    {{"conjugate-a", 0, NULL, "the product takes the complex conjugate of A; see docs/complex.md"}, COMPUTES, gc_parse_switch, AT(conjugate_a)},
    {{"conjugate-b", 0, NULL, "the same for B; with --transpose-b, its conjugate transpose"}, COMPUTES, gc_parse_switch, AT(conjugate_b)},
    {{"seed", 0, "S", "of the operands (1)"}, RUNS, gc_parse_seed, AT(seed)},
    {{"math", 0, "MODE", "what is allowed: ieee (the default), tf32, tf32x3, 3m or normwise"}, JUDGES, gc_parse_math, AT(allowed.math)},
    {{"accumulate", 0, "TYPE", "the narrowest accumulator allowed (f32; f64 for f64)"}, JUDGES, gc_parse_accumulator_type, AT(allowed.accumulate)},
    {{"reduction", 0, "TYPE", "the narrowest type allowed for split-K results (the accumulator's)"}, JUDGES, gc_parse_accumulator_type, AT(allowed.reduction)},
    {{"fast-accumulate", 0, NULL, "allow fp8 sums to stay in the tensor core over all of K, not just 128 terms"}, JUDGES, gc_parse_switch, AT(fast_accumulate)},
    {{"preset", 0, "NAME", "allow a framework's defaults, unless another option says otherwise: torch (cuBLAS's split-K in a 16-bit output type), triton (TF32) or jax (TF32, and flushed subnormals)"}, JUDGES, gc_parse_preset, AT(preset)},
    {{"allow", 0, "CAUSE", "still report this cause, but do not fail on it; a list, or repeated"}, JUDGES, gc_parse_causes, AT(allowed_causes)},
    {{"name", 0, "NAME", "what the kernel is called in the results"}, JUDGES, gc_parse_text, AT(name)},
    {{"call", 0, "CODE", "statements that run a source file's kernel, over M, N, K, alpha, beta, A, B, C, D, lda, ldb, ldc, stream, handle, workspace and workspace_bytes, tables such as A_scale and B_zero, and bias, D_scale, batches, groups, offsets, stride_a, stride_b, stride_c and stride_bias"}, JUDGES, gc_parse_text, AT(call)},
    {{"source", 0, "FILE", "one more source file or header of the kernel"}, JUDGES, gc_parse_word, AT(sources)},
    {{"include", 'I', "DIR", "an include folder for the compiler"}, JUDGES, gc_parse_word, AT(flags)},
    {{"define", 'D', "MACRO", "a macro for the compiler"}, JUDGES, gc_parse_word, AT(flags)},
    {{"flag", 0, "FLAG", "any other flag for the compiler, as --flag=-std=c++20"}, JUDGES, gc_parse_word, AT(flags)},
    {{"host-pointers", 0, NULL, "the call takes host memory, and copies for itself"}, JUDGES, gc_parse_switch, AT(host_pointers)},
    {{"layout", 0, "ORDER", "row (the default), col, or one each for A, B and C: row,col,row"}, JUDGES, gc_parse_layout, AT(layout)},
    {{"square", 0, NULL, "the kernel needs M = N = K"}, JUDGES, gc_parse_switch, AT(square)},
    {{"multiple-of", 0, "MxNxK", "the kernel needs sizes that are multiples of these, or of one size"}, JUDGES, gc_parse_multiple, AT(multiple)},
    {{"align", 0, "BYTES", "the kernel needs pointers and rows aligned to this"}, JUDGES, gc_parse_alignment, AT(alignment)},
    {{"timeout", 0, "SECONDS", "a call that takes longer, beyond an allowance for its size, is a hang (10)"}, JUDGES, gc_parse_positive, AT(time_limit)},
    {{"framework", 0, "NAME", "whose arrays FILE.py:NAME takes: numpy (the default), torch, jax or cupy; see docs/pytorch.md"}, JUDGES, gc_parse_text, AT(framework)},
    {{"strided", 0, NULL, "a Python kernel also takes padded rows"}, JUDGES, gc_parse_switch, AT(strided)},
    {{"transposed", 0, NULL, "a Python kernel also takes column-major matrices"}, JUDGES, gc_parse_switch, AT(transposed)},
    {{"problem", 0, "FILE", "the KernelBench problem that a module solves, unless its own file or reference.py has that"}, JUDGES, gc_parse_text, AT(problem)},
    {{"torch", 0, NULL, "the source file is a PyTorch extension, and --call is over the tensors a, b and c"}, JUDGES, gc_parse_switch, AT(torch)},
    {{"python", 0, "PROGRAM", "the interpreter for a Python kernel or --torch (PYTHON, or python3)"}, JUDGES, gc_parse_text, AT(python)},
    {{"compile-timeout", 0, "SECONDS", "further time for a Python kernel's call while it uses the CPU, and five times that for its compilers (120)"}, JUDGES, gc_parse_positive, AT(compile_limit)},
    {{"l2", 0, "EPSILON", "your threshold on the relative L2 error"}, " sweep check ", gc_parse_positive, AT(threshold.l2)},
    {{"rtol", 0, "X", "your relative tolerance for each element"}, " sweep check ", gc_parse_tolerance, AT(threshold.rtol)},
    {{"atol", 0, "X", "your absolute tolerance for each element"}, " sweep check ", gc_parse_tolerance, AT(threshold.atol)},
    {{"thorough", 0, NULL, "more shapes, and those past 2^31 elements"}, " test ", gc_parse_switch, AT(thorough)},
    {{"shapes", 0, "MxNxK", "a list of shapes: these get every probe, and no others run"}, " test ", gc_parse_shapes, AT(shapes)},
    {{"budget", 0, "SECONDS", "the most telling cases first; past the battery, random ones until the time is up"}, " test ", gc_parse_positive, AT(budget)},
    {{"stop-after", 0, "SECONDS", "as --budget, but with no random cases, and with the essential ones at any cost (45 for a Python file)"}, " test ", gc_parse_positive, AT(stop_after)},
    {{"no-empty", 0, NULL, "no case with M, N or K of 0"}, " test ", gc_parse_switch, AT(no_empty)},
    {{"repeatable", 0, NULL, "fail if the bits of a row depend on the run, on M or on the row's place"}, " test ", gc_parse_switch, AT(repeatable)},
    {{"only", 0, "CASE", "replay one call, as a finding prints it"}, " test ", gc_parse_text, AT(only)},
    {{"save", 0, "FILE", "save the first finding as an .npz case for `check`"}, " test ", gc_parse_text, AT(save)},
    {{"seconds", 0, "S", "how long to repeat (10)"}, " soak ", gc_parse_positive, AT(seconds)},
    {{"against", 0, "WHAT", "what your test compares with: exact (the default), f64, cpu-loop, kernel, or a kernel's name"}, " tolerance ", gc_parse_text, AT(against)},
    {{"false-alarm-rate", 0, "P", "the chance that a correct kernel fails one run of your test"}, " tolerance ", gc_parse_positive, AT(false_alarm_rate)},
    {{"baseline", 0, "FILE", "compare with this results.json, and fail on a regression"}, " sweep test merge ", gc_parse_text, AT(baseline)},
    {{"max-ratio", 0, "X", "how many times larger an error may grow, beyond noise, before it is a regression"}, " sweep test merge compare ", gc_parse_positive, AT(max_ratio)},
    {{"shard", 0, "I/N", "run part I of N, from 1; `gemmcheck merge` joins the parts"}, " sweep test ", gc_parse_shard, AT(shard)},
    {{"device", 0, "WHICH", "auto (the default), gpu or cpu"}, COMPUTES "list ", gc_parse_device, AT(device)},
    {{"gpu", 0, "INDEX", "which GPU, counted from 0"}, COMPUTES "list ", gc_parse_size, AT(gpu_index)},
    {{"memory-limit", 0, "SIZE", "working memory, beyond operands and results (CPU 2G, GPU 16G, at most a third of what is free)"}, COMPUTES, gc_parse_bytes, AT(memory_limit)},
    {{"out", 0, "DIR", "write report.md with its pictures, results.csv and results.json"}, JUDGES "compare merge ", gc_parse_text, AT(out)},
};
// clang-format on

static bool applies(const option *o, const char *command) {
    char word[32];
    snprintf(word, sizeof word, " %s ", command);
    return strstr(o->commands, word) != NULL;
}

const gc_option_help *gc_option_at(const char *command, int index) {
    for (int i = 0; i < GC_COUNT(options); i++)
        if (applies(&options[i], command) && index-- == 0)
            return &options[i].help;
    return NULL;
}

void gc_default_options(gc_options *o) {
    *o = (gc_options){.m = -1,
                      .n = -1,
                      .alpha = 1,
                      .seed = 1,
                      .time_limit = -1,
                      .threshold = {-1, -1, -1},
                      .budget = -1,
                      .seconds = -1,
                      .false_alarm_rate = -1,
                      .max_ratio = -1,
                      .gpu_index = -1};
}

void gc_set_option(gc_options *values, const char *command, const char *name, const char *value,
                   gc_error *error) {
    if (!name) {
        if (!value || gc_parse_word(value, &values->arguments))
            gc_fail(error, GC_BAD_INPUT, "too many arguments: the limit is %d", GC_MAX_WORDS);
        return;
    }
    const option *o = options;
    while (o < options + GC_COUNT(options) && (strcmp(name, o->help.name) != 0 || !applies(o, command)))
        o++;
    if (o == options + GC_COUNT(options)) {
        gc_fail(error, GC_BAD_INPUT, "%s has no option --%s%s", command, name,
                !strcmp(name, "bias")      ? ": for generated operands, pass --with-bias"
                : !strcmp(name, "offsets") ? ": for generated operands, pass --groups N"
                                           : "");
    } else if (!value != !o->help.value) {
        gc_fail(error, GC_BAD_INPUT, "--%s %s", name, value ? "takes no value" : "needs a value");
    } else {
        if (o->offset == AT(flags) && o->help.letter)
            gc_parse_word(o->help.letter == 'I' ? "-I" : "-D", &values->flags);
        values->math_is_stated |= o->offset == AT(allowed.math);
        values->alpha_is_stated |= o->offset == AT(alpha);
        values->beta_is_stated |= o->offset == AT(beta);
        const char *expected = o->parse(value, (char *)values + o->offset);
        if (expected)
            gc_fail(error, GC_BAD_INPUT, "--%s '%s': expected %s", name, value, expected);
        if (values->batches && values->groups)
            gc_fail(error, GC_BAD_INPUT, "--batches cannot go with --groups");
    }
}

gc_sources gc_operand_sources(const gc_options *o) {
    const gc_encoding_options *a = &o->a_encoding, *b = &o->b_encoding;
    return (gc_sources){{o->a, o->b, o->c, o->d, o->expected, o->d_scale, a->scale, a->zero, a->tensor_scale,
                         a->unquantised, b->scale, b->zero, b->tensor_scale, b->unquantised, b->groups,
                         o->bias, o->offsets}};
}

bool gc_needs_python(const gc_options *o, const char *kernel) {
    if (!kernel)
        return false;
    const char *colon = strrchr(kernel, ':');
    size_t length = colon && !strchr(colon, '/') ? (size_t)(colon - kernel) : strlen(kernel);
    return (length > 3 && !strncmp(kernel + length - 3, ".py", 3)) || (o->torch && gc_is_source(kernel));
}

static bool has_preset(const gc_options *o, const char *name) {
    return o->preset && !strcmp(o->preset, name);
}

/* PyTorch's narrow split-K is that of its plain products, which dequantised weights may reach. */
static bool preset_narrows_reduction(const gc_options *o, gc_signature types) {
    bool of_codes = gc_type_serves(types.a, GC_AS_CODES) && gc_type_serves(types.b, GC_AS_CODES);
    return has_preset(o, "torch") && !of_codes && !o->allowed.reduction && gc_is_narrow(types.d) &&
           gc_type_serves(types.d, GC_AS_ACCUMULATOR) &&
           gc_precision(types.d) < gc_precision(gc_resolve_arithmetic(o->allowed, types.a).accumulate);
}

gc_signature gc_stated_signature(const gc_options *o) {
    gc_type outputs = gc_type_at(&o->out_types, 0);
    return o->recipes.count ? gc_signature_of_recipe((int)o->recipes.at[0], outputs)
                            : gc_signature_for(gc_type_at(&o->types, 0), outputs);
}

gc_form gc_stated_form(const gc_options *o, gc_signature types) {
    return (gc_form){.bias = o->with_bias ? gc_usual_bias_type(types) : GC_DEFAULT_TYPE,
                     .epilogue.activation = o->activation,
                     .grouping = o->groups    ? GC_GROUPED
                                 : o->batches ? GC_BATCHED
                                              : GC_SINGLE};
}

static bool states_encoding(const gc_encoding_options *e) {
    return e->type || e->scale_type || e->packing || e->scale || e->zero || e->tensor_scale || e->groups ||
           e->block[0] || e->swizzled;
}

bool gc_states_encodings(const gc_options *o) {
    return states_encoding(&o->a_encoding) || states_encoding(&o->b_encoding);
}

void gc_require_types_or_recipes(const gc_options *o, gc_error *error) {
    if (o->types.count && o->recipes.count)
        gc_fail(error, GC_BAD_INPUT, "--recipe sets the types of A and B, so it cannot go with --type");
}

gc_arithmetic gc_stated_arithmetic(const gc_options *o, gc_signature types) {
    gc_arithmetic allowed = o->allowed;
    if (preset_narrows_reduction(o, types))
        allowed.reduction = types.d;
    if (!o->math_is_stated && (has_preset(o, "jax") || has_preset(o, "triton")) &&
        (gc_part_type(types.a) == GC_F32 || gc_part_type(types.b) == GC_F32))
        allowed.math = GC_MATH_TF32;
    return allowed;
}

void gc_require_fitting_scalars(const gc_options *o, gc_type inputs, gc_type outputs, gc_error *error) {
    if (!gc_is_complex(inputs)) {
        if (o->alpha_imag != 0 || o->beta_imag != 0)
            gc_fail(error, GC_BAD_INPUT, "a complex --%s needs operands of type c64 or c128",
                    o->alpha_imag != 0 ? "alpha" : "beta");
        if (gc_is_complex(outputs))
            gc_fail(error, GC_BAD_INPUT, "a result of type %s needs operands of type c64 or c128",
                    gc_type_names[outputs]);
    } else if (outputs && !gc_is_complex(outputs)) {
        gc_fail(error, GC_BAD_INPUT, "a product of %s operands is complex, so its result cannot be %s",
                gc_type_names[inputs], gc_type_names[outputs]);
    } else if (o->activation) {
        gc_fail(error, GC_BAD_INPUT, "--activation is not defined for complex numbers");
    } else if (o->with_bias) {
        gc_fail(error, GC_BAD_INPUT, "a complex product takes no bias: for an addend, pass --beta 1");
    }
}

void gc_require_fitting_types(const gc_options *o, const char *command, gc_error *error) {
    if (!strcmp(command, "check") || !strcmp(command, "exact") || !strcmp(command, "tolerance"))
        return;
    for (int i = 0; i < gc_max(o->types.count, 1); i++)
        for (int j = 0; j < gc_max(o->out_types.count, 1); j++)
            gc_require_fitting_scalars(o, gc_type_at(&o->types, i), gc_type_at(&o->out_types, j), error);
}

static unsigned stated_conjugates(const gc_options *o, gc_signature types) {
    return (o->conjugate_a && gc_is_complex(types.a) ? GC_CONJUGATE_A : 0) |
           (o->conjugate_b && gc_is_complex(types.b) ? GC_CONJUGATE_B : 0);
}

gc_case gc_stated_case(const gc_options *o, gc_signature types) {
    return (gc_case){.types = types,
                     .alpha = o->alpha,
                     .beta = o->beta,
                     .allowed = gc_resolve_arithmetic(gc_stated_arithmetic(o, types), types.a),
                     .parts = gc_max(gc_max(o->batches, o->groups), 1),
                     .alpha_imag = o->alpha_imag,
                     .beta_imag = o->beta_imag,
                     .conjugates = stated_conjugates(o, types)};
}

gc_habits gc_preset_habits(const gc_options *o, gc_signature types) {
    return (gc_habits){.flushes = has_preset(o, "jax"),
                       .library_splits = preset_narrows_reduction(o, types),
                       .fast_accumulation = o->fast_accumulate};
}

gc_judge_settings gc_stated_judging(const gc_options *o, gc_signature types) {
    /* The defaults of a quantised product depend on its encodings, so the judge fills them in. */
    return (gc_judge_settings){.allowed = gc_comes_with_tables(types) ? gc_stated_arithmetic(o, types)
                                                                      : gc_stated_case(o, types).allowed,
                               .habits = gc_preset_habits(o, types),
                               .allowed_causes = o->allowed_causes,
                               .alpha_imag = o->alpha_imag,
                               .beta_imag = o->beta_imag,
                               .conjugates = stated_conjugates(o, types)};
}
