"""Times whole gemmcheck processes, and prints the Markdown table of docs/speed.md.

Usage: time_commands.py PROGRAM cpu|gpu
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

TWO_CORES = ["taskset", "-c", "0,1"]


def saved_case(folder: Path, m: int, n: int, k: int, dropped: int = 0) -> list[str]:
    random = np.random.default_rng(0)
    a, b = random.standard_normal((m, k), np.float32), random.standard_normal((k, n), np.float32)
    arguments = ["check"]
    for name, matrix in ("a", a), ("b", b), ("d", a[:, : k - dropped] @ b[: k - dropped]):
        np.save(folder / name, matrix)
        arguments += [f"--{name}", str(folder / f"{name}.npy")]
    return arguments


def report(work: str, where: str, command: list[str], runs: int = 3, status: int = 0) -> None:
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        seconds.append(time.perf_counter() - start)
        if done.returncode != status:
            sys.exit(f"{work}: exit status {done.returncode}\n{done.stdout}{done.stderr}")
    print(f"| {work} | {where} | {statistics.median(seconds):.2g} |", flush=True)


def time_on_cpu(program: str, folder: Path) -> None:
    on_cpu = ["--device", "cpu"]
    report("`--help`", "CPU", [program, "--help"], runs=21)
    report("`check`, 32×24×64", "CPU", [program, *saved_case(folder, 32, 24, 64)], runs=21)
    for work, sizes, status in [
        ("`check`, 40×24×32768", (40, 24, 32768), 0),
        ("the same, with 8 terms dropped", (40, 24, 32768, 8), 1),
        ("`check`, 1024³", (1024, 1024, 1024), 0),
    ]:
        report(work, "2 cores", [*TWO_CORES, program, *saved_case(folder, *sizes), *on_cpu], status=status)
    for words in "sweep", "test libopenblas.so.0", "tolerance":
        report(f"`{words}`", "2 cores", [*TWO_CORES, program, *words.split(), *on_cpu])


def time_on_gpu(program: str, folder: Path) -> None:
    report("`check`, 4096³", "GPU", [program, *saved_case(folder, 4096, 4096, 4096), "--device", "gpu"])
    for words in "sweep", "test tiled":
        report(f"`{words}`", "GPU", [program, *words.split(), "--device", "gpu"], runs=1)


if __name__ == "__main__":
    print("| Command | On | Seconds |\n|---|---|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        {"cpu": time_on_cpu, "gpu": time_on_gpu}[sys.argv[2]](sys.argv[1], Path(scratch))
