#include "src/arithmetic/slices.h"

/* A length is K over the slices, rounded up to a tile. The commonest tiles come first. */
int gc_slice_lengths(int64_t terms, int64_t lengths[GC_MAX_SLICINGS]) {
    static const int granules[] = {64, 128, 256, 32, 16, 8, 4, 1};
    int count = 0;
    for (int slices = 2; slices <= GC_MOST_SLICES; slices++)
        for (int g = 0; g < GC_COUNT(granules) && count < GC_MAX_SLICINGS; g++) {
            int64_t length = gc_round_up(gc_ceil_div(terms, slices), granules[g]);
            int least_granule = slices > GC_MOST_LIBRARY_SLICES ? 32 : slices > 64 ? 8 : 1;
            bool known = length >= terms || length < 4 || granules[g] < least_granule;
            for (int i = count - 1; i >= 0 && !known; i--)
                known = lengths[i] == length;
            if (!known)
                lengths[count++] = length;
        }
    return count;
}
