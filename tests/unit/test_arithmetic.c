/* src/arithmetic against MPFR. The reference lists each chain's terms, and rounds exact sums of them. */
#include "src/arithmetic/epilogue.h"
#include "src/arithmetic/line_rounding.h"
#include "src/arithmetic/two_chains.h"
#include "tests/unit/support.h"
#include <mpfr.h>

enum { most_terms = 150, most_lanes = 8, exact_bits = 512 };

#define EXACT(name, value)                                                                                   \
    MPFR_DECL_INIT(name, exact_bits);                                                                        \
    mpfr_set_d(name, value, MPFR_RNDN)

static uint64_t seed;

/* In no table. A row is all that a unit needs. */
static const gc_unit deep_and_coarse = {"made up", 16, 32, 0, 13, 14, -140, GC_CUTS_SUM};

typedef struct example {
    gc_model model;
    gc_case what;
    double a[most_terms], b[most_terms], start;
} example;

/* The reference */

static void to_multiple(mpfr_t x, long exponent, gc_rounding how) {
    mpfr_div_2si(x, x, exponent, MPFR_RNDN);
    if (how == GC_NEAREST_AWAY)
        mpfr_round(x, x);
    else
        mpfr_rint(x, x, how == GC_TOWARD_ZERO ? MPFR_RNDZ : MPFR_RNDN);
    mpfr_mul_2si(x, x, exponent, MPFR_RNDN);
}

static double to_format(mpfr_t x, gc_format format, gc_rounding how) {
    if (!mpfr_zero_p(x))
        to_multiple(x, gc_max(mpfr_get_exp(x) - 1, format.min_exponent) - format.precision + 1, how);
    return mpfr_get_d(x, MPFR_RNDN);
}

static double to_type(mpfr_t x, gc_type type) {
    return to_format(x, gc_format_of(type ? type : GC_F64), GC_NEAREST_EVEN);
}

static void add_product(mpfr_t sum, double x, double y) {
    EXACT(product, x);
    mpfr_mul_d(product, product, y, MPFR_RNDN);
    mpfr_add(sum, sum, product, MPFR_RNDN);
}

/* x·y + z, rounded once. */
static double fused(double x, double y, double z, gc_type type) {
    EXACT(sum, z);
    add_product(sum, x, y);
    return to_type(sum, type);
}

static double rounded(double x, gc_type type) {
    return fused(x, 1, 0, type);
}

static double cut(const example *e, double x) {
    EXACT(exact, x);
    return e->model.tf32     ? to_format(exact, gc_tf32_format(), e->model.input_rounding)
           : e->model.inputs ? to_format(exact, gc_format_of(e->model.inputs), e->model.input_rounding)
                             : x;
}

static double operand(const example *e, gc_scaling which, int k) {
    double x = cut(e, which == GC_SCALES_A ? e->a[k] : e->b[k]);
    return e->model.scaling == which ? fused(e->what.alpha, x, 0, gc_compute_type(e->what.types.a)) : x;
}

static int exponent_in(double x, gc_type type) {
    return (int)gc_max(ilogb(x), gc_format_of(type).min_exponent);
}

static double unit_step(const example *e, double sum, int first, int end) {
    const gc_model *m = &e->model;
    int top = sum != 0 ? exponent_in(sum, GC_F32) : m->unit->least_top;
    for (int k = first; k < end; k++) {
        double x = operand(e, GC_SCALES_A, k), y = operand(e, GC_SCALES_B, k);
        if (x != 0 && y != 0)
            top = (int)gc_max(top, exponent_in(x, m->inputs ? m->inputs : e->what.types.a) +
                                       exponent_in(y, m->inputs ? m->inputs : e->what.types.b));
    }
    EXACT(total, sum);
    to_multiple(total, top - m->unit->kept_bits, GC_TOWARD_ZERO);
    for (int k = first; k < end; k++) {
        EXACT(term, 0);
        add_product(term, operand(e, GC_SCALES_A, k), operand(e, GC_SCALES_B, k));
        to_multiple(term, top - m->unit->kept_bits, GC_TOWARD_ZERO);
        mpfr_add(total, total, term, MPFR_RNDN);
    }
    return to_format(total, (gc_format){m->unit->sum_bits, -126, 127}, GC_TOWARD_ZERO);
}

