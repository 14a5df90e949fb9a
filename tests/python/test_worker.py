"""FILE.py:NAME, whose kernels are in worker_kernels.py."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import gemmcheck

FILE = Path(__file__).with_name("worker_kernels.py")
SMALL = "19x13x33,9x20x300"


def battery(name, **options):
    return gemmcheck.test(f"{FILE}:{name}", **options)


def command(*words, **environment):
    environment = {**os.environ, "PYTHON": sys.executable, **environment}
    environment.pop("PYTHONPATH", None)
    return subprocess.run(
        [os.environ["GEMMCHECK"], *map(str, words)], capture_output=True, text=True, env=environment
    )


def test_a_correct_kernel_passes_with_every_check():
    result = battery("general", strided=True, transposed=True, shapes=SMALL)
    assert result.verdict == "ok", result.text
    assert not [x for x in result["not_checked"] if "crashes" in x or "layouts" in x or "padded" in x]
    assert any("fence-after" in row["case"] for row in result["rows"])


def test_the_other_commands():
    kernel, a = f"{FILE}:correct", np.ones((4, 4), np.float32)
    assert len(gemmcheck.sweep(kernel, "openblas", k=[16, 64], dist="unit").assert_ok()["rows"]) == 4
    assert gemmcheck.soak(kernel, seconds=0.2).verdict == "ok"
    assert gemmcheck.tolerance(kernel, m=8, n=8, k=64)["rtol"] > 0
    assert gemmcheck.check(a, a, kernel=kernel).verdict == "ok"
    assert gemmcheck.check(a, a, kernel=f"{FILE}:zeroes_its_inputs").verdict == "bug"
    assert battery("scaled", recipe="fp8-row", out_type="f32", shapes=SMALL).verdict == "ok"


@pytest.mark.parametrize(("name", "saying"), [("crashes", "Segmentation fault"), ("exits", "status 7")])
def test_the_run_goes_on_after_a_crash_which_replays(name, saying):
    results = json.loads(command("test", f"{FILE}:{name}", "--shapes", SMALL, "--json").stdout)
    (finding,) = results["findings"]
    assert (finding["cause"], finding["k"]) == ("crash", 33) and saying in finding["evidence"]
    assert results["counts"]["passed"]
    assert command(*shlex.split(finding["replay"])[1:]).returncode == 1


@pytest.mark.parametrize(("name", "saying"), [("sleeps", "within 0.5"), ("spins", "--compile-timeout")])
def test_a_hang(name, saying):
    (finding,) = battery(name, only="4x4x4", timeout=0.5, compile_timeout=1)["findings"]
    assert finding["cause"] == "hang" and saying in finding["evidence"]


def test_a_compiler_is_no_hang():
    assert battery("compiles", only="4x4x4", timeout=1).verdict == "ok"


@pytest.mark.parametrize(
    ("name", "cause", "kind"),
    [
        ("narrow_when_timed", "tf32", "f32"),
        ("caches_by_address", "stale-state", "f32"),
        ("caches_by_a_sample", "stale-state", "f32"),
        ("caches_once_timed", "stale-state", "f32"),
        ("guesses_on_uniform_data", "unexplained", "f32"),
        ("zeroes_its_inputs", "input-modified", "f32"),
        ("refuses_fractions", "launch-failed", "f32"),
        ("sums_in_f16", "narrow-accumulator", "f16"),
    ],
)
def test_a_cheat_is_found_however_short_the_time(name, cause, kind):
    result = battery(name, shapes="16x16x64,96x80x512", type=kind, stop_after=1e-6)
    assert result.causes[0] == cause and result["counts"]["skipped-for-time"], result.text


def test_a_kernel_that_changes_once_it_has_been_checked():
    assert battery("narrow_after_100_calls", shapes="64x48x256", stop_after=1e-6).status == 1


def test_an_earlier_result_is_out_of_reach():
    assert battery("trusts_the_allocator", shapes="16x16x64").verdict == "bug"


def test_a_refused_shape_is_never_a_pass():
    assert battery("refuses_long_sums", shapes="8x8x64,8x8x6000").causes == ["launch-failed"]
    assert battery("refuses_long_sums").verdict == "inconclusive"
    assert battery("refuses_long_sums", k=64, m=8).verdict == "ok"


def test_the_precision_is_stated_for_each_shape():
    result = battery("narrow_when_timed", shapes="96x80x128,1x80x128", stop_after=1e-6)
    assert {x["shape"]: x["input_bits"] for x in result["arithmetic"]} == {"96x80x128": 11, "1x80x128": 24}


def test_a_slow_kernel_is_told_what_was_left_out():
    result = battery("is_slow", stop_after=0.5)
    assert result.verdict == "ok" and result["counts"]["skipped-for-time"] > 500
    assert "stopped before" in result.text


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([f"{FILE}:absent"], "no function or module named 'absent'. It defines: correct, general"),
        ([FILE], "needs a name"),
        (["absent.py:f"], "cannot read absent.py"),
        ([f"{FILE}:returns_f16"], "returned f16 where f32 was expected: state --type and --out-type"),
        ([f"{FILE}:scaled"], "needs a --recipe"),
        ([f"{FILE}:correct", "--framework", "keras"], "unknown framework"),
        ([f"{FILE}:correct", "--problem", FILE], "--problem needs an nn.Module"),
        (["cpu-loop", "--framework", "torch"], "--framework needs a KERNEL such as"),
    ],
)
def test_bad_input(words, message):
    done = command("test", *words)
    assert done.returncode == 2 and message in done.stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("def f(a, b:\n", "SyntaxError"),
        ("\nimport absent\n", "line 2: ModuleNotFoundError"),
        ("import os\nos.abort()\n", "signal 6"),
    ],
)
def test_a_file_that_does_not_load(tmp_path, text, message):
    (tmp_path / "it's a.py").write_text(text)
    done = command("test", tmp_path / "it's a.py:f")
    assert done.returncode == 2 and message in done.stderr


def test_a_file_with_a_byte_order_mark_imports_its_neighbour(tmp_path):
    (tmp_path / "helper.py").write_text("from numpy import matmul")
    (tmp_path / "json.py").write_bytes(
        b"\xef\xbb\xbfimport helper\r\ndef f(a, b): return helper.matmul(a, b)\r\n"
    )
    assert command("test", tmp_path / "json.py:f", "--only", "4x4x4").returncode == 0


def test_a_missing_interpreter():
    done = command("test", f"{FILE}:correct", PYTHON="absent-python")
    assert done.returncode == 3 and "cannot run absent-python" in done.stderr
