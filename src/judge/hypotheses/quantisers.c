/* Plain operands that the kernel quantised before it multiplied them. */
#include "src/judge/hypotheses/evidence.h"
#include "src/judge/hypotheses/families.h"

enum { most_quantisers = 160, pairs_tried = 6 };

typedef struct candidate {
    gc_quantiser quantiser;
    double cost;
} candidate;

typedef struct candidates {
    candidate at[most_quantisers];
    int count;
    gc_type operands;
} candidates;

/* Scales that are no powers of two may be worked out in the operands' own type. Those of 4-bit weights are
 * stored in 16 bits. */
static void add(candidates *list, gc_type type, gc_scale_rule rule, gc_block_kind block, int terms,
                double cost) {
    list->at[list->count++] = (candidate){{type, rule, block, terms, GC_F32, GC_F32}, cost};
    if (rule != GC_TO_THE_LARGEST && rule != GC_LEAST_TO_LARGEST)
        return;
    if (gc_is_narrow(list->operands))
        list->at[list->count++] =
            (candidate){{type, rule, block, terms, list->operands, list->operands}, cost + 1};
    GC_FOR_EACH_TYPE (stored, GC_AS_OUTPUT)
        if (gc_is_narrow(stored) && gc_type_bits(type) == 4)
            list->at[list->count++] = (candidate){{type, rule, block, terms, stored, GC_F32}, cost + 1};
}

/* Of two that give the same values, the cheaper is named. */
static void list_quantisers(candidates *list) {
    static const gc_type by_largest[] = {GC_E4M3, GC_I8, GC_E5M2, GC_E4M3FNUZ, GC_I4, GC_E2M1},
                         by_powers[] = {GC_E4M3, GC_E2M1, GC_E5M2, GC_E2M3, GC_E3M2},
                         by_range[] = {GC_U4, GC_U8};
    list->at[list->count++] = (candidate){.cost = 2};
    for (int i = 0; i < GC_COUNT(by_largest); i++) {
        add(list, by_largest[i], GC_TO_THE_LARGEST, GC_WHOLE_TENSOR, 0, 4 + i / 2.0);
        add(list, by_largest[i], GC_TO_THE_LARGEST, GC_WHOLE_LINE, 0, 4.2 + i / 2.0);
        add(list, by_largest[i], GC_TO_THE_LARGEST, GC_SQUARE_BLOCK, 0, 5 + i / 2.0);
        for (int terms = 128; terms >= 32; terms /= 2)
            add(list, by_largest[i], GC_TO_THE_LARGEST, GC_PART_OF_A_LINE, terms,
                (terms == 128 ? 4.6 : 7) + i / 2.0);
    }
    for (int i = 0; i < GC_COUNT(by_range); i++) {
        add(list, by_range[i], GC_LEAST_TO_LARGEST, GC_WHOLE_LINE, 0, 6 + i);
        for (int terms = 128; terms >= 32; terms /= 2)
            add(list, by_range[i], GC_LEAST_TO_LARGEST, GC_PART_OF_A_LINE, terms, 6.5 + i);
    }
    for (int i = 0; i < GC_COUNT(by_powers); i++) {
        add(list, by_powers[i], GC_RAISED_TO_A_POWER, GC_PART_OF_A_LINE, 32, 5 + i / 2.0);
        add(list, by_powers[i], GC_BY_EXPONENTS, GC_PART_OF_A_LINE, 32, 5.2 + i / 2.0);
    }
    add(list, GC_E2M1, GC_UNDER_A_TENSOR_SCALE, GC_PART_OF_A_LINE, 16, 5);
    add(list, GC_E4M3, GC_NO_SCALE, GC_WHOLE_LINE, 0, 4);
    add(list, GC_E5M2, GC_NO_SCALE, GC_WHOLE_LINE, 0, 5);
}

static void find_peaks(gc_operand_peaks *peaks, const gc_product *product) {
    for (int side = 0; side < 2 && !peaks->of[side].squares.data; side++) {
        gc_matrix lines = side ? gc_transposed(product->problem.b) : product->problem.a;
        gc_peaks *p = &peaks->of[side];
        p->squares = gc_new_matrix(&peaks->arena, GC_HOST, GC_F64, gc_ceil_div(lines.rows, GC_SQUARE_SIDE),
                                   gc_ceil_div(lines.cols, GC_SQUARE_SIDE), product->error);
        double tensor = 0;
#pragma omp parallel for collapse(2) reduction(max : tensor) if (p->squares.rows * p->squares.cols > 8)
        for (int64_t i = 0; i < (p->squares.data ? p->squares.rows : 0); i++)
            for (int64_t j = 0; j < p->squares.cols; j++) {
                double peak = 0;
                for (int64_t row = i * GC_SQUARE_SIDE; row < gc_min((i + 1) * GC_SQUARE_SIDE, lines.rows);
                     row++)
                    for (int64_t k = j * GC_SQUARE_SIDE; k < gc_min((j + 1) * GC_SQUARE_SIDE, lines.cols);
                         k++)
                        peak = gc_larger(fabs(gc_get(&lines, row, k)), peak);
                gc_set(&p->squares, i, j, peak);
                tensor = fmax(tensor, peak);
            }
        p->tensor = tensor;
    }
}

