"""Verdicts on products with a bias and an activation."""

import itertools

import ml_dtypes
import numpy as np
import pytest
from fused_kernels import ACTIVATIONS, CORRECT, FAULTS, FAULTS_OF_ACTIVATIONS, TYPES, Layer, activate

import gemmcheck


def expect(result, verdict, cause=None, saying=""):
    assert (result.verdict, result.causes) == (verdict, [cause] if cause else []), result.text
    assert saying in result.document["explanation"], result.text


@pytest.mark.parametrize("kind", TYPES)
@pytest.mark.parametrize("activation", [None, *ACTIVATIONS])
def test_correct_kernels_are_ok(kind, activation):
    x = Layer.random(kind, activation)
    for kernel in CORRECT.values():
        expect(x.check(kernel(x)), "ok")


@pytest.mark.costly(cases=12)
@pytest.mark.parametrize("kind", ["f32", "bf16"])
@pytest.mark.parametrize("activation", [None, "relu", "gelu"])
@pytest.mark.parametrize("fault", FAULTS)
def test_faults_are_named_behind_an_activation(kind, activation, fault):
    x, (kernel, cause, saying) = Layer.random(kind, activation), FAULTS[fault]
    expect(x.check(kernel(x)), "bug", cause, saying)


@pytest.mark.parametrize(("kind", "activation"), [("f32", "silu"), ("f16", "relu"), ("bf16", "gelu-tanh")])
@pytest.mark.parametrize("fault", FAULTS_OF_ACTIVATIONS)
def test_an_activation_is_missing_or_too_early(kind, activation, fault):
    x, (kernel, cause, saying) = Layer.random(kind, activation), FAULTS_OF_ACTIVATIONS[fault]
    expect(x.check(kernel(x)), "bug", cause, saying)


@pytest.mark.parametrize(("declared", "applied"), list(itertools.permutations(ACTIVATIONS, 2)))
def test_another_activation_is_named(declared, applied):
    x = Layer.random("f32", declared)
    expect(x.check(activate(applied, x.before())), "bug", "wrong-epilogue", f"is {applied}, not {declared},")


@pytest.mark.parametrize("applied", ACTIVATIONS)
def test_an_undeclared_activation_is_named(applied):
    x = Layer.random("f32", None)
    saying = "ReLU" if applied == "relu" else f"{applied} was applied"
    expect(x.check(activate(applied, x.before())), "bug", "wrong-epilogue", saying)
    expect(gemmcheck.check(x.a, x.b, activate(applied, x.product())), "bug", "wrong-epilogue", saying)


@pytest.mark.parametrize(("k", "alpha"), [(0, 1), (8, 0), (8, 1)])
def test_an_f32_activation_in_f64_is_narrow_with_or_without_a_product(k, alpha):
    rng = np.random.default_rng(3)
    a, b, c = rng.normal(size=(20, k)), rng.normal(size=(k, 12)), rng.normal(size=(20, 12))
    x = alpha * a @ b - 2 * c
    d = x * (1 + np.tanh(float(np.float32(np.sqrt(2 / np.pi))) * (x + 0.044715 * x**3))) / 2
    result = gemmcheck.check(a, b, d, c=c, alpha=alpha, beta=-2, activation="gelu-tanh")
    expect(result, "reduced-precision", "narrow-output")


@pytest.mark.parametrize("seed", range(4))
def test_an_f64_gelu_that_is_computed_in_f32_is_narrow(seed):
    rng = np.random.default_rng(seed)
    a, b = rng.normal(size=(48, 32)), rng.normal(size=(32, 48)) / 3
    d = activate("gelu", (a @ b).astype(np.float32)).astype(np.float64)
    expect(gemmcheck.check(a, b, d, activation="gelu"), "reduced-precision", "narrow-output")


def truncated(wide, dtype):
    narrow = wide.astype(dtype)
    narrow.view(np.uint16)[abs(narrow.astype(np.float32)) > abs(wide)] -= 1
    return narrow


