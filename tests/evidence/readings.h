/* Some faulty results are also what another fault would give. This is decided without the judge. */
#ifndef GC_TESTS_READINGS_H
#define GC_TESTS_READINGS_H

#include "tests/evidence/faults.h"

typedef struct tile {
    int64_t row, col, rows, cols;
} tile;

static inline gc_matrix part_of(gc_matrix m, tile t) {
    return gc_block(m, t.row, t.col, t.rows, t.cols);
}

/* `faulty` has a fault of that cause in the tile. */
bool has_two_readings(specimen *s, const real_errors *e, gc_cause cause, gc_matrix faulty, tile t);

bool reads_as_flipped_bits(gc_matrix right, gc_matrix faulty);

#endif
