/* A plug-in of 0.1.0. Its kernels lie in an array, so a gc_kernel of another size would be misread. */
#include <gemmcheck/number.h>
#include <gemmcheck/plugin.h>
#include <stdio.h>

static gc_call_status multiply(const gc_call *call, void *user) {
    int64_t terms = call->k - *(const int *)user;
    for (int64_t i = 0; i < call->m; i++)
        for (int64_t j = 0; j < call->n; j++) {
            double sum = 0;
            for (int64_t k = 0; k < terms; k++)
                sum += gc_get(&call->a, i, k) * gc_get(&call->b, k, j);
            double prior = call->beta == 0 ? 0 : call->beta * gc_get(&call->c, i, j);
            gc_set(&call->d, i, j, call->alpha * sum + prior);
        }
    return GC_CALL_DONE;
}

static gc_call_status decline(const gc_call *call, void *user) {
    (void)call, (void)user;
    return GC_CALL_UNSUPPORTED;
}

/* Its message shows the fields at the end of a gc_call. */
static gc_call_status fail(const gc_call *call, void *user) {
    (void)user;
    snprintf(call->message, call->message_bytes, "math %d, accumulate %d, reduction %d, workspace %d",
             call->allowed.math, call->allowed.accumulate, call->allowed.reduction,
             call->workspace && call->workspace_bytes);
    return GC_CALL_FAILED;
}

const gc_plugin *gemmcheck_plugin(void) {
    static int no_terms = 0, one_term = 1;
    static const gc_kernel kernels[] = {
        {"right", multiply, &no_terms, GC_HOST, GC_TAKES_EVERYTHING | GC_SEPARATE_D, 0,
         GC_TYPES(GC_F32, GC_F32) | GC_TYPES(GC_BF16, GC_F32)},
        {"drops-a-term", multiply, &one_term, GC_HOST, 0, GC_COLUMN_MAJOR_B, GC_TYPES(GC_F32, GC_F32)},
        {"declines", decline, NULL, GC_HOST, 0, 0, GC_TYPES(GC_F32, GC_F32)},
        {"fails", fail, NULL, GC_HOST, GC_USES_WORKSPACE, 0, GC_TYPES(GC_F32, GC_F32)}};
    static const gc_plugin plugin = {GC_PLUGIN_ABI, sizeof kernels / sizeof *kernels, kernels};
    return &plugin;
}
