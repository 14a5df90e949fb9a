/* Fits operands together by the rules of NumPy's matmul: vectors, batches and broadcasting. */
#ifndef GC_COMMANDS_COMMON_SHAPES_H
#define GC_COMMANDS_COMMON_SHAPES_H

#include "src/commands/common/coded_operand.h"

/* The operands that the user gave, as files or arrays, with transposition, vectors and batches resolved. */
typedef struct gc_operands {
    gc_tensor a, b, c, d, expected; /* of rank 2 + batch_rank, broadcast; data is null where there is none */
    int batch_rank;
    int64_t batches;
    gc_tensor result_shape; /* rank and shape of the product as NumPy would give it */
    json_t *notes;          /* sentences on what was assumed; belongs to the caller */
    gc_coded_operand coded_a, coded_b;
    gc_tensor bias;    /* a packed row of f64 for each batch */
    gc_type bias_type; /* which a text of it was rounded to */
    gc_activation activation;
    gc_tensor offsets; /* as given. The groups are then the batches, and share A, C and D. */
    gc_tensor given_d_scale;
    double d_scale;
    bool may_stay_on_gpu; /* nothing but the judge or the exact product reads them */
    bool is_quantised;    /* then a and b hold decoded values, and d and expected hold codes */
} gc_operands;

/* Turns every tensor into a view of the same batch shape, followed by rows and columns. */
void gc_fit_shapes(const gc_options *options, gc_operands *operands, gc_error *error);

/* A tensor with the shape of operands->result_shape, as such a view. */
gc_tensor gc_as_result(const gc_operands *operands, gc_tensor tensor, const char *name, gc_error *error);

/* A batch's part of A, C or a result. */
static inline gc_matrix gc_batch_rows(const gc_operands *operands, const gc_tensor *tensor, int64_t batch) {
    return gc_rows_of_batch(&operands->coded_a, gc_batch_matrix(tensor, batch), batch);
}

/* Whether the products take longer on the CPU than a GPU takes to start. */
bool gc_is_worth_a_gpu(const gc_operands *operands);

#endif
