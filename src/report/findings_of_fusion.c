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

bool gc_describe_finding_of_fusion(gc_sentence *s, const gc_judgement *j, const gc_finding *f,
                                   const char *place) {
    if (f->symptom == GC_NARROW_ACTIVATION) {
        gc_append(s,
                  "The errors have the size that an activation gives whose steps are each rounded to %s, "
                  "though no replay predicts them.",
                  gc_type_names[f->type]);
        return true;
    }
    if (f->symptom == GC_BIAS_SCALED)
        describe_bias_factor(s, f->factor);
    else if (f->symptom == GC_BIAS_MAPPED)
        describe_bias_map(s, &f->map);
    else if (f->symptom == GC_BIAS_BY_ROW)
        gc_append(s, "The bias was added along the wrong axis, with one value for each row");
    else if (f->symptom == GC_BIAS_AFTER_ACTIVATION)
        gc_append(s, "The bias was added after the activation");
    else if (f->symptom == GC_OTHER_ACTIVATION)
        describe_activation(s, j->activation, f->activation);
    else if (f->symptom == GC_NOTHING_FUSED)
        gc_append(s, "The bias and the activation are both missing");
    else if (f->symptom == GC_B_OF_GROUP || f->symptom == GC_ALL_OF_GROUP)
        gc_append(s, "A met the B%s of group %ld", f->symptom == GC_ALL_OF_GROUP ? " and the bias" : "",
                  f->first);
    else if (f->symptom == GC_BIAS_OF_GROUP)
        gc_append(s, "The bias is that of group %ld", f->first);
    else if (f->symptom == GC_SCALES_OF_GROUP)
        gc_append(s, "B's codes met the scales of group %ld", f->first);
    else
        return false;
    gc_append(s, ", in %s.", place);
    return true;
}

const char *gc_remedy_for_fusion(const gc_judgement *j, const gc_finding *f) {
    switch (f->symptom) {
    case GC_BIAS_SCALED:
    case GC_BIAS_MAPPED:
    case GC_BIAS_BY_ROW:
    case GC_BIAS_AFTER_ACTIVATION:
    case GC_BIAS_OF_GROUP:
        return "Add the bias of the element's own column exactly once, also when K is split: after alpha and "
               "any scales, and before the activation.";
    case GC_OTHER_ACTIVATION:
    case GC_NOTHING_FUSED:
        return "Check which epilogue the call selects; cuBLASLt's GELU is gelu-tanh. If it is meant, state "
               "it "
               "with --activation.";
    case GC_NARROW_ACTIVATION:
        return "Work the activation out in f32, and round once. If it is meant, pass --allow narrow-output.";
    default:
        return f->cause == GC_WRONG_EPILOGUE && f->symptom == GC_NEGATIVES_SCALED && j->activation
                   ? "Check which epilogue the call selects."
                   : NULL;
    }
}
