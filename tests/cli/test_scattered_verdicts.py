"""Results in which few elements tell: those of sparse operands, and lone wrong values."""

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
    split_in_bf16,
    to_bf16,
    to_f16,
    to_tf32,
)


@pytest.fixture(params=range(4))
def rng(request):
    return np.random.default_rng(request.param)


def sparse(rng, m, n, k, density):
    return [x * (rng.random(x.shape) < density) for x in gaussian(rng, m, n, k)]


def test_repeated_lone_terms_are_no_factor(check, rng):
    a, b = sparse(rng, 60, 70, 40, 0.04)
    results = check(A=a, B=b, D=a @ b + a[:, 32:] @ b[32:])
    assert "last 8 of 40" in evidence(results, "k-terms-repeated")


def test_lost_lone_terms_are_no_unwritten_result(check, rng):
    a, b = sparse(rng, 60, 70, 64, 0.03)
    c = rng.normal(size=(60, 70)).astype(np.float32)
    expect(check("--beta", 1, A=a, B=b, C=c, D=a[:, 16:] @ b[16:] + c), "bug", "k-terms-dropped")


def test_unwritten_lone_terms_are_not_lost_ones(check, rng):
    a, b = sparse(rng, 60, 70, 64, 0.03)
    d = a @ b
    d[rng.random(d.shape) < 0.3] = 0
    expect(check(A=a, B=b, D=d), "bug", "unwritten")


@pytest.mark.parametrize("is_wrong", [False, True])
def test_idle_tf32_excuses_no_element_of_a_sparse_result(check, rng, is_wrong):
    a, b = sparse(rng, 60, 70, 16, 0.05)
    d = a @ b
    d.flat[np.argmax(np.abs(d))] *= 1 + is_wrong * 1.3e-4
    assert check("--preset", "triton", A=a, B=b, D=d)["verdict"] == ("bug" if is_wrong else "ok")


@pytest.mark.parametrize("density", [0.01, 0.03, 0.1])
def test_allowances_that_are_used_pass_on_sparse_operands(check, rng, density):
    a, b = sparse(rng, 60, 70, 512, density)
    expect(check("--preset", "triton", A=a, B=b, D=to_tf32(a) @ to_tf32(b)), "ok")
    a, b = to_bf16(a), to_bf16(b)
    expect(check(*BF16, "--preset", "torch", A=a, B=b, D=split_in_bf16(a, b, 192)), "ok")


def bf16_product(rng):
    a, b = map(to_bf16, gaussian(rng, 30, 40, 100))
    return a, b, to_bf16(exact(a, b))


@pytest.mark.parametrize("bit", [10, 11, 12])
def test_one_flip_high_in_a_bf16_exponent_is_named(check, rng, bit):
    a, b, d = bf16_product(rng)
    d.view(np.uint32).flat[rng.choice(np.flatnonzero(np.abs(d) > 1))] ^= 1 << 16 + bit
    assert f"Bit {bit} " in evidence(check(*BF16, A=a, B=b, D=d), "bit-flip")


def test_a_far_bf16_value_with_other_digits_is_no_flip(check, rng):
    a, b, d = bf16_product(rng)
    at = np.argmax(np.abs(d))
    d.flat[at] = to_bf16(d.flat[at] * 2.0**16 * 1.3)
    expect(check(*BF16, A=a, B=b, D=d), "bug", "unexplained")


def test_two_lost_signs_are_no_activation(check, rng):
    a, b = gaussian(rng, 30, 40, 100)
    d = a @ b
    d.flat[rng.choice(np.flatnonzero(d < -1), 2, replace=False)] *= -1
    expect(check(A=a, B=b, D=d), "bug", "bit-flip")


def test_a_negated_tile_is_no_flip(check, rng):
    a, b = gaussian(rng, 128, 128, 50, np.float64)
    d = a @ b
    d[32:48, 64:80] *= -1
    expect(check(A=a, B=b, D=d), "bug", "wrong-scale")


def test_a_tile_of_inf_is_no_side_effect(check, rng):
    a, b = gaussian(rng, 48, 32, 40)
    a[[5, 40], 3] = np.inf
    with np.errstate(invalid="ignore"):
        d = a @ b
    d[:16, :16] = d[:16, np.arange(16) ^ 1]
    assert causes(check(A=a, B=b, D=d)) == ["misplaced"]
    d[32:, 16:] = np.inf
    expect(check(A=a, B=b, D=d), "bug", "misplaced", "non-finite")


@pytest.mark.parametrize("is_wrong", [False, True])
def test_idle_split_k_excuses_no_element_among_equal_sums(check, rng, is_wrong):
    a, b = to_bf16(np.full((38, 18), 0.75)), to_bf16(np.full((18, 20), 0.5))
    c = to_bf16(rng.normal(size=(38, 20)))
    d = to_bf16(exact(a, b) + c)
    d[17, 5] += is_wrong * 0.25
    results = check(*BF16, "--preset", "torch", "--beta", 1, A=a, B=b, C=c, D=to_bf16(d))
    assert results["verdict"] == ("bug" if is_wrong else "ok")


