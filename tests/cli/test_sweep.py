"""`gemmcheck sweep`, its report, and what every command does with bad input."""

import csv
import json
import shlex
import signal
import subprocess
import time
from xml.etree import ElementTree

import pytest
from command_line import PROGRAM

SMALL = ["--type", "f32", "--dist", "unit", "--m", "24", "--n", "20", "--device", "cpu"]


def gemmcheck(*arguments):
    return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True, check=False)


def sweep(*arguments, status=0):
    run = gemmcheck("sweep", *arguments, "--json")
    assert run.returncode == status, run.stderr
    return json.loads(run.stdout)


def test_a_correct_kernel_is_ok_where_the_usual_threshold_fails(tmp_path):
    results = sweep("openblas", "cpu-loop", *SMALL, "--k", "256:16384", "--out", tmp_path)
    assert {row["verdict"] for row in results["rows"]} == {"ok"}
    blas, loop = results["curves"]
    assert 3000 < blas["first_failing_k"]["l2fe_cpu_loop"] <= 8192
    assert "the CPU loop carries the error" in blas["sentence"]
    assert 0.4 < loop["exponent"] < 0.6
    assert loop["first_failing_k"]["l2fe_cpu_loop"] is None
    assert any(row["k"] % 2 for row in results["rows"])
    with open(tmp_path / "results.csv", newline="") as file:
        table = list(csv.DictReader(file))
    fixed = "kernel,type,dist,m,n,k,rel_l2,max_ulp,bias,verdict,cpu_loop_rel_l2,l2fe_vs_cpu_loop,gflops"
    assert list(table[0])[:13] == fixed.split(",")
    assert [float(row["rel_l2"]) for row in table] == [row["rel_l2"] for row in results["rows"]]
    assert json.loads((tmp_path / "results.json").read_text())["rows"] == results["rows"]
    for row in results["rows"]:
        assert 0 < row["bound_share"] < row["envelope_share"] < 1
        assert row["kernel"] != "cpu-loop" or row["rel_l2"] == row["cpu_loop_rel_l2"]


@pytest.mark.parametrize(
    "kernel, cause",
    [
        ("faulty-reads-c", "beta-zero-reads-c"),
        ("faulty-reads-c-at-edges", "beta-zero-reads-c"),
        ("faulty-output-not-cleared", "beta-zero-reads-c"),
        ("faulty-skips-edge-tile", "unwritten"),
        ("faulty-drops-k-tail", "k-terms-dropped"),
        ("faulty-tf32", "tf32"),
    ],
)
def test_a_fault_is_reported_once(kernel, cause):
    results = sweep(kernel, *SMALL, "--k", "100,1000", status=1)
    assert [finding["cause"] for finding in results["findings"]] == [cause]
    if cause == "beta-zero-reads-c":
        assert all(0 < row["rel_l2"] < 1e-6 for row in results["rows"])
    assert sweep(kernel, *SMALL, "--k", "100", "--allow", cause)["findings"][0]["allowed"]


def test_the_users_threshold_is_a_rule_too():
    failing = sweep("cpu-loop", *SMALL, "--k", "16,4096", "--l2", "3e-7")["curves"][0]["first_failing_k"]
    assert failing["threshold_exact"] == 4096
    assert failing["threshold_cpu_loop"] is None


def test_scalars_types_and_an_empty_sum():
    types = ["--type", "f16,bf16", "--out-type", "f32,f16", "--alpha", "0.7", "--beta", "-1.3"]
    results = sweep("cpu-loop", *types, "--m", "9", "--n", "7", "--k", "0,300", "--device", "cpu")
    assert len(results["rows"]) == 12
    assert results["skipped"] == ["cpu-loop has no bf16 into f16."]


def test_a_kernel_that_lacks_the_default_types_is_named():
    words = ["faulty-f16-accumulator", "cpu-loop", "--k", "16", "--device", "cpu"]
    *by_type, never = sweep(*words)["skipped"]
    assert by_type == [f"faulty-f16-accumulator has no {name} into {name}." for name in ("f32", "f64")]
    assert never.startswith("faulty-f16-accumulator was never run") and "takes f16 into f16" in never
    assert never in " ".join(gemmcheck("sweep", *words).stdout.split())


@pytest.mark.costly(cases=1)
@pytest.mark.parametrize(
    "faulty", ["faulty-modifies-input", "faulty-stores-past-end", "faulty-caches-pointer"]
)
def test_a_faulty_kernel_cannot_harm_the_next(faulty):
    problem = ["--type", "f32", "--m", "17", "--n", "1" if "input" in faulty else "4000", "--k", "8,100"]
    alone = sweep("cpu-loop", *problem, "--device", "cpu")["rows"]
    run = gemmcheck("sweep", faulty, "cpu-loop", *problem, "--device", "cpu", "--json")
    assert run.returncode in (0, 1), run.stderr
    beside = [row for row in json.loads(run.stdout)["rows"] if row["kernel"] == "cpu-loop"]
    assert [(row["verdict"], row["digest"]) for row in beside] == [("ok", row["digest"]) for row in alone]


