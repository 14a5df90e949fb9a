/* Files that appear whole or not at all. */
#ifndef GC_FORMATS_ATOMIC_FILE_H
#define GC_FORMATS_ATOMIC_FILE_H

#include "core/error.h"
#include "core/home.h"

typedef struct gc_atomic_file {
    FILE *stream; /* null if it could not be opened */
    gc_path temporary;
    const char *path;
} gc_atomic_file;

gc_atomic_file gc_atomic_open(const char *path, gc_error *error);

/* Puts the file in place, or discards it if writing failed or error holds a failure. */
void gc_atomic_close(gc_atomic_file *file, gc_error *error);

/* Fails now if the file could not be written later. Leaves nothing behind. */
void gc_require_writable(const char *path, gc_error *error);

/* Whether both exist and lead to one file, through links of either kind. */
bool gc_is_same_file(const char *path, const char *other);

/* Makes a folder and its parents. */
void gc_make_folder(const char *path, gc_error *error);

#endif
