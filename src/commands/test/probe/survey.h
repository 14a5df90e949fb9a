/* Runs one probe on every variant that the kernel has for it. */
#ifndef GC_COMMANDS_TEST_PROBE_SURVEY_H
#define GC_COMMANDS_TEST_PROBE_SURVEY_H

#include "src/commands/test/probe/prober.h"

typedef struct gc_surveyed_variant {
    gc_variant_name name;
    bool by_default, left_out;
    int calls;
    gc_probe_result *seen; /* of its first call that was not plainly right; null if there was none */
} gc_surveyed_variant;

typedef struct gc_variant_survey {
    gc_surveyed_variant *variants;
    int count;          /* 0 if the kernel has none, or failed to list them */
    gc_metrics metrics; /* of the first result that was right */
    double envelope_share;
} gc_variant_survey;

typedef bool gc_variant_filter(void *user, const gc_probe *probe, const gc_variant_name *name);

/* A probe that names a variant runs on that one alone. The arena holds the survey. */
gc_variant_survey gc_run_survey(gc_prober *prober, const gc_probe *probe, gc_variant_filter *leaves_out,
                                void *user, gc_arena *arena);

/* For a probe that names its variant: the kernel's own program for the call, or "". It lasts until the next
 * call. */
const char *gc_program_of(gc_prober *prober, const gc_probe *probe, bool *by_default);

#endif
