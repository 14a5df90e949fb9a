#include "src/judge/settle/recount.h"
#include "core/walk.h"

enum { side = 32, depth = 128 };

/* A term of so many unit roundoffs of its sum is rounded as any larger one is. */
enum { least_roundoffs = 16 };

typedef struct suspect {
    int row, col; /* in its tile */
    double least; /* of the products that count */
    int64_t terms;
} suspect;

typedef struct tile {
    int64_t row, col;
    uint32_t rows, cols; /* a bit for each that has a suspect */
    int count;
    suspect suspects[side * side];
} tile;

static void list_suspects(tile *t, const gc_screen *screen, const float *shares) {
    const gc_truth *truth = &screen->truth;
    for (int64_t i = t->row; i < gc_min(t->row + side, screen->d.rows); i++)
        for (int64_t j = t->col; j < gc_min(t->col + side, screen->d.cols); j++) {
            float share = shares[i * screen->d.cols + j];
            if (share <= screen->suspect_share || share >= GC_NON_FINITE_SHARE / 2)
                continue;
            double size = gc_sum_size(truth, i, j, gc_get(&truth->exact, i, j)) + gc_term_norm(truth, i, j);
            suspect s = {(int)(i - t->row), (int)(j - t->col),
                         least_roundoffs * screen->unit_roundoff * size / fabs(truth->problem.alpha), 0};
            t->suspects[t->count++] = s;
            t->rows |= 1U << s.row;
            t->cols |= 1U << s.col;
        }
}

static inline void load_lines(double to[side][depth], const gc_matrix *lines, int64_t first, uint32_t wanted,
                              int64_t k, int64_t terms) {
    for (int line = 0; line < side; line++)
        if (wanted >> line & 1)
            gc_load_row(to[line], lines, first + line, k, terms);
}

GC_VECTORIZED static void count_terms(tile *t, const gc_problem *p) {
    gc_matrix columns = gc_transposed(p->b);
    double a[side][depth], b[side][depth];
    for (int64_t first = 0; first < p->a.cols; first += depth) {
        int64_t terms = gc_min(depth, p->a.cols - first);
        load_lines(a, &p->a, t->row, t->rows, first, terms);
        load_lines(b, &columns, t->col, t->cols, first, terms);
        for (suspect *s = t->suspects; s < t->suspects + t->count; s++) {
            int64_t large = 0;
            for (int64_t k = 0; k < terms; k++)
                large += fabs(a[s->row][k] * b[s->col][k]) > s->least;
            s->terms += large;
        }
    }
}

void gc_recount_suspects(const gc_screen *screen, float *shares) {
#pragma omp parallel for collapse(2) schedule(dynamic) if (gc_worth_threads(screen->d))
    for (int64_t row = 0; row < screen->d.rows; row += side)
        for (int64_t col = 0; col < screen->d.cols; col += side) {
            tile t = {.row = row, .col = col};
            list_suspects(&t, screen, shares);
            count_terms(&t, &screen->truth.problem);
            for (const suspect *s = t.suspects; s < t.suspects + t.count; s++) {
                int64_t i = row + s->row, j = col + s->col;
                float *share = &shares[i * screen->d.cols + j];
                *share = fminf(*share, (float)gc_screen_with_terms(screen, i, j, (float)s->terms).share);
            }
        }
}
