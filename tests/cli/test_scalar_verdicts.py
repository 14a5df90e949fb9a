"""Kernels that round alpha, beta or C together with something else."""

import numpy as np
import pytest
from known_results import exact, expect, gaussian, plain_loop, to_bf16, to_f16, to_tf32

SCALE = float(np.float32(128**-0.5))
NARROWINGS = {"f16": lambda x: to_f16(x).astype(np.float32), "bf16": to_bf16}


@pytest.fixture(params=["normal", "uniform"])
def operands(request):
    rng = np.random.default_rng(0)
    draw = rng.standard_normal if request.param == "normal" else rng.random
    return [draw(shape, np.float32) for shape in ((64, 256), (256, 72), (64, 72))]


@pytest.mark.parametrize("nearest", [False, True])
@pytest.mark.parametrize("side", ["A", "B", "both"])
def test_alpha_may_come_before_the_cut_to_tf32(check, operands, side, nearest):
    a, b, _ = operands
    scale, root = np.float32(SCALE), np.float32(SCALE**0.5)
    scaled = {"A": (a * scale, b), "B": (a, b * scale), "both": (a * root, b * root)}[side]
    d = exact(*(to_tf32(x, nearest) for x in scaled)).astype(np.float32)
    expect(check("--alpha", SCALE, "--preset", "triton", A=a, B=b, D=d), "ok")
    results = check("--alpha", SCALE, A=a, B=b, D=d)
    expect(results, "reduced-precision", "tf32")
    assert f"had gone into {side}" in results["explanation"]


def test_that_excuses_no_other_alpha(check):
    a, b = gaussian(np.random.default_rng(0), 64, 72, 256)
    d = exact(to_tf32(a * np.float32(SCALE * 1.002)), to_tf32(b)).astype(np.float32)
    expect(check("--alpha", SCALE, "--preset", "triton", A=a, B=b, D=d), "bug", "wrong-scale")


@pytest.mark.parametrize("name", NARROWINGS)
def test_alpha_in_a_narrow_operand_is_no_split_k(check, operands, name):
    narrow = NARROWINGS[name]
    a, b, _ = map(narrow, operands)
    d = narrow(exact(narrow(a * np.float32(SCALE)), b))
    for preset in [], ["--preset", "triton"]:
        results = check("--alpha", SCALE, "--type", name, "--out-type", name, *preset, A=a, B=b, D=d)
        expect(results, "reduced-precision", "narrow-inputs")


@pytest.mark.parametrize("beta", [0, 0.7])
@pytest.mark.parametrize("name", NARROWINGS)
def test_a_narrow_epilogue_is_no_wrong_scale(check, operands, name, beta):
    narrow = NARROWINGS[name]
    a, b, c = map(narrow, operands)
    d = narrow(narrow(SCALE) * narrow(exact(a, b)) + narrow(narrow(beta) * c))
    results = check("--alpha", SCALE, "--beta", beta, "--type", name, "--out-type", name, A=a, B=b, C=c, D=d)
    expect(results, "reduced-precision", "narrow-output")
    assert "ElementCompute" in results["explanation"]


@pytest.mark.parametrize("stores_the_product", [False, True])
@pytest.mark.parametrize("addend", ["C", "bias"])
@pytest.mark.parametrize("name", NARROWINGS)
def test_autocast_narrows_the_addend_too(check, operands, name, addend, stores_the_product):
    narrow = NARROWINGS[name]
    a, b, c = operands
    c = c if addend == "C" else c[0]
    product = exact(narrow(a), narrow(b))
    d = narrow((narrow(product) if stores_the_product else product) + narrow(c))
    results = check("--beta", int(addend == "C"), A=a, B=b, D=d, **{addend: c})
    # A long sum of one sign averages out the rounding of its operands.
    named = (
        ["narrow-output"]
        if a.min() >= 0 and len(results["findings"]) == 1
        else ["narrow-inputs", "narrow-output"]
    )
    expect(results, "reduced-precision", *named)


