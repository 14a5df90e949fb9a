#include "src/commands/common/tensors.h"
#include "core/walk.h"

gc_tensor_text gc_shape_text_of(const gc_tensor *t) {
    gc_tensor_text s = {"a scalar"};
    for (int i = 0, length = 0; i < t->rank; i++)
        length +=
            snprintf(s.text + length, sizeof s.text - (size_t)length, "%s%ld", i ? "×" : "", t->shape[i]);
    return s;
}

/* Saturates, since a view with strides of zero can have any shape. */
static int64_t product_of_axes(const gc_tensor *t, int axes) {
    int64_t count = 1;
    for (int i = 0; i < axes; i++)
        if (__builtin_mul_overflow(count, t->shape[i], &count))
            count = INT64_MAX;
    return count;
}

int64_t gc_tensor_size(const gc_tensor *t) {
    return product_of_axes(t, t->rank);
}

int64_t gc_tensor_batches(const gc_tensor *t) {
    return product_of_axes(t, t->rank - 2);
}

gc_tensor gc_transposed_if(gc_tensor t, bool wanted) {
    gc_tensor view = t;
    for (int i = 1; wanted && t.rank >= 2 && i <= 2; i++) {
        view.shape[t.rank - i] = t.shape[t.rank - 3 + i];
        view.stride[t.rank - i] = t.stride[t.rank - 3 + i];
    }
    return view;
}

gc_tensor gc_with_axis(gc_tensor t, int at) {
    for (int i = t.rank++; i > at; i--) {
        t.shape[i] = t.shape[i - 1];
        t.stride[i] = t.stride[i - 1];
    }
    t.shape[at] = t.stride[at] = 1;
    return t;
}

bool gc_broadcast(gc_tensor *t, const gc_tensor *like, int kept) {
    while (t->rank < like->rank)
        *t = gc_with_axis(*t, 0);
    for (int i = 0; i < like->rank - kept; i++)
        if (t->shape[i] != like->shape[i]) {
            if (t->shape[i] != 1)
                return false;
            t->shape[i] = like->shape[i];
            t->stride[i] = 0;
        }
    return t->rank == like->rank;
}

/* Of item `index`, counted in C order over the first `axes` axes. */
static int64_t offset_of(const gc_tensor *t, int axes, int64_t index) {
    int64_t offset = 0;
    for (int i = axes - 1; i >= 0; index /= gc_max(t->shape[i--], 1))
        offset += index % gc_max(t->shape[i], 1) * t->stride[i];
    return offset;
}

gc_matrix gc_batch_matrix(const gc_tensor *t, int64_t batch) {
    return (gc_matrix){(char *)t->data + gc_byte_offset(t->type, offset_of(t, t->rank - 2, batch)),
                       t->type,
                       t->memory,
                       t->shape[t->rank - 2],
                       t->shape[t->rank - 1],
                       t->stride[t->rank - 2],
                       t->stride[t->rank - 1]};
}

/* An axis that repeats counts as the outermost. */
static int64_t spacing_of(const gc_tensor *t, int axis) {
    return t->stride[axis] ? llabs(t->stride[axis]) : INT64_MAX;
}

/* The place of an axis in memory, from 0 for the outermost. */
static int place_of(const gc_tensor *t, int axis) {
    int place = 0;
    for (int other = 0; other < t->rank; other++)
        place += spacing_of(t, other) > spacing_of(t, axis) ||
                 (spacing_of(t, other) == spacing_of(t, axis) && other < axis);
    return place;
}

/* A view with its axes in the order that they have in memory, and at least one. */
static gc_tensor in_storage_order(const gc_tensor *t) {
    gc_tensor view = *t;
    for (int axis = 0; axis < t->rank; axis++) {
        view.shape[place_of(t, axis)] = t->shape[axis];
        view.stride[place_of(t, axis)] = t->stride[axis];
    }
    return t->rank ? view : gc_with_axis(view, 0);
}

gc_tensor gc_new_tensor_in(gc_run *run, gc_memory memory, const gc_tensor *like, gc_type type) {
    gc_tensor t = *like;
    t.type = type;
    t.memory = memory;
    if (memory == GC_DEVICE)
        gc_run_device(run, true);
    t.data = gc_allocate(&run->arena, memory, gc_tensor_size(like), gc_type_size(type), run->error);
    for (int axis = 0; t.data && axis < t.rank; axis++) {
        t.stride[axis] = 1;
        for (int inner = 0; gc_tensor_size(like) && inner < t.rank; inner++)
            if (place_of(like, inner) > place_of(like, axis))
                t.stride[axis] *= t.shape[inner];
    }
    return t;
}

gc_tensor gc_on_host(gc_run *run, gc_tensor t) {
    if (t.data && t.memory != GC_HOST && gc_tensor_size(&t)) {
        int64_t lowest = 0, highest = 0;
        for (int i = 0; i < t.rank; i++)
            *(t.stride[i] < 0 ? &lowest : &highest) += (t.shape[i] - 1) * t.stride[i];
        int64_t first = gc_byte_offset(t.type, lowest),
                bytes = (int64_t)gc_bytes(t.type, highest + 1) - first;
        gc_device *device = gc_run_device(run, true);
        char *copy = gc_allocate(&run->arena, GC_HOST, bytes, 1, run->error);
        if (copy)
            device->ops->copy(copy, (char *)t.data + first, (size_t)bytes, run->error);
        t.data = gc_failed(run->error) ? NULL : copy - first;
    }
    t.memory = GC_HOST;
    return t;
}

gc_tensor gc_converted(gc_run *run, const gc_tensor *tensor, gc_type type) {
    gc_tensor on_host = gc_on_host(run, *tensor), from = in_storage_order(&on_host);
    gc_tensor to = gc_new_tensor_like(run, tensor, type);
    int last = from.rank - 1;
    int64_t size = to.data ? gc_tensor_size(&to) : 0, length = from.shape[last];
    int64_t runs = size ? size / length : 0;
#pragma omp parallel for if (size > 1 << 18)
    for (int64_t i = 0; i < runs; i++)
        for (int64_t j = 0, start = offset_of(&from, last, i); j < length; j++)
            gc_store_complex(to.data, type, i * length + j,
                             gc_load_complex(from.data, from.type, start + j * from.stride[last]));
    return to;
}

static bool holds(gc_type type, double value) {
    double rounded = gc_round(value, type);
    return rounded == value || (isnan(rounded) && isnan(value));
}

bool gc_find_misfit(const gc_tensor *tensor, gc_type type, double *value) {
    gc_tensor t = in_storage_order(tensor);
    int last = t.rank - 1;
    for (int64_t i = 0, runs = t.data && t.shape[last] ? product_of_axes(&t, last) : 0; i < runs; i++)
        for (int64_t j = 0, start = offset_of(&t, last, i); j < t.shape[last]; j++) {
            gc_complex z = gc_load_complex(t.data, t.type, start + j * t.stride[last]);
            if (!holds(gc_part_type(type), *value = z.re) ||
                (gc_is_complex(t.type) && !holds(gc_part_type(type), *value = z.im)))
                return true;
        }
    return false;
}
