"""Results on operands so regular that rounding and faults give like values."""

import numpy as np
import pytest
from command_line import causes
from known_results import BF16, exact, expect, gaussian, in_steps, to_bf16, to_f16, to_tf32


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.mark.parametrize(
    ("words", "k", "lost"),
    [(BF16, 256, 1), (BF16, 2048, 8), (("--type", "f16", "--out-type", "f16"), 4096, 2)],
)
def test_one_step_below_a_power_of_two_is_no_rounding(check, words, k, lost):
    a, b = np.ones((16, k), np.float32), np.ones((k, 20), np.float32)
    expect(check(*words, A=a, B=b, D=a[:, lost:] @ b[lost:]), "bug", "k-terms-dropped")


def test_a_tie_below_a_power_of_two_may_round_either_way(check):
    a, b = np.ones((16, 2044), np.float32), np.ones((2044, 20), np.float32)
    for stored in 2040, 2048:
        assert check(*BF16, A=a, B=b, D=np.full((16, 20), stored, np.float32))["verdict"] == "ok"


def test_what_f64_leaves_of_cancelled_sums_is_no_factor(check, rng):
    x, y = rng.random((17, 32)), rng.random((32, 49))
    a, b = np.hstack([x, x]), np.vstack([y, -y])
    d = np.cumsum(a[:, :, None] * b, axis=1)[:, -1]
    assert check(A=a, B=b, D=d)["verdict"] in ("ok", "inconclusive")


def test_a_bf16_sum_that_stalls_is_no_unwritten_result(check, rng):
    a, b = to_bf16(rng.random((16, 4096), np.float32)), to_bf16(rng.random((4096, 16), np.float32))
    expect(check(*BF16, A=a, B=b, D=in_steps(a, b, 1, to_bf16)), "reduced-precision", "narrow-accumulator")


@pytest.mark.parametrize("rounded", [to_f16, to_bf16])
def test_a_narrow_loop_in_each_slice_is_a_narrow_accumulator(check, rng, rounded):
    a, b = (to_bf16(m) for m in gaussian(rng, 17, 20, 1024))
    d = sum(in_steps(a[:, at : at + 256], b[at : at + 256], 1, rounded) for at in range(0, 1024, 256))
    expect(check(A=a, B=b, D=d), "reduced-precision", "narrow-accumulator")


def test_rounded_inputs_of_one_size_are_no_factor(check, rng):
    a, b = rng.choice([-0.1, 0.1], (40, 515)), rng.choice([-0.3, 0.3], (515, 40))
    a, b = a.astype(np.float16), b.astype(np.float16)
    d = exact(to_bf16(a.astype(np.float32)), to_bf16(b.astype(np.float32)))
    expect(check(A=a, B=b, D=d.astype(np.float16)), "reduced-precision", "narrow-inputs")


def test_a_constant_in_f16_is_no_stalled_bf16_sum(check, rng):
    a, b = rng.random((16, 2048)).astype(np.float16), rng.random((2048, 16)).astype(np.float16)
    expect(check(A=a, B=b, D=np.full((16, 16), 256, np.float16)), "bug", "unwritten")


def test_a_clamped_result_is_no_narrow_sum_and_no_factor(check, rng):
    a, b = np.full((3, 2048), 3, np.float32), np.full((2048, 32), 2, np.float32)
    c = rng.normal(size=(3, 32)).astype(np.float32)
    d = np.full((3, 32), 448, np.float32)
    results = check("--alpha", 1.5, "--beta", 0.5, A=a, B=b, C=c, bias=c[0], D=d)
    assert results["verdict"] == "bug" and causes(results) in (["unwritten"], ["unexplained"])


def test_one_whole_number_among_f32_results_is_no_narrow_sum(check, rng):
    a, b = (to_bf16(m) for m in gaussian(rng, 16, 64, 256))
    d = exact(a, b).astype(np.float32)
    d.flat[np.abs(d - 13.3).argmin()] = 13
    assert check("--type", "bf16", "--out-type", "f32", A=a, B=b, D=d)["verdict"] == "bug"


@pytest.mark.parametrize("seed", [4, 8, 9, 12, 15, 19])
def test_split_k_beside_a_constant_operand_is_named(check, seed):
    rng = np.random.default_rng(seed)
    a, b = np.ones((16, 2048), np.float16), rng.random((2048, 33)).astype(np.float16)
    parts = [exact(a[:, at : at + 256], b[at : at + 256]).astype(np.float16) for at in range(0, 2048, 256)]
    results = check(A=a, B=b, D=np.sum(parts, axis=0, dtype=np.float32).astype(np.float16))
    expect(results, "reduced-precision", "narrow-reduction")


@pytest.mark.parametrize("seed", [26, 54, 57, 69])
def test_a_split_tile_of_a_softmax_product_is_allowed(check, seed):
    rng = np.random.default_rng(seed)
    scores = np.exp(4 * rng.normal(size=(8, 1024)))
    a, b = (
        (scores / scores.sum(1, keepdims=True)).astype(np.float16),
        rng.normal(size=(1024, 64)).astype(np.float16),
    )
    d = exact(a, b).astype(np.float16)
    for_tile = b[:, 61:]
    d[:, 61:] = sum(exact(a[:, half], for_tile[half]).astype(np.float16) for half in np.s_[:512, 512:])
    assert check("--preset", "torch", A=a, B=b, D=d)["verdict"] == "ok"


def test_tf32_in_a_few_elements_of_a_row_is_allowed(check, rng):
    a, b = gaussian(rng, 1, 67, 256)
    d = a @ b
    d[:, 64:] = exact(to_tf32(a), to_tf32(b))[:, 64:]
    assert check("--preset", "triton", A=a, B=b, D=d)["verdict"] == "ok"


def on_a_grid(x):
    return (np.round(x * 2048) / 2048).astype(np.float32)


@pytest.mark.parametrize("k", [12, 24, 100])
@pytest.mark.parametrize("shortened", [to_bf16, on_a_grid, lambda x: x.astype(np.float32).astype(np.float64)])
def test_short_numbers_may_be_summed_in_any_order(check, rng, shortened, k):
    a, b = shortened(rng.uniform(-1, 1, (700, k))), shortened(rng.uniform(-1, 1, (k, 700)))
    d = sum(np.outer(a[:, at], b[at]) for at in rng.permutation(k))
    expect(check(A=a, B=b, D=d), "ok")


@pytest.mark.parametrize("length", [65, 67, 99, 131])
def test_the_worst_slices_of_ones_are_allowed_and_no_more(check, length):
    a, b = np.ones((12, 3926), np.float16), np.ones((3926, 16), np.float16)
    expect(check("--preset", "torch", A=a, B=b, D=in_steps(a, b, length, to_f16)), "ok")
    assert check("--preset", "torch", A=a, B=b, D=to_f16(exact(a, b) - length))["verdict"] == "bug"
