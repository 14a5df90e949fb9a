#include "src/report/findings_of_fusion.h"
#include <stdlib.h>

static void describe_bias_factor(gc_sentence *s, double factor) {
    if (factor == 0)
        gc_append(s, "The bias is missing");
    else if (factor == 2)
        gc_append(s, "The bias was added twice");
    else
        gc_append(s, "The bias was multiplied by %.6g", factor);
}

static void describe_bias_map(gc_sentence *s, const gc_index_map *map) {
    if (map->change == GC_SHIFTED)
        gc_append(s, "The bias is shifted: it was read at column %s %ld", map->amount < 0 ? "−" : "+",
                  labs(map->amount));
    else if (map->change == GC_REPEATING && map->amount == 1)
        gc_append(s, "The first value of the bias serves all columns");
    else
        gc_append(s, "The bias was read at column %s %ld", map->change == GC_REPEATING ? "mod" : "xor",
                  map->amount);
}

static void describe_activation(gc_sentence *s, gc_activation declared, gc_activation applied) {
    if (!applied)
        gc_append(s, "The activation, %s, is missing", gc_activation_names[declared]);
    else if (!declared)
        gc_append(s, "The activation %s was applied, though none was declared", gc_activation_names[applied]);
    else
        gc_append(s, "The activation is %s, not %s", gc_activation_names[applied],
                  gc_activation_names[declared]);
}

static void append_operands(gc_sentence *s, unsigned operands) {
    static const struct {
        unsigned bit;
        const char *name;
    } all[] = {{GC_OF_A, "A"}, {GC_OF_A_TABLES, "scales of A"},
               {GC_OF_B, "B"}, {GC_OF_B_TABLES, "scales of B"},
               {GC_OF_C, "C"}, {GC_OF_BIAS, "bias"}};
    for (int i = 0; i < GC_COUNT(all); i++)
        if (operands & all[i].bit) {
            operands &= ~all[i].bit;
            gc_append(s, "the %s%s", all[i].name,
                      !operands                   ? ""
                      : operands & (operands - 1) ? ", "
                                                  : " and ");
        }
}

static void describe_mixup(gc_sentence *s, const gc_finding *f) {
    if (f->cause == GC_MISPLACED) {
        gc_append(s, "Batch %ld holds the result of batch %ld", f->count, f->first);
    } else if (f->symptom == GC_OF_ANOTHER_BATCH) {
        gc_append(s, "Batch %ld read ", f->count);
        append_operands(s, f->operands);
        gc_append(s, " of batch %ld", f->first);
    } else if (f->cause == GC_WRONG_GROUP) {
        gc_append(s, "A met the B%s of group %ld", f->operands & GC_OF_BIAS ? " and the bias" : "", f->first);
    } else {
        gc_append(s, "%s of group %ld",
                  f->operands == GC_OF_BIAS ? "The bias is that" : "B's codes met the scales", f->first);
    }
}

bool gc_describe_finding_of_fusion(gc_sentence *s, const gc_judgement *j, const gc_finding *f,
                                   const char *place) {
    if (f->symptom == GC_NARROW_ACTIVATION) {
        gc_append(
            s,
            f->type == GC_F32
                ? "The errors are within those of an activation whose steps or constants have only the "
                  "precision of %s, though no replay predicts them."
                : "The errors have the size that an activation gives whose steps are each rounded to %s, "
                  "though no replay predicts them.",
            gc_type_names[f->type]);
        return true;
    }
    if (f->symptom == GC_NARROW_BIAS || f->symptom == GC_NARROW_ARGUMENT) {
        gc_append(s,
                  f->symptom == GC_NARROW_BIAS ? "The bias was rounded to %s before it was added."
                                               : "The value was rounded to %s before the activation.",
                  gc_type_names[f->type]);
        return true;
    }
    if (f->symptom == GC_BIAS_SCALED)
        describe_bias_factor(s, f->factor);
    else if (f->symptom == GC_BIAS_MAPPED)
        describe_bias_map(s, &f->map);
    else if (f->symptom == GC_STRAY_BIAS)
        gc_append(s, "The bias is off by about %.4g", f->factor * j->d_scale);
    else if (f->symptom == GC_BIAS_BY_ROW)
        gc_append(s, "The bias was added along the wrong axis, with one value for each row");
    else if (f->symptom == GC_BIAS_AFTER_ACTIVATION)
        gc_append(s, "The bias was added after the activation");
    else if (f->symptom == GC_C_AFTER_ACTIVATION)
        gc_append(s, "beta·C was added after the activation");
    else if (f->symptom == GC_OTHER_ACTIVATION)
        describe_activation(s, j->activation, f->activation);
    else if (f->symptom == GC_NOTHING_FUSED)
        gc_append(s, "The bias and the activation are both missing");
    else if (gc_is_of_a_sibling(f))
        describe_mixup(s, f);
    else if (f->symptom == GC_BATCH_STRIDE)
        gc_append(s, "%s was read with a batch stride of %ld elements, where it is %ld",
                  f->operands == GC_OF_A   ? "A"
                  : f->operands == GC_OF_B ? "B"
                                           : "C",
                  f->count, f->first);
    else
        return false;
    gc_append(s, ", in %s.", place);
    return true;
}

const char *gc_remedy_for_narrow_activation(gc_type output) {
    return output == GC_F64 ? "Give the activation and its constants every bit of f64. If that is not "
                              "needed, pass --allow narrow-output."
                            : "Work the activation out in f32, and round once. If it is meant, pass --allow "
                              "narrow-output.";
}

const char *gc_remedy_for_fusion(const gc_judgement *j, const gc_finding *f) {
    switch (f->symptom) {
    case GC_BIAS_SCALED:
    case GC_BIAS_MAPPED:
    case GC_STRAY_BIAS:
    case GC_BIAS_BY_ROW:
    case GC_BIAS_AFTER_ACTIVATION:
        return "Add the bias of the element's own column exactly once, also when K is split: after alpha and "
               "any scales, and before the activation.";
    case GC_C_AFTER_ACTIVATION:
        return "Add beta·C before the activation. If a residual is meant to come after it, check the kernel "
               "with beta = 0.";
    case GC_NARROW_BIAS:
        return "Keep the bias in its own type until it is added. If it is meant, pass --allow narrow-inputs.";
    case GC_NARROW_ARGUMENT:
        return "Give the activation the sum as it is, and round once. If it is meant, pass --allow "
               "narrow-output.";
    case GC_OF_ANOTHER_GROUP:
        return f->operands == GC_OF_BIAS ? "Check that the bias advances with the group, as B does." : NULL;
    case GC_OF_ANOTHER_BATCH:
    case GC_BATCH_STRIDE:
        return "Check each matrix's batch index and stride. A stride counts elements, and is 0 only for an "
               "operand that all batches share.";
    case GC_OTHER_ACTIVATION:
    case GC_NOTHING_FUSED:
        return "Check which epilogue the call selects; cuBLASLt's GELU is gelu-tanh. If it is meant, state "
               "it with --activation.";
    case GC_NARROW_ACTIVATION:
        return gc_remedy_for_narrow_activation(j->what.types.d);
    default:
        return f->cause == GC_WRONG_EPILOGUE && f->symptom == GC_NEGATIVES_SCALED && j->activation
                   ? "Check which epilogue the call selects."
                   : NULL;
    }
}
