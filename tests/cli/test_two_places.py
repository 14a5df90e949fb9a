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
