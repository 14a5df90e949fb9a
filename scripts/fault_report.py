"""Runs every built-in kernel through `gemmcheck test`, and writes reports/faults/report.md.

Exits with 1 if a kernel's first finding is not the expected one.
"""

import argparse
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

USUAL_SIZE = "256"
RECIPES = "fp8-tensor fp8-row fp8-block mxfp8 mxfp4 nvfp4 w8a8 w4a16 w4a16-bf16 fp8-column".split()


@dataclass(frozen=True)
class Subject:
    kernel: str
    cause: str = ""  # empty for a correct kernel
    type: str = "f32"  # or a recipe
    needs_gpu: bool = False
    thorough: bool = False


def input_words(name: str) -> list[str]:
    return ["--recipe" if name in RECIPES else "--type", name]


SUBJECTS = [
    Subject("faulty-reads-c", "beta-zero-reads-c"),
    Subject("faulty-reads-c-at-edges", "beta-zero-reads-c"),
    Subject("faulty-output-not-cleared", "beta-zero-reads-c"),
    Subject("faulty-beta-per-split", "wrong-scale"),
    Subject("faulty-beta-on-off", "wrong-scale"),
    Subject("faulty-drops-k-tail", "k-terms-dropped"),
    Subject("faulty-misreads-k-tail", "k-terms-dropped"),
    Subject("faulty-drops-split-tail", "k-terms-dropped", "f16"),
    Subject("faulty-repeats-k-tail", "k-terms-repeated"),
    Subject("faulty-reads-past-k", "out-of-bounds-read"),
    Subject("faulty-returns-at-k0", "unwritten"),
    Subject("faulty-loses-k1", "k-terms-dropped"),
    Subject("faulty-skips-edge-tile", "unwritten"),
    Subject("faulty-writes-nothing", "unwritten"),
    Subject("faulty-stores-past-end", "out-of-bounds-write"),
    Subject("faulty-prefetches-past-end", "out-of-bounds-read"),
    Subject("faulty-bad-swizzle", "unwritten"),
    Subject("faulty-wrong-ld", "wrong-layout"),
    Subject("faulty-ignores-strides", "wrong-layout"),
    Subject("faulty-transposes-b", "wrong-layout"),
    Subject("faulty-column-major", "wrong-layout"),
    Subject("faulty-swaps-blocks", "misplaced"),
    Subject("faulty-accumulator-not-cleared", "stale-state"),
    Subject("faulty-workspace-not-cleared", "stale-state"),
    Subject("faulty-caches-pointer", "stale-state"),
    Subject("faulty-modifies-input", "input-modified"),
    Subject("faulty-index-overflow", "crash", thorough=True),
    Subject("faulty-tf32", "tf32"),
    Subject("faulty-f16-inputs", "narrow-inputs"),
    Subject("faulty-f16-output", "narrow-output"),
    Subject("faulty-f16-accumulator", "narrow-accumulator", "f16"),
    Subject("faulty-f16-reduction", "narrow-reduction", "f16"),
    Subject("faulty-truncates-store", "truncated-output", "f16"),
    Subject("faulty-flushes-subnormals", "flushed-subnormals"),
    Subject("faulty-drops-bias-in-tail", "wrong-epilogue"),
    Subject("faulty-bias-on-wrong-axis", "wrong-epilogue"),
    Subject("faulty-bias-after-activation", "wrong-epilogue"),
    Subject("faulty-bias-per-split", "wrong-epilogue"),
    Subject("faulty-wrong-activation", "wrong-epilogue"),
    Subject("faulty-ignores-batch-stride", "wrong-layout"),
    Subject("faulty-skips-last-batch", "unwritten"),
    Subject("faulty-miscounts-empty-groups", "wrong-group"),
    Subject("faulty-group-boundary-off", "wrong-group"),
    Subject("faulty-ignores-conjugates", "wrong-conjugate", "c64"),
    Subject("faulty-shifts-scales", "scales-misread", "fp8-block"),
    Subject("faulty-zero-off-by-one", "wrong-zero-point", "w4a16"),
    Subject("faulty-swaps-nibbles", "wrong-encoding", "nvfp4"),
    Subject("faulty-unsigned-codes", "wrong-encoding", "w8a8"),
    Subject("faulty-e5m2-codes", "wrong-encoding", "mxfp8"),
    Subject("faulty-wrong-stream", "intermittent", needs_gpu=True),
    Subject("faulty-side-stream", "intermittent", needs_gpu=True),
    Subject("faulty-missing-barrier", "intermittent", needs_gpu=True),
    Subject("faulty-assumes-alignment", "crash", needs_gpu=True),
    Subject("faulty-grid-limit", "launch-failed", needs_gpu=True),
    Subject("cublas-tf32", "tf32", needs_gpu=True),
    Subject("cublas-fast", "narrow-accumulator", "fp8-row", needs_gpu=True),
    *(
        Subject(kernel, type=type_, needs_gpu=True)
        for kernel in ("naive", "tiled", "split-k", "compensated")
        for type_ in ("f32", "f64")
    ),
    Subject("openblas"),
    Subject("openblas", type="f64"),
    Subject("cpu-loop"),
    Subject("cpu-loop", type="bf16"),
    *(Subject("scaled-loop", type=recipe) for recipe in RECIPES),
    *(Subject("scaled-naive", type=recipe, needs_gpu=True) for recipe in RECIPES),
    # In floating point, the cuBLAS of CUDA 13.0 has real faults: see reports/cublas-*.
    Subject("cublas", type="w8a8", needs_gpu=True),
]