def test_zeros_for_a_sparse_negative_result_are_no_relu(check, rng):
    a, b = map(np.abs, sparse(rng, 30, 40, 64, 0.06))
    expect(check(A=-a, B=b, D=np.zeros((30, 40), np.float32)), "bug", "unwritten")


def test_one_wrong_row_of_a_one_hot_product_shows_no_stride(check, rng):
    b = rng.normal(size=(128, 64)).astype(np.float32)
    chosen = rng.integers(0, 64, 32)
    chosen[7] = rng.integers(64, 80)
    a = np.eye(128, dtype=np.float32)[chosen]
    d = a @ b
    d[7] = b[chosen[7] - 16]
    results = check(A=a, B=b, D=d)
    assert results["verdict"] == "bug" and "wrong-layout" not in causes(results)


def test_a_sum_on_top_of_no_terms_may_be_misplaced(check, rng):
    a, b = gaussian(rng, 32, 48, 40)
    b[:, 32:] = 0
    d = a @ b
    d[:16, 32:40] = d[:16, 24:32]
    assert "misplaced" in check(A=a, B=b, D=d)["explanation"]


def test_rounding_beside_a_bug_is_not_marked_wrong(check, rng):
    a = np.kron(np.eye(4), np.ones((9, 512))).astype(np.float32)
    b = (rng.random((2048, 33)) < 0.05).astype(np.float32)
    b /= b.sum(0)
    b[:512, 20] = 0
    d = exact(a, to_tf32(b, nearest=False)).astype(np.float32)
    d[:, 16:32] = rng.normal(size=(36, 16)) / 20
    results = check("--preset", "triton", A=a, B=b, D=d)
    assert "columns 16 to 31" in evidence(results, "unexplained")


def test_one_row_from_another_is_no_stride(check, rng):
    a, b = gaussian(rng, 160, 64, 128)
    d = a @ b
    d[32] = d[64]
    expect(check(A=a, B=b, D=d), "bug", "misplaced")


def test_an_idle_f16_accumulator_excuses_no_element_of_long_positive_sums(check, rng):
    a, b = to_f16(rng.random((32, 4096))), to_f16(rng.random((4096, 32)))
    d = to_f16(exact(a, b))
    d[20, 30] = exact(a[:, 64:], b[64:])[20, 30]
    assert check("--accumulate", "f16", A=a, B=b, D=d)["verdict"] == "bug"


def test_an_f16_count_may_stall_where_the_others_are_exact(check, rng):
    a, b = to_f16(rng.random((32, 2600)) < 0.8), to_f16(rng.random((2600, 32)) < 0.8)
    a[20], b[:, 30] = 1, 1
    a[:, 2300:] *= np.arange(32)[:, None] == 20
    b[2300:] *= np.arange(32) == 30
    d = in_steps(a, b, 1, to_f16)
    assert np.count_nonzero(d != exact(a, b)) == 1
    expect(check("--accumulate", "f16", A=a, B=b, D=d), "ok")


def test_idle_flushing_excuses_no_element(check, rng):
    a, b = gaussian(rng, 32, 32, 200, np.float64)
    a, b = a * 2.0**-1030, b * 2.0**20
    d = a @ b
    d[3, 4] *= 1 + 1e-12
    assert check("--preset", "jax", A=a, B=b, D=d)["verdict"] == "bug"


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("height", [16, 256, 2048])
def test_flushed_atomic_additions_are_no_strays(check, rng, dtype, height):
    least = np.finfo(dtype).tiny
    a, b = gaussian(rng, 40, 40, 64, dtype)
    a, b = a * 2.0**-43 * height, b * (least * 2.0**40)
    d = np.zeros((40, 40), dtype)
    for first in rng.permutation(range(0, 64, 16)):
        part = a[:, first : first + 16] @ b[first : first + 16]
        d += part * (np.abs(part) >= least)
        d *= np.abs(d) >= least
    assert check("--preset", "jax", A=a, B=b, D=d)["verdict"] in ("ok", "inconclusive")


def test_a_slight_factor_is_named_with_the_digits_that_show_it(check, rng):
    a, b = gaussian(rng, 20, 40, 96)
    d = (exact(a, b) * (1 + 2e-6)).astype(np.float32)
    assert "D = 1.000002·A·B" in evidence(check(A=a, B=b, D=d), "wrong-scale")


def near_underflow(rng, dtype, height, k=64):
    """Operands whose sums are about `height` least normal numbers. B is normal, and much of A is not."""
    least = np.finfo(dtype).tiny
    a, b = gaussian(rng, 40, 40, k, dtype)
    return a * least, b * dtype(height / np.sqrt(k)), least