@pytest.mark.parametrize(("kind", "activation"), [("f16", "gelu"), ("bf16", "silu")])
def test_a_truncating_store_before_the_activation_is_no_factor(kind, activation):
    x = Layer.random(kind, activation)
    stored = truncated(x.before().astype(np.float32), TYPES[kind]).astype(np.float32)
    expect(x.check(activate(activation, stored)), "reduced-precision", "truncated-output")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("kind", "activation", "k"), [("f16", "gelu-tanh", 512), ("bf16", "silu", 512), ("bf16", "gelu", 0)]
)
def test_a_truncating_store_is_named_behind_a_smooth_activation(kind, activation, k, seed):
    rng, dtype = np.random.default_rng(seed), TYPES[kind]
    a, b, bias = (rng.normal(size=shape).astype(dtype) for shape in [(32, k), (k, 64), 64])
    a /= dtype(16)
    wide = activate(activation, a.astype(np.float32) @ b.astype(np.float32) + bias.astype(np.float32))
    result = gemmcheck.check(a, b, truncated(wide, dtype), bias=bias, activation=activation)
    expect(result, "reduced-precision", "truncated-output")


@pytest.mark.parametrize(("roundoffs", "verdict"), [(60, "ok"), (100, "bug")])
def test_the_error_of_an_activation_is_bounded(roundoffs, verdict):
    x = np.arange(-64, 64, dtype=np.float32)[:, None] / 8
    d = activate("gelu-tanh", x.astype(np.float64), roundoffs * 2.0**-24).astype(np.float32)
    assert gemmcheck.check(x, np.ones((1, 1), np.float32), d, activation="gelu-tanh").verdict == verdict


@pytest.mark.parametrize("kind", ["f32", "f16"])
@pytest.mark.parametrize(("before", "value"), [(0.05, 0), (-0.05, 1e-6), (-2, 1e-6), (-2, -1e-6)])
def test_one_element_at_the_flat_of_a_relu(kind, before, value):
    x = Layer.random(kind, "relu", m=200, n=200)
    d, at = x.finish(x.before()), np.abs(x.before() - before).argmin()
    d.flat[at] = value
    result = x.check(d)
    worst = result.document["worst"][0]
    assert (result.verdict, worst["row"] * 200 + worst["col"]) == ("bug", at)


def test_a_flattened_result_comes_with_a_warning():
    x = Layer.random("f32", "relu")
    x.bias -= 50
    result = x.check(x.finish(x.before()))
    assert result.verdict == "ok" and "flattens" in " ".join(result.document["warnings"])


@pytest.mark.parametrize("kind", ["f32", "bf16"])
def test_a_bias_with_c(kind):
    x = Layer.random(kind, "silu")
    c = x.stored(np.random.default_rng(1).normal(size=(48, 40)))
    options = {"c": c.astype(x.a.dtype), "alpha": 0.75, "beta": -1.5}
    scaled = 0.75 * x.product()
    expect(x.check(x.finish(scaled - 1.5 * c + x.addend()), **options), "ok")
    expect(x.check(x.finish(x.stored(x.stored(scaled) + x.addend()) - 1.5 * c), **options), "ok")
    expect(x.check(x.finish(scaled - 1.5 * c), **options), "bug", "wrong-epilogue", "bias is missing")
    expect(x.check(x.finish(scaled + x.addend()), **options), "bug", "wrong-scale", "0·C")


@pytest.mark.parametrize("kind", ["f16", "bf16"])
@pytest.mark.parametrize("activation", ["relu", "gelu"])
@pytest.mark.parametrize("beta", [1, 0.3])
def test_unfused_steps_with_c(kind, activation, beta):
    x = Layer.random(kind, activation)
    c = x.stored(np.random.default_rng(1).normal(size=(48, 40)))
    options = {"c": c.astype(x.a.dtype), "beta": beta}
    product, addend = x.stored(x.product()), x.stored(beta * c)
    expect(x.check(x.finish(x.stored(product + x.stored(addend + x.addend()))), **options), "ok")
    x.bias = None
    expect(x.check(x.finish(x.stored(product + addend)), **options), "ok")
    expect(x.check(x.finish(product) + addend, **options), "bug", "wrong-epilogue", "C was added after")


@pytest.mark.parametrize("activation", [None, "relu", "silu"])
@pytest.mark.parametrize("kind", ["f16", "bf16"])
def test_a_bias_that_passed_through_16_bits(activation, kind):
    x = Layer.random("f32", activation)
    result = x.check(x.finish(x.product() + x.wide(x.bias.astype(TYPES[kind]))))
    expect(result, "reduced-precision", "narrow-inputs", f"bias was rounded to {kind}")


