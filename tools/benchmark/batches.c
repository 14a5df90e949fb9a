#include "tools/benchmark/benchmark.h"

enum { usual_parts = 256 };

typedef struct times {
    double check, exact;
} times;

static times time_requests(job j) {
    multiply(&j);
    bool is_on_cpu = j.d.memory == GC_HOST, is_usual = j.workload.gemm.what.parts <= usual_parts;
    j.runs = is_on_cpu ? 3 : 9;
    times t = {median(&j, check_request), is_usual ? median(&j, exact_request) : 0};
    gc_arena_free(&j.arena);
    return t;
}

static times time_plain(gc_runner *library, gc_shape shape) {
    return time_requests(start(library, shape, GC_F32, GC_NORMAL));
}

static times time_parts(gc_runner *library, gc_shape shape, gc_grouping grouping, int64_t parts) {
    gc_case what = gc_plain_case(shape, GC_F32, GC_F32);
    what.types.form.grouping = grouping;
    what.parts = parts;
    return time_requests(start_case(library, what, GC_NORMAL));
}

/* The rows of one product, given as batches. */
static times time_sharing_b(gc_runner *library, gc_shape shape, int64_t parts) {
    job j = start(library, (gc_shape){parts * shape.m, shape.n, shape.k}, GC_F32, GC_NORMAL);
    gc_gemm *gemm = &j.workload.gemm;
    gemm->what.shape = shape;
    gemm->what.types.form.grouping = GC_BATCHED;
    gemm->what.parts = parts;
    gemm->matrices[GC_A].rows = shape.m;
    gemm->strides[GC_A] = shape.m * gemm->matrices[GC_A].row_stride;
    return time_requests(j);
}

static void rows(const gc_runner *library, const char *work, times t, const char *beside, times other) {
    const char *place = library->device->memory == GC_HOST ? "CPU" : "GPU";
    char text[128];
    snprintf(text, sizeof text, "`check`, %s, %s", place, work);
    row(text, "f32", t.check, beside, other.check);
    row("… `exact`", "f32", t.exact, beside, other.exact);
}

static void ten_times(times more, times usual) {
    row("… `check` of ten times as many", "f32", more.check, "256 of them", usual.check);
}

void time_batches(gc_runner *library) {
    const gc_shape decoding = {4, 4096, 4096}, head = {128, 128, 64}, expert = {16, 512, 1024};
    times t = time_sharing_b(library, decoding, usual_parts);
    rows(library, "256 batches of 4×4096×4096 that share B", t, "the same rows flattened",
         time_plain(library, (gc_shape){usual_parts * decoding.m, decoding.n, decoding.k}));
    ten_times(time_sharing_b(library, decoding, 10 * usual_parts), t);

    /* Beside each is one product with as many terms, and about as many bytes of operands. */
    t = time_parts(library, head, GC_BATCHED, usual_parts);
    rows(library, "256 batches of 128×128×64", t, "128×128×16384",
         time_plain(library, (gc_shape){head.m, head.n, usual_parts * head.k}));
    ten_times(time_parts(library, head, GC_BATCHED, 10 * usual_parts), t);

    times wide = time_plain(library, (gc_shape){expert.m, usual_parts * expert.n, expert.k});
    rows(library, "256 batches of 16×512×1024", time_parts(library, expert, GC_BATCHED, usual_parts),
         "16×131072×1024", wide);
    gc_shape all = {usual_parts * expert.m, expert.n, expert.k};
    t = time_parts(library, all, GC_GROUPED, usual_parts);
    rows(library, "256 ragged groups, 4096×512×1024 in all", t, "16×131072×1024", wide);
    all.m *= 10;
    ten_times(time_parts(library, all, GC_GROUPED, 10 * usual_parts), t);
}
