#include "core/home.h"
#include <dlfcn.h>
#include <libgen.h>
#include <link.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

gc_path gc_path_of(const char *format, ...) {
    gc_path path;
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(path.text, sizeof path.text, format, arguments) >= (int)sizeof path.text)
        path.text[0] = 0;
    va_end(arguments);
    return path;
}

gc_path gc_home_file(const char *name) {
    Dl_info info;
    struct link_map *object = NULL;
    dladdr1((void *)gc_home_file, &info, (void **)&object, RTLD_DL_LINKMAP);
    char self[PATH_MAX];
    if (!realpath(object && object->l_name[0] ? object->l_name : "/proc/self/exe", self))
        return gc_path_of("%s", name);
    /* An installed library has a folder for them. The worker lies among them, and the tests one folder down.
     */
    const char *folder = dirname(self), *places[] = {"gemmcheck-modules", ".", ".."};
    for (int i = 0; i < 3; i++)
        if (gc_path_exists(gc_path_of("%s/%s/gemmcheck-worker", folder, places[i]).text))
            return gc_path_of("%s/%s/%s", folder, places[i], name);
    return gc_path_of("%s/%s", folder, name);
}

bool gc_path_exists(const char *path) {
    return access(path, F_OK) == 0;
}
