/* A program of 0.1.0 that calls every function of the library. It prints only what fails. */
#include <gemmcheck/gemmcheck.h>
#include <gemmcheck/number.h>
#include <stdio.h>
#include <string.h>

enum { M = 40, N = 24, K = 300 };

static float a[M * K], b[K * N], d[M * N];
static int failures;

#define EXPECT(condition) expect(condition, #condition, __LINE__)

static void expect(bool holds, const char *text, int line) {
    if (!holds)
        printf("client.c:%d: not true: %s\n", line, text);
    failures += !holds;
}

static void fill(float *x, int count, uint64_t state) {
    for (int i = 0; i < count; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        x[i] = (float)(state >> 40) * 0x1p-23F - 1;
    }
}

static gc_problem the_problem(void) {
    return (gc_problem){
        .a = gc_row_major(a, GC_F32, GC_HOST, M, K), .b = gc_row_major(b, GC_F32, GC_HOST, K, N), .alpha = 1};
}

static void multiply(gc_problem p, gc_matrix product, int64_t terms, gc_format inputs) {
    for (int64_t i = 0; i < product.rows; i++)
        for (int64_t j = 0; j < product.cols; j++) {
            float sum = 0;
            for (int64_t k = 0; k < terms; k++)
                sum += (float)(gc_round_as(gc_get(&p.a, i, k), inputs, GC_TOWARD_ZERO) *
                               gc_round_as(gc_get(&p.b, k, j), inputs, GC_TOWARD_ZERO));
            gc_set(&product, i, j, sum);
        }
}

static void numbers_keep_their_names(void) {
    static const struct {
        gc_cause value;
        const char *name;
    } causes[] = {{GC_TF32, "tf32"},
                  {GC_NARROW_INPUTS, "narrow-inputs"},
                  {GC_NARROW_ACCUMULATOR, "narrow-accumulator"},
                  {GC_NARROW_REDUCTION, "narrow-reduction"},
                  {GC_NARROW_OUTPUT, "narrow-output"},
                  {GC_TRUNCATED_OUTPUT, "truncated-output"},
                  {GC_FLUSHED_SUBNORMALS, "flushed-subnormals"},
                  {GC_NORMWISE_ONLY, "normwise-only"},
                  {GC_BETA_ZERO_READS_C, "beta-zero-reads-c"},
                  {GC_K_TERMS_DROPPED, "k-terms-dropped"},
                  {GC_K_TERMS_REPEATED, "k-terms-repeated"},
                  {GC_UNWRITTEN, "unwritten"},
                  {GC_WRONG_SCALE, "wrong-scale"},
                  {GC_WRONG_LAYOUT, "wrong-layout"},
                  {GC_MISPLACED, "misplaced"},
                  {GC_BIT_FLIP, "bit-flip"},
                  {GC_NON_FINITE, "non-finite"},
                  {GC_OUT_OF_BOUNDS_WRITE, "out-of-bounds-write"},
                  {GC_OUT_OF_BOUNDS_READ, "out-of-bounds-read"},
                  {GC_INPUT_MODIFIED, "input-modified"},
                  {GC_STALE_STATE, "stale-state"},
                  {GC_INTERMITTENT, "intermittent"},
                  {GC_MEMORY_FAULT, "memory-fault"},
                  {GC_LAUNCH_FAILED, "launch-failed"},
                  {GC_CRASH, "crash"},
                  {GC_HANG, "hang"},
                  {GC_UNEXPLAINED, "unexplained"}};
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++)
        expect(!strcmp(gc_cause_name(causes[i].value), causes[i].name), causes[i].name, __LINE__);
    EXPECT(!strcmp(gc_verdict_name(GC_OK), "ok"));
    EXPECT(!strcmp(gc_verdict_name(GC_INCONCLUSIVE), "inconclusive"));
    EXPECT(!strcmp(gc_verdict_name(GC_REDUCED_PRECISION), "reduced-precision"));
    EXPECT(!strcmp(gc_verdict_name(GC_BUG), "bug"));
}

static void one_call_writes_its_result_and_no_more(void) {
    struct {
        gc_result result;
        char after[64];
    } out;
    memset(&out, 'x', sizeof out);
    gc_matrix product = gc_row_major(d, GC_F32, GC_HOST, M, N);
    multiply(the_problem(), product, K, gc_format_of(GC_F32));
    EXPECT(gc_check_sgemm(M, N, K, a, b, d, GC_HOST, &out.result) == GC_OK);
    EXPECT(out.result.cause == GC_NO_CAUSE && out.result.rel_l2 > 1e-8 && out.result.rel_l2 < 1e-6);
    EXPECT(out.result.max_error > 1e-6 && out.result.max_error < 1e-4 && out.result.max_ulp > 1);
    multiply(the_problem(), product, K - 12, gc_format_of(GC_F32));
    EXPECT(gc_check_sgemm(M, N, K, a, b, d, GC_HOST, &out.result) == GC_BUG);
    EXPECT(out.result.cause == GC_K_TERMS_DROPPED && strstr(out.result.explanation, "k-terms-dropped"));
    for (size_t i = 0; i < sizeof out.after; i++)
        EXPECT(out.after[i] == 'x');
}

