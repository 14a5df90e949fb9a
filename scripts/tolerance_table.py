#!/usr/bin/env python3
"""Prints the look-up tables of docs/tolerance.md: scripts/tolerance_table.py [GEMMCHECK]"""

import json
import subprocess
import sys

NO_TOLERANCE = 4
SIZES = [64, 256, 1024, 4096, 16384, 65536]
TYPES = {
    "f64": "--type f64",
    "f32": "--type f32",
    "TF32": "--type f32 --math tf32",
    "f16→f32": "--type f16 --out-type f32",
    "bf16→f32": "--type bf16 --out-type f32",
    "f16": "--type f16",
    "bf16": "--type bf16",
}
QUANTISED_SIZES = [256, 4096, 65536]
QUANTISED = {
    "e4m3, no scales": "--type e4m3",
    "the same, fast": "--type e4m3 --fast-accumulate",
    "`fp8-tensor`": "--recipe fp8-tensor",
    "`fp8-row`": "--recipe fp8-row",
    "`fp8-row`, fast": "--recipe fp8-row --fast-accumulate",
    "`fp8-row`→bf16": "--recipe fp8-row --out-type bf16",
    **{f"`{name}`": f"--recipe {name}" for name in ("fp8-block", "mxfp8", "mxfp4", "nvfp4", "w8a8")},
    "`w4a16`→f16": "--recipe w4a16",
}
FIGURES = ("rtol", "atol", "l2")


def tolerance(program: str, options: str, dist: str, k: int) -> dict[str, float]:
    command = [program, "tolerance", "--json", *f"{options} --dist {dist} --m 1024 --n 1024 --k {k}".split()]
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode != NO_TOLERANCE:
        done.check_returncode()
    document: dict[str, float] = json.loads(done.stdout)
    return document


def figure(document: dict[str, float], key: str) -> str:
    return f"{document[key]:.1e}" if key in document else "-"


def print_row(cells: list[str]) -> None:
    print("| " + " | ".join(cells) + " |")


def print_table(program: str, dist: str) -> None:
    print(f"\n### `{dist}` data\n")
    print("| Types | | K = " + " | ".join(map(str, SIZES)) + " |")
    print("|---|---|" + "--:|" * len(SIZES))
    for name, options in TYPES.items():
        found = [tolerance(program, options, dist, k) for k in SIZES]
        for key in FIGURES:
            print_row([name if key == "rtol" else "", key, *(figure(each, key) for each in found)])


def print_quantised_table(program: str, dist: str) -> None:
    print(f"\n### Quantised `{dist}` data\n")
    headings = [f"K = {k}: {key}" if key == "rtol" else key for k in QUANTISED_SIZES for key in FIGURES]
    print_row(["Operands", *headings, "quantising"])
    print("|---|" + "--:|" * (len(headings) + 1))
    for name, options in QUANTISED.items():
        found = [tolerance(program, options, dist, k) for k in QUANTISED_SIZES]
        figures = [figure(each, key) for each in found for key in FIGURES]
        print_row([name, *figures, figure(found[1], "quantisation_l2")])


if __name__ == "__main__":
    for print_one in print_table, print_quantised_table:
        for distribution in "normal", "unit":
            print_one(sys.argv[1] if len(sys.argv) > 1 else "build/gemmcheck", distribution)
