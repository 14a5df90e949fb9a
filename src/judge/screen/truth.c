#include "src/judge/screen/truth.h"
#include "reference/complex_exact.h"
#include "reference/exact.h"
#include "reference/plan.h"
#include "reference/triple_sums.h"

typedef struct overview {
    int top;
    bool has_gaps;   /* a quarter of some line is zero */
    bool ranges_far; /* the typical entry of some line is far below its largest */
} overview;

static overview overview_of(const gc_survey *lines, int64_t count, int64_t length) {
    enum { far_bits = 6 };
    overview all = {-GC_BIT_BIAS, false, false};
    for (const gc_survey *line = lines; line < lines + count; line++) {
        all.top = (int)gc_max(all.top, line->top - GC_BIT_BIAS);
        all.has_gaps |= line->nonzero && line->nonzero < length - length / 4;
        all.ranges_far |=
            line->nonzero && (int64_t)line->top_sum < (int64_t)(line->top - far_bits) * line->nonzero;
    }
    return all;
}

/* From the surveys of its lines, on the host. True if the terms must be counted. */
static bool choose_scale(gc_truth *truth, const gc_survey *of_a, const gc_survey *of_b,
                         const gc_survey *of_c) {
    const gc_problem *p = &truth->problem;
    overview a = overview_of(of_a, p->a.rows, p->a.cols), b = overview_of(of_b, p->b.cols, p->a.cols);
    int top_c = overview_of(of_c, p->beta != 0 ? p->a.rows : 0, p->c.cols).top;
    int64_t top = gc_max(a.top + b.top + gc_exponent(p->alpha), top_c + gc_exponent(p->beta));
    truth->scale = gc_pow2((int)gc_clamp(200 - top, -1000, 1000));
    return (a.has_gaps && b.has_gaps) || a.ranges_far || b.ranges_far;
}

/* A GPU takes a panel the way that its operand lies, with the alignment that cuBLAS is quickest on. */
static gc_matrix new_panel(gc_arena *arena, gc_matrix like, gc_error *error) {
    gc_memory memory = arena->device->memory;
    bool by_rows = memory == GC_HOST || gc_lies_by_rows(like);
    like = by_rows ? like : gc_transposed(like);
    gc_matrix panel = gc_new_matrix(arena, memory, gc_screen_ops_of(arena->device)->estimate_type, like.rows,
                                    gc_round_up(like.cols, memory == GC_HOST ? 1 : 8), error);
    panel.cols = like.cols;
    return by_rows ? panel : gc_transposed(panel);
}

/* The product of the operands' magnitudes to the given power, in panels. */
static const float *estimate(gc_arena *arena, const gc_truth *truth, int64_t parts, int power,
                             gc_error *error) {
    const gc_screen_ops *ops = gc_screen_ops_of(arena->device);
    const gc_problem *p = &truth->problem;
    int64_t m = p->a.rows, n = p->b.cols, terms = p->a.cols, elements = m * truth->exact.cols;
    int64_t room = gc_min((int64_t)arena->device->memory_limit / 8,
                          arena->device->memory == GC_HOST ? 1 << 22 : 1 << 28);
    int64_t depth = gc_min(terms, gc_max(room / (m + n) / 64, 1) * 64);
    float *sums = terms ? gc_allocate(arena, arena->device->memory, elements, sizeof *sums, error)
                        : gc_new_on_device(arena, elements, sizeof *sums, error);
    gc_arena scratch = {.device = arena->device};
    gc_matrix a = new_panel(&scratch, gc_block(p->a, 0, 0, m, depth), error);
    gc_matrix b = new_panel(&scratch, gc_block(p->b, 0, 0, depth, n), error);
    for (int64_t k = 0; k < terms && !gc_failed(error); k += depth) {
        a.cols = b.rows = gc_min(depth, terms - k);
        ops->magnitudes(a, gc_block(p->a, 0, k, m, a.cols), truth->rows, power, error);
        /* A single column has both strides 1, and is then read as one line, which it is. */
        ops->magnitudes(gc_transposed(b), gc_transposed(gc_block(p->b, k, 0, b.rows, n)), truth->cols, power,
                        error);
        ops->multiply(arena->device, a, b, parts, sums, k > 0, error);
    }
    gc_arena_free(&scratch);
    return sums;
}

static void find_exact_parts(gc_device *device, const gc_truth *truth, const gc_complex_problem *problem,
                             gc_error *error) {
    gc_arena scratch = {.device = device};
    const gc_matrix wanted[] = {truth->exact, truth->rest};
    gc_matrix on_host[] = {truth->exact, truth->rest};
    for (int i = 0; i < GC_COUNT(wanted); i++)
        if (wanted[i].data && wanted[i].memory != GC_HOST)
            on_host[i] = gc_new_matrix(&scratch, GC_HOST, GC_F64, wanted[i].rows, wanted[i].cols, error);
    gc_complex_exact(device, problem, on_host[0], on_host[1], error);
    for (int i = 0; i < GC_COUNT(wanted); i++)
        if (on_host[i].data != wanted[i].data && !gc_failed(error))
            gc_copy_matrix(device, wanted[i], on_host[i], error);
    gc_arena_free(&scratch);
}

