"""Faults in a part of long sums of one sign, whose envelopes are far wider than the errors of the rest."""

import numpy as np
import pytest
from known_results import evidence, exact, expect, in_steps, to_f16

K = 8192
F32_OUT = ("--out-type", "f32")


@pytest.fixture
def case(rng):
    a, b = to_f16(rng.random((32, K))), to_f16(rng.random((K, 32)))
    bias = (0.01 * rng.normal(size=32)).astype(np.float32)
    return {"A": a, "B": b, "bias": bias, "D": (exact(a, b) + bias).astype(np.float32)}


@pytest.mark.parametrize(
    ("part", "place"),
    [(np.s_[-1:, :], "row 31"), (np.s_[24:, :], "rows 24 to 31"), (np.s_[:16, 16:], "rows 0 to 15")],
)
def test_a_bias_that_a_part_lacks_is_found(check, case, part, place):
    case["D"][part] -= case["bias"][part[1]]
    sentence = evidence(check(*F32_OUT, **case), "wrong-epilogue")
    assert "bias is missing" in sentence and f"from {place} and" in sentence


def test_and_one_that_it_has_by_rows(check, case):
    case["D"][:16, 16:] += case["bias"][:16, None] - case["bias"][16:]
    assert "wrong axis" in evidence(check(*F32_OUT, **case), "wrong-epilogue")


def test_and_a_small_term_that_one_row_lacks(check, case):
    case["A"][7, -1] = 0.125
    case["D"] = (exact(case["A"], case["B"]) + case["bias"]).astype(np.float32)
    case["D"][7] -= np.float32(case["A"][7, -1]) * case["B"][-1]
    assert "from row 7 and" in evidence(check(*F32_OUT, **case), "k-terms-dropped")


def cut_to_f32(x):
    nearest = x.astype(np.float32)
    return np.where(nearest > x, np.nextafter(nearest, np.float32(0)), nearest)


def test_a_part_may_be_summed_on_tensor_cores_that_drift(check, case):
    case["D"][24:] = in_steps(case["A"][24:], case["B"], 16, cut_to_f32) + case["bias"]
    expect(check(*F32_OUT, **case), "ok")
