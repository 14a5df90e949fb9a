/* The Chinese remainder theorem for small moduli, restated for their products three at a time. */
#include "reference/cpu_int8.h"

/* Euclid's algorithm. The two are coprime. */
static uint32_t inverse(uint32_t x, uint32_t modulus) {
    int32_t r = (int32_t)modulus, next_r = (int32_t)(x % modulus), t = 0, next_t = 1;
    while (next_r) {
        int32_t quotient = r / next_r, new_r = r - quotient * next_r, new_t = t - quotient * next_t;
        r = next_r, next_r = new_r;
        t = next_t, next_t = new_t;
    }
    return (uint32_t)(t < 0 ? t + (int32_t)modulus : t);
}

static void add_limbs(uint32_t *sum, const uint32_t *term) {
    uint64_t carry = 0;
    for (int i = 0; i < GC_MAX_LIMBS; i++) {
        carry += (uint64_t)sum[i] + term[i];
        sum[i] = (uint32_t)carry;
        carry >>= 32;
    }
}

/* A group's weight is the sum of its members', modulo P. A member's w/P is a whole number over its modulus,
 * which its fraction, rounded up, gives back. */
static gc_modulus merged(const gc_modulus *members, int count, const uint32_t *minus_product,
                         double *selectors) {
    gc_modulus group = {.value = 1};
    for (int i = 0; i < count; i++)
        group.value *= members[i].value;
    uint64_t numerator = 0;
    for (int i = 0; i < count; i++) {
        uint32_t value = members[i].value, others = group.value / value;
        selectors[i] = others * inverse(others, value);
        numerator += (((uint64_t)members[i].fraction * value + UINT32_MAX) >> 32) * others;
        add_limbs(group.weight, members[i].weight);
    }
    for (; numerator >= group.value; numerator -= group.value)
        add_limbs(group.weight, minus_product);
    group.fraction = (uint32_t)((numerator << 32) / group.value);
    return group;
}

void gc_group_moduli(gc_groups *groups, const gc_crt *small) {
    *groups = (gc_groups){.crt = *small};
    groups->crt.count = 0;
    for (int first = 0; first < small->count; first += GC_GROUP_SIZE)
        groups->crt.moduli[groups->crt.count++] =
            merged(&small->moduli[first], (int)gc_min(GC_GROUP_SIZE, small->count - first),
                   small->minus_product, &groups->selectors[first]);
}
