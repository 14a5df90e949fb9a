/* The int8 micro-kernel, for AVX-512 VNNI and in plain C. */
#include "reference/cpu_int8.h"

enum { kernel_rows = 8 };

GC_VECTORIZED static void add_band(int32_t *restrict sums, const gc_quad *a, int line, const gc_quad *b,
                                   int64_t length) {
    for (int64_t q = 0; q < length; q++)
        for (int shift = 0; shift < 32; shift += 8)
            for (int j = 0; j < GC_QUAD_LINES; j++)
                sums[j] += (int8_t)(a[q].words[line] >> shift) * (int32_t)(b[q].words[j] >> shift & 0xff);
}

static void multiply_portably(const gc_int8_call *call) {
    for (int i = 0; i < kernel_rows; i++) {
        if (!call->adds)
            memset(call->products[i], 0, (size_t)call->bands * sizeof(gc_quad));
        for (int band = 0; band < call->bands; band++)
            add_band(&call->products[i][band * GC_QUAD_LINES], call->a, call->first_line + i,
                     call->b + band * call->band_stride, call->length);
    }
}

const gc_int8_kernel gc_portable_kernel = {kernel_rows, .multiply = multiply_portably};

#ifdef __x86_64__
#include <immintrin.h>

#define WITH_VNNI __attribute__((target("avx512f,avx512vnni")))

/* `bands` is a constant, so that the sums stay in registers. */
WITH_VNNI __attribute__((always_inline)) static inline void multiply_bands(gc_int8_call call, int bands) {
    __m512i sums[kernel_rows][GC_KERNEL_BANDS], b[GC_KERNEL_BANDS];
    GC_UNROLLED
    for (int i = 0; i < kernel_rows; i++) {
        GC_UNROLLED
        for (int j = 0; j < bands; j++)
            sums[i][j] =
                _mm512_maskz_loadu_epi32(call.adds ? 0xffff : 0, &call.products[i][j * GC_QUAD_LINES]);
    }
    for (int64_t q = 0; q < call.length; q++) {
        __builtin_prefetch((const uint32_t *)call.upcoming + 4 * q, 0, 2);
        GC_UNROLLED
        for (int j = 0; j < bands; j++)
            b[j] = _mm512_loadu_si512(&call.b[j * call.band_stride + q]);
        const uint32_t *words = call.a[q].words + call.first_line;
        GC_UNROLLED
        for (int i = 0; i < kernel_rows; i++) {
            __m512i a = _mm512_set1_epi32((int)words[i]);
            /* With the intrinsic, GCC 12 copies each sum to another register and back. */
            GC_UNROLLED
            for (int j = 0; j < bands; j++)
                __asm__("vpdpbusd %2, %1, %0" : "+v"(sums[i][j]) : "v"(b[j]), "v"(a));
        }
    }
    GC_UNROLLED
    for (int i = 0; i < kernel_rows; i++) {
        GC_UNROLLED
        for (int j = 0; j < bands; j++)
            _mm512_storeu_si512(&call.products[i][j * GC_QUAD_LINES], sums[i][j]);
    }
}

WITH_VNNI static void multiply_with_vnni(const gc_int8_call *call) {
    if (call->bands == 3)
        multiply_bands(*call, 3);
    else if (call->bands == 2)
        multiply_bands(*call, 2);
    else
        multiply_bands(*call, 1);
}

const gc_int8_kernel *gc_vnni_kernel(void) {
    static const gc_int8_kernel kernel = {kernel_rows, .multiply = multiply_with_vnni};
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vnni") ? &kernel : NULL;
}
#else
const gc_int8_kernel *gc_vnni_kernel(void) {
    return NULL;
}
#endif