static double step(const example *e, double sum, int first, int end) {
    if (e->model.unit)
        return unit_step(e, sum, first, end);
    EXACT(added, 0);
    for (int k = first; k < end; k++)
        add_product(added, operand(e, GC_SCALES_A, k), operand(e, GC_SCALES_B, k));
    if (e->model.unfused)
        to_type(added, e->model.accumulate);
    mpfr_add_d(added, added, sum, MPFR_RNDN);
    return to_type(added, e->model.accumulate);
}

static int depth_of(const gc_model *m) {
    return m->depth ? m->depth : m->unit ? m->unit->depth : 1;
}

/* The positions 0 to count − 1, sorted by their remainders. */
static void list_terms(gc_order order, int count, int *terms) {
    int stride = order.stride ? order.stride : 1;
    for (int remainder = 0; remainder < stride; remainder++)
        for (int k = 0; k < count; k++)
            if (k % stride == remainder)
                *terms++ = order.reversed ? count - 1 - k : k;
}

static double chain(const example *e, double sum, int first, int end) {
    gc_order order = e->model.order;
    int ragged = order.ragged_tile ? (end - first) % order.ragged_tile : 0;
    int starts[most_terms + 1], sequence[most_terms] = {0}, steps = 0;
    for (int k = 0; k < end - first; k++)
        if ((k < ragged ? k : k - ragged) % depth_of(&e->model) == 0)
            starts[steps++] = first + k;
    starts[steps] = end;
    list_terms(order, steps, sequence);
    for (int i = 0; i < steps; i++)
        sum = step(e, sum, starts[sequence[i]], starts[sequence[i] + 1]);
    return sum;
}

static double pairs(const example *e, int first, int end) { /* NOLINT(misc-no-recursion) */
    int half = 1;
    while (2 * half < end - first)
        half *= 2;
    return end - first == 1
               ? step(e, 0, first, end)
               : fused(pairs(e, first, first + half), 1, pairs(e, first + half, end), e->model.accumulate);
}

static double lanes(const example *e, double start, int first, int end) {
    gc_order order = e->model.order;
    double sums[most_lanes] = {start};
    for (int lane = 0; lane < order.lanes; lane++)
        for (int k = first + lane * order.run; k < end; k += order.lanes * order.run)
            sums[lane] = chain(e, sums[lane], k, (int)gc_min(k + order.run, end));
    for (int left = order.lanes; order.tree && left > 1; left /= 2)
        for (int lane = 0; lane < left / 2; lane++)
            sums[lane] = fused(sums[lane], 1, sums[lane + left / 2], e->model.total);
    for (int lane = 1; !order.tree && lane < order.lanes; lane++)
        sums[0] = fused(sums[0], 1, sums[lane], e->model.total);
    return sums[0];
}

static double slice(const example *e, double start, int first, int end) {
    return e->model.order.pairwise ? fused(start, 1, pairs(e, first, end), e->model.accumulate)
           : e->model.order.lanes  ? lanes(e, start, first, end)
                                   : chain(e, start, first, end);
}

static double reference_sum(const example *e) {
    const gc_model *m = &e->model;
    int terms = (int)e->what.shape.k, length = (int)m->order.slice;
    if (!length)
        return slice(e, e->start, 0, terms);
    bool scales = m->scaling == GC_SCALES_SLICES, starts_total = scales || !m->accumulate;
    double total = starts_total ? e->start : 0;
    for (int first = 0; first < terms; first += length) {
        double part =
            slice(e, first || starts_total ? 0 : e->start, first, (int)gc_min(first + length, terms));
        part *= scales ? e->what.alpha : 1;
        total = m->serial ? rounded(fused(part, 1, total, m->total), m->reduction)
                          : fused(rounded(part, m->reduction), 1, total, m->total);
    }
    return total;
}

/* Examples */

static int one_in(int most) {
    return (int)random_in(&seed, 1, most);
}

static bool coin(void) {
    return random_bits(&seed) & 1;
}

static double number(gc_type type, int exponent) {
    return one_in(10) == 1 ? 0 : gc_round(ldexp(2 * random_unit(&seed) - 1, exponent + one_in(3) - 2), type);
}

static void fill(example *e, gc_type a, gc_type b, int exponent_a, int exponent_b) {
    e->what = gc_plain_case((gc_shape){1, 1, one_in(most_terms)}, a, gc_compute_type(a));
    e->what.types.b = b;
    for (int k = 0; k < most_terms; k++) {
        e->a[k] = number(a, exponent_a);
        e->b[k] = number(b, exponent_b);
    }
}

