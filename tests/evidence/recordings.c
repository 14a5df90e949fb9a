/* Reads what tests/record.c wrote, and makes the operands again. */
#include "tests/evidence.h"
#include <glob.h>
#include <stdlib.h>

static const char *text_of(const json_t *line, const char *key) {
    const char *text = json_string_value(json_object_get(line, key));
    return text ? text : "";
}

static double number_of(const json_t *line, const char *key) {
    return json_number_value(json_object_get(line, key));
}

static void read_corner(specimen *s, const json_t *line) {
    int data = 0;
    while (data < GC_DISTRIBUTION_END && strcmp(data_name(data), text_of(line, "dist")) != 0)
        data++;
    gc_recipe *r = &s->recipe;
    *r = (gc_recipe){
        {(int64_t)number_of(line, "rows"), (int64_t)number_of(line, "cols"), (int64_t)number_of(line, "k")},
        gc_type_named(text_of(line, "type")),
        gc_type_named(text_of(line, "out_type")),
        .seed = (uint64_t)number_of(line, "seed"),
        .alpha = number_of(line, "alpha"),
        .beta = number_of(line, "beta")};
    gc_arithmetic allowed = {.math = strcmp(text_of(line, "math"), "tf32") ? GC_MATH_IEEE : GC_MATH_TF32,
                             .accumulate = gc_type_named(text_of(line, "accumulate")),
                             .reduction = gc_type_named(text_of(line, "reduction"))};
    s->order.arithmetic = gc_resolve_arithmetic(allowed, r->type);
    const char *bits = text_of(line, "bits");
    int digits = 2 * (int)gc_type_size(r->out_type);
    if (data == GC_DISTRIBUTION_END || (int64_t)strlen(bits) != r->shape.m * r->shape.n * digits)
        gc_fail(&s->error, GC_BAD_INPUT, "the recording with seed %llu is damaged",
                (unsigned long long)r->seed);
    s->d = gc_new_matrix(&s->arena, GC_HOST, r->out_type, r->shape.m, r->shape.n, &s->error);
    if (gc_failed(&s->error))
        return;
    make_operands(s, data);
    for (int64_t i = 0; i < r->shape.m * r->shape.n; i++) {
        char word[17] = "";
        memcpy(word, bits + i * digits, (size_t)digits);
        gc_store(s->d.data, r->out_type, i, gc_decode(strtoull(word, NULL, 16), r->out_type));
    }
    r->shape.m = (int64_t)number_of(line, "m");
    r->shape.n = (int64_t)number_of(line, "n");
    /* A row of C is one line, whose entries may depend on its length. */
    gc_matrix c =
        gc_new_matrix(&s->arena, GC_HOST, r->out_type, s->d.rows, r->beta != 0 ? r->shape.n : 0, &s->error);
    gc_generate(s->arena.device, c, (gc_source){r->distribution, GC_OPERAND_C, r->seed}, &s->error);
    if (r->beta != 0)
        s->problem.c = gc_block(c, 0, 0, s->d.rows, s->d.cols);
}

static void read_file(const char *path, json_t *calls, gc_error *error) {
    FILE *file = fopen(path, "r");
    json_t *head = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL), *line;
    int count = 0;
    for (; (line = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL)); count++) {
        json_object_set(line, "head", head);
        json_object_set_new(line, "file", json_string(strrchr(path, '/') + 1));
        json_array_append_new(calls, line);
    }
    if (!file || !feof(file))
        gc_fail(error, GC_BAD_INPUT, "cannot read line %d of %s", count + 2, path);
    json_decref(head);
    if (file)
        fclose(file);
}

json_t *read_recordings(gc_error *error) {
    glob_t files = {0};
    json_t *calls = json_array();
    glob(GC_DATA_FOLDER "/*.jsonl", 0, NULL, &files);
    for (size_t i = 0; i < files.gl_pathc; i++)
        read_file(files.gl_pathv[i], calls, error);
    globfree(&files);
    return calls;
}

recording open_recording(gc_device *cpu, const json_t *call) {
    const json_t *head = json_object_get(call, "head");
    recording r = {.corner.arena.device = cpu,
                   .kernel = text_of(call, "kernel"),
                   .file = text_of(call, "file"),
                   .hardware = text_of(head, "hardware"),
                   .command = text_of(head, "command")};
    read_corner(&r.corner, call);
    return r;
}

int visit_recordings(gc_device *cpu, void (*visit)(recording *, void *), void *user, gc_error *error) {
    json_t *calls = read_recordings(error);
    size_t count = 0;
    for (; count < json_array_size(calls) && !gc_failed(error); count++) {
        recording r = open_recording(cpu, json_array_get(calls, count));
        if (!gc_failed(&r.corner.error))
            visit(&r, user);
        *error = r.corner.error;
        gc_arena_free(&r.corner.arena);
    }
    json_decref(calls);
    return (int)count;
}

bool confirms_dropped_terms(gc_device *device, specimen *s, const gc_finding *finding) {
    if (finding->cause != GC_K_TERMS_DROPPED || finding->first + finding->count != s->problem.a.cols)
        return false;
    specimen shorter = *s;
    shorter.problem.a.cols = shorter.problem.b.rows = finding->first;
    return judge_specimen(device, &shorter, false).verdict == GC_OK;
}
