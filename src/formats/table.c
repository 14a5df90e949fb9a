/* Matrices as text: one row a line. */
#include "src/formats/numeral.h"
#include "src/formats/readers.h"
#include "src/formats/table_layout.h"
#include <inttypes.h>

typedef struct sighting {
    gc_span text;
    int64_t line; /* zero if there was none */
} sighting;

typedef struct reader {
    const gc_input *input;
    const gc_source *source;
    gc_table_layout layout;
    gc_line line;
    sighting point, comma; /* the first number with each mark */
    bool comma_is_decimal; /* some number's comma cannot be a thousands separator */
    double *next_value;
    gc_tensor *tensor;
    gc_error *error;
} reader;

static bool may_group_thousands(gc_span text) {
    text = gc_trim(text, "+-");
    int64_t length = gc_length(text);
    return length >= 5 && length <= 7 && text.end[-4] == ',' && *text.begin != '0' &&
           gc_parse_count((gc_span){text.end - 3, text.end}) >= 0;
}

static void note_mark(reader *r, const gc_cells *cell, char mark) {
    sighting *first = mark == ',' ? &r->comma : &r->point;
    if (!first->line)
        *first = (sighting){cell->text, r->line.number};
    if (mark != ',')
        return;
    r->comma_is_decimal |= !may_group_thousands(cell->text);
    if (cell->separator == ' ' && !cell->quoted && r->source->decimal_comma != GC_YES)
        gc_reject_line(r->input, r->line.number, r->error,
                       "'%.*s' has a comma, which the first row has not; if it is a decimal comma, add "
                       ":decimal=comma to the path",
                       GC_EXCERPT(cell->text));
}

static void check_marks(const reader *r) {
    gc_answer stated = r->source->decimal_comma;
    sighting contrary = stated == GC_YES ? r->point : r->comma;
    if (!contrary.line)
        return;
    if (stated)
        gc_reject_line(r->input, contrary.line, r->error,
                       "'%.*s' contradicts decimal=; remove any thousands separators",
                       GC_EXCERPT(contrary.text));
    else if (r->point.line)
        gc_reject_line(r->input, r->comma.line, r->error,
                       "'%.*s' has a comma, and '%.*s' on line %" PRId64
                       " a point; use one decimal mark and no thousands separators",
                       GC_EXCERPT(r->comma.text), GC_EXCERPT(r->point.text), r->point.line);
    else if (!r->comma_is_decimal)
        gc_reject_line(r->input, r->comma.line, r->error,
                       "the comma in '%.*s' may mark decimals or thousands; add :decimal=comma to the path, "
                       "or remove the thousands separators",
                       GC_EXCERPT(r->comma.text));
}

/* 0,05 between commas is two integers only to a program that pads with zeros. */
static bool may_be_cut_fraction(const reader *r, const gc_cells *cell, gc_numeral numeral) {
    return cell->separator == ',' && !cell->quoted && !r->source->decimal_comma && !numeral.mark &&
           *cell->text.begin == '0' && gc_length(cell->text) > 1 &&
           gc_parse_count((gc_span){cell->text.begin, cell->text.begin + 2}) >= 0;
}

static void read_cell(reader *r, const gc_cells *cell, int64_t column) {
    gc_numeral numeral = gc_read_numeral(r->input, r->line.number, cell->text, r->tensor, r->error);
    if (numeral.mark)
        note_mark(r, cell, numeral.mark);
    if (column && may_be_cut_fraction(r, cell, numeral))
        gc_reject_line(r->input, r->line.number, r->error,
                       "'%.*s' may be the digits after a decimal comma; add :decimal=comma or :decimal=point "
                       "to the path",
                       GC_EXCERPT(cell->text));
    if (!gc_failed(r->error))
        *r->next_value++ = numeral.value;
}

static void reject_empty_cell(const reader *r, int64_t column) {
    gc_reject_line(r->input, r->line.number, r->error,
                   "cell %" PRId64 " is empty; write nan for a NaN, as pandas does with na_rep='nan'",
                   column + 1);
}

static void read_row(reader *r) {
    const gc_table_layout *layout = &r->layout;
    gc_cells cell = {.rest = r->line.text, .separator = layout->separator};
    int64_t column = 0;
    for (; !gc_failed(r->error) && gc_next_cell(&cell); column++) {
        if (gc_is_empty(cell.text))
            reject_empty_cell(r, column);
        else if (column >= layout->has_index && column < layout->width)
            read_cell(r, &cell, column);
    }
    if (column == layout->width - 1 && gc_trim(r->line.text, " ").end[-1] == layout->separator)
        reject_empty_cell(r, column);
    if (column != layout->width)
        gc_reject_line(r->input, r->line.number, r->error,
                       "this row has %" PRId64 " cell%s, and the first row has %" PRId64, column,
                       column == 1 ? "" : "s", layout->width);
}

static void read_rows(gc_arena *arena, reader *r) {
    gc_tensor *tensor = r->tensor;
    *tensor = (gc_tensor){.type = GC_F64,
                          .rank = 2,
                          .shape = {r->layout.rows, r->layout.width - r->layout.has_index},
                          .typing = GC_DECIMALS,
                          .all_exact = true};
    if (!tensor->shape[1])
        gc_reject(r->input, r->error, "it has no column besides the index");
    /* A ragged file can imply far more values than its bytes could spell. */
    int64_t room = gc_min(gc_pack_strides(r->input, tensor, false, r->error), r->input->size / 2 + 1);
    tensor->data = r->next_value = gc_allocate(arena, GC_HOST, room, sizeof(double), r->error);
    for (r->line = r->layout.above; !gc_failed(r->error) && gc_next_row(&r->line, r->layout.separator);)
        read_row(r);
    check_marks(r);
}

void gc_read_table(gc_arena *arena, gc_input *input, const gc_source *source, gc_tensor *tensor,
                   gc_error *error) {
    gc_arena scratch = {0};
    reader r = {.input = input, .source = source, .tensor = tensor, .error = error};
    const char *text = gc_load_text(&scratch, input, error);
    if (text)
        r.layout = gc_find_table_layout(input, text, source, error);
    if (!gc_failed(error))
        read_rows(arena, &r);
    gc_arena_free(&scratch);
}
