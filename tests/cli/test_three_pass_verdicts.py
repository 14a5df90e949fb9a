"""tf32x3 and bf16x3 as CUTLASS's warps do it: three products for each step, all into one accumulator."""

import numpy as np
import pytest
from command_line import causes
from known_results import exact, expect, masked_to_bf16, to_bf16, to_tf32

OPERANDS = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "positive": lambda rng, shape: rng.random(shape),
    "offset": lambda rng, shape: rng.normal(0.5, 0.1, shape),
}


def operands(rng, kind, k):
    return (OPERANDS[kind](rng, shape).astype(np.float32) for shape in [(12, k), (k, 16)])


def on_ampere(total, a, b):
    """Every addend is cut below the largest one's 25th bit, and their sum to f32."""
    exponents = np.frexp(a)[1][:, :, None] + np.frexp(b)[1] - 2
    products = a.astype(np.float64)[:, :, None] * b
    top = np.maximum(np.where(products != 0, exponents, -132).max(1), np.frexp(total + 2.0**-140)[1] - 1)
    grid = np.ldexp(1.0, top - 24)
    total = grid * (np.trunc(total / grid) + np.trunc(products / grid[:, None]).sum(1))
    ulp = np.ldexp(1.0, np.frexp(total)[1] - 24)
    return ulp * np.trunc(total / ulp)


def in_three_passes(a, b, part, depth, high_part=None):
    """The passes come in another order than in the judge's model."""
    high_a, high_b = map(high_part or part, (a, b))
    passes = [(high_a, high_b), (high_a, part(b - high_b)), (part(a - high_a), high_b)]
    return in_passes(passes, depth)


def in_passes(passes, depth):
    a, b = passes[0]
    total = np.zeros((len(a), b.shape[1]))
    for k in range(0, len(b), depth):
        for x, y in passes:
            total = on_ampere(total, x[:, k : k + depth], y[k : k + depth])
    return total.astype(np.float32)


@pytest.mark.parametrize(("kind", "k"), [("normal", 8192), ("positive", 1024), ("offset", 2048)])
@pytest.mark.parametrize("nearest", [False, True])
def test_tf32x3_drifts_in_each_pass(check, rng, kind, k, nearest):
    a, b = operands(rng, kind, k)
    case = {"A": a, "B": b, "D": in_three_passes(a, b, lambda x: to_tf32(x, nearest), 4)}
    expect(check("--math", "tf32x3", **case), "ok")
    expect(check("--math", "tf32", **case), "ok")
    expect(check(**case), "reduced-precision", "tf32")


@pytest.mark.parametrize(("kind", "k"), [("normal", 256), ("normal", 8192), ("positive", 4096)])
@pytest.mark.parametrize("high_part", [to_bf16, masked_to_bf16])
def test_so_does_bf16x3(check, rng, kind, k, high_part):
    a, b = operands(rng, kind, k)
    case = {"A": a, "B": b, "D": in_three_passes(a, b, to_bf16, 8, high_part)}
    assert check(**case)["verdict"] == "reduced-precision"
    expect(check("--math", "tf32", **case), "ok")


def in_parts_of_bf16(a, b, pairs):
    """Part 0 is the highest. Each pair names a part of A and one of B."""

    def parts(x):
        high, middle = to_bf16(x), to_bf16(x - to_bf16(x))
        return high, middle, to_bf16(x - high - middle)

    return in_passes([(parts(a)[i], parts(b)[j]) for i, j in pairs], 8)


THREE_PAIRS = [(1, 0), (0, 1), (0, 0)]


@pytest.mark.parametrize("k", [15, 200])
@pytest.mark.parametrize("alpha", [1, 0.7])
@pytest.mark.parametrize("pairs", [THREE_PAIRS, [(1, 1), *THREE_PAIRS]], ids=["x3", "x4"])
def test_parts_may_come_after_alpha_and_in_four_products(check, rng, k, alpha, pairs):
    a, b = operands(rng, "normal", k)
    case = {"A": a, "B": b, "D": in_parts_of_bf16(np.float32(alpha) * a, b, pairs)}
    expect(check("--alpha", alpha, "--math", "tf32", **case), "ok")
    result = check("--alpha", alpha, **case)
    expect(result, "reduced-precision", "narrow-inputs")
    assert f"bf16x{len(pairs)}" in result["explanation"]
    assert ("Alpha had gone into A" in result["explanation"]) == (alpha != 1)


