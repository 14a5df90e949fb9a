"""Records what PyTorch and Triton's split products return at large and awkward shapes. Needs a GPU.

Usage: record_torch.py RECORD_PROGRAM FIRST_SEED COUNT

A seed decides its whole call. Each line states the arithmetic that a user would declare for it.
"""

import random
import sys
from dataclasses import dataclass

import record_triton
import torch
from recording import Call, distributions, make_operands, print_header, print_result
from triton.backends.nvidia.compiler import CUDAOptions

ROWS, COLS = 12, 16


@dataclass(frozen=True)
class Mode:
    weight: int
    type: str
    declared: dict[str, str]
    triton_precision: str = ""


MODES = [
    Mode(6, "f16", {"math": "ieee", "reduction": "f16", "preset": "torch"}),
    Mode(6, "bf16", {"math": "ieee", "reduction": "bf16", "preset": "torch"}),
    Mode(2, "f32", {"math": "ieee"}),
    Mode(7, "f16", {"math": "ieee", "accumulate": "f16", "reduction": "f16"}),
    Mode(3, "f32", {"math": "tf32"}),
    Mode(3, "f32", {"math": "tf32x3"}, "tf32x3"),
    Mode(1, "f32", {"math": "tf32"}, "bf16x3"),
]
SIDES = [
    *[(side, side) for side in (16, 64, 64, 128, 256, 512, 1024, 2048, 4096)],
    *[(1, 4096), (4096, 1), (16, 4096), (4096, 16), (32, 1024), (128, 3072), (2048, 768)],
]
LENGTHS = [256, 512, 768, 1000, 1024, 2048, 3072, 4096, 4096, 4500, 8192, 8192, 11008, 16384, 32768, 32771]
# Further kinds of data, from tests/evidence/data.c.
MODEL_LIKE = ["ReLU", "Student's t", "softmax", "scaled lines", "quantised", "subnormal inputs"]
COMMON = ["normal", "normal", "normal", "unit", "unit", "ReLU", "constant", "offset", "cancel"]
SMALL = ["tiny", "subnormal inputs"]


def draw_size(draws: random.Random, least: int, most: int) -> int:
    """Every order of magnitude is as likely."""
    return round(least * float((most / least) ** draws.random()))


def draw_call(draws: random.Random, seed: int, mode: Mode, kinds: list[str]) -> Call:
    m, n = draw_size(draws, 16, 4096), draw_size(draws, 16, 4096)
    if draws.random() < 0.75:
        m, n = draws.choice(SIDES)
    k = draws.choice(LENGTHS)
    if draws.random() < 0.35:
        # cuBLAS has other kernels for a K that keeps the rows aligned.
        granule = draws.choice([1, 8])
        k = draw_size(draws, 256, 32771) // granule * granule
    name = mode.type
    if mode.triton_precision:
        m, n = (side + -side % record_triton.TILE for side in (m, n))
        dist = draws.choice(kinds + 4 * SMALL)
        return Call(f"triton-{mode.triton_precision}", name, name, dist, seed, m, n, k, ROWS, COLS)
    beta, layout = float(draws.random() < 0.2), draws.choice(["NN", "NN", "NT", "NT", "TN", "TT"])
    rows, cols = min(m, ROWS), min(n, COLS)
    return Call("torch", name, name, draws.choice(kinds), seed, m, n, k, rows, cols, beta=beta, layout=layout)


def multiply(mode: Mode, a: torch.Tensor, b: torch.Tensor, c: torch.Tensor | None) -> torch.Tensor:
    if mode.triton_precision:
        return record_triton.multiply(a, b, a.dtype, mode.triton_precision)
    torch.backends.cuda.matmul.allow_tf32 = mode.declared["math"] == "tf32"
    torch.backends.cuda.matmul.allow_fp16_accumulation = "accumulate" in mode.declared
    return a @ b if c is None else torch.addmm(c, a, b)


def main() -> None:
    program, first_seed, count = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    modes = [x for x in MODES if x.triton_precision in ("", *CUDAOptions.allowed_dot_input_precisions)]
    kinds = distributions(program) + MODEL_LIKE + COMMON
    print_header()
    for seed in range(first_seed, first_seed + count):
        draws = random.Random(seed)
        mode = draws.choices(modes, [x.weight for x in modes])[0]
        call = draw_call(draws, seed, mode, kinds)
        print_result(call, mode.declared, multiply(mode, *make_operands(program, call)))


if __name__ == "__main__":
    main()
