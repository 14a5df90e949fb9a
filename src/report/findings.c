/* A finding in two sentences: what was seen, and what to do. */
#include "src/report/describe.h"
#include "src/report/findings_of_codes.h"
#include "src/report/findings_of_complex.h"
#include "src/report/findings_of_fusion.h"
#include <stdlib.h>

static const char *const remedies[GC_CAUSE_END] = {
    [GC_TF32] = "For full f32, set torch.backends.cuda.matmul.allow_tf32 = False in PyTorch, "
                "input_precision=\"ieee\" in Triton's tl.dot, "
                "precision=\"highest\" in JAX, or NVIDIA_TF32_OVERRIDE=0 for cuBLAS; Triton and JAX use TF32 "
                "by default. If it is meant, pass --math tf32.",
    [GC_NARROW_INPUTS] = "Look for a cast, a shared-memory tile or an autocast region of that type. If it is "
                         "meant, check the narrowed operands.",
    [GC_NARROW_ACCUMULATOR] = "Accumulate in a wider type (CUBLAS_COMPUTE_32F; in PyTorch, "
                              "allow_fp16_accumulation = False). If it is meant, pass --accumulate",
    [GC_NARROW_REDUCTION] =
        "PyTorch does this by default: set torch.backends.cuda.matmul.allow_fp16_reduced_precision_reduction "
        "= False, or its "
        "bf16 twin; in cuBLAS, CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION. If it is meant, pass "
        "--preset torch or --reduction",
    [GC_NARROW_OUTPUT] = "Keep the accumulator's type until the one final store. If the result is meant to "
                         "be narrow, state its type: --out-type",
    [GC_TRUNCATED_OUTPUT] =
        "Convert with round-to-nearest (__float2half_rn, __float2bfloat16_rn), not by dropping bits.",
    [GC_FLUSHED_SUBNORMALS] = "Look for --use_fast_math, -ftz=true, -ffast-math or an f32 atomicAdd. If it "
                              "is meant, pass --allow flushed-subnormals.",
    [GC_NORMWISE_ONLY] = "Strassen's method and fixed-point emulation behave so. Scale the operands, or pass "
                         "--math normwise if it is meant.",
    [GC_BETA_ZERO_READS_C] =
        "When beta = 0, store alpha·sum without loading C, or clear C before adding to it.",
    [GC_K_TERMS_DROPPED] =
        "Check the bound of the loop over K, its remainder tile, and how K is dealt to splits.",
    [GC_K_TERMS_REPEATED] =
        "Check for tiles or splits of K that overlap, and for a last tile that keeps old values.",
    [GC_UNWRITTEN] =
        "Check that the launch succeeded, that the grid is rounded up, and the mask of the store.",
    [GC_WRONG_SCALE] = "Apply alpha to the whole sum and beta to C, each exactly once, also when K is split.",
    [GC_WRONG_LAYOUT] = "Check each operand's order and leading dimension. For row-major data, a "
                        "column-major BLAS needs A and B, and M and N, swapped.",
    [GC_MISPLACED] = "Check how blocks, warps and fragments are mapped to the output.",
    [GC_BIT_FLIP] = "Run it again: `gemmcheck soak` tells a faulty card from a race.",
    [GC_NON_FINITE] =
        "Look for reads of uninitialised or out-of-bounds memory, and for overflow in a narrow type.",
    [GC_OUT_OF_BOUNDS_WRITE] = "Guard the store with row < M and col < N, and step by ldc.",
    [GC_OUT_OF_BOUNDS_READ] = "Mask the loads of both operands: zero times a stray NaN is NaN.",
    [GC_INPUT_MODIFIED] = "Treat the operands as const, and keep scratch values in a workspace.",
    [GC_STALE_STATE] =
        "Clear accumulators and workspace every time, and take pointers and sizes from each call.",
    [GC_INTERMITTENT] = "Look for a missing barrier or a launch on the wrong stream; compute-sanitizer "
                        "--tool racecheck finds most races.",
    [GC_MEMORY_FAULT] = "Try another card, and read this one's ECC and Xid records.",
    [GC_LAUNCH_FAILED] = "Check the launch's grid, block and shared memory: a grid's y and z end at 65,535.",
    [GC_CRASH] = "Run the smallest failing case under compute-sanitizer or a debugger. State what the kernel "
                 "assumes with --align and --multiple-of.",
    [GC_HANG] = "Look for a barrier that some threads skip, or a loop that steps over its end. A slow kernel "
                "needs a longer --timeout.",
    [GC_UNEXPLAINED] = "Check that these are the operands, alpha and beta of that call; then `gemmcheck "
                       "test` can narrow it down.",
    [GC_OPERAND_MISREAD] =
        "Check the index arithmetic of that operand's loads, its swizzle, and the barriers "
        "around its buffers.",
    [GC_WRONG_EPILOGUE] =
        "Remove the activation or cast from the call. If a ReLU is meant, pass --activation relu.",
    [GC_SCALES_MISREAD] = "Check the index, strides and layout of the scales' loads, and that they multiply "
                          "the codes exactly once.",
    [GC_WRONG_ZERO_POINT] =
        "A value is (code − zero)·scale. Check the zero points' index and packing; GPTQ stores each less 1.",
    [GC_WRONG_ENCODING] =
        "Check the type that the codes are cast to, and the shifts and masks that unpack them.",
    [GC_WRONG_GROUP] = "Group g ends before row offsets[g]. Check how tiles are dealt to groups, the mask of "
                       "a tile that crosses a boundary, and that empty groups still advance B.",
    [GC_WRONG_CONJUGATE] = "A product is (ar·br − ai·bi) + (ar·bi + ai·br)i. Check those signs, and that a "
                           "conjugate transpose ('C') and a plain one ('T') are not mixed up.",
    [GC_3M] = "Call the ordinary complex GEMM, not gemm3m, where small imaginary parts matter. If it is "
              "meant, pass --math 3m.",
};

