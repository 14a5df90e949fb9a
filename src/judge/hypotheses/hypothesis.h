/* A hypothesis says what the kernel did instead: it turns an element's sum into another sum, which predicts
 * the result. The prediction is then judged like any result, by its own envelope. */
#ifndef GC_JUDGE_HYPOTHESES_HYPOTHESIS_H
#define GC_JUDGE_HYPOTHESES_HYPOTHESIS_H

#include "src/judge/hypotheses/allowance.h"
#include "src/judge/screen/metrics.h"

/* The errors to be explained. The product is on the host. */
typedef struct gc_symptoms {
    const gc_product *product;
    const gc_assumptions *given;
    const gc_marks *wrong;
    const gc_region *region;
    gc_dot *dots; /* wrong and finite, spread over the region */
    int count;
    gc_dot *sample; /* spread over the result, right or wrong */
    int sample_count;
    gc_matrix exact; /* of one band; no data where errors are sought within the envelope */
    int64_t exact_first_row, exact_first_col;
    const double *exact_values[2]; /* a sorted sample of them, with and without beta·C */
    int exact_value_count;
    /* Null if the dots are wrong. Otherwise these assumptions excuse them, and only a clear fault counts. */
    const gc_assumptions *excused_by;
} gc_symptoms;

/* One element under a hypothesis. */
typedef struct gc_altered {
    gc_assumptions given;
    gc_dot dot;
    double *room;     /* for two lines and their partial sums */
    double shift;     /* what coarser arithmetic makes of the sum, on top of its exact value */
    double slack;     /* error that the hypothesis brings, beyond the envelope */
    double looseness; /* the same, in envelopes */
    double most_bits; /* the evidence that this element can give, where a search has spent some */
    double rival;     /* what a simpler rule that was fitted to the same elements leaves of the error */
    bool abstains;    /* the hypothesis predicts nothing here */
    bool contradicts; /* the result cannot have come about in this way */
    gc_example example;
    gc_quantisation quantisation; /* for `given` to point to, if the tables change */
} gc_altered;

typedef void gc_alteration(const gc_symptoms *symptoms, const gc_finding *finding, gc_altered *element);

enum {
    GC_FITTED = 1,        /* a real number in it was taken from the data */
    GC_IS_FACTOR = 2,     /* it says that the errors are in proportion to the results */
    GC_IS_OFFSET = 4,     /* it says that the errors are equal */
    GC_NEEDS_BLOCK = 8,   /* it would spare no element among those that it strikes */
    GC_PER_ELEMENT = 16,  /* it is fitted anew to each wrong element, so right ones say nothing about it */
    GC_SLOW_TO_FIT = 32,  /* and that takes a search of the result */
    GC_ENDS_THE_SUM = 64, /* nothing can be built on its altered elements */
    GC_IS_CONSTANT = 128, /* it says that the results, less beta·C, are equal */
    GC_PERVADES =
        256, /* it reaches all elements, or a block of them; the gate sets it for coarser arithmetic */
};

typedef struct gc_hypothesis {
    gc_finding finding;
    gc_alteration *alter;
    /* The bits that it takes to choose it: the sum of 2^−cost over all hypotheses is about 1, so that all
     * together fit by chance no more often than one free hypothesis would. */
    double cost;
    unsigned traits;
} gc_hypothesis;

/* The bits that it takes to name a positive number, where round ones are cheaper. */
double gc_cost_of_number(int64_t n);

/* Whether the dots have at most two different sums, as on constant operands. */
bool gc_sums_are_alike(const gc_symptoms *symptoms);

/* Whether every dot is near its envelope. */
bool gc_errors_are_slight(const gc_symptoms *s);

/* Whether many dots all have one value. */
bool gc_results_are_equal(const gc_symptoms *s);

/* Whether it is arithmetic that hardly any kernel has, and rests on one value, which a bug could give as
 * well. */
bool gc_is_far_fetched(const gc_symptoms *symptoms, const gc_finding *finding);

static inline int64_t gc_room_for(const gc_assumptions *given) {
    return 3 * given->what.shape.k + 1;
}

/* That many doubles, or null after a failure, which goes to the product. Threads may call it together. */
double *gc_new_room(gc_arena *arena, const gc_symptoms *symptoms);

/* Applies the hypotheses in turn. The dot's own figures are left as they were. */
void gc_alter(const gc_symptoms *symptoms, const gc_hypothesis *hypotheses, int count, const gc_dot *dot,
              double *room, gc_altered *altered);

/* The element's lines, for writing: the row of A, and K further on the column of B. */
double *gc_lines_to_alter(gc_altered *altered);

