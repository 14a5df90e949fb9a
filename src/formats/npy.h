/* The bytes of an .npy file, for the writers of .npy and .npz. */
#ifndef GC_FORMATS_NPY_H
#define GC_FORMATS_NPY_H

#include "src/formats/tensor.h"

typedef struct gc_npy_image {
    void *header, *data; /* the data is the tensor's own if that is already in C order */
    size_t header_size, data_size;
} gc_npy_image;

gc_npy_image gc_npy_image_of(gc_arena *arena, const gc_tensor *tensor, gc_error *error);

#endif
