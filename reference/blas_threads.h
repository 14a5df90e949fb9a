/* gemmcheck gives each of its threads a tile, so OpenBLAS must not start threads of its own meanwhile. */
#ifndef GC_REFERENCE_BLAS_THREADS_H
#define GC_REFERENCE_BLAS_THREADS_H

/* Calls pair up, and may overlap across threads. The last end restores what the first begin found. */
void gc_begin_serial_blas(void);
void gc_end_serial_blas(void);

#endif
