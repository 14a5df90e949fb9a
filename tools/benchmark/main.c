/* With arguments, runs only the groups of rows that they name. */
#include "tools/benchmark/benchmark.h"
#include <cblas.h>
#include <omp.h>

static const struct {
    const char *name;
    bool on_gpu;
    void (*run)(gc_runner *library);
} groups[] = {{"products", true, time_large_products}, {"verdicts", true, time_large_verdicts},
              {"small", true, time_small_verdicts},    {"huge", true, time_huge_verdict},
              {"gpu-batches", true, time_batches},     {"cpu-batches", false, time_batches},
              {"ranges", false, time_wide_ranges},     {"one-core", false, time_one_core},
              {"threads", false, time_threads}};

static bool is_named(const char *name, int argc, char **argv) {
    for (int i = 1; i < argc; i++)
        if (!strcmp(argv[i], name))
            return true;
    return argc == 1;
}

int main(int argc, char **argv) {
    gc_device cpu, gpu;
    gc_cpu_open(&cpu);
    gc_device_open(&gpu, GC_ANY_DEVICE, -1, 0, &error);
    printf("%s, %d threads; %s; %s\n\n", cpu.name, omp_get_max_threads(), openblas_get_config(),
           gpu.memory == GC_DEVICE ? gpu.name : gpu.note);
    puts("| Work | Type | ms | Beside | ms | Ratio |\n|---|---|--:|---|--:|--:|");
    for (int i = 0; i < GC_COUNT(groups); i++) {
        if (!is_named(groups[i].name, argc, argv) || (groups[i].on_gpu && gpu.memory != GC_DEVICE))
            continue;
        gc_runner *library =
            gc_runner_open(groups[i].on_gpu ? &gpu : &cpu,
                           &(gc_kernel_spec){.name = groups[i].on_gpu ? "cublas" : "openblas"}, &error);
        stop_on_failure();
        groups[i].run(library);
        gc_runner_close(library);
    }
    gc_device_close(&gpu);
    return 0;
}