def run(options: argparse.Namespace, command: str, subject: Subject, *more: str) -> dict[str, Any]:
    words = [command, subject.kernel, *input_words(subject.type), "--device", options.device, "--json", *more]
    done = subprocess.run([options.program, *words], capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1, 4):
        sys.exit(f"gemmcheck {' '.join(words)} ended with {done.returncode}: {done.stderr.strip()}")
    results: dict[str, Any] = json.loads(done.stdout)
    return results


def usual_test(options: argparse.Namespace, subject: Subject) -> list[str]:
    """What two common tolerances say of one square product of numbers from [0, 1]."""
    sizes = [word for name in "mnk" for word in (f"--{name}", USUAL_SIZE)]
    row = run(options, "sweep", subject, "--dist", "unit", *sizes)["rows"][0]
    if row["cause"] in ("crash", "hang", "launch-failed"):
        return ["fail", "fail"]
    return [row["kernelbench_exact"], row["allclose_exact"]]


def examine(options: argparse.Namespace, subject: Subject) -> dict[str, Any]:
    results = run(options, "test", subject, *(["--thorough"] if subject.thorough else []))
    causes = [finding["cause"] for finding in results["findings"]]
    right = causes[:1] == [subject.cause] if subject.cause else results["verdict"] == "ok"
    seconds = results["provenance"]["seconds"]
    print(f"{'  ' if right else '! '}{subject.kernel} {subject.type}: {causes} {seconds:.1f} s", flush=True)
    return {**results, "subject": subject, "right": right, "usual": usual_test(options, subject)}


def table_row(result: dict[str, Any]) -> str:
    subject, findings = result["subject"], result["findings"]
    first = findings[0] if findings else {}
    cells = [
        f"`{subject.kernel}`" + (" with `--thorough`" if subject.thorough else ""),
        subject.type,
        subject.cause or "ok",
        ", ".join(finding["cause"] for finding in findings) or result["verdict"],
        "×".join(str(first[size]) for size in "mnk") if first else "",
        (first.get("pattern") or "").partition(" (")[0],
        *result["usual"],
    ]
    return f"| {' | '.join(cells)} |"


def report(results: list[dict[str, Any]], command: str) -> str:
    faulty = [result for result in results if result["subject"].cause]
    correct = [result for result in results if not result["subject"].cause]
    machine = results[0]["provenance"]
    lines = [
        "# Faulty kernels, and what finds them",
        "",
        f"`gemmcheck test` names the expected cause first for {sum(r['right'] for r in faulty)} of "
        f"{len(faulty)} faulty kernels, and passes {sum(r['right'] for r in correct)} of {len(correct)} "
        "correct kernels and types.",
        "",
        f"The usual test is one product with M = N = K = {USUAL_SIZE}, numbers from [0, 1] and a zeroed C, "
        "compared here with the exact result. With KernelBench's tolerances (rtol and atol 1e-4, or 1e-2 for "
        "f16 and bf16) it lets "
        f"{sum(r['usual'][0] == 'pass' for r in faulty)} of the faulty kernels through, and with those of "
        f"`numpy.allclose` (1e-5 and 1e-8), {sum(r['usual'][1] == 'pass' for r in faulty)}. The latter are "
        "tighter than f16 and bf16 can meet, so they fail correct kernels of those types too.",
        "",
        "| Kernel | Type | Expected | Found | Smallest M×N×K | Pattern | KernelBench | allclose |",
        "|---|---|---|---|---|---|---|---|",
        *map(table_row, results),
        "",
        f"Made by `{command}` on {machine.get('gpu') or machine['cpu']}, {machine['date']}.",
    ]
    return "\n".join(lines) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="build/gemmcheck")
    parser.add_argument("--device", choices=["gpu", "cpu"], default="gpu")
    parser.add_argument("--jobs", type=int, default=6, help="kernels tested at once")
    parser.add_argument("--quick", action="store_true", help="leave out what needs --thorough")
    parser.add_argument("--out", type=Path, default=Path("reports/faults"))
    options = parser.parse_args()
    subjects = [
        subject
        for subject in SUBJECTS
        if not (subject.needs_gpu and options.device == "cpu") and not (subject.thorough and options.quick)
    ]
    with ThreadPoolExecutor(options.jobs) as pool:
        # The longest runs start first.
        by_length = sorted(subjects, key=lambda s: not (s.thorough or (s.needs_gpu and s.type in RECIPES)))
        started = {s: pool.submit(examine, options, s) for s in by_length}
        results = [started[subject].result() for subject in subjects]
    options.out.mkdir(parents=True, exist_ok=True)
    command = f"python3 scripts/fault_report.py --device {options.device}" + " --quick" * options.quick
    (options.out / "report.md").write_text(report(results, command), encoding="utf-8")
    return 0 if all(result["right"] for result in results) else 1


if __name__ == "__main__":
    sys.exit(main())
