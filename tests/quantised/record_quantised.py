"""Records what PyTorch's and Triton's quantised products return, as lines of JSON. Needs a GPU.

A fault is planted by giving the kernel the operands that a faulty one would use.
"""

import argparse
import json
import multiprocessing
import shlex
import sys
from dataclasses import asdict

import numpy as np
import torch
import triton
import triton_kernels
from quantised_calls import (
    SCALE_TYPES,
    STORAGE,
    bias_of,
    digest_of,
    draw_call,
    encode,
    faulty_part,
    operands_of,
    planted,
)

TYPES = {
    "f32": torch.float32,
    "f16": torch.float16,
    "bf16": torch.bfloat16,
    "e4m3": torch.float8_e4m3fn,
    "e5m2": torch.float8_e5m2,
    "i8": torch.int8,
    "i32": torch.int32,
}


def on_gpu(x, name, lines):
    """The lines repeat, up to that many. Types that PyTorch lacks stay bytes, and 4-bit codes share them."""
    stored = np.ascontiguousarray(x.astype(STORAGE.get(name, np.int8))).view(np.uint8)
    if name in ("e2m1", "u4"):
        stored = stored[:, ::2] & 15 | stored[:, 1::2] << 4
    repeated = torch.from_numpy(stored).cuda()[torch.arange(lines, device="cuda") % len(x)]
    return repeated.view(TYPES.get(name, torch.uint8))


def table_on_gpu(x, table, name, lines):
    """With a row for every line."""
    return on_gpu(table[np.arange(len(x.codes)) // x.block[0]], name, lines)


def scaled_mm(call, a, b, of_a, of_b):
    if call.recipe == "fp8-tensor":
        of_a, of_b = of_a[0, 0], of_b[0, 0]
    elif call.recipe == "fp8-row":
        of_b = of_b.T
    else:
        of_a, of_b = of_a.T.contiguous().T, of_b[::128].contiguous().T
    bias = on_gpu(bias_of(call)[:, None], call.out_type, call.n).flatten() if call.has_bias else None
    return torch._scaled_mm(
        a, b.T, of_a, of_b, bias=bias, out_dtype=TYPES[call.out_type], use_fast_accum=call.is_fast
    )


def with_triton(call, a, b, tables, tensor_scales):
    settings = dict(call.settings)
    if call.recipe.startswith("mx"):
        kernel, settings["codes"] = triton_kernels.microscaled, "e4m3" if call.recipe == "mxfp8" else "e2m1"
    elif call.recipe == "nvfp4":
        kernel, settings["tensor_scales"] = triton_kernels.nvfp4, tensor_scales
    elif call.recipe == "w4a16":
        kernel = triton_kernels.w4a16
    elif call.recipe.endswith("block"):
        kernel = triton_kernels.scale_each_block
    else:
        kernel, settings["promotion"] = triton_kernels.scale_last, settings.get("promotion")
    d = torch.zeros(call.m, call.n, device="cuda", dtype=TYPES[call.out_type])
    grid = triton.cdiv(call.m, settings["height"]), call.n // settings["width"], settings["splits"]
    kernel[grid](a, b, d, *tables, call.m, call.n, call.k, **settings, num_stages=2)
    return d


def multiply(call, a, b):
    sides, scale_type = ((a, call.m), (b, call.n)), SCALE_TYPES.get(call.recipe, "f32")
    x, y = (on_gpu(operand.codes, operand.type, lines) for operand, lines in sides)
    tables = [table_on_gpu(z, z.scales, scale_type, lines) for z, lines in sides if z.scales is not None]
    tables += [] if b.zeros is None else [table_on_gpu(b, b.zeros, "i8", call.n)]
    if call.kernel == "_scaled_mm":
        d = scaled_mm(call, x, y, *tables)
    elif call.kernel == "_int_mm":
        d = torch._int_mm(x, y.T)
        d = (d * tables[0] * tables[1].T).to(TYPES[call.out_type]) if tables else d
    else:
        d = with_triton(call, x, y, tables, float(np.float32(a.tensor_scale) * np.float32(b.tensor_scale)))
    return d[: call.rows, : call.cols].double().cpu().numpy()


def record(job):
    call = draw_call(*job)
    a, b = operands_of(call)
    try:
        d = multiply(call, a, b)
    except (RuntimeError, ValueError, triton.TritonError) as refusal:
        return {"call": asdict(call), "refused": str(refusal)[-300:]}
    if call.fault:
        used = planted(call, a, b)
        if not used:
            return {"call": asdict(call), "refused": "The kernel's types cannot hold the fault."}
        d[faulty_part(call)] = multiply(call, *used)[faulty_part(call)]
    return {"call": asdict(call), "digest": digest_of(a, b), "bits": encode(d, call.out_type)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True, help="of the first call")
    parser.add_argument("--correct", type=int, default=0, help="calls without a fault")
    parser.add_argument("--faulty", type=int, default=0, help="calls with one")
    parser.add_argument("--small", action="store_true", help="keep at most 8×16 of each correct result")
    options = parser.parse_args()
    jobs = [
        (options.seed + i, i >= options.correct, options.small and i < options.correct)
        for i in range(options.correct + options.faulty)
    ]
    header = {
        "hardware": torch.cuda.get_device_name(),
        "torch": str(torch.__version__),
        "triton": triton.__version__,
        "command": shlex.join(["python3", *sys.argv]),
    }
    print(json.dumps(header))
    with multiprocessing.get_context("spawn").Pool() as pool:
        for line in pool.imap(record, jobs):
            print(json.dumps(line, separators=(",", ":")), flush=True)


if __name__ == "__main__":
    main()
