/* A plug-in with gemmcheck_kernel_at. Macros give it a struct of another size, or a fault. */
#include <gemmcheck/number.h>
#include <gemmcheck/plugin.h>
#include <stdio.h>
#include <stdlib.h>

/* As a later header might have it. */
typedef struct later_kernel {
    gc_gemm_kernel known;
    char unknown[4096];
} later_kernel;

#ifndef SIZE
#define SIZE sizeof(gc_gemm_kernel)
#endif
#ifndef SUPPORTS
#define SUPPORTS supports
#endif
#ifndef WHEN_ASKED
#define WHEN_ASKED
#endif

enum { tile = 8 };

static bool supports(const gc_gemm_signature *signature, void *user) {
    (void)user;
    WHEN_ASKED;
    const gc_type *types = signature->types;
    return signature->size >= sizeof *signature && signature->roles > GC_D && types[GC_A] == GC_BF16 &&
           types[GC_B] == GC_BF16 && types[GC_C] == GC_F32 && types[GC_D] == GC_F32;
}

/* Variant 1 takes only whole tiles of K, and yet is offered for any K that has one. */
static int variants(const gc_gemm_call *call, void *user) {
    (void)user;
    return call->k < tile ? 1 : 2;
}

static gc_call_status multiply(const gc_gemm_call *call, void *user) {
    const gc_matrix *of = call->matrices;
    int64_t terms = call->variant == 1 || user ? call->k / tile * tile : call->k;
    for (int64_t i = 0; i < call->m; i++)
        for (int64_t j = 0; j < call->n; j++) {
            double sum = 0;
            for (int64_t k = 0; k < terms; k++)
                sum += gc_get(&of[GC_A], i, k) * gc_get(&of[GC_B], k, j);
            double prior = call->beta == 0 ? 0 : call->beta * gc_get(&of[GC_C], i, j);
            gc_set(&of[GC_D], i, j, call->alpha * sum + prior);
        }
    return GC_CALL_DONE;
}

static gc_call_status describe(const gc_gemm_call *call, void *user) {
    (void)user;
    gc_blas_call blas = gc_gemm_as_blas(call);
    snprintf(call->message, call->message_bytes,
             "whole %d, roles %d, reduction %s, workspace %d, BLAS %dx%dx%d", call->size == sizeof *call,
             call->roles, gc_info_of(call->allowed.reduction)->name, call->workspace && call->workspace_bytes,
             blas.m, blas.n, blas.k);
    return GC_CALL_FAILED;
}

const gc_gemm_kernel *gemmcheck_kernel_at(int index) {
    static int drops_tail;
    static later_kernel kernels[] = {
        {{SIZE, "tiles", NULL, GC_HOST, GC_TAKES_EVERYTHING | GC_SEPARATE_D, 0, SUPPORTS, multiply, variants,
          NULL, NULL, NULL},
         ""},
        {{SIZE, "drops-tail", &drops_tail, GC_HOST, 0, GC_COLUMN_MAJOR_B, supports, multiply, NULL, NULL,
          NULL, NULL},
         ""},
        {{SIZE, "describes", NULL, GC_HOST, GC_USES_WORKSPACE, 0, supports, describe, NULL, NULL, NULL, NULL},
         ""}};
    if (index >= (int)(sizeof kernels / sizeof *kernels))
        return NULL;
    memset(kernels[index].unknown, 0xa5, sizeof kernels[index].unknown);
    return &kernels[index].known;
}

#ifdef WITH_ABI_1
const gc_plugin *gemmcheck_plugin(void) {
    abort();
}
#endif
