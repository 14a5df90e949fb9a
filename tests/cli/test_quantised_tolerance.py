"""`tolerance` for quantised products, against kernels that are written in NumPy."""

import numpy as np
import pytest
from quantised_kernels import (
    DATA,
    F32,
    INTEGERS,
    RECIPES,
    Operand,
    as_arguments,
    correct_kernels,
    fast_kernel,
    plain,
    quantise,
    rounded,
    scaling_sums,
    usual_kernel,
)
from quantised_storage import pack
from test_tolerance import passes_l2, passes_numpy_line, run, tolerance

SIDE = 24
GENERATED = ["fp8-tensor", "fp8-row", "fp8-block", "mxfp8", "mxfp4", "nvfp4", "w8a8", "w4a16"]


def unquantised(k, dist="normal", side=SIDE):
    random = np.random.default_rng(k)
    return DATA[dist](random, (side, k)), DATA[dist](random, (side, k))


def generated(recipe, k, *words, dist="normal"):
    return tolerance("--recipe", recipe, "--m", SIDE, "--n", SIDE, "--k", k, "--dist", dist, *words)


def options_for(folder, a, b, out_type="f32"):
    arrays, words = as_arguments(a, b, np.zeros(1), out_type)
    del arrays["D"]
    np.savez(folder / "case.npz", **arrays)
    for name in arrays:
        words += ["--" + name.lower().replace("_", "-"), f"{folder / 'case.npz'}:{name}"]
    return words


def passes(document, result, exact):
    return passes_numpy_line(document, result, exact) and passes_l2(document, result, exact)


def fails_both(document, result, exact):
    return not passes_numpy_line(document, result, exact) and not passes_l2(document, result, exact)


def relative_l2(result, exact):
    return np.linalg.norm(result - exact) / np.linalg.norm(exact)


def chain(a, b):
    return np.cumsum(a.values().astype(F32)[:, None] * b.values().astype(F32), 2)[..., -1]


def assert_fits(document, a, b, widest):
    """Every correct kernel passes, and the L2 figure is near the worst one's error, or f32's rounding."""
    exact = a.values() @ b.values().T
    kernels = correct_kernels(a, b) | ({} if a.type in INTEGERS else {"f32 chain": chain})
    results = {name: kernel(a, b) for name, kernel in kernels.items()}
    assert [name for name, result in results.items() if not passes(document, result, exact)] == []
    assert document["l2"] < widest * max(2.0**-24, *(relative_l2(x, exact) for x in results.values()))
    assert fails_both(document, a.values()[:, 1:] @ b.values()[:, 1:].T, exact)


@pytest.mark.costly(cases=4)
@pytest.mark.parametrize(("dist", "k"), [("normal", 200), ("unit", 140)])
@pytest.mark.parametrize("recipe", GENERATED)
def test_a_recipe_passes_every_correct_kernel_and_states_the_error_of_quantising(recipe, dist, k):
    x, y = unquantised(k, dist)
    a, b = RECIPES[recipe](x, y)
    document = generated(recipe, k, "--out-type", "f32", dist=dist)
    assert_fits(document, a, b, widest=5)
    assert document["recipe"] == recipe
    # The MX standard rounds a scale down and clips, which these quantisers do not.
    if not (recipe.startswith("mx") and dist == "unit"):
        measured = relative_l2(a.values() @ b.values().T, x @ y.T)
        assert document["quantisation_l2"] == pytest.approx(measured, rel=0.3)


@pytest.mark.parametrize("recipe", RECIPES)
def test_your_own_operands_pass_every_correct_kernel(recipe, tmp_path):
    x, y = unquantised(300)
    a, b = RECIPES[recipe](np.maximum(x, 0) * 100, y)
    assert_fits(tolerance(*options_for(tmp_path, a, b)), a, b, widest=6)


def test_a_k_too_long_to_replay_in_full():
    a, b = RECIPES["fp8-block"](*unquantised(12000, "unit", side=12))
    document = tolerance("--recipe", "fp8-block", "--m", 12, "--n", 12, "--k", 12000, "--dist", "unit")
    result, exact = usual_kernel(a, b), a.values() @ b.values().T
    assert passes(document, result, exact) and document["l2"] < 3 * relative_l2(result, exact)


def test_fast_accumulation_passes_only_where_it_is_allowed(tmp_path):
    a, b = RECIPES["fp8-row"](*unquantised(1024, "unit"))
    result, exact, words = fast_kernel(a, b), a.values() @ b.values().T, options_for(tmp_path, a, b)
    assert fails_both(tolerance(*words), result, exact)
    assert passes(tolerance(*words, "--fast-accumulate"), result, exact)


def test_integer_sums_are_exact_unless_an_accumulator_is_stated(tmp_path):
    a, b = RECIPES["w8a8"](*unquantised(2048, "unit"))
    exact, words = a.values() @ b.values().T, options_for(tmp_path, a, b)
    assert fails_both(tolerance(*words), chain(a, b), exact)
    assert passes(tolerance(*words, "--accumulate", "f32"), chain(a, b), exact)


