/* The names of number types and of arithmetic modes. */
#ifndef GC_CORE_TYPES_H
#define GC_CORE_TYPES_H

#include "core/common.h"

enum { GC_TYPE_END = GC_BF16 + 1, GC_MATH_END = GC_MATH_TF32X3 + 1 };

extern const char *const gc_type_names[GC_TYPE_END];
extern const char *const gc_math_names[GC_MATH_END];

/* GC_DEFAULT_TYPE if no type has this name. */
gc_type gc_type_named(const char *name);

/* What a framework's preset says about its arithmetic that gc_arithmetic cannot. */
typedef struct gc_habits {
    bool flushes;        /* subnormal numbers may become zero */
    bool library_splits; /* narrow split-K results come only in the long slices that cuBLAS makes */
} gc_habits;

/* Fills in the defaults for inputs of the given type, and drops TF32 where it does not apply. */
gc_arithmetic gc_resolve_arithmetic(gc_arithmetic stated, gc_type input);

GC_INLINE int gc_precision(gc_type type) {
    return gc_format_of(type).precision;
}

GC_INLINE double gc_unit_roundoff(gc_type type) {
    return gc_pow2(-gc_precision(type));
}

/* The type that BLAS accumulates in, and passes alpha and beta in. */
GC_INLINE gc_type gc_compute_type(gc_type input) {
    return input == GC_F64 ? GC_F64 : GC_F32;
}

#endif
