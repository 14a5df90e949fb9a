"""Quantised CUDA arrays. All is skipped without a GPU that has fp8, and each framework if it is missing."""

import os

import ml_dtypes
import numpy as np
import pytest

import gemmcheck

# JAX would take three quarters of the card from the other frameworks.
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.skipif(
    not torch.cuda.is_available() or torch.cuda.get_device_capability() < (8, 9), reason="no GPU with fp8"
)


def by_rows(rows, k):
    x = torch.randn(rows, k, device="cuda") * (1 + torch.rand(rows, 1, device="cuda"))
    scales = x.abs().amax(1, keepdim=True) / 448
    return (x / scales).to(torch.float8_e4m3fn), scales, x


@pytest.mark.parametrize("fast", [False, True])
def test_a_large_scaled_mm_and_one_wrong_element(fast):
    torch.manual_seed(1)
    (a, of_a, x), (b, of_b, weight) = by_rows(2048, 4096), by_rows(3072, 4096)
    d = torch._scaled_mm(a, b.T, of_a, of_b.T, out_dtype=torch.bfloat16, use_fast_accum=fast)
    options = {"a_scale": of_a, "b_scale": of_b.T, "fast_accumulate": fast}
    result = gemmcheck.assert_matmul(a, b.T, d, a_unquantised=x, b_unquantised=weight.T, **options)
    assert result["provenance"]["gpu"] == torch.cuda.get_device_name()
    exact = x.double() @ weight.double().T
    assert result["error_split"]["total"] == pytest.approx(float((d - exact).norm() / exact.norm()))
    assert gemmcheck.check(x, weight.T, d.float()).causes[0] == "narrow-inputs"
    d[1999, 77] += 64
    result = gemmcheck.check(a, b.T, d, **options)
    assert (result.verdict, result["worst"][0]["row"], result["worst"][0]["col"]) == ("bug", 1999, 77)


def test_int_mm_is_exact():
    torch.manual_seed(1)
    a, b = (torch.randint(-128, 128, (lines, 8192), device="cuda", dtype=torch.int8) for lines in (1024, 512))
    d = torch._int_mm(a, b.T)
    gemmcheck.assert_matmul(a, b.T, d)
    d[1000, 3] += 1
    assert gemmcheck.check(a, b.T, d).verdict == "bug"


def test_cupy_codes_and_scales():
    cupy, rng = pytest.importorskip("cupy"), np.random.default_rng(1)
    a, b = (rng.normal(size=shape).astype(ml_dtypes.float8_e4m3fn) for shape in [(48, 512), (512, 64)])
    scales = rng.uniform(1, 4, (4, 64)).astype("f4")
    codes = [cupy.asarray(x.view(np.uint8)) for x in (a, b)]
    for used, found in [(scales, []), (np.roll(scales, 1, 0), ["scales-misread"])]:
        d = cupy.asarray(a.astype("f4")) @ cupy.asarray(b.astype("f4") * used.repeat(128, 0))
        assert gemmcheck.check(*codes, d, type="e4m3", b_scale=cupy.asarray(scales)).causes == found


def test_jax_fp8():
    jax, rng = pytest.importorskip("jax"), np.random.default_rng(1)
    a, b = (
        jax.numpy.asarray(rng.normal(size=shape), "float8_e4m3fn") for shape in [(128, 1024), (1024, 256)]
    )
    d = jax.numpy.matmul(a, b, preferred_element_type="float32")
    assert gemmcheck.assert_matmul(a, b, d, fast_accumulate=True)["a_type"] == "e4m3"
    assert gemmcheck.check(a, b, 2 * d, fast_accumulate=True).verdict == "bug"
