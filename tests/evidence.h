/* Results whose truth is known: simulated legitimate kernels, planted faults, and recordings from real GPUs.
 * The simulations share no arithmetic with the judge's replays. */
#ifndef GC_TESTS_EVIDENCE_H
#define GC_TESTS_EVIDENCE_H

#include "src/analysis/judge.h"
#include "src/operands/generate.h"

typedef enum order_kind {
    SEQUENTIAL,
    REVERSED,
    PAIRWISE,
    BLOCKED,
    LANES,
    SPLIT_K,
    ATOMICS,
    SHUFFLED,
    KAHAN,
    TENSOR_CORES,
    ORDER_END
} order_kind;

extern const char *const order_names[ORDER_END];

typedef struct order {
    order_kind kind;
    bool unfused, c_first, alpha_in_b;
    bool adds_in_output;        /* with beta = 1, the product is rounded to the output type first */
    int slices, granule;        /* a slice is a multiple of the granule, and at least 16 terms */
    int lanes, run;             /* lanes take `run` terms at a time; a block has 32·run */
    int generation;             /* of tensor cores: 0 is Hopper, 1 Ampere, 2 Volta */
    gc_rounding input_rounding; /* to TF32 */
    gc_arithmetic arithmetic;   /* resolved */
} order;

/* One product and its result, in host memory. */
typedef struct specimen {
    gc_arena arena;
    gc_error error;
    uint64_t random;
    gc_recipe recipe;
    const char *data;
    gc_problem problem;
    order order;
    gc_matrix d;
} specimen;

static inline int64_t draw(specimen *s, int64_t least, int64_t most) {
    return least + (int64_t)(gc_mix(s->random++) % (uint64_t)(most - least + 1));
}

static inline double draw_unit(specimen *s) {
    return ((double)(gc_mix(s->random++) >> 12) + 0.5) * 0x1p-52;
}

/* evidence_orders.c */
order draw_order(specimen *s, order_kind kind, gc_arithmetic arithmetic);
bool order_applies(order_kind kind, gc_type type, gc_arithmetic arithmetic);
gc_matrix simulate(specimen *s, const gc_problem *problem, order how);

/* evidence_cases.c. The kinds of data are the product's distributions, then these. */
enum {
    LARGE_C = GC_DISTRIBUTION_END,
    OVERFLOWING,
    NAN_INPUTS,
    SUBNORMAL_INPUTS,
    /* The judge was developed without those below. Only the report uses them. */
    HELD_OUT_DATA,
    DATA_END = HELD_OUT_DATA + 5
};

const char *data_name(int data);

/* Starts a specimen with a random recipe: any types, scalars and allowed arithmetic, and K up to longest. */
void draw_recipe(specimen *s, gc_device *cpu, uint64_t seed, int64_t longest);
void make_operands(specimen *s, int data);
gc_matrix copy_of(specimen *s, gc_matrix m, gc_type type);
gc_matrix exact_of(specimen *s);

/* Fills in the operands, an order and its result. */
void make_legitimate(specimen *s, int data, order_kind kind);

/* The largest error that any element has in any of the simulated orders. */
double largest_real_error(specimen *s);
gc_judgement judge_specimen(gc_device *device, specimen *s, bool find_match);
void print_specimen(const specimen *s, const gc_judgement *j);

/* evidence_faults.c */
enum {
    NEEDS_C = 1,       /* beta is not 0 */
    NEEDS_NO_BETA = 2, /* beta is 0 */
    NEEDS_OLD_C = 4,   /* and the buffer's old contents are given */
    NEEDS_ALPHA = 8,
    NEEDS_TINY = 16,
    NEEDS_RANGE = 32,
    ONLY_WHOLE = 64
};

typedef struct fault {
    const char *name;
    gc_cause cause;
    gc_matrix (*result)(specimen *s);
    unsigned needs;
    unsigned types; /* a bit for each input type that it applies to; 0: all */
} fault;

extern const fault faults[];
extern const int fault_count;

/* Completes a specimen from draw_recipe, with the fault everywhere or in some tiles, and on other data if it
 * needs that. Returns the most that it moves an element, in units of largest_real_error. */
double make_faulty(specimen *s, int *data, const fault *planted, bool in_tiles);

/* A fault of this size must be found. */
#define MATERIAL_SIZE 30

/* evidence_recordings.c */
typedef struct recording {
    specimen corner; /* the recipe has the shape of the whole call */
    const char *kernel;
    const char *file, *hardware, *command;
} recording;

/* Calls `visit` for each recording under data/. Returns how many there were. */
int visit_recordings(gc_device *cpu, void (*visit)(recording *r, void *user), void *user, gc_error *error);

/* Whether the result is that of the product without the terms that the finding names. */
bool confirms_dropped_terms(gc_device *device, specimen *s, const gc_finding *finding);

#endif
