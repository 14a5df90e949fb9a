#include "src/runner/executor.h"

/* Memory is taken in large steps, so that a pointer which a kernel has kept mostly stays valid. */
static const size_t workspace_bytes = (size_t)32 << 20, least_memory = (size_t)64 << 20;

static void launch_on_cpu(gc_launch_tools *tools, const gc_gemm_kernel *kernel, gc_gemm_call *call,
                          const gc_stream_checks *checks, gc_outcome *outcome, gc_error *error) {
    (void)tools;
    for (const gc_late_copy *late = checks->late; late < checks->late + checks->late_count; late++)
        gc_cpu_device_ops.copy(late->to, late->from, late->bytes, error);
    double start = gc_now();
    outcome->ending = gc_ending_of(kernel->run(call, kernel->user));
    outcome->seconds = gc_now() - start;
}

static void test_host_memory(uint64_t *words, int64_t count, uint64_t seed, gc_memory_errors *errors,
                             gc_error *error) {
    volatile uint64_t *cells = words;
    for (int pass = 0; pass < 2 && !gc_failed(error); pass++) {
        for (int64_t i = 0; i < count; i++)
            cells[i] = gc_memory_pattern(i, seed, pass);
        for (int64_t i = 0; i < count; i++) {
            uint64_t wrong = cells[i] ^ gc_memory_pattern(i, seed, pass);
            if (wrong && errors->count++ == 0)
                errors->first_offset = (uint64_t)i * sizeof *words;
            errors->bits |= wrong;
        }
    }
}

static uint64_t digest_on_cpu(gc_launch_tools *tools, const char *bytes, size_t count, gc_error *error) {
    (void)tools, (void)error;
    uint64_t sum = 0;
    for (size_t offset = 0; offset < count; offset += sizeof sum)
        sum += gc_digest_term(bytes, count, offset);
    return sum;
}

static const gc_launch_ops *ops_of(const gc_executor *e) {
    static const gc_launch_ops cpu = {launch_on_cpu, NULL, test_host_memory, digest_on_cpu};
    return gc_device_table(e->device, &cpu, "gc_cuda_launch_ops");
}

static void reserve(gc_executor *e, size_t bytes, gc_error *error) {
    if (!e->free_bytes)
        e->free_bytes = e->device->ops->free_bytes(e->device);
    if (e->memory && bytes <= e->memory_bytes)
        return;
    gc_arena_free(&e->arena);
    e->arena.device = e->device;
    e->memory_bytes = bytes > least_memory ? bytes : least_memory;
    e->workspace = gc_allocate(&e->arena, e->device->memory, 1, workspace_bytes, error);
    e->memory = gc_allocate(&e->arena, e->device->memory, 1, e->memory_bytes, error);
}

static bool has_variant(const gc_gemm_kernel *kernel, const gc_gemm_call *call, gc_outcome *outcome) {
    int count = gc_count_variants(kernel, call);
    if (call->variant < count)
        return true;
    outcome->ending = GC_UNSUPPORTED;
    snprintf(outcome->message, sizeof outcome->message, "it has %d variant%s for this case", count,
             count == 1 ? "" : "s");
    return false;
}

/* Gives the call the variant that the job names, if it names one. */
static bool choose_variant(const gc_gemm_kernel *kernel, const gc_job *job, gc_gemm_call *call,
                           gc_outcome *outcome) {
    if (!job->variant.text[0])
        return has_variant(kernel, call, outcome);
    call->variant = gc_find_variant(kernel, call, &job->variant);
    if (call->variant < 0) {
        outcome->ending = GC_UNSUPPORTED;
        snprintf(outcome->message, sizeof outcome->message, "it has no variant %s for this case",
                 job->variant.text);
        return false;
    }
    outcome->by_default = call->variant == gc_default_variant(kernel, call);
    return true;
}

/* A kernel may know no role past those that it claims. */
static int roles_for(const gc_gemm_kernel *kernel) {
    return kernel->features >= GC_TAKES_BIAS                                                ? GC_ROLES
           : kernel->features & (GC_TAKES_SCALES | GC_TAKES_ZEROS | GC_TAKES_TENSOR_SCALES) ? GC_CODED_ROLES
                                                                                            : GC_PLAIN_ROLES;
}

/* A call, and what it points to. */
typedef struct prepared_call {
    const gc_gemm_kernel *kernel;
    gc_gemm_call call;
    gc_matrix matrices[GC_ROLES];
    int64_t strides[GC_ROLES];
    gc_block_shape blocks[2];
} prepared_call;

