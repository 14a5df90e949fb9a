#include "src/problem/decode.h"
#include "core/walk.h"
#include "src/problem/decoding.h"

const char *const gc_packing_names[GC_AWQ + 1] = {
    [GC_UNPACKED] = "none", [GC_NIBBLES] = "nibbles", [GC_GPTQ] = "gptq", [GC_AWQ] = "awq"};

void gc_unpack(gc_matrix codes, gc_matrix words, int per_word, gc_type type, gc_packing packing) {
    int bits = gc_type_bits(type);
    unsigned mask = (1U << bits) - 1;
    double number_of[256];
    for (unsigned code = 0; code <= mask; code++)
        number_of[code] = gc_decode(code, type);
    bool by_columns = llabs(words.row_stride) < llabs(words.col_stride);
    int64_t outer = by_columns ? words.cols : words.rows, inner = by_columns ? words.rows : words.cols;
#pragma omp parallel for if (gc_worth_threads(words))
    for (int64_t i = 0; i < outer; i++)
        for (int64_t j = 0; j < inner; j++) {
            int64_t row = by_columns ? j : i, col = by_columns ? i : j;
            uint64_t word = (uint64_t)(int64_t)gc_get(&words, row, col);
            for (int place = 0; place < per_word; place++) {
                int64_t to = col * per_word + (packing == GC_AWQ ? gc_awq_column(place) : place);
                if (to < codes.cols)
                    gc_set(&codes, row, to, number_of[word >> bits * place & mask]);
            }
        }
}

static bool decode_one(const gc_matrix *values, const gc_matrix *codes, const gc_scales *s, int64_t line,
                       int64_t k) {
    return gc_store_decoded(values, line, k, gc_get(codes, line, k), gc_zero_at(s, line, k),
                            gc_scale_at(s, line, k), s->encoding.tensor_scale);
}

bool gc_decode_values(gc_matrix values, gc_matrix codes, const gc_scales *scales) {
    bool by_terms = llabs(values.row_stride) < llabs(values.col_stride), exact = true;
    int64_t outer = by_terms ? values.cols : values.rows, inner = by_terms ? values.rows : values.cols;
#pragma omp parallel for reduction(&& : exact) if (gc_worth_threads(values))
    for (int64_t i = 0; i < outer; i++)
        for (int64_t j = 0; j < inner && (exact || values.type == GC_F64); j++)
            exact = decode_one(&values, &codes, scales, by_terms ? j : i, by_terms ? i : j) && exact;
    return exact;
}

/* An entry that repeats is sent once. */
static gc_matrix table_on_gpu(gc_arena *arena, gc_matrix table, gc_error *error) {
    gc_matrix sent = gc_matrix_in(
        arena, GC_DEVICE,
        gc_block(table, 0, 0, table.row_stride ? table.rows : 1, table.col_stride ? table.cols : 1), error);
    sent.row_stride = table.row_stride ? sent.row_stride : 0;
    sent.col_stride = table.col_stride ? sent.col_stride : 0;
    return sent;
}

bool gc_decode_on_gpu(gc_device *device, gc_matrix values, gc_matrix codes, const gc_scales *s,
                      gc_error *error) {
    void (*decode)(gc_matrix, gc_matrix, const gc_decoding *, int *, gc_error *) =
        gc_device_table(device, NULL, "gc_cuda_decode");
    gc_arena arena = {.device = device};
    gc_decoding decoding = {table_on_gpu(&arena, s->scales, error), table_on_gpu(&arena, s->zeros, error),
                            s->encoding.block_lines, s->encoding.block_terms, s->encoding.tensor_scale};
    int *is_rounded = gc_new_on_device(&arena, 1, sizeof *is_rounded, error);
    decode(values, codes, &decoding, is_rounded, error);
    is_rounded = gc_download(&arena, is_rounded, 1, sizeof *is_rounded, error);
    bool exact = is_rounded && !*is_rounded;
    gc_arena_free(&arena);
    return exact;
}