@pytest.mark.parametrize("activation", ["gelu", "silu"])
@pytest.mark.parametrize("kind", ["f16", "bf16"])
def test_a_sum_that_passed_through_16_bits_on_its_way_to_the_activation(activation, kind):
    x = Layer.random("f32", activation)
    result = x.check(x.finish(x.wide(x.before().astype(TYPES[kind]))))
    expect(result, "reduced-precision", "narrow-output", f"rounded to {kind} before the activation")


@pytest.mark.parametrize("kind", TYPES)
def test_a_bias_that_centres_large_sums(kind):
    x = Layer.random(kind, "relu", k=1024)
    x.a, x.b = np.abs(x.a), np.abs(x.b)
    x.bias = (-1.1 * x.product().mean(axis=0)).astype(x.a.dtype)
    for kernel in CORRECT.values():
        expect(x.check(kernel(x)), "ok")


@pytest.mark.parametrize("kind", ["f16", "bf16"])
def test_one_hot_codes_stored_before_the_bias(kind):
    rng, stored = np.random.default_rng(3), TYPES[kind]
    a, b = np.eye(256, dtype=np.int8)[rng.integers(0, 256, 64)], rng.integers(-127, 128, (256, 48), np.int8)
    scales, bias = rng.uniform(0.005, 0.02, (1, 48)).astype(np.float32), rng.normal(size=48).astype(stored)
    d = ((a.astype(np.float32) @ b) * scales).astype(stored) + bias
    expect(gemmcheck.check(a, b, d, a_scale=1, b_scale=scales, bias=bias), "ok")


def test_a_bias_and_c_that_cancel():
    x = Layer.random("f32", None)
    x.bias += 1000
    c = np.full((48, 40), -1000, np.float32)
    expect(x.check(CORRECT["starts from the bias"](x) + c, c=c, beta=1), "ok")


@pytest.mark.parametrize("activation", ["relu", "gelu"])
def test_coarser_arithmetic_behind_an_activation(activation):
    x = Layer.random("f32", activation)
    a, b = ((v.view(np.uint32) & 0xFFFFE000).view(np.float32) for v in (x.a, x.b))
    expect(x.check(x.finish(a @ b + x.bias)), "reduced-precision", "tf32")
    expect(x.check(x.finish(a @ b + x.bias), math="tf32"), "ok")
    expect(x.check(x.finish(x.before()).astype(ml_dtypes.bfloat16)), "reduced-precision", "narrow-output")
    x = Layer.random("f16", activation, k=2048)
    slices = sum(x.stored(x.product(slice(k, k + 512))) for k in range(0, 2048, 512))
    expect(x.check(x.finish(slices + x.addend())), "reduced-precision", "narrow-reduction")
    expect(x.check(x.finish(slices + x.addend()), preset="torch"), "ok")


@pytest.mark.parametrize("kind", ["f16", "bf16"])
@pytest.mark.parametrize("activation", [None, "gelu-tanh"])
@pytest.mark.parametrize(
    ("k", "length"), [(16, 8), (24, 16), (32, 8), (32, 16), (48, 24), (90, 24), (112, 32)]
)
def test_pytorch_may_split_a_short_k(kind, activation, k, length):
    x, total = Layer.random(kind, activation, n=93, k=k), 0
    for first in range(0, k, length):
        total = x.stored(total + x.stored(x.product(slice(first, first + length))))
    d = x.finish(total + x.addend())
    expect(x.check(d, preset="torch"), "ok")
    assert x.check(d).verdict == "reduced-precision"


@pytest.mark.parametrize("kind", ["f16", "bf16"])
def test_an_activation_in_16_bits_is_coarse_and_no_bug(kind):
    x = Layer.random(kind, "silu")
    before = x.stored(x.before())
    gate = x.stored(1 / x.stored(1 + x.stored(np.exp(-before))))
    expect(x.check(before * gate), "reduced-precision", "narrow-output", "steps are each rounded")