static void prepare_call(prepared_call *x, const gc_executor *e, const gc_job *job, const gc_gemm *gemm,
                         gc_outcome *outcome) {
    bool is_control = job->kind == GC_RUN_CONTROL;
    const gc_case *what = &gemm->what;
    x->kernel = is_control ? e->control : e->kernel;
    memcpy(x->matrices, gemm->matrices, sizeof x->matrices);
    memcpy(x->strides, gemm->strides, sizeof x->strides);
    if (!(x->kernel->features & GC_SEPARATE_D)) {
        x->matrices[GC_C] = x->matrices[GC_D];
        x->strides[GC_C] = x->strides[GC_D];
    }
    for (int operand = GC_A; operand <= GC_B; operand++)
        x->blocks[operand] = what->types.tables[operand].block;
    x->call = (gc_gemm_call){.size = sizeof x->call,
                             .m = what->shape.m,
                             .n = what->shape.n,
                             .k = what->shape.k,
                             .alpha = what->alpha,
                             .beta = what->beta,
                             .roles = roles_for(x->kernel),
                             .matrices = x->matrices,
                             .allowed = what->allowed,
                             .variant = is_control ? 0 : e->variant,
                             .message = outcome->message,
                             .message_bytes = sizeof outcome->message,
                             .fast_accumulation = e->fast_accumulation || job->fast_accumulation,
                             .blocks = x->blocks,
                             .epilogue = what->types.form.epilogue,
                             .grouping = what->types.form.grouping,
                             .parts = gc_count_parts(what),
                             .strides = x->strides,
                             .alpha_imag = what->alpha_imag,
                             .beta_imag = what->beta_imag,
                             .conjugates = what->conjugates};
    if (x->kernel->features & GC_USES_WORKSPACE) {
        x->call.workspace = e->workspace;
        x->call.workspace_bytes = workspace_bytes;
    }
}

static void launch(gc_executor *e, const gc_job *job, const prepared_call *x, const gc_stream_checks *checks,
                   gc_outcome *outcome, gc_error *error) {
    if (x->call.workspace)
        e->device->ops->fill(e->workspace, job->workspace_byte, workspace_bytes, error);
    gc_gemm_kernel guarded = *x->kernel;
    if (e->guard && job->kind != GC_RUN_CONTROL) {
        guarded.run = e->guard;
        guarded.user = (void *)x->kernel;
    }
    gc_gemm_call call = x->call;
    if (!gc_failed(error))
        ops_of(e)->launch(&e->tools, &guarded, &call, checks, outcome, error);
    outcome->message[sizeof outcome->message - 1] = 0;
    gc_take_remarks(&outcome->remarks);
    outcome->left_running |= outcome->ending == GC_RAN && gc_has_remark(&outcome->remarks, GC_STILL_RUNNING);
}

static gc_outcome concluded(const gc_executor *e, gc_outcome outcome, const gc_error *error) {
    if (gc_failed(error)) {
        outcome.ending = GC_NO_RESOURCES;
        snprintf(outcome.message, sizeof outcome.message, "%.399s", error->message);
    }
    outcome.free_bytes = e->free_bytes;
    return outcome;
}

gc_outcome gc_execute_in_place(gc_executor *e, const gc_gemm *gemm) {
    gc_error error = {0};
    gc_outcome outcome = {0};
    if (e->kernel->features & GC_USES_WORKSPACE)
        reserve(e, 0, &error);
    const gc_job job = {.kind = GC_RUN_KERNEL};
    prepared_call x;
    prepare_call(&x, e, &job, gemm, &outcome);
    if (has_variant(x.kernel, &x.call, &outcome))
        launch(e, &job, &x, &(gc_stream_checks){0}, &outcome, &error);
    return concluded(e, outcome, &error);
}

static void test_memory(gc_executor *e, const gc_job *job, gc_outcome *outcome, gc_error *error) {
    gc_arena arena = {.device = e->device};
    gc_memory_errors *errors = gc_new_on_device(&arena, 1, sizeof *errors, error);
    ops_of(e)->test_memory((uint64_t *)e->memory, (int64_t)(job->reserve / sizeof(uint64_t)),
                           job->pattern_seed, errors, error);
    e->device->ops->copy(&outcome->memory, errors, sizeof *errors, error);
    gc_arena_free(&arena);
}

/* Without a fence the staging buffer moves as one piece, and with one each matrix has its own. Returns their
 * count. */
