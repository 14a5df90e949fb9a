"""Judges the recordings of record_quantised.py, with no GPU, into quantised/report.md and fp8/faults.md."""

import argparse
import json
import multiprocessing
import os
import shlex
import sys
from pathlib import Path

from judge_quantised import MATERIAL, judge

FP8_RULES = ["vLLM", "SGLang", "FlashInfer", "DeepGEMM", "hipBLASLt"]


def table(header, rows):
    lines = [header, ["---"] + ["--:"] * (len(header) - 1), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def share(outcomes, test):
    return f"{sum(bool(test(x)) for x in outcomes)} of {len(outcomes)}" if outcomes else ""


def grouped(outcomes, key):
    return [(name, [x for x in outcomes if key(x) == name]) for name in sorted({key(x) for x in outcomes})]


def scores(outcomes):
    correct, material = [x for x in outcomes if not x.call.fault], [x for x in outcomes if x.is_material]
    return [
        share(correct, lambda x: x.failure == "false alarm"),
        share([x for x in correct if x.owes_bits], lambda x: x.matched),
        share(material, lambda x: x.verdict != "bug"),
        share(material, lambda x: x.is_named),
    ]


def rule_row(name, outcomes):
    passes = [sum(x.rules[rule] for x in outcomes) for rule in FP8_RULES]
    return [name, len(outcomes), *passes, sum(x.verdict == "ok" for x in outcomes)]


def verdicts(outcomes, refused):
    rows = [[name, *scores(group)] for name, group in grouped(outcomes, lambda x: x.call.label)]
    header = ["Kernel", "False alarms", "fp8 into f32: same bits", "Material faults missed", "Named"]
    unnamed = [x for x in outcomes if x.is_material and not x.is_named]
    smaller = [x for x in outcomes if x.call.fault and not x.is_material]
    fast = [x for x in outcomes if x.undeclared]
    return f"""# Quantised products on a GPU

A seed decides each call: its kernel, its data, its output type and its shape. M and N go up to 4096, and K
from 512 to 16384. The rows and columns repeat, and the first 64×256 or fewer are judged. A fault is planted
by giving the real kernel the operands that a faulty one would use. A fifth of them strike one 16×128 tile.

{table(header, [["**All**", *scores(outcomes)], *rows])}

A fault is material if it moves an element by at least {MATERIAL} times the kernel's largest error, or by as
many quarters of an ulp if that is more. It is missed unless the verdict is `bug`, and named if its cause is
the only finding. Of the {len(unnamed)} that were not named,
{sum(x.causes == ["unexplained"] for x in unnamed)} were `unexplained`, and the rest got another cause.

Of the smaller faults, {share(smaller, lambda x: x.verdict != "ok")} were found, and
{sum(x.failure == "wrong cause" for x in smaller)} of those got another cause. Some of them change nothing,
as when equal scales change places.

Fast kernels are judged with `--fast-accumulate`. Without it,
{share(fast, lambda x: x.undeclared == "reduced-precision")} correct results were `reduced-precision`, and
{sum(x.undeclared == "bug" for x in fast)} were `bug`. Triton's smallest tiles use the 16-bit units whatever
is asked, and are then `ok`.

The kernels refused {refused} more calls, or their types could not hold the fault.
"""


def faults_under_rules(outcomes):
    outcomes = [x for x in outcomes if x.rules]
    material = [x for x in outcomes if x.is_material]
    rows = [
        rule_row("**Correct**", [x for x in outcomes if not x.call.fault]),
        rule_row("**Any material fault**", material),
        *(rule_row(*group) for group in grouped(material, lambda x: x.call.fault.replace("_", " "))),
    ]
    return f"""# What each project's rule lets through

The table counts the results that pass [each rule](../../docs/rules.md#for-inputs-of-up-to-8-bits), or that
gemmcheck calls `ok`. They are the fp8 products of [the GPU's recordings](../quantised/report.md), without MX.
The rules compare with the exact product of the codes and scales, in the type of the result. vLLM's and
SGLang's have an absolute tolerance, so what they pass depends on the size of the data.

{table(["Result", "Calls", *FP8_RULES, "gemmcheck"], rows)}

`tests/quantised/quantised_faults.py` defines the faults. [The sweep](report.md) shows how the error of
correct kernels grows with K.
"""


def provenance(header):
    return f"""
Recorded on an {header["hardware"]}, with PyTorch {header["torch"]} and Triton {header["triton"]}.

```
{header["command"]}
{shlex.join(["python3", *sys.argv])}
```
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--out", type=Path, default=Path("reports"))
    options = parser.parse_args()
    header, *calls = map(json.loads, options.recordings.read_text().splitlines())
    lines, outcomes = [line for line in calls if "refused" not in line], []
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with multiprocessing.get_context("spawn").Pool() as pool:
        for x in pool.imap(judge, lines):
            outcomes.append(x)
            if x.failure:
                print(f"{x.failure}: {x.call}, size {x.size:.3g}: {x.explanation}", flush=True)
    for name, text in [
        ("quantised/report.md", verdicts(outcomes, len(calls) - len(lines))),
        ("fp8/faults.md", faults_under_rules(outcomes)),
    ]:
        (options.out / name).parent.mkdir(parents=True, exist_ok=True)
        (options.out / name).write_text(text + provenance(header))


if __name__ == "__main__":
    main()
