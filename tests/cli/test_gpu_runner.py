"""Fences, streams and nvcc's flags on a GPU. Skipped without one."""

import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest
from command_line import PROGRAM, causes, run

pytestmark = pytest.mark.skipif(run("list", "--device", "gpu").returncode != 0, reason="no GPU")

GEMM = """
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <cuda.h>
TOP
__global__ void multiply(int m, int n, int k, const float *a, const float *b, float *c, float start) {
    int i = blockIdx.x * 128 + threadIdx.x;
    ON_DEVICE;
    if (i >= m * n) return;
    float sum = start;
    for (int p = 0; p < k; p++) sum += a[i / n * k + p] * b[p * n + i % n];
    c[i] = sum;
}
void gemm(int m, int n, int k, const float *a, const float *b, float *c, cudaStream_t on = 0) {
    float start = 0;
    BEFORE;
    multiply<<<m * n / 128 + 1, 128, 0, on>>>(m, n, k, a, b, c, start);
    AFTER;
}
"""
CALL = ["--call", "gemm(M, N, K, A, B, C)"]
CASE = ["--only", "16x24x32"]


def gemm(top="", on_device="", before="", after=""):
    text = GEMM.replace("TOP", top).replace("ON_DEVICE", on_device)
    Path("gemm.cu").write_text(text.replace("BEFORE", before).replace("AFTER", after))
    return "gemm.cu"


def results_of(*words):
    done = run(*words, "--device", "gpu", "--json")
    assert done.returncode in (0, 1, 4), done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("element", "side", "other", "place"),
    [
        ("a[m * k]", "after", "before", "past the end of A"),
        ("b[-1]", "before", "after", "before the start of B"),
    ],
)
def test_a_read_that_is_thrown_away_is_found(element, side, other, place):
    words = ["test", gemm(on_device=f"volatile float unused = *(const volatile float *)&{element}"), *CALL]
    results = results_of(*words, "--only", f"16x24x32,fence-{side}=abc")
    assert causes(results) == ["out-of-bounds-read"]
    assert place in results["findings"][0]["evidence"]
    assert results_of(*words, "--only", f"16x24x32,fence-{other}=abc")["verdict"] == "ok"


@pytest.mark.parametrize(
    "case",
    [
        "37x29x333,beta=2,layout=crc,pad=1:0:3,offset=1:2:0,nan-guards,fence-after=abc",
        "64x128x72,nan-c,nan-guards,late-inputs,fence-after=ac",
        "128x64x96,layout=rcr,offset=0:4:1,late-inputs,fence-before=abc",
        "8x8x0,beta=2,fence-after=abc",
    ],
)
def test_correct_kernels_pass_against_fences(case):
    for kernel in ("cublas", "tiled"):
        assert results_of("test", kernel, "--type", "f32,f64", "--only", case)["counts"]["passed"] == 2


SIDE = "static cudaStream_t side; static cudaEvent_t mark; cudaStream_t callers = on;"
SIDE += "if (!side) cudaStreamCreateWithFlags(&side, FLAGS), cudaEventCreate(&mark);"
SIDE += "cudaEventRecord(mark, callers); cudaStreamWaitEvent(on = side, mark)"
JOIN = "cudaEventRecord(mark, side); cudaStreamWaitEvent(callers, mark)"


@pytest.mark.parametrize(
    ("flags", "after", "stream", "expected"),
    [
        ("cudaStreamNonBlocking", "", ", stream", ["intermittent"]),
        ("cudaStreamNonBlocking", "", "", ["intermittent"]),
        ("cudaStreamNonBlocking", JOIN, ", stream", []),
        ("cudaStreamNonBlocking", "cudaStreamSynchronize(side)", "", []),
        ("cudaStreamDefault", "", "", []),  # the default stream waits for such a stream by itself
    ],
    ids=["left", "left-by-default-stream", "joined", "awaited", "blocking"],
)
def test_work_must_not_be_left_on_a_side_stream(flags, after, stream, expected):
    source = gemm(before=SIDE.replace("FLAGS", flags), after=after)
    results = results_of(
        "test", source, "--call", f"gemm(M, N, K, A, B, C{stream})", "--only", "8x8x30000,repeats=5"
    )
    assert causes(results) == expected
    assert all("another stream" in finding["evidence"] for finding in results["findings"])