def test_autocast_of_short_operands_leaves_no_element_over(check):
    rng = np.random.default_rng(0)
    a, b = (rng.integers(0, 2, shape).astype(np.float32) for shape in ((64, 4096), (4096, 64)))
    c = rng.standard_normal((64, 64), np.float32)
    results = check("--beta", 1, A=a, B=b, C=c, D=to_bf16(a @ b + to_bf16(c)))
    expect(results, "reduced-precision", "narrow-output")


@pytest.mark.parametrize("constant", [0.01, 0.03, 0.1, 0.3, 0.7, 1.1])
def test_alpha_in_a_constant_narrow_operand_is_no_bug(check, constant):
    a, b = to_bf16(np.full((32, 64), constant)), to_bf16(np.random.default_rng(0).normal(size=(64, 64)))
    d = to_bf16(exact(to_bf16(a * np.float32(0.3)), b))
    results = check("--alpha", 0.3, "--type", "bf16", "--out-type", "bf16", A=a, B=b, D=d)
    assert results["verdict"] != "bug", results["explanation"]


# With these seeds, a fitted factor and a cut result each earn more bits than the true cause.
@pytest.mark.parametrize("seed", [15, 16, 41, 53])
def test_alpha_in_a_nearly_constant_narrow_operand_is_no_wrong_scale(check, seed):
    rng, alpha = np.random.default_rng(seed), 0.1803368777036667
    a, b = to_bf16(rng.normal(0.75, 0.001, (32, 128))), to_bf16(rng.normal(size=(128, 64)))
    d = to_bf16(exact(to_bf16(a * np.float32(alpha)), b))
    result = check("--type", "bf16", "--out-type", "bf16", "--alpha", repr(alpha), A=a, B=b, D=d)
    expect(result, "reduced-precision", "narrow-inputs")


@pytest.mark.parametrize("name", NARROWINGS)
@pytest.mark.parametrize("stays_narrow", [False, True])
@pytest.mark.parametrize(("alpha", "beta"), [(2, 3), (0.1, 0.9)])
def test_an_epilogue_in_narrow_steps_is_no_narrow_sum(check, operands, name, stays_narrow, alpha, beta):
    narrow, alpha, beta = NARROWINGS[name], np.float32(alpha), np.float32(beta)
    a, b = (narrow(x) for x in operands[:2])
    c = narrow(np.random.default_rng(1).normal(size=(len(a), b.shape[1])))
    d = narrow(narrow(alpha * narrow(exact(a, b))) + narrow(beta * c))
    types = ("--type", name, "--out-type", name if stays_narrow else "f32")
    result = check(*types, "--alpha", repr(float(alpha)), "--beta", repr(float(beta)), A=a, B=b, C=c, D=d)
    expect(result, "reduced-precision", "narrow-output")


@pytest.mark.parametrize("name", NARROWINGS)
def test_one_rounding_of_a_short_sum_is_no_narrow_accumulator(check, name):
    rng = np.random.default_rng(2)
    (a, b), c = gaussian(rng, 24, 20, 40), rng.normal(size=(24, 20)).astype(np.float32)
    a[:, 2:] = 0
    d = NARROWINGS[name](exact(a, b)) + c
    expect(check("--beta", "1", A=a, B=b, C=c, D=d), "reduced-precision", "narrow-output")


@pytest.mark.parametrize("name", NARROWINGS)
def test_doubles_may_reach_16_bits_by_way_of_f32(check, name):
    rng = np.random.default_rng(3)
    a, b = gaussian(rng, 64, 300, 48, np.float64)
    a[5, 7] = 4 * (1 + {"f16": 2.0**-11, "bf16": 2.0**-8}[name] + 2.0**-30)
    a[9, 7] = 4 * (1 + 3 * {"f16": 2.0**-11, "bf16": 2.0**-8}[name] - 2.0**-30)
    d = exact(*(NARROWINGS[name](x.astype(np.float32)) for x in (a, b)))
    expect(check(A=a, B=b, D=d), "reduced-precision", "narrow-inputs")


