"""The correctly rounded result behind a bias and an activation, against decimal series and fractions."""

import decimal
import functools
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from fused_kernels import ACTIVATIONS, TYPES, Layer

import gemmcheck

ONE = np.ones((1, 1))


@functools.cache
def pi():
    """By Gauss and Legendre."""
    a, b, t = Decimal(1), Decimal("0.5").sqrt(), Decimal("0.25")
    for step in range(9):
        a, b, t = (a + b) / 2, (a * b).sqrt(), t - 2**step * ((a - b) / 2) ** 2
    return (a + b) ** 2 / (4 * t)


def gate(activation, x):
    if activation == "gelu":
        terms = [x]
        while abs(terms[-1]) > Decimal("1e-140"):
            terms.append(terms[-1] * x * x / (2 * len(terms) + 1))
        return Decimal("0.5") + sum(terms) * (-x * x / 2).exp() / (2 * pi()).sqrt()
    z = x if activation == "silu" else (8 / pi()).sqrt() * (x + Decimal("0.044715") * x**3)
    return 1 / (1 + (-z).exp())


def activated(activation, x):
    if activation in (None, "relu"):
        return max(x, 0) if activation else x
    with decimal.localcontext(prec=150):
        return x * Fraction(gate(activation, Decimal(x.numerator) / x.denominator))


def is_nearest(value, truth):
    neighbours = (np.nextafter(value, type(value)(side)) for side in (-np.inf, np.inf))
    return all(abs(Fraction(float(value)) - truth) <= abs(Fraction(float(v)) - truth) for v in neighbours)


@pytest.mark.parametrize("activation", [None, *ACTIVATIONS])
def test_every_element_is_the_nearest(activation):
    x = Layer.random("f64", activation, m=5, n=8, k=7)
    x.bias *= 4
    c = np.random.default_rng(1).normal(size=(5, 8))
    x.bias[0] = -(0.3 * x.product() + 0.7 * c)[0, 0]  # cancels to the last bits
    a, b, addend, bias = map(np.vectorize(Fraction), (x.a, x.b, c, x.bias))
    truths = [
        activated(activation, v) for v in (Fraction(0.3) * (a @ b) + Fraction(0.7) * addend + bias).flat
    ]
    for kind in ("f64", "f32", "f16"):
        d = gemmcheck.exact(x.a, x.b, c, alpha=0.3, beta=0.7, bias=x.bias, activation=activation, round=kind)
        assert d.dtype == TYPES[kind] and all(map(is_nearest, d.flat, truths))


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_ties_and_extremes(activation):
    """A gate is below 1 however large x is, so 2051 rounds down, where a ReLU's tie goes up to even."""
    x = np.array([[2051], [1e300], [-1e300], [np.inf], [-np.inf], [np.nan], [0], [3 * 2.0**-24]])
    relu = activation == "relu"
    wanted = [2052 if relu else 2050, np.inf, 0, np.inf, 0, np.nan, 0, (3 if relu else 2) * 2.0**-24]
    np.testing.assert_array_equal(gemmcheck.exact(x, ONE, activation=activation, round="f16")[:, 0], wanted)


def test_a_bias_far_below_the_product_breaks_its_tie():
    d = gemmcheck.exact(2049 * ONE, np.ones((1, 3)), bias=np.array([-1e-300, 0, 1e-300]), round="f16")
    assert d.tolist() == [[2048, 2048, 2050]]


def test_the_scale_of_a_quantised_result_comes_last():
    x = np.arange(-24, 40, dtype=np.float32)[:, None] / 4
    d = gemmcheck.exact(x, ONE.astype(np.float32), activation="silu", d_scale=1 / 16, round="i8")
    assert d[:, 0].tolist() == [min(round(16 * activated("silu", Fraction(float(v)))), 127) for v in x.flat]
