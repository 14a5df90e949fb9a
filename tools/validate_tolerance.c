/* Prints the tables of reports/tolerance/, and fails if a tolerance breaks a promise.
 *
 *   validate_tolerance cpu SEED       bit-exact models and the CPU kernels, on fresh operands
 *   validate_tolerance gpu SEED       the GPU kernels, on fresh operands
 *   validate_tolerance data           the recorded results under data/
 */
#include "src/runner/capability.h"
#include "tests/evidence/tolerance_scores.h"
#include <stdlib.h>

typedef struct setting {
    const char *name;
    gc_type type, out_type;
    gc_arithmetic allowed;
} setting;

static const setting settings[] = {
    {"f32", GC_F32, GC_F32, {0}},       {"f16→f32", GC_F16, GC_F32, {0}},
    {"f64", GC_F64, GC_F64, {0}},       {"TF32", GC_F32, GC_F32, {.math = GC_MATH_TF32}},
    {"f16", GC_F16, GC_F16, {0}},       {"bf16", GC_BF16, GC_BF16, {0}},
    {"bf16→f32", GC_BF16, GC_F32, {0}}, {"bf16, bf16 split-K", GC_BF16, GC_BF16, {.reduction = GC_BF16}},
};

enum { settings_on_every_distribution = 2, budget = GC_TOLERANCE_BUDGET };

typedef struct validation {
    gc_device device;
    gc_runner *runners[4];
    int runner_count, broken;
    uint64_t seed;
    gc_error error;
} validation;

static bool on_gpu(const validation *v) {
    return v->device.memory == GC_DEVICE;
}

/* Data is null if the kernel does not take the case. */
static gc_matrix run_kernel(validation *v, gc_arena *arena, gc_runner *runner, const solved_case *c) {
    const gc_recipe *r = &c->recipe;
    if (!gc_supports(runner, r->what.types, &v->error))
        return (gc_matrix){0};
    gc_matrix d =
        gc_new_matrix(arena, v->device.memory, r->what.types.d, r->what.shape.m, r->what.shape.n, &v->error);
    gc_generate(&v->device, d, (gc_operand_stream){r->distribution, GC_OPERAND_C, r->seed}, &v->error);
    gc_outcome outcome = gc_runner_multiply(runner, &c->problem, d, c->allowed, &v->error);
    if (outcome.ending != GC_RAN)
        gc_fail(&v->error, GC_MACHINE_FAILED, "%s: %s", runner->kernel.name, outcome.message);
    return gc_matrix_in(arena, GC_HOST, d, &v->error);
}

static tolerance_score score_kernels(validation *v, gc_arena *arena, const solved_case *c,
                                     gc_threshold threshold) {
    tolerance_score score = {0};
    gc_matrix results[MOST_MODELS + GC_COUNT(v->runners)];
    int count = on_gpu(v) ? 0 : modelled_results(arena, c, results, &v->error);
    for (int i = 0; i < v->runner_count; i++)
        results[count++] = run_kernel(v, arena, v->runners[i], c);
    for (int i = 0; i < count && !gc_failed(&v->error); i++)
        if (results[i].data)
            score_result(&score, c, results[i], c->reference, threshold);
    return score;
}

static void print_row(validation *v, const setting *s, gc_distribution distribution, gc_shape shape) {
    gc_arena arena = {.device = &v->device};
    gc_recipe recipe = {gc_plain_case(shape, s->type, s->out_type), distribution, v->seed++};
    solved_case c = open_case(&arena, recipe, s->allowed, &v->error);
    gc_tolerance t = tolerance_of_case(&c, GC_AGAINST_EXACT, budget, &v->error);
    if (!t.obstacle && !gc_failed(&v->error)) {
        tolerance_score score = score_kernels(v, &arena, &c, t.threshold);
        double l2 = l2_slack(&score, t.threshold), elements = element_slack(&score, t.threshold);
        /* No GPU kernel here cuts its TF32 inputs or keeps 64 narrow slices, as the worst correct one does.
         */
        bool has_worst = !on_gpu(v) || !(s->allowed.math || s->allowed.reduction);
        v->broken += (score.failed && !t.heavy_tailed) ||
                     (has_worst && score.l2 > 0 && distribution <= GC_NORMAL && !(l2 <= 4 && elements <= 10));
        printf("| %s | %s%s | %lld² | %lld | %.1e | %.1e | %.1e | %d of %d | %.2f | %.1f | %.1f |\n", s->name,
               gc_distributions[distribution].name, t.heavy_tailed ? " (warned)" : "", (long long)shape.m,
               (long long)shape.k, t.threshold.rtol, t.threshold.atol, t.threshold.l2,
               score.results - score.failed, score.results, score.element_share, l2, elements);
    }
    gc_arena_free(&arena);
}