@pytest.mark.parametrize("share", [1, 1e-3])
def test_a_flushed_slice_is_no_dropped_slice(check, rng, share):
    a, b, least = near_underflow(rng, np.float64, 2.0**20)
    for row, col in [(3, 4), (3, 20), (17, 9)]:
        b[60, col] += (share * rng.uniform(-1, 1) * least - a[row, 32:] @ b[32:, col]) / a[row, 60]
    halves = [a[:, :32] @ b[:32], a[:, 32:] @ b[32:]]
    d = sum(half * (np.abs(half) >= least) for half in halves)
    assert (d != sum(halves)).any()
    assert check("--preset", "jax", A=a, B=b, D=d)["verdict"] in ("ok", "inconclusive")


@pytest.mark.parametrize(("size", "density"), [(1, 1), (10, 0.5)])
def test_faint_noise_in_a_tile_is_no_flushed_partial_sum(check, rng, size, density):
    a, b, least = near_underflow(rng, np.float32, 2.0**14, 400)
    d = exact(a, b)
    d[8:24, 16:32] += size * float(least) * rng.choice([-1, 1], (16, 16)) * (rng.random((16, 16)) < density)
    assert check("--preset", "jax", A=a, B=b, D=d.astype(np.float32))["verdict"] == "bug"


def test_a_row_of_f16_that_then_went_through_bf16_is_a_narrow_output(check, rng):
    a, b = gaussian(rng, 1, 4000, 16, np.float16)
    twice = to_bf16(exact(a, b).astype(np.float16).astype(np.float32))
    differs = twice[0] != to_bf16(exact(a, b).astype(np.float32))[0]
    cols = np.r_[np.flatnonzero(differs)[:4], np.flatnonzero(~differs)[:16]]
    expect(
        check(A=a, B=b[:, cols], D=twice[:, cols].astype(np.float16)), "reduced-precision", "narrow-output"
    )


def test_flushed_slices_in_a_single_row_are_no_tile(check, rng):
    least = np.finfo(np.float32).tiny
    a, b = gaussian(rng, 1, 200, 512)
    a, b = a * 2.0**-60, b * (least * 2.0**62)
    parts = [a[:, first : first + 64] @ b[first : first + 64] for first in range(0, 512, 64)]
    d = sum(part * (np.abs(part) >= least) for part in parts)
    assert check("--preset", "jax", A=a, B=b, D=d)["verdict"] in ("ok", "inconclusive")


@pytest.mark.parametrize("where", [np.s_[-1], np.s_[:, -1], np.s_[32:48, 64:80]])
@pytest.mark.parametrize("slices", [2, 7])
def test_one_part_alone_may_use_a_narrow_reduction(check, rng, where, slices):
    a, b = gaussian(rng, 129, 129, 896, np.float16)
    split = np.zeros((129, 129), np.float16)
    for terms in rng.permutation(np.arange(896).reshape(slices, -1)):
        split += exact(a[:, terms], b[terms]).astype(np.float16)
    d = exact(a, b).astype(np.float16)
    d[where] = split[where]
    assert check("--preset", "torch", A=a, B=b, D=d)["verdict"] == "ok"


def test_a_relu_on_subnormal_sums_is_no_flushing(check, rng):
    a, b = gaussian(rng, 48, 48, 200, np.float64)
    a *= 2.0**-1027
    expect(check(A=a, B=b, D=np.maximum(a @ b, 0)), "bug", "wrong-epilogue")


def test_two_wrong_elements_among_cancelled_sums_are_no_narrow_sum(check, rng):
    x, y = to_bf16(rng.random((130, 128), np.float32)), to_bf16(rng.random((128, 1), np.float32))
    a, b = np.hstack([x, x]), np.vstack([y, -y])
    d = np.cumsum(a * b.T, axis=1, dtype=np.float32)[:, -1:]
    d[-2:, 0] = 0.0223, 0.336
    assert check(*BF16, A=a, B=b, D=to_bf16(d))["verdict"] == "bug"


@pytest.mark.parametrize("order", [(0, 2, 1, 3), (3, 1, 0, 2)])
@pytest.mark.parametrize("flushed", ["slice", "total"])
def test_a_lone_error_near_underflow_must_be_what_an_atomic_addition_loses(check, rng, order, flushed):
    a, b, least = near_underflow(rng, np.float32, 2**13)
    slices = np.arange(64).reshape(4, 16)[list(order)]
    struck = np.concatenate(slices[: 1 if flushed == "slice" else 2])
    last = struck[np.abs(a[7, struck]).argmax()]
    b[last, 9] += (0.7 * float(least) - exact(a[:, struck], b[struck])[7, 9]) / float(a[7, last])
    d = exact(a, b)
    d[7, 9] -= exact(a[:, struck], b[struck])[7, 9]
    assert check("--preset", "jax", A=a, B=b, D=d.astype(np.float32))["verdict"] in ("ok", "inconclusive")
    d[7, 9] += 0.3 * float(least)
    assert check("--preset", "jax", A=a, B=b, D=d.astype(np.float32))["verdict"] == "bug"


def test_swapped_rows_of_a_short_result_are_no_wrong_stride(check, rng):
    a, b = gaussian(rng, 4, 33, 31)
    expect(check(A=a, B=b, D=(a @ b)[[0, 2, 1, 3]]), "bug", "misplaced")
