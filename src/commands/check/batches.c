#include "src/commands/check/batches.h"
#include "src/commands/common/batch_queue.h"
#include "src/commands/common/operand_fusion.h"
#include "src/commands/common/operands.h"
#include "src/judge/parts/likeness.h"
#include "src/report/describe.h"
#include <stdlib.h>

/* Up to this many batches, none is cleared by its likeness to another. */
enum { most_judged_in_full = 8, most_listed_batches = 1000 };
static const int64_t most_bytes_copied = 2LL << 30;

gc_signature gc_operand_types(const gc_operands *x, const gc_tensor *result) {
    gc_signature types = gc_plain_signature(x->a.type, result->type);
    if (x->is_quantised) {
        types.a = x->coded_a.encoding.type;
        types.b = x->coded_b.encoding.type;
    }
    return types;
}

static gc_judge_settings settings_for(const gc_run *run, const gc_operands *x, const gc_tensor *result) {
    gc_matrix first = gc_batch_matrix(result, 0);
    gc_signature types = gc_operand_types(x, result);
    gc_case stated = gc_stated_case(&run->options, types);
    /* The defaults of a quantised product depend on its encodings, so the judge fills them in. */
    return (gc_judge_settings){
        .allowed = x->is_quantised ? gc_stated_arithmetic(&run->options, types) : stated.allowed,
        .habits = gc_preset_habits(&run->options, types),
        .allowed_causes = run->options.allowed_causes,
        .elements = (x->offsets.data ? 1 : (double)x->batches) * (double)first.rows * (double)first.cols,
        .find_match = true,
        .text = {x->a.digits, x->b.digits, x->c.digits, result->digits, x->bias.digits,
                 .bias_type = x->bias_type},
        .alpha_imag = stated.alpha_imag,
        .beta_imag = stated.beta_imag,
        .conjugates = stated.conjugates};
}

static gc_sibling sibling_at(const void *operands, int64_t batch) {
    const gc_operands *x = operands;
    return (gc_sibling){gc_batch_rows(x, &x->a, batch), gc_batch_matrix(&x->b, batch),
                        x->c.data ? gc_batch_rows(x, &x->c, batch) : (gc_matrix){0},
                        gc_batch_fusion(x, batch).bias, gc_batch_quantisation(x, batch)};
}

/* Batches on a GPU stay there if they are too large to copy, and then no mix-up of batches is named. */
static gc_operands with_operands_on_host(gc_run *run, gc_operands x) {
    gc_tensor *all[] = {&x.a, &x.b, &x.c};
    int64_t bytes = 0;
    for (int i = 0; i < GC_COUNT(all); i++) {
        int64_t span = 1;
        for (int axis = 0; axis < all[i]->rank; axis++)
            span += (all[i]->shape[axis] - 1) * llabs(all[i]->stride[axis]);
        bytes += all[i]->data && all[i]->memory != GC_HOST ? (int64_t)gc_bytes(all[i]->type, span) : 0;
    }
    int64_t limit = run->options.memory_limit ? run->options.memory_limit : most_bytes_copied;
    for (int i = 0; i < GC_COUNT(all) && (bytes <= limit || x.offsets.data); i++)
        *all[i] = gc_on_host(run, *all[i]);
    return x;
}

/* Any other bug may be a likeness of one: a stride that is slightly off passes for a shift in the batch. */
static bool may_hide_a_mixup(const gc_judgement *j, const gc_operands *x) {
    bool near_were_tried = x->offsets.data && x->a.memory == GC_HOST && x->b.memory == GC_HOST;
    if (j->verdict < GC_REDUCED_PRECISION || x->batches <= (near_were_tried ? GC_NEAR_SIBLINGS : 1))
        return false;
    for (const gc_finding *f = j->findings; f < j->findings + j->finding_count; f++)
        if (gc_causes[f->cause].verdict != GC_BUG ? f->symptom == GC_BY_SIZE_ONLY
                                                  : !gc_is_of_a_sibling(f) && f->symptom != GC_BATCH_STRIDE)
            return true;
    return false;
}

gc_device *gc_device_for(gc_run *run, const gc_operands *x, gc_device *spare) {
    if (run->device.memory == GC_HOST || !(x->bias.data || x->activation))
        return &run->device;
    gc_device_open(spare, GC_CPU_ONLY, -1, (size_t)run->options.memory_limit, run->error);
    return spare;
}

