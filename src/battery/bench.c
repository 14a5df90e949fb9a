#include "src/battery/bench.h"
#include "core/types.h"

/* Consecutive seeds put the matrices at different addresses, and a probe always meets the same ones. */
enum { places = 61, place_step = 1024, dirty_byte = 0x7f };

static const double worth_a_gpu = 2e9, time_limit_after_a_hang = 2;

gc_probe gc_plain_probe(const gc_bench *b, gc_shape shape) {
    return (gc_probe){.shape = gc_conform_shape(b->runner, shape, b->type, b->out_type),
                      .alpha = 1,
                      .placement.column_major = b->runner->kernel.column_major};
}

int gc_exact_bits(const gc_bench *b, const gc_probe *p) {
    int allowed = (int)gc_min(gc_precision(b->allowed.accumulate), gc_precision(b->allowed.reduction));
    return p->bits ? (int)gc_min(p->bits, allowed) : allowed;
}

bool gc_bench_stage(gc_bench *b, const gc_probe *p) {
    gc_shape s = p->shape;
    gc_matrix d = gc_row_major(NULL, b->out_type, GC_HOST, s.m, s.n);
    gc_job job = {.a = gc_row_major(NULL, b->type, GC_HOST, s.m, s.k),
                  .b = gc_row_major(NULL, b->type, GC_HOST, s.k, s.n),
                  .c = d,
                  .d = d,
                  .alpha = p->alpha,
                  .beta = p->beta,
                  .allowed = b->allowed,
                  .place = p->seed % places * place_step,
                  .workspace_byte = p->traps & GC_DIRTY_WORKSPACE ? dirty_byte : 0,
                  .late_inputs = p->traps & GC_LATE_INPUTS,
                  .fence = p->fence};
    gc_placement placement = gc_probe_placement(p);
    b->stage = gc_stage_open(b->runner, &job, &placement, b->error);
    if (b->stage.base && b->stage.job.bytes > b->before_bytes) {
        gc_arena_free(&b->arena);
        b->before_bytes = b->stage.job.bytes;
        b->before = gc_allocate(&b->arena, GC_HOST, 1, b->before_bytes, b->error);
    }
    gc_stage_fill_surroundings(&b->stage, p->traps & GC_NAN_GUARDS);
    return !gc_failed(b->error);
}

gc_outcome gc_bench_call(gc_bench *b) {
    gc_runner *runner = b->runner;
    bool restarting = runner->isolated && !runner->worker.process;
    double start = gc_now();
    runner->worker.printed[0] = 0;
    gc_outcome outcome = runner->run(runner, &b->stage.job, b->error);
    b->calls++;
    if (outcome.ending == GC_HUNG) {
        b->hangs++;
        runner->time_limit = fmin(runner->time_limit, time_limit_after_a_hang);
    } else if (restarting || outcome.ending == GC_CRASHED) {
        b->seconds_lost += gc_now() - start;
    }
    return outcome;
}

static gc_matrix as_before(const gc_bench *b, gc_matrix m) {
    m.data = b->before + ((char *)m.data - b->stage.base);
    return m;
}

gc_problem gc_last_problem(const gc_bench *b) {
    const gc_job *job = &b->stage.job;
    return (gc_problem){as_before(b, job->a), as_before(b, job->b),
                        as_before(b, job->beta == 0 ? job->d : job->c), job->alpha, job->beta};
}

void gc_judge_last(gc_bench *b, gc_judgement *judgement) {
    gc_problem problem = gc_last_problem(b);
    bool large = gc_shape_terms((gc_shape){problem.a.rows, problem.b.cols, problem.a.cols}) > worth_a_gpu;
    gc_judge(large ? b->runner->device : &b->cpu, &problem, b->stage.job.d,
             &(gc_judge_settings){.allowed = b->allowed, .habits = b->habits}, judgement, b->error);
}

static void prefill(gc_matrix m, const gc_probe *p) {
    gc_matrix lines = gc_is_column_major(m) ? gc_transposed(m) : m;
    if (p->traps & GC_NAN_C)
        gc_fill_with_nan(m);
    else if (p->traps & GC_FINITE_C)
        gc_fill_fractions(m, p->seed);
    else
        for (int64_t i = 0; i < lines.rows; i++)
            memset(gc_block(lines, i, 0, 1, 1).data, 0, (size_t)lines.cols * gc_type_size(m.type));
}

static void scale(gc_matrix m, int exponent) {
    for (int64_t i = 0; i < m.rows; i++)
        for (int64_t j = 0; j < m.cols; j++)
            gc_set(&m, i, j, ldexp(gc_get(&m, i, j), exponent));
}

