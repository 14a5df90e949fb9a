"""What PyTorch's and Triton's quantised kernels returned on an H100."""

import json
from pathlib import Path

import pytest
from judge_quantised import judge

RECORDINGS = Path(__file__).resolve().parents[2] / "data/quantised/h100.jsonl"
LINES = [json.loads(line) for line in RECORDINGS.read_text().splitlines()[1:]]


@pytest.mark.costly(cases=12)
@pytest.mark.parametrize("line", LINES, ids=lambda line: str(line["call"]["seed"]))
def test_a_recorded_result_is_ok_and_fp8_is_replayed(line):
    outcome = judge(line)
    assert not outcome.failure, outcome.explanation
