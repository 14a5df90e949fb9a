"""Faults beside a 16-bit accumulator, whose envelope must cover a loop that stalls."""

import numpy as np
import pytest
from command_line import causes
from known_results import BF16, evidence, exact, expect, in_steps, to_bf16, to_f16

DECLARED = ("--accumulate", "f16", "--reduction", "f16")
either_way = pytest.mark.parametrize("options", [(), DECLARED], ids=["undeclared", "declared"])


@pytest.fixture(params=range(2))
def rng(request):
    return np.random.default_rng(request.param)


def positive(rng, k, m=24, n=32):
    return to_f16(rng.normal(0.5, 0.1, (m, k))), to_f16(rng.normal(0.5, 0.1, (k, n)))


def on_tensor_cores(a, b):
    return in_steps(a, b, 16, to_f16)


def in_lanes(a, b, lanes, rounded):
    return rounded(sum(in_steps(a[:, lane::lanes], b[lane::lanes], 1, rounded) for lane in range(lanes)))


@either_way
def test_a_tile_of_zeros_is_no_stalled_sum(check, rng, options):
    a, b = positive(rng, 8192)
    d = on_tensor_cores(a, b)
    d[:8, :8] = 0
    result = check(*options, A=a, B=b, D=d)
    assert result["verdict"] == "bug"
    assert causes(result)[0] in (["unwritten"] if options else ["unwritten", "unexplained"])


@pytest.mark.parametrize("lost", [256, 1024])
def test_nor_is_a_lost_tail(check, rng, lost):
    a, b = positive(rng, 4096)
    result = check(*DECLARED, A=a, B=b, D=on_tensor_cores(a[:, :-lost], b[:-lost]))
    assert f"last {lost} of 4096" in evidence(result, "k-terms-dropped")


def test_every_other_term_lost_is_no_factor_of_a_half(check, rng):
    a, b = positive(rng, 1024)
    result = check("--accumulate", "f16", A=a, B=b, D=on_tensor_cores(a[:, ::2], b[::2]))
    assert "1 of every 2 terms" in evidence(result, "k-terms-dropped")


def test_nor_is_garbage_among_sums_that_do_not_stall(check, rng):
    a, b = positive(rng, 8192)
    d = on_tensor_cores(a, b)
    d[8:16, :8] = rng.uniform(200, 1200, (8, 8))
    assert "stall" in evidence(check(*DECLARED, A=a, B=b, D=d), "unexplained")


@pytest.mark.parametrize("lanes", [1, 2, 3])
def test_but_a_loop_may_stall_in_some_rows_only(check, rng, lanes):
    a, b = positive(rng, 4096)
    a[6:] = rng.normal(size=a[6:].shape)
    assert check(*DECLARED, A=a, B=b, D=in_lanes(a, b, lanes, to_f16))["verdict"] in ("ok", "inconclusive")


@pytest.mark.parametrize("lanes", [4, 5])
def test_and_lanes_may_stall_at_one_value(check, lanes):
    ramp = to_bf16((np.arange(8192) + 50 * np.arange(16)[:, None]) / 9000)
    d = in_lanes(ramp, ramp.T, lanes, to_bf16)
    assert np.all(d == 256 * lanes)
    result = check(*BF16, "--accumulate", "bf16", "--reduction", "bf16", A=ramp, B=ramp.T, D=d)
    assert result["verdict"] in ("ok", "inconclusive")


@pytest.mark.parametrize("shape", [(24, 32), (1, 32)])
def test_a_drift_does_not_scatter_nearly_equal_sums(check, rng, shape):
    a, b = (to_f16(rng.normal(0.75, 0.0005, size)) for size in [(24, 3814), (3814, 32)])
    d = to_f16(exact(a, b) / 8 + 6 * rng.normal(size=shape))
    assert check("--alpha", "0.125", A=a, B=b, D=d)["verdict"] == "bug"


@pytest.mark.parametrize("value", [1519, 1521, 1478])
def test_one_value_is_no_narrow_accumulator_by_its_size(check, rng, value):
    a, b = (to_f16(rng.normal(0.75, 0.0005, shape)) for shape in [(13, 2666), (2666, 15)])
    assert check(A=a, B=b, D=np.full((13, 15), value, np.float16))["verdict"] == "bug"


@pytest.mark.parametrize(
    ("m", "n", "k", "x", "y", "on_an_h100"),
    [(8, 1, 16384, 0.3, 0.25, 1223), (64, 1, 15640, 0.1, 0.2, 314), (16, 128, 4500, 0.3, 0.25, 336.75)],
)
def test_but_it_is_where_split_tensor_cores_give_it(check, m, n, k, x, y, on_an_h100):
    a, b, d = (np.full(*full, np.float16) for full in [((m, k), x), ((k, n), y), ((m, n), on_an_h100)])
    expect(check(A=a, B=b, D=d), "reduced-precision", "narrow-accumulator")


def test_terms_lost_from_constants_may_be_such_a_drift(check):
    a, b = np.full((40, 11056), 1.1, np.float16), np.full((11056, 128), 0.25, np.float16)
    on_an_h100 = np.full((40, 128), 3034, np.float16)
    results = check(A=a, B=b, D=on_an_h100)
    assert results["verdict"] == "reduced-precision"
    assert all(cause in results["explanation"] for cause in ("narrow-accumulator", "k-terms-dropped"))
