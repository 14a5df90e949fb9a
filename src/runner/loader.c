#include "src/runner/loader.h"
#include <dlfcn.h>
#include <string.h>

enum { cblas_row_major = 101, cblas_column_major, cblas_plain = 111, cblas_transposed };

typedef void cblas_sgemm_t(int, int, int, int, int, int, float, const void *, int, const void *, int, float,
                           void *, int);
typedef void cblas_dgemm_t(int, int, int, int, int, int, double, const void *, int, const void *, int, double,
                           void *, int);
/* The last two are the lengths of the strings. */
typedef void fortran_gemm_t(const char *, const char *, const int *, const int *, const int *, const void *,
                            const void *, const int *, const void *, const int *, const void *, void *,
                            const int *, size_t, size_t);

static gc_call_status run_fortran(const gc_call *call, void *user) {
    const gc_loaded_kernel *loaded = user;
    gc_blas_call blas = gc_as_blas(call);
    const float narrow[] = {(float)call->alpha, (float)call->beta};
    bool f32 = call->a.type == GC_F32;
    ((fortran_gemm_t *)(f32 ? loaded->sgemm : loaded->dgemm))(
        blas.transpose_a ? "T" : "N", blas.transpose_b ? "T" : "N", &blas.m, &blas.n, &blas.k,
        f32 ? (const void *)&narrow[0] : &call->alpha, blas.a, &blas.lda, blas.b, &blas.ldb,
        f32 ? (const void *)&narrow[1] : &call->beta, call->d.data, &blas.ldc, 1, 1);
    return GC_CALL_DONE;
}

/* Row-major results go through CBLAS's row-major path, so that it is tested too. */
static gc_call_status run_cblas(const gc_call *call, void *user) {
    const gc_loaded_kernel *loaded = user;
    bool by_columns = gc_is_column_major(call->d);
    int order = by_columns ? cblas_column_major : cblas_row_major, m = (int)call->m, n = (int)call->n,
        k = (int)call->k;
    int a = gc_is_column_major(call->a) == by_columns ? cblas_plain : cblas_transposed,
        lda = gc_leading_dimension(call->a);
    int b = gc_is_column_major(call->b) == by_columns ? cblas_plain : cblas_transposed,
        ldb = gc_leading_dimension(call->b);
    int ldc = gc_leading_dimension(call->d);
    if (call->a.type == GC_F32)
        ((cblas_sgemm_t *)loaded->sgemm)(order, a, b, m, n, k, (float)call->alpha, call->a.data, lda,
                                         call->b.data, ldb, (float)call->beta, call->d.data, ldc);
    else
        ((cblas_dgemm_t *)loaded->dgemm)(order, a, b, m, n, k, call->alpha, call->a.data, lda, call->b.data,
                                         ldb, call->beta, call->d.data, ldc);
    return GC_CALL_DONE;
}

static bool load_blas(gc_loaded_kernel *loaded, void *library, bool fortran) {
    loaded->sgemm = dlsym(library, fortran ? "sgemm_" : "cblas_sgemm");
    loaded->dgemm = dlsym(library, fortran ? "dgemm_" : "cblas_dgemm");
    loaded->kernel = (gc_kernel){"blas",
                                 fortran ? run_fortran : run_cblas,
                                 loaded,
                                 GC_HOST,
                                 GC_TAKES_EVERYTHING,
                                 0,
                                 (loaded->sgemm ? GC_TYPES(GC_F32, GC_F32) : 0) |
                                     (loaded->dgemm ? GC_TYPES(GC_F64, GC_F64) : 0)};
    return loaded->kernel.types != 0;
}

static const gc_plugin *plugin_of(void *library) {
    const gc_plugin *(*entry)(void) =
        library ? (const gc_plugin *(*)(void))dlsym(library, "gemmcheck_plugin") : NULL;
    return entry ? entry() : NULL;
}

const gc_plugin *gc_load_plugin(const char *path) {
    return plugin_of(dlopen(path, RTLD_NOW | RTLD_LOCAL));
}

void gc_load_kernel(gc_loaded_kernel *loaded, const gc_kernel_address *address, gc_error *error) {
    const char *path = address->library.text;
    *loaded = (gc_loaded_kernel){0};
    if (gc_failed(error) || !path[0])
        return;
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const gc_plugin *plugin = plugin_of(library);
    if (!library) {
        gc_fail(error, GC_BAD_INPUT, "cannot load %s", dlerror());
    } else if (!plugin) {
        if (!load_blas(loaded, library, false) && !load_blas(loaded, library, true))
            gc_fail(error, GC_BAD_INPUT,
                    "%s exports none of gemmcheck_plugin, cblas_sgemm, cblas_dgemm, sgemm_ and dgemm_", path);
    } else if (plugin->abi != GC_PLUGIN_ABI) {
        gc_fail(error, GC_BAD_INPUT, "%s has plug-in ABI %d, and this gemmcheck has %d", path, plugin->abi,
                GC_PLUGIN_ABI);
    } else {
        for (int i = plugin->kernel_count - 1; i >= 0; i--)
            if (!address->name[0] || !strcmp(address->name, plugin->kernels[i].name))
                loaded->kernel = plugin->kernels[i];
        if (!loaded->kernel.run)
            gc_fail(error, GC_BAD_INPUT, "%s has no kernel named '%s'", path, address->name);
    }
}