@pytest.mark.parametrize("name", NARROWINGS)
@pytest.mark.parametrize("activation", ["silu", "gelu-tanh"])
def test_autocast_may_store_what_an_activation_gets(check, operands, name, activation):
    narrow, (a, b, c) = NARROWINGS[name], operands
    x = narrow(exact(narrow(a), narrow(b)) + narrow(c[0])).astype(np.float64)
    gate = x / 2 if activation == "silu" else np.sqrt(2 / np.pi) * (x + 0.044715 * x**3)
    d = narrow(x * (1 + np.tanh(gate)) / 2)
    result = check("--activation", activation, A=a, B=b, bias=c[0], D=d)
    expect(result, "reduced-precision", "narrow-inputs", "narrow-output")


@pytest.mark.parametrize("k", [24, 2048])
def test_doubles_may_reach_tf32(check, k):
    a, b = gaussian(np.random.default_rng(k), 64, 200, k, np.float64)
    rounded, cut = (exact(to_tf32(a, how), to_tf32(b, how)).astype(np.float32) for how in (True, False))
    assert check("--preset", "jax", A=a, B=b, D=rounded)["verdict"] == "reduced-precision"
    result = check("--preset", "jax", A=a, B=b, D=cut)
    expect(result, "reduced-precision", "tf32")
    assert "check the f32 operands" in result["explanation"]


def test_a_lost_c_on_ones_may_be_a_narrow_result_and_says_so(check):
    a, c = np.ones((16, 4096), np.float32), np.random.default_rng(0).normal(size=(16, 16)).astype(np.float32)
    result = check("--beta", "1", A=a, B=a.T, C=c, D=to_bf16(a @ a.T + c))
    assert "narrow-output" in result["explanation"]


def test_a_float_alpha_in_a_double_product_is_named(check, operands):
    a, b, _ = (x.astype(np.float64) for x in operands)
    results = check("--alpha", 0.1, A=a, B=b, D=float(np.float32(0.1)) * (a @ b))
    expect(results, "reduced-precision", "narrow-output")
    assert "Alpha and beta were rounded to f32" in results["explanation"]


@pytest.mark.parametrize("nearest", [False, True])
@pytest.mark.parametrize("alpha", [SCALE, 0.3, 0.18033688])
def test_tf32_may_cut_nothing_but_alpha(check, alpha, nearest):
    rng = np.random.default_rng(0)
    a, b = (rng.integers(0, 2, shape).astype(np.float32) for shape in ((64, 512), (512, 64)))
    d = exact(to_tf32(a * np.float32(alpha), nearest), b).astype(np.float32)
    expect(check("--alpha", alpha, "--preset", "triton", A=a, B=b, D=d), "ok")


@pytest.mark.parametrize("columns", [5, 64])
def test_alpha_in_tf32_may_come_with_an_uncut_remainder(check, columns):
    rng = np.random.default_rng(0)
    a, b = (rng.integers(0, 10, shape).astype(np.float32) for shape in ((33, 100), (100, 64)))
    scaled = a * np.float32(0.3)
    d = np.float32(0.3) * (a @ b)
    d[:, -columns:] = (to_tf32(scaled[:, :96]) @ b[:96] + scaled[:, 96:] @ b[96:])[:, -columns:]
    expect(check("--alpha", 0.3, "--preset", "triton", A=a, B=b, D=d), "ok")


def test_the_root_of_alpha_makes_exact_sums_round(check):
    a, b = np.full((8, 2048), 3, np.float32), np.ones((2048, 16), np.float32)
    root = np.float32(1.5**0.5)
    d = plain_loop(to_tf32(a * root), to_tf32(b * root))
    expect(check("--alpha", 1.5, "--preset", "triton", A=a, B=b, D=d), "ok")
