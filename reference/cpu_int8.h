/* The exact product from moduli of at most 256, by an int8 GEMM. */
#ifndef GC_REFERENCE_CPU_INT8_H
#define GC_REFERENCE_CPU_INT8_H

#include "reference/cpu.h"

/* A trio's value is at most 256·255·253 < 0.985·2^24, so its residues fit a float. */
enum { GC_INT8_DEPTH = 1024, GC_TRIO_SIZE = 3 };

/* Four consecutive terms of 16 lines. Each line has a word, with its first term in the lowest byte. */
enum { GC_QUAD_TERMS = 4, GC_QUAD_LINES = 16 };
typedef struct gc_quad {
    uint32_t words[GC_QUAD_LINES];
} gc_quad;

/* Residues as quads[modulus][band of 16 lines][length], padded with zeros. */
typedef struct gc_packed {
    gc_quad *quads;
    int64_t bands, length;
} gc_packed;

static inline gc_quad *gc_packed_band(const gc_packed *packed, int modulus, int64_t band) {
    return packed->quads + (modulus * packed->bands + band) * packed->length;
}

/* Packs a block of a side, whose rows are lines. */
gc_packed gc_pack_residues(gc_quad *to, const gc_side *side, gc_tile block, bool is_signed,
                           const gc_exact_plan *plan);

enum { GC_KERNEL_BANDS = 3, GC_KERNEL_COLS = GC_KERNEL_BANDS * GC_QUAD_LINES };

/* A kernel's rows of signed residues times one to three bands of unsigned ones. */
typedef struct gc_int8_call {
    const gc_quad *a, *b;
    int first_line, bands;
    int64_t length, band_stride; /* in quads */
    bool adds;                   /* to what `products` holds */
    int32_t (*products)[GC_KERNEL_COLS];
    const gc_quad *upcoming; /* rows·length/32 quads to bring into the cache meanwhile */
} gc_int8_call;

typedef struct gc_int8_kernel {
    int rows;
    void (*multiply)(const gc_int8_call *call);
    /* Both or neither, around the calls for a strip of A. The first may rearrange its residues. */
    void (*begin_strip)(const gc_packed *a, int moduli);
    void (*end_strip)(void);
} gc_int8_kernel;

extern const gc_int8_kernel gc_portable_kernel;

/* NULL unless this processor has AVX-512 VNNI, or AMX as well. */
const gc_int8_kernel *gc_vnni_kernel(void);
const gc_int8_kernel *gc_amx_kernel(void);

/* Writes a tile of the result, and returns its share of the projection. */
uint32_t gc_int8_tile(const gc_int8_kernel *kernel, const gc_exact_plan *plan, gc_tile tile, int64_t depth,
                      void *workspace);
size_t gc_int8_workspace_bytes(int moduli, int64_t rows, int64_t cols, int64_t depth);

#endif