/* The lines stay as they are, so that the envelope of the finding is worked out from them. */
static void quantise(const gc_symptoms *symptoms, const gc_finding *f, gc_altered *x) {
    (void)symptoms;
    x->shift += x->given.what.alpha * gc_quantise_dot(&x->dot, f->quantisers).shift;
    gc_allow_finding(&x->given, f);
}

/* From 8-bit integers on even data to 4 bits on uneven data. Codes that saturate, as MX's do, also take a
 * share off every large term. */
static bool errors_have_its_size(const gc_search *s) {
    double of_norms[GC_MOST_FITTED], of_sums[GC_MOST_FITTED];
    for (int j = 0; j < s->count; j++) {
        const gc_dot *dot = s->fitted[j];
        double error = s->error[j] / dot->given->what.alpha;
        of_norms[j] = gc_ratio(fabs(error), dot->norm);
        of_sums[j] = error * dot->sum < 0 ? fabs(error / dot->sum) : INFINITY;
    }
    double usual = gc_median(of_norms, s->count);
    return usual > 0x1p-10 && (usual < 0.5 || gc_median(of_sums, s->count) < 0.25);
}

/* What quantising one operand alone does to each of the first fitted dots, in units of its error's size. */
typedef double shifts[2][GC_FIRST_FITTED];

static double unit_of(const gc_dot *dot) {
    return fabs(dot->given->what.alpha) * dot->norm;
}

static void find_shifts(const gc_search *s, const candidates *list, shifts *of_each) {
#pragma omp parallel for schedule(dynamic) if (gc_worth_replay_threads(s->symptoms->given))
    for (int i = 0; i < list->count; i++)
        for (int side = 0; side < 2; side++) {
            gc_quantiser pair[2] = {0};
            pair[side] = list->at[i].quantiser;
            const gc_quantisation *q = s->symptoms->given->quantisation;
            bool has_codes = q && gc_type_serves(gc_scales_of(q, side)->encoding.type, GC_AS_CODES);
            for (int j = 0; j < GC_FIRST_FITTED && !has_codes; j++) {
                const gc_dot *dot = s->fitted[j];
                of_each[i][side][j] =
                    gc_ratio(dot->given->what.alpha * gc_quantise_dot(dot, pair).shift, unit_of(dot));
            }
        }
}

static double squares_of(const double *values) {
    return gc_sum_of_products(values, values, GC_FIRST_FITTED);
}

typedef struct pair {
    int of[2];
    double squares; /* that it leaves */
    double score;   /* in bits, as in gc_list_hypothesis */
} pair;

/* The shifts of A and of B nearly add up. An operand is said to be quantised only if that stands out of what
 * is left. */
static pair score_pair(const candidates *list, const shifts *of_each, const double *errors, int a, int b) {
    double left[GC_FIRST_FITTED];
    for (int j = 0; j < GC_FIRST_FITTED; j++)
        left[j] = errors[j] - of_each[a][0][j] - of_each[b][1][j];
    pair p = {{a, b}, squares_of(left), INFINITY};
    for (int side = 0; side < 2; side++)
        if (p.of[side] && !(p.squares < gc_margins.most_misfit_left * squares_of(of_each[p.of[side]][side])))
            return p;
    p.score = GC_FIRST_FITTED / 2.0 * log2(p.squares + 0x1p-20 * squares_of(errors)) + list->at[a].cost +
              list->at[b].cost;
    return p;
}

static void try_pair(gc_search *s, const candidates *list, const pair *p) {
    const candidate *a = &list->at[p->of[0]], *b = &list->at[p->of[1]];
    gc_finding f = {GC_NARROW_INPUTS, GC_QUANTISED, .quantisers = {a->quantiser, b->quantiser}};
    gc_try_hypothesis(s, &(gc_hypothesis){f, quantise, 2 + a->cost + b->cost, 0});
}

void gc_propose_quantisers(gc_search *s) {
    const gc_assumptions *given = s->symptoms->given;
    /* Beside quantised weights, the envelope of dequantising may cover most of the errors. */
    if (gc_has_only_codes(given->quantisation) || !given->peaks || s->count < GC_FIRST_FITTED ||
        gc_has_long_sums(s->symptoms) || !(given->quantisation || gc_is_widespread(s->symptoms->region)) ||
        !errors_have_its_size(s))
        return;
    find_peaks(given->peaks, s->symptoms->product);
    if (gc_failed(s->symptoms->product->error))
        return;
    candidates list = {.operands = given->what.types.a};
    list_quantisers(&list);
    shifts of_each[most_quantisers] = {0};
    find_shifts(s, &list, of_each);
    double errors[GC_FIRST_FITTED];
    for (int j = 0; j < GC_FIRST_FITTED; j++)
        errors[j] = gc_ratio(s->error[j], unit_of(s->fitted[j]));
    pair best[pairs_tried + 1];
    int count = 0;
    bool has_one_value = gc_results_are_equal(s->symptoms);
    for (int a = 0; a < list.count; a++)
        for (int b = a == 0; b < list.count; b++) {
            pair p = score_pair(&list, of_each, errors, a, b);
            /* Among so many pairs, one gives almost any single value. */
            bool is_mixed = a && b && a != b;
            if (p.score == INFINITY || (is_mixed && has_one_value))
                continue;
            int at = count;
            for (; at > 0 && best[at - 1].score > p.score; at--)
                best[at] = best[at - 1];
            best[at] = p;
            count += count < pairs_tried;
        }
    for (int i = 0; i < count; i++)
        try_pair(s, &list, &best[i]);
}
