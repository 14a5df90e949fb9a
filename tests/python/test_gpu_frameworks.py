"""The binding on CUDA arrays. Everything is skipped without a GPU, and each framework where it is missing."""

import os

import ml_dtypes
import numpy as np
import pytest

import gemmcheck

# JAX would take three quarters of the card from the other frameworks.
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

torch = pytest.importorskip("torch")
pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")

ON_GPU = {"framework": "torch", "device": "cuda"}
SMALL = {"device": "cuda", "m": 96, "n": 80, "k": [64, 1000], "dist": "normal"}
TYPES = ["float64", "float32", "float16", "bfloat16"]


def random(dtype, *shapes):
    torch.manual_seed(1)
    return [torch.randn(shape, device="cuda").to(getattr(torch, dtype)) for shape in shapes]


@pytest.fixture
def triton_matmul():
    pytest.importorskip("triton")
    return pytest.importorskip("triton_matmul").matmul


@pytest.mark.parametrize("dtype", TYPES)
@pytest.mark.parametrize(("m", "n", "k"), [(512, 384, 1000), (64, 64, 16384), (1, 1024, 4096)])
def test_torch_defaults_pass_under_the_preset(dtype, m, n, k):
    x, weight, bias = random(dtype, (m, k), (n, k), (n,))
    result = gemmcheck.assert_matmul(x, weight.T, torch.matmul(x, weight.T), preset="torch")
    assert result["provenance"]["gpu"] == torch.cuda.get_device_name()
    y = torch.nn.functional.linear(x, weight.requires_grad_(), bias)
    gemmcheck.assert_matmul(x, weight.T, y, bias, beta=1, preset="torch")


@pytest.mark.parametrize("dtype", TYPES)
def test_torch_matmul_passes_the_battery(dtype):
    options = {"type": dtype, "preset": "torch", "strided": True, "transposed": True}
    if dtype in ("float16", "bfloat16"):
        # With other K, the cuBLAS of CUDA 13.0 really drops terms: see reports/cublas-split-k.
        options["multiple_of"] = "1x1x64"
    gemmcheck.test(torch.matmul, **options, **ON_GPU).assert_ok()


def test_the_preset_does_not_excuse_tf32(monkeypatch):
    monkeypatch.setattr(torch.backends.cuda.matmul, "allow_tf32", True)
    a, b = random("float32", (512, 1024), (1024, 512))
    assert gemmcheck.check(a, b, a @ b, preset="torch").causes[0] == "tf32"
    gemmcheck.assert_matmul(a, b, a @ b, math="tf32")


def test_strided_batches_from_another_stream():
    a, b = random("bfloat16", (3, 130, 512), (512, 200))
    a, b = a[:, 1::2], b[:, 8:136]
    d = torch.zeros((3, 65, 128), dtype=a.dtype, device="cuda")
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(200_000_000)
        d.copy_(a @ b)
        gemmcheck.assert_matmul(a, b, d, preset="torch")
    np.testing.assert_array_equal(gemmcheck.exact(a, b), gemmcheck.exact(a.cpu(), b.cpu()))


def test_the_caching_allocator_hands_the_poison_back():
    def reads_its_output(a, b):
        out = torch.empty((len(a), b.shape[1]), device="cuda")
        return out.mul_(0).add_(a @ b)

    assert gemmcheck.test(reads_its_output, **ON_GPU).causes[0] == "beta-zero-reads-c"


def test_triton_passes(triton_matmul):
    gemmcheck.test(triton_matmul, type="f16", strided=True, transposed=True, **ON_GPU).assert_ok()
    a, b = random("float16", (300, 1000), (1000, 200))
    gemmcheck.assert_matmul(a, b, triton_matmul(a, b))


def test_triton_with_a_broken_k_mask_fails_with_the_cause(triton_matmul):
    with pytest.raises(AssertionError, match="k-terms-dropped"):
        gemmcheck.test(lambda a, b: triton_matmul(a, b, broken=True), type="f16", **ON_GPU).assert_ok()
    a, b = random("float16", (300, 1000), (1000, 200))
    with pytest.raises(AssertionError, match="k-terms-dropped"):
        gemmcheck.assert_matmul(a, b, triton_matmul(a, b, broken=True))


def assert_judges(framework, to_gpu, multiply, dtype):
    generator = np.random.default_rng(1)
    a, b = (to_gpu(generator.standard_normal(shape).astype(dtype)) for shape in [(128, 200), (96, 200)])
    a, b = a[::2], b.T
    result = gemmcheck.assert_matmul(a, b, multiply(a, b))
    assert result["provenance"]["gpu"] == torch.cuda.get_device_name()
    assert gemmcheck.check(a, b, multiply(a[:, :192], b[:192])).causes[0] == "k-terms-dropped"
    rows = gemmcheck.sweep(multiply, framework=framework, type=dtype, **SMALL)["rows"]
    assert [row["verdict"] for row in rows] == ["ok", "ok"]


@pytest.mark.parametrize("dtype", [np.float32, ml_dtypes.bfloat16])
def test_jax(dtype):
    jnp = pytest.importorskip("jax.numpy")

    def multiply(a, b):
        return (a.astype("float32")[:, :, None] * b.astype("float32")).sum(1).astype(dtype)

    assert_judges("jax", jnp.asarray, multiply, dtype)


@pytest.mark.parametrize("dtype", [np.float32, np.float16, ml_dtypes.bfloat16])
def test_cupy(dtype):
    cupy = pytest.importorskip("cupy", minversion="14")

    def multiply(a, b):
        return (a.astype("float32") @ b.astype("float32")).astype(dtype)

    assert_judges("cupy", cupy.asarray, multiply, dtype)