static void append_runs(gc_sentence *s, const char *noun, const gc_runs *runs) {
    gc_append(s, "%s%s ", noun, runs->covered == 1 ? "" : "s");
    for (int i = 0; i < gc_min(runs->count, GC_RUNS_KEPT); i++) {
        gc_append(s, "%s%ld", i == 0 ? "" : i == runs->count - 1 ? " and " : ", ", runs->first[i]);
        if (runs->last[i] > runs->first[i])
            gc_append(s, " to %ld", runs->last[i]);
    }
    if (runs->count > GC_RUNS_KEPT)
        gc_append(s, " and %ld more runs", runs->count - GC_RUNS_KEPT);
}

static gc_sentence place_of(const gc_judgement *j, const gc_finding *f) {
    const gc_extent *e = &f->extent;
    gc_sentence s = {""};
    int64_t elements = j->what.shape.m * j->what.shape.n, crossings = e->rows.covered * e->cols.covered;
    bool some_rows = e->rows.covered < j->what.shape.m, some_cols = e->cols.covered < j->what.shape.n;
    if (e->contrary && (e->whole.parts == GC_REAL_PART || e->whole.parts == GC_IMAGINARY_PART))
        gc_append(&s, "the %s part%s of ", gc_part_name(e->whole.parts), e->showing == 1 ? "" : "s");
    if (!e->showing) {
        gc_append(&s, "%ld of %ld sampled elements", e->checked - e->contrary, e->checked);
        if (e->rows.count) {
            append_runs(&s, " from row", &e->rows);
            append_runs(&s, " and column", &e->cols);
        }
    } else if (!e->contrary && !e->is_estimate) {
        gc_append(&s, "every element");
        if (e->checked < elements)
            gc_append(&s, " checked (%ld of %ld)", e->checked, elements);
        if (e->showing < gc_min(elements, e->checked))
            gc_append(&s, ", though only %ld show%s it", e->showing, e->showing == 1 ? "s" : "");
    } else if (2 * e->showing > crossings && (some_rows || some_cols) && !e->is_estimate) {
        if (e->showing < crossings)
            gc_append(&s, "%ld of the %ld elements of ", e->showing, crossings);
        if (some_rows)
            append_runs(&s, "row", &e->rows);
        gc_append(&s, some_rows && some_cols ? ", " : "");
        if (some_cols)
            append_runs(&s, "column", &e->cols);
    } else {
        gc_append(&s, "%s%ld of %ld elements", e->is_estimate ? "about " : "", e->showing, elements);
    }
    return s;
}

