#include "core/home.h"
#include "reference/blas_threads.h"
#include "src/formats/write.h"
#include "tools/benchmark/benchmark.h"
#include <fcntl.h>
#include <mpfr.h>
#include <omp.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef ARB_HEADER
#include ARB_HEADER
#endif

static gc_path folder;

static gc_path file_named(const char *name) {
    return gc_path_of("%s/%s.npy", folder.text, name);
}

static void save(const char *name, gc_matrix m) {
    gc_tensor t = gc_tensor_of(m);
    gc_write_npy(file_named(name).text, &t, &error);
}

/* From the start of the process to its end, on one thread. */
static void exact_command(job *j) {
    (void)j;
    gc_path program = gc_home_file("gemmcheck"), a = file_named("A"), b = file_named("B"),
            r = file_named("R");
    char *words[] = {program.text, "exact", "--device", "cpu",  "--a", a.text,
                     "--b",        b.text,  "-o",       r.text, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t child;
    int status = 1;
    if (posix_spawn(&child, program.text, &actions, NULL, words, environ) || waitpid(child, &status, 0) < 0 ||
        status)
        gc_fail(&error, GC_MACHINE_FAILED, "%.900s failed", program.text);
    posix_spawn_file_actions_destroy(&actions);
}

static double command_time(job *j) {
    folder = gc_path_of("/tmp/gemmcheck-speed-XXXXXX");
    if (!mkdtemp(folder.text))
        gc_fail(&error, GC_MACHINE_FAILED, "cannot make %.900s", folder.text);
    save("A", j->problem.a);
    save("B", j->problem.b);
    setenv("OMP_NUM_THREADS", "1", 1);
    setenv("OPENBLAS_NUM_THREADS", "1", 1);
    double time = median(j, exact_command);
    unlink(file_named("A").text), unlink(file_named("B").text), unlink(file_named("R").text);
    rmdir(folder.text);
    return time;
}

/* One row of the result, scaled up. */
static double mpfr_loop_time(const job *j) {
    const gc_problem *p = &j->problem;
    MPFR_DECL_INIT(x, 53);
    MPFR_DECL_INIT(y, 53);
    MPFR_DECL_INIT(sum, 256);
    double begin = gc_now();
    for (int64_t col = 0; col < p->b.cols; col++) {
        mpfr_set_zero(sum, 1);
        for (int64_t k = 0; k < p->a.cols; k++) {
            mpfr_set_d(x, gc_get(&p->a, 0, k), MPFR_RNDN);
            mpfr_set_d(y, gc_get(&p->b, k, col), MPFR_RNDN);
            mpfr_fma(sum, x, y, sum, MPFR_RNDN);
        }
    }
    return 1e3 * (gc_now() - begin) * (double)p->a.rows;
}

#ifdef ARB_HEADER
static arb_mat_t arb_a, arb_b, arb_d;

static void arb_product(job *j) {
    (void)j;
    arb_mat_mul(arb_d, arb_a, arb_b, 256);
}

static double arb_time(job *j) {
    slong n = j->d.rows;
    arb_mat_init(arb_a, n, n), arb_mat_init(arb_b, n, n), arb_mat_init(arb_d, n, n);
    for (slong index = 0; index < n * n; index++) {
        arb_set_d(arb_mat_entry(arb_a, index / n, index % n), gc_get(&j->problem.a, index / n, index % n));
        arb_set_d(arb_mat_entry(arb_b, index / n, index % n), gc_get(&j->problem.b, index / n, index % n));
    }
    j->runs = 3;
    double time = median(j, arb_product);
    arb_mat_clear(arb_a), arb_mat_clear(arb_b), arb_mat_clear(arb_d);
    return time;
}
#endif

void time_one_core(gc_runner *openblas) {
    const gc_shape shape = {1024, 1024, 1024};
    int threads = omp_get_max_threads();
    omp_set_num_threads(1);
    gc_begin_serial_blas();
    for (gc_type type = GC_F32; type >= GC_F64; type--) {
        const char *name = gc_type_names[type];
        job j = start(openblas, shape, type, GC_NORMAL);
        double command = command_time(&j), time = median(&j, exact);
#ifdef ARB_HEADER
        row("`arb_mat_mul`, one core, 1024³", name, arb_time(&j), "the `exact` command", command);
#endif
        row("an `mpfr_fma` loop, scaled up from one row", name, mpfr_loop_time(&j), "the `exact` command",
            command);
        row("exact product, one core, 1024³", name, time, NULL, 0);
        hard_operands(openblas, shape, type, time);
        gc_arena_free(&j.arena);
    }
    gc_end_serial_blas();
    omp_set_num_threads(threads);
}

/* Of points that are spread evenly over a cube. The least entries are about 2^-700. */
static void fill_with_gaussian_kernel(gc_matrix m) {
    enum { dimensions = 3 };
    for (int64_t i = 0; i < m.rows; i++)
        for (int64_t j = 0; j < m.cols; j++) {
            double squares = 0;
            for (int64_t axis = 0; axis < dimensions; axis++)
                squares += pow(0x1p-64 * ((double)gc_mix((uint64_t)(dimensions * i + axis)) -
                                          (double)gc_mix((uint64_t)(dimensions * j + axis))),
                               2);
            gc_set(&m, i, j, exp(-200 * squares));
        }
}

void time_wide_ranges(gc_runner *openblas) {
    for (gc_type type = GC_F32; type >= GC_F64; type--) {
        job j = start(openblas, (gc_shape){640, 640, 640}, type, GC_NORMAL);
        multiply(&j);
        double normal = median(&j, check_request);
        fill_with_gaussian_kernel(j.problem.a);
        multiply(&j);
        row("`check`, CPU, 640³, a Gaussian kernel matrix times normal data", gc_type_names[type],
            median(&j, check_request), "normal data", normal);
        fill_with_gaussian_kernel(j.problem.b);
        multiply(&j);
        row("… times itself", gc_type_names[type], median(&j, check_request), "normal data", normal);
        gc_arena_free(&j.arena);
    }
}

void time_threads(gc_runner *openblas) {
    const gc_shape shape = {4096, 4096, 4096};
    int threads = omp_get_max_threads();
    char beside[32];
    snprintf(beside, sizeof beside, "%d threads", threads);
    for (gc_type type = GC_F32; type >= GC_F64; type--) {
        omp_set_num_threads(1);
        gc_begin_serial_blas();
        double one = time_of(openblas, shape, type, GC_NORMAL, 1, exact);
        gc_end_serial_blas();
        omp_set_num_threads(threads);
        row("exact product, one core, 4096³", gc_type_names[type], one, beside,
            time_of(openblas, shape, type, GC_NORMAL, 3, exact));
    }
}
