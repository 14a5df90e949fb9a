/* Naming the cause. Each hypothesis predicts how far it moves the wrong witnesses. It is weighed in bits: the
 * bits of their errors that it predicts, less the bits that it took to choose it. The heaviest is named. */
#ifndef GC_ANALYSIS_DIAGNOSIS_H
#define GC_ANALYSIS_DIAGNOSIS_H

#include "src/analysis/envelope.h"
#include "src/analysis/judge.h"

typedef struct gc_candidate {
    gc_finding finding;
    double weight;
    bool explains[GC_MAX_WITNESSES];
} gc_candidate;

/* Everything is in host memory. */
typedef struct gc_diagnosis {
    gc_arena *arena;
    gc_error *error;
    const gc_trial *trial;
    gc_problem problem;
    gc_matrix d, exact;
    const uint8_t *wrong_mask;
    const gc_region *region;
    gc_witness *wrong[GC_MAX_WITNESSES]; /* not yet explained */
    int count;
    gc_witness *sample[GC_MAX_WITNESSES]; /* spread evenly, right or wrong */
    int sample_count;
    double
        *prefix[GC_MAX_WITNESSES]; /* for each of `wrong`: the sums of its first 0 to K terms, before alpha */
    gc_candidate best;
} gc_diagnosis;

typedef struct gc_prediction {
    double shift[GC_MAX_WITNESSES]; /* of each wrong witness from its exact value; NaN for "not finite" */
    double slack[GC_MAX_WITNESSES]; /* noise that the hypothesis itself brings */
} gc_prediction;

void gc_weigh(gc_diagnosis *dx, gc_finding finding, const gc_prediction *prediction, double cost_in_bits);

/* For hypotheses that do their own weighing. */
void gc_offer(gc_diagnosis *dx, gc_candidate *candidate);

/* The bits of a witness's error that a prediction gets right, if it leaves `left`. */
double gc_bits_predicted(const gc_witness *w, double left);

/* How close a prediction must come to be worth weighing. */
double gc_search_tolerance(const gc_witness *w);

/* What a sum may lose to rounding because its accumulator held `start` at first. */
double gc_noise_of_start(const gc_witness *w, double start);

/* Whether the best candidate so far leaves nothing for a costly search to find. */
bool gc_is_settled(const gc_diagnosis *dx);

static inline bool gc_is_numeric(const gc_witness *w) {
    return isfinite(w->d) && isfinite(w->exact);
}

/* Each of these offers the hypotheses of one family. */
void gc_suspect_output(gc_diagnosis *dx);
void gc_suspect_scalars(gc_diagnosis *dx);
void gc_suspect_terms(gc_diagnosis *dx);
void gc_suspect_carry(gc_diagnosis *dx);
void gc_suspect_layout(gc_diagnosis *dx);
void gc_suspect_placement(gc_diagnosis *dx);
void gc_suspect_precision(gc_diagnosis *dx);

/* Names causes until the wrong witnesses are explained. Returns how many. */
int gc_diagnose(gc_diagnosis *dx, gc_finding findings[GC_MAX_FINDINGS]);

/* For a result that is inside its envelope everywhere: a fault that shows only in how the errors correlate.
 */
bool gc_find_hidden_fault(gc_witness *const *sample, int count, bool has_c, gc_finding *finding);

/* Whether some numbers of type `of` are not numbers of `type`. */
static inline bool gc_is_narrower(gc_type type, gc_type of) {
    return gc_precision(type) < gc_precision(of) ||
           gc_format_of(type).max_exponent < gc_format_of(of).max_exponent;
}

/* The ways in which operands get rounded before they are multiplied. */
typedef struct gc_input_cut {
    gc_type type; /* default: TF32 */
    gc_rounding rounding;
    double cost_in_bits;
} gc_input_cut;

enum { GC_INPUT_CUT_COUNT = 9 };
extern const gc_input_cut gc_input_cuts[GC_INPUT_CUT_COUNT];

bool gc_cut_is_forbidden(const gc_trial *trial, gc_input_cut cut);
double gc_cut_shift(const gc_witness *w, gc_input_cut cut);
gc_finding gc_cut_finding(gc_input_cut cut);

/* With c_first, the accumulator is taken to start from beta·C. */
void gc_suspect_cut_inputs(gc_diagnosis *dx, bool c_first);

#endif
