/* A log-log plot, as SVG. */
#ifndef GC_REPORT_PLOT_H
#define GC_REPORT_PLOT_H

#include "src/report/page.h"

typedef enum gc_line_style { GC_MEASURED, GC_DASHED, GC_DOTTED } gc_line_style;

/* The points are the rows' "k" and `key`. Those that are not positive and finite are left out. */
typedef struct gc_series {
    const char *label, *key;
    const json_t *rows;
    gc_line_style style;
    int colour; /* an index into the palette; negative for grey */
} gc_series;

typedef struct gc_plot {
    const char *title, *y_label;
    const gc_series *series;
    int series_count;
    double threshold; /* a horizontal line, drawn if it is near the data */
    const char *threshold_label;
} gc_plot;

/* Shows nothing if there is no point to draw. */
void gc_show_plot(gc_page *page, const char *picture_name, const gc_plot *plot);

#endif
