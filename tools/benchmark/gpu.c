#include "src/problem/recipes.h"
#include "tools/benchmark/benchmark.h"

static const gc_shape square = {8192, 8192, 8192};

/* Both are means over the same runs, since the card's clock falls as it warms. */
static void beside_inner_gemms(job *j, const char *work) {
    gc_exact_ops ops = *gc_exact_ops_of(j->arena.device);
    ops.inner_nanoseconds = gc_new_on_device(&j->arena, 1, sizeof(int64_t), &error);
    double begin = gc_now();
    for (int run = 0; run < j->runs; run++)
        gc_exact_of_stack(j->arena.device, &ops, &(gc_stack){j->problem, .parts = 1}, j->exact,
                          (gc_matrix){0}, &error);
    double all = gc_now() - begin;
    const int64_t *inner = gc_download(&j->arena, ops.inner_nanoseconds, 1, sizeof *inner, &error);
    stop_on_failure();
    char name[64];
    snprintf(name, sizeof name, "its %d inner GEMMs", j->trace.moduli);
    row(work, gc_type_names[j->d.type], 1e3 * all / j->runs, name, 1e-6 * (double)*inner / j->runs);
}

static void time_product(gc_runner *cublas, gc_shape shape, const char *work, bool with_hard_operands) {
    double dgemm = time_of(cublas, shape, GC_F64, GC_NORMAL, 7, multiply);
    for (gc_type type = GC_F32; type >= GC_F64; type--) {
        job j = start(cublas, shape, type, GC_NORMAL);
        double time = median(&j, exact);
        beside_inner_gemms(&j, work);
        row(work, gc_type_names[type], time, "cuBLAS DGEMM", dgemm);
        gc_arena_free(&j.arena);
        if (with_hard_operands)
            hard_operands(cublas, shape, type, time);
    }
}

void time_large_products(gc_runner *cublas) {
    time_product(cublas, square, "exact product, GPU, 8192³", true);
    time_product(cublas, (gc_shape){256, 256, 1 << 20}, "exact product, GPU, 256×256×2²⁰", false);
}

static void time_verdicts(gc_runner *cublas, gc_shape shape, const char *work, const char *beside,
                          double other) {
    const gc_signature all[] = {gc_plain_signature(GC_F32, GC_F32), gc_plain_signature(GC_F64, GC_F64),
                                gc_plain_signature(GC_BF16, GC_BF16),
                                gc_signature_of_recipe(gc_recipe_named("fp8-block"), GC_BF16)};
    for (const gc_signature *types = all; types < all + GC_COUNT(all); types++) {
        gc_case what = gc_plain_case(shape, types->a, types->d);
        what.types = *types;
        job j = start_case(cublas, what, GC_NORMAL);
        multiply(&j);
        double time = median(&j, verdict);
        row(work, gc_name_of_inputs(*types), time, beside, other);
        row("… as a call of `check`", gc_name_of_inputs(*types), median(&j, check_request), beside, other);
        gc_arena_free(&j.arena);
    }
}

void time_large_verdicts(gc_runner *cublas) {
    time_verdicts(cublas, square, "whole verdict, GPU, 8192³", "cuBLAS DGEMM",
                  time_of(cublas, square, GC_F64, GC_NORMAL, 7, multiply));
}

void time_small_verdicts(gc_runner *cublas) {
    time_verdicts(cublas, (gc_shape){16, 4096, 4096}, "whole verdict, GPU, 16×4096×4096", NULL, 0);
}

void time_huge_verdict(gc_runner *cublas) {
    if (cublas->device->ops->free_bytes(cublas->device) < (size_t)44 << 30)
        return;
    job j = start(cublas, (gc_shape){32768, 32768, 32768}, GC_F32, GC_NORMAL);
    j.runs = 1;
    double sgemm = median(&j, multiply);
    row("whole verdict, GPU, 32768³", "f32", median(&j, verdict), "cuBLAS SGEMM", sgemm);
    gc_arena_free(&j.arena);
}
