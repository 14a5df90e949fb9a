#include "core/types.h"

const char *const gc_type_names[GC_TYPE_END] = {"default", "f64", "f32", "f16", "bf16"};
const char *const gc_math_names[GC_MATH_END] = {"ieee", "tf32", "normwise", "tf32x3"};

gc_type gc_type_named(const char *name) {
    for (gc_type type = GC_F64; type < (gc_type)GC_TYPE_END; type++)
        if (!strcmp(name, gc_type_names[type]))
            return type;
    return GC_DEFAULT_TYPE;
}

gc_arithmetic gc_resolve_arithmetic(gc_arithmetic stated, gc_type input) {
    if (!stated.accumulate)
        stated.accumulate = gc_compute_type(input);
    if (!stated.reduction)
        stated.reduction = stated.accumulate;
    if ((stated.math == GC_MATH_TF32 || stated.math == GC_MATH_TF32X3) && input != GC_F32)
        stated.math = GC_MATH_IEEE;
    return stated;
}
