"""Correct results in text that lacks digits, which no allowance may turn into a finding."""

import json

import numpy as np
import pytest
from command_line import run
from known_results import exact, gaussian, to_tf32

TRITON = ("--preset", "triton")


def verdict_on(*options, **printed):
    """Each operand comes with the style that it is printed in."""
    files = []
    for name, (matrix, style) in printed.items():
        np.savetxt(f"{name}.csv", matrix, style, delimiter=",")
        files += [f"--{name}", f"{name}.csv:header=no,index=no"]
    return json.loads(run("check", *files, "--type", "f32", *options, "--json").stdout)["verdict"]


@pytest.mark.parametrize(("k", "style"), [(16, "%.6g"), (200, "%.5g"), (200, "%.4f")])
@pytest.mark.parametrize("of_operands", [False, True])
def test_an_allowance_may_cover_the_missing_digits(rng, k, style, of_operands):
    a, b = gaussian(rng, 24, 20, k)
    other = style if of_operands else "%.9g"
    assert verdict_on(*TRITON, a=(a, other), b=(b, other), d=(a @ b, style)) == "ok"


@pytest.mark.parametrize("n", [64, 128])
@pytest.mark.parametrize("nearest", [False, True])
def test_a_missing_digit_may_tip_a_cut(n, nearest):
    ramp = np.arange(n * n, dtype=np.float32).reshape(n, n) / n / n
    d = exact(to_tf32(ramp, nearest), to_tf32(ramp, nearest))
    assert verdict_on(*TRITON, a=(ramp, "%g"), b=(ramp, "%g"), d=(d, "%g")) in ("ok", "inconclusive")


def test_ones_and_zeros_with_as_many_decimals_as_a_cut_file_are_not_exact(rng):
    a = (np.eye(16) + 1e-5 * rng.random((16, 16))).astype(np.float32)
    b = rng.normal(size=(16, 24)).astype(np.float32)
    b[0] *= 1000
    assert verdict_on(a=(a, "%.4f"), b=(b, "%.4f"), d=(a @ b, "%.9g")) == "inconclusive"


def test_a_printed_c_that_happens_to_be_short_makes_no_sum_exact():
    a, b = np.ones((4, 1), np.float32), -np.ones((1, 4), np.float32)
    c = np.full((4, 4), -1701 * 2.0**-23 + 2e-11, np.float32)
    cut_toward_zero = np.full((4, 4), -1 - 1700 * 2.0**-23, np.float32)
    options = ("--math", "tf32", "--beta", 1)
    verdict = verdict_on(*options, a=(a, "%g"), b=(b, "%g"), c=(c, "%g"), d=(cut_toward_zero, "%.9g"))
    assert verdict in ("ok", "inconclusive")