static void fill_random(gc_bench *b, const gc_probe *p) {
    static const gc_distribution distributions[GC_DATA_END] = {
        GC_SMALL_INTEGERS, GC_NORMAL, GC_UNIT, GC_WIDE, GC_NORMAL, GC_SIGNED, GC_SIGNED, GC_TINY};
    const gc_job *job = &b->stage.job;
    const gc_matrix operands[] = {job->a, job->b, job->c};
    for (int i = 0; i < (p->beta == 0 ? 2 : 3); i++)
        gc_generate(&b->cpu, operands[i], (gc_source){distributions[p->data], (gc_operand)i, p->seed},
                    b->error);
    if (p->data == GC_DATA_SMALL_A && b->type != GC_F16)
        scale(job->a, -20);
    if (p->data == GC_DATA_SUBNORMAL_A || p->data == GC_DATA_SUBNORMAL_B) {
        /* The other operand is large, so that the products are normal numbers. */
        int least = gc_format_of(b->type).min_exponent;
        scale(operands[p->data == GC_DATA_SUBNORMAL_B], least - 1);
        scale(operands[p->data == GC_DATA_SUBNORMAL_A], -least - 2);
    }
}

static void assess(gc_bench *b, const int32_t *products, gc_observation *seen) {
    const gc_job *job = &b->stage.job;
    size_t change = gc_stage_first_change(&b->stage, b->before);
    seen->strayed = change != SIZE_MAX;
    if (seen->strayed)
        seen->spot = gc_stage_locate(&b->stage, change);
    seen->judged = !products;
    if (products) {
        seen->mismatch = gc_compare_integers(job, as_before(b, job->c), as_before(b, job->d), products);
        seen->judgement.metrics = seen->mismatch.metrics;
        seen->wrong = seen->mismatch.wrong;
    } else {
        gc_judge_last(b, &seen->judgement);
        seen->wrong = seen->judgement.verdict == GC_BUG;
    }
}

static bool is_clean(const gc_observation *seen) {
    return seen->outcome.ending == GC_RAN && !seen->wrong && !seen->strayed;
}

/* A repeat that leaves the same bytes needs no second look. */
static void repeat(gc_bench *b, const gc_probe *p, const int32_t *products, gc_observation *seen) {
    size_t bytes = b->stage.job.bytes;
    gc_arena arena = {0};
    char *first = gc_allocate(&arena, GC_HOST, 1, bytes, b->error);
    if (first)
        memcpy(first, b->stage.base, bytes);
    for (int i = 0; first && i < p->repeats && is_clean(seen) && !gc_bench_stopped(b); i++) {
        memcpy(b->stage.base, b->before, bytes);
        seen->outcome = gc_bench_call(b);
        if (seen->outcome.ending == GC_RAN && memcmp(first, b->stage.base, bytes) != 0) {
            assess(b, products, seen);
            b->bits_vary |= is_clean(seen);
        }
    }
    gc_arena_free(&arena);
}

static void run_pass(gc_bench *b, const gc_probe *p, gc_integer_plan plan, int64_t pass,
                     gc_observation *seen) {
    if (!gc_bench_stage(b, p))
        return;
    const gc_job *job = &b->stage.job;
    gc_arena arena = {0};
    const int32_t *products =
        plan.passes ? gc_fill_integers(&arena, job, plan, pass, p->seed, b->error) : NULL;
    if (!plan.passes)
        fill_random(b, p);
    if (p->beta == 0)
        prefill(job->c, p);
    if (job->c.data != job->d.data)
        prefill(job->d, p);
    memcpy(b->before, b->stage.base, job->bytes);
    seen->outcome = gc_bench_call(b);
    if (seen->outcome.ending == GC_RAN && !gc_failed(b->error))
        assess(b, products, seen);
    if (p->repeats && is_clean(seen))
        repeat(b, p, products, seen);
    gc_arena_free(&arena);
}

static void run_passes(gc_bench *b, const gc_probe *p, gc_observation *seen) {
    *seen = (gc_observation){.outcome.ending = GC_NO_RESOURCES,
                             .judgement = {.m = p->shape.m,
                                           .n = p->shape.n,
                                           .k = p->shape.k,
                                           .type = b->type,
                                           .out_type = b->out_type,
                                           .alpha = p->alpha,
                                           .beta = p->beta,
                                           .allowed = b->allowed}};
    gc_integer_plan plan = {0};
    if (p->data == GC_DATA_INTEGERS)
        plan = gc_plan_integers(p, gc_exact_bits(b, p), b->out_type);
    int64_t pass = 0;
    do
        run_pass(b, p, plan, pass, seen);
    while (++pass < plan.passes && is_clean(seen) && !gc_failed(b->error));
}

void gc_observe(gc_bench *b, const gc_probe *p, gc_observation *seen) {
    if (p->second) {
        gc_probe other =
            gc_plain_probe(b, (gc_shape){p->shape.m / 2 + 1, p->shape.n / 2 + 1, p->shape.k / 2 + 1});
        other.seed = p->seed + 1;
        run_passes(b, &other, seen);
    }
    run_passes(b, p, seen);
}

bool gc_passes(gc_bench *b, const gc_probe *p) {
    gc_observation seen;
    gc_observe(b, p, &seen);
    return seen.outcome.ending == GC_RAN && !seen.wrong;
}