@pytest.mark.parametrize("kind", ["positive", "offset"])
def test_the_drift_of_six_passes_is_no_wrong_scale(check, rng, kind):
    a, b = operands(rng, kind, 2048)
    c = rng.normal(size=(12, 16)).astype(np.float32)
    d = in_parts_of_bf16(a, b, [(2, 0), (0, 2), (1, 1), *THREE_PAIRS]) + c
    assert "wrong-scale" not in causes(check("--beta", 1, A=a, B=b, C=c, D=d))


def test_an_early_alpha_takes_sums_nearer_to_underflow(check, rng):
    a, b = (x * np.float32(1e-21) for x in operands(rng, "positive", 8192))
    total = np.zeros((12, 16))
    for k in range(0, 8192, 8):
        step = exact(to_tf32(a[:, k : k + 8] / 32), to_tf32(b[k : k + 8]))
        total = np.ldexp(np.trunc(np.ldexp(total + step, 149)), -149)
    result = check("--math", "tf32", "--alpha", 1 / 32, A=a, B=b, D=total.astype(np.float32))
    assert result["verdict"] in ("ok", "inconclusive")


@pytest.mark.parametrize("seed", range(6))
def test_one_element_may_be_all_that_the_drift_takes_out(check, seed):
    rng = np.random.default_rng(seed)
    a, b = (np.maximum(rng.normal(size=shape), 0).astype(np.float32) for shape in [(32, 24), (24, 48)])
    assert check(A=a, B=b, D=in_three_passes(a, b, to_tf32, 8))["verdict"] in ("ok", "reduced-precision")


def test_masks_may_take_the_most_from_a_lone_term(check, rng):
    """Both low parts are as large as a mask can leave them, and end in the two bits that TF32 drops."""
    a, b = (rng.uniform(1, 1.05, shape).astype(np.float32) for shape in [(12, 1), (1, 16)])
    a, b = ((x.view(np.uint32) | 0x1FFF).view(np.float32) for x in (a, b))
    case = {"A": a, "B": b, "D": in_three_passes(a, b, lambda x: to_tf32(x, nearest=False), 4)}
    expect(check("--math", "tf32x3", **case), "ok")
    expect(check(**case), "reduced-precision", "tf32")


def test_the_drift_hides_no_lost_term(check, rng):
    a, b = operands(rng, "positive", 1024)
    d = in_three_passes(a[:, :-1], b[:-1], to_tf32, 4)
    expect(check("--math", "tf32x3", A=a, B=b, D=d), "bug", "k-terms-dropped")


def test_nor_plain_tf32(check, rng):
    a, b = operands(rng, "normal", 4096)
    d = exact(to_tf32(a), to_tf32(b)).astype(np.float32)
    expect(check("--math", "tf32x3", A=a, B=b, D=d), "reduced-precision", "tf32")


def test_a_forgotten_product_is_named(check, rng):
    a, b = operands(rng, "normal", 64)
    d = exact(to_tf32(a), to_tf32(b)) + exact(to_tf32(a), to_tf32(b - to_tf32(b)))
    result = check("--math", "tf32x3", A=a, B=b, D=d.astype(np.float32))
    expect(result, "reduced-precision", "tf32")
    assert "entries of A" in result["explanation"]
    assert "low parts is missing" in result["explanation"]


def test_a_factor_above_one_is_no_drift(check, rng):
    a, b = (rng.random(shape, np.float32) for shape in [(24, 16384), (16384, 24)])
    verdicts = {
        check(A=a, B=b, D=(exact(a, b) * factor).astype(np.float32))["verdict"]
        for factor in 1 + np.linspace(0.9e-5, 1.3e-5, 9)
    }
    assert verdicts <= {"ok", "bug"}
    assert "bug" in verdicts