static void describe_terms(gc_sentence *s, const gc_judgement *j, const gc_finding *f, const char *place) {
    const char *verb = f->count == 1 ? "is" : "are";
    const char *fate = f->cause == GC_K_TERMS_DROPPED ? "missing from" : "added twice in";
    int64_t length = f->period ? f->period : j->what.shape.k;
    const char *every = f->period ? "every " : "";
    if (f->symptom == GC_TAIL_FROM_ELSEWHERE)
        gc_append(s, "The last %ld of %ld terms %s missing from %s: %s read from k = %ld instead.", f->count,
                  j->what.shape.k, verb, place,
                  f->operands == GC_OF_A   ? "A was"
                  : f->operands == GC_OF_B ? "B was"
                                           : "A and B were",
                  f->first + f->map.amount);
    else if (f->count == length)
        gc_append(s, "The whole product (K = %ld) is %s %s.", j->what.shape.k, fate, place);
    else if (f->first + f->count == length || f->first == 0)
        gc_append(s, "The %s %ld of %s%ld terms %s %s %s.", f->first ? "last" : "first", f->count, every,
                  length, verb, fate, place);
    else if (f->count == 1)
        gc_append(s, "Term %ld of %s%ld is %s %s.", f->first, every, length, fate, place);
    else
        gc_append(s, "Terms %ld to %ld of %s%ld are %s %s.", f->first, f->first + f->count - 1, every, length,
                  fate, place);
}

static void describe_layout(gc_sentence *s, const gc_judgement *j, const gc_finding *f, const char *place) {
    static const char *const subjects[] = {"",
                                           "A was read",
                                           "B was read",
                                           "A and B were both read",
                                           "D was written",
                                           "A was read, and D written,",
                                           "B was read, and D written,",
                                           "Every matrix was taken"};
    if (f->symptom == GC_C_TRANSPOSED)
        gc_append(s, "C was read transposed, or a bias was added along the wrong axis.");
    else if (f->symptom == GC_LEADING_DIMENSION)
        gc_append(s, "%s with a leading dimension of %ld, where it is %ld.", subjects[f->operands], f->count,
                  f->first);
    else if (f->symptom == GC_VIEW_AS_PACKED)
        gc_append(s, "%s as if packed, but lay in memory in the other order, as a transposed view does.",
                  subjects[f->operands]);
    else if (f->operands == (GC_OF_A | GC_OF_B | GC_OF_D))
        gc_append(s, "%s: row-major data went to a column-major call, or the reverse.",
                  j->what.shape.m == j->what.shape.n && j->what.shape.n == j->what.shape.k
                      ? "This is B·A"
                      : "Every matrix was taken in the other order");
    else
        gc_append(s, "%s transposed: in the other storage order%s.", subjects[f->operands],
                  f->with_conjugate ? ", and with the other conjugation" : "");
    if (f->extent.contrary)
        gc_append(s, " That is so in %s only.", place);
}

