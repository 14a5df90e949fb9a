"""Records what a plain Triton matmul returns, in the format of tests/record.c. Needs a GPU.

Usage: record_triton.py RECORD_PROGRAM FIRST_SEED
"""

import io
import itertools
import json
import subprocess
import sys
from collections.abc import Iterator

import torch
import triton
import triton.language as tl

ROWS, COLS, TILE = 8, 12, 64
TYPES = {"f32": torch.float32, "f16": torch.float16, "bf16": torch.bfloat16}
SETUPS = [
    ("f32", "f32", "ieee"),
    ("f32", "f32", "tf32"),
    ("f16", "f32", "ieee"),
    ("f16", "f16", "ieee"),
    ("bf16", "f32", "ieee"),
    ("bf16", "bf16", "ieee"),
]
SHAPES = [(64, 64, 250), (128, 128, 1000), (2048, 2048, 4500), (64, 64, 16384)]


@triton.jit(do_not_specialize=["n", "k"])
def matmul(
    a: tl.tensor,
    b: tl.tensor,
    d: tl.tensor,
    n: int,
    k: int,
    precision: tl.constexpr,
    tile: tl.constexpr,
) -> None:
    rows = tl.program_id(0) * tile + tl.arange(0, tile)[:, None]
    cols = tl.program_id(1) * tile + tl.arange(0, tile)[None, :]
    total = tl.zeros((tile, tile), tl.float32)
    for first in range(0, k, 32):
        terms = first + tl.arange(0, 32)
        left = tl.load(a + rows * k + terms[None, :], mask=terms[None, :] < k, other=0.0)
        right = tl.load(b + terms[:, None] * n + cols, mask=terms[:, None] < k, other=0.0)
        total = tl.dot(left, right, total, input_precision=precision)
    tl.store(d + rows * n + cols, total.to(d.dtype.element_ty))


def corners(program: str, name: str, k: int, seed: int) -> Iterator[tuple[str, torch.Tensor, torch.Tensor]]:
    """Each distribution's name, with the first rows of A and the first columns of B."""
    stream = io.BytesIO(subprocess.check_output([program, "operands", name, str(k), str(seed)]))
    while dist := stream.readline().decode().strip():
        raw = bytearray(stream.read((ROWS + COLS) * k * TYPES[name].itemsize))
        values = torch.frombuffer(raw, dtype=TYPES[name])
        yield dist, values[: ROWS * k].view(ROWS, k), values[ROWS * k :].view(k, COLS)


def corner_bits(d: torch.Tensor) -> str:
    little_endian = d[:ROWS, :COLS].cpu().contiguous().view(torch.uint8).view(ROWS * COLS, -1)
    return bytes(little_endian.flip(1).flatten().tolist()).hex()


def print_line(**fields: object) -> None:
    print(json.dumps(fields, separators=(",", ":")))


def main() -> None:
    program, first_seed = sys.argv[1], int(sys.argv[2])
    print_line(
        hardware=torch.cuda.get_device_name(),
        triton=triton.__version__,
        command=f"python3 scripts/record_triton.py build/tests/record {first_seed}",
    )
    calls = itertools.product(SETUPS, SHAPES)
    for seed, ((name, out_name, math), (m, n, k)) in enumerate(calls, first_seed):
        a = torch.randn(m, k, device="cuda").to(TYPES[name])
        b = torch.randn(k, n, device="cuda").to(TYPES[name])
        d = torch.empty(m, n, device="cuda", dtype=TYPES[out_name])
        for dist, a_corner, b_corner in corners(program, name, k, seed):
            a[:ROWS], b[:, :COLS] = a_corner.cuda(), b_corner.cuda()
            matmul[(m // TILE, n // TILE)](a, b, d, n, k, math, TILE)
            print_line(
                kernel="triton",
                type=name,
                out_type=out_name,
                math=math,
                reduction="f32",
                dist=dist,
                seed=seed,
                m=m,
                n=n,
                k=k,
                alpha=1.0,
                beta=0.0,
                rows=ROWS,
                cols=COLS,
                bits=corner_bits(d),
            )


if __name__ == "__main__":
    main()
