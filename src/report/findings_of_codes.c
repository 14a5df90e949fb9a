#include "src/report/findings_of_codes.h"
#include "src/judge/hypotheses/allowance.h"
#include <stdlib.h>

static const char *owner_of(const gc_finding *f) {
    return f->operands == GC_OF_A   ? "A's"
           : f->operands == GC_OF_B ? "B's"
           : f->operands == GC_OF_D ? "D's"
                                    : "A's and B's";
}

static const char *line_of(const gc_finding *f) {
    return f->operands == GC_OF_A ? "row" : f->operands == GC_OF_B ? "column" : "row or column";
}

static const char *order_of(int64_t order) {
    static const char *const orders[GC_CODE_ORDER_END] = {
        [GC_NIBBLES_SWAPPED] = "with the two nibbles of each byte swapped",
        [GC_NIBBLES_REVERSED] = "with the eight nibbles of each word reversed",
        [GC_AWQ_ORDER_LEFT] = "in the order 0, 2, 4, 6, 1, 3, 5, 7, as if AWQ's order had not been undone",
        [GC_AWQ_ORDER_UNDONE] =
            "in the order 0, 4, 1, 5, 2, 6, 3, 7, as if they had been stored in AWQ's order"};
    return orders[order];
}

static void describe_map(gc_sentence *s, const gc_judgement *j, const gc_finding *f) {
    const gc_index_map *map = &f->map;
    const gc_encoding *own = &j->encodings[f->operands == GC_OF_B];
    int64_t block = map->of_lines ? own->block_lines : own->block_terms, by = labs(map->amount);
    int64_t length = !map->of_lines           ? j->what.shape.k
                     : f->operands == GC_OF_B ? j->what.shape.n
                                              : j->what.shape.m;
    bool of_single_lines = map->of_lines && block == 1;
    const char *unit = of_single_lines ? line_of(f) : "block";
    gc_sentence along = {""};
    if (!of_single_lines)
        gc_append(&along, map->of_lines ? " of %ss" : " of K", line_of(f));
    if (map->change == GC_SHIFTED && map->edge == GC_CLAMPS && map->amount == gc_ceil_div(length, block) - 1)
        gc_append(s, "were read from the last %s%s for every %s", unit, along.text, unit);
    else if (map->change == GC_SHIFTED)
        gc_append(s, "were read %ld %s%s%s %s: %s i got those of %s i %s %ld", by, unit, by == 1 ? "" : "s",
                  along.text, map->amount < 0 ? "late" : "early", unit, unit, map->amount < 0 ? "−" : "+",
                  by);
    else if (map->change == GC_REPEATING && by == 1)
        gc_append(s, "were read from the first %s%s for every %s", unit, along.text, unit);
    else if (map->change == GC_REPEATING || map->change == GC_BITS_FLIPPED)
        gc_append(s, "were read from %s i %s %ld%s instead of %s i", unit,
                  map->change == GC_REPEATING ? "mod" : "xor", by, along.text, unit);
    else if (map->change == GC_TILE_TRANSPOSED)
        gc_append(s, "were read with each 64 %ss transposed as 8×8, as Marlin arranges them", unit);
    else if (map->change == GC_MIRRORED)
        gc_append(s, "were read with the %ss%s counted from the end", unit, along.text);
    else
        gc_append(s, "were read as if each served %g %s%s, and not %ld",
                  (double)(block * map->other) / (double)by, map->of_lines ? line_of(f) : "term",
                  block * map->other == by ? "" : "s", block);
}

static void describe_changed_zeros(gc_sentence *s, const gc_finding *f) {
    if (f->factor == 0 && f->c_factor == 0)
        gc_append(s, "were left out");
    else if (f->factor == 0)
        gc_append(s, "were all taken as %g", f->c_factor);
    else if (f->factor == 1)
        gc_append(s, "were too %s by %g", f->c_factor > 0 ? "large" : "small", fabs(f->c_factor));
    else
        gc_append(s, f->factor < 0 ? "were added, not subtracted" : "were subtracted twice");
}