static void append_index_map(gc_sentence *s, const gc_index_map *map, const char *index, const char *other) {
    if (map->change == GC_TILE_TRANSPOSED) {
        gc_append(s, "with its %ld×%ld tiles transposed", map->amount, map->amount);
        return;
    }
    gc_append(s, "at ");
    if (map->change == GC_SHIFTED)
        gc_append(s, "%s %s %ld", index, map->amount < 0 ? "−" : "+", labs(map->amount));
    else if (map->change == GC_BITS_FLIPPED)
        gc_append(s, "%s xor %ld", index, map->amount);
    else if (map->change == GC_BITS_SWAPPED)
        gc_append(s, "%s with its bits %ld and %ld swapped", index, map->other, map->amount);
    else if (map->change == GC_REPEATING)
        gc_append(s, "%s mod %ld", index, map->amount);
    else if (map->change == GC_STRIDED)
        gc_append(s, "%s %s %ld", index, map->other > 1 ? "/" : "·", gc_max(map->amount, map->other));
    else if (map->change == GC_MIRRORED)
        gc_append(s, "%s counted from the end", index);
    else
        gc_append(s, "%s xor (%s mod %ld)·%ld", index, other, map->amount, map->other);
    gc_append(s, " instead of %s", index);
}

static void describe_misread(gc_sentence *s, const gc_judgement *j, const gc_finding *f, const char *place) {
    const char *line = f->operands == GC_OF_A ? "row" : "column";
    if (f->cause == GC_MISPLACED)
        gc_append(s, "Right values are in wrong places: each was computed ");
    else
        gc_append(s, "%s read ",
                  f->operands == GC_OF_A   ? "A was"
                  : f->operands == GC_OF_B ? "B was"
                                           : "A and B were");
    append_index_map(s, &f->map, f->map.of_lines ? line : "k", f->map.of_lines ? "k" : line);
    if (f->count < j->what.shape.k)
        gc_append(s, ", for k = %ld to %ld", f->first, f->first + f->count - 1);
    gc_append(s, ", in %s.", place);
}

static void describe_stray_entry(gc_sentence *s, const gc_finding *f) {
    bool is_a = f->operands == GC_OF_A;
    gc_append(s,
              "%ld elements of %s %ld are wrong as if entry (%ld, %ld) of %s had been read as about %.4g, "
              "where it is %.4g.",
              f->extent.showing, is_a ? "row" : "column", f->count, is_a ? f->count : f->first,
              is_a ? f->first : f->count, is_a ? "A" : "B", f->factor, f->c_factor);
}

/* Enough to show how a number differs from the one that was asked for. */
static int digits_to_tell(double x, double asked) {
    double share = fabs(x - asked) / fabs(asked);
    return share > 0 && share < 1e-4 ? (int)fmin(2 - floor(log10(share)), 17) : 6;
}

static void describe_scale(gc_sentence *s, const gc_judgement *j, const gc_finding *f, const char *place) {
    if (f->symptom != GC_LINE_FACTORS)
        gc_append(s, "%s %.*g·A·B + %.6g·C%s in %s, where alpha = %.*g and beta = %.6g.",
                  j->activation ? "The activation got" : "D =",
                  digits_to_tell(f->factor * j->d_scale, j->what.alpha), f->factor * j->d_scale,
                  f->c_factor * j->d_scale, j->has_bias ? " + bias" : "", place,
                  digits_to_tell(f->factor * j->d_scale, j->what.alpha), j->what.alpha, j->what.beta);
    else
        gc_append(s, "Each %s has a factor of its own, in %s: at element (%ld, %ld) it is %.6g.",
                  f->operands == GC_OF_A   ? "row"
                  : f->operands == GC_OF_B ? "column"
                                           : "row and each column",
                  place, f->example.row, f->example.col, f->example.factor);
}