static void print_heading(const char *title) {
    printf(
        "\n## %s\n\n| Types | Data | M·N | K | rtol | atol | L2 | Passed | Most of atol + rtol·abs(R) used "
        "| L2 slack | Element slack |\n|---|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n",
        title);
}

static void print_faults(validation *v) {
    gc_arena arena = {.device = &v->device};
    gc_recipe recipe = {gc_plain_case((gc_shape){64, 64, 4096}, GC_F32, GC_F32), GC_NORMAL, v->seed++};
    solved_case c = open_case(&arena, recipe, (gc_arithmetic){0}, &v->error);
    gc_threshold threshold = tolerance_of_case(&c, GC_AGAINST_EXACT, budget, &v->error).threshold;
    gc_matrix faulty[] = {tf32_result(&arena, &c, &v->error),
                          result_without_last_term(&arena, &c, &v->error)};
    puts("\n## Faults on normal f32 data, 64×64, K = 4096\n\n"
         "| Fault | Times the L2 epsilon | Times atol + rtol·abs(R) |\n|---|--:|--:|");
    for (int i = 0; i < 2 && !gc_failed(&v->error); i++) {
        tolerance_score score = {0};
        score_result(&score, &c, faulty[i], c.reference, threshold);
        printf("| %s | %.0f | %.0f |\n", i ? "one dropped term" : "TF32", score.l2_share,
               score.element_share);
        v->broken += score.l2_share <= 1 || score.element_share <= 1;
    }
    gc_arena_free(&arena);
}

static void validate_kernels(validation *v) {
    static const gc_shape cpu_shapes[] = {
        {256, 256, 1}, {256, 256, 16}, {128, 128, 256}, {48, 48, 4096}, {24, 24, 65536}};
    /* K is a multiple of 4096 or small, which keeps clear of the cuBLAS versions that drop a tail of K. */
    static const gc_shape gpu_shapes[] = {
        {2048, 2048, 1}, {2048, 2048, 16}, {2048, 2048, 256}, {2048, 2048, 4096}, {2048, 2048, 65536}};
    static const char *const cpu_kernels[] = {"openblas", NULL}, *const gpu_kernels[] = {"cublas", "tiled",
                                                                                         NULL};
    const gc_shape *shapes = on_gpu(v) ? gpu_shapes : cpu_shapes;
    for (const char *const *name = on_gpu(v) ? gpu_kernels : cpu_kernels; *name; name++) {
        gc_kernel_spec spec = {.name = *name, .limits.fixed = {-1, -1, -1}, .gpu_index = -1};
        v->runners[v->runner_count++] = gc_runner_open(&v->device, &spec, &v->error);
    }
    printf("\nHardware: %s.\n", v->device.name);
    print_heading("The usual distributions");
    for (int s = 0; s < GC_COUNT(settings); s++)
        for (int k = 0; k < GC_COUNT(cpu_shapes); k++) {
            print_row(v, &settings[s], GC_NORMAL, shapes[k]);
            print_row(v, &settings[s], GC_UNIT, shapes[k]);
        }
    print_heading("The other distributions");
    for (int s = 0; s < settings_on_every_distribution; s++)
        for (int d = GC_SIGNED; d < GC_DISTRIBUTION_END; d++)
            for (int k = 1; k < 4 && d != GC_NORMAL; k += 2)
                print_row(v, &settings[s], (gc_distribution)d, shapes[k]);
    if (!on_gpu(v))
        print_faults(v);
    for (int i = 0; i < v->runner_count; i++)
        gc_runner_close(v->runners[i]);
}