/* Returns the surveys on the host. */
static const gc_survey *find_truth(gc_arena *arena, gc_truth *truth, int64_t parts,
                                   const gc_complex_problem *of_complex, gc_type out_type, gc_error *error) {
    gc_device *device = arena->device;
    const gc_problem *p = &truth->problem;
    int64_t m = p->a.rows, n = p->b.cols / parts;
    truth->exact = gc_new_matrix(arena, device->memory, GC_F64, m, n, error);
    if (out_type == GC_F64)
        truth->rest = gc_new_matrix(arena, device->memory, GC_F64, m, n, error);
    if (!m || !n)
        return NULL;
    const gc_survey *on_device =
        gc_survey_rows(arena, gc_exact_ops_of(device), (gc_matrix[]){p->a, gc_transposed(p->b), p->c},
                       p->beta != 0 ? 3 : 2, error);
    const gc_survey *on_host =
        gc_download(arena, on_device, m + p->b.cols + (p->beta != 0 ? p->c.rows : 0), sizeof *on_host, error);
    if (!on_host)
        return NULL;
    truth->rows = on_device;
    truth->cols = on_device + m;
    truth->squares = estimate(arena, truth, parts, 2, error);
    if (choose_scale(truth, on_host, on_host + m, on_host + m + p->b.cols))
        truth->counts = estimate(arena, truth, parts, 0, error);
    if (of_complex && !gc_has_real_scalars(of_complex))
        find_exact_parts(device, truth, of_complex, error);
    else
        gc_exact_of_stack(device, NULL, &(gc_stack){*p, parts, .surveys = on_device}, truth->exact,
                          truth->rest, error);
    return on_host;
}

gc_truth gc_find_truth(gc_arena *arena, const gc_problem *problem, gc_type out_type, bool with_magnitudes,
                       gc_error *error) {
    return gc_find_embedded_truth(arena, problem, NULL, out_type, with_magnitudes, error);
}

gc_truth gc_find_embedded_truth(gc_arena *arena, const gc_problem *problem,
                                const gc_complex_problem *of_complex, gc_type out_type, bool with_magnitudes,
                                gc_error *error) {
    gc_truth truth = {.problem = gc_problem_in(arena, arena->device->memory, problem, error)};
    if (find_truth(arena, &truth, 1, of_complex, out_type, error) && with_magnitudes)
        truth.magnitudes = estimate(arena, &truth, 1, 1, error);
    return truth;
}

gc_stacked_truth gc_find_stacked_truth(gc_arena *arena, const gc_stacked *stack, gc_type out_type,
                                       gc_error *error) {
    gc_stacked_truth s = {*stack, .whole.problem = stack->problem};
    s.surveys = find_truth(arena, &s.whole, stack->parts_of_b, NULL, out_type, error);
    return s;
}

gc_truth gc_truth_of_part(const gc_stacked_truth *s, int64_t part, int64_t rows) {
    const gc_problem *all = &s->whole.problem;
    int64_t n = s->whole.exact.cols, row = part * s->layout.rows_each,
            col = s->layout.parts_of_b > 1 ? part * n : 0;
    gc_truth t = {{gc_block(all->a, row, 0, rows, all->a.cols), gc_block(all->b, 0, col, all->b.rows, n),
                   gc_block(all->c, row, 0, rows, n), all->alpha, all->beta},
                  gc_block(s->whole.exact, row, 0, rows, n),
                  gc_block(s->whole.rest, row, 0, rows, n),
                  s->whole.squares + row * n,
                  .rows = s->whole.rows + row,
                  .cols = s->whole.cols + col};
    const gc_survey *of_b = s->surveys + all->a.rows, *of_c = of_b + all->b.cols + (all->beta != 0 ? row : 0);
    if (choose_scale(&t, s->surveys + row, of_b + col, of_c))
        t.counts = s->whole.counts + row * n;
    return t;
}

void gc_add_bias(gc_truth *truth, const double *bias) {
    truth->bias = bias;
    for (int64_t j = 0; j < truth->exact.cols; j++)
        if (gc_is_finite(bias[j]) && bias[j] != 0)
            truth->scale = fmin(truth->scale, gc_pow2((int)gc_min(200 - gc_exponent(bias[j]), 1000)));
    for (int64_t i = 0; i < truth->exact.rows; i++)
        for (int64_t j = 0; j < truth->exact.cols; j++) {
            double product = gc_get(&truth->exact, i, j), sum = product + bias[j], rest = 0;
            if (truth->rest.data && gc_is_finite(sum)) {
                sum = gc_two_sum(product, bias[j], &rest);
                sum = gc_two_sum(sum, rest + gc_get(&truth->rest, i, j), &rest);
            }
            gc_set(&truth->exact, i, j, sum);
            if (truth->rest.data)
                gc_set(&truth->rest, i, j, rest);
        }
}

gc_matrix gc_magnitudes_on_host(gc_arena *arena, const gc_truth *truth, gc_error *error) {
    int64_t m = truth->exact.rows, n = truth->exact.cols;
    gc_matrix magnitudes = gc_new_matrix(arena, GC_HOST, GC_F64, m, n, error);
    if (!m || !n)
        return magnitudes;
    gc_truth local = *truth;
    local.problem.c = gc_matrix_in(arena, GC_HOST, truth->problem.c, error);
    local.exact = gc_matrix_in(arena, GC_HOST, truth->exact, error);
    local.magnitudes = gc_download(arena, truth->magnitudes, m * n, sizeof(float), error);
    local.rows = gc_download(arena, truth->rows, m, sizeof(gc_survey), error);
    local.cols = gc_download(arena, truth->cols, n, sizeof(gc_survey), error);
    if (gc_failed(error))
        return magnitudes;
#pragma omp parallel for if (m * n > 1 << 16)
    for (int64_t i = 0; i < m; i++)
        for (int64_t j = 0; j < n; j++)
            gc_set(&magnitudes, i, j, gc_magnitude(&local, i, j));
    return magnitudes;
}
