"""Draws kernels with a fault under one or two conditions, and reports those that `gemmcheck test` passes.

Exits with 1 if it finds fewer than 99%, or accuses the kernel without a fault.
"""

import argparse
import json
import random
import shlex
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

KERNEL = Path(__file__).parents[1] / "tests" / "triggered" / "kernel.c"
FOUND = ("bug", "reduced-precision")

# The classes of call in which a fault changes nothing.
NO_RESULT = {"m:0", "n:0"}
NO_PRODUCT = NO_RESULT | {"k:0", "alpha:0"}
FAULTS = {
    **dict.fromkeys(["NARROW_A", "NARROW_B", "NARROW_SUM", "SWALLOWS_NAN", "CLAMPS_INF"], NO_PRODUCT),
    **dict.fromkeys(
        ["DROPS_FIRST_TERM", "DROPS_LAST_TERM", "REPEATS_LAST_TERM", "CACHES_A", "CACHES_B"], NO_PRODUCT
    ),
    **dict.fromkeys(["SKIPS_LAST_ROW", "SKIPS_LAST_COLUMN", "NARROW_OUTPUT"], NO_PRODUCT),
    "NARROW_ALPHA": NO_PRODUCT | {"alpha:1"},
    "IGNORES_ALPHA": NO_RESULT | {"k:0", "alpha:1"},
    "NARROW_BETA": NO_RESULT | {"beta:0", "beta:1"},
    "IGNORES_BETA": NO_RESULT | {"beta:0"},
    "MULTIPLIES_C_BY_ZERO": NO_RESULT | {"beta:1", "beta:other"},
    "STOPS_AT_ZERO": NO_PRODUCT | {"k:1"},
    "READS_PAST_A": {"k:0"},
    "READS_BEFORE_B": {"k:0"},
    "WRITES_PAST_D": {"n:0"},
}


@dataclass(frozen=True)
class Condition:
    axis: str
    name: str
    in_c: str


@dataclass(frozen=True)
class Kernel:
    seed: int
    fault: str
    type: str
    trigger: str


def size_conditions(x: str, draws: random.Random) -> dict[str, str]:
    tile = draws.choice([8, 16, 32])
    return {
        "0": f"{x} == 0",
        "1": f"{x} == 1",
        "small": f"{x} > 1 && {x} < 16",
        "one tile": f"{x} >= 16 && {x} < 128 && {x} % 16 == 0",
        "ragged": f"{x} > {tile} && {x} % {tile} != 0",
        "large": f"{x} >= {draws.choice([128, 256])}",
        "deep": f"{x} > 16384 && {x} % 16 != 0",
    }


def conditions_on(axis: str, draws: random.Random) -> dict[str, str]:
    x = draws.choice("abd")
    if axis == "layout":
        return {
            "column-major": f"gc_is_column_major({x})",
            "row-major": f"!gc_is_column_major({x})",
            "TN": "gc_is_column_major(a) && !gc_is_column_major(b)",
            "NT": "!gc_is_column_major(a) && gc_is_column_major(b)",
        }
    if axis == "alignment":
        return {
            "misaligned": f"!is_aligned({x})",
            "padded": f"is_padded({x})",
            "packed": "!is_padded(a) && !is_padded(b) && is_aligned(a) && is_aligned(b)",
        }
    if axis in ("alpha", "beta"):
        value = f"call->{axis}"
        return {"0": f"{value} == 0", "1": f"{value} == 1", "other": f"{value} != 0 && {value} != 1"}
    if axis == "values":
        return {"zero": f"has_a_zero({draws.choice('ab')})"}
    return size_conditions(axis, draws)


def draw_condition(axis: str, draws: random.Random) -> Condition:
    return Condition(axis, *draws.choice(list(conditions_on(axis, draws).items())))


def can_happen(classes: set[str]) -> bool:
    """An empty operand has no zeros, and one line no order."""
    has_size = {size for size in classes if size[:2] in ("m:", "n:", "k:") and size[2:] in ("0", "1")}
    needs_lines = any(name.startswith(("layout:", "alignment:padded")) for name in classes)
    is_empty = any(size.endswith("0") for size in has_size)
    return not (has_size and needs_lines) and not (is_empty and "values:zero" in classes)


