"""Triton kernels for quantised products, written as such kernels usually are.

Both operands are lines by terms, and each table has a row for every line. N is a multiple of the tile.
"""

import triton
import triton.language as tl


@triton.jit
def tile_of(m, height: tl.constexpr, width: tl.constexpr):
    """Rows past M repeat the first ones, and are not stored."""
    rows = tl.program_id(0) * height + tl.arange(0, height)
    return rows % m, tl.program_id(1) * width + tl.arange(0, width), rows < m


@triton.jit
def load(x, lines, length, first, count: tl.constexpr):
    terms = first + tl.arange(0, count)[None, :]
    return tl.load(x + lines[:, None] * length + terms, mask=terms < length, other=0.0)


@triton.jit
def load_nibbles(x, lines, k, first, count: tl.constexpr):
    pairs = load(x, lines, k // 2, first // 2, count // 2)
    return tl.interleave(pairs & 15, pairs >> 4)


@triton.jit
def store(d, total, rows, cols, inside, n, splits: tl.constexpr):
    places = d + rows[:, None] * n + cols[None, :]
    if splits > 1:
        tl.atomic_add(places, total, mask=inside[:, None])
    else:
        tl.store(places, total.to(d.dtype.element_ty), mask=inside[:, None])


@triton.jit(do_not_specialize=["m"])
def scale_last(
    a, b, d, a_scales, b_scales, m, n, k,
    height: tl.constexpr, width: tl.constexpr, depth: tl.constexpr, splits: tl.constexpr,
    promotion: tl.constexpr,
):  # fmt: skip
    """fp8 or i8, with a scale for each line. Without a promotion, fp8 sums stay in the tensor core."""
    rows, cols, inside = tile_of(m, height, width)
    sum_type: tl.constexpr = tl.int32 if a.dtype.element_ty == tl.int8 else tl.float32
    sums = tl.zeros((height, width), sum_type)
    for first in range(tl.program_id(2) * depth, k, depth * splits):
        x, y = load(a, rows, k, first, depth), load(b, cols, k, first, depth)
        sums = tl.dot(x, y.T, sums, max_num_imprecise_acc=promotion, out_dtype=sum_type)
    total = sums.to(tl.float32) * tl.load(a_scales + rows)[:, None] * tl.load(b_scales + cols)[None, :]
    store(d, total, rows, cols, inside, n, splits)


@triton.jit(do_not_specialize=["m"])
def scale_each_block(
    a, b, d, a_scales, b_scales, m, n, k,
    height: tl.constexpr, width: tl.constexpr, depth: tl.constexpr, splits: tl.constexpr,
):  # fmt: skip
    """fp8 or i8, with a scale for each 128 terms."""
    rows, cols, inside = tile_of(m, height, width)
    total, blocks = tl.zeros((height, width), tl.float32), tl.cdiv(k, 128)
    for first in range(tl.program_id(2) * depth, k, depth * splits):
        sums = tl.dot(load(a, rows, k, first, depth), load(b, cols, k, first, depth).T)
        of_a = tl.load(a_scales + rows * blocks + first // 128)
        of_b = tl.load(b_scales + cols * blocks + first // 128)
        total += sums.to(tl.float32) * of_a[:, None] * of_b[None, :]
    store(d, total, rows, cols, inside, n, splits)


@triton.jit(do_not_specialize=["m"])
def w4a16(
    a, b, d, b_scales, b_zeros, m, n, k,
    height: tl.constexpr, width: tl.constexpr, depth: tl.constexpr, splits: tl.constexpr,
    scales_sums: tl.constexpr,
):  # fmt: skip
    """Rounds each dequantised weight to f16, or scales the sums of the codes."""
    rows, cols, inside = tile_of(m, height, width)
    total, blocks = tl.zeros((height, width), tl.float32), tl.cdiv(k, 128)
    for first in range(tl.program_id(2) * depth, k, depth * splits):
        x, entries = load(a, rows, k, first, depth), cols * blocks + first // 128
        scales, zeros = tl.load(b_scales + entries), tl.load(b_zeros + entries)
        codes = load_nibbles(b, cols, k, first, depth).to(tl.float16) - zeros[:, None].to(tl.float16)
        if scales_sums:
            total += tl.dot(x, codes.T) * scales[None, :].to(tl.float32)
        else:
            total = tl.dot(x, (codes * scales[:, None]).T, total)
    store(d, total, rows, cols, inside, n, splits)


@triton.jit(do_not_specialize=["m"])
def microscaled(
    a, b, d, a_scales, b_scales, m, n, k,
    height: tl.constexpr, width: tl.constexpr, depth: tl.constexpr, splits: tl.constexpr,
    codes: tl.constexpr,
):  # fmt: skip
    rows, cols, inside = tile_of(m, height, width)
    total = tl.zeros((height, width), tl.float32)
    per_byte: tl.constexpr = 2 if codes == "e2m1" else 1
    for first in range(tl.program_id(2) * depth, k, depth * splits):
        x = load(a, rows, k // per_byte, first // per_byte, depth // per_byte)
        y = load(b, cols, k // per_byte, first // per_byte, depth // per_byte)
        of_a = load(a_scales, rows, k // 32, first // 32, depth // 32)
        of_b = load(b_scales, cols, k // 32, first // 32, depth // 32)
        total = tl.dot_scaled(x, of_a, codes, y.T, of_b, codes, total)
    store(d, total, rows, cols, inside, n, splits)


@triton.jit
def load_nvfp4(x, scales, lines, k, first, count: tl.constexpr):
    """A code times its block's scale has 6 bits, and is exact in f16."""
    codes = load_nibbles(x, lines, k, first, count).to(tl.uint16)
    values = ((codes & 8) << 12 | (codes & 7) << 9).to(tl.float16, bitcast=True) * 16384
    of_blocks = load(scales, lines, k // 16, first // 16, count // 16).to(tl.float16)
    scaled = values.reshape(lines.shape[0], count // 16, 16) * of_blocks[:, :, None]
    return scaled.reshape(lines.shape[0], count)


@triton.jit(do_not_specialize=["m"])
def nvfp4(
    a, b, d, a_scales, b_scales, m, n, k,
    height: tl.constexpr, width: tl.constexpr, depth: tl.constexpr, splits: tl.constexpr,
    tensor_scales,
):  # fmt: skip
    rows, cols, inside = tile_of(m, height, width)
    total = tl.zeros((height, width), tl.float32)
    for first in range(tl.program_id(2) * depth, k, depth * splits):
        x, y = load_nvfp4(a, a_scales, rows, k, first, depth), load_nvfp4(b, b_scales, cols, k, first, depth)
        total = tl.dot(x, y.T, total)
    store(d, total * tensor_scales, rows, cols, inside, n, splits)
