/* Gives a battery's cases to every variant of its kernel. The failures of each family of variants make a
 * battery of their own, so that they get their causes apart from the others'. */
#ifndef GC_COMMANDS_TEST_BATTERY_VARIANTS_H
#define GC_COMMANDS_TEST_BATTERY_VARIANTS_H

#include "src/commands/test/battery/battery.h"

/* Crashes and hangs so far. Those at a fence count apart, since they rule out only the cases that have one.
 */
typedef struct gc_strikes {
    int anywhere, at_fences;
} gc_strikes;

/* A failure is of the kind of its data, unless its call did not finish, or strayed. */
enum { GC_KIND_ENDING = GC_DATA_END, GC_KIND_STRAYING, GC_FAILURE_KINDS };

typedef struct gc_variant_family {
    gc_variant_name name;
    gc_battery failures;
    gc_strikes strikes;
    int follow_ups; /* cases that were drawn like its failures */
    double seconds; /* spent on looking into its failures */
    struct gc_variant_family *next;
} gc_variant_family;

typedef struct gc_variant_record {
    gc_variant_name name;
    gc_variant_family *family;
    int64_t calls;    /* that it did not decline */
    int64_t left_out; /* cases, for its strikes or its family's */
    gc_probe latest;  /* case that it was offered for */
    double seconds;   /* of those cases, and of the ones that were drawn for its sake */
    gc_strikes strikes;
    struct {
        int count, last; /* among its family's records */
    } examined[GC_FAILURE_KINDS];
} gc_variant_record;

typedef struct gc_variant_failure {
    int index;   /* of the case */
    int variant; /* among those of the battery */
    int record;  /* among its family's */
    bool by_default;
    bool examined; /* otherwise the record is that of a like failure of the same variant */
} gc_variant_failure;

typedef struct gc_variant_battery {
    gc_battery *cases;
    gc_arena *arena;
    gc_variant_family *families;
    gc_variant_record *variants;
    gc_variant_failure *failures;
    int variant_count, variant_capacity, failure_count, failure_capacity;
    int sought;                /* from 1, the variant that the running case was drawn for; 0: none */
    int64_t unlisted_failures; /* of fresh cases, where they were like many before them */
    double seconds;            /* spent on running cases */
} gc_variant_battery;

/* From here on, `cases` runs on every variant. A case that some of them fail counts as passed for now. */
void gc_start_variants(gc_variant_battery *variants, gc_battery *cases, gc_arena *arena);

/* Once the families' causes are settled, gives each case the gravest fate that a variant met on it. */
void gc_settle_variant_cases(gc_variant_battery *variants, gc_cause_set allowed);

static inline const gc_probe_record *gc_record_of_failure(const gc_variant_battery *variants,
                                                          const gc_variant_failure *failure) {
    return &variants->variants[failure->variant].family->failures.records[failure->record];
}

#endif
