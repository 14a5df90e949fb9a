/* What running a kernel needs of a device. */
#ifndef GC_RUNNER_LAUNCH_H
#define GC_RUNNER_LAUNCH_H

#include "core/device.h"
#include "src/runner/job.h"

typedef struct gc_launch_tools {
    void *stream, *cublas, *start, *stop, *snapshot, *digest; /* made on first use */
} gc_launch_tools;

/* A copy that the kernel must wait for. */
typedef struct gc_late_copy {
    void *to;
    const void *from;
    size_t bytes;
} gc_late_copy;

/* What holds a kernel to the order of its stream. */
typedef struct gc_stream_checks {
    gc_late_copy late[GC_ROLES];
    int late_count;
    const char *result; /* if set, these bytes must be final once the stream has finished */
    size_t result_bytes;
} gc_stream_checks;

typedef struct gc_launch_ops {
    /* Calls the kernel and waits for it. */
    void (*launch)(gc_launch_tools *tools, const gc_gemm_kernel *kernel, gc_gemm_call *call,
                   const gc_stream_checks *checks, gc_outcome *outcome, gc_error *error);
    void (*close)(gc_launch_tools *tools);
    /* Writes a pattern and then its complement, and reads each back. `errors` is in the device's memory. */
    void (*test_memory)(uint64_t *words, int64_t count, uint64_t seed, gc_memory_errors *errors,
                        gc_error *error);
    /* The sum of gc_digest_term over these bytes of the device's memory. */
    uint64_t (*digest)(gc_launch_tools *tools, const char *bytes, size_t count, gc_error *error);
} gc_launch_ops;

/* For the eight bytes from `offset`, or those that are left. */
GC_INLINE uint64_t gc_digest_term(const char *bytes, size_t count, size_t offset) {
    uint64_t word = 0;
    if (count - offset >= sizeof word)
        memcpy(&word, bytes + offset, sizeof word);
    else
        memcpy(&word, bytes + offset, count - offset);
    return gc_mix(word ^ gc_mix(offset));
}

GC_INLINE gc_ending gc_ending_of(gc_call_status status) {
    return status == GC_CALL_DONE          ? GC_RAN
           : status == GC_CALL_UNSUPPORTED ? GC_UNSUPPORTED
           : status == GC_CALL_CRASHED     ? GC_CRASHED
                                           : GC_REFUSED;
}

GC_INLINE uint64_t gc_memory_pattern(int64_t index, uint64_t seed, int pass) {
    return gc_mix((uint64_t)index + seed) ^ (0 - (uint64_t)pass);
}

#endif
