/* The folder of --out, which may hold an earlier report, and files of the user's. */
#ifndef GC_REPORT_FOLDER_H
#define GC_REPORT_FOLDER_H

#include "core/error.h"
#include "core/home.h"

/* The first line of a finding's program, by which a later report knows it for its own. */
#define GC_PROGRAM_OPENING "// Written by gemmcheck.\n"

/* The file in the folder that a report may replace or remove, and that is `path` under any name. Empty if
 * there is none. */
gc_path gc_report_file_same_as(const char *folder, const char *path);

/* Removes what an earlier report wrote, but for the files in the null-terminated list `kept`. */
void gc_remove_stale_files(const char *folder, const char *const *kept, gc_error *error);

#endif