static void describe_buffer(gc_sentence *s, const gc_judgement *j, const gc_finding *f, const char *place) {
    if (f->symptom == GC_ADDS_C && f->factor * j->d_scale == 1)
        gc_append(s, "D = A·B + C although beta = 0, in %s.", place);
    else if (f->symptom == GC_ADDS_C)
        gc_append(s, "D = A·B + %.6g·C although beta = 0, in %s.", f->factor * j->d_scale, place);
    else if (f->symptom == GC_ZERO_TIMES_C)
        gc_append(
            s,
            "NaN or Inf that C held before the call reached %s although beta = 0: the kernel computes 0·C.",
            place);
    else if (f->symptom == GC_SCATTERED_NAN)
        gc_append(s,
                  "NaNs are scattered over %s although the operands are finite, which points to 0·C on an "
                  "uninitialised C.",
                  place);
    else if (f->symptom == GC_ADDS_CONSTANT)
        gc_append(s,
                  "The same %.6g was added to %s, give or take the allowed rounding, as if a buffer that "
                  "held it had not been cleared.",
                  f->factor, place);
    else if (f->symptom == GC_HOLDS_C)
        gc_append(s, "Never written: %s. What C held before the call is still there.", place);
    else
        gc_append(s, "Never written: %s. The value there is always %.6g.", place, f->factor);
}

static void describe_epilogue(gc_sentence *s, const gc_finding *f, const char *place) {
    if (f->symptom == GC_WHOLE_NUMBERS)
        gc_append(s, "The results were %s to whole numbers, as by an integer type, in %s.",
                  f->rounding == GC_TOWARD_ZERO ? "cut" : "rounded", place);
    else if (f->symptom == GC_NEGATIVES_SCALED && f->factor == -1)
        gc_append(s, "Negative results have lost their sign, in %s.", place);
    else if (f->symptom == GC_NEGATIVES_SCALED)
        gc_append(s, "Negative results were multiplied by %.4g, as by a leaky ReLU, in %s.", f->factor,
                  place);
    else
        gc_append(s, "Negative results are zero, as after a ReLU, in %s.", place);
}

static void describe_precision(gc_sentence *s, const gc_finding *f) {
    const char *type = gc_type_names[f->type], *how = f->rounding == GC_TOWARD_ZERO ? "cut" : "rounded";
    const char *inputs = f->operands == GC_OF_A   ? "entries of A"
                         : f->operands == GC_OF_B ? "entries of B"
                         : f->operands & GC_OF_C  ? "inputs, with C or the bias,"
                                                  : "inputs";
    static const char *const early_alphas[] = {"", " Alpha had gone into A by then.",
                                               " Alpha had gone into B by then.",
                                               " The root of alpha had gone into both by then."};
    const char *early_alpha = early_alphas[f->count & (GC_OF_A | GC_OF_B)],
               *uncut = f->period ? " The remainder of K was left as it was." : "";
    if (f->symptom == GC_BY_SIZE_ONLY && f->type)
        gc_append(s, "The errors have the size that %s %s gives%s.", type,
                  f->cause == GC_NARROW_REDUCTION ? "split-K reduction" : "accumulation",
                  f->undecided ? "" : ", though no order that was replayed predicts them");
    else if (f->symptom == GC_BY_SIZE_ONLY && f->cause == GC_FLUSHED_SUBNORMALS)
        gc_append(
            s, "No sampled result is subnormal, and the errors have the size that flushing to zero gives.");
    else if (f->symptom == GC_BY_SIZE_ONLY && f->cause == GC_TF32)
        gc_append(s, "All errors are near the limit of f32 rounding, and within what TF32 tensor cores give, "
                     "though no order that was replayed predicts them.");
    else if (f->symptom == GC_IN_TWO_PARTS)
        gc_append(s, "The errors %s tensor cores that take each input as two %s numbers (%sx%d).%s",
                  f->operands ? "are those of" : "have the size and the sign of those of",
                  f->type ? type : "TF32", f->type ? type : "tf32", 3 + f->split.multiplies_lows,
                  early_alpha);
    else if (f->cause == GC_TF32)
        gc_append(s, "The %s were %s to TF32, which keeps 10 fraction bits%s.%s%s%s", inputs, how,
                  f->rounding == GC_NEAREST_EVEN ? " (so does f16)" : "", early_alpha, uncut,
                  f->operands == GC_OF_A || f->operands == GC_OF_B
                      ? " In tf32x3, that means that the product with their low parts is missing."
                      : "");
    else if (f->cause == GC_NARROW_INPUTS)
        gc_append(s, "The %s were %s to %s before they were multiplied.%s%s", inputs, how, type, early_alpha,
                  uncut);
    else if (f->symptom == GC_NARROW_SCALARS)
        gc_append(s, "Alpha and beta were rounded to %s%s.", type,
                  f->count ? ", and so was the sum that they scale" : "");
    else if (f->symptom == GC_ROUNDED_BEFORE_C && f->count)
        gc_append(s, "The product was rounded to %s, and so was each step that applied alpha and beta·C.",
                  type);
    else if (f->cause == GC_NARROW_ACCUMULATOR && !f->sum.depth)
        gc_append(s, "Each product was rounded to %s before it was added.", type);
    else if (f->cause == GC_NARROW_ACCUMULATOR)
        gc_append(s, "The running sum was rounded to %s, in steps of %d along K.", type, f->sum.depth);
    else if (f->cause == GC_NARROW_REDUCTION)
        gc_append(s, "K was split into slices of %ld terms, and their results were kept in %s.",
                  f->sum.order.slice, type);
    else if (f->cause == GC_NARROW_OUTPUT)
        gc_append(
            s, "The %s was %s to %s %s.", f->symptom == GC_ROUNDED_BEFORE_C ? "product" : "result", how, type,
            f->symptom == GC_ROUNDED_BEFORE_C ? "before alpha and beta·C were applied" : "on its way out");
    else if (f->cause == GC_TRUNCATED_OUTPUT)
        gc_append(s, "The result was cut toward zero to %s, not rounded to nearest.", type);
    else if (f->cause == GC_FLUSHED_SUBNORMALS)
        gc_append(s, "Subnormal %s were flushed to zero.",
                  f->symptom == GC_FLUSHED_INPUTS ? "inputs" : "products or sums");
    else
        gc_append(s, "The errors are small against the norms of the rows and columns, but not against each "
                     "element's own terms.");
}

