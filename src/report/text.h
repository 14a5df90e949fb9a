/* Writing plain text into each format, for page.c and table.c. */
#ifndef GC_REPORT_TEXT_H
#define GC_REPORT_TEXT_H

#include "src/report/page.h"

void gc_write_markdown_text(FILE *out, const char *text);

/* In characters, not bytes. */
int gc_text_width(const char *text, size_t bytes);

/* The stream of one audience, ready for a new block; null if `to` leaves it out. */
FILE *gc_begin_block(gc_page *page, gc_audience to, gc_audience audience, bool is_bullet);

#endif
