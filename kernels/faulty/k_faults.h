/* Faults of the loop over K. */
#ifndef GC_KERNELS_FAULTY_K_FAULTS_H
#define GC_KERNELS_FAULTY_K_FAULTS_H

#include "kernels/faulty/parts.h"

GC_INLINE void drops_k_tail(const gc_call *call, int64_t i, int64_t j) {
    if (inside(call, i, j))
        store(call, i, j, dot_range(call, i, j, 0, call->k / K_TILE * K_TILE));
}

/* The tail's loop forgets to advance its pointers. */
GC_INLINE void misreads_k_tail(const gc_call *call, int64_t i, int64_t j) {
    int64_t tail = call->k % K_TILE;
    if (inside(call, i, j))
        store(call, i, j, dot_range(call, i, j, 0, call->k - tail) + dot_range(call, i, j, 0, tail));
}

/* Whole tiles are dealt to seven splits, and the tail goes to whichever has room. Sometimes none has. */
GC_INLINE void drops_split_tail(const gc_call *call, int64_t i, int64_t j) {
    int64_t splits = call->k >= 1024 ? 7 : 1,
            length = splits > 1 ? gc_tiles(call->k / K_TILE, splits) * K_TILE : call->k;
    if (inside(call, i, j))
        store(call, i, j, dot_range(call, i, j, 0, at_most(splits * length, call->k)));
}

/* The last tile is moved back to stay in bounds, and overlaps the one before. */
GC_INLINE void repeats_k_tail(const gc_call *call, int64_t i, int64_t j) {
    double sum = 0;
    for (int64_t first = 0; inside(call, i, j) && first < call->k; first += K_TILE) {
        int64_t end = at_most(first + K_TILE, call->k);
        sum += dot_range(call, i, j, end > K_TILE ? end - K_TILE : 0, end);
    }
    if (inside(call, i, j))
        store(call, i, j, sum);
}

/* Masks B past K, and trusts that zero times whatever follows A is zero. */
GC_INLINE void reads_past_k(const gc_call *call, int64_t i, int64_t j) {
    if (!inside(call, i, j))
        return;
    double sum = 0;
    for (int64_t k = 0; k < gc_tiles(call->k, 4) * 4; k++)
        sum = multiply_add(call, gc_get(&call->a, i, k), k < call->k ? gc_get(&call->b, k, j) : 0, sum);
    store(call, i, j, sum);
}

GC_INLINE void returns_at_k0(const gc_call *call, int64_t i, int64_t j) {
    if (call->k > 0)
        correct(call, i, j);
}

/* A two-stage pipeline that never drains unless its main loop has run. */
GC_INLINE void loses_k1(const gc_call *call, int64_t i, int64_t j) {
    if (inside(call, i, j))
        store(call, i, j, call->k > 1 ? dot(call, i, j) : 0);
}

#endif
