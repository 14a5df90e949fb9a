#include "reference/blas_threads.h"
#include <cblas.h>
#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int users, usual_threads;

/* The OpenMP build of OpenBLAS sees for itself that it is inside a parallel region. */
static void set_threads(int count) {
    if (openblas_get_parallel() == OPENBLAS_THREAD)
        openblas_set_num_threads(count);
}

void gc_begin_serial_blas(void) {
    pthread_mutex_lock(&lock);
    if (users++ == 0) {
        usual_threads = openblas_get_num_threads();
        set_threads(1);
    }
    pthread_mutex_unlock(&lock);
}

void gc_end_serial_blas(void) {
    pthread_mutex_lock(&lock);
    if (--users == 0)
        set_threads(usual_threads);
    pthread_mutex_unlock(&lock);
}
