#include "src/formats/readers.h"
#include <inttypes.h>
#include <strings.h>

typedef struct matches {
    int64_t count, last;
} matches;

typedef struct name_list {
    char text[480];
} name_list;

/* A null `wanted` matches every name. */
static matches find(const char *const names[], int64_t count, const char *wanted,
                    int (*compare)(const char *, const char *)) {
    matches found = {0, -1};
    for (int64_t i = 0; i < count; i++)
        if (names[i] && (!wanted || !compare(names[i], wanted)))
            found = (matches){found.count + 1, i};
    return found;
}

static name_list list_names(const char *const names[], int64_t count) {
    enum { LONGEST_NAME = 100, ENOUGH = 320 };
    name_list list = {"no arrays"};
    int length = 0;
    int64_t unlisted = 0;
    for (int64_t i = 0; i < count; i++) {
        if (names[i] && length < ENOUGH)
            length += snprintf(list.text + length, sizeof list.text - (size_t)length, "%s%.*s",
                               length ? ", " : "", LONGEST_NAME, names[i]);
        else if (names[i])
            unlisted++;
    }
    if (unlisted)
        snprintf(list.text + length, sizeof list.text - (size_t)length, " and %" PRId64 " more", unlisted);
    return list;
}

int64_t gc_choose_member(const gc_input *input, const gc_source *source, const char *const names[],
                         int64_t count, gc_error *error) {
    if (gc_failed(error))
        return -1;
    matches found = find(names, count, source->name, strcmp);
    if (!found.count)
        found = find(names, count, source->name, strcasecmp);
    if (found.count == 1 || (!found.count && source->optional))
        return found.last;
    name_list list = list_names(names, count);
    if (source->name)
        gc_reject(input, error, "%s named '%.100s'; it holds %s",
                  found.count ? "several arrays are" : "no array is", source->name, list.text);
    else if (found.count)
        gc_reject(input, error, "choose an array by adding :NAME to the path; it holds %s", list.text);
    else
        gc_reject(input, error, "it holds no arrays");
    return -1;
}
