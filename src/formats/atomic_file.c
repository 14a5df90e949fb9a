#include "src/formats/atomic_file.h"
#include "core/unfinished.h"
#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

gc_atomic_file gc_atomic_open(const char *path, gc_error *error) {
    gc_atomic_file file = {.temporary = gc_path_of("%s.%d.partial", path, (int)gettid()), .path = path};
    struct stat existing;
    if (!stat(path, &existing) && !S_ISREG(existing.st_mode))
        gc_fail(error, GC_BAD_INPUT, "cannot write %s: it exists and is not a regular file", path);
    if (gc_failed(error))
        return file;
    gc_note_partial_file(file.temporary.text);
    file.stream = fopen(file.temporary.text, "we");
    if (!file.stream) {
        gc_fail(error, GC_BAD_INPUT, "cannot write %s: %s", path, strerror(errno));
        gc_forget_partial_file(file.temporary.text);
    }
    return file;
}

void gc_atomic_close(gc_atomic_file *file, gc_error *error) {
    if (!file->stream)
        return;
    bool written = !ferror(file->stream);
    written &= !fclose(file->stream);
    file->stream = NULL;
    if (!gc_failed(error) && (!written || rename(file->temporary.text, file->path)))
        gc_fail(error, GC_MACHINE_FAILED, "cannot write %s: %s", file->path, strerror(errno));
    if (gc_failed(error))
        unlink(file->temporary.text);
    gc_forget_partial_file(file->temporary.text);
}

void gc_require_writable(const char *path, gc_error *error) {
    gc_atomic_file file = gc_atomic_open(path, error);
    gc_error discard = {.status = GC_BAD_INPUT};
    gc_atomic_close(&file, &discard);
}

bool gc_is_same_file(const char *path, const char *other) {
    struct stat x, y;
    return !stat(path, &x) && !stat(other, &y) && x.st_dev == y.st_dev && x.st_ino == y.st_ino;
}

void gc_make_folder(const char *path, gc_error *error) {
    gc_path partial = gc_path_of("%s/", path);
    for (char *slash = partial.text; !gc_failed(error) && *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        if (mkdir(partial.text, 0777) && errno != EEXIST)
            gc_fail(error, GC_BAD_INPUT, "cannot make the folder %s: %s", partial.text, strerror(errno));
        *slash = '/';
    }
}
