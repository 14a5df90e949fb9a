#include "src/runner/variant.h"
#include <stdio.h>

static const char name_characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.:/";

gc_variant_name gc_family_of(const gc_variant_name *name) {
    gc_variant_name family = *name;
    family.text[strcspn(family.text, "/")] = 0;
    return family;
}

bool gc_read_variant_name(const char *text, gc_variant_name *name) {
    return snprintf(name->text, sizeof name->text, "%s", text) < (int)sizeof name->text && text[0] &&
           !text[strspn(text, name_characters)];
}

int gc_count_variants(const gc_gemm_kernel *kernel, const gc_gemm_call *call) {
    int count = kernel->variants ? kernel->variants(call, kernel->user) : 1;
    return count > 0 ? count : 0;
}

int gc_default_variant(const gc_gemm_kernel *kernel, const gc_gemm_call *call) {
    return kernel->default_variant ? kernel->default_variant(call, kernel->user) : 0;
}

gc_variant_name gc_name_variant(const gc_gemm_kernel *kernel, const gc_gemm_call *call, int variant) {
    gc_variant_name name = {""};
    gc_gemm_call numbered = *call;
    numbered.variant = variant;
    if (kernel->name_variant)
        kernel->name_variant(&numbered, name.text, sizeof name.text, kernel->user);
    name.text[sizeof name.text - 1] = 0;
    if (!name.text[0])
        snprintf(name.text, sizeof name.text, "%d", variant);
    for (char *c = name.text; *c; c++)
        if (!strchr(name_characters, *c) || (c == name.text && *c == '/'))
            *c = '_';
    return name;
}

int gc_find_variant(const gc_gemm_kernel *kernel, const gc_gemm_call *call, const gc_variant_name *name) {
    int count = gc_count_variants(kernel, call);
    for (int variant = 0; variant < count; variant++) {
        gc_variant_name other = gc_name_variant(kernel, call, variant);
        if (gc_same_variant(&other, name))
            return variant;
    }
    return -1;
}