static int place_pieces(gc_executor *e, const gc_job *job, gc_fenced_piece pieces[GC_ROLES],
                        gc_outcome *outcome) {
    char *base = e->memory + job->place;
    if (!job->fence.side || !e->in_worker) {
        outcome->unfenced = job->fence.side != GC_NO_FENCE;
        pieces[0] = (gc_fenced_piece){0, job->bytes, base};
        return 1;
    }
    int count = 0;
    for (int role = 0; role < GC_ROLES; role++) {
        if (!gc_has_buffer(job, role))
            continue;
        const gc_buffer *buffer = &job->buffers[role];
        gc_fenced_piece *piece = &pieces[count++];
        *piece = (gc_fenced_piece){buffer->start, buffer->end - buffer->start, base + buffer->start};
        if (job->fence.matrices >> role & 1)
            gc_move_to_fence(&e->fenced, e->device, job, role, piece, outcome);
    }
    return count;
}

static char *place_of(size_t offset, const gc_fenced_piece *pieces, int count) {
    const gc_fenced_piece *piece = &pieces[count - 1];
    while (piece > pieces && piece->offset > offset)
        piece--;
    return piece->place + (offset - piece->offset);
}

/* A job's matrices in the kernel's memory. */
typedef struct placed_job {
    const gc_job *job;
    gc_fenced_piece pieces[GC_ROLES];
    int count;
    gc_stream_checks checks;
    prepared_call prepared;
} placed_job;

/* After the staging buffer's own place comes one for late inputs, and then one that keeps the operands. */
enum { late_copy = 1, resident_copy = 2 };

static char *place_of_copy(const gc_executor *e, const gc_job *job, int copy) {
    return e->memory + job->place + (size_t)copy * job->bytes;
}

static void place_job(placed_job *x, gc_executor *e, const gc_job *job, gc_outcome *outcome) {
    *x = (placed_job){.job = job};
    x->count = place_pieces(e, job, x->pieces, outcome);
    gc_gemm gemm = gc_staged_gemm(job, NULL);
    for (int role = 0; role < GC_ROLES; role++) {
        if (gemm.matrices[role].type)
            gemm.matrices[role].data = place_of(gc_first_byte(job, role), x->pieces, x->count);
        gemm.matrices[role].memory = e->device->memory;
    }
    x->checks = (gc_stream_checks){.result = e->in_worker ? gemm.matrices[GC_D].data : NULL,
                                   .result_bytes = gc_past_last_byte(job, GC_D) - gc_first_byte(job, GC_D)};
    for (const gc_fenced_piece *piece = x->pieces; job->late_inputs && piece < x->pieces + x->count; piece++)
        x->checks.late[x->checks.late_count++] =
            (gc_late_copy){piece->place, place_of_copy(e, job, late_copy) + piece->offset, piece->bytes};
    prepare_call(&x->prepared, e, job, &gemm, outcome);
}

/* `source` is the staging buffer, or a copy of it. */
static void run_on(gc_executor *e, const placed_job *x, const char *source, gc_outcome *outcome,
                   gc_error *error) {
    const gc_device_ops *ops = e->device->ops;
    for (const gc_fenced_piece *piece = x->pieces; piece < x->pieces + x->count; piece++) {
        char *arrival = piece->place;
        if (x->job->late_inputs) {
            arrival = place_of_copy(e, x->job, late_copy) + piece->offset;
            ops->fill(piece->place, 0xff, piece->bytes, error);
        }
        ops->copy(arrival, source + piece->offset, piece->bytes, error);
    }
    launch(e, x->job, &x->prepared, &x->checks, outcome, error);
}

static void bring_back(const gc_executor *e, const placed_job *x, char *staging, const gc_outcome *outcome,
                       gc_error *error) {
    for (const gc_fenced_piece *piece = x->pieces; piece < x->pieces + x->count && outcome->ending == GC_RAN;
         piece++)
        e->device->ops->copy(staging + piece->offset, piece->place, piece->bytes, error);
}

static void list_variants(gc_variant_round *round, const prepared_call *x) {
    int count = gc_count_variants(x->kernel, &x->call);
    for (int i = 0; i < gc_min(count, GC_MOST_VARIANTS); i++)
        round->variants[i].name = gc_name_variant(x->kernel, &x->call, i);
    round->default_variant = count ? gc_default_variant(x->kernel, &x->call) : -1;
    round->count = count;
}