static void append_caveats(gc_sentence *s, const gc_judgement *j, const gc_finding *f) {
    if (f->cause == GC_UNEXPLAINED && j->finding_count == 1 && isfinite(j->envelope_share) &&
        !f->within_envelope)
        gc_append(s, " The worst replayed error is %.3g times what rounding allows.", j->envelope_share);
    if (f->within_envelope && f->cause != GC_UNEXPLAINED)
        gc_append(s,
                  " No single error is beyond the allowed rounding, but together they follow this pattern.");
    if (f->symptom == GC_SIZE_PROVES_NOTHING)
        gc_append(s,
                  " Sums kept in %s would err as much, but these sums cancel, so the size proves nothing; "
                  "operands that cancel less would decide.",
                  gc_type_names[f->type]);
    if (f->symptom == GC_ONE_VALUE)
        gc_append(s,
                  " Sums kept in %s would err as much, but these results all have one value, which a bug "
                  "could give as well; random operands would decide.",
                  gc_type_names[f->type]);
    if (f->is_rough)
        gc_append(s, " That order predicts the errors only roughly, so the kernel's may differ.");
    if (f->under_coarser_arithmetic)
        gc_append(s, " What is left has the size of %s, which the kernel seems to use too.",
                  gc_is_narrow(j->what.types.d) ? "a 16-bit split-K reduction" : "TF32");
    if (f->undecided)
        gc_append(s, " The elements are all alike, so this is only the simplest cause that fits; random "
                     "operands would decide.");
    for (int cause = 0, named = 0; cause < GC_CAUSE_END; cause++)
        if (f->look_alikes >> cause & 1)
            gc_append(s, "%s%s%s",
                      named++ ? ", " : " The same values could come from: ", gc_cause_name((gc_cause)cause),
                      f->look_alikes >> cause == 1 ? "." : "");
}

