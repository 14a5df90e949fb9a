#include "src/formats/input.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zip.h>

void gc_reject(const gc_input *input, gc_error *error, const char *format, ...) {
    char cause[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    gc_fail(error, GC_BAD_INPUT, "%.400s: %s", input->label, cause);
}

gc_input gc_open_input(const char *path, gc_error *error) {
    gc_input input = {.label = path, .descriptor = -1};
    if (gc_failed(error))
        return input;
    /* Without O_NONBLOCK, opening a pipe waits for a writer. */
    input.descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat file;
    if (input.descriptor < 0 || fstat(input.descriptor, &file))
        gc_reject(&input, error, "%s", strerror(errno));
    else if (S_ISDIR(file.st_mode))
        gc_reject(&input, error, "this is a folder, not a file");
    else if (!S_ISREG(file.st_mode))
        gc_reject(&input, error, "this is a pipe or a device; save its contents to a file");
    else if (!file.st_size)
        gc_reject(&input, error, "the file is empty");
    else
        input.size = file.st_size;
    return input;
}

void gc_close_input(gc_input *input) {
    if (input->descriptor >= 0)
        close(input->descriptor);
    input->descriptor = -1;
}

static void require_bytes(const gc_input *input, int64_t count, gc_error *error) {
    if (count > gc_bytes_left(input))
        gc_reject(input, error,
                  "truncated: %" PRId64 " more bytes are needed at byte %" PRId64 ", and %" PRId64 " follow",
                  count, input->position, gc_bytes_left(input));
}

static int64_t read_some(gc_input *input, void *to, int64_t count, gc_error *error) {
    int64_t got = input->member
                      ? zip_fread(input->member, to, (zip_uint64_t)gc_min(count, 1 << 30))
                      : TEMP_FAILURE_RETRY(pread(input->descriptor, to, (size_t)count, input->position));
    if (got < 0 && input->member)
        gc_reject(input, error, "damaged: %s", zip_file_strerror(input->member));
    else if (got < 0)
        gc_reject(input, error, "%s", strerror(errno));
    else if (!got)
        gc_reject(input, error, "truncated: it ends after %" PRId64 " of %" PRId64 " bytes", input->position,
                  input->size);
    return gc_max(got, 0);
}

void gc_read_bytes(gc_input *input, void *to, int64_t count, gc_error *error) {
    require_bytes(input, count, error);
    for (int64_t done = 0; done < count && !gc_failed(error);) {
        int64_t got = read_some(input, (char *)to + done, count - done, error);
        done += got;
        input->position += got;
    }
}

char *gc_take_bytes(gc_arena *arena, gc_input *input, int64_t count, gc_error *error) {
    require_bytes(input, count, error);
    char *bytes = gc_failed(error) ? NULL : gc_allocate(arena, GC_HOST, count + 1, 1, error);
    if (!bytes)
        return NULL;
    gc_read_bytes(input, bytes, count, error);
    bytes[count] = 0;
    return gc_failed(error) ? NULL : bytes;
}

uint64_t gc_read_unsigned(gc_input *input, int bytes, gc_error *error) {
    unsigned char little[8] = {0};
    gc_read_bytes(input, little, bytes, error);
    uint64_t value = 0;
    for (int i = 0; i < bytes; i++)
        value |= (uint64_t)little[i] << 8 * i;
    return value;
}
