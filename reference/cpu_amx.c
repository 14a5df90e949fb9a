/* The int8 micro-kernel for Intel's AMX. Sixteen quads of a band are a tile as AMX wants its second operand.
 * Its first operand has a line in each row, so A's tiles are transposed. VNNI takes the last few quads. */
#include "reference/cpu_int8.h"

#ifdef __x86_64__
#include <cpuid.h>
#include <immintrin.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#define WITH_AMX __attribute__((target("avx512f,amx-tile,amx-int8")))

enum { tile_quads = 16, row_bytes = sizeof(gc_quad) };

static const gc_int8_kernel *vnni;

WITH_AMX static void transpose(gc_quad *tile) {
    const __m512i lower = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23),
                  upper = _mm512_add_epi32(lower, _mm512_set1_epi32(8));
    __m512i rows[tile_quads], shuffled[tile_quads];
    memcpy(rows, tile, sizeof rows);
    /* A perfect shuffle turns the eight bits of a word's place by one. */
    GC_UNROLLED
    for (int turn = 0; turn < 4; turn++) {
        GC_UNROLLED
        for (int i = 0; i < tile_quads; i++)
            shuffled[i] = _mm512_permutex2var_epi32(rows[i / 2], i % 2 ? upper : lower, rows[i / 2 + 8]);
        memcpy(rows, shuffled, sizeof rows);
    }
    memcpy(tile, rows, sizeof rows);
}

WITH_AMX static void begin_strip(const gc_packed *a, int moduli) {
    static const _Alignas(64) struct {
        uint8_t palette, reserved[15];
        uint16_t row_bytes[16];
        uint8_t rows[16];
    } whole_tiles = {1, {0}, {64, 64, 64, 64, 64, 64, 64, 64}, {16, 16, 16, 16, 16, 16, 16, 16}};
    for (int n = 0; n < moduli; n++)
        for (int64_t band = 0; band < a->bands; band++)
            for (int64_t q = 0; q + tile_quads <= a->length; q += tile_quads)
                transpose(gc_packed_band(a, n, band) + q);
    _tile_loadconfig(&whole_tiles);
}

WITH_AMX static void end_strip(void) {
    _tile_release();
}

/* Tiles are named by literals: 0 to 2 hold sums, 3 to 5 hold B, and 6 holds A. A band that is missing repeats
 * the last one, and its sums fall in columns that nobody reads. */
WITH_AMX static void multiply_tiles(const gc_int8_call *call, int64_t length) {
    int32_t *sums = call->products[0], *second_sums = sums + GC_QUAD_LINES,
            *third_sums = second_sums + GC_QUAD_LINES;
    const gc_quad *second = call->b + (call->bands > 1) * call->band_stride,
                  *third = call->b + (call->bands - 1) * call->band_stride;
    if (call->adds) {
        _tile_loadd(0, sums, sizeof *call->products);
        _tile_loadd(1, second_sums, sizeof *call->products);
        _tile_loadd(2, third_sums, sizeof *call->products);
    } else {
        _tile_zero(0);
        _tile_zero(1);
        _tile_zero(2);
    }
    for (int64_t q = 0; q < length; q += tile_quads) {
        _tile_stream_loadd(6, call->a + q, row_bytes);
        _tile_loadd(3, call->b + q, row_bytes);
        _tile_dpbsud(0, 6, 3);
        _tile_loadd(4, second + q, row_bytes);
        _tile_dpbsud(1, 6, 4);
        _tile_loadd(5, third + q, row_bytes);
        _tile_dpbsud(2, 6, 5);
        for (int64_t i = q / 2; i < (q + tile_quads) / 2; i++)
            __builtin_prefetch(call->upcoming + i, 0, 2);
    }
    _tile_stored(0, sums, sizeof *call->products);
    _tile_stored(1, second_sums, sizeof *call->products);
    _tile_stored(2, third_sums, sizeof *call->products);
}

WITH_AMX static void multiply(const gc_int8_call *call) {
    int64_t in_tiles = call->length / tile_quads * tile_quads;
    if (in_tiles)
        multiply_tiles(call, in_tiles);
    gc_int8_call rest = *call;
    rest.a += in_tiles, rest.b += in_tiles, rest.length -= in_tiles;
    rest.adds |= in_tiles > 0;
    for (; rest.length && rest.first_line < GC_QUAD_LINES; rest.first_line += vnni->rows) {
        vnni->multiply(&rest);
        rest.products += vnni->rows;
    }
}

static bool is_usable;

/* Linux keeps the tiles only for a process that has asked for them. */
static void ask_for_tiles(void) {
    enum { tile_and_int8 = 3 << 24, request_permission = 0x1023, tile_data = 18 };
    unsigned eax, ebx, ecx, edx;
    vnni = gc_vnni_kernel();
    is_usable = vnni && __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) &&
                (edx & tile_and_int8) == tile_and_int8 &&
                !syscall(SYS_arch_prctl, request_permission, tile_data);
}

const gc_int8_kernel *gc_amx_kernel(void) {
    static const gc_int8_kernel kernel = {GC_QUAD_LINES, multiply, begin_strip, end_strip};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, ask_for_tiles);
    return is_usable ? &kernel : NULL;
}
#else
const gc_int8_kernel *gc_amx_kernel(void) {
    return NULL;
}
#endif