def test_the_built_in_side_stream_is_found_and_replayed():
    results = results_of("test", "faulty-side-stream")
    assert causes(results) == ["intermittent"]
    assert causes(results_of(*shlex.split(results["findings"][0]["replay"])[1:])) == ["intermittent"]
    assert causes(results_of("sweep", "faulty-side-stream", "--type", "f32", "--k", 4096)) == ["intermittent"]


def test_an_edit_that_only_the_host_sees_is_compiled():
    stamps = []
    for value, verdict in [(0, "ok"), (0, "ok"), (1, "bug")]:
        source = gemm(before=f"\n#ifndef __CUDA_ARCH__\nstart = {value};\n#endif\n")
        assert results_of("test", source, *CALL, *CASE)["verdict"] == verdict
        stamps.append({path.stat().st_mtime_ns for path in Path("cache/gemmcheck").glob("*.so")})
    assert stamps[0] == stamps[1] < stamps[2]


@pytest.mark.parametrize(
    "flags",
    [[], ["-I", "old-archive"], ["--flag=-arch=sm_90a"], ["--flag=-arch", "--flag=sm_90a"]],
    ids=" ".join,
)
def test_hoppers_instructions_and_the_drivers_calls_need_no_flag(flags):
    provenance = results_of("test", "naive", *CASE)["provenance"]
    if provenance["architecture"] != "sm_90":
        pytest.skip("not a Hopper card")
    source = gemm(
        on_device='asm volatile("wgmma.fence.sync.aligned;")',
        before="CUcontext context = 0; if (cuCtxGetCurrent(&context) || !context) abort()",
    )
    assert results_of("test", source, *CALL, *CASE, *flags)["verdict"] == "ok"


def test_an_exception_is_a_refusal_unless_cuda_holds_an_error():
    failed_launch = "if (k == 8) multiply<<<1, 4096>>>(m, n, k, a, b, c, 0);"
    words = ["test", gemm(before=failed_launch + 'if (k < 32) throw std::runtime_error("K is small")'), *CALL]
    results = results_of(*words, "--only", "16x24x16")
    assert (causes(results), results["counts"]["unsupported"]) == ([], 1)
    assert any("K is small" in note for note in results["notes"])
    assert causes(results_of(*words, "--only", "16x24x8")) == ["launch-failed"]


def test_a_kernel_on_host_pointers_sees_only_the_chosen_gpu(monkeypatch):
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    last = 1 if run("list", "--gpu", 1).returncode == 0 else 0
    report = 'int count; cudaGetDeviceCount(&count); const char *seen = getenv("CUDA_VISIBLE_DEVICES");'
    report += 'throw std::runtime_error(std::to_string(count) + " GPU: " + (seen ? seen : "any"))'
    results = results_of("test", gemm(before=report), *CALL, *CASE, "--host-pointers", "--gpu", last)
    assert any(note.endswith(f"1 GPU: {last}") for note in results["notes"])


OLD_CUBLAS = """
#include <stdio.h>
/* The exact product makes this call too, and then falls back on the CPU. */
int cublasGemmStridedBatchedEx(void *handle, int op_a, int op_b, int m, int n, int k, void *alpha, void *a,
                               int type) {
    if (type == 14) /* CUDA_R_16BF */
        fputs("no bf16 here\\n", stderr);
    return 15; /* not supported */
}
"""


def test_the_judge_works_where_cublas_has_no_bf16():
    Path("old.c").write_text(OLD_CUBLAS)
    subprocess.run(["cc", "-shared", "-fPIC", "old.c", "-o", "old.so"], check=True)
    words = [
        "sweep",
        "naive",
        "--type",
        "f32",
        "--m",
        "100",
        "--n",
        "70",
        "--k",
        "33,5000",
        "--memory-limit",
        "4M",
    ]
    environment = {**os.environ, "LD_PRELOAD": os.path.abspath("old.so")}
    done = subprocess.run(
        [PROGRAM, *words, "--json"], env=environment, capture_output=True, text=True, check=True
    )
    assert "no bf16 here" in done.stderr
    for plain, usual in zip(json.loads(done.stdout)["rows"], results_of(*words)["rows"], strict=True):
        assert plain["verdict"] == "ok"
        assert plain["bound_share"] == pytest.approx(usual["bound_share"], rel=1e-2)
        assert plain["envelope"] == pytest.approx(usual["envelope"], rel=1e-2)
