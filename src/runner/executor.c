#include "src/runner/executor.h"

/* Memory is taken in large steps, so that a pointer which a kernel has kept mostly stays valid. */
static const size_t workspace_bytes = (size_t)32 << 20, least_memory = (size_t)64 << 20;

static void launch_on_cpu(gc_launch_tools *tools, const gc_kernel *kernel, gc_call *call,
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

static const gc_launch_ops *ops_of(const gc_executor *e) {
    static const gc_launch_ops cpu = {launch_on_cpu, NULL, test_host_memory};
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

static void call_kernel(gc_executor *e, const gc_job *job, const gc_stream_checks *checks,
                        gc_outcome *outcome, gc_error *error) {
    const gc_kernel *kernel = job->kind == GC_RUN_CONTROL ? e->control : e->kernel;
    gc_call call = {.m = job->d.rows,
                    .n = job->d.cols,
                    .k = job->a.cols,
                    .alpha = job->alpha,
                    .beta = job->beta,
                    .a = job->a,
                    .b = job->b,
                    .c = job->c,
                    .d = job->d,
                    .allowed = job->allowed,
                    .message = outcome->message,
                    .message_bytes = sizeof outcome->message};
    if (!(kernel->features & GC_SEPARATE_D))
        call.c = call.d;
    if (kernel->features & GC_USES_WORKSPACE) {
        call.workspace = e->workspace;
        call.workspace_bytes = workspace_bytes;
        e->device->ops->fill(e->workspace, job->workspace_byte, workspace_bytes, error);
    }
    if (!gc_failed(error))
        ops_of(e)->launch(&e->tools, kernel, &call, checks, outcome, error);
    outcome->message[sizeof outcome->message - 1] = 0;
}

static gc_outcome concluded(const gc_executor *e, gc_outcome outcome, const gc_error *error) {
    if (gc_failed(error)) {
        outcome.ending = GC_NO_RESOURCES;
        snprintf(outcome.message, sizeof outcome.message, "%.399s", error->message);
    }
    outcome.free_bytes = e->free_bytes;
    return outcome;
}

gc_outcome gc_execute_in_place(gc_executor *e, const gc_job *job) {
    gc_error error = {0};
    gc_outcome outcome = {0};
    if (e->kernel->features & GC_USES_WORKSPACE)
        reserve(e, 0, &error);
    call_kernel(e, job, &(gc_stream_checks){0}, &outcome, &error);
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
static int place_pieces(gc_executor *e, const gc_job *job, gc_piece pieces[GC_MAX_STAGED],
                        gc_outcome *outcome) {
    char *base = e->memory + job->place;
    if (!job->fence.side || !e->in_worker) {
        outcome->unfenced = job->fence.side != GC_NO_FENCE;
        pieces[0] = (gc_piece){0, job->bytes, base};
        return 1;
    }
    int count = 0;
    for (; count < GC_MAX_STAGED && job->parts[count].end; count++) {
        const gc_part *part = &job->parts[count];
        pieces[count] = (gc_piece){part->start, part->end - part->start, base + part->start};
        if (job->fence.matrices >> count & 1)
            gc_move_to_fence(&e->fenced, e->device, job, count, &pieces[count], outcome);
    }
    return count;
}

static void run_staged(gc_executor *e, gc_job job, char *staging, gc_outcome *outcome, gc_error *error) {
    const gc_device_ops *ops = e->device->ops;
    gc_piece pieces[GC_MAX_STAGED] = {0};
    int count = place_pieces(e, &job, pieces, outcome);
    gc_matrix *matrices[] = {&job.a, &job.b, &job.c, &job.d};
    const size_t offsets[] = {job.a_offset, job.b_offset, job.c_offset, job.d_offset};
    for (int i = 0; i < GC_MAX_STAGED; i++) {
        const gc_piece *piece = &pieces[gc_min(i, count - 1)];
        matrices[i]->data = piece->place + (offsets[i] - piece->offset);
        matrices[i]->memory = e->device->memory;
    }
    const gc_part *result = &job.parts[job.parts[3].end ? 3 : 2];
    gc_stream_checks checks = {.result = e->in_worker ? job.d.data : NULL,
                               .result_bytes = result->past_last - result->first};
    for (const gc_piece *piece = pieces; piece < pieces + count; piece++) {
        char *arrival = piece->place;
        if (job.late_inputs) {
            arrival = e->memory + job.place + job.bytes + piece->offset;
            checks.late[checks.late_count++] = (gc_late_copy){piece->place, arrival, piece->bytes};
            ops->fill(piece->place, 0xff, piece->bytes, error);
        }
        ops->copy(arrival, staging + piece->offset, piece->bytes, error);
    }
    call_kernel(e, &job, &checks, outcome, error);
    for (const gc_piece *piece = pieces; piece < pieces + count && outcome->ending == GC_RAN; piece++)
        ops->copy(staging + piece->offset, piece->place, piece->bytes, error);
}

gc_outcome gc_execute(gc_executor *e, const gc_job *job, void *staging) {
    gc_error error = {0};
    gc_outcome outcome = {0};
    size_t needed = job->place + job->bytes * (job->late_inputs ? 2 : 1);
    reserve(e, needed > job->reserve ? needed : job->reserve, &error);
    if (!gc_failed(&error) && job->kind == GC_TEST_MEMORY)
        test_memory(e, job, &outcome, &error);
    else if (!gc_failed(&error))
        run_staged(e, *job, staging, &outcome, &error);
    return concluded(e, outcome, &error);
}

void gc_executor_close(gc_executor *e) {
    if (e->device && ops_of(e)->close)
        ops_of(e)->close(&e->tools);
    gc_fenced_memory_close(&e->fenced, e->device);
    gc_arena_free(&e->arena);
}
