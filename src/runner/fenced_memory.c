#include "src/runner/fenced_memory.h"
#include <sys/mman.h>

static void unmap_on_host(gc_fenced_region region) {
    munmap(region.start - GC_FENCE_BYTES, region.bytes + 2 * GC_FENCE_BYTES);
}

static char *map_on_host(size_t bytes) {
    char *whole = mmap(NULL, bytes + 2 * GC_FENCE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (whole == MAP_FAILED)
        return NULL;
    gc_fenced_region region = {whole + GC_FENCE_BYTES, bytes};
    if (!mprotect(region.start, bytes, PROT_READ | PROT_WRITE))
        return region.start;
    unmap_on_host(region);
    return NULL;
}

static const gc_fence_ops *ops_of(const gc_device *device) {
    /* A cache line, and the widest vector. */
    static const gc_fence_ops cpu = {64, map_on_host, unmap_on_host};
    return gc_device_table(device, &cpu, "gc_cuda_fence_ops");
}

static bool reserve(gc_fenced_region *region, const gc_fence_ops *ops, size_t bytes) {
    if (region->start && bytes <= region->bytes)
        return true;
    if (region->start)
        ops->unmap(*region);
    region->bytes = (bytes / GC_FENCE_BYTES + 1) * GC_FENCE_BYTES;
    region->start = ops->map(region->bytes);
    return region->start != NULL;
}

/* A matrix moves by multiples of this, so that it stays as aligned as it was, and as misaligned. */
static size_t step_of(size_t offset, size_t usual_alignment, size_t stated_alignment) {
    int64_t lowest_bit = (int64_t)(offset & (0 - offset));
    return (size_t)gc_max(gc_min(2 * lowest_bit, (int64_t)usual_alignment), (int64_t)stated_alignment);
}

void gc_move_to_fence(gc_fenced_memory *memory, const gc_device *device, const gc_job *job, gc_role role,
                      gc_fenced_piece *piece, gc_outcome *outcome) {
    const gc_fence_ops *ops = ops_of(device);
    gc_fenced_region *region = &memory->regions[role];
    if (!reserve(region, ops, piece->bytes)) {
        outcome->unfenced = true;
        return;
    }
    size_t first = gc_first_byte(job, role), past_last = gc_past_last_byte(job, role);
    size_t step = step_of(first, ops->usual_alignment, job->alignment), slack;
    if (job->fence.side == GC_FENCE_BEFORE) {
        slack = first % step;
        *piece = (gc_fenced_piece){first - slack, job->buffers[role].end - (first - slack), region->start};
    } else {
        slack = (step - past_last % step) % step;
        piece->bytes = past_last + slack - piece->offset;
        piece->place = region->start + region->bytes - piece->bytes;
    }
    outcome->slack = slack > outcome->slack ? slack : outcome->slack;
}

void gc_fenced_memory_close(gc_fenced_memory *memory, const gc_device *device) {
    for (int i = 0; i < GC_ROLES; i++)
        if (memory->regions[i].start)
            ops_of(device)->unmap(memory->regions[i]);
    *memory = (gc_fenced_memory){0};
}
