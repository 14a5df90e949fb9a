"""Quantised kernels on a GPU. Skipped without one."""

import json
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
from command_line import causes, run

pytestmark = pytest.mark.skipif(run("list", "--device", "gpu").returncode != 0, reason="no GPU")

OF_CUBLAS = ["fp8-tensor", "fp8-row", "fp8-block", "w8a8"]
RECIPES = [*OF_CUBLAS, "mxfp8", "mxfp4", "nvfp4", "w4a16"]

MXFP4 = """
#include <cuda_fp8.h>
#include <cstdint>
__device__ float e2m1(const uint8_t *line, int k) {
    const float sizes[] = {0, 0.5f, 1, 1.5f, 2, 3, 4, 6};
    int code = line[k / 2] >> 4 * (k % 2) & 15;
    return code & 8 ? -sizes[code & 7] : sizes[code];
}
__global__ void mx(int m, int n, int k, const uint8_t *a, const __nv_fp8_e8m0 *a_scale, const uint8_t *b,
                   const __nv_fp8_e8m0 *b_scale, float *c) {
    int64_t at = blockIdx.x * 128LL + threadIdx.x, i = at / max(n, 1), j = at % max(n, 1);
    if (at >= (int64_t)m * n) return;
    int bytes = (k + 1) / 2, blocks = (k + 31) / 32;
    float sum = 0;
    for (int p = 0; p < k; p++)
        sum += e2m1(a + i * bytes, p) * float(a_scale[i * blocks + p / 32]) *
               (e2m1(b + j * bytes, p) * float(b_scale[j * blocks + BLOCK_OF_B]));
    c[at] = sum;
}
"""
MXFP4_CALL = "mx<<<(int64_t)M * N / 128 + 1, 128>>>(M, N, K, A, A_scale, B, B_scale, C)"


def results_of(*words):
    done = run(*words, "--device", "gpu", "--json")
    assert done.returncode in (0, 1, 4), done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("block", "found"), [("p / 32", []), ("min(p / 32 + 1, blocks - 1)", ["scales-misread"])]
)
def test_a_cuda_kernel_gets_nibbles_and_scales(block, found):
    Path("mx.cu").write_text(MXFP4.replace("BLOCK_OF_B", block))
    results = results_of("test", "mx.cu", "--recipe", "mxfp4", "--call", MXFP4_CALL, "--budget", 3)
    assert (results["verdict"], causes(results)) == ("bug" if found else "ok", found)


@pytest.mark.parametrize("recipe", RECIPES)
def test_the_gpu_loop_has_the_bits_of_the_cpu_loop(recipe):
    sizes = ["--m", 37, "--n", 150, "--k", "33,300", "--dist", "normal", "--alpha", 0.3, "--beta", 2]
    rows = results_of("sweep", "scaled-naive", "scaled-loop", "--recipe", recipe, *sizes)["rows"]
    assert [row["verdict"] for row in rows] == ["ok"] * 4
    assert len({(row["k"], row["digest"]) for row in rows}) == 2


@pytest.mark.parametrize("recipe", OF_CUBLAS)
def test_cublas_takes_any_layout_and_size(recipe):
    words = ["--recipe", recipe, "--out-type", "f32,bf16", "--shapes", "37x150x300,256x128x512,1x1x1,3x5x0"]
    results = results_of("test", "cublas", *words)
    if results["verdict"] == "inconclusive":
        pytest.skip("this card or this cuBLAS lacks the recipe")
    assert (results["verdict"], causes(results)) == ("ok", [])


@pytest.mark.parametrize("flags", [[], ["--fast-accumulate"]])
def test_the_simulated_hopper_has_the_bits_of_cublas(flags):
    rng = np.random.default_rng(1)
    a, b = (
        rng.normal(size=shape).astype(ml_dtypes.float8_e4m3fn).astype("f4")
        for shape in [(256, 1024), (1024, 256)]
    )
    np.savez("case.npz", A=a, B=b, A_scale=np.float32(0.37), B_scale=np.float32(0.011))
    for kernel in ("sim-h100", "cublas"):
        results = results_of(
            "check", "case.npz", "--type", "e4m3", "--kernel", kernel, "-o", f"{kernel}.npy", *flags
        )
        if not any(name in results["provenance"]["gpu"] for name in ("H100", "H200")):
            pytest.skip("not a Hopper card")
        assert results["verdict"] == "ok"
    assert np.array_equal(np.load("cublas.npy"), np.load("sim-h100.npy"))
