"""Results with a known answer, through `gemmcheck check`: the verdict, the causes and the evidence."""

import re

import ml_dtypes
import numpy as np
import pytest
from command_line import causes
from known_results import (
    BF16,
    evidence,
    exact,
    expect,
    gaussian,
    in_steps,
    plain_loop,
    split_in_bf16,
    to_bf16,
    to_f16,
    to_tf32,
)

LONG_SUMS = {
    "unit": lambda rng, shape: rng.random(shape),
    "constant": lambda rng, shape: np.full(shape, 0.3),
    "offset": lambda rng, shape: rng.uniform(0.595, 0.605, shape),
}


# Correct results


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_operands_of_rank_one_pass(check, rng, dtype):
    a = (rng.random((21, 1)) * rng.random(333)).astype(dtype)
    b = (rng.random((333, 1)) * rng.random(45)).astype(dtype)
    expect(check(A=a, B=b, D=a @ b), "ok")


@pytest.mark.parametrize("side", [37, 90, 151])
def test_operands_made_from_their_indices_pass(check, side):
    a = np.fromfunction(lambda i, j: i * j / side, (side, side))
    expect(check(A=a, B=a, D=a @ a), "ok")


def test_an_output_that_held_the_answer_already_is_not_unwritten(check, rng):
    a, b = gaussian(rng, 27, 35, 410)
    expect(check(A=a, B=b, C=a @ b, D=a @ b), "ok")


def test_a_widened_result_takes_the_type_of_the_operands(check, rng):
    a, b = (to_bf16(x) for x in gaussian(rng, 30, 52, 700))
    expect(check("--type", "bf16", A=a, B=b, D=to_bf16(exact(a, b))), "ok")


def test_a_declared_f16_sum_may_stop_growing(check):
    a, b = np.ones((6, 3000), np.float16), np.ones((3000, 10), np.float16)
    d = in_steps(a, b, 1, to_f16)
    assert d.max() == 2048
    expect(check("--accumulate", "f16", A=a, B=b, D=d), "ok")


@pytest.mark.parametrize("seed", range(3))
def test_a_result_that_was_cast_to_f32_says_nothing_of_its_operands(check, seed):
    a, b = np.arange(33 * 768).reshape(33, 768) % 100 / 10, np.random.default_rng(seed).random((768, 33))
    d = (0.9 - a @ b).astype(np.float32).astype(float)
    results = check("--alpha", -1, "--beta", 0.9, A=a, B=b, C=np.ones_like(d), D=d)
    expect(results, "reduced-precision", "narrow-output")


def test_a_small_last_term_that_is_lost_is_no_misread(check):
    named = set()
    for seed in range(12):
        a, b = gaussian(np.random.default_rng(seed), 20, 20, 37, np.float16)
        a[:, -1] *= np.float16(2 ** (seed / 3 - 7))
        named |= set(causes(check("--accumulate", "f16", A=a, B=b, D=in_steps(a[:, :-1], b[:-1], 1, to_f16))))
    assert named == {"k-terms-dropped"}


def test_averaging_rows_in_declared_tf32_passes(check, rng):
    mask = np.arange(150) < rng.integers(10, 150, (28, 1))
    a = (mask / mask.sum(axis=1, keepdims=True)).astype(np.float32)
    b = to_tf32(rng.normal(size=(150, 36)))
    d = exact(to_tf32(a, nearest=False), b).astype(np.float32)
    expect(check("--math", "tf32", A=a, B=b, D=d), "ok")


def test_operands_that_nearly_cancel_get_a_verdict(check, rng):
    q = np.linalg.qr(rng.normal(size=(96, 96)))[0].astype(np.float32)
    expect(check(A=q, B=q.T.copy(), D=q @ q.T), "ok")


# Reduced precision


