#include "src/arithmetic/scaled.h"
#include "src/arithmetic/line_rounding.h"
#include "src/arithmetic/sum.h"

int64_t gc_end_of_block(const gc_scales *s, int64_t k, int64_t terms) {
    if (!s->scales.data && !s->zeros.data)
        return terms;
    if (!s->groups)
        return gc_min((k / s->encoding.block_terms + 1) * s->encoding.block_terms, terms);
    int64_t end = k + 1;
    while (end < terms && s->groups[end] == s->groups[k])
        end++;
    return end;
}

bool gc_next_stretch(const gc_coded_element *e, gc_stretch *stretch) {
    const gc_scales *a = &e->quantisation->a, *b = &e->quantisation->b;
    int64_t k = stretch->end;
    if (k >= e->terms)
        return false;
    *stretch = (gc_stretch){k,
                            gc_min(gc_end_of_block(a, k, e->terms), gc_end_of_block(b, k, e->terms)),
                            {gc_scale_at(a, e->row, k), gc_scale_at(b, e->col, k)},
                            {gc_zero_at(a, e->row, k), gc_zero_at(b, e->col, k)}};
    return true;
}

GC_VECTORIZED void gc_codes_of_run(const double *values, int64_t count, double factor, double zero,
                                   double *codes) {
    if (factor == 1 || factor == 0 || count < 8) {
        for (int64_t k = 0; k < count; k++)
            codes[k] = gc_code_of(values[k], factor, zero);
        return;
    }
    for (int64_t k = 0; k < count; k++)
        codes[k] = values[k] / factor;
    gc_round_line(codes, count, gc_format_of_codes(), GC_NEAREST_EVEN);
    for (int64_t k = 0; k < count && zero != 0; k++)
        codes[k] += zero;
}

void gc_recover_codes(const gc_scales *s, int64_t line, const double *values, int64_t terms, double *codes) {
    for (int64_t k = 0, end; k < terms; k = end) {
        end = gc_end_of_block(s, k, terms);
        gc_codes_of_run(values + k, end - k, gc_scale_at(s, line, k) * s->encoding.tensor_scale,
                        gc_zero_at(s, line, k), codes + k);
    }
}

/* The type that codes reach a unit in, which says where its subnormal numbers begin. */
static gc_type type_on(const gc_unit *unit, gc_type type) {
    if (!unit)
        return GC_F32;
    if (gc_type_bits(type) == unit->width && !gc_is_integer(type))
        return type;
    return unit->width == 8 ? GC_E4M3 : GC_F16;
}

static gc_case case_of(const gc_model *model, const gc_coded_element *e, const gc_stretch *stretch) {
    const gc_quantisation *q = e->quantisation;
    return (gc_case){.types = {.a = type_on(model->unit, q->a.encoding.type),
                               .b = type_on(model->unit, q->b.encoding.type)},
                     .shape.k = stretch->end - stretch->first,
                     .alpha = 1};
}

static double to_f32(double x) {
    return gc_round(x, GC_F32);
}

/* The k of a 32-term tile that comes at a step, when the tile is taken in two halves. */
static int64_t in_halves(int64_t step) {
    return (step & ~31LL) + step % 16 / 2 * 4 + step % 32 / 16 * 2 + step % 2;
}

/* Takes the run that starts at `first`, and every later one of its part. */
static gc_code_sum sum_of_part(const gc_scaled_model *model, gc_split_k split, const gc_coded_element *e,
                               const gc_stretch *stretch, int64_t first, double *room) {
    gc_case what = case_of(&model->stretch, e, stretch);
    double *a = room, *b = room + what.shape.k;
    what.shape.k = 0;
    for (int64_t run = first / split.run; run * split.run < stretch->end; run += split.parts) {
        int64_t from = gc_max(run * split.run, first),
                count = gc_min((run + 1) * split.run, stretch->end) - from;
        int64_t whole_tiles = model->in_two_halves ? count / 32 * 32 : 0;
        for (int64_t step = 0; step < count; step++, what.shape.k++) {
            int64_t k = from + (step < whole_tiles ? in_halves(step) : step);
            a[what.shape.k] = e->a[k] - stretch->zero[0];
            b[what.shape.k] = e->b[k] - stretch->zero[1];
        }
    }
    return (gc_code_sum){(int)(first / split.run % split.parts),
                         (float)gc_sum(&model->stretch, &what, a, b, 0),
                         {stretch->scale[0], stretch->scale[1]}};
}

int64_t gc_sum_codes(const gc_scaled_model *model, gc_split_k split, const gc_coded_element *e, double *room,
                     gc_code_sum *sums) {
    int64_t count = 0;
    for (gc_stretch stretch = {0}; gc_next_stretch(e, &stretch);)
        for (int64_t first = stretch.first, part = 0; first < stretch.end && part < split.parts;
             first = (first / split.run + 1) * split.run, part++)
            sums[count++] = sum_of_part(model, split, e, &stretch, first, room);
    return count;
}

