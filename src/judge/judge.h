/* The one judge: is a result's error rounding, or a fault, and which? docs/judge.md explains the method. It
 * returns plain data, and knows nothing of where a result came from. */
#ifndef GC_JUDGE_JUDGE_H
#define GC_JUDGE_JUDGE_H

#include "src/judge/hypotheses/finding.h"
#include "src/judge/match/match.h"
#include "src/judge/settings.h"
#include "src/judge/settle/settle.h"
#include "src/problem/encoding.h"

typedef enum gc_doubt {
    GC_NO_DOUBT,
    GC_NOTHING_TESTED,
    GC_NOISE_AS_LARGE_AS_ANSWER,
    GC_TOO_FEW_DIGITS,
    GC_UNPROVEN_REQUANTISING
} gc_doubt;

/* Kinds of fault that these operands would hide. */
enum {
    GC_BLIND_CONSTANT = 1,
    GC_BLIND_ONE_TERM = 2,
    GC_BLIND_SQUARE = 4,
    GC_BLIND_SHORT_INPUTS = 8,
    GC_BLIND_NON_FINITE = 16,
    GC_BLIND_FLATTENED = 32
};

enum { GC_WORST_SHOWN = 5 };

typedef struct gc_judgement {
    gc_verdict verdict;
    gc_doubt doubt;
    int finding_count, worst_count;
    gc_finding findings[GC_MAX_FINDINGS]; /* the gravest first */
    gc_element worst[GC_WORST_SHOWN];
    unsigned worst_parts[GC_WORST_SHOWN]; /* of a complex result: GC_REAL_PART or GC_IMAGINARY_PART */
    gc_region region;                     /* of the elements beyond the envelope */
    gc_metrics metrics;
    gc_match match;
    gc_case what;
    bool has_bias;
    gc_activation activation;
    gc_encoding encodings[2]; /* of A and B; zero for a plain product */
    double d_scale;           /* values and errors are D's codes, which this multiplies */
    bool has_sums_past_range; /* integer sums left i32 before they were scaled */
    double envelope_share;    /* the largest among the replayed elements */
    double typical_envelope, typical_exact, typical_term; /* root mean squares over an even sample */
    gc_coverage coverage;
    unsigned blind_spots;
    int64_t part; /* for the caller to set: the batch or group that the findings are of, from 1; or 0 */
} gc_judgement;

/* The matrices may be in either memory. The truth is worked out in bands of rows where the memory limit
 * demands.
 *
 * In a complex product all matrices are c64 or c128, and there is no quantisation or fusion. The problem has
 * the real parts of the scalars, and the settings have the rest. The judgement counts elements, rows, columns
 * and terms as the caller does; its suspects, its misrounded values and its errors are single parts. */
void gc_judge(gc_device *device, const gc_problem *problem, gc_matrix d, const gc_judge_settings *settings,
              gc_judgement *judgement, gc_error *error);

/* The same, where the truth is known already. It is real, and has no bias. */
void gc_judge_against(gc_device *device, const gc_truth *truth, gc_matrix d,
                      const gc_judge_settings *settings, gc_judgement *judgement, gc_error *error);

/* Likewise, for a truth that may be null, or have been worked out from a copy of the problem. It has the
 * bias. */
void gc_judge_with_truth(gc_device *device, const gc_problem *problem, const gc_truth *truth, gc_matrix d,
                         const gc_judge_settings *settings, gc_judgement *judgement, gc_error *error);

/* Adds the next part of a result to the whole, which starts as zeros. Totals add up, and the diagnosis is
 * that of the first part with the worst verdict. True if that is this part. */
bool gc_merge_judgement(gc_judgement *whole, const gc_judgement *part, bool first);

#endif
