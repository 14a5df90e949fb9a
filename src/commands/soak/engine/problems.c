#include "src/commands/soak/engine/problems.h"
#include "reference/exact.h"
#include "src/commands/test/probe/coded.h"
#include "src/commands/test/probe/integers.h"
#include "src/commands/test/probe/prober.h"
#include "src/problem/exact_sums.h"

/* GC_SMALL_INTEGERS lie within ±3. */
enum { largest_entry = 3 };

static int bits_of_sums(const gc_soak_settings *settings) {
    gc_prober like = {.what = settings->recipe.what, .judging = settings->judging};
    like.what.allowed = gc_resolve_arithmetic(like.what.allowed, like.what.types.a);
    int bits = gc_exact_bits(&like, &(gc_probe){0});
    /* A kernel may round the product before it adds C. */
    return like.what.beta != 0 ? (int)gc_min(bits, gc_precision(like.what.types.d)) : bits;
}

static bool is_exact_up_to(const gc_soak_settings *settings, int largest) {
    const gc_case *what = &settings->recipe.what;
    int bits = bits_of_sums(settings);
    /* A kernel may scale an operand by alpha in its own type. */
    return what->allowed.math != GC_MATH_NORMWISE && what->alpha == rint(what->alpha) &&
           fabs(what->alpha) <= 64 && what->beta == rint(what->beta) &&
           largest * largest * (double)what->shape.k <=
               gc_exact_room(bits - gc_bits_for_scales(what->types, bits), what->alpha, what->beta,
                             largest_entry);
}

/* Scales take some of the sums' bits, so codes shrink to ±1 where that keeps them exact. */
static int largest_of_operands(const gc_soak_settings *settings) {
    bool shrinks = gc_comes_with_tables(settings->recipe.what.types) &&
                   !is_exact_up_to(settings, largest_entry) && is_exact_up_to(settings, 1);
    return shrinks ? 1 : largest_entry;
}

bool gc_soak_is_exact(const gc_soak_settings *settings) {
    return is_exact_up_to(settings, largest_of_operands(settings));
}

static gc_coded_problem draw_codes(gc_arena *arena, const gc_soak_settings *settings, const gc_job *job,
                                   uint64_t seed, gc_error *error) {
    const gc_case *what = &job->what;
    char *room = gc_new(arena, 1, job->bytes, error);
    if (!room)
        return (gc_coded_problem){0};
    gc_gemm codes = gc_staged_gemm(job, room);
    gc_arena scratch = {0};
    gc_integer_lines lines =
        gc_draw_integers(&scratch, &codes, &(gc_probe){.shape = what->shape, .seed = seed},
                         (gc_integer_plan){.largest = largest_of_operands(settings), .passes = 1}, 0, error);
    gc_store_coded_integers(&scratch, &codes, lines, bits_of_sums(settings), seed, error);
    gc_arena_free(&scratch);
    gc_dequantised x = gc_dequantise(arena, &codes, error);
    gc_problem values = {x.a, x.b, what->beta != 0 ? codes.matrices[GC_C] : (gc_matrix){0}, what->alpha,
                         what->beta};
    return (gc_coded_problem){values, true, x.quantisation, codes};
}

gc_soak_problem gc_make_soak_problem(gc_arena *arena, const gc_soak_settings *settings, const gc_job *job,
                                     uint64_t seed, gc_error *error) {
    const gc_case *what = &job->what;
    gc_soak_problem p = {0};
    if (gc_comes_with_tables(what->types))
        p.inputs = draw_codes(arena, settings, job, seed, error);
    else
        p.inputs.values =
            gc_make_problem(arena, GC_HOST, &(gc_recipe){*what, GC_SMALL_INTEGERS, seed}, error);
    p.exact = gc_new_matrix(arena, GC_HOST, what->types.d, what->shape.m, what->shape.n, error);
    p.accepted = gc_new_matrix(arena, GC_HOST, what->types.d, what->shape.m, what->shape.n, error);
    gc_exact(arena->device, &p.inputs.values, p.exact, (gc_matrix){0}, error);
    gc_copy_matrix(arena->device, p.accepted, p.exact, error);
    return p;
}
