/* Every weight and margin of the judge. Each is derived in its comment, or marked as fitted: chosen so that
 * tests/evidence meets its targets. tests/unit/test_margins.c fails if one is doubled.
 *
 * What stays with the code: the bits that it costs to name a hypothesis, sizes of buffers, budgets and
 * shortcuts that only save time, plain majorities, and the terms of an error model that is derived in place.
 */

/* ---- Words that many rules use ---- */

/* "Nearly all" is all but one in so many. Fitted. */
MARGIN(negligible_one_in, 10)
/* "A good part" and "a small part" of some elements. Fitted. */
MARGIN(good_part, 1.0 / 4)
MARGIN(small_part, 1.0 / 8)
/* Fewer elements than this make no block, line or trend: 8 signs agree by chance once in 128 times. */
MARGIN(fewest_for_a_pattern, 8)
/* A prediction is close if it leaves no more than this share of the error. Fitted. */
MARGIN(close_share, 1.0 / 16)

/* ---- The screen and the envelope ---- */

/* A larger share of the expected error makes a suspect. On irregular data the expected error is about one
 * envelope, so this leaves a factor of 2 for the screen's roughness. */
MARGIN(suspect_share, 0.5)
/* Errors that line up get this many times the largest drift that a replay met, since another kernel meets
 * other roundings. Fitted. */
MARGIN(drift, 4)
/* Truncation always errs the same way, so it needs less room than other errors that line up. Fitted. */
MARGIN(truncation_drift, 2)
/* Older tensor cores drift several times as far as Hopper's, so more room would hide real faults. Fitted. */
MARGIN(coarse_unit_drift, 1.25)
/* Sums of a few terms can be lucky in every replay. Fitted. */
MARGIN(lucky_ulps, 2)
/* A truncation errs evenly between 0 and an ulp, so the mean of its square is ulp²/3 and its variance is
 * ulp²/12. The root of their ratio is the share of the walk that is noise. The drift counts the rest. */
MARGIN(truncation_walk_share, 0.5)
/* The mean square of a Brownian bridge is 1/6 on average. It passes this with a chance of about 5·10^-4, by
 * the Cramér–von Mises distribution. The chance is fitted. */
MARGIN(bridge_tail, 1.3)
/* Caps on what bad luck may multiply a walk by: that of a chain, and that of narrow slices. Fitted. */
MARGIN(most_luck, 4)
MARGIN(most_luck_of_slices, 2)
/* Exact sums of short numbers may climb this many norms above their total in another order. Where the ulp up
 * there is within `climbing_granules` of being exact, this share of the slices is rounded. Fitted. */
MARGIN(climbing_norms, 2)
MARGIN(climbing_granules, 4)
MARGIN(climbing_share, 0.25)
/* A slice may run from the lowest partial sum to the highest, and so reach twice the peak. */
MARGIN(slice_peaks, 2)
/* A single slice is rounded twice at most, and beta·C once, by half an ulp each. */
MARGIN(one_slice_ulps, 1.5)
/* Rounding alpha errs by up to an ulp of alpha·sum, its product by half of one, and the last addition by the
 * other half. The same goes for beta·c. */
MARGIN(scaling_ulps, 2)
/* A rounding errs by no more than the small part that it adds. This allows for the roundings that a part
 * meets on its way, and for truncation. Fitted. */
MARGIN(losing_all, 8)
/* Operands in two parts. Twice what the parts lose covers a kernel that cuts them another way. Fitted. */
MARGIN(split_losses, 2)
/* Normwise algorithms get these multiples of z·u·‖a‖·‖b‖, and of the largest error that is expected of any
 * element. Fitted. */
MARGIN(own_norms, 2)
MARGIN(any_norms, 4)
/* In a random order, partial sums stray h norms of the terms from their straight line with a chance of 2·exp(−2h²).
 * This h makes that less than 10^-13. */
MARGIN(bridge_height, 4)
/* Where most elements drown in their envelopes, a result is still a test if its RMS is this many envelopes.
 * Fitted. */
MARGIN(telling_envelopes, 4)

/* ---- The search ---- */

/* A hypothesis may leave this share of the misfit. Of two faults at once, the larger leaves half or less; the
 * rest is fitted. */
MARGIN(most_misfit_left, 0.7)
/* Misfits below this, for each element, are alike: it is (1/64 of the noise)². Fitted. */
MARGIN(least_misfit, 0x1p-12)
/* A hypothesis that scores this many bits behind the best of its family does not reach the gate. Fitted. */
MARGIN(shortlist_bits, 24)
/* An error weighs no more than this many typical ones, so that it cannot decide alone. Fitted. */
MARGIN(outlier_cap, 4)
/* The weight of the misfit that is not allowed a bias, to prefer the hypothesis that needs none. Fitted. */
MARGIN(weight_without_bias, 0x1p-8)
/* From so many wrong elements on, a third is kept from the search, which leaves it 6. Fitted. */
MARGIN(fewest_to_hold_out, 9)

