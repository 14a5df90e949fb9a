"""MX and NVFP4 on the simulated cards, against models in exact fractions."""

import json
import math
from fractions import Fraction

import ml_dtypes
import numpy as np
import pytest
from command_line import run

TYPES = {
    "e4m3": ml_dtypes.float8_e4m3fn,
    "e5m2": ml_dtypes.float8_e5m2,
    "e2m1": ml_dtypes.float4_e2m1fn,
    "e8m0": ml_dtypes.float8_e8m0fnu,
}
LEAST_EXPONENTS = {"e4m3": -6, "e5m2": -14, "e2m1": 0, "e8m0": -127, "wide": -126}
BLOCKS = {"e8m0": 32, "e4m3": 16}
LINES, CANCELLING, TERMS = 10, 4, 213


def exponent(x, kind="wide"):
    return max(math.frexp(x)[1] - 1, LEAST_EXPONENTS[kind])


def cut(x, last_bit):
    return math.trunc(Fraction(x) / Fraction(2) ** last_bit) * Fraction(2) ** last_bit


def step(total, addends, kept_bits, least_top):
    """Each addend is a value and the exponent that it is aligned by."""
    addends = [*addends, (total, exponent(total) if total else least_top)]
    top = max(e for _, e in addends)
    total = sum(cut(value, top - kept_bits) for value, _ in addends)
    return cut(total, exponent(total) - 23)


def chain(addends, depth, kept_bits, least_top=-126):
    total = 0
    for first in range(0, len(addends), depth):
        total = step(total, filter(None, addends[first : first + depth]), kept_bits, least_top)
    return float(total)


def mx_unit(terms, kinds):
    return chain([x.all() and (x.prod(), sum(map(exponent, x, kinds))) for x in terms], 32, 25)


def fp4_unit(terms, kinds):
    groups = [terms[first : first + 16] for first in range(0, len(terms), 16)]
    return chain([(g.prod(axis=1).sum(), sum(map(exponent, g[0, 2:], kinds[2:]))) for g in groups], 4, 35)


def bf16_unit(*unit):
    def model(terms, _):
        values = (terms[:, :2] * terms[:, 2:]).astype(ml_dtypes.bfloat16).astype(float)
        return chain([x.all() and (x.prod(), sum(map(exponent, x))) for x in values], *unit)

    return model


def any_codes(rng, kind, shape):
    codes = np.arange(16 if kind == "e2m1" else 256, dtype=np.uint8).view(TYPES[kind])
    return rng.choice(codes[np.isfinite(codes.astype(float))], shape)


def with_cancelling_blocks(codes, block, is_a):
    """All of K but its second block sums to zero, so what the large blocks cut off that one shows."""
    codes = codes.astype(float)
    small = codes[:, block : 2 * block].copy()
    codes[:, 1::2] = codes[:, :-1:2] * (-1 if is_a else 1)
    codes[:, block : 2 * block], codes[:, -1] = small, 0
    return codes


def any_scales(rng, kind):
    """Far enough apart for the units to cut small blocks. Those in e4m3 include subnormal ones."""
    least, end = (110, 145) if kind == "e8m0" else (1, 127)
    return rng.integers(least, end, (LINES, -(-TERMS // BLOCKS[kind])), np.uint8).view(TYPES[kind])


@pytest.mark.parametrize(
    ("card", "kinds", "model"),
    [
        ("sim-b200", ("e4m3", "e4m3", "e8m0"), mx_unit),
        ("sim-b200", ("e5m2", "e2m1", "e8m0"), mx_unit),
        ("sim-b200", ("e2m1", "e2m1", "e8m0"), fp4_unit),
        ("sim-b200", ("e2m1", "e2m1", "e4m3"), fp4_unit),
        ("sim-h100", ("e4m3", "e4m3", "e8m0"), bf16_unit(16, 25, -133)),
        ("sim-h100", ("e2m1", "e2m1", "e4m3"), bf16_unit(16, 25, -133)),
        ("sim-a100", ("e2m1", "e2m1", "e8m0"), bf16_unit(8, 24, -132)),
    ],
)
def test_a_card_has_the_bits_of_its_model(card, kinds, model):
    rng, scale_kind = np.random.default_rng(5), kinds[2]
    tensor_scales = np.float32([0.3, 1.7] if scale_kind == "e4m3" else [1, 1])
    arrays, words, codes, scales = {}, ["--transpose-b"], [], []
    for name, kind, of_tensor in zip("AB", kinds[:2], tensor_scales, strict=True):
        own, table = any_codes(rng, kind, (LINES, TERMS)), any_scales(rng, scale_kind)
        own[CANCELLING:] = with_cancelling_blocks(own[CANCELLING:], BLOCKS[scale_kind], name == "A")
        # Row 0 of A has only subnormal codes, and row 1 only the least scales.
        if name == "A":
            own[0] = rng.integers(0, 2 if kind == "e2m1" else 4, TERMS, np.uint8).view(TYPES[kind])
            table[1] = rng.integers(1, 8, table.shape[1], np.uint8).view(TYPES[scale_kind])
        arrays |= {name: own.astype(np.float32), f"{name}_scale": table.view(np.uint8)}
        codes.append(own.astype(float))
        scales.append(table.astype(float).repeat(BLOCKS[scale_kind], axis=1)[:, :TERMS])
        stated = {"type": kind, "scale-type": scale_kind, "tensor-scale": float(of_tensor)}
        words += [f"--{name.lower()}-{option}={value}" for option, value in stated.items()]
    np.savez("case.npz", **arrays)
    done = run("check", "case.npz", *words, "--kernel", card, "-o", "d.npy", "--device", "cpu", "--json")
    assert json.loads(done.stdout or pytest.fail(done.stderr))["verdict"] == "ok"

    def element(i, j):
        terms = np.stack([codes[0][i], codes[1][j], scales[0][i], scales[1][j]], axis=1)
        return model(terms, (*kinds, scale_kind))

    sums = np.float32([[element(i, j) for j in range(LINES)] for i in range(LINES)])
    np.testing.assert_array_equal(np.load("d.npy"), sums * tensor_scales.prod())
