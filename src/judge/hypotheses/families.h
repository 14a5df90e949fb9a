/* The families of hypotheses. Each is one function, which offers its hypotheses to a search, and one row of
 * the table in diagnose/selection.c, which says when it is asked. */
#ifndef GC_JUDGE_HYPOTHESES_FAMILIES_H
#define GC_JUDGE_HYPOTHESES_FAMILIES_H

#include "src/judge/hypotheses/search.h"

typedef void gc_family(gc_search *search);

gc_family gc_propose_accumulators;
gc_family gc_propose_activations;
gc_family gc_propose_bias_faults;
gc_family gc_propose_narrow_epilogues;
gc_family gc_propose_carried_sums;
gc_family gc_propose_casts;
gc_family gc_propose_complex_scalars;
gc_family gc_propose_encodings;
gc_family gc_propose_flushing;
gc_family gc_propose_layouts;
gc_family gc_propose_line_factors;
gc_family gc_propose_mishandled_parts;
gc_family gc_propose_misplacements;
gc_family gc_propose_misreads;
gc_family gc_propose_narrow_inputs;
gc_family gc_propose_narrow_outputs;
gc_family gc_propose_narrow_scaling;
gc_family gc_propose_other_activations;
gc_family gc_propose_quantisers;
gc_family gc_propose_reductions;
gc_family gc_propose_relu;
gc_family gc_propose_scalars;
gc_family gc_propose_scale_faults;
gc_family gc_propose_siblings;
gc_family gc_propose_stored_products;
gc_family gc_propose_stored_values;
gc_family gc_propose_stray_entry;
gc_family gc_propose_sums_of_codes;
gc_family gc_propose_terms;
gc_family gc_propose_two_parts; /* a part of gc_propose_narrow_inputs */
gc_family gc_propose_zero_faults;

/* Parts of single families that others use too. */
gc_alteration gc_misread, gc_flip_bit_back;
bool gc_are_few_enough_to_be_flips(const gc_symptoms *symptoms);

/* Whether some other value of one entry of A or B would give the fitted dots. */
bool gc_one_entry_gives_the_errors(const gc_search *search);

gc_hypothesis gc_last_terms_dropped(int64_t terms, int64_t count);

/* Over all of K, on the usual unit. */
gc_hypothesis gc_fast_accumulation(const gc_assumptions *given);

/* Whether tensor cores that accumulate in f16, over some slices of K, come within so many ulps of its result.
 */
bool gc_some_f16_units_give(const gc_symptoms *s, const gc_dot *dot, double ulps);

/* The code that is read for code i of eight. */
int gc_code_in_order(gc_code_order order, int i);

/* Codes that another type takes for NaN or Inf, if that is where the wrong elements are. */
bool gc_find_misread_specials(const gc_symptoms *symptoms, gc_finding *finding);

/* Alpha or beta ignored, C added, or added for each split. Returns how many apply. */
enum { GC_COMMONEST = 8 };
int gc_commonest_scalar_faults(const gc_symptoms *symptoms, gc_hypothesis faults[GC_COMMONEST]);

/* How far from 1 a factor may be and still come from excused arithmetic, which may round alpha, beta or the
 * one value of a line. */
double gc_leeway_of_a_factor(const gc_symptoms *symptoms);

/* What the search for misplaced values needs to know of the exact ones. */
void gc_sample_exact_values(gc_arena *arena, gc_symptoms *symptoms);

/* Alpha goes into these operands, if any. Then both are cut. */
gc_hypothesis gc_tf32_after_alpha(unsigned operands, gc_rounding rounding);

/* The two halves of a product that is made in a narrower type. */
gc_hypothesis gc_operands_rounded_to(gc_type type, bool with_addends);
gc_hypothesis gc_result_rounded_to(gc_type type);
gc_hypothesis gc_product_and_result_rounded_to(gc_type type);
gc_hypothesis gc_argument_and_result_rounded_to(gc_type type);

#endif
