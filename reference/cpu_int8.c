/* A tile by int8 GEMMs. B's panel is packed once, and A passes it in strips that stay in the L2 cache. */
#include "reference/cpu_int8.h"

/* A strip's residues for one trio take 384 KiB. 512 terms of three bands of B take 24 KiB, and stay in L1.
 */
enum { strip_rows = 128, cached_quads = 128 };

/* A tile with so few rows and columns together would be mostly padding, and goes to DGEMM with the trios as
 * moduli: 128 · (0.985·2^23 + 256)² + 2^24 < 2^53. */
enum { thin_lines = 32, thin_depth = 128 };

typedef int32_t product_row[GC_KERNEL_COLS];

typedef struct strip {
    const gc_int8_kernel *kernel;
    const gc_trios *trios;
    int moduli;
    gc_packed a, b;
    int64_t rows, cols;
    product_row *products[GC_TRIO_SIZE];
    gc_sums sums;
    bool is_first_panel;
} strip;

/* The strip times up to three bands of B, for one modulus. */
static void multiply_sliver(const strip *s, int modulus, int64_t band) {
    gc_int8_call call = {.bands = (int)gc_min(GC_KERNEL_BANDS, s->b.bands - band),
                         .band_stride = s->b.length};
    const gc_quad *b = gc_packed_band(&s->b, modulus, band);
    int64_t next_band = band + call.bands,
            next_quads = gc_min(GC_KERNEL_BANDS, s->b.bands - next_band) * s->b.length, fetched = 0;
    for (int64_t q = 0; q < s->b.length; q += cached_quads) {
        call.length = gc_min(cached_quads, s->b.length - q);
        call.adds = q > 0;
        call.b = b + q;
        int64_t fetch = s->kernel->rows * call.length / 32;
        for (int64_t i = 0; i < s->rows; i += s->kernel->rows, fetched += fetch) {
            call.a = gc_packed_band(&s->a, modulus, i / GC_QUAD_LINES) + q;
            call.first_line = (int)(i % GC_QUAD_LINES);
            call.products = s->products[modulus % GC_TRIO_SIZE] + i;
            call.upcoming =
                fetched + fetch < next_quads ? gc_packed_band(&s->b, modulus, next_band) + fetched : call.b;
            s->kernel->multiply(&call);
        }
    }
}

/* A product is at most 1024·128·255 < 2^25 and a factor is below 2^23, so the sum of three and an earlier
 * residue is exact. */
GC_WIDELY_VECTORIZED static void fold_trio(const strip *s, int trio, int64_t col) {
    const int first = trio * GC_TRIO_SIZE;
    const gc_trio *t = &s->trios->at[trio];
    double e0 = t->factors[0], e1 = t->factors[1], e2 = t->factors[2], modulus = t->joint.value,
           r = 1 / modulus;
    int64_t count = gc_min(GC_KERNEL_COLS, s->cols - col);
    for (int64_t i = 0; i < s->rows; i++) {
        const int32_t *x = s->products[0][i], *y = s->products[first + 1 < s->moduli][i],
                      *z = s->products[first + 2 < s->moduli ? 2 : 0][i];
        int32_t *restrict sums = s->sums.residues + trio * s->sums.plane + i * s->cols + col;
        for (int64_t j = GC_KERNEL_COLS; j < 2 * GC_KERNEL_COLS && col + j < s->cols; j += 16)
            __builtin_prefetch(sums + j, 1, 2);
        if (s->is_first_panel)
            for (int64_t j = 0; j < count; j++)
                sums[j] = (int32_t)gc_reduced(fma(e0, x[j], fma(e1, y[j], e2 * z[j])), modulus, r);
        else
            for (int64_t j = 0; j < count; j++)
                sums[j] =
                    (int32_t)gc_reduced(fma(e0, x[j], fma(e1, y[j], fma(e2, z[j], sums[j]))), modulus, r);
    }
}

static void multiply_strip(const strip *s) {
    if (s->kernel->begin_strip)
        s->kernel->begin_strip(&s->a, s->moduli);
    for (int trio = 0; trio < s->trios->count; trio++)
        for (int64_t band = 0; band < s->b.bands; band += GC_KERNEL_BANDS) {
            for (int n = trio * GC_TRIO_SIZE; n < gc_min((trio + 1) * GC_TRIO_SIZE, s->moduli); n++)
                multiply_sliver(s, n, band);
            fold_trio(s, trio, band * GC_QUAD_LINES);
        }
    if (s->kernel->end_strip)
        s->kernel->end_strip();
}