/* The digest covers the inputs and the guard bands too. */
static bool left_an_accepted_digest(gc_executor *e, const placed_job *x, gc_variant_round *round,
                                    gc_error *error) {
    round->digest = 0;
    for (const gc_fenced_piece *piece = x->pieces; piece < x->pieces + x->count; piece++)
        round->digest =
            gc_mix(round->digest) + ops_of(e)->digest(&e->tools, piece->place, piece->bytes, error);
    for (int i = 0; i < round->accepted_count; i++)
        if (round->accepted[i] == round->digest)
            return true;
    return false;
}

static void run_variants(gc_executor *e, placed_job *x, char *staging, gc_outcome *outcome, gc_error *error) {
    gc_variant_round *round = &gc_annex_of(x->job, staging)->round;
    if (round->count < 0) {
        list_variants(round, &x->prepared);
        return;
    }
    char *operands = place_of_copy(e, x->job, resident_copy);
    if (!round->resident)
        e->device->ops->copy(operands, staging, x->job->bytes, error);
    round->resident = true;
    for (double end = gc_now() + GC_ROUND_SECONDS; round->next < round->count && gc_now() < end;
         round->next++) {
        if (round->variants[round->next].left_out)
            continue;
        x->prepared.call.variant = round->next;
        if (has_variant(x->prepared.kernel, &x->prepared.call, outcome))
            run_on(e, x, operands, outcome, error);
        round->differs = outcome->ending != GC_RAN || !left_an_accepted_digest(e, x, round, error) ||
                         outcome->left_running || gc_failed(error);
        if (round->differs) {
            bring_back(e, x, staging, outcome, error);
            return;
        }
    }
}

static void ask_program(const prepared_call *x, gc_annex *annex) {
    const gc_gemm_kernel *kernel = x->kernel;
    bool written = kernel->write_program &&
                   kernel->write_program(&x->call, annex->program, sizeof annex->program, kernel->user);
    annex->program[written ? sizeof annex->program - 1 : 0] = 0;
}

static void run_staged(gc_executor *e, const gc_job *job, char *staging, gc_outcome *outcome,
                       gc_error *error) {
    placed_job x;
    place_job(&x, e, job, outcome);
    if (job->kind == GC_RUN_VARIANTS) {
        run_variants(e, &x, staging, outcome, error);
        return;
    }
    if (!choose_variant(x.prepared.kernel, job, &x.prepared.call, outcome))
        return;
    if (job->kind == GC_ASK_PROGRAM) {
        ask_program(&x.prepared, gc_annex_of(job, staging));
        return;
    }
    run_on(e, &x, staging, outcome, error);
    bring_back(e, &x, staging, outcome, error);
}

static bool supports(const gc_gemm_kernel *kernel, gc_signature signature) {
    if ((gc_table_features(signature) | gc_form_features(signature.form)) & ~kernel->features)
        return false;
    const gc_block_shape blocks[] = {signature.tables[GC_A].block, signature.tables[GC_B].block};
    gc_type types[GC_ROLES];
    for (int role = 0; role < GC_ROLES; role++)
        types[role] = gc_type_in(signature, role);
    return kernel->supports(&(gc_gemm_signature){sizeof(gc_gemm_signature), roles_for(kernel), types, blocks,
                                                 signature.form.epilogue, signature.form.grouping},
                            kernel->user);
}

gc_outcome gc_execute(gc_executor *e, const gc_job *job, void *staging) {
    if (job->kind == GC_ASK_SUPPORT)
        return (gc_outcome){.ending = supports(e->kernel, job->what.types) ? GC_RAN : GC_UNSUPPORTED};
    gc_error error = {0};
    gc_outcome outcome = {0};
    size_t last_copy = job->kind == GC_RUN_VARIANTS ? resident_copy : job->late_inputs ? late_copy : 0;
    size_t needed = job->place + job->bytes * (last_copy + 1);
    reserve(e, needed > job->reserve ? needed : job->reserve, &error);
    if (!gc_failed(&error) && job->kind == GC_TEST_MEMORY)
        test_memory(e, job, &outcome, &error);
    else if (!gc_failed(&error))
        run_staged(e, job, staging, &outcome, &error);
    return concluded(e, outcome, &error);
}

void gc_executor_close(gc_executor *e) {
    if (e->device && ops_of(e)->close)
        ops_of(e)->close(&e->tools);
    gc_fenced_memory_close(&e->fenced, e->device);
    gc_arena_free(&e->arena);
}