/* ---- Single hypotheses ---- */

/* The envelopes by which a prediction may be off, beyond its own, if a number in it was fitted: to many
 * elements, to a few of one line, or to three corners of a rectangle. Fitted. */
MARGIN(looseness_of_a_fit, 0.5)
MARGIN(looseness_of_a_line_factor, 2)
MARGIN(looseness_of_two_line_factors, 8)
/* The rival of a line's factor is fitted to one blend, which may be small. So it counts as if it left this
 * many times less. Fitted. */
MARGIN(crudeness_of_a_blend, 8)
/* Coarser arithmetic may move alpha and beta by so many unit roundoffs: two for each of two operands. */
MARGIN(scalar_roundoffs, 4)
/* Alpha and beta are fitted together only if some products differ by this share. Fitted. */
MARGIN(least_spread_of_products, 1.0 / 64)
/* Bit flips strike at most one element in so many; in a small result, so many elements. Fitted. */
MARGIN(flips_one_in, 16)
/* A NaN is put down to a flipped bit only if the envelope is at most this share of the value. Fitted. */
MARGIN(widest_envelope_of_a_flip, 1.0 / 16)
/* So many elements on each side of a threshold show that a constant was chosen by value: the two groups sort
 * themselves so by chance less than once in 100 times. */
MARGIN(fewest_at_a_threshold, 6)
/* A misplaced value may be off by this many times the relative noise of the element that it replaces. Fitted.
 */
MARGIN(noise_of_a_moved_value, 4)
/* A neighbour bears out a move only if its error differs by this share. Fitted. */
MARGIN(least_difference_of_neighbours, 1.0 / 4)
/* Undoing alpha and beta·C blurs a sum by up to so many ulps of the output: half of one for each of the four
 * roundings of alpha·sum, beta·C, their sum and the store. */
MARGIN(epilogue_ulps, 2)

/* ---- Evidence, in bits ---- */

/* One element can neither prove nor refute everything. Fitted. */
MARGIN(most_bits_of_one, 30)
MARGIN(least_bits_of_one, -4)
/* A prediction that is no better than its rival earns ±1.5 bits an element by luck. With this charge on each
 * that it does not hit exactly, luck adds up to 8 bits less than once in 30 times. */
MARGIN(charge_for_luck, 0.3)
/* Coarser arithmetic in a part of the result only is rare. Fitted. */
MARGIN(cost_of_a_block, 6)
/* An error lies within the noise of a whole number of steps by chance once in 8 times, if a step is this many
 * times the noise. Longer steps count as the spacing of the possible results. */
MARGIN(telling_step, 16)

/* ---- The gate ---- */

/* The weight that names a fault. One of b bits comes by chance once in 2^b results at most, and the target for
 * false causes is one in 200. */
MARGIN(bits_for_a_fault, 8)
/* Coarser arithmetic needs less, since the whole result is settled again under it. Fitted. */
MARGIN(bits_for_arithmetic, 4)
/* Errors that are excused already need more, since a false alarm is at stake: 2^-20 is its rate of 10^-6. */
MARGIN(bits_if_excused, 20)
/* And they need so many different elements. Fitted. */
MARGIN(fewest_if_excused, 12)
/* Of those, a close prediction may miss one in so many: for arithmetic, and for a fault that is not simple.
 * Fitted. */
MARGIN(excused_arithmetic_misses_one_in, 5)
MARGIN(excused_fault_misses_one_in, 3)
/* A fault is simple up to this cost. Fitted. */
MARGIN(cost_of_a_simple_fault, 12)
/* Allowed rounding may turn sums that are so many ulps apart into one value. Fitted. */
MARGIN(swallowed_ulps, 4)
/* A part of the wrong elements may have a cause of its own. It costs the bits that choose a rectangle, about 5
 * for each side. */
MARGIN(cost_of_a_part, 20)
/* Such a part, or what a number is fitted to, has at least so many elements. Fitted. */
MARGIN(fewest_in_a_part, 4)
/* What each element must earn for a flipped bit or a fitted number, and for a factor in each row and column
 * together. Fitted. */
MARGIN(bits_of_each_for_a_fit, 2)
MARGIN(bits_of_each_for_two_factors, 3)
/* A fault that leaves half of the error and so many envelopes does not hold, however wide its own envelope is.
 * Fitted. */
MARGIN(far_miss_envelopes, 4)

/* ---- Choosing among causes ---- */

/* Fewer distinct bits than this do not single a cause out. Fitted. */
MARGIN(decisive_bits, 12)
/* With this many, no later family can do better by much. Half prove one of a pair, and errors that hold less
 * than a quarter cannot pay for a costly hypothesis. Fitted. */
