"""Judges the recordings of record_quantised.py, and prints the report. Needs no GPU."""

import argparse
import json
import multiprocessing
import os
import shlex
import sys
import time
from collections import Counter
from dataclasses import dataclass

import numpy as np
from quantised_calls import STORAGE, Call, bias_of, decode, digest_of, faulty_part, operands_of, planted
from quantised_faults import FAULTS
from quantised_kernels import rounded

import gemmcheck

# As in reports/judge: a fault is material if it moves an element by so many times the largest real error.
MATERIAL = 30
FP8_RULES = ["vLLM", "SGLang", "FlashInfer", "DeepGEMM", "hipBLASLt"]


@dataclass
class Outcome:
    call: Call
    verdict: str
    causes: list
    matched: bool
    explanation: str
    seconds: float
    size: float = 0  # of the fault, in real errors
    undeclared: str = ""  # the verdict on fast accumulation that is not allowed
    rules: dict | None = None

    @property
    def is_material(self):
        return self.size >= MATERIAL

    @property
    def is_named(self):
        return self.causes == [FAULTS[self.call.fault][1]]

    @property
    def owes_bits(self):
        return "fp8" in self.call.recipe and self.call.out_type == "f32" and not self.call.fault

    @property
    def failure(self):
        if not self.call.fault:
            accused = self.verdict != "ok" or self.undeclared == "bug"
            return "false alarm" if accused else "no match" if self.owes_bits and not self.matched else ""
        if self.is_material:
            return "missed" if self.verdict != "bug" else "" if self.is_named else "not named"
        return "wrong cause" if self.verdict != "ok" and not self.is_named and self.causes != ["unexplained"] else ""


def check(call, a, b, d, **options):
    for name, x, turn in (("a", a, np.asarray), ("b", b, np.transpose)):
        options[f"{name}_type"] = x.type
        if x.scales is not None:
            options[f"{name}_scale"] = turn(x.scales).astype(np.float32)
            options[f"{name}_block"] = tuple(x.block[:: -1 if name == "b" else 1])
        options[f"{name}_zero"] = None if x.zeros is None else turn(x.zeros).astype(np.float32)
        options[f"{name}_tensor_scale"] = None if x.tensor_scale == 1 else x.tensor_scale
    if call.has_bias:
        options |= {"c": bias_of(call).astype(d.dtype), "beta": 1}
    return gemmcheck.check(a.codes.astype(np.float32), b.codes.T.astype(np.float32), d, device="cpu", **options)


def product(call, a, b):
    return a.values() @ b.values().T + (bias_of(call) if call.has_bias else 0)


def size_of_fault(call, right, a, b, d):
    """Found without the judge. The real errors are the kernel's own, on the operands that it was given."""
    wrong = right.copy()
    wrong[faulty_part(call)] = product(call, *planted(call, a, b))[faulty_part(call)]
    if not np.isfinite(d).all():
        return np.inf
    own = abs(d - wrong).max()
    if call.out_type != "i32":
        own = max(own, float(np.spacing(abs(right).max().astype(STORAGE[call.out_type]))) / 4)
    moved = abs(wrong - right).max()
    return moved / own if own else np.inf if moved else 0


def judge(line):
    call = Call(**line["call"])
    a, b = operands_of(call)
    if digest_of(a, b) != line["digest"]:
        raise ValueError(f"seed {call.seed} gives other operands here than it did for the recording")
    d, right, start = decode(line["bits"], call), product(call, a, b), time.process_time()
    wants_rules = call.recipe.startswith("fp8")
    expected = rounded(right, call.out_type).astype(d.dtype) if wants_rules else None
    result = check(call, a, b, d, fast_accumulate=call.is_fast, expected=expected)
    found = result.document
    seconds = time.process_time() - start
    outcome = Outcome(call, result.verdict, result.causes, bool(found.get("match")), found["explanation"], seconds)
    if wants_rules:
        outcome.rules = {rule["rule"]: rule["result"] == "pass" for rule in found["expected"]["rules"]}
    if call.fault:
        outcome.size = size_of_fault(call, right, a, b, d.astype(float))
    elif call.is_fast:
        outcome.undeclared = check(call, a, b, d).verdict
    return outcome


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


