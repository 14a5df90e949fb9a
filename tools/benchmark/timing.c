#include "src/judge/judge.h"
#include "tools/benchmark/benchmark.h"
#include <stdlib.h>

gc_error error;

void stop_on_failure(void) {
    if (gc_failed(&error)) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

/* Codes and their scales are drawn on the host. */
static void move_to_device(job *j) {
    gc_gemm *gemm = &j->workload.gemm;
    for (gc_role role = GC_A; role <= GC_B_TENSOR_SCALE && j->workload.is_quantised; role++)
        gemm->matrices[role] = gc_matrix_in(&j->arena, j->arena.device->memory, gemm->matrices[role], &error);
}

job start_case(gc_runner *library, gc_case what, gc_distribution distribution) {
    job j = {.arena.device = library->device, .library = library, .runs = 11};
    gc_memory memory = library->device->memory;
    j.workload = gc_make_workload(&j.arena, memory, &(gc_recipe){what, distribution, 1}, 1, &error);
    j.exact = gc_new_stack(&j.arena, memory, GC_F64, &what, &error);
    j.d = gc_new_stack(&j.arena, memory, what.types.d, &what, &error);
    move_to_device(&j);
    stop_on_failure();
    gc_set_stack(&j.workload.gemm, GC_D, j.d);
    j.problem = j.workload.parts->values;
    return j;
}

job start(gc_runner *library, gc_shape shape, gc_type type, gc_distribution distribution) {
    return start_case(library, gc_plain_case(shape, type, type), distribution);
}

static int ascending(const void *x, const void *y) {
    return (*(const double *)x > *(const double *)y) - (*(const double *)x < *(const double *)y);
}

double median(job *j, void (*work)(job *)) {
    double times[32];
    for (int run = j->runs > 1 ? -1 : 0; run < j->runs; run++) {
        j->arena.device->ops->wait(&error);
        double begin = gc_now();
        work(j);
        j->arena.device->ops->wait(&error);
        times[gc_max(run, 0)] = 1e3 * (gc_now() - begin);
        stop_on_failure();
    }
    qsort(times, (size_t)j->runs, sizeof *times, ascending);
    return times[j->runs / 2];
}

void row(const char *work, const char *type, double time, const char *beside, double other) {
    if (beside)
        printf("| %s | %s | %.4g | %s | %.4g | %.3g |\n", work, type, time, beside, other, time / other);
    else
        printf("| %s | %s | %.4g | | | |\n", work, type, time);
    fflush(stdout);
}

void multiply(job *j) {
    const gc_workload *w = &j->workload;
    gc_gemm in_place = w->gemm;
    in_place.matrices[GC_C] = in_place.matrices[GC_D];
    if (w->is_quantised)
        gc_runner_compute(j->library, &in_place, &error);
    for (int64_t part = 0; part < w->count && !w->is_quantised; part++)
        if (w->parts[part].values.a.rows)
            gc_runner_multiply(j->library, &w->parts[part].values, gc_part_of_stack(w, j->d, part),
                               (gc_arithmetic){0}, &error);
}

void exact(job *j) {
    j->trace = gc_exact_of_stack(j->arena.device, NULL, &(gc_stack){j->problem, .parts = 1}, j->exact,
                                 (gc_matrix){0}, &error);
    if (j->trace.fell_back)
        gc_fail(&error, GC_MACHINE_FAILED, "%s", j->arena.device->note);
}

void verdict(job *j) {
    gc_judgement judgement;
    gc_judge(j->arena.device, &j->problem, j->d,
             &(gc_judge_settings){.quantisation = gc_quantisation_of(&j->workload, 0)}, &judgement, &error);
    if (judgement.verdict != GC_OK || j->arena.device->note[0])
        gc_fail(&error, GC_MACHINE_FAILED, "a correct result got the verdict %s. %s",
                gc_verdict_name(judgement.verdict), j->arena.device->note);
}

static void give_array(gc_request *request, const char *name, const gc_gemm *gemm, gc_role role) {
    gc_matrix m = gemm->matrices[role];
    gc_array array = {m.data, m.type, m.memory, 2, {m.rows, m.cols}, {m.row_stride, m.col_stride}};
    if (gemm->strides[role])
        array = (gc_array){m.data,
                           m.type,
                           m.memory,
                           3,
                           {gemm->what.parts, m.rows, m.cols},
                           {gemm->strides[role], m.row_stride, m.col_stride}};
    if (m.data)
        gc_request_set_array(request, name, &array);
}

static void run_request(const job *j, const char *command, const char *result_name, gc_matrix result) {
    gc_gemm gemm = j->workload.gemm;
    gc_set_stack(&gemm, GC_D, result);
    gc_request *request = gc_request_new(command);
    gc_request_set(request, "device", j->d.memory == GC_HOST ? "cpu" : "gpu");
    give_array(request, "a", &gemm, GC_A);
    give_array(request, "b", &gemm, GC_B);
    give_array(request, "a-scale", &gemm, GC_A_SCALE);
    give_array(request, "b-scale", &gemm, GC_B_SCALE);
    give_array(request, "offsets", &gemm, GC_OFFSETS);
    give_array(request, result_name, &gemm, GC_D);
    if (gc_request_run(request, &error) || strstr(gc_request_text(request), "because"))
        gc_fail(&error, GC_MACHINE_FAILED, "%.900s", gc_request_text(request));
    gc_request_free(request);
}

void check_request(job *j) {
    run_request(j, "check", "d", j->d);
}

void exact_request(job *j) {
    run_request(j, "exact", "output", j->exact);
}

double time_of(gc_runner *library, gc_shape shape, gc_type type, gc_distribution distribution, int runs,
               void (*work)(job *)) {
    job j = start(library, shape, type, distribution);
    j.runs = runs;
    double time = median(&j, work);
    gc_arena_free(&j.arena);
    return time;
}

void hard_operands(gc_runner *library, gc_shape shape, gc_type type, double normal) {
    const char *name = gc_type_names[type];
    row("… with extreme outliers", name, time_of(library, shape, type, GC_OUTLIERS, 3, exact),
        "normal operands", normal);
    row("… log-normal", name, time_of(library, shape, type, GC_LOGNORMAL, 3, exact), "normal operands",
        normal);
    shape.k *= 10;
    row("… with ten times the K", name, time_of(library, shape, type, GC_NORMAL, 3, exact), "the usual K",
        normal);
}
