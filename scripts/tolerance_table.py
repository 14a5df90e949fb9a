#!/usr/bin/env python3
"""Prints the look-up tables of docs/tolerance.md: scripts/tolerance_table.py [GEMMCHECK]"""

import json
import subprocess
import sys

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


def tolerance(program: str, options: str) -> dict[str, float]:
    command = [program, "tolerance", "--json", *options.split()]
    document: dict[str, float] = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return document


def print_table(program: str, dist: str) -> None:
    print(f"\n### `{dist}` data\n")
    print("| Types | | K = " + " | ".join(map(str, SIZES)) + " |")
    print("|---|---|" + "--:|" * len(SIZES))
    for name, options in TYPES.items():
        found = [tolerance(program, f"{options} --dist {dist} --m 1024 --n 1024 --k {k}") for k in SIZES]
        for key in "rtol", "atol", "l2":
            cells = [name if key == "rtol" else "", key, *(f"{each[key]:.1e}" for each in found)]
            print("| " + " | ".join(cells) + " |")


if __name__ == "__main__":
    for distribution in "normal", "unit":
        print_table(sys.argv[1] if len(sys.argv) > 1 else "build/gemmcheck", distribution)