def strassen(a, b):
    a11, a12, a21, a22, b11, b12, b21, b22 = (
        quarter for x in (a, b) for half in np.vsplit(x, 2) for quarter in np.hsplit(half, 2)
    )
    p = [(a11 + a22) @ (b11 + b22), (a21 + a22) @ b11, a11 @ (b12 - b22), a22 @ (b21 - b11)]
    p += [(a11 + a12) @ b22, (a21 - a11) @ (b11 + b12), (a12 - a22) @ (b21 + b22)]
    return np.block([[p[0] + p[3] - p[4] + p[6], p[2] + p[4]], [p[1] + p[3], p[0] - p[1] + p[2] + p[5]]])


@pytest.mark.parametrize("data", ["sparse", "triangular"])
def test_strassen_is_accurate_only_normwise(check, rng, data):
    a, b = gaussian(rng, 128, 128, 128)
    a, b = (np.triu(x) if data == "triangular" else x * (rng.random(x.shape) < 0.05) for x in (a, b))
    expect(check(A=a, B=b, D=strassen(a, b)), "reduced-precision", "normwise-only")


@pytest.mark.parametrize("alpha", [1, 0.7])
def test_noise_of_strassens_size_is_a_bug(check, rng, alpha):
    a, b = (x * (rng.random(x.shape) < 0.05) for x in gaussian(rng, 128, 128, 128))
    d = np.float32(alpha) * strassen(a, b)
    expect(check("--alpha", alpha, A=a, B=b, D=d), "reduced-precision", "normwise-only")
    right = alpha * exact(a, b)
    noisy = (right + np.std(d - right) * rng.normal(size=d.shape)).astype(np.float32)
    expect(check("--alpha", alpha, A=a, B=b, D=noisy), "bug", "unexplained")


def test_split_k_of_a_single_row_in_bf16_is_named(check, rng):
    a, b = (to_bf16(x) for x in gaussian(rng, 1, 512, 4096))
    expect(check(*BF16, A=a, B=b, D=split_in_bf16(a, b, 256)), "reduced-precision", "narrow-reduction")


