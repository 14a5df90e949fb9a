/* Errors are sticky: a function that takes a gc_error does nothing once it holds a failure, so a run of
 * steps needs one check at its end, and the first cause is the one reported. */
#ifndef GC_CORE_ERROR_H
#define GC_CORE_ERROR_H

#include <gemmcheck/error.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

static inline bool gc_failed(const gc_error *error) {
    return error->status != GC_SUCCESS;
}

__attribute__((format(printf, 3, 4))) static inline void gc_fail(gc_error *error, gc_status status,
                                                                 const char *format, ...) {
    if (gc_failed(error))
        return;
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    /* File names and other text of the user's must not break the line or drive the terminal. */
    for (char *c = error->message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f)
            *c = ' ';
}

#endif
