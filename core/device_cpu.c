#include "core/device.h"
#include <stdlib.h>
#include <sys/mman.h>

/* The text after "key ... :" in a /proc table, or an empty string. */
static void read_field(const char *path, const char *key, char *value, size_t size) {
    value[0] = 0;
    FILE *file = fopen(path, "re");
    char line[256];
    while (file && fgets(line, sizeof line, file)) {
        const char *colon = strchr(line, ':');
        if (colon && !strncmp(line, key, strlen(key))) {
            colon += 1 + strspn(colon + 1, " \t");
            snprintf(value, size, "%.*s", (int)strcspn(colon, "\n"), colon);
            break;
        }
    }
    if (file)
        fclose(file);
}

static size_t free_bytes(gc_device *device) {
    (void)device;
    char kibibytes[64];
    read_field("/proc/meminfo", "MemAvailable", kibibytes, sizeof kibibytes);
    return kibibytes[0] ? (size_t)strtoull(kibibytes, NULL, 10) << 10 : SIZE_MAX / 2;
}

static void *allocate(gc_device *device, size_t bytes) {
    const size_t huge_page = (size_t)2 << 20, worth_asking = (size_t)256 << 20;
    /* Linux promises memory that it does not have, and kills the process that then touches it. */
    if (bytes > worth_asking && bytes > free_bytes(device))
        return NULL;
    void *memory = NULL;
    if (posix_memalign(&memory, bytes >= huge_page ? huge_page : 256, bytes))
        return NULL;
    if (bytes >= huge_page)
        madvise(memory, bytes, MADV_HUGEPAGE);
    return memory;
}

static void release(gc_device *device, void *memory) {
    (void)device;
    free(memory);
}

static void copy(void *to, const void *from, size_t bytes, gc_error *error) {
    if (!gc_failed(error) && bytes)
        memcpy(to, from, bytes);
}

static void copy_at_once(gc_device *device, void *to, const void *from, size_t bytes, gc_error *error) {
    (void)device;
    copy(to, from, bytes, error);
}

static void fill(void *to, int byte, size_t bytes, gc_error *error) {
    if (!gc_failed(error) && bytes)
        memset(to, byte, bytes);
}

static void convert(gc_matrix to, gc_matrix from, gc_error *error) {
    if (gc_failed(error))
        return;
#pragma omp parallel for if (to.rows * to.cols > 1 << 18)
    for (int64_t i = 0; i < to.rows; i++)
        for (int64_t j = 0; j < to.cols; j++)
            gc_set_complex(&to, i, j, gc_get_complex(&from, i, j));
}

static void copy_run(char *to, const char *from, int64_t count, int64_t stride, size_t size) {
    if (stride == 1 && count)
        memcpy(to, from, (size_t)count * size);
    for (int64_t i = 0; stride != 1 && i < count; i++)
        memcpy(to + (size_t)i * size, from + i * stride * (int64_t)size, size);
}

static void stack(gc_matrix to, gc_matrix like, const gc_piece *pieces, int64_t count, gc_error *error) {
    if (gc_failed(error))
        return;
    size_t size = gc_type_size(to.type);
    bool by_rows = to.col_stride == 1 && to.row_stride == to.cols;
    int64_t each = to.rows / count, runs = by_rows ? each : to.cols, length = by_rows ? to.cols : each;
#pragma omp parallel for collapse(2) if (to.rows * to.cols > 1 << 16)
    for (int64_t piece = 0; piece < count; piece++)
        for (int64_t run = 0; run < runs; run++) {
            char *start = gc_address_of(&to, piece * each + (by_rows ? run : 0), by_rows ? 0 : run);
            int64_t there = !by_rows ? pieces[piece].rows : run < pieces[piece].rows ? length : 0;
            if (there)
                copy_run(start,
                         (const char *)pieces[piece].data +
                             run * (by_rows ? like.row_stride : like.col_stride) * (int64_t)size,
                         there, by_rows ? like.col_stride : like.row_stride, size);
            memset(start + (size_t)there * size, 0, (size_t)(length - there) * size);
        }
}

static void wait_for_nothing(gc_error *error) {
    (void)error;
}

const gc_device_ops gc_cpu_device_ops = {NULL,         allocate, release, free_bytes, copy,
                                         copy_at_once, fill,     convert, stack,      wait_for_nothing};

void gc_cpu_open(gc_device *device) {
    *device = (gc_device){.ops = &gc_cpu_device_ops, .memory = GC_HOST, .memory_limit = (size_t)2 << 30};
    read_field("/proc/cpuinfo", "model name", device->name, sizeof device->name);
    if (!device->name[0])
        snprintf(device->name, sizeof device->name, "CPU");
}
