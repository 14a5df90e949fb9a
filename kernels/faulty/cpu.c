/* The CPU twins of the faulty kernels. */
#include "kernels/faulty/twins.h"

static inline gc_call_status run(const gc_call *call, void (*kernel)(const gc_call *, int64_t, int64_t)) {
    for (int64_t i = 0; i < gc_tiles(call->m, TILE) * TILE; i++)
        for (int64_t j = 0; j < gc_tiles(call->n, TILE) * TILE; j++)
            kernel(call, i, j);
    return GC_CALL_DONE;
}

#define DEFINE(name, kernel, features, types)                                                                \
    static gc_call_status run_##kernel(const gc_call *call, void *user) {                                    \
        (void)user;                                                                                          \
        return run(call, kernel);                                                                            \
    }
GC_TWINS(DEFINE)

static gc_call_status caches_pointer(const gc_call *call, void *user) {
    (void)user;
    gc_call changed = with_cached_pointer(call);
    return run(&changed, correct);
}

#define LIST(name, kernel, features, types) {name, run_##kernel, NULL, GC_HOST, features, 0, types},

const gc_plugin *gemmcheck_plugin(void) {
    static const gc_kernel kernels[] = {
        GC_TWINS(LIST){"faulty-caches-pointer", caches_pointer, NULL, GC_HOST, STRIDED, 0, GC_F32_AND_F64}};
    static const gc_plugin plugin = GC_PLUGIN_OF(kernels);
    return &plugin;
}