static gc_sentence evidence_of(const gc_judgement *j, const gc_finding *f) {
    gc_sentence s = {""}, where = place_of(j, f);
    const char *place = where.text;
    if (gc_describe_finding_of_fusion(&s, j, f, place) || gc_describe_finding_of_codes(&s, j, f, place) ||
        gc_describe_finding_of_complex(&s, j, f, place)) {
        append_caveats(&s, j, f);
        return s;
    }
    if (gc_causes[f->cause].verdict == GC_REDUCED_PRECISION)
        describe_precision(&s, f);
    else if (f->cause == GC_K_TERMS_DROPPED || f->cause == GC_K_TERMS_REPEATED)
        describe_terms(&s, j, f, place);
    else if (f->cause == GC_BETA_ZERO_READS_C || f->cause == GC_UNWRITTEN)
        describe_buffer(&s, j, f, place);
    else if (f->cause == GC_WRONG_LAYOUT)
        describe_layout(&s, j, f, place);
    else if (f->symptom == GC_STRAY_ENTRY)
        describe_stray_entry(&s, f);
    else if (f->cause == GC_OPERAND_MISREAD || (f->cause == GC_MISPLACED && f->map.of_lines))
        describe_misread(&s, j, f, place);
    else if (f->cause == GC_WRONG_SCALE)
        describe_scale(&s, j, f, place);
    else if (f->cause == GC_WRONG_EPILOGUE)
        describe_epilogue(&s, f, place);
    else if (f->cause == GC_MISPLACED)
        gc_append(
            &s, "Right values are in wrong places, in %s: element (%ld, %ld) holds the value of (%ld, %ld).",
            place, f->example.row, f->example.col, f->example.from_row, f->example.from_col);
    else if (f->cause == GC_STALE_STATE)
        gc_append(
            &s, "The accumulator was not cleared in %s: element (%ld, %ld) also holds the sum of (%ld, %ld).",
            place, f->example.row, f->example.col, f->example.from_row, f->example.from_col);
    else if (f->cause == GC_BIT_FLIP && f->extent.showing == 1)
        gc_append(&s, "Bit %d is flipped in %s.", f->example.bit, place);
    else if (f->cause == GC_BIT_FLIP)
        gc_append(&s, "One bit is flipped in each of %s, such as bit %d of element (%ld, %ld).", place,
                  f->example.bit, f->example.row, f->example.col);
    else if (f->symptom == GC_NON_FINITE_LOST)
        gc_append(&s, "The operands make the result NaN or Inf in %s, but it is finite there.", place);
    else if (f->cause == GC_NON_FINITE)
        gc_append(&s, "NaN or Inf stands in %s, and no allowed order of summation gives that.", place);
    else if (f->symptom == GC_COMMON_BIAS)
        gc_append(&s,
                  "The errors in %s lean one way. Each could be rounding, but no sum in %s leans so far and "
                  "scatters so little.",
                  place, gc_type_names[f->type]);
    else if (f->symptom == GC_SMOOTH_ERRORS)
        gc_append(&s,
                  "The errors in %s follow the results smoothly. Each could be rounding, but the allowed "
                  "arithmetic would scatter them.",
                  place);
    else if (f->symptom == GC_BEYOND_STEPS)
        gc_append(&s,
                  "The error in %s is as large as if a sum in %s had stalled, but the other elements show "
                  "that it does not stall.",
                  place, gc_type_names[f->type]);
    else if (f->symptom == GC_ODD_ONE_OUT)
        gc_append(&s,
                  "The error in %s is far larger than in the other elements, whose sums are like its own. "
                  "By its size alone it could be rounding.",
                  place);
    else if (f->symptom == GC_NO_CUT)
        gc_append(&s,
                  "The errors in %s are as large as those of TF32, but no way of rounding the operands to "
                  "TF32 gives them.",
                  place);
    else if (f->within_envelope)
        gc_append(&s,
                  "The error in %s is beyond strict rounding, which the other elements keep to, and no known "
                  "fault fits it.",
                  place);
    else
        gc_append(&s, "The error in %s is beyond rounding, and no known fault fits it.", place);
    append_caveats(&s, j, f);
    return s;
}

