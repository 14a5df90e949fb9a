/* The errors that legitimate orders really make on a specimen. Faults are measured against them. */
#ifndef GC_TESTS_EVIDENCE_REAL_ERRORS_H
#define GC_TESTS_EVIDENCE_REAL_ERRORS_H

#include "tests/evidence/evidence.h"

/* A fault that moves an element by this many real errors must be found. */
#define MATERIAL_SIZE 30

typedef struct real_errors {
    gc_matrix right, exact, magnitudes;
    double largest, *of_row, *of_col;
    double overflow; /* the least magnitude at which some allowed order may overflow */
    bool by_row;     /* a move counts against its own row's errors, not the whole result's */
} real_errors;

/* Of the specimen's result, and of other orders in its kernel's arithmetic. */
real_errors measure_real_errors(specimen *s, bool by_row);

/* Where TF32 is allowed, alpha may go into an operand before it is cut. Then short operands err too. */
void allow_an_early_alpha(specimen *s, real_errors *e);

double real_error_at(const real_errors *errors, int64_t row, int64_t col);

/* The most that `faulty` moves an element, in real errors. */
double size_of_fault(const real_errors *errors, gc_matrix faulty);

#endif