def test_no_tolerance_where_integer_sums_leave_i32():
    assert "overflow" in tolerance("--recipe", "w8a8", "--dist", "unit", "--k", 10**6, status=4)["obstacle"]


def test_zero_points_may_be_taken_off_last(tmp_path):
    a, b = (quantise(x, "u8", (1, None), "range") for x in unquantised(2048))
    sums = [x @ y.T for x in (a.codes, -a.spread(a.zeros, 0)) for y in (b.codes, -b.spread(b.zeros, 0))]
    result = sum(part.astype(F32) for part in sums) * (a.scales * b.scales.T).astype(F32)
    exact = a.values() @ b.values().T
    assert relative_l2(result, exact) > 2.0**-20
    assert passes(tolerance(*options_for(tmp_path, a, b)), result, exact)


def test_a_bias_may_be_rounded_to_a_step_of_the_integer_sum(tmp_path):
    x, y = unquantised(100)
    a, b = RECIPES["w8a8"](x, y)
    bias, step = x[:, 0].astype(F32), a.scales * b.scales.T
    np.save(tmp_path / "bias.npy", bias)
    result = ((a.codes @ b.codes.T + np.rint(bias / step)) * step).astype(F32)
    document = tolerance(*options_for(tmp_path, a, b), "--c", tmp_path / "bias.npy", "--beta", 1)
    assert passes(document, result, a.values() @ b.values().T + bias)
    assert document["atol"] < 2 * step.max()


def test_weights_may_be_dequantised_to_the_fp8_of_the_activations(tmp_path):
    x, y = unquantised(256)
    a, b = plain(x, "e4m3"), quantise(y, "i4", (1, 64))
    result = a.codes @ rounded(b.values(), "e4m3").T
    assert passes(tolerance(*options_for(tmp_path, a, b)), result, a.values() @ b.values().T)


def test_a_gptq_layer_as_it_is_stored(tmp_path):
    x, y = unquantised(384)
    a, b = RECIPES["w4a16"](x, y)
    order = np.random.default_rng(1).permutation(384)
    layer = {
        "a": a.codes[:, order].astype(np.float16),
        "b": pack(b.codes.T[order], 0),
        "b-scale": b.scales.T.astype(np.float16),
        "b-zero": pack(b.zeros.T - 1, 1),
        "b-groups": (order // 128).astype(np.int32),
    }
    np.savez(tmp_path / "layer.npz", **layer)
    words = ["--b-pack", "gptq"]
    for name in layer:
        words += [f"--{name}", f"{tmp_path}/layer.npz:{name}"]
    assert_fits(tolerance(*words, "--out-type", "f32"), a, b, widest=3)
    assert "B's groups" in run("scaled-loop", *words).stderr


def test_the_heaviest_batch_brings_its_own_scales(tmp_path):
    a, b = RECIPES["fp8-row"](*unquantised(200))
    heavy = Operand(a.type, a.codes, rounded(a.scales * 1000.1, "f32"), None, a.block)
    np.save(tmp_path / "a.npy", np.stack([a.codes] * 3).astype(F32))
    np.save(tmp_path / "a_scale.npy", np.stack([a.scales, heavy.scales, a.scales]).astype(F32))
    words = options_for(tmp_path, heavy, b)
    batched = tolerance(*words, "--a", tmp_path / "a.npy", "--a-scale", tmp_path / "a_scale.npy")
    assert batched["expected_l2"] == tolerance(*words)["expected_l2"]
    assert batched["rms_result"] == pytest.approx(np.sqrt(np.mean((heavy.values() @ b.values().T) ** 2)))


def test_a_kernel_is_judged_and_gets_a_tolerance_of_its_own(tmp_path):
    a, b = RECIPES["fp8-block"](*unquantised(300, side=32))
    result, exact = scaling_sums(a, b, lambda x, y: x @ y.T), a.values() @ b.values().T
    for words in options_for(tmp_path, a, b), ["--recipe", "fp8-block", "--m", 32, "--n", 32, "--k", 300]:
        document = tolerance("scaled-loop", *words)
        assert passes(document, result, exact) and fails_both(document, usual_kernel(a, b), exact)
        assert passes(tolerance("sim-h100", *words), usual_kernel(a, b), exact)
        faulty = tolerance("faulty-e5m2-codes", *words, status=1)
        assert faulty["findings"][0]["cause"] == "wrong-encoding" and "rtol" not in faulty


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--recipe mxfp4 --type f32", "cannot go with --type"),
        ("--recipe mxfp4,w8a8", "one type or recipe"),
        ("--recipe mxfp4 --a a.npy --b b.npy", "generates its operands"),
        ("--type i8", "--recipe"),
        ("--a-scale 2", "A is missing"),
        ("cpu-loop --recipe w8a8", "takes no scales"),
        ("scaled-loop --recipe w8a8 --k 100,128 --multiple-of 1x1x64", "--k 128"),
    ],
)
def test_bad_input_gets_one_line(arguments, words):
    result = run(*arguments.split())
    assert result.returncode == 2
    assert words in result.stderr.splitlines()[-1]
