"""Grouped products."""

import ml_dtypes
import numpy as np
import pytest
from fused_kernels import TYPES, activate

import gemmcheck

OFFSETS = np.array([0, 17, 18, 18, 45, 64], np.int32)
GROUPS = np.searchsorted(OFFSETS, np.arange(64), side="right")


def operands(kind="f32", k=96):
    rng = np.random.default_rng(0)
    a, b, bias = rng.normal(size=(64, k)), rng.normal(size=(6, k, 24)) / 8, rng.normal(size=(6, 24))
    return [v.astype(TYPES[kind]) for v in (a, b, bias)]


def product(a, b, groups=GROUPS):
    return np.einsum("mk,mkn->mn", a.astype(np.float32), b.astype(np.float32)[groups])


def only_finding(result, cause, group):
    assert (result.causes, result.document["failed_groups"]) == ([cause], [group]), result.text
    assert f"This is group {group}," in result.document["explanation"]
    (finding,) = result.document["findings"]
    assert finding["group"] == group
    return finding


@pytest.mark.parametrize("kind", ["f32", "bf16"])
def test_empty_short_and_ragged_groups(kind):
    a, b, bias = operands(kind)
    result = gemmcheck.assert_matmul(a, b, product(a, b).astype(a.dtype), offsets=OFFSETS)
    assert (result.document["m"], result.document["coverage"]["elements"]) == (64, 64 * 24)
    d = activate("silu", product(a, b) + bias.astype(np.float32)[GROUPS]).astype(a.dtype)
    gemmcheck.assert_matmul(a, b, d, offsets=OFFSETS.tolist(), bias=bias, activation="silu", expected=d)


@pytest.mark.parametrize("kind", ["f32", "bf16"])
@pytest.mark.parametrize(
    ("rows", "other", "place"),
    [(slice(45, 48), 4, "rows 45 to 47"), (slice(17, 18), 1, "every element"), (slice(18, 45), 3, "every")],
)
def test_rows_that_met_another_group(kind, rows, other, place):
    a, b, _ = operands(kind)
    groups = GROUPS.copy()
    groups[rows] = other
    result = gemmcheck.check(a, b, product(a, b, groups).astype(a.dtype), offsets=OFFSETS)
    finding = only_finding(result, "wrong-group", GROUPS[rows.start])
    assert finding["other_group"] == other and place in finding["evidence"]
    assert rows.start <= result.document["worst"][0]["row"] < rows.stop


@pytest.mark.parametrize(
    ("of_b", "of_bias", "cause"), [(1, 1, "wrong-group"), (1, 4, "wrong-group"), (4, 1, "wrong-epilogue")]
)
def test_a_bias_for_each_group(of_b, of_bias, cause):
    a, b, bias = operands()
    before = product(a, b, np.where(GROUPS == 4, of_b, GROUPS)) + bias[np.where(GROUPS == 4, of_bias, GROUPS)]
    result = gemmcheck.check(a, b, activate("relu", before), offsets=OFFSETS, bias=bias, activation="relu")
    assert "of group 1" in only_finding(result, cause, 4)["evidence"]


def test_another_fault_keeps_its_cause():
    a, b, _ = operands()
    d = product(a, b)
    d[45:] = a[45:, :-16] @ b[5, :-16]
    only_finding(gemmcheck.check(a, b, d, offsets=OFFSETS), "k-terms-dropped", 5)


@pytest.mark.parametrize("block_rows", [1, 16, 64])
def test_a_table_of_scales_for_each_group(block_rows):
    rng = np.random.default_rng(1)
    a, b = (v.astype(ml_dtypes.float8_e4m3fn) for v in operands(k=256)[:2])
    of_a, of_b = (rng.uniform(0.5, 4, s).astype(np.float32) for s in ((64 // block_rows, 2), (6, 2, 24)))
    options = {"a_scale": of_a, "b_scale": of_b, "a_block": (block_rows, 128), "offsets": OFFSETS}
    a_values = a.astype(np.float64) * of_a.repeat(block_rows, 0).repeat(128, 1)
    b_values = b.astype(np.float64) * of_b.repeat(128, 1)
    wanted = np.einsum("mk,mkn->mn", a_values, b_values[GROUPS])
    np.testing.assert_allclose(gemmcheck.exact(a, b, **options), wanted, rtol=0, atol=1e-11)
    gemmcheck.assert_matmul(a, b, product(a_values, b_values), **options)
    d = product(a_values, b_values, np.where(GROUPS == 5, 4, GROUPS))
    only_finding(gemmcheck.check(a, b, d, **options), "wrong-group", 5)
    b_values[5] = b[5].astype(np.float64) * of_b[0].repeat(128, 0)
    only_finding(gemmcheck.check(a, b, product(a_values, b_values), **options), "scales-misread", 5)


def test_rows_past_the_last_group_are_left_out():
    a, b, bias = (np.rint(8 * v) for v in operands())
    offsets, c = [0, 17, 18, 18, 45, 60], np.arange(64.0 * 24, dtype=np.float32).reshape(64, 24)
    d = np.maximum(product(a, b) + c + bias[GROUPS], 0)
    options = {"offsets": offsets, "bias": bias, "activation": "relu", "beta": 1}
    d[60:] = 0
    np.testing.assert_array_equal(gemmcheck.exact(a, b, c, **options), d)
    d[60:] = np.nan
    assert "last 4 of the 64 rows" in gemmcheck.assert_matmul(a, b, d, c, **options).text
    assert gemmcheck.check(a, b, d, offsets=[0] * 6).verdict == "inconclusive"


@pytest.mark.parametrize(
    ("offsets", "message"),
    [
        ([0, *OFFSETS], "without a leading 0"),
        ([0, 17, 1, 0, 27, 19], "not the group's size"),
        ([0, 17, 18, 18, 45, 65], "from 45 to 64"),
        ([0, 17.5, 18, 18, 45, 64], "whole number"),
    ],
)
def test_bad_offsets(offsets, message):
    a, b, _ = operands()
    with pytest.raises(ValueError, match=message):
        gemmcheck.check(a, b, product(a, b), offsets=offsets)
    with pytest.raises(ValueError, match="G×K×N"):
        gemmcheck.check(a, b[0], product(a, b), offsets=offsets)
