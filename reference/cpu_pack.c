/* From entries to their residues, as bytes in the order that the int8 kernel reads. */
#include "core/walk.h"
#include "reference/cpu_int8.h"

enum {
    patch_quads = 16,
    patch_terms = patch_quads * GC_QUAD_TERMS,
    patch_words = patch_quads * GC_QUAD_LINES
};

/* Up to 16 lines by 64 terms. The four bytes of a word come from the four planes, so no vector is shuffled.
 */
typedef struct patch {
    _Alignas(64) double integers[GC_QUAD_TERMS][patch_words];
    float residues[GC_QUAD_TERMS][patch_words]; /* modulo one trio */
    int words;
} patch;

static inline double *term_of(patch *p, int64_t k) {
    return &p->integers[k % GC_QUAD_TERMS][k / GC_QUAD_TERMS * GC_QUAD_LINES];
}

static inline void load_patch(patch *p, const gc_matrix *entries, gc_tile part) {
    p->words = (int)gc_ceil_div(part.cols, GC_QUAD_TERMS) * GC_QUAD_LINES;
    if (part.rows < GC_QUAD_LINES || part.cols % GC_QUAD_TERMS)
        for (int plane = 0; plane < GC_QUAD_TERMS; plane++)
            memset(p->integers[plane], 0, (size_t)p->words * sizeof(double));
    if (gc_lies_by_rows(*entries)) {
        for (int64_t i = 0; i < part.rows; i++) {
            double line[patch_terms];
            gc_load_row(line, entries, part.row + i, part.col, part.cols);
            for (int plane = 0; plane < GC_QUAD_TERMS; plane++)
                for (int64_t q = 0; q * GC_QUAD_TERMS + plane < part.cols; q++)
                    p->integers[plane][q * GC_QUAD_LINES + i] = line[q * GC_QUAD_TERMS + plane];
        }
        return;
    }
    gc_matrix terms = gc_transposed(*entries);
    for (int64_t k = 0; k < part.cols; k++) {
        gc_prefetch_entry(&terms, part.col + k, part.row + 2 * GC_QUAD_LINES);
        if (part.rows == GC_QUAD_LINES)
            gc_load_row(term_of(p, k), &terms, part.col + k, part.row, GC_QUAD_LINES);
        else
            gc_load_row(term_of(p, k), &terms, part.col + k, part.row, part.rows);
    }
}

static inline void apply_windows(patch *p, const gc_line *lines, int64_t count, int width) {
    double first[GC_QUAD_LINES] = {0}, second[GC_QUAD_LINES] = {0}, bound = gc_pow2(width);
    for (int64_t i = 0; i < count; i++) {
        gc_scale scale = gc_scale_of(&lines[i]);
        first[i] = scale.first, second[i] = scale.second;
    }
    for (int k = 0; k < p->words / GC_QUAD_LINES * GC_QUAD_TERMS; k++) {
        double *term = term_of(p, k);
#pragma omp simd
        for (int i = 0; i < GC_QUAD_LINES; i++)
            term[i] = gc_windowed(term[i], (gc_scale){first[i], second[i]}, bound);
    }
}

/* One reduction takes 2^66 to 2^15 + modulus/2, and 2^111 to below 2^66. With an offset of up to 128, what is
 * left is below 0.99·2^23. */
static inline void reduce_by_trio(patch *p, double modulus, int width, float offset) {
    double r = 1 / modulus;
    for (int plane = 0; plane < GC_QUAD_TERMS; plane++) {
        const double *from = p->integers[plane];
        float *to = p->residues[plane];
        if (width <= 66)
            for (int i = 0; i < p->words; i++)
                to[i] = (float)gc_reduced(from[i], modulus, r) - offset;
        else
            for (int i = 0; i < p->words; i++)
                to[i] = (float)gc_reduced(gc_reduced(from[i], modulus, r), modulus, r) - offset;
    }
}

/* The FMA rounds x·reciprocal to an integer. The reciprocal is off by 2^-24 of itself at most and |x| < 2^23,
 * so the residue is smaller than modulus/2 + 1/2. That fits a signed byte, but for 128 modulo 256, which
 * wraps to its equal. */
static inline uint32_t signed_byte(float x, float modulus, float reciprocal) {
    const float no_fraction = 0x1.8p23F;
    float quotient = fmaf(x, reciprocal, no_fraction) - no_fraction;
    return (uint32_t)(int32_t)fmaf(-quotient, modulus, x) & 0xff;
}

static inline void store_bytes(uint32_t *restrict to, const patch *p, float modulus, uint32_t flips) {
    float r = 1 / modulus;
    for (int i = 0; i < p->words; i++)
        to[i] = flips ^ (signed_byte(p->residues[0][i], modulus, r) |
                         signed_byte(p->residues[1][i], modulus, r) << 8 |
                         signed_byte(p->residues[2][i], modulus, r) << 16 |
                         signed_byte(p->residues[3][i], modulus, r) << 24);
}

/* An unsigned residue of x is 128 more than a signed one of x − 128, which flips the byte's top bit. */
GC_WIDELY_VECTORIZED static void pack_patch(gc_quad *to, int64_t modulus_stride, const gc_side *side,
                                            gc_tile part, bool is_signed, const gc_exact_plan *plan) {
    patch p;
    load_patch(&p, &side->entries, part);
    apply_windows(&p, &side->lines[part.row], part.rows, side->width);
    const gc_trio *trio = plan->trios.at;
    for (int n = 0; n < plan->crt.count; n++) {
        if (n % GC_TRIO_SIZE == 0)
            reduce_by_trio(&p, trio++->joint.value, side->width, is_signed ? 0 : 128);
        store_bytes((uint32_t *)(to + n * modulus_stride), &p, (float)plan->crt.moduli[n].value,
                    is_signed ? 0 : 0x80808080);
    }
}

gc_packed gc_pack_residues(gc_quad *to, const gc_side *side, gc_tile block, bool is_signed,
                           const gc_exact_plan *plan) {
    gc_packed packed = {to, gc_ceil_div(block.rows, GC_QUAD_LINES), gc_ceil_div(block.cols, GC_QUAD_TERMS)};
    int64_t across = gc_ceil_div(block.cols, patch_terms);
    bool by_lines = gc_lies_by_rows(side->entries);
    /* In the order of the operand's memory. */
    for (int64_t index = 0; index < packed.bands * across; index++) {
        int64_t band = by_lines ? index / across : index % packed.bands;
        int64_t line = band * GC_QUAD_LINES,
                k = (by_lines ? index % across : index / packed.bands) * patch_terms;
        gc_tile part = {block.row + line, block.col + k, gc_min(GC_QUAD_LINES, block.rows - line),
                        gc_min(patch_terms, block.cols - k)};
        pack_patch(gc_packed_band(&packed, 0, band) + k / GC_QUAD_TERMS, packed.bands * packed.length, side,
                   part, is_signed, plan);
    }
    return packed;
}
