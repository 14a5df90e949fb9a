#include "src/runner/loader.h"
#include "src/runner/abi1.h"
#include <dlfcn.h>
#include <stdlib.h>

typedef const gc_gemm_kernel *entry_point(int index);

/* What every kernel has. The later fields are optional. */
static const size_t least_size = offsetof(gc_gemm_kernel, variants);

enum { most_variant_digits = 9 };

gc_gemm_kernel gc_read_kernel(const gc_gemm_kernel *theirs, const char *label, gc_error *error) {
    gc_gemm_kernel kernel = {0};
    size_t size = theirs->size < sizeof kernel ? theirs->size : sizeof kernel;
    if (size < least_size)
        gc_fail(error, GC_BAD_INPUT,
                "%s has a size of %zu bytes, and needs at least %zu: set it to "
                "sizeof(gc_gemm_kernel)",
                label, size, least_size);
    else
        memcpy(&kernel, theirs, size);
    if (!kernel.name || !kernel.supports || !kernel.run)
        gc_fail(error, GC_BAD_INPUT, "%s lacks one of name, supports and run", label);
    return kernel;
}

/* The length of NAME in NAME#VARIANT, or that of the whole text if it has another form. */
static size_t split_variant(const char *text, int *variant) {
    const char *mark = strrchr(text, '#');
    size_t digits = mark ? strspn(mark + 1, "0123456789") : 0;
    if (!digits || digits > most_variant_digits || mark[1 + digits])
        return strlen(text);
    *variant = (int)strtol(mark + 1, NULL, 10);
    return (size_t)(mark - text);
}

static void find_kernel(gc_loaded_kernel *loaded, entry_point *kernel_at, const gc_kernel_address *address,
                        gc_error *error) {
    size_t length = split_variant(address->name, &loaded->variant);
    loaded->variant_is_chosen = address->name[length];
    const gc_gemm_kernel *theirs;
    for (int index = 0; (theirs = kernel_at(index)); index++) {
        gc_gemm_kernel kernel =
            gc_read_kernel(theirs, gc_path_of("kernel %d of %s", index, address->library.text).text, error);
        if (!kernel.name || gc_failed(error))
            return;
        if (!length || (strlen(kernel.name) == length && !strncmp(kernel.name, address->name, length))) {
            loaded->kernel = kernel;
            return;
        }
    }
}

void gc_load_kernel(gc_loaded_kernel *loaded, const gc_kernel_address *address, gc_error *error) {
    const char *path = address->library.text;
    *loaded = (gc_loaded_kernel){0};
    if (gc_failed(error) || !path[0])
        return;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        gc_fail(error, GC_BAD_INPUT, "cannot load %s", dlerror());
        return;
    }
    entry_point *kernel_at = (entry_point *)dlsym(library, "gemmcheck_kernel_at");
    if (kernel_at)
        find_kernel(loaded, kernel_at, address, error);
    loaded->is_plugin =
        kernel_at || gc_find_abi1_kernel(library, path, address->name, &loaded->kernel, error);
    if (loaded->is_plugin && !loaded->kernel.run)
        gc_fail(error, GC_BAD_INPUT, "%s has no kernel named '%s'", path, address->name);
    if (!loaded->is_plugin && !gc_find_blas(library, &loaded->blas, &loaded->kernel))
        gc_fail(error, GC_BAD_INPUT,
                "%s exports none of gemmcheck_kernel_at, gemmcheck_plugin, cblas_sgemm, cblas_dgemm, sgemm_ "
                "and dgemm_",
                path);
}
