#include "src/commands/exact/output_codes.h"
#include "core/types.h"
#include "core/walk.h"
#include "reference/accumulator.h"
#include "reference/exact.h"
#include "reference/fused.h"
#include "src/arithmetic/scaled.h"

/* The sign of element (i, j) of the product, minus code·scale, term by term. All are finite. */
static int compare_by_terms(const gc_problem *p, int64_t i, int64_t j, double code, double scale) {
    gc_accumulator dot, total;
    gc_accumulator_clear(&dot);
    for (int64_t k = 0; p->alpha != 0 && k < p->a.cols; k++)
        gc_accumulate_product(&dot, gc_get(&p->a, i, k), gc_get(&p->b, k, j));
    gc_accumulator_normalize(&dot);
    gc_accumulator_clear(&total);
    gc_accumulate_multiple(&total, &dot, p->alpha);
    if (p->beta != 0)
        gc_accumulate_product(&total, p->beta, gc_get(&p->c, i, j));
    gc_accumulate_product(&total, -code, scale);
    gc_accumulator_normalize(&total);
    return total.first == total.end ? 0 : total.negative ? -1 : 1;
}

/* The same, from the element's two leading doubles where they decide it. Rounding keeps order, so they do if
 * they differ from those of code·scale. Terms of f32 numbers leave no rest that underflows. */
static int compare(const gc_problem *p, int64_t i, int64_t j, gc_pair x, double code, double scale) {
    gc_pair y = {code * scale, fma(code, scale, -code * scale)};
    if (x.rounded != y.rounded)
        return x.rounded > y.rounded ? 1 : -1;
    if (x.rest != y.rest)
        return x.rest > y.rest ? 1 : -1;
    bool may_underflow = p->a.type == GC_F64 || p->beta != 0 || fabs(p->alpha) < 0x1p-512;
    return x.rest == 0 && !may_underflow ? 0 : compare_by_terms(p, i, j, code, scale);
}

/* A double that rounds to the type as the exact quotient does. The computed quotient is within 2^-51 of that,
 * and a tie has at most 33 bits, so only one with 40 bits, that near, can lie between them. */
static double quotient_of(const gc_problem *p, int64_t i, int64_t j, gc_pair x, double scale, gc_type type) {
    double q = x.rounded / scale;
    if (!gc_is_finite(q) ||
        gc_same_bits(gc_round(q * (1 - 0x1p-50), type), gc_round(q * (1 + 0x1p-50), type)))
        return q;
    double tie = gc_round_as(q, gc_format_of_codes(), GC_NEAREST_EVEN);
    int side = compare(p, i, j, x, tie, scale);
    return side ? nextafter(tie, side > 0 ? INFINITY : -INFINITY) : tie;
}

static bool is_beyond(double q, gc_type type) {
    const gc_type_info *info = gc_info_of(type);
    if (gc_holds_integers(info))
        return rint(q) != gc_round(q, type);
    return gc_is_finite(q) && !gc_is_finite(gc_round(q, type));
}

int64_t gc_exact_codes(gc_device *device, const gc_problem *problem, gc_fusion fusion, double scale,
                       gc_matrix codes, gc_error *error) {
    gc_arena arena = {.device = device};
    gc_problem p = gc_problem_in(&arena, GC_HOST, problem, error);
    gc_matrix rounded = gc_new_matrix(&arena, GC_HOST, GC_F64, codes.rows, codes.cols, error),
              rest = gc_new_matrix(&arena, GC_HOST, GC_F64, codes.rows, codes.cols, error),
              on_host = gc_new_matrix(&arena, GC_HOST, codes.type, codes.rows, codes.cols, error);
    gc_exact(device, problem, rounded, rest, error);
    int64_t beyond = 0, rows = gc_failed(error) ? 0 : codes.rows;
#pragma omp parallel for reduction(+ : beyond) if (gc_worth_threads(codes) || gc_is_smooth(fusion.activation))
    for (int64_t i = 0; i < rows; i++)
        for (int64_t j = 0; j < codes.cols; j++) {
            gc_pair x = {gc_get(&rounded, i, j), gc_get(&rest, i, j)};
            if (gc_is_fused(fusion)) {
                double roughly =
                    gc_activate(fusion.activation, x.rounded + (fusion.bias ? fusion.bias[j] : 0));
                beyond += is_beyond(roughly / scale, codes.type);
                gc_set(&on_host, i, j, gc_fused_element(&p, fusion, i, j, x, scale, codes.type));
                continue;
            }
            double q = quotient_of(&p, i, j, x, scale, codes.type);
            beyond += is_beyond(q, codes.type);
            gc_set(&on_host, i, j, q);
        }
    if (!gc_failed(error))
        gc_copy_matrix(device, codes, on_host, error);
    gc_arena_free(&arena);
    return beyond;
}
