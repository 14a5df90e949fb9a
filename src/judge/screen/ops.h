/* What the judge needs of a device. Pointers and matrices are in that device's memory. */
#ifndef GC_JUDGE_SCREEN_OPS_H
#define GC_JUDGE_SCREEN_OPS_H

#include "core/arena.h"
#include "src/judge/screen/screen.h"

typedef struct gc_screen_ops {
    gc_type estimate_type; /* the fastest type with f32's range */
    /* to = gc_magnitude_entry of `lines`, whose rows are lines. */
    void (*magnitudes)(gc_matrix to, gc_matrix lines, const gc_survey *surveys, int power, gc_error *error);
    /* sums (+)= a·b, for operands of estimate_type that are a stack of so many parts. The CPU's are
     * row-major, and a GPU's may lie either way. */
    void (*multiply)(gc_device *device, gc_matrix a, gc_matrix b, int64_t parts, float *sums, bool add,
                     gc_error *error);
    void (*screen)(const gc_screen *screen, gc_cell *cells, gc_error *error);
    /* The share of every element, row by row. */
    void (*shares)(const gc_screen *screen, float *shares, gc_error *error);
    /* Lists the suspects of cell c from picks[starts[c]] on, in any order, unless starts[c + 1] leaves no
     * room. */
    void (*list_suspects)(const gc_screen *screen, const int32_t *starts, gc_pick *picks, gc_error *error);
    /* For each index, a row of gc_gathered_width numbers of gc_gathered_type. */
    void (*gather)(const gc_problem *problem, gc_matrix d, const int64_t *indices, int count, void *table,
                   gc_error *error);
    /* What people compare with: a sequential sum in the compute type, with no FMA. */
    void (*cpu_loop)(const gc_problem *problem, gc_matrix d, gc_error *error);
} gc_screen_ops;

extern const gc_screen_ops gc_cpu_screen_ops;
const gc_screen_ops *gc_screen_ops_of(const gc_device *device);

/* A gathered row holds these figures of an element, then its row of A, then its column of B. */
enum { GC_AT_C, GC_AT_D, GC_AT_LINES };

GC_INLINE int64_t gc_gathered_width(const gc_problem *problem) {
    return GC_AT_LINES + 2 * problem->a.cols;
}

/* Floats hold the numbers of most products, and cross to the host sooner. */
GC_INLINE gc_type gc_gathered_type(const gc_problem *p, const gc_matrix *d) {
    const gc_type types[] = {p->a.type, p->b.type, d->type, p->c.data ? p->c.type : d->type};
    for (int i = 0; i < GC_COUNT(types); i++)
        if (types[i] == GC_F64 || types[i] == GC_I32)
            return GC_F64;
    return d->memory == GC_DEVICE ? GC_F32 : GC_F64;
}

GC_INLINE double gc_gathered(const gc_problem *p, const gc_matrix *d, int64_t i, int64_t j, int64_t at) {
    int64_t k = at - GC_AT_LINES;
    if (k >= 0)
        return k < p->a.cols ? gc_get(&p->a, i, k) : gc_get(&p->b, k - p->a.cols, j);
    return at == GC_AT_D ? gc_get(d, i, j) : p->c.data ? gc_get(&p->c, i, j) : 0;
}

/* The last step of the CPU loop. */
GC_INLINE double gc_loop_epilogue(const gc_problem *problem, int64_t i, int64_t j, double sum) {
    gc_type type = gc_compute_type(problem->a.type);
    double scaled = gc_round(problem->alpha * sum, type);
    return problem->beta == 0
               ? scaled
               : gc_round(scaled + gc_round(problem->beta * gc_get(&problem->c, i, j), type), type);
}

#endif
