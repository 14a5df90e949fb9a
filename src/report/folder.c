#include "src/report/folder.h"
#include "core/common.h"
#include "src/formats/atomic_file.h"
#include "src/report/text.h"
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#define PICTURE_OPENING                                                                                      \
    "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"*\" height=\"*\" font-family=\"sans-serif\" "         \
    "font-size=\"12\">\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n*"

/* Both are shell patterns. A name alone does not make a file ours: pytest writes a junit.xml too. */
typedef struct report_file {
    const char *name;
    const char *opening; /* null for a file that every report has, which is therefore never stale */
} report_file;

static const report_file report_files[] = {
    {"report.md", NULL},
    {"results.json", NULL},
    {"results.csv", NULL},
    {"junit.xml",
     "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"gemmcheck\" *"},
    {"map.svg", PICTURE_OPENING},
    {"growth-[0-9]*.svg", PICTURE_OPENING},
    {"finding-[0-9]*.svg", PICTURE_OPENING},
    {"finding-[0-9]*.c", GC_PROGRAM_OPENING "*"},
    {"finding-[0-9]*.cu", GC_PROGRAM_OPENING "*"}};

/* The kind of the next entry that has the name of a report's file. Null at the end. */
static const report_file *next_report_file(DIR *entries, const char **name) {
    for (const struct dirent *entry; entries && (entry = readdir(entries));)
        for (int i = 0; i < GC_COUNT(report_files); i++)
            if (!fnmatch(report_files[i].name, entry->d_name, 0)) {
                *name = entry->d_name;
                return &report_files[i];
            }
    return NULL;
}

gc_path gc_report_file_same_as(const char *folder, const char *path) {
    gc_path found = {""};
    DIR *entries = opendir(folder);
    for (const char *name; next_report_file(entries, &name);)
        if (gc_is_same_file(gc_path_of("%s/%s", folder, name).text, path))
            found = gc_path_of("%s/%s", folder, name);
    if (entries)
        closedir(entries);
    return found;
}

/* We write no links, and opening a pipe would block. */
static bool is_our_file(const char *path, const report_file *kind) {
    struct stat info;
    FILE *file = !lstat(path, &info) && S_ISREG(info.st_mode) ? fopen(path, "re") : NULL;
    if (!file)
        return false;
    char opening[256] = {0};
    bool is_ours = fread(opening, 1, sizeof opening - 1, file) && !fnmatch(kind->opening, opening, 0);
    fclose(file);
    return is_ours;
}

void gc_remove_stale_files(const char *folder, const char *const *kept, gc_error *error) {
    DIR *entries = opendir(folder);
    const report_file *kind;
    for (const char *name; !gc_failed(error) && (kind = next_report_file(entries, &name));) {
        gc_path path = gc_path_of("%s/%s", folder, name);
        if (kind->opening && !gc_is_among(name, kept) && is_our_file(path.text, kind) && unlink(path.text) &&
            errno != ENOENT)
            gc_fail(error, GC_MACHINE_FAILED, "cannot remove %s, which an earlier run wrote: %s", path.text,
                    strerror(errno));
    }
    if (entries)
        closedir(entries);
}