static void describe_table(gc_sentence *s, const gc_judgement *j, const gc_finding *f) {
    const char *fate = f->factor == 0 ? "left out" : f->factor < 0 ? "inverted" : "applied twice";
    if (f->symptom == GC_TENSOR_TO_A_POWER) {
        bool is_one = f->operands != (GC_OF_A | GC_OF_B);
        gc_append(s, "%s %sscale%s %s", owner_of(f), f->operands == GC_OF_D ? "" : "tensor ",
                  is_one ? " was" : "s were", fate);
        return;
    }
    gc_append(s, "%s%s %s ", f->in_last_block ? "For the last block of K alone, " : "", owner_of(f),
              f->cause == GC_WRONG_ZERO_POINT ? "zero points"
              : f->with_zeros                 ? "scales and zero points"
                                              : "scales");
    if (f->symptom == GC_TABLE_MAPPED)
        describe_map(s, j, f);
    else if (f->symptom == GC_ZEROS_CHANGED)
        describe_changed_zeros(s, f);
    else if (f->symptom == GC_SCALES_RAISED)
        gc_append(s, "were raised to powers of two, as for e8m0, and the codes were not made for those");
    else if (f->symptom == GC_ZEROS_NOT_SCALED)
        gc_append(s, "were subtracted after the scales, and not before");
    else if (f->symptom == GC_UNSIGNED_DIFFERENCE)
        gc_append(s, "were subtracted in %ld unsigned bits, so negative differences wrapped", f->count);
    else if (f->symptom == GC_TABLE_STRIDE)
        gc_append(s, "were read with a stride of %ld from one %s to the next, where it is %ld", f->count,
                  f->map.of_lines ? "block of K" : "line of the table", f->first);
    else if (f->symptom == GC_TABLE_TRANSPOSED)
        gc_append(s, "were read transposed: in the other storage order");
    else if (f->symptom == GC_TABLE_SWIZZLE)
        gc_append(s, f->count ? "lay in plain order, and were read as if swizzled"
                              : "lay swizzled, and were read as if in plain order");
    else if (f->symptom == GC_TABLE_IN_ANOTHER_ORDER)
        gc_append(s, "were unpacked %s", order_of(f->count));
    else if (f->symptom == GC_FIRST_SERVES_ALL)
        gc_append(s, "were all read from the first entry");
    else if (f->symptom == GC_GROUPS_IGNORED)
        gc_append(s, "were read in order of k, without the groups of g_idx");
    else if (f->symptom == GC_OF_THE_OTHER_OPERAND)
        gc_append(s, f->operands == (GC_OF_A | GC_OF_B) ? "changed places"
                                                        : "were read from the other operand's");
    else
        gc_append(s, "were %s", fate);
}

static void describe_encoding(gc_sentence *s, const gc_judgement *j, const gc_finding *f) {
    gc_type own = j->encodings[f->operands == GC_OF_B].type, of_b = j->encodings[1].type;
    if (f->symptom == GC_SUBNORMAL_CODES_LOST) {
        gc_append(s, "%s codes for ±0.5 were read as zero", owner_of(f));
    } else if (f->symptom == GC_UNPACKED_IN_ANOTHER_ORDER) {
        gc_append(s, "%s codes%s were unpacked %s, along %s", owner_of(f),
                  f->with_zeros ? " and zero points" : "", order_of(f->count),
                  !f->map.of_lines         ? "K"
                  : f->operands == GC_OF_A ? "M"
                                           : "N");
    } else if (f->operands == (GC_OF_A | GC_OF_B) && own != of_b) {
        gc_append(s, "A's %s codes were read as %s, and B's %s codes as %s", gc_type_names[own],
                  gc_type_names[f->type], gc_type_names[of_b], gc_type_names[gc_twin_type(of_b)]);
    } else {
        /* Half of A gives the same as half of B. */
        bool could_be_either = f->look_alikes >> GC_WRONG_SCALE & 1 && f->operands != (GC_OF_A | GC_OF_B) &&
                               j->encodings[0].type == of_b;
        gc_append(s, "%s %s codes were read as %s", could_be_either ? "One operand's" : owner_of(f),
                  gc_type_names[own], gc_type_names[f->type]);
    }
}

