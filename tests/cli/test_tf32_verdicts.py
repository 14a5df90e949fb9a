"""What an allowance of TF32 excuses: any way of cutting the operands, and no other errors of that size."""

import numpy as np
import pytest
from known_results import evidence, exact, expect, gaussian, to_tf32

TRITON = ("--preset", "triton")
CUTS = {"rounded": to_tf32, "cut": lambda x: to_tf32(x, nearest=False), "whole": lambda x: x}


def usual_error(a, b):
    return np.abs(exact(to_tf32(a), to_tf32(b)) - exact(a, b)).mean()


@pytest.mark.parametrize("k", [8, 500])
@pytest.mark.parametrize("shape", [(24, 32), (32,)], ids=["noise", "stray bias"])
def test_errors_that_no_cut_gives_are_a_bug(check, rng, k, shape):
    a, b = gaussian(rng, 24, 32, k)
    d = exact(a, b) + usual_error(a, b) / 2 * rng.normal(size=shape)
    assert check(*TRITON, A=a, B=b, D=d.astype(np.float32))["verdict"] == "bug"


def test_tensor_cores_take_no_positive_sum_upward(check, rng):
    a, b = rng.random((16, 2048), np.float32), rng.random((2048, 16), np.float32)
    d = exact(a, b) + 0.01 * rng.normal(size=(16, 16))
    assert "no way of rounding" in evidence(check(*TRITON, A=a, B=b, D=d.astype(np.float32)), "unexplained")


def test_a_slight_factor_is_named(check, rng):
    a, b = rng.random((16, 256), np.float32), rng.random((256, 24), np.float32)
    expect(check(*TRITON, A=a, B=b, D=(1.0001 * exact(a, b)).astype(np.float32)), "bug", "wrong-scale")


@pytest.mark.parametrize("of_a", CUTS)
@pytest.mark.parametrize("of_b", CUTS)
@pytest.mark.parametrize("rows", [24, 8])
def test_each_operand_may_be_cut_in_its_own_way(check, rng, of_a, of_b, rows):
    a, b = gaussian(rng, 24, 16, 40)
    scaled = np.float32(0.7) * a
    d = scaled @ b
    d[:rows] = CUTS[of_a](scaled[:rows]) @ CUTS[of_b](b)
    expect(check(*TRITON, "--alpha", 0.7, A=a, B=b, D=d), "ok")


def test_a_residual_may_be_all_that_reaches_the_activation(check, rng):
    a, b = rng.normal(1, 0.01, (64, 64)).astype(np.float32), np.eye(64, dtype=np.float32)
    x = to_tf32(a) - a
    d = x / (1 + np.exp(-x))
    expect(check(*TRITON, "--beta", -1, "--activation", "silu", A=a, B=b, C=a, D=d), "inconclusive")


@pytest.mark.parametrize("share", [0.5, 1.5, "random"])
def test_flushing_does_not_excuse_a_wrong_bias(check, rng, share):
    (a, b), bias = gaussian(rng, 24, 32, 64), rng.normal(size=32).astype(np.float32)
    d = a @ b + bias * (rng.uniform(0.2, 1.8, (24, 32)) if share == "random" else share)
    assert check("--preset", "jax", A=a, B=b, bias=bias, D=d.astype(np.float32))["verdict"] == "bug"
