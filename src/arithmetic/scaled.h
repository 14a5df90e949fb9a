/* How a kernel sums a quantised element: it multiplies codes, and scales their sums.
 *
 *     K  →  stretches, each summed by a gc_model  →  times its two scales  →  a total in f32 */
#ifndef GC_ARITHMETIC_SCALED_H
#define GC_ARITHMETIC_SCALED_H

#include "src/arithmetic/model.h"
#include "src/arithmetic/trace.h"
#include "src/problem/encoding.h"

/* Side 0 is A, and 1 is B. */
static inline const gc_scales *gc_scales_of(const gc_quantisation *q, int side) {
    return side ? &q->b : &q->a;
}

static inline bool gc_has_tables(const gc_scales *s) {
    return s->scales.data || s->zeros.data;
}

static inline bool gc_has_integer_codes(const gc_quantisation *q) {
    return q && gc_is_integer(q->a.encoding.type) && gc_is_integer(q->b.encoding.type);
}

/* Its codes are not its values. */
static inline bool gc_needs_dequantising(const gc_scales *s) {
    return gc_is_scaled(&s->encoding) || gc_has_tables(s);
}

/* Neither operand is of a type that plain products have. */
static inline bool gc_has_only_codes(const gc_quantisation *q) {
    return q && gc_type_serves(q->a.encoding.type, GC_AS_CODES) &&
           gc_type_serves(q->b.encoding.type, GC_AS_CODES);
}

/* A run of k over which an element's scales and zero points stay the same. Index 0 is A's, and 1 is B's. */
typedef struct gc_stretch {
    int64_t first, end;
    double scale[2], zero[2]; /* the scales are the blocks' own, without the tensors' */
} gc_stretch;

/* One element, as the codes that a kernel multiplies. */
typedef struct gc_coded_element {
    const gc_quantisation *quantisation;
    int64_t row, col, terms;
    double *a, *b;
} gc_coded_element;

/* What one step of the sum of codes is worth in a stretch. */
static inline double gc_scale_in(const gc_coded_element *e, const gc_stretch *stretch) {
    return stretch->scale[0] * stretch->scale[1] * e->quantisation->a.encoding.tensor_scale *
           e->quantisation->b.encoding.tensor_scale;
}

/* Start from a stretch of zeros. False after the last one. */
bool gc_next_stretch(const gc_coded_element *element, gc_stretch *stretch);

/* Where the block that holds term k ends, or its run of equal groups. */
int64_t gc_end_of_block(const gc_scales *scales, int64_t k, int64_t terms);

/* No code and zero point have more bits, and a value may have lost its last ones in a double. */
static inline gc_format gc_format_of_codes(void) {
    return (gc_format){40, -1022, 1023};
}

/* The code that gives this value, where `factor` is both scales together. A scale of zero leaves no trace of
 * it. */
static inline double gc_code_of(double value, double factor, double zero) {
    double steps = factor == 1   ? value
                   : factor == 0 ? 0
                                 : gc_round_as(value / factor, gc_format_of_codes(), GC_NEAREST_EVEN);
    return zero == 0 ? steps : steps + zero;
}

/* The same for a run of values. `codes` may be `values`. */
void gc_codes_of_run(const double *values, int64_t count, double factor, double zero, double *codes);

static inline double gc_code_in(const gc_scales *s, int64_t line, int64_t k, double value) {
    return gc_code_of(value, gc_scale_at(s, line, k) * s->encoding.tensor_scale, gc_zero_at(s, line, k));
}

static inline double gc_value_in(const gc_scales *s, int64_t line, int64_t k, double code) {
    return (code - gc_zero_at(s, line, k)) * (gc_scale_at(s, line, k) * s->encoding.tensor_scale);
}

/* Finds the codes of a whole line from its values. */
void gc_recover_codes(const gc_scales *scales, int64_t line, const double *values, int64_t terms,
                      double *codes);

/* With P a stretch's sum, fl a rounding to f32, and t the total so far: */
typedef enum gc_scale_order {
    GC_SCALES_TOGETHER,  /* t + P·fl(sa·sb) */
    GC_SCALE_OF_A_FIRST, /* t + fl(P·sa)·sb */
    GC_SCALE_OF_B_FIRST,
    GC_SCALE_ORDER_END
} gc_scale_order;

typedef struct gc_scaled_model {
    gc_model stretch; /* with no unit and no accumulator, its sums are exact */
    gc_scale_order order;
    bool unfused;            /* the last product is rounded before it is added */
    bool tensor_scales_last; /* they multiply the total, and not each stretch */
    bool in_two_halves; /* of each 32 terms, those with k mod 4 < 2 come first, as when fp8 is lowered to f16
                         */
} gc_scaled_model;

/* Split-K. Runs of terms are dealt to the parts in turn, so with as many runs as parts they are slices. */
typedef struct gc_split_k {
    int parts;
    int64_t run;
} gc_split_k;

/* The sum of those codes of a stretch that fall to one part. */
typedef struct gc_code_sum {
    int part;
    float sum;
    double scale[2];
} gc_code_sum;

/* Writes the element's sums in order of k, and returns their number, which is at most that of its terms.
 * `room` is for two lines. */
int64_t gc_sum_codes(const gc_scaled_model *model, gc_split_k split, const gc_coded_element *element,
                     double *room, gc_code_sum *sums);

/* start + the scaled sums of one part. */
float gc_scale_sums(const gc_scaled_model *model, const gc_quantisation *q, const gc_code_sum *sums,
                    int64_t count, int part, double start);

/* start + the element's scaled sum, bit for bit. Zero points are taken off the codes exactly. `room` is for
 * two lines. */
double gc_scaled_sum(const gc_scaled_model *model, const gc_coded_element *element, double start,
                     double *room);

/* The roundings of the stretches' sums, each times its scales. The first one starts from `start`, which is a
 * value. Zero points stay in the codes. */
gc_trace gc_trace_stretches(const gc_model *model, const gc_coded_element *element, double start);

/* The ways to dequantise are all combinations of these. With r a rounding to a type, the
 * plainest is r((code − zero)·scale·tensor_scale). */
enum {
    GC_ROUNDS_SCALE = 1,         /* r(scale) for scale */
    GC_TENSOR_SCALE_LAST = 2,    /* it multiplies the sum */
    GC_ROUNDS_SCALED_ZERO = 4,   /* r(code·scale − r(zero·scale)) */
    GC_ROUNDS_SCALED_CODE = 8,   /* r(r(code·scale) − zero·scale) */
    GC_ROUNDS_TENSOR_SCALE = 16, /* r(tensor_scale), and if it comes last r of the product too */
    GC_FROM_MIDDLE_CODE = 32,    /* the code and the zero point are first counted from the middle code */
    GC_DEQUANTISING_WAYS = 64
};

/* Those of the flags that can make a difference. */
static inline int gc_dequantising_flags(const gc_scales *s) {
    return GC_ROUNDS_SCALE |
           (s->encoding.tensor_scale != 1 ? GC_TENSOR_SCALE_LAST | GC_ROUNDS_TENSOR_SCALE : 0) |
           (s->zeros.data ? GC_ROUNDS_SCALED_ZERO | GC_ROUNDS_SCALED_CODE | GC_FROM_MIDDLE_CODE : 0);
}

/* The values that a kernel makes of a line's codes in a type. */
void gc_dequantise_in(gc_type type, int way, const gc_scales *scales, int64_t line, const double *codes,
                      int64_t terms, double *values);

#endif