def test_the_other_gelu_is_no_narrow_sum():
    rng = np.random.default_rng(1)
    a, b = ((rng.normal(size=shape) / 5).astype(ml_dtypes.bfloat16) for shape in [(24, 512), (512, 64)])
    d = activate("gelu-tanh", a.astype(float) @ b.astype(float)).astype(ml_dtypes.bfloat16)
    assert gemmcheck.check(a, b, d, activation="gelu").verdict == "bug"


def test_a_ceiling_is_not_taken_for_unwritten_elements():
    x = Layer.random("f32", "relu")
    x.b *= 40
    expect(x.check(x.before().clip(0, 6)), "bug", "unexplained")


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("activation", ["relu", "silu"])
def test_nan_and_inf(activation):
    x = Layer.random("f32", activation)
    x.a[3, 0], x.a[5, 1], x.bias[7] = np.nan, np.inf, -np.inf
    d = x.finish(x.before())
    expect(x.check(d), "ok")
    d[20, 20] = np.nan
    assert x.check(d).verdict == "bug"


@pytest.mark.parametrize("activation", [None, "relu", "gelu"])
def test_quantised_operands_and_result(activation):
    rng = np.random.default_rng(2)
    a, b = rng.integers(-127, 128, (32, 256), np.int8), rng.integers(-127, 128, (256, 48), np.int8)
    scales = (2.0 ** rng.uniform(-11, -8, (1, 48))).astype(np.float32)
    bias, sums = rng.normal(size=48).astype(np.float32), (a.astype(np.int32) @ b).astype(np.float32) / 128
    options = {"a_scale": 1 / 128, "b_scale": scales, "bias": bias, "activation": activation}
    right, shifted = (activate(activation, sums * s + bias) for s in (scales, np.roll(scales, -1)))
    expect(gemmcheck.check(a, b, right.astype(np.float16), **options), "ok")
    expect(gemmcheck.check(a, b, shifted.astype(np.float16), **options), "bug", "scales-misread")
    right, unbiased = (
        np.clip(np.rint(activate(activation, sums * scales + v) / np.float32(0.03)), -128, 127)
        for v in (bias, 0)
    )
    assert (right == 127).any()
    expect(gemmcheck.check(a, b, right.astype(np.int8), d_scale=0.03, **options), "ok")
    result = gemmcheck.check(a, b, unbiased.astype(np.int8), d_scale=0.03, **options)
    expect(result, "bug", "wrong-epilogue", "bias is missing")


def test_a_memory_limit_changes_nothing():
    x = Layer.random("f32", "gelu", m=3, n=9000, k=16)
    d = x.finish(x.before())
    whole, banded = x.check(d), x.check(d, memory_limit="1M")
    assert (whole.verdict, whole.document["digest"]) == ("ok", banded.document["digest"])
    assert banded.verdict == "ok"


@pytest.mark.parametrize("kind", ["float32", "float16", "bfloat16"])
def test_pytorch(kind):
    torch = pytest.importorskip("torch")
    torch.manual_seed(0)
    x, weight, bias = (torch.randn(s).to(getattr(torch, kind)) for s in ((33, 300), (70, 300), (70,)))
    weight /= 16
    f = torch.nn.functional
    functions = [f.relu, f.gelu, lambda v: f.gelu(v, approximate="tanh"), f.silu]
    for name, function in zip(ACTIVATIONS, functions, strict=True):
        for before in (f.linear(x, weight, bias), x @ weight.T + bias):
            gemmcheck.assert_matmul(x, weight.T, function(before), bias=bias, activation=name)


def test_bad_input():
    x = Layer.random("f32", "relu")
    d = x.before()
    for options, message in [
        ({"bias": x.bias[:-1]}, "each of the 40 columns"),
        ({"bias": d}, "any other addend is --c"),
        ({"activation": "tanh"}, "expected relu, gelu"),
        ({"bias": x.bias, "a_unquantised": x.a}, "cannot go with a bias"),
    ]:
        with pytest.raises(ValueError, match=message):
            gemmcheck.check(x.a, x.b, d, **options)
    for command, options in itertools.product(
        [gemmcheck.test, gemmcheck.sweep], [{"bias": x.bias}, {"offsets": [1, 2]}]
    ):
        with pytest.raises(ValueError, match="for generated operands, pass"):
            command("cpu-loop", **options)