def test_more_kernels_than_a_plot_holds(tmp_path):
    listed = json.loads(gemmcheck("list", "--json", "--device", "cpu").stdout)["kernels"]
    names = [kernel["name"] for kernel in listed if kernel["available"] and kernel["name"] != "scaled-loop"]
    names = names[:18]
    run = gemmcheck("sweep", *names, *SMALL, "--k", "32", "--out", tmp_path)
    headers = " ".join(line for line in run.stdout.splitlines() if "f32, unit: K" in line).split()
    assert set(names) <= set(headers)
    for text in (run.stdout, (tmp_path / "report.md").read_text()):
        left_out = " ".join(text.split()).split("A plot stops at 16 curves.")[1].split(". ")[0]
        assert [name for name in names if f"{name} (f32)" in left_out] == names[16:]


def test_names_stay_text(tmp_path):
    name = "=cmd|'x' <b>&\"a\",*b* $(touch pwned)"
    results = sweep("cpu-loop", *SMALL, "--k", "8,16", "--name", name, "--out", tmp_path)
    assert results["rows"][0]["kernel"] == name
    assert name in shlex.split(results["provenance"]["command"])
    with open(tmp_path / "results.csv", newline="") as file:
        assert next(csv.DictReader(file))["kernel"] == "'" + name
    assert name[:20] in "".join(ElementTree.parse(tmp_path / "growth-1.svg").getroot().itertext())
    prose = (tmp_path / "report.md").read_text().split("```")[0]
    assert "<b>" not in prose and "cmd\\|" in prose and "\\*b\\*" in prose


def test_the_printed_command_repeats_the_run():
    first = sweep("cpu-loop", *SMALL, "--k", "50", "--seed", "7")
    again = sweep(*shlex.split(first["provenance"]["command"])[2:])
    other = sweep("cpu-loop", *SMALL, "--k", "50")
    assert first["rows"][0]["digest"] == again["rows"][0]["digest"] != other["rows"][0]["digest"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_sweep_keeps_its_rows(tmp_path, how):
    sizes = ",".join(str(k) for k in range(20000, 21000))
    command = [PROGRAM, "sweep", "cpu-loop", *SMALL, "--k", sizes, "--out", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while not (tmp_path / "report.md").exists() and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(how)
    assert process.returncode == (130 if how == signal.SIGINT else -how)
    results = json.loads((tmp_path / "results.json").read_text())
    assert results["interrupted"] and 0 < len(results["rows"]) < 1000


@pytest.mark.parametrize(
    "arguments, status, words",
    [
        (["sweep", "cublass"], 2, "unknown kernel 'cublass'"),
        (["sweep", "--dist", "gauss"], 2, "gauss"),
        (["sweep", "--type", "f8"], 2, "f8"),
        (["sweep", "--m", "-3"], 2, "--m '-3'"),
        (["sweep", "--k", "99999999999999999999"], 2, "--k"),
        (["sweep", "--k", "64:16"], 2, "rising range"),
        (["sweep", "--alpha", "nan"], 2, "finite"),
        (["sweep", "--n", "0"], 2, "at least 1"),
        (["sweep", "--frobnicate"], 2, "frobnicate"),
        (["sweep", "--m", "2000000000", "--n", "2000000000"], 3, "not enough"),
        (["sweep", "cublas", "--device", "cpu"], 3, "needs a GPU"),
        (["sweep", "--gpu", "999"], 3, "no GPU"),
        (["swoop"], 2, "unknown command"),
    ],
)
def test_bad_input_gets_one_line(tmp_path, arguments, status, words):
    run = gemmcheck(*arguments, "--out", tmp_path)
    assert (run.returncode, run.stdout) == (status, "")
    assert words in run.stderr and run.stderr.count("\n") == 1
    assert not list(tmp_path.iterdir())


def test_an_unwritable_folder_is_refused_before_any_work(tmp_path):
    (tmp_path / "file").write_text("mine")
    run = gemmcheck("sweep", "--out", tmp_path / "file" / "report")
    assert run.returncode == 2 and run.stderr.count("\n") == 1
    assert (tmp_path / "file").read_text() == "mine"


@pytest.mark.parametrize("command", "sweep check test soak tolerance compare merge exact list".split())
def test_help_has_examples(command):
    assert f"  {command} " in gemmcheck("--help").stdout
    examples = gemmcheck(command, "--help").stdout.split("Examples:\n")[1].replace("\\\n", "")
    assert all(line.startswith(f"  gemmcheck {command}") for line in examples.splitlines())


def test_every_listed_distribution_runs():
    names = [entry["name"] for entry in json.loads(gemmcheck("list", "--json").stdout)["distributions"]]
    results = sweep("openblas", "--dist", ",".join(names), "--m", "9", "--n", "7", "--k", "700")
    assert {row["dist"] for row in results["rows"] if row["verdict"] == "ok"} == set(names)
