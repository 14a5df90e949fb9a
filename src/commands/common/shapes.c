#include "src/commands/common/shapes.h"

static int64_t rows_of(const gc_tensor *t) {
    return t->shape[t->rank - 2];
}

static int64_t cols_of(const gc_tensor *t) {
    return t->shape[t->rank - 1];
}

static gc_tensor product_shape(const gc_operands *x) {
    gc_tensor shape = x->a;
    shape.shape[shape.rank - 1] = cols_of(&x->b);
    shape.shape[0] = x->offsets.data ? 1 : shape.shape[0];
    return shape;
}

/* Axes of length 1 may come and go, so that a vector can be saved as a row, a column or neither. */
static bool reshape(gc_tensor *t, const gc_tensor *like) {
    gc_tensor view = *t;
    int from = 0;
    for (int i = 0; i <= like->rank; i++) {
        while (from < t->rank && t->shape[from] == 1)
            from++;
        if (i == like->rank)
            break;
        if (like->shape[i] != 1 && (from == t->rank || t->shape[from] != like->shape[i]))
            return false;
        view.shape[i] = like->shape[i];
        view.stride[i] = like->shape[i] == 1 ? 1 : t->stride[from++];
    }
    view.rank = like->rank;
    bool fits = from == t->rank;
    *t = fits ? view : *t;
    return fits;
}

gc_tensor gc_as_result(const gc_operands *x, gc_tensor tensor, const char *name, gc_error *error) {
    gc_tensor whole = product_shape(x), flipped = gc_transposed_if(tensor, true);
    if (tensor.data && !reshape(&tensor, &whole))
        gc_fail(error, GC_BAD_INPUT, "%s is %s, but A·B is %s%s", name, gc_shape_text_of(&tensor).text,
                gc_shape_text_of(&x->result_shape).text,
                reshape(&flipped, &whole) ? "; if it is stored transposed, pass --transpose-d" : "");
    return tensor;
}

static void fit_factors(gc_operands *x, gc_error *error) {
    const gc_tensor a = x->a, b = x->b;
    if (!a.rank || !b.rank) {
        gc_fail(error, GC_BAD_INPUT, "%s is a scalar, not a vector or matrix", a.rank ? "B" : "A");
        return;
    }
    x->a = a.rank == 1 ? gc_with_axis(a, 0) : a;
    x->b = b.rank == 1 ? gc_with_axis(b, 1) : b;
    /* Text cannot say that it holds a vector. */
    x->b = gc_transposed_if(x->b, b.typing == GC_DECIMALS && rows_of(&x->b) == 1 &&
                                      cols_of(&x->b) == cols_of(&x->a));
    x->a = gc_transposed_if(x->a, a.typing == GC_DECIMALS && cols_of(&x->a) == 1 && rows_of(&x->b) != 1);
    if (cols_of(&x->a) != rows_of(&x->b))
        gc_fail(error, GC_BAD_INPUT, "A is %s and B is %s, so their K differs%s", gc_shape_text_of(&a).text,
                gc_shape_text_of(&b).text,
                cols_of(&x->a) == cols_of(&x->b)
                    ? "; if B is stored transposed, as a Linear layer's weight is, pass --transpose-b"
                : rows_of(&x->a) == rows_of(&x->b) ? "; if A is stored transposed, pass --transpose-a"
                                                   : "");
    if (x->offsets.data && (a.rank != 2 || b.rank != 3))
        gc_fail(error, GC_BAD_INPUT, "A is %s and B is %s, but with offsets A must be M×K, and B G×K×N",
                gc_shape_text_of(&a).text, gc_shape_text_of(&b).text);
    gc_tensor batch = x->a;
    while (batch.rank < x->b.rank)
        batch = gc_with_axis(batch, 0);
    for (int i = 0, lead = batch.rank - x->b.rank; i < x->b.rank - 2; i++)
        batch.shape[lead + i] = batch.shape[lead + i] == 1 ? x->b.shape[i] : batch.shape[lead + i];
    if (!gc_broadcast(&x->a, &batch, 2) || !gc_broadcast(&x->b, &batch, 2))
        gc_fail(error, GC_BAD_INPUT, "A is %s and B is %s, so their batches do not broadcast",
                gc_shape_text_of(&a).text, gc_shape_text_of(&b).text);
    x->batch_rank = batch.rank - 2;
    x->result_shape = product_shape(x);
    x->result_shape.rank = x->offsets.data ? 0 : x->batch_rank;
    if (a.rank > 1)
        x->result_shape.shape[x->result_shape.rank++] = rows_of(&x->a);
    if (b.rank > 1)
        x->result_shape.shape[x->result_shape.rank++] = cols_of(&x->b);
    x->batches = 1;
    for (int i = 0; i < x->batch_rank; i++)
        if (__builtin_mul_overflow(x->batches, batch.shape[i], &x->batches) || x->batches > GC_MAX_SIZE)
            gc_fail(error, GC_BAD_INPUT, "too many batches: the limit is %d", GC_MAX_SIZE);
}

void gc_fit_shapes(const gc_options *o, gc_operands *x, gc_error *error) {
    x->a = gc_transposed_if(x->a, o->transpose_a);
    x->b = gc_transposed_if(x->b, o->transpose_b);
    fit_factors(x, error);
    if (gc_failed(error))
        return;
    x->d = gc_as_result(x, gc_transposed_if(x->d, o->transpose_d), "D", error);
    x->expected =
        gc_as_result(x, gc_transposed_if(x->expected, o->transpose_d), "the expected result", error);
    gc_tensor whole = product_shape(x), c = x->c = gc_transposed_if(x->c, o->transpose_d);
    if (!c.data || reshape(&x->c, &whole) || gc_broadcast(&x->c, &whole, 0))
        return;
    x->c = gc_transposed_if(c, true);
    if (c.typing != GC_DECIMALS || cols_of(&c) != 1 || !gc_broadcast(&x->c, &whole, 0))
        gc_fail(error, GC_BAD_INPUT, "C is %s, which does not broadcast to A·B's %s",
                gc_shape_text_of(&c).text, gc_shape_text_of(&x->result_shape).text);
}

bool gc_is_worth_a_gpu(const gc_operands *x) {
    return !x->bias.data && !x->activation &&
           (x->offsets.data ? 1 : (double)x->batches) * (double)rows_of(&x->a) * (double)cols_of(&x->b) *
                   (double)(cols_of(&x->a) + 256) >
               4e9;
}
