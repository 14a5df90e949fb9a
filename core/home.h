/* Where gemmcheck's own modules, worker and headers are: in a folder beside the library or program. */
#ifndef GC_CORE_HOME_H
#define GC_CORE_HOME_H

#include <limits.h>
#include <stdbool.h>

typedef struct gc_path {
    char text[PATH_MAX];
} gc_path;

/* An overlong path becomes an empty one, which no file has. */
__attribute__((format(printf, 1, 2))) gc_path gc_path_of(const char *format, ...);

gc_path gc_home_file(const char *name);
bool gc_path_exists(const char *path);

#endif
