"""Allowances beside scales, complex numbers and addends."""

import numpy as np
import pytest
from known_results import BF16, exact, expect, gaussian, split_in_bf16, to_bf16, to_f16

ALPHA = 0.6 - 0.8j


def small_integers(rng, k):
    return rng.integers(-7, 8, (24, k), np.int8), rng.integers(-7, 8, (k, 32), np.int8)


def test_narrow_sums_of_codes_may_be_exact_in_most_elements(check, rng):
    a, b = small_integers(rng, 64)
    scales = {"A_scale": np.float32(0.013), "B_scale": np.float32(0.37)}
    d = split_in_bf16(a, b, 32) * scales["A_scale"] * scales["B_scale"]
    expect(check("--reduction", "bf16", A=a, B=b, D=d, **scales), "ok")


def test_and_so_may_those_before_a_complex_alpha(check, rng):
    (a, b), (_, b_imag) = small_integers(rng, 64), small_integers(rng, 64)
    d = ALPHA * (split_in_bf16(a, b, 32) + 1j * split_in_bf16(a, b_imag, 32))
    case = {name: x.astype(np.complex64) for name, x in {"A": a, "B": b + 1j * b_imag, "D": d}.items()}
    expect(check("--reduction", "bf16", "--alpha=0.6-0.8i", **case), "ok")


def test_a_lone_term_in_a_narrow_sum_is_no_cut_operand(check, rng):
    a = np.eye(64, dtype=np.complex64)[rng.integers(64, size=24)]
    b = (rng.normal(size=(64, 32)) + 1j * rng.normal(size=(64, 32))).astype(np.complex64)
    d = ALPHA * (to_f16((a @ b).real).astype(float) + 1j * to_f16((a @ b).imag).astype(float))
    expect(check("--accumulate", "f16", "--alpha=0.6-0.8i", A=a, B=b, D=d.astype(np.complex64)), "ok")


@pytest.mark.parametrize(("change", "verdict"), [(np.array, "ok"), (np.sort, "bug")])
def test_normwise_errors_do_not_grow_with_a_narrow_store_before_the_bias(check, rng, change, verdict):
    a, b = map(to_bf16, gaussian(rng, 24, 32, 4096))
    bias = to_bf16(rng.normal(size=32))
    d = to_bf16(to_bf16(exact(a, b)) + change(bias))
    assert check(*BF16, "--math", "normwise", A=a, B=b, bias=bias, D=d)["verdict"] == verdict


@pytest.mark.parametrize(("change", "verdict"), [(np.array, "ok"), (np.rint, "ok"), (np.sort, "bug")])
def test_only_a_result_in_whole_steps_may_have_rounded_its_bias(check, rng, change, verdict):
    a, b = small_integers(rng, 64)
    step, bias = np.float32(0.75), rng.uniform(2.85, 3.15, 32).astype(np.float32)
    d = (step * (exact(a, b) + change(bias / step))).astype(np.float32)
    assert check(A=a, B=b, A_scale=step, bias=bias, D=d)["verdict"] == verdict
