import json

import numpy as np
import pytest
from command_line import run

pytest.register_assert_rewrite("known_results")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    """Each test has an empty working folder, and in it a cache of compiled kernels of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


@pytest.fixture
def check(tmp_path):
    def judge(*words, **arrays):
        np.savez(tmp_path / "case.npz", **arrays)
        done = run("check", tmp_path / "case.npz", *words, "--device", "cpu", "--json")
        results = json.loads(done.stdout or pytest.fail(done.stderr))
        assert done.returncode == {"ok": 0, "inconclusive": 4}.get(results["verdict"], 1)
        return results

    return judge


@pytest.fixture
def rng():
    return np.random.default_rng(7)
