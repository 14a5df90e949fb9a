"""Slices of K that show little: many, where the size of their errors proves nothing, or in a few elements."""

import numpy as np
import pytest
from known_results import BF16, evidence, exact, expect, gaussian, in_steps, split_in_bf16, to_bf16, to_f16


def cancelling(rng, k):
    a, b = rng.normal(size=(12, k)), rng.normal(size=(k, 12))
    half = k // 2
    a[:, half : 2 * half] = a[:, :half]
    b[half : 2 * half] = -b[:half] + 0.01 * rng.normal(size=(half, 12))
    return to_f16(a), to_f16(b)


def constants(k, x, y):
    return np.full((12, k), x, np.float16), np.full((k, 12), y, np.float16)


def on_f16_units(a, b, length, step):
    total = np.zeros((a.shape[0], b.shape[1]), np.float16)
    for k in range(0, b.shape[0], length):
        total += in_steps(a[:, k : k + length], b[k : k + length], step, to_f16)
    return total


def test_f16_slices_for_each_multiprocessor_are_named(check, rng):
    a, b = cancelling(rng, 9200)
    slices = [to_f16(exact(a[:, k : k + 72], b[k : k + 72])) for k in range(0, 9200, 72)]
    results = check(A=a, B=b, D=to_f16(np.sum(slices, 0, np.float32)))
    expect(results, "reduced-precision", "narrow-reduction")
    assert "slices of 72 terms" in results["explanation"]


@pytest.mark.parametrize(("k", "length", "step"), [(9200, 72, 16), (32771, 256, 8)])
def test_and_so_is_an_f16_accumulator_in_each(check, rng, k, length, step):
    a, b = cancelling(rng, k)
    expect(check(A=a, B=b, D=on_f16_units(a, b, length, step)), "reduced-precision", "narrow-accumulator")


def test_the_remainder_of_each_slice_by_a_tile_may_come_first(check, rng):
    a, b = cancelling(rng, 8 * 504)
    total = np.zeros((12, 12), np.float16)
    for k in range(0, 8 * 504, 504):
        # Zeros fill the first 120 terms up to a tile of 128.
        rows, columns = (np.insert(x[k : k + 504], [120] * 8, 0, 0) for x in (a.T, b))
        total += in_steps(rows.T, columns, 16, to_f16)
    results = check(A=a, B=b, D=total)
    expect(results, "reduced-precision", "narrow-accumulator")
    assert "in steps of 16 along K. Accumulate" in results["explanation"]


def test_a_total_of_slices_on_ones_is_no_count_of_terms(check):
    a, b = constants(24218, 0.5, 1)
    results = check(A=a, B=b, D=on_f16_units(a, b, 184, 16))
    assert results["verdict"] == "reduced-precision"


@pytest.mark.parametrize(("k", "x", "y", "value"), [(4500, 0.1, 1, 452), (26057, 1, 0.1, 2626)])
def test_on_other_constants_the_count_of_terms_is_listed_too(check, k, x, y, value):
    """The values are PyTorch's on an H100, for 16×32 results with allow_fp16_accumulation."""
    a, b = constants(k, x, y)
    results = check(A=a, B=b, D=np.full((12, 12), value, np.float16))
    assert results["verdict"] == "reduced-precision"
    assert "k-terms-repeated" in results["explanation"].partition("could come from: ")[2]


@pytest.mark.parametrize(("x", "y", "lost"), [(1, 1, 20), (0.3, 0.7, 404)])
def test_lost_terms_that_no_slicing_gives_stay_a_bug(check, x, y, lost):
    a, b = constants(4500, x, y)
    d = to_f16(exact(a[:, :-lost], b[:-lost]))
    assert f"last {lost} of 4500" in evidence(check(A=a, B=b, D=d), "k-terms-dropped")


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.costly(cases=3)
def test_a_small_corner_may_be_split_alone(check, seed):
    a, b = map(to_bf16, gaussian(np.random.default_rng(seed), 36, 36, 1024))
    d = to_bf16(exact(a, b))
    d[32:, 32:] = split_in_bf16(a[32:], b[:, 32:], 256)
    expect(check(*BF16, "--preset", "torch", A=a, B=b, D=d), "ok")
