"""Faults that err less than an allowance could, but more smoothly, and allowed arithmetic that is smooth."""

import numpy as np
import pytest
from known_results import BF16, evidence, exact, expect, gaussian, masked_to_bf16, to_bf16, to_tf32

TORCH = (*BF16, "--preset", "torch")


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


def of_rank_one(rng, k):
    along = rng.uniform(0.5, 1, k)
    a, b = np.outer(rng.uniform(1, 9, 20), along), np.outer(along, rng.uniform(1, 9, 24))
    return a.astype(np.float32), b.astype(np.float32)


def cancelling(rng, k=128):
    x, y = rng.random((32, k // 2)), rng.random((k // 2, 32))
    return to_bf16(np.hstack([x, -x * rng.uniform(0.94, 1.06, x.shape)])), to_bf16(np.vstack([y, y]))


def in_slices(a, b, ends):
    total = 0
    for k in np.split(np.arange(len(b)), ends):
        total = to_bf16(total + to_bf16(exact(a[:, k], b[k])))
    return total


@pytest.mark.parametrize("factor", [0.9997, 1.0002])
def test_tf32_gives_no_exact_factor(check, rng, factor):
    a, b = of_rank_one(rng, 300)
    result = check("--preset", "triton", A=a, B=b, D=(factor * exact(a, b)).astype(np.float32))
    assert "no way of rounding" in evidence(result, "unexplained")


@pytest.mark.parametrize("k", [64, 1000, 8000])
@pytest.mark.parametrize("nearest", [(False, True), (False, False), (True, True)])
def test_but_it_may_give_a_rough_one(check, rng, k, nearest):
    a, b = of_rank_one(rng, k)
    d = exact(to_tf32(a, nearest[0]), to_tf32(b, nearest[1]))
    expect(check("--preset", "triton", A=a, B=b, D=d.astype(np.float32)), "ok")


@pytest.mark.parametrize("k", [16, 64, 1000])
def test_and_finer_arithmetic_may_be_smooth(check, rng, k):
    high = masked_to_bf16
    a, b = of_rank_one(rng, k)
    d = exact(high(a), high(b)) + exact(high(a - high(a)), high(b)) + exact(high(a), high(b - high(b)))
    expect(check("--preset", "jax", A=a, B=b, D=d.astype(np.float32)), "ok")


def test_narrow_slices_put_no_soft_cap_on_sums_that_cancel(check, rng):
    a, b = cancelling(rng, 32)
    cap = 2 * exact(a, b).std()
    result = check(*TORCH, A=a, B=b, D=to_bf16(cap * np.tanh(exact(a, b) / cap)))
    assert "smoothly" in evidence(result, "unexplained")


def test_nor_do_they_make_all_such_sums_zero(check, rng):
    a, b = cancelling(rng, 256)
    expect(check(*TORCH, A=a, B=b, D=np.zeros((32, 32), np.float32)), "bug", "unwritten")


@pytest.mark.parametrize("ends", [[72], [128], [200], [64, 136], [65, 130, 190]])
def test_but_they_may_put_them_on_a_coarse_grid(check, rng, ends):
    a, b = cancelling(rng, 256)
    assert check(*TORCH, A=a, B=b, D=in_slices(a, b, ends))["verdict"] in ("ok", "inconclusive")


@pytest.mark.parametrize("ends", [[200], [100, 300], [70, 140, 230, 310, 400]])
def test_and_they_may_lose_all_between_two_large_terms(check, rng, ends):
    a, b = to_bf16(rng.random((32, 512)) / 8), to_bf16(rng.random((512, 32)))
    a[:, 0], a[:, -1], b[0], b[-1] = 4096, -4096, 1, 1
    assert check(*TORCH, A=a, B=b, D=in_slices(a, b, ends))["verdict"] in ("ok", "inconclusive")


def test_flushing_does_not_add_a_subnormal_c(check, rng):
    a, b = gaussian(rng, 32, 24, 200)
    a, b, c = a * np.float32(2**-126), b * 1024, (rng.normal(size=(32, 24)) * 2**-127).astype(np.float32)
    d = (exact(a, b) + 2 * c.astype(np.float64)).astype(np.float32)
    expect(check("--preset", "jax", "--beta", "1", A=a, B=b, C=c, D=d), "bug", "wrong-scale")
