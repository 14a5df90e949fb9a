"""What PyTorch's and Triton's quantised kernels returned on an H200."""

import json
from pathlib import Path

import pytest
from judge_quantised import judge

RECORDINGS = Path(__file__).resolve().parents[2] / "data/quantised/h200.jsonl"
LINES = [line for line in map(json.loads, RECORDINGS.read_text().splitlines()) if "bits" in line]


@pytest.mark.costly(cases=12)
@pytest.mark.parametrize("line", LINES, ids=lambda line: str(line["call"]["seed"]))
def test_a_recorded_result_is_ok_and_fp8_is_replayed(line):
    outcome = judge(line)
    # So small a corner may have too few inexact values to tell one split from another.
    excused = ["no match"] if outcome.call.settings.get("splits", 1) > 1 else []
    assert outcome.failure in ["", *excused], outcome.explanation