/* Alpha goes into GC_OF_A or GC_OF_B, or its root into both. */
void gc_move_alpha_into(unsigned operands, gc_altered *x);

/* From here on the stored result is taken to have come through this activation, or through none. */
void gc_change_activation(gc_altered *altered, gc_activation activation);

/* Makes the sum this constant. */
void gc_replace_sum(gc_altered *altered, double value);

/* The prediction so far, in plain double arithmetic. */
double gc_altered_value(const gc_altered *altered);

/* What the prediction leaves of the dot's error, in plain double arithmetic. */
double gc_left_by(const gc_altered *altered, const gc_dot *dot);

/* Whether the result is legitimate under the hypothesis. It brings the altered figures up to date. */
bool gc_holds(gc_altered *altered);

double gc_sum_of_products(const double *a, const double *b, int64_t count);

/* The exact value of any element: looked up in the band, or else summed in double. */
double gc_exact_at(const gc_symptoms *symptoms, int64_t row, int64_t col);

/* What the kernel made of any element before the activation. NaN where the result does not show it. */
double gc_result_at(const gc_symptoms *symptoms, int64_t row, int64_t col);

static inline bool gc_is_in_exact_band(const gc_symptoms *s, int64_t row, int64_t col) {
    return row >= s->exact_first_row && row < s->exact_first_row + s->exact.rows &&
           col >= s->exact_first_col && col < s->exact_first_col + s->exact.cols;
}

/* Whether x is a multiple of what all the dot's scaled terms are multiples of, as on small integers. */
static inline bool gc_is_on_grid_of_terms(const gc_dot *dot, double x) {
    return dot->nonzero && fmod(x, dot->granule) == 0;
}

/* No rounding, in any order or type, gives a sum finer bits than its terms have. */
static inline bool gc_is_off_the_grid(const gc_dot *dot) {
    return gc_is_power_of_two(dot->given->what.alpha) && !dot->given->quantisation && dot->nonzero &&
           dot->granule > 0 && !gc_is_on_grid_of_terms(dot, dot->d);
}

/* The bits of an element as it is stored. */
static inline uint64_t gc_code_at(const gc_matrix *m, int64_t row, int64_t col) {
    uint64_t code = 0;
    memcpy(&code, gc_address_of(m, row, col), gc_type_size(m->type));
    return code;
}

/* The scales and zero points of GC_OF_A or GC_OF_B, or null if all its entries share one. */
static inline const gc_scales *gc_tables_of(const gc_symptoms *s, unsigned operand) {
    const gc_quantisation *q = s->given->quantisation;
    const gc_scales *own = q ? gc_scales_of(q, operand == GC_OF_B) : NULL;
    return own && gc_has_tables(own) ? own : NULL;
}

/* beta·C and the bias at any element. */
double gc_addend_at(const gc_symptoms *symptoms, int64_t row, int64_t col);

static inline bool gc_is_wrong_at(const gc_symptoms *s, int64_t row, int64_t col) {
    return row >= 0 && col >= 0 && row < s->wrong->rows && col < s->wrong->cols &&
           gc_is_marked(s->wrong, row * s->wrong->cols + col);
}

static inline bool gc_has_wrong_neighbour_in_row(const gc_symptoms *s, int64_t row, int64_t col) {
    return gc_is_wrong_at(s, row, col - 1) || gc_is_wrong_at(s, row, col + 1);
}

static inline bool gc_has_wrong_neighbour_in_column(const gc_symptoms *s, int64_t row, int64_t col) {
    return gc_is_wrong_at(s, row - 1, col) || gc_is_wrong_at(s, row + 1, col);
}

/* Whether a dot is right, and not merely because an overflow or the activation hides its sum. Where much
 * is wrong, not every wrong element is marked. */
static inline bool gc_shows_a_right_sum(const gc_symptoms *s, const gc_dot *dot) {
    return gc_is_numeric(dot) && gc_shows_its_sum(dot) && !gc_is_wrong_at(s, dot->row, dot->col) &&
           fabs(dot->error) <= gc_envelope(dot);
}

static inline bool gc_have_the_same_terms(const gc_dot *x, const gc_dot *y) {
    return x->sum == y->sum && x->blend == y->blend;
}

static inline bool gc_have_the_same_result(const gc_dot *x, const gc_dot *y) {
    return x->d == y->d;
}

/* Whether one of the dots from `first` up to `end` is a copy of this one, which then adds no evidence. */
static inline bool gc_has_a_copy(const gc_dot *dot, const gc_dot *first, const gc_dot *end,
                                 bool (*are_copies)(const gc_dot *, const gc_dot *)) {
    while (first < end && !are_copies(first, dot))
        first++;
    return first < end;
}

#endif
