"""`soak` on real kernels. Simulated races and memory faults are in tests/unit/test_soak.c."""

import json
import subprocess

import pytest
from command_line import PROGRAM


def run(*arguments):
    command = [PROGRAM, "soak", "--device", "cpu", "--seconds", "0.2", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)


def soak(*arguments):
    done = run(*arguments, "--json")
    assert done.returncode in (0, 1), done.stderr
    document = json.loads(done.stdout)
    assert done.returncode == (document["verdict"] != "ok")
    return document


def causes(document):
    return [finding["cause"] for finding in document["findings"]]


@pytest.mark.parametrize(
    "arguments",
    [
        "openblas",
        "openblas --type f64 --alpha -2 --beta 1",
        "openblas --alpha 0.1 --beta 0.7",
        "cpu-loop --type bf16 --k 4000 --m 20 --n 12",
        "cpu-loop --type f16 --out-type f32 --m 1 --n 1 --k 1",
        "faulty-f16-accumulator --type f16 --accumulate f16 --k 300 --m 20 --n 12",
        "sim-h100 --recipe fp8-row --fast-accumulate --k 3000 --m 8 --n 8",
        "scaled-loop --recipe nvfp4 --k 77 --m 20 --n 12 --alpha -2 --beta 1",
        "scaled-loop --recipe w4a16 --m 20 --n 12",
        "scaled-loop --recipe w8a8 --m 20 --n 12 --alpha 0.1",
    ],
)
def test_correct_kernels_pass(arguments):
    document = soak(*arguments.split())
    assert (document["verdict"], causes(document), document["follows"]) == ("ok", [], None)
    assert document["repeats"]["runs"] > document["control"]["runs"] >= 16
    assert document["pattern"]["passes"]


@pytest.mark.parametrize(
    ("kernel", "cause"),
    [
        ("reads-c", "beta-zero-reads-c"),
        ("output-not-cleared", "beta-zero-reads-c"),
        ("workspace-not-cleared", "stale-state"),
        ("caches-pointer", "stale-state"),
        ("drops-k-tail", "k-terms-dropped"),
        ("skips-edge-tile", "unwritten"),
        ("modifies-input", "input-modified"),
        ("stores-past-end", "out-of-bounds-write"),
        ("reads-past-k", "out-of-bounds-read"),
    ],
)
def test_a_steady_fault_is_not_called_intermittent(kernel, cause):
    n = "1" if kernel == "modifies-input" else "40"
    assert causes(soak(f"faulty-{kernel}", "--m", "50", "--n", n, "--k", "70")) == [cause]


@pytest.mark.parametrize(
    ("kernel", "recipe", "cause"),
    [("shifts-scales", "mxfp4", "scales-misread"), ("zero-off-by-one", "w4a16", "wrong-zero-point")],
)
def test_a_steady_fault_of_the_tables_is_named(kernel, recipe, cause):
    assert causes(soak(f"faulty-{kernel}", "--recipe", recipe, "--m", "24", "--n", "20")) == [cause]


ROW_SCALED = """
#include <stdint.h>
void gemm(int m, int n, int k, const int8_t *a, const float *sa, const int8_t *b, const float *sb, float *c) {
    static unsigned state = 1;
    int stale = (state = state * 1664525 + 1013904223) >> 31;
    for (int i = 0; i < m; i++)
        for (int j = 0; j < n; j++) {
            int sum = 0;
            for (int l = 0; l < k; l++)
                sum += a[i * k + l] * b[l * n + j];
            c[i * n + j] = sum * sa[i] * sb[j - (stale && j == 3)];
        }
}
"""


def test_a_scale_that_is_misread_now_and_then_is_intermittent(tmp_path):
    (tmp_path / "gemm.c").write_text(ROW_SCALED)
    call = "gemm(M, N, K, A, A_scale, B, B_scale, C)"
    document = soak(tmp_path / "gemm.c", "--call", call, *"--recipe w8a8 --m 8 --n 8".split())
    assert document["exact"] and causes(document) == ["intermittent"]
    assert 0 < document["repeats"]["rate"] < 0.8
    assert all(place["element"].endswith(", 3]") for place in document["repeats"]["places"])


def test_a_changed_code_is_found_in_its_byte(tmp_path):
    (tmp_path / "gemm.c").write_text("#include <stdint.h>\nvoid flip(uint8_t *b) { b[16 + 2] ^= 0x80; }\n")
    call = "(void)A_scale; (void)B_scale; (void)A; (void)C; flip((uint8_t *)B)"
    document = soak(tmp_path / "gemm.c", "--call", call, *"--recipe mxfp4 --m 4 --n 4 --k 32".split())
    place = document["repeats"]["places"][0]
    assert causes(document) == ["input-modified"]
    assert (place["element"], place["found"]) == ("B[5, 1]", -place["expected"])


def test_an_allowed_cause_is_reported_and_passes():
    arguments = ["faulty-truncates-store", "--type", "bf16", "--m", "32", "--n", "16", "--k", "4000"]
    assert soak(*arguments)["verdict"] == "reduced-precision"
    document = soak(*arguments, "--allow", "truncated-output")
    assert (document["verdict"], causes(document)) == ("ok", ["truncated-output"])


def test_the_controls_alone_state_their_share(tmp_path):
    document = soak("--memory-limit", str(32 << 20), "--out", str(tmp_path))
    pattern = document["pattern"]
    assert (document["verdict"], document["kernel"], document["repeats"]) == ("ok", None, None)
    assert (pattern["bytes"], pattern["share"]) == (32 << 20, pattern["bytes"] / pattern["free_bytes"])
    assert "of the free host memory" in (tmp_path / "report.md").read_text()


def test_a_crash_is_a_finding(tmp_path):
    source = tmp_path / "gemm.c"
    source.write_text(
        "#include <stdlib.h>\nvoid gemm(const float *a, const float *b, float *c) { abort(); }\n"
    )
    assert causes(soak(str(source), "--call", "gemm(A, B, C)", "--m", "4", "--n", "4", "--k", "4")) == [
        "crash"
    ]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("openblas cpu-loop", "one kernel"),
        ("openblas --type f16", "does not take f16"),
        ("openblas --k 8,16", "not a list"),
        ("openblas --recipe w8a8", "takes no scales"),
        ("scaled-loop --recipe w8a8,mxfp4", "not a list"),
        ("scaled-loop --recipe w8a8 --type f32", "cannot go with --type"),
        ("--recipe w8a8", "needs a kernel"),
        ("openblas --m 0", "at least 1"),
        ("openblas --alpha 1e300", "too large"),
        ("no-such-kernel", "unknown kernel"),
    ],
)
def test_bad_usage(arguments, words):
    done = run(*arguments.split())
    assert done.returncode == 2
    assert words in done.stderr
