#include "src/arithmetic/line_rounding.h"

/* Whether each is a zero, or a normal double that is too small to overflow in the format or below. */
static inline bool are_ordinary(const double *line, int64_t count, gc_format format) {
    double limit = gc_pow2((int)gc_min(format.max_exponent, 960));
    int64_t others = 0;
    for (int64_t k = 0; k < count; k++)
        others += (!(fabs(line[k]) < limit)) | ((fabs(line[k]) < 0x1p-960) & (line[k] != 0));
    return !others;
}

/* A double whose last bit is the format's at that size. Adding it rounds to nearest even. */
static inline double rounder_for(double size, double least_normal, double to_rounder) {
    return gc_larger(gc_from_bits(gc_bits(size) & 0x7ffULL << 52), least_normal) * to_rounder;
}

GC_VECTORIZED void gc_round_line(double *line, int64_t count, gc_format format, gc_rounding rounding) {
    if (format.precision > 52 || !are_ordinary(line, count, format)) {
        for (int64_t k = 0; k < count && format.precision <= 52; k++)
            line[k] = gc_round_as(line[k], format, rounding);
        return;
    }
    double least = gc_pow2((int)gc_max(format.min_exponent, -960)),
           to_rounder = gc_pow2(53 - format.precision);
    for (int64_t k = 0; k < count && rounding == GC_NEAREST_EVEN; k++) {
        double size = fabs(line[k]), rounder = rounder_for(size, least, to_rounder);
        line[k] = copysign((size + rounder) - rounder, line[k]);
    }
    double halves = rounding == GC_NEAREST_AWAY ? 2 : 0;
    for (int64_t k = 0; k < count && rounding != GC_NEAREST_EVEN; k++) {
        double size = fabs(line[k]), rounder = rounder_for(size, least, to_rounder), step = rounder * 0x1p-52;
        double nearest = (size + rounder) - rounder, cut = nearest - (nearest > size ? step : 0);
        line[k] = copysign(cut + (halves * (size - cut) >= step ? step : 0), line[k]);
    }
}
