/* A libFuzzer target for the readers. The input's first line is the end of a source, such as ".csv" or
 * ".bin:shape=2x2,type=f32", and so picks the format. The rest is the file. */
#include "core/common.h"
#include "core/home.h"
#include "src/formats/read.h"
#include <stdlib.h>
#include <unistd.h>

static char folder[] = "/tmp/gemmcheck-fuzz-XXXXXX";

static void remove_folder(void) {
    rmdir(folder);
}

static void require(bool condition) {
    if (!condition)
        abort();
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    require(mkdtemp(folder));
    return atexit(remove_folder);
}

/* Loads every element, so that the sanitizers see a stride that leaves the data. */
static void check_tensor(const gc_tensor *tensor) {
    require(tensor->data && tensor->type && tensor->rank >= 0 && tensor->rank <= GC_MAX_RANK);
    int64_t count = 1;
    for (int axis = 0; axis < tensor->rank; axis++) {
        require(tensor->shape[axis] >= 0 && tensor->shape[axis] <= GC_MAX_SIZE);
        count *= tensor->shape[axis];
    }
    for (int64_t i = 0; i < count; i++) {
        int64_t offset = 0, rest = i;
        for (int axis = 0; axis < tensor->rank; rest /= tensor->shape[axis++])
            offset += rest % tensor->shape[axis] * tensor->stride[axis];
        volatile gc_complex value = gc_load_complex(tensor->data, tensor->type, offset);
        require(tensor->typing != GC_INTEGERS || value.re == floor(value.re));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *newline = memchr(data, '\n', size < 200 ? size : 200);
    if (!newline || memchr(data, '/', (size_t)(newline - data)))
        return 0;
    gc_path source = gc_path_of("%s/input%.*s", folder, (int)(newline - data), (const char *)data);
    gc_path path = gc_path_of("%.*s", (int)strcspn(source.text, ":"), source.text);
    FILE *file = fopen(path.text, "we");
    require(file);
    fwrite(newline + 1, 1, size - (size_t)(newline + 1 - data), file);
    fclose(file);

    gc_arena arena = {0};
    gc_error error = {0};
    gc_tensor tensor;
    gc_read_tensor(&arena, source.text, &tensor, &error);
    if (error.status == GC_MACHINE_FAILED)
        require(strstr(error.message, "not enough host memory") && !tensor.data);
    else if (gc_failed(&error))
        require(error.status == GC_BAD_INPUT && strstr(error.message, folder) && !tensor.data);
    else
        check_tensor(&tensor);
    gc_arena_free(&arena);
    unlink(path.text);
    return 0;
}