typedef struct judging {
    gc_run *run;
    gc_device *device;
    const gc_operands *x;
    const gc_tensor *result;
    gc_judge_settings settings;
    gc_operands within_reach; /* where the siblings lie */
    gc_siblings siblings;
    gc_verdicts verdicts;
    bool has_begun;
} judging;

/* The settings of one batch. They point into this. */
typedef struct batch_settings {
    gc_judge_settings settings;
    gc_quantisation quantisation;
    gc_siblings siblings;
} batch_settings;

static const gc_judge_settings *settings_of(const judging *j, int64_t batch, batch_settings *b) {
    *b = (batch_settings){j->settings, gc_batch_quantisation(j->x, batch), j->siblings};
    b->siblings.own = batch;
    b->siblings.first_row = gc_first_row_of(&j->x->coded_a, batch);
    b->settings.quantisation = j->x->is_quantised ? &b->quantisation : NULL;
    b->settings.fusion = gc_batch_fusion(j->x, batch);
    b->settings.siblings = b->siblings.count > 1 ? &b->siblings : NULL;
    return &b->settings;
}

/* `truth` may be null. */
static void judge_batch(const judging *j, int64_t batch, const gc_truth *truth, bool searches_widely,
                        gc_judgement *judgement) {
    gc_part part = gc_batch_part(j->run, j->x, j->result, batch);
    batch_settings b;
    settings_of(j, batch, &b);
    b.siblings.searches_widely = searches_widely;
    gc_judge_with_truth(j->device, &part.problem, truth, part.d, &b.settings, judgement, j->run->error);
}

/* A wrong stride spares only the first batch. On sparse operands, a shift within one batch fits it too. */
static bool is_stride_refuted(const judging *j, int64_t batch, const gc_judgement *found) {
    int64_t last = j->x->batches - 1;
    if (found->findings[0].symptom != GC_BATCH_STRIDE || last < 2)
        return false;
    gc_judgement witness;
    judge_batch(j, batch == last ? last - 1 : last, NULL, false, &witness);
    return witness.verdict == GC_OK;
}

/* Only the diagnosis that is shown is worth this. */
static void look_closer(judging *j, int64_t batch, const gc_truth *truth, gc_judgement *found) {
    if (may_hide_a_mixup(found, &j->within_reach)) {
        j->within_reach = with_operands_on_host(j->run, j->within_reach);
        judge_batch(j, batch, truth, true, found);
    }
    if (is_stride_refuted(j, batch, found)) {
        j->siblings.share_arrays = false;
        judge_batch(j, batch, truth, true, found);
    }
}

static void judge_in_full(judging *j, int64_t batch, const gc_truth *truth, gc_judgement *part) {
    gc_verdicts *v = &j->verdicts;
    judge_batch(j, batch, truth, false, part);
    if (!j->has_begun || part->verdict > v->whole.verdict)
        look_closer(j, batch, truth, part);
    if (gc_merge_judgement(&v->whole, part, !j->has_begun))
        v->shown_batch = batch;
    j->has_begun = true;
    j->settings.find_match = v->whole.match.kind != GC_NO_MATCH;
    if (part->verdict >= GC_REDUCED_PRECISION && v->failed_count++ < most_listed_batches)
        json_array_append_new(v->failed, json_integer(batch));
}

/* Judges the first `count` batches of the queue. */
static void judge_together(judging *j, const gc_batch_queue *queue, int64_t count, gc_kinds *kinds) {
    gc_error *error = j->run->error;
    gc_arena arena = {.device = j->device};
    const double **biases = gc_new(&arena, count, sizeof *biases, error);
    for (int64_t i = 0; biases && i < count; i++)
        biases[i] = gc_batch_fusion(j->x, queue->batches[i]).bias;
    batch_settings b;
    size_t limit = j->device->memory_limit;
    j->device->memory_limit = limit / 2;
    const gc_screened_part *screened =
        gc_screen_parts(&arena, queue->parts, biases, count, settings_of(j, *queue->batches, &b), error);
    for (int64_t i = 0; screened && i < count && !gc_should_stop(j->run); i++) {
        if (j->x->batches > most_judged_in_full &&
            gc_clear_by_likeness(kinds, j->device, &queue->parts[i], &screened[i],
                                 settings_of(j, queue->batches[i], &b), &j->verdicts.whole, error))
            continue;
        gc_judgement part;
        judge_in_full(j, queue->batches[i], &screened[i].truth, &part);
        gc_note_kind(kinds, &screened[i], &part);
    }
    j->device->memory_limit = limit;
    gc_arena_free(&arena);
}