static const gc_unit *some_unit(void) {
    int count = 0;
    while (gc_units[count].card)
        count++;
    int row = one_in(count + 1) - 1;
    return row < count ? &gc_units[row] : &deep_and_coarse;
}

static gc_order some_order(const gc_model *m) {
    gc_order order = {.slice = coin() || !m->accumulate ? one_in(70) : 0};
    bool single_terms = !m->unit && !m->depth;
    int way = one_in(4);
    if (way == 1) {
        order.tree = coin();
        order.lanes = order.tree ? 1 << one_in(3) : one_in(most_lanes);
        order.run = one_in(20);
    } else if (way == 2 && single_terms) {
        order.pairwise = true;
    } else {
        order.reversed = coin();
        order.stride = single_terms && coin() ? one_in(9) : 0;
        order.ragged_tile = !single_terms && coin() ? 4 << one_in(4) : 0;
    }
    return order;
}

static example some_example(void) {
    static const gc_type inputs[] = {GC_F64, GC_F32, GC_F16, GC_BF16}, sums[] = {GC_F32, GC_F16, GC_BF16};
    gc_type type = inputs[one_in(4) - 1];
    example e = {.model = {.unfused = coin(), .accumulate = type == GC_F64 ? GC_F64 : sums[one_in(3) - 1]}};
    gc_model *m = &e.model;
    fill(&e, type, type, 0, 0);
    m->total = coin() ? m->accumulate : gc_compute_type(type);
    if (type == GC_F32 && coin()) {
        m->tf32 = coin();
        m->inputs = m->tf32 ? GC_DEFAULT_TYPE : GC_BF16;
        m->input_rounding = (gc_rounding)(one_in(3) - 1);
    }
    /* Only short numbers have sums of products that a double holds. */
    int kind = gc_has_exact_products(type) || m->tf32 || m->inputs ? one_in(4) : 0;
    if (kind == 1) {
        m->unit = some_unit();
        m->depth = coin() ? m->unit->short_depth : 0;
        m->accumulate = GC_F32;
    }
    m->depth = kind == 2 ? one_in(20) : m->depth;
    m->accumulate = kind == 3 ? GC_DEFAULT_TYPE : m->accumulate;
    m->order = some_order(m);
    m->reduction = coin() ? sums[one_in(3) - 1] : GC_DEFAULT_TYPE;
    m->serial = m->reduction && coin();
    m->scaling = coin() ? GC_SCALES_LAST : (gc_scaling)one_in(m->order.slice ? 3 : 2);
    e.what.alpha = gc_round(0.5 + random_unit(&seed), gc_compute_type(type));
    e.start = number(m->accumulate ? m->accumulate : m->total, 2);
    return e;
}

static void expect_near(int index, double found, double wanted, double slack) {
    if (!(fabs(found - wanted) <= slack))
        fail_msg("example %d gives %a, not %a", index, found, wanted);
}

/* Tests */

static void every_unit_fits_the_walk(void **state) {
    (void)state;
    for (const gc_unit *unit = gc_units; unit->card; unit++) {
        assert_in_range(unit->depth, 1, GC_DEEPEST_STEP);
        assert_in_range(unit->short_depth, 0, unit->depth - 1);
        assert_in_range(unit->sum_bits, 2, gc_precision(GC_F32));
        /* A step adds integers below 2^(kept_bits + 2) in a double. */
        assert_true(ldexp(unit->depth + 1, unit->kept_bits + 2) <= 0x1p53);
    }
    GC_FOR_EACH_TYPE (type, GC_ON_MATRIX_UNITS)
        assert_in_range(gc_unit_width(type), gc_type_bits(type), GC_TF32_WIDTH - 1);
}

/* With subnormal operands and accumulators, and with A and B of two types. */
static void units_step_as_their_rows_say(void **state) {
    (void)state;
    static const struct {
        gc_type type;
        int exponent;
    } ranges[] = {{GC_F16, 0}, {GC_F16, -15}, {GC_F16, 12}, {GC_BF16, 0}, {GC_BF16, -68}, {GC_BF16, -127}};
    for (int i = 0, count = scaled_by_effort(1000); i < count; i++) {
        int x = one_in(GC_COUNT(ranges)) - 1, y = one_in(GC_COUNT(ranges)) - 1;
        example e = {.model.unit = some_unit()};
        fill(&e, ranges[x].type, ranges[y].type, ranges[x].exponent, ranges[y].exponent);
        e.start = number(GC_F32, ranges[x].exponent + ranges[y].exponent);
        expect_near(i, gc_sum(&e.model, &e.what, e.a, e.b, e.start), reference_sum(&e), 0);
    }
}

