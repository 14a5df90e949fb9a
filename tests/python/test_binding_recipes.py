"""Python functions as quantised kernels."""

import ml_dtypes
import numpy as np
import pytest

import gemmcheck

SMALL = {"m": 16, "n": 12, "k": [32, 300], "dist": "normal"}
SHAPES = {"shapes": "5x130x258,1x1x2"}
# The type of 4-bit codes, and a block of B. A's has as many terms.
RECIPES = {
    "fp8-tensor": (None, 1 << 30, 1 << 30),
    "fp8-row": (None, 1 << 30, 1),
    "fp8-block": (None, 128, 128),
    "mxfp8": (None, 32, 1),
    "mxfp4": (ml_dtypes.float4_e2m1fn, 32, 1),
    "nvfp4": (ml_dtypes.float4_e2m1fn, 16, 1),
    "w8a8": (None, 1 << 30, 1),
    "w4a16": (np.uint8, 128, 1),
}

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


def unpack(packed, dtype, order=(0, 4)):
    """Lines of bytes, as lines of codes."""
    nibbles = np.stack([packed >> shift & 15 for shift in order], axis=-1)
    return nibbles.reshape(len(packed), 2 * packed.shape[1]).view(dtype)


def kernel_for(recipe, order=(0, 4)):
    nibbles, block_terms, block_columns = RECIPES[recipe]

    def values(lines, scale, zero, tensor_scale, block_lines):
        lines = (unpack(lines, nibbles, order) if lines.dtype == np.uint8 else lines).astype(float)
        block = np.ix_(np.arange(len(lines)) // block_lines, np.arange(lines.shape[1]) // block_terms)
        lines = lines if zero is None else lines - zero[block]
        return lines if scale is None else lines * scale.astype(float)[block] * tensor_scale

    def multiply(a, b, a_scale, b_scale, b_zero=None, *, a_tensor_scale=1.0, b_tensor_scale=1.0):
        x = values(a, a_scale, None, a_tensor_scale, 1 << 30 if recipe == "fp8-tensor" else 1)
        y = values(b.T, b_scale.T, None if b_zero is None else b_zero.T, b_tensor_scale, block_columns)
        return (x @ y[:, : x.shape[1]].T).astype(np.float16 if recipe == "w4a16" else np.float32)

    return multiply


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_correct_function_passes(recipe):
    result = gemmcheck.test(kernel_for(recipe), recipe=recipe, strided=True, transposed=True, **SHAPES)
    assert result.assert_ok()["rows"]


def test_an_odd_k_is_run_only_where_the_function_can_tell():
    gemmcheck.sweep(kernel_for("w4a16"), recipe="w4a16", **{**SMALL, "k": 33}).assert_ok()
    with pytest.raises(ValueError, match="K is odd"):
        gemmcheck.tolerance(kernel_for("mxfp4"), recipe="mxfp4", m=4, n=4, k=33)


def test_faults_are_named():
    options = {"m": 16, "n": 24, "k": 256, "dist": "normal"}

    def shifts_scales(a, b, scale_a, scale_b):
        return kernel_for("fp8-row")(a, b, scale_a, np.roll(scale_b, 1, axis=1))

    assert gemmcheck.tolerance(shifts_scales, recipe="fp8-row", **options).causes == ["scales-misread"]
    swaps_nibbles = kernel_for("w4a16", (4, 0))
    assert gemmcheck.tolerance(swaps_nibbles, recipe="w4a16", **options).causes == ["wrong-encoding"]


def test_tables_go_by_name_among_the_other_parameters():
    def gemm(a, scale_a, b, scale_b, out, alpha, beta):
        assert b.flags.f_contiguous
        out[...] = alpha * kernel_for("fp8-row")(a, b, scale_a, scale_b) + beta * out

    result = gemmcheck.sweep(gemm, recipe="fp8-row", layout="row,col,row", alpha=2, beta=-1, **SMALL)
    assert [row["verdict"] for row in result["rows"]] == ["ok", "ok"]


def test_a_tolerance_for_a_function_and_for_arrays():
    random = np.random.default_rng(1)
    a, b = (random.normal(size=shape).astype(ml_dtypes.float8_e4m3fn) for shape in [(40, 200), (200, 32)])
    scales = {"a_scale": random.random((40, 1), "f4"), "b_scale": random.random((1, 32), "f4")}
    exact, fn = gemmcheck.exact(a, b, **scales), kernel_for("fp8-row")
    error = np.linalg.norm(fn(a, b, **scales) - exact) / np.linalg.norm(exact)
    fitted = gemmcheck.tolerance(fn, a=a, b=b, **scales)
    assert fitted["kernel_l2"] == pytest.approx(error, rel=1e-3)
    assert error < fitted["l2"] < 1e-6 < gemmcheck.tolerance(a=a, b=b, **scales)["l2"]
    assert error < gemmcheck.tolerance(fn, recipe="fp8-row", m=40, n=32, k=200)["l2"] < 1e-6


def test_a_plain_product_leaves_defaults_alone():
    gemmcheck.sweep(lambda a, b, scale_a=1.0: scale_a * (a @ b), **SMALL).assert_ok()


@pytest.mark.parametrize(
    ("fn", "recipe", "words"),
    [
        (np.matmul, "fp8-row", "takes no scales"),
        (lambda a, b, b_scale: None, "w4a16", "takes no zero points"),
        (lambda a, b, b_scale: None, "fp8-row", "come with a_scale"),
        (lambda a, b, a_scale, b_scale: None, None, "state recipe="),
    ],
)
def test_a_function_must_name_the_tables_and_need_no_others(fn, recipe, words):
    with pytest.raises(ValueError, match=words):
        gemmcheck.test(fn, recipe=recipe)