def draw_kernel(seed: int) -> Kernel:
    draws = random.Random(seed)
    fault = draws.choice(list(FAULTS))
    while True:
        axes = draws.sample(
            ["m", "n", "k", "layout", "alignment", "alpha", "beta", "values"], draws.choice([1, 2, 2])
        )
        conditions = [draw_condition(axis, draws) for axis in axes]
        classes = {f"{condition.axis}:{condition.name}" for condition in conditions}
        if not classes & FAULTS[fault] and can_happen(classes):
            return Kernel(seed, fault, draws.choice(["f32", "f64"]), " && ".join(x.in_c for x in conditions))


def run_test(program: str, kernel: Kernel) -> dict[str, Any]:
    macros = [f"FAULT={kernel.fault}", f"TRIGGER={kernel.trigger}", f"TYPE=GC_{kernel.type.upper()}"]
    words = [
        program,
        "test",
        str(KERNEL),
        "--type",
        kernel.type,
        "--seed",
        str(kernel.seed),
        "--device",
        "cpu",
    ]
    words += ["--json", *(word for macro in macros for word in ("-D", macro))]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1, 4):
        sys.exit(f"{shlex.join(words)} ended with {done.returncode}: {done.stderr.strip()}")
    results: dict[str, Any] = json.loads(done.stdout)
    return results


def first_cause(results: dict[str, Any]) -> str:
    return str(results["findings"][0]["cause"]) if results["verdict"] in FOUND else "not found"


def report(tested: dict[Kernel, dict[str, Any]], command: str) -> str:
    missed = [kernel for kernel, results in tested.items() if results["verdict"] not in FOUND]
    machine = next(iter(tested.values()))["provenance"]
    lines = [
        "# Faults that show only in some calls",
        "",
        f"`gemmcheck test` finds {len(tested) - len(missed)} of {len(tested)} faulty CPU kernels. Each is "
        "[one kernel](../../tests/triggered/kernel.c) with a random fault, under one or two "
        "random conditions on the shape, layout, alignment, scalars or values. Each gets another `--seed`.",
        "",
        "| Fault | First cause named |",
        "|---|---|",
    ]
    for fault in FAULTS:
        causes = Counter(first_cause(results) for kernel, results in tested.items() if kernel.fault == fault)
        lines += (
            [f"| {fault} | {', '.join(f'{cause} {n}' for cause, n in causes.most_common())} |"]
            if causes
            else []
        )
    if missed:
        lines += ["", "## Not found", "", "| Seed | Fault | Type | Condition |", "|--:|---|---|---|"]
        lines += [f"| {x.seed} | {x.fault} | {x.type} | `{x.trigger}` |" for x in missed]
    return "\n".join([*lines, "", f"Made by `{command}` on {machine['cpu']}, {machine['date']}.", ""])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="build/gemmcheck")
    parser.add_argument("--seed", type=int, default=1, help="of the first kernel")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--jobs", type=int, default=2, help="kernels tested at once")
    parser.add_argument("--out", type=Path, default=Path("reports/triggers"))
    options = parser.parse_args()
    for type_ in ("f32", "f64"):
        if run_test(options.program, Kernel(options.seed, "NONE", type_, "true"))["verdict"] != "ok":
            sys.exit(f"the {type_} kernel without a fault does not pass")
    kernels = [draw_kernel(seed) for seed in range(options.seed, options.seed + options.count)]
    with ThreadPoolExecutor(options.jobs) as pool:
        tested = dict(
            zip(kernels, pool.map(lambda kernel: run_test(options.program, kernel), kernels), strict=True)
        )
    options.out.mkdir(parents=True, exist_ok=True)
    text = report(tested, shlex.join(["python3", *sys.argv]))
    (options.out / "report.md").write_text(text)
    print(text, end="")
    return int(100 * sum(results["verdict"] in FOUND for results in tested.values()) < 99 * len(tested))


if __name__ == "__main__":
    sys.exit(main())