static void describe_quantiser(gc_sentence *s, const gc_quantiser *q, int side) {
    gc_append(s, "%c was quantised to %s", "AB"[side], gc_type_names[q->type]);
    /* A power of two moves an 8-bit float's exponent alone, so few values show it. */
    if (q->rule == GC_NO_SCALE || (q->rule == GC_RAISED_TO_A_POWER && gc_type_bits(q->type) == 8)) {
        gc_append(s, ", with no scales or with powers of two");
        return;
    }
    gc_append(s, ", with %s for ",
              q->rule == GC_TO_THE_LARGEST         ? "a scale"
              : q->rule == GC_LEAST_TO_LARGEST     ? "a scale and a zero point"
              : q->rule == GC_UNDER_A_TENSOR_SCALE ? "a tensor scale and an e4m3 scale"
                                                   : "a power of two");
    if (q->block == GC_PART_OF_A_LINE)
        gc_append(s, "each %d terms of a %s", q->terms, side ? "column" : "row");
    else if (q->block == GC_SQUARE_BLOCK)
        gc_append(s, "each %d×%d block", GC_SQUARE_SIDE, GC_SQUARE_SIDE);
    else
        gc_append(s, q->block == GC_WHOLE_TENSOR ? "the whole matrix" : side ? "each column" : "each row");
}

static void describe_arithmetic(gc_sentence *s, const gc_judgement *j, const gc_finding *f) {
    if (f->symptom == GC_SATURATED_PAIRS) {
        gc_append(s, "Each two neighbouring products were added in 16 bits, and saturated there.");
    } else if (f->symptom == GC_OFFSET_CODES) {
        gc_append(
            s,
            "The errors have the size that summing %s codes plus %g in f32 gives, with that offset taken off "
            "afterwards, though no order that was replayed predicts them.",
            owner_of(f), f->factor);
    } else if (f->symptom == GC_SCALED_NARROWLY) {
        gc_append(
            s,
            "The sums were scaled in %s: they, the scales or their products were rounded to it on the way.",
            gc_type_names[f->type]);
    } else if (f->symptom == GC_NARROW_ZERO_TERMS) {
        gc_append(s, "The sums that take off %s zero points were kept in %s.", owner_of(f),
                  gc_type_names[f->type]);
    } else if (f->symptom == GC_NARROW_SCALES) {
        gc_append(s, "%s scales were rounded to %s.", owner_of(f), gc_type_names[f->type]);
    } else if (f->symptom == GC_DEQUANTISED) {
        gc_append(s, "%s codes were dequantised to %s before they were multiplied%s.", owner_of(f),
                  gc_type_names[f->type],
                  f->count & GC_ROUNDS_SCALE ? ", with the scales rounded to it too" : "");
    } else if (f->symptom == GC_QUANTISED) {
        for (int side = 0, named = 0; side < 2; side++)
            if (f->quantisers[side].type) {
                gc_append(s, named++ ? " " : "");
                describe_quantiser(s, &f->quantisers[side], side);
                gc_append(s, ".");
            }
    } else if (f->sum.order.slice && f->sum.order.slice < j->what.shape.k) {
        gc_append(s, "The sums stayed in the fp8 tensor cores, which keep 14 bits, for %ld terms at a time.",
                  f->sum.order.slice);
    } else {
        gc_append(s, "The sums stayed in the fp8 tensor cores, which keep 14 bits, over all of K: this is "
                     "fast accumulation.");
    }
}