MARGIN(conclusive_bits, 40)
/* With this many, a fitted factor in a 16-bit result is not the drift of a narrow sum. Fitted. */
MARGIN(bits_against_drift, 36)
/* A fault that is not decisive, and weighs less than this, gives way to a guess by size. Fitted. */
MARGIN(bits_against_size, -2)
/* An explanation within this many bits of the best is a look-alike. Fitted. */
MARGIN(look_alike_bits, 6)
/* A hypothesis with no fitted number is preferred while it leaves at most so many times as much. Fitted. */
MARGIN(handicap_of_a_fit, 2)
/* A later bug replaces earlier ones if it misses at most one of their elements in so many. Fitted. */
MARGIN(replacing_misses_one_in, 50)
/* An allowed order accounts for errors if it leaves at most this share of them. Fitted. */
MARGIN(left_by_an_allowed_order, 0.5)
/* Operands bring overflows of their own once the terms add up to this share of the largest number. Fitted. */
MARGIN(near_overflow, 1.0 / 4)
/* Beyond the gate, an element follows a cause without a replay if this share of its error is left. Fitted. */
MARGIN(left_without_replay, 1.0 / 1024)

/* ---- Stray elements under an allowance that is not in use. All are fitted. ---- */

/* TF32 would show in an element if it moved it by so many envelopes. */
MARGIN(allowance_shows_at, 2)
/* Under a narrow sum, strays are at most one element in so many; or so many elements, at twice that rate. */
MARGIN(strays_one_in, 64)
MARGIN(always_few_strays, 5)
/* And one of them is so many envelopes out. Where they are more, most of them are. */
MARGIN(stray_envelopes, 8)
/* Where they are more, one in so many has a right neighbour, and one sampled element in so many is spared. */
MARGIN(at_an_edge_one_in, 3)
MARGIN(spared_one_in, 3)
/* The RMS error of a part is at most so many times that of the slices which it may have. */
MARGIN(beyond_a_split_part, 3)

/* A lone error within its envelope is so many times the largest of all the others. */
MARGIN(above_all_others, 4)
/* An error is loud from so many times the lower quartile of the errors. Of normal ones, that is 5 deviations.
 */
MARGIN(louder_by, 16)

/* ---- Errors that are too smooth to be rounding ---- */

/* They must lie so many times nearer to their curve than to zero, and than a replay's do to its own. Rounding
 * lands so near in one element of ten. */
MARGIN(rougher_by, 4)
/* Three quarters of so many then do so by chance less than once in 10^6 times. */
MARGIN(fewest_on_a_curve, 16)

/* ---- A bias that all elements share ---- */

/* A narrow sum may be the source of a bias only if it scatters at most so many times as much as the errors do,
 * with one more rounding. Fitted. */
MARGIN(like_scatter, 3)

/* ---- Guesses by size alone. All are fitted. ---- */

/* Errors of the modelled size have an RMS of 1 and are nearly normal. These bound their RMS and the largest. */
MARGIN(most_rms, 1.5)
MARGIN(most_of_one, 6)
/* Errors within this factor of their envelope, on either side, are near it. */
MARGIN(near_the_envelope, 4)
/* Errors are far out if most are beyond so many envelopes. */
MARGIN(far_out, 6)
/* A right element is as exposed as the wrong ones if its modelled error is this share of theirs. */
MARGIN(like_exposure, 0.5)
/* Results keep their order if so many do for each close pair that is swapped, and for one more. A narrow sum
 * swaps about a third of those pairs. */
MARGIN(fewest_in_order, 28)
/* Errors agree if they are within so many envelopes of each other. */
MARGIN(agreeing_envelopes, 2)
/* A value's being a number of a narrow type tells something if that type's ulp is so many times the spacing
 * that the value has anyway. The values together must tell so many bits. */
MARGIN(telling_ulp, 4)
MARGIN(telling_bits, 10)
/* A way of rounding the output needs so many misrounded elements. */
MARGIN(fewest_misrounded, 3)
/* Wrong elements are in one place if their rows and columns make no more runs than this. */
MARGIN(runs_of_one_place, 3)
/* "Far less than one term" is this share of a typical one. */
MARGIN(share_of_a_term, 1.0 / 8)
/* Size proves nothing where sums cancel to this share of their norm and err by so many ulps, unless the results
 * end in so many zero bits on average. Random bits end in one. */
MARGIN(left_by_cancelling, 0.25)
MARGIN(ulps_of_any_bug, 2)
MARGIN(telling_zeros, 3)
/* Terms below so many times the least normal number may be flushed in slices. */
MARGIN(tiny_term, 64)
/* A normwise method errs by up to so many times the bound from the largest norms. The bound is taken to be at
 * most so many times the sample's. */
MARGIN(normwise_reach, 4)
/* The RMS of its errors, as a share of the bound from an element's own norms: fixed point lies between these. */
MARGIN(least_of_own_norms, 0x1p-16)
MARGIN(most_of_own_norms, 1.0 / 16)
/* The same for the largest norms: up to four levels of Strassen's method lie between these, where elements
 * differ in size. */
MARGIN(least_of_largest_norms, 0x1p-10)
MARGIN(most_of_largest_norms, 0.2)