/* The recordings of one kernel and arithmetic. */
typedef struct group {
    char name[512];
    tolerance_score plain, warned;
    int without_tolerance, faulty;
} group;

enum { most_groups = 256 };

static void print_group(const group *g) {
    printf("| %s | %d of %d | %.2f | %.2f | %d of %d | %d | %d |\n", g->name,
           g->plain.results - g->plain.failed, g->plain.results, g->plain.element_share, g->plain.l2_share,
           g->warned.results - g->warned.failed, g->warned.results, g->without_tolerance, g->faulty);
}

/* An empty name follows the last group. */
static group *group_of(group *groups, const recording *r) {
    const specimen *s = &r->corner;
    char name[sizeof groups->name];
    snprintf(name, sizeof name, "%s | %s | %s→%s, %s, %s reduction", r->hardware, r->kernel,
             gc_type_names[s->recipe.what.types.a], gc_type_names[s->recipe.what.types.d],
             gc_math_names[s->order.arithmetic.math], gc_type_names[s->order.arithmetic.reduction]);
    group *g = groups;
    while (g->name[0] && strcmp(name, g->name) != 0)
        g++;
    assert(g < groups + most_groups);
    memcpy(g->name, name, sizeof name);
    return g;
}

static void add_recording(recording *r, void *groups) {
    group *g = group_of(groups, r);
    specimen *s = &r->corner;
    tolerance_score one = {0};
    gc_tolerance t = score_specimen(&one, s, false);
    /* The command offers no tolerance for tf32x3 without a kernel. */
    if (t.obstacle || s->order.arithmetic.math == GC_MATH_TF32X3) {
        g->without_tolerance++;
    } else if (one.failed && judge_specimen(s->arena.device, s, false).verdict == GC_BUG) {
        g->faulty++;
    } else {
        tolerance_score *all = t.heavy_tailed ? &g->warned : &g->plain;
        all->results++;
        all->failed += one.failed;
        all->element_share = fmax(all->element_share, one.element_share);
        all->l2_share = fmax(all->l2_share, one.l2_share);
        if (one.failed)
            fprintf(stderr,
                    "seed %llu, %s, K = %lld%s: %.2f of the elements' tolerance, %.2f of the L2 one\n",
                    (unsigned long long)s->recipe.seed, gc_distributions[s->recipe.distribution].name,
                    (long long)s->recipe.what.shape.k, t.heavy_tailed ? " (warned)" : "", one.element_share,
                    one.l2_share);
    }
}

static void validate_recordings(validation *v) {
    static group groups[most_groups + 1];
    puts("\n| Hardware | Kernel | Types | Passed | Most of atol + rtol·abs(R) used | Most of L2 used | "
         "Passed where warned "
         "| No tolerance | Failed, and judged a bug |\n|---|---|---|--:|--:|--:|--:|--:|--:|");
    if (!visit_recordings(&v->device, add_recording, groups, &v->error))
        gc_fail(&v->error, GC_BAD_INPUT, "there are no recordings under data/");
    for (const group *g = groups; g->name[0]; g++) {
        print_group(g);
        v->broken += g->plain.failed > 0;
    }
}

int main(int argc, char **argv) {
    validation v = {0};
    setlinebuf(stdout);
    bool gpu = argc == 3 && !strcmp(argv[1], "gpu");
    gc_device_open(&v.device, gpu ? GC_GPU_ONLY : GC_CPU_ONLY, -1, 0, &v.error);
    if (gpu || (argc == 3 && !strcmp(argv[1], "cpu"))) {
        v.seed = strtoull(argv[2], NULL, 10);
        validate_kernels(&v);
    } else if (argc == 2 && !strcmp(argv[1], "data")) {
        validate_recordings(&v);
    } else {
        gc_fail(&v.error, GC_BAD_INPUT, "usage: validate_tolerance cpu|gpu SEED, or validate_tolerance data");
    }
    gc_device_close(&v.device);
    if (v.broken)
        gc_fail(&v.error, GC_BAD_INPUT, "%d rows break a promise", v.broken);
    if (gc_failed(&v.error))
        fprintf(stderr, "validate_tolerance: %s\n", v.error.message);
    return gc_failed(&v.error);
}
