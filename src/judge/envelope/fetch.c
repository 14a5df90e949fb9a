#include "src/judge/envelope/fetch.h"
#include "reference/complex_exact.h"
#include "src/judge/envelope/activated.h"
#include "src/judge/envelope/envelope.h"

struct gc_kept_dots {
    const gc_assumptions *given;
    gc_arena *arena; /* the product's */
    int count;
    gc_dot at[GC_MAX_DOTS];
};

static size_t bytes_of_a_row(const gc_product *p) {
    return gc_bytes(gc_gathered_type(&p->problem, &p->d), gc_gathered_width(&p->problem));
}

const void *gc_start_gathering(gc_arena *arena, const gc_product *product, const int64_t *indices,
                               int count) {
    gc_error *error = product->error;
    void *table = gc_allocate(arena, product->d.memory, count, bytes_of_a_row(product), error);
    if (product->d.memory == GC_HOST)
        gc_cpu_screen_ops.gather(&product->problem, product->d, indices, count, table, error);
    else
        gc_screen_ops_of(arena->device)
            ->gather(&product->problem, product->d, gc_upload(arena, indices, count, sizeof *indices, error),
                     count, table, error);
    return gc_failed(error) ? NULL : table;
}

/* The lines were rounded when they took a complex scalar's turn. */
static void take_exact_complex_value(gc_dot *dot) {
    gc_pair exact = gc_complex_element(dot->given->of_complex, dot->row, dot->col, GC_F64);
    if (!gc_is_numeric(dot) || !isfinite(exact.rounded))
        return;
    dot->exact = exact.rounded;
    dot->error = dot->d - exact.rounded - exact.rest;
}

/* The table is on the host, or null after a failure. */
static gc_dot *make_dots(gc_arena *arena, const gc_product *product, const gc_assumptions *given,
                         const int64_t *indices, int count, const void *table) {
    gc_dot *dots = gc_new(arena, count, sizeof *dots, product->error);
    int64_t width = gc_gathered_width(&product->problem);
    bool are_floats = gc_gathered_type(&product->problem, &product->d) == GC_F32;
    double *rows = are_floats ? gc_allocate(arena, GC_HOST, count * width, sizeof *rows, product->error)
                              : (double *)table;
    if (!dots || !table || !rows)
        return NULL;
#pragma omp parallel for if (gc_worth_replay_threads(given))
    for (int i = 0; i < count; i++) {
        double *row = rows + i * width;
        for (int64_t at = 0; at < (are_floats ? width : 0); at++)
            row[at] = ((const float *)table)[i * width + at];
        dots[i] = (gc_dot){.given = given,
                           .row = indices[i] / product->d.cols,
                           .col = indices[i] % product->d.cols,
                           .a = row + GC_AT_LINES,
                           .b = row + GC_AT_LINES + given->what.shape.k,
                           .c = row[GC_AT_C],
                           .d = row[GC_AT_D],
                           .bias = product->bias ? product->bias[indices[i] % product->d.cols] : 0,
                           .stored = row[GC_AT_D]};
        gc_sum_up(&dots[i]);
        if (given->of_complex && !gc_has_real_scalars(given->of_complex))
            take_exact_complex_value(&dots[i]);
        gc_first_envelope(&dots[i]);
    }
    return dots;
}

void gc_keep_dots(gc_product *product, const gc_assumptions *given) {
    /* A normwise envelope changes with what the screen finds. */
    product->kept = given->what.allowed.math == GC_MATH_NORMWISE
                        ? NULL
                        : gc_allocate(&product->arena, GC_HOST, 1, sizeof *product->kept, product->error);
    if (product->kept) {
        product->kept->given = given;
        product->kept->arena = &product->arena;
        product->kept->count = 0;
    }
}

static gc_dot *keep(struct gc_kept_dots *kept, gc_dot *dots, int count) {
    for (int i = 0; dots && i < count; i++)
        kept->at[kept->count++] = dots[i];
    return dots;
}

gc_dot *gc_keep_gathered(gc_product *p, const gc_assumptions *given, const int64_t *indices, int count,
                         const void *table) {
    if (p->d.memory == GC_DEVICE)
        table = gc_download_at_once(&p->arena, table, count, bytes_of_a_row(p), p->error);
    return keep(p->kept, make_dots(&p->arena, p, given, indices, count, table), count);
}

static gc_dot *fetch_anew(gc_arena *arena, const gc_product *p, const gc_assumptions *given,
                          const int64_t *indices, int count) {
    const void *table = gc_start_gathering(arena, p, indices, count);
    if (p->d.memory == GC_DEVICE)
        table = gc_download(arena, table, count, bytes_of_a_row(p), p->error);
    return make_dots(arena, p, given, indices, count, table);
}

static const gc_dot *find_kept(const gc_product *p, int64_t index) {
    for (const gc_dot *dot = p->kept->at; dot < p->kept->at + p->kept->count; dot++)
        if (dot->row * p->d.cols + dot->col == index)
            return dot;
    return NULL;
}

gc_dot *gc_fetch_dots(gc_arena *arena, const gc_product *p, const gc_assumptions *given,
                      const int64_t *indices, int count) {
    if (!p->kept || p->kept->given != given)
        return fetch_anew(arena, p, given, indices, count);
    assert(count <= GC_MAX_DOTS);
    const gc_dot *known[GC_MAX_DOTS];
    int64_t others[GC_MAX_DOTS];
    int other_count = 0;
    for (int i = 0; i < count; i++) {
        known[i] = find_kept(p, indices[i]);
        if (!known[i])
            others[other_count++] = indices[i];
    }
    bool has_room = p->kept->count + other_count <= gc_dot_budget(given->what.shape.k);
    gc_dot *fresh =
        other_count ? fetch_anew(has_room ? p->kept->arena : arena, p, given, others, other_count) : NULL;
    keep(p->kept, fresh, has_room ? other_count : 0);
    gc_dot *dots = gc_new(arena, count, sizeof *dots, p->error);
    for (int i = 0; dots && i < count && (known[i] || fresh); i++)
        dots[i] = known[i] ? *known[i] : *fresh++;
    return dots;
}

gc_dot gc_dot_under(const gc_dot *dot, const gc_assumptions *given) {
    gc_dot again = *dot;
    again.given = given;
    if (given->activation && gc_is_numeric(dot)) {
        gc_pull_back(&again, dot->exact);
        again.error += again.d - dot->d;
    }
    gc_first_envelope(&again);
    return again;
}

gc_dot *gc_dots_under(gc_arena *arena, const gc_dot *dots, int count, const gc_assumptions *given,
                      gc_error *error) {
    gc_dot *again = gc_new(arena, count, sizeof *again, error);
#pragma omp parallel for if (gc_worth_replay_threads(given))
    for (int i = 0; i < (again ? count : 0); i++)
        again[i] = gc_dot_under(&dots[i], given);
    return again;
}
