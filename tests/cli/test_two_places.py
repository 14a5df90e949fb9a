"""Results that are wrong in two places. Each place must be in a finding of its own."""

import numpy as np
from known_results import expect, gaussian


def sentences(results):
    return " ".join(finding["evidence"] for finding in results["findings"])


def test_two_tiles_may_lose_different_terms(check, rng):
    a, b = gaussian(rng, 64, 64, 64)
    d = a @ b
    d[:16, :16] = a[:16, 8:] @ b[8:, :16]
    d[32:48, 32:48] = a[32:48, :48] @ b[:48, 32:48]
    results = check(A=a, B=b, D=d)
    expect(results, "bug", "k-terms-dropped", "k-terms-dropped")
    assert "first 8 of 64 terms are missing from rows 0 to 15, columns 0 to 15" in sentences(results)
    assert "last 16 of 64 terms are missing from rows 32 to 47, columns 32 to 47" in sentences(results)


def test_a_tile_of_zeros_hides_no_tile_of_nan(check, rng):
    a, b = gaussian(rng, 64, 64, 64)
    d = a @ b
    d[:16, :16], d[32:48, 32:48] = np.nan, 0
    results = check(A=a, B=b, D=d)
    expect(results, "bug", "unwritten", "unwritten")
    assert "rows 0 to 15, columns 0 to 15" in sentences(results)


def test_a_shift_hides_no_fault_in_rows_that_it_cannot_reach(check, rng):
    a, b = gaussian(rng, 64, 64, 64)
    d = a @ b
    d[48:] = d[32:48]
    d[:16, :16] = a[:16, 8:] @ b[8:, :16]
    expect(check(A=a, B=b, D=d), "bug", "misplaced", "k-terms-dropped")


def test_a_shift_takes_no_row_from_a_band_of_inf(check, rng):
    a, b = gaussian(rng, 64, 64, 64)
    d = np.roll(a @ b, 1, axis=0)
    d[:, :16] = np.inf
    results = check(A=a, B=b, D=d)
    expect(results, "bug", "misplaced", "non-finite")
    assert "stands in columns 0 to 15," in sentences(results)


def test_a_small_tile_is_not_the_fringe_of_a_large_one(check, rng):
    a, b = gaussian(rng, 98, 200, 256)
    d = a @ b
    d[32:64] = a[32:64, :240] @ b[:240]
    d[96:, 32:35] = rng.normal(size=(2, 3))
    expect(check(A=a, B=b, D=d), "bug", "k-terms-dropped", "unexplained")


def test_two_tiles_of_nan_are_not_scattered(check, rng):
    a, b = gaussian(rng, 64, 64, 64)
    d = a @ b
    d[:16, :16] = d[32:48, 32:48] = np.nan
    expect(check(A=a, B=b, D=d), "bug", "unwritten")


def test_rows_read_from_beyond_a_padded_operand_are_the_same_fault(check, rng):
    a, b = gaussian(rng, 128, 96, 72)
    a[96:] = 0
    d = np.append(a, np.full(128 * 8, np.nan, np.float32)).reshape(128, 80)[:, :72] @ b
    expect(check(A=a, B=b, D=d), "bug", "wrong-layout")


def test_elements_that_a_shift_says_nothing_of_are_not_counted_as_checked(check, rng):
    a, b = gaussian(rng, 32, 32, 64)
    d = np.roll(a @ b, -4, axis=1)
    d[:, -4:] = 7
    assert "every element checked (896 of 1024)." in sentences(check(A=a, B=b, D=d))
