/* The kernel plug-in ABI. A plug-in is a shared library that exports gemmcheck_plugin; it links nothing of
 * gemmcheck's. The built-in kernels are plug-ins too. */
#ifndef GEMMCHECK_PLUGIN_H
#define GEMMCHECK_PLUGIN_H

#include <gemmcheck/matrix.h>

#define GC_PLUGIN_ABI 1

/* One product to compute: d = alpha·a·b + beta·c. Every buffer belongs to the caller. Each matrix has a row
 * or column stride of 1. Unless the kernel has GC_SEPARATE_D, c and d are the same view. */
typedef struct gc_call {
    int64_t m, n, k;
    double alpha, beta;
    gc_matrix a, b, c, d;
    gc_arithmetic allowed; /* what the user permits; a kernel need not use it */
    void *stream;          /* a cudaStream_t, with GC_USES_STREAM */
    void *cublas;          /* a cublasHandle_t on that stream, with GC_USES_CUBLAS */
    void *workspace;       /* scratch of unspecified contents, with GC_USES_WORKSPACE */
    size_t workspace_bytes;
    char *message; /* room for the reason of GC_CALL_FAILED or GC_CALL_UNSUPPORTED */
    size_t message_bytes;
} gc_call;

typedef enum gc_call_status {
    GC_CALL_DONE,        /* done, or queued on its stream: the default one, without GC_USES_STREAM */
    GC_CALL_UNSUPPORTED, /* not a problem this kernel claims to solve; nothing was written */
    GC_CALL_FAILED,      /* a refused launch, or another error */
    GC_CALL_CRASHED      /* a failure that this process does not recover from */
} gc_call_status;

/* What a kernel takes. What it does not claim is never varied. */
enum {
    GC_TAKES_ALPHA = 1 << 0, /* otherwise alpha is 1 */
    GC_TAKES_BETA = 1 << 1,  /* otherwise beta is 0 */
    GC_TAKES_LDA = 1 << 2,   /* otherwise the operand is packed */
    GC_TAKES_LDB = 1 << 3,
    GC_TAKES_LDC = 1 << 4,
    GC_TAKES_TRANSPOSES = 1 << 5, /* each matrix may be row- or column-major; otherwise as in column_major */
    GC_SEPARATE_D = 1 << 6,
    GC_USES_STREAM = 1 << 7,
    GC_USES_CUBLAS = 1 << 8,
    GC_USES_WORKSPACE = 1 << 9,
    GC_TAKES_EVERYTHING = (1 << 6) - 1
};

enum { GC_COLUMN_MAJOR_A = 1, GC_COLUMN_MAJOR_B = 2, GC_COLUMN_MAJOR_C = 4 };

/* The bit of gc_kernel.types for one pair of input and output types. */
#define GC_TYPES(input, output) (1ULL << (8 * ((input)-1) + (output)-1))

typedef struct gc_kernel {
    const char *name;
    gc_call_status (*run)(const gc_call *call, void *user);
    void *user;
    gc_memory memory; /* where the kernel wants its matrices */
    unsigned features;
    unsigned column_major;
    uint64_t types;
} gc_kernel;

typedef struct gc_plugin {
    int abi; /* GC_PLUGIN_ABI */
    int kernel_count;
    const gc_kernel *kernels;
} gc_plugin;

/* A call in the terms of column-major BLAS. A row-major result is computed as its transpose, Bᵀ·Aᵀ. */
typedef struct gc_blas_call {
    int m, n, k, lda, ldb, ldc;
    bool transpose_a, transpose_b;
    const void *a, *b;
} gc_blas_call;

GC_INLINE bool gc_is_column_major(gc_matrix m) {
    return m.row_stride == 1 && (m.col_stride != 1 || m.cols > 1);
}

GC_INLINE int gc_leading_dimension(gc_matrix m) {
    bool by_columns = gc_is_column_major(m);
    int64_t stride = by_columns ? m.col_stride : m.row_stride;
    return stride > 1 ? (int)stride : 1;
}

GC_INLINE gc_blas_call gc_as_blas(const gc_call *call) {
    bool swap = !gc_is_column_major(call->d);
    gc_matrix a = swap ? call->b : call->a, b = swap ? call->a : call->b;
    gc_blas_call blas = {(int)(swap ? call->n : call->m),
                         (int)(swap ? call->m : call->n),
                         (int)call->k,
                         gc_leading_dimension(a),
                         gc_leading_dimension(b),
                         gc_leading_dimension(call->d),
                         gc_is_column_major(a) == swap,
                         gc_is_column_major(b) == swap,
                         a.data,
                         b.data};
    return blas;
}

/* The entry point. What it returns must stay valid while the library is loaded. */
GC_API const gc_plugin *gemmcheck_plugin(void);

#endif
