/* The cards that are simulated: which types each takes, and the model of its sums. */
#ifndef GC_ARITHMETIC_CARDS_H
#define GC_ARITHMETIC_CARDS_H

#include "src/arithmetic/model.h"

typedef struct gc_card {
    const char *kernel;
    unsigned narrow_types; /* a bit for each input type besides f32 and f64, which every card takes */

    /* Whose units it has, for TF32 and 16 bits, and for fp8. A unit that is not in the tables, it lacks. */
    const char *wide_units, *fp8_units;
    bool has_block_scaled_units;
} gc_card;

enum { GC_CARD_COUNT = 7 };

extern const gc_card gc_cards[GC_CARD_COUNT];

bool gc_card_takes(const gc_card *card, gc_signature types);

/* Where a card applies the tables. */
typedef enum gc_card_method {
    GC_HAS_NO_TABLES,
    GC_SCALES_SUMS,      /* of the codes of each stretch */
    GC_SCALES_IN_UNIT,   /* MX and NVFP4, on block-scaled units */
    GC_DEQUANTISES_BOTH, /* MX and NVFP4 elsewhere: to bf16, but for the tensors' scales */
    GC_DEQUANTISES_B     /* to the 16-bit type of A */
} gc_card_method;

/* It must take the types. */
gc_card_method gc_card_method_for(const gc_card *card, const gc_case *what);

/* The card's sum in order of k, in the coarsest arithmetic that the case allows. It must take the types. */
gc_model gc_card_model(const gc_card *card, const gc_case *what, bool fast_accumulation);

#endif