static float add_scaled(const gc_scaled_model *model, const gc_quantisation *q, const gc_code_sum *of,
                        float total) {
    float scales[2];
    for (int side = 0; side < 2; side++)
        scales[side] =
            (float)(of->scale[side] *
                    (model->tensor_scales_last ? 1 : to_f32(gc_scales_of(q, side)->encoding.tensor_scale)));
    int first = model->order == GC_SCALE_OF_B_FIRST;
    float x = model->order == GC_SCALES_TOGETHER ? of->sum : of->sum * scales[first],
          y = model->order == GC_SCALES_TOGETHER ? scales[0] * scales[1] : scales[1 - first];
    return model->unfused ? total + x * y : fmaf(x, y, total);
}

static float with_tensor_scales(const gc_scaled_model *model, const gc_quantisation *q, float total) {
    return model->tensor_scales_last
               ? total * ((float)q->a.encoding.tensor_scale * (float)q->b.encoding.tensor_scale)
               : total;
}

float gc_scale_sums(const gc_scaled_model *model, const gc_quantisation *q, const gc_code_sum *sums,
                    int64_t count, int part, double start) {
    float total = (float)start;
    for (int64_t i = 0; i < count; i++)
        if (sums[i].part == part)
            total = add_scaled(model, q, &sums[i], total);
    return with_tensor_scales(model, q, total);
}

double gc_scaled_sum(const gc_scaled_model *model, const gc_coded_element *e, double start, double *room) {
    float total = (float)start;
    for (gc_stretch stretch = {0}; gc_next_stretch(e, &stretch);) {
        gc_code_sum sum = sum_of_part(model, (gc_split_k){1, e->terms}, e, &stretch, stretch.first, room);
        total = add_scaled(model, e->quantisation, &sum, total);
    }
    return with_tensor_scales(model, e->quantisation, total);
}

gc_trace gc_trace_stretches(const gc_model *model, const gc_coded_element *e, double start) {
    gc_trace all = {0};
    for (gc_stretch stretch = {0}; gc_next_stretch(e, &stretch);) {
        double scale = gc_scale_in(e, &stretch);
        if (scale == 0)
            continue;
        gc_case what = case_of(model, e, &stretch);
        gc_trace own = gc_trace_sum(model, &what, e->a + stretch.first, e->b + stretch.first,
                                    stretch.first ? 0 : start / scale, 1);
        all.drift = fmax(all.drift, fabs(all.error) + fabs(scale) * own.drift);
        all.error += scale * own.error;
        all.walk = hypot(all.walk, scale * own.walk);
        all.path = hypot(all.path, scale * own.path);
        all.peak = fmax(all.peak, fabs(scale) * own.peak);
    }
    return all;
}

GC_VECTORIZED void gc_dequantise_in(gc_type type, int way, const gc_scales *s, int64_t line,
                                    const double *codes, int64_t terms, double *values) {
    gc_format format = gc_unbounded(type);
    double of_tensor = way & GC_ROUNDS_TENSOR_SCALE
                           ? gc_round_as(s->encoding.tensor_scale, format, GC_NEAREST_EVEN)
                           : s->encoding.tensor_scale;
    double last = way & GC_TENSOR_SCALE_LAST ? of_tensor : 1;
    const gc_type_info *info = gc_info_of(s->encoding.type);
    double middle =
        way & GC_FROM_MIDDLE_CODE ? (gc_lowest_by(info) + info->largest + gc_holds_integers(info)) / 2 : 0;
    for (int64_t k = 0; k < terms;) {
        double scale = gc_scale_at(s, line, k) * (way & GC_TENSOR_SCALE_LAST ? 1 : of_tensor);
        scale = way & GC_ROUNDS_SCALE ? gc_round_as(scale, format, GC_NEAREST_EVEN) : scale;
        double offset = (gc_zero_at(s, line, k) - middle) * scale;
        offset = way & GC_ROUNDS_SCALED_ZERO ? gc_round_as(offset, format, GC_NEAREST_EVEN) : offset;
        int64_t count = gc_end_of_block(s, k, terms) - k;
        double *run = values + k;
        for (int64_t i = 0; i < count; i++)
            run[i] = (codes[k + i] - middle) * scale;
        if (way & GC_ROUNDS_SCALED_CODE)
            gc_round_line(run, count, format, GC_NEAREST_EVEN);
        for (int64_t i = 0; i < count; i++)
            run[i] -= offset;
        k += count;
    }
    gc_round_line(values, terms, format, GC_NEAREST_EVEN);
    for (int64_t k = 0; k < terms && last != 1; k++)
        values[k] *= last;
    if (way & GC_ROUNDS_TENSOR_SCALE)
        gc_round_line(values, terms, format, GC_NEAREST_EVEN);
}