json_t *gc_make_finding(gc_cause cause, gc_cause_set allowed_causes, const char *evidence) {
    return json_pack("{ss ss sb so ss}", "cause", gc_cause_name(cause), "verdict",
                     gc_verdict_name(gc_causes[cause].verdict), "allowed", (int)(allowed_causes >> cause & 1),
                     "evidence", gc_json_text("%s", evidence), "remedy", remedies[cause]);
}

json_t *gc_describe_finding(const gc_judgement *judgement, int index, gc_cause_set allowed_causes) {
    const gc_finding *f = &judgement->findings[index];
    json_t *finding = gc_make_finding(f->cause, allowed_causes, evidence_of(judgement, f).text);
    /* These remedies end in an option that takes the type. */
    if (gc_is_a_narrow_sum(f->cause) || f->cause == GC_NARROW_OUTPUT)
        json_object_set_new(finding, "remedy",
                            gc_json_text("%s %s.", remedies[f->cause], gc_type_names[f->type]));
    if (gc_is_a_narrow_sum(f->cause) && f->type == GC_F32 && judgement->what.types.a == GC_F64)
        gc_put_text(finding, "remedy",
                    "The operands may have been cast to f32 too, as JAX does unless jax_enable_x64 is set. "
                    "If that is meant, check the f32 operands.");
    if (f->cause == GC_TF32 && judgement->what.types.a == GC_F64)
        gc_put_text(finding, "remedy",
                    "The operands were cast to f32 on their way, as JAX does unless jax_enable_x64 is set. "
                    "If it is meant, check the f32 operands with --math tf32.");
    if (f->symptom == GC_STRAY_ENTRY)
        gc_put_text(finding, "remedy",
                    "Look for a load of that entry from the wrong place, or from a buffer that is stale or "
                    "uninitialised.");
    if (f->symptom == GC_NARROW_SCALARS)
        gc_put_text(finding, "remedy",
                    "Give alpha and beta the accumulator's type (in CUTLASS, through ElementCompute). "
                    "If it is meant, pass --allow narrow-output.");
    if (f->symptom == GC_IN_TWO_PARTS)
        gc_put_text(
            finding, "remedy",
            f->type
                ? "For full f32, ask for \"ieee\" or \"highest\" precision. If it is meant, pass --math tf32."
                : "For full f32, set input_precision=\"ieee\" in Triton's tl.dot. If it is meant, pass "
                  "--math tf32x3.");
    if (gc_remedy_for_codes(judgement, f))
        gc_put_text(finding, "remedy", gc_remedy_for_codes(judgement, f));
    if (gc_remedy_for_fusion(judgement, f))
        gc_put_text(finding, "remedy", gc_remedy_for_fusion(judgement, f));
    if (gc_remedy_for_complex(f))
        gc_put_text(finding, "remedy", gc_remedy_for_complex(f));
    if (f->cause == GC_WRONG_GROUP)
        gc_put_integer(finding, "other_group", f->first);
    if (f->symptom == GC_OF_ANOTHER_BATCH)
        gc_put_integer(finding, "other_batch", f->first);
    if (f->symptom == GC_BATCH_STRIDE)
        gc_put_integer(finding, "batch_stride", f->count);
    if (f->symptom == GC_TERM_RANGE)
        json_object_set_new(finding, "terms",
                            json_pack("{sI sI sI}", "first", (json_int_t)f->first, "count",
                                      (json_int_t)f->count, "period", (json_int_t)f->period));
    gc_put_integer(finding, "elements_explained", f->explained);
    gc_put_integer(finding, "elements_examined", f->examined);
    return finding;
}