static void sums_have_the_bits_of_the_reference(void **state) {
    (void)state;
    for (int i = 0, count = scaled_by_effort(3000); i < count; i++) {
        example e = some_example();
        expect_near(i, gc_sum(&e.model, &e.what, e.a, e.b, e.start), reference_sum(&e), 0);
    }
}

static void a_trace_ends_at_the_error_of_the_sum(void **state) {
    (void)state;
    for (int i = 0, count = scaled_by_effort(3000); i < count; i++) {
        example e = some_example();
        bool in_f64 = e.what.types.a == GC_F64;
        /* A trace takes these two to be exact. */
        if (in_f64 && (e.model.order.pairwise || e.model.scaling == GC_SCALES_SLICES))
            continue;
        EXACT(error, 0);
        for (int k = 0; k < e.what.shape.k; k++)
            add_product(error, -cut(&e, e.a[k]), cut(&e, e.b[k]));
        mpfr_mul_d(error, error, e.model.scaling ? e.what.alpha : 1, MPFR_RNDN);
        add_product(error, reference_sum(&e), 1);
        add_product(error, e.start, -1);
        gc_trace trace = gc_trace_sum(&e.model, &e.what, e.a, e.b, e.start, 1);
        expect_near(i, trace.error, mpfr_get_d(error, MPFR_RNDN), 1e-9 * trace.walk + (in_f64 ? 0 : 0x1p-42));
    }
}

/* In f16, 2048 + 1 ties to 2048, 2048 + 3 to 2052, and the last two steps are exact. */
static void a_trace_has_the_figures_of_its_steps(void **state) {
    (void)state;
    const double a[] = {1, 1, 0, 3, 4, -2054}, b[] = {1, 1, 1, 1, 1, 1};
    gc_case what = gc_plain_case((gc_shape){1, 1, GC_COUNT(a)}, GC_F32, GC_F32);
    gc_trace trace = gc_trace_sum(&(gc_model){.accumulate = GC_F16}, &what, a, b, 2048, 2054);
    expect_near(0, trace.error, -1, 0);
    expect_near(1, trace.drift, 2, 0);
    expect_near(2, trace.walk, sqrt(3), 1e-15);
    expect_near(3, trace.path, sqrt(2 * 2048 * 2048 + 2052 * 2052 + 2056 * 2056 + 2 * 2), 0);
    expect_near(4, trace.peak, 2056, 0);
}

static void two_chains_have_the_traces_of_each_alone(void **state) {
    (void)state;
    const gc_type types[] = {GC_F64, GC_F32, GC_F32, GC_F16};
    for (int index = 0; index < scaled_by_effort(2000); index++) {
        example e = some_example();
        gc_type type = types[index % GC_COUNT(types)];
        double largest = 0, factor = ldexp(1, coin() ? 0 : (int)random_in(&seed, -160, 160));
        for (int k = 0; k < e.what.shape.k; k++)
            largest = fmax(largest, fabs((e.a[k] *= factor) * e.b[k]));
        gc_two_traces found = gc_trace_two_chains(type, &e.what, e.a, e.b, largest);
        gc_two_traces wanted = {
            gc_trace_sum(&(gc_model){.accumulate = type}, &e.what, e.a, e.b, 0, largest),
            gc_trace_sum(&(gc_model){.accumulate = type, .order.reversed = true, .unfused = true}, &e.what,
                         e.a, e.b, 0, largest)};
        assert_memory_equal(&found, &wanted, sizeof found);
    }
}

static void lines_round_as_mpfr_does(void **state) {
    (void)state;
    const gc_format formats[] = {gc_format_of(GC_F16),
                                 gc_unbounded(GC_BF16),
                                 gc_tf32_format(),
                                 gc_format_of(GC_E4M3),
                                 {40, -1022, 1023}};
    for (int index = 0; index < scaled_by_effort(600); index++) {
        gc_format format = formats[index % GC_COUNT(formats)];
        gc_rounding how = (gc_rounding)random_in(&seed, GC_NEAREST_EVEN, GC_TOWARD_ZERO);
        double line[21], given[GC_COUNT(line)];
        /* Short numbers make ties. */
        int top = coin() ? (int)gc_max(format.min_exponent, -900) : 0,
            bits = coin() ? 53 : format.precision + 2;
        for (int k = 0; k < GC_COUNT(line); k++)
            line[k] = given[k] = ldexp((double)random_in(&seed, -(1LL << bits), 1LL << bits),
                                       top - bits + (int)random_in(&seed, -format.precision - 2, 3));
        line[0] = index % 7 ? line[0] : INFINITY;
        gc_round_line(line, GC_COUNT(line), format, how);
        assert_true(index % 7 || line[0] == INFINITY);
        for (int k = 1; k < GC_COUNT(line); k++) {
            EXACT(x, given[k]);
            assert_true(line[k] == to_format(x, format, how) && !signbit(line[k]) == !signbit(given[k]));
        }
    }
}

