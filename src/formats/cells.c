#include "src/formats/cells.h"

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static bool separates(char c, char separator) {
    return separator == ' ' ? is_blank(c) : c == separator;
}

static bool is_padding(char c, char separator) {
    return is_blank(c) && (separator != '\t' || c != '\t');
}

static gc_span without_padding(gc_span span, char separator) {
    while (!gc_is_empty(span) && is_padding(*span.begin, separator))
        span.begin++;
    while (!gc_is_empty(span) && is_padding(span.end[-1], separator))
        span.end--;
    return span;
}

static bool has_only_empty_cells(gc_span span, char separator) {
    while (!gc_is_empty(span) &&
           (is_blank(*span.begin) || *span.begin == separator || gc_starts_with(span, "\"\"")))
        span.begin += *span.begin == '"' ? 2 : 1;
    return gc_is_empty(span);
}

bool gc_next_cell(gc_cells *cells) {
    gc_span rest = without_padding(cells->rest, cells->separator);
    if (has_only_empty_cells(rest, cells->separator))
        return false;
    bool opens_quote = *rest.begin == '"', inside = false;
    const char *end = rest.begin;
    for (; end < rest.end && (inside || !separates(*end, cells->separator)); end++)
        inside ^= opens_quote && *end == '"';
    gc_span text = without_padding((gc_span){rest.begin, end}, cells->separator);
    cells->quoted = opens_quote && !inside && text.end[-1] == '"';
    cells->text = cells->quoted ? gc_trim((gc_span){text.begin + 1, text.end - 1}, " ") : text;
    cells->rest = (gc_span){end + (end < rest.end), rest.end};
    return true;
}

int64_t gc_count_cells(gc_span line, char separator) {
    int64_t count = 0;
    for (gc_cells cells = {.rest = line, .separator = separator}; gc_next_cell(&cells);)
        count++;
    return count;
}

bool gc_ends_with_empty_cell(gc_span line, char separator) {
    line = without_padding(line, separator);
    return (gc_length(line) >= 1 && line.end[-1] == separator) ||
           (gc_length(line) >= 2 && !memcmp(line.end - 2, "\"\"", 2));
}

char gc_separator_of(gc_span line, bool decimal_comma) {
    gc_span inner = gc_trim(line, " \t");
    if (gc_count_cells(inner, ';') > 1 || memmem(inner.begin, (size_t)gc_length(inner), ";;", 2))
        return ';';
    /* A tab after a comma only lines the columns up. */
    if (gc_count_cells(inner, '\t') > 1 && !memmem(inner.begin, (size_t)gc_length(inner), ",\t", 2))
        return '\t';
    if (!decimal_comma && gc_count_cells(inner, ',') > 1)
        return ',';
    if (!gc_is_empty(inner) && (inner.end[-1] == ';' || inner.end[-1] == ','))
        return inner.end[-1];
    return inner.end < line.end && *inner.end == '\t' && gc_count_cells(inner, ' ') == 1 ? '\t' : ' ';
}