gc_verdicts gc_judge_batches(gc_run *run, const gc_operands *x, const gc_tensor *result) {
    gc_device spare;
    judging j = {
        run,
        gc_device_for(run, x, &spare),
        x,
        result,
        settings_for(run, x, result),
        *x,
        {sibling_at, &j.within_reach, x->batches, .are_groups = x->offsets.data, .share_arrays = true},
        .verdicts = {.whole = {.verdict = GC_INCONCLUSIVE, .doubt = GC_NOTHING_TESTED},
                     .failed = json_array()}};
    gc_arena arena = {0};
    gc_kinds *kinds = gc_new(&arena, 1, sizeof *kinds, run->error);
    gc_batch_queue queue = gc_open_batch_queue(&arena, run, x, result);
    gc_judgement part;
    for (int64_t taken = 0; gc_advance_batch_queue(&queue, taken);) {
        taken = x->batches > 1 ? gc_count_screenable(j.device, queue.parts, queue.count) : 0;
        if (taken)
            judge_together(&j, &queue, taken, kinds);
        else
            judge_in_full(&j, queue.batches[taken++], NULL, &part);
    }
    /* Batches with no rows have nothing to be right about, but the report needs their case. */
    if (!j.has_begun && x->batches && !gc_should_stop(run))
        judge_in_full(&j, x->offsets.data ? x->batches - 1 : 0, NULL, &part);
    gc_arena_free(&arena);
    if (j.device == &spare)
        gc_device_close(&spare);
    return j.verdicts;
}

static void describe_groups(json_t *document, const gc_operands *x, gc_verdicts *v) {
    int64_t first = gc_first_row_of(&x->coded_a, v->shown_batch);
    gc_put_integer(document, "m", x->a.shape[1]);
    gc_put_integer(document, "groups", x->batches);
    gc_put_integer(document, "group", v->shown_batch);
    json_object_set_new(document, "failed_groups", v->failed);
    if (json_is_object(json_object_get(document, "region")))
        gc_put_integer(json_object_get(document, "region"), "first_row", first);
    json_t *findings = json_object_get(document, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++)
        gc_put_integer(json_array_get(findings, i), "group", v->shown_batch);
    if (v->whole.verdict == GC_OK ? !v->whole.finding_count : v->whole.doubt == GC_NOTHING_TESTED)
        return;
    gc_sentence s = {""};
    if (v->failed_count)
        gc_append(&s, "%ld of %ld groups fail%s. ", v->failed_count, x->batches,
                  v->failed_count == 1 ? "s" : "");
    json_object_set_new(document, "explanation",
                        gc_json_text("%sThis is group %ld, counted from 0, which has rows %ld to %ld. %s",
                                     s.text, v->shown_batch, first, x->coded_a.group_ends[v->shown_batch] - 1,
                                     gc_text_at(document, "explanation")));
}

json_t *gc_describe_verdicts(const gc_run *run, const gc_operands *x, gc_verdicts *v) {
    json_t *document = gc_describe_judgement(&v->whole, run->options.allowed_causes);
    bool is_grouped = x->offsets.data;
    gc_put_integer(document, "batches", is_grouped ? 1 : x->batches);
    gc_put_integer(document, "batch", is_grouped ? 0 : v->shown_batch);
    json_object_set_new(document, "failed_batches",
                        !is_grouped       ? v->failed
                        : v->failed_count ? json_pack("[i]", 0)
                                          : json_array());
    if (is_grouped)
        describe_groups(document, x, v);
    else if (x->batches > 1 && v->failed_count)
        json_object_set_new(document, "explanation",
                            gc_json_text("%ld of %ld batches fail; this is batch %ld, counted from 0. %s",
                                         v->failed_count, x->batches, v->shown_batch,
                                         gc_text_at(document, "explanation")));
    return document;
}