static gc_verdict verdict_under(gc_settings settings) {
    gc_problem problem = the_problem();
    gc_matrix product = gc_row_major(d, GC_F32, GC_HOST, M, N);
    gc_result result;
    EXPECT(gc_check(&problem, &product, &settings, &result) == GC_SUCCESS);
    return result.verdict;
}

static void settings_keep_their_meaning(void) {
    multiply(the_problem(), gc_row_major(d, GC_F32, GC_HOST, M, N), K, gc_tf32_format());
    EXPECT(verdict_under(gc_default_settings()) == GC_REDUCED_PRECISION);
    EXPECT(verdict_under((gc_settings){.allowed.math = GC_MATH_TF32, .memory_limit = 1 << 26}) == GC_OK);
    EXPECT(verdict_under((gc_settings){.allowed_causes = 1ULL << GC_TF32}) == GC_OK);

    gc_problem mismatched = the_problem();
    mismatched.b = mismatched.a;
    gc_result result;
    EXPECT(gc_check(&mismatched, &mismatched.a, NULL, &result) == GC_BAD_INPUT);
    EXPECT(result.verdict == GC_INCONCLUSIVE);
}

static void a_request_takes_arrays_of_every_type(void) {
    static const gc_type types[] = {GC_F64, GC_F32, GC_F16, GC_BF16};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        double storage[3], sum = 0;
        for (int k = 0; k < 3; k++)
            gc_store(storage, types[i], k, k + 1.5);
        gc_error error = {0};
        gc_request *request = gc_request_new("exact");
        gc_request_set(request, "device", "cpu");
        gc_request_set_array(request, "a", &(gc_array){storage, types[i], GC_HOST, 2, {1, 3}, {3, 1}});
        gc_request_set_array(request, "b", &(gc_array){storage, types[i], GC_HOST, 2, {3, 1}, {1, 1}});
        gc_request_set_array(request, "output", &(gc_array){&sum, GC_F64, GC_HOST, 2, {1, 1}, {1, 1}});
        EXPECT(gc_request_run(request, &error) == 0 && sum == 1.5 * 1.5 + 2.5 * 2.5 + 3.5 * 3.5);
        gc_request_free(request);
    }
}

static gc_call_status kernel_in_process(const gc_call *call, void *user) {
    multiply((gc_problem){.a = call->a, .b = call->b}, call->d, call->k - *(int *)user, gc_format_of(GC_F32));
    return GC_CALL_DONE;
}

static void count_line(void *user, const char *text) {
    *(int *)user += text[0] != 0;
}

static bool after_a_line(void *user) {
    return *(int *)user > 0;
}

static void expect_sweep(int dropped, bool (*should_stop)(void *), int status) {
    gc_kernel kernel = {"in-process", kernel_in_process, &dropped, GC_HOST, 0, 0, GC_TYPES(GC_F32, GC_F32)};
    gc_error error = {0};
    int lines = 0;
    gc_request *request = gc_request_new("sweep");
    gc_request_set(request, "device", "cpu");
    gc_request_set(request, "type", "f32");
    gc_request_set(request, "k", "16,64");
    gc_request_set_kernel(request, &kernel);
    gc_request_set_hooks(request, count_line, should_stop, &lines);
    EXPECT(gc_request_run(request, &error) == status && lines > 0);
    EXPECT(strstr(gc_request_json(request), "\"format_version\""));
    EXPECT(should_stop || strstr(gc_request_text(request), kernel.name));
    gc_request_free(request);
}

static void a_request_takes_a_kernel_and_hooks(void) {
    expect_sweep(0, NULL, 0);
    expect_sweep(1, NULL, 1);
    expect_sweep(0, after_a_line, 130);

    gc_error error = {0};
    gc_request *request = gc_request_new("frobnicate");
    EXPECT(gc_request_run(request, &error) == GC_BAD_INPUT && error.status == GC_BAD_INPUT);
    EXPECT(strstr(error.message, "frobnicate"));
    gc_request_free(request);
}

static void help_can_be_listed(void) {
    bool has_exact = false, has_output = false;
    const gc_command_help *command;
    const gc_option_help *option;
    for (int i = 0; (command = gc_command_at(i)); i++)
        has_exact |= !strcmp(command->name, "exact") && strstr(command->examples, "gemmcheck exact");
    for (int i = 0; (option = gc_option_at("exact", i)); i++)
        has_output |= !strcmp(option->name, "output") && option->letter == 'o' && option->value;
    EXPECT(has_exact && has_output && strchr(gc_version(), '.'));
}

int main(void) {
    fill(a, M * K, 1);
    fill(b, K * N, 2);
    numbers_keep_their_names();
    one_call_writes_its_result_and_no_more();
    settings_keep_their_meaning();
    a_request_takes_arrays_of_every_type();
    a_request_takes_a_kernel_and_hooks();
    help_can_be_listed();
    return failures != 0;
}