def test_warp_lanes_that_sum_in_f16_are_named(check, rng):
    a, b = gaussian(rng, 1, 256, 2048, np.float16)
    lanes = [in_steps(a[:, lane::32], b[lane::32], 1, to_f16) for lane in range(32)]
    while len(lanes) > 1:
        lanes = [low + high for low, high in zip(lanes, lanes[len(lanes) // 2 :], strict=False)]
    expect(check(A=a, B=b, D=lanes[0]), "reduced-precision", "narrow-accumulator")


def test_products_rounded_to_f16_are_reduced_precision(check, rng):
    a, b = gaussian(rng, 32, 40, 512, np.float16)
    d = (a[:, :, None] * b).sum(axis=1, dtype=np.float32)
    expect(check(A=a, B=b, D=d), "reduced-precision", "narrow-accumulator")


@pytest.mark.parametrize("seed", range(8))
def test_a_truncating_store_is_no_factor_just_below_one(check, seed):
    a, b = gaussian(np.random.default_rng(seed), 2, 64, 64, np.float16)
    sums = exact(a, b)
    d = to_f16(sums)
    d = np.where(abs(d) > abs(sums), np.nextafter(d, np.float16(0)), d)
    expect(check(A=a, B=b, D=d), "reduced-precision", "truncated-output")


def test_truncation_is_not_blamed_for_moving_exact_results(check):
    a, b = np.ones((24, 16), np.float32), np.full((16, 20), 0.75, np.float32)
    assert check(*BF16, A=a, B=b, D=a @ b - 2**-4)["verdict"] == "bug"


@pytest.mark.parametrize("k", [44, 48])
def test_a_smooth_fault_on_smooth_operands_is_no_quantiser(check, k):
    a, b = ((1.0 + abs(np.arange(rows)[:, None] - np.arange(k))) ** -0.3 for rows in (36, 24))
    exact = a @ b.T
    limit = 4 * exact.mean()
    assert check(A=a, B=b.T, D=limit * np.tanh(exact / limit))["verdict"] == "bug"


@pytest.mark.parametrize("seed", [100, 139])
def test_a_quantiser_may_break_ties_its_own_way(check, seed):
    def quantised(x):
        scale = abs(x).max() / np.float32(448)
        return np.clip(x * (1 / scale), -448, 448).astype(ml_dtypes.float8_e4m3fn).astype(np.float32) * scale

    rng = np.random.default_rng(seed)
    a, b = to_bf16(rng.standard_normal((64, 256))), to_bf16(rng.standard_normal((256, 64)))
    d = to_bf16(quantised(a) @ quantised(b))
    expect(check(*BF16, A=a, B=b, D=d), "reduced-precision", "narrow-inputs")


def test_mx_codes_that_saturate_on_positive_data_are_named(check, rng):
    def quantised(rows):
        blocks = rows.reshape(-1, 32)
        scales = 2 ** (np.floor(np.log2(blocks.max(1, keepdims=True))) - 8)
        codes = np.minimum(blocks / scales, 448).astype(ml_dtypes.float8_e4m3fn)
        return (codes.astype(np.float32) * scales).reshape(rows.shape)

    a, b = rng.random((2, 32, 1024), np.float32)
    expect(check(A=a, B=b.T, D=quantised(a) @ quantised(b).T), "reduced-precision", "narrow-inputs")


def test_fixed_point_is_normwise_on_sums_of_one_long_term(check, rng):
    def in_24_bits(x, axis):
        step = 2.0 ** (np.frexp(abs(x).max(axis, keepdims=True))[1] - 24)
        return np.rint(x / step) * step

    weights, b = np.tril(np.exp(rng.normal(size=(64, 64)))), rng.normal(size=(64, 64)).astype(np.float32)
    a = (weights / weights.sum(1, keepdims=True)).astype(np.float32)
    d = (in_24_bits(a, 1) @ in_24_bits(b, 0)).astype(np.float32)
    expect(check(A=a, B=b, D=d), "reduced-precision", "normwise-only")


def test_fp4_with_a_scale_for_each_line_is_named(check, rng):
    def quantised(rows):
        scales = abs(rows).max(1, keepdims=True) / 6
        return (rows / scales).astype(ml_dtypes.float4_e2m1fn).astype(np.float32) * scales

    a, b = gaussian(rng, 48, 40, 256)
    expect(check(A=a, B=b, D=quantised(a) @ quantised(b.T).T), "reduced-precision", "narrow-inputs")


@pytest.mark.parametrize("card", ["sim-v100", "sim-a100", "sim-h100"])
def test_tensor_cores_may_align_to_subnormal_inputs(check, rng, card):
    weights = np.exp(15 * rng.normal(size=(2, 120, 120)))
    a, b = (weights / weights.sum(-1, keepdims=True)).astype(np.float16)
    expect(check("--kernel", card, "--out-type", "f32", A=a, B=b), "ok")


def test_tf32_under_a_large_residual_is_no_bit_flip(check, rng):
    a, b = gaussian(rng, 64, 64, 64)
    c = (1000 * rng.normal(size=(64, 64))).astype(np.float32)
    d = (exact(to_tf32(a), to_tf32(b)) + c).astype(np.float32)
    expect(check("--beta", "1", A=a, B=b, C=c, D=d), "reduced-precision", "tf32")


def test_a_residual_hides_no_wrong_element_under_tf32(check, rng):
    a, b = gaussian(rng, 600, 520, 16)
    c = rng.normal(size=(600, 520)).astype(np.float32)
    a[141], c[141] = a[141] / 2**16, 1.5
    d = (exact(to_tf32(a), to_tf32(b)) + c).astype(np.float32)
    d[141, 420] += 1e-4
    expect_one_wrong(check("--beta", "1", "--math", "tf32", A=a, B=b, C=c, D=d), 141, 420)


@pytest.mark.parametrize("k", [102, 133, 181])
def test_an_early_alpha_in_a_declared_f16_sum_is_no_bias(check, k):
    a, b = np.ones((22, k), np.float16), np.ones((k, 22), np.float16)
    d = in_steps(a, b * np.float32(-2.3), 1, to_f16)
    expect(check("--alpha", "-2.3", "--accumulate", "f16", A=a, B=b, D=d), "ok")


def test_an_ignored_negative_alpha_is_no_absolute_value(check, rng):
    a, b = np.tril(rng.random((25, 65), np.float32)), rng.random((65, 29), np.float32)
    a[:5] = 0
    expect(check("--alpha", "-1", A=a, B=b, D=a @ b), "bug", "wrong-scale")


@pytest.mark.parametrize("axis", [0, 1])
def test_a_store_to_the_wrong_line_takes_the_residual_with_it(check, rng, axis):
    a, b = to_bf16(rng.random((16, 300)) / 150), to_bf16(rng.random((300, 16)))
    c = to_bf16(rng.normal(size=(16, 16)))
    d = to_bf16(exact(a, b) + c).take(np.arange(16) ^ 4, axis)
    assert "xor 4" in evidence(check(*BF16, "--beta", "1", A=a, B=b, C=c, D=d), "misplaced")


def test_one_value_does_not_show_a_bf16_sum_of_f16_operands(check):
    a, b = np.ones((28, 296), np.float16), np.ones((296, 34), np.float16)
    expect(check(A=a, B=b, D=np.full((28, 34), 256, np.float32)), "bug", "k-terms-dropped")


def test_a_tie_that_tf32_rounds_away_is_no_bug(check):
    a, b = np.full((5, 6), 256.125, np.float32), np.eye(6, dtype=np.float32)
    expect(check(A=a, B=b, D=to_tf32(a)), "reduced-precision", "tf32")


@pytest.mark.costly(cases=2)
@pytest.mark.parametrize("data", LONG_SUMS)
@pytest.mark.parametrize("k", [1200, 6001])
def test_undeclared_f16_accumulation_is_reduced_precision(check, rng, data, k):
    a, b = (to_f16(LONG_SUMS[data](rng, shape)) for shape in ((10, k), (k, 14)))
    expect(check(A=a, B=b, D=in_steps(a, b, 16, to_f16)), "reduced-precision", "narrow-accumulator")


@pytest.mark.parametrize("k", [256, 1024, 3072])
def test_the_torch_preset_does_not_allow_f16_accumulation(check, rng, k):
    a, b = gaussian(rng, 24, 40, k, np.float16)
    results = check("--preset", "torch", A=a, B=b, D=in_steps(a, b, 16, to_f16))
    expect(results, "reduced-precision", "narrow-accumulator")


def test_split_k_in_bf16_is_named_and_the_torch_preset_allows_it(check, rng):
    a, b = to_bf16(rng.normal(1, 0.02, (40, 5000))), to_bf16(rng.normal(0.5, 0.02, (5000, 48)))
    case = {"A": a, "B": b, "D": split_in_bf16(a, b, 576)}
    expect(check(*BF16, **case), "reduced-precision", "narrow-reduction")
    expect(check(*BF16, "--preset", "torch", **case), "ok")


@pytest.mark.parametrize("exponent", [-128, -131])
def test_tf32x3_on_subnormal_inputs_can_be_allowed_without_plain_tf32(check, rng, exponent):
    a, b = gaussian(rng, 20, 28, 300)
    tiny, large = a * np.float32(2.0**exponent), b * np.float32(2.0**30)
    (a_high, a_low), (b_high, b_low) = ((to_tf32(x), to_tf32(x - to_tf32(x), False)) for x in (tiny, large))
    d = (exact(a_high, b_high) + exact(a_high, b_low) + exact(a_low, b_high)).astype(np.float32)
    expect(check(A=tiny, B=large, D=d), "reduced-precision", "tf32")
    expect(check("--math", "tf32x3", A=tiny, B=large, D=d), "ok")
    expect(check("--math", "tf32x3", A=a, B=b, D=to_tf32(a) @ to_tf32(b)), "reduced-precision", "tf32")


# Faults that something else could hide


def expect_one_wrong(results, row, col):
    assert results["verdict"] == "bug" and causes(results) in (["unexplained"], ["bit-flip"])
    assert results["region"]["wrong"] == 1
    assert (results["worst"][0]["row"], results["worst"][0]["col"]) == (row, col)


def test_one_wrong_element_is_counted_once(check, rng):
    a, b = gaussian(rng, 70, 90, 500)
    d = a @ b
    d[33, 71] += 0.37
    expect_one_wrong(check(A=a, B=b, D=d), 33, 71)


def test_rows_that_overflow_hide_no_wrong_element(check, rng):
    a, b = gaussian(rng, 96, 50, 200)
    a[60:] *= np.float32(2e37)
    d = plain_loop(a, b)
    assert not np.isfinite(d).all()
    d[17, 9] = -777
    expect_one_wrong(check(A=a, B=b, D=d), 17, 9)


def test_rows_that_overflow_in_f64_hide_no_wrong_element_of_a_large_result(check, rng):
    a, b = gaussian(rng, 600, 520, 64, np.float64)
    a[::3] *= 2e307
    with np.errstate(all="ignore"):
        d = a @ b
    assert not np.isfinite(d).all()
    d[401, 77] += 1e-3
    expect_one_wrong(check(A=a, B=b, D=d), 401, 77)


def test_constant_lines_hide_no_wrong_element(check, rng):
    a, b = gaussian(rng, 120, 140, 3000)
    a[1::2], b[:, ::2] = 0.7, 0.2
    d = plain_loop(a, b)
    d[44, 61] += 0.01
    expect_one_wrong(check(A=a, B=b, D=d), 44, 61)


def test_a_preset_hides_no_dropped_tail(check, rng):
    a, b = to_bf16(rng.random((24, 3072))), to_bf16(rng.random((3072, 40)))
    d = to_bf16(exact(a[:, :-96], b[:-96]))
    expect(check(*BF16, "--preset", "torch", A=a, B=b, D=d), "bug", "k-terms-dropped")


@pytest.mark.costly
@pytest.mark.parametrize("allowance", [(), ("--preset", "torch")])
def test_a_scale_that_is_a_little_off_is_not_taken_for_a_narrow_sum(check, rng, allowance):
    a, b = (to_bf16(x) for x in gaussian(rng, 48, 64, 4096))
    expect(check(*BF16, *allowance, A=a, B=b, D=to_bf16(1.05 * exact(a, b))), "bug", "wrong-scale")
    # These sums are so alike that a factor and an added constant give the same bits.
    a, b = to_bf16(rng.random((48, 4096))), to_bf16(rng.random((4096, 64)))
    assert check(*BF16, *allowance, A=a, B=b, D=to_bf16(1.05 * exact(a, b)))["verdict"] == "bug"


@pytest.mark.parametrize("factor", [0.97, 1.03])
def test_a_preset_hides_no_factor_on_sums_of_one_sign(check, rng, factor):
    a, b = to_bf16(rng.random((40, 2048))), to_bf16(rng.random((2048, 56)))
    results = check(*BF16, "--preset", "torch", A=a, B=b, D=to_bf16(factor * exact(a, b)))
    assert results["verdict"] == "bug" and causes(results) in (["wrong-scale"], ["unexplained"])


def test_a_preset_hides_no_transposed_operand_of_one_sign(check, rng):
    a, b = to_bf16(rng.random((48, 256))), to_bf16(rng.random((256, 256)))
    expect(check(*BF16, "--preset", "torch", A=a, B=b, D=to_bf16(exact(a, b.T))), "bug", "wrong-layout")


@pytest.mark.parametrize("allowance", [(), ("--preset", "torch")])
def test_two_swapped_rows_are_not_taken_for_a_narrow_sum(check, rng, allowance):
    a, b = (to_bf16(rng.integers(0, 8, shape)) for shape in ((64, 1024), (1024, 64)))
    d = split_in_bf16(a, b, 256) if allowance else to_bf16(exact(a, b))
    d[[20, 21]] = d[[21, 20]]
    assert check(*BF16, *allowance, A=a, B=b, D=d)["verdict"] == "bug"


def test_results_that_are_slightly_too_large_are_not_put_down_to_tensor_cores(check, rng):
    a, b = rng.random((20, 48), np.float32), rng.random((48, 24), np.float32)
    results = check(A=a, B=b, D=(exact(a, b) * (1 + 2e-6)).astype(np.float32))
    assert results["verdict"] == "bug" and causes(results) in (["wrong-scale"], ["unexplained"])


def test_a_preset_hides_no_forgotten_bias(check, rng):
    a, b = to_bf16(rng.normal(size=(96, 3072))), to_bf16(rng.uniform(-0.018, 0.018, (3072, 112)))
    bias = to_bf16(rng.uniform(-0.018, 0.018, (1, 112)))
    results = check(*BF16, "--preset", "torch", "--beta", "1", A=a, B=b, C=bias, D=to_bf16(exact(a, b)))
    expect(results, "bug", "wrong-scale")


@pytest.mark.parametrize("data", ["sparse", "heavy-tailed"])
def test_a_few_dropped_terms_are_not_taken_for_a_narrow_sum(check, rng, data):
    def operand(*shape):
        if data == "sparse":
            return to_bf16(rng.normal(size=shape) * (rng.random(shape) < 0.06))
        return to_bf16(rng.standard_t(2, shape))

    a, b = operand(48, 5010), operand(5010, 56)
    expect(check(*BF16, A=a, B=b, D=to_bf16(exact(a[:, :-18], b[:-18]))), "bug", "k-terms-dropped")


def test_a_stale_tile_is_not_taken_for_a_narrow_sum(check, rng):
    a, b = (to_f16(rng.random(shape)) for shape in ((40, 3200), (3200, 56)))
    read = b.copy()
    read[640:672] = b[608:640]
    expect(check(A=a, B=b, D=to_f16(exact(a, read))), "bug", "operand-misread")


# Causes, and the truth of their evidence


def test_the_product_of_other_operands_is_given_no_cause(check, rng):
    (a, b), (other, _) = gaussian(rng, 96, 96, 96, np.float16), gaussian(rng, 96, 96, 96, np.float16)
    expect(check(A=a, B=b, D=to_f16(exact(other, b))), "bug", "unexplained")


def test_foreign_terms_in_a_tile_are_placed_and_given_no_false_cause(check, rng):
    a, b = gaussian(rng, 80, 112, 320, np.float16)
    read = b.copy()
    read[64:96] = rng.normal(size=(32, 112))
    d = exact(a, b)
    d[16:32, 48:80] = exact(a, read)[16:32, 48:80]
    assert "rows 16 to 31, columns 48 to 79" in evidence(check(A=a, B=b, D=to_f16(d)), "unexplained")


def test_an_ignored_leading_dimension_is_a_wrong_layout(check, rng):
    a, b = gaussian(rng, 36, 45, 70)
    memory = np.zeros((36, 48), np.float32)
    memory.flat[: 36 * 45] = (a @ b).flat
    said = evidence(check(A=a, B=b, D=memory[:, :45]), "wrong-layout")
    assert "D was written with a leading dimension of 45, where it is 48" in said


def test_a_transposed_view_that_was_read_as_packed_is_a_wrong_layout(check, rng):
    a, b = gaussian(rng, 18, 30, 44)
    said = evidence(check(A=a, B=b, D=a @ b.ravel(order="F").reshape(b.shape)), "wrong-layout")
    assert said.startswith("B was read")


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
@pytest.mark.parametrize(
    ("applied", "said"),
    [
        (lambda x: x.clip(min=0), "as after a ReLU"),
        (lambda x: np.where(x < 0, x / 8, x), "multiplied by 0.125"),
        (np.abs, "lost their sign"),
        (np.trunc, "cut to whole numbers"),
        (np.rint, "rounded to whole numbers"),
    ],
    ids=["relu", "leaky", "abs", "cut", "rounded"],
)
def test_an_undeclared_function_is_a_wrong_epilogue(check, rng, dtype, applied, said):
    a, b = gaussian(rng, 44, 60, 180, dtype)
    assert said in evidence(check(A=a, B=b, D=applied(exact(a, b)).astype(dtype)), "wrong-epilogue")


def test_a_relu_that_leaves_few_values_is_not_taken_for_unwritten_zeros(check, rng):
    a, b = gaussian(rng, 30, 30, 40, np.float64)
    a, b = a - 0.55, b + 0.55
    assert np.mean(a @ b < 0) > 0.9
    expect(check(A=a, B=b, D=(a @ b).clip(min=0)), "bug", "wrong-epilogue")


def test_two_faults_are_both_named(check, rng):
    a, b = gaussian(rng, 50, 38, 780)
    c = rng.normal(size=(50, 38)).astype(np.float32)
    expect(check(A=a, B=b, C=c, D=a[:, :768] @ b[:768] + c), "bug", "k-terms-dropped", "beta-zero-reads-c")


def test_a_factor_for_each_column_is_quoted_truly(check, rng):
    a, b = gaussian(rng, 56, 72, 130)
    factors = rng.uniform(0.4, 2.5, 72).astype(np.float32)
    said = evidence(check(A=a, B=b, D=a @ b * factors), "wrong-scale")
    col, factor = re.search(r"Each column .* element \(\d+, (\d+)\) it is (\d+\.\d+)", said).groups()
    assert float(factor) == pytest.approx(factors[int(col)], rel=1e-4)


@pytest.mark.parametrize("mask", [1, 4])
def test_the_index_map_is_the_one_planted(check, rng, mask):
    a, b = gaussian(rng, 28, 36, 48)
    said = evidence(check(A=a, B=b, D=a[:, np.arange(48) ^ mask] @ b), "operand-misread")
    assert f"k xor {mask} instead of k" in said


def test_a_tile_that_came_early_is_placed(check, rng):
    a, b = gaussian(rng, 72, 96, 384, np.float16)
    read = b.copy()
    read[96:128, 64:80] = b[128:160, 64:80]
    said = evidence(check(A=a, B=b, D=to_f16(exact(a, read))), "operand-misread")
    assert "B was read at k + 32" in said and "k = 96 to 127" in said and "columns 64 to 79" in said


def test_terms_that_every_element_lacks_are_not_placed_in_some_rows(check, rng):
    a, b = gaussian(rng, 90, 70, 2056, np.float16)
    said = evidence(check(A=a, B=b, D=to_f16(exact(a[:, :-8], b[:-8]))), "k-terms-dropped")
    assert "The last 8 of 2056 terms are missing from every element" in said and "rows" not in said


@pytest.mark.parametrize(
    ("rows", "cols", "place"),
    [
        (slice(48, 60), slice(None), "rows 48 to 59"),
        (slice(None), slice(8, 24), "columns 8 to 23"),
        (slice(16, 32), slice(32, 44), "rows 16 to 31, columns 32 to 43"),
    ],
)
def test_terms_that_some_elements_lack_are_placed(check, rng, rows, cols, place):
    a, b = gaussian(rng, 60, 44, 400)
    d = a @ b
    d[rows, cols] -= a[rows, 160:192] @ b[160:192, cols]
    results = check(A=a, B=b, D=d)
    said = evidence(results, "k-terms-dropped")
    assert "Terms 160 to 191 of 400" in said and place in said and "every element" not in said
    assert results["findings"][0]["terms"] == {"first": 160, "count": 32, "period": 0}


def test_a_range_of_terms_that_comes_once_is_given_no_period(check, rng):
    a, b = gaussian(rng, 12, 10, 33)
    results = check(A=a, B=b, D=a @ b + a[:, 1:32] @ b[1:32])
    assert results["findings"][0]["terms"] == {"first": 1, "count": 31, "period": 0}


def test_one_value_is_not_claimed_for_elements_that_hold_nan(check, rng):
    a, b = gaussian(rng, 64, 52, 100)
    d = a @ b
    d[40:] = np.where(rng.random((24, 52)) < 0.4, np.nan, 3e37)
    results = check(A=a, B=b, D=d)
    assert results["verdict"] == "bug" and results["region"]["wrong"] == 24 * 52
    for finding in results["findings"]:
        assert not re.search(r"written: rows 40 to 63\..* always", finding["evidence"])


def test_ones_say_that_their_cause_is_only_the_simplest(check, rng):
    a, b = np.ones((20, 67), np.float32), np.ones((67, 36), np.float32)
    assert "only the simplest" in evidence(check(A=a, B=b, D=a[:, :64] @ b[:64]), "k-terms-dropped")
    a, b = gaussian(rng, 20, 36, 67)
    assert "simplest" not in evidence(check(A=a, B=b, D=a[:, :64] @ b[:64]), "k-terms-dropped")


def test_ones_added_to_c_are_named(check, rng):
    a, b = np.ones((24, 80), np.float32), np.ones((80, 40), np.float32)
    c = rng.normal(size=(24, 40)).astype(np.float32)
    expect(check(A=a, B=b, C=c, D=a @ b + c), "bug", "beta-zero-reads-c")


# Coverage and memory


def test_coverage_says_how_many_suspects_are_unsettled(check):
    a, b = np.full((30, 900), 0.1, np.float32), np.full((900, 26), 0.7, np.float32)
    coverage = check(A=a, B=b, D=plain_loop(a, b))["coverage"]
    assert (coverage["elements"], coverage["unsettled"]) == (30 * 26, 0)


@pytest.mark.costly(cases=1)
@pytest.mark.parametrize("fault", [None, "k-terms-dropped", "unwritten", "tf32"])
def test_a_memory_limit_keeps_verdict_causes_and_digest(check, rng, fault):
    # The exact result alone is larger than the limit.
    a, b = gaussian(rng, 2100, 1100, 24)
    d = to_tf32(a) @ to_tf32(b) if fault == "tf32" else a @ b
    if fault == "k-terms-dropped":
        d[1900:] = a[1900:, :16] @ b[:16]
    if fault == "unwritten":
        d[:, 1088:] = 0
    whole, banded = check(A=a, B=b, D=d), check("--memory-limit", "16M", A=a, B=b, D=d)
    assert causes(whole) == ([fault] if fault else [])
    expect(banded, whole["verdict"], *causes(whole))
    assert banded["digest"] == whole["digest"]


def gaussian_kernel(rng, side, dtype):
    points = rng.random((side, 3))
    return np.exp(-200 * ((points[:, None] - points) ** 2).sum(-1)).astype(dtype)


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_sums_of_tiny_terms_need_few_replays(check, rng, dtype):
    a = gaussian_kernel(rng, 400, dtype)
    results = check(A=a, B=a, D=a @ a.copy())
    expect(results, "ok")
    coverage = results["coverage"]
    assert coverage["unsettled"] == 0 and 4 * coverage["replayed"] < coverage["suspects"]


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_sums_of_tiny_terms_hide_no_wrong_element(check, rng, dtype):
    a = gaussian_kernel(rng, 400, dtype)
    d = a @ a.copy()
    row, col = rng.choice(np.argwhere((d > 1e-25) & (d < 1e-15)))
    d[row, col] *= 1 + 60 * np.finfo(dtype).eps
    results = check(A=a, B=a, D=d)
    assert results["verdict"] == "bug"
    assert (results["worst"][0]["row"], results["worst"][0]["col"]) == (row, col)
