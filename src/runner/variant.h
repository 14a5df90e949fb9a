/* The names of a kernel's variants, which last from call to call while their numbers do not. */
#ifndef GC_RUNNER_VARIANT_H
#define GC_RUNNER_VARIANT_H

#include <gemmcheck/plugin.h>
#include <string.h>

enum { GC_MOST_VARIANTS = 1024 }; /* of one call */

/* It needs no quoting in a case or in a shell. */
typedef struct gc_variant_name {
    char text[128];
} gc_variant_name;

static inline bool gc_same_variant(const gc_variant_name *x, const gc_variant_name *y) {
    return !strcmp(x->text, y->text);
}

/* The first part of the name. */
gc_variant_name gc_family_of(const gc_variant_name *name);

/* False if no variant can have this name. */
bool gc_read_variant_name(const char *text, gc_variant_name *name);

/* These ask the kernel, and ignore the call's own variant. */
int gc_count_variants(const gc_gemm_kernel *kernel, const gc_gemm_call *call);
int gc_default_variant(const gc_gemm_kernel *kernel, const gc_gemm_call *call);
gc_variant_name gc_name_variant(const gc_gemm_kernel *kernel, const gc_gemm_call *call, int variant);

/* Its number in this call, or -1. */
int gc_find_variant(const gc_gemm_kernel *kernel, const gc_gemm_call *call, const gc_variant_name *name);

#endif