bool gc_describe_finding_of_codes(gc_sentence *s, const gc_judgement *j, const gc_finding *f,
                                  const char *place) {
    if (gc_is_arithmetic_of_codes(f)) {
        describe_arithmetic(s, j, f);
        return true;
    }
    if (f->symptom == GC_CUT_DOWNWARD || (f->cause == GC_NARROW_OUTPUT && f->symptom == GC_BY_SIZE_ONLY)) {
        if (f->symptom == GC_CUT_DOWNWARD)
            gc_append(s, "The result was cut downward to %s, not rounded to nearest.",
                      gc_type_names[f->type]);
        else
            gc_append(s,
                      "Some results near a tie took the other code, as they do if they are scaled or held "
                      "with the precision of %s.",
                      gc_type_names[f->type]);
        return true;
    }
    if (f->symptom == GC_HALF_ADDED)
        gc_append(s, "Negative results are too large by 1, as from (int)(x + 0.5)");
    else if (f->symptom == GC_BLOCKS_CARRIED)
        gc_append(s, "The sum of codes was not cleared from one block of K to the next");
    else if (f->symptom == GC_PRODUCT_OF_ZEROS_LOST)
        gc_append(s, "The product of the two zero points was not added back for each term");
    else if (f->symptom == GC_WRAPPED_CODES)
        gc_append(s, "Results beyond the range of %s wrapped around and did not saturate",
                  gc_type_names[j->what.types.d]);
    else if (f->cause == GC_WRONG_ENCODING)
        describe_encoding(s, j, f);
    else if (f->cause == GC_SCALES_MISREAD || f->cause == GC_WRONG_ZERO_POINT)
        describe_table(s, j, f);
    else
        return false;
    gc_append(s, ", in %s.", place);
    return true;
}

const char *gc_remedy_for_codes(const gc_judgement *j, const gc_finding *f) {
    if (gc_is_a_narrow_sum(f->cause) && f->type == GC_F32 && j->what.allowed.accumulate == GC_I32)
        return "Integer codes can be summed exactly, in i32. If summing them as floats is meant, pass "
               "--accumulate f32.";
    if (f->cause == GC_NARROW_REDUCTION && gc_type_serves(j->what.types.a, GC_AS_CODES) &&
        gc_type_serves(j->what.types.b, GC_AS_CODES))
        return "Keep the results of the slices of K in f32 until all are added. If a narrower type is meant, "
               "name it with --reduction.";
    if (f->cause == GC_NARROW_OUTPUT && f->symptom != GC_SCALED_NARROWLY &&
        gc_type_serves(j->what.types.d, GC_AS_OUTPUT_CODES))
        return "Keep every bit of the sum until the one final store. If that is not needed, pass --allow "
               "narrow-output.";
    switch (f->symptom) {
    case GC_IN_THE_UNIT:
        return "Add the sums into f32 at least every 128 terms: use_fast_accum=False in PyTorch, or "
               "max_num_imprecise_acc=128 in Triton's tl.dot. If it is meant, pass --fast-accumulate.";
    case GC_SCALED_NARROWLY:
        return "Apply the scales in f32, and round only the result.";
    case GC_NARROW_ZERO_TERMS:
        return "They are as large as the sums of the codes, and cancel most of those, so keep them in 32 "
               "bits.";
    case GC_OFFSET_CODES:
        return "If the kernel does so, subtract the offset from each code before the product, which is "
               "exact. If it is "
               "meant, pass --allow narrow-accumulator.";
    case GC_NARROW_SCALES:
        return "Keep the scales in their own type. If rounding them is meant, check with the rounded ones.";
    case GC_DEQUANTISED:
        return "A reference that dequantises should do so in f32 or f64. A kernel can multiply the codes, "
               "and scale their sums.";
    case GC_BLOCKS_CARRIED:
        return "Start each block's sum from zero once it has been scaled and added to the total.";
    case GC_HALF_ADDED:
    case GC_CUT_DOWNWARD:
        return "Round to nearest, as rintf and __float2int_rn do.";
    case GC_SATURATED_PAIRS:
        return "x86's pmaddubsw does this. Use VNNI, widen the operands first, or keep one of them to 7 "
               "bits.";
    case GC_QUANTISED:
        return "Quantising hides faults that are smaller than its own error. To judge the kernel itself, "
               "check "
               "its codes and scales.";
    case GC_WRAPPED_CODES:
        return "Clamp each result to the type's range before it is stored.";
    default:
        return NULL;
    }
}
