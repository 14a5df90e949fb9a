"""Every algorithm of cuBLASLt, on shapes where it has no known fault. Skipped without a GPU."""

import json

import pytest
from command_line import run

pytestmark = pytest.mark.skipif(run("list", "--device", "gpu").returncode != 0, reason="no GPU")


def results_of(*words):
    done = run("test", *words, "--device", "gpu", "--json")
    assert done.returncode == 0, done.stdout[:2000] + done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("types", [["--type", "f16"], ["--recipe", "fp8-block"]])
def test_every_algorithm_passes_and_can_be_named(types):
    case = "72x40x512,beta=1,layout=rcr,nan-guards,dirty-workspace,pad-d=16"
    (counts,) = results_of("cublaslt", *types, "--only", case)["variants"]
    assert len(counts["calls"]) >= (2 if "f16" in types else 1) and all(counts["calls"].values())
    name = list(counts["calls"])[-1]
    (alone,) = results_of("cublaslt", *types, "--only", f"{case},variant={name}")["variants"]
    assert alone["calls"] == {name: 1}


def test_a_number_chooses_one_algorithm():
    assert "variants" not in results_of("cublaslt#1", "--only", "72x40x512")
