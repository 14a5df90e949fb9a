#include "src/commands/exact/long_values.h"
#include "reference/accumulator.h"
#include "src/commands/common/operand_decoding.h"
#include "src/commands/common/operands.h"

/* code·scale·tensor_scale and zero·scale·tensor_scale have 159 bits each, and may lie far apart. */
enum { most_parts = 8 };

typedef struct parts {
    int count; /* -1 if the value is beyond the range of f64 */
    double at[most_parts];
} parts;

/* One operand of one batch, as lines by terms. */
typedef struct side {
    gc_matrix codes, values;
    gc_scales scales;
    bool is_rounded;
} side;

static side side_of(const gc_coded_operand *x, gc_matrix values, int64_t batch) {
    return (side){gc_rows_of_batch(x, gc_batch_matrix(&x->line_codes, batch), batch), values,
                  gc_batch_scales(x, batch), x->is_rounded};
}

static parts split(const side *s, int64_t line, int64_t k) {
    double code = gc_get(&s->codes, line, k), zero = gc_zero_at(&s->scales, line, k),
           scale = gc_scale_at(&s->scales, line, k);
    if (!s->is_rounded || !gc_is_finite(code) || !gc_is_finite(zero) || !gc_is_finite(scale))
        return (parts){1, {gc_get(&s->values, line, k)}};
    gc_accumulator scaled, rest;
    gc_accumulator_clear(&scaled);
    gc_accumulate_product(&scaled, code, scale);
    gc_accumulate_product(&scaled, -zero, scale);
    gc_accumulator_normalize(&scaled);
    gc_accumulator_clear(&rest);
    gc_accumulate_multiple(&rest, &scaled, s->scales.encoding.tensor_scale);
    parts p = {0};
    for (gc_accumulator_normalize(&rest); rest.first != rest.end; gc_accumulator_normalize(&rest)) {
        double part = gc_accumulator_leading(&rest, gc_format_of(GC_F64));
        if (part == 0 || !gc_is_finite(part) || p.count == most_parts)
            return (parts){.count = -1};
        p.at[p.count++] = part;
        gc_accumulate_product(&rest, part, -1);
    }
    return p;
}

static int count_parts(const side *s, char letter, gc_error *error) {
    int most = 1;
    bool beyond = false;
#pragma omp parallel for reduction(max                                                                       \
                                   : most) reduction(||                                                      \
                                                     : beyond) if (s->codes.rows * s->codes.cols > 1 << 14)
    for (int64_t line = 0; line < s->codes.rows; line++)
        for (int64_t k = 0; k < s->codes.cols; k++) {
            int count = split(s, line, k).count;
            most = count > most ? count : most;
            beyond = beyond || count < 0;
        }
    if (beyond)
        gc_fail(error, GC_BAD_INPUT,
                "a code of %c times its scales is beyond the range of f64, so the product "
                "cannot be exact",
                letter);
    return most;
}

/* Stretch number p of K holds part (p / step) mod count. A NaN or Inf goes into the first stretch alone,
 * where it meets the leading part of its partner, and no zero that stands for a missing part. */
static gc_matrix spread(gc_arena *arena, const side *s, int stretches, int step, int count, gc_error *error) {
    int64_t terms = s->codes.cols;
    gc_matrix long_lines = gc_new_matrix(arena, GC_HOST, GC_F64, s->codes.rows, terms * stretches, error);
    if (!long_lines.data)
        return long_lines;
#pragma omp parallel for if (s->codes.rows * terms > 1 << 14)
    for (int64_t line = 0; line < s->codes.rows; line++)
        for (int64_t k = 0; k < terms; k++) {
            parts p = split(s, line, k);
            for (int stretch = 0; stretch < stretches; stretch++) {
                double part = p.at[stretch / step % count];
                gc_set(&long_lines, line, stretch * terms + k, !stretch || gc_is_finite(part) ? part : 0);
            }
        }
    return long_lines;
}

gc_problem gc_problem_in_parts(gc_run *run, gc_arena *arena, const gc_operands *x, int64_t batch) {
    gc_problem problem = gc_batch_problem(run, x, batch);
    if ((!x->coded_a.is_rounded && !x->coded_b.is_rounded) || problem.alpha == 0)
        return problem;
    side a = side_of(&x->coded_a, problem.a, batch),
         b = side_of(&x->coded_b, gc_transposed(problem.b), batch);
    int of_a = count_parts(&a, 'A', run->error), of_b = count_parts(&b, 'B', run->error);
    if (problem.a.cols * of_a * of_b > GC_MAX_SIZE)
        gc_fail(run->error, GC_BAD_INPUT, "K is too large for values with more bits than f64");
    problem.a = spread(arena, &a, of_a * of_b, of_b, of_a, run->error);
    problem.b = gc_transposed(spread(arena, &b, of_a * of_b, 1, of_b, run->error));
    return problem;
}
