"""One element that errs far more than the others, within its envelope."""

import numpy as np
import pytest
from known_results import evidence, exact, expect, in_steps, plain_loop, to_f16, to_tf32


def ones_with_other_values(where):
    a, b = np.ones((20, 436), np.float32), np.ones((436, 24), np.float32)
    d = np.float32(0.7) * (a @ b)
    d[where] += 8 * np.spacing(d[0, 0])
    return {"A": a, "B": b, "D": d}


def test_one_odd_value_among_equal_sums_is_a_bug(check):
    results = check("--alpha", 0.7, **ones_with_other_values(np.s_[7, 11]))
    assert "row 7, column 11 is far larger" in evidence(results, "unexplained")


@pytest.mark.parametrize("edge", [np.s_[-1, -1], np.s_[-1], np.s_[:, -1], np.s_[-1, -2:]])
def test_an_edge_of_equal_sums_may_have_its_own_order(check, edge):
    assert check("--alpha", 0.7, **ones_with_other_values(edge))["verdict"] == "ok"


def test_equal_terms_tell_beside_a_c_too(check, rng):
    case = ones_with_other_values(np.s_[7, 11])
    c = rng.normal(size=case["D"].shape).astype(np.float32)
    results = check("--alpha", 0.7, "--beta", 1, **case | {"C": c, "D": case["D"] + c})
    assert "row 7, column 11" in evidence(results, "unexplained")


def test_but_a_large_c_may_swallow_them_in_one_element(check):
    a, b, c = np.ones((20, 436), np.float32), np.ones((436, 24), np.float32), np.zeros((20, 24), np.float32)
    c[7, 11] = 2**25
    expect(check("--beta", 1, A=a, B=b, C=c, D=np.where(c, c, a @ b)), "ok")


@pytest.mark.parametrize("options", [(), ("--accumulate", "f16", "--reduction", "f16")])
def test_and_errors_may_line_up_where_two_constant_lines_cross(check, rng, options):
    a, b = (rng.random(shape, np.float32) for shape in [(20, 2000), (2000, 24)])
    a[7], b[:, 11] = 0.7, 0.3
    if options:
        a, b = to_f16(a), to_f16(b)
    d = in_steps(a, b, 16, to_f16) if options else plain_loop(a, b)
    expect(check(*options, A=a, B=b, D=d), "ok")


@pytest.mark.parametrize("seed", range(6))
def test_and_tf32_shows_more_in_one_term_than_in_a_long_sum_of_one_sign(check, seed):
    rng = np.random.default_rng(seed)
    a, b = (rng.random(shape, np.float32) for shape in [(20, 1000), (1000, 24)])
    a[7, 1:] = b[0, :11] = b[0, 12:] = 0
    d = exact(to_tf32(a), to_tf32(b)).astype(np.float32)
    expect(check("--preset", "triton", A=a, B=b, D=d), "ok")


@pytest.mark.parametrize("seed", range(6))
def test_and_in_a_constant_row_where_only_the_last_column_is_cut(check, seed):
    rng = np.random.default_rng(seed)
    a, b = (rng.random(shape, np.float32) for shape in [(33, 1024), (1024, 33)])
    a[3] = 0.1
    d = exact(a, b).astype(np.float32)
    d[:, -1] = exact(to_tf32(a), to_tf32(b))[:, -1]
    expect(check("--preset", "triton", A=a, B=b, D=d), "ok")


def test_a_lone_error_is_not_put_down_to_arithmetic_that_gives_only_the_others(check, rng):
    a, b = np.full((16, 4096), 2**-12, np.float32), rng.random((4096, 16), np.float32)
    b[77, 7] = 0.99
    d = exact(a, to_tf32(b)).astype(np.float32)
    d[5, 7] -= a[5, 77] * b[77, 7]
    assert check("--preset", "triton", A=a, B=b, D=d)["verdict"] == "bug"
