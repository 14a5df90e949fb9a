/* The steps of the exact product on the CPU. */
#ifndef GC_REFERENCE_CPU_H
#define GC_REFERENCE_CPU_H

#include "reference/ops.h"

/* GC_VECTORIZED, and a third time for AVX-512. */
#if defined(__x86_64__) && !defined(__clang__)
#define GC_WIDELY_VECTORIZED                                                                                 \
    __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), flatten))
#else
#define GC_WIDELY_VECTORIZED
#endif

/* Takes out the nearest multiple of the modulus, as nearly as a double can name it. The FMA is exact, and
 * leaves |x|/2^51 + modulus/2 at most. */
static inline double gc_reduced(double x, double modulus, double reciprocal) {
    return fma(-rint(x * reciprocal), modulus, x);
}

/* As in gc_exact_ops. */
void gc_cpu_survey(gc_matrix entries, gc_survey *surveys, gc_error *error);
void gc_cpu_start_lines(const gc_side *side, const gc_survey *surveys, gc_side_summary *summary,
                        gc_error *error);
void gc_cpu_count_reach(const gc_side *side, gc_reach *reach, gc_error *error);
void gc_cpu_place_windows(const gc_side *side, const gc_survey *surveys, gc_window_place placement,
                          gc_error *error);
void gc_cpu_list_outliers(const gc_side *side, gc_error *error);
void gc_cpu_project(const gc_side *side, int64_t first, int64_t count, unsigned long long *sums,
                    gc_error *error);
void gc_cpu_dot(const unsigned long long *x, const unsigned long long *y, int64_t count,
                unsigned long long *total, gc_error *error);

/* Of 23 or 24 bits, for an integer of 256 bits. */
enum { GC_MOST_WIDE_MODULI = 12 };

/* A tile's integer product, as residues of at most 2^23 in size: a row-major plane for each modulus. */
typedef struct gc_sums {
    int32_t *residues;
    int64_t plane;
} gc_sums;

/* The padding keeps the planes, which are read side by side, out of each other's cache sets. */
static inline int64_t gc_plane_size(int64_t rows, int64_t cols) {
    return gc_round_up(rows * cols, 16) + 80;
}

/* gc_finish_tile and gc_dgemm_tile write a tile of the result, and return its share of the projection. `crt`
 * has moduli below 2^24. */

uint32_t gc_finish_tile(const gc_exact_plan *plan, const gc_crt *crt, gc_tile tile, gc_sums sums);

/* For depth · (modulus/2 + 256)² + modulus <= 2^53. */
uint32_t gc_dgemm_tile(const gc_exact_plan *plan, const gc_crt *crt, gc_tile tile, int64_t depth,
                       void *workspace);
size_t gc_dgemm_workspace_bytes(int moduli, int64_t rows, int64_t cols, int64_t depth);

/* The int8 table, with a micro-kernel in plain C. It is slow, and lets any processor test the rest. */
extern const gc_exact_ops gc_portable_int8_exact_ops;

/* For a processor with AVX-512 VNNI, even if it has AMX. */
extern const gc_exact_ops gc_vnni_exact_ops;

#endif