/* Offsets in the workspace, where B's panel comes first. */
typedef struct layout {
    int64_t a, products, product_rows, sums, strip_residues, end;
} layout;

static layout lay_out(int moduli, int64_t rows, int64_t cols, int64_t depth) {
    int64_t line_bytes = moduli * gc_round_up(depth, GC_QUAD_TERMS);
    layout l = {.a = gc_round_up(cols, GC_QUAD_LINES) * line_bytes,
                .product_rows = gc_round_up(gc_min(rows, strip_rows), GC_QUAD_LINES),
                .strip_residues =
                    gc_ceil_div(moduli, GC_TRIO_SIZE) * gc_plane_size(gc_min(rows, strip_rows), cols)};
    l.products = l.a + l.product_rows * line_bytes;
    l.sums = l.products + GC_TRIO_SIZE * l.product_rows * (int64_t)sizeof(product_row);
    l.end = l.sums + gc_ceil_div(rows, strip_rows) * l.strip_residues * (int64_t)sizeof(int32_t);
    return l;
}

size_t gc_int8_workspace_bytes(int moduli, int64_t rows, int64_t cols, int64_t depth) {
    size_t thin = gc_dgemm_workspace_bytes((int)gc_ceil_div(moduli, GC_TRIO_SIZE), gc_min(rows, thin_lines),
                                           gc_min(cols, thin_lines), gc_min(depth, thin_depth));
    return (size_t)gc_max(lay_out(moduli, rows, cols, depth).end, (int64_t)thin);
}

uint32_t gc_int8_tile(const gc_int8_kernel *kernel, const gc_exact_plan *plan, gc_tile tile, int64_t depth,
                      void *workspace) {
    gc_crt joint = plan->crt;
    joint.count = plan->trios.count;
    for (int n = 0; n < joint.count; n++)
        joint.moduli[n] = plan->trios.at[n].joint;
    int64_t terms = plan->a.entries.cols;
    if (tile.rows + tile.cols < thin_lines)
        return gc_dgemm_tile(plan, &joint, tile, gc_min(depth, thin_depth), workspace);
    /* Few rows make little use of B's panel, so it had better be shallow and never leave the cache. */
    depth = gc_min(depth, gc_max(128, 16 * tile.rows));
    char *start = workspace;
    layout l = lay_out(plan->crt.count, tile.rows, tile.cols, depth);
    strip s = {.kernel = kernel,
               .trios = &plan->trios,
               .moduli = plan->crt.count,
               .cols = tile.cols,
               .sums.plane = gc_plane_size(gc_min(tile.rows, strip_rows), tile.cols)};
    for (int n = 0; n < GC_TRIO_SIZE; n++)
        s.products[n] = (product_row *)(start + l.products) + n * l.product_rows;
    uint64_t projection = 0;
    /* An empty sum has no moduli, but is finished like any other. */
    for (int64_t k = 0; k == 0 || k < terms; k += depth) {
        int64_t count = gc_min(depth, terms - k);
        s.is_first_panel = k == 0;
        s.b = gc_pack_residues(workspace, &plan->b, (gc_tile){tile.col, k, tile.cols, count}, false, plan);
        for (int64_t row = 0; row < tile.rows; row += strip_rows) {
            s.rows = gc_min(strip_rows, tile.rows - row);
            s.a = gc_pack_residues((gc_quad *)(start + l.a), &plan->a,
                                   (gc_tile){tile.row + row, k, s.rows, count}, true, plan);
            /* With a single panel, all strips share their sums' place and the rest is never touched. */
            s.sums.residues =
                (int32_t *)(start + l.sums) + (terms > depth ? row / strip_rows * l.strip_residues : 0);
            multiply_strip(&s);
            if (k + count == terms)
                projection += gc_finish_tile(plan, &joint,
                                             (gc_tile){tile.row + row, tile.col, s.rows, tile.cols}, s.sums);
        }
    }
    return gc_modp(projection);
}