def report(header, outcomes, refused, command):
    by_kernel = [[name, *scores(group)] for name, group in grouped(outcomes, lambda x: x.call.label)]
    material = [x for x in outcomes if x.is_material]
    smaller = [x for x in outcomes if x.call.fault and not x.is_material]
    fast = [x for x in outcomes if x.undeclared]
    under_rules = [x for x in material if x.rules]
    by_fault = grouped(under_rules, lambda x: x.call.fault.replace("_", " "))
    return f"""# Quantised products on a GPU

Each call has a seed, which decides its kernel, its data, its output type and its shape, with K from 512 to 16384. A
fault is planted by giving the real kernel the operands that a faulty one would use. A fifth of them strike one
16×128 tile only.

## Verdicts

{table(["Kernel", "False alarms", "fp8 into f32: same bits", "Material faults missed", "Named"], [["**All**", *scores(outcomes)], *by_kernel])}

A fault is material if it moves an element by at least {MATERIAL} times the kernel's largest error, or a quarter of an ulp if
that is more. It is missed unless the verdict is `bug`, and named if its cause is the only finding. Of those that were not named,
{share([x for x in material if not x.is_named], lambda x: x.causes == ["unexplained"]) or "none"} were `unexplained`.

Of the smaller faults, {share(smaller, lambda x: x.verdict != "ok")} were found, and {sum(x.failure == "wrong cause" for x in smaller)} of those got another cause. Some change nothing,
as when equal scales change places.

Fast kernels are judged with `--fast-accumulate`. Without it, {share(fast, lambda x: x.undeclared == "reduced-precision")} correct results were `reduced-precision`, and
{sum(x.undeclared == "bug" for x in fast)} were `bug`.

## What each project's rule lets through

The results that pass [each rule](../../docs/rules.md#for-inputs-of-up-to-8-bits), among the fp8 products with f32
scales. The reference is the exact product of the codes and scales, in the type of the result.

{table(["Result", "Calls", *FP8_RULES, "gemmcheck"], [rule_row("**Correct**", [x for x in outcomes if x.rules and not x.call.fault]), rule_row("**Any material fault**", under_rules), *(rule_row(*group) for group in by_fault)])}

## Provenance

{"".join(f"- Left out, {count} times: {reason}{chr(10)}" for reason, count in Counter(refused).items())}- Recorded on an {header["hardware"]}, with PyTorch {header["torch"]} and Triton {header["triton"]}.

```
{header["command"]}
{command}
```"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=argparse.FileType())
    parser.add_argument("--failures", type=argparse.FileType("w"), help="gets the recordings that were judged amiss")
    options = parser.parse_args()
    header, *lines = map(json.loads, options.recordings)
    refused = [f"{Call(**x['call']).label}. {x['refused']}" for x in lines if "refused" in x]
    lines = [line for line in lines if "refused" not in line]
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    outcomes = []
    if options.failures:
        print(json.dumps(header), file=options.failures)
    with multiprocessing.get_context("spawn").Pool() as pool:
        for line, x in zip(lines, pool.imap(judge, lines), strict=True):
            outcomes.append(x)
            if x.failure:
                print(f"{x.failure}: {x.call}, size {x.size:.3g}: {x.causes} {x.explanation}", file=sys.stderr)
                if options.failures:
                    print(json.dumps(line), file=options.failures, flush=True)
    print(f"The slowest verdict took {max(x.seconds for x in outcomes):.1f} core-seconds.", file=sys.stderr)
    print(report(header, outcomes, refused, shlex.join(["python3", *sys.argv])))


if __name__ == "__main__":
    main()