static void prefixes_give_the_same_sums(void **state) {
    (void)state;
    for (int i = 0, count = scaled_by_effort(1000); i < count;) {
        example e = some_example();
        if (e.what.types.a != GC_F16 || e.model.unit || e.model.scaling == GC_SCALES_A ||
            e.model.scaling == GC_SCALES_B)
            continue;
        double prefixes[most_terms + 1] = {0};
        for (int k = 0; k < most_terms; k++)
            prefixes[k + 1] = prefixes[k] + e.a[k] * e.b[k];
        expect_near(i++, gc_sum_of_prefixes(&e.model, &e.what, prefixes, e.start), reference_sum(&e), 0);
    }
}

static void terms_come_in_the_order_of_a_chain(void **state) {
    (void)state;
    for (int i = 0; i < 200; i++) {
        gc_order order = {.stride = one_in(12) - 1, .reversed = coin()};
        int count = one_in(30), terms[most_terms];
        list_terms(order, count, terms);
        for (int at = 0; at < count; at++)
            assert_int_equal(gc_term_at(&order, at, count), terms[at]);
    }
}

static double reference_epilogue(gc_epilogue epilogue, double alpha, double sum, double beta, double c,
                                 gc_type output) {
    double product = fused(alpha, sum, 0, GC_F32), addend = fused(beta, c, 0, GC_F32);
    if (epilogue == GC_ADDS_IN_OUTPUT && beta == 1 && output != GC_F32)
        return fused(rounded(product, output), 1, c, output);
    return rounded(epilogue == GC_FUSES_ALPHA  ? fused(alpha, sum, addend, GC_F32)
                   : epilogue == GC_FUSES_BETA ? fused(beta, c, product, GC_F32)
                                               : fused(product, 1, addend, GC_F32),
                   output);
}

static void elements_take_alpha_and_c_once(void **state) {
    (void)state;
    for (int i = 0, count = scaled_by_effort(1000); i < count; i++) {
        example e = {.model = {.accumulate = GC_F32, .order.slice = 32, .total = GC_F32, .from_c = coin()}};
        e.model.scaling = (gc_scaling)(one_in(4) - 1);
        fill(&e, GC_F16, GC_F16, 0, 0);
        gc_type output = e.what.types.c = e.what.types.d = coin() ? GC_F32 : GC_F16;
        double alpha = e.what.alpha = number(GC_F32, 1), beta = e.what.beta = coin() ? 1 : number(GC_F32, 1);
        double c = number(output, 2);
        bool from_c = e.model.from_c && alpha != 0;
        if (from_c)
            e.start = rounded(fused(beta, c, 0, GC_F32) / (e.model.scaling ? 1 : alpha), GC_F32);
        gc_epilogue epilogue = (gc_epilogue)(one_in(GC_EPILOGUE_END) - 1);
        expect_near(i, gc_modelled_element(&e.model, epilogue, &e.what, e.a, e.b, beta != 0 ? c : NAN),
                    reference_epilogue(epilogue, e.model.scaling ? 1 : alpha, reference_sum(&e),
                                       from_c ? 0 : beta, c, output),
                    0);
    }
}

int main(void) {
    seed = test_seed();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_unit_fits_the_walk),
        cmocka_unit_test(units_step_as_their_rows_say),
        cmocka_unit_test(sums_have_the_bits_of_the_reference),
        cmocka_unit_test(a_trace_ends_at_the_error_of_the_sum),
        cmocka_unit_test(a_trace_has_the_figures_of_its_steps),
        cmocka_unit_test(two_chains_have_the_traces_of_each_alone),
        cmocka_unit_test(lines_round_as_mpfr_does),
        cmocka_unit_test(prefixes_give_the_same_sums),
        cmocka_unit_test(terms_come_in_the_order_of_a_chain),
        cmocka_unit_test(elements_take_alpha_and_c_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
